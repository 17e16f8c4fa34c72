//! Counting and numbering walks by meeting them one by one.

use std::sync::Arc;

use dashu_int::UBig;

use super::backtracker::{Backtracker, Course, Outcome};
use crate::{
    limits::{Meter, Result},
    notation::Walk,
    walks::{
        ground::Graph,
        method::{Bid, Numbered, Turn},
        rules::Rules,
    },
};

/// A bid to `note` every walk in a tally, and then to `finish` that.
pub(super) fn tallying<'a, Tally: Default + 'a, T: 'a>(
    rules: &'a Rules,
    first_turn: f64,
    note: impl Fn(&mut Tally, &Backtracker) + 'a,
    finish: impl Fn(Tally, &Graph) -> T + 'a,
) -> Bid<'a, T> {
    let (mut search, mut tally) = (None, Tally::default());
    Bid::resuming(first_turn, move |units, meter| {
        let search = match &mut search {
            Some(search) => search,
            None => search.insert(Backtracker::new(&Course::of(rules, meter)?, None, meter)?),
        };
        let pause = meter.spent().saturating_add(units);
        loop {
            match search.run(pause.saturating_sub(meter.spent()), meter)? {
                Outcome::Found => note(&mut tally, search),
                Outcome::Exhausted => {
                    return Ok(Turn::Done(finish(std::mem::take(&mut tally), search.graph())));
                }
                Outcome::Paused => return Ok(Turn::Paused),
            }
        }
    })
}

/// Filling 64 bits one by one would take centuries.
#[inline]
pub(super) fn add_one(counts: &mut Vec<u64>, place: usize) {
    counts.resize(counts.len().max(place + 1), 0);
    counts[place] += 1;
}

/// The walks, numbered as the search meets them. One search finds a whole batch again.
pub(super) struct MetWalks {
    pub(super) course: Arc<Course>,
    pub(super) total: u64,
}

impl Numbered for MetWalks {
    fn total(&self) -> UBig {
        self.total.into()
    }

    fn walks(&self, numbers: Vec<UBig>, meter: &Meter) -> Result<Vec<Walk>> {
        let (mut search, mut met) = (Backtracker::new(&self.course, None, meter)?, 0);
        let walk = |number: UBig| {
            let number = u64::try_from(number).expect("the number is below the total");
            while met <= number {
                met += u64::from(search.advance(meter)?);
            }
            Ok(search.walk())
        };
        numbers.into_iter().map(walk).collect()
    }
}
