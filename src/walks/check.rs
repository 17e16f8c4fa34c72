//! Replays a walk against a task, without spelling out its repeats.

use super::{
    rule::Rule,
    task::{Position, Task},
    verdict::{Breach, Mistake, Verdict},
    visited::Visited,
};
use crate::{
    grid::{Cell, Ground, Move},
    limits::{Error, Meter, Result},
    notation::{Run, Walk},
};

const UNITS_A_STEP: u64 = 10;
/// Under the self-avoiding rule, a straight run is worth jumping if it has this many steps to go.
const LONG_RUN: u64 = 1 << 12;

pub(crate) fn check(task: &Task, walk: &Walk, meter: &Meter) -> Result<Verdict> {
    let mut replay = Replay { task, meter, at: task.origin(), visited: Visited::default() };
    match replay.walk(walk) {
        Ok(()) => Ok(Verdict::Valid),
        Err(Halt::Mistake(mistake)) => Ok(Verdict::Wrong(mistake)),
        Err(Halt::Error(error)) => Err(error),
    }
}

enum Halt {
    Mistake(Mistake),
    Error(Error),
}

struct Replay<'a> {
    task: &'a Task<'a>,
    meter: &'a Meter,
    at: Position,
    visited: Visited,
}

impl Replay<'_> {
    fn walk(&mut self, walk: &Walk) -> Result<(), Halt> {
        walk.runs().try_for_each(|run| self.run(run))?;
        self.task
            .finish(self.at)
            .map_err(|breach| self.mistake(self.at.taken, self.at.cell, breach))
    }

    fn run(&mut self, run: Run) -> Result<(), Halt> {
        let mut laps = 0;
        while laps < run.times {
            run.pattern.iter().try_for_each(|&step| self.step(step))?;
            laps += 1;
            // Two laps have shown every turn, that from one lap into the next included.
            if laps >= 2 {
                let skipped = match self.task.rule {
                    Rule::SelfAvoiding => {
                        self.jump_fresh_cells(run, run.times - laps).map_err(Halt::Error)?
                    }
                    _ => self.safe_laps(run).min(run.times - laps),
                };
                self.at.cell = run.after(self.at.cell, skipped);
                self.at.taken += skipped * run.pattern.len() as u64;
                laps += skipped;
            }
        }
        Ok(())
    }

    fn step(&mut self, step: Move) -> Result<(), Halt> {
        self.meter.spend(UNITS_A_STEP + self.visited.lines() as u64).map_err(Halt::Error)?;
        if self.task.rule == Rule::SelfAvoiding {
            self.meter.hold(self.visited.bytes() as f64).map_err(Halt::Error)?;
            self.visited.insert(self.at.cell);
        }
        let next = self.task.advance(self.at, step, |cell| self.visited.contains(cell));
        self.at = next
            .map_err(|breach| self.mistake(self.at.taken + 1, self.at.cell.step(step), breach))?;
        Ok(())
    }

    /// Marks as visited, and counts, the next laps of a long straight run that are sure to be valid.
    fn jump_fresh_cells(&mut self, run: Run, laps_left: u64) -> Result<u64> {
        let (&[step], LONG_RUN..) = (run.pattern, laps_left) else { return Ok(0) };
        let (here, safe) = (self.at.cell, self.safe_laps(run).min(laps_left));
        if safe == 0 {
            return Ok(0);
        }
        self.meter.spend(self.visited.bytes() as u64 / 8)?;
        let laps = safe.min(self.visited.clear_run(here, step));
        if laps > 0 {
            self.visited.insert_line(here, here.ahead(step, laps as i64 - 1));
        }
        Ok(laps)
    }

    /// How many more laps are sure to break no rule but self-avoidance, given that the last two broke none.
    fn safe_laps(&self, run: Run) -> u64 {
        let within_length = (self.task.steps - self.at.taken) / run.pattern.len() as u64;
        let drift = run.after(Cell::default(), 1);
        if drift == Cell::default() {
            return within_length;
        }
        if matches!(self.task.board.ground(), Ground::Map(_)) {
            // A drifting run soon leaves any stored map.
            return 0;
        }
        let mut cell = self.at.cell;
        let limits = run.pattern.iter().map(|&step| {
            cell = cell.step(step);
            self.laps_within_edges(cell, drift).min(self.laps_short_of_goals(cell, drift))
        });
        limits.fold(within_length, u64::min)
    }

    /// How many of `cell`, `cell + drift`, and so on are inside the box.
    fn laps_within_edges(&self, cell: Cell, drift: Cell) -> u64 {
        let Some(size) = self.task.board.size() else { return u64::MAX };
        let along = |place: i64, drift: i64, side: u64| match drift {
            _ if !(0..side as i64).contains(&place) => 0,
            0 => u64::MAX,
            1.. => (side - 1 - place as u64) / drift.unsigned_abs() + 1,
            _ => place as u64 / drift.unsigned_abs() + 1,
        };
        along(cell.row(), drift.row(), size.rows()).min(along(cell.col(), drift.col(), size.cols()))
    }

    /// How many of `cell`, `cell + drift`, and so on come before one that may not be passed.
    fn laps_short_of_goals(&self, cell: Cell, drift: Cell) -> u64 {
        let laps_to = |goal: &Cell| {
            let laps = (cell.distance(*goal) / drift.distance(Cell::default())) as i64;
            (cell.shifted(drift.row() * laps, drift.col() * laps) == *goal).then_some(laps as u64)
        };
        self.task.barred().iter().filter_map(laps_to).min().unwrap_or(u64::MAX)
    }

    fn mistake(&self, step: u64, cell: Cell, breach: Breach) -> Halt {
        Halt::Mistake(Mistake { step, cell, breach, steps_wanted: self.task.steps })
    }
}
