//! Finds a walk within a budget by the table of the subset-sum problem, with a bit for each cost.
//!
//! The states are those of the rules without their budget. For each number of steps left, each state has
//! the set of what its endings cost: the union of its successors' sets, each shifted by a weight.

use dashu_int::{UBig, ops::BitTest};
use rustc_hash::FxHashMap;

use super::states::{Adjacency, States};
use crate::{
    limits::{Cost, Lease, Meter, Result},
    notation::Walk,
    numbers::Span,
    walks::{
        ground::Graph,
        method::{Bid, Method, Offer, Wish},
        rules::{Demands, Rules, Terrain},
    },
};

const UNITS_A_SET: u64 = 150;
const BITS_A_UNIT: u64 = 32;
const BYTES_A_SET: u64 = 96;
/// Costs that lie farther apart are likely to be few, so a state for each takes less than a bit for all.
const WIDEST_SET: u64 = 1 << 18;
/// Longer walks are left to a method that finds their period.
const MOST_LAYERS: u64 = 1 << 14;

pub(crate) struct SubsetSums;

impl Method for SubsetSums {
    fn walk<'a>(&self, rules: &'a Rules, wish: &'a Wish) -> Offer<'a, Option<Walk>> {
        bid(rules, |meter| {
            let mut table = CostTable::new(rules, meter)?;
            table.keeps_cheapest = table.wanted.iter().flatten().all(|costs| costs.least == 0);
            while table.grow(meter)? {
                if let Some(walk) = table.walk(wish) {
                    return Ok(Some(Some(walk)));
                }
            }
            Ok((!table.is_too_wide).then_some(None))
        })
    }

    fn totals<'a>(&self, rules: &'a Rules) -> Offer<'a, Vec<u64>> {
        bid(rules, |meter| {
            let (mut table, mut totals) = (CostTable::new(rules, meter)?, Vec::new());
            while table.grow(meter)? {}
            for (origin, wanted) in table.wanted.iter().enumerate() {
                let Some((set, wanted)) = table.seen[origin].as_ref().zip(*wanted) else {
                    continue;
                };
                let costs = (0..set.bits.bit_len())
                    .filter(|&bit| set.bits.bit(bit))
                    .map(|bit| set.floor + bit as u64);
                let first = if rules.budget.sum == Span::ANY { 0 } else { table.weight(origin) };
                totals.extend(costs.filter(|&cost| wanted.contains(cost)).map(|cost| cost + first));
            }
            Ok((!table.is_too_wide).then_some(totals))
        })
    }
}

fn bid<'a, T: 'a>(
    rules: &Rules,
    run: impl FnOnce(&Meter) -> Result<Option<T>> + 'a,
) -> Offer<'a, T> {
    let cost = Cost::of_units(4.0 * Graph::units_to_build(rules));
    (rules.lengths.least <= MOST_LAYERS).then(|| Bid::attempt(cost, run).last())
}

/// Some costs, as a bit for each from the least on.
#[derive(Clone, PartialEq)]
struct CostSet {
    floor: u64,
    bits: UBig,
}

impl CostSet {
    /// `None` if it would be too wide.
    fn union(&self, other: &CostSet) -> Option<CostSet> {
        let (low, high) = if self.floor <= other.floor { (self, other) } else { (other, self) };
        let gap = high.floor - low.floor;
        (gap.saturating_add(high.bits.bit_len() as u64) <= WIDEST_SET)
            .then(|| CostSet { floor: low.floor, bits: (&high.bits << gap as usize) | &low.bits })
    }

    fn meets(&self, costs: Span) -> bool {
        let skipped = costs.least.saturating_sub(self.floor).min(WIDEST_SET);
        let next = (&self.bits >> skipped as usize).trailing_zeros();
        next.is_some_and(|gap| self.floor.saturating_add(skipped + gap as u64) <= costs.most)
    }
}

struct CostTable {
    states: States,
    /// What a walk from each origin may cost, and the most of all that.
    wanted: Vec<Option<Span>>,
    top: u64,
    /// Whether a set keeps only its least cost, which is enough where no walk can be too cheap.
    keeps_cheapest: bool,
    before: Adjacency,
    layers: Vec<FxHashMap<usize, CostSet>>,
    /// For each node, the union of its sets in the layers that are long enough for a walk.
    seen: Vec<Option<CostSet>>,
    is_too_wide: bool,
    memory: Lease,
}

impl CostTable {
    fn new(rules: &Rules, meter: &Meter) -> Result<CostTable> {
        let states = States::explore(&rules.keeping(!Demands::BUDGET), meter)?;
        let (digraph, len) = (&states.digraph, states.digraph.len());
        let start = |origin| rules.board.weight(states.graph.cell(states.site(origin)));
        let wanted = Vec::from_iter(
            (0..digraph.origins).map(|origin| rules.budget.for_start(start(origin))),
        );
        Ok(CostTable {
            memory: meter.keep((len as u64 * BYTES_A_SET) as f64)?,
            top: wanted.iter().flatten().map(|costs| costs.most).max().unwrap_or(0),
            before: Adjacency::new(
                len,
                (0..len).flat_map(|from| digraph.onward(from).map(move |to| [to, from])),
            ),
            seen: vec![None; len],
            layers: Vec::new(),
            keeps_cheapest: false,
            is_too_wide: false,
            wanted,
            states,
        })
    }

    fn weight(&self, node: usize) -> u64 {
        self.states.rules().board.weight(self.states.graph.cell(self.states.site(node)))
    }

    /// Adds the layer for one more step, and tells whether that may still lead to a walk.
    fn grow(&mut self, meter: &Meter) -> Result<bool> {
        let (left, lengths, mut layer) =
            (self.layers.len() as u64, self.states.rules().lengths, FxHashMap::default());
        let mut nodes = match self.layers.last() {
            None => Vec::from_iter((0..self.seen.len()).filter(|&node| self.states.ends[node])),
            Some(later) => later.keys().flat_map(|&node| self.before.of(node)).collect(),
        };
        nodes.sort_unstable();
        nodes.dedup();
        nodes.retain(|&node| self.states.digraph.depth(node) + left <= lengths.most);
        for node in nodes {
            let Some(set) = self.endings(node) else { continue };
            let bits = set.bits.bit_len() as u64;
            meter.spend(UNITS_A_SET + bits / BITS_A_UNIT * self.states.digraph.degree() as u64)?;
            if left >= lengths.least {
                // A set with nothing new would only make a shorter walk longer.
                let all = self.joined(self.seen[node].clone(), &set);
                if std::mem::replace(&mut self.seen[node], all) == self.seen[node] {
                    continue;
                }
            }
            meter.grow(&mut self.memory, BYTES_A_SET + bits / 8)?;
            layer.insert(node, set);
        }
        let goes_on = !layer.is_empty() && !self.is_too_wide;
        self.layers.push(layer);
        Ok(goes_on)
    }

    /// The set of `node` in the next layer, if it has any cost that is not too dear.
    fn endings(&mut self, node: usize) -> Option<CostSet> {
        let Some(later) = self.layers.len().checked_sub(1) else {
            return Some(CostSet { floor: 0, bits: UBig::ONE });
        };
        let mut all = None;
        for rank in 0..self.states.digraph.degree() {
            let Some(to) = self.states.digraph.follow(node, rank) else { continue };
            let Some(set) = self.layers[later].get(&to) else { continue };
            let set = CostSet {
                floor: set.floor.saturating_add(self.weight(to)),
                bits: set.bits.clone(),
            };
            if set.floor <= self.top {
                all = if all.is_none() { Some(set) } else { self.joined(all, &set) };
            }
        }
        let mut all = all?;
        all.bits.clear_high_bits((self.top - all.floor).min(WIDEST_SET) as usize + 1);
        Some(all)
    }

    fn joined(&mut self, one: Option<CostSet>, other: &CostSet) -> Option<CostSet> {
        let all = match one {
            Some(one) if !self.keeps_cheapest => one.union(other),
            Some(one) if one.floor <= other.floor => Some(one),
            _ => Some(other.clone()),
        };
        self.is_too_wide |= all.is_none();
        all
    }

    /// A walk with a step for each layer but the first: the least one, or a random one.
    fn walk(&self, wish: &Wish) -> Option<Walk> {
        let (states, steps) = (&self.states, self.layers.len() - 1);
        let mut random = wish.seed.map(|_| wish.random());
        let mut choose = |mut ways: Vec<(usize, Span)>, left: usize| {
            ways.retain(|(node, costs)| {
                self.layers[left].get(node).is_some_and(|set| set.meets(*costs))
            });
            random.iter_mut().for_each(|random| random.shuffle(&mut ways));
            ways.first().copied()
        };
        let origins =
            self.wanted.iter().enumerate().filter_map(|(origin, &costs)| Some((origin, costs?)));
        let is_long_enough = steps as u64 >= states.rules().lengths.least;
        let (mut node, mut costs) = is_long_enough.then(|| choose(origins.collect(), steps))??;
        let mut sites = vec![states.site(node)];
        for left in (0..steps).rev() {
            let ways = states
                .digraph
                .onward(node)
                .filter_map(|to| Some((to, costs.less(self.weight(to))?)));
            (node, costs) =
                choose(ways.collect(), left).expect("a set is the union of its successors'");
            sites.push(states.site(node));
        }
        Some(states.graph.walk_through(sites))
    }
}
