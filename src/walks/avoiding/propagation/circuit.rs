//! A puzzle as a graph, whose paths through every node are its solutions.

use std::{collections::VecDeque, mem::replace};

use crate::{
    grid::Cell,
    limits::{Meter, Result},
    notation::Walk,
    walks::{
        ground::{Distances, Graph},
        rules::{Rules, Terrain},
    },
};

pub(super) const SOURCE: usize = 0;
pub(super) const SINK: usize = 1;
/// The source and the sink come before all other nodes.
pub(super) const TERMINALS: usize = 2;
pub(super) const MOST_NODES: usize = 512;
/// A puzzle has a node for each cell, besides the terminals.
pub(crate) const MOST_PUZZLE_CELLS: usize = MOST_NODES - TERMINALS;
const UNITS_A_FLOODED_NODE: u64 = 40;
/// Fewer steps might go there and back, which is no loop.
const FEWEST_STEPS: u64 = 3;
/// A larger map with so few open cells is not worth storing.
pub(crate) const MOST_PUZZLE_AREA: u64 = 1 << 14;

/// Whether the walks must enter every open cell, and pass some waypoints.
pub(super) fn is_a_puzzle(rules: &Rules) -> bool {
    !(rules.waypoints.is_empty() && rules.pins.is_empty()) && fills_a_small_board(rules)
}

/// Whether the walks must enter every open cell, of no more than a circuit holds.
pub(super) fn fills_a_small_board(rules: &Rules) -> bool {
    let Rules { board, starts, goals, lengths, .. } = rules;
    lengths.exact().is_some_and(|steps| {
        let is_loop = rules.may_loop();
        (FEWEST_STEPS..MOST_PUZZLE_CELLS as u64).contains(&steps)
            && (!is_loop || starts.len() == 1 && goals.len() == 1)
            && board
                .size()
                .is_some_and(|size| size.rows().saturating_mul(size.cols()) <= MOST_PUZZLE_AREA)
            && board.open_cells() == Some(u128::from(steps) + u128::from(!is_loop))
    })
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
    /// For rules that [fill a small board](fills_a_small_board). `None` if they plainly have no walk.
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

    pub(super) fn rules(&self) -> &Rules {
        &self.graph.rules
    }

    /// For each node, the legs that it may lie on, by the waypoint that each begins with. Beside each leg
    /// is how much longer the node makes it, over what it adds to the leg that suits it best.
    pub(super) fn detours(&self, meter: &Meter) -> Result<Vec<Vec<(usize, usize)>>> {
        let Circuit { neighbours, waypoints, .. } = self;
        meter.spend((waypoints.len() * neighbours.len()) as u64 * UNITS_A_FLOODED_NODE)?;
        let mut numbers = vec![None; neighbours.len()];
        waypoints.iter().zip(0..).for_each(|(&node, nth)| numbers[node] = Some(nth));
        let flood = |&from: &usize| {
            let (mut steps, mut queue) =
                (vec![None; neighbours.len()], VecDeque::from([(from, 0)]));
            while let Some((node, so_far)) = queue.pop_front() {
                if steps[node].is_none() {
                    steps[node] = Some(so_far);
                    let onward =
                        neighbours[node].iter().filter(|_| node == from || numbers[node].is_none());
                    queue.extend(onward.map(|&next| (next, so_far + 1)));
                }
            }
            steps
        };
        let steps: Vec<Vec<Option<usize>>> = waypoints.iter().map(flood).collect();
        let legs = |node: usize| {
            let detours = (0..waypoints.len() - 1).filter_map(|leg| {
                Some((
                    leg,
                    steps[leg][node]? + steps[leg + 1][node]? - steps[leg][waypoints[leg + 1]]?,
                ))
            });
            let least = detours.clone().map(|(_, detour)| detour).min().unwrap_or(0);
            detours.map(|(leg, detour)| (leg, detour - least)).collect()
        };
        Ok((0..neighbours.len())
            .map(|node| numbers[node].map_or_else(|| legs(node), |own| vec![(own, 0)]))
            .collect())
    }

    /// Whether two moves in one direction lead through these neighbours.
    pub(super) fn are_in_line(&self, nodes: [usize; 3]) -> bool {
        let cell = |node: usize| Some(self.graph.cell(self.sites[node.checked_sub(TERMINALS)?]));
        let [Some(a), Some(b), Some(c)] = nodes.map(cell) else { return false };
        self.rules().moves.direction(a, a.jump_to(b))
            == self.rules().moves.direction(b, b.jump_to(c))
    }

    /// The solution whose `path` runs from the source to the sink.
    pub(super) fn ranks(&self, path: &[usize]) -> Ranks {
        let rank = |pair: &[usize]| {
            self.neighbours[pair[0]].iter().take_while(|&&next| next != pair[1]).count() as u16
        };
        path.windows(2).filter(|pair| pair[1] != SINK).map(rank).collect()
    }

    /// Each node of a solution with the next, from the source to the last cell.
    pub(super) fn arcs(&self, ranks: &Ranks) -> impl Iterator<Item = (usize, usize)> {
        ranks.iter().scan(SOURCE, |node, &rank| {
            let next = self.neighbours[*node][usize::from(rank)];
            Some((replace(node, next), next))
        })
    }

    pub(super) fn walk(&self, ranks: &Ranks) -> Walk {
        self.graph.walk_through(self.arcs(ranks).map(|(_, node)| self.sites[node - TERMINALS]))
    }

    /// The nodes of a valid `walk` that is no loop, and names its start.
    pub(super) fn nodes_of(&self, walk: &Walk) -> impl Iterator<Item = usize> {
        let sites =
            walk.cells(walk.start().unwrap_or_default()).filter_map(|cell| self.graph.site(cell));
        sites.map(|site| TERMINALS + self.sites.partition_point(|&other| other < site))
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
