//! What is known so far about the sums on either side of a goal.

use std::ops::RangeInclusive;

use crate::{
    grid::Weights,
    limits::{Error, Result, Stop, Undecided},
};

/// The sums of a first side that a search is after.
#[derive(Clone, Copy, Debug)]
pub(in crate::splits) struct Goal {
    /// The ideal sums. They differ, by one, only when an odd total is to be halved.
    pub(in crate::splits) low: u64,
    pub(in crate::splits) high: u64,
    /// A sum this near to them is as good.
    pub(in crate::splits) slack: u64,
    pub(in crate::splits) near_a_line: bool,
    pub(in crate::splits) on_a_miss: OnAMiss,
    /// A number that divides every weight.
    pub(in crate::splits) divisor: u64,
}

/// What is wanted if no border has an ideal sum.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::splits) enum OnAMiss {
    NearestSums,
    NearestBorder,
}

/// One thing for each side of the goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::splits) struct Sides<T> {
    pub(in crate::splits) below: T,
    pub(in crate::splits) above: T,
}

/// Finding borders moves `reached` inward, and proofs move `bounds` outward, until they meet.
pub(in crate::splits) struct Bracket {
    pub(in crate::splits) goal: Goal,
    /// The nearest sums that borders are known to have.
    pub(in crate::splits) reached: Sides<u64>,
    /// No border has a sum strictly between these.
    pub(in crate::splits) bounds: Sides<u64>,
    /// The best border of those that the goal has a use for, and its sum.
    pub(in crate::splits) cuts: Vec<u32>,
    pub(in crate::splits) sum: u64,
    /// What cut the search short before the goal's question was answered.
    pub(in crate::splits) stopped: Option<Undecided>,
}

impl Goal {
    pub(in crate::splits) fn has_a_use_for(&self, sum: u64) -> bool {
        self.distance(sum) <= self.slack || self.on_a_miss == OnAMiss::NearestBorder
    }

    fn distance(&self, sum: u64) -> u64 {
        self.low.saturating_sub(sum).max(sum.saturating_sub(self.high))
    }

    fn least_distance(&self, sums: Sides<u64>) -> u64 {
        self.distance(sums.below).min(self.distance(sums.above))
    }
}

impl Bracket {
    /// Starts from a border with these cuts and this sum.
    pub(super) fn new(goal: Goal, total: u64, cuts: Vec<u32>, sum: u64) -> Bracket {
        let Goal { low, high, divisor, .. } = goal;
        // The total is a multiple of the divisor, so rounding up does not pass it.
        let bounds = Sides { below: low - low % divisor, above: high.next_multiple_of(divisor) };
        let below = if sum <= low { sum } else { 0 };
        let above = if sum >= high { sum } else { total };
        Bracket { goal, reached: Sides { below, above }, bounds, cuts, sum, stopped: None }
    }

    /// Starts from the nearer of the two staircases that run along the grid's edges.
    pub(super) fn along_an_edge(weights: &Weights, goal: Goal) -> Bracket {
        let (total, cols) = (weights.total(), weights.cols() as u32);
        let (cut, sum) = if total - goal.high < goal.low { (0, total) } else { (cols, 0) };
        let mut cuts = vec![cut; weights.rows()];
        // With no weight any border will do, and this one leaves cells on both sides.
        cuts[0] -= u32::from(total == 0 && weights.rows() * weights.cols() > 1);
        Bracket::new(goal, total, cuts, sum)
    }

    /// Records how the search `ended`. A limit is no loss once the target is ruled out.
    pub(super) fn after(self, ended: Result<()>) -> Result<Bracket> {
        let stopped = match ended {
            Err(Error::Undecided(why)) if why.stop() == Stop::Cancelled => Some(why),
            Err(Error::Undecided(why)) => (!self.rules_out_target()).then_some(why),
            ended => ended.map(|()| None)?,
        };
        Ok(Bracket { stopped, ..self })
    }

    /// Records that some border has this sum. Its `cuts` are worked out only if they are of use.
    pub(super) fn offer(
        &mut self,
        sum: u64,
        cuts: impl FnOnce() -> Result<Vec<u32>>,
    ) -> Result<()> {
        if self.goal.has_a_use_for(sum) && self.goal.distance(sum) < self.goal.distance(self.sum) {
            (self.cuts, self.sum) = (cuts()?, sum);
        }
        if sum <= self.goal.low {
            self.reached.below = self.reached.below.max(sum);
        }
        if sum >= self.goal.high {
            self.reached.above = self.reached.above.min(sum);
        }
        Ok(())
    }

    pub(super) fn is_settled(&self) -> bool {
        match self.goal.on_a_miss {
            _ if self.goal.distance(self.sum) <= self.goal.slack => true,
            OnAMiss::NearestSums => self.reached == self.bounds,
            OnAMiss::NearestBorder => {
                self.goal.least_distance(self.reached) == self.goal.least_distance(self.bounds)
            }
        }
    }

    /// Whether an exact border is wanted, and it is proven that there is none.
    pub(super) fn rules_out_target(&self) -> bool {
        self.goal.on_a_miss == OnAMiss::NearestSums
            && self.goal.least_distance(self.bounds) > self.goal.slack
    }

    /// The sums that would still be news. The bracket must not be settled.
    pub(super) fn window(&self) -> RangeInclusive<u64> {
        let Goal { low, high, on_a_miss, .. } = self.goal;
        // An unsettled bracket has reached no ideal sum, so none of this passes 0 or the total.
        match on_a_miss {
            OnAMiss::NearestSums => self.reached.below + 1..=self.reached.above - 1,
            OnAMiss::NearestBorder => {
                let nearer = self.goal.least_distance(self.reached) - 1;
                low - nearer..=high + nearer
            }
        }
    }

    /// Records that every border's sum has been offered, or lies beyond one that was.
    pub(super) fn close(&mut self) {
        self.bounds = self.reached;
    }

    /// Whether finding a border with this sum would help.
    pub(super) fn wants(&self, sum: u64) -> bool {
        !self.is_settled() && self.window().contains(&sum)
    }
}
