//! Methods for walks that may not enter a cell again.
//!
//! [`backtracking`] serves any rules, in exponential time. The [`frontier`] method is exponential only
//! in a board's width, and [`propagation`] solves puzzles. [`rerouting`] and [`rotation`] find long
//! walks far sooner, but cannot prove that there are none, which [`room`] often can. The rest are for
//! plain self-avoiding walks.

mod backtracking;
mod boxes;
mod detours;
mod dimers;
mod enumeration;
mod frontier;
mod halves;
mod junctions;
mod motzkin;
mod pacing;
mod propagation;
mod rerouting;
mod room;
mod rotation;
mod trail;

pub(super) use backtracking::Backtracking;
pub(super) use boxes::{Boxes, lengthened};
pub(super) use detours::Detours;
pub(super) use dimers::Dimerization;
pub(super) use enumeration::Enumeration;
pub(super) use frontier::FrontierSweep;
pub(super) use halves::Halves;
pub(super) use junctions::Junctions;
pub(super) use motzkin::Motzkin;
pub(super) use propagation::{ClauseLearning, Propagation, trials};
pub(crate) use propagation::{MOST_PUZZLE_AREA, MOST_PUZZLE_CELLS, Trials};
pub(super) use rerouting::Rerouting;
pub(super) use room::BlockBound;
pub(super) use rotation::{Rotation, shuffled};
pub(super) use trail::HashedTrail;
