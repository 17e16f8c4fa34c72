//! Products of long rows of limbs, by fast Fourier transforms of floats.
//!
//! A row is cut into blocks, so that no transform runs long out of the meter's sight. Limbs are
//! taken as signed, which keeps rounding errors far below a half unless a row is contrived. Callers
//! therefore check their result modulo [`CHECK_PRIME`].

use std::{
    f64::consts::FRAC_PI_2,
    sync::{Arc, LazyLock, Mutex, OnceLock, PoisonError},
};

use rustfft::{Fft, FftDirection, FftPlanner, algorithm::Radix4, num_complex::Complex64};

use crate::limits::{Meter, Result};

/// A prime, modulo which results are checked.
pub(super) const CHECK_PRIME: u64 = (1 << 61) - 1;
pub(super) const LONGEST_BLOCK: usize = 1 << 18;
/// The time that a limb takes in one transform.
pub(super) const UNITS_A_LIMB: u64 = 15;

/// A page must fetch its code, of which the transforms of other lengths would be a tenth.
const ONLY_POWERS_OF_TWO: bool = cfg!(target_family = "wasm");

/// The transforms of a row's blocks, least first.
pub(super) struct Spectra(Vec<Vec<Complex64>>);

/// Room that one transform after another can use.
#[derive(Default)]
pub(super) struct Scratch(Vec<Complex64>);

/// Multiplies numbers written in limbs of `BASE`, least first.
///
/// It works modulo x^n - i, where n is a block's length. The low half of a product then comes out
/// in the real parts and the high half in the imaginary parts (Crandall's right-angle convolution).
pub(super) struct Multiplier<const BASE: i64> {
    fft: Arc<dyn Fft<f64>>,
    /// The powers of an n-th root of i.
    weights: Vec<Complex64>,
}

/// The least length from `limbs` up whose transform is quick.
pub(super) fn smooth_len(limbs: usize) -> usize {
    let with_factor = |odd: usize| odd * limbs.div_ceil(odd).next_power_of_two();
    if ONLY_POWERS_OF_TWO {
        return with_factor(1);
    }
    with_factor(1).min(with_factor(3)).min(with_factor(5))
}

/// Planning a transform costs more than doing it. All the plans together take some tens of megabytes.
fn plan(len: usize) -> Arc<dyn Fft<f64>> {
    static PLANNER: LazyLock<Mutex<FftPlanner<f64>>> = LazyLock::new(|| FftPlanner::new().into());
    static POWERS: [OnceLock<Arc<Radix4<f64>>>; 32] = [const { OnceLock::new() }; 32];
    if ONLY_POWERS_OF_TWO {
        let plan = || Radix4::new(len, FftDirection::Forward).into();
        return POWERS[len.ilog2() as usize].get_or_init(plan).clone();
    }
    PLANNER.lock().unwrap_or_else(PoisonError::into_inner).plan_fft_forward(len)
}

impl<const BASE: i64> Multiplier<BASE> {
    /// For rows of about `limbs`.
    pub(super) fn new(limbs: usize) -> Self {
        let len = smooth_len(limbs.div_ceil(limbs.div_ceil(LONGEST_BLOCK)));
        // Two short tables spare a sine for each weight.
        let weight = |power: usize| Complex64::cis(FRAC_PI_2 * power as f64 / len as f64);
        let fine: Vec<Complex64> = (0..len.isqrt()).map(weight).collect();
        let coarse = (0..len).step_by(fine.len()).map(weight);
        let mut weights = Vec::with_capacity(len);
        weights.extend(coarse.flat_map(|far| fine.iter().map(move |near| far * near)).take(len));
        Multiplier { fft: plan(len), weights }
    }

    pub(super) fn spectra(
        &self,
        limbs: &[u32],
        room: &mut Scratch,
        meter: &Meter,
    ) -> Result<Spectra> {
        let spectrum = |block: &[u32]| {
            meter.spend(UNITS_A_LIMB * self.weights.len() as u64)?;
            let mut signal = weighted::<BASE>(block, &self.weights);
            self.transform(&mut signal, room);
            Ok(signal)
        };
        limbs.chunks(self.weights.len()).map(spectrum).collect::<Result<_>>().map(Spectra)
    }

    fn transform(&self, signal: &mut [Complex64], Scratch(scratch): &mut Scratch) {
        scratch.resize(self.fft.get_inplace_scratch_len(), Complex64::ZERO);
        self.fft.process_with_scratch(signal, scratch);
    }

    /// Adds the product to `total`, which must have room for the sum.
    pub(super) fn add_product(
        &self,
        total: &mut [u32],
        [Spectra(a), Spectra(b)]: [&Spectra; 2],
        room: &mut Scratch,
        meter: &Meter,
    ) -> Result<()> {
        let (len, mut signal) = (self.weights.len(), Vec::new());
        for block in 0..(a.len() + b.len()).saturating_sub(1) {
            signal.clear();
            for (a, b) in
                a.iter().zip(0..=block).filter_map(|(a, at)| Some((a, b.get(block - at)?)))
            {
                meter.spend(3 * len as u64)?;
                add_conjugate_products(&mut signal, a, b);
            }
            // The inverse transform is the forward one between two conjugations.
            meter.spend(UNITS_A_LIMB * len as u64)?;
            self.transform(&mut signal, room);
            unweigh(&mut signal, &self.weights);
            let rest = &mut total[block * len..];
            let (low, rest) = rest.split_at_mut(len.min(rest.len()));
            let (high, rest) = rest.split_at_mut(len.min(rest.len()));
            let mut carry = Carry::<BASE>::NONE;
            low.iter_mut().zip(&signal).for_each(|(limb, term)| carry.add(limb, term.re));
            high.iter_mut().zip(&signal).for_each(|(limb, term)| carry.add(limb, -term.im));
            for limb in rest {
                if carry == Carry::NONE {
                    break;
                }
                carry.add(limb, 0.0);
            }
        }
        Ok(())
    }
}

/// A limb in the upper half of its range borrows from the next, unless it is the last.
fn weighted<const BASE: i64>(limbs: &[u32], weights: &[Complex64]) -> Vec<Complex64> {
    // All ones or zero, with no branch to mispredict.
    let borrow = |limb: u32| (limb + (1 << 31) - BASE as u32 / 2) as i32 >> 31;
    let signed = |limb: u32, lower: u32| {
        f64::from(limb as i32 - borrow(lower) - (borrow(limb) & BASE as i32))
    };
    let (mut signal, last) = (Vec::with_capacity(weights.len()), limbs.len() - 1);
    signal.push(signed(limbs[0], 0).into());
    let pairs = limbs[1..].iter().zip(limbs).zip(&weights[1..]);
    signal.extend(pairs.map(|((&limb, &lower), weight)| weight * signed(limb, lower)));
    signal[last] += weights[last] * f64::from(borrow(limbs[last]) & BASE as i32);
    signal.resize(weights.len(), Complex64::ZERO);
    signal
}

/// Empty sums stand for zeros.
fn add_conjugate_products(sums: &mut Vec<Complex64>, a: &[Complex64], b: &[Complex64]) {
    let products = a.iter().zip(b).map(|(a, b)| (a * b).conj());
    if sums.is_empty() {
        sums.extend(products);
    } else {
        sums.iter_mut().zip(products).for_each(|(sum, product)| *sum += product);
    }
}

fn unweigh(signal: &mut [Complex64], weights: &[Complex64]) {
    let scale = 1.0 / weights.len() as f64;
    signal.iter_mut().zip(weights).for_each(|(term, weight)| *term *= weight * scale);
}

/// What one limb hands to the next, with a bias that keeps it from being negative.
#[derive(PartialEq)]
struct Carry<const BASE: i64>(u64);

impl<const BASE: i64> Carry<BASE> {
    const BIAS: u64 = 1 << 40;
    const NONE: Self = Carry(Self::BIAS);

    /// A term past 2^51 gives a wrong limb, for the check to find.
    #[inline]
    fn add(&mut self, limb: &mut u32, term: f64) {
        // Adding this rounds a term and leaves it in the low bits, which is quicker than a cast.
        const SHIFT: f64 = (3u64 << 51) as f64;
        let offset = (Self::BIAS * (BASE as u64 - 1)).wrapping_sub(SHIFT.to_bits());
        let term = (term + SHIFT).to_bits().wrapping_add(offset + u64::from(*limb));
        let sum = self.0.wrapping_add(term);
        (*limb, self.0) = ((sum % BASE as u64) as u32, sum / BASE as u64);
    }
}
