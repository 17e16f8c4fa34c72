//! The general method where revisits are allowed: tables over the states that the rules define.
//!
//! [`states`] finds the graph of them. Which [`lengths`] lead from each to an end is all that
//! [`finding`] and [`listing`] need. The [`counts`] are made a layer a step, or for very long walks
//! from a [`recurrence`]. Numbering and [`draws`] follow the layers, which [`checkpoints`] keep.

mod checkpoints;
mod counts;
mod digraph;
mod draws;
mod finding;
mod lengths;
mod listing;
pub(crate) mod recurrence;
mod states;

pub(crate) use checkpoints::Checkpoints;
pub(crate) use counts::{count, count_by_cell, count_by_steps, count_cost, reached_cells};
pub(crate) use digraph::{Digraph, UNITS_A_LAYER};
pub(crate) use draws::{Draws, sample};
pub(crate) use finding::{longest, reach, shortest, varied};
pub(crate) use listing::{list, number_of};
pub(crate) use states::{Shape, States};
