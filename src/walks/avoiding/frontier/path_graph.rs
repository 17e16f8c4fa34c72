//! What the frontier method is asked: simple paths in an undirected graph.

use std::{collections::VecDeque, ops::RangeInclusive, sync::Arc};

use crate::limits::{Lease, Meter, Result};

const UNITS_A_SITE: u64 = 8;
const BYTES_AN_ENTRY: f64 = 16.0;

/// What a path may do on a vertex.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Role {
    pub(crate) starts: bool,
    pub(crate) passes: bool,
    pub(crate) ends: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Vertex {
    pub(super) role: Role,
    /// The caller's number for it.
    pub(super) site: u32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Neighbour {
    pub(super) vertex: u32,
    pub(super) label: u8,
}

/// A path, as its first site and the label of each step.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Path {
    pub(crate) start: u32,
    pub(crate) labels: Vec<u8>,
}

impl Path {
    pub(crate) fn length(&self) -> u32 {
        self.labels.len() as u32
    }
}

/// The fewest edges in a loop.
pub(super) const SHORTEST_LOOP: u32 = 3;

/// Lengths are counted in edges.
pub(crate) type Lengths = RangeInclusive<u32>;

/// A simple undirected graph, with the role of each vertex.
#[derive(Clone, Debug)]
pub(crate) struct PathGraph {
    pub(super) vertices: Vec<Vertex>,
    /// Where each vertex's neighbours stop in `neighbours`.
    stops: Vec<usize>,
    neighbours: Vec<Neighbour>,
    cols: u32,
    /// Whether a path may end on its own start, if that is an end.
    pub(super) has_loops: bool,
    /// Whether a path must take each edge between two of its vertices. It then has no loops, and may
    /// pass any vertex that it may start or end on.
    pub(super) is_induced: bool,
    _memory: Arc<Lease>,
}

impl PathGraph {
    /// The graph of those `sites` that have a role.
    ///
    /// `exits` gives a site's neighbours, each with a label for the step there, in rising order of
    /// those. The sites lie in rows of `cols`, which guides the order of a sweep and changes no count.
    pub(crate) fn new<Exits: Iterator<Item = (u8, usize)>>(
        sites: usize,
        cols: usize,
        role: impl Fn(usize) -> Role,
        exits: impl Fn(usize) -> Exits,
        meter: &Meter,
    ) -> Result<PathGraph> {
        let _scratch = meter.keep(8.0 * sites as f64)?;
        let (mut vertices, mut names) = (vec![], vec![None; sites]);
        for (site, name) in names.iter_mut().enumerate() {
            meter.spend(UNITS_A_SITE)?;
            let role = role(site);
            if role != Role::default() {
                *name = Some(vertices.len() as u32);
                vertices.push(Vertex { role, site: site as u32 });
            }
        }
        let size: usize =
            vertices.iter().map(|vertex| 2 + exits(vertex.site as usize).count()).sum();
        let _memory = Arc::new(meter.keep(size as f64 * BYTES_AN_ENTRY)?);
        let (mut stops, mut neighbours) = (vec![], vec![]);
        for vertex in &vertices {
            meter.spend(4 * UNITS_A_SITE)?;
            let neighbour =
                |(label, site): (u8, usize)| Some(Neighbour { vertex: names[site]?, label });
            neighbours.extend(exits(vertex.site as usize).filter_map(neighbour));
            stops.push(neighbours.len());
        }
        let (cols, has_loops, is_induced) = (cols as u32, false, false);
        Ok(PathGraph { vertices, stops, neighbours, cols, has_loops, is_induced, _memory })
    }

    /// The row and column of `vertex`.
    pub(super) fn place(&self, vertex: &Vertex) -> [u32; 2] {
        [vertex.site / self.cols, vertex.site % self.cols]
    }

    #[inline]
    pub(super) fn neighbours(&self, vertex: usize) -> &[Neighbour] {
        let first = vertex.checked_sub(1).map_or(0, |before| self.stops[before]);
        &self.neighbours[first..self.stops[vertex]]
    }

    /// The path through `vertices`, of which there is at least one.
    pub(super) fn path(&self, vertices: &[u32]) -> Path {
        let label = |pair: &[u32]| {
            let next = self.neighbours(pair[0] as usize).iter().find(|next| next.vertex == pair[1]);
            next.expect("a path follows edges").label
        };
        Path {
            start: self.vertices[vertices[0] as usize].site,
            labels: vertices.windows(2).map(label).collect(),
        }
    }

    /// The vertices and the edges' ends, to which the work of one pass is proportional.
    pub(super) fn size(&self) -> u64 {
        (self.vertices.len() + self.neighbours.len()) as u64
    }

    /// The shortest even and the shortest odd walk to each vertex from any of `sources`.
    pub(super) fn distances(&self, roles: &[Role], sources: fn(&Role) -> bool) -> Vec<[u32; 2]> {
        let mut distances = vec![[u32::MAX; 2]; roles.len()];
        let sources = (0..roles.len()).filter(|&vertex| sources(&roles[vertex]));
        let mut queue: VecDeque<_> = sources.map(|source| (source, 0)).collect();
        queue.iter().for_each(|&(source, _)| distances[source][0] = 0);
        while let Some((vertex, steps)) = queue.pop_front() {
            for next in self.neighbours(vertex).iter().map(|next| next.vertex as usize) {
                let known = &mut distances[next][(steps as usize + 1) % 2];
                if *known == u32::MAX {
                    *known = steps + 1;
                    queue.extend(roles[next].passes.then_some((next, steps + 1)));
                }
            }
        }
        distances
    }
}
