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

    /// A valid walk to the cell, of the least length that has one.
    ///
    /// On a board with weights it is a cheapest one, or any valid one where revisits are forbidden.
    pub fn walk(&self) -> &Walk {
        &self.walk
    }

    /// The walk, without a copy.
    pub fn into_walk(self) -> Walk {
        self.walk
    }
}
