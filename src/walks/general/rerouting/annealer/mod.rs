//! Proposes changes to a track, and accepts them by the Metropolis test.

mod first_track;
mod mending;

use mending::Cut;

use super::{
    flood::{Extent, Finding},
    itinerary::Itinerary,
    router::{Frame, Mark, Router, Style},
    track::Track,
};
use crate::{
    grid::{Direction, Rect},
    limits::{Lease, Meter, Result},
    notation::Walk,
    numbers::{Random, Span},
    walks::{
        general::Graph,
        rules::{Rules, Terrain},
    },
};

const UNITS_A_PROPOSAL: u64 = 300;
/// Each step of energy that a change adds makes it this many times less likely to be accepted.
const ODDS_AGAINST: u64 = 8;
/// An attempt has stalled after this many proposals without progress, and so many more for each step.
const PATIENCE: u64 = 200;
const PATIENCE_A_STEP: u64 = 8;

/// A number that the walk has, and the range that it must come into.
#[derive(Clone, Copy)]
struct Measure {
    has: u64,
    wanted: Span,
}

impl Measure {
    fn lack(self) -> u64 {
        self.wanted.least.saturating_sub(self.has)
    }

    fn miss(self) -> u64 {
        self.lack() + self.has.saturating_sub(self.wanted.most)
    }
}

pub(super) struct Annealer {
    router: Router,
    track: Track,
    /// The steps up to each pin from the one before, and then those to the end.
    sections: Vec<Measure>,
    turns: Measure,
    /// A turn too many or too few is as bad as this many steps.
    turn_weight: u64,
    steps: u64,
    is_loop: bool,
    /// This one included.
    attempts: u64,
    /// By how much the measures miss in all, the least that this has been, and the proposals since.
    energy: u64,
    lowest: u64,
    idle: u64,
    /// Scratch space: the sites that are cut out, and the steps after the joint.
    dropped: Vec<usize>,
    onward: Vec<(Direction, usize)>,
    _memory: Lease,
}

impl Annealer {
    /// Lays a first track, whatever its length and turns. `None` if that has failed.
    pub(super) fn new(
        rules: &Rules,
        itinerary: &Itinerary,
        graph: Graph,
        attempts: u64,
        random: Random,
        meter: &Meter,
    ) -> Result<Option<Annealer>> {
        let _memory =
            meter.keep(graph.area() as f64 * (Router::BYTES_A_SITE + Track::BYTES_A_SITE))?;
        let Some(start) = graph.site(itinerary.start) else { return Ok(None) };
        let (mut since, mut sections) = (0, Vec::new());
        for pin in &rules.pins {
            sections.push(Span::from(pin.step - std::mem::replace(&mut since, pin.step)));
        }
        let Span { least, most } = rules.lengths;
        sections.push(Span::from(least.saturating_sub(since)..=most.saturating_sub(since)));
        let mut annealer = Annealer {
            track: Track::new(graph.area(), start),
            router: Router::new(graph, random),
            sections: sections.into_iter().map(|wanted| Measure { has: 0, wanted }).collect(),
            turns: Measure { has: 0, wanted: rules.turns },
            turn_weight: (least / rules.turns.most.saturating_add(1) / 3).max(1),
            steps: 0,
            is_loop: itinerary.end == Some(itinerary.start) && rules.allows_loops && least > 0,
            attempts,
            energy: 0,
            lowest: u64::MAX,
            idle: 0,
            dropped: Vec::new(),
            onward: Vec::new(),
            _memory,
        };
        if !annealer.lay_first(itinerary, meter)? {
            return Ok(None);
        }
        annealer.adopt_first(rules, itinerary);
        Ok(Some(annealer))
    }

    fn turn_energy(&self, turns: Measure) -> u64 {
        turns.miss().saturating_mul(self.turn_weight)
    }

    pub(super) fn is_done(&self) -> bool {
        self.energy == 0
    }

    /// Whether a fresh start is the better hope. Each attempt is more patient than the last.
    pub(super) fn has_stalled(&self) -> bool {
        self.idle > (PATIENCE + PATIENCE_A_STEP * self.steps) * self.attempts.div_ceil(2)
    }

    pub(super) fn walk(&self) -> Walk {
        let (graph, track) = (&self.router.graph, &self.track);
        let jumps = track.sites().zip(track.sites().skip(1)).map(|(from, to)| graph.jump(from, to));
        graph.walk(track.first, jumps)
    }

    /// Tries one change.
    pub(super) fn propose(&mut self, meter: &Meter) -> Result<()> {
        meter.spend(UNITS_A_PROPOSAL)?;
        (self.idle, self.lowest) =
            if self.energy < self.lowest { (0, self.energy) } else { (self.idle + 1, self.lowest) };
        let mut near = self.track.draw(&mut self.router.random);
        let section = self.sections[self.track.section(near)];
        let radius = self.draw_radius(section);
        let most_sites = usize::try_from(16 * (radius + 3).pow(2)).unwrap_or(usize::MAX);
        let (mut lure, mut width) = (Some(self.site_near(near, radius)), radius.min(3));
        lure = lure.filter(|&site| self.router.graph.is_open(site) && !self.track.contains(site));
        if let Some(site) = lure {
            let (Router { graph, flood, .. }, track) = (&mut self.router, &self.track);
            let judge = |site| if track.contains(site) { Finding::Wanted } else { Finding::Open };
            let extent = Extent { most_sites, margin: 0 };
            let Some(nearest) =
                flood.spread(site, extent, |site| graph.adjacent(site), judge, meter)?
            else {
                return Ok(());
            };
            (near, width) = (nearest, flood.distance(nearest).unwrap_or(0).into());
        }
        let Some(cut) = self.cut(near, width) else { return Ok(()) };
        // A detour much wider than the cut and the way to the lure is seldom worth its flood.
        let reach = width + self.dropped.len() as u64 + 3;
        let most_sites = usize::try_from(4 * reach * reach).unwrap_or(usize::MAX);
        self.mark(cut);
        let is_mended = self.mend(cut, lure, most_sites, meter)?;
        let is_kept = is_mended && self.accept(cut);
        let Router { marks, stretch, .. } = &mut self.router;
        let ends = [
            cut.head.and_then(|head| self.track.before(head)),
            cut.joint.and_then(|joint| self.track.after(joint)),
        ];
        let changed = stretch.iter().map(|frame| frame.site).chain(self.dropped.iter().copied());
        for site in changed.chain([cut.head, cut.joint].into_iter().chain(ends).flatten()) {
            marks[site] = if self.track.contains(site) { Mark::FAR } else { Mark::FREE };
        }
        meter.spend(20 * (self.dropped.len() + if is_kept { stretch.len() } else { 0 }) as u64)
    }

    /// As wide as the missing steps could reach, or of any smaller scale.
    fn draw_radius(&mut self, section: Measure) -> u64 {
        let window = self.router.graph.rect();
        let run = self.steps / (self.turns.has + 1);
        let widest = (section.lack() / 2).max(run).max(2).min(window.rows().max(window.cols()));
        let scales = u64::from(widest.ilog2());
        (widest >> self.router.random.below(2 * scales + 1).saturating_sub(scales)).max(2)
    }

    fn site_near(&mut self, site: usize, radius: u64) -> usize {
        let Router { graph, random, .. } = &mut self.router;
        let area = Rect::of(graph.cell(site)).widened(radius).within(graph.rect());
        let [rows, cols] = [area.rows(), area.cols()].map(|lines| random.below(lines) as i64);
        graph.site(area.first.shifted(rows, cols)).unwrap_or(site)
    }

    /// Legs run straight more often where the track has too many turns for its length.
    fn style(&mut self, slack: u32, most_sites: usize) -> Style {
        let persistence = match self.turns {
            Measure { has, wanted } if has < wanted.least => 0..12,
            Measure { wanted, .. } if wanted.most < u64::MAX => 14..24,
            _ => 10..17,
        };
        let persistence =
            persistence.start + self.router.random.below(persistence.end - persistence.start);
        Style { persistence, slack, most_sites }
    }

    /// Puts the new stretch in the place of the old, if it passes the Metropolis test.
    fn accept(&mut self, cut: Cut) -> bool {
        let (track, stretch, arrival) = (&self.track, &self.router.stretch, self.router.head());
        let old_sites = self.dropped.iter().copied().chain(cut.head).chain(cut.joint);
        let old_steps = old_sites.clone().count() as u64 - 1;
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
        // Far from its aim, a track with few turns may have to lose a whole run. Every other attempt lets it.
        let grain = if self.attempts.is_multiple_of(2) {
            self.turn_weight.min(self.energy / 2).max(1)
        } else {
            1
        };
        if !(0..after.saturating_sub(before).div_ceil(grain))
            .all(|_| self.router.random.below(ODDS_AGAINST) == 0)
        {
            return false;
        }
        (self.sections[place], self.turns) = (section, turns);
        self.energy = self.energy.saturating_sub(before).saturating_add(after);
        self.steps = self.steps - old_steps + new_steps;
        self.dropped.iter().for_each(|&site| self.track.remove(site));
        let mut before = None;
        for &Frame { site, state, .. } in &self.router.stretch {
            if !self.track.contains(site) {
                self.track.add(site, place);
            }
            match before.replace(site) {
                Some(from) => self.track.link(from, state.heading.unwrap_or(0), site),
                None if cut.head.is_none() => self.track.first = site,
                None => {}
            }
        }
        true
    }
}
