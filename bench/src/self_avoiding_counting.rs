//! Counting, listing and drawing self-avoiding walks.

use std::{process::Command, time::Instant};

use exactwalk::{Board, Query, Rule, Stream, Verdict, Walk};

use crate::{
    harness::{Bench, Target},
    peers::{PeerRun, cpp, peak_bytes},
};

const MIB: f64 = 1024.0 * 1024.0;

pub fn run(bench: &mut Bench) {
    bench.group("self-avoiding-count-10x10", against_graphillion);
    bench.group("self-avoiding-count-12x12", within_the_default_limits);
    bench.group("self-avoiding-plane", on_the_plane);
    bench.group("self-avoiding-draws", draws_and_lists);
}

fn corner_to_corner(board: &Board, steps: u64) -> Query<'_> {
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
        bench.speed_up(label, ours, peer.seconds, Target::AtLeast(30.0));
    }
}

fn within_the_default_limits(bench: &mut Bench) {
    let board = Board::open(12, 12).unwrap();
    let started = Instant::now();
    let count = corner_to_corner(&board, 72).count().unwrap();
    let seconds = started.elapsed().as_secs_f64();
    // Between the other two corners the sweep meets other frontiers.
    let mirrored = Query::new(&board, (0, 11), 72).to((11, 0)).rule(Rule::SelfAvoiding);
    assert_eq!(mirrored.count().unwrap(), count);
    let label = "Count self-avoiding walks, 12x12 in 72 steps";
    bench.figure(&format!("{label}: time"), seconds, " s", Target::AtMost(60.0));
    let command = "count --size 12x12 --to 11,11 --steps 72 --rule self-avoiding";
    let peak = peak_bytes(&Vec::from_iter(command.split(' ')));
    bench.figure(&format!("{label}: peak memory"), peak / MIB, " MiB", Target::AtMost(2048.0));
}

/// Backtracking would take some minutes for 24 square steps, so it stops at 20.
fn on_the_plane(bench: &mut Bench) {
    let (plane, backtracking) = (Board::plane(), cpp("backtracking"));
    let series = [
        ("four", 24, 20, "46146397316"),
        ("hex", 14, 14, "1362791250"),
        ("king", 11, 11, "736685008"),
    ];
    for (moves, steps, peers_steps, last) in series {
        let query = Query::on(&plane).moves(moves.parse().unwrap()).rule(Rule::SelfAvoiding);
        let terms = |steps| {
            let rows = query.clone().steps(0..=steps).count_by_steps(None).unwrap();
            Vec::from_iter(rows.map(|row| row.unwrap().count().to_string()))
        };
        let peer = PeerRun::of(Command::new(&backtracking).args([moves, &peers_steps.to_string()]));
        assert_eq!(terms(peers_steps).join(" "), peer.answer);
        assert_eq!(terms(steps)[steps as usize], last);
        let ours = bench.time("self-avoiding series", || terms(steps));
        let label = format!(
            "Self-avoiding {moves} moves up to {steps}, against C++ backtracking up to {peers_steps}"
        );
        bench.speed_up(&label, ours, peer.seconds, Target::AtLeast(30.0));
    }
}

fn draws_and_lists(bench: &mut Bench) {
    let (wide, chess) = (Board::open(10, 10).unwrap(), Board::open(8, 8).unwrap());
    let queries = [
        ("10x10 in 50 steps", corner_to_corner(&wide, 50)),
        ("8x8 filled", Query::new(&chess, (0, 0), 63).rule(Rule::SelfAvoiding)),
    ];
    for (name, query) in queries {
        let count = bench.time(&format!("count {name}"), || query.count().unwrap());
        let verbs: [(&str, &dyn Fn() -> Vec<Walk>); 2] = [
            ("Draw", &|| thousand(query.sample(1).unwrap())),
            ("List", &|| thousand(query.list().unwrap())),
        ];
        for (verb, walks) in verbs {
            let is_valid = |walk: &&Walk| query.check(walk).unwrap() == Verdict::Valid;
            assert_eq!(walks().iter().filter(is_valid).count(), 1000);
            let ours = bench.time(&format!("{verb} {name}"), walks);
            let label = format!("{verb} 1,000 self-avoiding walks, {name}, against one count");
            bench.cost(&label, ours, count, Target::None);
        }
    }
}

fn thousand(walks: Stream<Walk>) -> Vec<Walk> {
    walks.take(1000).map(Result::unwrap).collect()
}
