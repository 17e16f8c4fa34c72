//! Self-avoiding walks in a box or on the plane.
//!
//! A closed form tells which lengths a [`subgrid`] allows, and the [`builder`] makes any of them in
//! time linear in the walk. Only goals that stand in the way can call for the method for maps.

mod among_goals;
mod builder;
mod cut;
mod fingers;
mod rect_sides;
mod reduction;
mod stir;
mod strip;
mod subgrid;
mod winding;

use super::{
    evidence::Evidence,
    maps::{Finder, are_shut_in},
};
use crate::{
    answer::Answer,
    grid::{Cell, Move, Rect},
    limits::{Meter, Result},
    notation::Walk,
    numbers::Random,
    walks::{landing::Landing, reason::NoWalk, square::task::Task, stream::BoxedSource},
};
use reduction::{Reduction, free_ends, random_end};

const UNITS_AN_END: u64 = 200;
/// Clearing a rectangle looks at every goal, so it is tried for only this many ends.
const ENDS_CLEARED: usize = 16;

pub(super) fn walk(
    task: &Task,
    mut random: Option<Random>,
    meter: &Meter,
) -> Result<Answer<Walk, NoWalk>> {
    let mut ends = if task.goals.is_empty() { free_ends(task) } else { task.goals.clone() };
    if let Some(random) = &mut random {
        random.shuffle(&mut ends);
        if task.goals.is_empty() {
            ends.splice(..0, random_end(task, random));
        }
    }
    if let Some(walk) = find(task, &ends, random, meter)? {
        return Ok(Answer::Found(walk));
    }
    let reductions = ends.iter().flat_map(|&end| Reduction::all(task, end));
    let evidence = Evidence {
        distances: task.goals.iter().map(|&goal| task.start.distance(goal)).collect(),
        most: reductions.map(|reduction| reduction.most(task)).max().unwrap_or(0),
    };
    Ok(Answer::Impossible(evidence.reason(task)))
}

pub(super) fn reach(task: &Task) -> BoxedSource<Landing> {
    let task = task.clone();
    let mut cells = candidates(&task);
    Box::new(move |meter: &Meter| {
        for cell in cells.by_ref() {
            if let Some(walk) = find(&task, &[cell], None, meter)? {
                return Ok(Some(Landing { cell, walk }));
            }
        }
        Ok(None)
    })
}

/// A walk to one of `ends`, the earlier ones first, or `None` if there is none.
fn find(
    task: &Task,
    ends: &[Cell],
    mut random: Option<Random>,
    meter: &Meter,
) -> Result<Option<Walk>> {
    meter.spend(ends.len() as u64 * UNITS_AN_END)?;
    let ends = possible_ends(task, ends, task.steps);
    if ends.is_empty() {
        return Ok(None);
    }
    let reductions = sure_reductions(task, &ends, task.steps);
    if reductions.is_empty() {
        return find_among_goals(task, &ends, random, meter);
    }
    let choice = random.as_mut().map_or(0, |random| random.index(reductions.len()));
    reductions[choice].walk(task, random.as_mut(), meter).map(Some)
}

/// As [`find`], when goals leave no rectangle that is roomy enough.
fn find_among_goals(
    task: &Task,
    ends: &[Cell],
    mut random: Option<Random>,
    meter: &Meter,
) -> Result<Option<Walk>> {
    if let Some(walk) = among_goals::find(task, ends, random.as_mut(), meter)? {
        return Ok(Some(walk));
    }
    if are_shut_in(task, ends, meter)? {
        return Ok(None);
    }
    let mut finder = Finder::new(random, meter);
    finder.find(task, ends).map_err(|error| finder.with_longest(error))
}

/// Those of `ends` that a walk of `steps` would reach, if no goal were in its way.
fn possible_ends(task: &Task, ends: &[Cell], steps: u64) -> Vec<Cell> {
    let fits =
        |&end: &Cell| Reduction::all(task, end).iter().any(|reduction| reduction.fits(task, steps));
    ends.iter().copied().filter(fits).collect()
}

/// Reductions that are sure to give a walk of `steps`, to the first of `ends` that has any.
fn sure_reductions(task: &Task, ends: &[Cell], steps: u64) -> Vec<Reduction> {
    let has_obstacles = task.first_arrival && task.goals.len() > 1;
    let reductions_to = |&end: &Cell| {
        let mut reductions = if has_obstacles {
            Reduction::clear_of_goals(task, end)
        } else {
            Reduction::all(task, end)
        };
        reductions.retain(|reduction| reduction.fits(task, steps));
        reductions
    };
    ends.iter()
        .take(ENDS_CLEARED)
        .map(reductions_to)
        .find(|reductions| !reductions.is_empty())
        .unwrap_or_default()
}

/// Cells that include every landing, row by row.
fn candidates(task: &Task) -> Box<dyn Iterator<Item = Cell> + Send> {
    if !task.goals.is_empty() {
        return Box::new(task.goals.clone().into_iter());
    }
    let (rect, start, steps) = (Rect::whole(&task.board), task.start, task.steps as i64);
    let mut ends = possible_ends(task, &free_ends(task), task.steps);
    if ends.is_empty() || rect.width() == 1 {
        // In a single line there is only straight ahead.
        ends.sort_unstable();
        ends.dedup();
        return Box::new(ends.into_iter());
    }
    let span = move |way: Move, reach: i64| {
        -rect.room(start, way.opposite()).min(reach)..=rect.room(start, way).min(reach)
    };
    let diamond = span(Move::Down, steps).flat_map(move |rows| {
        span(Move::Right, steps - rows.abs()).map(move |cols| start.shifted(rows, cols))
    });
    Box::new(
        diamond.filter(move |&cell| cell != start && start.distance(cell) % 2 == steps as u64 % 2),
    )
}
