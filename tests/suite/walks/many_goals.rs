//! Open ground with many goals, in each other's way and far apart.

use exactwalk::{Board, Limits, Query, Rule, Verdict};
use fastrand::Rng;

use crate::support::oracle::{Case, open_art, orders};

const RULES: [Rule; 2] = [Rule::Free, Rule::NoUTurn];

/// Goals in clumps, rows and rings, most of them of one colour, so that they only stand in the way.
fn clumps(case: &mut Case, spread: i64, random: &mut Rng) {
    let colour = (case.start.0 + case.start.1 + case.steps as i64) & 1;
    for _ in 0..random.usize(1..4) {
        let mut near = || random.i64(-spread..=spread) * i64::from(random.u8(..4) > 0);
        let mut spot = (case.start.0 + near(), case.start.1 + near());
        let targets_in = random.choice([1, 4, 12]).unwrap();
        for _ in 0..random.usize(1..12) {
            if case.is_open(spot)
                && ((spot.0 + spot.1) & 1 != colour || random.u8(..targets_in) == 0)
            {
                case.goals.push(spot);
            }
            spot = (spot.0 + random.i64(-2..=2), spot.1 + random.i64(-2..=2));
        }
    }
}

/// A wall that no walk can reach changes no answer, but has every cell stored and searched.
#[test]
fn open_ground_agrees_with_the_same_cells_as_a_map() {
    let random = &mut Rng::with_seed(7);
    for round in 0..300 {
        let (rows, cols) =
            random.choice([(1, 2500), (2, 1500), (1200, 3), (5, 900), (80, 80)]).unwrap();
        let mut case = Case::new(open_art(rows, cols), (0, 0), 0);
        let mut place =
            |side: usize| random.choice([0, 2, side / 2, side - 1]).unwrap().min(side - 1);
        case.start = (place(rows) as i64, place(cols) as i64);
        case.steps = random.usize(..40) + random.choice([0, 1_000_000, 1_000_000]).unwrap();
        clumps(&mut case, random.choice([2, 6, 14]).unwrap(), random);
        (case.rule, case.first_arrival) = (RULES[round % 2], round % 8 > 1);
        case.order = orders().swap_remove(random.usize(..24));
        let walled = Board::from_fn(rows + 1, cols, |row, _| row < rows).unwrap();
        let [open, stored] = [case.board(), walled].map(|board| case.query(&board).walk().unwrap());
        assert_eq!(
            open.found(),
            stored.found(),
            "{rows}x{cols} {:?}",
            Case { art: Vec::new(), ..case }
        );
    }
}

/// Memory stands for work here, as both follow the cells and points that are stored.
#[test]
fn a_thousand_far_goals_take_some_kilobytes_each() {
    let (plane, random) = (Board::plane(), &mut Rng::with_seed(8));
    let mut far = || random.i64(-1_000_000_000..1_000_000_000);
    let goals = Vec::from_iter((0..1000).map(|_| (far(), far())));
    // With no U-turn, each goal also has a table of the cells round it.
    for (rule, mebibytes) in RULES.into_iter().zip([20, 64]) {
        let query = Query::new(&plane, (0, 0), 10u64.pow(12)).goals(goals.clone()).rule(rule);
        let query = query.first_arrival(true).limits(Limits::default().memory(mebibytes << 20));
        let walk = query.walk().unwrap().found().unwrap();
        assert_eq!(query.check(&walk).unwrap(), Verdict::Valid);
    }
}
