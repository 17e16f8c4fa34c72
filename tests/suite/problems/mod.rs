//! The three contest problems, as functions and through `solve`.

mod examples;
mod input;

use exactwalk::problems::{division, go_there_exactly, maze_escape};

use crate::support::{
    layers::least_walk,
    oracle::{Case, open_art, open_spots},
    program::run,
};

#[test]
fn go_there_exactly_agrees_with_search() {
    for (goal, steps) in
        open_spots(&[]).into_iter().flat_map(|goal| (0..=12).map(move |steps| (goal, steps)))
    {
        let case =
            Case { goals: vec![goal], first_arrival: true, ..Case::new(Vec::new(), (0, 0), steps) };
        let walk = go_there_exactly(0, 0, goal.0, goal.1, steps as u64).unwrap().found();
        assert_eq!(walk.map(|walk| walk.to_string()), least_walk(&case), "{case:?}");
    }
}

#[test]
fn maze_escape_agrees_with_search() {
    let random = &mut fastrand::Rng::with_seed(1);
    for round in 0..1500 {
        let (side, most_steps) = if round % 30 == 0 { (50, 300) } else { (6, 30) };
        let (rows, cols) = (random.usize(1..=side), random.usize(1..=side));
        let [start, goal] =
            [(); 2].map(|()| (random.i64(0..rows as i64), random.i64(0..cols as i64)));
        let case = Case {
            goals: vec![goal],
            ..Case::new(open_art(rows, cols), start, random.usize(..most_steps))
        };
        let [x, y, r, c] = [start.0, start.1, goal.0, goal.1].map(|place| place as u64 + 1);
        let walk =
            maze_escape(rows as u64, cols as u64, x, y, r, c, case.steps as u64).unwrap().found();
        assert_eq!(
            walk.map(|walk| walk.to_string()),
            least_walk(&case).map(|walk| walk.to_lowercase()),
            "{case:?}"
        );
    }
}

#[test]
fn the_functions_refuse_bad_arguments() {
    assert!(
        go_there_exactly(i64::MAX, 0, 0, 0, 1).is_err()
            && go_there_exactly(0, 0, 0, 0, u64::MAX).is_err()
    );
    assert!(
        maze_escape(2, 2, 0, 1, 1, 1, 1).is_err()
            && maze_escape(u64::MAX, 2, 1, 1, 1, 1, 1).is_err()
    );
    assert!(
        division(&[[3]]).is_err()
            && division(&[vec![1], vec![1, 1]]).is_err()
            && division(&[[0; 0]]).is_err()
    );
}

#[test]
fn the_samples() {
    run("solve go-there-exactly", "4 7 4 7 0\n4 7 4 8 42\n4 7 4 7 12\n0 0 4 0 14\n18 16 16 13 5\n")
        .gives(0, "\nIMPOSSIBLE\nDDDDDDUUUUUU\nDDDLDDDDDRUUUU\nLLLUU\n");
    run("solve maze-escape", "3 4 2 3 3 1 5\n2 2 1 1 2 2 2\n3 3 1 2 3 3 4\n2 1 1 1 2 1 3\n")
        .gives(0, "dllrl\ndr\nimpossible\ndud\n");
    run("solve division", "3\n3\n0 1 0\n0 2 0\n0 1 0\n3\n2 0 2\n0 0 2\n0 0 2\n2\n2 0\n1 1\n")
        .gives(0, "IMPOSSIBLE\nSEEESS\nSEES\n");
}
