//! On a narrow board, what `count` settles quickly is settled quickly by every verb.

use exactwalk::{
    Answer, Area, Board, Cell, Clue, ClueKind, Count, Length, Query, Rule, Verdict, Walk,
};

use crate::support::{
    oracle::{Case, random_art},
    work::within_work,
};

fn on(board: &Board) -> Query {
    Query::on(board).rule(Rule::SelfAvoiding)
}

fn board_of(art: impl IntoIterator<Item = impl Into<String>>) -> Board {
    Case::new(art.into_iter().map(Into::into).collect(), (0, 0), 0).board()
}

/// Holds `walk`, `list`, `sample` and `reach` against `count`, and gives that.
#[track_caller]
fn settled_by_all(query: &Query, millis: u32) -> Count {
    let limited = || within_work(query, millis);
    let count = limited().count().unwrap();
    let found: [Option<Walk>; 4] = [
        limited().walk().unwrap().found(),
        limited().list().unwrap().next().map(Result::unwrap),
        limited().sample(1).unwrap().next().map(Result::unwrap),
        limited().reach().unwrap().next().map(|landing| landing.unwrap().walk().clone()),
    ];
    for walk in found {
        assert_eq!(walk.is_some(), count != 0.into(), "{query:?}");
        walk.inspect(|walk| assert_eq!(query.check(walk).unwrap(), Verdict::Valid));
    }
    count
}

#[test]
fn sixty_walks_that_nearly_fill_a_map_are_found() {
    let art = ".#.#.#..#.#/#..##....../......#..../.........../........#.#/#.........#/\
               .........../.......#.../...##....../.........../...........";
    let query =
        on(&board_of(art.split('/'))).starts([Cell::new(8, 5)]).to((6, 8)).to((2, 7)).to((1, 2));
    let query = query.steps(99);
    assert_eq!(settled_by_all(&query, 100), 60.into());
    assert_eq!(within_work(&query, 100).list().unwrap().map(Result::unwrap).count(), 60);
}

#[test]
fn a_length_that_pillars_rule_out_is_impossible() {
    let board = Board::from_fn(15, 15, |row, col| row % 2 == 0 || col % 2 == 0).unwrap();
    assert_eq!(settled_by_all(&on(&board).to((14, 14)).steps(126), 100), 0.into());
}

#[test]
fn lengths_near_the_longest_are_decided_on_random_maps() {
    let random = &mut fastrand::Rng::with_seed(1);
    for _ in 0..12 {
        let case = Case::random(
            random_art(11, 11, random.u8(10..=30), random),
            Rule::SelfAvoiding,
            0,
            random,
        );
        let query = case.query(&case.board());
        let Answer::Found(longest) = within_work(&query.clone().steps(..), 300).longest().unwrap()
        else {
            continue;
        };
        assert_eq!(longest.stopped(), None);
        for steps in longest.bound().saturating_sub(2)..=longest.bound() + 2 {
            let query = query.clone().steps(steps);
            let has_walks = query.count().unwrap() != 0.into();
            assert_eq!(within_work(&query, 300).walk().unwrap().is_found(), has_walks, "{case:?}");
            assert!(steps < longest.bound() || has_walks == (steps == longest.bound()), "{case:?}");
        }
    }
}

#[test]
fn corridors_of_any_length_cost_little() {
    let board = Board::from_fn(101, 101, |row, col| row % 20 == 0 || col % 20 == 0).unwrap();
    let query = on(&board).to((100, 100));
    assert_eq!(settled_by_all(&query, 200), 1_262_816.into()); // OEIS A007764
    let longest = within_work(&query, 200).longest().unwrap().found().unwrap();
    assert_eq!((longest.walk().steps(), longest.stopped()), (34 * 20, None));
    assert_eq!(settled_by_all(&query.steps(34 * 20 + 2), 200), 0.into());
}

#[test]
fn walks_of_any_length_give_the_published_counts() {
    let [ten, twelve] = [10, 12].map(|side| on(&Board::open(side, side).unwrap()));
    let across = within_work(&twelve.to((11, 11)), 400);
    assert_eq!(across.count().unwrap().to_string(), "182413291514248049241470885236"); // OEIS A007764
    assert_eq!(across.count_mod(10u64.pow(18)).unwrap(), 248_049_241_470_885_236);
    // Twice OEIS A003763, which takes a loop and its reverse as one.
    let loops = within_work(&ten.to((0, 0)).steps(Length::All), 100);
    assert_eq!(loops.count().unwrap(), (2 * 467_260_456_608).into());
}

#[test]
fn other_moves_and_starts_give_the_published_counts() {
    let [four, seven] = [4, 7].map(|side| on(&Board::open(side, side).unwrap()));
    let fillings = |query: &Query| query.clone().starts([Area::Any]).steps(Length::All);
    // Twice OEIS A120443, which takes a path and its reverse as one.
    assert_eq!(settled_by_all(&fillings(&seven), 500), 27_070_560.into());
    let king = four.moves("king".parse().unwrap());
    assert_eq!(settled_by_all(&fillings(&king), 200), 343_184.into()); // OEIS A158651
    assert_eq!(settled_by_all(&king.to((3, 3)), 200), 96_371.into()); // OEIS A140518
}

#[test]
fn the_knights_tours_of_six_by_six_are_counted() {
    let query = on(&Board::open(6, 6).unwrap()).starts([Area::Any]).steps(Length::All);
    let query = within_work(&query.moves("knight".parse().unwrap()), 1000);
    assert_eq!(query.count().unwrap(), 6_637_920.into()); // OEIS A165134
}

#[test]
fn the_longest_no_touching_walks_are_proven() {
    // The cells in each: OEIS A331968.
    for (side, cells) in (1..).zip([1, 3, 7, 11, 17, 24, 33, 42, 53]) {
        let query =
            on(&Board::open(side, side).unwrap()).starts([Area::Any]).rule(Rule::NoTouching);
        let longest = within_work(&query, 1000).longest().unwrap().found().unwrap();
        assert_eq!((longest.walk().steps() + 1, longest.stopped()), (cells, None));
        assert_eq!(query.check(longest.walk()).unwrap(), Verdict::Valid);
    }
}

/// A search from the start would take seconds, as there are few clues and none is the first.
#[test]
fn a_sparse_numbrix_is_proven_sound() {
    let clue = |(cell, number): (i64, u64)| Clue::new((cell / 9, cell % 9), number);
    let clues =
        [(47, 2), (57, 6), (37, 26), (22, 35), (42, 43), (17, 56), (70, 63), (59, 66), (67, 72)]
            .map(clue);
    let query = on(&Board::open(9, 9).unwrap()).clues(ClueKind::Steps, &clues).unwrap();
    assert_eq!(settled_by_all(&query, 500), 1.into());
}

/// These have more nodes than the smaller sets hold.
#[test]
fn large_puzzles_keep_their_own_solution() {
    let board = Board::open(13, 13).unwrap();
    let walk = on(&board).steps(Length::All).varied_walk(1).unwrap().found().unwrap();
    let clues = walk.cells((0, 0)).zip(1..).map(|(cell, number)| Clue::new(cell, number));
    let clues = Vec::from_iter(clues.step_by(3));
    for kind in [ClueKind::Steps, ClueKind::Order] {
        let query = on(&board).clues(kind, &clues).unwrap();
        let walks = Vec::from_iter(within_work(&query, 500).list().unwrap().map(Result::unwrap));
        assert!(walks.contains(&walk));
        assert!(walks.iter().all(|walk| query.check(walk).unwrap() == Verdict::Valid));
        assert_eq!(settled_by_all(&query, 500), (walks.len() as u64).into());
    }
}

#[test]
fn a_long_list_of_fillings_is_whole_and_in_order() {
    let query = on(&Board::open(7, 7).unwrap()).to((6, 0)).steps(Length::All);
    let walks = Vec::from_iter(within_work(&query, 1000).list().unwrap().map(Result::unwrap));
    assert_eq!(walks.len(), 88_418);
    assert!(walks.iter().map(Walk::to_string).is_sorted_by(|a, b| a < b));
    assert_eq!(query.number_of(&walks[54_321]).unwrap(), Some(54_321.into()));
}
