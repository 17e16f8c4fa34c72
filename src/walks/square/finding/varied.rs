//! A walk that looks random: take a random move that fits.

use super::{feasibility::Feasibility, least};
use crate::{
    grid::{Cell, Move},
    limits::{Meter, Result},
    notation::Walk,
    numbers::Random,
    walks::square::task::{Position, Task},
};

use crate::walks::variety::random_steps;

const UNITS_A_STEP: u64 = 100;

pub(super) fn walk(
    task: &Task,
    feasibility: &mut dyn Feasibility,
    random: &mut Random,
    meter: &Meter,
) -> Result<Option<Walk>> {
    let random_steps = random_steps(task.steps);
    let mut at = task.origin();
    let mut moves = Vec::new();
    let aim = task.goals.iter().copied().min_by_key(|goal| goal.distance(task.start));
    let mut options = Vec::new();
    while at.taken < random_steps {
        meter.spend(UNITS_A_STEP)?;
        options.clear();
        for step in Move::ALL {
            if let Some(to) = feasibility.try_step(task, at, step, meter)? {
                let distance = if to.taken == task.steps {
                    0
                } else {
                    feasibility.distance(to.cell, meter)?
                };
                options.push(Candidate { step, to, distance });
            }
        }
        let Some(choice) = choose(&options, at.cell, task.steps - at.taken, aim, random) else {
            return Ok(None);
        };
        if moves.is_empty() {
            meter.hold(3.0 * random_steps as f64)?;
            meter.plan((random_steps * UNITS_A_STEP) as f64)?;
            moves.reserve_exact(random_steps as usize);
        }
        moves.push(choice.step);
        at = choice.to;
    }
    let reordered = Task { order: task.order.shuffled(random), ..task.clone() };
    least::finish(&reordered, feasibility, Walk::from(moves), at, meter)
}

#[derive(Clone, Copy)]
struct Candidate {
    step: Move,
    to: Position,
    distance: u64,
}

/// Picks an option so that detours are spread over the whole walk, and its course is straight.
///
/// As often as steps are spare, any option will do. Otherwise it is one of those nearest a target,
/// in proportion to how far `aim` lies in its direction.
fn choose(
    options: &[Candidate],
    from: Cell,
    left: u64,
    aim: Option<Cell>,
    random: &mut Random,
) -> Option<Candidate> {
    let nearest = options.iter().map(|option| option.distance).min()?;
    let pull = |option: &Candidate| match aim {
        Some(aim) if option.distance == nearest => {
            1 + from.progress(option.step, aim).max(0) as u64
        }
        _ => 0,
    };
    let all_pull: u64 = options.iter().map(pull).sum();
    // Of the steps left, `nearest + 1` must make headway.
    if all_pull == 0 || random.below(left) > nearest {
        return Some(options[random.index(options.len())]);
    }
    let mut draw = random.below(all_pull);
    options
        .iter()
        .copied()
        .find(|option| draw.checked_sub(pull(option)).map(|rest| draw = rest).is_none())
}
