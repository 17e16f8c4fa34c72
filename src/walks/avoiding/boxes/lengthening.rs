//! Long walks among goals that stand in the way: a short walk out from them, with a detour.

use super::{builder::build, strip::Strip, subgrid::Subgrid};
use crate::{
    grid::{Move, Rect},
    limits::{Meter, Result},
    notation::Walk,
    numbers::Random,
    walks::rules::Rules,
};

/// A walk of the rules' length, if there is room for a detour beside `short`, which keeps all else.
pub(crate) fn lengthened(
    rules: &Rules,
    short: &Walk,
    mut random: Option<&mut Random>,
    meter: &Meter,
) -> Result<Option<Walk>> {
    let by_side = |side| lengthen(rules, short, side, random.as_deref_mut(), meter).transpose();
    Move::ALL.into_iter().find_map(by_side).transpose()
}

/// Brings `short` up to the rules' length on the open ground to one `side` of it, if there is room.
fn lengthen(
    rules: &Rules,
    short: &Walk,
    side: Move,
    mut random: Option<&mut Random>,
    meter: &Meter,
) -> Result<Option<Walk>> {
    let rect = short.cells(rules.start()).fold(Rect::of(rules.start()), Rect::including);
    let (board, edge) =
        (Rect::whole(&rules.board), rules.start().ahead(side, rect.room(rules.start(), side)));
    if board.room(edge, side) == 0 {
        return Ok(None);
    }
    let inner = Subgrid { rect, from: rules.start(), to: short.end(rules.start()) };
    let strip = Strip { inner, side, outer: board.beyond(edge, side) };
    let Some(opening) = strip.opening(short) else { return Ok(None) };
    let steps = rules.steps() - short.steps() - 1;
    let detour = opening.detour.clear_of(rules.goals.iter().copied());
    let Some(detour) = detour.filter(|detour| detour.fits(steps)) else { return Ok(None) };
    let mut walk = Walk::default().with_start(short.start());
    strip.splice(short, &opening, &mut walk, |out| {
        let detour = build(detour, steps, random.as_deref_mut(), meter)?;
        out.append(&detour);
        Ok(())
    })?;
    Ok(Some(walk))
}
