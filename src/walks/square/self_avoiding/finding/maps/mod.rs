//! Self-avoiding walks among walls.
//!
//! The [`step_bounds`] rule out what distance, parity and room can. On what is left, the [`finder`]
//! lets a heuristic, the [`grower`], take turns with the general methods, which are complete.

mod annealing;
mod finder;
mod grower;
mod landings;
mod path_problem;
mod reroute;
mod step_bounds;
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
use {landings::Landings, step_bounds::StepBounds};

pub(super) fn walk(
    task: &Task,
    random: Option<Random>,
    meter: &Meter,
) -> Result<Answer<Walk, NoWalk>> {
    let mut bounds = StepBounds::near(task, meter)?;
    if !is_plainly_impossible(task) {
        let mut finder = Finder::new(random, meter);
        let found = finder.find_from(bounds, task, &task.goals);
        match found.map_err(|error| finder.with_longest(error))? {
            Ok(walk) => return Ok(Answer::Found(walk)),
            Err(searched) => bounds = searched,
        }
    }
    explain(task, bounds, meter).map(Answer::Impossible)
}

pub(super) fn reach(task: &Task, meter: &Meter) -> Result<BoxedSource<Landing>> {
    Ok(Box::new(Landings::new(task, meter)?))
}

/// Whether each of `ends` plainly lies in a pocket too small for the walk. On an endless board, a
/// search from the start would never learn that.
pub(super) fn are_shut_in(task: &Task, ends: &[Cell], meter: &Meter) -> Result<bool> {
    for &end in ends {
        let bounds = StepBounds::near(&Task { start: end, ..task.clone() }, meter)?;
        // Every step lands in the pocket.
        if !bounds.is_closed || bounds.blocks.cells().len() as u64 >= task.steps {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Whether every goal is too far or has the wrong colour, whatever the walls. A length past the
/// map's area is left to the bound on room, which tells more.
fn is_plainly_impossible(task: &Task) -> bool {
    let area = task.board.size().map_or(0, |size| size.rows() * size.cols());
    let is_out = |&goal: &Cell| {
        let distance = task.start.distance(goal);
        distance > task.steps || distance % 2 != task.steps % 2
    };
    task.steps < area && !task.goals.is_empty() && task.goals.iter().all(is_out)
}

fn explain(task: &Task, mut bounds: StepBounds, meter: &Meter) -> Result<NoWalk> {
    let distances = |bounds: &StepBounds| -> Vec<u64> {
        let goals = task.goals.iter().filter_map(|&goal| bounds.map.index(goal));
        goals.filter_map(|goal| bounds.distances.get(goal)).collect()
    };
    while !task.goals.is_empty()
        && !bounds.covers(distances(&bounds).into_iter().min().unwrap_or(u64::MAX))
    {
        bounds = bounds.widened(task, meter)?;
    }
    let ends = bounds.ends(&task.goals);
    let most = match bounds.is_closed {
        true => ends.iter().filter_map(|&end| bounds.most(end)).max().unwrap_or(0),
        false => u64::MAX,
    };
    Ok(Evidence { distances: distances(&bounds), most }.reason(task))
}
