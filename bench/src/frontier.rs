//! Self-avoiding walks on narrow boards: mazes of corridors, longest walks and knight's tours.

use std::{fs, process::Command};

use exactwalk::{Area, Board, Length, Move, Query, Rule, Verdict};

use crate::{
    data::scratch_file,
    harness::Bench,
    peers::{PeerRun, cpp},
};

const JUNCTIONS_A_SIDE: usize = 6;
const SPACING: usize = 24;
/// The cells in the longest no-touching walk on 9x9: OEIS A331968.
const NO_TOUCHING: u64 = 53;
const CP_SAT_SECONDS: &str = "10";

pub fn run(bench: &mut Bench) {
    bench.group("frontier-maze", maze_of_corridors);
    bench.group("costs-arrows", maze_with_arrows);
    bench.group("frontier-no-touching", longest_without_touching);
    bench.group("frontier-knights", knights_tours);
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
        bench.speed_up(&label, ours, peer.seconds);
    }
}

/// Each corridor has an arrow next to the junction that it leaves: eastward or southward.
fn maze_with_arrows(bench: &mut Bench) {
    let (tiles, far) = (maze(), ((JUNCTIONS_A_SIDE - 1) * SPACING) as i64);
    let plain =
        Board::from_fn(tiles.len(), tiles.len(), |row, col| tiles[row][col] == b'.').unwrap();
    let lines = (0..=far).step_by(SPACING);
    let corridors =
        lines.flat_map(|line| (1..far).step_by(SPACING).map(move |place| (line, place)));
    let arrows = corridors.flat_map(|(line, place)| {
        [((line, place).into(), Move::Right), ((place, line).into(), Move::Down)]
    });
    let [with, without] = [plain.clone().with_arrows(arrows).unwrap(), plain].map(|board| {
        let query = Query::on(&board).to((far, far)).rule(Rule::SelfAvoiding);
        let longest = || query.longest().unwrap().found().unwrap();
        let last = query.count_by_steps(None).unwrap().last().unwrap().unwrap();
        assert_eq!(longest().walk().steps(), last.steps());
        bench.time("The longest walk", longest)
    });
    bench.cost(
        "The longest walk in that maze with an arrow in every corridor, against none",
        with,
        without,
    );
}

fn longest_without_touching(bench: &mut Bench) {
    let query = Query::on(&Board::open(9, 9).unwrap()).starts([Area::Any]).rule(Rule::NoTouching);
    let cells = || {
        let longest = query.longest().unwrap().found().unwrap();
        assert_eq!(query.check(longest.walk()).unwrap(), Verdict::Valid);
        longest.stopped().is_none().then(|| longest.walk().steps() + 1)
    };
    let name = "The longest no-touching walk on 9x9 from any start, proven";
    let ours = bench.time(name, || assert_eq!(cells(), Some(NO_TOUCHING)));
    if let Some(peer) = bench.python_script("puzzles", &["longest", "9", CP_SAT_SECONDS]) {
        let has_failed = peer.answer == "unproven";
        assert!(has_failed || peer.answer == NO_TOUCHING.to_string());
        let label =
            format!("{name}, against CP-SAT{}", if has_failed { ", which gave up" } else { "" });
        bench.speed_up(&label, ours, peer.seconds);
    }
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
    bench.speed_up(&label, ours, peer.seconds);
}
