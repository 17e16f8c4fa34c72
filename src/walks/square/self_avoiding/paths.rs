//! A map as the frontier method sees it.

use crate::{
    grid::{Map, Move},
    limits::{Meter, Result},
    walks::general::frontier::{Path, PathGraph, Role},
};

/// The graph of the cells that have a role. A step's label is its place in [`Move::ALL`].
pub(super) fn graph_of(
    map: &Map,
    role: impl Fn(usize) -> Role,
    meter: &Meter,
) -> Result<PathGraph> {
    let exits =
        |cell| map.exits(cell).map(move |step| (step.index() as u8, map.follow(cell, step)));
    PathGraph::new(map.area(), map.cols(), role, exits, meter)
}

pub(super) fn moves_of(path: &Path) -> Vec<Move> {
    path.labels.iter().map(|&label| Move::ALL[usize::from(label)]).collect()
}
