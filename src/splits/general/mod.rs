//! Any weights. `docs/algorithms/splits.md` explains the methods.
//!
//! Each search narrows a [`bracket`] round its goal. For staircases, a [`portfolio`] of methods
//! takes turns: [`local_search`] settles ordinary grids, [`outliers`] and [`branch_and_bound`] those
//! that a few cells rule, and [`meet_in_the_middle`] all that the limits allow. [`crossings`] serves
//! the other directions.

mod block;
mod bracket;
mod branch_and_bound;
mod corridor;
mod crossings;
mod divisors;
mod local_search;
mod meet_in_the_middle;
mod outliers;
mod portfolio;
mod reshape;
#[cfg(test)]
mod tests;

pub(super) use bracket::{Bracket, Goal, OnAMiss, Sides};
pub(super) use divisors::common_divisor;
use portfolio::Portfolio;
use reshape::Change;

use super::{direction::Direction, ternary::TernaryGrid};
use crate::{
    grid::Weights,
    limits::{Meter, Result},
};

/// The search costs memory for each row, so a grid this many times as tall as wide is turned over.
const TOO_TALL: usize = 4;

/// Searches the borders of a direction, for a goal that is at most the total.
pub(super) fn search(
    weights: &Weights,
    direction: Direction,
    band: Option<usize>,
    goal: Goal,
    meter: &Meter,
) -> Result<Bracket> {
    match direction {
        Direction::NwSe => staircase(weights, goal, meter),
        Direction::SwNe => reshaped(weights, Change::Flipped, goal, meter),
        _ => crossings::search(weights, direction.axis(), band, goal, meter),
    }
}

fn reshaped(weights: &Weights, change: Change, goal: Goal, meter: &Meter) -> Result<Bracket> {
    let (stand_in, _memory) = change.apply(weights, meter)?;
    let bracket = staircase(&stand_in, goal, meter)?;
    Ok(Bracket { cuts: change.original_cuts(weights, &bracket.cuts), ..bracket })
}

fn staircase(weights: &Weights, goal: Goal, meter: &Meter) -> Result<Bracket> {
    meter.hold(4.0 * weights.rows() as f64)?;
    let mut bracket = Bracket::along_an_edge(weights, goal);
    if goal.near_a_line && !bracket.is_settled() {
        if weights.rows() > TOO_TALL * weights.cols() {
            return reshaped(weights, Change::Mirrored, goal, meter);
        }
        let ended = Portfolio::new(weights, &mut bracket, meter)?.keep_to_the_line();
        if ended.is_err() {
            return bracket.after(ended);
        }
    }
    let ended = if bracket.is_settled() {
        Ok(())
    } else if let Some(grid) = TernaryGrid::new(weights, meter) {
        settle_ternary(&grid, &mut bracket)
    } else if let Some(change) = Change::compressing(weights, meter)? {
        return reshaped(weights, change, goal, meter);
    } else {
        Portfolio::new(weights, &mut bracket, meter)?.run()
    };
    bracket.after(ended)
}

fn settle_ternary(grid: &TernaryGrid, bracket: &mut Bracket) -> Result<()> {
    let sum = bracket.goal.low;
    match grid.cuts(sum)? {
        Some(cuts) => bracket.offer(sum, || Ok(cuts))?,
        None => [sum + 1, sum - 1].into_iter().try_for_each(|sum| {
            bracket.offer(sum, || Ok(grid.cuts(sum)?.expect("no cell spans two sums")))
        })?,
    }
    bracket.close();
    Ok(())
}
