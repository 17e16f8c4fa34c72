//! Cuts a stretch out of a growing track and joins its ends another way. Unlike growth, this crosses walls.

use super::track::Track;
use crate::{
    grid::Direction,
    limits::{Meter, Result},
    numbers::Random,
    walks::{
        ground::{Graph, Link, ranks},
        rules::Terrain,
    },
};

const UNITS_A_SITE: u64 = 100;

/// A stretch of the track, and how to look for another.
#[derive(Clone, Copy)]
pub(super) struct Stretch {
    pub(super) first: usize,
    /// It has fewer if the track ends or meets an anchor sooner.
    pub(super) steps: usize,
    /// The most sites to explore.
    pub(super) patience: usize,
    /// The most steps that the track may gain.
    pub(super) most_gain: u64,
    /// Whether it may gain or lose an odd number, by another end.
    pub(super) takes_any_parity: bool,
    /// Whether the search prefers a site with the fewest ways on (Warnsdorff's rule), which leaves few gaps.
    pub(super) hugs: bool,
}

/// What is gone from the track.
#[derive(Clone, Copy)]
struct Gap {
    /// The site to rejoin, unless any end will do.
    joint: Option<usize>,
    steps: u64,
}

/// The last step of a way across a gap, and how many it has in all.
#[derive(Clone, Copy)]
struct Crossing {
    from: usize,
    last: Link,
    steps: u64,
}

/// A random depth-first search of the free sites, whose branches are long and winding.
pub(super) struct Wanderer {
    /// For each site that the search has entered, the site before and the direction from there.
    entered: Vec<Option<(u32, Direction)>>,
    explored: Vec<u32>,
    branch: Vec<usize>,
}

impl Wanderer {
    pub(super) const BYTES_A_SITE: f64 = 24.0;

    pub(super) fn new(area: usize) -> Wanderer {
        Wanderer { entered: vec![None; area], explored: Vec::new(), branch: Vec::new() }
    }

    /// Replaces the stretch by the longest that it finds, and gives the steps gained. If it finds none, the
    /// track must be undone.
    pub(super) fn reroute(
        &mut self,
        graph: &Graph,
        track: &mut Track,
        stretch: Stretch,
        random: &mut Random,
        meter: &Meter,
    ) -> Result<Option<i64>> {
        let gap = cut_out(track, stretch);
        let Some(Crossing { mut from, last, steps }) =
            self.explore(graph, track, stretch, gap, random, meter)?
        else {
            return Ok(None);
        };
        let Link { mut to, mut direction, .. } = last;
        if gap.joint.is_none() {
            track.add(to, 0);
        }
        while let Some((before, heading)) = self.entered[from] {
            track.add(from, 0);
            track.link(from, direction, to);
            (to, from, direction) = (from, before as usize, heading);
        }
        track.link(from, direction, to);
        Ok(Some(steps as i64 - gap.steps as i64))
    }

    /// The longest way across that it finds.
    fn explore(
        &mut self,
        graph: &Graph,
        track: &Track,
        stretch: Stretch,
        Gap { joint, steps: dropped }: Gap,
        random: &mut Random,
        meter: &Meter,
    ) -> Result<Option<Crossing>> {
        self.explored.drain(..).for_each(|site| self.entered[site as usize] = None);
        self.branch.clear();
        self.branch.push(stretch.first);
        let (allowance, mut best) = (dropped + stretch.most_gain, None::<Crossing>);
        while let Some(&from) = self.branch.last()
            && self.explored.len() < stretch.patience
        {
            let (steps, mut coins) = (self.branch.len() as u64, random.bits());
            let is_fresh = |site: usize| !track.contains(site) && self.entered[site].is_none();
            let mut choice = None;
            for link in ranks(graph.exits(from)).map(|rank| graph.link(from, rank)) {
                let may_end = || {
                    is_fresh(link.to)
                        && graph.may_end(link.to)
                        && (stretch.takes_any_parity || steps % 2 == dropped % 2)
                };
                if joint.map_or_else(may_end, |joint| link.to == joint)
                    && steps <= allowance
                    && best.is_none_or(|best| steps > best.steps)
                {
                    best = Some(Crossing { from, last: link, steps });
                }
                let to_go =
                    || joint.map_or(0, |joint| graph.cell(link.to).distance(graph.cell(joint)));
                if is_fresh(link.to) && graph.may_pass(link.to) && steps + to_go() <= allowance {
                    let ways_on = if stretch.hugs {
                        graph.onward(link.to).filter(|&site| is_fresh(site)).count()
                    } else {
                        0
                    };
                    coins = coins.rotate_left(16);
                    choice = choice
                        .into_iter()
                        .chain([(ways_on, coins as u16, link.direction, link.to)])
                        .min();
                }
            }
            let Some((.., direction, next)) = choice else {
                self.branch.pop();
                continue;
            };
            meter.spend(UNITS_A_SITE)?;
            self.entered[next] = Some((from as u32, direction));
            self.explored.push(next as u32);
            self.branch.push(next);
        }
        Ok(best)
    }
}

/// Frees the sites inside the stretch, and the track's last too if that may move.
fn cut_out(track: &mut Track, stretch: Stretch) -> Gap {
    let (mut next, mut dropped) = (track.after(stretch.first), 0);
    while let Some(site) = next {
        dropped += 1;
        next = track.after(site);
        if track.is_anchor(site) || next.is_some() && dropped == stretch.steps as u64 {
            return Gap { joint: Some(site), steps: dropped };
        }
        track.remove(site);
    }
    Gap { joint: None, steps: dropped }
}
