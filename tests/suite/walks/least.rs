//! The least walk, varied walks, landings and reasons, against search.

use exactwalk::{Answer, Board, Cell, NoWalk, Query, Rule};
use fastrand::Rng;

use crate::support::layers::least_walk;
use crate::support::oracle::{Case, open_art, open_spots, orders, random_art};

const RULES: [Rule; 2] = [Rule::Free, Rule::NoUTurn];

fn assert_least(case: &Case, board: &Board) -> Answer<String, NoWalk> {
    let answer = case.query(board).walk().unwrap().map(|walk| walk.to_string());
    assert_eq!(answer.clone().found(), least_walk(case), "{case:?}");
    answer
}

/// Holds the least walk, a varied one and every claim of the reason against the oracle.
fn assert_all(case: &Case) {
    let board = case.board();
    let answer = assert_least(case, &board);
    let varied = case.query(&board).varied_walk(3).unwrap().found().map(|walk| walk.to_string());
    assert!(
        varied.as_ref().map_or(!answer.is_found(), |walk| case.accepts(walk)),
        "{varied:?} for {case:?}"
    );
    let Answer::Impossible(reason) = answer else { return };
    let works = |steps: u64| least_walk(&Case { steps: steps as usize, ..case.clone() }).is_some();
    let is_shortest = |distance: u64| works(distance) && !(0..distance).any(works);
    let holds = match &reason {
        NoWalk::WalledOff { .. } => !(0..30).any(works),
        NoWalk::TooFar { distance, .. } => *distance > case.steps as u64 && is_shortest(*distance),
        NoWalk::Parity { distance, working, .. } => {
            (distance + case.steps as u64) % 2 == 1
                && is_shortest(*distance)
                && working.iter().copied().all(works)
        }
        NoWalk::NoRoom { most, .. } => {
            *most < case.steps as u64 && !(most + 1..most + 12).any(works)
        }
        NoWalk::NoSuchLength { working, .. } => working.iter().copied().all(works),
        _ => false,
    };
    assert!(holds, "{reason:?} for {case:?}");
}

#[test]
#[ignore = "a long sweep"]
fn every_small_map_under_every_order() {
    let orders = orders();
    for (rows, cols) in [(1, 1), (1, 2), (2, 1), (1, 4), (4, 1), (2, 2), (2, 3), (3, 2)] {
        for walls in 0..1 << (rows * cols) {
            let tile = |row: usize, col: usize| {
                if walls >> (row * cols + col) & 1 == 1 { '#' } else { '.' }
            };
            let art: Vec<String> =
                (0..rows).map(|row| (0..cols).map(|col| tile(row, col)).collect()).collect();
            every_query_on(&art, &orders, 6);
        }
    }
}

#[test]
fn every_small_box_under_every_order() {
    for (rows, cols) in [(3, 3), (2, 4), (4, 3)] {
        every_query_on(&open_art(rows, cols), &orders(), 8);
    }
}

fn every_query_on(art: &[String], orders: &[String], most_steps: usize) {
    let spots = open_spots(art);
    for &start in &spots {
        let mut case = Case::new(art.to_vec(), start, 0);
        let board = case.board();
        for goals in spots.iter().map(|&goal| vec![goal]).chain([Vec::new()]) {
            case.goals = goals;
            for order in orders {
                case.order.clone_from(order);
                for steps in 0..=most_steps {
                    for first_arrival in [false, true] {
                        (case.steps, case.first_arrival) = (steps, first_arrival);
                        let _ = assert_least(&case, &board);
                    }
                }
            }
        }
    }
}

#[test]
fn random_maps() {
    let random = &mut Rng::with_seed(2);
    for round in 0..3000 {
        let art = random_art(random.usize(1..=7), random.usize(1..=7), random.u8(..45), random);
        assert_all(&Case::random(art, RULES[round % 2], random.usize(..40), random));
    }
}

/// Corridors have few circuits, so their lengths repeat late and with long periods.
#[test]
fn long_walks_in_corridors() {
    let random = &mut Rng::with_seed(3);
    for _ in 0..400 {
        let (across, down) = (random.usize(2..=4), random.usize(2..=3));
        let mut tile = |row: usize, col: usize| {
            if (row.is_multiple_of(down) || col.is_multiple_of(across)) && random.u8(..100) < 93
                || row + col == 0
            {
                '.'
            } else {
                '#'
            }
        };
        let art = (0..7).map(|row| (0..9).map(|col| tile(row, col)).collect()).collect();
        assert_all(&Case::random(art, Rule::NoUTurn, random.usize(..300), random));
    }
}

/// Boards large enough for walks to jump across, with goals in clumps and in each other's way.
#[test]
#[ignore = "a long sweep"]
fn open_ground() {
    let random = &mut Rng::with_seed(4);
    for round in 0..2000 {
        let (long, short) = (random.usize(150..700), random.usize(1..=4));
        let art = [Vec::new(), open_art(long, short), open_art(short, long), open_art(40, 45)]
            [random.usize(..4)]
        .clone();
        let mut case = Case::new(art, (0, 0), 0);
        let spots = open_spots(&case.art);
        case.start = spots[random.usize(..spots.len())];
        let narrow = case.art.len().min(case.art.first().map_or(0, String::len)) == short;
        let spread = if narrow { 90 } else { 12 };
        for _ in 0..random.usize(..6) {
            let (near, spread) = match case.goals.last() {
                Some(&goal) if random.bool() => (goal, 1),
                _ => (case.start, [1, spread, spread][random.usize(..3)]),
            };
            let mut shift = || if random.u8(..4) == 0 { 0 } else { random.i64(-spread..=spread) };
            let goal = (0..200)
                .map(|_| (near.0 + shift(), near.1 + shift()))
                .find(|&goal| case.is_open(goal));
            case.goals.extend(goal);
        }
        case.steps = random.usize(..if narrow { 400 } else { 44 });
        (case.rule, case.first_arrival) = (RULES[round % 2], random.bool());
        case.order = orders().swap_remove(random.usize(..24));
        let board = case.board();
        let found = assert_least(&case, &board).is_found();
        let varied = case.query(&board).varied_walk(1).unwrap().found();
        assert!(varied.map_or(!found, |walk| case.accepts(&walk.to_string())), "{case:?}");
    }
}

#[test]
fn landings_of_long_walks() {
    let random = &mut Rng::with_seed(5);
    for round in 0..120 {
        let art = match round % 3 {
            0 => open_art(random.usize(1..=2), 30),
            _ => random_art(5, 6, random.u8(..40), random),
        };
        let case = Case {
            goals: Vec::new(),
            ..Case::random(art, RULES[round % 2], random.usize(..90), random)
        };
        let to = |spot| Case { goals: vec![spot], first_arrival: false, ..case.clone() };
        let expected: Vec<Cell> = open_spots(&case.art)
            .into_iter()
            .filter(|&spot| least_walk(&to(spot)).is_some())
            .map(Cell::from)
            .collect();
        let board = case.board();
        let landings: Vec<_> = case.query(&board).reach().unwrap().map(Result::unwrap).collect();
        assert_eq!(
            landings.iter().map(|landing| landing.cell()).collect::<Vec<_>>(),
            expected,
            "{case:?}"
        );
        for landing in landings {
            assert!(
                to((landing.cell().row(), landing.cell().col()))
                    .accepts(&landing.walk().to_string()),
                "{case:?}"
            );
        }
    }
}

#[test]
fn published_answers() {
    // Codeforces 769C.
    let art = ["..###.", "#.....", "..#...", "..#.##", "....#."].map(str::to_owned).to_vec();
    let case = Case { goals: vec![(1, 4)], ..Case::new(art, (1, 4), 14) };
    assert_eq!(assert_least(&case, &case.board()).found().unwrap(), "DLDDLLLRRRUURU");
    // Codeforces 515A.
    for (goal, steps, possible) in [((5, 5), 11, false), ((10, 15), 25, true), ((0, 0), 2, true)] {
        assert_eq!(
            Query::new(&Board::plane(), (0, 0), steps).to(goal).walk().unwrap().is_found(),
            possible
        );
    }
}

#[test]
fn a_nearer_goal_of_the_wrong_colour_does_not_mislead() {
    let answer = Query::new(&Board::plane(), (0, 0), 2).to((0, 2)).to((1, 0)).walk().unwrap();
    assert_eq!(answer.found().unwrap().to_string(), "RR");
}
