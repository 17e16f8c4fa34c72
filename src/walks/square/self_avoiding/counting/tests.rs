//! Each method, forced, against a search that knows nothing but [`Trail::push`].

use dashu_int::UBig;

use super::{detours, method::Method, openings::openings, region::Region};
use crate::{
    Board, Limits, Query, Rule,
    grid::Move,
    limits::Meter,
    numbers::Modulus,
    walks::square::{task::Task, trail::Trail},
};

fn naive_endings(task: &Task, trail: &mut Trail, skipped: usize, found: &mut Vec<Vec<Move>>) {
    if task.is_complete(trail.end()) {
        found.push(trail.moves()[skipped..].to_vec());
    }
    for step in Move::ALL {
        if trail.push(task, step) {
            naive_endings(task, trail, skipped, found);
            trail.pop();
        }
    }
}

fn random_task(board: &Board, steps: u64, random: &mut fastrand::Rng) -> Option<Task> {
    let size = board.size()?;
    let (goals, first_arrival) = ([0, 1, 1, 1, 2, 4][random.usize(..6)], random.bool());
    let mut cell = || (random.i64(0..size.rows() as i64), random.i64(0..size.cols() as i64));
    let query = Query::new(board, cell(), steps).rule(Rule::SelfAvoiding);
    let query = (0..goals).fold(query.first_arrival(first_arrival), |query, _| query.to(cell()));
    Task::of(&query.rules().ok()?)
}

fn methods(region: &Region, meter: &Meter) -> impl Iterator<Item = Method> {
    let detours = detours::estimate(region).map(|_| Method::Detours);
    [Some(Method::Enumeration), detours, Method::frontier(region, meter).unwrap()]
        .into_iter()
        .flatten()
}

/// The region of the walks from 0,0.
fn region_to(board: &Board, goal: (i64, i64), steps: u64, meter: &Meter) -> Region {
    let query = Query::new(board, (0, 0), steps).to(goal).rule(Rule::SelfAvoiding);
    let task = Task::of(&query.rules().unwrap()).unwrap();
    Region::for_endings(&task, &Trail::new(&task), meter).unwrap().unwrap()
}

/// A numbering that reaches each path exactly once makes the draws exactly uniform.
#[test]
fn every_method_numbers_each_path_once() {
    let random = &mut fastrand::Rng::with_seed(1);
    let meter = &Meter::new(&Limits::default().time(None));
    let mut checked = [0; 3];
    for _ in 0..4000 {
        let (rows, cols, walls) = (random.usize(1..=5), random.usize(1..=5), random.u8(..25));
        let board = Board::from_fn(rows, cols, |_, _| random.u8(..100) >= walls).unwrap();
        let steps = random.u64(1..=(rows * cols).min(18) as u64);
        let Some(task) = random_task(&board, steps, random) else { continue };
        for mut opening in openings(&task, &Trail::new(&task)) {
            let (mut expected, skipped) = (Vec::new(), opening.moves().len());
            naive_endings(&task, &mut opening, skipped, &mut expected);
            let Some(region) = Region::for_endings(&task, &opening, meter).unwrap() else {
                assert!(expected.is_empty(), "{task:?}");
                continue;
            };
            for (nth, method) in methods(&region, meter).enumerate() {
                let numbering = method.number(&region, meter).unwrap();
                assert_eq!(numbering.total(), expected.len().into(), "method {nth} on {task:?}");
                let numbers = (0..expected.len()).map(UBig::from).collect();
                let mut paths = numbering.paths(&region, numbers, meter).unwrap();
                paths.sort_by_cached_key(|path| {
                    Vec::from_iter(path.iter().map(|step| step.index()))
                });
                assert_eq!(paths, expected, "method {nth} on {task:?}");
                checked[nth] += usize::from(!expected.is_empty());
            }
        }
    }
    assert!(checked.iter().all(|&cases| cases > 1000), "{checked:?}");
}

/// On wide ground the frontier method's lower bound does most of the pruning.
#[test]
fn the_methods_agree_on_wide_boards() {
    let random = &mut fastrand::Rng::with_seed(2);
    let meter = &Meter::new(&Limits::default().time(None));
    let mut counted = 0;
    for _ in 0..400 {
        let (rows, cols, walls) = (random.usize(6..=12), random.usize(6..=12), random.u8(..15));
        let board = Board::from_fn(rows, cols, |_, _| random.u8(..100) >= walls).unwrap();
        let Some(task) = random_task(&board, random.u64(6..=15), random) else { continue };
        for opening in openings(&task, &Trail::new(&task)) {
            let Some(region) = Region::for_endings(&task, &opening, meter).unwrap() else {
                continue;
            };
            let expected = Method::Enumeration.count(&region, None, meter).unwrap();
            for method in methods(&region, meter).skip(1) {
                let total = method.count(&region, Some(Modulus::new(1 << 40)), meter).unwrap();
                assert_eq!(total, expected, "{task:?}");
            }
            counted += usize::from(!expected.is_zero());
        }
    }
    assert!(counted > 150, "{counted}");
}

#[test]
fn the_tables_agree_on_counts_of_many_words() {
    let meter = &Meter::new(&Limits::default().time(None));
    let board = Board::from_fn(12, 900, |row, col| (row, col % 50) != (5, 25)).unwrap();
    let region = region_to(&board, (11, 899), 914, meter);
    let counts =
        methods(&region, meter).skip(1).map(|method| method.count(&region, None, meter).unwrap());
    let [detours, frontier] = &Vec::from_iter(counts)[..] else { panic!("both tables apply") };
    assert!(*frontier > UBig::from(u64::MAX));
    assert_eq!(frontier, detours);
}

/// The chi-square tests of the suite draw from the first three, and so from each method.
#[test]
fn the_estimates_pick_the_method_that_suits() {
    let meter = &Meter::new(&Limits::default().time(None));
    let cases = [
        ((20, 20), (1, 2), 7, "Enumeration"),
        ((5, 5), (4, 4), 24, "Frontier"),
        ((9, 8), (8, 7), 15, "Detours"),
        ((3, 200), (2, 199), 401, "Frontier"),
        ((50, 50), (49, 49), 102, "Detours"),
    ];
    for ((rows, cols), goal, steps, expected) in cases {
        let region = region_to(&Board::open(rows, cols).unwrap(), goal, steps, meter);
        let (method, _) = Method::cheapest(&region, meter).unwrap();
        assert!(format!("{method:?}").starts_with(expected), "{rows}x{cols}");
    }
}
