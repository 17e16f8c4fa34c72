//! The longest walk.

use super::{
    Method, each_start,
    finding::{FIRST_TRIAL, any, shortest},
    frontier, within_board,
};
use crate::{
    answer::Answer,
    limits::{Error, MAX_MAGNITUDE, Meter, Result},
    notation::Walk,
    numbers::Span,
    walks::{
        general::{
            frontier::{Preference, WalkSearch},
            search, tables,
        },
        longest::Longest,
        reason::NoWalk,
        rules::Rules,
    },
};

/// After so many lengths without a walk, the tables take over.
const LENGTHS_SCANNED: usize = 8;

/// The longest walk, or the best so far if a limit is reached after one was found.
pub(crate) fn longest(rules: &Rules, meter: &Meter) -> Result<Option<Longest>> {
    longest_by(Method::of(rules), rules, meter)
}

pub(super) fn longest_by(method: Method, rules: &Rules, meter: &Meter) -> Result<Option<Longest>> {
    let walk = match method {
        _ if rules.lengths.exact().is_some() => shortest(rules, meter)?.found(),
        _ if rules.rule.forbids_revisits() => {
            return close_in(rules, matches!(method, Method::Frontier), meter);
        }
        Method::EachStart | Method::EachLength => scan_down(rules, meter)?,
        Method::SquareWalks(_)
        | Method::SquarePaths(_)
        | Method::Frontier
        | Method::Propagation
        | Method::Tables
        | Method::Search => tables::longest(rules, meter)?,
    };
    Ok(walk.map(|walk| Longest { bound: walk.steps(), walk, stopped: None }))
}

fn scan_down(rules: &Rules, meter: &Meter) -> Result<Option<Walk>> {
    let Span { least, mut most } = rules.lengths;
    for _ in 0..LENGTHS_SCANNED {
        most = match shortest(&rules.with_lengths(most), meter)? {
            Answer::Found(walk) => return Ok(Some(walk)),
            Answer::Impossible(Some(NoWalk::WalledOff | NoWalk::TooFar { .. })) => return Ok(None),
            Answer::Impossible(_) if most == least => return Ok(None),
            Answer::Impossible(Some(NoWalk::NoRoom { most: room, .. })) => room.max(least),
            Answer::Impossible(_) => most - 1,
        };
    }
    tables::longest(&rules.with_lengths(least..=most), meter)
}

/// No walk of any length has more steps, where revisits are forbidden. `None` if there is no walk.
pub(super) fn room(rules: &Rules, meter: &Meter) -> Result<Option<u64>> {
    let Some(cells) = rules
        .board
        .size()
        .map(|size| size.rows().saturating_mul(size.cols()))
        .filter(|&cells| cells < MAX_MAGNITUDE)
    else {
        return Ok(Some(MAX_MAGNITUDE));
    };
    let too_long = rules.with_lengths(cells + 1);
    match frontier::rival(&too_long) {
        Method::SquarePaths(_) => Ok(match any(&too_long, None, meter)? {
            Answer::Impossible(Some(NoWalk::NoRoom { most, .. })) => Some(most),
            _ => None,
        }),
        Method::EachStart => {
            each_start(rules).try_fold(None, |most, part| Ok(room(&part, meter)?.max(most)))
        }
        Method::SquareWalks(_)
        | Method::Frontier
        | Method::Propagation
        | Method::EachLength
        | Method::Tables
        | Method::Search => search::most_steps(&rules.with_lengths(0..=cells), meter),
    }
}

/// Raises the best walk and lowers the bound, until they meet.
fn close_in(rules: &Rules, has_frontier: bool, meter: &Meter) -> Result<Option<Longest>> {
    let Some(rules) = &within_board(rules) else { return Ok(None) };
    let Span { least, mut most } = rules.lengths;
    if rules.board.open_cells().is_some_and(|cells| cells <= u128::from(most) * 4) {
        most = most.min(room(rules, meter)?.unwrap_or(0));
    }
    let first = if least <= most {
        any(&rules.with_lengths(least..=most), None, meter)?.found()
    } else {
        None
    };
    let Some(walk) = first else { return Ok(None) };
    let mut best = Longest { walk, bound: most, stopped: None };
    let mut quota = 4 * FIRST_TRIAL + meter.spent();
    let mut search = None;
    while best.walk.steps() < best.bound {
        let swept = match has_frontier && quota >= frontier::units_to_prepare(rules) {
            true => sweep(&mut best, &mut search, rules, 2 * quota, meter),
            false => Ok(()),
        };
        match swept.and_then(|()| improve(&mut best, rules, quota, meter)) {
            Ok(()) => quota = quota.saturating_mul(4),
            Err(Error::Undecided(why)) if !meter.is_on_trial() => {
                return Ok(Some(Longest { stopped: Some(why), ..best }));
            }
            Err(error) => return Err(error),
        }
    }
    Ok(Some(best))
}

/// Gives the frontier method a turn, which may raise the best walk and lower the bound.
fn sweep(
    best: &mut Longest,
    search: &mut Option<WalkSearch>,
    rules: &Rules,
    quota: u64,
    meter: &Meter,
) -> Result<()> {
    let search = match search {
        Some(search) => search,
        None => search.insert(WalkSearch::new(rules, Preference::Longest, meter)?),
    };
    search.require(best.walk.steps() + 1);
    let is_settled = search.run(quota, None, meter);
    if let Some(walk) = search.best().filter(|walk| walk.steps() > best.walk.steps()) {
        best.walk = walk;
    }
    let ceiling = if matches!(is_settled, Ok(true)) { Some(0) } else { search.ceiling() };
    best.bound = ceiling.map_or(best.bound, |ceiling| ceiling.clamp(best.walk.steps(), best.bound));
    is_settled.map(drop)
}

/// One round of trials, each on `quota`: ever smaller gains, and then any gain at all.
fn improve(best: &mut Longest, rules: &Rules, quota: u64, meter: &Meter) -> Result<()> {
    let mut gain = best.bound - best.walk.steps();
    while best.walk.steps() < best.bound {
        // Two lengths are asked for, since one of them may have the wrong parity.
        let top = best.bound.min(best.walk.steps() + gain);
        let lengths = match gain {
            0 | 1 => Span::from(best.walk.steps() + 1..=best.bound),
            _ => Span::from((top - 1).max(best.walk.steps() + 1)..=top),
        };
        let share = if gain > 1 { quota / 8 + 400 * top.min(1 << 30) } else { quota };
        match meter.trial(share, || any(&rules.with_lengths(lengths), None, meter))? {
            Some(Answer::Found(walk)) => best.walk = walk,
            Some(Answer::Impossible(_)) if lengths.most == best.bound => {
                (best.bound, gain) = (lengths.least - 1, gain / 2)
            }
            _ if gain > 1 => gain /= 2,
            _ => break,
        }
    }
    Ok(())
}
