//! Sets of small numbers, held in a few words.

use std::{
    array,
    ops::{BitAnd, BitOr, Sub},
};

/// A set of numbers below `64 * WORDS`. It iterates by giving up its least.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct SmallSet<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> SmallSet<WORDS> {
    pub(super) const EMPTY: Self = SmallSet([0; WORDS]);

    #[inline]
    pub(super) fn of(member: usize) -> Self {
        SmallSet(array::from_fn(|word| u64::from(word == member / 64) << (member % 64)))
    }

    /// All the numbers below `bound`.
    pub(super) fn below(bound: usize) -> Self {
        let ones = |word: usize| bound.saturating_sub(64 * word).min(64) as u32;
        SmallSet(array::from_fn(|word| !u64::MAX.unbounded_shl(ones(word))))
    }

    pub(super) fn of_all(members: impl IntoIterator<Item = usize>) -> Self {
        members.into_iter().fold(Self::EMPTY, |set, member| set | Self::of(member))
    }

    #[inline]
    pub(super) fn has(self, member: usize) -> bool {
        !(self & Self::of(member)).is_empty()
    }

    #[inline]
    pub(super) fn is_empty(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    #[inline]
    pub(super) fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Whether it has two members or more.
    #[inline]
    pub(super) fn has_several(mut self) -> bool {
        self.next();
        !self.is_empty()
    }

    /// Each member, plus one.
    #[inline]
    pub(super) fn raised(self) -> Self {
        let carry = |word: usize| word.checked_sub(1).map_or(0, |below| self.0[below] >> 63);
        SmallSet(array::from_fn(|word| self.0[word] << 1 | carry(word)))
    }

    /// Each member but 0, less one.
    #[inline]
    pub(super) fn lowered(self) -> Self {
        let carry = |word: usize| self.0.get(word + 1).map_or(0, |above| above << 63);
        SmallSet(array::from_fn(|word| self.0[word] >> 1 | carry(word)))
    }
}

impl<const WORDS: usize> Iterator for SmallSet<WORDS> {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        let (place, word) = self.0.iter_mut().enumerate().find(|(_, word)| **word != 0)?;
        let least = 64 * place + word.trailing_zeros() as usize;
        *word &= *word - 1;
        Some(least)
    }
}

impl<const WORDS: usize> BitOr for SmallSet<WORDS> {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        SmallSet(array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl<const WORDS: usize> BitAnd for SmallSet<WORDS> {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        SmallSet(array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl<const WORDS: usize> Sub for SmallSet<WORDS> {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        SmallSet(array::from_fn(|word| self.0[word] & !other.0[word]))
    }
}
