//! The longest walk that revisits no cell: raise the best walk and lower the bound, until they meet.

use crate::{
    grid::Cell,
    limits::{Meter, Result},
    numbers::Span,
    walks::{
        ground::facts,
        method::{Bid, FIRST_TURN, Method, Offer, Record, Turn},
        plan::planner::Planner,
        rules::Rules,
    },
};

/// Growth finds a walk that has room in about this much work for each step.
const UNITS_A_STEP: u64 = 400;

pub(crate) struct Bisection(pub(crate) &'static Planner);

impl Method for Bisection {
    fn longest<'a>(&self, rules: &'a Rules, record: &'a Record) -> Offer<'a, ()> {
        let planner = self.0;
        Some(
            Bid::resuming(FIRST_TURN, move |units, meter| {
                let before = meter.spent();
                if record.to_beat() == 0 && !begin(planner, rules, record, meter)? {
                    return Ok(Turn::Done(()));
                }
                // With no rival to set its turns, it lengthens them itself.
                while !record.is_settled() && meter.spent() - before < units / 2 {
                    let quota = if units < u64::MAX {
                        units / 2
                    } else {
                        4 * FIRST_TURN as u64 + meter.spent() - before
                    };
                    improve(planner, rules, record, quota, meter)?;
                }
                Ok(if record.is_settled() { Turn::Done(()) } else { Turn::Paused })
            })
            .share(1.0 / 2.0),
        )
    }
}

/// Finds a first bound and a first walk, and tells whether there is one.
fn begin(planner: &Planner, rules: &Rules, record: &Record, meter: &Meter) -> Result<bool> {
    let room = planner.room(rules, meter)?.zip(facts::possible_lengths(rules));
    let Some((room, Span { least, most })) = room else { return Ok(false) };
    record.limit(room.min(most));
    record.offer(planner.any(&rules.with_lengths(least..=record.bound.get()), meter)?);
    Ok(record.to_beat() > 0)
}

/// One round of trials, each on `quota`: ever smaller gains, and then any gain at all.
fn improve(
    planner: &Planner,
    rules: &Rules,
    record: &Record,
    quota: u64,
    meter: &Meter,
) -> Result<()> {
    let mut gain = record.bound.get() + 1 - record.to_beat();
    while !record.is_settled() {
        // Two lengths are asked for, since one of them may have the wrong parity.
        let (least, bound) = (record.to_beat(), record.bound.get());
        let top = bound.min(least - 1 + gain);
        let (lengths, share) = match gain {
            0 | 1 => (Span::from(least..=bound), quota),
            // In a maze the bound is exact.
            _ if top == bound => (Span::from((top - 1).max(least)..=top), quota),
            _ => (
                Span::from((top - 1).max(least)..=top),
                quota / 8 + UNITS_A_STEP * top.min(1 << 30),
            ),
        };
        match meter.trial(share, || planner.any(&rules.with_lengths(lengths), meter))? {
            Some(Some(walk)) => {
                record.offer(Some(walk));
                // Creeping on a step at a time would put off the next round's longer trials.
                if gain <= 1 {
                    break;
                }
            }
            Some(None) if lengths.most == bound => {
                record.limit(lengths.least - 1);
                gain /= 2;
            }
            _ if gain > 1 => gain /= 2,
            _ => break,
        }
    }
    // Where a long walk ends, a longer one may well begin. One start also has a far better bound than many.
    let last = record.walk.borrow().as_ref().map(|walk| walk.end(rules.start()));
    let is_another_start = |last: &Cell| rules.starts.len() > 1 && rules.starts.contains(last);
    if let Some(last) = last.filter(|last| !record.is_settled() && is_another_start(last)) {
        let longest =
            meter.trial(4 * quota, || planner.longest(&rules.starting_on(last), meter))?;
        record.offer(longest.flatten().map(|longest| longest.walk));
    }
    Ok(())
}
