//! The stretches of open ground that a walk can cross in one jump.

use crate::grid::{Board, Cell, Move, Rect};

/// Where one row, or one column, is just like the next.
#[derive(Debug)]
pub(super) enum Lanes {
    /// Nowhere, as on a map.
    None,
    /// Everywhere but in the rows and columns of these rects.
    Between(Vec<Rect>),
}

impl Lanes {
    /// How many times `step` can be taken from `cell` without a change of scenery.
    pub(super) fn clear_run(&self, board: &Board, cell: Cell, step: Move) -> u64 {
        let Lanes::Between(rects) = self else { return 0 };
        if !board.is_open(cell.step(step.opposite())) {
            // The way back opens after one step.
            return 0;
        }
        let ahead = |other: Cell| cell.progress(step, other);
        let to_zone = |rect: &Rect| match [ahead(rect.first), ahead(rect.last)] {
            [..0, ..0] => u64::MAX,
            [first, last] => (first.min(last) - 1).max(0) as u64,
        };
        rects.iter().map(to_zone).fold(Rect::whole(board).room(cell, step) as u64, u64::min)
    }
}
