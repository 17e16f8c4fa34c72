//! Every cell that a walk can end on.
//!
//! A walk is as valid backward as forward, so one test of feasibility, with the start as its
//! target, serves every landing.

use crate::{
    grid::{Cell, Move, Rect},
    limits::{Meter, Result},
    notation::Walk,
    walks::{
        ground::facts,
        method::Landings,
        revisiting::walker::{Feasibility, Stepper, least},
        rules::{Rule, Rules},
    },
};

const UNITS_A_CANDIDATE: u64 = 200;

pub(super) fn all(
    rules: &Rules,
    mut homeward: Box<dyn Feasibility>,
    meter: &Meter,
) -> Result<Landings> {
    let (mut candidates, rules) = (candidates(rules, meter)?, rules.clone());
    Ok(Landings::Leads(Box::new(move |meter: &Meter| {
        for cell in candidates.by_ref().filter(|&cell| rules.board.is_open(cell)) {
            meter.spend(UNITS_A_CANDIDATE)?;
            let from = Stepper::origin(&rules, cell, rules.steps());
            if let Some(back) = least::finish(&mut *homeward, Walk::default(), from, meter)? {
                return Ok(Some((cell, Some(back.reversed().with_start(Some(rules.start()))))));
            }
        }
        Ok(None)
    })))
}

/// The cells that distance and colour allow, row by row.
fn candidates(rules: &Rules, meter: &Meter) -> Result<Box<dyn Iterator<Item = Cell> + Send>> {
    let (start, steps) = (rules.start(), rules.steps());
    if !rules.ends().is_empty() {
        return Ok(Box::new(Vec::from_iter(facts::ends_in_reach(rules)).into_iter()));
    }
    if rules.rule == Rule::NoUTurn
        && steps > 0
        && rules.board.size().is_some_and(|size| size.is_a_line())
    {
        let ways = [Move::Up, Move::Left, Move::Right, Move::Down];
        return Ok(Box::new(ways.into_iter().map(move |way| start.ahead(way, steps as i64))));
    }
    let rect = Rect::around(start, steps, &rules.board);
    meter.plan(rect.area() / 4.0 * UNITS_A_CANDIDATE as f64)?;
    Ok(Box::new(rect.diamond(start, steps)))
}
