//! The least walk with no U-turn through waypoints, at a cost that is free of its length.
//!
//! Up to the last waypoint, a move is taken to fit if the fewest steps after it are not too many.
//! Every move of a valid walk passes that test. So if the least such moves come to a valid walk, it is
//! the least. They nearly always do, since spare steps are spent as early as they can be.

use super::no_u_turn::{WithoutUTurns, last_move, onward};
use crate::{
    grid::{Cell, Jump, Move, Rect},
    limits::{Cost, Meter, Result},
    notation::Walk,
    walks::{
        ground::facts,
        method::{Bid, Endings, Method, Offer, Position, Wish},
        revisiting::walker::{EmptyBands, Feasibility, Stepper, least},
        rules::{Demands, Rules},
    },
};

const NEVER: u64 = u64::MAX / 2;
/// Farther than this from a target's row or column, the bound on open ground only follows distance.
const CLEARANCE: i64 = 3;

pub(crate) struct ThroughWaypoints;

impl Method for ThroughWaypoints {
    fn walk<'a>(&self, rules: &'a Rules, wish: &'a Wish) -> Offer<'a, Option<Walk>> {
        let attempt = |meter: &Meter| Ok(through(rules, meter)?.map(Some));
        wish.seed.is_none().then(|| Bid::attempt(Cost::NONE, attempt).last())
    }
}

/// `None` proves nothing.
fn through(rules: &Rules, meter: &Meter) -> Result<Option<Walk>> {
    let (plain, goals) =
        (&rules.keeping(Demands::NO_U_TURN), Vec::from_iter(facts::ends_in_reach(rules)));
    let waypoints = &rules.waypoints[usize::from(rules.waypoints[0] == rules.start())..];
    let mut legs = vec![LegBound::new(plain, goals.clone(), [0; 4])];
    for (nth, &waypoint) in waypoints.iter().rev().enumerate() {
        // The last waypoint may also be the end, but one visit does not count for two waypoints.
        let fewest = if nth == 0 { LegBound::fewest } else { LegBound::fewest_after_a_step };
        legs.push(LegBound::new(
            plain,
            vec![waypoint],
            Move::ALL.map(|last| fewest(&legs[nth], waypoint, last)),
        ));
    }
    let mut walk = Walk::default().with_start(Some(rules.start()));
    let mut at = Stepper::origin(plain, rules.start(), rules.steps());
    for leg in legs[1..].iter_mut().rev() {
        let Some(longer) = least::finish(leg, walk, at, meter)? else { return Ok(None) };
        let rest = plain.after(&longer);
        let end = Stepper::origin(&rest, rest.start(), rest.steps());
        if !leg.has_arrived(end) || end.left == at.left {
            return Ok(None);
        }
        (walk, at) = (longer, end);
    }
    // The test of each leg has left enough steps for the rest, so with none left the walk is on an end.
    least::finish(&mut WithoutUTurns::new(plain, &goals, meter)?, walk, at, meter)
}

/// Bounds the steps that are left, for a walk on its way to some targets.
struct LegBound {
    stepper: Stepper,
    /// Sorted. With none, every cell is one.
    targets: Vec<Cell>,
    /// The fewest steps that are left on a target, by the move onto it.
    onward: [u64; 4],
    bands: EmptyBands,
}

impl LegBound {
    fn new(rules: &Rules, targets: Vec<Cell>, onward: [u64; 4]) -> LegBound {
        let bands = EmptyBands::between(rules, &targets, CLEARANCE);
        LegBound { stepper: Stepper::new(rules), targets, onward, bands }
    }

    /// No walk that came to `cell` by `last` ends in fewer steps.
    fn fewest(&self, cell: Cell, last: Move) -> u64 {
        if self.targets.is_empty() || self.targets.binary_search(&cell).is_ok() {
            return self.onward[last.index()];
        }
        let arrivals = self
            .targets
            .iter()
            .flat_map(|&target| Move::ALL.map(|step| (target.step(step.opposite()), step)));
        arrivals
            .map(|(before, step)| {
                on_the_plane(cell, last, before, step) + 1 + self.onward[step.index()]
            })
            .fold(NEVER, u64::min)
    }

    fn fewest_after_a_step(&self, cell: Cell, last: Move) -> u64 {
        onward(last).map(|step| 1 + self.fewest(cell.step(step), step)).fold(NEVER, u64::min)
    }
}

/// The fewest steps between two cells of the plane, for a walk that came by `last` and goes on by `next`.
fn on_the_plane(from: Cell, last: Move, to: Cell, next: Move) -> u64 {
    let (barred_first, barred_last) = (last.opposite(), next.opposite());
    let needs = |step: Move| from.progress(step, to).max(0);
    let needed = || Move::ALL.into_iter().filter(|&step| needs(step) > 0);
    // A shortest route may begin and end with any moves that it needs, and with the same if it has two, or just that one.
    let has_both = |first, last| first != last || needs(first) > 1 || from.distance(to) == 1;
    let is_direct = needed().any(|first| {
        first != barred_first && needed().any(|last| last != barred_last && has_both(first, last))
    });
    match from.distance(to) {
        0 => 4 * u64::from(next == barred_first),
        distance => distance + 2 * u64::from(!is_direct),
    }
}

impl Endings for LegBound {
    fn choices(&self, _: Position) -> usize {
        self.stepper.choices()
    }

    fn step(&mut self, from: Position, choice: usize) -> Option<(Jump, Position)> {
        self.stepper.step(from, choice)
    }

    fn fits(&mut self, at: Position, _: &Meter) -> Result<bool> {
        Ok(last_move(at).is_none_or(|last| self.fewest(at.cell, last) <= at.left))
    }
}

impl Feasibility for LegBound {
    fn distance(&mut self, _: Position, _: &Meter) -> Result<u64> {
        Ok(0)
    }

    fn steady_from(&self) -> u64 {
        0
    }

    fn clear_laps(&self, lap: Rect, drift: Cell) -> u64 {
        self.bands.clear_laps(lap, drift)
    }

    fn has_arrived(&self, at: Position) -> bool {
        self.targets == [at.cell]
    }
}
