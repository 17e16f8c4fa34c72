//! A count for each Motzkin word, carried over one cell at a time and in place.

use dashu_int::UBig;

use super::words::{CLOSE, EMPTY, OPEN, Words, partner};

/// The two slots at a cell hold the edges into it, and then those out of it.
const SKIPS: u64 = EMPTY << 2 | EMPTY;
const NEW_ARC: u64 = OPEN << 2 | CLOSE;
const JOINS_ARCS: u64 = CLOSE << 2 | OPEN;
const BOTH_OPEN: u64 = OPEN << 2 | OPEN;
const BOTH_CLOSE: u64 = CLOSE << 2 | CLOSE;
/// Marks a strand that leads to an end of the walk, while such an end is being passed.
const LOOSE: u64 = 3;

/// A cell, as the frontier meets it.
#[derive(Clone, Copy)]
pub(super) struct Passage {
    /// Where the second of its two slots lies in a word.
    pub(super) shift: u32,
    /// Whether an edge may leave by each slot.
    pub(super) exits: [bool; 2],
    pub(super) is_required: bool,
}

/// A path is closed into a loop by an edge outside the board, which a word's first slot holds.
pub(super) struct WordCounts<const LIMBS: usize> {
    words: Words,
    outer_shift: u32,
    /// Whether the frontier has passed just one end, and so crosses the outer edge.
    is_between_ends: bool,
    /// Only sums are taken, so they may wrap as long as the total fits.
    counts: Vec<[u64; LIMBS]>,
    total: [u64; LIMBS],
    /// What a count of one limb is reduced by.
    modulus: u64,
}

impl<const LIMBS: usize> WordCounts<LIMBS> {
    const ZERO: [u64; LIMBS] = [0; LIMBS];

    pub(super) fn new(slots: u32, has_outer_edge: bool, modulus: u64) -> Self {
        let outer_shift = 2 * (slots - u32::from(has_outer_edge));
        let words = Words::new(slots);
        let mut counts = vec![Self::ZERO; words.len];
        counts[0][0] = 1;
        WordCounts {
            words,
            outer_shift,
            is_between_ends: false,
            counts,
            total: Self::ZERO,
            modulus,
        }
    }

    pub(super) fn total(&self) -> UBig {
        self.total.iter().rfold(UBig::ZERO, |high, &limb| (high << 64) + limb)
    }

    /// Counts the loops that close on the cell that is next.
    pub(super) fn close_loops(&mut self, cell: Passage) {
        self.total =
            sum(self.total, self.counts[self.words.rank(NEW_ARC << cell.shift)], self.modulus);
    }

    /// A word hands its count on only to lesser words, or to ones that hand on nothing. So one rising pass will do.
    pub(super) fn pass(&mut self, Passage { shift, exits: [first, second], is_required }: Passage) {
        let (words, counts, modulus) = (&self.words, &mut self.counts[..], self.modulus);
        let kept = |is_kept: bool, count| if is_kept { count } else { Self::ZERO };
        for &(head, depth) in live_heads(words, self.outer_shift, self.is_between_ends) {
            let head = head << words.tail_bits;
            let pair = head >> shift & 15;
            if shift >= words.tail_bits && (pair == NEW_ARC || pair != SKIPS && pair & 3 == EMPTY) {
                continue;
            }
            let tails = &words.tails[depth];
            for (own, tail) in
                (tails.first().map_or(0, |tail| words.rank(head | tail))..).zip(tails)
            {
                let word = head | tail;
                let (pair, rest) = (word >> shift & 15, word & !(15 << shift));
                let joined = match pair {
                    SKIPS => {
                        counts[words.rank(rest | NEW_ARC << shift)] =
                            kept(first && second, counts[own]);
                        counts[own] = kept(!is_required, counts[own]);
                        continue;
                    }
                    CLOSE | OPEN => {
                        let twin = words.rank(rest | pair << 2 << shift);
                        let both = sum(counts[own], counts[twin], modulus);
                        (counts[twin], counts[own]) = (kept(first, both), kept(second, both));
                        continue;
                    }
                    JOINS_ARCS => rest,
                    BOTH_OPEN => rest ^ 3 << partner(word, shift),
                    BOTH_CLOSE => rest ^ 3 << partner(word, shift + 2),
                    _ => continue,
                };
                let joined = words.rank(joined);
                counts[joined] = sum(counts[joined], counts[own], modulus);
                counts[own] = Self::ZERO;
            }
        }
    }

    /// Passes an end of the walk, which has one edge. It is on the rim, so no arc lies round its strand.
    pub(super) fn pass_end(&mut self, Passage { shift, exits, .. }: Passage, may_close: bool) {
        let (words, outer) = (&self.words, self.outer_shift);
        for &(head, depth) in live_heads(words, outer, self.is_between_ends) {
            for mut word in words.tails[depth].iter().map(|tail| head << words.tail_bits | tail) {
                let count = std::mem::replace(&mut self.counts[words.rank(word)], Self::ZERO);
                let (pair, slots) = (word >> shift & 15, [shift + 2, shift]);
                if count == Self::ZERO || pair >> 2 != EMPTY && pair & 3 != EMPTY {
                    continue;
                }
                let entry = slots.into_iter().find(|slot| word >> slot & 3 != EMPTY);
                let far_end = entry.map(|slot| partner(word, slot));
                if self.is_between_ends {
                    word = (word | LOOSE << partner(word, outer)) & !(3 << outer);
                }
                let rest = word & !(15 << shift);
                if far_end == Some(outer) {
                    self.total = sum(
                        self.total,
                        if may_close && rest == 0 { count } else { Self::ZERO },
                        self.modulus,
                    );
                    continue;
                }
                let exits =
                    slots.into_iter().zip(exits).filter(|&(_, is_open)| is_open && entry.is_none());
                for loose in exits.map(|(slot, _)| slot).chain(far_end) {
                    let next = &mut self.counts[words.rank(tied(rest | LOOSE << loose, outer))];
                    *next = sum(*next, count, self.modulus);
                }
            }
        }
        self.is_between_ends ^= true;
    }
}

/// The heads of the words that can have a count.
fn live_heads(words: &Words, outer_shift: u32, is_between_ends: bool) -> &[(u64, usize)] {
    let is_inside = |&(head, _): &(u64, usize)| head << words.tail_bits >> outer_shift == EMPTY;
    let (inside, crossing) = words.heads.split_at(words.heads.partition_point(is_inside));
    if is_between_ends { crossing } else { inside }
}

/// Makes an arc of two loose strands, or of one and the outer edge.
fn tied(word: u64, outer_shift: u32) -> u64 {
    let loose = word & word >> 1 & (u64::MAX / 3);
    let (right, left) = (loose.trailing_zeros(), loose.ilog2());
    let word = word ^ (LOOSE ^ CLOSE) << right;
    if left == right { word | OPEN << outer_shift } else { word ^ (LOOSE ^ OPEN) << left }
}

#[inline(always)]
fn sum<const LIMBS: usize>(mut a: [u64; LIMBS], b: [u64; LIMBS], modulus: u64) -> [u64; LIMBS] {
    let mut carry = 0;
    for (a, b) in a.iter_mut().zip(b) {
        carry += u128::from(*a) + u128::from(b);
        (*a, carry) = (carry as u64, carry >> 64);
    }
    if LIMBS == 1 && (carry > 0 || a[0] >= modulus) {
        a[0] = a[0].wrapping_sub(modulus);
    }
    a
}
