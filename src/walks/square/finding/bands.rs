//! The bands of open ground that a walk can cross without a look at each step.

use crate::grid::{Board, Cell, Move, Rect};

/// Where one row, or one column, is just like the next.
#[derive(Debug)]
pub(super) enum EmptyBands {
    /// Nowhere, as on a map.
    None,
    /// More than `margin` from each of these rows, or of these columns. Both are sorted.
    Between { rows: Vec<i64>, cols: Vec<i64>, margin: i64 },
}

impl EmptyBands {
    pub(super) fn between(cells: &[Cell], margin: i64) -> EmptyBands {
        let (mut rows, mut cols): (Vec<_>, Vec<_>) =
            cells.iter().map(|cell| (cell.row(), cell.col())).unzip();
        rows.sort_unstable();
        cols.sort_unstable();
        EmptyBands::Between { rows, cols, margin }
    }

    /// How many times `step` can be taken from `cell` within one band.
    pub(super) fn clear_run(&self, board: &Board, cell: Cell, step: Move) -> u64 {
        let EmptyBands::Between { rows, cols, margin } = self else { return 0 };
        if !board.is_open(cell.step(step.opposite())) {
            // The way back opens after one step.
            return 0;
        }
        let (lines, here) =
            if step.row_change() != 0 { (rows, cell.row()) } else { (cols, cell.col()) };
        let to_next = if step.row_change() + step.col_change() > 0 {
            lines[lines.partition_point(|line| line + margin < here)..]
                .first()
                .map(|line| line - here)
        } else {
            lines[..lines.partition_point(|line| line - margin <= here)]
                .last()
                .map(|line| here - line)
        };
        let to_edge = Rect::whole(board).room(cell, step);
        to_next.map_or(to_edge, |to_next| (to_next - margin - 1).clamp(0, to_edge)) as u64
    }
}
