//! Seeded draws that come out the same on every machine.

use dashu_int::{UBig, ops::BitTest};
use rand_xoshiro::{
    Xoshiro256PlusPlus,
    rand_core::{Rng, SeedableRng},
};

/// Exactly uniform draws. All go through 64-bit integers, so the word size makes no difference.
#[derive(Clone, Debug)]
pub(crate) struct Random(Xoshiro256PlusPlus);

impl Random {
    pub(crate) fn new(seed: u64) -> Random {
        Random(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    pub(crate) fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number below `bound`, which must be positive (Lemire's method, arXiv 1805.10941).
    #[inline]
    pub(crate) fn below(&mut self, bound: u64) -> u64 {
        loop {
            let scaled = u128::from(self.bits()) * u128::from(bound);
            let low = scaled as u64;
            if low >= bound || low >= bound.wrapping_neg() % bound {
                return (scaled >> 64) as u64;
            }
        }
    }

    /// A place in a list of `len` items, which must not be empty.
    #[inline]
    pub(crate) fn index(&mut self, len: usize) -> usize {
        self.below(len as u64) as usize
    }

    /// A number below `bound`, which must be positive.
    pub(crate) fn below_big(&mut self, bound: &UBig) -> UBig {
        let bits = bound.bit_len();
        let mut bytes = vec![0; bits.div_ceil(8)];
        loop {
            self.0.fill_bytes(&mut bytes);
            let draw = UBig::from_le_bytes(&bytes) >> (bytes.len() * 8 - bits);
            if draw < *bound {
                return draw;
            }
        }
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.index(last + 1));
        }
    }
}
