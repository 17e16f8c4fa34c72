//! A circuit as clauses: an arc into and out of each node, with what the clues, turns and runs ask.

use batsat::Lit;

use super::{
    circuit::{Circuit, MOST_NODES, Ranks, SINK, SOURCE, TERMINALS},
    clauses::Clauses,
    partial::Partial,
};
use crate::{
    limits::{Meter, Result},
    numbers::Span,
};

/// An edge that may be taken, as seen from one of its nodes.
#[derive(Clone, Copy)]
struct EdgeLiterals {
    to: usize,
    taken: Lit,
    outward: Lit,
    inward: Lit,
}

pub(super) struct Encoding {
    clauses: Clauses,
    edges: Vec<Vec<EdgeLiterals>>,
}

/// What a spell of solving has come to.
pub(super) enum Finding {
    Solution(Ranks),
    NoMore,
    Open,
}

impl Encoding {
    /// `legs` has the legs that each node may lie on. `None` if the deductions leave no solution.
    pub(super) fn new(
        circuit: &Circuit,
        legs: &[Vec<usize>],
        seed: u32,
        meter: &Meter,
    ) -> Result<Option<Encoding>> {
        let mut known = Partial::<{ MOST_NODES / 64 }>::new(circuit);
        if known.deduce(meter)?.is_some() {
            return Ok(None);
        }
        let nodes = circuit.neighbours.len();
        let mut encoding =
            Encoding { clauses: Clauses::new(seed, meter)?, edges: vec![vec![]; nodes] };
        for node in 0..nodes {
            let later = (known.open(node) | known.taken(node)).filter(|&next| next > node);
            later.for_each(|next| encoding.join(node, next));
            encoding.pass_once(node);
        }
        if !circuit.pins.is_empty() {
            let places = Vec::from_iter((0..nodes).map(|node| known.places(node).collect()));
            let places = encoding.number(&places, |_| 1, meter)?;
            (0..nodes).for_each(|place| encoding.clauses.one(places.iter().map(|own| own[place])));
        }
        if circuit.waypoints.len() > TERMINALS {
            encoding.number(legs, |node| usize::from(circuit.waypoints.contains(&node)), meter)?;
        }
        if (circuit.rules().turns, circuit.rules().straight) != (Span::ANY, Span::ANY) {
            encoding.shape(circuit);
        }
        Ok(Some(encoding))
    }

    fn join(&mut self, node: usize, later: usize) {
        let clauses = &mut self.clauses;
        let [taken, outward, inward] = [(); 3].map(|()| clauses.fresh());
        clauses.one([!taken, outward, inward]);
        self.edges[node].push(EdgeLiterals { to: later, taken, outward, inward });
        self.edges[later].push(EdgeLiterals { to: node, taken, outward: inward, inward: outward });
    }

    fn pass_once(&mut self, node: usize) {
        let (clauses, edges) = (&mut self.clauses, &self.edges[node]);
        let always = !clauses.never;
        clauses.one(edges.iter().map(|edge| edge.outward).chain((node == SINK).then_some(always)));
        clauses.one(edges.iter().map(|edge| edge.inward).chain((node == SOURCE).then_some(always)));
    }

    /// Gives each node one of its `numbers`, which rises by a node's `gain` on the arc into it.
    fn number(
        &mut self,
        numbers: &[Vec<usize>],
        gain: impl Fn(usize) -> usize,
        meter: &Meter,
    ) -> Result<Vec<Vec<Lit>>> {
        let (never, clauses) = (self.clauses.never, &mut self.clauses);
        let gains = Vec::from_iter((0..numbers.len()).map(gain));
        let mut has = vec![vec![never; numbers.len()]; numbers.len()];
        for (own, numbers) in has.iter_mut().zip(numbers) {
            numbers.iter().for_each(|&number| own[number] = clauses.fresh());
            clauses.one(own.iter().copied());
        }
        let at = |node: usize, number: usize| has[node].get(number).copied().unwrap_or(never);
        for (node, edges) in self.edges.iter().enumerate() {
            for &number in &numbers[node] {
                let after = |edge: &EdgeLiterals| at(edge.to, number + gains[edge.to]);
                let before = |edge: &EdgeLiterals| at(edge.to, number.wrapping_sub(gains[node]));
                let own = has[node][number];
                for edge in edges {
                    clauses.any([!own, !edge.outward, after(edge)]);
                    clauses.any([!own, !edge.inward, before(edge)]);
                }
                if node >= TERMINALS {
                    clauses.any(edges.iter().map(after).chain([!own]));
                    clauses.any(edges.iter().map(before).chain([!own]));
                }
            }
            clauses.account(meter)?;
        }
        Ok(has)
    }

    /// Holds the walk to its turns and runs, by the nodes that it passes straight through.
    fn shape(&mut self, circuit: &Circuit) {
        let (clauses, edges, rules) = (&mut self.clauses, &self.edges, circuit.rules());
        let straight = Vec::from_iter(edges.iter().map(|_| clauses.fresh()));
        let ahead = |from: usize, node: usize| {
            edges[node].iter().filter(move |edge| circuit.are_in_line([from, node, edge.to]))
        };
        let bound = |number: u64| number.min(edges.len() as u64) as usize;
        for node in TERMINALS..edges.len() {
            // The arcs imply this, but only once their directions are known, on which no turn depends.
            clauses.between(2, 2, &Vec::from_iter(edges[node].iter().map(|edge| edge.taken)));
            for edge in &edges[node] {
                let onward = || ahead(edge.to, node).map(|other| other.taken);
                clauses.any(onward().chain([!edge.taken, !straight[node]]));
                onward().for_each(|other| clauses.any([!edge.taken, !other, straight[node]]));
                if edge.to < TERMINALS {
                    continue;
                }
                // A run that takes this edge goes on for as long as these hold.
                let line = std::iter::successors(Some((node, edge.to)), |&(from, at)| {
                    Some((at, ahead(from, at).next()?.to))
                });
                let line = || line.clone().map(|(_, at)| straight[at]);
                let stops = Vec::from_iter(line().take(bound(rules.straight.most)).map(|on| !on));
                if stops.len() as u64 == rules.straight.most {
                    clauses.any(stops.into_iter().chain([!edge.taken]));
                }
                for on in line()
                    .chain([clauses.never])
                    .take(bound(rules.straight.least).saturating_sub(1))
                {
                    clauses.any([!edge.taken, straight[node], on]);
                }
            }
        }
        // The walk's two ends are not passed straight through, though they are no turns.
        let bends = Vec::from_iter(straight[TERMINALS..].iter().map(|&on| !on));
        clauses.between(bound(rules.turns.least) + 2, bound(rules.turns.most) + 2, &bends);
    }

    /// Rules out one solution.
    pub(super) fn exclude(&mut self, circuit: &Circuit, solution: &Ranks) {
        let edge = |(from, to): (usize, usize)| self.edges[from].iter().find(|edge| edge.to == to);
        self.clauses.any(circuit.arcs(solution).filter_map(edge).map(|edge| !edge.outward));
    }

    /// Solves for a spell. The arcs may form cycles beside the path, and then some arc must leave each.
    pub(super) fn solve(&mut self, circuit: &Circuit, meter: &Meter) -> Result<Finding> {
        match self.clauses.solve(meter)? {
            None => return Ok(Finding::Open),
            Some(false) => return Ok(Finding::NoMore),
            Some(true) => {}
        }
        let next = Vec::from_iter(self.edges.iter().map(|edges| {
            edges
                .iter()
                .find(|edge| self.clauses.holds(edge.outward))
                .map_or(SOURCE, |edge| edge.to)
        }));
        let mut cycle_of = vec![None; next.len()];
        for first in 0..next.len() {
            let (mut cycle, mut node) = (Vec::new(), first);
            while cycle_of[node].is_none() {
                cycle.push(node);
                (cycle_of[node], node) = (Some(first), next[node]);
            }
            if cycle.len() == next.len() {
                return Ok(Finding::Solution(circuit.ranks(&cycle)));
            } else if !cycle.is_empty() {
                let edges = cycle.iter().flat_map(|&node| &self.edges[node]);
                let exits = edges.filter(|edge| cycle_of[edge.to] != Some(first));
                self.clauses.any(exits.map(|edge| edge.outward));
            }
        }
        Ok(Finding::Open)
    }
}
