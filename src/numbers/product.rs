//! Products and powers of long numbers, which a meter can stop.

use dashu_int::{UBig, ops::BitTest};

use super::convolution::{CHECK_PRIME, Multiplier, Scratch, UNITS_A_LIMB};
use crate::limits::{Cost, Meter, Result};

/// A shorter factor gains nothing by a transform.
const FEWEST_BITS: usize = 1 << 16;
/// A longer product is made by transforms all the same, since those can be stopped.
const MOST_UNWATCHED_PAIRS: u64 = 1 << 28;

/// The cost of a [`product`] of `bits` binary digits.
pub(super) fn cost(bits: f64) -> Cost {
    let words = bits / 64.0;
    Cost { units: 40.0 + words * (words / 4.0).min(12.0 * UNITS_A_LIMB as f64), bytes: 2.0 * bits }
}

pub(crate) fn product(a: &UBig, b: &UBig, meter: &Meter) -> Result<UBig> {
    let pairs_of_words = (a.bit_len() as u64 / 64 + 1) * (b.bit_len() as u64 / 64 + 1);
    if a.bit_len().min(b.bit_len()) < FEWEST_BITS && pairs_of_words < MOST_UNWATCHED_PAIRS {
        meter.spend(40 + pairs_of_words)?;
        return Ok(a * b);
    }
    let product = by_transforms(a, b, meter)?;
    let expected =
        u128::from(a % CHECK_PRIME) * u128::from(b % CHECK_PRIME) % u128::from(CHECK_PRIME);
    Ok(if u128::from(&product % CHECK_PRIME) == expected { product } else { a * b })
}

fn by_transforms(a: &UBig, b: &UBig, meter: &Meter) -> Result<UBig> {
    let limbs = |number: &UBig| -> Vec<u32> {
        let limb = |pair: &[u8]| pair.iter().rfold(0, |high, &low| high << 8 | u32::from(low));
        number.to_le_bytes().chunks(2).map(limb).collect()
    };
    let [a_len, b_len] = [a, b].map(|number| number.bit_len().div_ceil(16));
    let multiplier = Multiplier::<{ 1 << 16 }>::new(a_len.max(b_len));
    let room = &mut Scratch::default();
    let first = multiplier.spectra(&limbs(a), room, meter)?;
    let second = if a == b { None } else { Some(multiplier.spectra(&limbs(b), room, meter)?) };
    let mut total = vec![0; a_len + b_len];
    multiplier.add_product(&mut total, [&first, second.as_ref().unwrap_or(&first)], room, meter)?;
    let pairs: Vec<[u8; 2]> = total.into_iter().map(|limb| (limb as u16).to_le_bytes()).collect();
    Ok(UBig::from_le_bytes(pairs.as_flattened()))
}

/// The result must fit in memory.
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Limits, numbers::convolution::LONGEST_BLOCK};

    #[test]
    fn transforms_agree_with_plain_products() -> Result<()> {
        let meter = &Meter::new(&Limits::default());
        let ones = |bits: usize| (UBig::ONE << bits) - 1u8;
        let numbers = [ones(1), ones(160), ones(5001), UBig::from(3u8).pow(7000), UBig::ONE << 999];
        for (a, b) in numbers.iter().flat_map(|a| numbers.iter().map(move |b| (a, b))) {
            assert_eq!(by_transforms(a, b, meter)?, a * b);
        }
        Ok(())
    }

    #[test]
    fn a_product_of_several_blocks_is_exact() -> Result<()> {
        let meter = &Meter::new(&Limits::default());
        let random = &mut fastrand::Rng::with_seed(1);
        let bytes: Vec<u8> = (0..2 * LONGEST_BLOCK + 99).map(|_| random.u8(..)).collect();
        let number = UBig::from_le_bytes(&bytes);
        let square = by_transforms(&number, &number, meter)?;
        assert_eq!(square % CHECK_PRIME, UBig::from(number % CHECK_PRIME).sqr() % CHECK_PRIME);
        Ok(())
    }

    #[test]
    fn powers_agree_with_plain_ones() -> Result<()> {
        let meter = &Meter::new(&Limits::default());
        for (base, exponent) in [(0, 0), (0, 5), (1, 9), (3, 0), (4, 77), (6, 100_001)] {
            assert_eq!(power(base, exponent, meter)?, UBig::from(base).pow(exponent as usize));
        }
        Ok(())
    }
}
