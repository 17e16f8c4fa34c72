//! Path puzzles, solved and proven to have one solution.

use std::{fs, process::Command};

use exactwalk::{Area, Board, Cell, Clue, ClueKind, Length, Query, Rule};

use crate::{
    data::scratch_file,
    harness::Bench,
    peers::{PeerRun, cpp},
};

const PUZZLES: u64 = 10;

pub fn run(bench: &mut Bench) {
    bench.group("puzzle-numbrix", |bench| compare(bench, "Numbrix 9x9", ClueKind::Steps, 9, 0));
    bench.group("puzzle-zip", |bench| {
        for side in [7, 8] {
            let name = format!("Zip {side}x{side}");
            compare(bench, &name, ClueKind::Order, side, 0);
            compare(bench, &format!("{name} with 10 thin walls"), ClueKind::Order, side, 10);
        }
    });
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
        let fillings = Query::on(&open).starts([Area::Any]).rule(Rule::SelfAvoiding);
        let walk = fillings.steps(Length::All).varied_walk(seed).unwrap().found().unwrap();
        let cells = Vec::from_iter(walk.cells(walk.start().unwrap()));
        let touch =
            |(a, b): &(Cell, Cell)| (a.row() - b.row()).abs() + (a.col() - b.col()).abs() == 1;
        let apart = (2..cells.len()).flat_map(|late| (0..late - 1).map(move |early| (early, late)));
        let unused = apart.map(|(early, late)| (cells[early], cells[late])).filter(touch);
        let random = &mut fastrand::Rng::with_seed(seed);
        let walls = random.choose_multiple(unused, walls);
        let board = open.clone().with_thin_walls(walls.clone()).unwrap();
        let clues = cells.iter().zip(1..).map(|(&cell, number)| Clue::new(cell, number)).collect();
        let mut puzzle = Puzzle { kind, board, walls, clues };
        random.shuffle(&mut puzzle.clues);
        for place in (0..cells.len()).rev() {
            let clue = puzzle.clues.remove(place);
            let is_end = [1, cells.len() as u64].contains(&clue.number());
            if kind == ClueKind::Order && is_end || !puzzle.is_sound() {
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

    /// Finds the solution, and proves that there is no other.
    fn is_sound(&self) -> bool {
        self.query().list().unwrap().map(Result::unwrap).take(2).count() == 1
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
    let ours = bench.time(name, || assert!(puzzles.iter().all(Puzzle::is_sound)));
    let cp_sat = bench.python_script("puzzles", &["solve", file.to_str().unwrap()]);
    let search = Some(PeerRun::of(Command::new(cpp("puzzles")).arg(&file)));
    for (peer, run) in [("CP-SAT", cp_sat), ("a pruned search in C++", search)] {
        let Some(run) = run else { continue };
        assert_eq!(run.answer, PUZZLES.to_string());
        let label = format!("Solve {PUZZLES} of {name} and prove them unique, against {peer}");
        bench.speed_up(&label, ours, run.seconds);
    }
}
