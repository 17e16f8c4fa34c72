//! The borders between two borders, and a slanted one among them with nearly a given sum.

use super::block::Block;
use crate::grid::Weights;

/// The slope of the grid's own diagonal, in the units that [`Corridor::slanted`] takes.
pub(super) const DIAGONAL: i64 = 16;

/// The least and the greatest cut of each row. Neither ever falls.
#[derive(Clone)]
pub(super) struct Corridor {
    west: Vec<u32>,
    east: Vec<u32>,
}

/// A border with many corners, and at most the sum that was wanted.
pub(super) struct Slanted {
    pub(super) cuts: Vec<u32>,
    pub(super) sum: u64,
    /// The row whose next cell could be added, but would pass the wanted sum.
    pub(super) stopped_in: Option<usize>,
}

impl Corridor {
    pub(super) fn whole(weights: &Weights) -> Corridor {
        Corridor {
            west: vec![0; weights.rows()],
            east: vec![weights.cols() as u32; weights.rows()],
        }
    }

    /// The borders that leave every cell of `weights` that has weight on the same side as `cuts`.
    pub(super) fn round(cuts: &[u32], weights: &Weights) -> Corridor {
        let mut corridor = Corridor::whole(weights);
        let (mut west, mut east) = (0, weights.cols());
        for (row, &cut) in cuts.iter().enumerate() {
            let nearest = (west..cut as usize).rfind(|&col| weights.at(row, col) > 0);
            west = nearest.map_or(west, |col| col + 1);
            corridor.west[row] = west as u32;
        }
        for (row, &cut) in cuts.iter().enumerate().rev() {
            east = (cut as usize..east).find(|&col| weights.at(row, col) > 0).unwrap_or(east);
            corridor.east[row] = east as u32;
        }
        corridor
    }

    /// Whether `sum` lies between the north-east sums of its two sides.
    pub(super) fn spans(&self, weights: &Weights, sum: u64) -> bool {
        let grid = Block::whole(weights);
        (grid.north_east_sum(&self.east)..=grid.north_east_sum(&self.west)).contains(&sum)
    }

    pub(super) fn keep_north_east(&mut self, row: usize, col: usize) {
        self.east[..=row].iter_mut().for_each(|cut| *cut = (col as u32).min(*cut));
    }

    pub(super) fn keep_south_west(&mut self, row: usize, col: usize) {
        self.west[row..].iter_mut().for_each(|cut| *cut = (col as u32 + 1).max(*cut));
    }

    /// Slides a line of this slope across the corridor, whose sums must span `wanted`.
    ///
    /// It bisects the line's place, adding up only the strip between two places, which comes to
    /// about one pass over the grid.
    pub(super) fn slanted(&self, weights: &Weights, wanted: u64, slope: i64) -> Slanted {
        let (rows, cols) = (weights.rows(), weights.cols() as i64);
        // Rows times columns is at most 2^28, so these products are far below 2^63.
        let lean = |row| (2 * row as i64 + 1) * cols * slope / (2 * rows as i64 * DIAGONAL);
        let leans: Vec<i64> = (0..rows).map(lean).collect();
        let cut = |row: usize, place: i64| {
            (leans[row] + place).clamp(self.west[row].into(), self.east[row].into()) as usize
        };
        let strip = |row, west, east| weights.sum_in_row(row, cut(row, west)..cut(row, east));

        let mut sum = Block::whole(weights).north_east_sum(&self.east);
        let (mut west, mut east) = (-leans[rows - 1], cols);
        while east - west > 1 {
            let middle = west.midpoint(east);
            match sum + (0..rows).map(|row| strip(row, middle, east)).sum::<u64>() {
                more if more <= wanted => (east, sum) = (middle, more),
                _ => west = middle,
            }
        }
        let mut cuts: Vec<u32> = (0..rows).map(|row| cut(row, east) as u32).collect();
        for row in 0..rows {
            match sum + strip(row, west, east) {
                more if more <= wanted => (cuts[row], sum) = (cut(row, west) as u32, more),
                _ => return Slanted { cuts, sum, stopped_in: Some(row) },
            }
        }
        Slanted { cuts, sum, stopped_in: None }
    }
}
