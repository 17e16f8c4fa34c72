//! Exact numbers, put together from their remainders modulo many primes.

use dashu_int::UBig;

use super::modulus::Modulus;
use crate::limits::{Cost, Fault, Meter, Result, threads};

const UNITS_TO_FIND_A_PRIME: f64 = 15_000.0;
/// For each earlier prime, the time to weigh it and the time to use that on one number.
const UNITS_A_WEIGHT: f64 = 6.0;
const UNITS_A_DIGIT: f64 = 2.0;
const UNITS_A_REMAINDER: f64 = 40.0;

/// The primes that a method works modulo, `N` at a time, largest first.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Primes<const N: usize> {
    /// Their binary digits.
    pub(crate) width: u32,
    /// Each is one more than a multiple of this, which is a power of two from 2 up.
    pub(crate) spacing: u64,
    /// The cost of the method for `N` of them.
    pub(crate) each: Cost,
}

impl Primes<1> {
    pub(crate) fn wide(each: Cost) -> Primes<1> {
        Primes { width: 62, spacing: 2, each }
    }

    /// The remainder for `modulus`, or with none the whole count, which is below 2^`bits`.
    pub(crate) fn count(
        self,
        modulus: Option<Modulus>,
        bits: f64,
        remainder: impl Fn(Modulus, &Meter) -> Result<u64> + Sync,
        meter: &Meter,
    ) -> Result<UBig> {
        if let Some(modulus) = modulus {
            return remainder(modulus, meter).map(UBig::from);
        }
        let remainders =
            |[prime]: [Modulus; 1], meter: &Meter| Ok([vec![remainder(prime, meter)?]]);
        Ok(self.combine(bits, remainders, meter)?.swap_remove(0))
    }
}

impl<const N: usize> Primes<N> {
    /// The cost of [`Primes::combine`] for so many numbers.
    pub(crate) fn cost(self, bits: f64, numbers: f64) -> Cost {
        let primes = (bits / f64::from(self.width)).ceil();
        let a_number = UNITS_A_REMAINDER + primes / 2.0 * UNITS_A_DIGIT;
        let a_prime = UNITS_TO_FIND_A_PRIME + primes / 2.0 * UNITS_A_WEIGHT + numbers * a_number;
        let bytes = 8.0 * (primes + 4.0) * (numbers + 5.0) + numbers * (bits / 7.0 + 32.0);
        self.each.repeated((primes / N as f64).ceil()).and(Cost { units: primes * a_prime, bytes })
    }

    /// The numbers below 2^`bits` that have these remainders. Each prime gives one for each number.
    pub(crate) fn combine(
        self,
        bits: f64,
        remainders: impl Fn([Modulus; N], &Meter) -> Result<[Vec<u64>; N]> + Sync,
        meter: &Meter,
    ) -> Result<Vec<UBig>> {
        let mut primes = self.enough_for(bits, meter)?;
        let mut numbers = MixedRadix::default();
        let learn = |primes: &[Modulus; N], found: [Vec<u64>; N]| {
            primes
                .iter()
                .zip(found)
                .try_for_each(|(&prime, found)| numbers.learn(prime, &found, meter))
        };
        threads::run_jobs(
            &mut primes,
            self.each,
            meter,
            |primes, meter| remainders(*primes, meter),
            learn,
        )?;
        numbers.into_whole(meter)
    }

    fn enough_for(self, bits: f64, meter: &Meter) -> Result<Vec<[Modulus; N]>> {
        let multiples = (1u64 << (self.width - 1)) / self.spacing..(1 << self.width) / self.spacing;
        let candidates = multiples.rev().map(|multiple| Modulus::new(multiple * self.spacing + 1));
        let mut unused = candidates.filter(|candidate| candidate.is_prime());
        let (mut primes, mut covered) = (Vec::new(), 0.0);
        while covered <= bits || primes.len() % N != 0 {
            meter.spend(UNITS_TO_FIND_A_PRIME as u64)?;
            let prime = unused.next().ok_or_else(|| {
                Fault::OutOfRange.error(
                    "this count is too long to put together from remainders; use fewer steps",
                )
            })?;
            // The logarithm lies above its chord.
            covered += f64::from(self.width - 2)
                + prime.value() as f64 / (1u64 << (self.width - 1)) as f64;
            primes.push(prime);
        }
        Ok(primes.as_chunks().0.to_vec())
    }
}

/// Numbers whose digits each weigh the product of the primes before (Garner's method).
#[derive(Default)]
struct MixedRadix {
    primes: Vec<u64>,
    digits: Vec<Vec<u64>>,
}

impl MixedRadix {
    fn learn(&mut self, prime: Modulus, remainders: &[u64], meter: &Meter) -> Result<()> {
        meter.spend((UNITS_A_WEIGHT * self.primes.len() as f64) as u64)?;
        let mut weight = 1;
        let next = |&earlier| {
            let heavier = prime.times(weight, earlier);
            std::mem::replace(&mut weight, heavier)
        };
        let weights: Vec<u64> = self.primes.iter().map(next).collect();
        let scale = prime.inverse(weight).expect("the primes differ");
        self.digits.resize_with(remainders.len(), Vec::new);
        for (digits, &remainder) in self.digits.iter_mut().zip(remainders) {
            meter.spend((UNITS_A_REMAINDER + UNITS_A_DIGIT / 2.0 * digits.len() as f64) as u64)?;
            let missing = prime.minus(remainder, prime.dot(digits.iter().zip(&weights)));
            // Leading zeros are left out, so a short number stays cheap.
            if missing != 0 {
                digits.resize(self.primes.len(), 0);
                digits.push(prime.times(missing, scale));
            }
        }
        self.primes.push(prime.value());
        Ok(())
    }

    fn into_whole(self, meter: &Meter) -> Result<Vec<UBig>> {
        let whole = |digits: Vec<u64>| {
            digits.iter().zip(&self.primes).enumerate().try_rfold(
                UBig::ZERO,
                |high, (place, (&digit, &prime))| {
                    meter.spend(20 + (digits.len() - place) as u64).map(|()| high * prime + digit)
                },
            )
        };
        self.digits.into_iter().map(whole).collect()
    }
}
