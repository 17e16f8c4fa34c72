//! What a method of drawing must do.

use crate::{
    grid::Move,
    limits::{Meter, Result},
    numbers::{Random, RoundedUp, Weight},
    walks::{
        general::tables::{Checkpoints, Draws, States},
        square::{extent::Extent, task::Task},
    },
};

/// Makes attempts at a walk. One may fail or break a rule, but all valid walks are equally likely.
pub(super) trait Attempts: Send {
    /// A row of moves of the task's length, or `None` if the attempt failed.
    fn attempt(&mut self, random: &mut Random, meter: &Meter) -> Result<Option<Vec<Move>>>;
}

/// The general method's weights for a task, in the default order so that seeds do not depend on it.
pub(super) fn layers(
    rounding: RoundedUp,
    task: &Task,
    extent: &Extent,
    note: impl FnMut(u64, &Weight),
    meter: &Meter,
) -> Result<WeightedSteps> {
    Checkpoints::cost(rounding, extent.shape(task)).announce(meter)?;
    let states =
        States::explore(&Task { order: Default::default(), ..task.clone() }.rules(), meter)?;
    Ok(WeightedSteps { draws: Draws::new(rounding, states, note, meter)?, steps: task.steps })
}

pub(super) struct WeightedSteps {
    draws: Draws,
    steps: u64,
}

impl WeightedSteps {
    /// An attempt at a walk of `steps`: the task's own, or an even number fewer.
    pub(super) fn attempt_of(
        &mut self,
        steps: u64,
        random: &mut Random,
        meter: &Meter,
    ) -> Result<Option<Vec<Move>>> {
        let jumps = self.draws.attempt(0, steps, random, meter)?;
        Ok(jumps.and_then(|jumps| jumps.into_iter().map(|jump| jump.as_move()).collect()))
    }
}

impl Attempts for WeightedSteps {
    fn attempt(&mut self, random: &mut Random, meter: &Meter) -> Result<Option<Vec<Move>>> {
        self.attempt_of(self.steps, random, meter)
    }
}
