//! Lengthens a track of four moves in place: it pushes a step sideways, or flips a corner to make room.

use super::track::Track;
use crate::{
    grid::{Direction, Move},
    limits::{Meter, Result},
    numbers::Random,
    walks::{
        ground::Graph,
        rules::{Demands, Rule, Rules},
    },
};

const UNITS_A_TRY: u64 = 50;

/// Whether a valid track stays so, whatever free cells it is pushed into.
pub(super) fn suits(rules: &Rules) -> bool {
    let harmless = [
        Demands::of_rule(Rule::SelfAvoiding),
        Demands::WALLS,
        Demands::THIN_WALLS,
        Demands::STARTS,
        Demands::LENGTHS,
        Demands::FIRST_ARRIVAL,
        Demands::ONLY_END,
        Demands::WAYPOINTS,
        Demands::MARGIN,
    ];
    Demands::of(&harmless).contains(rules.demands())
}

pub(super) struct Growth<'a> {
    pub(super) graph: &'a Graph,
    pub(super) track: &'a mut Track,
    pub(super) random: &'a mut Random,
}

impl Growth<'_> {
    /// Pushes the steps off the `restless` sites and those that come of them, in random order, until it
    /// has added `most` steps or none can move. It tells how many it has added.
    pub(super) fn grow(
        &mut self,
        mut restless: Vec<usize>,
        most: u64,
        meter: &Meter,
    ) -> Result<u64> {
        let mut added = 0;
        while added + 2 <= most && !restless.is_empty() {
            meter.spend(UNITS_A_TRY)?;
            let site = restless.swap_remove(self.random.index(restless.len()));
            if let Some(pushed) = self.push_or_flip(site) {
                restless.extend(pushed);
                added += 2;
            }
        }
        Ok(added)
    }

    /// Pushes the step off `site`. Failing that, it most often flips a corner there, and tries again.
    fn push_or_flip(&mut self, site: usize) -> Option<[usize; 3]> {
        let coins = self.random.bits();
        let (is_reversed, may_flip) = (coins & 1 == 0, coins & 0b110 != 0);
        self.push(site, is_reversed).or_else(|| {
            let corner = may_flip.then(|| self.flip(site))??;
            self.push(site, is_reversed).or_else(|| self.push(corner, is_reversed))
        })
    }

    /// The site that a step leads to, if the track could pass it.
    #[inline]
    fn free_toward(&self, site: usize, direction: Direction) -> Option<usize> {
        self.graph
            .toward(site, direction)
            .filter(|&to| !self.track.contains(to) && self.graph.may_pass(to))
    }

    /// Moves the step off `site` sideways into two free sites, and gives the sites of the three new steps.
    fn push(&mut self, site: usize, is_reversed: bool) -> Option<[usize; 3]> {
        let (next, ahead) = (self.track.after(site)?, self.track.direction(site));
        let side =
            if Move::ALL[usize::from(ahead)].row_change() == 0 { Move::Down } else { Move::Right };
        let side = if is_reversed { side.opposite() } else { side };
        [side, side.opposite()].into_iter().find_map(|side| {
            let [out, back] = [side, side.opposite()].map(|way| way.index() as Direction);
            let first = self.free_toward(site, out)?;
            let second = self.free_toward(first, ahead)?;
            self.graph.toward(second, back)?;
            [first, second].into_iter().for_each(|fresh| self.track.add(fresh, 0));
            for (from, direction, to) in
                [(site, out, first), (first, ahead, second), (second, back, next)]
            {
                self.track.link(from, direction, to);
            }
            Some([site, first, second])
        })
    }

    /// Swaps the two steps from `site`, if they turn a corner round a free site, and gives that site.
    fn flip(&mut self, site: usize) -> Option<usize> {
        let old_corner = self.track.after(site).filter(|&corner| !self.track.is_anchor(corner))?;
        let next = self.track.after(old_corner)?;
        let [first, second] = [site, old_corner].map(|from| self.track.direction(from));
        let corner = self.free_toward(site, second)?;
        self.graph.toward(corner, first)?;
        self.track.remove(old_corner);
        self.track.add(corner, 0);
        self.track.link(site, second, corner);
        self.track.link(corner, first, next);
        Some(corner)
    }
}
