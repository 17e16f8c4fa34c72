//! Exactly uniform draws, each step by the weight of its endings.

use dashu_int::UBig;

use super::{checkpoints::Checkpoints, states::States};
use crate::{
    grid::Jump,
    limits::{Fault, Meter, Result},
    notation::Walk,
    numbers::{Random, RoundedUp, Weight},
    walks::{rules::Rules, stream::BoxedSource},
};

const UNITS_A_STEP: u64 = 40;

/// Endless draws for rules with an exact length, or none if they have no walk.
pub(crate) fn sample(
    rules: &Rules,
    mut random: Random,
    meter: &Meter,
) -> Result<BoxedSource<Walk>> {
    let mut draws = Draws::new(RoundedUp::FINE, States::explore(rules, meter)?, |_, _| (), meter)?;
    let (steps, mut total) = (rules.lengths.most, UBig::ZERO);
    let origins = 0..draws.layers.states.digraph.origins;
    meter.hold(origins.len() as f64 * draws.layers.states.bits(0) / 8.0)?;
    let up_to_each = Vec::from_iter(origins.map(|origin| {
        total += draws.layers.first.get(origin).to_whole();
        total.clone()
    }));
    Ok(Box::new(move |meter: &Meter| {
        while !total.is_zero() {
            meter.spend(UNITS_A_STEP)?;
            let point = random.below_big(&total);
            let origin = up_to_each.partition_point(|up_to| *up_to <= point);
            if let Some(jumps) = draws.attempt(origin, steps, &mut random, meter)? {
                return Ok(Some(draws.layers.states.walk(origin, jumps)));
            }
        }
        Ok(None)
    }))
}

/// Layers of weights, from which walks are drawn.
pub(crate) struct Draws {
    rounding: RoundedUp,
    layers: Checkpoints<RoundedUp>,
}

impl Draws {
    /// `note` is as for [`Checkpoints::new`].
    pub(crate) fn new(
        rounding: RoundedUp,
        states: States,
        note: impl FnMut(u64, &Weight),
        meter: &Meter,
    ) -> Result<Draws> {
        if states.bits(0) > RoundedUp::MOST_BITS {
            Checkpoints::cost(rounding, states.shape()).announce(meter)?;
            return Err(Fault::OutOfRange.error(
                "near walls, edges or goals, a uniform draw takes at most 2^30 steps, and fewer with more than four moves",
            ));
        }
        Ok(Draws { rounding, layers: Checkpoints::new(rounding, states, note, meter)? })
    }

    /// Gives each walk of `steps` from `origin` with the chance of one over their weight.
    pub(crate) fn attempt(
        &mut self,
        origin: usize,
        steps: u64,
        random: &mut Random,
        meter: &Meter,
    ) -> Result<Option<Vec<Jump>>> {
        self.layers.restart(origin, steps);
        let mut jumps = Vec::with_capacity(steps as usize);
        for _ in 0..steps {
            meter.spend(UNITS_A_STEP)?;
            let Some(rank) = self.rounding.pick(self.layers.branches(meter)?, random) else {
                return Ok(None);
            };
            jumps.push(self.layers.take(rank));
        }
        Ok(Some(jumps))
    }
}
