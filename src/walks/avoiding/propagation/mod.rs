//! Constraint propagation, for puzzles: self-avoiding walks through every cell, with waypoints.
//!
//! The walk is a [`circuit`] whose edges are taken or dropped in any order. A [`partial`] one deduces
//! all that it can from each decision, and the [`solver`] branches where the least is left to choose.
//! `docs/algorithms/avoiding/propagation.md` tells the whole story.

mod circuit;
mod partial;
mod small_set;
mod solver;
#[cfg(test)]
mod tests;
mod verbs;

pub(crate) use verbs::Propagation;
