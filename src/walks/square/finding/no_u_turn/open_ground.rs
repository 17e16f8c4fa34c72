//! Walks with no U-turn on a board with no walls, at a cost that follows the goals and not the board.
//!
//! A cell is *remote* if no goal is within [`CLEARANCE`] rows and columns of it. From there every
//! length of the right parity works, from the shortest on; docs/algorithms/walks.md has the proof.
//! So a walk either passes a remote cell, or it keeps to the few others, which have a table.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::{
    first_moves::FirstMoves,
    sites::{Sites, Vicinity},
};
use crate::{
    grid::{Cell, Move},
    limits::{Meter, Result},
    walks::square::{
        finding::{bands::EmptyBands, feasibility::Feasibility, free::Metric},
        task::{BasicRule, Position, Task},
    },
};

const CLEARANCE: u64 = 3;
const NEVER: u64 = u64::MAX;
const BYTES_A_CELL: f64 = 360.0;
const UNITS_A_MOVE: u64 = 100;

pub(super) struct OnOpenGround {
    metric: Metric,
    /// For the walks that pass no remote cell.
    confined: FirstMoves<Vicinity>,
    /// For each of that table's cells and each first move, the shortest walk that does pass one.
    by_remote_cell: Vec<[u64; 4]>,
    steady_from: u64,
    bands: EmptyBands,
}

impl OnOpenGround {
    /// A goal costs as much as about this many cells of a map.
    pub(super) const CELLS_A_GOAL: f64 = 256.0;

    pub(super) fn new(task: &Task, targets: &[Cell], meter: &Meter) -> Result<Self> {
        let goals = [task.barred(), targets].concat();
        let metric = Metric::on_open_ground(task, targets.to_vec(), meter)?;
        let vicinity = Vicinity::new(&goals, CLEARANCE, &task.board, BYTES_A_CELL, meter)?;
        let mut ground = OnOpenGround {
            metric,
            by_remote_cell: vec![[NEVER; 4]; vicinity.len()],
            confined: FirstMoves::new(task, vicinity, targets, meter)?,
            steady_from: 0,
            bands: EmptyBands::between(&goals, CLEARANCE as i64 + 1),
        };
        ground.spread_from_remote_cells(task, meter)?;
        // Where both kinds of walk exist, their lengths together may have gaps until both have begun.
        let both = (ground.confined.sites().cells.iter().zip(&ground.by_remote_cell))
            .filter(|&(&cell, _)| ground.confined.fewest_steps(cell) != NEVER);
        let lengths = both.flat_map(|(_, lengths)| *lengths).filter(|&length| length != NEVER);
        ground.steady_from = lengths.fold(ground.confined.steady_from(), u64::max);
        Ok(ground)
    }

    /// Dijkstra's algorithm, backward from the moves that lead onto a remote cell.
    fn spread_from_remote_cells(&mut self, task: &Task, meter: &Meter) -> Result<()> {
        let vicinity = self.confined.sites();
        let mut queue = BinaryHeap::new();
        for (index, &cell) in vicinity.cells.iter().enumerate() {
            for step in Move::ALL.into_iter().filter(|&step| !vicinity.exits(index).contains(step))
            {
                if task.board.is_open(cell.step(step))
                    && let Some(length) =
                        shortest(&mut self.metric, task, cell.step(step), Some(step), meter)?
                {
                    queue.push(Reverse((length + 1, index, step.index())));
                }
            }
        }
        while let Some(Reverse((length, index, first))) = queue.pop() {
            meter.spend(UNITS_A_MOVE)?;
            if self.by_remote_cell[index][first] != NEVER || !task.may_pass(vicinity.cells[index]) {
                continue;
            }
            self.by_remote_cell[index][first] = length;
            for back in vicinity.exits(index).filter(|back| back.index() != first) {
                let (before, step) = (vicinity.follow(index, back), back.opposite().index());
                if self.by_remote_cell[before][step] == NEVER {
                    queue.push(Reverse((length + 1, before, step)));
                }
            }
        }
        Ok(())
    }
}

/// The fewest steps to a target for a walk that came to the remote `cell` by `last`.
fn shortest(
    metric: &mut Metric,
    task: &Task,
    cell: Cell,
    last: Option<Move>,
    meter: &Meter,
) -> Result<Option<u64>> {
    let Some(distance) = metric.distance(cell, NEVER, meter)? else { return Ok(None) };
    for next in onward(last).map(|step| cell.step(step)) {
        if distance == 0
            || task.board.is_open(next) && metric.distance(next, distance - 1, meter)?.is_some()
        {
            return Ok(Some(distance));
        }
    }
    // Every shortest route leads back, and a step to the side turns it round.
    Ok(Some(distance + 2))
}

fn onward(last: Option<Move>) -> impl Iterator<Item = Move> {
    Move::ALL.into_iter().filter(move |&step| BasicRule::NoUTurn.allows_turn(last, step))
}

/// A single row or column has no room to turn in.
fn fits_on_a_line(task: &Task, at: Position, step: Move) -> bool {
    let end = at.cell.ahead(step, (task.steps - at.taken) as i64);
    let before = |cell: Cell| task.barred().partition_point(|&goal| goal < cell);
    let (first, last) = (at.cell.min(end), at.cell.max(end));
    let passed = &task.barred()[before(first)..before(last.shifted(0, 1))];
    task.board.is_open(end) && passed.iter().all(|&goal| goal == end)
}

impl Feasibility for OnOpenGround {
    fn fits(&mut self, task: &Task, at: Position, meter: &Meter) -> Result<bool> {
        let left = task.steps - at.taken;
        if let (Some(size), Some(step)) = (task.board.size(), at.last)
            && size.is_a_line()
        {
            return Ok(fits_on_a_line(task, at, step)
                && self.metric.distance(at.cell.ahead(step, left as i64), 0, meter)?.is_some());
        }
        let Some(index) = self.confined.sites().index(at.cell) else {
            let shortest = shortest(&mut self.metric, task, at.cell, at.last, meter)?;
            return Ok(shortest.is_some_and(|shortest| shortest <= left));
        };
        Ok(onward(at.last).any(|step| self.by_remote_cell[index][step.index()] <= left)
            || self.confined.can_finish(at.cell, at.last, left, meter)?)
    }

    fn distance(&mut self, cell: Cell, meter: &Meter) -> Result<u64> {
        Ok(self.metric.distance(cell, NEVER, meter)?.unwrap_or(NEVER))
    }

    fn steady_from(&self) -> u64 {
        self.steady_from
    }

    fn bands(&self) -> &EmptyBands {
        &self.bands
    }
}
