//! Cutting a stretch out of a track, and laying another across the gap.

use super::{
    annealer::Annealer,
    router::{Arrival, Mark, Router},
    track::Track,
};
use crate::{
    limits::{Meter, Result},
    numbers::Span,
    walks::{
        ground::{Graph, Reach, Sighting},
        rules::Terrain,
    },
};

/// The sites that the track keeps on each side of a stretch. There is none where it loses an end.
#[derive(Clone, Copy)]
pub(super) struct Cut {
    pub(super) head: Option<usize>,
    pub(super) joint: Option<usize>,
}

impl Annealer {
    /// Chooses a stretch round `site`, of about `width` steps each way, and lists its sites as dropped.
    pub(super) fn cut(&mut self, site: usize, width: u64) -> Option<Cut> {
        let (track, random) = (&self.track, &mut self.router.random);
        let mut cut = match random.below(2) {
            0 => Cut { head: Some(site), joint: track.after(site) },
            _ => Cut { head: track.before(site), joint: Some(site) },
        };
        // Where turns are scarce, a cut must span whole runs if it is to add none.
        let usual =
            if self.turns.wanted.most < self.steps { self.steps / (self.turns.has + 1) } else { 0 };
        let run = self.router.graph.rules.straight.least.min(self.steps).max(usual);
        let longest = (width + run + 3) << random.bits().trailing_zeros().saturating_sub(1).min(2);
        // A loop keeps the sites that are marked on each side of a cut, and these must differ.
        let kept = 2 * self.router.graph.rules.neighbourly_steps();
        let most = if self.is_loop { self.steps.checked_sub(kept)? } else { u64::MAX };
        self.dropped.clear();
        for (end, onward) in [
            (&mut cut.head, Track::before as fn(&Track, usize) -> _),
            (&mut cut.joint, Track::after),
        ] {
            for _ in 0..random.below(longest).min(most - self.dropped.len() as u64) {
                let Some(site) = end.filter(|&site| !track.is_anchor(site)) else { break };
                self.dropped.push(site);
                *end = onward(track, site);
            }
        }
        let rules = &self.router.graph.rules;
        let keeps_start = cut.head.is_some() || rules.starts.len() > 1 && cut.joint.is_some();
        (keeps_start && (cut.joint.is_some() || rules.ends().len() != 1)).then_some(cut)
    }

    /// Frees the dropped sites, and shows the router the track's next steps on each side.
    pub(super) fn mark(&mut self, cut: Cut) {
        let (Router { graph, marks, stretch, .. }, track) = (&mut self.router, &self.track);
        stretch.clear();
        self.dropped.iter().for_each(|&site| marks[site] = Mark::FREE);
        let near = graph.rules.neighbourly_steps() as usize;
        let behind = std::iter::successors(cut.head, |&site| track.before(site)).take(near);
        behind.enumerate().for_each(|(steps, site)| marks[site] = Mark::before_first(steps));
        let ahead = std::iter::successors(cut.joint, |&site| track.after(site)).take(near);
        ahead.enumerate().for_each(|(steps, site)| marks[site] = Mark::after_joint(steps));
        self.onward.clear();
        let Some(mut site) = cut.joint else { return };
        // The run through the joint may have changed its length, so it is followed to its end.
        while let Some(after) = track.after(site) {
            self.onward.push((track.direction(site), after));
            let is_settled = graph.rules.straight == Span::ANY
                || self.onward.iter().any(|&(direction, _)| direction != self.onward[0].0)
                || self.is_loop && (site == track.first || after == track.first);
            if is_settled && self.onward.len() + 1 >= near {
                break;
            }
            site = after;
        }
    }

    /// Lays a stretch across `cut`, by way of the lure.
    pub(super) fn mend(
        &mut self,
        cut: Cut,
        lure: Option<usize>,
        most_sites: usize,
        meter: &Meter,
    ) -> Result<bool> {
        let reach = Reach { most_sites, margin: 0 };
        if let Some(head) = cut.head {
            let (track, heading) = (&self.track, self.track.heading(head));
            let minds_runs = self.router.graph.rules.straight != Span::ANY && heading.is_some();
            let behind = std::iter::successors(Some(head), |&site| track.before(site));
            let run =
                behind.take_while(|&site| minds_runs && track.heading(site) == heading).count();
            self.router.begin(head, heading, run as u64);
        } else {
            let is_start = |graph: &Graph, site| graph.starts.binary_search(&site).is_ok();
            match self.nearest_free(lure.or(cut.joint), is_start, reach, meter)? {
                Some(start) if self.router.may_begin(start) => self.router.begin(start, None, 0),
                _ => return Ok(false),
            }
        }
        let target = match cut.joint {
            Some(joint) => Some(joint),
            None => self.nearest_free(lure.or(cut.head), Graph::may_end, reach, meter)?,
        };
        let Some(target) = target else { return Ok(false) };
        let lack = self.lack(cut.head.map_or(0, |head| self.track.section(head)));
        let slack = if lure.is_some() {
            0
        } else {
            self.router.random.below(lack.min(6) + 2 + self.dropped.len() as u64 / 2)
        };
        let style = self.style(slack as u32, most_sites);
        if let Some(lure) = lure.filter(|&lure| lure != target)
            && !self.router.lead_to(lure, Arrival::Passing, style, meter)?
        {
            return Ok(false);
        }
        let reached = self.onward.last().map_or(target, |&(_, site)| site);
        let last = if self.is_loop {
            Some(self.track.first)
        } else {
            self.track.after(reached).is_none().then_some(reached)
        };
        let arrival =
            cut.joint.map_or(Arrival::End, |_| Arrival::Joint { onward: &self.onward, last });
        self.router.lead_to(target, arrival, style, meter)
    }

    fn nearest_free(
        &mut self,
        origin: Option<usize>,
        is_wanted: impl Fn(&Graph, usize) -> bool,
        reach: Reach,
        meter: &Meter,
    ) -> Result<Option<usize>> {
        let (Router { graph, marks, flood, .. }, Some(origin)) = (&mut self.router, origin) else {
            return Ok(None);
        };
        let judge = |site: usize| match marks[site] {
            Mark::FREE if is_wanted(graph, site) => Sighting::Wanted,
            Mark::FREE => Sighting::Open,
            _ => Sighting::Shut,
        };
        match judge(origin) {
            Sighting::Wanted => Ok(Some(origin)),
            _ => flood.spread(origin, reach, |site| graph.adjacent(site), judge, meter),
        }
    }
}
