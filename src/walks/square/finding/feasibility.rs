//! What a walker needs to know so as never to turn back.

use super::bands::EmptyBands;
use crate::{
    grid::{Cell, Move},
    limits::{Meter, Result},
    walks::square::task::{Position, Task},
};

/// Where the walks that are asked about begin.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Origin {
    /// On the task's start.
    Start,
    /// On any cell, so that every landing can be led back to the start.
    AnyCell,
}

/// Knows from where a walk can end on one of some targets, at the task's last step.
pub(super) trait Feasibility: Send {
    /// Whether a walk that has come to `at` within the rules can be finished.
    fn fits(&mut self, task: &Task, at: Position, meter: &Meter) -> Result<bool>;

    /// The fewest steps from `cell` to a target. Asked only about cells that fit.
    fn distance(&mut self, cell: Cell, meter: &Meter) -> Result<u64>;

    /// While a walk has at least this many steps left, a move that does not fit on one lap of a
    /// circuit does not fit on a later lap either.
    fn steady_from(&self) -> u64;

    /// Where the same holds of laps that drift across the board.
    fn bands(&self) -> &EmptyBands;

    /// Whether a walk that has stepped to `at` is past what this can tell, as it is on a waypoint.
    fn has_arrived(&self, _at: Position) -> bool {
        false
    }
}

impl dyn Feasibility + '_ {
    /// Where `step` leads, if the rules allow it and the walk can be finished from there.
    #[inline(always)]
    pub(super) fn try_step(
        &mut self,
        task: &Task,
        from: Position,
        step: Move,
        meter: &Meter,
    ) -> Result<Option<Position>> {
        match task.advance(from, step, |_| false) {
            Some(to) if self.fits(task, to, meter)? => Ok(Some(to)),
            _ => Ok(None),
        }
    }
}
