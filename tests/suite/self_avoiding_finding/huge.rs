//! Boards and walks too large to store cell by cell.

use std::time::Duration;

use exactwalk::{Board, Cell, Error, Limits, NoWalk, Query, Rule, Stop, Verdict, Walk};

use super::{HUGE, most, query, reason, replayed};

const EDGE: i64 = HUGE as i64 - 1;

fn small_memory() -> Limits {
    Limits::default().memory(1 << 22)
}

/// Checks all but self-avoidance, which cannot be replayed at this size, and gives the walk.
#[track_caller]
fn compact_walk(query: Query) -> Walk {
    let answer = query.clone().limits(small_memory()).walk();
    let walk = answer.unwrap_or_else(|error| panic!("{error}: {query:?}")).found().unwrap();
    assert_eq!(query.rule(Rule::NoUTurn).check(&walk).unwrap(), Verdict::Valid);
    walk
}

/// Whether a walk that is stored as straight runs keeps off itself, by comparing every two.
fn runs_are_apart(walk: &Walk) -> bool {
    let (mut cell, mut stretches) = (Cell::default(), Vec::new());
    for item in walk.compact().to_string().split(' ') {
        assert!(!item.starts_with('('), "{item} is not straight");
        let run: Walk = item.parse().unwrap();
        let first = cell.step(run.moves().next().unwrap());
        cell = run.end(cell);
        stretches.push([first.min(cell), first.max(cell)]);
    }
    if cell != Cell::default() {
        stretches.push([Cell::default(); 2]);
    }
    let is_before =
        |a: &[Cell; 2], b: &[Cell; 2]| a[1].row() < b[0].row() || a[1].col() < b[0].col();
    let is_clear = |(place, a): (usize, &[Cell; 2])| {
        stretches[..place].iter().all(|b| is_before(a, b) || is_before(b, a))
    };
    stretches.iter().enumerate().all(is_clear)
}

#[test]
fn short_walks_on_huge_boards_need_little_memory() {
    for (rows, start) in [(HUGE, (EDGE / 2, 5)), (HUGE, (EDGE, EDGE - 1)), (2, (1, EDGE - 1))] {
        let board = Board::open(rows, HUGE).unwrap();
        let anywhere = query(&board, start, 30).limits(small_memory());
        let goal = (start.0 - 1, start.1 - 3);
        for query in [anywhere.clone(), anywhere.clone().to(start), anywhere.to(goal)] {
            replayed(&query, None);
            replayed(&query, Some(2));
        }
    }
}

#[test]
fn the_longest_walks_are_a_few_runs() {
    let (plane, vast) = (Board::plane(), Board::open(HUGE, HUGE).unwrap());
    for board in [&plane, &vast] {
        for goal in [(0, 0), (0, 2), (3, 5), (1_000_000_000, 1_000_000_000)] {
            assert!(runs_are_apart(&compact_walk(query(board, (0, 0), HUGE).to(goal))));
        }
        assert!(runs_are_apart(&compact_walk(query(board, (0, 0), HUGE))));
    }
}

#[test]
fn narrow_boxes_of_any_length_are_filled_compactly() {
    let random = &mut fastrand::Rng::with_seed(5);
    for _ in 0..3000 {
        let rows = random.i64(1..=9);
        let cols = random.i64(EDGE / 100..EDGE / 10);
        let board = Board::open(rows as u64, cols as u64).unwrap();
        let shared = random.i64(9..cols - 9);
        let [start, goal] = [(); 2].map(|()| {
            let near = random.i64(0..5);
            let col =
                [near, cols - 1 - near, shared + near, random.i64(0..cols)][random.usize(..4)];
            (random.i64(0..rows), col)
        });
        let longest = most(&query(&board, start, HUGE).to(goal));
        let pairs = (longest - Cell::from(start).distance(goal.into())) / 2;
        let steps = longest - 2 * [0, pairs.min(1), random.u64(0..=pairs)][random.usize(..3)];
        if (start, steps) != (goal, 2) {
            let text = compact_walk(query(&board, start, steps).to(goal)).compact().to_string();
            assert!(text.len() < 20_000, "{} letters for {start:?} to {goal:?}", text.len());
        }
    }
}

#[test]
fn goals_in_the_way_are_passed_on_the_plane() {
    let plane = Board::plane();
    for far in [2, 1_000_000_000_000] {
        let query = query(&plane, (0, 0), HUGE).to((0, 1)).to((0, far)).first_arrival(true);
        assert!(runs_are_apart(&compact_walk(query)));
    }
    let ringed = |centre: (i64, i64), goal| {
        let ring =
            [(0, 1), (1, 0), (0, -1), (-1, 0)].map(|(row, col)| (centre.0 + row, centre.1 + col));
        ring.into_iter().fold(query(&plane, (0, 0), HUGE).to(goal), Query::to).first_arrival(true)
    };
    assert_eq!(most(&ringed((0, 0), (5, 5))), 1);
    assert_eq!(reason(&ringed((5, 5), (5, 5))).word(), "no-such-length");
}

#[test]
fn the_longest_walks_are_decided_among_crowded_goals() {
    let (plane, random) = (Board::plane(), &mut fastrand::Rng::with_seed(6));
    let mut found = 0;
    for _ in 0..100 {
        let goals = Vec::from_iter((0..25).map(|_| (random.i64(-4..=4), random.i64(-4..=4))));
        // Just one goal has the colour of an even walk's end.
        let walls = goals.iter().copied().filter(|(row, col)| (row + col) % 2 != 0);
        let among = |steps| {
            let query = query(&plane, (0, 0), steps).to((2, 2)).first_arrival(true);
            walls.clone().fold(query, Query::to)
        };
        if among(60).walk().unwrap().is_found() {
            found += 1;
            compact_walk(among(HUGE));
            replayed(&among(10_000), random.bool().then_some(1));
        } else {
            assert!(["no-such-length", "no-room"].contains(&reason(&among(HUGE)).word()));
        }
    }
    assert!((50..100).contains(&found), "{found} of 100 have a walk");
}

#[test]
fn vast_boxes_take_a_few_runs_for_each_crossing() {
    let random = &mut fastrand::Rng::with_seed(7);
    for _ in 0..1000 {
        let [rows, cols] = [(); 2].map(|()| 10i64.pow(random.u32(1..=17)) + random.i64(0..9));
        let board = Board::open(rows as u64, cols as u64).unwrap();
        let [start, goal] = [(); 2].map(|()| {
            let mut place = |side: i64| {
                let near = random.i64(0..4);
                [near, side - 1 - near, side / 2 + near, random.i64(0..side)][random.usize(..4)]
            };
            Cell::new(place(rows), place(cols))
        });
        let room = rows.saturating_mul(cols) as u64 - 3;
        let spare = (rows.max(cols) as u64).saturating_mul(random.u64(1..200)).min(room).min(HUGE);
        let steps = start.distance(goal) + spare.saturating_sub(start.distance(goal)) / 2 * 2;
        compact_walk(query(&board, start, steps).to(goal));
    }
}

#[test]
fn varied_walks_in_long_thin_boxes_stay_shallow_on_the_stack() {
    for rows in 2..=5 {
        let board = Board::open(rows, HUGE).unwrap();
        replayed(&query(&board, (1, EDGE / 2), 100_000), Some(1));
        replayed(&query(&board, (1, EDGE / 2), 100_000).to((1, EDGE / 2)), Some(1));
    }
}

#[test]
fn huge_impossibilities_are_proven() {
    let plane = Board::plane();
    let wrong_colour = reason(&query(&plane, (0, 0), HUGE).to((0, 1)));
    assert!(matches!(wrong_colour, NoWalk::Parity { working, .. } if working == [HUGE - 1]));
    let too_far = reason(&query(&plane, (-EDGE, -EDGE), HUGE).to((EDGE, EDGE)));
    assert!(matches!(too_far, NoWalk::TooFar { distance, .. } if distance == 4 * (HUGE - 1)));
    let square = Board::open(1_000_000_000, 1_000_000_000).unwrap();
    assert_eq!(most(&query(&square, (0, 0), HUGE).to((1, 1))), HUGE - 2);
    assert_eq!(query(&square, (0, 0), HUGE).reach().unwrap().count(), 0);
}

#[test]
fn walks_that_cannot_be_stored_are_refused() {
    let square = Board::open(1_000_000_000, 1_000_000_000).unwrap();
    let full =
        query(&square, (0, 0), HUGE - 1).limits(Limits::default().time(Duration::from_secs(5)));
    for answer in [full.walk(), query(&Board::plane(), (0, 0), HUGE).varied_walk(1)] {
        assert!(matches!(answer, Err(Error::Undecided(why)) if why.stop() == Stop::Memory));
    }
}

#[test]
fn landings_stream_from_huge_boards() {
    let cells = |query: Query, most| -> Vec<Cell> {
        query.reach().unwrap().take(most).map(|landing| landing.unwrap().cell()).collect()
    };
    let top = [(-EDGE - 1, 0), (-EDGE, -1), (-EDGE, 1)].map(Cell::from);
    assert_eq!(cells(query(&Board::plane(), (0, 0), HUGE), 3), top);
    let line = Board::open(1, HUGE).unwrap();
    assert_eq!(cells(query(&line, (0, 5), HUGE / 2), 9), [Cell::new(0, 5 + HUGE as i64 / 2)]);
}
