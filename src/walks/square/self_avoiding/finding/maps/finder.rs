//! Lets the heuristic and the complete methods take turns, on ever wider windows.
//!
//! Turns are measured in work counted, never in time, so the answer is the same on any machine.

use super::{grower::Grower, path_problem::PathProblem, step_bounds::StepBounds};
use crate::{
    grid::{Cell, Move},
    limits::{Error, Meter, Result},
    notation::Walk,
    numbers::Random,
    walks::{
        general::{
            frontier::{BeamSearch, Preference, Role},
            search,
        },
        square::{
            self_avoiding::paths::{graph_of, moves_of},
            task::Task,
        },
    },
};

/// The heuristic's first turn, for each step of the walk. Each later turn is twice the last.
const FIRST_TURN_A_STEP: u64 = 1000;
/// The heuristic finds most walks. Its turns are this many times the frontier method's, and this many
/// times the general search's, which is left to settle what is too wide for that.
const TURNS_A_BEAM_TURN: u64 = 2;
const TURNS_A_SEARCH_TURN: u64 = 4;
/// A walk of more steps than this is nearly always grown, so the heuristic has its first turns alone.
const LONG_WALK: u64 = 256;
const HEAD_START: u32 = 3;
const BRIEF: Effort = Effort::Turns(4);

/// How long to keep at it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Effort {
    /// This many turns, in time linear in the walk and the window. Finding nothing proves nothing.
    Turns(u32),
    /// Until a walk is found or there is proven to be none.
    Complete,
}

/// Finds walks on any board by storing the cells near the start.
pub(in super::super) struct Finder<'m> {
    random: Random,
    is_varied: bool,
    meter: &'m Meter,
    /// The steps in the longest walk found that is valid but for its length.
    longest: Option<u64>,
}

impl<'m> Finder<'m> {
    /// The walks look random if `random` is given.
    pub(in super::super) fn new(random: Option<Random>, meter: &'m Meter) -> Finder<'m> {
        let is_varied = random.is_some();
        Finder { random: random.unwrap_or_else(|| Random::new(0)), is_varied, meter, longest: None }
    }

    /// A walk of one or more steps to one of `ends`, or `None` if there is none.
    pub(in super::super) fn find(&mut self, task: &Task, ends: &[Cell]) -> Result<Option<Walk>> {
        Ok(self.find_from(StepBounds::near(task, self.meter)?, task, ends)?.ok())
    }

    /// As [`Finder::find`], but in about linear time, so that `None` proves nothing.
    pub(in super::super) fn try_briefly(
        &mut self,
        task: &Task,
        ends: &[Cell],
    ) -> Result<Option<Walk>> {
        let mut bounds = StepBounds::near(task, self.meter)?;
        while !bounds.covers(2 * task.steps.isqrt()) {
            bounds = bounds.widened(task, self.meter)?;
        }
        self.solve(task, &bounds, bounds.ends(ends), BRIEF)
    }

    /// Adds the longest walk found to an error that tells of a limit.
    pub(in super::super) fn with_longest(&self, error: Error) -> Error {
        match (error, self.longest) {
            (Error::Undecided(undecided), Some(steps)) => undecided.with_longest(steps).into(),
            (error, _) => error,
        }
    }

    /// A walk to one of `ends`, or anywhere if there are none; or else the bounds of a window with no walk.
    pub(super) fn find_from(
        &mut self,
        mut bounds: StepBounds,
        task: &Task,
        ends: &[Cell],
    ) -> Result<Result<Walk, StepBounds>> {
        loop {
            let effort = if bounds.covers(task.steps) { Effort::Complete } else { BRIEF };
            // A window that the walk would crowd is not worth a try.
            if (effort == Effort::Complete || bounds.radius.pow(2) >= task.steps)
                && let Some(walk) = self.solve(task, &bounds, bounds.ends(ends), effort)?
            {
                return Ok(Ok(walk));
            }
            if effort == Effort::Complete {
                return Ok(Err(bounds));
            }
            bounds = bounds.widened(task, self.meter)?;
        }
    }

    /// A walk of one or more steps, within the window of `bounds`, to one of `ends`.
    pub(super) fn solve(
        &mut self,
        task: &Task,
        bounds: &StepBounds,
        ends: Vec<usize>,
        effort: Effort,
    ) -> Result<Option<Walk>> {
        let meter = self.meter;
        meter.spend(bounds.map.area() as u64)?;
        let only_end = ends.first().filter(|_| ends.len() == 1).map(|&end| bounds.map.cell(end));
        let problems = PathProblem::all(bounds, ends, task.steps);
        let mut attempts: Vec<Attempt> =
            problems.iter().map(|problem| self.begin(problem)).collect::<Result<_>>()?;
        self.random.shuffle(&mut attempts);
        for turn in 0..if let Effort::Turns(turns) = effort { turns } else { u32::MAX } {
            let units =
                task.steps.saturating_mul(FIRST_TURN_A_STEP).saturating_mul(1 << turn.min(32));
            let is_shared = turn >= HEAD_START || task.steps <= LONG_WALK;
            for place in (0..attempts.len()).rev() {
                match self.take_turn(&mut attempts[place], units, is_shared)? {
                    Outcome::Found(moves) => {
                        return Ok(Some(attempts[place].problem.finish(moves)));
                    }
                    Outcome::Exhausted => drop(attempts.remove(place)),
                    Outcome::Paused => {}
                }
            }
            if attempts.is_empty() {
                break;
            } else if effort == Effort::Complete && is_shared {
                let rules = only_end.map_or(task.rules(), |end| task.rules().ending_on(end));
                let search = || search::find(&rules, &mut self.random, meter);
                if let Some(walk) = meter.trial(units / TURNS_A_SEARCH_TURN, search)? {
                    return Ok(walk.map(|walk| walk.with_start(None)));
                }
            }
        }
        Ok(None)
    }

    fn begin<'c>(&mut self, problem: &'c PathProblem) -> Result<Attempt<'c>> {
        let mut grower = Grower::new(problem, &mut self.random, self.meter)?;
        self.longest = self.longest.max(problem.full_length(grower.longest));
        if self.is_varied {
            grower.wander(&mut self.random, self.meter)?;
        }
        Ok(Attempt { problem, grower, beam: None })
    }

    fn take_turn(&mut self, attempt: &mut Attempt, units: u64, is_shared: bool) -> Result<Outcome> {
        let Attempt { problem, grower, beam } = attempt;
        let (random, meter) = (&mut self.random, self.meter);
        let grown = grower.run(units, random, meter);
        self.longest = self.longest.max(problem.full_length(grower.longest));
        if let Some(moves) = grown? {
            return Ok(Outcome::Found(moves));
        } else if !is_shared {
            return Ok(Outcome::Paused);
        }
        let beam = match beam {
            Some(beam) => beam,
            None => beam.insert(beam_search(problem, meter)?),
        };
        Ok(match beam.run(units / TURNS_A_BEAM_TURN, Some(random), meter)? {
            true => {
                beam.best.as_ref().map_or(Outcome::Exhausted, |path| Outcome::Found(moves_of(path)))
            }
            false => Outcome::Paused,
        })
    }
}

/// The heuristic and the frontier method, at work on one problem.
struct Attempt<'c> {
    problem: &'c PathProblem<'c>,
    grower: Grower<'c>,
    /// Most walks are grown before this is needed.
    beam: Option<BeamSearch>,
}

/// How a turn has ended.
enum Outcome {
    Found(Vec<Move>),
    /// There is no walk.
    Exhausted,
    Paused,
}

fn beam_search(problem: &PathProblem, meter: &Meter) -> Result<BeamSearch> {
    let role = |cell: usize| Role {
        starts: cell == problem.bounds.start,
        passes: problem.passable[cell],
        ends: problem.is_end[cell],
    };
    // A problem has fewer steps than cells, and those number less than 2^32.
    let steps = problem.steps as u32;
    Ok(BeamSearch::new(graph_of(problem.map, role, meter)?, steps..=steps, Preference::Any))
}
