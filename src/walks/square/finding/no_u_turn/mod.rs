//! Guides for walks with no U-turn. They cannot bounce, so each length needs its own answer.

mod far;
mod lengths;
mod period;
mod squeeze;

use super::{
    guide::{Guide, Way},
    lanes::Lanes,
};
use crate::{
    grid::{Cell, Ground, Rect},
    limits::{Meter, Result},
    walks::square::task::{Position, Task},
};
use far::FarGuide;
use lengths::Lengths;

pub(super) fn guide(
    task: &Task,
    targets: &[Cell],
    way: Way,
    meter: &Meter,
) -> Result<Box<dyn Guide>> {
    let in_reach = Rect::around(task.start, task.steps, &task.board);
    if matches!(task.board.ground(), Ground::Map(_))
        || in_reach.area() <= FarGuide::area(task, targets)
    {
        let map = task.window(task.steps, Lengths::BYTES_A_CELL, meter)?;
        Ok(Box::new(MapGuide(Lengths::new(task, map, targets, way, meter)?)))
    } else if targets.is_empty() {
        Ok(Box::new(Unbounded(Lanes::Between(Vec::new()))))
    } else {
        Ok(Box::new(FarGuide::new(task, targets, meter)?))
    }
}

/// The general guide: a table of every cell in reach.
struct MapGuide(Lengths);

impl Guide for MapGuide {
    fn fits(&mut self, task: &Task, at: Position, meter: &Meter) -> Result<bool> {
        self.0.can_finish(at.cell, at.last, task.steps - at.taken, meter)
    }

    fn distance(&mut self, cell: Cell, _: &Meter) -> Result<u64> {
        Ok(self.0.fewest_steps(cell))
    }

    fn steady_from(&self) -> u64 {
        self.0.steady_from()
    }

    fn lanes(&self) -> &Lanes {
        &Lanes::None
    }
}

/// The guide on open ground with no goal, where only the end of a single row or column stops a walk.
struct Unbounded(Lanes);

impl Guide for Unbounded {
    fn fits(&mut self, task: &Task, at: Position, _: &Meter) -> Result<bool> {
        let can_turn = task.board.size().is_none_or(|size| !size.is_a_line());
        Ok(can_turn
            || at.last.is_some_and(|last| {
                Rect::whole(&task.board).room(at.cell, last) as u64 >= task.steps - at.taken
            }))
    }

    fn distance(&mut self, _: Cell, _: &Meter) -> Result<u64> {
        Ok(0)
    }

    fn steady_from(&self) -> u64 {
        0
    }

    fn lanes(&self) -> &Lanes {
        &self.0
    }
}
