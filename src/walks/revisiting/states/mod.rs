//! The graph of the states that the rules define, and the tables that are kept over it.
//!
//! The [`space`] of states is a [`digraph`]. Which [`lengths`] lead from each to an end is all that
//! finding and listing need. Numbering and [`draws`] follow layers of counts, which [`checkpoints`] keep.

mod checkpoints;
mod digraph;
mod draws;
mod lengths;
mod space;

pub(super) use checkpoints::Checkpoints;
pub(super) use digraph::{Digraph, Layer, UNITS_A_LAYER};
pub(super) use draws::WeightedLayers;
pub(super) use lengths::{Adjacency, Lengths};
pub(super) use space::{Shape, States};
