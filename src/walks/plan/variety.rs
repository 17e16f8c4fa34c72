//! Draws the length of a walk that is to look random, and shuffles one that fills its board.

use super::planner::Planner;
use crate::{
    limits::{MAX_MAGNITUDE, Meter, Result},
    notation::Walk,
    numbers::Span,
    walks::{
        avoiding::shuffled,
        ground::facts,
        method::{FIRST_TURN, Wish},
        rules::Rules,
    },
};

const LENGTHS_DRAWN: u32 = 24;
/// With no top, a length is at most this much more than twice one that is known to work.
const LEEWAY: u64 = 64;

/// A walk for a seeded `wish`.
pub(crate) fn varied(
    planner: &Planner,
    rules: &Rules,
    wish: &Wish,
    meter: &Meter,
) -> Result<Option<Walk>> {
    let walk = of_a_drawn_length(planner, rules, wish, meter)?;
    walk.map(|walk| shuffled(rules, walk, &mut wish.random(), meter)).transpose()
}

/// Of a range it takes a random length that soon gives a walk.
fn of_a_drawn_length(
    planner: &Planner,
    rules: &Rules,
    wish: &Wish,
    meter: &Meter,
) -> Result<Option<Walk>> {
    let before = meter.spent();
    let some = planner.walk(rules, wish, meter)?;
    let (Some(known), Some(Span { mut least, mut most }), None) =
        (some.as_ref().map(Walk::steps), facts::possible_lengths(rules), rules.lengths.exact())
    else {
        return Ok(some);
    };
    if rules.budget.cost.least > 0 || rules.budget.sum.least > 0 {
        // What it must spend has chosen its length, and few others would work.
        return Ok(some);
    }
    if most == MAX_MAGNITUDE {
        most = most.min(2 * known + LEEWAY);
    }
    let (random, quota) =
        (&mut wish.random(), 4 * (meter.spent() - before) + 16 * FIRST_TURN as u64);
    for failures in 0..LENGTHS_DRAWN {
        let steps = least + random.below(most - least + 1);
        match meter.trial(quota, || {
            planner.walk(&rules.with_lengths(steps), &wish.for_part(random), meter)
        })? {
            Some(Some(walk)) => return Ok(Some(walk)),
            // Lengths that are too hard, or keep failing, close the range in on the one that works.
            Some(None) if failures < LENGTHS_DRAWN / 2 => {}
            _ if steps < known => least = steps + 1,
            _ => most = steps.max(known + 1) - 1,
        }
    }
    Ok(some)
}
