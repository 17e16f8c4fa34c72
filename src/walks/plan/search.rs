//! Shares the work of finding a walk between the search and its helpers.

use super::{
    Method,
    finding::{FIRST_TRIAL, Finding, any, any_by, finding},
};
use crate::{
    answer::Answer,
    limits::{Meter, Result},
    notation::Walk,
    numbers::Random,
    walks::{
        general::{
            propagation,
            rerouting::{Rerouting, rotation},
            search,
        },
        rules::{Rule, Rules},
    },
};

/// Past this many steps, a quick proof that there is no walk costs far less than looking for one.
const LONG_WALK: u64 = 1000;

/// The search takes turns with a heuristic, which can only find a walk, and with looser questions,
/// which can only prove that there is none.
pub(super) fn find(rules: &Rules, mut random: Random, meter: &Meter) -> Result<Option<Walk>> {
    let mut looser: Vec<Rules> = [rules.with_revisits(), rules.only_self_avoiding()].into();
    // Rules that ask for nothing else are no looser for that.
    looser.pop_if(|_| rules.rule == Rule::SelfAvoiding && rules.is_unconstrained());
    looser.retain(|looser| !matches!(Method::of(looser), Method::Search));
    let steps = rules.lengths.least + 4;
    let is_crowded =
        rules.board.open_cells().is_some_and(|cells| 9 * cells <= 10 * u128::from(steps));
    let mut rerouting = (!is_crowded).then(|| Rerouting::new(rules, Random::new(random.bits())));
    let may_rotate = is_crowded && rotation::serves(rules);
    // Short walks are soon settled by the search, and long ones seldom.
    let mut quota = steps.saturating_mul(steps.min(100) * 200);
    if steps > LONG_WALK && rules_out(&mut looser, FIRST_TRIAL, meter)? {
        return Ok(None);
    }
    while rerouting.is_some() || may_rotate || !looser.is_empty() {
        let guess = match &mut rerouting {
            Some(rerouting) => rerouting.run(quota, meter)?,
            None if may_rotate => {
                meter.trial(quota / 8, || rotation::find(rules, &mut random, meter))?
            }
            None => None,
        };
        if guess.is_some() {
            return Ok(guess);
        }
        let share = quota.max(if is_crowded { 16 * FIRST_TRIAL } else { FIRST_TRIAL / 4 });
        if let Some(outcome) = meter.trial(share, || search::find(rules, &mut random, meter))? {
            return Ok(outcome);
        } else if rules_out(&mut looser, share, meter)? {
            return Ok(None);
        }
        quota = quota.saturating_mul(4).max(share);
    }
    search::find(rules, &mut random, meter)
}

/// Propagation takes turns with the search, which guesses better where the clues leave much open.
pub(super) fn solve_puzzle(rules: &Rules, mut random: Random, meter: &Meter) -> Result<Finding> {
    let mut quota = 16 * FIRST_TRIAL;
    loop {
        if let Some(walk) = meter.trial(quota, || propagation::find(rules, &mut random, meter))? {
            return Ok(finding(walk));
        }
        let by_search = || any_by(Method::Search, rules, Some(Random::new(random.bits())), meter);
        if let Some(answer) = meter.trial(quota / 4, by_search)? {
            return Ok(answer);
        }
        quota = quota.saturating_mul(2);
    }
}

/// Whether one of the `looser` questions has no walk. Those that have one are dropped.
fn rules_out(looser: &mut Vec<Rules>, quota: u64, meter: &Meter) -> Result<bool> {
    for place in (0..looser.len()).rev() {
        match meter.trial(quota, || any(&looser[place], None, meter))? {
            Some(Answer::Impossible(_)) => return Ok(true),
            Some(Answer::Found(_)) => drop(looser.remove(place)),
            None => {}
        }
    }
    Ok(false)
}
