//! What a method must know to lead a walk to its end, a step at a time.

use crate::{
    grid::{Cell, Jump},
    limits::{Meter, Result},
};

/// Where a walk of a set length stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Position {
    pub(crate) cell: Cell,
    /// All else that its future depends on, in a code of the method's own.
    pub(crate) memory: u32,
    /// The steps that it has still to take.
    pub(crate) left: u64,
}

/// Knows from where a walk can end in exactly its steps left.
pub(crate) trait Endings: Send {
    /// How many ways on there are to try, least first.
    fn choices(&self, from: Position) -> usize;

    /// One of them, if the rules allow it. `from` must have steps left.
    fn step(&mut self, from: Position, choice: usize) -> Option<(Jump, Position)>;

    /// False only if no walk can be finished from `at`. With no steps left it is exact.
    fn fits(&mut self, at: Position, meter: &Meter) -> Result<bool>;

    /// The first choice from `first` on that fits, with its step.
    #[inline(always)]
    fn next_fit(
        &mut self,
        from: Position,
        first: usize,
        meter: &Meter,
    ) -> Result<Option<(usize, Jump, Position)>> {
        for choice in first..self.choices(from) {
            if let Some((jump, to)) = self.step(from, choice)
                && self.fits(to, meter)?
            {
                return Ok(Some((choice, jump, to)));
            }
        }
        Ok(None)
    }

    /// Whether a walk that has taken no step yet can be finished from `origin`.
    fn opens(&mut self, origin: Position, meter: &Meter) -> Result<bool> {
        match origin.left {
            0 => self.fits(origin, meter),
            _ => Ok(self.next_fit(origin, 0, meter)?.is_some()),
        }
    }
}
