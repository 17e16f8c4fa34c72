//! Counting, listing and drawing self-avoiding walks.
//!
//! A query is cut down to a [`region`] of cells that can matter. The cheapest [`method`] then takes a
//! [`census`] of its paths: a [`search`], a [`sweep`] or a table of [`detours`].
//! `docs/algorithms/counting-self-avoiding-walks.md` tells the whole story.

mod census;
mod detours;
mod dimers;
mod draws;
mod guide;
mod job;
mod method;
mod openings;
mod region;
mod role;
mod search;
mod sweep;
#[cfg(test)]
mod tests;
mod window;

use dashu_int::UBig;

use self::{
    dimers::Dimers,
    draws::Draws,
    guide::Guide,
    job::{Job, Purpose},
};
use crate::{
    limits::{Meter, Result},
    notation::Walk,
    numbers::Random,
    walks::{
        square::{
            numbering::{self, Listing},
            task::Task,
        },
        stream::{BoxedSource, Source},
    },
};

/// So few walks are skipped by listing them, which also works where they cannot be counted.
const SHORT_SKIP: u32 = 100;

pub(crate) fn count(task: &Task, meter: &Meter) -> Result<UBig> {
    openings::count_all(task, Job::new(Purpose::Total, meter))
}

pub(crate) fn count_mod(task: &Task, modulus: u64, meter: &Meter) -> Result<u64> {
    Ok(openings::count_all(task, Job::new(Purpose::Remainder(modulus), meter))? % modulus)
}

pub(crate) fn list(task: &Task, skip: &UBig, meter: &Meter) -> Result<BoxedSource<Walk>> {
    if openings::are_ruled_out(task) {
        return Ok(Box::new(|_: &Meter| Ok(None)));
    }
    let short_skip = u32::try_from(skip).ok().filter(|&skip| skip <= SHORT_SKIP);
    let jump = if short_skip.is_some() { &UBig::ZERO } else { skip };
    let mut listing = Listing::new(task, Guide::new(task, meter)?, jump, meter)?;
    for _ in 0..short_skip.unwrap_or(0) {
        listing.next(meter)?;
    }
    Ok(Box::new(listing))
}

pub(crate) fn number_of(task: &Task, walk: &Walk, meter: &Meter) -> Result<UBig> {
    numbering::number_of(task, &mut Guide::new(task, meter)?, walk, meter)
}

pub(crate) fn sample(task: &Task, random: Random, meter: &Meter) -> Result<BoxedSource<Walk>> {
    Ok(if task.steps == 0 {
        let walk = task.may_end(task.start).then(Walk::default);
        Box::new(move |meter: &Meter| meter.spend(1).map(|()| walk.clone()))
    } else if Dimers::suit(task) {
        Box::new(Dimers::new(task, random, meter)?)
    } else {
        Box::new(Draws::new(task, random, meter)?)
    })
}
