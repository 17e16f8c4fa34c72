//! Frames a question on an open board as one subgrid.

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
    walks::rules::{Rules, SHORTEST_LOOP},
};

const RANDOM_ENDS_TRIED: usize = 32;

/// A subgrid, with perhaps one step before it and one after.
#[derive(Clone, Copy, Debug)]
pub(super) struct Framing {
    before: Option<Move>,
    subgrid: Subgrid,
    after: Option<Move>,
}

impl Framing {
    /// The framings that together cover every walk to `end`, if no goal is in the way.
    pub(super) fn all(rules: &Rules, end: Cell) -> Vec<Framing> {
        let lasts = if end == rules.start() { &Move::ALL.map(Some)[..] } else { &[None] };
        lasts.iter().filter_map(|&after| Framing::new(rules, None, end, after)).collect()
    }

    /// Framings to `end` whose rectangles hold no goal to avoid. They need not cover every walk.
    pub(super) fn clear_of_goals(rules: &Rules, end: Cell) -> Vec<Framing> {
        let choices = || [None].into_iter().chain(Move::ALL.map(Some));
        let pairs = choices().flat_map(|before| choices().map(move |after| (before, after)));
        pairs
            .filter_map(|(before, after)| {
                Framing::new(rules, before, end, after)?.cleared(rules, end)
            })
            .collect()
    }

    fn new(rules: &Rules, before: Option<Move>, end: Cell, after: Option<Move>) -> Option<Framing> {
        let rect = Rect::whole(&rules.board);
        let from = before.map_or(rules.start(), |step| rules.start().step(step));
        let to = after.map_or(end, |step| end.step(step.opposite()));
        let framing = Framing { before, subgrid: Subgrid { rect, from, to }, after };
        (rect.contains(from) && rect.contains(to) && from != to).then_some(framing)
    }

    /// Trims the rectangle until it holds no goal and no start, but as the walk's own ends.
    fn cleared(self, rules: &Rules, end: Cell) -> Option<Framing> {
        let is_own = |cell| {
            (cell == rules.start() && self.before.is_none())
                || (cell == end && self.after.is_none())
        };
        let obstacles =
            rules.goals.iter().copied().chain([rules.start()]).filter(|&cell| !is_own(cell));
        Some(Framing { subgrid: self.subgrid.clear_of(obstacles)?, ..self })
    }

    fn outside_subgrid(self) -> u64 {
        u64::from(self.before.is_some()) + u64::from(self.after.is_some())
    }

    /// No walk by this framing has more steps.
    pub(super) fn most(self, rules: &Rules) -> u64 {
        let most = self.subgrid.longest() + self.outside_subgrid();
        if self.is_loop(rules) && most < SHORTEST_LOOP { 0 } else { most }
    }

    pub(super) fn fits(self, rules: &Rules) -> bool {
        let steps = rules.steps();
        steps >= if self.is_loop(rules) { SHORTEST_LOOP } else { self.outside_subgrid() }
            && self.subgrid.fits(steps - self.outside_subgrid())
    }

    fn is_loop(self, rules: &Rules) -> bool {
        self.after.map_or(self.subgrid.to, |step| self.subgrid.to.step(step)) == rules.start()
    }

    /// The walk. The rules' length must fit.
    pub(super) fn walk(
        self,
        rules: &Rules,
        random: Option<&mut Random>,
        meter: &Meter,
    ) -> Result<Walk> {
        let mut walk = build(self.subgrid, rules.steps() - self.outside_subgrid(), random, meter)?;
        if let Some(before) = self.before {
            let middle = std::mem::replace(&mut walk, Walk::from(vec![before]));
            walk.append(&middle);
        }
        walk.repeat(self.after.as_slice(), 1);
        Ok(walk.with_start(Some(rules.start())))
    }
}

/// Ends that between them allow every length that a walk with a free end can have: straight ahead
/// for the shortest, in a corner for the longest, and close by for the rest.
pub(super) fn free_ends(rules: &Rules) -> Vec<Cell> {
    let rect = Rect::whole(&rules.board);
    let on_axes = [rules.steps() as i64, 1, 2]
        .into_iter()
        .flat_map(|steps| Move::ALL.map(|way| rules.start().ahead(way, steps)));
    let diagonal =
        [(1, 1), (1, -1), (-1, 1), (-1, -1)].map(|(rows, cols)| rules.start().shifted(rows, cols));
    let ends = on_axes.chain(diagonal).chain(rect.corners());
    ends.filter(|&end| rect.contains(end) && end != rules.start()).collect()
}

/// An end about as far off as a random walk would go, if one is soon found that fits.
pub(super) fn random_end(rules: &Rules, random: &mut Random) -> Option<Cell> {
    let (rect, from) = (Rect::whole(&rules.board), rules.start());
    let reach = spread(rules.steps()).max(rules.steps() / rect.width()) as i64;
    let mut shift = |way: Move| {
        between(
            -rect.room(from, way.opposite()).min(reach),
            rect.room(from, way).min(reach),
            random,
        )
    };
    let ends = (0..RANDOM_ENDS_TRIED).map(|_| from.shifted(shift(Move::Down), shift(Move::Right)));
    ends.into_iter().find(|&to| Subgrid { rect, from, to }.fits(rules.steps()))
}
