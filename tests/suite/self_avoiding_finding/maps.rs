//! Maps with walls, and goals that act as walls.

use std::{
    collections::BTreeSet,
    ops::ControlFlow,
    sync::atomic::{AtomicU32, Ordering},
};

use exactwalk::{Board, Error, Limits, NoWalk, Rule};

use super::{HUGE, most, query, reason, replayed, truth::Truth};
use crate::support::oracle::{Case, open_art, open_spots, random_art};

/// Checks every length of a random case on `art`, and gives the words of the reasons met.
fn check_every_length(art: Vec<String>, random: &mut fastrand::Rng) -> Vec<&'static str> {
    let mut case = Case::random(art, Rule::SelfAvoiding, 0, random);
    let (truth, board) = (Truth::of(&case), case.board());
    let mut words = Vec::new();
    for steps in 0..=open_spots(&case.art).len() + 1 {
        case.steps = steps;
        words.extend(truth.check_walk(&case, &board).map(|reason| reason.word()));
        if random.u8(..4) == 0 {
            truth.check_reach(&case, &board);
        }
    }
    words
}

/// A maze with corridors one cell wide, and `doors` more gaps in its walls than a tree has.
fn maze(rooms: usize, doors: usize, random: &mut fastrand::Rng) -> Vec<String> {
    let side = 2 * rooms - 1;
    let mut tiles = vec![vec!['#'; side]; side];
    let mut branch = vec![(0usize, 0usize)];
    while let Some(&(row, col)) = branch.last() {
        tiles[row][col] = '.';
        let around = [
            (row + 2, col),
            (row, col + 2),
            (row.wrapping_sub(2), col),
            (row, col.wrapping_sub(2)),
        ];
        let fresh = around
            .into_iter()
            .filter(|&(row, col)| row < side && col < side && tiles[row][col] == '#');
        match random.choice(fresh.collect::<Vec<_>>()) {
            Some(next) => {
                tiles[(row + next.0) / 2][(col + next.1) / 2] = '.';
                branch.push(next);
            }
            None => drop(branch.pop()),
        }
    }
    for _ in 0..doors {
        let (even, odd) = (2 * random.usize(..rooms), 2 * random.usize(..rooms - 1) + 1);
        let (row, col) = if random.bool() { (even, odd) } else { (odd, even) };
        tiles[row][col] = '.';
    }
    tiles.into_iter().map(String::from_iter).collect()
}

fn board_of(art: &[String]) -> Board {
    Case::new(art.to_vec(), (0, 0), 0).board()
}

#[test]
fn random_maps_agree_with_enumeration() {
    let random = &mut fastrand::Rng::with_seed(7);
    let mut words = BTreeSet::new();
    for _ in 0..700 {
        let (rows, cols) = (random.usize(1..=6), random.usize(2..=7));
        let art = random_art(rows, cols, random.u8(12..35), random);
        words.extend(check_every_length(art, random));
    }
    assert_eq!(words.len(), 5, "only {words:?} came up");
}

#[test]
fn boxes_with_goals_in_the_way_agree_with_enumeration() {
    let random = &mut fastrand::Rng::with_seed(8);
    for _ in 0..600 {
        check_every_length(open_art(random.usize(1..=5), random.usize(1..=5)), random);
    }
}

#[test]
#[ignore = "a long sweep"]
fn mazes_whose_lengths_have_gaps_agree_with_enumeration() {
    let random = &mut fastrand::Rng::with_seed(9);
    for _ in 0..40 {
        check_every_length(maze(7, random.usize(4..30), random), random);
    }
}

#[test]
#[ignore = "a long sweep"]
fn maps_wider_than_the_first_window_agree_with_enumeration() {
    let random = &mut fastrand::Rng::with_seed(10);
    for _ in 0..40 {
        let tile = |col: usize| if col % 9 < 2 { '.' } else { '#' };
        let corridor = ".".repeat(90);
        let mut art = vec![corridor, (0..90).map(tile).collect()];
        let wall = random.usize(..400);
        if wall < 90 {
            art[0].replace_range(wall..=wall, "#");
        }
        check_every_length(art, random);
    }
}

#[test]
fn lengths_that_exist_are_found_in_large_mazes() {
    let random = &mut fastrand::Rng::with_seed(11);
    let art = maze(40, 300, random);
    let board = board_of(&art);
    for seed in 0..12 {
        // A walk with a free end is the witness that its end and length go together.
        let steps = 150 + 100 * seed;
        let goal = replayed(&query(&board, (40, 40), steps), Some(seed)).end((40, 40));
        replayed(&query(&board, (40, 40), steps).to(goal), None);
    }
}

#[test]
fn a_chain_of_equal_forks_is_searched_in_one_pass() {
    // 2^60 walks lead past these 60 rings, all of one length; a long way round makes the room.
    let ring_rows = ["...#", ".#..", "...#"].map(|row| row.repeat(60));
    let art: Vec<String> = ["....", ".##.", ".##.", ".##.", ".##.", "...."]
        .iter()
        .enumerate()
        .map(|(row, tail)| ring_rows.get(row).cloned().unwrap_or("#".repeat(240)) + tail)
        .collect();
    let board = board_of(&art);
    let walk_of = |steps| query(&board, (1, 0), steps).to((1, 243));
    replayed(&walk_of(365), None);
    replayed(&walk_of(371), None);
    assert!(
        matches!(reason(&walk_of(367)), NoWalk::NoSuchLength { working, .. } if working == [365])
    );
}

#[test]
fn only_the_blocks_between_the_ends_count() {
    let art = ["...#...#...", "...........", "...#...#..."].map(String::from);
    let board = board_of(&art);
    let too_long = reason(&query(&board, (0, 0), 25).to((1, 4)));
    assert_eq!(
        too_long.to_string(),
        "at most 9 steps fit between these cells, so there is no room for 25"
    );
}

#[test]
fn open_ground_with_pillars_is_nearly_filled() {
    let board = Board::from_fn(120, 120, |row, col| row % 10 > 2 || col % 10 > 2).unwrap();
    let anywhere = |steps| query(&board, (5, 5), steps);
    let room = most(&anywhere(HUGE).to((115, 115)));
    let steps = room * 94 / 200 * 2;
    for seed in [None, Some(1)] {
        replayed(&anywhere(steps), seed);
        replayed(&anywhere(steps).to((5, 5)), seed);
        replayed(&anywhere(steps).to((115, 115)), seed);
        replayed(&anywhere(steps).to((115, 115)).to((60, 64)).first_arrival(true), seed);
    }
}

#[test]
fn short_walks_on_a_large_map_need_little_memory() {
    let board = Board::from_fn(2000, 2000, |row, col| row % 4 > 0 || col % 4 > 0).unwrap();
    let near = |steps| query(&board, (999, 999), steps).limits(Limits::default().memory(1 << 20));
    replayed(&near(300).to((1009, 989)), None);
    assert_eq!(
        reason(&near(100_001).to((1009, 989))).to_string(),
        "the goal is 20 steps away, so 100001 has the wrong parity; 20 would work"
    );
    assert!(matches!(reason(&near(6).to((1009, 989))), NoWalk::TooFar { distance: 20, .. }));
    assert_eq!(near(1).reach().unwrap().count(), 4);
}

#[test]
fn giving_up_tells_the_longest_walk_found() {
    let random = &mut fastrand::Rng::with_seed(12);
    let board = board_of(&maze(30, 900, random));
    let room = most(&query(&board, (0, 0), HUGE).to((58, 58)));
    let calls = AtomicU32::new(0);
    let limits = Limits::default().observer(move |_| match calls.fetch_add(1, Ordering::Relaxed) {
        0..30 => ControlFlow::Continue(()),
        _ => ControlFlow::Break(()),
    });
    let answer = query(&board, (0, 0), room * 9 / 40 * 4).to((58, 58)).limits(limits).walk();
    let Err(Error::Undecided(undecided)) = answer else { panic!("{answer:?}") };
    let longest = undecided.longest().unwrap();
    assert!(longest > room / 2, "{longest} of {room}");
    replayed(&query(&board, (0, 0), longest).to((58, 58)), None);
}
