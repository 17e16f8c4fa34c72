//! Chooses the order in which the nodes are swept. The work is exponential in its width.

use super::network::{Network, SOURCE, TERMINALS};
use crate::limits::{Meter, Result};

/// How much a waiting node widens the frontier, by its edges to swept nodes: none, one, or more.
const WIDTHS: [i64; 3] = [0, 3, 5];
/// For an induced path one edge is enough to leave it free, entered or barred.
const INDUCED_WIDTHS: [i64; 3] = [0, 4, 4];
/// The states grow by about this factor with each unit of width.
const GROWTH: f64 = 1.37;
const WIDEST: usize = 72;
/// The directions in which to sweep, as weights of a place's row and column.
const DIRECTIONS: [[i64; 2]; 8] =
    [[1 << 30, 1], [1, 1 << 30], [1 << 30, -1], [-1, 1 << 30], [2, 1], [1, 2], [2, -1], [-1, 2]];
/// A large network is given up as too wide after this many orders and looks.
const ORDERS_BEFORE_GIVING_UP: usize = 3;
const LOOKS_BEFORE_GIVING_UP: u64 = 50_000;
/// How many places in line a node may jump, for each unit of width that it saves.
const GREEDS: [i64; 5] = [8, 24, 3, 80, 1 << 20];
const LINES: usize = DIRECTIONS.len() + 1;
const UNITS_A_LOOK: u64 = 20;

#[derive(Debug)]
pub(super) struct NodeOrder {
    pub(super) nodes: Vec<usize>,
    /// About how many states a sweep that prunes nothing would meet.
    pub(super) states: f64,
}

impl NodeOrder {
    /// The best of some greedy orders, or `None` if all are too wide. It stops once the trying has
    /// cost more than a better order could save.
    pub(super) fn narrowest(network: &Network, meter: &Meter) -> Result<Option<NodeOrder>> {
        let mut lines: Vec<Vec<usize>> = vec![];
        let (mut best, mut looks) = (None::<NodeOrder>, 0);
        for greed in GREEDS {
            for nth in 0..2 * LINES {
                let to_beat = best.as_ref().map_or(f64::INFINITY, |best| best.states);
                let is_hopeless =
                    lines.len() >= ORDERS_BEFORE_GIVING_UP && looks > LOOKS_BEFORE_GIVING_UP;
                if looks as f64 > to_beat || best.is_none() && is_hopeless {
                    return Ok(best);
                }
                if nth == lines.len() {
                    lines.push(line_up(network, nth));
                }
                let mut cut = Border::new(network);
                best = cut.advance(&lines[nth], greed, to_beat).or(best);
                looks += cut.looks;
                meter.spend(cut.looks * UNITS_A_LOOK)?;
            }
        }
        Ok(best)
    }
}

/// The nodes breadth first from the source, then along each direction, then all those backward.
fn line_up(network: &Network, nth: usize) -> Vec<usize> {
    let mut line: Vec<usize> = (TERMINALS..network.exits.len()).collect();
    if let Some([down, right]) = (nth % LINES).checked_sub(1).map(|nth| DIRECTIONS[nth]) {
        let along = |[row, col]: [u32; 2]| down * i64::from(row) + right * i64::from(col);
        line.sort_by_key(|&node| along(network.places[node]));
    } else {
        let mut ranks = vec![usize::MAX; network.exits.len()];
        let (mut queue, mut done) = (vec![network.exits[SOURCE][0].to], 0);
        while let Some(&node) = queue.get(done) {
            done += 1;
            for exit in &network.exits[node] {
                if exit.to >= TERMINALS && ranks[exit.to] == usize::MAX {
                    ranks[exit.to] = queue.len();
                    queue.push(exit.to);
                }
            }
        }
        line.sort_by_key(|&node| ranks[node]);
    }
    if nth >= LINES {
        line.reverse();
    }
    line
}

/// The border between the swept nodes and the rest.
struct Border<'a> {
    network: &'a Network,
    widths: [i64; 3],
    is_swept: Vec<bool>,
    /// Each node's edges to swept nodes.
    edges_in: Vec<usize>,
    /// The nodes that have such an edge and are not swept.
    waiting: Vec<usize>,
    looks: u64,
}

impl<'a> Border<'a> {
    fn new(network: &'a Network) -> Self {
        let nodes = network.exits.len();
        let mut is_swept = vec![false; nodes];
        is_swept[..TERMINALS].fill(true);
        let widths = if network.is_induced { INDUCED_WIDTHS } else { WIDTHS };
        let (edges_in, looks) = (vec![0; nodes], nodes as u64);
        Border { network, widths, is_swept, edges_in, waiting: vec![], looks }
    }

    fn width_of(&self, node: usize, more_edges: usize) -> i64 {
        self.widths[(self.edges_in[node] + more_edges).min(2)]
    }

    fn onward(&self, node: usize) -> impl Iterator<Item = usize> {
        self.network.exits[node].iter().map(|exit| exit.to).filter(|&next| !self.is_swept[next])
    }

    fn widening(&self, node: usize) -> i64 {
        let gains = self.onward(node).map(|next| self.width_of(next, 1) - self.width_of(next, 0));
        gains.sum::<i64>() - self.width_of(node, 0)
    }

    /// Sweeps the nodes in about the order of `line`, unless that meets `to_beat` states.
    fn advance(&mut self, line: &[usize], greed: i64, to_beat: f64) -> Option<NodeOrder> {
        let mut ranks = vec![0; self.is_swept.len()];
        line.iter().zip(0..).for_each(|(&node, rank)| ranks[node] = rank);
        let powers = std::iter::successors(Some(1.0), |power| Some(power * GROWTH));
        let powers: Vec<f64> = powers.take(WIDEST + 1).collect();
        let (mut order, mut width) = (NodeOrder { nodes: vec![], states: 0.0 }, 0);
        for &first in line {
            while !self.is_swept[first] {
                self.looks += self.waiting.len() as u64 + 1;
                let priority = |&node: &usize| ranks[node] + greed * self.widening(node);
                let node = self.waiting.iter().copied().chain([first]).min_by_key(priority)?;
                width -= self.width_of(node, 0);
                self.is_swept[node] = true;
                self.waiting.retain(|&other| other != node);
                for exit in self.network.exits[node].iter().filter(|exit| !self.is_swept[exit.to]) {
                    let edges = &mut self.edges_in[exit.to];
                    self.waiting.extend((*edges == 0).then_some(exit.to));
                    width += self.widths[(*edges + 1).min(2)] - self.widths[(*edges).min(2)];
                    *edges += 1;
                }
                order.nodes.push(node);
                order.states += powers.get(width as usize)?;
                if order.states >= to_beat {
                    return None;
                }
            }
        }
        Some(order)
    }
}
