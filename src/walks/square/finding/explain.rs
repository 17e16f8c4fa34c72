//! Puts into words why a task has no walk. The planner adds the lengths that would work.

use super::{free::Metric, route::route};
use crate::{
    grid::{Cell, Move},
    limits::{Meter, Result},
    walks::{reason::NoWalk, square::task::Task},
};

/// The reason for a task that is known to have no walk.
pub(super) fn why_not(task: &Task, meter: &Meter) -> Result<NoWalk> {
    let steps = task.steps;
    let last_colour = (task.start.colour() + steps) % 2;
    let (right, wrong): (Vec<Cell>, Vec<Cell>) =
        task.goals.iter().partition(|goal| goal.colour() == last_colour);
    let to_right = if task.goals.is_empty() { Some(0) } else { distance(task, right, meter)? };
    let Some(distance) = to_right.into_iter().chain(distance(task, wrong, meter)?).min() else {
        return Ok(NoWalk::WalledOff);
    };
    if distance > steps {
        return Ok(NoWalk::TooFar { steps, distance });
    }
    let working = Vec::new();
    Ok(if to_right.is_none_or(|to_right| to_right > steps) {
        NoWalk::Parity { steps, distance, working }
    } else if steps > 2 && is_boxed_in(task) {
        NoWalk::NoRoom {
            steps,
            most: first_working(task, (0..=2).rev(), meter)?.unwrap_or(distance),
            shortage: None,
        }
    } else {
        NoWalk::NoSuchLength { steps, working }
    })
}

/// The fewest steps from the start to one of `goals`, which share a colour.
fn distance(task: &Task, goals: Vec<Cell>, meter: &Meter) -> Result<Option<u64>> {
    if goals.is_empty() {
        return Ok(None);
    }
    if goals.contains(&task.start) {
        return Ok(Some(0));
    }
    let mut metric = Metric::new(task, goals, u64::MAX, meter)?;
    // The start may be a goal that nothing can pass, so the count begins beside it.
    let mut nearest = None;
    for cell in neighbours(task, task.start) {
        let beyond = metric.distance(cell, nearest.unwrap_or(u64::MAX), meter)?;
        nearest = beyond.or(nearest);
    }
    Ok(nearest.map(|nearest| nearest + 1))
}

fn neighbours<'a>(task: &'a Task, cell: Cell) -> impl Iterator<Item = Cell> + 'a {
    Move::ALL.into_iter().map(move |step| cell.step(step)).filter(|&cell| task.board.is_open(cell))
}

/// Whether no walk can get past its second step, for want of two cells to go between.
fn is_boxed_in(task: &Task) -> bool {
    let onward = |cell| neighbours(task, cell).filter(|&cell| task.may_pass(cell));
    onward(task.start).flat_map(onward).next().is_none()
}

fn first_working(
    task: &Task,
    lengths: impl Iterator<Item = u64>,
    meter: &Meter,
) -> Result<Option<u64>> {
    for steps in lengths {
        if route(&Task { steps, ..task.clone() }, None, meter)?.is_some() {
            return Ok(Some(steps));
        }
    }
    Ok(None)
}
