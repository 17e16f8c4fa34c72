//! Open boxes, where every question is decided.

use exactwalk::{Board, NoWalk, Rule};

use super::{HUGE, most, query, reason, replayed, truth::Truth};
use crate::support::oracle::{Case, open_art, open_spots};

fn check_every_pair_and_length(rows: usize, cols: usize) {
    let art = open_art(rows, cols);
    for start in open_spots(&art) {
        let mut case = Case { rule: Rule::SelfAvoiding, ..Case::new(art.clone(), start, 0) };
        let (truth, board) = (Truth::of(&case), case.board());
        for goal in open_spots(&art).into_iter().map(Some).chain([None]) {
            case.goals = Vec::from_iter(goal);
            for steps in 0..=rows * cols + 1 {
                case.steps = steps;
                if let Some(NoWalk::NoRoom { most, .. }) = truth.check_walk(&case, &board) {
                    assert_eq!(Some(most), truth.longest(&case), "{case:?}");
                }
                if goal.is_none() {
                    truth.check_reach(&case, &board);
                }
            }
        }
    }
}

#[test]
fn boxes_up_to_5x5_agree_with_enumeration() {
    for rows in 1..=5 {
        (1..=5).for_each(|cols| check_every_pair_and_length(rows, cols));
    }
}

#[test]
#[ignore = "a long sweep"]
fn narrow_boxes_up_to_3x10_agree_with_enumeration() {
    for width in 1..=3 {
        for length in 6..=10 {
            check_every_pair_and_length(width, length);
            check_every_pair_and_length(length, width);
        }
    }
}

#[test]
fn every_pair_in_larger_boxes_has_a_walk_as_long_as_its_colours_allow() {
    for (rows, cols) in [(4, 9), (6, 6), (5, 8), (7, 7), (6, 9)] {
        let board = Board::open(rows, cols).unwrap();
        let spots = open_spots(&open_art(rows as usize, cols as usize));
        for (&start, &goal) in spots.iter().flat_map(|a| spots.iter().map(move |b| (a, b))) {
            let longest = most(&query(&board, start, HUGE).to(goal));
            assert!(longest + 3 >= rows * cols, "{longest} from {start:?} to {goal:?}");
            for seed in [None, Some(longest)] {
                replayed(&query(&board, start, longest).to(goal), seed);
            }
        }
    }
}

#[test]
fn random_lengths_in_random_boxes_are_found() {
    let random = &mut fastrand::Rng::with_seed(3);
    for _ in 0..4000 {
        let [rows, cols] = [(); 2].map(|()| {
            let scale = random.u32(2..7);
            random.i64(1..=1 << scale)
        });
        let board = Board::open(rows as u64, cols as u64).unwrap();
        let [start, goal] = [(); 2].map(|()| (random.i64(0..rows), random.i64(0..cols)));
        let longest = most(&query(&board, start, HUGE).to(goal));
        let shortest = start.0.abs_diff(goal.0) + start.1.abs_diff(goal.1);
        let pairs = (longest - shortest) / 2;
        let unused =
            if random.bool() { random.u64(0..=pairs) } else { random.u64(0..=pairs.min(3)) };
        let steps = longest - 2 * unused;
        if (shortest, steps) != (0, 2) {
            replayed(&query(&board, start, steps).to(goal), random.bool().then_some(steps));
        }
    }
}

#[test]
fn published_cases_hold() {
    // CSES 2418, "Grid Path Construction".
    replayed(&query(&Board::open(4, 7).unwrap(), (0, 2), 27).to((2, 5)), None);
    assert_eq!(most(&query(&Board::open(2, 2).unwrap(), (0, 0), 3).to((1, 1))), 2);
    assert_eq!(
        reason(&query(&Board::open(8, 8).unwrap(), (0, 0), 31).to((7, 7))).to_string(),
        "the goal is 14 steps away, so 31 has the wrong parity; 30 or 32 would work"
    );
}

#[test]
fn large_boards_are_filled() {
    let board = Board::open(300, 401).unwrap();
    for seed in [None, Some(1)] {
        replayed(&query(&board, (150, 200), 300 * 401 - 1).to((150, 201)), seed);
        replayed(&query(&board, (7, 9), 300 * 401).to((7, 9)), seed);
        replayed(&query(&board, (7, 9), 300 * 401 - 1), seed);
    }
}
