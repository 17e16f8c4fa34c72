//! Following one walk forward through layers that were made backward.

use super::{
    graph::{Graph, Layer, UNITS_A_LAYER, side},
    states::{States, states_a_cell},
};
use crate::{
    grid::Move,
    limits::{Meter, Result},
    walks::{
        counting::{arithmetic::Tally, cost::Cost, region::Region},
        task::Task,
    },
};

/// Layers are kept as closely as fits in this, but never fewer than the steps' square root.
const THRIFTY_BYTES: f64 = (64 << 20) as f64;
/// The cost of a sweep is measured at about this many of its layers.
const LAYERS_MEASURED: u64 = 1024;

/// Tells a walk, step by step, how many endings each move leaves it.
///
/// Only some layers, the rungs, are kept. Those between two rungs are made again when the walk
/// gets there, and then only for the few states that it can reach before the next rung.
pub(crate) struct Ladder<T: Tally> {
    tally: T,
    states: States,
    spacing: u64,
    /// Rung `i` is the layer with `i * spacing` steps left.
    rungs: Vec<Layer<T::Number>>,
    time: u64,
    node: u32,
    cone: Option<Cone<T::Number>>,
}

/// The states and layers from where a walk stood to the next rung.
struct Cone<N> {
    graph: Graph,
    /// Those still ahead, the nearest last.
    layers: Vec<Layer<N>>,
    time: u64,
    node: u32,
}

impl<T: Tally> Ladder<T> {
    /// The estimated cost of [`Ladder::new`].
    pub(crate) fn cost(tally: T, task: &Task, region: &Region) -> Cost {
        let bytes_each = tally.bytes(region.most_bits / 2.0);
        let all_layers = region.visits(task) * states_a_cell(task.rule) * bytes_each;
        // The walk itself takes a byte a step.
        let bytes = all_layers / spacing(all_layers, task.steps) as f64 + task.steps as f64;
        States::sweeping_cost(tally, task, region).and(Cost { units: 0.0, bytes })
    }

    /// Counts the walks that follow on from the move `last`.
    ///
    /// `note` is told the walks from the start for each length of the steps' parity, rising.
    pub(crate) fn new(
        tally: T,
        task: &Task,
        last: Option<Move>,
        region: &Region,
        note: impl FnMut(&T::Number),
        meter: &Meter,
    ) -> Result<Ladder<T>> {
        Self::cost(tally, task, region).announce(meter)?;
        let states = States::explore(task, last, region, meter)?;
        let spacing = Self::announce(tally, &states, meter)?;
        Self::with_spacing(tally, states, spacing, note, meter)
    }

    fn with_spacing(
        tally: T,
        states: States,
        spacing: u64,
        mut note: impl FnMut(&T::Number),
        meter: &Meter,
    ) -> Result<Ladder<T>> {
        let mut rungs = Vec::new();
        let keep = |time, layer: Layer<T::Number>| {
            if side(time) == 0 {
                note(layer.get(0));
            }
            if (states.steps - time).is_multiple_of(spacing) {
                rungs.push(layer);
            }
        };
        states.sweep(tally, keep, meter)?;
        Ok(Ladder { tally, states, spacing, rungs, time: 0, node: 0, cone: None })
    }

    /// Plans the sweep, now that the states are known, and chooses the spacing of the rungs.
    fn announce(tally: T, states: &States, meter: &Meter) -> Result<u64> {
        // An odd stride meets both sides.
        let stride = (states.steps / LAYERS_MEASURED) | 1;
        let (mut units, mut all_layers, mut widest) = (0.0, 0.0, 0.0f64);
        for time in (0..=states.steps / stride).map(|place| place * stride) {
            let (nodes, bits) = (states.live(time).len() as f64, states.bits(time));
            let bytes = nodes * tally.bytes(bits) + size_of::<Layer<T::Number>>() as f64;
            units += (nodes * tally.units_a_sum(bits) + UNITS_A_LAYER) * stride as f64;
            (all_layers, widest) = (all_layers + bytes * stride as f64, widest.max(bytes));
        }
        let spacing = spacing(all_layers, states.steps);
        let (gap, nodes) = (spacing as f64, (states.graph.len(0) + states.graph.len(1)) as f64);
        let cone = gap * widest.min(2.0 * gap * gap * tally.bytes(states.bits(0)));
        let graph = nodes * Graph::BYTES_A_NODE / 4.0;
        let bytes = graph + all_layers / gap + 2.0 * widest + cone + states.steps as f64;
        Cost { units, bytes }.announce(meter).map(|()| spacing)
    }

    /// Puts the walk on the start with `steps` left: the task's own, or an even number fewer.
    pub(crate) fn restart(&mut self, steps: u64) {
        (self.time, self.node, self.cone) = (self.states.steps - steps, 0, None);
    }

    pub(crate) fn steps_left(&self) -> u64 {
        self.states.steps - self.time
    }

    /// The endings after each of [`Move::ALL`]. The walk must have steps left.
    pub(crate) fn branches(&mut self, meter: &Meter) -> Result<[&T::Number; 4]> {
        let rung = (self.steps_left() - 1) / self.spacing;
        let gap = self.steps_left() - rung * self.spacing;
        if gap > 1 && self.cone.is_none() {
            self.cone = Some(self.make_cone(gap, &self.rungs[rung as usize], meter)?);
        }
        Ok(match &self.cone {
            Some(Cone { graph, layers, time, node }) => {
                graph.branches(*time, *node as usize, &layers[layers.len() - 1])
            }
            None => self.states.graph.branches(
                self.time,
                self.node as usize,
                &self.rungs[rung as usize],
            ),
        })
    }

    /// Takes a step that has endings.
    pub(crate) fn take(&mut self, step: Move) {
        const KEPT: &str = "a step with endings is in the graph";
        self.node = self.states.graph.follow(self.time, self.node, step).expect(KEPT);
        self.time += 1;
        self.cone.take_if(|cone| cone.layers.len() == 1);
        if let Some(cone) = &mut self.cone {
            cone.node = cone.graph.follow(cone.time, cone.node, step).expect(KEPT);
            cone.time += 1;
            cone.layers.pop();
        }
    }

    fn make_cone(
        &self,
        gap: u64,
        rung: &Layer<T::Number>,
        meter: &Meter,
    ) -> Result<Cone<T::Number>> {
        let follow = |node, depth, step| self.states.graph.follow(self.time + depth, node, step);
        let (graph, nodes) = Graph::explore(self.node, gap, follow, meter)?;
        let on_rung = nodes[side(gap)].iter().map(|&node| rung.get(node).clone());
        let mut layers = vec![Layer::new(0, on_rung.collect())];
        let bits = self.states.bits(self.time);
        for time in (1..gap).rev() {
            let (nodes, later) = (0..graph.reached(time), &layers[layers.len() - 1]);
            layers.push(graph.step_back(self.tally, bits, time, nodes, later, meter)?);
        }
        Ok(Cone { graph, layers, time: 0, node: 0 })
    }
}

fn spacing(all_layers: f64, steps: u64) -> u64 {
    ((all_layers / THRIFTY_BYTES).ceil() as u64).min(steps.isqrt()).max(1)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::walks::counting::{arithmetic::exact::Exact, examples::for_random_tasks};

    #[test]
    fn layers_made_again_are_those_of_the_sweep() {
        for_random_tasks(200, 30, |task, region, meter| {
            let states = || States::explore(task, None, region, meter).unwrap();
            let [mut dense, mut sparse] = [1, 2 + task.steps % 7].map(|spacing| {
                Ladder::with_spacing(Exact, states(), spacing, |_| (), meter).unwrap()
            });
            for time in 0..task.steps as usize {
                let branches = dense.branches(meter).unwrap();
                // A walk need not ask at every step.
                if time % 5 != 3 {
                    assert_eq!(sparse.branches(meter).unwrap(), branches, "{task:?}");
                }
                let mut moves = (time..time + 4).map(|place| Move::ALL[place % 4]);
                let Some(step) = moves.find(|step| !branches[step.index()].is_zero()) else {
                    break;
                };
                dense.take(step);
                sparse.take(step);
            }
        });
    }
}
