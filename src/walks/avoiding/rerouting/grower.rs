//! Grows a plain self-avoiding track up to its length, and reroutes it wherever that leaves room for more.

use super::{
    growth::Growth,
    track::Track,
    wandering::{Stretch, Wanderer},
};
use crate::{
    limits::{Meter, Result},
    numbers::{Random, Span},
    walks::ground::Graph,
};

const UNITS_A_LISTED_SITE: u64 = 10;
const UNITS_A_REROUTE: u64 = 200;
/// How long a sweep reroutes, for each site of the track.
const UNITS_OF_REROUTING_A_SITE: u64 = 300;
/// Half of the stretches are drawn from up to this length, a quarter from up to twice it, and so on.
const USUAL_STRETCH: usize = 48;
const PLACES_TRIED: usize = 8;
/// The sweeps in the first spell of heat.
const FIRST_SPELL: u64 = 8;
/// A spell begins by letting a stretch lose this many 64ths of its steps, or 2, 4 or 8 times as many.
const MILDEST: u64 = 12;

/// It is cold while the track gains. When that stalls, a spell of heat follows, each longer than the last.
pub(super) struct Grower {
    pub(super) steps: u64,
    /// The track never passes the most of these. If there is only one, it keeps that one's parity.
    lengths: Span,
    wanderer: Wanderer,
    /// The sweeps in the latest spell, and those left in it, over which the heat falls evenly to nothing.
    spell: u64,
    left: u64,
    strength: u64,
    /// The most steps since the spell ended.
    peak: u64,
    sweeps_since_peak: u64,
}

impl Grower {
    pub(super) fn new(graph: &Graph, steps: u64, lengths: Span) -> Grower {
        let wanderer = Wanderer::new(graph.area());
        Grower {
            steps,
            lengths,
            wanderer,
            spell: FIRST_SPELL,
            left: 0,
            strength: 0,
            peak: 0,
            sweeps_since_peak: 0,
        }
    }

    /// Whether it has been stuck for longer than so many `attempts` deserve.
    pub(super) fn has_stalled(&self, attempts: u64) -> bool {
        self.spell > FIRST_SPELL.saturating_mul(attempts * attempts)
    }

    /// Grows the whole track, then tries to reroute it here and there.
    pub(super) fn sweep(
        &mut self,
        graph: &Graph,
        track: &mut Track,
        random: &mut Random,
        meter: &Meter,
    ) -> Result<()> {
        let restless = track_sites(track, meter)?;
        self.steps +=
            Growth { graph, track, random }.grow(restless, self.most_growth(self.steps), meter)?;
        track.keep();
        let sites = track_sites(track, meter)?;
        let pause = meter.spent() + sites.len() as u64 * UNITS_OF_REROUTING_A_SITE;
        while self.steps < self.lengths.least && meter.spent() < pause {
            meter.spend(UNITS_A_REROUTE)?;
            let stretch = self.draw_stretch(graph, track, &sites, random);
            if track.after(stretch.first).is_some() {
                self.try_reroute(graph, track, stretch, random, meter)?;
            }
        }
        self.cool_or_heat(random);
        Ok(())
    }

    fn most_growth(&self, steps: u64) -> u64 {
        (self.lengths.least + 1).min(self.lengths.most).saturating_sub(steps)
    }

    /// Reroutes a stretch and grows it again, and keeps that unless it loses too much.
    fn try_reroute(
        &mut self,
        graph: &Graph,
        track: &mut Track,
        stretch: Stretch,
        random: &mut Random,
        meter: &Meter,
    ) -> Result<()> {
        meter.spend(2 * UNITS_A_LISTED_SITE * stretch.steps as u64)?;
        if let Some(gain) = self.wanderer.reroute(graph, track, stretch, random, meter)? {
            let (mut steps, restless) =
                (self.steps.saturating_add_signed(gain), track.disturbed(graph));
            steps +=
                Growth { graph, track, random }.grow(restless, self.most_growth(steps), meter)?;
            let heat = self.strength * self.left / self.spell;
            if steps + random.below(1 + stretch.steps as u64 * heat / 64) >= self.steps {
                self.steps = steps;
                track.keep();
            }
        }
        track.undo();
        Ok(())
    }

    /// Every scale of stretch, and of patience, gets a like share of the work.
    fn draw_stretch(
        &self,
        graph: &Graph,
        track: &Track,
        sites: &[usize],
        random: &mut Random,
    ) -> Stretch {
        let len = sites.len() - 1;
        let longest = len.min(USUAL_STRETCH * heavy_tailed(random));
        let steps = 1 + random.index(longest);
        let has_room =
            |&place: &usize| graph.onward(sites[place]).any(|site| !track.contains(site));
        let place = if !track.is_anchor(sites[len]) && random.below(8) == 0 {
            len - steps
        } else {
            let roomy = (0..PLACES_TRIED).map(|_| random.index(len)).find(has_room);
            roomy.unwrap_or_else(|| random.index(len)).saturating_sub(random.index(steps))
        };
        Stretch {
            first: sites[place],
            steps,
            patience: (4 * steps + 32).saturating_mul(heavy_tailed(random)),
            most_gain: self.lengths.most - self.steps,
            takes_any_parity: self.lengths.exact().is_none(),
            hugs: random.below(8) > 0,
        }
    }

    fn cool_or_heat(&mut self, random: &mut Random) {
        if self.left > 0 {
            self.left -= 1;
        } else if self.steps > self.peak {
            (self.peak, self.sweeps_since_peak) = (self.steps, 0);
        } else if self.sweeps_since_peak < self.spell / 2 {
            self.sweeps_since_peak += 1;
        } else {
            self.spell += self.spell / 3;
            (self.left, self.strength, self.peak) = (self.spell, MILDEST << random.below(4), 0);
        }
    }
}

fn track_sites(track: &Track, meter: &Meter) -> Result<Vec<usize>> {
    let sites = Vec::from_iter(track.sites());
    meter.spend(sites.len() as u64 * UNITS_A_LISTED_SITE).map(|()| sites)
}

/// A power of two, up to 2^20, that is half as likely as the one before.
fn heavy_tailed(random: &mut Random) -> usize {
    1 << random.bits().trailing_zeros().min(20)
}
