//! Numbers that divide all of a grid's weights, or nearly all.

use memchr::memchr;
use num_integer::gcd;

use crate::grid::{Cells, Weight, Weights, with_cells};

const SAMPLE_SIZE: usize = 256;

/// The greatest common divisor of the weights, or 1 if all are 0.
pub(in crate::splits) fn common_divisor(weights: &Weights) -> u64 {
    match weights.cells() {
        Cells::U8(cells) if weights.heaviest() == 2 => memchr(1, cells).map_or(2, |_| 1),
        cells => with_cells!(cells, cells => divisor_of(cells, weights.heaviest().max(1))),
    }
}

fn divisor_of<T: Weight>(cells: &[T], mut divisor: u64) -> u64 {
    let mut unseen = cells.iter();
    while divisor > 1
        && let Some(&weight) = unseen.next()
    {
        divisor = gcd(divisor, weight.into() % divisor);
    }
    divisor
}

/// Positive weights from all over a grid. What they suggest sets the speed, never the answer's truth.
pub(super) struct WeightSample(Vec<u64>);

impl WeightSample {
    pub(super) fn of(weights: &Weights) -> WeightSample {
        WeightSample(with_cells!(weights.cells(), cells => spread_over(cells)))
    }

    /// The numbers that seem to divide nearly all the weights, greatest first.
    pub(super) fn strides(&self) -> Vec<u64> {
        let mut strides: Vec<u64> =
            self.0.chunks(4).map(|few| few.iter().copied().fold(0, gcd)).collect();
        strides.sort_unstable_by(|a, b| b.cmp(a));
        strides.dedup();
        strides.retain(|&stride| {
            self.0.iter().filter(|&&weight| weight % stride > 0).count() <= self.0.len() / 8
        });
        strides
    }

    /// A weight that three quarters of the sample do not pass.
    pub(super) fn ordinary_weight(&self) -> u64 {
        let mut rising = self.0.clone();
        rising.sort_unstable();
        rising.get(rising.len() * 3 / 4).copied().unwrap_or(0)
    }
}

fn spread_over<T: Weight>(cells: &[T]) -> Vec<u64> {
    let pick = |(number, segment): (usize, &[T])| {
        // The start moves on from segment to segment, lest all picks fall in one column.
        let (before, after) = segment.split_at(number * 7919 % segment.len());
        after.iter().chain(before).map(|&weight| weight.into()).find(|&weight| weight > 0)
    };
    cells.chunks(cells.len().div_ceil(SAMPLE_SIZE)).enumerate().filter_map(pick).collect()
}
