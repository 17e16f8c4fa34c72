//! A circuit in the making: the edges that it has taken, those that it still may, and what follows.
//!
//! The taken edges form *segments*, and a node with none is a segment of its own. This file keeps
//! each node to two edges and the segments open. [`legs`] and [`places`] deduce from the waypoints.

mod legs;
mod places;

use super::{
    circuit::{Circuit, Pin, SINK, SOURCE},
    small_set::SmallSet,
};
use crate::limits::{self, Meter};

const UNITS_A_LOOK_AND_WORD: u64 = 10;

/// No circuit is left. That was seen at this node.
#[derive(Clone, Copy, Debug)]
pub(super) struct Conflict(pub(super) usize);

type Deduction = Result<(), Conflict>;

#[derive(Clone, Copy, Debug)]
struct Node<const WORDS: usize> {
    /// The neighbours by edges that are neither taken nor dropped.
    open: SmallSet<WORDS>,
    taken: SmallSet<WORDS>,
    /// The places on the path that it may have. They are narrowed only if there are pins.
    places: SmallSet<WORDS>,
    /// How many more edges it must take.
    wanted: u8,
    /// If it ends a segment: the other end, and the number of the segment's nearest waypoint.
    mate: u16,
    waypoint: Option<u16>,
}

#[derive(Clone, Debug)]
pub(super) struct Partial<const WORDS: usize> {
    nodes: Vec<Node<WORDS>>,
    /// The nodes that end a segment.
    loose: SmallSet<WORDS>,
    /// The nodes that have a waypoint.
    anchored: SmallSet<WORDS>,
    /// The waypoints that are not yet joined to the next.
    legs: SmallSet<WORDS>,
    /// The nodes whose edges are still to be looked at, and those whose places are.
    stale_edges: SmallSet<WORDS>,
    stale_places: SmallSet<WORDS>,
    segments: usize,
    has_pins: bool,
    /// The work that has not been accounted for, in looks at a node.
    looks: u64,
}

impl<const WORDS: usize> Partial<WORDS> {
    pub(super) const BYTES_A_NODE: usize = 24 * WORDS + 8;

    /// Nothing has been deduced yet. The terminals begin as the ends of one segment.
    pub(super) fn new(circuit: &Circuit) -> Self {
        let len = circuit.neighbours.len();
        let (all, inner) = (SmallSet::below(len), SmallSet::below(len - 2).raised());
        let node = |(neighbours, mate): (&Vec<usize>, u16)| Node {
            open: SmallSet::of_all(neighbours.iter().copied()),
            taken: SmallSet::EMPTY,
            places: inner,
            wanted: 2,
            mate,
            waypoint: None,
        };
        let mut nodes = Vec::from_iter(circuit.neighbours.iter().zip(0..).map(node));
        for (end, mate, place) in [(SOURCE, SINK, 0), (SINK, SOURCE, len - 1)] {
            let (mate, places) = (mate as u16, SmallSet::of(place));
            nodes[end] = Node { wanted: 1, mate, places, ..nodes[end] };
        }
        for &Pin { node, place } in &circuit.pins {
            nodes[node].places = nodes[node].places & SmallSet::of(place);
        }
        circuit.waypoints.iter().zip(0..).for_each(|(&at, nth)| nodes[at].waypoint = Some(nth));
        let mut partial = Partial {
            nodes,
            loose: all,
            anchored: SmallSet::of_all(circuit.waypoints.iter().copied()),
            legs: SmallSet::below(circuit.waypoints.len() - 1),
            stale_edges: all,
            stale_places: all,
            segments: len - 1,
            has_pins: !circuit.pins.is_empty(),
            looks: 0,
        };
        circuit.waypoints.iter().for_each(|&end| partial.drop_unfit(end));
        partial
    }

    pub(super) fn is_complete(&self) -> bool {
        self.segments == 0
    }

    /// The nodes that want more edges.
    pub(super) fn loose(&self) -> SmallSet<WORDS> {
        self.loose
    }

    pub(super) fn open(&self, node: usize) -> SmallSet<WORDS> {
        self.nodes[node].open
    }

    pub(super) fn taken(&self, node: usize) -> SmallSet<WORDS> {
        self.nodes[node].taken
    }

    pub(super) fn places(&self, node: usize) -> SmallSet<WORDS> {
        self.nodes[node].places
    }

    /// The ways in which `node` can get its edges. They count double unless its place is known.
    pub(super) fn freedom(&self, node: usize) -> usize {
        let Node { open, wanted, places, .. } = self.nodes[node];
        let edges = open.len();
        let ways = if wanted == 1 { edges } else { edges * (edges - 1) / 2 };
        ways << u32::from(places.has_several())
    }

    /// The nodes of the source's segment, from the source on.
    pub(super) fn beginning(&self) -> Vec<usize> {
        let (mut path, mut before, mut last) = (vec![SOURCE], SINK, SOURCE);
        while let Some(next) = (self.nodes[last].taken - SmallSet::of(before)).next() {
            path.push(next);
            (before, last) = (last, next);
        }
        path
    }

    /// Takes the open edge, and gives the other branch, in which it is dropped.
    pub(super) fn branch(&mut self, a: usize, b: usize) -> Self {
        self.looks += self.nodes.len() as u64 / 4;
        let mut without = Partial { looks: 0, ..self.clone() };
        without.drop_edge(a, b);
        self.take_edge(a, b);
        without
    }

    #[inline]
    pub(super) fn drop_edge(&mut self, a: usize, b: usize) {
        self.nodes[a].open = self.nodes[a].open - SmallSet::of(b);
        self.nodes[b].open = self.nodes[b].open - SmallSet::of(a);
        let both = SmallSet::of(a) | SmallSet::of(b);
        (self.stale_edges, self.stale_places) = (self.stale_edges | both, self.stale_places | both);
    }

    /// Any open edge may be taken, since those that may not are dropped at once.
    pub(super) fn take_edge(&mut self, a: usize, b: usize) {
        self.drop_edge(a, b);
        let [was_a, was_b] = [self.nodes[a], self.nodes[b]];
        self.segments -= 1;
        if let Some((one, other)) = was_a.waypoint.zip(was_b.waypoint) {
            self.legs = self.legs - SmallSet::of(one.min(other).into());
        }
        for (node, other, near, far) in [(a, b, was_a, was_b), (b, a, was_b, was_a)] {
            self.nodes[node].taken = near.taken | SmallSet::of(other);
            self.nodes[node].wanted -= 1;
            if near.wanted == 1 {
                self.loose = self.loose - SmallSet::of(node);
                near.open.for_each(|next| self.drop_edge(node, next));
            }
            let end = &mut self.nodes[usize::from(near.mate)];
            (end.mate, end.waypoint) = (far.mate, end.waypoint.or(far.waypoint));
            if end.waypoint.is_some() {
                self.anchored = self.anchored | SmallSet::of(near.mate.into());
            }
        }
        [was_a.mate, was_b.mate].into_iter().for_each(|end| self.drop_unfit(end.into()));
    }

    /// Drops the edges from the end of a segment that would close it early, or skip a waypoint.
    #[inline]
    fn drop_unfit(&mut self, end: usize) {
        let Node { open, mate, waypoint, .. } = self.nodes[end];
        if self.segments > 1 && open.has(mate.into()) {
            self.drop_edge(end, mate.into());
        }
        let Some(own) = waypoint else { return };
        for next in open & self.anchored {
            if self.nodes[next].waypoint.is_some_and(|other| own.abs_diff(other) != 1) {
                self.drop_edge(end, next);
            }
        }
    }

    /// Takes and drops edges until no rule decides another.
    pub(super) fn deduce(&mut self, meter: &Meter) -> limits::Result<Option<Conflict>> {
        let conflict = self.apply_rules().err();
        meter.spend(std::mem::take(&mut self.looks) * UNITS_A_LOOK_AND_WORD * WORDS as u64)?;
        Ok(conflict)
    }

    fn apply_rules(&mut self) -> Deduction {
        loop {
            while let Some(node) = self.stale_edges.next() {
                self.fill_degree(node)?;
            }
            if self.has_pins {
                self.narrow_places()?;
            }
            if self.stale_edges.is_empty() {
                self.serve_legs()?;
            }
            if self.stale_edges.is_empty() {
                return Ok(());
            }
        }
    }

    /// A node with no edge to spare takes them all, one at a look.
    #[inline]
    fn fill_degree(&mut self, node: usize) -> Deduction {
        self.looks += 1;
        let Node { mut open, wanted, .. } = self.nodes[node];
        let Some(last) = wanted.checked_sub(1) else { return Ok(()) };
        let next = open.nth(last.into()).ok_or(Conflict(node))?;
        if open.is_empty() {
            self.take_edge(node, next);
        }
        Ok(())
    }
}
