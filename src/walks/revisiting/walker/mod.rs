//! Makes a walk from a test of [`Feasibility`], which tells whether one can still be finished.
//!
//! The [`least`] walk takes the least move that fits, and a [`varied`] walk a random one.

mod bands;
mod feasibility;
pub(super) mod least;
mod stepper;
mod varied;

pub(super) use bands::EmptyBands;
pub(super) use feasibility::Feasibility;
pub(super) use stepper::Stepper;

use crate::{
    limits::{Meter, Result},
    notation::Walk,
    walks::{
        method::{Position, Wish},
        rules::Rules,
    },
};

/// A walk from one of `origins`, which are in order and have one length.
pub(super) fn walk(
    rules: &Rules,
    feasibility: &mut (impl Feasibility + ?Sized),
    origins: impl IntoIterator<Item = Position>,
    wish: &Wish,
    meter: &Meter,
) -> Result<Option<Walk>> {
    let mut open = Vec::new();
    for origin in origins {
        if wish.seed.is_none() && origin.left > 0 {
            let walk = Walk::default().with_start(Some(origin.cell));
            if let Some(walk) = least::finish(feasibility, walk, origin, meter)? {
                return Ok(Some(walk));
            }
        } else if feasibility.opens(origin, meter)? {
            open.push(origin);
        }
    }
    let Some(&first) = open.first() else { return Ok(None) };
    if wish.seed.is_none() {
        return Ok(Some(Walk::default().with_start(Some(first.cell))));
    }
    let random = &mut wish.random();
    let origin = open[random.index(open.len())];
    let aim = rules.ends().iter().copied().min_by_key(|end| end.distance(origin.cell));
    varied::walk(feasibility, origin, aim, random, meter)
}
