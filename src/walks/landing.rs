//! The cells that walks can end on.

use crate::{grid::Cell, notation::Walk};

/// A cell that a valid walk ends on, with one such walk. See [`Query::reach`](crate::Query::reach).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Landing {
    pub(crate) cell: Cell,
    pub(crate) walk: Walk,
}

impl Landing {
    /// The cell.
    pub fn cell(&self) -> Cell {
        self.cell
    }

    /// A valid walk from the start to the cell.
    pub fn walk(&self) -> &Walk {
        &self.walk
    }
}
