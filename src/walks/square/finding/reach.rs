//! Every cell that a walk can end on.
//!
//! A walk is as valid backward as forward, so one test of feasibility, with the start as its
//! target, serves every landing.

use super::{feasibility::Origin, least, route::feasibility};
use crate::{
    grid::{Cell, Ground, Move, Rect},
    limits::{Meter, Result},
    notation::Walk,
    walks::{
        landing::Landing,
        square::task::{BasicRule, Position, Task},
        stream::BoxedSource,
    },
};

const UNITS_A_CANDIDATE: u64 = 200;

type Cells = Box<dyn Iterator<Item = Cell> + Send>;

pub(crate) fn reach(task: &Task, meter: &Meter) -> Result<BoxedSource<Landing>> {
    let task = task.clone();
    let mut candidates = candidates(&task, meter)?;
    let mut homeward = feasibility(&task, vec![task.start], Origin::AnyCell, meter)?;
    Ok(Box::new(move |meter: &Meter| {
        for cell in candidates.by_ref() {
            meter.spend(UNITS_A_CANDIDATE)?;
            let from = Position { cell, ..task.origin() };
            if task.is_in_reach(cell)
                && task.board.is_open(cell)
                && let Some(back) =
                    least::finish(&task, &mut *homeward, Walk::default(), from, meter)?
            {
                return Ok(Some(Landing { cell, walk: back.reversed() }));
            }
        }
        Ok(None)
    }))
}

/// The cells worth trying, row by row.
fn candidates(task: &Task, meter: &Meter) -> Result<Cells> {
    let (start, steps) = (task.start, task.steps as i64);
    if !task.goals.is_empty() {
        return Ok(Box::new(task.goals.clone().into_iter()));
    }
    if task.rule == BasicRule::NoUTurn
        && steps > 0
        && matches!(task.board.ground(), Ground::Box(size) if size.is_a_line())
    {
        let ends = [Move::Up, Move::Left, Move::Right, Move::Down];
        return Ok(Box::new(ends.into_iter().map(move |step| start.ahead(step, steps))));
    }
    let rect = Rect::around(start, task.steps, &task.board);
    meter.plan(rect.area() / 4.0 * UNITS_A_CANDIDATE as f64)?;
    Ok(Box::new((rect.first.row()..=rect.last.row()).flat_map(move |row| {
        let sideways = steps - (row - start.row()).abs();
        let (west, east) = (start.col() - sideways, start.col() + sideways);
        // Every other cell has the right colour, beginning with the western tip.
        let first = west + ((rect.first.col() - west).max(0) + 1) / 2 * 2;
        (first..=east.min(rect.last.col())).step_by(2).map(move |col| Cell::new(row, col))
    })))
}
