//! The Python package, as `EXACTWALK_PYTHON` has it installed. `peers/package.py` times it.

use std::{env, process::Command};

use exactwalk::{Board, Query};

use crate::{
    harness::{Bench, Target},
    peers::PeerRun,
};

pub fn run(bench: &mut Bench) {
    let mut group = |name, body: fn(&mut Bench)| {
        bench.group(name, |bench| match is_installed() {
            true => body(bench),
            false => eprintln!("{name}: skipped, as EXACTWALK_PYTHON cannot import exactwalk"),
        });
    };
    group("python-small-query", small_query);
    group("python-reach", reach);
    group("python-count", against_graphillion);
    group("python-split", split);
}

fn python() -> Command {
    Command::new(env::var_os("EXACTWALK_PYTHON").unwrap_or_default())
}

fn is_installed() -> bool {
    python().args(["-c", "import exactwalk"]).output().is_ok_and(|output| output.status.success())
}

fn timed(arguments: &[&str]) -> PeerRun {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/peers/package.py");
    PeerRun::of(python().arg(script).args(arguments))
}

fn small_query(bench: &mut Bench) {
    let board = Board::open(3, 4).unwrap();
    let ask = || Query::new(&board, (1, 2), 5).to((2, 0)).walk().unwrap().found().unwrap();
    let (rust, python) = (bench.time("small query", ask), timed(&["small_query"]));
    assert_eq!(python.answer, ask().to_string());
    let label = "Build a small query and find its walk, from Python against from Rust";
    bench.figure(label, (python.seconds - rust) * 1e6, " µs more", Target::AtMost(5.0));
}

fn reach(bench: &mut Bench) {
    let (ours, peer) = (timed(&["reach"]), timed(&["recursive_reach"]));
    assert_eq!(ours.answer, peer.answer);
    let label = "`reach` for a roll of 6 from Python, against a recursive search";
    bench.speed_up(label, ours.seconds, peer.seconds, Target::AtLeast(30.0));
}

fn against_graphillion(bench: &mut Bench) {
    let ours = timed(&["self_avoiding_count"]);
    if let Some(peer) = bench.python(&["graphillion", "10", "50"]) {
        assert_eq!(ours.answer, peer.answer);
        let label = "Count self-avoiding walks from Python, 10x10 in 50 steps, against Graphillion";
        bench.speed_up(label, ours.seconds, peer.seconds, Target::AtLeast(30.0));
    }
}

fn split(bench: &mut Bench) {
    for dtype in ["uint8", "int64", "float64"] {
        let (ours, peer) = (timed(&["split", dtype]), timed(&["array_sum", dtype]));
        assert_eq!(ours.answer, peer.answer);
        let label = format!("`split` on a 4000x4000 {dtype} array, against its `sum()`");
        bench.cost(&label, ours.seconds, peer.seconds, Target::AtMost(10.0));
    }
}
