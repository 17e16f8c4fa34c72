//! A task boiled down to one start, the cells that may be passed, and the cells that may be ends.

use super::step_bounds::StepBounds;
use crate::{
    grid::{Map, Move},
    notation::Walk,
    walks::square::task::SHORTEST_LOOP,
};

/// The search for an open walk of `steps`, with all that the bounds rule out taken away.
pub(super) struct PathProblem<'s> {
    pub(super) bounds: &'s StepBounds,
    pub(super) map: &'s Map,
    pub(super) steps: u64,
    /// Each has the last step's colour. There is at least one.
    pub(super) ends: Vec<usize>,
    pub(super) is_end: Vec<bool>,
    pub(super) passable: Vec<bool>,
    /// Whether one more step is to lead back to the start.
    is_loop: bool,
}

impl<'s> PathProblem<'s> {
    /// The problems that cover every walk of `steps`, at least 1, to one of `ends`: one for the open
    /// walks and one for the loops, unless the bounds rule them out.
    pub(super) fn all(
        bounds: &'s StepBounds,
        mut ends: Vec<usize>,
        steps: u64,
    ) -> Vec<PathProblem<'s>> {
        let may_loop = steps >= SHORTEST_LOOP && ends.contains(&bounds.start);
        let loops = may_loop
            .then(|| PathProblem::new(bounds, bounds.loop_ends().collect(), steps - 1, true));
        ends.retain(|&end| end != bounds.start);
        PathProblem::new(bounds, ends, steps, false).into_iter().chain(loops.flatten()).collect()
    }

    fn new(
        bounds: &'s StepBounds,
        mut ends: Vec<usize>,
        steps: u64,
        is_loop: bool,
    ) -> Option<Self> {
        ends.retain(|&end| bounds.allows(end, steps));
        if ends.is_empty() {
            return None;
        }
        let map = &bounds.map;
        let (mut is_end, mut passable) = (vec![false; map.area()], vec![false; map.area()]);
        ends.iter().for_each(|&end| is_end[end] = true);
        bounds.blocks.on_the_way(map, &ends).for_each(|cell| passable[cell] = true);
        if let [only] = ends[..] {
            passable[only] = false;
        }
        Some(PathProblem { bounds, map, steps, ends, is_end, passable, is_loop })
    }

    /// The steps in the task's walk when the problem's has `steps`, if it then is one.
    pub(super) fn full_length(&self, steps: u64) -> Option<u64> {
        if self.is_loop {
            Some(steps + 1).filter(|&steps| steps >= SHORTEST_LOOP)
        } else {
            Some(steps)
        }
    }

    /// The task's walk, given the problem's.
    pub(super) fn finish(&self, moves: Vec<Move>) -> Walk {
        let mut walk = Walk::from(moves);
        if self.is_loop {
            let start = self.map.cell(self.bounds.start);
            walk.repeat(walk.end(start).move_to(start).as_slice(), 1);
        }
        walk
    }
}
