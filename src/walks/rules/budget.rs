//! What the cells of a walk must weigh together.

use std::fmt;

use crate::{
    grid::{Board, Cell},
    notation::Walk,
    numbers::{Amount, Span},
};

/// The cost and the sum that a query asks for. It displays as words, such as `a cost of 0..20`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Budget {
    /// Of the cells that a walk enters.
    pub(crate) cost: Span,
    /// Of those and its start.
    pub(crate) sum: Span,
    /// Those of the board's weights.
    pub(crate) places: u32,
}

impl Budget {
    pub(crate) fn is_set(self) -> bool {
        self.cost != Span::ANY || self.sum != Span::ANY
    }

    /// What a walk may cost whose start has this `weight`, if anything.
    pub(crate) fn for_start(self, weight: u64) -> Option<Span> {
        Some(self.sum.less(weight)?.and(self.cost)).filter(|costs| !costs.is_empty())
    }
}

impl fmt::Display for Budget {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (amount, mut joint) = (|units| Amount::new(units, self.places), "");
        for (name, span) in [("cost", self.cost), ("sum", self.sum)] {
            let least = amount(span.least);
            match span.most().map(amount) {
                None if span.least == 0 => continue,
                None => write!(out, "{joint}a {name} of at least {least}")?,
                Some(most) if most == least => write!(out, "{joint}a {name} of {most}")?,
                Some(most) if span.least == 0 => write!(out, "{joint}a {name} of at most {most}")?,
                Some(most) => write!(out, "{joint}a {name} of {least} to {most}")?,
            }
            joint = " and ";
        }
        Ok(())
    }
}

/// What the cells that `walk` enters weigh together. Laps that return to their start are not spelt out.
pub(crate) fn cost_of(board: &Board, mut cell: Cell, walk: &Walk) -> u128 {
    let mut cost = 0;
    for run in walk.runs() {
        let are_alike = board.weights().is_none() || run.after(cell, 1) == cell;
        let (laps, times) = if are_alike { (1, run.times) } else { (run.times, 1) };
        for &jump in (0..laps).flat_map(|_| run.pattern) {
            cell = cell.jump(jump);
            cost += u128::from(board.weight(cell)) * u128::from(times);
        }
    }
    cost
}
