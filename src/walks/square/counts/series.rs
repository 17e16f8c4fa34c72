//! Counts that follow from the free walks of every shorter length.

use super::{
    images::{Images, forward_steps},
    reflection::add_signed,
};
use crate::{
    grid::{Cell, Rect},
    limits::{Cost, Meter, Result},
    numbers::{Factorials, Modulus, Tally},
    walks::square::{extent::Extent, task::Task},
};

const UNITS_AN_IMAGE: f64 = 3.0 * Factorials::UNITS_A_BINOMIAL;
const UNITS_A_TERM: f64 = 1.2;

/// Counts free walks of any length up to a task's, on the plane or in a box.
struct FreeWalks {
    modulus: Modulus,
    factorials: Factorials,
}

impl FreeWalks {
    fn new(steps: u64, modulus: Modulus, meter: &Meter) -> Result<FreeWalks> {
        Ok(FreeWalks { modulus, factorials: Factorials::new(modulus, steps as usize, meter)? })
    }

    fn cost(task: &Task) -> Cost {
        let steps = task.steps as f64;
        Cost {
            units: steps * Factorials::UNITS_EACH + 500.0,
            bytes: steps * Factorials::BYTES_EACH,
        }
    }

    fn count(&self, images: &Images, steps: u64, meter: &Meter) -> Result<u64> {
        let mut total = 0;
        for point in images.points() {
            meter.spend(3)?;
            if let Some(forward) = forward_steps(steps, point.offset) {
                meter.spend(UNITS_AN_IMAGE as u64)?;
                let [a, b] = forward.map(|k| self.factorials.binomial(steps, k));
                add_signed(self.modulus, &mut total, &self.modulus.times(a, b), point.is_odd);
            }
        }
        Ok(total)
    }

    /// The counts for the lengths of the right parity: that for `steps` is at `steps / 2`.
    fn series(&self, task: &Task, from: Cell, to: Cell, meter: &Meter) -> Result<Vec<u64>> {
        let images = Images::new(task, from, Rect::of(to));
        let lengths = (from.distance(to) % 2..=task.steps).step_by(2);
        lengths.map(|steps| self.count(&images, steps, meter)).collect()
    }
}

/// The free walks that first meet a goal at their last step, of which there must be one or more.
///
/// Any walk to a goal first meets some goal and then goes on freely. Taking off those that meet one
/// early leaves the first arrivals, length by length.
pub(super) fn first_arrivals(task: &Task, modulus: Modulus, meter: &Meter) -> Result<u64> {
    let (free, goals) = (FreeWalks::new(task.steps, modulus, meter)?, goals_in_reach(task));
    let parity = |goal: usize| (task.start.distance(goals[goal]) % 2) as usize;
    let series_to = |to| goals.iter().map(|&from| free.series(task, from, to, meter)).collect();
    let onward: Vec<Vec<Vec<u64>>> =
        goals.iter().map(|&to| series_to(to)).collect::<Result<_>>()?;
    let direct = goals.iter().map(|&to| free.series(task, task.start, to, meter));
    let direct: Vec<Vec<u64>> = direct.collect::<Result<_>>()?;
    // Starting on a goal is not an arrival.
    let mut firsts: Vec<Vec<u64>> =
        (0..goals.len()).map(|goal| vec![0; 1 - parity(goal)]).collect();
    let mut total = 0;
    for steps in 1..=task.steps as usize {
        total = 0;
        for to in (0..goals.len()).filter(|&goal| parity(goal) == steps % 2) {
            let mut count = direct[to][steps / 2];
            for via in 0..goals.len() {
                meter.spend(30 + (steps as f64 / 2.0 * UNITS_A_TERM) as u64)?;
                let early =
                    modulus.coefficient(&firsts[via], &onward[to][via], (steps - parity(via)) / 2);
                count = modulus.minus(count, early);
            }
            firsts[to].push(count);
            total = modulus.plus(total, count);
        }
    }
    Ok(total)
}

pub(super) fn first_arrivals_cost(task: &Task) -> Cost {
    let (goals, terms) = (goals_in_reach(task).len() as f64, task.steps as f64 / 2.0 + 1.0);
    let [rows, cols] = Images::estimate(task);
    let each = 40.0 + (rows * cols / 4.0).ceil() * UNITS_AN_IMAGE + terms / 2.0 * UNITS_A_TERM;
    let all_terms = goals * (goals + 2.0) * terms;
    FreeWalks::cost(task).and(Cost { units: goals * goals * terms * each, bytes: all_terms * 16.0 })
}

fn goals_in_reach(task: &Task) -> Vec<Cell> {
    task.goals.iter().copied().filter(|&goal| task.start.distance(goal) <= task.steps).collect()
}

/// The walks on the plane that make no U-turn.
///
/// Where every cell has four neighbours and A takes a free step, their generating function is
/// (1 - x^2) / (1 - xA + 3x^2). Expanding the denominator gives a sum over the free counts.
pub(super) fn without_u_turns(
    steps: u64,
    goals: &[Images],
    modulus: Modulus,
    meter: &Meter,
) -> Result<u64> {
    let free = FreeWalks::new(steps, modulus, meter)?;
    let (mut total, mut power, mut last_power) = (0, modulus.one(), 0);
    for pairs in 0..=steps / 2 {
        meter.spend(UNITS_AN_IMAGE as u64)?;
        let mut weight = modulus.times(power, free.factorials.binomial(steps - pairs, pairs));
        if pairs > 0 {
            let shorter = free.factorials.binomial(steps - pairs - 1, pairs - 1);
            weight = modulus.minus(weight, modulus.times(last_power, shorter));
        }
        for images in goals {
            let walks = free.count(images, steps - 2 * pairs, meter)?;
            total = modulus.plus(total, modulus.times(weight, walks));
        }
        (last_power, power) = (power, modulus.minus(0, modulus.times(power, 3)));
    }
    Ok(total)
}

pub(super) fn without_u_turns_cost(task: &Task, extent: &Extent) -> Cost {
    let terms = task.steps as f64 / 2.0 * (1.0 + extent.goals.len() as f64);
    FreeWalks::cost(task).and(Cost { units: terms * UNITS_AN_IMAGE, bytes: 0.0 })
}
