//! Bounds the rest of a walk by the biconnected blocks that it must pass through.
//!
//! Blocks meet at cut sites and form a tree, so a walk that revisits no site uses one chain of them.
//! Where a block has no odd cycle, the walk also takes its two sides in turn.

use crate::{
    limits::{Meter, Result},
    walks::{general::graph::Graph, rules::Terrain},
};

/// Scratch space for Hopcroft and Tarjan's search, which takes every move as legal both ways.
#[derive(Default)]
pub(super) struct Blocks {
    nodes: Vec<Node>,
    met: Vec<u32>,
    /// The sites met that have no block yet.
    pending: Vec<u32>,
    path: Vec<Visit>,
    /// The neighbours still to be tried from all the sites of the path.
    untried: Vec<u32>,
}

#[derive(Clone, Copy, Default)]
struct Node {
    /// Its place in `met`, from 1, or 0 if it is not there.
    rank: u32,
    is_odd: bool,
    /// A bound on the steps from it to an end, by the blocks that lie beyond it.
    most: Option<u32>,
}

struct Visit {
    site: u32,
    /// The least rank next to any site met from this one.
    low: u32,
    /// Its neighbours begin here in `untried`.
    first_untried: u32,
}

impl Blocks {
    pub(super) const BYTES_A_SITE: f64 = 56.0;
    pub(super) const UNITS_A_LINK: u64 = 8;

    /// No walk from `head` over free sites has more steps. `None` if none reaches an end.
    ///
    /// It may also end on `home`. Takes time linear in the sites that it meets.
    pub(super) fn most_steps(
        &mut self,
        graph: &Graph,
        head: usize,
        is_free: impl Fn(usize) -> bool,
        home: Option<usize>,
        meter: &Meter,
    ) -> Result<Option<u64>> {
        self.nodes.resize(graph.area(), Node::default());
        self.met.drain(..).for_each(|site| self.nodes[site as usize] = Node::default());
        self.pending.clear();
        // A walk that passed its only end could not come back to it.
        let only_end = match graph.rules.ends() {
            &[end] => graph.site(end),
            _ => None,
        };
        let is_last = |site| Some(site) == only_end || !graph.may_pass(site);
        let mut has_odd_cycle = false;
        self.enter(graph, head);
        while let Some(visit) = self.path.last_mut() {
            meter.spend(Blocks::UNITS_A_LINK)?;
            if self.untried.len() == visit.first_untried as usize {
                self.leave(has_odd_cycle);
                continue;
            }
            let (site, next) = (visit.site as usize, self.untried.pop().unwrap_or(0) as usize);
            let is_fresh = self.nodes[next].rank == 0 && is_free(next);
            if Some(next) == home || next != head && is_last(next) && is_free(next) {
                let last_step = graph.may_end(next).then_some(1);
                self.nodes[site].most = self.nodes[site].most.max(last_step);
            }
            if is_fresh && is_last(next) {
                self.met.push(next as u32);
                self.nodes[next].rank = u32::MAX;
            } else if is_fresh {
                self.enter(graph, next);
            } else if !matches!(self.nodes[next].rank, 0 | u32::MAX) {
                visit.low = visit.low.min(self.nodes[next].rank);
                has_odd_cycle |= self.nodes[next].is_odd == self.nodes[site].is_odd;
            }
        }
        Ok(self.nodes[head].most.map(u64::from))
    }

    /// Whether the last search could step onto `site`.
    pub(super) fn has_met(&self, site: usize) -> bool {
        self.nodes[site].rank != 0
    }

    fn enter(&mut self, graph: &Graph, site: usize) {
        self.met.push(site as u32);
        self.pending.push(site as u32);
        let (rank, is_odd) = (self.met.len() as u32, self.path.len() % 2 == 1);
        self.nodes[site] = Node { rank, is_odd, most: graph.may_end(site).then_some(0) };
        self.path.push(Visit {
            site: site as u32,
            low: rank,
            first_untried: self.untried.len() as u32,
        });
        self.untried.extend(graph.adjacent(site).map(|next| next as u32));
    }

    fn leave(&mut self, has_odd_cycle: bool) {
        let (Some(child), Some(parent)) = (self.path.pop(), self.path.last_mut()) else { return };
        parent.low = parent.low.min(child.low);
        let entry = self.nodes[parent.site as usize];
        if child.low < entry.rank {
            return;
        }
        // The block's sites on the entry's side and on the other, and the most steps beyond each side.
        let (mut sites, mut beyond) = ([0, 0], [None, None]);
        while let Some(site) = self.pending.pop() {
            let node = self.nodes[site as usize];
            let side = usize::from(node.is_odd != entry.is_odd);
            (sites[side], beyond[side]) = (sites[side] + 1, beyond[side].max(node.most));
            if site == child.site {
                break;
            }
        }
        let [alike, unlike]: [u32; 2] = sites;
        let within = match has_odd_cycle {
            true => [alike + unlike; 2],
            false => [2 * unlike.min(alike), 2 * unlike.min(alike + 1) - 1],
        };
        let most = [0, 1].map(|side| beyond[side].map(|steps| steps + within[side]));
        self.nodes[parent.site as usize].most = entry.most.max(most[0]).max(most[1]);
    }
}
