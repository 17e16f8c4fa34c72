//! Constraint propagation, for puzzles: self-avoiding walks through every cell, with waypoints.
//!
//! The walk is a [`circuit`] whose edges are taken or dropped in any order. A [`partial`] one deduces
//! all that it can from each decision, and the [`solver`] branches where the least is left to choose.
//! What that leaves open is also an [`encoding`] for clause [`learning`]. A puzzle is as hard as its [`trials`](mod@trials).
//! `docs/algorithms/avoiding/propagation.md` tells the whole story.

mod circuit;
mod clauses;
mod encoding;
mod learning;
mod partial;
mod small_set;
mod solver;
#[cfg(test)]
mod tests;
mod trials;
mod verbs;

pub(crate) use circuit::{MOST_PUZZLE_AREA, MOST_PUZZLE_CELLS};
pub(crate) use learning::ClauseLearning;
pub(crate) use trials::{Trials, trials};
pub(crate) use verbs::Propagation;
