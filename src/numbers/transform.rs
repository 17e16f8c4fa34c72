//! The number-theoretic transform, modulo a vector of primes.

use multiversion::multiversion;

use super::prime_vector::{PrimeVector, Residues};

/// Each level adds up to two primes to a value, and a lane holds sixteen.
const LEVELS_BETWEEN_REDUCTIONS: u32 = 7;

/// The transform of one length: a power of two from 2 up, which divides each prime less one.
pub(crate) struct Transform<'a> {
    primes: &'a PrimeVector,
    /// The first half of the powers of a root of unity.
    roots: Vec<Residues>,
    scale: Residues,
}

impl Transform<'_> {
    pub(crate) fn new(primes: &PrimeVector, len: usize) -> Transform<'_> {
        let root = primes.with_remainders(|_, prime| {
            let mut roots = (2..).map(|base| prime.power(base, prime.value() / len as u64));
            let is_primitive = |&root: &u64| prime.power(root, len as u64 / 2) != 1;
            roots.find(is_primitive).expect("half of all numbers are not squares")
        });
        let powers =
            std::iter::successors(Some(primes.one), |power| Some(primes.times(power, &root)));
        let scale = primes.inverse(&primes.with_remainders(|_, _| len as u64));
        Transform { primes, roots: powers.take(len / 2).collect(), scale }
    }

    /// Puts the transform of `terms`, padded with zeros, in the first of each `spacing` of `table`.
    pub(crate) fn forward(&self, terms: &[Residues], table: &mut [Residues], spacing: usize) {
        let mut values = self.reversed(terms);
        butterflies(self, &mut values, &self.primes.one);
        table.iter_mut().step_by(spacing).zip(values).for_each(|(entry, value)| *entry = value);
    }

    /// The second half of the terms whose transform is `spectrum`.
    pub(crate) fn second_half(&self, spectrum: &[Residues]) -> impl Iterator<Item = Residues> {
        let mut values = self.reversed(spectrum);
        butterflies(self, &mut values, &self.scale);
        // Transforming twice negates the places.
        values.into_iter().skip(1).take(self.roots.len()).rev()
    }

    /// Moves each value to the place that has its own place's bits in reverse.
    fn reversed(&self, values: &[Residues]) -> Vec<Residues> {
        let len = 2 * self.roots.len();
        let source = |place: usize| values.get(place.reverse_bits() >> (usize::BITS - len.ilog2()));
        (0..len).map(|place| source(place).copied().unwrap_or_default()).collect()
    }
}

/// Transforms `values`, given in reversed order, and multiplies them by `scale`.
#[multiversion(targets("x86_64+avx2"))]
fn butterflies(transform: &Transform, values: &mut [Residues], scale: &Residues) {
    let (primes, last) = (transform.primes, transform.roots.len().ilog2());
    for [a, b] in values.as_chunks_mut().0 {
        (*a, *b) = (primes.plus(a, b), primes.minus(a, b));
    }
    for level in 1..=last {
        for block in values.chunks_exact_mut(2 << level) {
            let (low, high) = block.split_at_mut(1 << level);
            for (place, (a, b)) in low.iter_mut().zip(high).enumerate() {
                primes.butterfly(a, b, &transform.roots[place << (last - level)]);
            }
        }
        if level % LEVELS_BETWEEN_REDUCTIONS == 0 && level < last {
            for value in &mut *values {
                *value = primes.times(value, &primes.one);
            }
        }
    }
    for value in values {
        *value = primes.times(value, scale);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numbers::Modulus;

    #[test]
    fn a_transform_is_undone_at_every_length() {
        let candidates = (1..1 << 12).rev().map(|multiple| Modulus::new((multiple << 16) + 1));
        let mut unused = candidates.filter(|candidate| candidate.is_prime());
        let primes = &PrimeVector::new(std::array::from_fn(|_| unused.next().unwrap()));
        for len in [2, 4, 256, 512, 1 << 16] {
            let term =
                |place: u64| primes.with_remainders(|_, prime| prime.power(3, place * place));
            let terms: Vec<Residues> = (0..len as u64).map(term).collect();
            let (transform, mut spectrum) = (Transform::new(primes, len), terms.clone());
            transform.forward(&terms, &mut spectrum, 1);
            let found = transform.second_half(&spectrum).map(|term| primes.remainders(&term));
            assert!(found.eq(terms[len / 2..].iter().map(|term| primes.remainders(term))), "{len}");
        }
    }
}
