//! The method that always decides: wavefront from both corners, and meet in the middle.
//!
//! Meeting halves the exponent on small grids with huge weights. It also gives a corner of the
//! border, so the rest is found in two smaller blocks, and no wavefront's history is kept.

mod join;
mod sums;
mod wavefront;

use std::ops::RangeInclusive;

use join::Pair;
pub(super) use join::greatest_difference;
pub(super) use sums::Sums;
pub(super) use wavefront::UNITS_A_CORNER;
use wavefront::{Start, Wavefront};

use super::block::Block;
use crate::limits::{Meter, Result};

/// Two wavefronts of one block, on their way to each other.
pub(super) struct MeetInTheMiddle<'a> {
    block: Block<'a>,
    total: u64,
    stride: u64,
    forward: Wavefront<'a>,
    backward: Wavefront<'a>,
    meter: &'a Meter,
}

/// A border across a block, known by its middle corner and the sums of its halves.
#[derive(Clone, Copy)]
pub(super) struct Crossing {
    pub(super) north_east: u64,
    south: usize,
    south_west_before: u64,
    north_east_after: u64,
}

impl<'a> MeetInTheMiddle<'a> {
    /// Looks for the borders whose north-east sum within `block` is in `window`.
    pub(super) fn new(
        block: Block<'a>,
        window: RangeInclusive<u64>,
        stride: u64,
        meter: &'a Meter,
    ) -> Result<Self> {
        let total = block.total();
        let south_west =
            total.saturating_sub(*window.end())..=total.saturating_sub(*window.start());
        let forward = Wavefront::new(block.clone(), Start::NorthWest, south_west, stride, meter)?;
        let backward = Wavefront::new(block.clone(), Start::SouthEast, window, stride, meter)?;
        Ok(MeetInTheMiddle { block, total, stride, forward, backward, meter })
    }

    pub(super) fn steps_left(&self) -> usize {
        self.block.steps() - self.forward.steps() - self.backward.steps()
    }

    pub(super) fn runs(&self) -> u64 {
        self.forward.runs() + self.backward.runs()
    }

    /// Brings the wavefronts a step closer.
    pub(super) fn advance(&mut self) -> Result<()> {
        let behind = self.backward.steps() < self.forward.steps();
        if behind { self.backward.advance() } else { self.forward.advance() }
    }

    /// The border with the greatest of `sums`, which lie in the window, once the wavefronts have met.
    pub(super) fn greatest(&self, sums: RangeInclusive<i128>) -> Result<Option<Crossing>> {
        let (mut least, most, mut best) = (*sums.start(), *sums.end(), None);
        for south in self.forward.souths() {
            let (before, after, north) = self.halves(south);
            let pair = greatest_difference(after, before, least - north, most - north, self.meter)?;
            if let Some(Pair { plus, minus }) = pair {
                let crossing = self.crossing(south, minus, plus);
                (least, best) = (i128::from(crossing.north_east) + 1, Some(crossing));
            }
        }
        Ok(best)
    }

    /// The same for the least of `sums`.
    pub(super) fn least(&self, sums: RangeInclusive<i128>) -> Result<Option<Crossing>> {
        let (least, mut most, mut best) = (*sums.start(), *sums.end(), None);
        for south in self.forward.souths() {
            let (before, after, north) = self.halves(south);
            let pair = greatest_difference(before, after, north - most, north - least, self.meter)?;
            if let Some(Pair { plus, minus }) = pair {
                let crossing = self.crossing(south, plus, minus);
                (most, best) = (i128::from(crossing.north_east) - 1, Some(crossing));
            }
        }
        Ok(best)
    }

    /// Gives up the wavefronts' memory. What it returns sets the block's cuts to a [`Crossing`]'s.
    pub(super) fn into_tracer(self) -> impl Fn(Crossing, &mut [u32]) -> Result<()> {
        let (middle, MeetInTheMiddle { block, stride, meter, .. }) = (self.forward.steps(), self);
        move |crossing, cuts| {
            let [before, after] = block.parted_after(crossing.south, middle - crossing.south);
            let north_east_before = before.total() - crossing.south_west_before;
            cut_to_sum(before, north_east_before, stride, cuts, meter)?;
            cut_to_sum(after, crossing.north_east_after, stride, cuts, meter)
        }
    }

    /// The sets that meet at a corner, and the sum of the rows north of it. A border's north-east
    /// sum is that, less a sum of the first set, plus one of the second.
    fn halves(&self, south: usize) -> (&Sums, &Sums, i128) {
        let before = self.forward.corner(south);
        let after = self.backward.corner(self.block.rows.len() - south);
        (&before.sums, &after.sums, (self.total - before.south).into())
    }

    fn crossing(&self, south: usize, south_west_before: u64, north_east_after: u64) -> Crossing {
        let north = self.total - self.forward.corner(south).south;
        let north_east = north - south_west_before + north_east_after;
        Crossing { north_east, south, south_west_before, north_east_after }
    }
}

/// Sets the cuts of the block's rows to a border with this north-east sum, which must have one.
///
/// The steps halve at each level, so the calls nest at most 30 deep.
pub(super) fn cut_to_sum(
    block: Block,
    north_east: u64,
    stride: u64,
    cuts: &mut [u32],
    meter: &Meter,
) -> Result<()> {
    if north_east == 0 || north_east == block.total() {
        let edge = if north_east == 0 { block.cols.end } else { block.cols.start };
        cuts[block.rows].fill(edge as u32);
        return Ok(());
    }
    let mut meeting = MeetInTheMiddle::new(block, north_east..=north_east, stride, meter)?;
    while meeting.steps_left() > 0 {
        meeting.advance()?;
    }
    let crossing = meeting.greatest(north_east.into()..=north_east.into())?;
    meeting.into_tracer()(crossing.expect("an earlier wavefront reached this sum"), cuts)
}

/// Up to `count` north-east sums of the block on each side of `aim`, which is one of them, or
/// `None` if that takes more than `budget` units. `divisor` must divide every weight.
pub(super) fn sums_around(
    block: &Block,
    aim: u64,
    count: usize,
    divisor: u64,
    budget: u64,
    meter: &Meter,
) -> Result<Option<Vec<u64>>> {
    let deadline = meter.spent() + budget;
    let mut wavefront =
        Wavefront::new(block.clone(), Start::SouthEast, 0..=u64::MAX, divisor, meter)?;
    for _ in 0..block.steps() {
        if meter.spent() > deadline {
            return Ok(None);
        }
        wavefront.advance()?;
    }
    Ok(Some(wavefront.corner(block.rows.len()).sums.around(aim, count)))
}
