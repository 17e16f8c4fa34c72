//! Tries every way to place the few cells that are unlike the rest.
//!
//! A cell is awkward if it is far heavier than most, or if a stride divides all weights but a few
//! and it is one of those. Once each has a side, the borders that remain fill a corridor, and their
//! sums are a whole number of strides above its least. No other sums occur.

use std::{cmp::Reverse, ops::Range};

use super::corridor::Corridor;
use crate::{
    grid::{Weight, Weights, with_cells},
    limits::Result,
    splits::general::{bracket::Sides, divisors::Multiples, ledger::Ledger},
};

/// A case has one bit for each awkward cell.
const MOST_CELLS: usize = 64;
const MOST_CASES: usize = 1 << 18;

/// The awkward cells of a grid, and the sums of the rectangles between them.
pub(in crate::splits::general) struct Cases<'a> {
    weights: &'a Weights,
    stride: u64,
    /// North first, then east first, so each comes after all that can force it south-west.
    spots: Vec<Spot>,
    /// The lines along the grid's edges and the awkward cells' edges, rising.
    row_lines: Vec<usize>,
    col_lines: Vec<usize>,
    /// The sum north-west of each crossing of those lines.
    north_west: Vec<Vec<u64>>,
}

/// An awkward cell, by the numbers of the lines along its north and west edges.
#[derive(Clone, Copy)]
struct Spot {
    top: usize,
    left: usize,
}

/// The nearest sum on one side that the cases allow, and where to look for it.
#[derive(Clone)]
pub(in crate::splits::general) struct Lead {
    pub(in crate::splits::general) sum: u64,
    pub(in crate::splits::general) corridor: Corridor,
}

/// Sides for the first few spots.
#[derive(Clone, Copy, Default)]
struct Case {
    placed: usize,
    north_east_spots: u64,
    /// The south-west spots force this sum to their side, and all later cells west of this line.
    south_west: u64,
    edge: usize,
}

/// A sum that a case allows. The least is the best: the nearest, then the deepest in its corridor.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    distance: u64,
    room: Reverse<u64>,
    sum: u64,
    north_east_spots: u64,
}

impl<'a> Cases<'a> {
    /// The cases of the cells above `heavy` or not divisible by `stride`, if those are few.
    pub(in crate::splits::general) fn new(
        weights: &'a Weights,
        stride: u64,
        heavy: u64,
    ) -> Option<Self> {
        let places = with_cells!(weights.cells(), cells => awkward_places(cells, stride, heavy));
        if places.len() > MOST_CELLS {
            return None;
        }
        let (rows, cols) = (weights.rows(), weights.cols());
        let row_lines = lines_round(places.iter().map(|place| place / cols), rows);
        let col_lines = lines_round(places.iter().map(|place| place % cols), cols);
        let spot = |place: &usize| Spot {
            top: row_lines.partition_point(|&line| line < place / cols),
            left: col_lines.partition_point(|&line| line < place % cols),
        };
        let mut spots: Vec<Spot> = places.iter().map(spot).collect();
        spots.sort_by_key(|spot| (spot.top, Reverse(spot.left)));
        let north_west = sums_to_crossings(weights, &row_lines, &col_lines);
        Some(Cases { weights, stride, spots, row_lines, col_lines, north_west })
    }

    /// The nearest sums at or beyond `bounds` that some case allows, unless the cases are too many.
    pub(in crate::splits::general) fn leads(
        &self,
        bounds: Sides<u64>,
        ledger: &Ledger,
    ) -> Result<Option<Sides<Lead>>> {
        let (mut below, mut above) = (None, None);
        for (number, case) in self.all().enumerate() {
            if number == MOST_CASES {
                return Ok(None);
            }
            ledger.spend(20 + 4 * self.spots.len() as u64)?;
            let candidates = self.candidates(case, bounds);
            below = below.into_iter().chain(candidates.below).min();
            above = above.into_iter().chain(candidates.above).min();
        }
        Ok(below
            .zip(above)
            .map(|(below, above)| Sides { below: self.lead(below), above: self.lead(above) }))
    }

    fn all(&self) -> impl Iterator<Item = Case> {
        let mut open = vec![Case::default()];
        std::iter::from_fn(move || {
            let mut case = open.pop()?;
            while let Some(&Spot { top, left }) = self.spots.get(case.placed) {
                let bit = 1 << case.placed;
                case.placed += 1;
                if left >= case.edge {
                    let forced = self.sum(top..self.row_lines.len() - 1, case.edge..left + 1);
                    open.push(Case {
                        south_west: case.south_west + forced,
                        edge: left + 1,
                        ..case
                    });
                    case.north_east_spots |= bit;
                }
            }
            Some(case)
        })
    }

    fn candidates(&self, case: Case, bounds: Sides<u64>) -> Sides<Option<Candidate>> {
        let Case { north_east_spots, south_west, .. } = case;
        let (least, most) = (self.least_sum(north_east_spots), self.weights.total() - south_west);
        let candidate = |sum: u64, bound: u64| Candidate {
            distance: sum.abs_diff(bound),
            room: Reverse((sum - least).min(most - sum)),
            sum,
            north_east_spots,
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

    /// The sum that these spots force to the north-east side.
    fn least_sum(&self, north_east_spots: u64) -> u64 {
        let (mut sum, mut edge) = (0, self.col_lines.len() - 1);
        for (number, &Spot { top, left }) in self.spots.iter().enumerate().rev() {
            if north_east_spots >> number & 1 == 1 && left < edge {
                sum += self.sum(0..top + 1, left..edge);
                edge = left;
            }
        }
        sum
    }

    fn lead(&self, candidate: Candidate) -> Lead {
        let mut corridor = Corridor::whole(self.weights);
        for (number, spot) in self.spots.iter().enumerate() {
            let (row, col) = (self.row_lines[spot.top], self.col_lines[spot.left]);
            match candidate.north_east_spots >> number & 1 {
                1 => corridor.keep_north_east(row, col),
                _ => corridor.keep_south_west(row, col),
            }
        }
        Lead { sum: candidate.sum, corridor }
    }

    /// The sum between these lines.
    fn sum(&self, rows: Range<usize>, cols: Range<usize>) -> u64 {
        let north_of =
            |line: usize| self.north_west[line][cols.end] - self.north_west[line][cols.start];
        north_of(rows.end) - north_of(rows.start)
    }
}

/// The places of the awkward cells, up to one more than can be handled.
fn awkward_places<T: Weight>(cells: &[T], stride: u64, heavy: u64) -> Vec<usize> {
    let multiples = Multiples::of(stride);
    let is_awkward = |weight: u64| weight > heavy || !multiples.contains(weight);
    (0..cells.len()).filter(|&place| is_awkward(cells[place].into())).take(MOST_CELLS + 1).collect()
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
