//! When the complete methods join in the search for one walk.

use crate::walks::{
    method::{FIRST_TURN, Wish},
    rules::Rules,
};

/// Rerouting finds nine in ten of the benchmarks' tracks within this much work for each step.
const UNITS_A_STEP: f64 = 20_000.0;
/// A shorter walk takes less, in proportion to its steps.
const LONG_WALK: f64 = 100.0;

/// Where a walk need not look random, the heuristics get only this share of that.
const UNSEEDED: f64 = 1.0 / 16.0;

/// The work that the heuristics get first. Their walks look more random, and mostly come sooner.
pub(super) fn head_start(rules: &Rules, wish: &Wish) -> f64 {
    let (steps, share) = (rules.lengths.least as f64 + 4.0, wish.seed.map_or(UNSEEDED, |_| 1.0));
    (steps * UNITS_A_STEP * (steps / LONG_WALK).min(1.0) * share).max(FIRST_TURN / 16.0)
}

/// Whether a walk takes nine cells in ten, which leaves no room for detours.
pub(super) fn is_crowded(rules: &Rules) -> bool {
    rules
        .board
        .open_cells()
        .is_some_and(|cells| 9 * cells <= 10 * (u128::from(rules.lengths.least) + 4))
}
