//! Gives bids turns, until one of them has the answer.
//!
//! Turns are measured in counted work and never by the clock, so the winner is the same on any machine.

use smallvec::SmallVec;

use crate::{
    limits::{Meter, Result},
    walks::method::{Bid, Pace, Turn},
};

const UNITS_A_TURN: u64 = 200;
/// Each turn of a bid is this many times as long as its last. So the earlier ones, even if they were
/// all for nothing, took half as much.
const GROWTH: f64 = 3.0;

/// The first answer. The next turn always goes to the bid that asks least for its share.
///
/// A firm bid runs to its end, since each rival has by then had its share of as much work. So does
/// a bid that is left alone. Some bid must never withdraw.
pub(crate) fn race<'a, T>(mut later: impl Iterator<Item = Bid<'a, T>>, meter: &Meter) -> Result<T> {
    let mut bids = SmallVec::<[Bid<T>; 2]>::new();
    loop {
        while !bids.last().is_some_and(|bid| bid.is_last)
            && let Some(bid) = later.next()
        {
            bids.push(bid);
        }
        let due = |bid: &Bid<T>| {
            if bid.units > bid.patience { f64::INFINITY } else { bid.units / bid.share }
        };
        let next = (0..bids.len()).min_by(|&a, &b| due(&bids[a]).total_cmp(&due(&bids[b])));
        let (next, is_alone) = (next.expect("a general method serves any rules"), bids.len() == 1);
        let bid = &mut bids[next];
        let units = if is_alone || bid.pace == Pace::Firm { u64::MAX } else { bid.units as u64 };
        meter.spend(UNITS_A_TURN)?;
        let turn = match bid.pace {
            Pace::Restarts if units < u64::MAX => meter.trial(units, || (bid.run)(units, meter))?,
            _ => Some((bid.run)(units, meter)?),
        };
        match turn.unwrap_or(Turn::Paused) {
            Turn::Done(answer) => return Ok(answer),
            Turn::Paused => bid.units = (bid.units + UNITS_A_TURN as f64) * GROWTH,
            Turn::Rebid(new) => *bid = Bid { is_last: bid.is_last, ..new },
            Turn::Withdrawn => drop(bids.remove(next)),
        }
    }
}
