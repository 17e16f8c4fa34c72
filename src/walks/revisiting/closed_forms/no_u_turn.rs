//! The walks on the plane that make no U-turn.
//!
//! Where every cell has four neighbours and A takes a free step, their generating function is
//! (1 - x^2) / (1 - xA + 3x^2). Expanding the denominator gives a sum over the free counts.

use super::{extent::Extent, images::Images};
use crate::{
    limits::{Cost, Meter, Result},
    numbers::{Factorials, Modulus, Tally},
};

pub(super) fn count(steps: u64, goals: &[Images], modulus: Modulus, meter: &Meter) -> Result<u64> {
    let factorials = Factorials::new(modulus, steps as usize, meter)?;
    let (mut total, mut power, mut last_power) = (0, modulus.one(), 0);
    for pairs in 0..=steps / 2 {
        meter.spend(Images::UNITS_EACH as u64)?;
        let mut weight = modulus.times(power, factorials.binomial(steps - pairs, pairs));
        if pairs > 0 {
            let shorter = factorials.binomial(steps - pairs - 1, pairs - 1);
            weight = modulus.minus(weight, modulus.times(last_power, shorter));
        }
        for images in goals {
            let walks = images.walks(steps - 2 * pairs, &factorials, meter)?;
            total = modulus.plus(total, modulus.times(weight, walks));
        }
        (last_power, power) = (power, modulus.minus(0, modulus.times(power, 3)));
    }
    Ok(total)
}

pub(super) fn cost(extent: &Extent) -> Cost {
    let terms = extent.steps as f64 / 2.0 * (1.0 + extent.goals.len() as f64);
    Factorials::cost(extent.steps).and(Cost { units: terms * Images::UNITS_EACH, bytes: 0.0 })
}
