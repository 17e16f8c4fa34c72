//! Walks that meet nothing and may end anywhere: every step has the same number of moves.

use dashu_int::UBig;

use super::Unconstrained;
use crate::{
    limits::{Cost, Meter, Result},
    numbers::{Exact, Modulus, Span, Tally, log2_above, power, product, reduced},
};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Power {
    starts: u64,
    first_moves: u64,
    later_moves: u64,
}

impl Power {
    pub(crate) fn of(rules: Unconstrained) -> Option<Power> {
        let forbids_u_turns = rules.forbids_u_turns().filter(|_| rules.are_unbounded())?;
        let (starts, first_moves) = (rules.starts.len() as u64, rules.moves.len() as u64);
        Some(Power { starts, first_moves, later_moves: first_moves - u64::from(forbids_u_turns) })
    }

    /// The walks of `steps` that follow on from an earlier move.
    pub(crate) fn endings(self, steps: u64, meter: &Meter) -> Result<UBig> {
        power(self.later_moves, steps, meter)
    }

    pub(crate) fn cost(self, steps: u64, modulus: Option<Modulus>) -> Cost {
        let bits =
            if modulus.is_some() { 0.0 } else { steps as f64 * log2_above(self.later_moves) };
        let cost = match self.later_moves.is_power_of_two() {
            true => Cost { units: bits / 20.0, bytes: bits / 4.0 },
            false => Exact::multiplying(bits).repeated(2.0),
        };
        cost.and(Cost { units: 1000.0, bytes: 0.0 }).and(Exact::printing(bits))
    }

    /// The walks of all these lengths, which past the first step are a geometric series.
    pub(crate) fn count(
        self,
        lengths: Span,
        modulus: Option<Modulus>,
        meter: &Meter,
    ) -> Result<UBig> {
        self.cost(lengths.most, modulus).announce(meter)?;
        let (ratio, skipped) = (self.later_moves, lengths.least.saturating_sub(1));
        let terms = lengths.most - skipped;
        let series = match modulus {
            Some(modulus) => {
                let sum = geometric_sum(ratio, terms, modulus);
                modulus.times(sum, modulus.power(ratio, skipped)).into()
            }
            None => {
                let sum = match ratio {
                    0 => terms.min(1).into(),
                    1 => terms.into(),
                    _ => (power(ratio, terms, meter)? - 1u8) / (ratio - 1),
                };
                product(&sum, &power(ratio, skipped, meter)?, meter)?
            }
        };
        let count = (series * self.first_moves + u8::from(lengths.least == 0)) * self.starts;
        Ok(reduced(count, modulus))
    }
}

/// The sum of so many powers of `ratio` from 1 up, by doubling, which needs no division.
fn geometric_sum(ratio: u64, terms: u64, modulus: Modulus) -> u64 {
    let (mut sum, mut next) = (0, modulus.one());
    for bit in (0..u64::BITS - terms.leading_zeros()).rev() {
        (sum, next) = (modulus.plus(sum, modulus.times(sum, next)), modulus.times(next, next));
        if terms >> bit & 1 == 1 {
            (sum, next) = (modulus.plus(sum, next), modulus.times(next, ratio));
        }
    }
    sum
}
