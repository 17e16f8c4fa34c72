//! Gives the methods their turns.

use super::{
    block::{Block, Trimmed},
    bracket::{Bracket, Sides},
    branch_and_bound::BranchAndBound,
    corridor::{Corridor, DIAGONAL},
    divisors::WeightSample,
    local_search::{LocalSearch, SLOPES},
    meet_in_the_middle::{MeetInTheMiddle, UNITS_A_CORNER},
    outliers::Outliers,
    reshape::rearranged,
};
use crate::{
    grid::Weights,
    limits::{Lease, Meter, Result},
    splits::differencing::{QUICK_ROUNDS, ROUNDS},
};

/// A search holds about a dozen numbers for each row, in cuts and corridors.
const BYTES_A_ROW: f64 = 64.0;
/// A weight this many times an ordinary one leaves gaps that local search may not close.
const HEAVY: u64 = 64;
/// Wavefronts that hold so many runs, with so many steps left, are likely to run out of memory.
const SWOLLEN_RUNS: u64 = 1 << 22;
const SWOLLEN_STEPS: usize = 8;
/// Once the target is ruled out, this much more work goes into finding the nearest sums.
const UNITS_FOR_NEAREST: u64 = 1 << 27;

pub(super) struct Portfolio<'a> {
    pub(super) weights: &'a Weights,
    /// A number that divides nearly all the weights.
    pub(super) stride: u64,
    pub(super) bracket: &'a mut Bracket,
    /// Where to look for each of the bracket's bounds.
    corridors: Sides<Corridor>,
    /// The grid with its light cells emptied, if it has too many heavy ones to place as outliers.
    heavy_cells: Option<Weights>,
    has_heavy_cells: bool,
    rounds: usize,
    spent_locally: u64,
    spent_branching: u64,
    pub(super) meter: &'a Meter,
    memory: Lease,
}

impl<'a> Portfolio<'a> {
    pub(super) fn new(
        weights: &'a Weights,
        bracket: &'a mut Bracket,
        meter: &'a Meter,
    ) -> Result<Self> {
        Ok(Portfolio {
            memory: meter.keep(BYTES_A_ROW * weights.rows() as f64)?,
            heavy_cells: None,
            weights,
            stride: bracket.goal.divisor,
            bracket,
            corridors: Sides { below: Corridor::whole(weights), above: Corridor::whole(weights) },
            rounds: 0,
            spent_locally: 0,
            spent_branching: 0,
            has_heavy_cells: false,
            meter,
        })
    }

    /// Plays the quick rounds of local search, all along the diagonal's slope.
    pub(super) fn keep_to_the_line(&mut self) -> Result<()> {
        (0..QUICK_ROUNDS).try_for_each(|_| self.search_along(DIAGONAL))
    }

    /// Works until the bracket is settled, or a little past the proof that there is no exact border.
    pub(super) fn run(&mut self) -> Result<()> {
        self.study_the_weights()?;
        self.search_locally()?;
        if self.bracket.is_settled() { Ok(()) } else { self.decide() }
    }

    /// Plays the next round of local search, toward each bound that is worth reaching.
    pub(super) fn search_locally(&mut self) -> Result<()> {
        self.search_along(SLOPES[self.rounds])
    }

    fn search_along(&mut self, slope: i64) -> Result<()> {
        let (weights, divisor, meter) = (self.weights, self.bracket.goal.divisor, self.meter);
        let (search, before) =
            (LocalSearch { weights, divisor, round: self.rounds, slope, meter }, meter.spent());
        let Sides { below, above } = self.bracket.bounds;
        let aims = [(below, &self.corridors.below), (above, &self.corridors.above)];
        for &(wanted, corridor) in &aims[..if below == above { 1 } else { 2 }] {
            if self.bracket.wants(wanted) {
                search.toward(wanted, corridor, self.bracket)?;
            }
            if let Some(heavy_cells) = &self.heavy_cells
                && self.bracket.wants(wanted)
                && let Some(corridor) = search.place_heavy_cells(wanted, heavy_cells)?
            {
                search.toward(wanted, &corridor, self.bracket)?;
            }
        }
        self.rounds += 1;
        self.spent_locally += meter.spent() - before;
        Ok(())
    }

    /// Chooses the stride, and deals with the cells that are unlike the rest.
    fn study_the_weights(&mut self) -> Result<()> {
        let sample = WeightSample::of(self.weights);
        let mut strides = sample.strides();
        strides.retain(|&stride| stride > self.bracket.goal.divisor);
        self.stride = strides.first().copied().unwrap_or(self.bracket.goal.divisor);
        let heavy = sample.ordinary_weight().saturating_mul(HEAVY);
        if heavy < self.weights.heaviest() {
            self.has_heavy_cells = true;
            if self.try_strides(&strides, heavy)?
                || self.try_outliers(self.bracket.goal.divisor, heavy)?
            {
                return Ok(());
            }
            self.set_apart_cells_above(heavy)?;
        }
        self.try_strides(&strides, u64::MAX).map(drop)
    }

    fn set_apart_cells_above(&mut self, heavy: u64) -> Result<()> {
        let weights = self.weights;
        self.meter.grow(&mut self.memory, Block::whole(weights).area() * weights.bytes_a_cell())?;
        let if_heavy = |row, col| (weights.at(row, col) > heavy).then_some((row, col));
        self.heavy_cells =
            Some(rearranged(weights, weights.rows(), weights.cols(), self.meter, if_heavy)?);
        Ok(())
    }

    fn try_strides(&mut self, strides: &[u64], heavy: u64) -> Result<bool> {
        for &stride in strides {
            if self.try_outliers(stride, heavy)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// If the outliers are few enough, takes their bounds and corridors, and starts afresh.
    pub(super) fn try_outliers(&mut self, stride: u64, heavy: u64) -> Result<bool> {
        self.meter.spend(Block::whole(self.weights).area())?;
        let Some(placements) = Outliers::new(self.weights, stride, heavy) else { return Ok(false) };
        let Some(Sides { below, above }) = placements.bounds(self.bracket.bounds, self.meter)?
        else {
            return Ok(false);
        };
        self.bracket.bounds = Sides { below: below.sum, above: above.sum };
        self.corridors = Sides { below: below.corridor, above: above.corridor };
        self.rounds = 0;
        Ok(true)
    }

    /// Meets in the middle, and lets the other methods keep pace with that.
    fn decide(&mut self) -> Result<()> {
        let (part, mut meeting) = self.meeting()?;
        let least_work = part.block.area() * UNITS_A_CORNER;
        let tree = self
            .has_heavy_cells
            .then(|| BranchAndBound::new(self.weights, self.stride, self.meter));
        let mut tree = tree.transpose()?;
        let is_ruled_out = self.bracket.rules_out_target();
        let last_unit =
            if is_ruled_out { self.meter.spent() + UNITS_FOR_NEAREST } else { u64::MAX };
        while !self.bracket.is_settled() && self.meter.spent() < last_unit {
            let before = self.meter.spent();
            if meeting.steps_left() == 0 {
                return self.conclude(&part, meeting);
            } else if let Some(tree) = &mut tree
                && 2 * self.spent_branching < before + least_work
            {
                tree.advance(self.bracket)?;
                self.spent_branching += self.meter.spent() - before;
            } else if self.is_local_search_due(&meeting, least_work) {
                self.search_locally()?;
            } else {
                meeting.advance()?;
            }
        }
        Ok(())
    }

    fn is_local_search_due(&self, meeting: &MeetInTheMiddle, least_work: u64) -> bool {
        // The next round costs about three times as much as all before it.
        let is_behind =
            4 * self.spent_locally < self.meter.spent() - self.spent_branching + least_work;
        let is_swollen = || meeting.steps_left() > SWOLLEN_STEPS && meeting.runs() > SWOLLEN_RUNS;
        self.rounds < ROUNDS && (is_behind || is_swollen())
    }

    pub(super) fn meeting(&self) -> Result<(Trimmed<'a>, MeetInTheMiddle<'a>)> {
        let window = self.bracket.window();
        let part = Block::whole(self.weights).trimmed(&window, self.meter)?;
        let [least, most] =
            [window.start(), window.end()].map(|sum| sum.saturating_sub(part.settled));
        let meeting =
            MeetInTheMiddle::new(part.block.clone(), least..=most, self.stride, self.meter)?;
        Ok((part, meeting))
    }

    /// Offers the bracket the nearest borders of a finished meeting, which leaves none nearer.
    pub(super) fn conclude(&mut self, part: &Trimmed, meeting: MeetInTheMiddle) -> Result<()> {
        let (window, Sides { below, above }) = (self.bracket.window(), self.bracket.bounds);
        let within = |sum: u64| i128::from(sum) - i128::from(part.settled);
        let nearest = [
            meeting.greatest(within(*window.start())..=within(below))?,
            meeting.least(within(above)..=within(*window.end()))?,
        ];
        let trace = meeting.into_tracer();
        for crossing in nearest.into_iter().flatten() {
            self.bracket.offer(part.settled + crossing.north_east, || {
                let mut cuts = part.outer_cuts();
                trace(crossing, &mut cuts).map(|()| cuts)
            })?;
        }
        self.bracket.close();
        Ok(())
    }
}
