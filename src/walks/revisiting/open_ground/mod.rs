//! Walks on the plane or in a box, at a cost that follows the goals and not the board.
//!
//! Distance alone tells whether a [`free`] walk can be finished, and nearly does for one with
//! [`no_u_turn`]. The same tests serve for [`landings`]. Those have the four moves, and
//! [`leaps`] the other named sets.

mod free;
mod landings;
mod leaps;
mod metric;
mod no_u_turn;
mod steiner;
#[cfg(test)]
mod tests;

use free::ByDistance;
pub(crate) use leaps::Leaps;
use no_u_turn::WithoutUTurns;

use super::walker::{self, Feasibility, Stepper};
use crate::{
    grid::{Cell, Rect},
    limits::{Meter, Result},
    notation::Walk,
    walks::{
        ground::facts,
        method::{Bid, Landings, Lister, Method, Offer, Walks, Wish},
        rules::{Rule, Rules},
    },
};

/// A goal costs as much here as about this many cells cost a method that stores them.
const CELLS_A_GOAL: f64 = 256.0;

pub(crate) struct OpenGround;

impl Method for OpenGround {
    fn walk<'a>(&self, rules: &'a Rules, wish: &'a Wish) -> Offer<'a, Option<Walk>> {
        has_few_goals(rules).then(|| {
            Bid::at_once(|meter| {
                let (targets, origins) =
                    (targets(rules), [Stepper::origin(rules, rules.start(), rules.steps())]);
                match rules.rule {
                    Rule::Free => walker::walk(
                        rules,
                        &mut ByDistance::new(rules, targets, meter)?,
                        origins,
                        wish,
                        meter,
                    ),
                    _ => walker::walk(
                        rules,
                        &mut *feasibility(rules, targets, meter)?,
                        origins,
                        wish,
                        meter,
                    ),
                }
            })
        })
    }

    fn list<'a>(&self, rules: &'a Rules, after: Option<&'a Walk>) -> Offer<'a, Walks> {
        has_few_goals(rules).then(|| {
            Bid::at_once(move |meter| {
                let origins = [Stepper::origin(rules, rules.start(), rules.steps())];
                Lister::walks(feasibility(rules, targets(rules), meter)?, origins, after, meter)
            })
        })
    }

    fn reach<'a>(&self, rules: &'a Rules) -> Offer<'a, Landings> {
        has_few_goals(rules).then(|| {
            Bid::at_once(|meter| {
                landings::all(rules, feasibility(rules, vec![rules.start()], meter)?, meter)
            })
        })
    }
}

fn has_few_goals(rules: &Rules) -> bool {
    let goals = rules.goals.len() as f64;
    goals <= 1.0
        || goals * goals.min(CELLS_A_GOAL)
            <= Rect::around(rules.start(), rules.steps(), &rules.board).area()
}

/// The planner asks no method if there are ends and none is in reach.
fn targets(rules: &Rules) -> Vec<Cell> {
    facts::ends_in_reach(rules).collect()
}

/// The test for walks to `targets`, which are sorted and share a colour, or to anywhere if there are none.
fn feasibility(rules: &Rules, targets: Vec<Cell>, meter: &Meter) -> Result<Box<dyn Feasibility>> {
    Ok(match rules.rule {
        Rule::Free => Box::new(ByDistance::new(rules, targets, meter)?),
        _ => Box::new(WithoutUTurns::new(rules, &targets, meter)?),
    })
}
