//! Walks that meet nothing and may end anywhere: every step has the same number of moves.

use dashu_int::UBig;

use super::Unconstrained;
use crate::{
    limits::{Cost, Meter, Result},
    numbers::{Exact, Modulus, log2_above, power},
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
        Some(Power::new(rules.starts.len(), rules.moves.len(), forbids_u_turns))
    }

    pub(crate) fn new(starts: usize, moves: usize, forbids_u_turns: bool) -> Power {
        let (starts, first_moves) = (starts as u64, moves as u64);
        Power { starts, first_moves, later_moves: first_moves - u64::from(forbids_u_turns) }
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

    pub(crate) fn count(self, steps: u64, modulus: Option<Modulus>, meter: &Meter) -> Result<UBig> {
        self.cost(steps, modulus).announce(meter)?;
        let first = if steps == 0 { 1 } else { self.first_moves };
        let (beginnings, later) =
            (u128::from(self.starts) * u128::from(first), steps.saturating_sub(1));
        Ok(match modulus {
            Some(modulus) => {
                modulus.times(modulus.of(beginnings), modulus.power(self.later_moves, later)).into()
            }
            None => self.endings(later, meter)? * beginnings,
        })
    }
}
