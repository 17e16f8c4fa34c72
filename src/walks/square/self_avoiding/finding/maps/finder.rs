//! Lets the heuristic and the complete search take turns, on ever wider windows.
//!
//! Turns are measured in work counted, never in time, so the answer is the same on any machine.

use super::{
    course::Course,
    grower::Grower,
    search::{Outcome, Search},
    survey::Survey,
};
use crate::{
    grid::Cell,
    limits::{Error, Meter, Result},
    notation::Walk,
    numbers::Random,
    walks::square::task::Task,
};

/// The heuristic's first turn, for each step of the walk. Each later turn is twice the last.
const FIRST_TURN_A_STEP: u64 = 1000;
/// The heuristic finds far more walks than the search, so its turns are this many times as long.
const HEURISTIC_SHARE: u64 = 3;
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
        Ok(self.find_from(Survey::near(task, self.meter)?, task, ends)?.ok())
    }

    /// As [`Finder::find`], but in about linear time, so that `None` proves nothing.
    pub(in super::super) fn try_briefly(
        &mut self,
        task: &Task,
        ends: &[Cell],
    ) -> Result<Option<Walk>> {
        let mut survey = Survey::near(task, self.meter)?;
        while !survey.covers(2 * task.steps.isqrt()) {
            survey = survey.widened(task, self.meter)?;
        }
        self.solve(&survey, survey.ends(ends), task.steps, BRIEF)
    }

    /// Adds the longest walk found to an error that tells of a limit.
    pub(in super::super) fn with_longest(&self, error: Error) -> Error {
        match (error, self.longest) {
            (Error::Undecided(undecided), Some(steps)) => undecided.with_longest(steps).into(),
            (error, _) => error,
        }
    }

    /// A walk to one of `ends`, or anywhere if there are none; or else the survey that has no walk.
    pub(super) fn find_from(
        &mut self,
        mut survey: Survey,
        task: &Task,
        ends: &[Cell],
    ) -> Result<Result<Walk, Survey>> {
        loop {
            let effort = if survey.covers(task.steps) { Effort::Complete } else { BRIEF };
            // A window that the walk would crowd is not worth a try.
            if (effort == Effort::Complete || survey.radius.pow(2) >= task.steps)
                && let Some(walk) = self.solve(&survey, survey.ends(ends), task.steps, effort)?
            {
                return Ok(Ok(walk));
            }
            if effort == Effort::Complete {
                return Ok(Err(survey));
            }
            survey = survey.widened(task, self.meter)?;
        }
    }

    /// A walk of one or more steps, within the survey, to one of `ends`.
    pub(super) fn solve(
        &mut self,
        survey: &Survey,
        ends: Vec<usize>,
        steps: u64,
        effort: Effort,
    ) -> Result<Option<Walk>> {
        let area = survey.map.area() as f64;
        self.meter.spend(area as u64)?;
        let courses = Course::all(survey, ends, steps);
        let bytes = area * Survey::BYTES_A_CELL + courses.iter().map(Grower::bytes).sum::<f64>();
        self.meter.hold(bytes)?;
        let mut attempts: Vec<Attempt> = Vec::new();
        for course in &courses {
            attempts.push(self.begin(course, bytes)?);
        }
        self.random.shuffle(&mut attempts);
        for turn in 0..if let Effort::Turns(turns) = effort { turns } else { u32::MAX } {
            let units = steps.saturating_mul(FIRST_TURN_A_STEP).saturating_mul(1 << turn.min(32));
            for place in (0..attempts.len()).rev() {
                match self.take_turn(&mut attempts[place], units)? {
                    Outcome::Found(moves) => return Ok(Some(attempts[place].course.finish(moves))),
                    Outcome::Exhausted => drop(attempts.remove(place)),
                    Outcome::Paused => {}
                }
            }
            if attempts.is_empty() {
                break;
            }
        }
        Ok(None)
    }

    fn begin<'c>(&mut self, course: &'c Course, bytes: f64) -> Result<Attempt<'c>> {
        let mut grower = Grower::new(course, &mut self.random);
        self.longest = self.longest.max(course.full_length(grower.longest));
        if self.is_varied {
            grower.wander(&mut self.random, self.meter)?;
        }
        Ok(Attempt { course, grower, search: None, bytes })
    }

    fn take_turn(&mut self, attempt: &mut Attempt, units: u64) -> Result<Outcome> {
        let Attempt { course, grower, search, bytes } = attempt;
        let (random, meter) = (&mut self.random, self.meter);
        let grown = grower.run(units, random, meter);
        self.longest = self.longest.max(course.full_length(grower.longest));
        if let Some(moves) = grown? {
            return Ok(Outcome::Found(moves));
        }
        let search = match search {
            Some(search) => search,
            None => search.insert(Search::new(course, *bytes, random, meter)?),
        };
        search.run(units / HEURISTIC_SHARE, random, meter)
    }
}

/// Both methods, at work on one course.
struct Attempt<'c> {
    course: &'c Course<'c>,
    grower: Grower<'c>,
    /// Most walks are grown before this is needed.
    search: Option<Search<'c>>,
    /// What is held besides the search.
    bytes: f64,
}
