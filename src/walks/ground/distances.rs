//! Breadth-first distances on a graph.

use super::graph::Graph;
use crate::limits::{Lease, Meter, Result};

const UNITS_A_LINK: u64 = 4;
const UNREACHED: u32 = u32::MAX;

/// From each site, the fewest steps to one of some targets: by an even walk, and by an odd one.
#[derive(Debug)]
pub(crate) struct Distances {
    by_parity: Vec<[u32; 2]>,
    _memory: Lease,
}

impl Distances {
    /// Takes time linear in the graph.
    pub(crate) fn to(
        graph: &Graph,
        targets: impl IntoIterator<Item = usize>,
        meter: &Meter,
    ) -> Result<Distances> {
        let _memory = meter.keep(graph.area() as f64 * size_of::<[u32; 2]>() as f64)?;
        meter.spend(graph.area() as u64)?;
        let mut by_parity = vec![[UNREACHED; 2]; graph.area()];
        let mut wave: Vec<usize> = targets.into_iter().collect();
        wave.iter().for_each(|&target| by_parity[target][0] = 0);
        let (mut next_wave, mut steps) = (Vec::new(), 0);
        while !wave.is_empty() {
            meter.spend(wave.len() as u64 * graph.rules.moves.len() as u64 * UNITS_A_LINK)?;
            steps += 1;
            for site in wave.drain(..) {
                graph.backward(site).for_each(|from| {
                    let distance = &mut by_parity[from][steps as usize % 2];
                    if *distance == UNREACHED {
                        *distance = steps;
                        next_wave.extend(graph.may_pass(from).then_some(from));
                    }
                });
            }
            std::mem::swap(&mut wave, &mut next_wave);
        }
        Ok(Distances { by_parity, _memory })
    }

    #[inline]
    pub(crate) fn fewest(&self, site: usize) -> Option<u64> {
        let [even, odd] = self.by_parity[site];
        Some(even.min(odd)).filter(|&steps| steps != UNREACHED).map(u64::from)
    }

    /// False only if no walk of exactly `steps` leads from `site` to a target.
    #[inline]
    pub(crate) fn allow(&self, site: usize, steps: u64) -> bool {
        let fewest = self.by_parity[site][(steps % 2) as usize];
        fewest != UNREACHED && u64::from(fewest) <= steps
    }
}
