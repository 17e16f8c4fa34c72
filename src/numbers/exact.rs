//! Whole numbers of any size.

use dashu_int::{
    IBig, UBig,
    ops::{BitTest, UnsignedAbs},
};

use super::{Ring, Tally};
use crate::limits::{Cost, Meter, Result, bit_length, threads};

/// Exact arithmetic. Its numbers have a sign, since closed forms subtract.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Exact;

impl Exact {
    /// The cost of holding a count of `bits` binary digits and writing it in decimal.
    pub(crate) fn printing(bits: f64) -> Cost {
        let units = Exact.units_a_product(bits) * bit_length(bits / 64.0) / 4.0;
        // A limb of ten bits takes eight bytes in each of a transform's seven or so buffers.
        Cost { units, bytes: 6.0 * bits }
    }
}

impl Tally for Exact {
    type Number = IBig;

    fn one(self) -> IBig {
        IBig::ONE
    }

    fn sum<'a>(self, branches: impl Iterator<Item = &'a IBig> + Clone) -> IBig {
        branches.sum()
    }

    fn bytes(self, bits: f64) -> f64 {
        // Long numbers are allocated with an eighth to spare.
        size_of::<IBig>() as f64 + if bits > 128.0 { 32.0 + bits / 7.0 } else { 0.0 }
    }

    fn units_a_sum(self, bits: f64) -> f64 {
        60.0 + bits / 20.0
    }
}

impl Ring for Exact {
    fn add(self, total: &mut IBig, term: &IBig) {
        *total += term;
    }

    fn subtract(self, total: &mut IBig, term: &IBig) {
        *total -= term;
    }

    fn multiply(self, a: &IBig, b: &IBig) -> IBig {
        a * b
    }

    /// Multiplies in pairs, so that long numbers meet only their equals.
    fn product(self, factors: impl Iterator<Item = u64>, meter: &Meter) -> Result<IBig> {
        let (mut level, mut word) = (Vec::new(), 1u128);
        for factor in factors.map(u128::from) {
            meter.spend(30)?;
            word = word.checked_mul(factor).unwrap_or_else(|| {
                level.push(IBig::from(word));
                factor
            });
        }
        level.push(word.into());
        while level.len() > 1 {
            let units = self.units_a_product(2.0 * level[0].bit_len() as f64);
            meter.spend((units * level.len() as f64 / 2.0) as u64)?;
            let odd_one = if level.len() % 2 == 1 { level.pop() } else { None };
            level = threads::map(0..level.len() / 2, units, |i| &level[2 * i] * &level[2 * i + 1]);
            level.extend(odd_one);
        }
        Ok(level.swap_remove(0))
    }

    fn to_whole(self, number: IBig) -> UBig {
        number.unsigned_abs()
    }

    fn binomial_row(self, n: usize, meter: &Meter) -> Result<Vec<IBig>> {
        let mut row = vec![IBig::ONE];
        for k in 1..=n {
            meter.spend(self.units_a_sum(n as f64) as u64)?;
            row.push(if 2 * k > n { row[n - k].clone() } else { &row[k - 1] * (n - k + 1) / k });
        }
        Ok(row)
    }

    fn units_a_product(self, bits: f64) -> f64 {
        let words = bits / 64.0;
        40.0 + words * (words / 4.0).min(15.0 * bit_length(words))
    }
}
