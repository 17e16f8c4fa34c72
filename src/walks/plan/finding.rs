//! One walk: the shortest, a varied one, or any.

use super::{
    Method, are_far_apart, each_start, from_start, frontier, has_walls, legs, search, within_board,
};
use crate::{
    answer::Answer,
    grid::Rect,
    limits::{Meter, Result},
    notation::Walk,
    numbers::{Random, Span},
    walks::{
        bitboards,
        general::{Graph, frontier::Preference, tables},
        reason::NoWalk,
        rules::{Rule, Rules},
        square::{self, self_avoiding},
    },
};

/// The quota of a first trial, a millisecond or so.
pub(super) const FIRST_TRIAL: u64 = 1 << 20;
/// After so many lengths without a walk, it is asked whether any of the rest has one.
const LENGTHS_SCANNED: u64 = 8;
const LENGTHS_DRAWN: u32 = 24;

/// A walk that names its start, or else the reason, if the method that proved it knows one.
pub(crate) type Finding = Answer<Walk, Option<NoWalk>>;

pub(super) fn finding(walk: Option<Walk>) -> Finding {
    walk.map_or(Answer::Impossible(None), Answer::Found)
}

/// The methods that only find one walk, where revisits are allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Shortcut {
    Legs,
    NoUTurnLegs,
    Bitboards,
}

impl Shortcut {
    /// The one that is better than `rival`, the method for the other verbs.
    pub(super) fn of(rival: &Method, rules: &Rules, is_varied: bool) -> Option<Shortcut> {
        let floods_anyway = match rival {
            Method::Tables => true,
            Method::EachStart => has_walls(rules) && !are_far_apart(rules),
            _ => return None,
        };
        if legs::serves(rules) {
            return Some(Shortcut::Legs);
        } else if !is_varied && legs::without_u_turns(rules).is_some() {
            return Some(Shortcut::NoUTurnLegs);
        }
        (floods_anyway && !is_varied && bitboards::serves(rules)).then_some(Shortcut::Bitboards)
    }

    pub(super) fn find(
        self,
        rules: &Rules,
        random: Option<Random>,
        meter: &Meter,
    ) -> Result<Option<Walk>> {
        match self {
            Shortcut::Legs => legs::find(rules, random, meter),
            Shortcut::NoUTurnLegs => {
                let through = |task| square::finding::through(&task, &rules.waypoints, meter);
                match legs::without_u_turns(rules).map(through).transpose()?.flatten() {
                    Some(walk) => Ok(Some(walk.with_start(Some(rules.starts[0])))),
                    None if legs::find(
                        &Rules { rule: Rule::Free, ..rules.clone() },
                        None,
                        meter,
                    )?
                    .is_none() =>
                    {
                        Ok(None)
                    }
                    None => shortest_by_tables(rules, meter),
                }
            }
            Shortcut::Bitboards => in_ever_wider_windows(bitboards::shortest, rules, meter),
        }
    }
}

/// A walk of the least length that has one. Where revisits are allowed, it is the least walk.
pub(crate) fn shortest(rules: &Rules, meter: &Meter) -> Result<Finding> {
    let method = Method::of(rules);
    match Shortcut::of(&method, rules, false) {
        Some(shortcut) => shortcut.find(rules, None, meter).map(finding),
        None => shortest_by(method, rules, meter),
    }
}

pub(super) fn shortest_by(method: Method, rules: &Rules, meter: &Meter) -> Result<Finding> {
    match method {
        Method::Tables => shortest_by_tables(rules, meter).map(finding),
        _ if rules.lengths.exact().is_some() => any_by(method, rules, None, meter),
        Method::Frontier => frontier::find(rules, Preference::Shortest, None, meter, || {
            shortest_by(frontier::rival(rules), rules, meter)
        }),
        Method::EachStart if !rules.rule.forbids_revisits() => {
            shortest_of_starts(rules, meter).map(finding)
        }
        Method::SquareWalks(_)
        | Method::SquarePaths(_)
        | Method::Propagation
        | Method::EachStart
        | Method::EachLength
        | Method::Search => scan_lengths(rules, meter).map(finding),
    }
}

/// A walk of any of the lengths, which looks random if `random` is given.
pub(super) fn any(rules: &Rules, random: Option<Random>, meter: &Meter) -> Result<Finding> {
    let method = Method::of(rules);
    match Shortcut::of(&method, rules, random.is_some()) {
        Some(shortcut) => shortcut.find(rules, random, meter).map(finding),
        None => any_by(method, rules, random, meter),
    }
}

pub(super) fn any_by(
    method: Method,
    rules: &Rules,
    mut random: Option<Random>,
    meter: &Meter,
) -> Result<Finding> {
    let named = |answer| match answer {
        Answer::Found(walk) => Answer::Found(Walk::with_start(walk, Some(rules.starts[0]))),
        Answer::Impossible(reason) => Answer::Impossible(Some(reason)),
    };
    let walk = match method {
        Method::SquareWalks(task) => return square::finding::walk(&task, random, meter).map(named),
        Method::SquarePaths(task) => {
            return self_avoiding::finding::walk(&task, random, meter).map(named);
        }
        Method::Frontier => {
            let by_rival = || any_by(frontier::rival(rules), rules, random.clone(), meter);
            return frontier::find(rules, Preference::Any, random.clone(), meter, by_rival);
        }
        Method::Propagation => {
            return search::solve_puzzle(rules, random.unwrap_or_else(|| Random::new(0)), meter);
        }
        Method::EachStart => {
            let mut places = Vec::from_iter(0..rules.starts.len());
            random.iter_mut().for_each(|random| random.shuffle(&mut places));
            first_found(
                rules,
                places.into_iter().map(|place| from_start(rules, place)),
                random,
                meter,
            )?
        }
        Method::EachLength if !rules.rule.forbids_revisits() => scan_lengths(rules, meter)?,
        Method::EachLength => match narrowed(rules, meter)? {
            Some(Span { least, most }) => first_found(
                rules,
                (least..=most).map(|steps| rules.with_lengths(steps)),
                random,
                meter,
            )?,
            None => None,
        },
        Method::Tables => match random.filter(|_| rules.lengths.exact().is_some()) {
            Some(mut random) => tables::varied(rules, &mut random, meter)?,
            None => shortest_by_tables(rules, meter)?,
        },
        Method::Search => match within_board(rules) {
            Some(rules) => search::find(&rules, random.unwrap_or_else(|| Random::new(0)), meter)?,
            None => None,
        },
    };
    Ok(finding(walk))
}

/// A walk that looks random. Of a range it takes a random length that soon gives one.
pub(crate) fn varied(rules: &Rules, mut random: Random, meter: &Meter) -> Result<Finding> {
    let Span { least, mut most } = rules.lengths;
    if least == most {
        return any(rules, Some(random), meter);
    }
    let before = meter.spent();
    let Some(some) = any(rules, Some(Random::new(random.bits())), meter)?.found() else {
        return Ok(finding(None));
    };
    most = within_board(rules).map_or(most, |rules| rules.lengths.most);
    if most >= crate::limits::MAX_MAGNITUDE {
        // With no top, it stays near a length that is known to work.
        most = most.min(2 * some.steps() + 64);
    }
    let (mut least, quota) = (least, 4 * (meter.spent() - before) + 16 * FIRST_TRIAL);
    for failures in 0..LENGTHS_DRAWN {
        let steps = least + random.below(most - least + 1);
        let draw = || any(&rules.with_lengths(steps), Some(Random::new(random.bits())), meter);
        match meter.trial(quota, draw)? {
            Some(Answer::Found(walk)) => return Ok(Answer::Found(walk)),
            // Lengths that are too hard, or keep failing, close the range in on the one that works.
            answer if answer.is_some() && failures < LENGTHS_DRAWN / 2 => {}
            _ if steps < some.steps() => least = steps + 1,
            _ => most = steps.max(some.steps() + 1) - 1,
        }
    }
    match rules.rule.forbids_revisits() {
        true => Ok(Answer::Found(some)),
        false => any(&rules.with_lengths(some.steps()), Some(random), meter),
    }
}

/// A walk of one of `parts`: the first that has any, where revisits are allowed.
///
/// Where they are not, one part may be far harder than the next. So they take turns on growing quotas.
fn first_found(
    rules: &Rules,
    mut parts: impl Iterator<Item = Rules>,
    mut random: Option<Random>,
    meter: &Meter,
) -> Result<Option<Walk>> {
    let mut attempt =
        |part: &Rules| any(part, random.as_mut().map(|random| Random::new(random.bits())), meter);
    let mut undecided: Vec<Rules> = Vec::new();
    for round in 0u32.. {
        let is_alone = undecided.len() == 1 || !rules.rule.forbids_revisits();
        let quota = if is_alone { u64::MAX } else { FIRST_TRIAL << (2 * round).min(40) };
        let earlier = std::mem::take(&mut undecided);
        let room = (2 * earlier.len()).max(4);
        for part in earlier.into_iter().chain(parts.by_ref()) {
            meter.spend(1000 + part.goals.len() as u64)?;
            match meter.trial(quota, || attempt(&part))? {
                Some(Answer::Found(walk)) => return Ok(Some(walk)),
                Some(Answer::Impossible(_)) => {}
                None => undecided.push(part),
            }
            if undecided.len() == room {
                break;
            }
        }
        if undecided.is_empty() {
            break;
        }
    }
    Ok(None)
}

fn shortest_of_starts(rules: &Rules, meter: &Meter) -> Result<Option<Walk>> {
    let (mut best, mut lengths) = (None, rules.lengths);
    for part in each_start(rules) {
        meter.spend(1000 + part.goals.len() as u64)?;
        if let Answer::Found(walk) = shortest(&part.with_lengths(lengths), meter)? {
            if walk.steps() == lengths.least {
                return Ok(Some(walk));
            }
            (lengths.most, best) = (walk.steps() - 1, Some(walk));
        }
    }
    Ok(best)
}

/// Tries each length in turn, but for those that a reason rules out with it.
fn scan_lengths(rules: &Rules, meter: &Meter) -> Result<Option<Walk>> {
    let (Span { least: mut steps, most }, mut longer) = (rules.lengths, None::<Walk>);
    for scanned in 0.. {
        if steps > most || longer.as_ref().is_some_and(|walk| walk.steps() == steps) {
            break;
        }
        if scanned == LENGTHS_SCANNED {
            let rest = rules.with_lengths(steps..=most);
            if rules.rule.forbids_revisits() && rules.board.size().is_some() {
                steps = steps.max(fewest_steps(&rest, meter)?.unwrap_or(u64::MAX));
                longer = if steps > most {
                    None
                } else {
                    any(&rules.with_lengths(steps..=most), None, meter)?.found()
                };
                if longer.is_none() {
                    break;
                }
                continue;
            } else if !rules.rule.forbids_revisits() {
                return shortest_by_tables(&rest, meter);
            }
        }
        steps = match any(&rules.with_lengths(steps), None, meter)? {
            Answer::Found(walk) => return Ok(Some(walk)),
            Answer::Impossible(Some(NoWalk::WalledOff | NoWalk::NoRoom { .. })) => break,
            Answer::Impossible(Some(NoWalk::TooFar { distance, .. })) => distance,
            Answer::Impossible(_) => steps + 1,
        };
    }
    Ok(longer)
}

/// The steps in the shortest walk that may revisit cells, and turn as it likes.
fn fewest_steps(rules: &Rules, meter: &Meter) -> Result<Option<u64>> {
    let relaxed =
        Rules { turns: Span::ANY, straight: Span::ANY, pins: Vec::new(), ..rules.with_revisits() };
    Ok(shortest(&relaxed, meter)?.found().map(|walk| walk.steps()))
}

/// The lengths that distance and room leave, where the fast paths serve each.
pub(super) fn narrowed(rules: &Rules, meter: &Meter) -> Result<Option<Span>> {
    let Some(Span { least, mut most }) = within_board(rules).map(|rules| rules.lengths) else {
        return Ok(None);
    };
    let is_crowded = rules.board.open_cells().is_some_and(|cells| cells <= u128::from(most) * 2);
    if rules.rule.forbids_revisits() && (most < rules.lengths.most || is_crowded) {
        most = most.min(super::longest::room(rules, meter)?.unwrap_or(0));
    }
    let least = match any(&rules.with_lengths(0), None, meter)? {
        Answer::Impossible(Some(NoWalk::TooFar { distance, .. })) => least.max(distance),
        Answer::Impossible(Some(NoWalk::WalledOff)) => return Ok(None),
        _ => least,
    };
    Ok((least <= most).then_some(Span { least, most }))
}

fn shortest_by_tables(rules: &Rules, meter: &Meter) -> Result<Option<Walk>> {
    in_ever_wider_windows(tables::shortest, rules, meter)
}

/// A method that holds all cells in reach is asked for ever longer walks, until it finds one.
fn in_ever_wider_windows(
    shortest: fn(&Rules, &Meter) -> Result<Option<Walk>>,
    rules: &Rules,
    meter: &Meter,
) -> Result<Option<Walk>> {
    let Span { least, most } = rules.lengths;
    let mut top = least.max(16).min(most);
    loop {
        let window = Graph::window(&rules.with_lengths(least..=top));
        if window == Rect::whole(&rules.board)
            && rules.turns.most >= most
            && rules.straight.most >= most
        {
            top = most;
        }
        match shortest(&rules.with_lengths(least..=top), meter)? {
            None if top < most => top = (2 * top).min(most),
            walk => return Ok(walk),
        }
    }
}
