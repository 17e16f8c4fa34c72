//! Feasibility for free walks. Spare steps can be bounced away, so only distance counts.

mod a_star;
mod steiner;

use super::{
    bands::EmptyBands,
    feasibility::{Feasibility, Origin},
};
use crate::{
    grid::{Cell, Ground, Move, Rect},
    limits::{Meter, Result},
    walks::square::task::{Position, Task},
};
use a_star::AStar;
use steiner::SteinerGraph;

/// Up to this many targets, a look at each costs less than a graph of them.
const FEW_TARGETS: usize = 64;
/// A goal costs a graph as much as about this many cells cost a search.
const CELLS_A_GOAL: f64 = 256.0;

/// Distances to the nearest of some targets of one colour, by routes that pass no barred goal.
pub(super) enum Metric {
    /// There is no target, and every cell will do.
    Anywhere,
    /// Nothing but a few targets is in the way.
    Direct(Vec<Cell>),
    Steiner(SteinerGraph),
    AStar(AStar),
}

impl Metric {
    /// A metric that is exact within `radius` steps of the task's start.
    pub(super) fn new(task: &Task, targets: Vec<Cell>, radius: u64, meter: &Meter) -> Result<Self> {
        let in_reach = || Rect::around(task.start, radius, &task.board).area();
        let goals = task.goals.len() as f64;
        let map = match task.board.ground() {
            _ if targets.is_empty() => return Ok(Metric::Anywhere),
            // Copying a window costs far more a cell than clearing one.
            Ground::Map(map) if in_reach() * 32.0 > map.area() as f64 => map.clone(),
            Ground::Map(_) => task.window(radius, AStar::BYTES_A_CELL, meter)?,
            Ground::Box(_) if in_reach() < goals * goals.min(CELLS_A_GOAL) => {
                task.window(radius, AStar::BYTES_A_CELL, meter)?
            }
            _ => return Metric::on_open_ground(task, targets, meter),
        };
        AStar::new(task, map, &targets, meter).map(Metric::AStar)
    }

    /// A metric that is exact everywhere, on a board with no walls.
    pub(super) fn on_open_ground(task: &Task, targets: Vec<Cell>, meter: &Meter) -> Result<Self> {
        // No shortest route passes a target, so a barred one is in nobody's way.
        let obstacles = task.barred().iter().filter(|goal| targets.binary_search(goal).is_err());
        let obstacles: Vec<Cell> = obstacles.copied().collect();
        Ok(match (targets.len(), obstacles.len()) {
            (0, _) => Metric::Anywhere,
            (..=FEW_TARGETS, 0) => Metric::Direct(targets),
            _ => Metric::Steiner(SteinerGraph::new(&task.board, &targets, obstacles, meter)?),
        })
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
            Metric::Steiner(graph) => graph.distance(cell, meter)?,
            Metric::AStar(search) => search.distance(cell, bound, meter)?,
        };
        Ok(distance.filter(|&distance| distance <= bound))
    }
}

pub(super) struct ByDistance {
    metric: Metric,
    bands: EmptyBands,
    first_arrival: bool,
}

impl ByDistance {
    pub(super) fn new(
        task: &Task,
        targets: Vec<Cell>,
        origin: Origin,
        meter: &Meter,
    ) -> Result<Self> {
        let mut metric = Metric::new(task, targets, task.steps, meter)?;
        if let (Metric::AStar(search), Origin::Start) = (&mut metric, origin) {
            search.aim_at_bounce(task);
        }
        let bands = if matches!(task.board.ground(), Ground::Map(_)) {
            EmptyBands::None
        } else {
            EmptyBands::between(task.barred(), 1)
        };
        Ok(ByDistance { metric, bands, first_arrival: task.first_arrival })
    }
}

impl Feasibility for ByDistance {
    #[inline]
    fn fits(&mut self, task: &Task, at: Position, meter: &Meter) -> Result<bool> {
        let left = task.steps - at.taken;
        // After the first step, the cell just left is one to bounce on.
        let can_bounce = |step| task.advance(at, step, |_| false).is_some();
        if at.taken == 1 && left > 0 && !Move::ALL.into_iter().any(can_bounce) {
            return Ok(false);
        }
        let cell = match &self.metric {
            Metric::AStar(search) => search.stand_in(at.cell, left),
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

    fn bands(&self) -> &EmptyBands {
        &self.bands
    }
}
