//! All that a sweep needs to know at each node, worked out once.

use super::{
    mates::{Frontier, Slot},
    network::{Incidence, Network, SINK, SOURCE, TERMINALS},
};

/// The degrees of the waiting nodes. A node gets a bit for each of its first two edges to swept
/// nodes, a terminal for its first alone, and its degree is how many of its bits are set.
///
/// For an induced path a node gets both bits at once. The higher alone says that it is *barred*: a
/// swept node of the path touches it, and has no edge to it.
pub(super) type Degrees = u32;

/// The bounds keep a byte for each value of [`Degrees`], at every node.
const MOST_BITS: u32 = 24;

/// An edge from the node being swept to one that is waiting.
#[derive(Clone, Copy, Debug)]
struct Onward {
    edge: u32,
    slot: Slot,
    bits: Degrees,
    /// Whether the path must take it, if it has both its nodes.
    touches: bool,
}

/// The bit that is set first.
#[inline]
fn lowest(bits: Degrees) -> Degrees {
    bits & bits.wrapping_neg()
}

/// Some edges that the path may take onward from a node.
#[derive(Clone, Copy, Debug)]
pub(super) struct Choice {
    arcs: [Option<Onward>; 2],
    pub(super) weight: u32,
    /// The lower and the higher bits of the nodes that it bars.
    unentered: Degrees,
    barred: Degrees,
}

impl Choice {
    #[inline]
    pub(super) fn edges(&self) -> impl Iterator<Item = u32> {
        self.arcs.iter().flatten().map(|arc| arc.edge)
    }

    /// The bits of the nodes that it leads to, or bars.
    pub(super) fn bits(&self) -> Degrees {
        self.arcs.iter().flatten().fold(self.unentered | self.barred, |bits, arc| bits | arc.bits)
    }
}

/// The sweeping of one node.
#[derive(Debug, Default)]
pub(super) struct NodeStep {
    slot: Slot,
    /// The node's own bits, which are free again afterwards.
    pub(super) own: Degrees,
    /// The bits of the terminals that have their last edge here. They too are then free.
    pub(super) due: Degrees,
    /// The bits in use before the step, and those that it gives out.
    pub(super) live: Degrees,
    pub(super) fresh: Degrees,
    /// The choices for a node that has no edge so far, one, or two, and for one that is barred.
    pub(super) choices: [Vec<Choice>; 4],
    /// After the step, the higher bits of the nodes that can be barred.
    pub(super) bars: Degrees,
    /// After the step, the lower bits of each two waiting nodes that touch.
    touching: Vec<Degrees>,
    is_induced: bool,
}

impl NodeStep {
    /// The degrees after `choice`, if they allow it.
    #[inline]
    pub(super) fn degrees_after(&self, before: Degrees, choice: &Choice) -> Option<Degrees> {
        let mut degrees = before & !self.own;
        for arc in choice.arcs.iter().flatten() {
            let free = arc.bits & !degrees;
            if free == 0 || degrees & arc.bits & self.bars != 0 {
                return None;
            }
            degrees |= lowest(free);
        }
        (degrees & (self.due | choice.unentered) == self.due)
            .then_some(degrees & !self.due | choice.barred)
    }

    /// Whether a path that ends here, with these degrees after the step, touches itself.
    pub(super) fn leaves_a_touch(&self, degrees: Degrees) -> bool {
        self.touching.iter().any(|pair| pair & !degrees == 0)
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

    /// Which of the lists of choices these degrees leave the node.
    #[inline]
    pub(super) fn case(&self, degrees: Degrees) -> usize {
        let own = degrees & self.own;
        let is_barred = self.is_induced && own != 0 && own & lowest(self.own) == 0;
        if is_barred { 3 } else { usize::from(own != 0) + usize::from(own != lowest(own)) }
    }

    #[inline]
    pub(super) fn choices(&self, degrees: Degrees) -> &[Choice] {
        &self.choices[self.case(degrees)]
    }
}

/// The steps for `order`, or `None` if it is too wide.
pub(super) fn steps(network: &Network, order: &[usize]) -> Option<Vec<NodeStep>> {
    let nodes = network.exits.len();
    let (mut slots, mut bits) = (vec![None; nodes], vec![0; nodes]);
    (slots[SOURCE], slots[SINK]) = (Some(0), Some(1));
    let (mut taken, mut live, mut is_swept) = (0b11, 0, vec![false; nodes]);
    let mut edges_left = [SOURCE, SINK].map(|terminal| network.exits[terminal].len());
    let (mut steps, is_induced) = (Vec::with_capacity(order.len()), network.is_induced);
    let (mut bars, mut touching) = (0, Vec::<Degrees>::new());
    for &node in order {
        is_swept[node] = true;
        let slot = slots[node].or_else(|| claim(&mut taken, Frontier::SLOTS))?;
        let mut step = NodeStep { slot, own: bits[node], live, is_induced, ..NodeStep::default() };
        (live, bars) = (live & !step.own, bars & !step.own);
        touching.retain(|pair| pair & step.own == 0);
        let onward = || network.exits[node].iter().filter(|exit| !is_swept[exit.to]);
        for &Incidence { to, .. } in onward() {
            slots[to] = Some(slots[to].or_else(|| claim(&mut taken, Frontier::SLOTS))?);
            if is_induced && to >= TERMINALS && bits[to] == 0 {
                let [low, high] = [claim(&mut live, MOST_BITS)?, claim(&mut live, MOST_BITS)?];
                bits[to] = 1 << low | 1 << high;
                (step.fresh, bars) = (step.fresh | bits[to], bars | 1 << high);
                let is_waiting = |node: usize| !is_swept[node] && bits[node] != 0;
                let beside = network.exits[to].iter();
                let beside =
                    beside.filter(|exit| network.touches(exit.edge) && is_waiting(exit.to));
                touching.extend(beside.map(|exit| 1 << low | lowest(bits[exit.to])));
            } else if bits[to].count_ones() < if to < TERMINALS { 1 } else { 2 } {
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
            let (edge, touches) = (exit.edge as u32, network.touches(exit.edge));
            Some(Onward { edge, slot: slots[exit.to]?, bits: bits[exit.to], touches })
        };
        step.choices = choices_among(&Vec::from_iter(onward().filter_map(arc)), network);
        steps.push(NodeStep { bars, touching: touching.clone(), ..step });
    }
    Some(steps)
}

/// Takes the lowest free place, if it is below `limit`.
fn claim(taken: &mut u32, limit: u32) -> Option<u8> {
    let place = taken.trailing_ones();
    *taken |= 1 << place;
    (place < limit).then_some(place as u8)
}

fn choices_among(arcs: &[Onward], network: &Network) -> [Vec<Choice>; 4] {
    let skip = Choice { arcs: [None; 2], weight: 0, unentered: 0, barred: 0 };
    let choice = |taken: [Option<Onward>; 2]| {
        let mut choice = Choice { arcs: taken, ..skip };
        for arc in arcs {
            if taken.iter().flatten().any(|taken| taken.edge == arc.edge) {
                choice.weight += network.edges[arc.edge as usize].weight();
            } else if arc.touches {
                choice.unentered |= lowest(arc.bits);
                choice.barred |= arc.bits - lowest(arc.bits);
            }
        }
        choice
    };
    let barred = Vec::from_iter(network.is_induced.then_some(skip));
    let mut choices = [vec![skip], vec![], vec![choice([None; 2])], barred];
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
