//! The shortest linear recurrence of a sequence, modulo any number.
//!
//! Berlekamp and Massey mend a recurrence that fails at a term by taking off a multiple of one that
//! failed before. Modulo a composite number the earlier error may not divide the new one, unless the
//! recurrence is first multiplied by a divisor of the modulus. So, as in Reeds and Sloane's method,
//! the shortest multiples are kept too. Greatest common divisors stand in for their factoring.

use num_integer::{ExtendedGcd, Integer};

use super::Modulus;
use crate::limits::{Meter, Result};

const UNITS_A_COEFFICIENT: u64 = 4;
const UNITS_A_GCD: u64 = 300;

/// A polynomial whose product with the series is zero from term `order` up to the term in hand.
struct Relation {
    order: usize,
    /// In one that holds, its constant coefficient. In one that failed, its error at that term.
    pivot: u64,
    coefficients: Vec<u64>,
}

/// A [`Relation`] whose coefficients are worked out only if it is kept.
struct Combination<'a> {
    order: usize,
    pivot: u64,
    multiples: [(u64, &'a [u64]); 2],
}

impl Relation {
    fn with_pivot(&self, pivot: u64) -> Combination<'_> {
        Combination { order: self.order, pivot, multiples: [(1, &self.coefficients), (0, &[])] }
    }

    /// Its least multiple whose `error` the `failed` one can cancel, with that done.
    fn mended<'a>(&'a self, error: u64, failed: &'a Relation, modulus: Modulus) -> Combination<'a> {
        let common = error.gcd(&failed.pivot);
        let (ours, theirs) = (failed.pivot / common, modulus.minus(0, error / common));
        Combination {
            order: self.order.max(failed.order),
            pivot: modulus.times(self.pivot, ours),
            multiples: [(ours, &self.coefficients), (theirs, &failed.coefficients)],
        }
    }
}

/// The shortest denominator that begins with 1, of a fraction whose series begins with `terms`.
///
/// The numerator has fewer coefficients than the list. If the whole series obeys a recurrence of at
/// most half as many terms as are given, it is that fraction's. Takes time quadratic in the terms.
pub(crate) fn shortest_denominator(
    terms: &[u64],
    modulus: Modulus,
    meter: &Meter,
) -> Result<Vec<u64>> {
    let zero = Relation { order: 0, pivot: modulus.value(), coefficients: Vec::new() };
    let mut holding = vec![Relation { order: 0, pivot: 1, coefficients: vec![1] }];
    // Any error can be left to the numerator, at the price of an order past its term.
    let mut failed = vec![Relation { order: 1, pivot: 1, coefficients: Vec::new() }];
    for place in 0..terms.len() {
        let mut failures = Vec::from_iter(failed.iter().map(|old| old.with_pivot(old.pivot)));
        let mut mended = Vec::new();
        for relation in &holding {
            let error = modulus.coefficient(&relation.coefficients, terms, place);
            let corrections = [&zero].into_iter().chain(&failed);
            mended.extend(corrections.map(|failed| relation.mended(error, failed, modulus)));
            failures.push(relation.with_pivot(error));
        }
        (holding, failed) =
            (basis(mended, &zero, modulus, meter)?, basis(failures, &zero, modulus, meter)?);
        for relation in &mut failed {
            relation.order += 1;
            relation.coefficients.insert(0, 0);
        }
    }
    Ok(holding.pop().map_or(vec![0], |relation| relation.coefficients))
}

/// For each order, the sum of the relations up to it whose pivot is their greatest common divisor.
///
/// Each pivot is a proper divisor of the one before, so there are at most 63, and one for a prime.
fn basis(
    mut relations: Vec<Combination>,
    zero: &Relation,
    modulus: Modulus,
    meter: &Meter,
) -> Result<Vec<Relation>> {
    meter.spend(UNITS_A_GCD * relations.len() as u64)?;
    relations.sort_by_key(|relation| relation.order);
    let mut basis: Vec<Relation> = Vec::new();
    for Combination { order, pivot, multiples } in relations {
        let last = basis.last().unwrap_or(zero);
        if pivot.is_multiple_of(last.pivot) {
            continue;
        }
        meter.spend(UNITS_A_COEFFICIENT * order as u64)?;
        let ExtendedGcd { gcd, x, y } = i128::from(last.pivot).extended_gcd(&pivot.into());
        let [x, y] = [x, y].map(|factor| factor.rem_euclid(modulus.value().into()) as u64);
        let multiples = multiples.map(|(factor, terms)| (modulus.times(y, factor), terms));
        let mut coefficients = vec![0; order + 1];
        for (factor, terms) in multiples.into_iter().chain([(x, &last.coefficients[..])]) {
            let sums = coefficients.iter_mut().zip(terms);
            match factor {
                0 => {}
                1 => sums.for_each(|(sum, &term)| *sum = modulus.plus(*sum, term)),
                _ => sums.for_each(|(sum, &term)| {
                    *sum = modulus.plus(*sum, modulus.times(term, factor))
                }),
            }
        }
        basis.pop_if(|last| last.order == order);
        basis.push(Relation { order, pivot: gcd as u64, coefficients });
    }
    Ok(basis)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn twice_a_matrixs_size_in_terms_foretells_the_rest() -> Result<()> {
        let random = &mut fastrand::Rng::with_seed(1);
        for value in [1, 2, 4, 12, 27, 97, 360, 1 << 10, 1_000_000_000, 1 << 63].repeat(300) {
            let (modulus, size) = (Modulus::new(value), random.usize(1..=7));
            // Small entries share factors with the modulus.
            let mut entry = |_| random.u64(..) % random.choice([2, 5, 7, value]).unwrap() % value;
            let mut row = |_| Vec::from_iter((0..size).map(&mut entry));
            let (mut vector, matrix) = (row(0), Vec::from_iter((0..size).map(row)));
            let mut terms = Vec::new();
            for _ in 0..4 * size {
                terms.push(vector[0]);
                vector = matrix.iter().map(|row| modulus.dot(row.iter().zip(&vector))).collect();
            }
            let found = shortest_denominator(&terms[..2 * size], modulus, &Meter::unlimited())?;
            assert!(found[0] == 1 % value && found.len() <= size + 1, "{terms:?} modulo {value}");
            for place in found.len() - 1..terms.len() {
                assert_eq!(
                    modulus.coefficient(&found, &terms, place),
                    0,
                    "{terms:?} modulo {value}"
                );
            }
        }
        Ok(())
    }
}
