//! A rectangle of a grid, which a border crosses from corner to corner.

use std::ops::{Range, RangeInclusive};

use crate::{
    grid::Weights,
    limits::{Meter, Result},
};

/// Some rows and columns of a grid. It may have no cells.
#[derive(Clone)]
pub(super) struct Block<'a> {
    pub(super) weights: &'a Weights,
    pub(super) rows: Range<usize>,
    pub(super) cols: Range<usize>,
}

/// The part of a grid where borders of interest can differ.
pub(super) struct Trimmed<'a> {
    pub(super) block: Block<'a>,
    /// The sum outside the block that they all leave on the north-east side.
    pub(super) settled: u64,
}

impl<'a> Block<'a> {
    pub(super) fn whole(weights: &'a Weights) -> Self {
        Block { weights, rows: 0..weights.rows(), cols: 0..weights.cols() }
    }

    pub(super) fn area(&self) -> u64 {
        self.rows.len() as u64 * self.cols.len() as u64
    }

    /// The number of steps in a border across it.
    pub(super) fn steps(&self) -> usize {
        self.rows.len() + self.cols.len()
    }

    pub(super) fn total(&self) -> u64 {
        self.rows.clone().map(|row| self.weights.sum_in_row(row, self.cols.clone())).sum()
    }

    /// Its share of the north-east side of a border that crosses it.
    pub(super) fn north_east_sum(&self, cuts: &[u32]) -> u64 {
        let in_row = |row: usize| self.weights.sum_in_row(row, cuts[row] as usize..self.cols.end);
        self.rows.clone().map(in_row).sum()
    }

    /// The blocks that a border crosses before and after it has gone so far south and east.
    pub(super) fn parted_after(&self, south: usize, east: usize) -> [Block<'a>; 2] {
        let (row, col) = (self.rows.start + south, self.cols.start + east);
        [
            Block { rows: self.rows.start..row, cols: self.cols.start..col, ..*self },
            Block { rows: row..self.rows.end, cols: col..self.cols.end, ..*self },
        ]
    }

    /// Drops the outer rows and columns that every border with a sum in `window` puts on one side.
    pub(super) fn trimmed(
        mut self,
        window: &RangeInclusive<u64>,
        meter: &Meter,
    ) -> Result<Trimmed<'a>> {
        self.keep_north_east(*window.end(), meter)?;
        let before = self.total();
        self.keep_south_west(before.saturating_sub(*window.start()), meter)?;
        Ok(Trimmed { settled: before - self.total(), block: self })
    }

    /// A north-east side of at most `most` reaches only so far along the north and east edges.
    fn keep_north_east(&mut self, most: u64, meter: &Meter) -> Result<()> {
        if self.area() > 0 {
            let Block { weights, rows, cols } = self.clone();
            let north = cols.clone().rev().map(|col| weights.at(rows.start, col));
            let east = rows.clone().map(|row| weights.at(row, cols.end - 1));
            self.cols.start = cols.end - how_many_fit(north, most, meter)?;
            self.rows.end = rows.start + how_many_fit(east, most, meter)?;
        }
        Ok(())
    }

    fn keep_south_west(&mut self, most: u64, meter: &Meter) -> Result<()> {
        if self.area() > 0 {
            let Block { weights, rows, cols } = self.clone();
            let south = cols.clone().map(|col| weights.at(rows.end - 1, col));
            let west = rows.clone().rev().map(|row| weights.at(row, cols.start));
            self.cols.end = cols.start + how_many_fit(south, most, meter)?;
            self.rows.start = rows.end - how_many_fit(west, most, meter)?;
        }
        Ok(())
    }
}

impl Trimmed<'_> {
    /// The cuts of the whole grid, right in every row outside the block.
    pub(super) fn outer_cuts(&self) -> Vec<u32> {
        let Block { weights, rows, cols } = &self.block;
        let cut = |row| if row < rows.end { cols.start } else { weights.cols() };
        (0..weights.rows()).map(|row| cut(row) as u32).collect()
    }
}

fn how_many_fit(weights: impl Iterator<Item = u64>, room: u64, meter: &Meter) -> Result<usize> {
    let take = |room: &mut u64, weight| room.checked_sub(weight).map(|left| *room = left);
    weights.scan(room, take).try_fold(0, |count, ()| meter.spend(1).map(|()| count + 1))
}
