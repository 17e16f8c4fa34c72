//! Shares the work between the frontier method and its rival, the next method for the same rules.
//!
//! Only linear work can tell whether a graph is narrow, so the rival always has a trial first. Then
//! the frontier method takes over where it is quicker, and is dropped where it is too wide.

use dashu_int::UBig;

use super::{
    Method,
    finding::{FIRST_TRIAL, Finding, finding},
};
use crate::{
    limits::{Meter, Result},
    notation::Walk,
    numbers::Random,
    walks::{
        general::{
            Graph,
            frontier::{self, Preference, WalkCounter, WalkSearch},
        },
        rules::Rules,
        stream::{BoxedSource, Source, nothing},
    },
};

/// The rivals' seeded walks look more random, so they get this long before the first sweep.
const SEEDED_HEAD_START: u64 = 32 * FIRST_TRIAL;
/// About what the frontier method takes to list one step of one walk.
const UNITS_A_LISTED_STEP: u64 = 60;

pub(super) fn rival(rules: &Rules) -> Method {
    let mut others = Method::all(rules).filter(|method| !matches!(method, Method::Frontier));
    others.next().unwrap_or(Method::Search)
}

pub(super) fn units_to_prepare(rules: &Rules) -> u64 {
    frontier::units_to_prepare(Graph::window(rules).area(), rules.moves.len())
}

/// One walk, by turns of doubling length.
pub(super) fn find(
    rules: &Rules,
    preference: Preference,
    mut random: Option<Random>,
    meter: &Meter,
    mut by_rival: impl FnMut() -> Result<Finding>,
) -> Result<Finding> {
    let mut quota = units_to_prepare(rules).max(if random.is_some() {
        SEEDED_HEAD_START
    } else {
        FIRST_TRIAL / 4
    });
    if let Some(answer) = meter.trial(quota, &mut by_rival)? {
        return Ok(answer);
    }
    let mut search = WalkSearch::new(rules, preference, meter)?;
    loop {
        quota = quota.saturating_mul(2);
        if search.run(quota, random.as_mut(), meter)? {
            return Ok(finding(search.best()));
        } else if search.is_too_wide() {
            drop(search);
            return by_rival();
        } else if let Some(answer) = meter.trial(quota, &mut by_rival)? {
            return Ok(answer);
        }
    }
}

/// An answer that takes about `counts` counts: by the frontier method, unless the rival is quicker.
pub(super) fn count<T>(
    rules: &Rules,
    counts: f64,
    meter: &Meter,
    mut by_rival: impl FnMut() -> Result<T>,
    by_frontier: impl FnOnce(WalkCounter) -> Result<T>,
) -> Result<T> {
    if let Some(answer) = meter.trial(units_to_prepare(rules), &mut by_rival)? {
        return Ok(answer);
    }
    let Some(counter) = WalkCounter::new(rules, meter)? else { return by_rival() };
    let units = counts * counter.units();
    if let Some(answer) = meter.trial((units / 4.0) as u64, by_rival)? {
        return Ok(answer);
    }
    meter.plan(units)?;
    by_frontier(counter)
}

/// The walks of one length, from number `skip` on.
///
/// A search gives the first of many walks far sooner than counts can, but may be slow or get stuck.
/// So the rival lists for as long as it keeps pace, and the frontier method goes on from there.
pub(super) fn list(
    rules: &Rules,
    skip: &UBig,
    meter: &Meter,
    by_rival: impl Fn(&Meter) -> Result<BoxedSource<Walk>> + Send + 'static,
) -> Result<BoxedSource<Walk>> {
    let mut list = SharedList {
        rules: rules.clone(),
        skip: skip.clone(),
        by_rival,
        walks: nothing(),
        given: 0,
        last: None,
        credit: Some(units_to_prepare(rules) + 2 * FIRST_TRIAL),
        is_estimated: false,
    };
    list.restart_rival(meter)?;
    Ok(Box::new(list))
}

struct SharedList<F> {
    rules: Rules,
    skip: UBig,
    by_rival: F,
    walks: BoxedSource<Walk>,
    /// How many walks the rival has given, and the last of them.
    given: u64,
    last: Option<Walk>,
    /// The work that the rival may still do. `None` once the method is settled.
    credit: Option<u64>,
    /// Whether the credit has been raised to the cost of a count.
    is_estimated: bool,
}

impl<F: Fn(&Meter) -> Result<BoxedSource<Walk>>> SharedList<F> {
    fn units_a_walk(&self) -> u64 {
        UNITS_A_LISTED_STEP.saturating_mul(self.rules.lengths.least.saturating_add(1))
    }

    fn restart_rival(&mut self, meter: &Meter) -> Result<()> {
        let restart = || {
            let mut walks = (self.by_rival)(meter)?;
            (0..self.given).try_for_each(|_| walks.next(meter).map(drop)).map(|()| walks)
        };
        let earned = self.given.saturating_mul(self.units_a_walk());
        let walks = match self.credit {
            Some(credit) => meter.trial(credit.saturating_add(earned), restart)?,
            None => Some(restart()?),
        };
        let Some(walks) = walks else { return self.reconsider(meter) };
        self.walks = walks;
        Ok(())
    }

    /// The rival has run out of credit, and its list cannot go on from where it was stopped.
    fn reconsider(&mut self, meter: &Meter) -> Result<()> {
        self.walks = nothing();
        if !std::mem::replace(&mut self.is_estimated, true) {
            self.credit =
                WalkCounter::new(&self.rules, meter)?.map(|counter| counter.units() as u64);
            if self.credit.is_none_or(|units| units > 4 * meter.spent()) {
                return self.restart_rival(meter);
            }
        }
        self.credit = None;
        self.walks = match &self.last {
            Some(last) => frontier::list_after(&self.rules, last, meter)?,
            None => frontier::list(&self.rules, &self.skip, meter)?,
        };
        Ok(())
    }
}

impl<F: Fn(&Meter) -> Result<BoxedSource<Walk>> + Send> Source<Walk> for SharedList<F> {
    fn next(&mut self, meter: &Meter) -> Result<Option<Walk>> {
        while let Some(credit) = self.credit {
            let before = meter.spent();
            let Some(walk) = meter.trial(credit, || self.walks.next(meter))? else {
                self.reconsider(meter)?;
                continue;
            };
            self.credit = Some(
                credit.saturating_add(self.units_a_walk()).saturating_sub(meter.spent() - before),
            );
            self.given += 1;
            self.last.clone_from(&walk);
            return Ok(walk);
        }
        self.walks.next(meter)
    }
}
