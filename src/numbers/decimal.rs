//! Long numbers in decimal, without long division.
//!
//! The number is cut into pieces of equally many bits, and each is converted alone. Neighbours are
//! then joined in decimal, as `high * 2^bits + low`.

use dashu_int::{UBig, ops::BitTest};

use super::{
    convolution::{CHECK_PRIME, Multiplier, Scratch, UNITS_A_LIMB, smooth_len},
    modulus::Modulus,
};
use crate::limits::{Cost, Meter, Result, bit_length, threads};

/// Shorter numbers gain nothing.
pub(super) const FEWEST_BITS: usize = 1 << 16;
const DIGITS_A_LIMB: usize = 5;
const BASE: i64 = 100_000;
/// Just under the bits that a limb holds, so that a piece always fits its limbs.
const BITS_IN_TEN_LIMBS: usize = 166;
const LONGEST_PIECE: usize = 64;
const LIMBS_A_JOB: usize = 1 << 12;

/// The cost of holding a number of `bits` binary digits and writing it in decimal.
pub(super) fn cost(bits: f64) -> Cost {
    let limbs = bits * 10.0 / BITS_IN_TEN_LIMBS as f64;
    joining_cost(limbs).repeated(1.0 + bit_length(limbs / LONGEST_PIECE as f64))
}

fn joining_cost(limbs: f64) -> Cost {
    Cost { units: 2.0 * UNITS_A_LIMB as f64 * limbs, bytes: 36.0 * limbs }
}

pub(super) fn digits(number: &UBig, meter: &Meter) -> Result<String> {
    if number.bit_len() < FEWEST_BITS {
        meter.spend(4 * number.bit_len() as u64)?;
        return Ok(number.to_string());
    }
    let limbs = decimal_limbs(number, meter)?;
    let prime = Modulus::new(CHECK_PRIME);
    let value =
        |group: &[u32]| group.iter().rfold(0, |high, &low| high * BASE as u64 + u64::from(low));
    let next =
        |high, group: &[u32]| prime.plus(prime.times(high, BASE.pow(3) as u64), value(group));
    let check = |high, groups: &[u32]| {
        meter.spend(5 * groups.len() as u64).map(|()| groups.chunks(3).rfold(high, next))
    };
    if limbs.chunks(3 << 10).try_rfold(0, check)? != number % CHECK_PRIME {
        return Ok(number.to_string());
    }
    spelt(&limbs, meter)
}

fn spelt(limbs: &[u32], meter: &Meter) -> Result<String> {
    let top = limbs.iter().rposition(|&limb| limb != 0).unwrap_or(0);
    let mut text = limbs[top].to_string().into_bytes();
    text.reserve_exact(top * DIGITS_A_LIMB);
    for limb in limbs[..top].iter().rev() {
        meter.spend(10)?;
        let digit = |unit| b'0' + (limb / unit % 10) as u8;
        text.extend_from_slice(&[digit(10_000), digit(1000), digit(100), digit(10), digit(1)]);
    }
    Ok(String::from_utf8(text).expect("digits are ASCII"))
}

fn decimal_limbs(number: &UBig, meter: &Meter) -> Result<Vec<u32>> {
    let bytes = number.to_le_bytes();
    let bytes_in = |limbs: usize| limbs * BITS_IN_TEN_LIMBS / 80;
    let pieces = bytes.len().div_ceil(bytes_in(LONGEST_PIECE)).next_power_of_two();
    let len = smooth_len((bytes.len().div_ceil(pieces) * 80).div_ceil(BITS_IN_TEN_LIMBS).max(1));
    let mut limbs = vec![0; len * pieces];
    let mut jobs: Vec<_> = bytes.chunks(bytes_in(len)).zip(limbs.chunks_mut(len)).collect();
    let convert_piece = |(piece, limbs): &mut (&[u8], &mut [u32]), _: &Meter| {
        convert(&UBig::from_le_bytes(piece), limbs);
        Ok(())
    };
    threads::run_jobs(&mut jobs, joining_cost(len as f64), meter, convert_piece, |_, ()| Ok(()))?;
    let mut power = vec![0; len];
    convert(&(UBig::ONE << (8 * bytes_in(len))), &mut power);
    while power.len() < limbs.len() {
        power = join_pairs(&mut limbs, &power, meter)?;
    }
    Ok(limbs)
}

/// Makes one piece of each two that are as long as `power`. Gives its square, if more are to join.
fn join_pairs(limbs: &mut [u32], power: &[u32], meter: &Meter) -> Result<Vec<u32>> {
    let (half, room) = (power.len(), &mut Scratch::default());
    let multiplier = Multiplier::<BASE>::new(half);
    let factor = multiplier.spectra(power, room, meter)?;
    let join = |pairs: &mut &mut [u32], meter: &Meter| {
        let room = &mut Scratch::default();
        pairs.chunks_mut(2 * half).try_for_each(|pair| {
            let high = multiplier.spectra(&pair[half..], room, meter)?;
            pair[half..].fill(0);
            multiplier.add_product(pair, [&high, &factor], room, meter)
        })
    };
    let job_len = 2 * half * LIMBS_A_JOB.div_ceil(2 * half);
    let mut jobs: Vec<&mut [u32]> = limbs.chunks_mut(job_len).collect();
    threads::run_jobs(&mut jobs, joining_cost(job_len as f64), meter, join, |_, ()| Ok(()))?;
    let mut square = vec![0; 2 * half];
    if square.len() < limbs.len() {
        multiplier.add_product(&mut square, [&factor, &factor], room, meter)?;
    }
    Ok(square)
}

/// Writes a short number into `limbs`, least first.
fn convert(number: &UBig, limbs: &mut [u32]) {
    let text = number.to_string();
    for (limb, digits) in limbs.iter_mut().zip(text.as_bytes().rchunks(DIGITS_A_LIMB)) {
        *limb = digits.iter().fold(0, |limb, digit| 10 * limb + u32::from(digit - b'0'));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Limits;

    #[test]
    fn limbs_agree_with_long_division() -> Result<()> {
        let meter = &Meter::new(&Limits::default());
        for length in [1, 300, 319, 320, 321, 700, 4_000, 30_000] {
            let power = UBig::from(10u8).pow(length);
            let all_ones = (UBig::ONE << (3 * length)) - 1u8;
            let threes = UBig::from(3u8).pow(2 * length);
            for number in [&power - 1u8, &power + 7u8, threes, all_ones, power] {
                let text = spelt(&decimal_limbs(&number, meter)?, meter)?;
                assert!(text == number.to_string(), "{length}");
            }
        }
        Ok(())
    }

    #[test]
    fn limbs_that_round_worst_are_still_exact() -> Result<()> {
        let text = "49999".repeat(20_000);
        let number: UBig = text.parse().unwrap();
        assert!(digits(&number, &Meter::new(&Limits::default()))? == text);
        Ok(())
    }
}
