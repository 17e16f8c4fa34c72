//! For each node and each number of steps, whether a walk of that length joins it to a target.

use num_integer::gcd;

use super::{digraph::Digraph, space::States};
use crate::{
    grid::Cell,
    limits::{Lease, MAX_MAGNITUDE, Meter, Result},
    numbers::Span,
    walks::rules::Terrain,
};

const UNITS_A_LOOK: u64 = 8;
const BYTES_A_NODE: f64 = 48.0;

/// The answer for a node and a length comes to be that for one period less. So the table holds only
/// the changes, and is complete for every length once they die out.
pub(crate) struct Lengths {
    /// For each node, those that are one step nearer the targets' side.
    pub(crate) toward: Adjacency,
    pub(crate) period: u64,
    /// For each node, the place of its latest change, from 1.
    latest: Vec<usize>,
    changes: Vec<Change>,
    _memory: Lease,
}

#[derive(Clone, Copy)]
struct Change {
    length: u64,
    /// The place of the node's change before this one, from 1.
    earlier: usize,
    is_possible: bool,
}

/// A list of nodes for each node.
pub(crate) struct Adjacency {
    firsts: Vec<usize>,
    nodes: Vec<u32>,
}

impl Adjacency {
    /// Keeps the pairs of each node in their order.
    pub(crate) fn new(len: usize, pairs: impl Iterator<Item = [usize; 2]> + Clone) -> Adjacency {
        let mut firsts = vec![0; len + 2];
        pairs.clone().for_each(|[from, _]| firsts[from + 2] += 1);
        (2..len + 2).for_each(|node| firsts[node] += firsts[node - 1]);
        let mut nodes = vec![0; firsts[len + 1]];
        pairs.for_each(|[from, to]| {
            nodes[firsts[from + 1]] = to as u32;
            firsts[from + 1] += 1;
        });
        firsts.pop();
        Adjacency { firsts, nodes }
    }

    fn len(&self) -> usize {
        self.firsts.len() - 1
    }

    pub(crate) fn of(&self, node: usize) -> impl ExactSizeIterator<Item = usize> {
        self.nodes[self.firsts[node]..self.firsts[node + 1]].iter().map(|&node| node as usize)
    }
}

impl Lengths {
    /// The lengths from each node to an end.
    pub(crate) fn to_ends(states: &States, meter: &Meter) -> Result<Lengths> {
        let ends = (0..states.ends.len()).filter(|&node| states.ends[node]).collect();
        Lengths::toward(
            &states.digraph,
            ends,
            |node| states.steps - states.digraph.depth(node),
            meter,
        )
    }

    /// The lengths from each node to one of `targets`, up to the node's `most`.
    pub(crate) fn toward(
        digraph: &Digraph,
        targets: Vec<usize>,
        most: impl Fn(usize) -> u64,
        meter: &Meter,
    ) -> Result<Lengths> {
        Lengths::new(digraph, |from, to| [from, to], targets, most, meter)
    }

    /// The cells that a walk ends on, row by row.
    pub(crate) fn reached_cells(states: &States, meter: &Meter) -> Result<Vec<Cell>> {
        let (table, lengths) = (Lengths::from_origins(states, meter)?, states.rules().lengths);
        let is_reached =
            |nodes: &Vec<usize>| nodes.iter().any(|&node| table.first(node, lengths).is_some());
        let sites = states.ends_by_site().into_iter().filter(is_reached);
        Ok(sites.map(|nodes| states.graph.cell(states.site(nodes[0]))).collect())
    }

    /// The lengths from an origin to each node.
    pub(crate) fn from_origins(states: &States, meter: &Meter) -> Result<Lengths> {
        let origins = (0..states.digraph.origins).collect();
        Lengths::new(&states.digraph, |from, to| [to, from], origins, |_| states.steps, meter)
    }

    /// `arc` turns a step into a pair that leads toward the targets. Lengths past a node's `most` are
    /// left out, and must not be asked for.
    fn new(
        digraph: &Digraph,
        arc: impl Fn(usize, usize) -> [usize; 2] + Copy,
        targets: Vec<usize>,
        most: impl Fn(usize) -> u64,
        meter: &Meter,
    ) -> Result<Lengths> {
        let len = digraph.len();
        let _memory = meter.keep(len as f64 * BYTES_A_NODE + 2.0 * digraph.bytes())?;
        meter.spend(digraph.bytes() as u64 * UNITS_A_LOOK)?;
        let arcs = (0..len).flat_map(|from| digraph.onward(from).map(move |to| arc(from, to)));
        let toward = Adjacency::new(len, arcs.clone());
        let away = Adjacency::new(len, arcs.map(|[from, to]| [to, from]));
        let period =
            cycle_periods(&toward, &away).into_iter().fold(digraph.period.max(1), |lcm, period| {
                (lcm / gcd(lcm, period)).saturating_mul(period).min(2 * MAX_MAGNITUDE)
            });
        let mut table =
            Lengths { toward, period, latest: vec![0; len], changes: Vec::new(), _memory };
        table.fill(&away, targets, most, meter)?;
        table._memory = meter.keep(len as f64 * BYTES_A_NODE + table.bytes_of_changes())?;
        Ok(table)
    }

    /// A node's answer can change only one step after a neighbour's does. The targets are such a
    /// change at length 0, and may be again when that comes round.
    fn fill(
        &mut self,
        away: &Adjacency,
        targets: Vec<usize>,
        most: impl Fn(usize) -> u64,
        meter: &Meter,
    ) -> Result<()> {
        targets.iter().for_each(|&node| self.record(node, 0, true));
        let mut revised_at = vec![0; away.len()];
        let (mut length, mut settled) = (0, 0);
        let mut changed = targets.clone();
        while !changed.is_empty() || length < self.period {
            length = if changed.is_empty() { self.period } else { length + 1 };
            let again = if length == self.period { &targets[..] } else { &[] };
            let due = changed.iter().flat_map(|&node| away.of(node)).chain(again.iter().copied());
            let mut next = Vec::new();
            for node in due {
                if std::mem::replace(&mut revised_at[node], length) == length || length > most(node)
                {
                    continue;
                }
                meter.spend(UNITS_A_LOOK * (2 + self.toward.of(node).len() as u64))?;
                let is_possible = self.toward.of(node).any(|to| self.has(to, length - 1));
                if is_possible != self.has(node, length) {
                    self.record(node, length, is_possible);
                    next.push(node);
                }
            }
            if self.changes.len() > settled {
                meter.hold(self.bytes_of_changes())?;
                settled = self.changes.capacity();
            }
            changed = next;
        }
        Ok(())
    }

    fn bytes_of_changes(&self) -> f64 {
        self.changes.capacity() as f64 * 24.0
    }

    fn record(&mut self, node: usize, length: u64, is_possible: bool) {
        self.changes.push(Change { length, earlier: self.latest[node], is_possible });
        self.latest[node] = self.changes.len();
    }

    /// The changes of `node`, latest first.
    fn history(&self, node: usize) -> impl Iterator<Item = &Change> {
        let at = |place: usize| self.changes.get(place.checked_sub(1)?);
        std::iter::successors(at(self.latest[node]), move |change| at(change.earlier))
    }

    #[inline]
    pub(crate) fn has(&self, node: usize, length: u64) -> bool {
        // The usual periods are spared a division.
        let is_in_phase = |gap: u64| {
            if self.period <= 2 {
                gap & (self.period - 1) == 0
            } else {
                gap.is_multiple_of(self.period)
            }
        };
        let mut earlier = self.history(node).filter(|change| change.length <= length);
        earlier
            .find(|change| is_in_phase(length - change.length))
            .is_some_and(|change| change.is_possible)
    }

    /// The least of `lengths` that `node` has.
    pub(crate) fn first(&self, node: usize, lengths: Span) -> Option<u64> {
        let from = |change: &Change| {
            change.length
                + lengths.least.saturating_sub(change.length).next_multiple_of(self.period)
        };
        self.history(node)
            .map(from)
            .filter(|&length| length <= lengths.most && self.has(node, length))
            .min()
    }

    /// The greatest of `lengths` that `node` has.
    pub(crate) fn last(&self, node: usize, lengths: Span) -> Option<u64> {
        let up_to = |change: &Change| match change.is_possible {
            true => Some(lengths.most - lengths.most.checked_sub(change.length)? % self.period),
            false => change.length.checked_sub(self.period),
        };
        self.history(node)
            .filter_map(up_to)
            .filter(|&length| lengths.contains(length) && self.has(node, length))
            .max()
    }

    /// From this length on, every answer repeats with the period.
    pub(crate) fn steady_from(&self) -> u64 {
        self.changes.last().map_or(0, |change| change.length) + 1
    }
}

/// The greatest common divisor of the cycles in each strongly connected component that has any.
/// The components are found by Kosaraju's two searches.
fn cycle_periods(onward: &Adjacency, backward: &Adjacency) -> Vec<u64> {
    let (mut finished, mut is_seen) = (Vec::new(), vec![false; onward.len()]);
    for root in 0..onward.len() {
        let is_fresh = !std::mem::replace(&mut is_seen[root], true);
        let mut stack = Vec::from_iter(is_fresh.then(|| (root, onward.of(root))));
        while let Some((node, untried)) = stack.last_mut() {
            match untried.find(|&to| !std::mem::replace(&mut is_seen[to], true)) {
                Some(to) => stack.push((to, onward.of(to))),
                None => {
                    finished.push(*node);
                    stack.pop();
                }
            }
        }
    }
    // Levels rise from one component to the next, so they also tell the components apart.
    let (mut levels, mut top, mut periods) = (vec![0u32; onward.len()], 0, Vec::new());
    for root in finished.into_iter().rev() {
        if levels[root] > 0 {
            continue;
        }
        let (base, mut period, mut stack) = (top + 1, 0, vec![root]);
        levels[root] = base;
        while let Some(node) = stack.pop() {
            top = top.max(levels[node]);
            for from in backward.of(node) {
                if levels[from] == 0 {
                    levels[from] = levels[node] + 1;
                    stack.push(from);
                } else if levels[from] >= base && period != 1 {
                    period = gcd(period, (levels[node] + 1).abs_diff(levels[from]));
                }
            }
        }
        periods.extend((period > 0).then_some(u64::from(period)));
    }
    periods
}
