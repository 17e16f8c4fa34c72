//! The states that walks pass through, as the rules define them.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::digraph::{Digraph, Layer, UNITS_A_LAYER};
use crate::{
    grid::Jump,
    limits::{Cost, Lease, Meter, Result},
    notation::Walk,
    numbers::{Ring, Tally, log2_above},
    walks::{
        ground::{Bounds, Graph},
        rules::{Rules, State, Terrain},
    },
};

/// About how large the tables for some rules are, which is all that their costs depend on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shape {
    pub(crate) steps: u64,
    /// The pairs of a state and a step that walks use, in units of states with four moves each.
    pub(crate) visits: f64,
    /// The states that a walk can be on at one step.
    pub(crate) class: f64,
    /// At least the binary digits in the number of walks.
    pub(crate) most_bits: f64,
}

impl Shape {
    /// The cost of [`States::sweep`].
    pub(crate) fn sweeping_cost(self, tally: impl Tally) -> Cost {
        let sums = self.visits * tally.units_a_sum(self.most_bits / 2.0);
        Cost {
            units: sums + self.steps as f64 * UNITS_A_LAYER,
            bytes: 2.0 * self.class * tally.bytes(self.most_bits / 2.0),
        }
    }
}

/// A site, and the place of what the rules remember in a list of all such.
#[derive(Clone, Copy)]
struct Key {
    site: u32,
    memory: u32,
}

impl From<Key> for u64 {
    fn from(key: Key) -> u64 {
        u64::from(key.memory) << 32 | u64::from(key.site)
    }
}

/// The graph of all pairs of a site and the [`Rules::essence`] of a state, but for those that are
/// too far from an end. Its origins are the starts that the rules allow, in order.
pub(crate) struct States {
    pub(crate) digraph: Digraph,
    pub(crate) graph: Graph,
    /// The most in a walk.
    pub(crate) steps: u64,
    sites: Vec<u32>,
    /// Whether a walk may end on each node.
    pub(crate) ends: Vec<bool>,
    /// For each node, the last time at which it or one before it in its class can reach an end.
    deadlines: Vec<u64>,
    bits_a_step: f64,
    _memory: Lease,
}

impl States {
    pub(crate) fn explore(rules: &Rules, meter: &Meter) -> Result<States> {
        States::on(Graph::new(rules, meter)?, meter)
    }

    /// The states of the walks that stay on `graph`.
    pub(crate) fn on(graph: Graph, meter: &Meter) -> Result<States> {
        let (rules, steps) = (&graph.rules, graph.rules.lengths.most);
        let bounds = Bounds::new(&graph, meter)?;
        let deadline = |site: usize, state: &State| {
            steps.checked_sub(bounds.fewest_left(&graph, site, state)?)
        };
        let (mut memories, mut places) = (Vec::new(), FxHashMap::default());
        // A move mostly leads to the same memory as it did last time, which spares a hash.
        let mut latest = vec![0; rules.moves.len()];
        let mut key = |site: usize, state: State, rank: usize, memories: &mut Vec<State>| {
            if memories.get(latest[rank] as usize) != Some(&state) {
                latest[rank] = *places.entry(state).or_insert_with(|| {
                    memories.push(state);
                    memories.len() as u32 - 1
                });
            }
            Key { site: site as u32, memory: latest[rank] }
        };
        let origins = graph.starts.iter().filter_map(|&site| {
            let state = rules.essence(rules.begin(graph.cell(site)).ok()?);
            Some(key(site, state, 0, &mut memories))
        });
        let origins: Vec<Key> = origins.collect();
        let follow = |from: Key, depth, rank| {
            let site = from.site as usize;
            let link = (graph.exits(site) >> rank & 1 == 1).then(|| graph.link(site, rank))?;
            let state = memories[from.memory as usize];
            let state = rules.step(state, link.direction, link.to, &graph, |_| None).ok()?;
            let state = rules.essence(state);
            (deadline(link.to, &state)? > depth).then(|| key(link.to, state, rank, &mut memories))
        };
        // Up to the last pin, each step has states of its own.
        meter.hold(rules.last_pinned_step().min(steps) as f64 * Digraph::BYTES_A_NODE)?;
        let (mut digraph, mut keys) =
            Digraph::explore(origins, rules.moves.len(), steps, follow, meter)?;
        if rules.lengths.exact().is_some() {
            digraph.sort_into_classes(&mut keys);
        }
        let pairs = || keys.iter().map(|key| (key.site as usize, memories[key.memory as usize]));
        let mut deadlines: Vec<u64> =
            pairs().map(|(site, state)| deadline(site, &state).unwrap_or(0)).collect();
        for class in (0..digraph.classes()).map(|time| digraph.class(time)) {
            (class.start + 1..class.end)
                .for_each(|node| deadlines[node] = deadlines[node].max(deadlines[node - 1]));
        }
        Ok(States {
            ends: pairs()
                .map(|(site, state)| rules.finish_at_any_length(state, site, &graph).is_ok())
                .collect(),
            sites: keys.iter().map(|key| key.site).collect(),
            bits_a_step: log2_above(digraph.branching() as u64),
            _memory: meter.keep(digraph.bytes() + 13.0 * digraph.len() as f64)?,
            digraph,
            graph,
            steps,
            deadlines,
        })
    }

    pub(crate) fn rules(&self) -> &Rules {
        &self.graph.rules
    }

    pub(crate) fn site(&self, node: usize) -> usize {
        self.sites[node] as usize
    }

    /// The move of this rank from `node`, which must lead somewhere.
    pub(crate) fn jump(&self, node: usize, rank: usize) -> Jump {
        self.graph.link(self.site(node), rank).jump
    }

    /// `jumps` as a walk from an origin.
    pub(crate) fn walk(&self, origin: usize, jumps: impl IntoIterator<Item = Jump>) -> Walk {
        self.graph.walk(self.site(origin), jumps)
    }

    /// The nodes that walks may end on, in a list for each site that has any, row by row.
    pub(crate) fn ends_by_site(&self) -> Vec<Vec<usize>> {
        let mut ends: Vec<usize> = (0..self.ends.len()).filter(|&node| self.ends[node]).collect();
        ends.sort_by_key(|&node| self.sites[node]);
        ends.chunk_by(|&a, &b| self.sites[a] == self.sites[b]).map(<[usize]>::to_vec).collect()
    }

    /// A stretch of nodes that holds every one that a valid walk is on at `time`.
    pub(crate) fn live(&self, time: u64) -> Range<usize> {
        let reached = self.digraph.reached(time);
        let late = self.deadlines[reached.clone()].partition_point(|&deadline| deadline < time);
        reached.start + late..reached.end
    }

    /// At least the binary digits in a count of all the endings at `time`.
    pub(crate) fn bits(&self, time: u64) -> f64 {
        let lengths = self.rules().lengths;
        let choices = [
            self.digraph.origins as u64,
            self.digraph.degree() as u64,
            lengths.most - lengths.least + 1,
        ];
        1.0 + choices.map(log2_above).iter().sum::<f64>()
            + (self.steps - time) as f64 * self.bits_a_step
    }

    /// The true size of the tables, measured at a thousand or so of their layers.
    pub(crate) fn shape(&self) -> Shape {
        // A stride that is no multiple of a small period meets each class.
        let stride = (self.steps / 1024 / 6 * 6) + 1;
        let live = (0..=self.steps / stride).map(|place| self.live(place * stride).len() as f64);
        let scale = self.digraph.degree() as f64 / 4.0;
        Shape {
            steps: self.steps,

            visits: live.sum::<f64>() * stride as f64 * scale,
            class: self.digraph.class(0).len().max(self.digraph.class(1).len()) as f64,
            most_bits: self.bits(0),
        }
    }

    /// The layer with no steps left, for walks of `steps` that end on `ends`.
    pub(crate) fn last_layer<T: Tally>(
        &self,
        tally: T,
        steps: u64,
        ends: &[bool],
    ) -> Layer<T::Number> {
        let class = self.digraph.class(steps);
        let endings = |&may_end: &bool| if may_end { tally.one() } else { T::Number::default() };
        Layer::new(class.start, ends[class].iter().map(endings).collect())
    }

    /// The walks from all origins, given a layer that holds them.
    pub(crate) fn total<R: Ring>(&self, ring: R, layer: &Layer<R::Number>) -> R::Number {
        let mut total = R::Number::default();
        (0..self.digraph.origins).for_each(|origin| ring.add(&mut total, layer.get(origin)));
        total
    }

    /// Makes every layer, last first, and hands each to `take` with its steps left.
    pub(crate) fn sweep<T: Tally>(
        &self,
        tally: T,
        mut take: impl FnMut(u64, Layer<T::Number>),
        meter: &Meter,
    ) -> Result<()> {
        let mut later = self.last_layer(tally, self.steps, &self.ends);
        for time in (0..self.steps).rev() {
            let layer =
                self.digraph.step_back(tally, self.bits(time), self.live(time), &later, meter)?;
            take(self.steps - time - 1, std::mem::replace(&mut later, layer));
        }
        take(self.steps, later);
        Ok(())
    }

    /// The number of walks of all the rules' lengths, by one sweep.
    pub(crate) fn count<R: Ring>(&self, ring: R, meter: &Meter) -> Result<R::Number> {
        let mut total = R::Number::default();
        let add = |steps, layer| {
            if steps >= self.rules().lengths.least {
                ring.add(&mut total, &self.total(ring, &layer));
            }
        };
        self.sweep(ring, add, meter)?;
        Ok(total)
    }
}
