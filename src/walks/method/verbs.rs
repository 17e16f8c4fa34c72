//! The questions that a method may be asked.

use std::cell::{Cell as Shared, RefCell};

use dashu_int::UBig;

use super::bid::Offer;
use crate::{
    grid::Cell,
    notation::Walk,
    numbers::{Modulus, Random},
    walks::{
        landing::Landing,
        rules::Rules,
        stream::{BoxedSource, drained},
        tally::Tally,
        totals::CellCount,
    },
};

pub(crate) type Walks = BoxedSource<Walk>;

/// The count for each of the rules' lengths, rising. It may end early, where only zeros are left.
pub(crate) type Counts = BoxedSource<UBig>;

/// A way to answer some verbs. It is asked only about rules whose demands its row of the table serves.
///
/// Every walk that it takes or gives names its start. Under a modulus, a count need only be congruent.
pub(crate) trait Method: Sync {
    /// One walk, or `None` if there is none.
    fn walk<'a>(&self, _: &'a Rules, _: &'a Wish) -> Offer<'a, Option<Walk>> {
        None
    }

    /// It is done when the record holds a longest walk, or there is none. There are several lengths.
    fn longest<'a>(&self, _: &'a Rules, _: &'a Record) -> Offer<'a, ()> {
        None
    }

    /// A bound on the steps of walks that revisit no cell, or `None` if there is no walk.
    fn room<'a>(&self, _: &'a Rules) -> Offer<'a, Option<u64>> {
        None
    }

    /// Each sum that a walk has, in any order. If the rules set no sum, each cost.
    fn totals<'a>(&self, _: &'a Rules) -> Offer<'a, Vec<u64>> {
        None
    }

    fn reach<'a>(&self, _: &'a Rules) -> Offer<'a, Landings> {
        None
    }

    fn count<'a>(&self, rules: &'a Rules, modulus: Option<Modulus>) -> Offer<'a, UBig> {
        let by_steps = self.count_by_steps(rules, modulus)?;
        Some(by_steps.then(|counts, meter| drained(counts, meter).sum()))
    }

    /// Meets walks in any order, until there are no more or it has met the limit.
    fn count_up_to<'a>(&self, _: &'a Rules, _limit: u64) -> Offer<'a, Tally> {
        None
    }

    fn count_by_steps<'a>(&self, _: &'a Rules, _: Option<Modulus>) -> Offer<'a, Counts> {
        None
    }

    /// The count for each cell that a walk ends on, row by row.
    fn count_by_cell<'a>(&self, _: &'a Rules, _: Option<Modulus>) -> Offer<'a, Vec<CellCount>> {
        None
    }

    /// The walks in order: all of them, or those after a valid one. There is one length.
    fn list<'a>(&self, _: &'a Rules, _after: Option<&'a Walk>) -> Offer<'a, Walks> {
        None
    }

    /// The walk that has so many before it, if there is one. There is one length.
    fn nth<'a>(&self, _: &'a Rules, _: &'a UBig) -> Offer<'a, Option<Walk>> {
        None
    }

    /// The number of walks before a valid one. There is one length.
    fn number_of<'a>(&self, _: &'a Rules, _: &'a Walk) -> Offer<'a, UBig> {
        None
    }

    /// Endless uniform draws, or none if there is no walk.
    fn sample<'a>(&self, _: &'a Rules, _seed: u64) -> Offer<'a, Walks> {
        None
    }
}

/// Which walk is wanted. By default, any will do.
#[derive(Default)]
pub(crate) struct Wish {
    /// Whether it must have the least length, and where revisits are allowed be the least walk.
    pub(crate) is_least: bool,
    /// If it is to look random.
    pub(crate) seed: Option<u64>,
    /// The steps in the longest walk met that is valid but for its length, to tell on giving up.
    pub(crate) longest_met: Shared<Option<u64>>,
}

impl Wish {
    pub(crate) fn least() -> Wish {
        Wish { is_least: true, ..Wish::default() }
    }

    pub(crate) fn varied(seed: u64) -> Wish {
        Wish { seed: Some(seed), ..Wish::default() }
    }

    /// Whether a method may give the first walk that it meets, whatever its length.
    pub(crate) fn takes_any_length(&self, rules: &Rules) -> bool {
        !self.is_least || rules.lengths.exact().is_some()
    }

    /// Draws for a search, which needs some whether or not its walk is to look random.
    pub(crate) fn random(&self) -> Random {
        Random::new(self.seed.unwrap_or(0))
    }

    /// The same wish for a part of the question, with draws of its own.
    pub(crate) fn for_part(&self, random: &mut Random) -> Wish {
        Wish { is_least: self.is_least, seed: self.seed.map(|_| random.bits()), ..Wish::default() }
    }
}

/// The longest walk so far, and the most steps that one could have. Methods improve both.
pub(crate) struct Record {
    pub(crate) walk: RefCell<Option<Walk>>,
    pub(crate) bound: Shared<u64>,
}

impl Record {
    /// The fewest steps that would be better.
    pub(crate) fn to_beat(&self) -> u64 {
        self.walk.borrow().as_ref().map_or(0, |walk| walk.steps() + 1)
    }

    pub(crate) fn is_settled(&self) -> bool {
        self.to_beat() > self.bound.get()
    }

    pub(crate) fn offer(&self, walk: Option<Walk>) {
        if walk.as_ref().is_some_and(|walk| walk.steps() >= self.to_beat()) {
            self.walk.replace(walk);
        }
    }

    /// Takes note that no walk that would be better has more than `steps`.
    pub(crate) fn limit(&self, steps: u64) {
        self.bound.set(steps.max(self.to_beat().saturating_sub(1)).min(self.bound.get()));
    }
}

/// The cells that walks end on, row by row, each with a walk as [`Landing::walk`] describes it.
pub(crate) enum Landings {
    Ready(Vec<Landing>),
    /// A cell that comes without a walk may have none. The planner then asks about it alone.
    Leads(BoxedSource<(Cell, Option<Walk>)>),
}
