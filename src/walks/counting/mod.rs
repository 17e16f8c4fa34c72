//! Counting, listing and drawing free and no-U-turn walks.
//!
//! The [`general`] method covers every task. [`totals`], [`listing`] and [`sampling`] answer the
//! verbs with it, or with a faster method where a task has one. `docs/algorithms/counting.md` tells
//! how they work.

mod arithmetic;
mod cost;
#[cfg(test)]
mod examples;
mod general;
mod listing;
mod region;
mod sampling;
mod threads;
mod totals;

use dashu_int::UBig;

use self::{arithmetic::modulus::Modulus, sampling::Sampler};
use super::{finding, stream::BoxedSource, task::Task};
use crate::{
    grid::{Board, Rect},
    limits::{Meter, Result},
    notation::Walk,
    numbers::Random,
};

pub(crate) fn count(task: &Task, meter: &Meter) -> Result<UBig> {
    match least(task, meter)? {
        Some(_) => totals::exact(&without_far_edges(task), meter),
        None => Ok(UBig::ZERO),
    }
}

pub(crate) fn count_mod(task: &Task, modulus: u64, meter: &Meter) -> Result<u64> {
    if modulus == 1 || least(task, meter)?.is_none() {
        return Ok(0);
    }
    totals::remainder(&without_far_edges(task), Modulus::new(modulus), meter)
}

pub(crate) fn list<'a>(
    task: &Task<'a>,
    skip: &UBig,
    meter: &Meter,
) -> Result<BoxedSource<'a, Walk>> {
    let Some(least) = least(task, meter)? else { return Ok(no_walks()) };
    Ok(listing::list(&without_far_edges(task), &least, skip, meter)?.unwrap_or_else(no_walks))
}

/// `walk` must be valid.
pub(crate) fn number_of(task: &Task, walk: &Walk, meter: &Meter) -> Result<UBig> {
    let least = least(task, meter)?.expect("there is a valid walk");
    listing::number_of(&without_far_edges(task), &least, walk, meter)
}

pub(crate) fn sample<'a>(
    task: &Task<'a>,
    random: Random,
    meter: &Meter,
) -> Result<BoxedSource<'a, Walk>> {
    match least(task, meter)? {
        Some(_) => Ok(Box::new(Sampler::new(without_far_edges(task), random, meter)?)),
        None => Ok(no_walks()),
    }
}

/// Its cost does not grow with the steps, so a task with no walk is settled at once.
fn least(task: &Task, meter: &Meter) -> Result<Option<Walk>> {
    finding::route(task, None, meter)
}

fn no_walks<'a>() -> BoxedSource<'a, Walk> {
    Box::new(|_: &Meter| Ok(None))
}

/// The same task on the plane, if it is in a box whose edges no walk can cross.
fn without_far_edges<'a>(task: &Task<'a>) -> Task<'a> {
    static PLANE: Board = Board::plane();
    let in_reach = Rect::of(task.start).widened(task.steps);
    let is_roomy = !region::has_walls(task) && in_reach.fits(task.board);
    Task { board: if is_roomy { &PLANE } else { task.board }, ..task.clone() }
}
