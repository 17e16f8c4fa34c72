//! Gives the heaviest undecided cell each side in turn, depth first.
//!
//! The borders that agree with the choices so far fill a corridor. Its two edges are borders too,
//! with its least and its greatest sum, so it is searched further only if they straddle the goal.

use std::ops::Range;

use super::{
    bracket::{Bracket, Sides},
    outliers::Outliers,
};
use crate::{
    grid::Weights,
    limits::{Lease, Meter, Result},
};

const UNITS_A_NODE: u64 = 100;
const UNITS_A_CHANGED_ROW: u64 = 20;

pub(super) struct BranchAndBound<'a> {
    weights: &'a Weights,
    /// The cells that the stride does not divide, if they are few. They get their sides first,
    /// which fixes the remainder of the sum.
    strays: Option<Outliers<'a>>,
    /// The present corridor.
    rows: Vec<Row>,
    /// Each row that was changed on the way to it, as it was before.
    trail: Vec<(usize, Row)>,
    /// The branches not yet taken, the next one last.
    open: Vec<Branch>,
    meter: &'a Meter,
    memory: Lease,
    /// The most entries that `trail` and `open` have had together.
    deepest: usize,
}

/// The undecided cells of a row.
#[derive(Clone)]
struct Row {
    cols: Range<u32>,
    /// The heaviest of them, or 0 if there are none.
    heaviest: u64,
    heaviest_col: u32,
}

/// A side for one cell, in the corridor that had this length of trail.
struct Branch {
    trail: usize,
    choice: Option<Choice>,
    /// The sums of the edges of the corridor that results.
    sums: Sides<u64>,
}

#[derive(Clone, Copy)]
struct Choice {
    row: usize,
    col: u32,
    is_north_east: bool,
}

impl<'a> BranchAndBound<'a> {
    pub(super) fn new(weights: &'a Weights, stride: u64, meter: &'a Meter) -> Result<Self> {
        let memory = meter.keep((weights.rows() * size_of::<Row>()) as f64)?;
        meter.spend((weights.rows() * weights.cols()) as u64)?;
        let strays = Outliers::new(weights, stride, u64::MAX);
        let sums = Sides { below: 0, above: weights.total() };
        let (rows, trail, open) = (vec![], vec![], vec![Branch { trail: 0, choice: None, sums }]);
        Ok(BranchAndBound { weights, strays, rows, trail, open, meter, memory, deepest: 0 })
    }

    /// Takes the next branch. When none is left, `bracket` has the nearest sums and is settled.
    pub(super) fn advance(&mut self, bracket: &mut Bracket) -> Result<()> {
        let Some(Branch { trail, choice, sums }) = self.open.pop() else {
            bracket.close();
            return Ok(());
        };
        self.meter.spend(UNITS_A_NODE + self.rows.len() as u64)?;
        for (row, before) in self.trail.drain(trail..).rev() {
            self.rows[row] = before;
        }
        match choice {
            Some(choice) => self.narrow(choice)?,
            None => {
                let whole = |row| self.row(row, 0..self.weights.cols() as u32);
                self.rows = (0..self.weights.rows()).map(whole).collect::<Result<_>>()?;
            }
        }
        bracket.offer(sums.below, || Ok(self.rows.iter().map(|row| row.cols.end).collect()))?;
        bracket.offer(sums.above, || Ok(self.rows.iter().map(|row| row.cols.start).collect()))?;
        match self.next_cell(sums, bracket) {
            Some((row, col)) => self.branch(row, col, sums, bracket.bounds),
            None => Ok(()),
        }
    }

    /// The row and column of the cell to branch on, unless the corridor has no sum that is wanted.
    fn next_cell(&self, sums: Sides<u64>, bracket: &Bracket) -> Option<(usize, u32)> {
        let goal = bracket.bounds;
        if sums.above <= goal.below || goal.above <= sums.below {
            return None;
        }
        if let Some(strays) = &self.strays {
            let mut cells = strays.cells().map(|(row, col)| (row, col as u32));
            if let Some(undecided) = cells.find(|(row, col)| self.rows[*row].cols.contains(col)) {
                return Some(undecided);
            }
            let below = goal.below - (goal.below - sums.below) % strays.stride();
            let above = goal.above + (sums.above - goal.above) % strays.stride();
            if !bracket.wants(below) && !bracket.wants(above) {
                return None;
            }
        }
        let (row, cells) = self.rows.iter().enumerate().max_by_key(|(_, row)| row.heaviest)?;
        Some((row, cells.heaviest_col))
    }

    /// Opens both sides of a cell. The one with more room round `goal` goes first.
    fn branch(&mut self, row: usize, col: u32, sums: Sides<u64>, goal: Sides<u64>) -> Result<()> {
        let mut branches = [true, false].map(|is_north_east| {
            let choice = Choice { row, col, is_north_east };
            let forced = |(row, cols): (usize, Range<u32>)| {
                self.weights.sum_in_row(row, cols.start as usize..cols.end as usize)
            };
            let forced: u64 = self.forced_by(choice).map(forced).sum();
            let sums = match is_north_east {
                true => Sides { below: sums.below + forced, ..sums },
                false => Sides { above: sums.above - forced, ..sums },
            };
            Branch { trail: self.trail.len(), choice: Some(choice), sums }
        });
        branches.sort_by_key(|Branch { sums, .. }| {
            goal.below.saturating_sub(sums.below).min(sums.above.saturating_sub(goal.above))
        });
        self.open.extend(branches);
        let entries = self.trail.len() + self.open.len();
        let new = entries.saturating_sub(self.deepest);
        self.deepest += new;
        self.meter.grow(&mut self.memory, 2 * (new * size_of::<Branch>()) as u64)
    }

    /// The undecided cells that go to the same side as the chosen one, row by row away from it.
    fn forced_by(&self, choice: Choice) -> impl Iterator<Item = (usize, Range<u32>)> {
        (0..).map_while(move |away| {
            let row = match choice.is_north_east {
                true => choice.row.checked_sub(away)?,
                false => choice.row + away,
            };
            let Range { start, end } = self.rows.get(row)?.cols;
            let cols = if choice.is_north_east { choice.col..end } else { start..choice.col + 1 };
            (!cols.is_empty()).then_some((row, cols))
        })
    }

    fn narrow(&mut self, choice: Choice) -> Result<()> {
        for (row, forced) in Vec::from_iter(self.forced_by(choice)) {
            let before = self.rows[row].clone();
            let Range { start, end } = before.cols;
            let cols = if choice.is_north_east { start..forced.start } else { forced.end..end };
            self.meter.spend(UNITS_A_CHANGED_ROW + forced.len() as u64)?;
            self.rows[row] = match cols.contains(&before.heaviest_col) {
                true => Row { cols, ..before },
                false => self.row(row, cols)?,
            };
            self.trail.push((row, before));
        }
        Ok(())
    }

    fn row(&self, row: usize, cols: Range<u32>) -> Result<Row> {
        self.meter.spend(cols.len() as u64)?;
        let weights = cols.clone().map(|col| (self.weights.at(row, col as usize), col));
        let (heaviest, heaviest_col) = weights.max_by_key(|&(weight, _)| weight).unwrap_or((0, 0));
        Ok(Row { cols, heaviest, heaviest_col })
    }
}
