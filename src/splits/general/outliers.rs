//! Tries every way to place the few cells that are unlike the rest.
//!
//! A cell is an outlier if it is far heavier than most, or if a stride divides all weights but a few
//! and it is one of those. Once each has a side, the borders that remain fill a corridor, and their
//! sums are a whole number of strides above its least. No other sums occur.

use std::{cmp::Reverse, ops::Range};

use super::{bracket::Sides, corridor::Corridor};
use crate::{
    grid::{Weight, Weights, with_cells},
    limits::{Meter, Result},
};

/// A placement has one bit for each outlier.
const MOST_CELLS: usize = 64;
const MOST_PLACEMENTS: usize = 1 << 18;

/// The outliers of a grid, and the sums of the rectangles between them.
pub(super) struct Outliers<'a> {
    weights: &'a Weights,
    stride: u64,
    /// North first, then east first, so each comes after all that can force it south-west.
    outliers: Vec<Outlier>,
    /// The lines along the grid's edges and the outliers' edges, rising.
    row_lines: Vec<usize>,
    col_lines: Vec<usize>,
    /// The sum north-west of each crossing of those lines.
    north_west: Vec<Vec<u64>>,
}

/// An outlier, by the numbers of the lines along its north and west edges.
#[derive(Clone, Copy)]
struct Outlier {
    top: usize,
    left: usize,
}

/// The nearest sum on one side that the placements allow, and where to look for it.
#[derive(Clone)]
pub(super) struct Bound {
    pub(super) sum: u64,
    pub(super) corridor: Corridor,
}

/// Sides for the first few outliers.
#[derive(Clone, Copy, Default)]
struct Placement {
    placed: usize,
    north_east_outliers: u64,
    /// The south-west outliers force this sum to their side, and all later cells west of this line.
    south_west: u64,
    edge: usize,
}

/// A sum that a placement allows. The least is best: the nearest, then the deepest in its corridor.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    distance: u64,
    room: Reverse<u64>,
    sum: u64,
    north_east_outliers: u64,
}

impl<'a> Outliers<'a> {
    /// The placements of the cells above `heavy` or not divisible by `stride`, if those are few.
    pub(super) fn new(weights: &'a Weights, stride: u64, heavy: u64) -> Option<Self> {
        let places = with_cells!(weights.cells(), cells => outlier_places(cells, stride, heavy));
        if places.len() > MOST_CELLS {
            return None;
        }
        let (rows, cols) = (weights.rows(), weights.cols());
        let row_lines = lines_round(places.iter().map(|place| place / cols), rows);
        let col_lines = lines_round(places.iter().map(|place| place % cols), cols);
        let outlier = |place: &usize| Outlier {
            top: row_lines.partition_point(|&line| line < place / cols),
            left: col_lines.partition_point(|&line| line < place % cols),
        };
        let mut outliers: Vec<Outlier> = places.iter().map(outlier).collect();
        outliers.sort_by_key(|outlier| (outlier.top, Reverse(outlier.left)));
        let north_west = sums_to_crossings(weights, &row_lines, &col_lines);
        Some(Outliers { weights, stride, outliers, row_lines, col_lines, north_west })
    }

    pub(super) fn stride(&self) -> u64 {
        self.stride
    }

    /// The row and column of each.
    pub(super) fn cells(&self) -> impl Iterator<Item = (usize, usize)> {
        self.outliers.iter().map(|cell| (self.row_lines[cell.top], self.col_lines[cell.left]))
    }

    /// The nearest sums at or beyond `bounds` that some placement allows, unless those are too many.
    pub(super) fn bounds(&self, bounds: Sides<u64>, meter: &Meter) -> Result<Option<Sides<Bound>>> {
        let (mut below, mut above) = (None, None);
        for (number, placement) in self.all().enumerate() {
            if number == MOST_PLACEMENTS {
                return Ok(None);
            }
            meter.spend(20 + 4 * self.outliers.len() as u64)?;
            let candidates = self.candidates(placement, bounds);
            below = below.into_iter().chain(candidates.below).min();
            above = above.into_iter().chain(candidates.above).min();
        }
        Ok(below
            .zip(above)
            .map(|(below, above)| Sides { below: self.bound(below), above: self.bound(above) }))
    }

    fn all(&self) -> impl Iterator<Item = Placement> {
        let mut open = vec![Placement::default()];
        std::iter::from_fn(move || {
            let mut placement = open.pop()?;
            while let Some(&Outlier { top, left }) = self.outliers.get(placement.placed) {
                let bit = 1 << placement.placed;
                placement.placed += 1;
                if left >= placement.edge {
                    let forced = self.sum(top..self.row_lines.len() - 1, placement.edge..left + 1);
                    open.push(Placement {
                        south_west: placement.south_west + forced,
                        edge: left + 1,
                        ..placement
                    });
                    placement.north_east_outliers |= bit;
                }
            }
            Some(placement)
        })
    }

    fn candidates(&self, placement: Placement, bounds: Sides<u64>) -> Sides<Option<Candidate>> {
        let Placement { north_east_outliers, south_west, .. } = placement;
        let (least, most) =
            (self.least_sum(north_east_outliers), self.weights.total() - south_west);
        let candidate = |sum: u64, bound: u64| Candidate {
            distance: sum.abs_diff(bound),
            room: Reverse((sum - least).min(most - sum)),
            sum,
            north_east_outliers,
        };
        let whole_strides = |length: u64| length - length % self.stride;
        let below =
            bounds.below.min(most).checked_sub(least).map(|rise| least + whole_strides(rise));
        let above =
            most.checked_sub(bounds.above.max(least)).map(|fall| most - whole_strides(fall));
        Sides {
            below: below.map(|sum| candidate(sum, bounds.below)),
            above: above.map(|sum| candidate(sum, bounds.above)),
        }
    }

    /// The sum that these outliers force to the north-east side.
    fn least_sum(&self, north_east_outliers: u64) -> u64 {
        let (mut sum, mut edge) = (0, self.col_lines.len() - 1);
        for (number, &Outlier { top, left }) in self.outliers.iter().enumerate().rev() {
            if north_east_outliers >> number & 1 == 1 && left < edge {
                sum += self.sum(0..top + 1, left..edge);
                edge = left;
            }
        }
        sum
    }

    fn bound(&self, candidate: Candidate) -> Bound {
        let mut corridor = Corridor::whole(self.weights);
        for (number, (row, col)) in self.cells().enumerate() {
            match candidate.north_east_outliers >> number & 1 {
                1 => corridor.keep_north_east(row, col),
                _ => corridor.keep_south_west(row, col),
            }
        }
        Bound { sum: candidate.sum, corridor }
    }

    /// The sum between these lines.
    fn sum(&self, rows: Range<usize>, cols: Range<usize>) -> u64 {
        let north_of =
            |line: usize| self.north_west[line][cols.end] - self.north_west[line][cols.start];
        north_of(rows.end) - north_of(rows.start)
    }
}

/// The places of the outliers, up to one more than can be handled.
fn outlier_places<T: Weight>(cells: &[T], stride: u64, heavy: u64) -> Vec<usize> {
    let is_outlier = |weight: u64| weight > heavy || !weight.is_multiple_of(stride);
    (0..cells.len()).filter(|&place| is_outlier(cells[place].into())).take(MOST_CELLS + 1).collect()
}

fn lines_round(places: impl Iterator<Item = usize>, end: usize) -> Vec<usize> {
    let mut lines: Vec<usize> =
        places.flat_map(|place| [place, place + 1]).chain([0, end]).collect();
    lines.sort_unstable();
    lines.dedup();
    lines
}

fn sums_to_crossings(weights: &Weights, row_lines: &[usize], col_lines: &[usize]) -> Vec<Vec<u64>> {
    let mut sums = vec![0; col_lines.len()];
    let mut by_line = vec![sums.clone()];
    for band in row_lines.windows(2) {
        for row in band[0]..band[1] {
            let mut west = 0;
            for (sum, cols) in sums[1..].iter_mut().zip(col_lines.windows(2)) {
                west += weights.sum_in_row(row, cols[0]..cols[1]);
                *sum += west;
            }
        }
        by_line.push(sums.clone());
    }
    by_line
}
