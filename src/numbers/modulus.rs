//! Remainders modulo any number from 1 to 2^63.

use num_modular::{ModularUnaryOps, Normalized2by1Divisor};

use super::Tally;

/// Arithmetic on numbers below a modulus, which need not be prime.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Modulus {
    value: u64,
    /// The modulus shifted to the top of a word, with its reciprocal.
    divisor: Normalized2by1Divisor<u64>,
}

impl Modulus {
    pub(crate) fn new(value: u64) -> Modulus {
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
        // Both are at most 2^63 and one is less, so the sum fits.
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

    pub(crate) fn power(self, base: u64, exponent: u64) -> u64 {
        (0..u64::BITS - exponent.leading_zeros()).rev().fold(self.one(), |power, bit| {
            let square = self.times(power, power);
            if exponent >> bit & 1 == 1 { self.times(square, base) } else { square }
        })
    }

    /// The reciprocal of `a`, if it shares no factor with the modulus.
    pub(crate) fn inverse(self, a: u64) -> Option<u64> {
        if self.value == 1 { Some(0) } else { a.invm(&self.value) }
    }

    /// Coefficient `degree` in the product of two polynomials, each given lowest term first.
    pub(crate) fn coefficient(self, a: &[u64], b: &[u64], degree: usize) -> u64 {
        let b = &b[..b.len().min(degree + 1)];
        let a = a.get(degree + 1 - b.len()..).unwrap_or_default();
        let (mut sum, mut carries) = (0u128, 0u64);
        for (&x, &y) in a.iter().zip(b.iter().rev()) {
            let carry;
            (sum, carry) = sum.overflowing_add(u128::from(x) * u128::from(y));
            carries += u64::from(carry);
        }
        let words = [carries, (sum >> 64) as u64, sum as u64];
        words.iter().fold(0, |high, &low| self.reduce(u128::from(high) << 64 | u128::from(low)))
    }

    /// Miller and Rabin's test, with the first twelve primes as bases: enough for any `u64`.
    pub(crate) fn is_prime(self) -> bool {
        const BASES: [u64; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];
        if self.value == 1 || BASES.iter().any(|&base| self.value.is_multiple_of(base)) {
            return BASES.contains(&self.value);
        }
        let minus_one = self.value - 1;
        let twos = minus_one.trailing_zeros();
        BASES.iter().all(|&base| {
            let root = self.power(base, minus_one >> twos);
            let squares = std::iter::successors(Some(root), |&x| Some(self.times(x, x)));
            root == 1 || squares.take(twos as usize).any(|square| square == minus_one)
        })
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

    #[test]
    fn primes_agree_with_trial_division() {
        for n in 1..3000 {
            assert_eq!(Modulus::new(n).is_prime(), n > 1 && (2..n).all(|factor| n % factor != 0));
        }
        // This one passes the test in each of the first eleven bases.
        assert!(!Modulus::new(149_491 * 747_451 * 34_233_211).is_prime());
    }
}
