//! Binomial coefficients modulo any number, from a table.

use super::{Modulus, Ring, Tally};
use crate::limits::{Cost, Meter, Result};

/// Factorials with the modulus's own primes set aside, so that what is left has a reciprocal.
pub(crate) struct Factorials {
    pub(crate) modulus: Modulus,
    set_aside: Vec<u64>,
    products: Vec<u64>,
    reciprocals: Vec<u64>,
}

impl Factorials {
    const UNITS_EACH: f64 = 20.0;
    pub(crate) const UNITS_A_BINOMIAL: f64 = 12.0;

    pub(crate) fn cost(most: u64) -> Cost {
        Cost { units: most as f64 * Self::UNITS_EACH + 500.0, bytes: most as f64 * 16.0 }
    }

    /// The table up to the factorial of `most`.
    pub(crate) fn new(modulus: Modulus, most: usize, meter: &Meter) -> Result<Factorials> {
        let set_aside = small_prime_factors(modulus, most as u64, meter)?;
        let coprime_part =
            |n: usize| set_aside.iter().fold(n as u64, |n, &prime| without(prime, n));
        let mut products = vec![0; most + 1];
        products[0] = modulus.one();
        for n in 1..=most {
            meter.spend(Self::UNITS_EACH as u64 / 2)?;
            products[n] = modulus.times(products[n - 1], coprime_part(n));
        }
        let last = modulus.inverse(products[most]).expect("the shared primes were set aside");
        let mut reciprocals = vec![0; most + 1];
        reciprocals[most] = last;
        for n in (1..=most).rev() {
            meter.spend(Self::UNITS_EACH as u64 / 2)?;
            reciprocals[n - 1] = modulus.times(reciprocals[n], coprime_part(n));
        }
        Ok(Factorials { modulus, set_aside, products, reciprocals })
    }

    /// The ways to choose `k` of `n`, for `k` up to `n`.
    pub(crate) fn binomial(&self, n: u64, k: u64) -> u64 {
        let modulus = self.modulus;
        let below = modulus.times(self.reciprocals[k as usize], self.reciprocals[(n - k) as usize]);
        let coprime_part = modulus.times(self.products[n as usize], below);
        let powers =
            self.set_aside.iter().map(|&prime| prime.pow(exponent_in_binomial(prime, n, k)));
        powers.fold(coprime_part, |product, power| modulus.times(product, power))
    }
}

/// How often `prime` divides `n` choose `k`: the carries in adding `k` and `n - k` in that base
/// (Kummer). The power is therefore at most `n`.
pub(crate) fn exponent_in_binomial(prime: u64, mut n: u64, mut k: u64) -> u32 {
    let (mut rest, mut carries) = (n - k, 0);
    while n >= prime {
        (n, k, rest) = (n / prime, k / prime, rest / prime);
        carries += (n - k - rest) as u32;
    }
    carries
}

fn without(prime: u64, mut n: u64) -> u64 {
    while n.is_multiple_of(prime) {
        n /= prime;
    }
    n
}

/// The primes up to `most` that divide the modulus.
fn small_prime_factors(modulus: Modulus, most: u64, meter: &Meter) -> Result<Vec<u64>> {
    let (mut rest, mut primes) = (modulus.value(), Vec::new());
    if modulus.is_prime() {
        return Ok(Vec::from_iter((rest <= most).then_some(rest)));
    }
    for factor in 2..=most {
        meter.spend(10)?;
        if rest.is_multiple_of(factor) {
            primes.push(factor);
            rest = without(factor, rest);
        }
    }
    Ok(primes)
}

impl Ring for Modulus {
    fn add(self, total: &mut u64, term: &u64) {
        *total = self.plus(*total, *term);
    }

    fn subtract(self, total: &mut u64, term: &u64) {
        *total = self.minus(*total, *term);
    }

    fn multiply(self, a: &u64, b: &u64, meter: &Meter) -> Result<u64> {
        meter.spend(Factorials::UNITS_A_BINOMIAL as u64).map(|()| self.times(*a, *b))
    }

    fn product(self, mut factors: impl Iterator<Item = u64>, meter: &Meter) -> Result<u64> {
        factors.try_fold(self.one(), |product, factor| {
            meter.spend(30).map(|()| self.times(product, factor))
        })
    }

    fn to_whole(self, number: u64) -> dashu_int::UBig {
        number.into()
    }

    fn binomial_row(self, n: usize, meter: &Meter) -> Result<Vec<u64>> {
        let factorials = Factorials::new(self, n, meter)?;
        let mut row = Vec::with_capacity(n + 1);
        for k in 0..=n as u64 {
            meter.spend(Factorials::UNITS_A_BINOMIAL as u64)?;
            row.push(factorials.binomial(n as u64, k));
        }
        Ok(row)
    }

    fn units_a_product(self, _: f64) -> f64 {
        Factorials::UNITS_A_BINOMIAL
    }
}
