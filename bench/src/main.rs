//! Times exactwalk against its peers, checks every answer, and prints the ratios.
//!
//! `cargo bench -p exactwalk-bench` runs it all, and with `-- WORD` the groups whose name holds WORD.
//!
//! A new group is one call of [`Bench::group`]. Its peer is Rust beside it, a function in
//! `peers/peers.py` run by [`Bench::python`], or `peers/NAME.cpp` built by [`peers::cpp`] and run
//! by [`peers::PeerRun::of`].

mod constraints;
mod costs;
mod counting;
mod data;
mod division;
mod frontier;
mod geotiff;
mod harness;
mod peers;
mod planted;
mod puzzles;
mod python;
mod self_avoiding_counting;
mod self_avoiding_finding;
mod splits;
mod tracks;
mod walks;

use harness::Bench;

fn main() {
    let mut bench = Bench::from_arguments();
    division::run(&mut bench);
    walks::run(&mut bench);
    constraints::run(&mut bench);
    costs::run(&mut bench);
    tracks::run(&mut bench);
    planted::run(&mut bench);
    self_avoiding_finding::run(&mut bench);
    self_avoiding_counting::run(&mut bench);
    frontier::run(&mut bench);
    puzzles::run(&mut bench);
    counting::run(&mut bench);
    splits::run(&mut bench);
    geotiff::run(&mut bench);
    python::run(&mut bench);
    bench.print_table();
}
