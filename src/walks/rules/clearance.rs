//! The room that a track leaves: a margin at the board's edge, and a gap between its own stretches.

use super::{model::Rules, rule::Rule};
use crate::{
    grid::{Board, Cell, Rect},
    limits::{Fault, Result, Setting, hinted},
};

/// Each step looks at all the cells within the gap, which at this width takes some microseconds.
const WIDEST_GAP: u64 = 40;

/// The margin, if the board has an edge to keep off.
pub(super) fn checked_margin(margin: u64, board: &Board) -> Result<u16> {
    if margin > 0 && board.size().is_none() {
        let message = hinted!("{} needs a finite board; the plane has no edge", Setting::Margin);
        return Err(Fault::Malformed.error(message));
    }
    u16::try_from(margin).map_err(|_| {
        Fault::OutOfRange
            .error(hinted!("{} is past the limit of 65535", Setting::Margin.to(margin)))
    })
}

/// The gap, or 0 for none, if it goes with `rule`.
pub(super) fn checked_gap(gap: Option<u64>, rule: Rule) -> Result<u8> {
    let corners = Setting::Rule.to(Rule::NoTouchingCorners);
    match gap {
        None => Ok(0),
        Some(gap @ 2..=WIDEST_GAP) if rule == Rule::NoTouchingCorners => Ok(gap as u8),
        Some(2..=WIDEST_GAP) => {
            Err(Fault::Malformed.error(hinted!("{} goes with {} only", Setting::Gap, corners)))
        }
        Some(_) => Err(Fault::OutOfRange.error(hinted!(
            "{} must be from 2 to {WIDEST_GAP}; {} alone leaves a gap of 1",
            Setting::Gap,
            corners
        ))),
    }
}

impl Rules {
    /// The rows and columns between `cell` and the edge of the board, which is finite.
    #[inline]
    pub(crate) fn depth(&self, cell: Cell) -> i64 {
        let (first, last) = (self.board.north_west(), Rect::whole(&self.board).last);
        let rows = (cell.row() - first.row()).min(last.row() - cell.row());
        rows.min(cell.col() - first.col()).min(last.col() - cell.col())
    }

    /// Whether `cell` may only be among a walk's first few or its last.
    #[inline]
    pub(crate) fn is_in_margin(&self, cell: Cell) -> bool {
        self.margin > 0 && self.depth(cell) < self.margin.into()
    }

    /// No walk is on more different cells. `None` on the plane.
    pub(crate) fn usable_cells(&self) -> Option<u128> {
        let (size, margin) = (self.board.size()?, 2 * u64::from(self.margin));
        let inner = |side: u64| u128::from(side.saturating_sub(margin));
        let within_margin = inner(size.rows()) * inner(size.cols()) + u128::from(margin);
        Some(self.board.open_cells()?.min(within_margin))
    }

    /// Cells that are more steps apart than this must keep their full distance.
    #[inline]
    pub(crate) fn neighbourly_steps(&self) -> u64 {
        2 * u64::from(self.gap.max(1))
    }
}
