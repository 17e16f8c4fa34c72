//! Tracks that do not touch themselves, against CP-SAT, and knight's tours.

use std::time::Instant;

use exactwalk::{Area, Board, Length, Moves, Query, Rule, Verdict, Walk};

use crate::harness::Bench;

const SEEDS: u64 = 1000;

pub fn run(bench: &mut Bench) {
    bench.group("tracks-seeds", seeds);
    bench.group("tracks-growth", |bench| growth(bench, "A track over 30%", crowded_track));
    bench.group("tours-growth", |bench| growth(bench, "A closed knight's tour", closed_tour));
}

fn across(board: &Board, steps: u64) -> Query {
    let query = Query::on(board).starts([Area::Left]).goals([Area::Right]);
    query.steps(steps).rule(Rule::NoTouchingCorners)
}

/// The seconds that the median seed takes.
pub fn median_time(query: &Query, seeds: u64) -> f64 {
    let time = |seed| {
        let started = Instant::now();
        let walk = query.varied_walk(seed).unwrap().found().unwrap();
        let seconds = started.elapsed().as_secs_f64();
        assert_eq!(query.check(&walk).unwrap(), Verdict::Valid);
        seconds
    };
    let mut times = Vec::from_iter((0..seeds).map(time));
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

fn seeds(bench: &mut Bench) {
    let touching = across(&Board::open(20, 30).unwrap(), 111);
    let [roomy, plain] =
        [touching.clone().margin(1).gap(2), touching].map(|it| median_time(&it, SEEDS));
    bench.cost(
        "A track with margin 1 and gap 2, 20x30 in 111 steps, median seed, against one without",
        roomy,
        plain,
    );
    let plain = across(&Board::open(12, 20).unwrap(), 61).rule(Rule::NoTouching);
    let ours = median_time(&plain, SEEDS);
    if let Some(peer) = bench.python(&["cp_sat_track", "12", "20", "61"]) {
        assert_eq!(plain.check(&peer.answer.parse::<Walk>().unwrap()).unwrap(), Verdict::Valid);
        let label = "No-touching track, 12x20 in 61 steps, median seed, against CP-SAT";
        bench.speed_up(label, ours, peer.seconds);
    }
}

/// The larger board has 25 times the cells.
fn growth(bench: &mut Bench, name: &str, query: fn(u64) -> Query) {
    let [small, large] = [200, 1000].map(|side| median_time(&query(side), 3));
    bench.cost(&format!("{name} on 1000x1000, against 200x200"), large, small);
}

fn crowded_track(side: u64) -> Query {
    across(&Board::open(side, side).unwrap(), side * side * 3 / 10 + 1)
}

fn closed_tour(side: u64) -> Query {
    let query = Query::on(&Board::open(side, side).unwrap()).to((0, 0)).moves(Moves::KNIGHT);
    query.rule(Rule::SelfAvoiding).steps(Length::All)
}
