//! Finding walks and landings under the free and no-U-turn rules.
//!
//! A test of [`feasibility`] tells whether a walk can still be finished from where it stands. Given
//! one, the [`least`] walk takes the least move that fits, and a [`varied`] walk a random one.

mod bands;
mod explain;
mod feasibility;
mod free;
mod least;
mod no_u_turn;
mod reach;
mod route;
mod varied;

pub(crate) use no_u_turn::through;
pub(crate) use reach::reach;
pub(crate) use route::route;

use super::task::Task;
use crate::{
    answer::Answer,
    limits::{Meter, Result},
    notation::Walk,
    numbers::Random,
    walks::reason::NoWalk,
};

/// The least walk, or a varied one if given `random`.
pub(crate) fn walk(
    task: &Task,
    random: Option<Random>,
    meter: &Meter,
) -> Result<Answer<Walk, NoWalk>> {
    match route(task, random, meter)? {
        Some(walk) => Ok(Answer::Found(walk)),
        None => explain::why_not(task, meter).map(Answer::Impossible),
    }
}
