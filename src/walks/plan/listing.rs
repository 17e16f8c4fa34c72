//! Keeps a list going, by another race whenever its method stalls.
//!
//! A search gives the first of many walks far sooner than counts can, but may be slow or get stuck.
//! So it lists for as long as it keeps pace, and its rivals then bid to go on from the last walk.

use dashu_int::UBig;

use super::{planner::Planner, scheduler::race};
use crate::{
    limits::{Meter, Result},
    notation::Walk,
    walks::{
        ground::{contradictions, facts},
        method::{Bid, FIRST_TURN, Walks},
        rules::Rules,
        stream::{Source, nothing},
    },
};

/// About what the frontier method takes to list one step of one walk.
const UNITS_A_STEP: u64 = 60;

impl Planner {
    /// The walks from number `skip` on.
    pub(crate) fn list_from(
        &'static self,
        rules: &Rules,
        skip: &UBig,
        meter: &Meter,
    ) -> Result<Walks> {
        if skip.is_zero() {
            return self.list(rules, None, meter);
        }
        let Some(first) = self.nth(rules, skip, meter)? else { return Ok(nothing()) };
        let (mut later, mut first) = (self.list(rules, Some(&first), meter)?, Some(first));
        Ok(Box::new(move |meter: &Meter| {
            first.take().map_or_else(|| later.next(meter), |walk| Ok(Some(walk)))
        }))
    }

    /// The walks in order: all of them, or those after a valid one.
    pub(super) fn list(
        &'static self,
        rules: &Rules,
        after: Option<&Walk>,
        meter: &Meter,
    ) -> Result<Walks> {
        let (rules, last) = (facts::without_idle_rule(rules).into_owned(), after.cloned());
        let mut relay = Relay {
            planner: self,
            rules,
            last,
            walks: nothing(),
            next: None,
            runner: None,
            credit: 0,
            spent: 0,
        };
        if !contradictions::rule_out(&relay.rules) {
            relay.hand_over(meter)?;
        }
        Ok(Box::new(relay))
    }
}

struct Relay {
    planner: &'static Planner,
    rules: Rules,
    last: Option<Walk>,
    walks: Walks,
    /// The walk that has won the race, until it is given.
    next: Option<Walk>,
    /// The row whose walks these are, unless it is sure to keep pace.
    runner: Option<usize>,
    /// The work that the runner may still do, and all that runners and races have done.
    credit: u64,
    spent: u64,
}

impl Relay {
    fn hand_over(&mut self, meter: &Meter) -> Result<()> {
        let (rules, before, trials) = (&self.rules, meter.spent(), meter.trials());
        self.walks = nothing();
        let bids = self.planner.bids(rules, |method| method.list(rules, self.last.as_ref())).map(
            |(row, bid)| {
                // The one that has stalled waits until its rivals have had as long.
                let units = if self.runner == Some(row) { 2.0 * self.spent as f64 } else { 0.0 };
                let bid = Bid { units: bid.units.max(units), ..bid };
                bid.then(move |mut walks, meter| {
                    // Only a search wins on trial, and it has not won until it has a walk.
                    let runner = (meter.trials() > trials).then_some(row);
                    Ok((if runner.is_some() { walks.next(meter)? } else { None }, walks, runner))
                })
            },
        );
        (self.next, self.walks, self.runner) = race(bids, meter)?;
        self.spent += meter.spent() - before;
        self.credit = self.spent.max(2 * FIRST_TURN as u64);
        Ok(())
    }
}

impl Source<Walk> for Relay {
    fn next(&mut self, meter: &Meter) -> Result<Option<Walk>> {
        while self.runner.is_some() {
            let before = meter.spent();
            let walk = match self.next.take() {
                Some(walk) => Some(Some(walk)),
                None => meter.trial(self.credit, || self.walks.next(meter))?,
            };
            let (spent, earned) = (meter.spent() - before, UNITS_A_STEP * (self.rules.steps() + 1));
            (self.spent, self.credit) =
                (self.spent + spent, (self.credit + earned).saturating_sub(spent));
            match walk {
                Some(walk) => {
                    self.last.clone_from(&walk);
                    return Ok(walk);
                }
                None => self.hand_over(meter)?,
            }
        }
        self.walks.next(meter)
    }
}
