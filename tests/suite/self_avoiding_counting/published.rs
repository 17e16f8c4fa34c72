//! Counts that others have made.

use exactwalk::Board;

use super::{count, query};

#[test]
fn walks_on_the_plane_are_oeis_a001411() {
    let known = [
        1, 4, 12, 36, 100, 284, 780, 2172, 5916, 16268, 44100, 120292, 324932, 881500, 2374444,
        6416596, 17245332,
    ];
    for (steps, walks) in (0..).zip(known) {
        assert_eq!(count(&query(&Board::plane(), (5, -7), steps)), walks.to_string());
    }
}

/// A polygon is walked from each of its cells, in both directions.
#[test]
#[ignore = "a long count"]
fn loops_on_the_plane_are_oeis_a002931() {
    let known = [0, 1, 2, 7, 28, 124, 588, 2938, 15268, 81826, 449572, 2521270];
    for (steps, polygons) in (2..).step_by(2).zip(known) {
        let loops = count(&query(&Board::plane(), (0, 0), steps).to((0, 0)));
        assert_eq!(loops, (2 * steps * polygons).to_string());
    }
}

#[test]
fn all_lengths_between_corners_sum_to_oeis_a007764() {
    for (side, known) in (1..).zip([1, 2, 12, 184, 8512, 1262816, 575780564, 789360053252]) {
        let (board, far) = (Board::open(side, side).unwrap(), side as i64 - 1);
        let walks = |steps| query(&board, (0, 0), steps).to((far, far)).count().unwrap().to_u64();
        assert_eq!((0..side * side).map(walks).sum::<Option<u64>>(), Some(known));
    }
}

#[test]
fn loops_that_fill_a_box_are_twice_oeis_a003763() {
    for (side, cycles) in (2..).step_by(2).zip([1u64, 6, 1072, 4638576, 467260456608]) {
        let board = Board::open(side, side).unwrap();
        let loops = count(&query(&board, (1, 0), side * side).to((1, 0)));
        assert_eq!(loops, (2 * cycles).to_string());
    }
}

#[test]
fn single_lengths_across_boxes() {
    let cases = [
        (5, (2, 0), (2, 4), 24, "38"),
        (8, (0, 0), (7, 7), 30, "297191100"),
        (8, (0, 0), (7, 7), 31, "0"),
        (10, (0, 0), (9, 9), 50, "1321949439720120"),
    ];
    for (side, start, goal, steps, known) in cases {
        assert_eq!(count(&query(&Board::open(side, side).unwrap(), start, steps).to(goal)), known);
    }
}
