//! Propagation and clause learning against the general search, on puzzles that have many solutions, few or none.

use super::{
    ClauseLearning, Propagation,
    circuit::{fills_a_small_board, is_a_puzzle},
};
use crate::{
    grid::{Area, Board, Cell},
    limits::{Limits, Meter},
    notation::Walk,
    numbers::Span,
    walks::{
        Length, Query, Rule, Waypoint,
        avoiding::Backtracking,
        examples::alone,
        method::{Method, Wish},
        rules::Rules,
        stream::BoxedSource,
    },
};

fn first(most: usize, mut walks: BoxedSource<Walk>, meter: &Meter) -> Vec<Walk> {
    std::iter::from_fn(|| walks.next(meter).unwrap()).take(most).collect()
}

/// Most clues are read off one walk through every cell, and some are then spoilt.
fn puzzle(random: &mut fastrand::Rng) -> Option<Rules> {
    let (moves, most) = [("four", 20), ("four", 20), ("hex", 12), ("king", 9)][random.usize(..4)];
    let rows = random.usize(1..=4);
    let cols = random.usize(2..=most / rows);
    let board = Board::from_fn(rows, cols, |_, _| random.u8(..20) > 0).ok()?;
    let cell = |random: &mut fastrand::Rng| {
        Cell::new(random.i64(0..rows as i64), random.i64(0..cols as i64))
    };
    let query = Query::on(&board).rule(Rule::SelfAvoiding).moves(moves.parse().ok()?);
    let (start, other) = (Area::from(cell(random)), Area::from(cell(random)));
    let (starts, goal) = [
        ([start; 2], start),
        ([start; 2], other),
        ([start; 2], Area::Any),
        ([start, other], Area::Edge),
        ([Area::Any; 2], Area::Any),
    ][random.usize(..5)];
    let mut query = query.steps(Length::All).starts(starts).goals([goal]);
    let walk = query.varied_walk(random.u64(..)).ok()?.found()?;
    let (share, pinned) = (0.4 * random.f64(), [0.0, 0.5, 1.0][random.usize(..3)]);
    for (own, step) in walk.cells(walk.start()?).zip(0..) {
        let at = if random.u8(..10) == 0 { cell(random) } else { own };
        let clue = if random.f64() < pinned { Waypoint::at_step(at, step) } else { at.into() };
        query = if random.f64() < share { query.via(clue) } else { query };
    }
    query.rules().ok().filter(fills_a_small_board)
}

#[test]
fn clause_learning_meets_the_walks_that_a_search_does() {
    let (random, mut sizes) = (&mut fastrand::Rng::with_seed(2), Vec::new());
    for _ in 0..4000 {
        let Some(mut rules) = puzzle(random) else { continue };
        let mut span = |least: std::ops::Range<u64>, width| {
            let least = random.u64(least);
            [Span::ANY, Span::ANY, (least..).into(), (least..=least + random.u64(..width)).into()]
                [random.usize(..4)]
        };
        (rules.turns, rules.straight) = (span(0..9, 4), span(0..3, 3));
        let (rules, meter) = (&rules, &Meter::unlimited());
        let all = first(usize::MAX, alone(Backtracking.list(rules, None), meter).unwrap(), meter);
        let tally = alone(ClauseLearning.count_up_to(rules, 40), meter).unwrap();
        assert_eq!(tally.count, all.len().min(40) as u64, "{rules:?}");
        let found = alone(ClauseLearning.walk(rules, &Wish::varied(1)), meter).unwrap();
        assert_eq!(found.is_none(), all.is_empty(), "{rules:?}");
        assert!(tally.walks.iter().chain(&found).all(|walk| all.contains(walk)), "{rules:?}");
        sizes.push(all.len());
    }
    for kind in [0..1, 1..2, 2..40, 40..usize::MAX] {
        assert!(sizes.iter().filter(|size| kind.contains(size)).count() >= 10, "{kind:?}");
    }
}

#[test]
fn puzzles_have_the_solutions_that_a_search_meets() {
    let (random, mut sizes) = (&mut fastrand::Rng::with_seed(1), Vec::new());
    for rules in (0..1500).filter_map(|_| puzzle(random)).filter(is_a_puzzle) {
        let (rules, meter) = (&rules, &Meter::new(&Limits::default().time(None)));
        let all = first(usize::MAX, alone(Backtracking.list(rules, None), meter).unwrap(), meter);
        let listed = first(usize::MAX, alone(Propagation.list(rules, None), meter).unwrap(), meter);
        assert_eq!(listed, all, "{rules:?}");
        assert_eq!(
            alone(Propagation.count(rules, None), meter).unwrap(),
            all.len().into(),
            "{rules:?}"
        );

        if let 1..=4 = all.len() {
            let later = alone(Propagation.list(rules, all.first()), meter).unwrap();
            assert_eq!(first(usize::MAX, later, meter), all[1..]);
            let draws = first(64, alone(Propagation.sample(rules, 1), meter).unwrap(), meter);
            assert!(draws.iter().all(|walk| all.contains(walk)), "{rules:?}");
            assert!(all.iter().all(|walk| draws.contains(walk)), "{rules:?}");
        }
        sizes.push(all.len());
    }
    for kind in [0..1, 1..2, 2..65, 65..usize::MAX] {
        assert!(sizes.iter().filter(|size| kind.contains(size)).count() >= 10, "{kind:?}");
    }
}
