//! Listing, skipping and numbering.

use std::{
    ops::ControlFlow,
    sync::atomic::{AtomicU32, Ordering},
};

use exactwalk::{Board, Count, Limits, Query, Rule};

use super::{checked, query};
use crate::support::oracle::{Case, orders, random_art};

/// Cancels the query once it has reported progress `reports` times. That measures work, not time.
fn within_work(query: Query, reports: u32) -> Query {
    let made = AtomicU32::new(0);
    query.limits(Limits::default().time(None).observer(move |_| {
        let is_over = made.fetch_add(1, Ordering::Relaxed) >= reports;
        if is_over { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }))
}

/// The walks are long enough for a listing to meet deep dead ends.
#[test]
fn lists_and_numbers_agree_with_enumeration() {
    let random = &mut fastrand::Rng::with_seed(1);
    let mut long_lists = 0;
    for _ in 0..80 {
        let art = random_art(5, 6, 10, random);
        let case = Case::random(art, Rule::SelfAvoiding, random.usize(12..=24), random);
        let (board, expected) = (case.board(), case.walks());
        let query = case.query(&board);
        let listed = query.list().unwrap().map(|walk| walk.unwrap().to_string());
        assert!(listed.eq(expected.iter().cloned()), "{case:?}");
        let number = random.usize(..=expected.len());
        let skip = Count::from(number as u64);
        let found = query.list_from(&skip).unwrap().next().map(Result::unwrap);
        assert_eq!(found.as_ref().map(|walk| walk.to_string()).as_ref(), expected.get(number));
        if let Some(walk) = found {
            assert_eq!(query.number_of(&walk).unwrap(), Some(skip), "{case:?}");
        }
        long_lists += usize::from(number > 100);
    }
    assert!(long_lists > 10, "{long_lists}");
}

#[test]
fn skipping_and_numbering_invert_each_other_past_64_bits() {
    let board = Board::open(3, 70).unwrap();
    let query = query(&board, (0, 0), 141).to((2, 69));
    let number: Count = "123456789012345678901234567".parse().unwrap();
    let walks = checked(&query, query.list_from(&number).unwrap(), 2);
    let number_of = |walk: &str| query.number_of(&walk.parse().unwrap()).unwrap().unwrap();
    assert_eq!(number_of(&walks[0]), number);
    assert_eq!(number_of(&walks[1]).to_string(), "123456789012345678901234568");
    assert!(query.list_from(&query.count().unwrap()).unwrap().next().is_none());
}

#[test]
fn a_list_starts_where_no_count_could() {
    let plane = Board::plane();
    let query = query(&plane, (0, 0), 100);
    let walks = checked(&query, query.list().unwrap(), 3);
    assert_eq!(walks, ["D", "L", "R"].map(|last| "D".repeat(99) + last));
    assert_eq!(checked(&query, query.list_from(&2.into()).unwrap(), 1), walks[2..]);
    assert_eq!(query.number_of(&walks[2].parse().unwrap()).unwrap(), Some(2.into()));
}

#[test]
fn lists_do_not_stall_in_dead_ends() {
    let (plane, small, large) = (Board::plane(), Board::open(8, 8), Board::open(30, 30));
    let (small, large) = (small.unwrap(), large.unwrap());
    let queries = [
        query(&plane, (0, 0), 100).to((0, 0)),
        query(&plane, (0, 0), 100).to((3, 5)),
        query(&small, (3, 3), 63),
        query(&small, (0, 0), 63).to((7, 0)),
        query(&large, (0, 0), 400).to((29, 29)),
    ];
    for query in queries {
        for order in orders().iter().step_by(11) {
            let query = within_work(query.clone().order(order.parse().unwrap()), 2000);
            let ranks = |walk: &String| Vec::from_iter(walk.chars().map(|step| order.find(step)));
            let walks = checked(&query, query.list().unwrap(), 20);
            assert!(walks.iter().map(ranks).is_sorted_by(|a, b| a < b));
        }
    }
}

/// The goal is in the start's room, and the only door leads to a far larger one.
#[test]
fn a_list_ends_at_once_if_the_walks_cannot_use_the_room_they_need() {
    let board = Board::from_fn(40, 40, |row, col| row != 8 || col == 20).unwrap();
    let query = within_work(query(&board, (0, 0), 400).to((0, 38)), 100);
    assert!(query.list().unwrap().next().is_none());
    assert_eq!(query.count().unwrap(), 0.into());
}
