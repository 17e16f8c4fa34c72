//! Counts among the first walks of a list.

use dashu_int::{UBig, ops::UnsignedAbs};

use crate::{
    grid::Move,
    limits::{Meter, Result},
    notation::Walk,
    numbers::Exact,
    walks::{
        counts::{Unconstrained, power::Power},
        general::{
            Graph,
            tables::{Checkpoints, States},
        },
        square::{
            counts::Formula,
            extent::Extent,
            task::{BasicRule, Position, Task},
            trail::Trail,
        },
    },
};

const UNITS_A_STEP: u64 = 4;

/// The walks that begin as the least one does, for the length of a prefix.
///
/// They open the list, so a walk's number among them is its number in the whole list. Only their
/// tails need counting.
pub(super) struct SharedPrefix {
    task: Task,
    prefix: Vec<Move>,
    len: UBig,
    /// Counts the tails, unless a closed form for each step costs less.
    layers: Option<Checkpoints<Exact>>,
}

impl SharedPrefix {
    pub(super) fn new(task: &Task, least: &Walk, prefix: u64, meter: &Meter) -> Result<Self> {
        let moves = least.moves().take(prefix as usize);
        let (mut prefix, mut cell) = (Vec::with_capacity(prefix as usize), task.start);
        for step in moves {
            meter.spend(UNITS_A_STEP)?;
            prefix.push(step);
            cell = cell.step(step);
        }
        let fork = Position { cell, last: prefix.last().copied(), taken: prefix.len() as u64 };
        let tail = rest_of(task, fork);
        let extent = Extent::new(&tail, meter)?;
        // Each step asks about two or three of its moves, and on average half the steps are left.
        let by_formula = match power(&tail) {
            Some(power) => Some(power.cost(tail.steps, None)),
            // Under no-U-turn, the formula would not know of the move before.
            None if task.rule == BasicRule::Free => Formula::of(&tail, None).map(|sum| sum.cost),
            None => None,
        };
        let by_layers = Checkpoints::cost(Exact, extent.shape(&tail));
        let (len, layers) = match by_formula.map(|cost| cost.repeated(tail.steps as f64)) {
            Some(cost) if cost.burden() < by_layers.burden() => {
                cost.announce(meter)?;
                (endings_by_formula(task, fork, meter)?, None)
            }
            _ => {
                by_layers.announce(meter)?;
                let states = States::on(
                    Graph::new(&tail.rules(), meter)?,
                    fork.last.map(Into::into),
                    meter,
                )?;
                let layers = Checkpoints::new(Exact, states, |_, _| (), meter)?;
                (layers.first.get(0).unsigned_abs(), Some(layers))
            }
        };
        Ok(SharedPrefix { task: task.clone(), prefix, len, layers })
    }

    pub(super) fn len(&self) -> &UBig {
        &self.len
    }

    /// Whether a trail is still on the prefix, given that it was before its last move.
    pub(super) fn is_on_prefix(&self, at: Position) -> bool {
        at.taken == 0 || at.last == self.prefix.get(at.taken as usize - 1).copied()
    }

    /// The walks that begin with `trail`. All but its last move must follow on from earlier trails.
    pub(super) fn count(&mut self, trail: &Trail, meter: &Meter) -> Result<UBig> {
        let (at, moves) = (trail.end(), trail.moves());
        if moves.len() <= self.prefix.len() {
            return Ok(if self.is_on_prefix(at) { self.len.clone() } else { UBig::ZERO });
        }
        let Some(layers) = &mut self.layers else {
            return endings_by_formula(&self.task, at, meter);
        };
        let followed = (self.task.steps - layers.steps_left()) as usize;
        for &step in &moves[followed..moves.len() - 1] {
            layers.take(layers.rank(step.into()));
        }
        let rank =
            self.task.order.moves().iter().take_while(|&&step| Some(step) != at.last).count();
        Ok(layers.branches(meter)?.nth(rank).map_or(UBig::ZERO, UnsignedAbs::unsigned_abs))
    }
}

/// What is left of `task` at a position, but for the turn that its last move may forbid.
fn rest_of(task: &Task, at: Position) -> Task {
    Task { start: at.cell, steps: task.steps - at.taken, ..task.clone() }
}

fn power(task: &Task) -> Option<Power> {
    Power::of(Unconstrained::of(&task.rules())?)
}

fn endings_by_formula(task: &Task, at: Position, meter: &Meter) -> Result<UBig> {
    let rest = rest_of(task, at);
    match power(&rest) {
        Some(power) if at.last.is_some() => power.endings(rest.steps, meter),
        Some(power) => power.count(rest.steps.into(), None, meter),
        None => Formula::of(&rest, None).expect("the task has a formula").count(meter),
    }
}
