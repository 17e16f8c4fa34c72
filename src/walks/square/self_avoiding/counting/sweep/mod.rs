//! Counts paths by sweeping over the cells, in time exponential only in the shorter side.
//!
//! Part paths that cross the border of the swept cells in the same way, and are equally long, can be
//! completed in the same ways. So it is enough to know how many there are of each kind.

mod bound;
mod estimate;
mod frontier;
mod layer;
mod route;
mod tallies;

use dashu_int::UBig;
use rustc_hash::FxHashMap;

pub(super) use self::estimate::estimate;
use self::{
    frontier::{Frontier, Plug},
    layer::{Entry, Layer},
    route::{Route, Site},
};
use super::{
    census::Census,
    job::{Job, Purpose},
    region::Region,
};
use crate::{grid::Move, limits::Result};

const UNITS_A_STEP_BACK: u64 = 50;

/// A finished sweep.
///
/// A path is found by going back through the layers. Of `n` layers only about `sqrt(n)` are kept,
/// and the rest are made again, once for a whole batch of paths.
pub(super) struct Sweep {
    route: Route,
    sites: Vec<Site>,
    /// For draws: the layer before each stretch of sites.
    checkpoints: Vec<Layer>,
    total: UBig,
}

/// A path that is being traced back, and the edges found so far.
struct Trace {
    entry: Entry,
    edges: Vec<(usize, Move)>,
}

impl Sweep {
    /// `None` if it gives up. The region must be one that [`estimate()`] accepts.
    pub(super) fn take(region: &Region, job: Job) -> Result<Option<Sweep>> {
        job.hold(2.0 * region.tiles.len() as f64 * size_of::<Site>() as f64)?;
        let route = Route::over(region);
        let sites = route.sites(region);
        let mut sweep = Sweep { route, sites, checkpoints: Vec::new(), total: UBig::ZERO };
        let mut job = job.holding(sweep.bytes());
        let mut layer = Layer::first(job.purpose);
        for stretch in sweep.sites.chunks(sweep.stretch_len()) {
            if job.purpose == Purpose::Draws {
                job = job.holding(layer.bytes());
                job.hold(layer.bytes())?;
                sweep.checkpoints.push(layer.clone());
            }
            for site in stretch {
                layer = layer.next(site, region.steps + 1, job)?;
                if layer.len() > job.most_states {
                    return Ok(None);
                }
            }
        }
        Ok(Some(Sweep { total: layer.complete(), ..sweep }))
    }

    fn stretch_len(&self) -> usize {
        self.sites.len().isqrt()
    }

    /// Takes `trace` back over `site`, and notes the edges by which its path leaves that cell.
    fn trace_back(&self, trace: &mut Trace, site: &Site, after: &Layer, before: &Layer) {
        let frontier = after.frontier(&trace.entry);
        for (slot, step) in (site.spot.place..).zip([self.route.down, self.route.right]) {
            if frontier != Frontier::COMPLETE && frontier.get(slot) != Plug::Empty {
                trace.edges.push((site.index, step));
            }
        }
        after.step_back(&mut trace.entry, before);
    }
}

impl Census for Sweep {
    fn total(&self) -> UBig {
        self.total.clone()
    }

    fn paths(&self, region: &Region, mut numbers: Vec<UBig>, job: Job) -> Result<Vec<Vec<Move>>> {
        let mut traces = Vec::new();
        let stretches = self.sites.chunks(self.stretch_len()).zip(&self.checkpoints);
        for (sites, checkpoint) in stretches.rev() {
            let layers = replay(checkpoint, sites, region, job)?;
            // The paths are all picked up in the last layer, which comes first here.
            let last = &layers[sites.len() - 1];
            let entries = numbers.drain(..).filter_map(|number| last.complete_entry(number));
            traces.extend(entries.map(|entry| Trace { entry, edges: Vec::new() }));
            for (nth, site) in sites.iter().enumerate().rev() {
                job.meter.spend(UNITS_A_STEP_BACK * traces.len() as u64)?;
                let before = layers[..nth].last().unwrap_or(checkpoint);
                traces
                    .iter_mut()
                    .for_each(|trace| self.trace_back(trace, site, &layers[nth], before));
            }
        }
        Ok(traces.iter().map(|trace| in_order(&trace.edges, region)).collect())
    }

    fn bytes(&self) -> f64 {
        let sites = self.sites.capacity() as f64 * size_of::<Site>() as f64;
        sites + self.checkpoints.iter().map(Layer::bytes).sum::<f64>()
    }
}

/// The layer after each of `sites`.
fn replay(checkpoint: &Layer, sites: &[Site], region: &Region, mut job: Job) -> Result<Vec<Layer>> {
    let mut layers: Vec<Layer> = Vec::new();
    for site in sites {
        let layer = layers.last().unwrap_or(checkpoint).next(site, region.steps + 1, job)?;
        job = job.holding(layer.bytes());
        layers.push(layer);
    }
    Ok(layers)
}

/// The moves along the path that has these edges.
fn in_order(edges: &[(usize, Move)], region: &Region) -> Vec<Move> {
    let mut exits = FxHashMap::<usize, u8>::default();
    for &(cell, step) in edges {
        *exits.entry(cell).or_default() |= 1 << step.index();
        *exits.entry(region.map.follow(cell, step)).or_default() |= 1 << step.opposite().index();
    }
    let (mut cell, mut way_back) = (region.start, 0);
    let next = |_| {
        let step = Move::ALL[(exits[&cell] & !way_back).trailing_zeros() as usize];
        (cell, way_back) = (region.map.follow(cell, step), 1 << step.opposite().index());
        step
    };
    edges.iter().map(next).collect()
}
