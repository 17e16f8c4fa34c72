//! The frontier, or transfer-matrix, method: self-avoiding walks as simple paths in a graph, and
//! no-touching ones as induced paths.
//!
//! The vertices are swept one at a time. Part paths that cross the border of the swept ones in the
//! same way can be completed in the same ways, so the time is exponential only in that border's width.
//!
//! A [`path_graph`] is reduced to a [`network`], whose nodes get an [`order`] and a [`schedule`]. A
//! [`sweep`] then makes a [`layer`] of [`mates`] for each node, pruned by a [`relaxation`]. On that
//! stand [`counter`], [`beam`] and [`listing`], which [`verbs`] puts to the rules of a walk.
//! `docs/algorithms/avoiding/frontier.md` tells the whole story.

mod beam;
mod counter;
mod layer;
mod listing;
mod mates;
mod network;
mod order;
mod path_graph;
mod relaxation;
mod schedule;
mod sweep;
mod tallies;
#[cfg(test)]
mod tests;
mod verbs;

pub(crate) use verbs::FrontierSweep;
