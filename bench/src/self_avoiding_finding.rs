//! Finding self-avoiding walks: speed and memory in boxes, and how much of a map they can cover.

use std::time::Duration;

use exactwalk::{Answer, Board, Cell, Error, Limits, NoWalk, Query, Rule, Verdict, Walk};

use crate::{
    data::{data_map, generated_map},
    harness::Bench,
    peers::peak_bytes,
};

const TIME_A_PAIR: Duration = Duration::from_secs(1);
const PAIRS_A_MAP: usize = 6;

pub fn run(bench: &mut Bench) {
    bench.group("self-avoiding-box", crowded_box);
    bench.group("self-avoiding-box-memory", memory);
    bench.group("self-avoiding-pairs", |bench| {
        random_pairs(bench, "a generated 128x128 map", &generated_map(128));
        for name in ["Berlin_1_256", "room-64-64-8", "warehouse-10-20-10-2-1"] {
            data_map(name).inspect(|board| random_pairs(bench, name, board));
        }
    });
}

fn between(board: &Board, start: Cell, goal: Cell, steps: u64) -> Query {
    Query::new(board, start, steps).to(goal).rule(Rule::SelfAvoiding)
}

fn assert_valid(query: &Query, walk: &Walk) {
    assert_eq!(query.clone().limits(Limits::default()).check(walk).unwrap(), Verdict::Valid);
}

fn crowded_box(bench: &mut Bench) {
    // The larger has ten times the cells, to within 0.2%.
    let [small, large] = [316, 1000].map(|side| {
        let board = Board::open(side, side).unwrap();
        let corner = Cell::new(side as i64 - 1, side as i64 - 1);
        let query = between(&board, Cell::new(0, 0), corner, side * side * 95 / 200 * 2);
        let walk = || query.varied_walk(1).unwrap().found().unwrap();
        assert_valid(&query, &walk());
        bench.time(&format!("self-avoiding-box/{side}"), walk)
    });
    assert_eq!(flood(1000), 1998);
    let flood = bench.time("self-avoiding-box/flood", || flood(std::hint::black_box(1000)));
    let label = "Seeded self-avoiding walk over 95% of 1000x1000";
    bench.cost(&format!("{label}, against one flood"), large, flood);
    bench.cost(&format!("{label}, against 316x316"), large, small);
}

/// A plain breadth-first search of an open box from one corner. Gives the distance to the far one.
fn flood(side: usize) -> u32 {
    let mut distances = vec![u32::MAX; side * side];
    let mut queue = std::collections::VecDeque::from([(0usize, 0usize)]);
    distances[0] = 0;
    while let Some((row, col)) = queue.pop_front() {
        let distance = distances[row * side + col] + 1;
        let around = [
            (row + 1, col),
            (row, col + 1),
            (row.wrapping_sub(1), col),
            (row, col.wrapping_sub(1)),
        ];
        for (row, col) in around {
            if row < side && col < side && distances[row * side + col] == u32::MAX {
                distances[row * side + col] = distance;
                queue.push_back((row, col));
            }
        }
    }
    distances[side * side - 1]
}

fn memory(bench: &mut Bench) {
    let command = "walk --size 1000x1000 --from 0,0 --to 999,999 --steps 950000 --rule self-avoiding --seed 1";
    let bytes = peak_bytes(&Vec::from_iter(command.split(' ')));
    let label = "Seeded self-avoiding walk over 95% of 1000x1000, the whole program's peak memory";
    bench.figure(label, bytes / 1e6, " bytes a cell");
}

fn random_pairs(bench: &mut Bench, name: &str, board: &Board) {
    let random = &mut fastrand::Rng::with_seed(1);
    let size = board.size().unwrap();
    let mut shares = Vec::new();
    while shares.len() < PAIRS_A_MAP {
        let [start, goal] = [(); 2].map(|()| {
            Cell::new(random.i64(0..size.rows() as i64), random.i64(0..size.cols() as i64))
        });
        if let Some(most) = bound(board, start, goal).filter(|_| start != goal) {
            shares.push(100.0 * longest(board, start, goal, TIME_A_PAIR) as f64 / most as f64);
        }
    }
    let worst = shares.iter().copied().fold(f64::INFINITY, f64::min);
    let label = format!(
        "Longest self-avoiding walk on {name} in {TIME_A_PAIR:?}, mean of {PAIRS_A_MAP} random pairs (worst {worst:.1}%)"
    );
    let mean = shares.iter().sum::<f64>() / PAIRS_A_MAP as f64;
    bench.figure(&label, mean, "% of the block and colour bound");
}

/// The most steps that blocks and colours allow, if both cells are open and connected.
fn bound(board: &Board, start: Cell, goal: Cell) -> Option<u64> {
    match between(board, start, goal, 10u64.pow(18)).walk() {
        Ok(Answer::Impossible(NoWalk::NoRoom { most, .. })) => Some(most),
        _ => None,
    }
}

/// The steps in the longest walk found in `time`, when aiming as high as is not disproven.
fn longest(board: &Board, start: Cell, goal: Cell, time: Duration) -> u64 {
    let mut steps = bound(board, start, goal).unwrap();
    let mut retreat = 2;
    loop {
        let query = between(board, start, goal, steps).limits(Limits::default().time(time));
        match query.walk() {
            Ok(Answer::Found(walk)) => {
                assert_valid(&query, &walk);
                return steps;
            }
            Err(Error::Undecided(undecided)) => return undecided.longest().unwrap_or(0),
            Ok(Answer::Impossible(NoWalk::TooFar { distance, .. })) => steps = distance,
            Ok(Answer::Impossible(_)) => steps = steps.saturating_sub(retreat),
            Err(error) => panic!("{error}"),
        }
        retreat *= 2;
    }
}
