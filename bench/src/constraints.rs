//! Least walks with other moves, and short rolls.

use std::collections::HashMap;

use exactwalk::{Board, Cell, Move, Query, Rule, Verdict};
use pathfinding::prelude::astar;

use crate::{
    data::{data_map, generated_map},
    harness::Bench,
};

const PAIRS: usize = 20;
const KING: [(i32, i32); 8] =
    [(1, 0), (0, -1), (0, 1), (-1, 0), (1, -1), (-1, 1), (1, 1), (-1, -1)];
const KNIGHT: [(i32, i32); 8] =
    [(2, -1), (2, 1), (1, -2), (1, 2), (-1, -2), (-1, 2), (-2, -1), (-2, 1)];

pub fn run(bench: &mut Bench) {
    let berlin = |name, side| data_map(name).unwrap_or_else(|| generated_map(side));
    bench.group("least-moves", |bench| other_moves(bench, &berlin("Berlin_0_1024", 1024)));
    bench.group("roll", |bench| roll(bench, &berlin("Berlin_1_256", 256)));
}

/// Open cells that are all joined to each other.
fn cells(board: &Board, count: usize) -> Vec<Cell> {
    let (size, random) = (board.size().unwrap(), &mut fastrand::Rng::with_seed(1));
    let drawn = std::iter::repeat_with(|| {
        Cell::new(random.u64(..size.rows()) as i64, random.u64(..size.cols()) as i64)
    });
    let is_joined =
        |&cell: &Cell| Query::on(board).to(cell).walk().is_ok_and(|answer| answer.is_found());
    drawn.filter(is_joined).take(count).collect()
}

/// The fewest steps by `astar`, on a flat copy of the board with two walls all round.
fn shortest(open: &[bool], cols: i32, moves: &str, ends: &[Cell]) -> u64 {
    let [start, goal] =
        [ends[0], ends[1]].map(|cell| (cell.row() as i16 + 2, cell.col() as i16 + 2));
    let jumps = match moves {
        "knight" => &KNIGHT[..],
        "hex" => &KING[..6],
        _ => &KING,
    };
    let is_open = |row: i32, col: i32| open[(row * cols + col) as usize];
    let (cuts_corners, is_hex, is_knight) = (moves != "octile", moves == "hex", moves == "knight");
    let onward = |&(row, col): &(i16, i16)| {
        let (row, col) = (i32::from(row), i32::from(col));
        let is_legal = move |&&(down, right): &&(i32, i32)| {
            is_open(row + down, col + right)
                && (cuts_corners || is_open(row + down, col) && is_open(row, col + right))
        };
        jumps
            .iter()
            .filter(is_legal)
            .map(move |&(down, right)| (((row + down) as i16, (col + right) as i16), 1u16))
    };
    let estimate = |&(row, col): &(i16, i16)| {
        let (rows, cols) = (row.abs_diff(goal.0), col.abs_diff(goal.1));
        match (is_hex, is_knight) {
            (true, _) => rows.max(cols).max((row + col).abs_diff(goal.0 + goal.1)),
            (_, true) => rows.max(cols).div_ceil(2).max((rows + cols).div_ceil(3)),
            _ => rows.max(cols),
        }
    };
    astar(&start, onward, estimate, |&cell| cell == goal).unwrap().1.into()
}

fn other_moves(bench: &mut Bench, board: &Board) {
    let (size, ends) = (board.size().unwrap(), cells(board, 2 * PAIRS));
    let framed = (-2..size.rows() as i64 + 2)
        .flat_map(|row| (-2..size.cols() as i64 + 2).map(move |col| (row, col)));
    let open = Vec::from_iter(framed.map(|cell| board.is_open(cell)));
    for moves in ["king", "octile", "knight", "hex"] {
        let distances = || {
            Vec::from_iter(
                ends.chunks(2).map(|ends| shortest(&open, size.cols() as i32 + 4, moves, ends)),
            )
        };
        let peer = bench.time(&format!("{moves} astar"), distances);
        for (label, spare) in [("distance + 100", 100), ("10^18", 10u64.pow(18) - 10_000)] {
            let query = |(ends, distance): (&[Cell], u64)| {
                Query::new(board, ends[0], distance + spare)
                    .to(ends[1])
                    .moves(moves.parse().unwrap())
            };
            let queries = Vec::from_iter(ends.chunks(2).zip(distances()).map(query));
            let ours = time_walks(bench, &queries);
            let label =
                format!("Least {moves} walk of {label} steps on Berlin_0_1024, against `astar`");
            bench.speed_up(&label, ours, peer / PAIRS as f64);
        }
    }
}

/// The mean seconds for the least walk of one of `queries`.
fn time_walks(bench: &mut Bench, queries: &[Query]) -> f64 {
    let walks =
        || Vec::from_iter(queries.iter().map(|query| query.walk().unwrap().found().unwrap()));
    assert!(
        queries
            .iter()
            .zip(walks())
            .all(|(query, walk)| query.check(&walk).unwrap() == Verdict::Valid)
    );
    bench.time("walks", walks) / queries.len() as f64
}

/// Keeps the first route to each cell that `left` more steps lead to, with no U-turn.
fn recurse(
    board: &Board,
    cell: Cell,
    left: u32,
    route: &mut Vec<Move>,
    routes: &mut HashMap<Cell, Vec<Move>>,
) {
    if left == 0 {
        routes.entry(cell).or_insert_with(|| route.clone());
        return;
    }
    for step in [Move::Down, Move::Left, Move::Right, Move::Up] {
        if route.last() != Some(&step.opposite()) && board.is_open(cell.step(step)) {
            route.push(step);
            recurse(board, cell.step(step), left - 1, route, routes);
            route.pop();
        }
    }
}

fn roll(bench: &mut Bench, board: &Board) {
    let starts = cells(board, 50);
    let reach = |&start: &Cell| {
        Vec::from_iter(
            Query::new(board, start, 6).rule(Rule::NoUTurn).reach().unwrap().map(Result::unwrap),
        )
    };
    let search = |&start: &Cell| {
        let mut routes = HashMap::new();
        recurse(board, start, 6, &mut Vec::new(), &mut routes);
        routes
    };
    for (landings, routes) in starts.iter().map(|start| (reach(start), search(start))) {
        assert!(
            landings.len() == routes.len()
                && landings.iter().all(|landing| routes.contains_key(&landing.cell()))
        );
    }
    let ours = bench.time("roll", || starts.iter().map(|start| reach(start).len()).sum::<usize>());
    let peer =
        bench.time("recursion", || starts.iter().map(|start| search(start).len()).sum::<usize>());
    let label = "`reach` for a roll of 6 with its routes, against a recursive search";
    bench.speed_up(label, ours / 50.0, peer / 50.0);
}
