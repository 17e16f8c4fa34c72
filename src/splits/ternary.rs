//! Weights 0, 1 and 2, in linear time. `docs/algorithms.md` has the proof.

use std::ops::Range;

use memchr::memchr;

use crate::{
    grid::{Cells, Weights},
    limits::{Meter, Result},
};

/// So many weights can be added in one byte without a carry.
const TWOS_IN_A_BYTE: usize = 127;

/// A grid with no weight above 2. It totals at most 2^29, so its sums fit a `u32`.
pub(super) struct TernaryGrid<'a> {
    cells: &'a [u8],
    rows: usize,
    cols: usize,
    total: u32,
    meter: &'a Meter,
}

/// A 1 that can be kept for last, to make up a fill that falls one short.
struct Pivot {
    row: usize,
    col: usize,
    /// The sum of the other cells to its north-east, its own row and column included.
    north_east: u32,
}

impl<'a> TernaryGrid<'a> {
    pub(super) fn new(weights: &'a Weights, meter: &'a Meter) -> Option<Self> {
        let Cells::U8(cells) = weights.cells() else { return None };
        let (rows, cols, total) = (weights.rows(), weights.cols(), weights.total() as u32);
        (weights.heaviest() <= 2).then_some(TernaryGrid { cells, rows, cols, total, meter })
    }

    /// The cuts of a border with `target`, at most the total, on its north-east side. If there is
    /// none, then `target - 1` and `target + 1` both have one.
    pub(super) fn cuts(&self, target: u64) -> Result<Option<Vec<u32>>> {
        let target = target as u32;
        self.meter.hold(4.0 * self.rows as f64)?;
        let mut cuts = vec![0; self.rows];
        if self.fill(0..self.rows, 0..self.cols, target, &mut cuts)? > 0 {
            self.meter.hold(4.0 * self.rows as f64 + 10.0 * self.cols as f64)?;
            let Some(pivot) = self.pivot(target)? else { return Ok(None) };
            self.fill_around(&pivot, target, &mut cuts)?;
        }
        Ok(Some(cuts))
    }

    fn spend_a_row(&self) -> Result<()> {
        self.meter.spend(16 + self.cols as u64 / 16)
    }

    fn row(&self, row: usize) -> &[u8] {
        &self.cells[row * self.cols..][..self.cols]
    }

    /// Takes cells of a rectangle from its north-east until `wanted` is met or no more fit, and
    /// returns what is still wanted.
    fn fill(
        &self,
        rows: Range<usize>,
        cols: Range<usize>,
        mut wanted: u32,
        cuts: &mut [u32],
    ) -> Result<u32> {
        let mut cut = cols.start;
        for row in rows {
            cut = match wanted {
                0 => cols.end,
                _ => cols.end - take_from_east(&self.row(row)[cut..cols.end], &mut wanted),
            };
            cuts[row] = cut as u32;
            self.spend_a_row()?;
        }
        Ok(wanted)
    }

    fn fill_around(
        &self,
        &Pivot { row, col, north_east }: &Pivot,
        target: u32,
        cuts: &mut [u32],
    ) -> Result<()> {
        let wanted = self.fill(0..row, 0..col, target - north_east, cuts)?;
        let wanted = self.fill(row + 1..self.rows, col + 1..self.cols, wanted, cuts)?;
        debug_assert!(wanted <= 1);
        cuts[row] = col as u32 + 1 - wanted;
        Ok(())
    }

    /// Finds a 1 whose north-east rectangle fits in the target, and whose south-west rectangle fits
    /// in the rest. In each row those cells are a range, and both its ends only move east.
    fn pivot(&self, target: u32) -> Result<Option<Pivot>> {
        let mut whole_columns = ColumnSums::new(self.cols);
        for row in 0..self.rows {
            whole_columns.add(self.row(row));
            self.spend_a_row()?;
        }
        let mut columns_so_far = ColumnSums::new(self.cols);
        // `north_east` sums the rows so far from column `start`, and `south_west` the rows to come
        // before column `end`. The present row is in both.
        let (mut start, mut north_east) = (0, 0);
        let (mut end, mut south_west) = (0, 0);
        for row in 0..self.rows {
            self.spend_a_row()?;
            let cells = self.row(row);
            while end < self.cols {
                let wider = south_west + whole_columns.get(end) - columns_so_far.get(end);
                if wider > self.total - target {
                    break;
                }
                (end, south_west) = (end + 1, wider);
                self.meter.spend(2)?;
            }
            columns_so_far.add(cells);
            north_east += ternary_sum(&cells[start..]);
            while north_east > target {
                north_east -= columns_so_far.get(start);
                start += 1;
                self.meter.spend(2)?;
            }
            if let Some(offset) = cells.get(start..end).and_then(|range| memchr(1, range)) {
                let passed: u32 = (start..start + offset).map(|col| columns_so_far.get(col)).sum();
                return Ok(Some(Pivot {
                    row,
                    col: start + offset,
                    north_east: north_east - passed - 1,
                }));
            }
            south_west -= ternary_sum(&cells[..end]);
        }
        Ok(None)
    }
}

/// Takes the most cells from the end of `cells` that fit in `wanted`, and returns how many.
fn take_from_east(cells: &[u8], wanted: &mut u32) -> usize {
    let mut left = cells;
    for stride in [4096, 64, 1] {
        for piece in left.rchunks(stride) {
            let Some(rest) = wanted.checked_sub(ternary_sum(piece)) else { break };
            *wanted = rest;
            left = &left[..left.len() - piece.len()];
        }
    }
    cells.len() - left.len()
}

/// Adds eight cells at a time, as the bytes of a word.
fn ternary_sum(cells: &[u8]) -> u32 {
    let bytewise = |bytes: &[u8]| bytes.iter().copied().map(u32::from).sum::<u32>();
    let (words, tail) = cells.as_chunks::<8>();
    let in_block = |block: &[[u8; 8]]| {
        bytewise(&block.iter().copied().map(u64::from_ne_bytes).sum::<u64>().to_ne_bytes())
    };
    words.chunks(TWOS_IN_A_BYTE).map(in_block).sum::<u32>() + bytewise(tail)
}

/// Running sums of columns. Rows are added in bytes, of which a vector instruction takes the most.
struct ColumnSums {
    older: Vec<u32>,
    recent: Vec<u8>,
    recent_rows: usize,
}

impl ColumnSums {
    fn new(cols: usize) -> ColumnSums {
        ColumnSums { older: vec![0; cols], recent: vec![0; cols], recent_rows: 0 }
    }

    fn get(&self, col: usize) -> u32 {
        self.older[col] + u32::from(self.recent[col])
    }

    fn add(&mut self, row: &[u8]) {
        if self.recent_rows == TWOS_IN_A_BYTE {
            for (older, recent) in self.older.iter_mut().zip(&mut self.recent) {
                *older += u32::from(std::mem::take(recent));
            }
            self.recent_rows = 0;
        }
        self.recent.iter_mut().zip(row).for_each(|(sum, weight)| *sum += weight);
        self.recent_rows += 1;
    }
}
