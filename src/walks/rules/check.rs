//! Replays a walk against the rules, without spelling out its repeats.

use super::{
    model::Rules,
    rule::Rule,
    step::{State, Terrain},
    verdict::{Breach, Mistake, Verdict},
    visited::Visited,
};
use crate::{
    grid::{Cell, Ground, Jump, Moves},
    limits::{Error, Fault, MAX_MAGNITUDE, Meter, Result},
    notation::{Run, Walk},
    numbers::Span,
};

const UNITS_A_STEP: u64 = 10;
/// Where revisits are forbidden, a straight run is worth skipping if it has this many steps to go.
const LONG_RUN: u64 = 1 << 12;
/// Long jumps could take a walk on the plane past this, where coordinates would soon overflow.
const FARTHEST: u64 = 4 * MAX_MAGNITUDE;

pub(crate) fn check(rules: &Rules, walk: &Walk, meter: &Meter) -> Result<Verdict> {
    let start = match (walk.start(), &rules.starts[..]) {
        (Some(start), _) | (None, &[start]) => start,
        (None, starts) => {
            return Err(Fault::Malformed.error(format!(
                "with a choice of starts, a walk is written with its own first, as in \"{} RRD\"",
                starts[0]
            )));
        }
    };
    let (is_loop, length) = (walk.end(start) == start, walk.steps());
    let (state, visited) = (State::default(), Visited::new(rules.neighbourly_steps()));
    match (Replay { rules, meter, is_loop, length, cell: start, state, visited }).walk(walk) {
        Ok(()) => Ok(Verdict::Valid),
        Err(Halt::Mistake(mistake)) => Ok(Verdict::Wrong(mistake)),
        Err(Halt::Error(error)) => Err(error),
    }
}

enum Halt {
    Mistake(Mistake),
    Error(Error),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Halt {
        Halt::Error(error)
    }
}

struct Replay<'a> {
    rules: &'a Rules,
    meter: &'a Meter,
    is_loop: bool,
    length: u64,
    cell: Cell,
    state: State,
    visited: Visited,
}

impl Replay<'_> {
    fn walk(&mut self, walk: &Walk) -> Result<(), Halt> {
        let rules = self.rules;
        let start = rules.starts.binary_search(&self.cell).map_err(|_| Breach::NotAStart);
        self.state =
            start.and_then(|_| rules.begin(self.cell)).map_err(|breach| self.here(breach))?;
        walk.runs().try_for_each(|run| self.run(run))?;
        rules.finish(self.state, self.cell, rules).map_err(|breach| self.here(breach))
    }

    fn run(&mut self, run: Run) -> Result<(), Halt> {
        let table = |cell| self.rules.moves.table_at(cell);
        if run.times > 1 && table(self.cell) != table(run.after(self.cell, 1)) {
            // On offset hexes, it takes two such laps to make the same turns again.
            self.run(Run { pattern: &run.pattern.repeat(2), times: run.times / 2 })?;
            return self.run(Run { times: run.times % 2, ..run });
        }
        let mut laps = 0;
        while laps < run.times {
            let before = self.state;
            run.pattern.iter().try_for_each(|&jump| self.step(jump))?;
            laps += 1;
            // Three laps have shown every turn and every run, those from one lap into the next included.
            if laps >= 3 && laps < run.times {
                let skipped = self.safe_laps(run, before, run.times - laps)?;
                let steps = skipped * run.pattern.len() as u64;
                let turns = self.state.turns - before.turns;
                self.cell = run.after(self.cell, skipped);
                self.state.taken += steps;
                self.state.turns += skipped * turns;
                let spent = lap_cost(before, self.state).saturating_mul(skipped);
                self.state.to_spend = self.state.to_spend.less(spent).expect("the laps are safe");
                self.state.run += if turns == 0 { steps } else { 0 };
                laps += skipped;
            }
        }
        if self.cell.row().unsigned_abs().max(self.cell.col().unsigned_abs()) > FARTHEST {
            return Err(Fault::OutOfRange
                .error("this walk goes past the limit of 4 * 10^18 for a coordinate")
                .into());
        }
        Ok(())
    }

    fn step(&mut self, jump: Jump) -> Result<(), Halt> {
        let (rules, taken, to) = (self.rules, self.state.taken + 1, self.cell.jump(jump));
        let looks = 1 + u64::from(rules.gap).pow(2);
        self.meter.spend(looks * UNITS_A_STEP + self.visited.lines() as u64)?;
        if rules.rule.forbids_revisits() {
            self.meter.hold(self.visited.bytes() as f64)?;
            self.visited.insert(self.cell, self.state.taken);
        }
        let next = match rules.moves.direction(self.cell, jump) {
            _ if taken > rules.lengths.most => Err(Breach::TooLong),
            None => Err(Breach::NotAMove),
            Some(direction) => rules.follow(self.cell, jump).and_then(|_| {
                rules.step(self.state, direction, to, rules, |cell| self.visited.step_onto(cell))
            }),
        };
        self.state = next
            .and_then(|state| self.foresee(state).map(|()| state))
            .map_err(|breach| self.mistake(taken, to, breach))?;
        self.cell = to;
        Ok(())
    }

    /// Blames this step for what the rest of the walk is known to make of it.
    fn foresee(&self, state: State) -> Result<(), Breach> {
        let lengths = self.rules.lengths;
        let left = self.length.clamp(lengths.least, lengths.most) - state.taken;
        match (state.stop, state.closing) {
            (Some(breach), _) if left > 0 => Err(breach),
            _ if (1..=left).contains(&state.last_cells.into()) => Err(Breach::Margin),
            (_, Some(closing)) if !self.is_loop || left > closing.within.into() => {
                Err(closing.or_else)
            }
            _ => Ok(()),
        }
    }

    /// How many of the next `most` laps are sure to be just like the last, which began in `before`.
    fn safe_laps(&mut self, run: Run, before: State, most: u64) -> Result<u64> {
        let (rules, state, len) = (self.rules, self.state, run.pattern.len() as u64);
        let turns = state.turns - before.turns;
        let last_plain_step = rules.next_pin(state.taken + 1).map_or(u64::MAX, |pin| pin.step - 1);
        let by_counts = match turns {
            0 => (rules.straight.most - state.run) / len,
            _ => (rules.turns.most - state.turns) / turns,
        };
        let most =
            most.min(by_counts).min((rules.lengths.most.min(last_plain_step) - state.taken) / len);
        let is_near_an_end =
            before.taken < rules.margin.into() || state.last_cells > 0 || state.closing.is_some();
        let affordable =
            state.to_spend.most().and_then(|top| top.checked_div(lap_cost(before, state)));
        let most = most.min(affordable.unwrap_or(most));
        if most == 0 || state.passed != before.passed || is_near_an_end {
            return Ok(0);
        }
        let laps = most.min(self.laps_on_like_ground(run));
        if rules.rule.forbids_revisits() { self.mark_fresh_run(run, laps) } else { Ok(laps) }
    }

    fn laps_on_like_ground(&self, run: Run) -> u64 {
        let drift = run.after(Cell::default(), 1);
        if drift == Cell::default() {
            return u64::MAX;
        }
        let board = &self.rules.board;
        if matches!(board.ground(), Ground::Map(_)) || board.weights().is_some() {
            // A drifting run soon leaves any stored map.
            return 0;
        }
        let mut cell = self.cell;
        let limits = run.pattern.iter().map(|&jump| {
            cell = cell.jump(jump);
            self.laps_within_edges(cell, drift).min(self.laps_short_of_marks(cell, drift))
        });
        limits.fold(u64::MAX, u64::min)
    }

    /// Marks as visited, and counts, those of the next `laps` of a long straight run that are fresh.
    fn mark_fresh_run(&mut self, run: Run, laps: u64) -> Result<u64> {
        let (&[jump], LONG_RUN..) = (run.pattern, laps) else { return Ok(0) };
        let (rule, here) = (self.rules.rule, self.cell);
        let sideways = Jump::new(jump.cols(), jump.rows())?;
        let (Some(step), lanes) =
            (jump.as_move(), [here, here.jump(sideways), here.jump(sideways.opposite())])
        else {
            return Ok(0);
        };
        let (lanes, margin) = match rule {
            Rule::SelfAvoiding => (&lanes[..1], 0),
            _ if self.rules.moves == Moves::FOUR && self.rules.gap == 0 => (&lanes[..], 1),
            _ => return Ok(0),
        };
        self.meter.spend(self.visited.bytes() as u64 / 8)?;
        let clear =
            lanes.iter().map(|&lane| self.visited.clear_run(lane, step).saturating_sub(margin));
        let laps = clear.fold(laps, u64::min);
        if laps < 2 {
            return Ok(0);
        }
        self.visited.insert_line(here, here.ahead(step, laps as i64 - 1));
        self.visited.insert(here.ahead(step, laps as i64 - 1), self.state.taken + laps - 1);
        Ok(laps)
    }

    /// How many of `cell`, `cell + drift`, and so on are inside the box and its margin.
    fn laps_within_edges(&self, cell: Cell, drift: Cell) -> u64 {
        let Some(size) = self.rules.board.size() else { return u64::MAX };
        let along = |place: i64, drift: i64, side: u64| match drift {
            _ if !(0..side as i64).contains(&place) => 0,
            0 => u64::MAX,
            1.. => (side - 1 - place as u64) / drift.unsigned_abs() + 1,
            _ => place as u64 / drift.unsigned_abs() + 1,
        };
        let margin = i64::from(self.rules.margin);
        let inner = |place, drift, side: u64| {
            along(place - margin, drift, side.saturating_sub(2 * margin as u64))
        };
        inner(cell.row(), drift.row(), size.rows()).min(inner(cell.col(), drift.col(), size.cols()))
    }

    /// How many of `cell`, `cell + drift`, and so on come before the next waypoint or an early goal.
    fn laps_short_of_marks(&self, cell: Cell, drift: Cell) -> u64 {
        let laps_to = |mark: &Cell| {
            let laps =
                (cell.distance(*mark) / drift.distance(Cell::default())).min(MAX_MAGNITUDE) as i64;
            let reached =
                cell.shifted(drift.row().saturating_mul(laps), drift.col().saturating_mul(laps));
            (reached == *mark).then_some(laps as u64)
        };
        let goals = self.rules.goals.iter().take_while(|_| self.rules.first_arrival);
        goals
            .chain(self.rules.waypoints.get(self.state.passed))
            .filter_map(laps_to)
            .min()
            .unwrap_or(u64::MAX)
    }

    fn here(&self, breach: Breach) -> Halt {
        self.mistake(self.state.taken, self.cell, breach)
    }

    fn mistake(&self, step: u64, cell: Cell, breach: Breach) -> Halt {
        let rules = self.rules;
        let is_touched = |apart: u64| {
            move |other: &Cell| {
                self.visited.step_onto(*other).is_some_and(|earlier| step - earlier > apart)
            }
        };
        let other = match breach {
            Breach::Touch => rules.adjacent(cell).find(is_touched(1)),
            Breach::CornerTouch => rules.diagonal(cell).find(is_touched(2)),
            Breach::Gap => {
                rules.around(cell, rules.gap).find(is_touched(rules.neighbourly_steps()))
            }
            Breach::OffSchedule => rules.next_pin(step).map(|pin| pin.cell),
            Breach::MissedWaypoint => (rules.waypoints.get(self.state.passed).copied())
                .or(rules.next_pin(step + 1).map(|pin| pin.cell)),
            _ => None,
        };
        let wanted = match breach {
            Breach::TooManyTurns | Breach::TooFewTurns => rules.turns,
            Breach::RunTooLong | Breach::RunTooShort => rules.straight,
            Breach::Margin => Span::from(u64::from(rules.margin)),
            Breach::Gap => Span::from(u64::from(rules.gap)),
            Breach::EarlyArrival => {
                Span::from(self.length.clamp(rules.lengths.least, rules.lengths.most))
            }
            _ => rules.lengths,
        };
        let other = other.unwrap_or(self.cell);
        Halt::Mistake(Mistake { step, cell, breach, wanted, budget: rules.budget, other })
    }
}

/// What was spent between two states, as far as it still matters.
fn lap_cost(before: State, after: State) -> u64 {
    (before.to_spend.most - after.to_spend.most).max(before.to_spend.least - after.to_spend.least)
}
