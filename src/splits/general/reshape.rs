//! Smaller or handier grids whose borders have the same sums.

use crate::{
    grid::{Weight, Weights, with_cells},
    limits::{Lease, Meter, Result},
};

/// The search costs memory for each row, so a grid this many times as tall as wide is turned over.
const TOO_TALL: usize = 4;
/// Empty lines are looked for if at most one cell in this many has weight.
const SPARSE: usize = 8;
/// So many cells are copied between two looks at the meter.
const CELLS_AT_ONCE: usize = 1 << 20;

/// A stand-in for a grid.
pub(super) struct Reshaped<'a> {
    pub(super) weights: Weights,
    original: &'a Weights,
    change: Change,
    _memory: Lease,
}

enum Change {
    /// Mirrored in the line through the north-east corner, which keeps each cell on its side.
    Mirrored,
    /// Only these rows and columns are kept, since the others hold nothing.
    Compressed { rows: Vec<u32>, cols: Vec<u32> },
}

impl<'a> Reshaped<'a> {
    /// A better shape for `original`, which must hold some weight, if there is one.
    pub(super) fn of(original: &'a Weights, meter: &'a Meter) -> Result<Option<Self>> {
        let mut memory = meter.keep(0.0)?;
        let Some(change) = Change::for_grid(original, &mut memory, meter)? else { return Ok(None) };
        let (rows, cols) = change.shape(original);
        meter.grow(&mut memory, (rows * cols) as u64 * original.bytes_a_cell())?;
        let weights = rearranged(original, rows, cols, meter, |row, col| match &change {
            Change::Mirrored => Some((cols - 1 - col, rows - 1 - row)),
            Change::Compressed { rows, cols } => Some((rows[row] as usize, cols[col] as usize)),
        })?;
        Ok(Some(Reshaped { weights, original, change, _memory: memory }))
    }

    /// The cuts in the original grid that match `cuts` in this one.
    pub(super) fn original_cuts(&self, cuts: &[u32]) -> Vec<u32> {
        let (height, width) = (self.original.rows() as u32, self.original.cols() as u32);
        let mut original = Vec::with_capacity(height as usize);
        match &self.change {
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
}

impl Change {
    fn for_grid(weights: &Weights, memory: &mut Lease, meter: &Meter) -> Result<Option<Change>> {
        let (height, width) = (weights.rows(), weights.cols());
        let few = height * width / SPARSE;
        if let Some(filled) = with_cells!(weights.cells(), cells => count_filled(cells, few)) {
            meter
                .grow(memory, 8 * (filled.min(height) + filled.min(width)) as u64 + width as u64)?;
            let compressed = with_cells!(weights.cells(), cells => compress(cells, width, meter)?);
            let (rows, cols) = compressed.shape(weights);
            if rows * cols <= height * width / 2 {
                return Ok(Some(compressed));
            }
        }
        Ok((height > TOO_TALL * width).then_some(Change::Mirrored))
    }

    fn shape(&self, original: &Weights) -> (usize, usize) {
        match self {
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
            for first in (0..cols).step_by(CELLS_AT_ONCE) {
                let piece = first..cols.min(first + CELLS_AT_ONCE);
                meter.spend(piece.len() as u64)?;
                new.extend(piece.map(|col| source(row, col).map(weight).unwrap_or_default()));
            }
        }
        Weight::stored(new)
    });
    Weights::from_cells(rows, cols, cells)
}

/// The number of cells with weight, unless it is above `most`.
fn count_filled<T: Weight>(cells: &[T], most: usize) -> Option<usize> {
    cells.chunks(4096).try_fold(0, |so_far, piece| {
        let filled: u16 = piece.iter().map(|&weight| u16::from(weight != T::default())).sum();
        Some(so_far + usize::from(filled)).filter(|&filled| filled <= most)
    })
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
