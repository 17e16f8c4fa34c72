//! A directed graph, and one step of counting over it.

use std::ops::Range;

use num_integer::gcd;
use rustc_hash::FxHashMap;

use crate::{
    limits::{Fault, Meter, Result, threads},
    numbers::Tally,
};

/// Where a forbidden move leads. No layer holds a number for it.
const NOWHERE: u32 = u32::MAX;
/// A node adds at most 64 others, so their numbers stay below [`NOWHERE`].
const MOST_NODES: usize = 1 << 29;
/// Larger pages waste memory where keys are sparse.
const KEYS_A_PAGE: usize = 8;
/// The time that a layer takes besides its sums.
pub(crate) const UNITS_A_LAYER: f64 = 60.0;

/// The nodes that some origins lead to. The origins come first.
///
/// Where every way to a node has the same length modulo some period, a walk can be on only one
/// *class* of nodes at each step. Nodes are numbered by class, and in a class nearest first.
pub(crate) struct Digraph {
    pub(crate) origins: usize,
    /// That of the lengths of all ways to one node, or 0 if they are all equal.
    pub(crate) period: u64,
    degree: usize,
    /// For each node, where the move of each rank leads.
    next: Vec<u32>,
    depths: Vec<u32>,
    classes: Vec<Range<usize>>,
}

impl Digraph {
    /// With its key and its place in a hash table, while a graph of four moves is explored.
    pub(crate) const BYTES_A_NODE: f64 = 128.0;
    pub(crate) const UNITS_A_NODE: f64 = 250.0;

    /// Searches `radius` steps out from the distinct `origins`. Also gives the keys, by node.
    ///
    /// `follow` is told a key, the fewest steps to it, and a rank below `degree`. The nodes are one
    /// class, until [`Digraph::sort_into_classes`].
    pub(crate) fn explore<K: Copy + Into<u64>>(
        origins: Vec<K>,
        degree: usize,
        radius: u64,
        mut follow: impl FnMut(K, u64, usize) -> Option<K>,
        meter: &Meter,
    ) -> Result<(Digraph, Vec<K>)> {
        let mut nodes = NodesByKey::default();
        origins.iter().zip(0..).for_each(|(&key, node)| *nodes.entry(key.into()) = node);
        let (mut next, mut depths, mut period) = (Vec::new(), vec![0; origins.len()], 0);
        let (mut keys, mut node) = (origins, 0);
        let origins = keys.len();
        while let Some(&key) = keys.get(node) {
            meter.spend(Self::UNITS_A_NODE as u64 / 4 * degree as u64)?;
            if node % 256 == 0 {
                make_room(keys.len(), degree, meter)?;
            }
            let depth = depths[node];
            for rank in 0..degree {
                let target = (u64::from(depth) < radius).then(|| follow(key, depth.into(), rank));
                next.push(target.flatten().map_or(NOWHERE, |target| {
                    let entry = nodes.entry(target.into());
                    if *entry == NOWHERE {
                        *entry = keys.len() as u32;
                        keys.push(target);
                        depths.push(depth + 1);
                    }
                    let to = *entry;
                    let slack = depth + 1 - depths[to as usize];
                    if period == 0 || slack % period != 0 {
                        period = gcd(period, slack);
                    }
                    to
                }));
            }
            node += 1;
        }
        let classes = std::iter::once(0..keys.len()).collect();
        Ok((Digraph { origins, period: period.into(), degree, next, depths, classes }, keys))
    }

    /// Renumbers the nodes, and their `keys` with them. Walks must then set out at time 0.
    pub(crate) fn sort_into_classes<K: Copy>(&mut self, keys: &mut Vec<K>) {
        let deepest = self.depths.last().map_or(0, |&depth| depth as usize);
        let classes = if self.period == 0 { deepest + 1 } else { self.period as usize };
        let class = |node: u32| (self.depths[node as usize] % classes as u32) as usize;
        // The nodes of one depth lie together, and share a class.
        let nodes = Vec::from_iter(0..keys.len() as u32);
        let mut waves = Vec::from_iter(
            nodes.chunk_by(|&a, &b| self.depths[a as usize] == self.depths[b as usize]),
        );
        waves.sort_by_key(|wave| class(wave[0]));
        let old = waves.concat();
        let first = |wanted| old.partition_point(|&node| class(node) < wanted);
        self.classes = (0..classes).map(|class| first(class)..first(class + 1)).collect();
        let mut new = vec![0; old.len()];
        old.iter().zip(0..).for_each(|(&node, place)| new[node as usize] = place);
        let next = old.iter().flat_map(|&node| self.row(node as usize));
        self.next = next.map(|&to| new.get(to as usize).copied().unwrap_or(NOWHERE)).collect();
        self.depths = old.iter().map(|&node| self.depths[node as usize]).collect();
        *keys = old.iter().map(|&node| keys[node as usize]).collect();
    }

    pub(crate) fn len(&self) -> usize {
        self.depths.len()
    }

    /// The memory that it keeps.
    pub(crate) fn bytes(&self) -> f64 {
        (self.len() * (self.degree + 1) * size_of::<u32>()) as f64
    }

    /// How many classes take turns.
    pub(crate) fn classes(&self) -> u64 {
        self.classes.len() as u64
    }

    /// The nodes that a walk could be on after `time` steps, if it were long enough.
    pub(crate) fn class(&self, time: u64) -> Range<usize> {
        self.classes[(time % self.classes()) as usize].clone()
    }

    /// Those of them that it can have reached by then.
    pub(crate) fn reached(&self, time: u64) -> Range<usize> {
        let class = self.class(time);
        let near = self.depths[class.clone()].partition_point(|&depth| u64::from(depth) <= time);
        class.start..class.start + near
    }

    pub(crate) fn depth(&self, node: usize) -> u64 {
        self.depths[node].into()
    }

    #[inline]
    fn row(&self, node: usize) -> &[u32] {
        &self.next[node * self.degree..][..self.degree]
    }

    pub(crate) fn degree(&self) -> usize {
        self.degree
    }

    pub(crate) fn follow(&self, node: usize, rank: usize) -> Option<usize> {
        Some(self.row(node)[rank]).filter(|&to| to != NOWHERE).map(|to| to as usize)
    }

    /// The nodes that one move leads to, least move first.
    pub(crate) fn onward(&self, node: usize) -> impl Iterator<Item = usize> + Clone {
        self.row(node).iter().filter(|&&to| to != NOWHERE).map(|&to| to as usize)
    }

    /// The most moves out of any node that a move leads to.
    pub(crate) fn branching(&self) -> usize {
        let entered = (0..self.len()).flat_map(|node| self.onward(node));
        entered.map(|node| self.onward(node).count()).max().unwrap_or(0)
    }

    /// The endings after the move of each rank from `node`, given the layer one step `later`.
    #[inline]
    pub(crate) fn branches<'a, N>(
        &'a self,
        node: usize,
        later: &'a Layer<N>,
    ) -> impl Iterator<Item = &'a N> + Clone {
        self.row(node).iter().map(|&to| later.get(to as usize))
    }

    /// The layer for `nodes`, given the one a step `later`. Its numbers have `bits` bits.
    pub(crate) fn step_back<T: Tally>(
        &self,
        tally: T,
        bits: f64,
        nodes: Range<usize>,
        later: &Layer<T::Number>,
        meter: &Meter,
    ) -> Result<Layer<T::Number>> {
        let units = tally.units_a_sum(bits) * self.degree as f64 / 4.0;
        meter.spend(UNITS_A_LAYER as u64 + (units * nodes.len() as f64) as u64)?;
        let sum = |node| match *self.row(node) {
            // The usual degree, unrolled.
            [a, b, c, d] => tally.sum([a, b, c, d].into_iter().map(|to| later.get(to as usize))),
            _ => tally.sum(self.branches(node, later)),
        };
        Ok(Layer::new(nodes.start, threads::map(nodes, units, sum)))
    }
}

/// Keys that are close share a page, so a search of neighbouring cells stays in the cache.
#[derive(Default)]
struct NodesByKey {
    places: FxHashMap<u64, u32>,
    pages: Vec<[u32; KEYS_A_PAGE]>,
}

impl NodesByKey {
    /// The node of `key`, or [`NOWHERE`] if it has none yet.
    #[inline]
    fn entry(&mut self, key: u64) -> &mut u32 {
        let place = *self.places.entry(key / KEYS_A_PAGE as u64).or_insert_with(|| {
            self.pages.push([NOWHERE; KEYS_A_PAGE]);
            self.pages.len() as u32 - 1
        });
        &mut self.pages[place as usize][key as usize % KEYS_A_PAGE]
    }
}

fn make_room(nodes: usize, degree: usize, meter: &Meter) -> Result<()> {
    meter.hold(nodes as f64 * (Digraph::BYTES_A_NODE + 12.0 * (degree as f64 - 4.0)))?;
    if nodes < MOST_NODES {
        return Ok(());
    }
    Err(Fault::OutOfRange.error(
        "this needs a method that stores its states, and more than 2^29 are in reach; use fewer steps or a smaller board",
    ))
}

/// A number for each node in one stretch, and zero for all the others.
#[derive(Clone, Default)]
pub(crate) struct Layer<N> {
    first: usize,
    numbers: Vec<N>,
    zero: N,
}

impl<N> Layer<N> {
    pub(crate) fn new(first: usize, numbers: Vec<N>) -> Layer<N>
    where
        N: Default,
    {
        Layer { first, numbers, zero: N::default() }
    }

    #[inline]
    pub(crate) fn get(&self, node: usize) -> &N {
        self.numbers.get(node.wrapping_sub(self.first)).unwrap_or(&self.zero)
    }
}
