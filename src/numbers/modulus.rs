//! Remainders modulo any number from 1 to 2^63.

use dashu_int::UBig;
use num_modular::{ModularPow, ModularUnaryOps, Normalized2by1Divisor};

use super::Tally;

/// Arithmetic on numbers below a modulus, which need not be prime.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Modulus {
    value: u64,
    /// The modulus shifted to the top of a word, with its reciprocal.
    divisor: Normalized2by1Divisor<u64>,
}

impl Modulus {
    /// Stands for any of the primes of 62 bits, in estimates.
    pub(crate) const WIDE_PRIME: Modulus = Modulus::new((1 << 62) - 57);

    pub(crate) const fn new(value: u64) -> Modulus {
        Modulus {
            value,
            divisor: Normalized2by1Divisor::<u64>::new(value << value.leading_zeros()),
        }
    }

    pub(crate) fn value(self) -> u64 {
        self.value
    }

    #[inline]
    pub(crate) fn plus(self, a: u64, b: u64) -> u64 {
        // Both are at most 2^63 and one is less, so the sum fits. Unlike `addm`, this never divides.
        (a + b).min((a + b).wrapping_sub(self.value))
    }

    #[inline]
    pub(crate) fn minus(self, a: u64, b: u64) -> u64 {
        self.plus(a, self.value - b)
    }

    /// Only `a` need be below the modulus.
    #[inline]
    pub(crate) fn times(self, a: u64, b: u64) -> u64 {
        self.reduce(u128::from(a) * u128::from(b))
    }

    /// The high word of `wide` must be below the modulus, so that the shift loses nothing.
    #[inline]
    fn reduce(self, wide: u128) -> u64 {
        let shift = self.value.leading_zeros();
        self.divisor.div_rem_2by1(wide << shift).1 >> shift
    }

    /// The remainder of any number.
    #[inline]
    pub(crate) fn of(self, number: u128) -> u64 {
        self.of_words([(number >> 64) as u64, number as u64])
    }

    #[inline]
    fn of_words<const N: usize>(self, highest_first: [u64; N]) -> u64 {
        highest_first
            .iter()
            .fold(0, |high, &low| self.reduce(u128::from(high) << 64 | u128::from(low)))
    }

    pub(crate) fn power(self, base: u64, exponent: u64) -> u64 {
        base.powm(exponent, &self.value) % self.value
    }

    /// The reciprocal of `a`, if it shares no factor with the modulus.
    pub(crate) fn inverse(self, a: u64) -> Option<u64> {
        if self.value == 1 { Some(0) } else { a.invm(&self.value) }
    }

    /// Coefficient `degree` in the product of two polynomials, each given lowest term first.
    pub(crate) fn coefficient(self, a: &[u64], b: &[u64], degree: usize) -> u64 {
        let b = &b[..b.len().min(degree + 1)];
        let a = a.get(degree + 1 - b.len()..).unwrap_or_default();
        self.dot(a.iter().zip(b.iter().rev()))
    }

    /// The sum of the pairs' products, which is reduced only once.
    #[inline]
    pub(crate) fn dot<'a>(self, pairs: impl Iterator<Item = (&'a u64, &'a u64)>) -> u64 {
        let (mut sum, mut carries) = (0u128, 0u64);
        for (&x, &y) in pairs {
            let carry;
            (sum, carry) = sum.overflowing_add(u128::from(x) * u128::from(y));
            carries += u64::from(carry);
        }
        self.of_words([carries, (sum >> 64) as u64, sum as u64])
    }

    pub(crate) fn is_prime(self) -> bool {
        primal_check::miller_rabin(self.value)
    }
}

/// The remainder of `count`, or with no modulus all of it.
pub(crate) fn reduced(count: UBig, modulus: Option<Modulus>) -> UBig {
    match modulus {
        Some(modulus) => (count % modulus.value).into(),
        None => count,
    }
}

impl Tally for Modulus {
    type Number = u64;

    fn one(self) -> u64 {
        u64::from(self.value > 1)
    }

    #[inline]
    fn sum<'a>(self, branches: impl Iterator<Item = &'a u64> + Clone) -> u64 {
        branches.copied().reduce(|a, b| self.plus(a, b)).unwrap_or(0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_wide_arithmetic_at_the_extremes() {
        for value in [1, 2, 3, 1 << 32, (1 << 63) - 1, 1 << 63] {
            let (modulus, wide) = (Modulus::new(value), u128::from(value));
            for (a, b) in [(0, 0), (0, value - 1), (value / 2, value - 1), (value - 1, value - 1)] {
                let (x, y) = (u128::from(a), u128::from(b));
                assert_eq!(u128::from(modulus.plus(a, b)), (x + y) % wide);
                assert_eq!(u128::from(modulus.minus(b, a)), (y - x) % wide);
                assert_eq!(u128::from(modulus.times(a, u64::MAX)), x * u128::from(u64::MAX) % wide);
                let middle = modulus.coefficient(&[a; 99], &[b; 99], 98);
                assert_eq!(u128::from(middle), x * y % wide * 99 % wide);
            }
        }
    }
}
