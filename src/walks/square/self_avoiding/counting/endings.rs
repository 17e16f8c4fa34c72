//! Counts the endings of trails for the numbering, and leads a listing out of dead ends.

use dashu_int::UBig;

use super::openings;
use crate::{
    grid::{Cell, Ground, Map},
    limits::{Lease, Meter, Result},
    walks::square::{distance_field::DistanceField, numbering::Endings, task::Task, trail::Trail},
};

/// The cells and moves of a few trails.
const BYTES_A_STEP: f64 = 200.0;
/// The steps that a listing may try between audits, beyond the length of a walk.
const PATIENCE: u64 = 200;
/// The work that an audit may spend on a count, for each step that the listing has tried.
const UNITS_A_STEP: u64 = 100;

/// Answers for trails by counting afresh in the region that each leaves.
///
/// A count at every step would make a listing crawl, or never start. So the listing runs ahead on
/// trust, and only when it finds nothing for a while does an audit look for the step at which its
/// trail went wrong. Audit `n` may spend in proportion to the largest power of 2 that divides `n`.
/// Thus cheap proofs are tried often, and a costly one after a stall of about its own cost.
pub(super) struct CountedEndings {
    task: Task,
    distances: Option<GoalDistances>,
    /// The steps tried since the last walk.
    stalled: u64,
    /// The first steps of the trail, short of this number, are those of the last walk.
    trusted: u64,
    /// The trail's first steps, of this number, lead nowhere.
    doomed: Option<u64>,
    _memory: Lease,
}

/// The distances to the goals, on a board with walls.
struct GoalDistances {
    map: Map,
    to_goal: DistanceField,
}

impl GoalDistances {
    fn new(task: &Task, meter: &Meter) -> Result<Self> {
        let map = task.window(task.steps, DistanceField::BYTES_A_CELL, meter)?;
        let in_reach = |goal: &&Cell| task.start.spare_steps(**goal, task.steps).is_some();
        let goals = task.goals.iter().filter(in_reach).filter_map(|&goal| map.index(goal));
        let to_goal =
            DistanceField::flood(&map, goals, |index| task.may_pass(map.cell(index)), meter)?;
        Ok(GoalDistances { map, to_goal })
    }

    fn distance(&self, cell: Cell) -> Option<u64> {
        self.to_goal.get(self.map.index(cell)?)
    }
}

impl CountedEndings {
    pub(super) fn new(task: &Task, meter: &Meter) -> Result<Self> {
        let _memory = meter.keep(task.steps as f64 * BYTES_A_STEP)?;
        let has_walls = matches!(task.board.ground(), Ground::Map(_));
        let distances =
            (has_walls && !task.goals.is_empty()).then(|| GoalDistances::new(task, meter));
        let distances = distances.transpose()?;
        Ok(CountedEndings {
            task: task.clone(),
            distances,
            stalled: 0,
            trusted: 0,
            doomed: None,
            _memory,
        })
    }

    fn is_near_a_goal(&self, cell: Cell, left: u64) -> bool {
        let in_reach = |&goal: &Cell| cell.spare_steps(goal, left).is_some();
        match &self.distances {
            Some(distances) => distances.distance(cell).is_some_and(|distance| distance <= left),
            None => self.task.goals.is_empty() || self.task.goals.iter().any(in_reach),
        }
    }

    /// Whether one more step makes `trail` a valid walk.
    fn is_a_step_short(&self, trail: &Trail) -> bool {
        let ends = |step| {
            let end = self.task.advance(trail.end(), step, |cell| trail.has_left(cell));
            end.is_some_and(|end| self.task.is_complete(end))
        };
        trail.end().taken + 1 == self.task.steps && self.task.order.moves().into_iter().any(ends)
    }

    /// The fewest first steps of `trail` that counts of `units` each show to lead nowhere.
    fn audit(&self, trail: &Trail, units: u64, meter: &Meter) -> Result<Option<u64>> {
        let (mut suspects, mut doomed) = (self.trusted..trail.end().taken + 1, None);
        let mut part = trail.clone();
        while !suspects.is_empty() {
            let middle = suspects.start.midpoint(suspects.end - 1);
            while part.end().taken > middle {
                part.pop();
            }
            for &step in &trail.moves()[part.moves().len()..middle as usize] {
                part.push(&self.task, step);
            }
            match meter.trial(units, || openings::count_after(&self.task, &part, None, meter))? {
                Some(walks) if walks.is_zero() => (suspects.end, doomed) = (middle, Some(middle)),
                _ => suspects.start = middle + 1,
            }
        }
        Ok(doomed)
    }
}

impl Endings for CountedEndings {
    fn count(&mut self, trail: &Trail, meter: &Meter) -> Result<UBig> {
        openings::count_after(&self.task, trail, None, meter)
    }

    fn may_exist(&mut self, trail: &Trail, meter: &Meter) -> Result<bool> {
        let end = trail.end();
        // A listing leaves the doomed steps by trying another trail that is no longer than they are.
        self.doomed = self.doomed.filter(|&doomed| doomed < end.taken);
        self.trusted = self.trusted.min(end.taken);
        if self.doomed.is_some() || !self.is_near_a_goal(end.cell, self.task.steps - end.taken) {
            return Ok(false);
        }
        if self.is_a_step_short(trail) {
            (self.stalled, self.trusted) = (0, self.task.steps);
            return Ok(true);
        }
        self.stalled += 1;
        let period = self.task.steps + PATIENCE;
        if self.stalled.is_multiple_of(period) {
            let stall = period << (self.stalled / period).trailing_zeros();
            self.doomed = self.audit(trail, stall * UNITS_A_STEP, meter)?;
        }
        Ok(self.doomed.is_none())
    }
}
