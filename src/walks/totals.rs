//! The rows of a table of counts.

use crate::{grid::Cell, numbers::Count};

/// The walks of one length. See [`Query::count_by_steps`](crate::Query::count_by_steps).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StepCount {
    pub(crate) steps: u64,
    pub(crate) count: Count,
}

impl StepCount {
    /// The length.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// The number of walks, or its remainder.
    pub fn count(&self) -> &Count {
        &self.count
    }
}

/// The walks that end on one cell. See [`Query::count_by_cell`](crate::Query::count_by_cell).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CellCount {
    pub(crate) cell: Cell,
    pub(crate) count: Count,
}

impl CellCount {
    /// The cell.
    pub fn cell(&self) -> Cell {
        self.cell
    }

    /// The number of walks, or its remainder.
    pub fn count(&self) -> &Count {
        &self.count
    }
}
