//! Smaller or handier grids whose borders have the same sums.

use crate::{
    grid::{Weight, Weights, with_cells},
    limits::{Lease, Meter, Result},
};

/// Empty lines are looked for if at most one cell in this many has weight.
const SPARSE: usize = 8;

/// How a stand-in for a grid differs from it.
pub(super) enum Change {
    /// Mirrored from east to west. Its staircases are the original's from south-west to north-east.
    Flipped,
    /// Mirrored in the line through the north-east corner, which keeps each cell on its side.
    Mirrored,
    /// Only these rows and columns are kept, since the others hold nothing.
    Compressed { rows: Vec<u32>, cols: Vec<u32> },
}

impl Change {
    /// The stand-in for `original`, and its memory.
    pub(super) fn apply(&self, original: &Weights, meter: &Meter) -> Result<(Weights, Lease)> {
        let (rows, cols) = self.shape(original);
        let memory = meter.keep((rows * cols) as f64 * original.bytes_a_cell() as f64)?;
        let weights = rearranged(original, rows, cols, meter, |row, col| match self {
            Change::Flipped => Some((row, cols - 1 - col)),
            Change::Mirrored => Some((cols - 1 - col, rows - 1 - row)),
            Change::Compressed { rows, cols } => Some((rows[row] as usize, cols[col] as usize)),
        });
        Ok((weights?, memory))
    }

    /// The cuts in `grid` that match `cuts` in its stand-in.
    pub(super) fn original_cuts(&self, grid: &Weights, cuts: &[u32]) -> Vec<u32> {
        let (height, width) = (grid.rows() as u32, grid.cols() as u32);
        let mut original = Vec::with_capacity(height as usize);
        match self {
            Change::Flipped => original.extend(cuts.iter().rev().map(|cut| width - cut)),
            Change::Mirrored => {
                for (col, &cut) in (0..).zip(cuts.iter().rev()) {
                    original.resize((height - cut) as usize, col);
                }
            }
            Change::Compressed { rows, cols } => {
                for (&row, &cut) in rows.iter().zip(cuts) {
                    original.resize(row as usize + 1, *cols.get(cut as usize).unwrap_or(&width));
                }
            }
        }
        original.resize(height as usize, width);
        original
    }

    /// The change that drops the empty lines of a grid with some weight, if that halves it.
    pub(super) fn compressing(weights: &Weights, meter: &Meter) -> Result<Option<Change>> {
        let (height, width) = (weights.rows(), weights.cols());
        let filled =
            with_cells!(weights.cells(), cells => cells.iter().filter(|&&it| it > 0).count());
        if filled > height * width / SPARSE {
            return Ok(None);
        }
        meter.hold((8 * (filled.min(height) + filled.min(width)) + width) as f64)?;
        let compressed = with_cells!(weights.cells(), cells => compress(cells, width, meter)?);
        let (rows, cols) = compressed.shape(weights);
        Ok((rows * cols <= height * width / 2).then_some(compressed))
    }

    fn shape(&self, original: &Weights) -> (usize, usize) {
        match self {
            Change::Flipped => (original.rows(), original.cols()),
            Change::Mirrored => (original.cols(), original.rows()),
            Change::Compressed { rows, cols } => (rows.len(), cols.len()),
        }
    }
}

/// A grid whose weight at each row and column is that of the cell of `original` that `source` names,
/// or 0 for `None`. It takes no more bytes a cell, and must have no more cells.
pub(super) fn rearranged(
    original: &Weights,
    rows: usize,
    cols: usize,
    meter: &Meter,
    source: impl Fn(usize, usize) -> Option<(usize, usize)>,
) -> Result<Weights> {
    let cells = with_cells!(original.cells(), old => {
        let weight = |(row, col): (usize, usize)| old[row * original.cols() + col];
        let mut new = Vec::with_capacity(rows * cols);
        for row in 0..rows {
            meter.spend(cols as u64)?;
            new.extend((0..cols).map(|col| source(row, col).map(weight).unwrap_or_default()));
        }
        Weight::stored(new)
    });
    Weights::from_cells(rows, cols, cells)
}

fn compress<T: Weight>(cells: &[T], width: usize, meter: &Meter) -> Result<Change> {
    let (mut rows, mut col_is_filled) = (Vec::new(), vec![false; width]);
    for (row, cells) in (0..).zip(cells.chunks(width)) {
        let mut row_is_filled = false;
        for (is_filled, &weight) in col_is_filled.iter_mut().zip(cells) {
            *is_filled |= weight != T::default();
            row_is_filled |= weight != T::default();
        }
        meter.spend(4 + width as u64 / 4)?;
        rows.extend(row_is_filled.then_some(row));
    }
    let cols = (0..).zip(col_is_filled).filter_map(|(col, filled)| filled.then_some(col)).collect();
    Ok(Change::Compressed { rows, cols })
}
