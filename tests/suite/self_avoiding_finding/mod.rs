//! Finding self-avoiding walks.

mod boxes;
mod huge;
mod maps;
mod truth;
mod varied;

use exactwalk::{Answer, Board, Cell, NoWalk, Query, Rule, Verdict, Walk};

const HUGE: u64 = 1_000_000_000_000_000_000;

fn query(board: &Board, start: impl Into<Cell>, steps: u64) -> Query {
    Query::new(board, start, steps).rule(Rule::SelfAvoiding)
}

/// The query's walk, after the checker has replayed it.
#[track_caller]
fn replayed(query: &Query, seed: Option<u64>) -> Walk {
    let answer = seed.map_or_else(|| query.walk(), |seed| query.varied_walk(seed));
    let Ok(Answer::Found(walk)) = answer else { panic!("{answer:?} for {query:?}") };
    assert_eq!(query.check(&walk).unwrap(), Verdict::Valid, "{query:?} with seed {seed:?}");
    walk
}

#[track_caller]
fn reason(query: &Query) -> NoWalk {
    match query.walk() {
        Ok(Answer::Impossible(reason)) => reason,
        answer => panic!("{answer:?} for {query:?}"),
    }
}

/// The bound on room that a length past it is refused with.
#[track_caller]
fn most(query: &Query) -> u64 {
    match reason(query) {
        NoWalk::NoRoom { most, .. } => most,
        reason => panic!("{reason:?} for {query:?}"),
    }
}
