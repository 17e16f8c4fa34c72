//! Counting self-avoiding walks.

use std::process::Command;

use exactwalk::{Board, Query, Rule};

use crate::{
    harness::Bench,
    peers::{PeerRun, cpp},
};

pub fn run(bench: &mut Bench) {
    bench.group("self-avoiding-count-10x10", against_graphillion);
    bench.group("self-avoiding-count-any-length", of_any_length);
    for series in SERIES {
        let name = format!("self-avoiding-plane-{}", series.moves);
        bench.group(&name, |bench| on_the_plane(bench, &series));
    }
}

fn corner_to_corner(board: &Board, steps: u64) -> Query {
    let far = board.size().unwrap().rows() as i64 - 1;
    Query::new(board, (0, 0), steps).to((far, far)).rule(Rule::SelfAvoiding)
}

fn against_graphillion(bench: &mut Bench) {
    let board = Board::open(10, 10).unwrap();
    let query = corner_to_corner(&board, 50);
    let count = query.count().unwrap().to_string();
    assert_eq!(count, "1321949439720120");
    let ours = bench.time("self-avoiding count 10x10", || query.count().unwrap());
    if let Some(peer) = bench.python(&["graphillion", "10", "50"]) {
        assert_eq!(peer.answer, count);
        let label = "Count self-avoiding walks, 10x10 in 50 steps, against Graphillion";
        bench.speed_up(label, ours, peer.seconds);
    }
}

/// OEIS A007764.
fn of_any_length(bench: &mut Bench) {
    for (side, count) in
        [(12, "182413291514248049241470885236"), (13, "64528039343270018963357185158482118")]
    {
        let query = corner_to_corner(&Board::open(side, side).unwrap(), 0).steps(0..);
        let name = format!("Count self-avoiding walks, {side}x{side} in any number of steps");
        let ours = bench.time(&name, || assert_eq!(query.count().unwrap().to_string(), count));
        if let Some(peer) = bench.python(&["graphillion", &side.to_string(), "any"]) {
            assert_eq!(peer.answer, count);
            bench.speed_up(&format!("{name}, against Graphillion"), ours, peer.seconds);
        }
    }
}

/// The self-avoiding walks on the plane, of each length up to `steps`.
struct Series {
    moves: &'static str,
    steps: u64,
    /// Backtracking would take minutes for 24 square steps, so its time is scaled up from these.
    peers_steps: u64,
    last: u64,
}

/// OEIS A001411, A001334 and A272763.
const SERIES: [Series; 3] = [
    Series { moves: "four", steps: 24, peers_steps: 20, last: 46_146_397_316 },
    Series { moves: "hex", steps: 14, peers_steps: 14, last: 1_362_791_250 },
    Series { moves: "king", steps: 11, peers_steps: 11, last: 736_685_008 },
];

fn on_the_plane(bench: &mut Bench, &Series { moves, steps, peers_steps, last }: &Series) {
    let plane = Board::plane();
    let query = Query::on(&plane).moves(moves.parse().unwrap()).rule(Rule::SelfAvoiding);
    let count = || {
        let rows = query.clone().steps(0..=steps).count_by_steps(None).unwrap();
        Vec::from_iter(rows.map(|row| row.unwrap().count().to_u64().unwrap()))
    };
    let peer =
        PeerRun::of(Command::new(cpp("backtracking")).args([moves, &peers_steps.to_string()]));
    let peers_terms = Vec::from_iter(peer.answer.split(' ').map(|term| term.parse().unwrap()));
    let terms = count();
    assert!(terms.starts_with(&peers_terms) && terms.ends_with(&[last]), "{terms:?}");
    // Backtracking takes each walk once.
    let scale = terms.iter().sum::<u64>() as f64 / peers_terms.iter().sum::<u64>() as f64;
    let ours = bench.time("self-avoiding series", count);
    let scaled =
        if peers_steps < steps { format!(", scaled up from {peers_steps}") } else { "".into() };
    let label =
        format!("Self-avoiding {moves} moves up to {steps}, against C++ backtracking{scaled}");
    bench.speed_up(&label, ours, scale * peer.seconds);
}
