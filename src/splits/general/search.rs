//! Gives the quick methods and the complete one their turns.

use super::{
    block::{Block, Trimmed},
    bracket::{Bracket, Goal, Sides},
    complete::{Meeting, UNITS_A_CORNER},
    divisors::Sample,
    ledger::{Claim, Ledger},
    quick::{
        cases::Cases,
        corridor::Corridor,
        nudge::{Nudge, ROUNDS},
    },
};
use crate::{grid::Weights, limits::Result};

/// A search holds about a dozen numbers for each row, in cuts and corridors.
const BYTES_A_ROW: u64 = 64;
/// A weight this many times an ordinary one leaves gaps that nudging may not close.
const HEAVY: u64 = 64;
/// Sweeps that hold so many runs, with so many steps left, are likely to run out of memory.
const SWOLLEN_RUNS: u64 = 1 << 22;
const SWOLLEN_STEPS: usize = 8;

pub(super) struct Search<'a> {
    weights: &'a Weights,
    divisor: u64,
    /// A number that divides nearly all the weights.
    pub(super) stride: u64,
    pub(super) bracket: Bracket,
    /// Where to look for each of the bracket's bounds.
    corridors: Sides<Corridor>,
    /// The grid with its light cells emptied, if it has heavy ones and too many to try each case.
    heavy_cells: Option<Weights>,
    rounds: usize,
    spent_nudging: u64,
    ledger: &'a Ledger<'a>,
    memory: Claim<'a>,
}

impl<'a> Search<'a> {
    pub(super) fn new(weights: &'a Weights, goal: Goal, ledger: &'a Ledger) -> Result<Self> {
        Ok(Search {
            memory: ledger.claim(BYTES_A_ROW * weights.rows() as u64)?,
            heavy_cells: None,
            weights,
            divisor: goal.divisor,
            stride: goal.divisor,
            bracket: Bracket::new(weights, goal),
            corridors: Sides { below: Corridor::whole(weights), above: Corridor::whole(weights) },
            rounds: 0,
            spent_nudging: 0,
            ledger,
        })
    }

    /// Works until the bracket is settled.
    pub(super) fn run(&mut self) -> Result<()> {
        self.nudge()?;
        if !self.bracket.is_settled() {
            self.study_the_weights()?;
            self.nudge()?;
        }
        if self.bracket.is_settled() { Ok(()) } else { self.decide() }
    }

    /// Plays the next round of nudging, toward each bound that is worth reaching.
    pub(super) fn nudge(&mut self) -> Result<()> {
        let Search { weights, divisor, ledger, .. } = *self;
        let (nudge, before) =
            (Nudge { weights, divisor, round: self.rounds, ledger }, ledger.work());
        let Sides { below, above } = self.bracket.bounds;
        let aims = [(below, &self.corridors.below), (above, &self.corridors.above)];
        for &(wanted, corridor) in &aims[..if below == above { 1 } else { 2 }] {
            if self.bracket.wants(wanted) {
                nudge.toward(wanted, corridor, &mut self.bracket)?;
            }
            if let Some(heavy_cells) = &self.heavy_cells
                && self.bracket.wants(wanted)
                && let Some(corridor) = nudge.steer(wanted, heavy_cells)?
            {
                nudge.toward(wanted, &corridor, &mut self.bracket)?;
            }
        }
        self.rounds += 1;
        self.spent_nudging += ledger.work() - before;
        Ok(())
    }

    /// Chooses the stride, and deals with the cells that are unlike the rest.
    fn study_the_weights(&mut self) -> Result<()> {
        let sample = Sample::of(self.weights);
        let mut strides = sample.strides();
        strides.retain(|&stride| stride > self.divisor);
        self.stride = strides.first().copied().unwrap_or(self.divisor);
        let heavy = sample.ordinary_weight().saturating_mul(HEAVY);
        if heavy < self.weights.heaviest() {
            if self.try_strides(&strides, heavy)? || self.try_cases(self.divisor, heavy)? {
                return Ok(());
            }
            self.set_apart_cells_above(heavy)?;
        }
        self.try_strides(&strides, u64::MAX).map(drop)
    }

    fn set_apart_cells_above(&mut self, heavy: u64) -> Result<()> {
        let weights = self.weights;
        self.memory.grow(Block::whole(weights).area() * weights.bytes_a_cell())?;
        let if_heavy = |row, col| (weights.at(row, col) > heavy).then_some((row, col));
        self.heavy_cells = Some(weights.rearranged(weights.rows(), weights.cols(), if_heavy)?);
        Ok(())
    }

    fn try_strides(&mut self, strides: &[u64], heavy: u64) -> Result<bool> {
        for &stride in strides {
            if self.try_cases(stride, heavy)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// If the awkward cells are few enough, takes their bounds and corridors, and starts afresh.
    pub(super) fn try_cases(&mut self, stride: u64, heavy: u64) -> Result<bool> {
        self.ledger.spend(Block::whole(self.weights).area())?;
        let Some(cases) = Cases::new(self.weights, stride, heavy) else { return Ok(false) };
        let Some(Sides { below, above }) = cases.leads(self.bracket.bounds, self.ledger)? else {
            return Ok(false);
        };
        self.bracket.bounds = Sides { below: below.sum, above: above.sum };
        self.corridors = Sides { below: below.corridor, above: above.corridor };
        self.rounds = 0;
        Ok(true)
    }

    /// Runs the complete method, and lets nudging keep pace with it.
    fn decide(&mut self) -> Result<()> {
        let (part, mut meeting) = self.meeting()?;
        let least_work = part.block.area() * UNITS_A_CORNER;
        while meeting.steps_left() > 0 {
            if self.is_time_to_nudge(&meeting, least_work) {
                self.nudge()?;
                if self.bracket.is_settled() {
                    return Ok(());
                }
            } else {
                meeting.advance()?;
            }
        }
        self.conclude(&part, meeting)
    }

    fn is_time_to_nudge(&self, meeting: &Meeting, least_work: u64) -> bool {
        // The next round costs about three times as much as all before it.
        let is_behind = 4 * self.spent_nudging < self.ledger.work() + least_work;
        let is_swollen = || meeting.steps_left() > SWOLLEN_STEPS && meeting.runs() > SWOLLEN_RUNS;
        self.rounds < ROUNDS && (is_behind || is_swollen())
    }

    pub(super) fn meeting(&self) -> Result<(Trimmed<'a>, Meeting<'a>)> {
        let window = self.bracket.window();
        let part = Block::whole(self.weights).trimmed(&window);
        let [least, most] =
            [window.start(), window.end()].map(|sum| sum.saturating_sub(part.settled));
        let meeting = Meeting::new(part.block.clone(), least..=most, self.stride, self.ledger)?;
        Ok((part, meeting))
    }

    /// Offers the bracket the nearest borders of a finished meeting, which leaves none nearer.
    pub(super) fn conclude(&mut self, part: &Trimmed, meeting: Meeting) -> Result<()> {
        let (window, Sides { below, above }) = (self.bracket.window(), self.bracket.bounds);
        let within = |sum: u64| i128::from(sum) - i128::from(part.settled);
        let nearest = [
            meeting.greatest(within(*window.start())..=within(below))?,
            meeting.least(within(above)..=within(*window.end()))?,
        ];
        let tracer = meeting.into_tracer();
        for crossing in nearest.into_iter().flatten() {
            self.bracket.offer(part.settled + crossing.north_east, || {
                let mut cuts = part.outer_cuts();
                tracer.trace(crossing, &mut cuts).map(|()| cuts)
            })?;
        }
        Ok(())
    }
}
