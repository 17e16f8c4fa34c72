//! Methods for any moves and constraints, written on the [`Rules`](super::rules::Rules) alone.
//!
//! All work on a [`Graph`] of the cells in reach. Where revisits are allowed, a walk's future depends
//! only on its cell and its state, so [`tables`] serve. Where they are not, it takes a [`search`].

mod bounds;
mod distances;
mod graph;
pub(super) mod search;
pub(super) mod tables;

pub(super) use graph::Graph;
