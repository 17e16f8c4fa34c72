//! A stored grid of open cells and walls.

use std::fmt;

use super::{Cell, Move, MoveSet};

const OPEN: u8 = 1 << 4;

/// A rectangle of open cells and walls, a byte each.
///
/// Searches name a cell by its index, row by row. Each byte holds the moves that lead from its cell
/// to an open one, so they need no test for the edge. Indices fit a `u32`.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Map {
    corner: Cell,
    cols: usize,
    cells: Vec<u8>,
}

impl Map {
    /// The map whose north-west cell is `corner`. Asks `is_open` once for each cell, row by row.
    pub(crate) fn new(
        corner: Cell,
        rows: usize,
        cols: usize,
        mut is_open: impl FnMut(Cell) -> bool,
    ) -> Map {
        let mut cells = Vec::with_capacity(rows * cols);
        for row in 0..rows as i64 {
            cells.extend(
                (0..cols as i64).map(|col| OPEN * u8::from(is_open(corner.shifted(row, col)))),
            );
        }
        let mut map = Map { corner, cols, cells };
        map.link(Move::Down, cols, 0..(rows - 1) * cols);
        for row in 0..rows {
            map.link(Move::Right, 1, row * cols..(row + 1) * cols - 1);
        }
        map
    }

    /// Joins each open cell in `from` to the one `stride` further on, if that is open too.
    fn link(&mut self, step: Move, stride: usize, from: std::ops::Range<usize>) {
        for index in from {
            let both = u8::from(self.cells[index] & self.cells[index + stride] & OPEN != 0);
            self.cells[index] |= both << step.index();
            self.cells[index + stride] |= both << step.opposite().index();
        }
    }

    pub(crate) fn rows(&self) -> usize {
        self.cells.len() / self.cols
    }

    pub(crate) fn cols(&self) -> usize {
        self.cols
    }

    /// The number of cells, walls included.
    pub(crate) fn area(&self) -> usize {
        self.cells.len()
    }

    /// The index of `cell`, if it is within the rectangle.
    pub(crate) fn index(&self, cell: Cell) -> Option<usize> {
        let row = usize::try_from(cell.row().checked_sub(self.corner.row())?).ok()?;
        let col = usize::try_from(cell.col().checked_sub(self.corner.col())?).ok()?;
        let index = row.checked_mul(self.cols)?.checked_add(col)?;
        (col < self.cols && index < self.cells.len()).then_some(index)
    }

    pub(crate) fn cell(&self, index: usize) -> Cell {
        self.corner.shifted((index / self.cols) as i64, (index % self.cols) as i64)
    }

    #[inline]
    pub(crate) fn is_open(&self, index: usize) -> bool {
        self.cells[index] & OPEN != 0
    }

    /// The moves from `index` to an open cell. A wall has none.
    #[inline]
    pub(crate) fn exits(&self, index: usize) -> MoveSet {
        MoveSet::from_bits(self.cells[index])
    }

    /// Where `step` leads from `index`. It must be one of the cell's exits.
    #[inline]
    pub(crate) fn follow(&self, index: usize, step: Move) -> usize {
        let cols = self.cols as isize;
        index.wrapping_add_signed([cols, -1, 1, -cols][step.index()])
    }

    /// The open cells next to `index`.
    #[inline]
    pub(crate) fn neighbours(&self, index: usize) -> impl Iterator<Item = usize> {
        self.exits(index).map(move |step| self.follow(index, step))
    }
}

impl fmt::Debug for Map {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}x{} map at {}", self.rows(), self.cols, self.corner)
    }
}
