//! Questions that are known to have a walk, since each is derived from one: how many stay undecided?

use std::time::Duration;

use exactwalk::{
    Board, Cell, Error, Jump, Limits, Move, Query, Rule, Span, Verdict, Walk, Waypoint,
};
use fastrand::Rng;

use crate::harness::Bench;

const QUESTIONS_OF_A_KIND: u64 = 100;
const PATIENCE: Duration = Duration::from_secs(2);
const RULES: [Rule; 3] = [Rule::SelfAvoiding, Rule::NoTouching, Rule::NoTouchingCorners];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Track,
    Loop,
    Map,
}

pub fn run(bench: &mut Bench) {
    bench.group("planted", |bench| {
        for side in [12, 24, 48] {
            let kinds = [Kind::Track, Kind::Loop, Kind::Map].into_iter();
            let questions =
                kinds.flat_map(|kind| (0..QUESTIONS_OF_A_KIND).map(move |seed| (kind, seed)));
            let undecided = questions.filter(|&(kind, seed)| !is_solved(kind, side, seed)).count();
            let label = format!("Planted tracks, loops and maps of side {side}, undecided in 2 s");
            bench.figure(&label, 100.0 * undecided as f64 / (3 * QUESTIONS_OF_A_KIND) as f64, "%");
        }
    });
}

fn is_solved(kind: Kind, side: usize, seed: u64) -> bool {
    let random = &mut Rng::with_seed(seed << 16 | (side as u64) << 2 | kind as u64);
    let (query, walk) =
        std::iter::repeat_with(|| plant(kind, side, random)).flatten().next().unwrap();
    let query = derive(query, &walk, random).limits(Limits::default().time(PATIENCE));
    assert_eq!(query.check(&walk).unwrap(), Verdict::Valid);
    match query.walk() {
        Ok(answer) => {
            assert_eq!(query.check(&answer.found().unwrap()).unwrap(), Verdict::Valid);
            true
        }
        Err(Error::Undecided(_)) => {
            eprintln!("  undecided: {kind:?} of side {side}, seed {seed}, {} steps", walk.steps());
            false
        }
        Err(error) => panic!("{error}"),
    }
}

/// A walk over up to a third of the board, and the query for its ends, unless it is stuck early.
fn plant(kind: Kind, side: usize, random: &mut Rng) -> Option<(Query, Walk)> {
    let board =
        Board::from_fn(side, side, |_, _| kind != Kind::Map || random.u8(..10) > 0).unwrap();
    let start = Cell::new(random.i64(0..side as i64), random.i64(0..side as i64));
    let query = Query::on(&board).starts([start]).rule(RULES[random.usize(..3)]);
    let (steps, least_run) =
        (random.usize(side * side / 12..=side * side / 6) * 2, random.usize(1..=3));
    let walk = match kind {
        _ if !board.is_open(start) => return None,
        // Chance never closes a long loop, so a plainer question does.
        Kind::Loop => {
            let loops = query.clone().to(start).steps(steps as u64).straight(least_run as u64..);
            loops
                .limits(Limits::default().time(PATIENCE))
                .varied_walk(random.u64(..))
                .ok()?
                .found()?
        }
        _ => wander(&query, steps, least_run, random)?,
    };
    Some((query.to(walk.end(start)), walk))
}

/// Adds random runs while `query` allows them, and takes some back whenever it is stuck.
///
/// It aims for `steps`, and in the end settles for the longest walk met if that has half as many.
fn wander(query: &Query, steps: usize, least_run: usize, random: &mut Rng) -> Option<Walk> {
    let (mut runs, mut failures) = (Vec::<Vec<Jump>>::new(), 0);
    let mut longest = Walk::default();
    for _ in 0..5 * steps {
        let way = [Move::Down, Move::Left, Move::Right, Move::Up][random.usize(..4)];
        runs.push(vec![way.into(); least_run + random.usize(..4)]);
        let walk = Walk::from_jumps(runs.concat());
        if query.check(&walk).unwrap() != Verdict::Valid {
            failures += 1u32;
            let taken_back = 1usize << failures.trailing_zeros().saturating_sub(2).min(5);
            runs.truncate(runs.len().saturating_sub(taken_back));
        } else if walk.steps() >= steps as u64 {
            return Some(walk);
        } else if walk.steps() > longest.steps() {
            longest = walk;
        }
    }
    (2 * longest.steps() >= steps as u64).then_some(longest)
}

/// Asks for the walk's length, and each with an even chance for its turns, its runs and some of its cells.
fn derive(query: Query, walk: &Walk, random: &mut Rng) -> Query {
    let (jumps, cells) =
        (Vec::from_iter(walk.jumps()), Vec::from_iter(walk.cells(query.start_of(walk).unwrap())));
    let runs = Vec::from_iter(jumps.chunk_by(Jump::eq).map(|run| run.len() as u64));
    let (mut query, turns) = (query.steps(walk.steps()), runs.len() as u64 - 1);
    if random.bool() {
        let leeway = if random.bool() { turns / 10 } else { 0 };
        query = query.turns(turns - leeway..=turns + leeway);
    }
    if random.bool() {
        query =
            query.straight(Span::from(*runs.iter().min().unwrap()..=*runs.iter().max().unwrap()));
    }
    let mut steps = random.choose_multiple(1..jumps.len(), 3);
    steps.truncate([0, 0, 0, 1, 2, 3][random.usize(..6)]);
    steps.sort_unstable();
    let is_timed = random.u8(..4) == 0;
    steps.into_iter().fold(query, |query, step| match is_timed {
        true => query.via(Waypoint::at_step(cells[step], step as u64)),
        false => query.via(cells[step]),
    })
}
