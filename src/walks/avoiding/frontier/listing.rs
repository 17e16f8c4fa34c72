//! Lists paths of one length in order: by start, then by their labels.
//!
//! A sweep numbers paths in an order of its own. So the listing goes down the tree of their
//! beginnings, counting, until so few lie below that it can take them all and sort them.

use std::cmp::Ordering;

use dashu_int::UBig;

use super::{
    counter::Counter,
    path_graph::{Path, PathGraph, Role, SHORTEST_LOOP},
};
use crate::limits::{Lease, Meter, Result};

/// A batch may have this many steps at first, and twice as many each time, up to the greatest.
const FIRST_BATCH: u64 = 1 << 16;
const GREATEST_BATCH: u64 = 1 << 21;
/// A batch may also take about as long to trace as it took to count.
const UNITS_A_TRACED_STEP: u64 = 20;
const BYTES_A_STEP: f64 = 6.0;
const BYTES_A_PATH: f64 = 150.0;

/// The paths that follow the trail for `depth` vertices and then go to `vertex`.
#[derive(Clone, Copy, Debug)]
struct Branch {
    depth: usize,
    vertex: u32,
}

#[derive(Debug)]
pub(super) struct SortedPaths {
    graph: PathGraph,
    length: u32,
    trail: Vec<u32>,
    /// What is left, the least last. `None` before the list has begun.
    branches: Option<Vec<Branch>>,
    /// The rest of the batch, the least last.
    ready: Vec<Path>,
    skip: UBig,
    batch_steps: u64,
    _memory: Option<Lease>,
}

impl SortedPaths {
    /// Begins with path number `skip`, from 0.
    pub(super) fn new(graph: PathGraph, length: u32, skip: UBig) -> SortedPaths {
        SortedPaths {
            graph,
            length,
            trail: vec![],
            branches: None,
            ready: vec![],
            skip,
            batch_steps: FIRST_BATCH,
            _memory: None,
        }
    }

    /// Begins with the path that follows `last`.
    pub(super) fn after(graph: PathGraph, last: &Path) -> SortedPaths {
        SortedPaths::beside(graph, last, Ordering::Greater)
    }

    /// The number of paths before `path`, which is as many as a list of just those can skip.
    pub(super) fn number_of(graph: PathGraph, path: &Path, meter: &Meter) -> Result<UBig> {
        // A step has fewer than 2^8 labels, and a graph fewer than 2^32 starts.
        let ample = UBig::ONE << (8 * path.labels.len() + 32);
        let mut lesser =
            SortedPaths { skip: ample.clone(), ..SortedPaths::beside(graph, path, Ordering::Less) };
        lesser.next(meter)?;
        Ok(ample - lesser.skip)
    }

    /// The paths on one `side` of `path`. Only the greater ones come in order.
    fn beside(graph: PathGraph, path: &Path, side: Ordering) -> SortedPaths {
        let mut list = SortedPaths::new(graph, path.length(), UBig::ZERO);
        let mut vertex =
            list.graph.vertices.partition_point(|vertex| vertex.site < path.start) as u32;
        let mut branches = vec![];
        for depth in 0..=path.labels.len() {
            let onward = list.onward();
            let own = onward
                .iter()
                .position(|branch| branch.vertex == vertex)
                .expect("the path is valid");
            branches.extend(if side == Ordering::Greater {
                &onward[..own]
            } else {
                &onward[own + 1..]
            });
            list.trail.push(vertex);
            let mut neighbours = list.graph.neighbours(vertex as usize).iter();
            let next = neighbours.find(|next| Some(&next.label) == path.labels.get(depth));
            vertex = next.map_or(vertex, |next| next.vertex);
        }
        // A branch overwrites the trail from its own depth on, so the deepest must go first.
        SortedPaths { branches: Some(branches), ..list }
    }

    pub(super) fn next(&mut self, meter: &Meter) -> Result<Option<Path>> {
        while self.ready.is_empty() {
            if let Some(branches) = &mut self.branches {
                let Some(Branch { depth, vertex }) = branches.pop() else { break };
                self.trail.truncate(depth);
                self.trail.push(vertex);
            }
            let onward = self.explore(meter)?;
            self.branches.get_or_insert_default().extend(onward);
        }
        Ok(self.ready.pop())
    }

    /// Takes the paths that begin with the trail as the next batch, or skips them, or divides them.
    fn explore(&mut self, meter: &Meter) -> Result<Vec<Branch>> {
        meter.spend(self.trail.len() as u64)?;
        let taken = self.trail.len().saturating_sub(1) as u32;
        if self.trail.len() > self.length as usize {
            self.take(vec![self.graph.path(&self.trail)]);
            return Ok(vec![]);
        }
        let (onward, left, before) = (self.onward(), self.length - taken, meter.spent());
        if onward.len() > 1
            && let Some(counter) = Counter::new(self.rest(), &(left..=left), meter)?
        {
            meter.plan(counter.cost().units)?;
            let numbering = counter.number(meter)?;
            if numbering.total <= self.skip {
                self.skip -= numbering.total;
                return Ok(vec![]);
            }
            let steps = self.batch_steps + (meter.spent() - before) / UNITS_A_TRACED_STEP;
            let most = steps.min(GREATEST_BATCH) / (u64::from(self.length) + 1) + 1;
            if let Some(total) = u64::try_from(&numbering.total).ok().filter(|&total| total <= most)
            {
                let bytes = total as f64 * (BYTES_A_PATH + BYTES_A_STEP * f64::from(self.length));
                self._memory = Some(meter.keep(bytes)?);
                self.batch_steps += total * u64::from(self.length);
                let mut paths = numbering.all(total, meter)?;
                if taken > 0 {
                    let Path { start, labels } = self.graph.path(&self.trail);
                    let whole = |ending: &Path| Path {
                        start,
                        labels: [&labels[..], &ending.labels].concat(),
                    };
                    paths.iter_mut().for_each(|path| *path = whole(path));
                }
                self.take(paths);
                return Ok(vec![]);
            }
        }
        Ok(onward)
    }

    /// Makes `paths` the batch, less any that are to be skipped.
    fn take(&mut self, mut paths: Vec<Path>) {
        paths.sort_unstable_by(|a, b| b.cmp(a));
        let skipped = usize::try_from(&self.skip).map_or(paths.len(), |skip| skip.min(paths.len()));
        paths.truncate(paths.len() - skipped);
        self.skip -= skipped;
        self.ready = paths;
    }

    /// Whether the trail may end by going back to its start.
    fn may_close(&self) -> bool {
        self.graph.has_loops && self.length >= SHORTEST_LOOP
    }

    /// The ways to add a vertex to the trail, the least last.
    fn onward(&self) -> Vec<Branch> {
        let (depth, is_last) = (self.trail.len(), self.trail.len() == self.length as usize);
        let role = |vertex: u32| self.graph.vertices[vertex as usize].role;
        let vertices: Vec<u32> = match self.trail.last() {
            None => (0..self.graph.vertices.len() as u32)
                .filter(|&vertex| role(vertex).starts)
                .collect(),
            Some(&last) => {
                self.graph.neighbours(last as usize).iter().map(|next| next.vertex).collect()
            }
        };
        let taken = &self.trail[usize::from(is_last && self.may_close())..];
        let is_allowed = |&vertex: &u32| {
            (if is_last { role(vertex).ends } else { depth == 0 || role(vertex).passes })
                && !taken.contains(&vertex)
                && !self.touched().any(|touched| touched == vertex)
        };
        vertices
            .into_iter()
            .rev()
            .filter(is_allowed)
            .map(|vertex| Branch { depth, vertex })
            .collect()
    }

    /// The vertices that an induced path cannot use, as they lie beside one that the trail has left.
    fn touched(&self) -> impl Iterator<Item = u32> {
        let left = if self.graph.is_induced { self.trail.len().saturating_sub(1) } else { 0 };
        let beside =
            self.trail[..left].iter().flat_map(|&left| self.graph.neighbours(left as usize));
        beside.map(|next| next.vertex)
    }

    /// The graph whose paths are the endings of the trail.
    fn rest(&self) -> PathGraph {
        let mut rest = self.graph.clone();
        let Some((&last, passed)) = self.trail.split_last() else { return rest };
        rest.vertices.iter_mut().for_each(|vertex| vertex.role.starts = false);
        for (&vertex, depth) in passed.iter().zip(0..) {
            let role = &mut rest.vertices[vertex as usize].role;
            *role = Role { ends: role.ends && depth == 0 && self.may_close(), ..Role::default() };
        }
        self.touched().for_each(|vertex| rest.vertices[vertex as usize].role = Role::default());
        let role = &mut rest.vertices[last as usize].role;
        *role = Role { starts: true, passes: false, ends: role.ends && passed.is_empty() };
        rest
    }
}
