//! A stored grid of weights.

use std::ops::Range;

use multiversion::multiversion;

use crate::limits::{Fault, Result, cells_in_grid};

/// A rectangle of whole, non-negative weights that total below 2^64.
///
/// Each cell takes 1, 2, 4 or 8 bytes, as the largest weight needs.
///
/// ```
/// # use exactwalk::Weights;
/// let weights = Weights::from_rows(&[[2u8, 0], [1, 1]])?;
/// assert_eq!((weights.rows(), weights.cols(), weights.total()), (2, 2, 4));
/// assert_eq!(weights.get(1, 0), Some(1));
/// # Ok::<(), exactwalk::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights {
    rows: usize,
    cols: usize,
    cells: Cells,
    total: u64,
    heaviest: u64,
}

/// Weights row by row, in the narrowest type that holds them all.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Cells {
    U8(Vec<u8>),
    U16(Vec<u16>),
    U32(Vec<u32>),
    U64(Vec<u64>),
}

/// Evaluates `$body` with `$cells` bound to the vector inside a [`Cells`], whatever its type.
macro_rules! with_cells {
    ($source:expr, $cells:ident => $body:expr) => {
        match $source {
            $crate::grid::Cells::U8($cells) => $body,
            $crate::grid::Cells::U16($cells) => $body,
            $crate::grid::Cells::U32($cells) => $body,
            $crate::grid::Cells::U64($cells) => $body,
        }
    };
}
pub(crate) use with_cells;

impl Weights {
    /// The grid whose weights are `weight(row, col)`, asked once each, row by row.
    ///
    /// # Errors
    /// The grid must have from 1 to 2^28 cells, and total below 2^64.
    pub fn from_fn(
        rows: usize,
        cols: usize,
        mut weight: impl FnMut(usize, usize) -> u64,
    ) -> Result<Weights> {
        let mut cells = Cells::U8(Vec::with_capacity(cells_in_grid(rows, cols)?));
        for row in 0..rows {
            (0..cols).for_each(|col| cells.push(weight(row, col)));
        }
        Weights::from_cells(rows, cols, cells)
    }

    /// The grid with these rows, north first.
    ///
    /// # Errors
    /// As for [`Weights::from_fn`], and the rows must be equally long.
    pub fn from_rows<T: Copy + Into<u64>>(rows: &[impl AsRef<[T]>]) -> Result<Weights> {
        let cols = rows.first().map_or(0, |row| row.as_ref().len());
        if let Some(ragged) = rows.iter().position(|row| row.as_ref().len() != cols) {
            let found = rows[ragged].as_ref().len();
            return Err(Fault::Malformed
                .error(format!("row {ragged} has {found} weights, but row 0 has {cols}")));
        }
        Weights::from_fn(rows.len(), cols, |row, col| rows[row].as_ref()[col].into())
    }

    /// Takes over `cells`, of which there must be `rows * cols`.
    pub(crate) fn from_cells(rows: usize, cols: usize, cells: Cells) -> Result<Weights> {
        let area = cells_in_grid(rows, cols)?;
        debug_assert_eq!(area, with_cells!(&cells, cells => cells.len()));
        let Tally { total, heaviest } = with_cells!(&cells, cells => tally(cells));
        let total = u64::try_from(total).map_err(|_| {
            Fault::OutOfRange.error(
                "the weights total 2^64 or more, which is past the limit; use a coarser unit",
            )
        })?;
        Ok(Weights { rows, cols, cells: cells.narrowed_to(heaviest), total, heaviest })
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// The sum of all weights. Takes constant time.
    pub fn total(&self) -> u64 {
        self.total
    }

    /// The weight at `row` and `col`, if that is within the grid.
    pub fn get(&self, row: usize, col: usize) -> Option<u64> {
        (row < self.rows && col < self.cols).then(|| self.at(row, col))
    }

    #[inline]
    pub(crate) fn at(&self, row: usize, col: usize) -> u64 {
        with_cells!(&self.cells, cells => widen(cells[row * self.cols + col]))
    }

    /// The sum of these columns of one row.
    pub(crate) fn sum_in_row(&self, row: usize, cols: Range<usize>) -> u64 {
        // No part is more than the total.
        with_cells!(&self.cells, cells => sum(&cells[row * self.cols..][cols]) as u64)
    }

    pub(crate) fn heaviest(&self) -> u64 {
        self.heaviest
    }

    pub(crate) fn bytes_a_cell(&self) -> u64 {
        with_cells!(&self.cells, cells => size_of_val(&cells[0]) as u64)
    }

    pub(crate) fn cells(&self) -> &Cells {
        &self.cells
    }
}

impl Default for Cells {
    fn default() -> Cells {
        Cells::U8(Vec::new())
    }
}

impl Cells {
    /// Adds a weight, and moves to a wider type if it needs one.
    #[inline(always)]
    pub(crate) fn push(&mut self, weight: u64) {
        if !with_cells!(&mut *self, cells => push_if_it_fits(cells, weight)) {
            self.push_wider(weight);
        }
    }

    fn narrowed_to(self, heaviest: u64) -> Cells {
        let narrower_holds = match self {
            Cells::U8(_) => return self,
            Cells::U16(_) => u8::MAX.into(),
            Cells::U32(_) => u16::MAX.into(),
            Cells::U64(_) => u32::MAX.into(),
        };
        if heaviest > narrower_holds {
            return self;
        }
        let mut narrow = Cells::U8(Vec::new());
        with_cells!(self, cells => cells.into_iter().for_each(|weight| narrow.push(widen(weight))));
        narrow
    }

    #[cold]
    #[inline(never)]
    fn push_wider(&mut self, weight: u64) {
        *self = match self {
            Cells::U8(cells) => Cells::U16(widened(cells)),
            Cells::U16(cells) => Cells::U32(widened(cells)),
            Cells::U32(cells) => Cells::U64(widened(cells)),
            Cells::U64(cells) => return cells.push(weight),
        };
        self.push(weight);
    }
}

fn widen(weight: impl Into<u64>) -> u64 {
    weight.into()
}

#[inline(always)]
fn push_if_it_fits<T: TryFrom<u64>>(cells: &mut Vec<T>, weight: u64) -> bool {
    T::try_from(weight).map(|weight| cells.push(weight)).is_ok()
}

fn widened<T: Copy, U: From<T>>(cells: &[T]) -> Vec<U> {
    cells.iter().map(|&weight| weight.into()).collect()
}

/// A type that cells are stored in.
pub(crate) trait Weight: Copy + Ord + Default + Into<u64> {
    /// The most cells that [`Weight::sum_of_block`] takes.
    const BLOCK: usize;

    /// Adds in lanes of twice the width, which a block is too short to overflow.
    fn sum_of_block(block: &[Self]) -> u128;

    fn stored(cells: Vec<Self>) -> Cells;
}

macro_rules! weight_types {
    ($($variant:ident($narrow:ty): $block:expr, in $wide:ty;)*) => {$(
        impl Weight for $narrow {
            const BLOCK: usize = $block;

            #[inline(always)]
            fn sum_of_block(block: &[Self]) -> u128 {
                block.iter().map(|&weight| <$wide>::from(weight)).sum::<$wide>().into()
            }

            fn stored(cells: Vec<Self>) -> Cells {
                Cells::$variant(cells)
            }
        }
    )*};
}

weight_types! {
    U8(u8): 256, in u16;
    U16(u16): 4096, in u32;
    U32(u32): 4096, in u64;
    U64(u64): 4096, in u128;
}

/// The sum of `cells`, with vector instructions.
#[multiversion(targets("x86_64+avx2"))]
fn sum<T: Weight>(cells: &[T]) -> u128 {
    let blocks = cells.chunks_exact(T::BLOCK);
    let mut total = T::sum_of_block(blocks.remainder());
    for block in blocks {
        total += T::sum_of_block(block);
    }
    total
}

struct Tally {
    total: u128,
    heaviest: u64,
}

#[multiversion(targets("x86_64+avx2"))]
fn tally<T: Weight>(cells: &[T]) -> Tally {
    let (mut total, mut heaviest) = (0, T::default());
    // The second look at each piece finds it in the nearest cache.
    for piece in cells.chunks(8192 / size_of::<T>()) {
        total += sum(piece);
        for &weight in piece {
            heaviest = heaviest.max(weight);
        }
    }
    Tally { total, heaviest: heaviest.into() }
}
