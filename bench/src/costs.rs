//! Exact sums against a table of bitsets in C++, and movement ranges against the `pathfinding` crate.

use std::{collections::HashMap, fs, process::Command};

use exactwalk::{Board, Cell, Move, Query, Rule, Weights};
use fastrand::Rng;
use pathfinding::prelude::dijkstra_reach;

use crate::{
    data::scratch_file,
    harness::Bench,
    peers::{PeerRun, cpp, peak_bytes},
    tracks::median_time,
};

const POINTS: u64 = 20;
const TRACKS: u64 = 100;

pub fn run(bench: &mut Bench) {
    bench.group("costs-sum", path_sums);
    bench.group("costs-reach", ranges);
    bench.group("costs-tracks", planted_tracks);
}

fn weighted(side: usize, mut weight: impl FnMut() -> u64) -> Board {
    let weights = Weights::from_fn(side, side, |_, _| weight()).unwrap();
    Board::open(side as u64, side as u64).unwrap().with_weights(weights, 0).unwrap()
}

fn path_sums(bench: &mut Bench) {
    let (mut random, file, program) =
        (Rng::with_seed(1), scratch_file("sums.txt"), cpp("path_sum"));
    let board = weighted(200, || random.u64(..100));
    let line =
        |row| Vec::from_iter((0..200).map(|col| board.weight((row, col)).to_string())).join(" ");
    fs::write(&file, Vec::from_iter((0..200).map(line)).join("\n")).unwrap();
    for (verb, sum) in [("Find", 20_000), ("Refute", 31_000)] {
        let query = Query::on(&board).moves("D,R".parse().unwrap()).to((199, 199)).sum(sum);
        let answer = || {
            query.walk().unwrap().found().map_or("impossible".to_owned(), |walk| walk.to_string())
        };
        let peer = PeerRun::of(Command::new(&program).arg(&file).args(["200", &sum.to_string()]));
        assert_eq!(
            (answer(), peer.answer == "impossible"),
            (peer.answer.clone(), verb == "Refute")
        );
        let ours = bench.time(verb, answer);
        bench.cost(
            &format!("{verb} a path sum on 200x200, against bitsets in C++"),
            ours,
            peer.seconds,
        );
    }
    let flags = ["--moves", "D,R", "--to", "199,199", "--sum", "20000"];
    let peak = peak_bytes(&[&["walk", "--weights", file.to_str().unwrap()], &flags[..]].concat());
    bench.figure("Peak memory to find that sum", peak / f64::from(1 << 20), " MiB");
}

fn ranges(bench: &mut Bench) {
    let mut random = Rng::with_seed(2);
    let (board, start) = (weighted(1024, || random.u64(1..=3)), Cell::new(500, 500));
    let query = Query::on(&board).starts([start]).cost(..=POINTS);
    let ours = || Vec::from_iter(query.reach().unwrap().map(Result::unwrap));
    let peer = || {
        let onward = |&cell: &Cell| {
            let beside =
                [Move::Down, Move::Left, Move::Right, Move::Up].map(|step| cell.step(step));
            beside.into_iter().filter(|&to| board.is_open(to)).map(|to| (to, board.weight(to)))
        };
        let mut routes = HashMap::<Cell, (u64, Vec<Cell>)>::new();
        for item in dijkstra_reach(&start, onward).take_while(|item| item.total_cost <= POINTS) {
            let before = item.parent.map_or(&[][..], |parent| &routes[&parent].1);
            routes.insert(item.node, (item.total_cost, [before, &[item.node]].concat()));
        }
        routes
    };
    let costs = ours()
        .into_iter()
        .map(|landing| (landing.cell(), query.cost_of(landing.walk()).unwrap().units() as u64));
    assert_eq!(
        HashMap::<_, _>::from_iter(costs),
        peer().into_iter().map(|(cell, (cost, _))| (cell, cost)).collect()
    );
    let (ours, peer) = (bench.time("reach", ours), bench.time("dijkstra_reach", peer));
    bench.speed_up(
        "A range of 20 points on 1024x1024 with routes, against `dijkstra_reach`",
        ours,
        peer,
    );
}

/// Each cost is that of some other track, of 100 to 300 steps.
fn planted_tracks(bench: &mut Bench) {
    let mut random = Rng::with_seed(3);
    let mut times = Vec::from_iter((0..TRACKS).map(|seed| {
        let board = weighted(30, || random.u64(1..=9));
        let tracks = Query::on(&board).to((29, 29)).rule(Rule::NoTouching);
        let planted = tracks.clone().steps(100 + 2 * seed).varied_walk(TRACKS + seed).unwrap();
        let cost = tracks.cost_of(&planted.found().unwrap()).unwrap().units() as u64;
        median_time(&tracks.cost(cost), 1)
    }));
    times.sort_by(f64::total_cmp);
    let label = "A no-touching track of an exact cost on 30x30";
    bench.figure(&format!("{label}, median of 100"), 1e3 * times[times.len() / 2], " ms");
    bench.figure(&format!("{label}, slowest of 100"), 1e3 * times[times.len() - 1], " ms");
}
