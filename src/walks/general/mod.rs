//! Methods for any moves and constraints, written on the [`Rules`](super::rules::Rules) alone.
//!
//! All work on a [`Graph`] of the cells in reach. Where revisits are allowed, a walk's future depends
//! only on its cell and its state, so [`tables`] serve. Where they are not, it takes a [`search`],
//! or on a narrow board the [`frontier`] method. Puzzles yield to [`propagation`]. [`rerouting`]
//! finds long walks far sooner, but cannot prove that there are none.

mod bounds;
mod distances;
pub(super) mod draws;
pub(super) mod frontier;
mod graph;
pub(super) mod laps;
pub(super) mod propagation;
pub(super) mod rerouting;
pub(super) mod search;
pub(super) mod tables;

pub(super) use graph::Graph;
