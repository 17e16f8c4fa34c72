//! A puzzle as a graph, whose paths through every node are its solutions.

use std::mem::replace;

use crate::{
    grid::Cell,
    limits::{Meter, Result},
    notation::Walk,
    walks::{
        ground::{Distances, Graph},
        rules::Rules,
    },
};

pub(super) const SOURCE: usize = 0;
pub(super) const SINK: usize = 1;
/// The source and the sink come before all other nodes.
pub(super) const TERMINALS: usize = 2;
pub(super) const MOST_NODES: usize = 512;
/// Fewer steps might go there and back, which is no loop.
const FEWEST_STEPS: u64 = 3;
/// A larger map with so few open cells is not worth storing.
const MOST_AREA: u64 = 1 << 14;

/// Whether the walks must enter every open cell, and pass some waypoints.
pub(super) fn is_a_puzzle(rules: &Rules) -> bool {
    let Rules { board, starts, goals, waypoints, pins, lengths, .. } = rules;
    let fills = |steps: u64| {
        let is_loop = rules.may_loop();
        (FEWEST_STEPS..(MOST_NODES - TERMINALS) as u64).contains(&steps)
            && (!is_loop || starts.len() == 1 && goals.len() == 1)
            && board.size().is_some_and(|size| size.rows().saturating_mul(size.cols()) <= MOST_AREA)
            && board.open_cells() == Some(u128::from(steps) + u128::from(!is_loop))
    };
    !(waypoints.is_empty() && pins.is_empty()) && lengths.exact().is_some_and(fills)
}

/// The paths run from the source, which is joined to the starts, to the sink, which is joined to
/// the ends. An edge back from the sink would make each a circuit.
#[derive(Debug)]
pub(super) struct Circuit {
    graph: Graph,
    /// The site of each node after the terminals. A loop's start comes again as the last.
    sites: Vec<usize>,
    /// For each node, in the order of the walks that go there next.
    pub(super) neighbours: Vec<Vec<usize>>,
    /// Distinct nodes to pass in this order, the source first and the sink last.
    pub(super) waypoints: Vec<usize>,
    pub(super) pins: Vec<Pin>,
}

/// A node that has a set place on the path. The source's is 0.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pin {
    pub(super) node: usize,
    pub(super) place: usize,
}

/// A solution, as the place of each node among the neighbours of the one before. They sort as walks do.
pub(super) type Ranks = Vec<u16>;

impl Circuit {
    /// For a [puzzle](is_a_puzzle). `None` if they plainly have no walk.
    pub(super) fn new(rules: &Rules, meter: &Meter) -> Result<Option<Circuit>> {
        let graph = Graph::new(rules, meter)?;
        let mut sites = Vec::from_iter((0..graph.area()).filter(|&site| graph.is_open(site)));
        let cells = sites.len();
        sites.extend(graph.starts.iter().filter(|_| rules.may_loop()));
        if sites.len() as u64 != rules.lengths.least + 1 {
            return Ok(None);
        }
        let mut nodes = vec![0u16; graph.area()];
        sites[..cells].iter().zip(TERMINALS as u16..).for_each(|(&site, node)| nodes[site] = node);
        let node = |site: usize| usize::from(nodes[site]);
        // Only a loop can step onto its start, and that is its last node.
        let onto = |site: usize| match sites.get(cells) {
            Some(&start) if site == start => TERMINALS + cells,
            _ => node(site),
        };
        let mut neighbours = vec![vec![]; TERMINALS];
        for &site in &sites {
            let mut beside = Vec::with_capacity(rules.moves.len() + TERMINALS);
            for next in graph.onward(site) {
                beside.push(node(next));
                beside.extend(Some(onto(next)).filter(|&last| last != node(next)));
            }
            neighbours.push(beside);
        }
        for (terminal, sites) in possible_ends(&graph, &sites, meter)?.into_iter().enumerate() {
            for site in sites {
                let end = if terminal == SOURCE { node(site) } else { onto(site) };
                neighbours[terminal].push(end);
                neighbours[end].push(terminal);
            }
        }
        let node_at = |cell: Cell, is_first: bool| {
            graph.site(cell).map(|site| if is_first { node(site) } else { onto(site) })
        };
        let inner = rules.waypoints.iter().zip(0..).map(|(&cell, nth)| node_at(cell, nth == 0));
        let waypoints = [Some(SOURCE)].into_iter().chain(inner).chain([Some(SINK)]);
        let pins = rules.pins.iter().map(|pin| {
            let place = (pin.step <= rules.lengths.least).then(|| pin.step as usize + 1)?;
            Some(Pin { node: node_at(pin.cell, pin.step == 0)?, place })
        });
        let mut is_met = [false; MOST_NODES];
        let once = |node: Option<usize>| node.filter(|&node| !replace(&mut is_met[node], true));
        let clues = waypoints.map(once).collect::<Option<_>>().zip(pins.collect::<Option<_>>());
        Ok(clues.map(|(waypoints, pins)| Circuit { graph, sites, neighbours, waypoints, pins }))
    }

    pub(super) fn walk(&self, ranks: &Ranks) -> Walk {
        let mut node = SOURCE;
        self.graph.walk_through(ranks.iter().map(|&rank| {
            node = self.neighbours[node][usize::from(rank)];
            self.sites[node - TERMINALS]
        }))
    }
}

/// The starts and the ends that colours allow. Where each move changes colour, so that a path takes
/// them in turn, its two ends must have twice the surplus of all `sites`.
fn possible_ends(graph: &Graph, sites: &[usize], meter: &Meter) -> Result<[Vec<usize>; 2]> {
    let (distances, even) = (Distances::to(graph, [sites[0]], meter)?, 2 * MOST_NODES as u64);
    // With an odd cycle, all are 0.
    let colour = |site: usize| {
        i32::from(distances.allow(site, even)) - i32::from(distances.allow(site, even + 1))
    };
    let surplus: i32 = sites.iter().map(|&site| colour(site)).sum();
    let ends = Vec::from_iter(sites.iter().copied().filter(|&site| graph.may_end(site)));
    let suited = |own: &[usize], others: &[usize]| {
        let suits =
            |&site: &usize| others.iter().any(|&to| colour(site) + colour(to) == 2 * surplus);
        Vec::from_iter(own.iter().copied().filter(suits))
    };
    Ok([suited(&graph.starts, &ends), suited(&ends, &graph.starts)])
}
