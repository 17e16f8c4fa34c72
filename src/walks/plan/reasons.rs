//! Puts into words why some rules have no walk, by asking looser questions.

use super::{budget_reasons, planner::Planner};
use crate::{
    grid::{Cell, Ground, Moves, Rect},
    limits::{Error, MAX_CELLS, MAX_MAGNITUDE, Meter, Result, Stop},
    numbers::Span,
    walks::{
        ground::{contradictions, facts, implied},
        method::FIRST_TURN,
        reason::{NoWalk, Shortage},
        rules::{Demands, Pin, Rule, Rules},
    },
};

/// Longer lengths that work are looked for at least this far off, where revisits are allowed.
const WIDEST_LOOK: u64 = 64;
/// The room on a board of no more cells takes a few milliseconds to bound.
const SMALL_BOARD: u128 = 1 << 16;

/// The plainest true reason for rules that are proven to have no walk.
pub(crate) fn explain(planner: &'static Planner, rules: &Rules, meter: &Meter) -> Result<NoWalk> {
    let inquiry =
        Inquiry { planner, rules, quota: 64 * FIRST_TURN as u64 + 4 * meter.spent(), meter };
    if rules.ask_for(Demands::BUDGET) {
        let looser = rules.keeping(!Demands::BUDGET);
        return match inquiry.has_walk(&looser)? {
            Some(false) => explain(planner, &looser, meter),
            _ => inquiry.budget(),
        };
    }
    let mut reason = inquiry.cause()?;
    match &mut reason {
        NoWalk::Parity { working, distance, .. } => {
            *working = inquiry.nearest_working()?;
            // A shortest route keeps every rule.
            let is_plain = is_plain(rules);
            working.extend((working.is_empty() && is_plain).then_some(*distance));
        }
        NoWalk::NoSuchLength { working, .. } | NoWalk::NoLengthInRange { working, .. } => {
            *working = inquiry.nearest_working()?
        }
        NoWalk::NoRoom { most, shortage: shortage @ None, .. } => {
            *shortage = shortage_of_colour(rules, *most)
        }
        _ => {}
    }
    Ok(reason)
}

/// Whether they ask for no more than a self-avoiding walk to a goal.
fn is_plain(rules: &Rules) -> bool {
    let kept = Demands::of_rule(Rule::SelfAvoiding) | Demands::FIRST_ARRIVAL;
    rules.keeping(kept).demands() == rules.demands()
}

struct Inquiry<'a> {
    planner: &'static Planner,
    rules: &'a Rules,
    /// The work that each looser question may take.
    quota: u64,
    meter: &'a Meter,
}

/// The fewest free steps between two places, as far as an inquiry can tell.
enum Distance {
    Steps(u64),
    Never,
    Unknown,
}

impl Inquiry<'_> {
    /// The proof is in hand, so a question that is too hard, or meets a limit, only goes unanswered.
    fn ask<T>(&self, question: impl FnOnce() -> Result<T>) -> Result<Option<T>> {
        match self.meter.trial(self.quota, question) {
            Err(Error::Undecided(why)) if why.stop() != Stop::Cancelled => Ok(None),
            Err(Error::Input(_)) => Ok(None),
            answer => answer,
        }
    }

    /// `None` if that is too hard to tell.
    fn has_walk(&self, rules: &Rules) -> Result<Option<bool>> {
        Ok(self
            .ask(|| self.planner.any(&implied::narrowed(rules.clone()), self.meter))?
            .map(|walk| walk.is_some()))
    }

    /// The fewest free steps between some cells, on the same board and with the same moves.
    fn distance(&self, from: &[Cell], to: &[Cell]) -> Result<Distance> {
        let free = self.rules.keeping(Demands::empty());
        let walks = Rules { starts: from.into(), goals: to.into(), lengths: Span::ANY, ..free };
        let Some(Span { least, .. }) = facts::possible_lengths(&walks) else {
            return Ok(Distance::Never);
        };
        let has_four_moves = walks.moves == Moves::FOUR;
        if least > MAX_MAGNITUDE {
            return Ok(if has_four_moves { Distance::Steps(least) } else { Distance::Unknown });
        }
        // Ground that cannot be stored is searched only as far as a goal is likely to need.
        let is_vast = Rect::whole(&walks.board).area() > MAX_CELLS as f64;
        let most = if is_vast && !has_four_moves {
            (4 * least + WIDEST_LOOK).min(MAX_MAGNITUDE)
        } else {
            MAX_MAGNITUDE
        };
        Ok(
            match self.ask(|| self.planner.least(&walks.with_lengths(least..=most), self.meter))? {
                Some(Some(walk)) => Distance::Steps(walk.steps()),
                Some(None) if !is_vast => Distance::Never,
                _ => Distance::Unknown,
            },
        )
    }

    fn budget(&self) -> Result<NoWalk> {
        let Inquiry { planner, rules, meter, .. } = *self;
        let plainest = budget_reasons::at_a_glance(rules);
        if matches!(plainest, NoWalk::Divisor { .. }) {
            return Ok(plainest);
        }
        let reason =
            match self.ask(|| budget_reasons::nearest_totals(planner, rules, meter))?.flatten() {
                None => self.ask(|| budget_reasons::too_dear(planner, rules, meter))?.flatten(),
                reason => reason,
            };
        Ok(reason.unwrap_or(plainest))
    }

    /// An arrow on a walk to a goal that heeds none: the last one that it leaves the wrong way, of those in reach.
    fn arrow(&self) -> Result<Option<NoWalk>> {
        let Rules { board, starts, .. } = self.rules;
        let free = self.rules.keeping(Demands::empty()).with_lengths(0..=MAX_MAGNITUDE);
        let heedless = Rules { board: board.without_arrows(), ..free };
        let Some(answer) = self.ask(|| self.planner.least(&heedless, self.meter))? else {
            return Ok(Some(NoWalk::Stranded));
        };
        let Some(walk) = answer else { return Ok(Some(NoWalk::WalledOff)) };
        let steps = Vec::from_iter(walk.cells(walk.start().unwrap_or_default()).zip(walk.jumps()));
        let wrong = steps
            .iter()
            .filter(|&&(cell, jump)| board.arrow(cell).is_some_and(|way| jump != way.into()));
        let wrong = Vec::from_iter(wrong.map(|&(cell, _)| cell));
        let is_in_reach =
            |&cell: &Cell| matches!(self.distance(starts, &[cell]), Ok(Distance::Steps(_)));
        let last = wrong.partition_point(is_in_reach).saturating_sub(1);
        Ok(wrong.get(last).map(|&cell| NoWalk::Arrow { cell }))
    }

    fn cause(&self) -> Result<NoWalk> {
        let causes = [
            Self::schedule,
            Self::goal_distance,
            Self::waypoint_distance,
            Self::room,
            Self::contradiction,
            Self::constraint,
        ];
        for cause in causes {
            if let Some(reason) = cause(self)? {
                return Ok(reason);
            }
        }
        let rules = self.rules;
        Ok(match rules.lengths.exact() {
            // With a free end, any longer walk would begin with one of this length.
            Some(steps @ 1..)
                if rules.rule.forbids_revisits() && rules.goals.is_empty() && is_plain(rules) =>
            {
                NoWalk::NoRoom { steps, most: steps - 1, shortage: None }
            }
            Some(steps) => NoWalk::NoSuchLength { steps, working: Vec::new() },
            None => NoWalk::NoLengthInRange {
                lengths: as_asked(self.rules.lengths),
                working: Vec::new(),
            },
        })
    }

    /// Two pins, or the one start and a pin, that the steps between them cannot join.
    fn schedule(&self) -> Result<Option<NoWalk>> {
        let Rules { pins, starts, goals, lengths, .. } = self.rules;
        if let Some(&Pin { step, cell }) = pins.last().filter(|pin| pin.step > lengths.most) {
            return Ok(Some(NoWalk::WaypointTooLate { cell, step, steps: lengths.most }));
        }
        let start = (starts.len() == 1).then(|| Pin { step: 0, cell: starts[0] });
        let end =
            lengths.exact().filter(|_| goals.len() == 1).map(|step| Pin { step, cell: goals[0] });
        let stops = Vec::from_iter(start.into_iter().chain(pins.iter().copied()).chain(end));
        for pair in stops.windows(2).filter(|_| !pins.is_empty()) {
            let (from, to, steps) = (pair[0].cell, pair[1].cell, pair[1].step - pair[0].step);
            match self.distance(&[from], &[to])? {
                Distance::Never => return Ok(Some(NoWalk::WaypointCutOff { from, to })),
                Distance::Steps(distance) if distance > steps => {
                    return Ok(Some(NoWalk::CluesTooFar { from, to, steps, distance }));
                }
                Distance::Steps(distance) if self.has_wrong_parity(steps, distance) => {
                    return Ok(Some(NoWalk::CluesParity { from, to, steps, distance }));
                }
                _ => {}
            }
        }
        Ok(None)
    }

    fn has_wrong_parity(&self, steps: u64, distance: u64) -> bool {
        facts::is_two_coloured(self.rules) && steps % 2 != distance % 2
    }

    fn goal_distance(&self) -> Result<Option<NoWalk>> {
        let Rules { starts, goals, lengths, moves, board, .. } = self.rules;
        let distance = match self.distance(starts, goals)? {
            Distance::Never if board.has_arrows() => return self.arrow(),
            Distance::Never
                if *moves == Moves::FOUR && matches!(board.ground(), Ground::Map(_)) =>
            {
                return Ok(Some(NoWalk::WalledOff));
            }
            Distance::Never => return Ok(Some(NoWalk::Stranded)),
            Distance::Steps(distance) => distance,
            Distance::Unknown => return Ok(None),
        };
        if distance > lengths.most {
            return Ok(Some(NoWalk::TooFar { steps: lengths.most, distance }));
        }
        let Some(steps) = lengths
            .exact()
            .filter(|&steps| !goals.is_empty() && self.has_wrong_parity(steps, distance))
        else {
            return Ok(None);
        };
        // With several starts or goals, another pair may have the right parity.
        let is_alone = starts.len() == 1 && goals.len() == 1;
        let is_the_cause = is_alone
            || self.rules.are_reversible()
                && self.has_walk(&self.rules.keeping(Demands::empty()))? == Some(false);
        // Where no parity would do, the room tells more.
        let is_near_full = |cells: u128| cells <= SMALL_BOARD.max(2 * u128::from(steps));
        if is_the_cause
            && board.open_cells().is_some_and(is_near_full)
            && let Some(no_room) = self.room()?
        {
            return Ok(Some(no_room));
        }
        Ok(is_the_cause.then_some(NoWalk::Parity { steps, distance, working: Vec::new() }))
    }

    fn waypoint_distance(&self) -> Result<Option<NoWalk>> {
        let Rules { starts, goals, waypoints, lengths, .. } = self.rules;
        if waypoints.is_empty() {
            return Ok(None);
        }
        let stops = Vec::from_iter(
            [&starts[..]].into_iter().chain(waypoints.chunks(1)).chain([&goals[..]]),
        );
        let mut distance = 0u64;
        for pair in stops.windows(2).filter(|pair| !pair[1].is_empty()) {
            match self.distance(pair[0], pair[1])? {
                Distance::Steps(steps) => distance = distance.saturating_add(steps),
                Distance::Never => {
                    return Ok(Some(NoWalk::WaypointCutOff { from: pair[0][0], to: pair[1][0] }));
                }
                Distance::Unknown => {}
            }
        }
        Ok((distance > lengths.most)
            .then_some(NoWalk::WaypointsTooFar { steps: lengths.most, distance }))
    }

    fn room(&self) -> Result<Option<NoWalk>> {
        let (rules, steps) = (self.rules, self.rules.lengths.least);
        if !rules.rule.forbids_revisits() {
            return Ok(None);
        }
        let most = self
            .ask(|| self.planner.room(&rules.with_lengths(0..=MAX_MAGNITUDE), self.meter))?
            .flatten();
        Ok(most.filter(|&most| most < steps).map(|most| NoWalk::NoRoom {
            steps,
            most,
            shortage: None,
        }))
    }

    fn contradiction(&self) -> Result<Option<NoWalk>> {
        Ok(contradictions::plainest(self.rules))
    }

    /// The constraint without which there would be a walk.
    fn constraint(&self) -> Result<Option<NoWalk>> {
        let Rules { turns, straight, .. } = *self.rules;
        let suspects = [
            (Demands::TURNS, NoWalk::Turns { turns }),
            (Demands::STRAIGHT, NoWalk::Straight { straight }),
            (Demands::WAYPOINTS | Demands::PINS, NoWalk::Waypoints),
            (Demands::MARGIN, NoWalk::Margin),
            (Demands::GAP, NoWalk::Gap),
            (Demands::NO_TOUCHING, NoWalk::MustTouch),
        ];
        for (demands, reason) in
            suspects.into_iter().filter(|(demands, _)| self.rules.ask_for(*demands))
        {
            if self.has_walk(&self.rules.keeping(!demands))? == Some(true) {
                return Ok(Some(reason));
            }
        }
        Ok(None)
    }

    /// The nearest shorter length that works, and the nearest longer one if that is about as close.
    fn nearest_working(&self) -> Result<Vec<u64>> {
        let (rules, meter, Span { least, most }) = (self.rules, self.meter, self.rules.lengths);
        let mut shorter = None;
        // Those close by are asked about alone, since they seldom need the whole board.
        for lengths in [
            least.saturating_sub(1)..least,
            least.saturating_sub(2)..least.saturating_sub(1),
            0..least.saturating_sub(2),
        ] {
            if shorter.is_none() && !lengths.is_empty() {
                match self.ask(|| {
                    self.planner
                        .longest(&rules.with_lengths(lengths.start..=lengths.end - 1), meter)
                })? {
                    Some(answer) => shorter = answer.map(|longest| longest.walk.steps()),
                    None => break,
                }
            }
        }
        let look = if rules.rule.forbids_revisits() { 2 } else { WIDEST_LOOK };
        let top = (most + shorter.map_or(look.max(8), |shorter| least - shorter).max(look))
            .min(MAX_MAGNITUDE);
        let longer = if most < top {
            self.ask(|| self.planner.least(&rules.with_lengths(most + 1..=top), meter))?
        } else {
            None
        };
        Ok(shorter.into_iter().chain(longer.flatten().map(|walk| walk.steps())).collect())
    }
}

/// A range whose top was left open has been cut at the limit on steps.
fn as_asked(lengths: Span) -> Span {
    if lengths.most == MAX_MAGNITUDE { Span::from(lengths.least..) } else { lengths }
}

/// The fact about chessboard colours that holds a walk to `most` steps, though there are cells for more.
fn shortage_of_colour(rules: &Rules, most: u64) -> Option<Shortage> {
    let alternates = rules.moves.all_jumps().all(|jump| (jump.rows() + jump.cols()) % 2 != 0);
    let (&[start], steps, true) = (&rules.starts[..], rules.lengths.least, alternates) else {
        return None;
    };
    let cells = u64::try_from(rules.board.open_cells()?)
        .ok()
        .filter(|&cells| cells > steps && rules.rule.forbids_revisits())?;
    let like_start = match rules.board.ground() {
        Ground::Map(map) => (0..map.area())
            .filter(|&site| map.is_open(site) && map.cell(site).colour() == start.colour())
            .count() as u64,
        Ground::Plane | Ground::Box(_) => (cells + 1 - start.colour()) / 2,
    };
    let unlike_start = cells - like_start;
    let by_colours = (2 * like_start - 1).min(2 * unlike_start);
    if by_colours < steps && by_colours <= most + 1 {
        return Some(Shortage::Colours { like_start, unlike_start });
    }
    let is_wrong = |goal: &Cell| (goal.colour() + start.colour() + steps) % 2 == 1;
    (most + 1 == steps && !rules.goals.is_empty() && rules.goals.iter().all(is_wrong))
        .then_some(Shortage::GoalColour)
}
