//! Holds the test for walks with no U-turn against the tables, on boards that have remote cells.

use super::OpenGround;
use crate::{
    Board, Cell, Query, Rule,
    grid::Rect,
    limits::Meter,
    walks::{
        examples::alone,
        ground::facts,
        method::{Method, Wish},
        revisiting::Tables,
    },
};

#[test]
fn walks_among_clumps_of_goals_are_those_of_the_tables() {
    let (random, meter, mut found) = (&mut fastrand::Rng::with_seed(1), &Meter::unlimited(), 0);
    for round in 0..1500 {
        let (rows, cols) = [(1, 30), (30, 1), (2, 30), (25, 3), (6, 20), (17, 18)][round % 6];
        let board = Board::open(rows, cols).unwrap();
        let cell = |random: &mut fastrand::Rng| {
            Cell::new(random.i64(0..rows as i64), random.i64(0..cols as i64))
        };
        // Clumps make walls, pockets and rings.
        let (middle, share) = (cell(random), random.u8(20..80));
        let clump = Rect::around(middle, random.u64(..4), &board).cells();
        let goals = Vec::from_iter(clump.filter(|_| random.u8(..100) < share));
        let steps = [random.u64(..40), 1000 + random.u64(..4)][random.usize(..2)];
        let query =
            Query::new(&board, [middle, cell(random)][random.usize(..2)], steps).goals(goals);
        let rules = &query.rule(Rule::NoUTurn).first_arrival(round % 5 > 0).rules().unwrap();
        let wish = &Wish::least();
        if let Some(bid) = facts::possible_lengths(rules).and_then(|_| OpenGround.walk(rules, wish))
        {
            let walk = alone(Some(bid), meter).unwrap();
            assert_eq!(walk, alone(Tables.walk(rules, wish), meter).unwrap(), "{rules:?}");
            found += usize::from(walk.is_some());
        }
    }
    assert!(found > 300, "{found}");
}
