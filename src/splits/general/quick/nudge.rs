//! Bends a slanted border until it has a wanted sum, or nearly.
//!
//! Pinned at some of its corners, a border crosses a chain of blocks, and its way across each can
//! be changed without regard to the others.

use std::ops::Range;

use super::{
    corridor::{Corridor, DIAGONAL, Slanted},
    pools::Pools,
};
use crate::{
    grid::Weights,
    limits::Result,
    splits::general::{
        block::Block,
        bracket::Bracket,
        complete::{UNITS_A_CORNER, cut_to_sum, sums_around},
        ledger::Ledger,
    },
};

/// The slope of each round. A new one steers clear of whatever stopped the last.
const SLOPES: [i64; 10] = [DIAGONAL, DIAGONAL, 13, 20, 15, 17, DIAGONAL, 15, 17, DIAGONAL];
pub(in crate::splits::general) const ROUNDS: usize = SLOPES.len();

/// One try, about four times as thorough as that of the round before.
pub(in crate::splits::general) struct Nudge<'a> {
    pub(in crate::splits::general) weights: &'a Weights,
    pub(in crate::splits::general) divisor: u64,
    pub(in crate::splits::general) round: usize,
    pub(in crate::splits::general) ledger: &'a Ledger<'a>,
}

impl<'a> Nudge<'a> {
    /// Offers `bracket` the borders that it finds nearest to `wanted`, which `corridor` spans.
    pub(in crate::splits::general) fn toward(
        &self,
        wanted: u64,
        corridor: &Corridor,
        bracket: &mut Bracket,
    ) -> Result<()> {
        let base = corridor.slanted(self.weights, wanted, SLOPES[self.round]);
        bracket.offer(base.sum, || Ok(base.cuts.clone()))?;
        let Some(row) = base.stopped_in else { return Ok(()) };
        let mut over = base.cuts.clone();
        over[row] -= 1;
        bracket.offer(base.sum + self.weights.at(row, over[row] as usize), || Ok(over))?;
        self.ledger.spend(Block::whole(self.weights).area() / 4)?;
        if !bracket.wants(wanted) {
            return Ok(());
        }
        let mut pools = self.pools(&base, row, wanted - base.sum)?;
        for pick in pools.nearest()? {
            let sum = (i128::from(wanted) + pick.excess) as u64;
            bracket.offer(sum, || self.bent(&base, pools.changes(pick)))?;
        }
        Ok(())
    }

    /// A corridor that spans `wanted` with every heavy cell placed, if one is found.
    ///
    /// Light cells crowd heavy ones out of a block's nearest sums, so this bends a border in
    /// `heavy_cells`, a copy of the grid without them. The light ones then make up the rest.
    pub(in crate::splits::general) fn steer(
        &self,
        wanted: u64,
        heavy_cells: &'a Weights,
    ) -> Result<Option<Corridor>> {
        let base = Corridor::whole(self.weights).slanted(self.weights, wanted, SLOPES[self.round]);
        let Some(row) = base.stopped_in else { return Ok(None) };
        self.ledger.spend(Block::whole(self.weights).area())?;
        let coarse = Nudge { weights: heavy_cells, ..*self };
        let mut pools = coarse.pools(&base, row, wanted - base.sum)?;
        for pick in pools.nearest()? {
            let corridor = Corridor::round(&coarse.bent(&base, pools.changes(pick))?, heavy_cells);
            if corridor.spans(self.weights, wanted) {
                return Ok(Some(corridor));
            }
        }
        Ok(None)
    }

    /// How many sums to keep of a block, or of several together.
    fn width(&self) -> usize {
        16 << (2 * self.round)
    }

    fn most_blocks(&self) -> usize {
        (32 << self.round).min(128).min((1 << 23) / self.width()).max(8)
    }

    fn units_a_block(&self) -> u64 {
        (64 * self.width() as u64).min(1 << 24)
    }

    /// Halves the border into stretches until the sums of their blocks are cheap to list. Those
    /// near `row`, where the border fell short, come first: their weights are most like the gap.
    fn pools(&self, base: &Slanted, row: usize, shortfall: u64) -> Result<Pools<'a, Block<'a>>> {
        let mut pools = Pools::new(shortfall, self.width(), self.ledger)?;
        let souths: Vec<usize> =
            (0..).zip(&base.cuts).map(|(row, &cut)| row + cut as usize).collect();
        let mut stretches = Vec::new();
        stretches.push(0..Block::whole(self.weights).steps());
        while pools.lists() < self.most_blocks()
            && let Some(steps) = stretches.pop()
        {
            let block = self.block_crossed(&steps, &souths);
            if block.area() > 0 && !self.try_block(block, base, &mut pools)? {
                let middle = steps.start.midpoint(steps.end);
                let (first, second) = (steps.start..middle, middle..steps.end);
                stretches.extend(if souths[row] < middle {
                    [second, first]
                } else {
                    [first, second]
                });
            }
        }
        Ok(pools)
    }

    /// The block that these steps of a border cross, given which of its steps go south.
    fn block_crossed(&self, steps: &Range<usize>, souths: &[usize]) -> Block<'a> {
        let row_after = |steps: usize| souths.partition_point(|&south| south < steps);
        let rows = row_after(steps.start)..row_after(steps.end);
        Block { weights: self.weights, cols: steps.start - rows.start..steps.end - rows.end, rows }
    }

    /// Adds the block's sums to `pools`, unless they cost too much to list.
    fn try_block(
        &self,
        block: Block<'a>,
        base: &Slanted,
        pools: &mut Pools<Block<'a>>,
    ) -> Result<bool> {
        let budget = self.units_a_block();
        if block.area() * UNITS_A_CORNER > budget {
            return Ok(false);
        }
        let aim = block.north_east_sum(&base.cuts);
        match sums_around(&block, aim, self.width(), self.divisor, budget, self.ledger)? {
            Some(sums) if sums.len() > 1 => pools.add(block, sums, aim).map(|()| true),
            listed => Ok(listed.is_some()),
        }
    }

    fn bent(&self, base: &Slanted, changes: Vec<(&Block, u64)>) -> Result<Vec<u32>> {
        let mut cuts = base.cuts.clone();
        for (block, sum) in changes {
            cut_to_sum(block.clone(), sum, self.divisor, &mut cuts, self.ledger)?;
        }
        Ok(cuts)
    }
}
