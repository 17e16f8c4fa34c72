//! Counts among the first walks of a list.

use dashu_int::{IBig, UBig, ops::UnsignedAbs};

use crate::{
    grid::Move,
    limits::{Meter, Result},
    notation::Walk,
    walks::{
        counting::{
            arithmetic::exact::Exact,
            cost::Cost,
            general::ladder::Ladder,
            region::Region,
            totals::{self, Method},
        },
        task::{Position, Task},
        trail::Trail,
    },
};

/// The walks that begin as the least one does, for the length of a stem.
///
/// They open the list, so a walk's number among them is its number in the whole list. Only their
/// tails need counting.
pub(super) struct Opening<'a> {
    task: Task<'a>,
    stem: Vec<Move>,
    len: UBig,
    /// Counts the tails, unless a closed form for each step costs less.
    ladder: Option<Ladder<Exact>>,
}

impl<'a> Opening<'a> {
    pub(super) fn new(task: &Task<'a>, least: &Walk, stem: u64, meter: &Meter) -> Result<Self> {
        let stem: Vec<Move> = least.moves().take(stem as usize).collect();
        let cell = stem.iter().fold(task.start, |cell, &step| cell.step(step));
        let fork = Position { cell, last: stem.last().copied(), taken: stem.len() as u64 };
        let tail = rest_of(task, fork);
        let region = Region::new(&tail, meter)?;
        // Each step asks about two or three of its moves, and on average half the steps are left.
        let by_formula = Method::cheapest_formula(&tail, &region)
            .map(|(_, cost)| cost.repeated(tail.steps as f64))
            .filter(|cost| cost.burden() < Ladder::cost(Exact, &tail, &region).burden());
        let (len, ladder) = match by_formula {
            Some(cost) => (Self::begin_by_formula(task, fork, cost, meter)?, None),
            None => {
                let mut len = IBig::ZERO;
                let note = |walks: &IBig| len.clone_from(walks);
                let ladder = Ladder::new(Exact, &tail, fork.last, &region, note, meter)?;
                (len.unsigned_abs(), Some(ladder))
            }
        };
        Ok(Opening { task: task.clone(), stem, len, ladder })
    }

    fn begin_by_formula(task: &Task, fork: Position, cost: Cost, meter: &Meter) -> Result<UBig> {
        cost.announce(meter)?;
        endings_by_formula(task, fork, meter)
    }

    pub(super) fn len(&self) -> &UBig {
        &self.len
    }

    /// Whether a trail is still on the stem, given that it was before its last move.
    pub(super) fn is_on_stem(&self, at: Position) -> bool {
        at.taken == 0 || at.last == self.stem.get(at.taken as usize - 1).copied()
    }

    /// The walks that begin with `trail`. All but its last move must follow on from earlier trails.
    pub(super) fn count(&mut self, trail: &Trail, meter: &Meter) -> Result<UBig> {
        let (at, moves) = (trail.end(), trail.moves());
        if moves.len() <= self.stem.len() {
            return Ok(if self.is_on_stem(at) { self.len.clone() } else { UBig::ZERO });
        }
        let Some(ladder) = &mut self.ladder else {
            return endings_by_formula(&self.task, at, meter);
        };
        let followed = (self.task.steps - ladder.steps_left()) as usize;
        moves[followed..moves.len() - 1].iter().for_each(|&step| ladder.take(step));
        Ok(ladder.branches(meter)?[moves[moves.len() - 1].index()].unsigned_abs())
    }
}

/// What is left of `task` at a position, but for the turn that its last move may forbid.
fn rest_of<'a>(task: &Task<'a>, at: Position) -> Task<'a> {
    Task { start: at.cell, steps: task.steps - at.taken, ..task.clone() }
}

fn endings_by_formula(task: &Task, at: Position, meter: &Meter) -> Result<UBig> {
    let rest = rest_of(task, at);
    let region = Region::new(&rest, meter)?;
    let (formula, _) = Method::cheapest_formula(&rest, &region).expect("the task has a formula");
    let walks = formula.exact(&rest, &region, meter)?;
    // The only formula that forbids turns has no goal, so its four first moves are alike.
    let is_turning = at.last.is_some() && rest.steps > 0;
    Ok(if is_turning { walks * totals::later_moves(task) / 4u8 } else { walks })
}
