//! What is known so far about the sums on either side of a goal.

use std::ops::RangeInclusive;

use crate::{grid::Weights, limits::Result};

/// The north-east sums that a search is after.
#[derive(Clone, Copy, Debug)]
pub(in crate::splits) struct Goal {
    /// The ideal sums. They differ, by one, only when an odd total is to be halved.
    pub(in crate::splits) low: u64,
    pub(in crate::splits) high: u64,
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
pub(super) struct Bracket {
    goal: Goal,
    /// The nearest sums that borders are known to have.
    pub(super) reached: Sides<u64>,
    /// No border has a sum strictly between these.
    pub(super) bounds: Sides<u64>,
    /// The best border of those that the goal has a use for, and its sum.
    pub(super) cuts: Vec<u32>,
    pub(super) sum: u64,
}

impl Goal {
    pub(super) fn has_a_use_for(&self, sum: u64) -> bool {
        self.distance(sum) == 0 || self.on_a_miss == OnAMiss::NearestBorder
    }

    fn distance(&self, sum: u64) -> u64 {
        self.low.saturating_sub(sum).max(sum.saturating_sub(self.high))
    }

    fn least_distance(&self, sums: Sides<u64>) -> u64 {
        self.distance(sums.below).min(self.distance(sums.above))
    }
}

impl Bracket {
    /// Starts from the two borders that run along the grid's edges.
    pub(super) fn new(weights: &Weights, goal: Goal) -> Bracket {
        let Goal { low, high, divisor, .. } = goal;
        let total = weights.total();
        let (cut, sum) = if total - high < low { (0, total) } else { (weights.cols() as u32, 0) };
        Bracket {
            goal,
            reached: if goal.distance(sum) == 0 {
                Sides { below: sum, above: sum }
            } else {
                Sides { below: 0, above: total }
            },
            // The total is a multiple of the divisor, so rounding up does not pass it.
            bounds: Sides { below: low - low % divisor, above: high.next_multiple_of(divisor) },
            cuts: vec![cut; weights.rows()],
            sum,
        }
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
            OnAMiss::NearestSums => self.reached == self.bounds,
            OnAMiss::NearestBorder => {
                self.goal.least_distance(self.reached) == self.goal.least_distance(self.bounds)
            }
        }
    }

    /// Whether an exact border is wanted, and it is proven that there is none.
    pub(super) fn rules_out_target(&self) -> bool {
        self.goal.on_a_miss == OnAMiss::NearestSums && self.bounds.below < self.bounds.above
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
