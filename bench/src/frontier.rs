//! Self-avoiding walks on narrow boards: lengths near the longest, mazes of corridors, and long lists.

use std::{fs, process::Command, time::Duration};

use exactwalk::{Answer, Area, Board, Cell, Length, Limits, Query, Rule, Verdict, Walk};

use crate::{
    data::scratch_file,
    harness::{Bench, Target},
    peers::{PeerRun, cpp},
};

const MAPS: u64 = 50;
const TIME_A_LENGTH: Duration = Duration::from_millis(300);
/// The lengths that are asked for lie from this far below the longest to two above it.
const NEAR: u64 = 6;
const JUNCTIONS_A_SIDE: usize = 6;
const SPACING: usize = 24;
/// The cells in the longest no-touching walk on each square, from 9x9 on: OEIS A331968.
const NO_TOUCHING: [u64; 4] = [53, 64, 77, 92];
const CP_SAT_SECONDS: &str = "10";

pub fn run(bench: &mut Bench) {
    for side in [12, 14, 16, 20] {
        bench
            .group(&format!("frontier-near-longest-{side}"), |bench| near_the_longest(bench, side));
    }
    bench.group("frontier-maze", maze_of_corridors);
    bench.group("frontier-list", fillings);
    bench.group("frontier-no-touching", longest_without_touching);
    bench.group("frontier-knights", knights_tours);
}

fn near_the_longest(bench: &mut Bench, side: usize) {
    let undecided = (0..MAPS).filter(|&seed| decide_near_the_longest(side, seed).is_none()).count();
    let label = format!(
        "Random {side}x{side} maps with a self-avoiding length near the longest undecided after {TIME_A_LENGTH:?}"
    );
    let target = if side <= 14 { Target::AtMost(0.0) } else { Target::None };
    bench.figure(&label, 100.0 * undecided as f64 / MAPS as f64, "%", target);
}

/// A map has 10% to 30% walls, and one goal, three or none. `None` if a limit is reached on it.
fn decide_near_the_longest(side: usize, seed: u64) -> Option<()> {
    let random = &mut fastrand::Rng::with_seed(seed);
    let walls = random.u8(10..=30);
    let board = Board::from_fn(side, side, |_, _| random.u8(..100) >= walls).unwrap();
    let mut any_cell = || Cell::new(random.i64(0..side as i64), random.i64(0..side as i64));
    let mut cells = std::iter::repeat_with(&mut any_cell).filter(|&cell| board.is_open(cell));
    let query = Query::on(&board)
        .starts(cells.next())
        .goals(cells.take([1, 1, 3, 0][seed as usize % 4]))
        .rule(Rule::SelfAvoiding)
        .limits(Limits::default().time(TIME_A_LENGTH));
    let Answer::Found(longest) = query.longest().ok()? else { return Some(()) };
    let most = longest.stopped().is_none().then(|| longest.bound())?;
    for steps in most.saturating_sub(NEAR)..=most + 2 {
        let query = query.clone().steps(steps);
        match query.walk().ok()? {
            Answer::Found(walk) => {
                assert!(steps <= most && query.check(&walk).unwrap() == Verdict::Valid)
            }
            Answer::Impossible(_) => assert_ne!(steps, most),
        }
    }
    Some(())
}

/// A square of junctions. Each corridor between two of them has three bends of random depth.
fn maze() -> Vec<Vec<u8>> {
    let side = (JUNCTIONS_A_SIDE - 1) * SPACING + 6;
    let (mut tiles, mut random) = (vec![vec![b'#'; side]; side], fastrand::Rng::with_seed(1));
    for is_upright in [false, true] {
        for line in (0..JUNCTIONS_A_SIDE).map(|line| line * SPACING) {
            let mut depth = 0;
            for place in 0..=(JUNCTIONS_A_SIDE - 1) * SPACING {
                let next = match place % SPACING {
                    7 | 11 | 15 => random.usize(..=5),
                    9 | 13 | 17 => 0,
                    _ => depth,
                };
                for across in line + depth.min(next)..=line + depth.max(next) {
                    let (row, col) = if is_upright { (place, across) } else { (across, place) };
                    tiles[row][col] = b'.';
                }
                depth = next;
            }
        }
    }
    tiles
}

fn maze_of_corridors(bench: &mut Bench) {
    let (tiles, file, program) = (maze(), scratch_file("maze.txt"), cpp("junctions"));
    fs::write(&file, tiles.join(&b'\n')).unwrap();
    let board =
        Board::from_fn(tiles.len(), tiles.len(), |row, col| tiles[row][col] == b'.').unwrap();
    let far = ((JUNCTIONS_A_SIDE - 1) * SPACING) as i64;
    let query = Query::on(&board).to((far, far)).rule(Rule::SelfAvoiding);
    let longest = || query.longest().unwrap().found().unwrap().walk().steps();
    let too_long = longest() + 2;
    let verdict = |is_found| if is_found { "found" } else { "impossible" }.to_owned();
    let jobs: [(&str, String, &dyn Fn() -> String); 3] = [
        ("The longest walk", "longest".to_owned(), &|| longest().to_string()),
        ("Count the walks", "count".to_owned(), &|| query.count().unwrap().to_string()),
        ("Rule out two steps past the longest", too_long.to_string(), &|| {
            verdict(query.clone().steps(too_long).walk().unwrap().is_found())
        }),
    ];
    for (name, job, answer) in jobs {
        let peer = PeerRun::of(Command::new(&program).arg(&file).args([
            far.to_string(),
            far.to_string(),
            job,
        ]));
        assert_eq!(answer(), peer.answer);
        let ours = bench.time(name, answer);
        let label = format!("{name} in a maze of 36 junctions, against a search of those in C++");
        bench.speed_up(&label, ours, peer.seconds, Target::AtLeast(1.0));
    }
}

fn fillings(bench: &mut Bench) {
    let board = Board::open(7, 7).unwrap();
    let query = Query::new(&board, (0, 0), 48).to((6, 0)).rule(Rule::SelfAvoiding);
    let list = || query.list().unwrap().map(Result::unwrap).collect::<Vec<Walk>>();
    let walks = list();
    assert_eq!(walks.len(), 88_418);
    assert!(walks.iter().map(Walk::to_string).is_sorted_by(|a, b| a < b));
    assert!(walks.iter().all(|walk| query.check(walk).unwrap() == Verdict::Valid));
    let seconds = bench.time("list the fillings of 7x7", list);
    bench.figure("List all 88,418 fillings of 7x7 from 0,0 to 6,0", seconds, " s", Target::None);
}

fn longest_without_touching(bench: &mut Bench) {
    let cells = |side: u64| {
        let board = Board::open(side, side).unwrap();
        let query = Query::on(&board).starts([Area::Any]).rule(Rule::NoTouching);
        let limits = Limits::default().time(Duration::from_secs(60));
        let longest = query.clone().limits(limits).longest().unwrap().found().unwrap();
        assert_eq!(query.check(longest.walk()).unwrap(), Verdict::Valid);
        longest.stopped().is_none().then(|| longest.walk().steps() + 1)
    };
    let name = "The longest no-touching walk on 9x9 from any start, proven";
    let ours = bench.time(name, || assert_eq!(cells(9), Some(NO_TOUCHING[0])));
    if let Some(peer) = bench.python_script("puzzles", &["longest", "9", CP_SAT_SECONDS]) {
        let has_failed = peer.answer == "unproven";
        assert!(has_failed || peer.answer == NO_TOUCHING[0].to_string());
        let label =
            format!("{name}, against CP-SAT{}", if has_failed { ", which gave up" } else { "" });
        bench.speed_up(&label, ours, peer.seconds, Target::AtLeast(1.0));
    }
    let is_proven = |&(side, known): &(u64, u64)| {
        cells(side).inspect(|&cells| assert_eq!(cells, known)).is_some()
    };
    let largest = (9..).zip(NO_TOUCHING).take_while(is_proven).last().map_or(0, |(side, _)| side);
    bench.figure(
        "The largest side on which that is proven in a minute",
        largest as f64,
        "",
        Target::None,
    );
}

fn knights_tours(bench: &mut Bench) {
    let board = Board::open(6, 6).unwrap();
    let query = Query::on(&board).starts([Area::Any]).moves("knight".parse().unwrap());
    let query = query.rule(Rule::SelfAvoiding).steps(Length::All);
    let peer = PeerRun::of(Command::new(cpp("knights")).arg("6"));
    assert_eq!(peer.answer, "6637920"); // OEIS A165134
    let name = "Count the knight's tours of 6x6";
    let ours = bench.time(name, || assert_eq!(query.count().unwrap().to_string(), peer.answer));
    let label =
        format!("{name}, against pruned backtracking in C++ that uses the board's symmetry");
    bench.speed_up(&label, ours, peer.seconds, Target::AtLeast(1.0));
}
