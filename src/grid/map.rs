//! A stored grid of open cells and walls.

use std::{fmt, sync::Arc};

use super::{Cell, Exits, Move};

const OPEN: u8 = 1 << 4;
/// The bits above [`OPEN`] hold 0, or one more than the index of the cell's arrow.
const ARROW_SHIFT: u32 = 5;

/// A rectangle of open cells and walls, a byte each.
///
/// Searches name a cell by its index, row by row. Each byte holds the moves that lead from its cell
/// to an open one, so they need no test for the edge. Indices fit a `u32`.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Map {
    cols: usize,
    /// Shared, so that a copy of a map costs nothing.
    cells: Arc<[u8]>,
    open_cells: usize,
    has_thin_walls: bool,
    pub(super) has_arrows: bool,
    /// Where its sides meet. All above and left of this is wall.
    pub(super) north_west: Cell,
}

impl Map {
    /// Asks `is_open` once for each cell, row by row.
    pub(crate) fn new(rows: usize, cols: usize, mut is_open: impl FnMut(Cell) -> bool) -> Map {
        let mut shared: Arc<[u8]> = std::iter::repeat_n(0, rows * cols).collect();
        let cells = Arc::make_mut(&mut shared);
        for (line, row) in cells.chunks_mut(cols).zip(0..) {
            for (cell, col) in line.iter_mut().zip(0..) {
                *cell = OPEN * u8::from(is_open(Cell::new(row, col)));
            }
            link(line, Move::Right, 1);
        }
        link(cells, Move::Down, cols);
        let open_cells = cells.iter().filter(|&cell| cell & OPEN != 0).count();
        let north_west = Cell::default();
        Map {
            cols,
            cells: shared,
            open_cells,
            has_thin_walls: false,
            has_arrows: false,
            north_west,
        }
    }

    /// Bars `step` from the cell at `index`, and the step back.
    pub(super) fn add_thin_wall(&mut self, index: usize, step: Move) {
        if self.exits(index).contains(step) {
            let next = self.follow(index, step);
            let cells = Arc::make_mut(&mut self.cells);
            cells[index] &= !(1 << step.index());
            cells[next] &= !(1 << step.opposite().index());
            self.has_thin_walls = true;
        }
    }

    /// Puts an arrow on the cell at `index`. Its exits stay as they are, since they tell what touches.
    pub(super) fn set_arrow(&mut self, index: usize, way: Move) {
        let cell = &mut Arc::make_mut(&mut self.cells)[index];
        *cell = *cell % (1 << ARROW_SHIFT) + ((way.index() as u8 + 1) << ARROW_SHIFT);
        self.has_arrows = true;
    }

    #[inline]
    pub(super) fn arrow(&self, index: usize) -> Option<Move> {
        Some(Move::ALL[usize::from(self.cells[index] >> ARROW_SHIFT).checked_sub(1)?])
    }

    pub(super) fn open_cells(&self) -> usize {
        self.open_cells
    }

    pub(super) fn has_thin_walls(&self) -> bool {
        self.has_thin_walls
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
        let row = usize::try_from(cell.row()).ok()?;
        let col = usize::try_from(cell.col()).ok()?;
        let index = row.checked_mul(self.cols)?.checked_add(col)?;
        (col < self.cols && index < self.cells.len()).then_some(index)
    }

    pub(crate) fn cell(&self, index: usize) -> Cell {
        Cell::new((index / self.cols) as i64, (index % self.cols) as i64)
    }

    #[inline]
    pub(crate) fn is_open(&self, index: usize) -> bool {
        self.cells[index] & OPEN != 0
    }

    /// A bit for each of the eight cells from `index` on, lowest first, that is open.
    #[inline]
    pub(crate) fn eight_open(&self, index: usize) -> u8 {
        let Some(&cells) = self.cells[index..].first_chunk() else {
            return self.cells[index..]
                .iter()
                .rfold(0, |bits, cell| (bits << 1) | (cell / OPEN % 2));
        };
        // The product gathers the lowest bit of each byte in the top byte.
        let lowest = (u64::from_le_bytes(cells) >> OPEN.ilog2()) & 0x0101_0101_0101_0101;
        (lowest.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
    }

    /// The moves from `index` to an open cell. A wall has none.
    #[inline]
    pub(crate) fn exits(&self, index: usize) -> Exits {
        Exits::from_bits(self.cells[index])
    }

    /// Where `step` leads from `index`. It must be one of the cell's exits.
    #[inline]
    pub(crate) fn follow(&self, index: usize, step: Move) -> usize {
        let cols = self.cols as isize;
        index.wrapping_add_signed([cols, -1, 1, -cols][step.index()])
    }
}

/// Joins each open cell to the one `stride` further on, if that is open too.
fn link(cells: &mut [u8], step: Move, stride: usize) {
    for index in 0..cells.len() - stride {
        let both = u8::from(cells[index] & cells[index + stride] & OPEN != 0);
        cells[index] |= both << step.index();
        cells[index + stride] |= both << step.opposite().index();
    }
}

impl fmt::Debug for Map {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}x{} map", self.rows(), self.cols)
    }
}
