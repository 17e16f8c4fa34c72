//! Following one walk forward through layers that were made backward.

use super::{
    digraph::{Digraph, Layer},
    space::{Shape, States},
};
use crate::{
    grid::Jump,
    limits::{Cost, Lease, Meter, Result},
    numbers::Tally,
};

/// Layers are kept as closely as fits in this, but never fewer than the steps' square root.
const THRIFTY_BYTES: f64 = (64 << 20) as f64;

/// Tells a walk of an exact length, step by step, how many endings each move leaves it.
///
/// Only some layers, the checkpoints, are kept. Those between two are made again when the walk gets
/// there, and then only for the few states that it can reach before the next checkpoint.
pub(crate) struct Checkpoints<T: Tally> {
    tally: T,
    pub(crate) states: States,
    spacing: u64,
    /// Checkpoint `i` is the layer with `i * spacing` steps left.
    kept: Vec<Layer<T::Number>>,
    /// The layer before the first step, which holds the walks from each origin.
    pub(crate) first: Layer<T::Number>,
    left: u64,
    node: usize,
    cone: Option<Cone<T::Number>>,
    _memory: Lease,
}

/// The states and layers from where a walk stood to the next checkpoint.
struct Cone<N> {
    digraph: Digraph,
    /// Those still ahead, the nearest last.
    layers: Vec<Layer<N>>,
    node: usize,
}

impl<T: Tally> Checkpoints<T> {
    /// The cost of [`Checkpoints::new`].
    pub(crate) fn cost(tally: T, shape: Shape) -> Cost {
        let gap = spacing(tally, shape) as f64;
        let bytes_each = tally.bytes(shape.most_bits / 2.0);
        let cone = gap * bytes_each * shape.class.min(2.0 * gap * gap);
        // The walk itself takes two bytes a step.
        let bytes = all_layers(tally, shape) / gap + cone + 2.0 * shape.steps as f64;
        shape.sweeping_cost(tally).and(Cost { units: 0.0, bytes })
    }

    /// Counts the walks. `note` is told each number of steps left, rising, and the first origin's walks.
    pub(crate) fn new(
        tally: T,
        states: States,
        note: impl FnMut(u64, &T::Number),
        meter: &Meter,
    ) -> Result<Self> {
        let shape = states.shape();
        let cost = Self::cost(tally, shape);
        cost.announce(meter)?;
        Self::with_spacing(tally, states, spacing(tally, shape), cost.bytes, note, meter)
    }

    fn with_spacing(
        tally: T,
        states: States,
        spacing: u64,
        bytes: f64,
        mut note: impl FnMut(u64, &T::Number),
        meter: &Meter,
    ) -> Result<Self> {
        let (mut kept, mut first, left) = (Vec::new(), Layer::default(), states.steps);
        let keep = |steps: u64, layer: Layer<T::Number>| {
            note(steps, layer.get(0));
            if steps == left {
                first = layer;
            } else if steps.is_multiple_of(spacing) {
                kept.push(layer);
            }
        };
        states.sweep(tally, keep, meter)?;
        let _memory = meter.keep(bytes)?;
        Ok(Checkpoints { tally, states, spacing, kept, first, left, node: 0, cone: None, _memory })
    }

    /// Puts the walk on `origin` with `steps` left, for which its number must not be zero.
    pub(crate) fn restart(&mut self, origin: usize, steps: u64) {
        (self.left, self.node, self.cone) = (steps, origin, None);
    }

    pub(crate) fn steps_left(&self) -> u64 {
        self.left
    }

    /// The endings after the move of each rank. The walk must have steps left.
    pub(crate) fn branches(
        &mut self,
        meter: &Meter,
    ) -> Result<impl Iterator<Item = &T::Number> + Clone> {
        let next = (self.left - 1) / self.spacing;
        let (gap, checkpoint) = (self.left - next * self.spacing, &self.kept[next as usize]);
        if gap > 1 && self.cone.is_none() {
            self.cone = Some(self.make_cone(gap, checkpoint, meter)?);
        }
        let (digraph, node, later) = match &self.cone {
            Some(Cone { digraph, layers, node }) => (digraph, *node, &layers[layers.len() - 1]),
            None => (&self.states.digraph, self.node, checkpoint),
        };
        Ok(digraph.branches(node, later))
    }

    /// The rank of `jump`, which must be a legal move.
    pub(crate) fn rank(&self, jump: Jump) -> usize {
        self.states.graph.rank(self.states.site(self.node), jump)
    }

    /// Takes a move that has endings.
    pub(crate) fn take(&mut self, rank: usize) -> Jump {
        const KEPT: &str = "a step with endings is in the graph";
        let jump = self.states.jump(self.node, rank);
        self.node = self.states.digraph.follow(self.node, rank).expect(KEPT);
        self.left -= 1;
        self.cone.take_if(|cone| cone.layers.len() == 1);
        if let Some(cone) = &mut self.cone {
            cone.node = cone.digraph.follow(cone.node, rank).expect(KEPT);
            cone.layers.pop();
        }
        jump
    }

    fn make_cone(
        &self,
        gap: u64,
        checkpoint: &Layer<T::Number>,
        meter: &Meter,
    ) -> Result<Cone<T::Number>> {
        let whole = &self.states.digraph;
        let follow = |node: u32, _, rank| whole.follow(node as usize, rank).map(|to| to as u32);
        let (mut digraph, mut nodes) =
            Digraph::explore(vec![self.node as u32], whole.degree(), gap, follow, meter)?;
        digraph.sort_into_classes(&mut nodes);
        let class = digraph.class(gap);
        let last = nodes[class.clone()].iter().map(|&node| checkpoint.get(node as usize).clone());
        let mut layers = vec![Layer::new(class.start, last.collect())];
        let bits = self.states.bits(self.states.steps - self.left);
        for time in (1..gap).rev() {
            let later = &layers[layers.len() - 1];
            layers.push(digraph.step_back(
                self.tally,
                bits,
                digraph.reached(time),
                later,
                meter,
            )?);
        }
        Ok(Cone { digraph, layers, node: 0 })
    }
}

fn all_layers<T: Tally>(tally: T, shape: Shape) -> f64 {
    // A layer's own fields take about as much as eight words.
    shape.visits * tally.bytes(shape.most_bits / 2.0) + 64.0 * shape.steps as f64
}

fn spacing(tally: impl Tally, shape: Shape) -> u64 {
    ((all_layers(tally, shape) / THRIFTY_BYTES).ceil() as u64).min(shape.steps.isqrt()).max(1)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{numbers::Exact, walks::examples::for_random_rules};

    #[test]
    fn layers_made_again_are_those_of_the_sweep() {
        let mut followed = 0;
        for_random_rules(1000, 24, |rules, meter| {
            if rules.rule.forbids_revisits() || rules.lengths.exact().is_none() {
                return;
            }
            let [mut dense, mut sparse] = [1, 2 + rules.lengths.most % 7].map(|spacing| {
                let states = States::explore(rules, meter).unwrap();
                Checkpoints::with_spacing(Exact, states, spacing, 0.0, |_, _| (), meter).unwrap()
            });
            while !dense.first.get(0).is_zero() && dense.steps_left() > 0 {
                let branches = Vec::from_iter(dense.branches(meter).unwrap().cloned());
                // A walk need not ask at every step.
                if dense.steps_left() % 5 != 3 {
                    assert!(sparse.branches(meter).unwrap().eq(&branches), "{rules:?}");
                }
                let mut ranks = (0..branches.len()).cycle().skip(dense.steps_left() as usize);
                let rank = ranks.find(|&rank| !branches[rank].is_zero()).unwrap();
                assert_eq!(dense.take(rank), sparse.take(rank));
                followed += 1;
            }
        });
        assert!(followed > 500, "{followed}");
    }
}
