//! All that a sweep needs to know at each node, worked out once.

use super::{
    mates::{Frontier, Slot},
    network::{Incidence, Network, SINK, SOURCE, TERMINALS},
};

/// The degrees of the waiting nodes. A node gets a bit for each of its first two edges to swept
/// nodes, a terminal for its first alone, and its degree is how many of its bits are set.
pub(super) type Degrees = u32;

/// The bounds keep a byte for each value of [`Degrees`], at every node.
const MOST_BITS: u32 = 23;

/// An edge from the node being swept to one that is waiting.
#[derive(Clone, Copy, Debug)]
pub(super) struct Onward {
    pub(super) edge: u32,
    slot: Slot,
    bits: Degrees,
}

/// Some edges that the path may take onward from a node.
#[derive(Clone, Copy, Debug)]
pub(super) struct Choice {
    pub(super) arcs: [Option<Onward>; 2],
    pub(super) weight: u32,
}

impl Choice {
    /// The bits of the nodes that it leads to.
    pub(super) fn bits(&self) -> Degrees {
        self.arcs.iter().flatten().fold(0, |bits, arc| bits | arc.bits)
    }
}

/// The sweeping of one node.
#[derive(Debug)]
pub(super) struct NodeStep {
    slot: Slot,
    /// The node's own bits, which are free again afterwards.
    pub(super) own: Degrees,
    /// The bits of the terminals that have their last edge here. They too are then free.
    pub(super) due: Degrees,
    /// The bits in use before the step, and those that it gives out.
    pub(super) live: Degrees,
    pub(super) fresh: Degrees,
    /// The choices for a node that has no edge so far, one, or two.
    pub(super) choices: [Vec<Choice>; 3],
}

impl NodeStep {
    /// The degrees after `choice`, if they allow it.
    #[inline]
    pub(super) fn degrees_after(&self, before: Degrees, choice: &Choice) -> Option<Degrees> {
        let mut degrees = before & !self.own;
        for arc in choice.arcs.iter().flatten() {
            let free = arc.bits & !degrees;
            degrees |= 1 << (free != 0).then(|| free.trailing_zeros())?;
        }
        (degrees & self.due == self.due).then_some(degrees & !self.due)
    }

    /// The frontier after a choice that the degrees allow, unless it closes a stray cycle.
    #[inline]
    pub(super) fn frontier_after(&self, before: Frontier, choice: &Choice) -> Option<Frontier> {
        let rest = before.without(self.slot);
        let (rest, near, last) = match choice.arcs {
            [Some(first), Some(last)] => (rest.entering(first.slot), first.slot, last.slot),
            [Some(only), None] => (rest, self.slot, only.slot),
            [None, _] => return Some(rest),
        };
        let (rest, far) = (rest.entering(last), before.far_end(near));
        if far == last { rest.closed() } else { Some(rest.joining(far, before.far_end(last))) }
    }

    #[inline]
    pub(super) fn choices(&self, degrees: Degrees) -> &[Choice] {
        let own = degrees & self.own;
        &self.choices[usize::from(own != 0) + usize::from(own & own.wrapping_sub(1) != 0)]
    }
}

/// The steps for `order`, or `None` if it is too wide.
pub(super) fn steps(network: &Network, order: &[usize]) -> Option<Vec<NodeStep>> {
    let nodes = network.exits.len();
    let (mut slots, mut bits) = (vec![None; nodes], vec![0; nodes]);
    (slots[SOURCE], slots[SINK]) = (Some(0), Some(1));
    let (mut taken, mut live, mut is_swept) = (0b11, 0, vec![false; nodes]);
    let mut edges_left = [SOURCE, SINK].map(|terminal| network.exits[terminal].len());
    let mut steps = Vec::with_capacity(order.len());
    for &node in order {
        is_swept[node] = true;
        let slot = slots[node].or_else(|| claim(&mut taken, Frontier::SLOTS))?;
        let (own, choices) = (bits[node], Default::default());
        let mut step = NodeStep { slot, own, due: 0, live, fresh: 0, choices };
        live &= !own;
        let onward = || network.exits[node].iter().filter(|exit| !is_swept[exit.to]);
        for &Incidence { to, .. } in onward() {
            slots[to] = Some(slots[to].or_else(|| claim(&mut taken, Frontier::SLOTS))?);
            if bits[to].count_ones() < if to < TERMINALS { 1 } else { 2 } {
                let bit = 1 << claim(&mut live, MOST_BITS)?;
                (bits[to], step.fresh) = (bits[to] | bit, step.fresh | bit);
            }
            if let Some(left) = edges_left.get_mut(to) {
                *left -= 1;
                step.due |= if *left == 0 { bits[to] } else { 0 };
            }
        }
        (taken, live) = (taken & !(1 << slot), live & !step.due);
        let arc = |exit: &Incidence| {
            Some(Onward { edge: exit.edge as u32, slot: slots[exit.to]?, bits: bits[exit.to] })
        };
        step.choices = choices_among(&Vec::from_iter(onward().filter_map(arc)), network);
        steps.push(step);
    }
    Some(steps)
}

/// Takes the lowest free place, if it is below `limit`.
fn claim(taken: &mut u32, limit: u32) -> Option<u8> {
    let place = taken.trailing_ones();
    *taken |= 1 << place;
    (place < limit).then_some(place as u8)
}

fn choices_among(arcs: &[Onward], network: &Network) -> [Vec<Choice>; 3] {
    let choice = |arcs: [Option<Onward>; 2]| {
        let weight =
            arcs.iter().flatten().map(|arc| network.edges[arc.edge as usize].weight()).sum();
        Choice { arcs, weight }
    };
    let mut choices = [vec![choice([None; 2])], vec![], vec![choice([None; 2])]];
    for (nth, &arc) in arcs.iter().enumerate() {
        choices[1].push(choice([Some(arc), None]));
        let partners = arcs[..nth].iter().filter(|other| other.slot != arc.slot);
        choices[0].extend(partners.map(|&other| choice([Some(other), Some(arc)])));
    }
    choices
}

/// What the lengths of two part paths with one frontier differ by a multiple of: 2 on a chessboard.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stride {
    /// The stride is this power of two.
    pub(super) shift: u32,
    /// Every whole path is this long, give or take some strides.
    sample: u32,
}

impl Stride {
    /// The stride divides twice each edge's weight, and the weight of each cycle.
    pub(super) fn of(network: &Network) -> Stride {
        let mut depths = vec![None; network.exits.len()];
        let (mut stack, mut multiples) = (vec![(SOURCE, 0)], 1 << 16);
        while let Some((node, depth)) = stack.pop() {
            if let Some(known) = depths[node] {
                multiples |= known + depth;
                continue;
            }
            depths[node] = Some(depth);
            for exit in &network.exits[node] {
                let weight = network.edges[exit.edge].weight();
                multiples |= 2 * weight;
                stack.push((exit.to, depth + weight));
            }
        }
        Stride { shift: u32::trailing_zeros(multiples), sample: depths[SINK].unwrap_or(0) }
    }

    /// The least length from `least` on that a whole path could have.
    pub(super) fn first_from(self, least: u32) -> u32 {
        least + self.sample.wrapping_sub(least) % (1 << self.shift)
    }
}
