//! Methods for walks that may enter a cell again.
//!
//! Such a walk's future depends only on its cell and its state, so the [`tables`] serve any rules. The
//! other methods are faster on plainer ones. Two parts are shared: the [`walker`], which follows any
//! test of feasibility, and the graph of [`states`].

mod a_star;
mod bitboards;
mod closed_forms;
mod dijkstra;
pub(super) mod greedy;
mod open_ground;
mod power;
mod roll;
mod states;
mod stencil;
mod subset_sums;
mod tables;
mod walker;

pub(super) use a_star::AStar;
pub(super) use bitboards::Bitboards;
pub(super) use closed_forms::{AxisDraws, FirstArrivals, Formula, PlaneDraws};
pub(super) use dijkstra::Dijkstra;
pub(super) use open_ground::{Leaps, OpenGround};

pub(super) use power::Power;
pub(super) use roll::Roll;
pub(super) use stencil::Stencil;
pub(super) use subset_sums::SubsetSums;
pub(super) use tables::Tables;
