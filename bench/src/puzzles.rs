//! Path puzzles: made, solved, and proven to have one solution.

use std::{
    fs,
    process::Command,
    time::{Duration, Instant},
};

use exactwalk::{
    Area, Board, Cell, Clue, ClueKind, Error, Length, Limits, Query, Rule, Verdict, Walk,
    puzzles::{Kind, Level, Maker},
};

use crate::{
    data::scratch_file,
    harness::Bench,
    peers::{PeerRun, cpp},
};

const PUZZLES: u64 = 10;
const PATIENCE: Duration = Duration::from_secs(3);
/// Each kind, and the percentage of cells with a clue where one is planted.
const KINDS: [(Kind, usize); 3] = [(Kind::Numbrix, 15), (Kind::Hidato, 30), (Kind::Zip, 12)];

pub fn run(bench: &mut Bench) {
    bench.group("puzzle-numbrix", |bench| compare(bench, "Numbrix 9x9", ClueKind::Steps, 9, 0));
    bench.group("puzzle-zip", |bench| {
        for side in [7, 8] {
            let name = format!("Zip {side}x{side}");
            compare(bench, &name, ClueKind::Order, side, 0);
            compare(bench, &format!("{name} with 10 thin walls"), ClueKind::Order, side, 10);
        }
    });
    for (kind, percent) in KINDS {
        bench.group("puzzle-sparse", |bench| solve_planted(bench, kind, percent));
        bench.group("puzzle-making", |bench| make(bench, kind));
    }
}

/// A random walk through every cell, and each cell as a clue.
fn filling(query: &Query, seed: u64) -> (Walk, Vec<Clue>) {
    let fillings = query.clone().starts([Area::Any]).rule(Rule::SelfAvoiding).steps(Length::All);
    let walk = fillings.varied_walk(seed).unwrap().found().unwrap();
    let cells = walk.cells(walk.start().unwrap());
    let clues = cells.zip(1..).map(|(cell, number)| Clue::new(cell, number)).collect();
    (walk, clues)
}

/// Finds the solution, and proves that there is no other.
fn is_sound(puzzle: &Query) -> bool {
    puzzle.list().unwrap().map(Result::unwrap).take(2).count() == 1
}

/// A random filling that keeps its ends and random cells as clues. It may have many solutions.
fn planted(kind: Kind, side: u64, percent: usize, seed: u64) -> Query {
    let query = Query::on(&Board::open(side, side).unwrap()).moves(kind.moves());
    let (_, mut clues) = filling(&query, seed);
    let count = clues.len() * percent / 100;
    let ends = [clues.remove(0), clues.pop().unwrap()];
    let mut kept = fastrand::Rng::with_seed(seed).choose_multiple(clues, count - ends.len());
    kept.extend(ends);
    query.clues(kind.clues(), &kept).unwrap()
}

fn solve_planted(bench: &mut Bench, kind: Kind, percent: usize) {
    for side in [12, 15, 20] {
        let solve = |seed| {
            let query = planted(kind, side, percent, seed).limits(Limits::default().time(PATIENCE));
            let started = Instant::now();
            let walk = match query.walk() {
                Err(Error::Undecided(_)) => return None,
                answer => answer.unwrap().found().unwrap(),
            };
            assert_eq!(query.check(&walk).unwrap(), Verdict::Valid);
            Some(started.elapsed())
        };
        let times = Vec::from_iter((0..2 * PUZZLES).filter_map(solve));
        let slowest = times.iter().max().copied().unwrap_or_default();
        let label =
            format!("Planted {kind} of side {side} solved in 3 s, the last in {slowest:.1?}");
        bench.figure(&label, 100.0 * times.len() as f64 / (2 * PUZZLES) as f64, "%");
    }
}

fn make(bench: &mut Bench, kind: Kind) {
    let levels = [Level::Easy, Level::Medium, Level::Hard].map(|level| (9, level, 100));
    for (side, level, count) in levels.into_iter().chain([(15, Level::Medium, PUZZLES)]) {
        let maker = Maker::new(kind, &Board::open(side, side).unwrap()).level(level);
        let (mut clues, mut trials, mut slowest) = (0, 0, Duration::ZERO);
        for seed in 0..count {
            let started = Instant::now();
            let puzzle = maker.make(seed).unwrap().found().unwrap();
            slowest = slowest.max(started.elapsed());
            assert!(is_sound(&puzzle.query()));
            (clues, trials) = (clues + puzzle.clues().len() as u64, trials + puzzle.trials());
        }
        let [clues, trials] = [clues, trials].map(|total| total as f64 / count as f64);
        let label =
            format!("Make {level} {kind} of side {side}, {clues} clues and {trials} trials");
        bench.figure(&format!("{label}, slowest of {count}"), slowest.as_secs_f64() * 1e3, " ms");
    }
}

struct Puzzle {
    kind: ClueKind,
    board: Board,
    walls: Vec<(Cell, Cell)>,
    clues: Vec<Clue>,
}

impl Puzzle {
    /// A random filling, with walls where it does not go. It keeps no clue that it can spare.
    fn new(kind: ClueKind, side: i64, walls: usize, seed: u64) -> Puzzle {
        let open = Board::open(side as u64, side as u64).unwrap();
        let (walk, clues) = filling(&Query::on(&open), seed);
        let cells = Vec::from_iter(clues.iter().map(|clue| clue.cell()));
        let touch =
            |(a, b): &(Cell, Cell)| (a.row() - b.row()).abs() + (a.col() - b.col()).abs() == 1;
        let apart = (2..cells.len()).flat_map(|late| (0..late - 1).map(move |early| (early, late)));
        let unused = apart.map(|(early, late)| (cells[early], cells[late])).filter(touch);
        let random = &mut fastrand::Rng::with_seed(seed);
        let walls = random.choose_multiple(unused, walls);
        let board = open.clone().with_thin_walls(walls.clone()).unwrap();
        let mut puzzle = Puzzle { kind, board, walls, clues };
        random.shuffle(&mut puzzle.clues);
        for place in (0..cells.len()).rev() {
            let clue = puzzle.clues.remove(place);
            let is_end = [1, cells.len() as u64].contains(&clue.number());
            if kind == ClueKind::Order && is_end || !is_sound(&puzzle.query()) {
                puzzle.clues.push(clue);
            }
        }
        puzzle.clues.sort_by_key(|clue| clue.number());
        assert!(puzzle.query().walk().unwrap().found().unwrap().jumps().eq(walk.jumps()));
        puzzle
    }

    fn query(&self) -> Query {
        Query::on(&self.board).clues(self.kind, &self.clues).unwrap()
    }

    /// As the peers read it.
    fn line(&self, side: i64) -> String {
        let index = |cell: Cell| cell.row() * side + cell.col();
        let clues =
            self.clues.iter().map(|clue| format!(" {} {}", index(clue.cell()), clue.number()));
        let walls = self.walls.iter().map(|&(a, b)| format!(" {} {}", index(a), index(b)));
        let pairs: String = clues.chain(walls).collect();
        format!("{} {side} {} {}{pairs}\n", self.kind, self.clues.len(), self.walls.len())
    }
}

fn compare(bench: &mut Bench, name: &str, kind: ClueKind, side: i64, walls: usize) {
    let puzzles = Vec::from_iter((0..PUZZLES).map(|seed| Puzzle::new(kind, side, walls, seed)));
    let file = scratch_file("puzzles.txt");
    fs::write(&file, String::from_iter(puzzles.iter().map(|puzzle| puzzle.line(side)))).unwrap();
    let ours = bench.time(name, || assert!(puzzles.iter().all(|puzzle| is_sound(&puzzle.query()))));
    let cp_sat = bench.python_script("puzzles", &["solve", file.to_str().unwrap()]);
    let search = Some(PeerRun::of(Command::new(cpp("puzzles")).arg(&file)));
    for (peer, run) in [("CP-SAT", cp_sat), ("a pruned search in C++", search)] {
        let Some(run) = run else { continue };
        assert_eq!(run.answer, PUZZLES.to_string());
        let label = format!("Solve {PUZZLES} of {name} and prove them unique, against {peer}");
        bench.speed_up(&label, ours, run.seconds);
    }
}
