//! Distances on a board with no walls, by routes that pass no barred goal.

use super::steiner::SteinerGraph;
use crate::{
    grid::Cell,
    limits::{Meter, Result},
    walks::rules::Rules,
};

/// Up to this many targets, a look at each costs less than a graph of them.
const FEW_TARGETS: usize = 64;

/// Distances to the nearest of some targets of one colour.
pub(super) enum Metric {
    /// There is no target, and every cell will do.
    Anywhere,
    /// Nothing but a few targets is in the way.
    Direct(Vec<Cell>),
    Steiner(SteinerGraph),
}

impl Metric {
    pub(super) fn new(rules: &Rules, targets: Vec<Cell>, meter: &Meter) -> Result<Self> {
        // No shortest route passes a target, so a barred one is in nobody's way.
        let obstacles = rules.barred().iter().filter(|goal| targets.binary_search(goal).is_err());
        let obstacles: Vec<Cell> = obstacles.copied().collect();
        Ok(match (targets.len(), obstacles.len()) {
            (0, _) => Metric::Anywhere,
            (..=FEW_TARGETS, 0) => Metric::Direct(targets),
            _ => Metric::Steiner(SteinerGraph::new(&rules.board, &targets, obstacles, meter)?),
        })
    }

    /// The distance from the open `cell`, or `u64::MAX` if it is shut off.
    #[inline(always)]
    pub(super) fn distance(&self, cell: Cell, meter: &Meter) -> Result<u64> {
        let distance = match self {
            Metric::Anywhere => Some(0),
            Metric::Direct(targets) => {
                meter.spend(targets.len() as u64)?;
                targets.iter().map(|target| target.distance(cell)).min()
            }
            Metric::Steiner(graph) => graph.distance(cell, meter)?,
        };
        Ok(distance.unwrap_or(u64::MAX))
    }
}
