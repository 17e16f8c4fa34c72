//! Feasibility for walks with no U-turn. They cannot bounce, so each length needs its own answer.

mod first_moves;
mod open_ground;
mod period;
mod sites;
#[cfg(test)]
mod tests;
mod waypoints;

use super::{
    bands::EmptyBands,
    feasibility::{Feasibility, Origin},
};
use crate::{
    grid::{Cell, Ground, Map, Rect},
    limits::{Meter, Result},
    walks::square::task::{Position, Task},
};
use first_moves::{BYTES_A_CELL, FirstMoves};
use open_ground::OnOpenGround;
pub(crate) use waypoints::through;

pub(super) fn feasibility(
    task: &Task,
    targets: &[Cell],
    origin: Origin,
    meter: &Meter,
) -> Result<Box<dyn Feasibility>> {
    let in_reach = Rect::around(task.start, task.steps, &task.board);
    let goals = task.barred().len().max(targets.len()) as f64;
    if matches!(task.board.ground(), Ground::Map(_))
        || in_reach.area() <= goals * OnOpenGround::CELLS_A_GOAL
    {
        let map = task.window(task.steps, BYTES_A_CELL, meter)?;
        Ok(Box::new(ByTable(FirstMoves::on_map(task, map, targets, origin, meter)?)))
    } else {
        Ok(Box::new(OnOpenGround::new(task, targets, meter)?))
    }
}

/// The general test: a table of every cell in reach.
struct ByTable(FirstMoves<Map>);

impl Feasibility for ByTable {
    fn fits(&mut self, task: &Task, at: Position, meter: &Meter) -> Result<bool> {
        self.0.can_finish(at.cell, at.last, task.steps - at.taken, meter)
    }

    fn distance(&mut self, cell: Cell, _: &Meter) -> Result<u64> {
        Ok(self.0.fewest_steps(cell))
    }

    fn steady_from(&self) -> u64 {
        self.0.steady_from()
    }

    fn bands(&self) -> &EmptyBands {
        &EmptyBands::None
    }
}
