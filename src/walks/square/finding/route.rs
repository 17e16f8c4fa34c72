//! Chooses a guide for a task, and follows it.

use super::{
    free::FreeGuide,
    guide::{Guide, Way},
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
    let guide = &mut *guide(task, targets, Way::Outward, meter)?;
    match random {
        Some(mut random) => varied::walk(task, guide, &mut random, meter),
        None => least::finish(task, guide, Walk::default(), task.origin(), meter),
    }
}

/// A guide to `targets`, which are sorted and share a colour, or to anywhere if there are none.
pub(super) fn guide(
    task: &Task,
    targets: Vec<Cell>,
    way: Way,
    meter: &Meter,
) -> Result<Box<dyn Guide>> {
    match task.rule {
        BasicRule::Free => Ok(Box::new(FreeGuide::new(task, targets, way, meter)?)),
        _ => no_u_turn::guide(task, &targets, way, meter),
    }
}
