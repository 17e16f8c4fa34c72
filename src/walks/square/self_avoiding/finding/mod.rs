//! Finding self-avoiding walks and their landings.
//!
//! [`open`] boards have closed forms. On [`maps`] the problem is NP-complete, so a heuristic takes
//! turns with the complete methods. `docs/algorithms/self-avoiding-walks.md` holds the proofs.

mod evidence;
mod maps;
mod open;

use crate::{
    answer::Answer,
    grid::Ground,
    limits::{Meter, Result},
    notation::Walk,
    numbers::Random,
    walks::{landing::Landing, reason::NoWalk, square::task::Task, stream::BoxedSource},
};

/// A walk, which looks random if `random` is given.
pub(crate) fn walk(
    task: &Task,
    random: Option<Random>,
    meter: &Meter,
) -> Result<Answer<Walk, NoWalk>> {
    match task.board.ground() {
        _ if task.is_complete(task.origin()) => Ok(Answer::Found(Walk::default())),
        Ground::Map(_) => maps::walk(task, random, meter),
        _ => open::walk(task, random, meter),
    }
}

/// Every landing, row by row. Each walk is made when it is asked for.
pub(crate) fn reach(task: &Task, meter: &Meter) -> Result<BoxedSource<Landing>> {
    if task.steps == 0 {
        let stay = Landing { cell: task.start, walk: Walk::default() };
        let mut only = task.may_end(task.start).then_some(stay);
        return Ok(Box::new(move |_: &Meter| Ok(only.take())));
    }
    match task.board.ground() {
        Ground::Map(_) => maps::reach(task, meter),
        _ => Ok(open::reach(task)),
    }
}
