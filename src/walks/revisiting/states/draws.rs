//! Exactly uniform draws, each step by the weight of its endings.

use dashu_int::UBig;

use super::{checkpoints::Checkpoints, space::States};
use crate::{
    grid::Jump,
    limits::{Fault, Meter, Result},
    numbers::{Random, RoundedUp, Weight},
    walks::method::Walks,
};

const UNITS_A_STEP: u64 = 40;

/// Layers of weights, from which walks are drawn.
pub(crate) struct WeightedLayers {
    rounding: RoundedUp,
    layers: Checkpoints<RoundedUp>,
}

impl WeightedLayers {
    /// `note` is as for [`Checkpoints::new`].
    pub(crate) fn new(
        rounding: RoundedUp,
        states: States,
        note: impl FnMut(u64, &Weight),
        meter: &Meter,
    ) -> Result<WeightedLayers> {
        if states.bits(0) > RoundedUp::MOST_BITS {
            Checkpoints::cost(rounding, states.shape()).announce(meter)?;
            return Err(Fault::OutOfRange.error(
                "near walls, edges or goals, a uniform draw takes at most 2^30 steps, and fewer with more than four moves",
            ));
        }
        Ok(WeightedLayers { rounding, layers: Checkpoints::new(rounding, states, note, meter)? })
    }

    /// Endless draws from all the origins, or none if they have no walk.
    pub(crate) fn draws(mut self, mut random: Random, meter: &Meter) -> Result<Walks> {
        let (states, mut total) = (&self.layers.states, UBig::ZERO);
        meter.hold(states.digraph.origins as f64 * states.bits(0) / 8.0)?;
        let up_to_each = Vec::from_iter((0..states.digraph.origins).map(|origin| {
            total += self.layers.first.get(origin).to_whole();
            total.clone()
        }));
        Ok(Box::new(move |meter: &Meter| {
            while !total.is_zero() {
                meter.spend(UNITS_A_STEP)?;
                let point = random.below_big(&total);
                let origin = up_to_each.partition_point(|up_to| *up_to <= point);
                if let Some(jumps) =
                    self.attempt(origin, self.layers.states.steps, &mut random, meter)?
                {
                    return Ok(Some(self.layers.states.walk(origin, jumps)));
                }
            }
            Ok(None)
        }))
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
