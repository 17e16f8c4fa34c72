//! Picks one sum from each of many lists, so that together they come near an aim.
//!
//! The two lists that stray furthest from their aims are replaced by the few sums of pairs that
//! stray least, again and again. With two sums a list this is Karmarkar and Karp's differencing,
//! and with two lists it is a meeting in the middle.

use std::{
    cmp::Reverse,
    collections::{BinaryHeap, binary_heap::PeekMut},
};

use crate::limits::{Lease, Meter, Result};

const UNITS_A_PAIR: u64 = 80;
/// Each round is about four times as thorough as the one before.
pub(super) const ROUNDS: usize = 10;
/// So many of them take a few milliseconds together.
pub(super) const QUICK_ROUNDS: usize = 3;

/// How many sums a round keeps of each pair of lists.
pub(super) fn width(round: usize) -> usize {
    16 << (2 * round)
}

/// The lists, and all that were made from them.
pub(super) struct Differencing<'a, T> {
    lists: Vec<SumList<T>>,
    width: usize,
    most_lists: usize,
    meter: &'a Meter,
    memory: Lease,
}

struct SumList<T> {
    /// Rising, and never empty.
    sums: Vec<u64>,
    aim: u64,
    source: Source<T>,
}

enum Source<T> {
    /// It has only the sum 0, and aims at what the lists' own aims leave missing.
    Shortfall,
    List(T),
    Pair(usize, usize),
}

/// A way to pick from the lists.
#[derive(Clone, Copy)]
pub(super) struct Pick {
    list: usize,
    sum: u64,
    /// How much more it gives than the lists' own aims and the shortfall.
    pub(super) excess: i128,
}

impl<'a, T> Differencing<'a, T> {
    pub(super) fn new(shortfall: u64, round: usize, meter: &'a Meter) -> Result<Self> {
        let lists = vec![SumList { sums: vec![0], aim: shortfall, source: Source::Shortfall }];
        let width = width(round);
        let most_lists = (32 << round).min(128).min((1 << 23) / width).max(8);
        // This is the room for the cursors of one merge.
        let memory = meter.keep(64.0 * width as f64)?;
        Ok(Differencing { lists, width, most_lists, meter, memory })
    }

    /// Whether it has been given as many lists as its round should merge.
    pub(super) fn is_full(&self) -> bool {
        self.lists.len() > self.most_lists
    }

    /// Adds a list of rising sums. `aim` is the one that stands unless another is picked.
    pub(super) fn add(&mut self, label: T, sums: Vec<u64>, aim: u64) -> Result<()> {
        self.meter.grow(&mut self.memory, 8 * sums.capacity() as u64)?;
        self.lists.push(SumList { sums, aim, source: Source::List(label) });
        Ok(())
    }

    /// Merges the lists, and returns the best picks found on either side of the aim. It stops
    /// once one is within `slack` of it.
    pub(super) fn nearest(&mut self, slack: u64) -> Result<Vec<Pick>> {
        let by_spread = |(number, list): (usize, &SumList<T>)| (list.spread(), number);
        let mut waiting: BinaryHeap<_> =
            self.lists.iter().enumerate().skip(1).map(by_spread).collect();
        // The shortfall goes in first, while the other lists are still wide enough to make it up.
        let (mut with_shortfall, mut widest) = (0, 0);
        while !self.lists[with_shortfall].comes_within(slack)
            && let Some((_, next)) = waiting.pop()
        {
            let merged = self.merge(widest, next)?;
            if with_shortfall == widest || with_shortfall == next {
                with_shortfall = merged;
            }
            widest = match waiting.peek_mut() {
                Some(mut top) if top.0 > self.lists[merged].spread() => {
                    std::mem::replace(&mut *top, by_spread((merged, &self.lists[merged]))).1
                }
                _ => merged,
            };
        }
        Ok(self.picks_round_the_aim(with_shortfall))
    }

    /// The lists that `pick` draws on, each with its sum, where that is not the list's own aim.
    pub(super) fn changes(&self, pick: Pick) -> Result<Vec<(&T, u64)>> {
        let (mut changes, mut open) = (Vec::new(), vec![(pick.list, pick.sum)]);
        while let Some((number, sum)) = open.pop() {
            match &self.lists[number].source {
                Source::List(label) if sum != self.lists[number].aim => changes.push((label, sum)),
                &Source::Pair(left, right) => {
                    self.meter.spend(self.lists[left].sums.len() as u64)?;
                    let part = self.lists[left].part_of(sum, &self.lists[right]);
                    open.extend([(left, part), (right, sum - part)]);
                }
                _ => {}
            }
        }
        Ok(changes)
    }

    fn merge(&mut self, left: usize, right: usize) -> Result<usize> {
        self.meter.grow(&mut self.memory, 8 * self.width as u64)?;
        let (one, other) = (&self.lists[left], &self.lists[right]);
        // Lists come from separate cells, and aims are parts of one sum, so neither overflows.
        let aim = one.aim + other.aim;
        let (few, many) =
            if one.sums.len() < other.sums.len() { (one, other) } else { (other, one) };
        let sums = nearest_pairs(&few.sums, &many.sums, aim, self.width, self.meter)?;
        self.lists.push(SumList { sums, aim, source: Source::Pair(left, right) });
        Ok(self.lists.len() - 1)
    }

    fn picks_round_the_aim(&self, list: usize) -> Vec<Pick> {
        let SumList { sums, aim, .. } = &self.lists[list];
        let above = sums.partition_point(|sum| sum <= aim);
        let pick = |&sum| Pick { list, sum, excess: i128::from(sum) - i128::from(*aim) };
        sums[above.saturating_sub(1)..sums.len().min(above + 1)].iter().map(pick).collect()
    }
}

impl<T> SumList<T> {
    /// How far its sums stray. If all lie to one side, it needs a partner before any other list.
    fn spread(&self) -> u64 {
        let below = self.aim.checked_sub(self.sums[0]);
        let above = self.sums[self.sums.len() - 1].checked_sub(self.aim);
        below.unwrap_or(u64::MAX).max(above.unwrap_or(u64::MAX))
    }

    fn comes_within(&self, slack: u64) -> bool {
        let first = self.sums.partition_point(|&sum| sum < self.aim.saturating_sub(slack));
        self.sums.get(first).is_some_and(|sum| sum.abs_diff(self.aim) <= slack)
    }

    /// The sum of this list that makes `whole` with one of `other`.
    fn part_of(&self, whole: u64, other: &SumList<T>) -> u64 {
        let fits = |&part: &u64| part <= whole && other.sums.binary_search(&(whole - part)).is_ok();
        self.sums.iter().copied().find(fits).expect("each sum of a list came from a pair")
    }
}

/// A pair of places in two lists, which moves away from the aim along the second.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Cursor {
    distance: Reverse<u64>,
    in_few: u32,
    in_many: u32,
}

/// The distinct sums of the `count` pairs that come nearest to `aim`, rising.
fn nearest_pairs(
    few: &[u64],
    many: &[u64],
    aim: u64,
    count: usize,
    meter: &Meter,
) -> Result<Vec<u64>> {
    let cursor = |in_few: usize, in_many: usize| {
        let distance = Reverse(aim.abs_diff(few[in_few] + many.get(in_many)?));
        Some(Cursor { distance, in_few: in_few as u32, in_many: in_many as u32 })
    };
    let (mut cursors, mut above) = (Vec::with_capacity(2 * few.len()), many.len());
    for (in_few, part) in few.iter().enumerate() {
        while above > 0 && part + many[above - 1] >= aim {
            above -= 1;
        }
        cursors.extend(cursor(in_few, above));
        cursors.extend(cursor(in_few, above.wrapping_sub(1)));
    }
    let (mut cursors, mut sums) = (BinaryHeap::from(cursors), Vec::with_capacity(count));
    while sums.len() < count
        && let Some(mut nearest) = cursors.peek_mut()
    {
        let (in_few, in_many) = (nearest.in_few as usize, nearest.in_many as usize);
        let sum = few[in_few] + many[in_many];
        sums.push(sum);
        match cursor(in_few, if sum < aim { in_many.wrapping_sub(1) } else { in_many + 1 }) {
            Some(further) => *nearest = further,
            None => drop(PeekMut::pop(nearest)),
        }
        meter.spend(UNITS_A_PAIR)?;
    }
    sums.sort_unstable();
    sums.dedup();
    Ok(sums)
}
