//! Any weights. `docs/algorithms/splits.md` explains the methods.
//!
//! A [`search`] narrows a [`bracket`] round its goal. The [`quick`] methods settle ordinary grids,
//! and the [`complete`] one settles all that the limits allow.

mod block;
mod bracket;
mod complete;
mod divisors;
mod ledger;
mod quick;
mod reshape;
mod search;
#[cfg(test)]
mod tests;

pub(super) use bracket::{Goal, OnAMiss, Sides};
pub(super) use divisors::common_divisor;
use ledger::Ledger;
use reshape::Reshaped;
use search::Search;

use crate::{
    grid::Weights,
    limits::{Error, Meter, Result, Undecided},
};

/// Where a search ended.
pub(super) struct Outcome {
    /// The best border of those that the goal has a use for, and its north-east sum.
    pub(super) cuts: Vec<u32>,
    pub(super) sum: u64,
    /// The sums nearest to the goal that were reached.
    pub(super) nearest: Sides<u64>,
    /// What cut the search short. Without it, the goal's question is answered.
    pub(super) stopped: Option<Undecided>,
}

/// Searches a grid that holds some weight, for a goal that is at most its total.
pub(super) fn search(weights: &Weights, goal: Goal, meter: &Meter) -> Result<Outcome> {
    let ledger = Ledger::new(meter);
    let _answer = ledger.claim(4 * weights.rows() as u64)?;
    search_reshaped(weights, goal, &ledger)
}

fn search_reshaped(weights: &Weights, goal: Goal, ledger: &Ledger) -> Result<Outcome> {
    if let Some(reshaped) = Reshaped::of(weights, ledger)? {
        let outcome = search_reshaped(&reshaped.weights, goal, ledger)?;
        return Ok(Outcome { cuts: reshaped.original_cuts(&outcome.cuts), ..outcome });
    }
    let mut search = Search::new(weights, goal, ledger)?;
    let stopped = match search.run() {
        Ok(()) => None,
        Err(Error::Undecided(why)) => Some(why),
        Err(other) => return Err(other),
    };
    let bracket = search.bracket;
    Ok(Outcome { cuts: bracket.cuts, sum: bracket.sum, nearest: bracket.reached, stopped })
}
