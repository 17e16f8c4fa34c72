//! Long walks among goals that stand in the way: a short walk out from them, with a detour.

use super::{builder::build, strip::Strip, subgrid::Subgrid};
use crate::{
    grid::{Cell, Move, Rect},
    limits::{Meter, Result},
    notation::Walk,
    numbers::Random,
    walks::square::{self_avoiding::finding::maps::Finder, task::Task},
};

/// The lengths tried for the short walk, before parity adds one.
const SHORT_LENGTHS: [u64; 3] = [64, 256, 1024];
/// The method for maps makes light work of any shorter walk.
const LONG: u64 = 10_000;

/// A walk to one of `ends`, if the task is a long one and this way soon gives it.
pub(super) fn find(
    task: &Task,
    ends: &[Cell],
    mut random: Option<&mut Random>,
    meter: &Meter,
) -> Result<Option<Walk>> {
    for steps in SHORT_LENGTHS.into_iter().filter(|_| task.steps >= LONG) {
        let short_task = Task { steps: steps + task.steps % 2, ..task.clone() };
        let mut finder =
            Finder::new(random.as_mut().map(|random| Random::new(random.bits())), meter);
        let Some(short) = finder.try_briefly(&short_task, ends)? else { continue };
        for side in Move::ALL {
            if let Some(walk) = lengthen(task, &short, side, random.as_deref_mut(), meter)? {
                return Ok(Some(walk));
            }
        }
    }
    Ok(None)
}

/// Brings `short` up to the task's length on the open ground to one `side` of it, if there is room.
fn lengthen(
    task: &Task,
    short: &Walk,
    side: Move,
    mut random: Option<&mut Random>,
    meter: &Meter,
) -> Result<Option<Walk>> {
    let rect = short.cells(task.start).fold(Rect::of(task.start), Rect::including);
    let (board, edge) =
        (Rect::whole(&task.board), task.start.ahead(side, rect.room(task.start, side)));
    if board.room(edge, side) == 0 {
        return Ok(None);
    }
    let inner = Subgrid { rect, from: task.start, to: short.end(task.start) };
    let strip = Strip { inner, side, outer: board.beyond(edge, side) };
    let Some(opening) = strip.opening(short) else { return Ok(None) };
    let steps = task.steps - short.steps() - 1;
    let detour = opening.detour.clear_of(task.goals.iter().copied());
    let Some(detour) = detour.filter(|detour| detour.fits(steps)) else { return Ok(None) };
    let mut walk = Walk::default();
    strip.splice(short, &opening, &mut walk, |out| {
        let detour = build(detour, steps, random.as_deref_mut(), meter)?;
        out.append(&detour);
        Ok(())
    })?;
    Ok(Some(walk))
}
