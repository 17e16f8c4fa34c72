//! Whole numbers of any size.

use dashu_int::{
    IBig, UBig,
    ops::{BitTest, UnsignedAbs},
};

use super::{Ring, Tally, decimal, product};
use crate::limits::{Cost, Meter, Result, threads};

/// Exact arithmetic. Its numbers have a sign, since closed forms subtract.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Exact;

impl Exact {
    /// The cost of holding a count of `bits` binary digits and writing it in decimal.
    pub(crate) fn printing(bits: f64) -> Cost {
        decimal::cost(bits)
    }

    /// The cost of a product of `bits` binary digits.
    pub(crate) fn multiplying(bits: f64) -> Cost {
        product::cost(bits)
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
        // Long numbers are allocated with an eighth to spare. Costs choose methods, so they go by
        // words of 64 bits on every machine.
        24.0 + if bits > 128.0 { 32.0 + bits / 7.0 } else { 0.0 }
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

    fn multiply(self, a: &IBig, b: &IBig, meter: &Meter) -> Result<IBig> {
        let ((a_sign, a), (b_sign, b)) = (a.clone().into_parts(), b.clone().into_parts());
        Ok(IBig::from_parts(a_sign * b_sign, product::product(&a, &b, meter)?))
    }

    /// Multiplies in pairs, so that long numbers meet only their equals.
    fn product(self, factors: impl Iterator<Item = u64>, meter: &Meter) -> Result<IBig> {
        let (mut level, mut word) = (Vec::new(), 1u128);
        for factor in factors.map(u128::from) {
            meter.spend(30)?;
            word = word.checked_mul(factor).unwrap_or_else(|| {
                level.push(UBig::from(word));
                factor
            });
        }
        level.push(word.into());
        while level.len() > 1 {
            let odd_one = if level.len() % 2 == 1 { level.pop() } else { None };
            let (each, mut products) = (product::cost(2.0 * level[0].bit_len() as f64), Vec::new());
            let multiply = |[a, b]: &mut [UBig; 2], meter: &Meter| product::product(a, b, meter);
            threads::run_jobs(level.as_chunks_mut().0, each, meter, multiply, |_, product| {
                products.push(product);
                Ok(())
            })?;
            level = products;
            level.extend(odd_one);
        }
        Ok(level.swap_remove(0).into())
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
        product::cost(bits).units
    }
}
