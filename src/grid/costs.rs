//! What it costs to enter each cell of a board.

use num_integer::gcd;

use super::{Cell, Weights};

/// A board's weights, and what bounds the cost of a step onto any of its open cells.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Costs {
    pub(super) weights: Weights,
    /// The weights are whole numbers of the last of so many decimal places.
    pub(super) places: u32,
    pub(super) step: StepCosts,
}

/// What holds for the weights of all open cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct StepCosts {
    pub(crate) lightest: u64,
    pub(crate) heaviest: u64,
    /// The greatest that they share, or 0 if all are 0.
    pub(crate) divisor: u64,
}

impl StepCosts {
    /// Those of a board without weights.
    pub(super) const ONES: StepCosts = StepCosts { lightest: 1, heaviest: 1, divisor: 1 };
}

impl Costs {
    pub(super) fn new(weights: Weights, places: u32, is_open: impl Fn(Cell) -> bool) -> Costs {
        let mut step = StepCosts { lightest: weights.heaviest(), heaviest: 0, divisor: 0 };
        for row in 0..weights.rows() {
            for col in (0..weights.cols()).filter(|&col| is_open(Cell::new(row as i64, col as i64)))
            {
                let weight = weights.at(row, col);
                step = StepCosts {
                    lightest: step.lightest.min(weight),
                    heaviest: step.heaviest.max(weight),
                    divisor: if step.divisor == 1 { 1 } else { gcd(step.divisor, weight) },
                };
            }
        }
        Costs { weights, places, step }
    }
}
