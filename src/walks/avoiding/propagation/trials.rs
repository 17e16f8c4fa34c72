//! Solves a puzzle as a person would, to tell how hard it is.

use super::{
    circuit::{Circuit, MOST_NODES, SINK, SOURCE},
    partial::Partial,
    solver::FEW_WORDS,
};
use crate::{
    limits::{Meter, Result},
    notation::Walk,
    walks::rules::Rules,
};

/// A person looks for a move to rule out among this many, where the least is left to choose.
const MOVES_IN_VIEW: usize = 24;

/// The moves that had to be tried and ruled out, on the way to a solution.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Trials {
    /// Whether the deductions alone could not rule one of them out. If they could, the solution is the only one.
    pub(crate) are_nested: bool,
    pub(crate) moves: u64,
}

/// The trials that lead to `solution`, which names its start, or `None` if they pass `most`.
pub(crate) fn trials(
    rules: &Rules,
    solution: &Walk,
    most: Trials,
    meter: &Meter,
) -> Result<Option<Trials>> {
    let circuit = Circuit::new(rules, meter)?.expect("the clues have a solution");
    let (mut next, mut node) = (vec![SINK; circuit.neighbours.len()], SOURCE);
    for to in circuit.nodes_of(solution) {
        (next[node], node) = (to, to);
    }
    match next.len() <= 64 * FEW_WORDS {
        true => solve(Partial::<FEW_WORDS>::new(&circuit), &next, most, meter),
        false => solve(Partial::<{ MOST_NODES / 64 }>::new(&circuit), &next, most, meter),
    }
}

fn solve<const WORDS: usize>(
    mut partial: Partial<WORDS>,
    next: &[usize],
    most: Trials,
    meter: &Meter,
) -> Result<Option<Trials>> {
    let mut trials = Trials::default();
    while partial.deduce(meter)?.is_none() && !partial.is_complete() {
        trials.moves += 1;
        if trials > most {
            return Ok(None);
        }
        // A trial of one of the solution's moves would come to nothing.
        let edges = partial.loose().flat_map(|a| partial.open(a).map(move |b| (a, b)));
        let mut wrong =
            Vec::from_iter(edges.filter(|&(a, b)| a < b && next[a] != b && next[b] != a));
        wrong.sort_by_cached_key(|&(a, b)| partial.freedom(a).min(partial.freedom(b)));
        let mut refuted = None;
        for &(a, b) in wrong.iter().take(MOVES_IN_VIEW) {
            let mut trial = partial.clone();
            trial.take_edge(a, b);
            if trial.deduce(meter)?.is_some() {
                refuted = Some((a, b));
                break;
            }
        }
        trials.are_nested |= refuted.is_none();
        let (a, b) = refuted.unwrap_or(wrong[0]);
        partial.drop_edge(a, b);
    }
    Ok((trials <= most).then_some(trials))
}
