//! Fast paths for four moves, one start and one length. They take a [`Task`], and nothing else.
//!
//! Where revisits are allowed, [`finding`] follows distances, and [`counts`], [`listing`] and
//! [`draws`] have closed forms. [`self_avoiding`] walks have methods of their own.

mod counts;
mod distance_field;
mod draws;
#[cfg(test)]
mod examples;
mod extent;
pub(super) mod finding;
mod listing;
mod numbering;
pub(super) mod roll;
pub(super) mod self_avoiding;
mod task;
mod trail;

pub(super) use counts::{Formula, arrivals::Arrivals};
use dashu_int::UBig;
pub(super) use task::{BasicRule, Task};

use self::draws::Sampler;
use super::stream::{BoxedSource, nothing};
use crate::{
    grid::{Board, Rect},
    limits::{Meter, Result},
    notation::Walk,
    numbers::Random,
};

pub(crate) fn has_walk(task: &Task, meter: &Meter) -> Result<bool> {
    Ok(least(task, meter)?.is_some())
}

/// `count` gives the length of the list. It is asked only if `skip` may be past the end.
pub(crate) fn list(
    task: &Task,
    skip: &UBig,
    count: impl Fn() -> Result<UBig>,
    meter: &Meter,
) -> Result<BoxedSource<Walk>> {
    let Some(least) = least(task, meter)? else { return Ok(nothing()) };
    Ok(listing::list(&without_far_edges(task), &least, skip, count, meter)?.unwrap_or_else(nothing))
}

/// `walk` must be valid.
pub(crate) fn number_of(task: &Task, walk: &Walk, meter: &Meter) -> Result<UBig> {
    let least = least(task, meter)?.expect("there is a valid walk");
    listing::number_of(&without_far_edges(task), &least, walk, meter)
}

pub(crate) fn sample(task: &Task, random: Random, meter: &Meter) -> Result<BoxedSource<Walk>> {
    match least(task, meter)? {
        Some(_) => Ok(Box::new(Sampler::new(without_far_edges(task), random, meter)?)),
        None => Ok(nothing()),
    }
}

/// Its cost does not grow with the steps, so a task with no walk is settled at once.
fn least(task: &Task, meter: &Meter) -> Result<Option<Walk>> {
    finding::route(task, None, meter)
}

/// The same task on the plane, if it is in a box whose edges no walk can cross.
fn without_far_edges(task: &Task) -> Task {
    let in_reach = Rect::of(task.start).widened(task.steps);
    let is_roomy = !extent::has_walls(task) && in_reach.fits(&task.board);
    Task { board: if is_roomy { Board::plane() } else { task.board.clone() }, ..task.clone() }
}
