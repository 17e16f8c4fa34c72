//! A breadth-first search that costs only what it meets.

use crate::limits::{Meter, Result};

const UNITS_A_SITE: u64 = 40;
const UNMET: u32 = u32::MAX;
const SHUT: u32 = u32::MAX - 1;

/// What a flood makes of a site.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sighting {
    Open,
    Shut,
    Wanted,
}

/// How far a flood may go.
#[derive(Clone, Copy)]
pub(crate) struct Reach {
    pub(crate) most_sites: usize,
    /// The steps that it goes on for, once it has met what it wants.
    pub(crate) margin: u32,
}

impl Reach {
    /// As far as it takes to meet a wanted site.
    pub(crate) const UNBOUNDED: Reach = Reach { most_sites: usize::MAX, margin: 0 };
}

pub(crate) struct Flood {
    distances: Vec<u32>,
    met: Vec<u32>,
}

impl Flood {
    pub(crate) const BYTES_A_SITE: f64 = 12.0;

    pub(crate) fn new(area: usize) -> Flood {
        Flood { distances: vec![UNMET; area], met: Vec::new() }
    }

    /// Spreads from `origin` over open sites, and gives the first wanted one.
    #[inline]
    pub(crate) fn spread<I: Iterator<Item = usize>>(
        &mut self,
        origin: usize,
        reach: Reach,
        neighbours: impl Fn(usize) -> I,
        judge: impl Fn(usize) -> Sighting,
        meter: &Meter,
    ) -> Result<Option<usize>> {
        self.met.drain(..).for_each(|site| self.distances[site as usize] = UNMET);
        self.met.push(origin as u32);
        self.distances[origin] = 0;
        let (mut wanted, mut farthest, mut done) = (None, SHUT, 0);
        while let Some(&site) = self.met.get(done).filter(|_| done < reach.most_sites) {
            done += 1;
            meter.spend(UNITS_A_SITE)?;
            let distance = self.distances[site as usize];
            if distance == SHUT || Some(site as usize) == wanted {
                continue;
            } else if distance >= farthest {
                break;
            }
            neighbours(site as usize).for_each(|next| {
                if self.distances[next] == UNMET {
                    let sighting = judge(next);
                    self.distances[next] =
                        if sighting == Sighting::Shut { SHUT } else { distance + 1 };
                    self.met.push(next as u32);
                    if sighting == Sighting::Wanted && wanted.is_none() {
                        (wanted, farthest) = (Some(next), distance + 1 + reach.margin);
                    }
                }
            });
        }
        Ok(wanted)
    }

    /// From the origin of the last flood, if that met `site` and was not shut out.
    #[inline]
    pub(crate) fn distance(&self, site: usize) -> Option<u32> {
        Some(self.distances[site]).filter(|&distance| distance < SHUT)
    }
}
