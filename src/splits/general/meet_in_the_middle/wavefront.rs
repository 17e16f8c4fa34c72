//! The sums of all part-borders from one corner of a block, a step longer each time.

use std::ops::RangeInclusive;

use super::sums::{Progression, Sums};
use crate::{
    limits::{Lease, Meter, Result},
    splits::general::block::Block,
};

pub(in crate::splits::general) const UNITS_A_CORNER: u64 = 20;

/// The corner that a wavefront starts from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Start {
    /// It counts south-west sums.
    NorthWest,
    /// It sees the block turned half round, and so counts north-east sums.
    SouthEast,
}

/// All directions here are as the wavefront sees them: it starts north-west, and counts south-west.
pub(super) struct Wavefront<'a> {
    block: Block<'a>,
    start: Start,
    /// Part-borders that cannot end with a sum in here may be dropped.
    window: RangeInclusive<u64>,
    steps: usize,
    /// For each number of steps south, the corner that the other steps bound east to.
    corners: Vec<Corner>,
    scratch: Vec<Progression>,
    meter: &'a Meter,
    memory: Lease,
}

pub(super) struct Corner {
    /// What the part-borders that end here have to their west.
    pub(super) sums: Sums,
    /// The sum of all rows to the south, which is the most that the rest of a border can add.
    pub(super) south: u64,
    /// The part of that to the west, which is the least.
    south_west: u64,
    /// The part of that in the next row, which a step south adds.
    next_row: u64,
    bytes: u64,
}

impl<'a> Wavefront<'a> {
    pub(super) fn new(
        block: Block<'a>,
        start: Start,
        window: RangeInclusive<u64>,
        stride: u64,
        meter: &'a Meter,
    ) -> Result<Self> {
        let rows = block.rows.len();
        let memory = meter.keep(((rows + 1) * size_of::<Corner>()) as f64)?;
        let unreached =
            |_| Corner { sums: Sums::none(stride), south: 0, south_west: 0, next_row: 0, bytes: 0 };
        let corners = (0..=rows).map(unreached).collect();
        let mut wavefront = Wavefront {
            block,
            start,
            window,
            steps: 0,
            corners,
            scratch: Vec::new(),
            meter,
            memory,
        };
        for row in (0..rows).rev() {
            let in_row = wavefront
                .block
                .weights
                .sum_in_row(wavefront.row(row), wavefront.block.cols.clone());
            wavefront.corners[row].south = wavefront.corners[row + 1].south + in_row;
        }
        wavefront.corners[0].sums = Sums::zero(stride);
        Ok(wavefront)
    }

    pub(super) fn steps(&self) -> usize {
        self.steps
    }

    /// The steps south that a part-border of the present length can have.
    pub(super) fn souths(&self) -> RangeInclusive<usize> {
        self.steps.saturating_sub(self.block.cols.len())..=self.steps.min(self.block.rows.len())
    }

    pub(super) fn corner(&self, south: usize) -> &Corner {
        &self.corners[south]
    }

    pub(super) fn runs(&self) -> u64 {
        self.souths().map(|south| self.corners[south].sums.runs()).sum()
    }

    /// Makes every part-border a step longer.
    pub(super) fn advance(&mut self) -> Result<()> {
        self.steps += 1;
        // From the south, so that each corner finds its northern neighbour not yet moved on.
        for south in self.souths().rev() {
            self.move_east(south);
            self.update_sums(south)?;
        }
        if let Some(left_behind) = self.souths().start().checked_sub(1) {
            let corner = &mut self.corners[left_behind];
            corner.sums.classes = Vec::new();
            self.memory.shrink(std::mem::take(&mut corner.bytes));
        }
        Ok(())
    }

    fn move_east(&mut self, south: usize) {
        let (rows, east) = (self.block.rows.len(), self.steps - south);
        if east > 0 && south < rows {
            self.corners[south].next_row += self.weight(south, east - 1);
        }
        self.corners[south].south_west = match south.checked_sub(1) {
            Some(north) => self.corners[north].south_west - self.corners[north].next_row,
            None => {
                let column: u64 = (0..rows).map(|row| self.weight(row, east - 1)).sum();
                self.corners[0].south_west + column
            }
        };
    }

    fn update_sums(&mut self, south: usize) -> Result<()> {
        let (to_north, rest) = self.corners.split_at_mut(south);
        let (corner, mut work) = (&mut rest[0], UNITS_A_CORNER);
        let Some(most) = self.window.end().checked_sub(corner.south_west) else {
            corner.sums.classes.clear();
            return self.meter.spend(work);
        };
        corner.sums.drop_above(most);
        if let Some(north) = to_north.last().filter(|north| !north.sums.classes.is_empty()) {
            // Merging holds a copy of the old runs, and room for them and the new ones.
            self.meter.hold((2 * corner.bytes + north.bytes) as f64)?;
            let window = self.window.start().saturating_sub(corner.south)..=most;
            work += corner.sums.absorb(&north.sums, north.next_row, &window, &mut self.scratch);
            if corner.sums.bytes() != corner.bytes {
                self.memory.shrink(std::mem::replace(&mut corner.bytes, corner.sums.bytes()));
                self.meter.grow(&mut self.memory, corner.bytes)?;
            }
        }
        self.meter.spend(work)
    }

    fn row(&self, south: usize) -> usize {
        match self.start {
            Start::NorthWest => self.block.rows.start + south,
            Start::SouthEast => self.block.rows.end - 1 - south,
        }
    }

    fn weight(&self, south: usize, east: usize) -> u64 {
        let col = match self.start {
            Start::NorthWest => self.block.cols.start + east,
            Start::SouthEast => self.block.cols.end - 1 - east,
        };
        self.block.weights.at(self.row(south), col)
    }
}
