//! One step of a run of places, written so that it compiles to vector instructions.

use std::ops::{Add, BitAnd, Range, Sub};

use crate::numbers::Modulus;

/// Places are worked on or passed over in chunks of this many.
pub(super) const CHUNK: usize = 64;

/// A word that holds remainders. The modulus is at most half of its range.
pub(super) trait Lane:
    Copy
    + Default
    + Send
    + Sync
    + Into<u64>
    + Add<Output = Self>
    + Sub<Output = Self>
    + BitAnd<Output = Self>
{
    fn of(value: u64) -> Self;

    /// The remainder of a number below twice `by`.
    fn reduced(self, by: Self) -> Self;
}

impl Lane for u32 {
    #[inline(always)]
    fn of(value: u64) -> u32 {
        value as u32
    }

    #[inline(always)]
    fn reduced(self, by: u32) -> u32 {
        self.min(self.wrapping_sub(by))
    }
}

impl Lane for u64 {
    #[inline(always)]
    fn of(value: u64) -> u64 {
        value
    }

    /// AVX2 has no minimum of 64-bit lanes, but can choose by their signs.
    #[inline(always)]
    fn reduced(self, by: u64) -> u64 {
        let less = self.wrapping_sub(by);
        if less.cast_signed() < 0 { self } else { less }
    }
}

/// All ones at a place that walks may enter, else zero.
pub(super) type Mask = i8;

/// The walks that one jump brings.
#[derive(Clone, Debug)]
pub(super) struct Term {
    /// Where they were, counted from the place one reach before the one that they come to.
    pub(super) shift: usize,
    /// Without a mask, the jump joins any two open cells.
    pub(super) mask: Option<Vec<Mask>>,
}

/// The cells that walks are on at once.
pub(super) struct Class {
    pub(super) terms: Vec<Term>,
    pub(super) open: Vec<Mask>,
    /// Under no-U-turn, one less than each place's ways in, leaving out those from a goal that stops walks.
    pub(super) ways_back: Vec<u8>,
    /// For each chunk, a bit for each place where a walk may end.
    pub(super) ends: Vec<u64>,
    /// The same for the goals that stop walks.
    pub(super) stops: Vec<u64>,
}

/// Adds up terms modulo one number. If `IS_ROOMY`, a lane holds four remainders, and else two.
pub(super) struct Kernel<L, const IS_ROOMY: bool> {
    pub(super) modulus: L,
    /// The binary digits in the most ways back.
    ways_back_bits: u32,
    /// Stands in for the terms that the last four lack.
    zeros: Vec<L>,
}

impl<L: Lane, const IS_ROOMY: bool> Kernel<L, IS_ROOMY> {
    pub(super) fn new(modulus: Modulus, most_ways_back: u8, longest_run: usize) -> Self {
        Kernel {
            modulus: L::of(modulus.value()),
            ways_back_bits: u8::BITS - most_ways_back.leading_zeros(),
            zeros: vec![L::default(); longest_run * CHUNK],
        }
    }

    /// Replaces the `counts` of two steps ago with this step's, for a run of `places`.
    #[inline(always)]
    pub(super) fn step(&self, counts: &mut [L], before: &[L], class: &Class, places: Range<usize>) {
        let (open, terms) = (&class.open[places.clone()], &class.terms);
        if self.ways_back_bits > 0 {
            self.take_u_turns(counts, &class.ways_back[places.clone()]);
        }
        for first in (0..terms.len().max(1)).step_by(4) {
            let (mut arrivals, mut masks) = ([&self.zeros[..]; 4], [open; 5]);
            let mut is_masked = false;
            for (place, term) in terms[first..].iter().take(4).enumerate() {
                arrivals[place] = &before[term.shift..];
                if let Some(mask) = &term.mask {
                    (masks[place], is_masked) = (&mask[places.clone()], true);
                }
            }
            let adds = first > 0 || self.ways_back_bits > 0;
            if is_masked && !adds {
                counts.fill(L::default());
            }
            match (is_masked, adds, first + 4 >= terms.len()) {
                (true, ..) => self.add_four::<true, true, true>(counts, arrivals, masks),
                (_, true, _) => self.add_four::<false, true, true>(counts, arrivals, masks),
                (_, _, true) => self.add_four::<false, false, true>(counts, arrivals, masks),
                _ => self.add_four::<false, false, false>(counts, arrivals, masks),
            }
        }
    }

    /// The last of the masks is the walls'. Unless it `FINISHES`, the sums may be up to half a lane.
    #[inline(always)]
    fn add_four<const IS_MASKED: bool, const ADDS: bool, const FINISHES: bool>(
        &self,
        counts: &mut [L],
        [a, b, c, d]: [&[L]; 4],
        [m, n, o, p, open]: [&[Mask]; 5],
    ) {
        let (len, modulus) = (counts.len() / CHUNK * CHUNK, self.modulus);
        let (a, b, c, d, open) = (&a[..len], &b[..len], &c[..len], &d[..len], &open[..len]);
        let (m, n, o, p) = (&m[..len], &n[..len], &o[..len], &p[..len]);
        let masked = |count: L, mask: Mask| count & L::of(mask as u64);
        let allowed = |count, mask| if IS_MASKED { masked(count, mask) } else { count };
        let half = if IS_ROOMY { modulus + modulus } else { modulus };
        for place in 0..len {
            let mut first = allowed(a[place], m[place]) + allowed(b[place], n[place]);
            let mut second = allowed(c[place], o[place]) + allowed(d[place], p[place]);
            if !IS_ROOMY {
                (first, second) = (first.reduced(half), second.reduced(half));
            }
            let mut sum = (first + second).reduced(half);
            if ADDS {
                sum = (sum + counts[place]).reduced(half);
            }
            if FINISHES {
                sum = masked(if IS_ROOMY { sum.reduced(modulus) } else { sum }, open[place]);
            }
            counts[place] = sum;
        }
    }

    /// Multiplies each count by its ways back, negated, by doubling and adding.
    #[inline(always)]
    fn take_u_turns(&self, counts: &mut [L], ways_back: &[u8]) {
        let (modulus, zero) = (self.modulus, L::default());
        let chunks = counts.as_chunks_mut::<CHUNK>().0.iter_mut();
        for (counts, ways_back) in chunks.zip(ways_back.as_chunks::<CHUNK>().0) {
            let share = |place: usize, bit: u32| {
                let count = counts[place];
                if ways_back[place] & (1 << bit) != 0 { count } else { zero }
            };
            let mut sums = [zero; CHUNK];
            for (place, sum) in sums.iter_mut().enumerate() {
                *sum = share(place, self.ways_back_bits - 1);
            }
            for bit in (0..self.ways_back_bits - 1).rev() {
                for (place, sum) in sums.iter_mut().enumerate() {
                    *sum = ((*sum + *sum).reduced(modulus) + share(place, bit)).reduced(modulus);
                }
            }
            for (count, sum) in counts.iter_mut().zip(sums) {
                *count = (modulus - sum).reduced(modulus);
            }
        }
    }
}

/// The sum of the counts whose bits are set in `chosen`.
#[inline(always)]
pub(super) fn total<L: Lane>(counts: &[L; CHUNK], chosen: u64) -> u128 {
    if chosen != u64::MAX {
        return set_bits(chosen).map(|place| u128::from(counts[place].into())).sum();
    }
    let (mut high, mut low) = (0, 0);
    for &count in counts {
        (high, low) = (high + (count.into() >> 32), low + (count.into() & 0xffff_ffff));
    }
    (u128::from(high) << 32) + u128::from(low)
}

#[inline(always)]
pub(super) fn set_bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        place
    })
}
