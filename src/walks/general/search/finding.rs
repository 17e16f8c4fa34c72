//! Finding one walk, or one to each cell.

use std::collections::BTreeMap;

use super::backtracker::{Backtracker, Ground, Outcome};
use crate::{
    grid::Cell,
    limits::{Meter, Result},
    notation::Walk,
    numbers::Random,
    walks::rules::{Rules, Terrain},
};

/// The first turn's work, for each step of the walk.
const FIRST_TURN_A_STEP: u64 = 500;

/// A walk of any of the rules' lengths, or `None` if there is none.
///
/// One search runs to its end. It takes turns with fresh ones, which an early mistake does not hold up.
pub(crate) fn find(rules: &Rules, random: &mut Random, meter: &Meter) -> Result<Option<Walk>> {
    let ground = Ground::of(rules, meter)?;
    let mut fresh = || Backtracker::new(&ground, Some(Random::new(random.bits())), meter);
    let mut complete = fresh()?;
    let first_turn = (rules.lengths.least.min(ground.graph.area() as u64) + 32) * FIRST_TURN_A_STEP;
    for turn in 1u64.. {
        // Luby's restarts: each length of turn gets the same share of the time.
        let units = first_turn.saturating_mul(1 << turn.trailing_zeros());
        match complete.run(units, meter)? {
            Outcome::Found => return Ok(Some(complete.walk())),
            Outcome::Exhausted => break,
            Outcome::Paused => {}
        }
        let mut restart = fresh()?;
        if restart.run(units / 2, meter)? == Outcome::Found {
            return Ok(Some(restart.walk()));
        }
    }
    Ok(None)
}

/// A shortest walk to each cell that has any, by meeting all walks.
pub(crate) fn landings(rules: &Rules, meter: &Meter) -> Result<BTreeMap<Cell, Walk>> {
    let mut search = Backtracker::new(&Ground::of(rules, meter)?, None, meter)?;
    let (mut fewest, mut walks) = (vec![u64::MAX; search.graph().area()], BTreeMap::new());
    while search.advance(meter)? {
        if search.steps() < fewest[search.end()] {
            fewest[search.end()] = search.steps();
            walks.insert(search.graph().cell(search.end()), search.walk());
        }
    }
    Ok(walks)
}

/// No valid walk has more steps than this, by the blocks from each start. `None` if there is no walk.
pub(crate) fn most_steps(rules: &Rules, meter: &Meter) -> Result<Option<u64>> {
    let ground = Ground::of(rules, meter)?;
    let mut search = Backtracker::new(&ground, None, meter)?;
    ground
        .graph
        .starts
        .iter()
        .try_fold(None, |most, _| Ok(search.most_from_next_start(meter)?.max(most)))
}
