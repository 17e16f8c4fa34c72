//! Counts for any number of steps on a small board, from the recurrence that they obey.
//!
//! One period of steps is a linear map on the states of the origins' class. So the counts for lengths
//! a period apart are the series of a fraction, whose denominator has at most a term for each state.

use crate::{
    limits::{Cost, Meter, Result, bit_length, threads},
    numbers::{Modulus, Span, Tally, shortest_denominator},
    walks::revisiting::states::{Digraph, Layer, Shape, States},
};

const UNITS_A_TERM: f64 = 1.2;
const UNITS_A_COEFFICIENT: f64 = 30.0;
const UNITS_A_RELATION: f64 = 300.0;
/// The multiples that a composite modulus needs do not show beforehand, so the estimate takes the worst.
const MOST_MULTIPLES: f64 = 63.0;
const UNITS_A_MULTIPLE: f64 = 60.0;
/// So many coefficients of a product are made between two looks at the clock.
const BATCH: usize = 1 << 11;

pub(super) fn cost(shape: Shape, modulus: Modulus) -> Cost {
    let order = shape.class + 1.0;
    let a_step = order * Modulus::WIDE_PRIME.units_a_sum(0.0) + UNITS_A_RELATION;
    let halvings = bit_length(shape.steps as f64);
    let multiples = if modulus.is_prime() { 0.0 } else { order.min(MOST_MULTIPLES) };
    let mending = multiples * order * order * UNITS_A_MULTIPLE;
    let units = 5.0 * order * a_step + mending + halvings * units_a_halving(order);
    Cost { units, bytes: 100.0 * order }
}

fn units_a_halving(order: f64) -> f64 {
    order * (order * UNITS_A_TERM + 2.0 * UNITS_A_COEFFICIENT)
}

/// The walks with these `lengths`, which are among the rules', that end on `ends`.
pub(super) fn count_to(
    states: &States,
    lengths: Span,
    ends: &[bool],
    modulus: Modulus,
    meter: &Meter,
) -> Result<u64> {
    let (digraph, period) = (&states.digraph, states.digraph.classes());
    let last = states.last_layer(modulus, lengths.most, ends);
    let mut layer = steps_back(digraph, 0..lengths.most % period, last, modulus, meter)?;
    let mut terms = Vec::new();
    for _ in 0..2 * digraph.class(0).len() {
        terms.push(states.total(modulus, &layer));
        layer = steps_back(digraph, 0..period, layer, modulus, meter)?;
    }
    let denominator = shortest_denominator(&terms, modulus, meter)?;
    let numerator = product(&terms, &denominator, 0..denominator.len(), modulus, meter)?;
    if let Some(steps) = lengths.exact() {
        return term(numerator, denominator, steps / period, modulus, meter);
    }
    // A range has one class. Dividing by 1 - x gives the walks up to each length.
    let falling = [modulus.one(), modulus.minus(0, modulus.one())];
    let denominator = product(&denominator, &falling, 0..=denominator.len(), modulus, meter)?;
    let up_to = |steps| term(numerator.clone(), denominator.clone(), steps, modulus, meter);
    let too_short = lengths.least.checked_sub(1).map_or(Ok(0), up_to)?;
    Ok(modulus.minus(up_to(lengths.most)?, too_short))
}

/// The layer at the first of `times`, given the one just after them.
fn steps_back(
    digraph: &Digraph,
    times: std::ops::Range<u64>,
    later: Layer<u64>,
    modulus: Modulus,
    meter: &Meter,
) -> Result<Layer<u64>> {
    times.rev().try_fold(later, |later, time| {
        digraph.step_back(modulus, 0.0, digraph.class(time), &later, meter)
    })
}

/// Term `place` of the series of a fraction whose denominator begins with 1 (Bostan and Mori).
///
/// Multiplying above and below by the denominator at -x leaves only even powers below. Half of the
/// terms above then suffice, and the place halves.
fn term(
    mut numerator: Vec<u64>,
    mut denominator: Vec<u64>,
    mut place: u64,
    modulus: Modulus,
    meter: &Meter,
) -> Result<u64> {
    while place > 0 {
        let mut mirrored = denominator.clone();
        mirrored.iter_mut().skip(1).step_by(2).for_each(|odd| *odd = modulus.minus(0, *odd));
        let every_other = |first| (first..2 * mirrored.len()).step_by(2);
        numerator =
            product(&numerator, &mirrored, every_other((place % 2) as usize), modulus, meter)?;
        denominator = product(&denominator, &mirrored, every_other(0), modulus, meter)?;
        place /= 2;
    }
    Ok(numerator[0])
}

/// The coefficients of these degrees in the product of two polynomials.
fn product(
    a: &[u64],
    b: &[u64],
    degrees: impl Iterator<Item = usize>,
    modulus: Modulus,
    meter: &Meter,
) -> Result<Vec<u64>> {
    let degrees: Vec<usize> = degrees.collect();
    let units = b.len() as f64 / 2.0 * UNITS_A_TERM + UNITS_A_COEFFICIENT;
    let mut coefficients = Vec::with_capacity(degrees.len());
    for degrees in degrees.chunks(BATCH) {
        meter.spend((degrees.len() as f64 * units) as u64)?;
        let coefficient = |place: usize| modulus.coefficient(a, b, degrees[place]);
        coefficients.extend(threads::map(0..degrees.len(), units, coefficient));
    }
    Ok(coefficients)
}

#[cfg(test)]
mod tests {
    use dashu_int::ops::UnsignedAbs;

    use super::*;
    use crate::{numbers::Exact, walks::examples::for_random_rules};

    #[test]
    fn the_recurrence_agrees_with_a_sweep_under_any_modulus() {
        let moduli = [2, 7, 360, 1 << 30, (1 << 31) + 1, (1 << 63) - 25, 1 << 63].map(Modulus::new);
        for_random_rules(600, 90, |rules, meter| {
            // A recurrence for many states is slow to find.
            let states =
                (!rules.rule.forbids_revisits()).then(|| States::explore(rules, meter).unwrap());
            let Some(states) = states.filter(|states| states.digraph.class(0).len() <= 60) else {
                return;
            };
            let count = states.count(Exact, meter).unwrap().unsigned_abs();
            for modulus in moduli {
                let found = count_to(&states, rules.lengths, &states.ends, modulus, meter).unwrap();
                assert_eq!(found, &count % modulus.value(), "{modulus:?}: {rules:?}");
            }
        });
    }
}
