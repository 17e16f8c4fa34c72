//! Counts for any number of steps on a small board, from the recurrence that they obey.
//!
//! One period of steps is a linear map on the states of the origins' class. So the counts for lengths
//! a period apart are the series of a fraction, whose denominator has at most a term for each state.

use super::{
    digraph::{Digraph, Layer},
    states::{Shape, States},
};
use crate::{
    limits::{Cost, Meter, Result, bit_length, threads},
    numbers::{Modulus, Span, Tally},
};

const UNITS_A_TERM: f64 = 1.2;
const UNITS_A_COEFFICIENT: f64 = 30.0;

pub(crate) fn cost(shape: Shape, modulus: Modulus) -> Cost {
    let order = shape.class + 1.0;
    let a_step = order * modulus.units_a_sum(0.0) + 100.0;
    let denominator_steps = if modulus.is_prime() { order } else { 0.8 * order * order };
    let halvings = bit_length(shape.steps as f64);
    let units = (4.0 * order + denominator_steps) * a_step + halvings * units_a_halving(order);
    shape.exploring_cost().and(Cost { units, bytes: 100.0 * order })
}

fn units_a_halving(order: f64) -> f64 {
    order * (order * UNITS_A_TERM + 2.0 * UNITS_A_COEFFICIENT)
}

#[cfg(test)]
pub(crate) fn count(states: &States, modulus: Modulus, meter: &Meter) -> Result<u64> {
    count_to(states, states.rules().lengths, &states.ends, modulus, meter)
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
    let denominator = if modulus.is_prime() {
        shortest_denominator(&terms, modulus, meter)?
    } else {
        determinant(digraph, modulus, meter)?
    };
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

/// Berlekamp and Massey's method. It divides, so the modulus must be prime.
fn shortest_denominator(terms: &[u64], modulus: Modulus, meter: &Meter) -> Result<Vec<u64>> {
    let mut denominator = vec![1];
    // The one before the last lengthening, with the reciprocal of its error and the terms since.
    let (mut spare, mut spare_scale, mut since) = (vec![1], 1, 0);
    for place in 0..terms.len() {
        meter.spend(6 * denominator.len() as u64 + 200)?;
        since += 1;
        let error = modulus.coefficient(&denominator, terms, place);
        if error == 0 {
            continue;
        }
        let outgrown = (since + spare.len() > denominator.len()).then(|| denominator.clone());
        denominator.resize(denominator.len().max(since + spare.len()), 0);
        let scale = modulus.times(error, spare_scale);
        for (coefficient, &correction) in denominator[since..].iter_mut().zip(&spare) {
            *coefficient = modulus.minus(*coefficient, modulus.times(scale, correction));
        }
        if let Some(outgrown) = outgrown {
            let reciprocal = modulus.inverse(error).expect("the modulus is prime");
            (spare, spare_scale, since) = (outgrown, reciprocal, 0);
        }
    }
    Ok(denominator)
}

/// The determinant of 1 - xT, where T takes a period of steps, with no division (Berkowitz's method).
///
/// Adding a state multiplies it by 1 less the series of first returns to that state, by way of the
/// states before it.
fn determinant(digraph: &Digraph, modulus: Modulus, meter: &Meter) -> Result<Vec<u64>> {
    let mut determinant = vec![modulus.one()];
    for state in digraph.class(0) {
        let mut factor = vec![modulus.one()];
        let mut returning = Layer::new(state, vec![modulus.one()]);
        for _ in 0..=state {
            let between = steps_back(digraph, 1..digraph.classes(), returning, modulus, meter)?;
            factor.push(modulus.minus(0, modulus.sum(digraph.branches(state, &between))));
            returning = digraph.step_back(modulus, 0.0, 0..state, &between, meter)?;
        }
        determinant = product(&determinant, &factor, 0..factor.len(), modulus, meter)?;
    }
    Ok(determinant)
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
    meter.spend((degrees.len() as f64 * units) as u64)?;
    Ok(threads::map(0..degrees.len(), units, |place| modulus.coefficient(a, b, degrees[place])))
}
