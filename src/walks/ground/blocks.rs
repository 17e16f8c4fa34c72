//! Bounds the rest of a walk by the biconnected blocks that it must pass through.
//!
//! Blocks meet at cut sites and form a tree, so a walk that revisits no site uses one chain of them.
//! Where a block has no odd cycle, the walk also takes its two sides in turn.

use super::graph::Graph;
use crate::{
    limits::{Meter, Result},
    walks::rules::Terrain,
};

/// The rank of a site that a walk may end on but not pass.
const LAST: u32 = u32::MAX;

/// Hopcroft and Tarjan's search, which takes every move as legal both ways. It can be run again.
#[derive(Default)]
pub(crate) struct Blocks {
    marks: Vec<Marks>,
    met: Vec<u32>,
    /// The sites met that have no block yet.
    pending: Vec<u32>,
    path: Vec<Visit>,
    /// The neighbours still to be tried from all the sites of the path.
    untried: Vec<u32>,
    /// Each site that has a block, and that block's site nearest the head. Farther blocks come first.
    entries: Vec<[u32; 2]>,
    /// The steps that must be a walk's last, each as the site that it leads to and the one before.
    last_steps: Vec<[u32; 2]>,
}

#[derive(Clone, Copy, Default)]
struct Marks {
    /// Its place in `met`, from 1, or 0 if it is not there.
    rank: u32,
    is_odd: bool,
    /// A bound on the steps to it: from its block's entry, and in the end from the head.
    most: u32,
}

struct Visit {
    site: u32,
    /// The least rank next to any site met from this one.
    low: u32,
    /// Its neighbours begin here in `untried`.
    first_untried: u32,
}

impl Blocks {
    pub(crate) const BYTES_A_SITE: f64 = 56.0;
    pub(crate) const UNITS_A_LINK: u64 = 8;

    /// No walk from `head` over free sites has more steps. `None` if none reaches an end.
    ///
    /// It may also end on `home`. Takes time linear in the sites that it meets.
    pub(crate) fn most_steps(
        &mut self,
        graph: &Graph,
        head: usize,
        is_free: impl Fn(usize) -> bool,
        home: Option<usize>,
        meter: &Meter,
    ) -> Result<Option<u64>> {
        self.search(graph, head, is_free, home, meter)?;
        for [site, entry] in self.entries.drain(..).rev() {
            self.marks[site as usize].most += self.marks[entry as usize].most;
        }
        let mut most = None;
        for [site, before] in self.last_steps.drain(..) {
            let steps = self.marks[before as usize].most + 1;
            most = most.max(graph.may_end(site as usize).then_some(steps));
            let own = &mut self.marks[site as usize];
            own.most = if own.rank == LAST { own.most.max(steps) } else { own.most };
        }
        let ends = self.met().filter(|&site| graph.may_end(site));
        Ok(ends.map(|site| self.marks[site].most).chain(most).max().map(u64::from))
    }

    /// No walk from the last search's head to `site` has more steps. `None` if none comes there.
    pub(crate) fn most_to(&self, site: usize) -> Option<u64> {
        (self.marks[site].rank != 0).then_some(self.marks[site].most.into())
    }

    /// The sites that the last search could step onto, and its head.
    pub(crate) fn met(&self) -> impl ExactSizeIterator<Item = usize> {
        self.met.iter().map(|&site| site as usize)
    }

    fn search(
        &mut self,
        graph: &Graph,
        head: usize,
        is_free: impl Fn(usize) -> bool,
        home: Option<usize>,
        meter: &Meter,
    ) -> Result<()> {
        self.marks.resize(graph.area(), Marks::default());
        self.met.drain(..).for_each(|site| self.marks[site as usize] = Marks::default());
        self.pending.clear();
        // A walk that passed its only end could not come back to it.
        let only_end = match graph.rules.ends() {
            &[end] => graph.site(end),
            _ => None,
        };
        let is_last = |site| site != head && (Some(site) == only_end || !graph.may_pass(site));
        let mut has_odd_cycle = false;
        self.enter(graph, head);
        while let Some(visit) = self.path.last_mut() {
            meter.spend(Blocks::UNITS_A_LINK)?;
            if self.untried.len() == visit.first_untried as usize {
                self.leave(has_odd_cycle);
                continue;
            }
            let (site, next) = (visit.site as usize, self.untried.pop().unwrap_or(0) as usize);
            let is_fresh = self.marks[next].rank == 0 && is_free(next);
            if Some(next) == home || is_last(next) && is_free(next) {
                self.last_steps.push([next as u32, site as u32]);
            }
            if is_fresh && is_last(next) {
                self.met.push(next as u32);
                self.marks[next].rank = LAST;
            } else if is_fresh {
                self.enter(graph, next);
            } else if !matches!(self.marks[next].rank, 0 | LAST) {
                visit.low = visit.low.min(self.marks[next].rank);
                has_odd_cycle |= self.marks[next].is_odd == self.marks[site].is_odd;
            }
        }
        Ok(())
    }

    fn enter(&mut self, graph: &Graph, site: usize) {
        self.met.push(site as u32);
        self.pending.push(site as u32);
        let (rank, is_odd) = (self.met.len() as u32, self.path.len() % 2 == 1);
        self.marks[site] = Marks { rank, is_odd, most: 0 };
        self.path.push(Visit {
            site: site as u32,
            low: rank,
            first_untried: self.untried.len() as u32,
        });
        graph.adjacent(site).for_each(|next| self.untried.push(next as u32));
    }

    fn leave(&mut self, has_odd_cycle: bool) {
        let (Some(child), Some(parent)) = (self.path.pop(), self.path.last_mut()) else { return };
        parent.low = parent.low.min(child.low);
        let entry = self.marks[parent.site as usize];
        if child.low < entry.rank {
            return;
        }
        let first = self.pending.iter().rposition(|&site| site == child.site).unwrap_or(0);
        let block = &self.pending[first..];
        let unlike =
            block.iter().filter(|&&site| self.marks[site as usize].is_odd != entry.is_odd).count()
                as u32;
        let alike = block.len() as u32 - unlike;
        for site in self.pending.drain(first..) {
            let own = &mut self.marks[site as usize];
            // After the entry, the sides run unlike, alike, unlike and so on.
            own.most = match own.is_odd == entry.is_odd {
                _ if has_odd_cycle => alike + unlike,
                true => 2 * unlike.min(alike),
                false => 2 * unlike.min(alike + 1) - 1,
            };
            self.entries.push([site, parent.site]);
        }
    }
}
