//! Chooses a test of feasibility for a task, and follows it.

use super::{
    feasibility::{Feasibility, Origin},
    free::ByDistance,
    least, no_u_turn, varied,
};
use crate::{
    grid::Cell,
    limits::{Meter, Result},
    notation::Walk,
    numbers::Random,
    walks::square::task::{BasicRule, Task},
};

/// The least walk, or a varied one if given `random`.
pub(crate) fn route(task: &Task, random: Option<Random>, meter: &Meter) -> Result<Option<Walk>> {
    if task.steps == 0 {
        return Ok(task.may_end(task.start).then(Walk::default));
    }
    let targets = task.goals_in_reach();
    if targets.is_empty() && !task.goals.is_empty() {
        return Ok(None);
    }
    let feasibility = &mut *feasibility(task, targets, Origin::Start, meter)?;
    match random {
        Some(mut random) => varied::walk(task, feasibility, &mut random, meter),
        None => least::finish(task, feasibility, Walk::default(), task.origin(), meter),
    }
}

/// The test for walks to `targets`, which are sorted and share a colour, or to anywhere if there are none.
pub(super) fn feasibility(
    task: &Task,
    targets: Vec<Cell>,
    origin: Origin,
    meter: &Meter,
) -> Result<Box<dyn Feasibility>> {
    match task.rule {
        BasicRule::Free => Ok(Box::new(ByDistance::new(task, targets, origin, meter)?)),
        _ => no_u_turn::feasibility(task, &targets, origin, meter),
    }
}
