//! Distances on a map, found only as far as they are asked for.

use std::cmp::Reverse;

use crate::{
    grid::{Cell, Map, Move},
    limits::{Meter, Result},
    walks::square::task::Task,
};

const UNITS_A_CELL: u64 = 8;
const UNSETTLED: u32 = 0;
const BARRED: u32 = u32::MAX;

/// An A* search from the targets toward the walker, which goes on whenever it is asked for more.
///
/// A cell's level is its distance from the targets plus its straight distance to the aim. A step
/// keeps the level or adds two, so two stacks do the work of a priority queue.
pub(in crate::walks::square::finding) struct AStar {
    map: Map,
    /// One more than each settled cell's distance, so that fresh pages of zeros need no filling.
    marks: Vec<u32>,
    aim: Spot,
    /// Whether every cell asked about is joined to the aim.
    aim_stands_for_all: bool,
    /// The lowest level that is not settled.
    level: u64,
    /// Cells that are on that level, unless they are settled already.
    waiting: Vec<Spot>,
    /// Storage for the cells being spread from.
    spreading: Vec<Spot>,
    /// Targets above that level, farthest first.
    targets: Vec<Spot>,
}

/// A cell's row and column within the map.
#[derive(Clone, Copy, Default)]
struct Spot {
    row: u32,
    col: u32,
}

impl Spot {
    fn of(map: &Map, cell: Cell) -> Spot {
        let corner = map.cell(0);
        Spot { row: (cell.row() - corner.row()) as u32, col: (cell.col() - corner.col()) as u32 }
    }

    fn distance(self, other: Spot) -> u32 {
        self.row.abs_diff(other.row) + self.col.abs_diff(other.col)
    }

    fn index(self, cols: usize) -> usize {
        self.row as usize * cols + self.col as usize
    }

    fn step(self, step: Move) -> Spot {
        Spot {
            row: self.row.wrapping_add_signed(step.row_change() as i32),
            col: self.col.wrapping_add_signed(step.col_change() as i32),
        }
    }
}

impl AStar {
    pub(super) const BYTES_A_CELL: f64 = 4.0;

    /// Aims at the task's start.
    pub(super) fn new(task: &Task, map: Map, targets: &[Cell], meter: &Meter) -> Result<Self> {
        meter.hold(map.area() as f64 * Self::BYTES_A_CELL)?;
        let mut marks = vec![UNSETTLED; map.area()];
        task.barred()
            .iter()
            .filter_map(|&goal| map.index(goal))
            .for_each(|index| marks[index] = BARRED);
        targets
            .iter()
            .filter_map(|&target| map.index(target))
            .for_each(|index| marks[index] = UNSETTLED);
        let on_map = targets.iter().filter(|&&target| map.index(target).is_some());
        let targets = on_map.map(|&target| Spot::of(&map, target)).collect();
        let (waiting, spreading) = (Vec::new(), Vec::new());
        let mut search = AStar {
            map,
            marks,
            aim: Spot::default(),
            aim_stands_for_all: false,
            level: 0,
            waiting,
            spreading,
            targets,
        };
        search.aim_at(task.start);
        Ok(search)
    }

    /// With steps to burn, the least walk sets out for the goal from where it bounces: aims there.
    pub(super) fn aim_at_bounce(&mut self, task: &Task) {
        if task.steps < 2 * self.map.area() as u64 || !task.may_pass(task.start) {
            return;
        }
        let mut at = task.origin();
        while let Some(next) =
            task.order.moves().into_iter().find_map(|step| task.advance(at, step, |_| false))
            && next.last.map(Move::opposite) != at.last
        {
            at = next;
        }
        self.aim_stands_for_all = true;
        self.aim_at(at.cell);
    }

    fn aim_at(&mut self, cell: Cell) {
        let aim = Spot::of(&self.map, cell);
        self.aim = aim;
        self.targets.sort_unstable_by_key(|target| Reverse(target.distance(aim)));
        self.level = self.targets.last().map_or(0, |target| target.distance(aim).into());
    }

    /// A cell that is within `bound` of the targets just when `cell` is, and may be quicker to ask about.
    pub(super) fn stand_in(&self, cell: Cell, bound: u64) -> Cell {
        if self.aim_stands_for_all && bound >= self.map.area() as u64 {
            self.map.cell(self.aim.index(self.map.cols()))
        } else {
            cell
        }
    }

    /// The distance of `cell`, which may be left out if it is past `bound`.
    pub(super) fn distance(
        &mut self,
        cell: Cell,
        bound: u64,
        meter: &Meter,
    ) -> Result<Option<u64>> {
        let Some(index) = self.map.index(cell) else { return Ok(None) };
        while self.marks[index] == UNSETTLED {
            let last_level =
                bound.saturating_add(Spot::of(&self.map, cell).distance(self.aim).into());
            if self.level > last_level || self.waiting.is_empty() && self.targets.is_empty() {
                return Ok(None);
            }
            meter.spend(self.settle_level() * UNITS_A_CELL + 1)?;
        }
        Ok(Some(self.marks[index]).filter(|&mark| mark != BARRED).map(|mark| u64::from(mark) - 1))
    }

    /// Returns how many cells it settled.
    fn settle_level(&mut self) -> u64 {
        let AStar { map, marks, aim, waiting, spreading, targets, .. } = self;
        // A level is below 2^31 + 2^28, and so is a mark.
        let (map, marks, aim, cols, level) =
            (&*map, &mut marks[..], *aim, map.cols(), self.level as u32);
        waiting
            .extend(std::iter::from_fn(|| targets.pop_if(|target| target.distance(aim) == level)));
        for spot in waiting.drain(..) {
            if marks[spot.index(cols)] == UNSETTLED {
                marks[spot.index(cols)] = level - spot.distance(aim) + 1;
                spreading.push(spot);
            }
        }
        let mut settled = 0;
        while let Some(spot) = spreading.pop() {
            settled += 1;
            let index = spot.index(cols);
            let (exits, mark) = (map.exits(index), marks[index]);
            let mut visit = |step: Move, nears_aim: bool| {
                if exits.contains(step) && marks[map.follow(index, step)] == UNSETTLED {
                    if nears_aim {
                        marks[map.follow(index, step)] = mark + 1;
                        spreading.push(spot.step(step));
                    } else {
                        waiting.push(spot.step(step));
                    }
                }
            };
            visit(Move::Down, spot.row < aim.row);
            visit(Move::Up, spot.row > aim.row);
            // Last in is first out, so the search runs along rows, as memory does.
            visit(Move::Right, spot.col < aim.col);
            visit(Move::Left, spot.col > aim.col);
        }
        self.level += 2;
        settled
    }
}
