//! From a walk to its number and back, by the counts of the branches that it passes.

use dashu_int::{IBig, UBig, ops::UnsignedAbs};

use crate::{
    limits::{Meter, Result},
    notation::Walk,
    numbers::Exact,
    walks::{
        revisiting::states::{Checkpoints, States},
        rules::Terrain,
    },
};

const UNITS_A_STEP: u64 = 40;

pub(super) fn number_of(states: States, walk: &Walk, meter: &Meter) -> Result<UBig> {
    let is_earlier = |&origin: &usize| Some(states.graph.cell(states.site(origin))) < walk.start();
    let origin = (0..states.digraph.origins).take_while(is_earlier).count();
    let mut layers = Checkpoints::new(Exact, states, |_, _| (), meter)?;
    let mut before: IBig = (0..origin).map(|origin| layers.first.get(origin)).sum();
    layers.restart(origin, walk.steps());
    for jump in walk.jumps() {
        meter.spend(UNITS_A_STEP)?;
        let rank = layers.rank(jump);
        before += layers.branches(meter)?.take(rank).sum::<IBig>();
        layers.take(rank);
    }
    Ok(before.unsigned_abs())
}

pub(super) fn nth(states: States, number: &UBig, meter: &Meter) -> Result<Option<Walk>> {
    let (mut layers, mut number) =
        (Checkpoints::new(Exact, states, |_, _| (), meter)?, number.clone().into());
    let origins = (0..layers.states.digraph.origins).map(|origin| layers.first.get(origin));
    let Some(origin) = place_of(&mut number, origins) else { return Ok(None) };
    layers.restart(origin, layers.states.steps);
    let mut walk = layers.states.walk(origin, []);
    while layers.steps_left() > 0 {
        meter.spend(UNITS_A_STEP)?;
        let rank = place_of(&mut number, layers.branches(meter)?)
            .expect("a count is the sum of its branches");
        walk.push(layers.take(rank));
    }
    Ok(Some(walk))
}

/// Which of `counts` holds `number`, which becomes its place within that one.
fn place_of<'a>(number: &mut IBig, mut counts: impl Iterator<Item = &'a IBig>) -> Option<usize> {
    counts.position(|count| {
        let is_within = *number < *count;
        if !is_within {
            *number -= count;
        }
        is_within
    })
}
