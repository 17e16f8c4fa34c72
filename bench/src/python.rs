//! The Python package, as `EXACTWALK_PYTHON` has it installed. `peers/package.py` times it.

use std::{env, process::Command};

use crate::{harness::Bench, peers::PeerRun};

pub fn run(bench: &mut Bench) {
    let mut group = |name, body: fn(&mut Bench)| {
        bench.group(name, |bench| match is_installed() {
            true => body(bench),
            false => eprintln!("{name}: skipped, as EXACTWALK_PYTHON cannot import exactwalk"),
        });
    };
    group("python-reach", reach);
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

fn reach(bench: &mut Bench) {
    let (ours, peer) = (timed(&["reach"]), timed(&["recursive_reach"]));
    assert_eq!(ours.answer, peer.answer);
    let label = "`reach` for a roll of 6 from Python, against a recursive search";
    bench.speed_up(label, ours.seconds, peer.seconds);
}

fn split(bench: &mut Bench) {
    for dtype in ["uint8", "int64", "float64"] {
        let (ours, peer) = (timed(&["split", dtype]), timed(&["array_sum", dtype]));
        assert_eq!(ours.answer, peer.answer);
        let label = format!("`split` on a 4000x4000 {dtype} array, against its `sum()`");
        bench.cost(&label, ours.seconds, peer.seconds);
    }
}
