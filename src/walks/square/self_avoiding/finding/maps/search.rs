//! The complete search, which can be paused and taken up again.
//!
//! It goes depth first. At each fork it floods the cells still in play, and turns back if their
//! blocks have no room for the steps left, or if it has failed before from the same position.

use rustc_hash::FxHashSet;

use super::course::Course;
use crate::{
    grid::Move,
    limits::{Meter, Result},
    numbers::Random,
    walks::square::{distance_field::DistanceField, self_avoiding::blocks::Blocks},
};

const UNITS_A_STEP: u64 = 150;
const UNITS_A_FLOODED_CELL: u64 = 20;
/// Positions with a longer fence seldom come again.
const LONGEST_FENCE: usize = 40;
/// When this many failures are remembered, all are forgotten.
const MOST_FAILURES: usize = 1 << 20;
const BYTES_A_FAILURE: f64 = 256.0;

/// How a spell of searching ended.
pub(super) enum Outcome {
    Found(Vec<Move>),
    /// There is no walk.
    Exhausted,
    Paused,
}

/// All that a walk's future depends on.
#[derive(PartialEq, Eq, Hash)]
struct Position {
    cell: u32,
    steps_left: u32,
    /// The cells already walked that border the ones still in play.
    fence: Box<[u32]>,
}

struct Fork {
    cell: usize,
    /// The moves still to try, the best last.
    untried: Vec<Move>,
    position: Option<Position>,
}

pub(super) struct Search<'c> {
    course: &'c Course<'c>,
    to_end: DistanceField,
    path: Vec<Fork>,
    moves: Vec<Move>,
    is_walked: Vec<bool>,
    /// The cells that the last flood met, walked or not.
    flooded: Vec<usize>,
    is_flooded: Vec<bool>,
    blocks: Blocks,
    failures: FxHashSet<Position>,
    /// What the caller and the search hold, but for the failures.
    bytes: f64,
    work: u64,
}

impl<'c> Search<'c> {
    pub(super) const BYTES_A_CELL: f64 = 10.0 + DistanceField::BYTES_A_CELL + Blocks::BYTES_A_CELL;
    const BYTES_A_STEP: f64 = 128.0;

    /// A search that has yet to take a step. `bytes` are held already.
    pub(super) fn new(
        course: &'c Course,
        bytes: f64,
        random: &mut Random,
        meter: &Meter,
    ) -> Result<Search<'c>> {
        let map = course.map;
        let bytes = bytes + map.area() as f64 * Search::BYTES_A_CELL;
        meter.hold(bytes)?;
        let ends = course.ends.iter().copied();
        let mut search = Search {
            course,
            to_end: DistanceField::flood(map, ends, |cell| course.passable[cell], meter)?,
            path: Vec::new(),
            moves: Vec::new(),
            is_walked: vec![false; map.area()],
            flooded: Vec::new(),
            is_flooded: vec![false; map.area()],
            blocks: Blocks::new(map),
            failures: FxHashSet::default(),
            bytes,
            work: 0,
        };
        search.enter(course.survey.start, random, meter)?;
        Ok(search)
    }

    /// Searches on for about `units` of work.
    pub(super) fn run(
        &mut self,
        units: u64,
        random: &mut Random,
        meter: &Meter,
    ) -> Result<Outcome> {
        let pause = self.work.saturating_add(units);
        while self.work < pause {
            let Some(fork) = self.path.last_mut() else { return Ok(Outcome::Exhausted) };
            let Some(step) = fork.untried.pop() else {
                self.leave();
                continue;
            };
            let next = self.course.map.follow(fork.cell, step);
            self.moves.push(step);
            if self.steps_left() == 0 {
                return Ok(Outcome::Found(std::mem::take(&mut self.moves)));
            }
            self.enter(next, random, meter)?;
        }
        Ok(Outcome::Paused)
    }

    fn steps_left(&self) -> u64 {
        self.course.steps - self.moves.len() as u64
    }

    fn enter(&mut self, cell: usize, random: &mut Random, meter: &Meter) -> Result<()> {
        self.work += UNITS_A_STEP;
        meter.spend(UNITS_A_STEP)?;
        self.is_walked[cell] = true;
        let mut fork = Fork { cell, untried: self.choices(cell, random), position: None };
        if fork.untried.len() > 1 {
            let stored = self.failures.len() as f64 * BYTES_A_FAILURE;
            meter.hold(self.bytes + stored + self.path.len() as f64 * Search::BYTES_A_STEP)?;
            self.flood(cell);
            self.work += self.flooded.len() as u64 * (UNITS_A_FLOODED_CELL + Blocks::UNITS_A_CELL);
            meter.spend(self.flooded.len() as u64 * UNITS_A_FLOODED_CELL)?;
            let position = self.position(cell);
            let has_failed =
                position.as_ref().is_some_and(|position| self.failures.contains(position));
            if has_failed || !self.has_room(cell, meter)? {
                fork.untried.clear();
            } else {
                fork.position = position;
            }
        }
        self.path.push(fork);
        Ok(())
    }

    fn leave(&mut self) {
        let Some(fork) = self.path.pop() else { return };
        self.is_walked[fork.cell] = false;
        self.moves.pop();
        if self.failures.len() == MOST_FAILURES {
            self.failures.clear();
        }
        self.failures.extend(fork.position);
    }

    /// The moves worth trying. The one to the most hemmed-in cell is best, as it strands the fewest.
    fn choices(&self, cell: usize, random: &mut Random) -> Vec<Move> {
        let (course, left) = (self.course, self.steps_left() - 1);
        let map = course.map;
        let is_open = |next: usize| {
            !self.is_walked[next]
                && self.is_in_play(next, left)
                && (left == 0 || course.passable[next])
        };
        let mut choices: Vec<Move> =
            map.exits(cell).filter(|&step| is_open(map.follow(cell, step))).collect();
        random.shuffle(&mut choices);
        let taken = |&step: &Move| {
            let around = map.neighbours(map.follow(cell, step));
            4 - around.filter(|&next| course.passable[next] && !self.is_walked[next]).count()
        };
        choices.sort_by_key(taken);
        choices
    }

    /// Whether a walk could be on `cell` with at most `left` steps to go.
    fn is_in_play(&self, cell: usize, left: u64) -> bool {
        (self.course.passable[cell] || self.course.is_end[cell])
            && self.to_end.get(cell).is_some_and(|steps| steps <= left)
    }

    /// Floods the cells that the rest of the walk could use, and the walked ones that border them.
    fn flood(&mut self, from: usize) {
        self.flooded.drain(..).for_each(|cell| self.is_flooded[cell] = false);
        self.flooded.push(from);
        self.is_flooded[from] = true;
        let mut wave = 0..1;
        for left in (0..self.steps_left()).rev() {
            for place in wave.clone() {
                let cell = self.flooded[place];
                if cell == from || self.course.passable[cell] && !self.is_walked[cell] {
                    self.flood_around(cell, left);
                }
            }
            wave = wave.end..self.flooded.len();
            if wave.is_empty() {
                break;
            }
        }
    }

    fn flood_around(&mut self, cell: usize, left: u64) {
        for next in self.course.map.neighbours(cell) {
            if !self.is_flooded[next] && self.is_in_play(next, left) {
                self.is_flooded[next] = true;
                self.flooded.push(next);
            }
        }
    }

    /// The flood, and so every way on, follows from where it began and where it was stopped.
    fn position(&self, cell: usize) -> Option<Position> {
        let fence = self.flooded[1..].iter().filter(|&&cell| self.is_walked[cell]);
        let fence: Box<[u32]> = fence.take(LONGEST_FENCE + 1).map(|&cell| cell as u32).collect();
        // A course has fewer steps than cells, and those number less than 2^32.
        let position = Position { cell: cell as u32, steps_left: self.steps_left() as u32, fence };
        (position.fence.len() <= LONGEST_FENCE).then_some(position)
    }

    fn has_room(&mut self, from: usize, meter: &Meter) -> Result<bool> {
        let course = self.course;
        let is_free = |cell: usize| self.is_flooded[cell] && !self.is_walked[cell];
        self.blocks.find(course.map, from, |cell| is_free(cell) && course.passable[cell], meter)?;
        let mut ends = self.flooded.iter().filter(|&&cell| course.is_end[cell] && is_free(cell));
        Ok(ends.any(|&end| self.blocks.most(course.map, end) >= Some(self.steps_left())))
    }
}
