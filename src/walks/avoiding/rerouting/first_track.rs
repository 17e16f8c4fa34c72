//! The track that annealing starts from: through all its stops, of any length.

use super::{
    annealer::Annealer,
    itinerary::Itinerary,
    router::{Arrival, Laid, Mark, Router},
};
use crate::{
    grid::Cell,
    limits::{Meter, Result},
    walks::{
        ground::Blocks,
        rules::{Rules, Terrain},
    },
};

impl Annealer {
    /// Tells whether it has laid such a track.
    pub(super) fn lay_first(
        &mut self,
        rules: &Rules,
        itinerary: &Itinerary,
        meter: &Meter,
    ) -> Result<bool> {
        let is_laid = self.route_first(itinerary, meter)?;
        if is_laid {
            self.adopt_first(rules, itinerary);
        }
        Ok(is_laid)
    }

    fn route_first(&mut self, itinerary: &Itinerary, meter: &Meter) -> Result<bool> {
        let (start, is_loop, attempts) = (self.track.first, self.is_loop, self.attempts);
        let cells = itinerary.stops.iter().map(|stop| stop.cell).chain(itinerary.end);
        let Some(mut stops) =
            cells.map(|cell| self.router.graph.site(cell)).collect::<Option<Vec<_>>>()
        else {
            return Ok(false);
        };
        stops.dedup();
        stops.retain(|&site| site != start);
        // Keeping clear of later stops spares their legs, but forbids stops that follow each other closely.
        let reserved = if attempts % 2 == 1 { Mark::FAR } else { Mark::JOINT };
        stops.iter().for_each(|&site| self.router.marks[site] = reserved);
        self.router.begin(start, None, 0);
        let radius = self.sections.iter().map(|section| section.wanted.least).sum::<u64>()
            / (4 + 2 * stops.len() as u64);
        for (place, &stop) in stops.iter().enumerate() {
            // Shortest legs may cross each other's way, so later attempts stray.
            if attempts > 2 && self.router.random.below(2) == 0 {
                self.stray(radius, meter)?;
            }
            // A stop that is listed twice has been passed by now.
            if std::mem::replace(&mut self.router.marks[stop], Mark::FREE) != reserved {
                return Ok(false);
            }
            let is_end = place + 1 == stops.len() && itinerary.end.is_some() && !is_loop;
            let (arrival, style) =
                (if is_end { Arrival::End } else { Arrival::Passing }, self.style(0, usize::MAX));
            if !self.router.lead_to(stop, arrival, style, meter)? {
                return Ok(false);
            }
        }
        if !is_loop {
            let is_free_to_choose =
                self.may_grow && attempts > 1 && stops.is_empty() && itinerary.end.is_none();
            return if is_free_to_choose { self.make_for_room(meter) } else { Ok(true) };
        }
        if stops.is_empty() || attempts > 2 {
            self.stray(radius.max(self.router.graph.rules.neighbourly_steps() * 3 / 2), meter)?;
        }
        let Router { graph, stretch, marks, .. } = &mut self.router;
        let near = graph.rules.neighbourly_steps() as usize;
        let Some(far) = stretch.len().checked_sub(2 * near) else { return Ok(false) };
        for (steps, laid) in stretch.iter().enumerate().take(near + far) {
            marks[laid.site] = if steps < near { Mark::after_joint(steps) } else { Mark::FAR };
        }
        let step = |laid: &Laid| (laid.state.heading.unwrap_or(0), laid.site);
        let onward = &Vec::from_iter(stretch[1..near].iter().map(step));
        let style = self.style(0, usize::MAX);
        self.router.lead_to(start, Arrival::Joint { onward, last: Some(start) }, style, meter)
    }

    /// Adds a leg to a site that the blocks leave just enough room on the way to. In a maze, few do.
    fn make_for_room(&mut self, meter: &Meter) -> Result<bool> {
        let (Router { graph, random, .. }, start, mut blocks) =
            (&mut self.router, self.track.first, Blocks::default());
        let _memory = meter.keep(graph.area() as f64 * Blocks::BYTES_A_SITE)?;
        blocks.most_steps(graph, start, |site| site != start, None, meter)?;
        let spare = |site| {
            Some((
                blocks.most_to(site)?.checked_sub(self.sections[0].wanted.least)?,
                random.bits(),
                site,
            ))
        };
        let Some((.., end)) = blocks.met().filter_map(spare).min() else { return Ok(false) };
        let style = self.style(0, usize::MAX);
        self.router.lead_to(end, Arrival::End, style, meter)
    }

    /// Adds a leg to a random site.
    fn stray(&mut self, radius: u64, meter: &Meter) -> Result<bool> {
        let (lure, style) =
            (self.site_near(self.router.head().site, radius), self.style(0, usize::MAX));
        Ok(self.router.graph.is_open(lure)
            && self.router.lead_to(lure, Arrival::Passing, style, meter)?)
    }

    /// Takes the track over from the router, and measures it.
    fn adopt_first(&mut self, rules: &Rules, itinerary: &Itinerary) {
        let Annealer { router: Router { graph, marks, stretch, .. }, track, sections, .. } = self;
        let mut pins =
            itinerary.stops.iter().filter(|stop| stop.is_pinned).map(|stop| stop.cell).peekable();
        let (mut section, mut before) = (0, None);
        for &Laid { site, state, .. } in stretch.iter() {
            sections[section].has += u64::from(before.is_some());
            section += usize::from(pins.next_if_eq(&graph.cell(site)).is_some());
            if !track.contains(site) {
                track.add(site, section);
            }
            before
                .replace(site)
                .into_iter()
                .for_each(|from| track.link(from, state.heading.unwrap_or(0), site));
            marks[site] = Mark::FAR;
        }
        let only = |cells: &[Cell]| cells.first().copied().filter(|_| cells.len() == 1);
        let seam = self.is_loop.then_some(itinerary.start);
        let fixed = [only(&rules.starts), only(rules.ends()), seam].into_iter().flatten();
        let anchors = fixed.chain(itinerary.stops.iter().map(|stop| stop.cell));
        anchors.filter_map(|cell| graph.site(cell)).for_each(|site| track.anchor(site));
        track.keep();
        (self.steps, self.turns.has) =
            (stretch.len() as u64 - 1, stretch[stretch.len() - 1].state.turns);
        self.energy = sections
            .iter()
            .map(|section| section.miss())
            .sum::<u64>()
            .saturating_add(self.turn_energy(self.turns));
        self.cost = self.cost_after(self.track.first, 0, &self.router.stretch[1..]);
        self.energy = self.energy.saturating_add(self.steps_for(self.cost.miss()));
    }
}
