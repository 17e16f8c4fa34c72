//! Counts for any number of steps on a small board, from the recurrence that they obey.
//!
//! Two steps are a linear map on the states of the start's colour. So the counts for every other
//! length are the series of a fraction, whose denominator has at most a term for each such state.

use crate::{
    limits::{Meter, Result},
    walks::{
        counting::{
            arithmetic::{Tally, modulus::Modulus},
            cost::{Cost, bit_length},
            general::{
                graph::{Graph, Layer},
                states::{States, states_a_cell},
            },
            region::Region,
            threads,
        },
        task::Task,
    },
};

const UNITS_A_TERM: f64 = 1.2;
const UNITS_A_COEFFICIENT: f64 = 30.0;

pub(super) fn cost(task: &Task, region: &Region, modulus: Modulus) -> Cost {
    let order = region.cells * states_a_cell(task.rule) / 2.0 + 1.0;
    let a_step = order * modulus.units_a_sum(0.0) + 100.0;
    let denominator_steps = if modulus.is_prime() { order } else { 0.8 * order * order };
    let halvings = bit_length(task.steps as f64);
    let units = (4.0 * order + denominator_steps) * a_step + halvings * units_a_halving(order);
    States::exploring_cost(task, region).and(Cost { units, bytes: 100.0 * order })
}

fn units_a_halving(order: f64) -> f64 {
    order * (order * UNITS_A_TERM + 2.0 * UNITS_A_COEFFICIENT)
}

pub(super) fn count(states: &States, modulus: Modulus, meter: &Meter) -> Result<u64> {
    let order = states.graph.len(0);
    let terms = first_terms(states, 2 * order, modulus, meter)?;
    let denominator = if modulus.is_prime() {
        shortest_denominator(&terms, modulus, meter)?
    } else {
        determinant(&states.graph, modulus, meter)?
    };
    let numerator = product(&terms, &denominator, 0..denominator.len(), modulus, meter)?;
    term(numerator, denominator, states.steps / 2, modulus, meter)
}

/// The counts for the shortest lengths that have the parity of the task's.
fn first_terms(states: &States, terms: usize, modulus: Modulus, meter: &Meter) -> Result<Vec<u64>> {
    let graph = &states.graph;
    let back =
        |time, later: &_| graph.step_back(modulus, 0.0, time, 0..graph.len(time), later, meter);
    let mut layer = states.last_layer(modulus);
    if states.steps % 2 == 1 {
        layer = back(0, &layer)?;
    }
    let mut counts = Vec::new();
    for _ in 0..terms {
        counts.push(*layer.get(0));
        layer = back(0, &back(1, &layer)?)?;
    }
    Ok(counts)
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

/// The determinant of 1 - xT, where T takes two steps, with no division (Berkowitz's method).
///
/// Adding a state multiplies it by 1 less the series of first returns to that state, by way of the
/// states before it.
fn determinant(graph: &Graph, modulus: Modulus, meter: &Meter) -> Result<Vec<u64>> {
    let mut determinant = vec![modulus.one()];
    for state in 0..graph.len(0) {
        let mut factor = vec![modulus.one()];
        let mut returning = Layer::new(state, vec![modulus.one()]);
        for _ in 0..=state {
            let between = graph.step_back(modulus, 0.0, 1, 0..graph.len(1), &returning, meter)?;
            factor.push(modulus.minus(0, modulus.sum(graph.branches(0, state, &between))));
            returning = graph.step_back(modulus, 0.0, 0, 0..state, &between, meter)?;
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
