//! A graph of moves, and one step of counting over it.

use std::{hash::Hash, ops::Range};

use rustc_hash::FxHashMap;

use crate::{
    grid::Move,
    limits::{Fault, Meter, Result},
    walks::counting::{arithmetic::Tally, threads},
};

/// Where a forbidden move leads. No layer holds a number for it.
const NOWHERE: u32 = u32::MAX;

/// The nodes that one origin leads to, in two sides: those after even and after odd steps.
///
/// Each side is numbered nearest first, so the nodes in reach at any time come before the rest.
/// The origin is node 0 of the even side.
#[derive(Default)]
pub(crate) struct Graph {
    sides: [Side; 2],
}

#[derive(Default)]
struct Side {
    /// For each node and move, a node of the other side.
    next: Vec<[u32; 4]>,
    depths: Vec<u32>,
}

/// The side that a walk is on after `time` steps.
pub(crate) fn side(time: u64) -> usize {
    (time % 2) as usize
}

impl Graph {
    /// With its key and its place in a hash table, while the graph is explored.
    pub(crate) const BYTES_A_NODE: f64 = 128.0;
    pub(crate) const UNITS_A_NODE: f64 = 250.0;

    /// Searches `radius` steps out from `origin`. Also gives each side's keys, by node.
    ///
    /// `follow` is told a key, the fewest steps to it, and a move.
    pub(crate) fn explore<K: Copy + Eq + Hash>(
        origin: K,
        radius: u64,
        follow: impl Fn(K, u64, Move) -> Option<K>,
        meter: &Meter,
    ) -> Result<(Graph, [Vec<K>; 2])> {
        let (mut graph, mut keys) = (Graph::default(), [vec![origin], Vec::new()]);
        let mut nodes = [FxHashMap::from_iter([(origin, 0)]), FxHashMap::default()];
        for depth in 0.. {
            let (here, there) = (side(depth), side(depth + 1));
            let wave = graph.sides[here].next.len()..keys[here].len();
            if wave.is_empty() {
                break;
            }
            make_room(keys[0].len() + keys[1].len(), meter)?;
            for node in wave {
                meter.spend(Self::UNITS_A_NODE as u64)?;
                let key = keys[here][node];
                let next = Move::ALL.map(|step| {
                    let target = if depth < radius { follow(key, depth, step) } else { None };
                    target.map_or(NOWHERE, |target| {
                        *nodes[there].entry(target).or_insert_with(|| {
                            keys[there].push(target);
                            keys[there].len() as u32 - 1
                        })
                    })
                });
                graph.sides[here].next.push(next);
                graph.sides[here].depths.push(depth as u32);
            }
        }
        Ok((graph, keys))
    }

    /// How many nodes of its side a walk can have reached by `time`.
    pub(crate) fn reached(&self, time: u64) -> usize {
        self.sides[side(time)].depths.partition_point(|&depth| u64::from(depth) <= time)
    }

    /// How many nodes are on the side of `time`.
    pub(crate) fn len(&self, time: u64) -> usize {
        self.sides[side(time)].next.len()
    }

    pub(crate) fn follow(&self, time: u64, node: u32, step: Move) -> Option<u32> {
        Some(self.sides[side(time)].next[node as usize][step.index()]).filter(|&to| to != NOWHERE)
    }

    /// The most moves out of any node but the origin, or out of that if a move leads to it.
    pub(crate) fn branching(&self) -> usize {
        let is_revisited = self.sides[1].next.iter().any(|next| next.contains(&0));
        let nodes = self.sides.iter().flat_map(|side| &side.next).skip(usize::from(!is_revisited));
        nodes.map(|next| next.iter().filter(|&&to| to != NOWHERE).count()).max().unwrap_or(0)
    }

    /// The endings after each move from `node` at `time`, given the layer one step `later`.
    #[inline]
    pub(crate) fn branches<'a, N>(
        &self,
        time: u64,
        node: usize,
        later: &'a Layer<N>,
    ) -> [&'a N; 4] {
        let [a, b, c, d] = self.sides[side(time)].next[node];
        [later.get(a), later.get(b), later.get(c), later.get(d)]
    }

    /// The layer for `nodes` at `time`, given the one a step `later`. Its numbers have `bits` bits.
    pub(crate) fn step_back<T: Tally>(
        &self,
        tally: T,
        bits: f64,
        time: u64,
        nodes: Range<usize>,
        later: &Layer<T::Number>,
        meter: &Meter,
    ) -> Result<Layer<T::Number>> {
        let units = tally.units_a_sum(bits);
        meter.spend(UNITS_A_LAYER as u64 + (units * nodes.len() as f64) as u64)?;
        let sum = |node| tally.sum(self.branches(time, node, later));
        Ok(Layer::new(nodes.start, threads::map(nodes, units, sum)))
    }
}

/// A wave at most quintuples the nodes, so their numbers stay below [`NOWHERE`].
fn make_room(nodes: usize, meter: &Meter) -> Result<()> {
    meter.hold(nodes as f64 * Graph::BYTES_A_NODE)?;
    if nodes < 1 << 29 {
        return Ok(());
    }
    Err(Fault::OutOfRange.error(
        "this needs a method that stores its states, and more than 2^29 are in reach; use fewer steps or a smaller board",
    ))
}

/// The time that a layer takes besides its sums.
pub(crate) const UNITS_A_LAYER: f64 = 60.0;

/// A number for each node in one stretch of a side, and zero for all the others.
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
    pub(crate) fn get(&self, node: u32) -> &N {
        self.numbers.get((node as usize).wrapping_sub(self.first)).unwrap_or(&self.zero)
    }
}
