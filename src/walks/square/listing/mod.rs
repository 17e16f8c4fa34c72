//! Listing walks in order, and numbering them.

mod lookahead;
mod prefix;

use dashu_int::{UBig, ops::BitTest};

use self::{lookahead::Lookahead, prefix::SharedPrefix};
use super::{
    extent::Extent,
    numbering::{self, Endings, Listing},
    task::Task,
    trail::Trail,
};
use crate::{
    limits::{Meter, Result},
    notation::Walk,
    walks::stream::BoxedSource,
};

/// The least walk, the trail and the walk that is given out take a byte or two a step each.
const BYTES_A_STEP: f64 = 4.0;
const UNITS_A_STEP: f64 = 40.0;

/// The walks from number `skip` on, or `None` if there are not so many.
pub(super) fn list(
    task: &Task,
    least: &Walk,
    skip: &UBig,
    count: impl Fn() -> Result<UBig>,
    meter: &Meter,
) -> Result<Option<BoxedSource<Walk>>> {
    make_room(task, meter)?;
    let Some(shared) = prefix_shared_with(task, least, skip, count, meter)? else {
        return Ok(None);
    };
    let endings =
        ListEndings { seeks_least: skip.is_zero(), ..ListEndings::new(task, shared, meter)? };
    Ok(Some(Box::new(Listing::new(task, endings, skip, meter)?)))
}

pub(super) fn number_of(task: &Task, least: &Walk, walk: &Walk, meter: &Meter) -> Result<UBig> {
    let Some(parting) = least.first_difference(walk) else { return Ok(UBig::ZERO) };
    make_room(task, meter)?;
    let shared = SharedPrefix::new(task, least, parting - 1, meter)?;
    numbering::number_of(task, &mut ListEndings::new(task, shared, meter)?, walk, meter)
}

fn make_room(task: &Task, meter: &Meter) -> Result<()> {
    meter.hold(task.steps as f64 * BYTES_A_STEP)?;
    meter.plan(task.steps as f64 * UNITS_A_STEP)
}

/// Tries ever longer tails, so that the cost of a jump follows its length and not the walk's.
fn prefix_shared_with(
    task: &Task,
    least: &Walk,
    number: &UBig,
    count: impl Fn() -> Result<UBig>,
    meter: &Meter,
) -> Result<Option<SharedPrefix>> {
    // A step has at most four moves, so a tail needs at least half the number's bits in steps.
    let mut prefix = task.steps.saturating_sub(number.bit_len() as u64 * 5 / 8);
    loop {
        if prefix == 0 && !number.is_zero() && count()? <= *number {
            return Ok(None);
        }
        let shared = SharedPrefix::new(task, least, prefix, meter)?;
        if shared.len() > number {
            return Ok(Some(shared));
        }
        prefix = shorter_prefix(task, least, prefix, meter)?;
    }
}

/// A tail's cost grows with its steps and with its spare steps, so neither may grow by much.
fn shorter_prefix(task: &Task, least: &Walk, prefix: u64, meter: &Meter) -> Result<u64> {
    let extent = Extent::new(task, meter)?;
    let spare = |(cell, taken)| {
        meter.spend(UNITS_A_STEP as u64 / 4)?;
        Ok((task.steps - taken) - extent.fewest_steps_from(cell).unwrap_or(0))
    };
    let spares = || least.cells(task.start).zip(0..=prefix).map(spare);
    let grown = |amount: u64| amount + amount / 2 + 2;
    let most_spare = grown(spares().try_fold(0, |_, spare: Result<u64>| spare)?);
    let mut by_spare = 0;
    for spare in spares() {
        if spare? <= most_spare {
            break;
        }
        by_spare += 1;
    }
    Ok(task.steps.saturating_sub(grown(task.steps - prefix)).max(by_spare).min(prefix - 1))
}

/// Counts among the walks with a shared prefix, and looks ahead for the rest of the list.
struct ListEndings {
    shared: SharedPrefix,
    lookahead: Lookahead,
    /// Whether the listing is still on its way to the least walk, which is all prefix.
    seeks_least: bool,
    steps: u64,
}

impl ListEndings {
    fn new(task: &Task, shared: SharedPrefix, meter: &Meter) -> Result<Self> {
        let lookahead = Lookahead::new(task, meter)?;
        Ok(ListEndings { shared, lookahead, seeks_least: false, steps: task.steps })
    }
}

impl Endings for ListEndings {
    fn count(&mut self, trail: &Trail, meter: &Meter) -> Result<UBig> {
        self.shared.count(trail, meter)
    }

    fn may_exist(&mut self, trail: &Trail, meter: &Meter) -> Result<bool> {
        if !self.seeks_least {
            return self.lookahead.has_ending(trail.end(), meter);
        }
        let is_on_prefix = self.shared.is_on_prefix(trail.end());
        self.seeks_least = !is_on_prefix || trail.end().taken + 1 < self.steps;
        Ok(is_on_prefix)
    }
}
