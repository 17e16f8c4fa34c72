//! The bands of open ground that a walk can cross without a look at each step.

use crate::{
    grid::{Cell, Move, Rect},
    walks::rules::Rules,
};

/// Where one row, or one column, is just like the next: more than a margin from each marked one.
#[derive(Debug)]
pub(crate) struct EmptyBands {
    board: Rect,
    /// The marked rows, and the marked columns. Both are sorted.
    lines: [Vec<i64>; 2],
    margin: i64,
    /// Nearer an edge than this, some move is not legal.
    stride: i64,
}

impl EmptyBands {
    /// On a board with no walls, between the rows and columns of `cells`.
    pub(crate) fn between(rules: &Rules, cells: &[Cell], margin: i64) -> EmptyBands {
        let mut lines =
            [Cell::row, Cell::col].map(|line| Vec::from_iter(cells.iter().copied().map(line)));
        lines.iter_mut().for_each(|lines| lines.sort_unstable());
        let stride = rules.moves.longest_stride() as i64;
        EmptyBands { board: Rect::whole(&rules.board), lines, margin, stride }
    }

    /// How many times `lap` can be shifted by `drift` within one band, in rows and in columns.
    #[inline]
    pub(crate) fn clear_laps(&self, lap: Rect, drift: Cell) -> u64 {
        let along = |gain: i64, way: Move| match gain {
            0 => u64::MAX,
            1.. => self.clear_run(lap, way) / gain.unsigned_abs(),
            _ => self.clear_run(lap, way.opposite()) / gain.unsigned_abs(),
        };
        along(drift.row(), Move::Down).min(along(drift.col(), Move::Right))
    }

    #[inline(always)]
    fn clear_run(&self, lap: Rect, way: Move) -> u64 {
        let is_rising = way.row_change() + way.col_change() > 0;
        let (back, front) = if is_rising { (lap.first, lap.last) } else { (lap.last, lap.first) };
        if self.board.room(back, way.opposite()) < self.stride {
            // A way back opens on the next lap.
            return 0;
        }
        let (lines, margin) = (&self.lines[usize::from(way.row_change() == 0)], self.margin);
        let line_of = |cell: Cell| if way.row_change() == 0 { cell.col() } else { cell.row() };
        let next = match is_rising {
            true => lines[lines.partition_point(|line| line + margin < line_of(back))..].first(),
            false => lines[..lines.partition_point(|line| line - margin <= line_of(back))].last(),
        };
        let to_edge = self.board.room(front, way);
        let to_line =
            |line: &i64| if is_rising { line - line_of(front) } else { line_of(front) - line };
        next.map_or(to_edge, |line| (to_line(line) - margin - 1).clamp(0, to_edge)) as u64
    }
}
