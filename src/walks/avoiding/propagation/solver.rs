//! Meets the solutions by branching on edges.

use std::ops::ControlFlow;

use super::{
    circuit::{Circuit, MOST_NODES, Ranks},
    partial::{Conflict, Partial},
};
use crate::{
    limits::{Meter, Result},
    notation::Walk,
    walks::stream::BoxedSource,
};

/// The words in a set of nodes: enough for 11x11, and for any circuit.
pub(super) const FEW_WORDS: usize = 2;
const MOST_WORDS: usize = MOST_NODES / 64;
/// With each conflict, the earlier ones keep this share of their weight.
const DECAY: f32 = 0.95;
const LEAST_WEIGHT: f32 = 1e-6;
/// A list sorts up to this many solutions at once.
const BATCH: usize = 64;

/// It is called at each solution, with a way to spell that out.
pub(super) type Visitor<'a> = &'a mut dyn FnMut(&dyn Fn() -> Ranks) -> ControlFlow<()>;

/// Visits each solution once, in an order of its own.
pub(super) fn solve(circuit: &Circuit, meter: &Meter, visit: Visitor) -> Result<()> {
    match circuit.neighbours.len() <= 64 * FEW_WORDS {
        true => complete(circuit, Partial::<FEW_WORDS>::new(circuit), meter, visit),
        false => complete(circuit, Partial::<MOST_WORDS>::new(circuit), meter, visit),
    }
}

/// Branches at the node with the least freedom for its weight, which grows with the conflicts that
/// it has had a part in (Boussemart, Hemery, Lecoutre and Sais, ECAI 2004).
fn complete<const WORDS: usize>(
    circuit: &Circuit,
    mut partial: Partial<WORDS>,

    meter: &Meter,
    visit: Visitor,
) -> Result<()> {
    let (mut others, mut branched) = (Vec::new(), 0);
    let mut weights = vec![1.0f32; circuit.neighbours.len()];
    loop {
        match deduce(&mut partial, others.len(), circuit, meter)? {
            Some(Conflict(node)) => {
                weights.iter_mut().for_each(|weight| *weight = (*weight * DECAY).max(LEAST_WEIGHT));
                [node, branched].into_iter().for_each(|node| weights[node] += 1.0);
            }
            None if partial.is_complete() => {
                if visit(&|| circuit.ranks(&partial.beginning())).is_break() {
                    return Ok(());
                }
            }
            None => {
                branched =
                    best(partial.loose(), |node| weights[node] / partial.freedom(node) as f32);
                let next = best(partial.open(branched), |next| weights[next]);
                others.push((partial.branch(branched, next), branched));
                continue;
            }
        }
        let Some(other) = others.pop() else { return Ok(()) };
        (partial, branched) = other;
    }
}

/// Deduces on the meter, while so many `others` are kept.
fn deduce<const WORDS: usize>(
    partial: &mut Partial<WORDS>,
    others: usize,
    circuit: &Circuit,
    meter: &Meter,
) -> Result<Option<Conflict>> {
    meter
        .hold(((others + 1) * circuit.neighbours.len() * Partial::<WORDS>::BYTES_A_NODE) as f64)?;
    partial.deduce(meter)
}

/// The first of the `nodes` with the highest score, which is positive.
fn best(nodes: impl Iterator<Item = usize>, score: impl Fn(usize) -> f32) -> usize {
    let scored = nodes.map(|node| (node, score(node)));
    scored.fold((0, 0.0), |best, next| if next.1 > best.1 { next } else { best }).0
}

/// The solutions, in order.
pub(super) fn sorted(circuit: Circuit) -> BoxedSource<Walk> {
    match circuit.neighbours.len() <= 64 * FEW_WORDS {
        true => sorted_with::<FEW_WORDS>(circuit),
        false => sorted_with::<MOST_WORDS>(circuit),
    }
}

/// Divides the solutions by their next move, until so few are left that it can sort them.
fn sorted_with<const WORDS: usize>(circuit: Circuit) -> BoxedSource<Walk> {
    let (mut parts, mut batch) = (vec![Partial::<WORDS>::new(&circuit)], Vec::new());
    Box::new(move |meter: &Meter| {
        while batch.is_empty() {
            let Some(mut part) = parts.pop() else { return Ok(None) };
            if deduce(&mut part, parts.len(), &circuit, meter)?.is_some() {
                continue;
            }

            complete(&circuit, part.clone(), meter, &mut |ranks| {
                batch.push(ranks());
                if batch.len() > BATCH { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            })?;
            batch.sort_unstable_by(|a, b| b.cmp(a));
            if batch.len() > BATCH {
                batch.clear();
                let head = part.beginning().pop().unwrap_or_default();
                let least =
                    circuit.neighbours[head].iter().find(|&&next| part.open(head).has(next));
                let greater = part.branch(head, *least.expect("a loose end has open edges"));
                parts.extend([greater, part]);
            }
        }
        Ok(batch.pop().map(|ranks| circuit.walk(&ranks)))
    })
}
