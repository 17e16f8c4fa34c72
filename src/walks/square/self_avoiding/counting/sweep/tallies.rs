//! Rows of counts, of any size, packed into one buffer.

use dashu_int::UBig;

use crate::walks::square::self_avoiding::counting::job::Purpose;

/// The bits kept free at the top of each count.
///
/// A count is a sum over the frontiers that lead to its own. Those differ in the two slots of the
/// swept cell and in one other piece at most, so there are fewer than 2^8.
const HEADROOM: u32 = 8;

/// Counts of `limbs` words each, least word first.
#[derive(Clone, Debug)]
pub(super) struct Tallies {
    words: Vec<u64>,
    limbs: usize,
    modulus: Option<u64>,
}

impl Tallies {
    /// The single count 1.
    pub(super) fn one(purpose: Purpose) -> Tallies {
        let modulus = if let Purpose::Remainder(modulus) = purpose { Some(modulus) } else { None };
        Tallies { words: vec![modulus.map_or(1, |modulus| 1 % modulus)], limbs: 1, modulus }
    }

    /// `len` zeros, of the same size as these counts.
    pub(super) fn zeros(&self, len: usize) -> Tallies {
        Tallies { words: vec![0; len * self.limbs], ..*self }
    }

    pub(super) fn bytes_for(&self, len: usize) -> f64 {
        len as f64 * self.limbs as f64 * 8.0
    }

    pub(super) fn bytes(&self) -> f64 {
        self.words.len() as f64 * 8.0
    }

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
        match self.modulus {
            // Both are below the modulus, which is at most 2^63.
            Some(modulus) => pairs.for_each(|(sum, word)| {
                *sum = (*sum + word).min((*sum + word).wrapping_sub(modulus))
            }),
            None if self.limbs == 1 => pairs.for_each(|(sum, word)| *sum += word),
            // The headroom keeps a carry from running on into the next count.
            None => {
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
        self.modulus.is_none() && tops.fold(0, |all, top| all | top).leading_zeros() < HEADROOM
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
