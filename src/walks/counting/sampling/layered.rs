//! Draws by the general method, each step by the weight of its endings.

use super::attempts::Attempts;
use crate::{
    grid::Move,
    limits::{Fault, Meter, Result},
    numbers::Random,
    walks::{
        counting::{
            arithmetic::rounded::{RoundedUp, Weight},
            general::ladder::Ladder,
            region::Region,
        },
        task::Task,
    },
};

const UNITS_A_STEP: u64 = 40;

pub(super) struct Layered {
    rounding: RoundedUp,
    ladder: Ladder<RoundedUp>,
    steps: u64,
}

impl Layered {
    /// `note` is told the start's weight for each length of the steps' parity, rising.
    pub(super) fn new(
        rounding: RoundedUp,
        task: &Task,
        region: &Region,
        note: impl FnMut(&Weight),
        meter: &Meter,
    ) -> Result<Layered> {
        if task.steps > RoundedUp::MOST_STEPS {
            Ladder::cost(rounding, task, region).announce(meter)?;
            return Err(Fault::OutOfRange
                .error("near walls, edges or goals, a uniform draw takes at most 2^30 steps"));
        }
        let ladder = Ladder::new(rounding, task, None, region, note, meter)?;
        Ok(Layered { rounding, ladder, steps: task.steps })
    }

    /// Gives each walk of `steps` with the chance of one over the weight noted for that length.
    pub(super) fn attempt_of(
        &mut self,
        steps: u64,
        random: &mut Random,
        meter: &Meter,
    ) -> Result<Option<Vec<Move>>> {
        self.ladder.restart(steps);
        let mut moves = Vec::with_capacity(steps as usize);
        for _ in 0..steps {
            meter.spend(UNITS_A_STEP)?;
            let branches = self.ladder.branches(meter)?;
            let Some(branch) = self.rounding.pick(branches, random) else { return Ok(None) };
            self.ladder.take(Move::ALL[branch]);
            moves.push(Move::ALL[branch]);
        }
        Ok(Some(moves))
    }
}

impl Attempts for Layered {
    fn attempt(&mut self, random: &mut Random, meter: &Meter) -> Result<Option<Vec<Move>>> {
        self.attempt_of(self.steps, random, meter)
    }
}
