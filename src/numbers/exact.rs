//! Whole numbers of any size.

use dashu_int::{
    IBig, UBig,
    ops::{BitTest, UnsignedAbs},
};

use super::tally::{Ring, Tally};
use crate::limits::{Cost, Meter, Result, bit_length, threads};

/// Exact arithmetic. Its numbers have a sign, since closed forms subtract.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Exact;

// Both costs were fitted to dashu 0.6 on a 2 GHz Xeon, for numbers of 2^6 to 2^20 words.
impl Exact {
    /// The cost of holding a count of `bits` binary digits and writing it in decimal.
    pub(crate) fn printing(bits: f64) -> Cost {
        let (words, log) = (bits / 64.0, bit_length(bits / 64.0));
        Cost { units: words * log * log * log * 0.7, bytes: 2.0 * bits }
    }

    /// The cost of a [`product`] of `bits` binary digits.
    pub(crate) fn multiplying(bits: f64) -> Cost {
        let (words, log) = (bits / 64.0, bit_length(bits / 64.0));
        Cost { units: 40.0 + words * (words / 4.0).min(log * log), bytes: bits }
    }
}

pub(crate) fn product(a: &UBig, b: &UBig, meter: &Meter) -> Result<UBig> {
    let by_transforms = Exact::multiplying((a.bit_len() + b.bit_len()) as f64).units as u64;
    let by_pairs_of_words = 40 + (a.bit_len() as u64 / 64 + 1) * (b.bit_len() as u64 / 64 + 1);
    meter.spend_at_once(by_transforms.min(by_pairs_of_words))?;
    Ok(a * b)
}

/// The result must fit in memory. Unlike dashu's own power, it can stop between two squarings.
pub(crate) fn power(base: u64, exponent: u64, meter: &Meter) -> Result<UBig> {
    let twos = base.trailing_zeros() % u64::BITS;
    let mut power = UBig::ONE;
    for bit in (0..u64::BITS - exponent.leading_zeros()).rev() {
        power = product(&power, &power, meter)?;
        if exponent >> bit & 1 == 1 {
            power *= base >> twos;
        }
    }
    Ok(power << (u64::from(twos) * exponent) as usize)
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
        Ok(IBig::from_parts(a_sign * b_sign, product(&a, &b, meter)?))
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
            let (each, mut products) =
                (Exact::multiplying(2.0 * level[0].bit_len() as f64), Vec::new());
            let multiply = |[a, b]: &mut [UBig; 2], meter: &Meter| product(a, b, meter);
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
        Exact::multiplying(bits).units
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn powers_agree_with_plain_ones() -> Result<()> {
        for (base, exponent) in [(0, 0), (0, 5), (1, 9), (3, 0), (4, 77), (6, 100_001)] {
            let expected = UBig::from(base).pow(exponent as usize);
            assert_eq!(power(base, exponent, &Meter::unlimited())?, expected);
        }
        Ok(())
    }
}
