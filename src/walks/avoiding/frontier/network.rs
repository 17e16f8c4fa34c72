//! Reduces a question to the paths from one source to one sink in a small weighted multigraph.

use super::path_graph::{Lengths, PathGraph, Role, SHORTEST_LOOP};

pub(super) const SOURCE: usize = 0;
pub(super) const SINK: usize = 1;
/// The source and the sink come before all other nodes.
pub(super) const TERMINALS: usize = 2;

/// A share of the paths that one network can hold. No path is in two.
#[derive(Clone, Copy, Debug)]
pub(super) enum Part {
    /// The open paths from all starts that have no part of their own.
    Shared,
    /// The open paths from a start that is an end too but cannot be passed. It must join the source
    /// here and the sink elsewhere, as a network could not tell its loops from the other paths.
    From(usize),
    LoopsAt(usize),
}

impl Part {
    pub(super) fn all(graph: &PathGraph) -> Vec<Part> {
        let mut parts = vec![Part::Shared];
        for (start, vertex) in graph.vertices.iter().enumerate() {
            if vertex.role.starts && vertex.role.ends {
                parts.extend((!vertex.role.passes).then_some(Part::From(start)));
                parts.extend(graph.has_loops.then_some(Part::LoopsAt(start)));
            }
        }
        parts
    }

    fn role(self, vertex: usize, role: Role) -> Role {
        match self {
            Part::Shared => Role { starts: role.starts && (role.passes || !role.ends), ..role },
            Part::From(start) => Role { starts: vertex == start, ..role },
            Part::LoopsAt(start) => Role { starts: vertex == start, ends: vertex == start, ..role },
        }
    }
}

/// An edge, or a corridor of them.
#[derive(Clone, Debug)]
pub(super) struct Edge {
    pub(super) nodes: [usize; 2],
    /// The graph's vertices along it, from the first node to the second.
    route: Vec<u32>,
}

impl Edge {
    pub(super) fn weight(&self) -> u32 {
        self.route.len() as u32 - 1
    }
}

/// One end of an edge, as a node sees it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Incidence {
    pub(super) to: usize,
    pub(super) edge: usize,
}

/// Every node lies on a path from the source to the sink, and no edge joins those two.
///
/// A start or an end that can be passed has an edge of no weight to its terminal. One that cannot
/// is merged with its terminal.
#[derive(Debug)]
pub(super) struct Network {
    pub(super) edges: Vec<Edge>,
    pub(super) exits: Vec<Vec<Incidence>>,
    pub(super) places: Vec<[u32; 2]>,
    pub(super) lengths: Lengths,
    pub(super) is_induced: bool,
}

impl Network {
    /// Takes linear time. `None` if that shows that no path has one of `lengths`.
    pub(super) fn new(graph: &PathGraph, part: Part, lengths: &Lengths) -> Option<Network> {
        let is_loop = matches!(part, Part::LoopsAt(_));
        let lengths = (*lengths.start()).max(SHORTEST_LOOP * u32::from(is_loop))..=*lengths.end();
        let roles = graph.vertices.iter().enumerate();
        let mut roles: Vec<Role> = roles.map(|(at, vertex)| part.role(at, vertex.role)).collect();
        drop_the_far(graph, &mut roles, &lengths);
        if graph.is_induced {
            // What a merged terminal touches would depend on which of its vertices the path has.
            roles.iter_mut().for_each(|role| role.passes |= role.starts || role.ends);
        }
        let mut network = Network::empty(lengths, graph.is_induced);
        graph.vertices.iter().for_each(|vertex| _ = network.add_node(graph.place(vertex)));
        network.connect(graph, &roles, is_loop);
        let network = network.contracted(&network.main_block());
        (!network.edges.is_empty() && !network.lengths.is_empty()).then_some(network)
    }

    fn empty(lengths: Lengths, is_induced: bool) -> Network {
        let (exits, places) = (vec![vec![]; TERMINALS], vec![[0; 2]; TERMINALS]);
        Network { edges: vec![], exits, places, lengths, is_induced }
    }

    /// Whether a path through both the nodes of `edge` must take it.
    pub(super) fn touches(&self, edge: usize) -> bool {
        let edge = &self.edges[edge];
        self.is_induced && edge.weight() == 1 && edge.nodes.iter().all(|&node| node >= TERMINALS)
    }

    fn add_node(&mut self, place: [u32; 2]) -> usize {
        self.exits.push(vec![]);
        self.places.push(place);
        self.places.len() - 1
    }

    fn add_edge(&mut self, nodes: [usize; 2], route: Vec<u32>) {
        let edge = self.edges.len();
        self.exits[nodes[0]].push(Incidence { to: nodes[1], edge });
        self.exits[nodes[1]].push(Incidence { to: nodes[0], edge });
        self.edges.push(Edge { nodes, route });
    }

    fn connect(&mut self, graph: &PathGraph, roles: &[Role], is_loop: bool) {
        let leaving = |at: usize| match roles[at] {
            Role { passes: true, .. } => Some(at + TERMINALS),
            role => role.starts.then_some(SOURCE),
        };
        let entering = |at: usize| match roles[at] {
            Role { passes: true, .. } => Some(at + TERMINALS),
            role => (role.ends && (is_loop || !role.starts)).then_some(SINK),
        };
        for (at, role) in roles.iter().enumerate() {
            let Some(from) = leaving(at) else { continue };
            if role.starts && role.passes {
                self.add_edge([SOURCE, from], vec![at as u32]);
            }
            if role.ends {
                self.add_edge([from, SINK], vec![at as u32]);
            }
            for next in graph.neighbours(at).iter().map(|next| next.vertex as usize) {
                if let Some(to) = entering(next).filter(|&to| to == SINK || from < to) {
                    self.add_edge([from, to], vec![at as u32, next as u32]);
                }
            }
        }
    }

    /// Marks the biconnected block that an edge from the source to the sink would lie in.
    fn main_block(&self) -> Vec<bool> {
        let (mut ranks, mut lows) = (vec![0; self.exits.len()], vec![0; self.exits.len()]);
        (ranks[SOURCE], ranks[SINK]) = (1, 2);
        let (mut tree, mut path) = (vec![], vec![(SINK, self.exits[SINK].iter())]);
        while let Some((node, exits)) = path.last_mut() {
            let node = *node;
            match exits.next().map(|exit| exit.to) {
                Some(child) if ranks[child] == 0 => {
                    tree.push((node, child));
                    ranks[child] = tree.len() + TERMINALS;
                    lows[child] = ranks[child];
                    path.push((child, self.exits[child].iter()));
                }
                Some(next) => lows[node] = lows[node].min(ranks[next]),
                None => {
                    path.pop();
                    if let Some(&(parent, _)) = path.last() {
                        lows[parent] = lows[parent].min(lows[node]);
                    }
                }
            }
        }
        let mut is_in = vec![false; ranks.len()];
        is_in[..TERMINALS].fill(true);
        for (parent, child) in tree {
            is_in[child] = is_in[parent] && lows[child] < ranks[parent];
        }
        is_in
    }

    /// The marked nodes alone, with each corridor as one edge.
    fn contracted(&self, is_in: &[bool]) -> Network {
        let exits = |node: usize| self.exits[node].iter().filter(|exit| is_in[exit.to]);
        let mut small = Network::empty(self.lengths.clone(), self.is_induced);
        let name = |node: usize| match node {
            SOURCE | SINK => Some(node),
            _ => {
                (is_in[node] && exits(node).count() > 2).then(|| small.add_node(self.places[node]))
            }
        };
        let names: Vec<Option<usize>> = (0..self.exits.len()).map(name).collect();
        let mut is_taken = vec![false; self.edges.len()];
        for (first, from) in (0..names.len()).filter_map(|node| Some((node, names[node]?))) {
            for mut exit in exits(first) {
                let (mut node, mut route) = (first, vec![]);
                while !std::mem::replace(&mut is_taken[exit.edge], true) {
                    node = self.follow(node, exit.edge, &mut route);
                    match names[node] {
                        Some(SINK) if from == SOURCE => {
                            let middle = small.add_node([0; 2]);
                            small.add_edge([middle, SINK], route[route.len() - 1..].to_vec());
                            small.add_edge([SOURCE, middle], std::mem::take(&mut route));
                        }
                        Some(to) => small.add_edge([from, to], std::mem::take(&mut route)),
                        None => exit = exits(node).find(|on| on.edge != exit.edge).unwrap_or(exit),
                    }
                }
            }
        }
        small
    }

    /// Extends `path`, which is empty or has reached `node`, along an edge. Gives the node beyond.
    fn follow(&self, node: usize, edge: usize, path: &mut Vec<u32>) -> usize {
        let Edge { nodes, route } = &self.edges[edge];
        path.pop();
        match nodes[0] == node {
            true => route.iter().for_each(|&vertex| path.push(vertex)),
            false => route.iter().rev().for_each(|&vertex| path.push(vertex)),
        }
        nodes[0] ^ nodes[1] ^ node
    }

    /// The graph's vertices along the path that is made of `edges`.
    pub(super) fn vertices(&self, edges: &[u32]) -> Vec<u32> {
        // Each node gets the xor of its edges, so the way in gives the way out.
        let mut ways = vec![0; self.exits.len()];
        for &edge in edges {
            self.edges[edge as usize].nodes.iter().for_each(|&node| ways[node] ^= edge);
        }
        let (mut node, mut edge, mut path) = (SOURCE, 0, Vec::with_capacity(edges.len() + 1));
        while node != SINK {
            edge ^= ways[node];
            node = self.follow(node, edge as usize, &mut path);
        }
        path
    }
}

/// Takes away the roles that distance and parity rule out.
fn drop_the_far(graph: &PathGraph, roles: &mut [Role], lengths: &Lengths) {
    let is_near = |there: [u32; 2], back: [u32; 2]| {
        let totals = there.into_iter().flat_map(|there| back.map(|back| there.checked_add(back)));
        let mut fitting =
            totals.flatten().filter(|&total| total < u32::MAX && total <= *lengths.end());
        fitting.any(|total| lengths.start() < lengths.end() || lengths.end() % 2 == total % 2)
    };
    let here = [0, u32::MAX];
    let from_start = graph.distances(roles, |role| role.starts);
    roles.iter_mut().zip(&from_start).for_each(|(role, &far)| role.ends &= is_near(far, here));
    let to_end = graph.distances(roles, |role| role.ends);
    for ((role, &there), &back) in roles.iter_mut().zip(&from_start).zip(&to_end) {
        role.starts &= is_near(here, back);
        role.passes &= is_near(there, back);
    }
    // No path passes the only start, or the only end. One that is both must count as the start.
    if let Some(start) = only(roles.iter_mut().filter(|role| role.starts)) {
        start.passes = false;
    }
    if let Some(end) = only(roles.iter_mut().filter(|role| role.ends)) {
        end.passes &= end.starts;
    }
}

fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}
