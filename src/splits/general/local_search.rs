//! Bends a slanted border until it has a wanted sum, or nearly.
//!
//! Pinned at some of its corners, a border crosses a chain of blocks, and its way across each can
//! be changed without regard to the others.

use std::ops::Range;

use super::{
    block::Block,
    bracket::Bracket,
    corridor::{Corridor, DIAGONAL, Slanted},
    meet_in_the_middle::{UNITS_A_CORNER, cut_to_sum, sums_around},
};
use crate::{
    grid::Weights,
    limits::{Meter, Result},
    splits::differencing::{Differencing, ROUNDS, width},
};

/// The slope of each round. A new one steers clear of whatever stopped the last.
pub(super) const SLOPES: [i64; ROUNDS] =
    [DIAGONAL, DIAGONAL, 13, 20, 15, 17, DIAGONAL, 15, 17, DIAGONAL];

/// One try, about four times as thorough as that of the round before.
pub(super) struct LocalSearch<'a> {
    pub(super) weights: &'a Weights,
    pub(super) divisor: u64,
    pub(super) round: usize,
    pub(super) slope: i64,
    pub(super) meter: &'a Meter,
}

impl<'a> LocalSearch<'a> {
    /// Offers `bracket` the borders that it finds nearest to `wanted`, which `corridor` spans.
    pub(super) fn toward(
        &self,
        wanted: u64,
        corridor: &Corridor,
        bracket: &mut Bracket,
    ) -> Result<()> {
        let base = corridor.slanted(self.weights, wanted, self.slope);
        bracket.offer(base.sum, || Ok(base.cuts.clone()))?;
        let Some(row) = base.stopped_in else { return Ok(()) };
        let mut over = base.cuts.clone();
        over[row] -= 1;
        bracket.offer(base.sum + self.weights.at(row, over[row] as usize), || Ok(over))?;
        self.meter.spend(Block::whole(self.weights).area() / 4)?;
        if !bracket.wants(wanted) {
            return Ok(());
        }
        let mut lists = self.block_sums(&base, row, wanted - base.sum)?;
        for pick in lists.nearest(0)? {
            let sum = (i128::from(wanted) + pick.excess) as u64;
            bracket.offer(sum, || self.bent(&base, lists.changes(pick)?))?;
        }
        Ok(())
    }

    /// A corridor that spans `wanted` with every heavy cell placed, if one is found.
    ///
    /// Light cells crowd heavy ones out of a block's nearest sums, so this bends a border in
    /// `heavy_cells`, a copy of the grid without them. The light ones then make up the rest.
    pub(super) fn place_heavy_cells(
        &self,
        wanted: u64,
        heavy_cells: &'a Weights,
    ) -> Result<Option<Corridor>> {
        let base = Corridor::whole(self.weights).slanted(self.weights, wanted, self.slope);
        let Some(row) = base.stopped_in else { return Ok(None) };
        self.meter.spend(Block::whole(self.weights).area())?;
        let coarse = LocalSearch { weights: heavy_cells, ..*self };
        let mut lists = coarse.block_sums(&base, row, wanted - base.sum)?;
        for pick in lists.nearest(0)? {
            let corridor = Corridor::round(&coarse.bent(&base, lists.changes(pick)?)?, heavy_cells);
            self.meter.spend(Block::whole(self.weights).area())?;
            if corridor.spans(self.weights, wanted) {
                return Ok(Some(corridor));
            }
        }
        Ok(None)
    }

    fn units_a_block(&self) -> u64 {
        (64 * width(self.round) as u64).min(1 << 24)
    }

    /// Halves the border into segments until the sums of their blocks are cheap to list. Those
    /// near `row`, where the border fell short, come first: their weights are most like the gap.
    fn block_sums(
        &self,
        base: &Slanted,
        row: usize,
        shortfall: u64,
    ) -> Result<Differencing<'a, Block<'a>>> {
        let mut lists = Differencing::new(shortfall, self.round, self.meter)?;
        let souths: Vec<usize> =
            (0..).zip(&base.cuts).map(|(row, &cut)| row + cut as usize).collect();
        let mut segments = Vec::new();
        segments.push(0..Block::whole(self.weights).steps());
        while !lists.is_full()
            && let Some(steps) = segments.pop()
        {
            let block = self.block_crossed(&steps, &souths);
            if block.area() > 0 && !self.try_block(block, base, &mut lists)? {
                let middle = steps.start.midpoint(steps.end);
                let (first, second) = (steps.start..middle, middle..steps.end);
                segments.extend(if souths[row] < middle {
                    [second, first]
                } else {
                    [first, second]
                });
            }
        }
        Ok(lists)
    }

    /// The block that these steps of a border cross, given which of its steps go south.
    fn block_crossed(&self, steps: &Range<usize>, souths: &[usize]) -> Block<'a> {
        let row_after = |steps: usize| souths.partition_point(|&south| south < steps);
        let rows = row_after(steps.start)..row_after(steps.end);
        Block { weights: self.weights, cols: steps.start - rows.start..steps.end - rows.end, rows }
    }

    /// Adds the block's sums to `lists`, unless they cost too much to list.
    fn try_block(
        &self,
        block: Block<'a>,
        base: &Slanted,
        lists: &mut Differencing<Block<'a>>,
    ) -> Result<bool> {
        let budget = self.units_a_block();
        if block.area() * UNITS_A_CORNER > budget {
            return Ok(false);
        }
        let aim = block.north_east_sum(&base.cuts);
        match sums_around(&block, aim, width(self.round), self.divisor, budget, self.meter)? {
            Some(sums) if sums.len() > 1 => lists.add(block, sums, aim).map(|()| true),
            listed => Ok(listed.is_some()),
        }
    }

    fn bent(&self, base: &Slanted, changes: Vec<(&Block, u64)>) -> Result<Vec<u32>> {
        let mut cuts = base.cuts.clone();
        for (block, sum) in changes {
            cut_to_sum(block.clone(), sum, self.divisor, &mut cuts, self.meter)?;
        }
        Ok(cuts)
    }
}
