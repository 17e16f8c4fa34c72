//! Finding self-avoiding walks: speed and memory in boxes, and how much of a map they can cover.

use std::time::{Duration, Instant};

use exactwalk::{Answer, Board, Cell, Error, Limits, Move, NoWalk, Query, Rule, Verdict, Walk};

use crate::{
    data::{data_map, generated_map},
    harness::{Bench, Target},
    peers::peak_bytes,
};

const MOVES: [Move; 4] = [Move::Down, Move::Left, Move::Right, Move::Up];
/// "A few seconds".
const COVERAGE_TIME: Duration = Duration::from_secs(3);
const TIME_A_PAIR: Duration = Duration::from_secs(1);
const PAIRS_A_MAP: usize = 6;

/// A map, two cells on it, and the percentage of their connected cells that a walk should cover.
struct Coverage {
    map: &'static str,
    start: Cell,
    goal: Cell,
    percent: u64,
}

const fn coverage(
    map: &'static str,
    start: (i64, i64),
    goal: (i64, i64),
    percent: u64,
) -> Coverage {
    Coverage { map, start: Cell::new(start.0, start.1), goal: Cell::new(goal.0, goal.1), percent }
}

const COVERAGES: [Coverage; 5] = [
    coverage("den520d", (46, 124), (174, 17), 95),
    coverage("Berlin_1_256", (216, 138), (58, 28), 95),
    coverage("random-32-32-10", (2, 21), (28, 18), 95),
    coverage("warehouse-10-20-10-2-1", (46, 115), (2, 10), 75),
    coverage("room-64-64-8", (62, 46), (3, 46), 60),
];

pub fn run(bench: &mut Bench) {
    bench.group("self-avoiding-box", crowded_box);
    bench.group("self-avoiding-box-memory", memory);
    bench.group("self-avoiding-coverage", |bench| {
        COVERAGES.iter().for_each(|coverage| cover(bench, coverage));
    });
    bench.group("self-avoiding-pairs", |bench| {
        random_pairs(bench, "a generated 128x128 map", &generated_map(128));
        let names = COVERAGES.iter().map(|coverage| coverage.map);
        for name in names.chain(["Berlin_0_1024", "maze512-1-0"]) {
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
    bench.cost(&format!("{label}, against one flood"), large, flood, Target::AtMost(100.0));
    bench.cost(&format!("{label}, against 316x316"), large, small, Target::AtMost(15.0));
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
    bench.figure(label, bytes / 1e6, " bytes a cell", Target::AtMost(32.0));
}

fn connected(board: &Board, start: Cell) -> Vec<Cell> {
    let around = |&cell: &Cell| {
        MOVES.map(|step| cell.step(step)).into_iter().filter(|&next| board.is_open(next))
    };
    pathfinding::prelude::bfs_reach(start, around).collect()
}

/// Times a walk that covers the wanted share, then sees how much further the time allows.
fn cover(bench: &mut Bench, &Coverage { map, start, goal, percent }: &Coverage) {
    let Some(board) = data_map(map) else { return };
    let cells = connected(&board, start).len() as u64;
    let least = (cells * percent).div_ceil(100) - 1;
    let query = between(&board, start, goal, least + (least + start.distance(goal)) % 2);
    let started = Instant::now();
    let walk = query.walk().unwrap().found().unwrap();
    let seconds = started.elapsed().as_secs_f64();
    assert_valid(&query, &walk);
    let label = format!("Self-avoiding walk over {percent}% of {map}");
    bench.figure(&label, seconds, " s", Target::AtMost(COVERAGE_TIME.as_secs_f64()));
    let longest = longest(&board, start, goal, COVERAGE_TIME);
    let label = format!("Longest self-avoiding walk on {map} in {COVERAGE_TIME:?}");
    let share = 100.0 * (longest + 1) as f64 / cells as f64;
    bench.figure(&label, share, "% of the connected cells", Target::AtLeast(percent as f64));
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
    bench.figure(&label, mean, "% of the block and colour bound", Target::None);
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
