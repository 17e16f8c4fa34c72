//! The least walk: take the least move that fits, and jump over whatever repeats.

use smallvec::SmallVec;

use super::feasibility::Feasibility;
use crate::{
    grid::{Cell, Move},
    limits::{Meter, Result},
    notation::Walk,
    walks::square::task::{Position, Task},
};

const UNITS_A_CHOICE: u64 = 50;
/// A drifting lap is spelt out once, so a longer one is not worth storing as a repeat.
const LONGEST_DRIFTING_LAP: u64 = 1 << 20;

/// Carries `walk`, which has led to `from`, on to the last step or a waypoint. `None` if no move fits.
pub(super) fn finish(
    task: &Task,
    feasibility: &mut dyn Feasibility,
    walk: Walk,
    from: Position,
    meter: &Meter,
) -> Result<Option<Walk>> {
    let mut walker =
        Walker { task, feasibility, meter, walk, recent: Vec::with_capacity(8), at: from };
    while walker.at.taken < task.steps {
        if !walker.take_least_step()? {
            return Ok(None);
        } else if walker.feasibility.has_arrived(walker.at) {
            break;
        }
        walker.jump_over_repeats()?;
    }
    walker.store(walker.recent.len());
    Ok(Some(walker.walk))
}

/// A straight piece of the walk.
#[derive(Clone, Copy)]
struct Segment {
    step: Move,
    len: u64,
    end: Position,
}

struct Walker<'a> {
    task: &'a Task,
    feasibility: &'a mut dyn Feasibility,
    meter: &'a Meter,
    walk: Walk,
    /// What follows `walk`, and may yet turn out to repeat.
    recent: Vec<Segment>,
    at: Position,
}

impl Walker<'_> {
    fn take_least_step(&mut self) -> Result<bool> {
        self.meter.spend(UNITS_A_CHOICE)?;
        for step in self.task.order.moves() {
            if let Some(to) = self.feasibility.try_step(self.task, self.at, step, self.meter)? {
                self.go_straight(step, to)?;
                return Ok(true);
            }
        }
        Ok(false)
    }

    #[inline(always)]
    fn go_straight(&mut self, step: Move, end: Position) -> Result<()> {
        let len = end.taken - self.at.taken;
        self.at = end;
        match self.recent.last_mut() {
            Some(last) if last.step == step => *last = Segment { step, len: last.len + len, end },
            _ => {
                // Room for the vector to double, and for the walk made from it.
                self.meter.hold((3 * self.recent.len() * size_of::<Segment>()) as f64)?;
                self.recent.push(Segment { step, len, end });
            }
        }
        Ok(())
    }

    fn jump_over_repeats(&mut self) -> Result<()> {
        let newest = self.recent.len() - 1;
        let Segment { step, len, .. } = self.recent[newest];
        // One step shows that a walk goes straight on, unless its last move barred a lesser one.
        if len >= 2 || self.task.rule.allows_turn(Some(step), step.opposite()) {
            let lap_start = Position {
                cell: self.at.cell.step(step.opposite()),
                taken: self.at.taken - 1,
                ..self.at
            };
            let laps = self.further_laps(lap_start)?;
            self.go_straight(step, after_laps(lap_start, self.at, laps))?;
        }
        // A bounce has two segments; a square or a zigzag four. Brent's method finds the rest.
        for segments in [2, 4, newest - (newest + 1).next_power_of_two() / 2] {
            if (2..=newest).contains(&segments) && self.repeat_last(segments)? {
                break;
            }
        }
        Ok(())
    }

    /// Stores the last `segments` as a repeat, if the walk would go on repeating them.
    fn repeat_last(&mut self, segments: usize) -> Result<bool> {
        let first = self.recent.len() - segments;
        let lap_start = self.recent[first - 1].end;
        if lap_start.last != self.at.last || !self.is_repeatable(lap_start, &self.recent[first..]) {
            return Ok(false);
        }
        let laps = self.further_laps(lap_start)?;
        if laps == 0 {
            return Ok(false);
        }
        self.meter.hold(3.0 * (self.at.taken - lap_start.taken) as f64)?;
        let mut pattern = SmallVec::<[Move; 16]>::new();
        for segment in &self.recent[first..] {
            (0..segment.len).for_each(|_| pattern.push(segment.step));
        }
        self.store(first);
        self.walk.repeat(&pattern[..], laps + 1);
        self.at = after_laps(lap_start, self.at, laps);
        Ok(true)
    }

    /// Whether `lap` is a circuit, or a short way along one axis that never goes backward.
    fn is_repeatable(&self, lap_start: Position, lap: &[Segment]) -> bool {
        let steps = self.at.taken - lap_start.taken;
        match heading(lap_start.cell, self.at.cell) {
            Some(heading) if lap.len() <= 4 && steps <= LONGEST_DRIFTING_LAP => {
                lap.iter().all(|segment| segment.step != heading.opposite())
            }
            _ => lap_start.cell == self.at.cell,
        }
    }

    /// How many more times the walk would take the lap that it has just taken from `lap_start`.
    ///
    /// No lesser move comes to fit on the way, so that is as long as the lap's end still fits.
    fn further_laps(&mut self, lap_start: Position) -> Result<u64> {
        let heading = heading(lap_start.cell, self.at.cell);
        // After a circuit the whole way to a target is still to go, which mostly settles the number.
        let to_go = if heading.is_none() {
            self.feasibility.distance(self.at.cell, self.meter)?
        } else {
            0
        };
        let steady_steps = (self.task.steps - self.at.taken)
            .saturating_sub(self.feasibility.steady_from().max(to_go));
        let mut most = steady_steps / (self.at.taken - lap_start.taken);
        if let Some(heading) = heading {
            let clear =
                self.feasibility.bands().clear_run(&self.task.board, lap_start.cell, heading);
            most = most.min((clear / lap_start.cell.distance(self.at.cell)).saturating_sub(1));
        }
        let (mut least, mut probe) = (0, most);
        while least < most {
            if self.feasibility.fits(
                self.task,
                after_laps(lap_start, self.at, probe),
                self.meter,
            )? {
                least = probe;
            } else {
                most = probe - 1;
            }
            probe = least + (most - least).div_ceil(2);
        }
        Ok(least)
    }

    /// Moves the first `segments` of the recent ones into the walk, and forgets the rest.
    fn store(&mut self, segments: usize) {
        for segment in self.recent.drain(..).take(segments) {
            self.walk.repeat(&[segment.step], segment.len);
        }
    }
}

/// The move that leads straight from one cell toward another, if they differ along one axis only.
fn heading(from: Cell, to: Cell) -> Option<Move> {
    match (to.row() - from.row(), to.col() - from.col()) {
        (1.., 0) => Some(Move::Down),
        (..=-1, 0) => Some(Move::Up),
        (0, 1..) => Some(Move::Right),
        (0, ..=-1) => Some(Move::Left),
        _ => None,
    }
}

/// Where `laps` more of the lap from `start` to `end` lead. They stay within 10^18 steps.
fn after_laps(start: Position, end: Position, laps: u64) -> Position {
    let [rows, cols] = [end.cell.row() - start.cell.row(), end.cell.col() - start.cell.col()];
    Position {
        cell: end.cell.shifted(rows * laps as i64, cols * laps as i64),
        last: end.last,
        taken: end.taken + (end.taken - start.taken) * laps,
    }
}
