//! Proposes changes to a track, and accepts them by the Metropolis test.

use super::{
    annealer::{Annealer, Measure},
    mending::Cut,
    router::{Laid, Mark, Router},
};
use crate::{
    limits::{Meter, Result},
    walks::{
        ground::{Reach, Sighting},
        rules::Terrain,
    },
};

const UNITS_A_PROPOSAL: u64 = 300;
const UNITS_A_CHANGED_SITE: u64 = 20;

/// Each step of energy that a change adds makes it this many times less likely to be accepted.
const ODDS_AGAINST: u64 = 8;

impl Annealer {
    /// Tries one change.
    pub(super) fn propose(&mut self, meter: &Meter) -> Result<()> {
        meter.spend(UNITS_A_PROPOSAL)?;
        (self.idle, self.lowest) =
            if self.energy < self.lowest { (0, self.energy) } else { (self.idle + 1, self.lowest) };
        self.proposals += 1;
        let mut near = self.track.draw(&mut self.router.random);
        let radius = self.draw_radius(self.lack(self.track.section(near)));
        let most_sites = usize::try_from(16 * (radius + 3).pow(2)).unwrap_or(usize::MAX);
        let (mut lure, mut width) = (Some(self.site_near(near, radius)), radius.min(3));
        lure = lure.filter(|&site| self.router.graph.is_open(site) && !self.track.contains(site));
        if let Some(site) = lure {
            let (Router { graph, flood, .. }, track) = (&mut self.router, &self.track);
            let judge = |site| if track.contains(site) { Sighting::Wanted } else { Sighting::Open };
            let reach = Reach { most_sites, margin: 0 };
            let Some(nearest) =
                flood.spread(site, reach, |site| graph.adjacent(site), judge, meter)?
            else {
                return Ok(());
            };
            (near, width) = (nearest, flood.distance(nearest).unwrap_or(0).into());
        }
        let Some(cut) = self.cut(near, width) else { return Ok(()) };
        // A detour much wider than the cut and the way to the lure is seldom worth its flood.
        let span = width + self.dropped.len() as u64 + 3;
        let most_sites = usize::try_from(4 * span * span).unwrap_or(usize::MAX);
        self.mark(cut);
        let is_mended = self.mend(cut, lure, most_sites, meter)?;
        let is_kept = is_mended && self.accept(cut);
        let (Router { graph, marks, stretch, .. }, track) = (&mut self.router, &self.track);
        let near = graph.rules.neighbourly_steps() as usize;
        let behind = std::iter::successors(cut.head, |&site| track.before(site)).take(near);
        let ahead = std::iter::successors(cut.joint, |&site| track.after(site)).take(near);
        let changed = stretch.iter().map(|laid| laid.site).chain(self.dropped.iter().copied());
        for site in changed.chain(behind).chain(ahead) {
            marks[site] = if track.contains(site) { Mark::FAR } else { Mark::FREE };
        }
        self.track.keep();
        meter.spend(
            UNITS_A_CHANGED_SITE
                * (self.dropped.len() + if is_kept { stretch.len() } else { 0 }) as u64,
        )
    }

    /// As wide as the missing steps could reach, or of any smaller scale.
    fn draw_radius(&mut self, lack: u64) -> u64 {
        let window = self.router.graph.rect();
        let run = self.steps / (self.turns.has + 1);
        let widest = (lack / 2).max(run).max(2).min(window.rows().max(window.cols()));
        let scales = u64::from(widest.ilog2());
        (widest >> self.router.random.below(2 * scales + 1).saturating_sub(scales)).max(2)
    }

    /// Puts the new stretch in the place of the old, if it passes the Metropolis test.
    fn accept(&mut self, cut: Cut) -> bool {
        let (track, stretch, arrival) = (&self.track, &self.router.stretch, self.router.head());
        let old_sites = self.dropped.iter().copied().chain(cut.head).chain(cut.joint);
        let old_steps = old_sites.clone().count() as u64 - 1;
        let old_first = cut.head.unwrap_or(track.first);
        let old_cost = self.weigh(old_sites.clone()) - self.weigh([old_first]);
        let first = if cut.head.is_some() { track.first } else { stretch[0].site };
        let cost = self.cost_after(first, self.cost.has.saturating_sub(old_cost), &stretch[1..]);
        let old_turns =
            old_sites.filter(|&site| track.turns(site, track.heading(site))).count() as u64;
        let is_seam = self.is_loop && cut.joint == Some(track.first);
        let at_joint =
            cut.joint.is_some_and(|joint| !is_seam && track.turns(joint, arrival.state.heading));
        let turns = Measure {
            has: self.turns.has - old_turns + arrival.state.turns + u64::from(at_joint),
            ..self.turns
        };
        let (place, new_steps) =
            (cut.head.map_or(0, |head| track.section(head)), stretch.len() as u64 - 1);
        let section = Measure {
            has: self.sections[place].has - old_steps + new_steps,
            ..self.sections[place]
        };
        let before = self.sections[place].miss().saturating_add(self.turn_energy(self.turns));
        let after = section.miss().saturating_add(self.turn_energy(turns));
        let before = before.saturating_add(self.steps_for(self.cost.miss()));
        let after = after.saturating_add(self.steps_for(cost.miss()));
        if !self.is_bearable(after.saturating_sub(before)) {
            return false;
        }
        (self.sections[place], self.turns, self.cost) = (section, turns, cost);
        self.energy = self.energy.saturating_sub(before).saturating_add(after);
        self.steps = self.steps - old_steps + new_steps;
        self.splice(cut, place);
        true
    }

    /// The Metropolis test of a change that adds this much energy.
    fn is_bearable(&mut self, energy: u64) -> bool {
        // Far from its aim, a track with few turns may have to lose a whole run. Every other attempt lets it.
        let grain = if self.attempts.is_multiple_of(2) {
            self.turn_weight.min(self.energy / 2).max(1)
        } else {
            1
        };
        (0..energy.div_ceil(grain)).all(|_| self.router.random.below(ODDS_AGAINST) == 0)
    }

    fn splice(&mut self, cut: Cut, section: usize) {
        self.dropped.iter().for_each(|&site| self.track.remove(site));
        let mut before = None;
        for &Laid { site, state, .. } in &self.router.stretch {
            if !self.track.contains(site) {
                self.track.add(site, section);
            }
            match before.replace(site) {
                Some(from) => self.track.link(from, state.heading.unwrap_or(0), site),
                None if cut.head.is_none() => self.track.first = site,
                None => {}
            }
        }
    }
}
