//! A count that stops at a limit.

use crate::notation::Walk;

/// What [`Query::count_up_to`](crate::Query::count_up_to) has met.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub(super) count: u64,
    pub(super) walks: Vec<Walk>,
}

impl Tally {
    /// Two walks show that there is more than one.
    pub(super) const WALKS_KEPT: u64 = 2;

    pub(super) fn of(walks: impl IntoIterator<Item = Walk>) -> Tally {
        let mut tally = Tally::default();
        walks.into_iter().for_each(|walk| tally.add(walk));
        tally
    }

    pub(super) fn add(&mut self, walk: Walk) {
        self.count += 1;
        self.walks.extend((self.count <= Tally::WALKS_KEPT).then_some(walk));
    }

    /// The number of walks, or the limit if there are at least that many.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// Two different walks, if the limit was 2 and there are that many.
    pub fn pair(&self) -> Option<&[Walk; 2]> {
        self.walks.as_slice().try_into().ok()
    }
}
