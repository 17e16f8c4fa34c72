//! The rectangle that the rest of a walk must stay in, found by arithmetic alone.

use crate::{
    grid::{Cell, Rect},
    walks::square::{task::Task, trail::Trail},
};

/// Holds every ending of `trail`, or is `None` if parity, distance or area rules them all out.
pub(super) fn for_endings(task: &Task, trail: &Trail) -> Option<Rect> {
    let (here, steps) = (trail.end().cell, task.steps - trail.end().taken);
    let window = if task.goals.is_empty() {
        Rect::of(here).widened(steps)
    } else {
        let by_way_of = |&goal: &Cell| {
            Some(Rect::of(here).including(goal).widened(here.spare_steps(goal, steps)? / 2))
        };
        task.goals.iter().filter_map(by_way_of).reduce(Rect::joined)?
    };
    let window = window.clipped(&task.board);
    let mut cells = [window.cell_count() / 2; 2];
    cells[window.first.colour() as usize] += window.cell_count() % 2;
    fits(steps, cells, here.colour()).then_some(window)
}

/// Whether there are enough cells of each colour for a path, which takes the colours in turn.
pub(super) fn fits(steps: u64, cells: [u128; 2], start_colour: u64) -> bool {
    let (same, other) = (cells[start_colour as usize], cells[1 - start_colour as usize]);
    same > u128::from(steps / 2) && other >= u128::from(steps.div_ceil(2))
}
