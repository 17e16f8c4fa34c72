//! Places on a grid.

use std::{fmt, str::FromStr};

use super::{Jump, Move};
use crate::limits::{Error, Fault};

/// A place on a grid: row first, from 0, with rows growing downward.
///
/// Cells sort row by row, and are written and read as `ROW,COLUMN`. Every method takes constant
/// time.
///
/// ```
/// # use exactwalk::Cell;
/// let cell: Cell = "2,-3".parse()?;
/// assert_eq!((cell.row(), cell.col()), (2, -3));
/// assert_eq!(cell.distance(Cell::new(0, 0)), 5);
/// # Ok::<(), exactwalk::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    row: i64,
    col: i64,
}

impl Cell {
    /// The cell at `row` and `col`.
    pub const fn new(row: i64, col: i64) -> Cell {
        Cell { row, col }
    }

    /// The cell's row.
    pub const fn row(self) -> i64 {
        self.row
    }

    /// The cell's column.
    pub const fn col(self) -> i64 {
        self.col
    }

    /// The cell one step away. It stops at the ends of `i64`, which no query can reach.
    #[must_use]
    pub const fn step(self, step: Move) -> Cell {
        self.shifted(step.row_change(), step.col_change())
    }

    /// The cell one jump away. It stops at the ends of `i64`.
    #[must_use]
    pub const fn jump(self, jump: Jump) -> Cell {
        self.shifted(jump.rows(), jump.cols())
    }

    /// The fewest steps to `other` with nothing in the way, or `u64::MAX` if that is more.
    pub const fn distance(self, other: Cell) -> u64 {
        self.row.abs_diff(other.row).saturating_add(self.col.abs_diff(other.col))
    }

    pub(crate) const fn shifted(self, rows: i64, cols: i64) -> Cell {
        Cell::new(self.row.saturating_add(rows), self.col.saturating_add(cols))
    }

    /// The cell `steps` moves on, or back if that is negative.
    pub(crate) const fn ahead(self, step: Move, steps: i64) -> Cell {
        self.shifted(step.row_change() * steps, step.col_change() * steps)
    }

    /// The cell's colour on a chessboard, 0 or 1. Every step changes it.
    pub(crate) const fn colour(self) -> u64 {
        ((self.row ^ self.col) & 1) as u64
    }

    /// How far `other` lies ahead in the direction of `step`. Both are cells that a query can reach.
    pub(crate) const fn progress(self, step: Move, other: Cell) -> i64 {
        (other.row - self.row) * step.row_change() + (other.col - self.col) * step.col_change()
    }

    /// The jump that leads to `other`, which must be within one.
    pub(crate) const fn jump_to(self, other: Cell) -> Jump {
        Jump::of((other.row - self.row) as i8, (other.col - self.col) as i8)
    }

    /// The move that leads to `other`, if it is a neighbour.
    pub(crate) fn move_to(self, other: Cell) -> Option<Move> {
        Move::ALL.into_iter().find(|&step| self.step(step) == other)
    }
}

impl From<(i64, i64)> for Cell {
    fn from((row, col): (i64, i64)) -> Cell {
        Cell::new(row, col)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{},{}", self.row, self.col)
    }
}

impl FromStr for Cell {
    type Err = Error;

    fn from_str(text: &str) -> Result<Cell, Error> {
        let number = |part: &str| part.trim().parse().ok();
        let cell =
            text.split_once(',').and_then(|(row, col)| Some(Cell::new(number(row)?, number(col)?)));
        cell.ok_or_else(|| {
            Fault::Malformed
                .error("a cell is ROW,COLUMN, such as 2,5: two whole numbers up to 10^18")
        })
    }
}
