//! The least free walk of four moves on a map, from distances that are found only as far as it asks.

use std::cmp::Reverse;

use super::walker::{self, Feasibility, Stepper};
use crate::{
    grid::{Cell, Ground, Jump, Map, Move},
    limits::{Meter, Result},
    notation::Walk,
    walks::{
        ground::{Graph, facts},
        method::{Bid, Endings, Method, Offer, Position, Wish},
        rules::Rules,
    },
};

const UNITS_A_CELL: u64 = 8;
const UNSETTLED: u32 = 0;
/// It keeps a mark for each cell of the map, so a walk must have one in so many within its reach.
const SPARSEST: f64 = 32.0;

pub(crate) struct AStar;

impl Method for AStar {
    fn walk<'a>(&self, rules: &'a Rules, wish: &'a Wish) -> Offer<'a, Option<Walk>> {
        let Ground::Map(map) = rules.board.ground() else { return None };
        let find = |meter: &Meter| {
            meter.hold((map.area() * size_of::<u32>()) as f64)?;
            let origin = Stepper::origin(rules, rules.start(), rules.steps());
            walker::walk(rules, &mut Search::new(rules, map, origin), [origin], wish, meter)
        };
        let is_wide = Graph::window(rules).area() * SPARSEST > map.area() as f64;
        (is_wide && wish.seed.is_none() && !rules.goals.is_empty()).then(|| Bid::at_once(find))
    }
}

/// A search from the ends toward the walker, which goes on whenever it is asked for more.
///
/// A cell's level is its distance from the ends plus its straight distance to the aim. A step keeps
/// the level or adds two, so two stacks do the work of a priority queue.
struct Search {
    stepper: Stepper,
    map: Map,
    /// One more than each settled cell's distance, so that fresh pages of zeros need no filling.
    marks: Vec<u32>,
    /// The start, or with steps to burn the cell where the walk bounces and then sets out for an end.
    aim: Spot,
    /// The lowest level that is not settled.
    level: u64,
    /// Cells that are on that level, unless they are settled already.
    waiting: Vec<Spot>,
    spreading: Vec<Spot>,
    /// Ends above that level, farthest first.
    ends: Vec<Spot>,
}

/// A cell of the map, in little room.
#[derive(Clone, Copy)]
struct Spot {
    row: u32,
    col: u32,
}

impl Spot {
    fn of(cell: Cell) -> Spot {
        Spot { row: cell.row() as u32, col: cell.col() as u32 }
    }

    fn distance(self, other: Spot) -> u32 {
        self.row.abs_diff(other.row) + self.col.abs_diff(other.col)
    }

    fn index(self, cols: usize) -> usize {
        self.row as usize * cols + self.col as usize
    }
}

impl Search {
    fn new(rules: &Rules, map: &Map, mut aim: Position) -> Search {
        let (stepper, mut before) = (Stepper::new(rules), aim.cell);
        while rules.steps() >= 2 * map.area() as u64
            && let Some((_, next)) = (0..stepper.choices()).find_map(|rank| stepper.step(aim, rank))
            && next.cell != std::mem::replace(&mut before, aim.cell)
        {
            aim = next;
        }
        let (aim, mut ends) =
            (Spot::of(aim.cell), Vec::from_iter(facts::ends_in_reach(rules).map(Spot::of)));
        ends.sort_unstable_by_key(|end| Reverse(end.distance(aim)));
        let (marks, level) =
            (vec![UNSETTLED; map.area()], ends.last().map_or(0, |end| end.distance(aim).into()));
        Search {
            stepper,
            map: map.clone(),
            marks,
            aim,
            level,
            waiting: Vec::new(),
            spreading: Vec::new(),
            ends,
        }
    }

    /// The distance of `spot`, which may be left out if it is past `bound`.
    fn distance_within(&mut self, spot: Spot, bound: u64, meter: &Meter) -> Result<Option<u64>> {
        let index = spot.index(self.map.cols());
        while self.marks[index] == UNSETTLED {
            if self.level > bound + u64::from(spot.distance(self.aim))
                || self.waiting.is_empty() && self.ends.is_empty()
            {
                return Ok(None);
            }
            meter.spend(self.settle_level() * UNITS_A_CELL + 1)?;
        }
        Ok(Some(u64::from(self.marks[index]) - 1))
    }

    /// Tells how many cells it has settled.
    fn settle_level(&mut self) -> u64 {
        let Search { map, marks, aim, waiting, spreading, ends, .. } = self;
        // A level is below 2^31 + 2^28, and so is a mark.
        let (map, marks, aim, cols, level) =
            (&*map, &mut marks[..], *aim, map.cols(), self.level as u32);
        waiting.extend(std::iter::from_fn(|| ends.pop_if(|end| end.distance(aim) == level)));
        for spot in waiting.drain(..) {
            if marks[spot.index(cols)] == UNSETTLED {
                marks[spot.index(cols)] = level - spot.distance(aim) + 1;
                spreading.push(spot);
            }
        }
        let mut settled = 0;
        while let Some(Spot { row, col }) = spreading.pop() {
            settled += 1;
            let index = Spot { row, col }.index(cols);
            let (exits, mark) = (map.exits(index), marks[index]);
            let mut visit = |step: Move, nears_aim: bool| {
                if exits.contains(step) && marks[map.follow(index, step)] == UNSETTLED {
                    let next = Spot::of(Cell::new(row.into(), col.into()).step(step));
                    if nears_aim {
                        marks[map.follow(index, step)] = mark + 1;
                        spreading.push(next);
                    } else {
                        waiting.push(next);
                    }
                }
            };
            visit(Move::Down, row < aim.row);
            visit(Move::Up, row > aim.row);
            // Last in is first out, so the search runs along rows, as memory does.
            visit(Move::Right, col < aim.col);
            visit(Move::Left, col > aim.col);
        }
        self.level += 2;
        settled
    }
}

impl Endings for Search {
    fn choices(&self, _: Position) -> usize {
        self.stepper.choices()
    }

    #[inline(always)]
    fn step(&mut self, from: Position, choice: usize) -> Option<(Jump, Position)> {
        self.stepper.step(from, choice)
    }

    #[inline]
    fn fits(&mut self, at: Position, meter: &Meter) -> Result<bool> {
        // With a step for every cell, all that matters is to be joined to an end, as the aim then is too.
        let spot = if at.left >= self.map.area() as u64 { self.aim } else { Spot::of(at.cell) };
        Ok(self.distance_within(spot, at.left, meter)?.is_some_and(|distance| distance <= at.left))
    }
}

impl Feasibility for Search {
    fn distance(&mut self, at: Position, meter: &Meter) -> Result<u64> {
        Ok(self.distance_within(Spot::of(at.cell), at.left, meter)?.unwrap_or(0))
    }

    fn steady_from(&self) -> u64 {
        0
    }
}
