//! What a puzzle's setter asks, all on one meter.

use super::{
    avoiding::{self, Trials},
    method::Wish,
    plan::PLANNER,
    query::Query,
    reason::NoWalk,
    verbs::find,
};
use crate::{
    answer::Answer,
    limits::{Meter, Result},
    notation::Walk,
};

impl Query {
    /// As [`Query::varied_walk`], but the walk always names its start.
    pub(crate) fn solution(&self, seed: u64, meter: &Meter) -> Result<Answer<Walk, NoWalk>> {
        find(&self.question.checked(meter)?, &Wish::varied(seed), meter)
    }

    pub(crate) fn has_one_walk(&self, meter: &Meter) -> Result<bool> {
        Ok(PLANNER.count_up_to(&self.question.checked(meter)?, 2, meter)?.count == 1)
    }

    /// The trials that lead to a puzzle's `solution`, or `None` if they pass `most`.
    pub(crate) fn trials(
        &self,
        solution: &Walk,
        most: Trials,
        meter: &Meter,
    ) -> Result<Option<Trials>> {
        avoiding::trials(&self.question.checked(meter)?, solution, most, meter)
    }
}
