//! The ground that walks run on.

use super::{Cell, Map};
use crate::limits::{Fault, MAX_MAGNITUDE, Result, cells_in_grid};

/// The endless plane, an open box, or a map with walls.
///
/// Build a board once: it serves any number of queries, from any number of threads.
///
/// ```
/// # use exactwalk::Board;
/// let tiles = [["grass", "water"], ["grass", "road"]];
/// let board = Board::from_fn(2, 2, |row, col| tiles[row][col] != "water")?;
/// assert!(board.is_open((1, 1)));
/// assert!(!board.is_open((0, 1)) && !board.is_open((2, 0)));
/// # Ok::<(), exactwalk::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board(Ground);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Ground {
    Plane,
    Box(Size),
    /// Has at least one wall, and its corner at 0,0.
    Map(Map),
}

impl Board {
    /// The endless plane, where rows and columns may be negative.
    pub const fn plane() -> Board {
        Board(Ground::Plane)
    }

    /// A box with no walls. Takes constant time and memory.
    ///
    /// # Errors
    /// Each side must be from 1 to 10^18.
    pub fn open(rows: u64, cols: u64) -> Result<Board> {
        if [rows, cols].iter().all(|side| (1..=MAX_MAGNITUDE).contains(side)) {
            Ok(Board(Ground::Box(Size { rows, cols })))
        } else {
            Err(Fault::OutOfRange
                .error(format!("a box cannot be {rows}x{cols}; each side must be from 1 to 10^18")))
        }
    }

    /// A map whose walls are the cells where `is_open(row, col)` is false.
    ///
    /// Asks once for each cell, row by row, and keeps a byte a cell.
    ///
    /// # Errors
    /// The map must have from 1 to 2^28 cells.
    pub fn from_fn(
        rows: usize,
        cols: usize,
        mut is_open: impl FnMut(usize, usize) -> bool,
    ) -> Result<Board> {
        let area = cells_in_grid(rows, cols)?;
        let map = Map::new(Cell::default(), rows, cols, |cell| {
            is_open(cell.row() as usize, cell.col() as usize)
        });
        if (0..area).all(|index| map.is_open(index)) {
            // Boxes have closed forms that maps lack.
            return Board::open(rows as u64, cols as u64);
        }
        Ok(Board(Ground::Map(map)))
    }

    /// The board's rows and columns, or `None` for the plane.
    #[inline]
    pub fn size(&self) -> Option<Size> {
        match &self.0 {
            Ground::Plane => None,
            Ground::Box(size) => Some(*size),
            Ground::Map(map) => Some(Size { rows: map.rows() as u64, cols: map.cols() as u64 }),
        }
    }

    /// Whether a walk may stand on `cell`. Takes constant time.
    #[inline]
    pub fn is_open(&self, cell: impl Into<Cell>) -> bool {
        let cell = cell.into();
        match &self.0 {
            Ground::Plane => true,
            Ground::Box(size) => size.contains(cell),
            Ground::Map(map) => map.index(cell).is_some_and(|index| map.is_open(index)),
        }
    }

    /// Whether `cell` is within the board's edges, be it open or a wall.
    pub(crate) fn contains(&self, cell: Cell) -> bool {
        self.size().is_none_or(|size| size.contains(cell))
    }

    pub(crate) fn ground(&self) -> &Ground {
        &self.0
    }
}

/// The rows and columns of a board. It displays as `ROWSxCOLS`.
///
/// ```
/// # use exactwalk::Board;
/// let size = Board::open(3, 4)?.size().unwrap();
/// assert_eq!((size.rows(), size.cols()), (3, 4));
/// # Ok::<(), exactwalk::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    rows: u64,
    cols: u64,
}

impl Size {
    /// The number of rows.
    pub const fn rows(self) -> u64 {
        self.rows
    }

    /// The number of columns.
    pub const fn cols(self) -> u64 {
        self.cols
    }

    /// Whether it is a single row or a single column.
    pub(crate) const fn is_a_line(self) -> bool {
        self.rows == 1 || self.cols == 1
    }

    fn contains(self, cell: Cell) -> bool {
        // A negative coordinate casts to at least 2^63, which is past every side.
        (cell.row() as u64) < self.rows && (cell.col() as u64) < self.cols
    }
}

impl std::fmt::Display for Size {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "{}x{}", self.rows, self.cols)
    }
}
