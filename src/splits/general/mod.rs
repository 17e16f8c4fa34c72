//! Any weights. `docs/algorithms/splits.md` explains the methods.
//!
//! A [`portfolio`] of methods narrows a [`bracket`] round the goal. [`local_search`] settles
//! ordinary grids, [`outliers`] and [`branch_and_bound`] those that a few cells rule, and
//! [`meet_in_the_middle`] all that the limits allow.

mod block;
mod bracket;
mod branch_and_bound;
mod corridor;
mod differencing;
mod divisors;
mod local_search;
mod meet_in_the_middle;
mod outliers;
mod portfolio;
mod reshape;
#[cfg(test)]
mod tests;

use bracket::Bracket;
pub(super) use bracket::{Goal, OnAMiss, Sides};
pub(super) use divisors::common_divisor;
use portfolio::Portfolio;
use reshape::Reshaped;

use crate::{
    grid::Weights,
    limits::{Error, Meter, Result, Stop, Undecided},
};

/// Where a search ended.
pub(super) struct Outcome {
    /// The best border, if the goal has a use for it, and its north-east sum.
    pub(super) cuts: Option<Vec<u32>>,
    pub(super) sum: u64,
    /// The sums nearest to the goal that borders have, if they are proven nearest.
    pub(super) nearest: Option<Sides<u64>>,
    /// What cut the search short before the goal's question was answered.
    pub(super) stopped: Option<Undecided>,
}

/// Searches a grid that holds some weight, for a goal that is at most its total.
pub(super) fn search(weights: &Weights, goal: Goal, meter: &Meter) -> Result<Outcome> {
    let _answer = meter.keep(4.0 * weights.rows() as f64)?;
    search_reshaped(weights, goal, meter)
}

fn search_reshaped(weights: &Weights, goal: Goal, meter: &Meter) -> Result<Outcome> {
    if let Some(reshaped) = Reshaped::of(weights, meter)? {
        let outcome = search_reshaped(&reshaped.weights, goal, meter)?;
        let cuts = outcome.cuts.map(|cuts| reshaped.original_cuts(&cuts));
        return Ok(Outcome { cuts, ..outcome });
    }
    let mut portfolio = Portfolio::new(weights, goal, meter)?;
    let stopped = match portfolio.run() {
        Err(Error::Undecided(why)) if why.stop() == Stop::Cancelled => Some(why),
        Err(Error::Undecided(why)) => (!portfolio.bracket.rules_out_target()).then_some(why),
        ended => ended.map(|()| None)?,
    };
    let Bracket { cuts, sum, reached, bounds, .. } = portfolio.bracket;
    let cuts = goal.has_a_use_for(sum).then_some(cuts);
    Ok(Outcome { cuts, sum, nearest: (reached == bounds).then_some(reached), stopped })
}
