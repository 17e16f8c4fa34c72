//! Long numbers in decimal, without long division.
//!
//! The number is cut into pieces of equally many bits, and each is converted alone. Neighbours are
//! then joined in decimal, as `high * 2^bits + low`, by fast Fourier transforms.

use std::fmt::Write;

use dashu_int::{UBig, ops::BitTest};
use realfft::{RealFftPlanner, num_complex::Complex};

/// Shorter numbers gain nothing.
const FEWEST_BITS: usize = 1 << 14;
/// The most limbs in a piece. Pieces hold a multiple of 16, so that transforms have small factors.
const LONGEST_PIECE: usize = 128;
/// A prime, modulo which the digits are checked.
const WITNESS: u64 = (1 << 61) - 1;

pub(super) fn digits(number: &UBig) -> String {
    if number.bit_len() < FEWEST_BITS {
        return number.to_string();
    }
    // These keep each term of a product below 2^44, which leaves a float 9 bits for its rounding errors.
    let digits_a_limb = match number.bit_len() as u64 {
        ..3_000_000 => 4,
        3_000_000..150_000_000 => 3,
        150_000_000..7_000_000_000 => 2,
        _ => 1,
    };
    let text = digits_by_limbs(number, digits_a_limb);
    // That margin is ample, but exactness should not rest on an estimate.
    if remainder(&text) == number % WITNESS { text } else { number.to_string() }
}

fn remainder(digits: &str) -> u64 {
    let value =
        |group: &[u8]| group.iter().fold(0u64, |value, digit| 10 * value + u64::from(digit - b'0'));
    let next = |rest: u128, group| {
        (rest * 10u128.pow(18) + u128::from(value(group))) % u128::from(WITNESS)
    };
    digits.as_bytes().rchunks(18).rev().fold(0, next) as u64
}

fn digits_by_limbs(number: &UBig, digits_a_limb: usize) -> String {
    // A digit holds more than 3.32 bits, so a piece always fits its limbs.
    let bytes_in = |limbs: usize| limbs * digits_a_limb * 332 / 800;
    let bytes = number.to_le_bytes();
    let pieces = bytes.len().div_ceil(bytes_in(LONGEST_PIECE)).next_power_of_two();
    let len = (16..LONGEST_PIECE)
        .step_by(16)
        .find(|&len| bytes_in(len) * pieces >= bytes.len())
        .unwrap_or(LONGEST_PIECE);
    let mut limbs = vec![0; len * pieces];
    for (piece, limbs) in bytes.chunks(bytes_in(len)).zip(limbs.chunks_mut(len)) {
        convert(&UBig::from_le_bytes(piece), digits_a_limb, limbs);
    }
    let mut power = vec![0; len];
    convert(&(UBig::ONE << (8 * bytes_in(len))), digits_a_limb, &mut power);
    while power.len() < limbs.len() {
        power = join_pairs(&mut limbs, &power, 10u64.pow(digits_a_limb as u32));
    }
    let mut leading = limbs.iter().rev().skip_while(|&&limb| limb == 0);
    let mut text = leading.next().unwrap_or(&0).to_string();
    leading
        .for_each(|limb| write!(text, "{limb:0digits_a_limb$}").expect("a string takes any text"));
    text
}

/// Writes a short number into `limbs`, least first.
fn convert(number: &UBig, digits_a_limb: usize, limbs: &mut [u16]) {
    for (limb, digits) in limbs.iter_mut().zip(number.to_string().as_bytes().rchunks(digits_a_limb))
    {
        *limb = digits.iter().fold(0, |limb, digit| 10 * limb + u16::from(digit - b'0'));
    }
}

/// Makes one piece of each two that are as long as `power`. Returns its square, if more are to join.
fn join_pairs(limbs: &mut [u16], power: &[u16], base: u64) -> Vec<u16> {
    let (len, is_last) = (2 * power.len(), 2 * power.len() == limbs.len());
    let mut planner = RealFftPlanner::<f64>::new();
    let (forward, inverse) = (planner.plan_fft_forward(len), planner.plan_fft_inverse(len));
    let mut scratch =
        vec![Complex::default(); forward.get_scratch_len().max(inverse.get_scratch_len())];
    let (mut signal, mut spectrum, mut factor) =
        (vec![0.0; len], forward.make_output_vec(), Vec::new());
    let mut square = [vec![0; power.len()], power.to_vec()].concat();
    // The power goes first, as the high half of a pair, which leaves its spectrum for the rest.
    for pair in std::iter::once(&mut square[..]).chain(limbs.chunks_mut(len)) {
        let high = &mut pair[len / 2..];
        signal.fill(0.0);
        signal.iter_mut().zip(high).for_each(|(value, limb)| *value = std::mem::take(limb).into());
        forward
            .process_with_scratch(&mut signal, &mut spectrum, &mut scratch)
            .expect("the lengths are the plan's");
        if factor.is_empty() {
            factor.extend(spectrum.iter().map(|value| value / len as f64));
            if is_last {
                continue;
            }
        }
        spectrum.iter_mut().zip(&factor).for_each(|(value, factor)| *value *= factor);
        inverse
            .process_with_scratch(&mut spectrum, &mut signal, &mut scratch)
            .expect("the spectrum is of real numbers");
        match base {
            // The usual base, as a constant that spares a division.
            10_000 => add_with_carries(pair, &signal, 10_000),
            _ => add_with_carries(pair, &signal, base),
        }
    }
    square
}

#[inline(always)]
fn add_with_carries(limbs: &mut [u16], product: &[f64], base: u64) {
    let mut carry = 0;
    for (limb, term) in limbs.iter_mut().zip(product) {
        carry += u64::from(*limb) + (term + 0.5) as i64 as u64;
        (*limb, carry) = ((carry % base) as u16, carry / base);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_base_agrees_with_long_division() {
        for length in [1, 500, 511, 512, 513, 4_000, 30_000] {
            let power = UBig::from(10u8).pow(length);
            let all_ones = (UBig::ONE << (3 * length)) - 1u8;
            for number in
                [&power - 1u8, &power + 7u8, UBig::from(3u8).pow(2 * length), all_ones, power]
            {
                for digits_a_limb in 1..=4 {
                    assert!(
                        digits_by_limbs(&number, digits_a_limb) == number.to_string(),
                        "{length}"
                    );
                }
            }
        }
    }

    #[test]
    fn the_longest_number_with_the_widest_limbs_is_exact() {
        let nines = 900_000;
        let (number, text) = (UBig::from(10u8).pow(nines) - 1u8, "9".repeat(nines));
        assert!(digits_by_limbs(&number, 4) == text && remainder(&text) == &number % WITNESS);
    }
}
