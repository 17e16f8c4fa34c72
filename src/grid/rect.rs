//! Rectangles of cells.

use super::{Board, Cell, Move};
use crate::limits::MAX_MAGNITUDE;

/// The cells from `first` to `last`, in both rows and columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rect {
    pub(crate) first: Cell,
    pub(crate) last: Cell,
}

impl Rect {
    pub(crate) fn of(cell: Cell) -> Rect {
        Rect { first: cell, last: cell }
    }

    /// The cells of `board`. Of the plane it takes more than any walk can reach, yet little enough
    /// that the difference of two coordinates fits an `i64`.
    pub(crate) fn whole(board: &Board) -> Rect {
        const FAR: i64 = 3 * MAX_MAGNITUDE as i64;
        match board.size() {
            Some(size) => Rect {
                first: Cell::default(),
                last: Cell::new(size.rows() as i64 - 1, size.cols() as i64 - 1),
            },
            None => Rect { first: Cell::new(-FAR, -FAR), last: Cell::new(FAR, FAR) },
        }
    }

    /// The cells of a stored grid.
    pub(crate) fn sized(rows: usize, cols: usize) -> Rect {
        Rect { first: Cell::default(), last: Cell::new(rows as i64 - 1, cols as i64 - 1) }
    }

    /// The least rect that holds both this one and `cell`.
    pub(crate) fn including(self, cell: Cell) -> Rect {
        let Rect { first, last } = self;
        Rect {
            first: Cell::new(first.row().min(cell.row()), first.col().min(cell.col())),
            last: Cell::new(last.row().max(cell.row()), last.col().max(cell.col())),
        }
    }

    /// Its cells, row by row.
    pub(crate) fn cells(self) -> impl Iterator<Item = Cell> {
        let Rect { first, last } = self;
        (first.row()..=last.row())
            .flat_map(move |row| (first.col()..=last.col()).map(move |col| Cell::new(row, col)))
    }

    /// Its cells that `steps` of the four moves can lead to from `middle`, which is inside, row by row.
    pub(crate) fn diamond(self, middle: Cell, steps: u64) -> impl Iterator<Item = Cell> {
        let Rect { first, last } = Rect::of(middle).widened(steps).within(self);
        (first.row()..=last.row()).flat_map(move |row| {
            let sideways = steps as i64 - (row - middle.row()).abs();
            let (west, east) = (middle.col() - sideways, middle.col() + sideways);
            // Every other cell has the right colour, beginning with the western tip.
            let west = west + ((first.col() - west).max(0) + 1) / 2 * 2;
            (west..=east.min(last.col())).step_by(2).map(move |col| Cell::new(row, col))
        })
    }

    /// The part of the board within `radius` rows and columns of `middle`, which is on it.
    pub(crate) fn around(middle: Cell, radius: u64, board: &Board) -> Rect {
        Rect::of(middle).widened(radius).clipped(board)
    }

    pub(crate) fn widened(self, margin: u64) -> Rect {
        // No board or walk spans more, so a wider margin adds nothing.
        let margin = margin.min(MAX_MAGNITUDE) as i64;
        Rect {
            first: self.first.shifted(-margin, -margin),
            last: self.last.shifted(margin, margin),
        }
    }

    /// The part within the edges of `board`, of which there must be some.
    pub(crate) fn clipped(self, board: &Board) -> Rect {
        self.within(Rect::whole(board))
    }

    /// The part within `other`, or else the nearest edge of that.
    pub(crate) fn within(self, Rect { first, last }: Rect) -> Rect {
        let inside = |cell: Cell| {
            Cell::new(
                cell.row().clamp(first.row(), last.row()),
                cell.col().clamp(first.col(), last.col()),
            )
        };
        Rect { first: inside(self.first), last: inside(self.last) }
    }

    /// Whether all of it lies within the edges of `board`.
    pub(crate) fn fits(self, board: &Board) -> bool {
        board.contains(self.first) && board.contains(self.last)
    }

    pub(crate) fn contains(self, cell: Cell) -> bool {
        (self.first.row()..=self.last.row()).contains(&cell.row())
            && (self.first.col()..=self.last.col()).contains(&cell.col())
    }

    pub(crate) fn rows(self) -> u64 {
        self.last.row().abs_diff(self.first.row()) + 1
    }

    pub(crate) fn cols(self) -> u64 {
        self.last.col().abs_diff(self.first.col()) + 1
    }

    /// The steps from `cell`, which must be inside, to the edge, going `way`.
    pub(crate) fn room(self, cell: Cell, way: Move) -> i64 {
        cell.progress(way, self.first).max(cell.progress(way, self.last))
    }

    /// The fewest steps at right angles to `way` that lead from this rect into line with `other`.
    pub(crate) fn gap_across(self, way: Move, other: Rect) -> u64 {
        let across = |cell: Cell| if way.row_change() == 0 { cell.row() } else { cell.col() };
        (across(other.first) - across(self.last))
            .max(across(self.first) - across(other.last))
            .max(0) as u64
    }

    pub(crate) fn cell_count(self) -> u128 {
        u128::from(self.rows()) * u128::from(self.cols())
    }

    /// About the number of its cells, for estimates.
    pub(crate) fn area(self) -> f64 {
        self.rows() as f64 * self.cols() as f64
    }
}
