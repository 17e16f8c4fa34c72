//! Bounds on the length that the rest of a path can have.
//!
//! They come from the same sweep, run backward with the mates forgotten. That allows stray cycles
//! beside the path, but leaves only the degrees as a state, and those index a dense table.

use super::schedule::{Choice, Degrees, NodeStep};
use crate::limits::{Lease, Meter, Result};

/// The entries that are worked on at once. A table has this many to spare at each end.
const LANES: usize = 32;
/// The weights are scaled so that a choice loses no more than this.
const GREATEST_LOSS: u32 = 64;
/// The loss of degrees that no choices complete.
const HOPELESS: u8 = u8::MAX;
/// Other losses are cut down to this, so that one more choice cannot make them hopeless.
const MOST_KEPT: u8 = HOPELESS - GREATEST_LOSS as u8 - 2;
const UNITS_A_STEP: u64 = 1500;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Extreme {
    Shortest,
    Longest,
}

/// The bound before one step, for all degrees.
#[derive(Debug)]
pub(super) struct LossTable {
    best: i64,
    /// The length that one unit of loss adds, which is negative for the longest.
    unit: i64,
    /// Each entry falls short of the best by this much or more.
    losses: Vec<u8>,
}

impl LossTable {
    #[inline]
    pub(super) fn get(&self, degrees: Degrees) -> i64 {
        self.best + self.unit * i64::from(self.losses[LANES + degrees as usize])
    }

    fn len(live: Degrees) -> usize {
        (live as usize + 1).next_multiple_of(LANES) + 2 * LANES
    }

    fn before(&self, step: &NodeStep) -> LossTable {
        // Rounding down keeps the bound on the safe side, whichever sign the unit has.
        let cost = |choice: &Choice| {
            (i64::from(choice.weight) * self.unit.signum()).div_euclid(self.unit.abs())
        };
        let least = step.choices.iter().flatten().map(cost).min().unwrap_or(0);
        let mut losses = vec![HOPELESS; LossTable::len(step.live)];
        for (case, choices) in step.choices.iter().enumerate() {
            for choice in choices {
                let read = (step.own | step.due | choice.bits() & !step.fresh) & step.live;
                for from in subsets(read).filter(|&from| step.case(from) == case) {
                    if let Some(to) = step.degrees_after(from, choice) {
                        let loss = (cost(choice) - least) as u8;
                        self.relax(&mut losses, [from, to], step.live & !read, loss);
                    }
                }
            }
        }
        let common = losses.iter().fold(u8::MAX, |least, &loss| least.min(loss));
        for loss in &mut losses {
            *loss = if *loss == HOPELESS { HOPELESS } else { (*loss - common).min(MOST_KEPT) };
        }
        LossTable {
            best: self.best + self.unit * (least + i64::from(common)),
            unit: self.unit,
            losses,
        }
    }

    /// Lets the entry `from` lead to the entry `to`, and likewise with any `free` bits set in both.
    fn relax(&self, losses: &mut [u8], [from, to]: [Degrees; 2], free: Degrees, loss: u8) {
        let low = LANES as Degrees - 1;
        let added: [u8; LANES] = std::array::from_fn(|lane| {
            if lane as Degrees & !free == from & low { loss } else { HOPELESS }
        });
        let (from, to) =
            (LANES + (from & !low) as usize, LANES + to as usize - (from & low) as usize);
        for high in subsets(free & !low) {
            let onward = &self.losses[to + high as usize..][..LANES];
            let entries = &mut losses[from + high as usize..][..LANES];
            for lane in 0..LANES {
                entries[lane] = entries[lane].min(onward[lane].saturating_add(added[lane]));
            }
        }
    }
}

fn subsets(set: Degrees) -> impl Iterator<Item = Degrees> {
    std::iter::successors(Some(0), move |&last| (last != set).then(|| last.wrapping_sub(set) & set))
}

/// A table before each step, and one after the last.
#[derive(Debug)]
pub(super) struct LossTables {
    pub(super) tables: Vec<LossTable>,
    _memory: Lease,
}

impl LossTables {
    /// The bytes that it takes, which are also about its units of work.
    pub(super) fn bytes(steps: &[NodeStep]) -> f64 {
        steps.iter().map(|step| LossTable::len(step.live) as f64).sum()
    }

    pub(super) fn new(steps: &[NodeStep], extreme: Extreme, meter: &Meter) -> Result<LossTables> {
        let _memory = meter.keep(LossTables::bytes(steps))?;
        let choices = steps.iter().flat_map(|step| step.choices.iter().flatten());
        let heaviest = choices.fold(1, |most, choice| choice.weight.max(most));
        let scale = i64::from(heaviest.div_ceil(GREATEST_LOSS));
        let unit = if extreme == Extreme::Longest { -scale } else { scale };
        let mut tables = vec![LossTable { best: 0, unit, losses: vec![0; LossTable::len(0)] }];
        for (done, step) in steps.iter().rev().enumerate() {
            meter.spend(UNITS_A_STEP + LossTable::len(step.live) as u64)?;
            tables.push(tables[done].before(step));
        }
        tables.reverse();
        Ok(LossTables { tables, _memory })
    }
}
