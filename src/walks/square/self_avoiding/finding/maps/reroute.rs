//! Cuts a subpath out of a track and joins its ends another way. Unlike growth, this crosses walls.

use super::{
    path_problem::PathProblem,
    track::{Link, Track},
};
use crate::{
    grid::{Cell, Map, Move},
    limits::{Meter, Result},
    numbers::Random,
};

const UNITS_A_CELL: u64 = 100;

/// A subpath of the track, and how to look for another.
#[derive(Clone, Copy)]
pub(super) struct Subpath {
    pub(super) first: usize,
    /// It has fewer if the track ends sooner.
    pub(super) steps: usize,
    /// The most cells to explore.
    pub(super) patience: usize,
    /// The most steps that the whole track may then have.
    pub(super) ceiling: u64,
    pub(super) style: Style,
}

/// How the search chooses its next cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    /// At random.
    Rambling,
    /// One with the fewest ways on (Warnsdorff's rule), which leaves few gaps behind.
    Hugging,
}

/// Where the new subpath must lead.
#[derive(Clone, Copy)]
enum Aim {
    Rejoin(usize),
    AnyEnd,
}

#[derive(Clone, Copy)]
struct Arrival {
    steps: u64,
    from: usize,
    step: Move,
}

/// A random depth-first search of the free cells, whose branches are long and winding.
pub(super) struct Rerouter {
    /// The move by which the search entered each cell, if it has.
    entered_by: Vec<Option<Move>>,
    explored: Vec<u32>,
    branch: Vec<(usize, Cell)>,
}

impl Rerouter {
    pub(super) fn new(problem: &PathProblem) -> Rerouter {
        Rerouter { entered_by: vec![None; problem.map.area()], explored: vec![], branch: vec![] }
    }

    /// The work of the last rerouting.
    pub(super) fn work(&self) -> u64 {
        self.explored.len() as u64 * UNITS_A_CELL
    }

    /// Replaces the subpath by the longest that is found. If none is, the track must be undone.
    pub(super) fn reroute(
        &mut self,
        problem: &PathProblem,
        track: &mut Track,
        subpath: Subpath,
        random: &mut Random,
        meter: &Meter,
    ) -> Result<bool> {
        let aim = cut_out(problem, track, subpath);
        let Some(arrival) = self.explore(problem, track, subpath, aim, random, meter)? else {
            return Ok(false);
        };
        let Arrival { steps, from: mut cell, step } = arrival;
        if let Aim::AnyEnd = aim {
            track.set(problem.map.follow(cell, step), Link::Last);
        }
        track.set(cell, Link::On(step));
        while let Some(step) = self.entered_by[cell] {
            cell = problem.map.follow(cell, step.opposite());
            track.set(cell, Link::On(step));
        }
        track.steps += steps;
        Ok(true)
    }

    fn explore(
        &mut self,
        problem: &PathProblem,
        track: &Track,
        subpath: Subpath,
        aim: Aim,
        random: &mut Random,
        meter: &Meter,
    ) -> Result<Option<Arrival>> {
        let map = problem.map;
        let allowance = subpath.ceiling.saturating_sub(track.steps);
        let target = if let Aim::Rejoin(cell) = aim { Some(map.cell(cell)) } else { None };
        self.explored.drain(..).for_each(|cell| self.entered_by[cell as usize] = None);
        self.branch.clear();
        self.branch.push((subpath.first, map.cell(subpath.first)));
        let mut best: Option<Arrival> = None;
        while let Some(&(from, place)) = self.branch.last()
            && self.explored.len() < subpath.patience
        {
            let steps = self.branch.len() as u64;
            let (mut choices, mut count) = ([Move::Down; 4], 0);
            for step in map.exits(from) {
                let next = map.follow(from, step);
                let to_go = target.map_or(0, |target| place.step(step).distance(target));
                if self.entered_by[next].is_some() || steps + to_go > allowance {
                    continue;
                }
                if aim.is_met(problem, track, next) && best.is_none_or(|best| steps > best.steps) {
                    best = Some(Arrival { steps, from, step });
                }
                choices[count] = step;
                count += usize::from(track.link(next) == Link::Free);
            }
            if count == 0 {
                self.branch.pop();
                continue;
            }
            meter.spend(UNITS_A_CELL)?;
            let choices = &mut choices[..count];
            choices.rotate_left(random.index(count));
            let step = match subpath.style {
                Style::Hugging if count > 1 => self.tightest(map, track, from, choices),
                _ => choices[0],
            };
            let next = map.follow(from, step);
            self.entered_by[next] = Some(step);
            self.explored.push(next as u32);
            self.branch.push((next, place.step(step)));
        }
        Ok(best)
    }

    /// The first of `choices` that leads from `from` to a cell with the fewest ways on.
    fn tightest(&self, map: &Map, track: &Track, from: usize, choices: &[Move]) -> Move {
        let is_fresh =
            |&cell: &usize| track.link(cell) == Link::Free && self.entered_by[cell].is_none();
        let ways_on =
            |step: &Move| map.neighbours(map.follow(from, *step)).filter(is_fresh).count();
        choices.iter().copied().min_by_key(ways_on).unwrap_or(choices[0])
    }
}

impl Aim {
    fn is_met(self, problem: &PathProblem, track: &Track, cell: usize) -> bool {
        match self {
            Aim::Rejoin(target) => cell == target,
            Aim::AnyEnd => {
                problem.is_end[cell] && matches!(track.link(cell), Link::Free | Link::Barred)
            }
        }
    }
}

/// Frees the cells inside the subpath, and the track's last cell too if it has a choice of ends.
fn cut_out(problem: &PathProblem, track: &mut Track, subpath: Subpath) -> Aim {
    let mut cell = subpath.first;
    for taken in 0..subpath.steps {
        let Some(step) = track.step_from(cell) else { break };
        if taken > 0 {
            track.set(cell, Link::Free);
        }
        track.steps -= 1;
        cell = problem.map.follow(cell, step);
    }
    if track.link(cell) != Link::Last || problem.ends.len() == 1 {
        return Aim::Rejoin(cell);
    }
    track.set(cell, if problem.passable[cell] { Link::Free } else { Link::Barred });
    Aim::AnyEnd
}
