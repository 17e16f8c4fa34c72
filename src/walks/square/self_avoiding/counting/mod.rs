//! Counting, listing and drawing self-avoiding walks.
//!
//! A query is cut down to a [`region`] of cells that can matter. The cheapest [`method`] then counts
//! its paths: an [`enumeration`], a table of [`detours`], or the general frontier method.
//! `docs/algorithms/counting-self-avoiding-walks.md` tells the whole story.

mod detours;
mod dimers;
mod endings;
mod enumeration;
mod method;
mod openings;
mod region;
#[cfg(test)]
mod tests;
mod window;

use dashu_int::UBig;

use self::{dimers::Dimers, endings::CountedEndings};
use crate::{
    limits::{Meter, Result},
    notation::Walk,
    numbers::Random,
    walks::{
        general::draws::Draws,
        square::{
            numbering::{self, Listing},
            task::Task,
        },
        stream::{BoxedSource, Source},
    },
};
pub(crate) use openings::count;

/// So few walks are skipped by listing them, which also works where they cannot be counted.
const SHORT_SKIP: u32 = 100;

pub(crate) fn list(task: &Task, skip: &UBig, meter: &Meter) -> Result<BoxedSource<Walk>> {
    if openings::are_ruled_out(task) {
        return Ok(Box::new(|_: &Meter| Ok(None)));
    }
    let short_skip = u32::try_from(skip).ok().filter(|&skip| skip <= SHORT_SKIP);
    let jump = if short_skip.is_some() { &UBig::ZERO } else { skip };
    let mut listing = Listing::new(task, CountedEndings::new(task, meter)?, jump, meter)?;
    for _ in 0..short_skip.unwrap_or(0) {
        listing.next(meter)?;
    }
    Ok(Box::new(listing))
}

pub(crate) fn number_of(task: &Task, walk: &Walk, meter: &Meter) -> Result<UBig> {
    numbering::number_of(task, &mut CountedEndings::new(task, meter)?, walk, meter)
}

pub(crate) fn sample(task: &Task, random: Random, meter: &Meter) -> Result<BoxedSource<Walk>> {
    Ok(if task.steps == 0 {
        let walk = task.may_end(task.start).then(Walk::default);
        Box::new(move |meter: &Meter| meter.spend(1).map(|()| walk.clone()))
    } else if Dimers::suit(task) {
        Box::new(Dimers::new(task, random, meter)?)
    } else {
        Box::new(Draws::new(openings::numbered(task, meter)?, task.steps, random))
    })
}
