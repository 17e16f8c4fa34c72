//! Self-avoiding walks among walls.
//!
//! A [`survey`] rules out what distance, parity and room can. On what is left, the [`finder`] lets
//! a heuristic, the [`grower`], take turns with a complete [`search`].

mod course;
mod finder;
mod grower;
mod heat;
mod landings;
mod reroute;
mod search;
mod survey;
mod track;

use super::evidence::Evidence;
use crate::{
    answer::Answer,
    grid::Cell,
    limits::{Meter, Result},
    notation::Walk,
    numbers::Random,
    walks::{landing::Landing, reason::NoWalk, square::task::Task, stream::BoxedSource},
};
pub(super) use finder::Finder;
use {landings::Landings, survey::Survey};

pub(super) fn walk(
    task: &Task,
    random: Option<Random>,
    meter: &Meter,
) -> Result<Answer<Walk, NoWalk>> {
    let mut survey = Survey::near(task, meter)?;
    if !is_plainly_impossible(task) {
        let mut finder = Finder::new(random, meter);
        let found = finder.find_from(survey, task, &task.goals);
        match found.map_err(|error| finder.with_longest(error))? {
            Ok(walk) => return Ok(Answer::Found(walk)),
            Err(searched) => survey = searched,
        }
    }
    explain(task, survey, meter).map(Answer::Impossible)
}

pub(super) fn reach(task: &Task, meter: &Meter) -> Result<BoxedSource<Landing>> {
    Ok(Box::new(Landings::new(task, meter)?))
}

/// Whether each of `ends` plainly lies in a pocket too small for the walk. On an endless board, a
/// search from the start would never learn that.
pub(super) fn are_shut_in(task: &Task, ends: &[Cell], meter: &Meter) -> Result<bool> {
    for &end in ends {
        let survey = Survey::near(&Task { start: end, ..task.clone() }, meter)?;
        // Every step lands in the pocket.
        if !survey.is_closed || survey.blocks.cells().len() as u64 >= task.steps {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Whether every goal is too far or has the wrong colour, whatever the walls. A length past the
/// map's area is left to the survey, since the bound on room tells more.
fn is_plainly_impossible(task: &Task) -> bool {
    let area = task.board.size().map_or(0, |size| size.rows() * size.cols());
    let is_out = |&goal: &Cell| {
        let distance = task.start.distance(goal);
        distance > task.steps || distance % 2 != task.steps % 2
    };
    task.steps < area && !task.goals.is_empty() && task.goals.iter().all(is_out)
}

fn explain(task: &Task, mut survey: Survey, meter: &Meter) -> Result<NoWalk> {
    let distances = |survey: &Survey| -> Vec<u64> {
        let goals = task.goals.iter().filter_map(|&goal| survey.map.index(goal));
        goals.filter_map(|goal| survey.distances.get(goal)).collect()
    };
    while !task.goals.is_empty()
        && !survey.covers(distances(&survey).into_iter().min().unwrap_or(u64::MAX))
    {
        survey = survey.widened(task, meter)?;
    }
    let ends = survey.ends(&task.goals);
    let most = match survey.is_closed {
        true => ends.iter().filter_map(|&end| survey.most(end)).max().unwrap_or(0),
        false => u64::MAX,
    };
    Ok(Evidence { distances: distances(&survey), most }.reason(task))
}
