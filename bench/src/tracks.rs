//! Tracks that do not touch themselves, against CP-SAT, and knight's tours.

use std::time::Instant;

use exactwalk::{Area, Board, Length, Moves, Query, Rule, Verdict, Walk};

use crate::{
    data::data_map,
    harness::{Bench, Target},
    peers::peak_bytes,
};

const SEEDS: u64 = 1000;

pub fn run(bench: &mut Bench) {
    bench.group("tracks-seeds", seeds);
    bench.group("tracks-large", large);
    bench.group("tours-find", tours);
}

fn across(board: &Board, steps: u64) -> Query {
    let query = Query::on(board).starts([Area::Left]).goals([Area::Right]);
    query.steps(steps).rule(Rule::NoTouchingCorners)
}

/// The seconds that each seed takes, rising.
fn times(query: &Query, seeds: u64) -> Vec<f64> {
    let time = |seed| {
        let started = Instant::now();
        let walk = query.varied_walk(seed).unwrap().found().unwrap();
        let seconds = started.elapsed().as_secs_f64();
        assert_eq!(query.check(&walk).unwrap(), Verdict::Valid);
        seconds
    };
    let mut times = Vec::from_iter((0..seeds).map(time));
    times.sort_by(f64::total_cmp);
    times
}

fn median(times: &[f64]) -> f64 {
    times[times.len() / 2]
}

fn seeds(bench: &mut Bench) {
    let (small, square) = (Board::open(12, 20).unwrap(), Board::open(30, 30).unwrap());
    let plain = across(&small, 61).rule(Rule::NoTouching);
    let first = median(&times(&plain, SEEDS));
    if let Some(peer) = bench.python(&["cp_sat_track", "12", "20", "61"]) {
        assert_eq!(plain.check(&peer.answer.parse::<Walk>().unwrap()).unwrap(), Verdict::Valid);
        let label = "No-touching track, 12x20 in 61 steps, median seed, against CP-SAT";
        bench.speed_up(label, first, peer.seconds, Target::AtLeast(1000.0));
    }
    let queries = [
        ("12x20 in 61 with 10 to 16 turns", across(&small, 61).turns(10..=16)),
        ("12x20 in 101", across(&small, 101)),
        ("30x30 in 351", across(&square, 351)),
        ("30x30 in 201 with 20 to 40 turns", across(&square, 201).turns(20..=40)),
    ];
    for (name, query) in queries {
        let times = times(&query, SEEDS);
        let (middle, slowest) = (median(&times), times[times.len() - 1]);
        bench.cost(
            &format!("Corners too, {name}, median against the first"),
            middle,
            first,
            Target::AtMost(50.0),
        );
        bench.cost(
            &format!("Corners too, {name}, slowest against median"),
            slowest,
            middle,
            Target::AtMost(30.0),
        );
    }
}

fn large(bench: &mut Bench) {
    let mut report = |name: &str, query: Query, cells: u64| {
        let seconds = median(&times(&query, 3));
        bench.figure(
            &format!("Track on {name}, {seconds:.3} s"),
            seconds * 1e6 / cells as f64,
            " us a cell",
            Target::None,
        );
    };
    for side in [200, 1000] {
        let steps = side * side * 3 / 10 + 1;
        report(
            &format!("{side}x{side} in {steps}"),
            across(&Board::open(side, side).unwrap(), steps),
            side * side,
        );
    }
    let maps = [
        "random-32-32-10",
        "room-64-64-8",
        "warehouse-10-20-10-2-1",
        "den520d",
        "Berlin_1_256",
        "Berlin_0_1024",
    ];
    for (name, board) in maps.into_iter().filter_map(|name| Some((name, data_map(name)?))) {
        let size = board.size().unwrap();
        let cells = (0..size.rows() as i64)
            .flat_map(|row| (0..size.cols() as i64).map(move |col| (row, col)));
        let open = cells.filter(|&cell| board.is_open(cell)).count() as u64;
        report(
            &format!("{name} at 20% full"),
            across(&board, open / 5).starts([Area::Any]).goals([Area::Any]),
            open,
        );
    }
    let track = "walk --size 1000x1000 --from left --to right --steps 300001 --rule no-touching-corners --seed 1";
    let bytes = peak_bytes(&Vec::from_iter(track.split(' ')));
    bench.figure("Track on 1000x1000, peak memory", bytes / 1e6, " bytes a cell", Target::None);
}

fn tours(bench: &mut Bench) {
    for side in [50, 1000] {
        let board = Board::open(side, side).unwrap();
        let open =
            Query::on(&board).moves(Moves::KNIGHT).rule(Rule::SelfAvoiding).steps(Length::All);
        for (kind, query) in [("Open", open.clone()), ("Closed", open.to((0, 0)))] {
            let seconds = median(&times(&query, 3));
            let label = format!("{kind} knight's tour of {side}x{side}, {seconds:.4} s");
            bench.figure(&label, seconds * 1e6 / (side * side) as f64, " us a cell", Target::None);
        }
    }
}
