//! Exactly uniform draws.
//!
//! Each method makes [`Attempts`], and the first valid one is the draw. So it is uniform whichever
//! method made it, and however many failed before.

mod attempts;
mod axes;
mod coins;
mod plane;

use self::{
    attempts::{Attempts, layers},
    axes::Axes,
    plane::Plane,
};
use super::{
    extent::{Extent, has_walls},
    task::{BasicRule, Task},
};
use crate::{
    grid::Move,
    limits::{Cost, Meter, Result},
    notation::Walk,
    numbers::{Random, RoundedUp},
    walks::{general::tables::Checkpoints, stream::Source},
};

const UNITS_TO_CHECK_A_STEP: f64 = 10.0;
/// A shortcut is given up after this range of invalid walks in a row.
const PATIENCE: std::ops::RangeInclusive<f64> = 64.0..=512.0;

/// Draws the walks of a task that has some.
///
/// Without walls it starts on a shortcut, which knows nothing of first arrival, and on the plane
/// nothing of edges. If too many of its walks are invalid, it turns to the general method for good.
pub(super) struct Sampler {
    task: Task,
    extent: Extent,
    random: Random,
    method: Box<dyn Attempts>,
    /// How many invalid walks in a row end the shortcut.
    patience: u64,
}

impl Sampler {
    pub(super) fn new(task: Task, mut random: Random, meter: &Meter) -> Result<Self> {
        let (extent, steps) = (Extent::new(&task, meter)?, task.steps as f64);
        let a_walk = Cost { units: steps * UNITS_TO_CHECK_A_STEP, bytes: 5.0 * steps };
        a_walk.announce(meter)?;
        let general = Checkpoints::cost(RoundedUp::FINE, extent.shape(&task));
        let is_free_box =
            task.rule == BasicRule::Free && !has_walls(&task) && task.board.size().is_some();
        let method: Box<dyn Attempts> = if Plane::suits(&task, &extent) {
            Box::new(Plane::new(&task, &extent, &mut random, meter)?)
        } else if is_free_box && Axes::cost(&task, &extent).burden() < general.burden() {
            Box::new(Axes::new(RoundedUp::FINE, &task, &extent, meter)?)
        } else {
            Box::new(layers(RoundedUp::FINE, &task, &extent, |_, _| (), meter)?)
        };
        let patience =
            (general.units / (1.0 + 5.0 * a_walk.units)).clamp(*PATIENCE.start(), *PATIENCE.end());
        Ok(Sampler { task, extent, random, method, patience: patience as u64 })
    }
}

impl Source<Walk> for Sampler {
    fn next(&mut self, meter: &Meter) -> Result<Option<Walk>> {
        let (task, mut invalid) = (&self.task, 0);
        loop {
            meter.spend(50)?;
            let Some(moves) = self.method.attempt(&mut self.random, meter)? else { continue };
            if is_valid(task, &moves, meter)? {
                return Ok(Some(moves.into()));
            }
            invalid += 1;
            if invalid == self.patience {
                self.method =
                    Box::new(layers(RoundedUp::FINE, task, &self.extent, |_, _| (), meter)?);
            }
        }
    }
}

fn is_valid(task: &Task, moves: &[Move], meter: &Meter) -> Result<bool> {
    let mut at = task.origin();
    for &step in moves {
        meter.spend(UNITS_TO_CHECK_A_STEP as u64)?;
        let Some(next) = task.advance(at, step, |_| false) else { return Ok(false) };
        at = next;
    }
    Ok(task.is_complete(at))
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;
    use crate::{Board, Limits, Query, Rule};

    /// Fails unless the attempts give each of the task's walks, and nothing else, equally often.
    fn assert_uniform(query: &Query, make: impl Fn(&Task, &Extent, &Meter) -> Box<dyn Attempts>) {
        let (task, meter) =
            (Task::of(&query.rules().unwrap()).unwrap(), &Meter::new(&Limits::default()));
        let mut method = make(&task, &Extent::new(&task, meter).unwrap(), meter);
        let walks = query.list().unwrap().map(|walk| (walk.unwrap().moves().collect(), 0.0));
        let mut seen: HashMap<Vec<Move>, f64> = walks.collect();
        let (random, each, kinds) = (&mut Random::new(1), 200, seen.len() as f64);
        let attempts = std::iter::repeat_with(|| method.attempt(random, meter).unwrap());
        for moves in attempts.flatten().take(seen.len() * each) {
            *seen.get_mut(&moves).expect("the walk is valid") += 1.0;
        }
        let chi_square: f64 =
            seen.values().map(|times| (times - each as f64).powi(2) / each as f64).sum();
        assert!(
            kinds > 50.0 && (chi_square - kinds).abs() < 4.0 * (2.0 * kinds).sqrt(),
            "{chi_square} for {kinds}"
        );
    }

    /// Short walks never fill the real weights, so only coarse ones show that rounding adds no bias.
    const COARSE: RoundedUp = RoundedUp(3);

    #[test]
    fn coarse_layers_are_uniform() {
        let board = Board::from_fn(3, 4, |row, col| (row, col) != (1, 1)).unwrap();
        for (rule, steps) in [(Rule::Free, 9), (Rule::NoUTurn, 21)] {
            assert_uniform(
                &Query::new(&board, (0, 0), steps).to((2, 3)).rule(rule),
                |task, extent, meter| {
                    Box::new(layers(COARSE, task, extent, |_, _| (), meter).unwrap())
                },
            );
        }
    }

    #[test]
    fn coarse_axes_are_uniform() {
        let board = Board::open(3, 4).unwrap();
        let (free, aimed) = (Query::new(&board, (0, 1), 5), Query::new(&board, (0, 0), 7));
        for query in [free, aimed.to((2, 3)).to((0, 1))] {
            assert_uniform(&query, |task, extent, meter| {
                Box::new(Axes::new(COARSE, task, extent, meter).unwrap())
            });
        }
    }
}
