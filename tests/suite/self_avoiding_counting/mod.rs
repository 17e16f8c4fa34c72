//! Counting, listing and drawing self-avoiding walks.

mod counts;
mod draws;
mod extremes;
mod lists;
mod published;

use exactwalk::{Board, Cell, Limits, Query, Rule, Stream, Verdict, Walk};

/// With no time limit, so that a busy machine cannot fail a test.
fn query(board: &Board, start: impl Into<Cell>, steps: u64) -> Query {
    Query::new(board, start, steps).rule(Rule::SelfAvoiding).limits(Limits::default().time(None))
}

fn count(query: &Query) -> String {
    query.count().unwrap().to_string()
}

/// The first `wanted` walks, spelt out, after the checker has replayed each.
fn checked(query: &Query, walks: Stream<Walk>, wanted: usize) -> Vec<String> {
    let spelt = |walk: Walk| {
        assert_eq!(query.check(&walk).unwrap(), Verdict::Valid, "{walk}");
        walk.to_string()
    };
    let walks: Vec<String> = walks.take(wanted).map(Result::unwrap).map(spelt).collect();
    assert_eq!(walks.len(), wanted);
    walks
}
