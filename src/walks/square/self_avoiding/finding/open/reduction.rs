//! Reduces a task on an open board to one subgrid.

use super::{
    builder::build,
    subgrid::Subgrid,
    winding::{between, spread},
};
use crate::{
    grid::{Cell, Move, Rect},
    limits::{Meter, Result},
    notation::Walk,
    numbers::Random,
    walks::square::task::{SHORTEST_LOOP, Task},
};

const RANDOM_ENDS_TRIED: usize = 32;

/// A subgrid, with perhaps one step before it and one after.
#[derive(Clone, Copy, Debug)]
pub(super) struct Reduction {
    before: Option<Move>,
    subgrid: Subgrid,
    after: Option<Move>,
}

impl Reduction {
    /// The reductions that together cover every walk to `end`, if no goal is in the way.
    pub(super) fn all(task: &Task, end: Cell) -> Vec<Reduction> {
        let lasts = if end == task.start { &Move::ALL.map(Some)[..] } else { &[None] };
        lasts.iter().filter_map(|&after| Reduction::new(task, None, end, after)).collect()
    }

    /// Reductions to `end` whose rectangles hold no goal to avoid. They need not cover every walk.
    pub(super) fn clear_of_goals(task: &Task, end: Cell) -> Vec<Reduction> {
        let choices = || [None].into_iter().chain(Move::ALL.map(Some));
        let pairs = choices().flat_map(|before| choices().map(move |after| (before, after)));
        pairs
            .filter_map(|(before, after)| {
                Reduction::new(task, before, end, after)?.cleared(task, end)
            })
            .collect()
    }

    fn new(task: &Task, before: Option<Move>, end: Cell, after: Option<Move>) -> Option<Reduction> {
        let rect = Rect::whole(&task.board);
        let from = before.map_or(task.start, |step| task.start.step(step));
        let to = after.map_or(end, |step| end.step(step.opposite()));
        let reduction = Reduction { before, subgrid: Subgrid { rect, from, to }, after };
        (rect.contains(from) && rect.contains(to) && from != to).then_some(reduction)
    }

    /// Trims the rectangle until it holds no goal and no start, but as the walk's own ends.
    fn cleared(self, task: &Task, end: Cell) -> Option<Reduction> {
        let is_own = |cell| {
            (cell == task.start && self.before.is_none()) || (cell == end && self.after.is_none())
        };
        let obstacles =
            task.goals.iter().copied().chain([task.start]).filter(|&cell| !is_own(cell));
        Some(Reduction { subgrid: self.subgrid.clear_of(obstacles)?, ..self })
    }

    fn outside_subgrid(self) -> u64 {
        u64::from(self.before.is_some()) + u64::from(self.after.is_some())
    }

    /// No walk by this reduction has more steps.
    pub(super) fn most(self, task: &Task) -> u64 {
        let most = self.subgrid.longest() + self.outside_subgrid();
        if self.is_loop(task) && most < SHORTEST_LOOP { 0 } else { most }
    }

    pub(super) fn fits(self, task: &Task, steps: u64) -> bool {
        steps >= if self.is_loop(task) { SHORTEST_LOOP } else { self.outside_subgrid() }
            && self.subgrid.fits(steps - self.outside_subgrid())
    }

    fn is_loop(self, task: &Task) -> bool {
        self.after.map_or(self.subgrid.to, |step| self.subgrid.to.step(step)) == task.start
    }

    /// The walk. The task's length must fit.
    pub(super) fn walk(
        self,
        task: &Task,
        random: Option<&mut Random>,
        meter: &Meter,
    ) -> Result<Walk> {
        let mut walk = build(self.subgrid, task.steps - self.outside_subgrid(), random, meter)?;
        if let Some(before) = self.before {
            let middle = std::mem::replace(&mut walk, Walk::from(vec![before]));
            walk.append(&middle);
        }
        walk.repeat(self.after.as_slice(), 1);
        Ok(walk)
    }
}

/// Ends that between them allow every length that a walk with a free end can have: straight ahead
/// for the shortest, in a corner for the longest, and close by for the rest.
pub(super) fn free_ends(task: &Task) -> Vec<Cell> {
    let rect = Rect::whole(&task.board);
    let on_axes = [task.steps as i64, 1, 2]
        .into_iter()
        .flat_map(|steps| Move::ALL.map(|way| task.start.ahead(way, steps)));
    let diagonal =
        [(1, 1), (1, -1), (-1, 1), (-1, -1)].map(|(rows, cols)| task.start.shifted(rows, cols));
    let ends = on_axes.chain(diagonal).chain(rect.corners());
    ends.filter(|&end| rect.contains(end) && end != task.start).collect()
}

/// An end about as far off as a random walk would go, if one is soon found that fits.
pub(super) fn random_end(task: &Task, random: &mut Random) -> Option<Cell> {
    let (rect, from) = (Rect::whole(&task.board), task.start);
    let reach = spread(task.steps).max(task.steps / rect.width()) as i64;
    let mut shift = |way: Move| {
        between(
            -rect.room(from, way.opposite()).min(reach),
            rect.room(from, way).min(reach),
            random,
        )
    };
    let ends = (0..RANDOM_ENDS_TRIED).map(|_| from.shifted(shift(Move::Down), shift(Move::Right)));
    ends.into_iter().find(|&to| Subgrid { rect, from, to }.fits(task.steps))
}
