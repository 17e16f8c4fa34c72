//! The guide for free walks. Spare steps can be bounced away, so only distance counts.

mod detours;
mod search;

use super::{
    guide::{Guide, Way},
    lanes::Lanes,
};
use crate::{
    grid::{Cell, Ground, Move, Rect},
    limits::{Meter, Result},
    walks::square::task::{Position, Task},
};
use detours::Detours;
use search::Search;

/// Distances to the nearest of some targets of one colour, by routes that pass no barred goal.
pub(super) enum Metric {
    /// There is no target, and every cell will do.
    Anywhere,
    /// Nothing but the targets is in the way.
    Direct(Vec<Cell>),
    Detours(Detours),
    Search(Search),
}

impl Metric {
    /// A metric that is exact within `radius` steps of the task's start.
    pub(super) fn new(task: &Task, targets: Vec<Cell>, radius: u64, meter: &Meter) -> Result<Self> {
        let in_reach = || Rect::around(task.start, radius, &task.board).area();
        let map = match task.board.ground() {
            _ if targets.is_empty() => return Ok(Metric::Anywhere),
            // Copying a window costs far more a cell than clearing one.
            Ground::Map(map) if in_reach() * 32.0 > map.area() as f64 => map.clone(),
            Ground::Map(_) => task.window(radius, Search::BYTES_A_CELL, meter)?,
            // With goals this dense, weighing each of them costs more than a search.
            Ground::Box(_) if in_reach() < (task.goals.len() as f64).powi(2) => {
                task.window(radius, Search::BYTES_A_CELL, meter)?
            }
            _ if task.first_arrival && task.goals != targets => {
                return Detours::new(task, &targets, meter).map(Metric::Detours);
            }
            _ => return Ok(Metric::Direct(targets)),
        };
        Search::new(task, map, &targets, meter).map(Metric::Search)
    }

    /// The distance from the open `cell`, if it is at most `bound`.
    #[inline]
    pub(super) fn distance(
        &mut self,
        cell: Cell,
        bound: u64,
        meter: &Meter,
    ) -> Result<Option<u64>> {
        let distance = match self {
            Metric::Anywhere => Some(0),
            Metric::Direct(targets) => {
                meter.spend(targets.len() as u64)?;
                targets.iter().map(|target| target.distance(cell)).min()
            }
            Metric::Detours(detours) => detours.distance(cell),
            Metric::Search(search) => search.distance(cell, bound, meter)?,
        };
        Ok(distance.filter(|&distance| distance <= bound))
    }
}

pub(super) struct FreeGuide {
    metric: Metric,
    lanes: Lanes,
    first_arrival: bool,
}

impl FreeGuide {
    pub(super) fn new(task: &Task, targets: Vec<Cell>, way: Way, meter: &Meter) -> Result<Self> {
        let mut metric = Metric::new(task, targets, task.steps, meter)?;
        if let (Metric::Search(search), Way::Outward) = (&mut metric, way) {
            search.aim_at_bounce(task);
        }
        let lanes = if matches!(task.board.ground(), Ground::Map(_)) {
            Lanes::None
        } else {
            Lanes::Between(
                task.barred().iter().map(|&goal| Rect::around(goal, 1, &task.board)).collect(),
            )
        };
        Ok(FreeGuide { metric, lanes, first_arrival: task.first_arrival })
    }
}

impl Guide for FreeGuide {
    #[inline]
    fn fits(&mut self, task: &Task, at: Position, meter: &Meter) -> Result<bool> {
        let left = task.steps - at.taken;
        // After the first step, the cell just left is one to bounce on.
        let can_bounce = |step| task.advance(at, step, |_| false).is_some();
        if at.taken == 1 && left > 0 && !Move::ALL.into_iter().any(can_bounce) {
            return Ok(false);
        }
        let cell = match &self.metric {
            Metric::Search(search) => search.stand_in(at.cell, left),
            _ => at.cell,
        };
        Ok(self.metric.distance(cell, left, meter)?.is_some())
    }

    fn distance(&mut self, cell: Cell, meter: &Meter) -> Result<u64> {
        Ok(self.metric.distance(cell, u64::MAX, meter)?.unwrap_or(u64::MAX))
    }

    fn steady_from(&self) -> u64 {
        // The goals open for the last step.
        self.first_arrival.into()
    }

    fn lanes(&self) -> &Lanes {
        &self.lanes
    }
}
