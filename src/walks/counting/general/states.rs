//! The states that a task's walks pass through, as its rules define them.

use std::ops::Range;

use super::graph::{Graph, Layer, UNITS_A_LAYER, side};
use crate::{
    grid::{Cell, Move},
    limits::{Meter, Result},
    walks::{
        counting::{
            arithmetic::Tally,
            cost::Cost,
            region::{Region, bits_a_step},
        },
        rule::Rule,
        task::{Position, Task},
    },
};

/// All that a walk's future depends on, besides its steps left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct State {
    cell: Cell,
    /// Kept only if it forbids a move.
    last: Option<Move>,
    must_stop: bool,
}

impl State {
    pub(crate) fn new(task: &Task, at: Position) -> State {
        let forbids = |last| Move::ALL.iter().any(|&step| !task.rule.allows_turn(Some(last), step));
        let must_stop = at.taken > 0 && !task.may_pass(at.cell);
        State { cell: at.cell, last: at.last.filter(|&last| forbids(last)), must_stop }
    }

    /// Takes `step` as if it were the last, which may enter a goal.
    fn follow(self, task: &Task, step: Move) -> Option<State> {
        let from = Position { cell: self.cell, last: self.last, taken: task.steps - 1 };
        let to = task.advance(from, step, |_| false).ok().filter(|_| !self.must_stop)?;
        Some(State::new(task, to))
    }
}

/// About how many states share a cell.
pub(crate) fn states_a_cell(rule: Rule) -> f64 {
    if rule == Rule::Free { 1.0 } else { 4.0 }
}

/// The graph of a task's states, without those that are too far from its ends.
pub(crate) struct States {
    pub(crate) graph: Graph,
    pub(crate) steps: u64,
    bits_a_step: f64,
    most_bits: f64,
    /// For each node, the last time at which it or one before it can still reach an end.
    deadlines: [Vec<u64>; 2],
    /// Whether a walk may end on each node of the last step's side.
    ends: Vec<bool>,
}

impl States {
    /// The estimated cost of [`States::explore`].
    pub(crate) fn exploring_cost(task: &Task, region: &Region) -> Cost {
        let states = region.cells * states_a_cell(task.rule);
        Cost { units: states * Graph::UNITS_A_NODE, bytes: states * Graph::BYTES_A_NODE }
    }

    /// The estimated cost of exploring and then [`States::sweep`].
    pub(crate) fn sweeping_cost(tally: impl Tally, task: &Task, region: &Region) -> Cost {
        let sums = region.visits(task) * states_a_cell(task.rule);
        let middle_bits = region.most_bits / 2.0;
        let units = sums * tally.units_a_sum(middle_bits) + task.steps as f64 * UNITS_A_LAYER;
        Self::exploring_cost(task, region).and(Cost { units, bytes: 0.0 })
    }

    /// The states of the task's walks, if they follow on from the move `last`.
    pub(crate) fn explore(
        task: &Task,
        last: Option<Move>,
        region: &Region,
        meter: &Meter,
    ) -> Result<States> {
        let deadline =
            |state: &State| task.steps.checked_sub(region.fewest_steps_from(state.cell)?);
        let follow = |state: State, depth, step| {
            state.follow(task, step).filter(|next| deadline(next) > Some(depth))
        };
        let origin = State::new(task, Position { last, ..task.origin() });
        let (graph, states) = Graph::explore(origin, task.steps, follow, meter)?;
        let ends = states[side(task.steps)].iter().map(|state| task.may_end(state.cell)).collect();
        let deadlines = states.map(|states| {
            let latest = states.iter().scan(0, |latest, state| {
                *latest = deadline(state).unwrap_or(0).max(*latest);
                Some(*latest)
            });
            latest.collect()
        });
        Ok(States {
            graph,
            steps: task.steps,
            bits_a_step: bits_a_step(task.rule),
            most_bits: region.most_bits,
            deadlines,
            ends,
        })
    }

    /// A stretch of nodes that holds every one that a valid walk is on at `time`.
    pub(crate) fn live(&self, time: u64) -> Range<usize> {
        let first = self.deadlines[side(time)].partition_point(|&deadline| deadline < time);
        first..self.graph.reached(time).max(first)
    }

    /// About the binary digits in a count of the endings at `time`.
    pub(crate) fn bits(&self, time: u64) -> f64 {
        self.most_bits.min((self.steps - time) as f64 * self.bits_a_step)
    }

    /// The layer with no steps left.
    pub(crate) fn last_layer<T: Tally>(&self, tally: T) -> Layer<T::Number> {
        let endings = |&may_end: &bool| if may_end { tally.one() } else { T::Number::default() };
        Layer::new(0, self.ends.iter().map(endings).collect())
    }

    /// Makes every layer, last first, and hands each to `take` with its time. Gives the count.
    pub(crate) fn sweep<T: Tally>(
        &self,
        tally: T,
        mut take: impl FnMut(u64, Layer<T::Number>),
        meter: &Meter,
    ) -> Result<T::Number> {
        let mut later = self.last_layer(tally);
        for time in (0..self.steps).rev() {
            let layer = self.graph.step_back(
                tally,
                self.bits(time),
                time,
                self.live(time),
                &later,
                meter,
            )?;
            take(time + 1, std::mem::replace(&mut later, layer));
        }
        let count = later.get(0).clone();
        take(0, later);
        Ok(count)
    }
}
