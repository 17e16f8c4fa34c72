//! Numbers that divide all of a grid's weights, or nearly all.

use crate::grid::{Weight, Weights, with_cells};

const SAMPLE_SIZE: usize = 256;

/// Tests for multiples of one number, with a multiplication in place of a division.
///
/// Multiplying by the inverse of an odd number, modulo 2^64, sends its multiples to their quotients
/// and so all else to greater values. The rotation does the same for the factors of two.
#[derive(Clone, Copy)]
pub(super) struct Multiples {
    inverse: u64,
    twos: u32,
    last_quotient: u64,
}

impl Multiples {
    /// `divisor` must be positive.
    pub(super) fn of(divisor: u64) -> Multiples {
        let twos = divisor.trailing_zeros();
        let odd = divisor >> twos;
        // An odd number is its own inverse to 3 bits, and each of Newton's steps doubles that.
        let refine = |x: u64, _| x.wrapping_mul(2u64.wrapping_sub(odd.wrapping_mul(x)));
        Multiples { inverse: (0..5).fold(odd, refine), twos, last_quotient: u64::MAX / divisor }
    }

    #[inline]
    pub(super) fn contains(self, number: u64) -> bool {
        number.wrapping_mul(self.inverse).rotate_right(self.twos) <= self.last_quotient
    }
}

/// The greatest common divisor of the weights, which must not all be 0.
pub(in crate::splits) fn common_divisor(weights: &Weights) -> u64 {
    with_cells!(weights.cells(), cells => divisor_of(cells, weights.heaviest()))
}

fn divisor_of<T: Weight>(cells: &[T], mut divisor: u64) -> u64 {
    let mut unseen = cells.iter().map(|&weight| weight.into());
    while divisor > 1 {
        let multiples = Multiples::of(divisor);
        let Some(stray) = unseen.find(|&weight| !multiples.contains(weight)) else { break };
        divisor = gcd(divisor, stray);
    }
    divisor
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// Positive weights from all over a grid. What they suggest sets the speed, never the answer's truth.
pub(super) struct Sample(Vec<u64>);

impl Sample {
    pub(super) fn of(weights: &Weights) -> Sample {
        Sample(with_cells!(weights.cells(), cells => spread_over(cells)))
    }

    /// The numbers that seem to divide nearly all the weights, greatest first.
    pub(super) fn strides(&self) -> Vec<u64> {
        let mut strides: Vec<u64> =
            self.0.chunks(4).map(|few| few.iter().copied().fold(0, gcd)).collect();
        strides.sort_unstable_by(|a, b| b.cmp(a));
        strides.dedup();
        strides.retain(|&stride| {
            let multiples = Multiples::of(stride);
            self.0.iter().filter(|&&weight| !multiples.contains(weight)).count() <= self.0.len() / 8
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
    let pick = |(number, stretch): (usize, &[T])| {
        // The start moves on from stretch to stretch, lest all picks fall in one column.
        let (before, after) = stretch.split_at(number * 7919 % stretch.len());
        after.iter().chain(before).map(|&weight| weight.into()).find(|&weight| weight > 0)
    };
    cells.chunks(cells.len().div_ceil(SAMPLE_SIZE)).enumerate().filter_map(pick).collect()
}
