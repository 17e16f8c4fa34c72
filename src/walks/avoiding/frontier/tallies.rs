//! Rows of counts, of any size, packed into one buffer.

use dashu_int::UBig;

/// The bits kept free at the top of each count. It is a sum over fewer than 2^16 links.
const HEADROOM: u32 = 16;

/// How counts are added.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Arithmetic {
    Exact,
    /// Modulo this number, which is from 1 to 2^63.
    Modulo(u64),
    /// A count stops growing at 2^64 - 1, which is enough to find paths by.
    Saturating,
}

/// Counts of `limbs` words each, least word first.
#[derive(Clone, Debug)]
pub(super) struct Tallies {
    words: Vec<u64>,
    limbs: usize,
    arithmetic: Arithmetic,
}

impl Tallies {
    /// The single count 1.
    pub(super) fn one(arithmetic: Arithmetic) -> Tallies {
        let one = u64::from(arithmetic != Arithmetic::Modulo(1));
        Tallies { words: vec![one], limbs: 1, arithmetic }
    }

    /// `len` zeros, of the same size as these counts.
    pub(super) fn zeros(&self, len: usize) -> Tallies {
        Tallies { words: vec![0; len * self.limbs], ..*self }
    }

    pub(super) fn bytes_for(&self, len: u64) -> f64 {
        len as f64 * self.limbs as f64 * 8.0
    }

    pub(super) fn bytes(&self) -> f64 {
        self.words.len() as f64 * 8.0
    }

    #[inline]
    pub(super) fn get(&self, at: usize) -> UBig {
        match self.words[at * self.limbs..][..self.limbs] {
            [word] => word.into(),
            ref words => UBig::from_le_bytes(&Vec::from_iter(
                words.iter().flat_map(|word| word.to_le_bytes()),
            )),
        }
    }

    /// Adds the `len` counts at `from` in `source` to those at `to`.
    #[inline]
    pub(super) fn add(&mut self, to: usize, source: &Tallies, from: usize, len: usize) {
        let sums = self.words[to * self.limbs..][..len * self.limbs].iter_mut();
        let pairs = sums.zip(&source.words[from * self.limbs..][..len * self.limbs]);
        match self.arithmetic {
            // Both are below the modulus, which is at most 2^63.
            Arithmetic::Modulo(modulus) => pairs.for_each(|(sum, word)| {
                *sum = (*sum + word).min((*sum + word).wrapping_sub(modulus))
            }),
            Arithmetic::Saturating => {
                pairs.for_each(|(sum, word)| *sum = sum.saturating_add(*word))
            }
            Arithmetic::Exact if self.limbs == 1 => pairs.for_each(|(sum, word)| *sum += word),
            // The headroom keeps a carry from running on into the next count.
            Arithmetic::Exact => {
                let mut carry = 0;
                for (sum, &word) in pairs {
                    let wide = u128::from(*sum) + u128::from(word) + carry;
                    (*sum, carry) = (wide as u64, wide >> 64);
                }
            }
        }
    }

    /// Whether some count has grown into its headroom.
    pub(super) fn is_cramped(&self) -> bool {
        let tops = self.words.chunks_exact(self.limbs).map(|count| count[self.limbs - 1]);
        self.arithmetic == Arithmetic::Exact
            && tops.fold(0, |all, top| all | top).leading_zeros() < HEADROOM
    }

    /// Gives each count another word, which takes at most twice the memory.
    pub(super) fn widen(&mut self) {
        let mut words = Vec::with_capacity(self.words.len() / self.limbs * (self.limbs + 1));
        for count in self.words.chunks_exact(self.limbs) {
            words.extend_from_slice(count);
            words.push(0);
        }
        (self.words, self.limbs) = (words, self.limbs + 1);
    }
}
