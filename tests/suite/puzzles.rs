//! Making puzzles, solving hard ones, and counts that stop at a limit.

use std::collections::HashMap;

use exactwalk::{
    Area, Board, Cell, Clue, ClueKind, Length, Query, Rule, Verdict,
    formats::{MapFile, MapReader},
    pictures::{Picture, Sheet},
    puzzles::{Kind, Level, Maker, Puzzle},
};

use crate::support::program::{run, run_in};

const KINDS: [Kind; 3] = [Kind::Numbrix, Kind::Hidato, Kind::Zip];
const LEVELS: [Level; 3] = [Level::Easy, Level::Medium, Level::Hard];
const THIN_WALLS: &str = "\
+--+--+--+--+
|     |     |
+  +  +  +  +
|           |
+  +--+  +  +
|           |
+  +  +  +  +
|         ##|
+--+--+--+--+";

/// A puzzle as its rules tell it, solved by trying every step.
struct Naive<'a> {
    kind: Kind,
    board: &'a Board,
    cells: Vec<Cell>,
    numbers: HashMap<Cell, u64>,
}

impl Naive<'_> {
    fn solutions(kind: Kind, board: &Board, clues: &[Clue]) -> usize {
        let all = (0..10).flat_map(|row| (0..10).map(move |col| Cell::new(row, col)));
        let cells = all.filter(|&cell| board.is_open(cell)).collect();
        let numbers = clues.iter().map(|clue| (clue.cell(), clue.number())).collect();
        let naive = Naive { kind, board, cells, numbers };
        naive.cells.iter().map(|&start| naive.endings(&mut Vec::new(), start)).sum()
    }

    fn endings(&self, path: &mut Vec<Cell>, cell: Cell) -> usize {
        let (place, own) = (path.len() as u64 + 1, self.numbers.get(&cell).copied());
        let is_last = place == self.cells.len() as u64;
        let fits = if self.kind == Kind::Zip {
            let to_come = self.numbers.iter().filter(|(at, _)| !path.contains(at));
            let due = to_come.map(|(_, &number)| number).min();
            due.is_some() && (own == due || own.is_none() && place > 1 && !is_last)
        } else {
            own.map_or(!self.numbers.values().any(|&number| number == place), |own| own == place)
        };
        if !fits || is_last {
            return usize::from(fits);
        }
        path.push(cell);
        let mut endings = 0;
        for &next in &self.cells {
            let (down, across) = (next.row() - cell.row(), next.col() - cell.col());
            let reach = if self.kind == Kind::Hidato {
                down.abs().max(across.abs())
            } else {
                down.abs() + across.abs()
            };
            let is_barred =
                || self.board.has_thin_wall(cell, exactwalk::Jump::new(down, across).unwrap());
            if reach == 1 && !path.contains(&next) && !is_barred() {
                endings += self.endings(path, next);
            }
        }
        path.pop();
        endings
    }
}

fn make(kind: Kind, board: &Board, level: Level, seed: u64) -> Puzzle {
    Maker::new(kind, board).level(level).make(seed).unwrap().found().unwrap()
}

#[test]
fn what_is_printed_has_one_solution_and_a_hard_one_no_clue_to_spare() {
    let maps = ["#...#\n.....\n..#..\n.....\n#...#", "..\n##", THIN_WALLS];
    let maps = maps.map(|map| map.parse::<MapFile>().unwrap().into_board());
    let boxes = [(2, 2), (2, 3), (3, 2), (3, 4), (5, 5)]
        .map(|(rows, cols)| Board::open(rows, cols).unwrap());
    for (nth, board) in maps.iter().chain(&boxes).enumerate() {
        for (kind, level) in KINDS.into_iter().flat_map(|kind| LEVELS.map(|level| (kind, level))) {
            // A king knows no thin walls, and the ring of the first map has too many cells of one colour for the others.
            if nth == 2 && kind == Kind::Hidato || nth == 0 && kind != Kind::Hidato {
                continue;
            }
            for seed in 0..12 {
                let puzzle = make(kind, board, level, seed);
                let read = MapReader::new().clues().read(puzzle.to_string().as_bytes());
                let read = read.unwrap_or_else(|error| panic!("{error} in\n{puzzle}"));
                assert_eq!(read.clues(), puzzle.clues(), "\n{puzzle}");
                assert_eq!(read.board().size(), board.size(), "\n{puzzle}");
                assert_eq!(
                    Naive::solutions(kind, read.board(), read.clues()),
                    1,
                    "{kind}\n{puzzle}"
                );
                assert_eq!(puzzle.query().check(puzzle.solution()).unwrap(), Verdict::Valid);
                assert!(level > Level::Easy || puzzle.trials() == 0);
                let (clues, ends) = (puzzle.clues(), usize::from(kind == Kind::Zip));
                for spared in
                    (ends..clues.len() - ends).filter(|_| level == Level::Hard && seed < 3)
                {
                    let fewer = [&clues[..spared], &clues[spared + 1..]].concat();
                    assert!(Naive::solutions(kind, board, &fewer) > 1, "{kind}\n{puzzle}");
                }
            }
        }
    }
}

#[test]
fn each_level_has_fewer_clues_and_more_trials_than_the_last() {
    let board = Board::open(8, 8).unwrap();
    for kind in KINDS {
        let [easy, medium, hard] = LEVELS.map(|level| {
            let puzzles = (0..10).map(|seed| make(kind, &board, level, seed));
            puzzles.fold((0, 0), |(clues, trials), it| {
                (clues + it.clues().len(), trials + it.trials())
            })
        });
        assert!(easy.0 > medium.0 && medium.0 > hard.0, "{kind}: {easy:?} {medium:?} {hard:?}");
        assert!(easy.1 < medium.1 && medium.1 < hard.1, "{kind}: {easy:?} {medium:?} {hard:?}");
    }
}

#[test]
fn a_stored_puzzle_is_restored_only_with_its_solution() {
    let board = Board::open(5, 5).unwrap();
    let [puzzle, other] = [1, 2].map(|seed| make(Kind::Zip, &board, Level::Hard, seed));
    let maker = Maker::new(Kind::Zip, &board);
    let restored = maker.restore(puzzle.clues(), puzzle.solution()).unwrap();
    assert_eq!((restored.grid(), restored.trials()), (puzzle.grid(), puzzle.trials()));
    assert!(maker.restore(puzzle.clues(), other.solution()).is_err());
}

#[test]
fn a_sheet_shows_the_clues_and_a_solution_all_numbers_or_the_path() {
    let board = Board::open(4, 5).unwrap();
    for kind in KINDS {
        let puzzles = [1, 2, 3].map(|seed| make(kind, &board, Level::Medium, seed));
        let clues: usize = puzzles.iter().map(|puzzle| puzzle.clues().len()).sum();
        let [set, solved] =
            [Sheet::of_puzzles(&puzzles), Sheet::of_solutions(&puzzles)].map(|it| it.to_svg());
        assert_eq!(set.matches("<text").count(), clues);
        assert_eq!(solved.matches("<text").count(), if kind == Kind::Zip { clues } else { 60 });
        let paths = solved.matches("<path stroke=\"#bebebe\"").count();
        assert_eq!(paths, if kind == Kind::Zip { 3 } else { 0 });
        let title = format!("A 4x5 puzzle with {} clues", puzzles[0].clues().len());
        assert_eq!(Picture::of_board(&puzzles[0].query()).unwrap().title(), title);
    }
}

#[test]
fn the_program_prints_the_puzzles_of_successive_seeds_and_their_sheets() {
    let [first, second] =
        [7, 8].map(|seed| make(Kind::Hidato, &Board::open(4, 4).unwrap(), Level::Medium, seed));
    let folder = tempfile::tempdir().unwrap();
    let line = "puzzle hidato --size 4x4 --seed 7 -n 2 --draw a.png --draw-solution b.svg";
    run_in(folder.path(), &Vec::from_iter(line.split(' ')), "")
        .gives(0, &format!("{first}\n\n{second}\n"));
    assert!(std::fs::read(folder.path().join("a.png")).unwrap().starts_with(b"\x89PNG"));
    let json: serde_json::Value =
        serde_json::from_str(&run("puzzle hidato --size 4x4 --seed 8 --json", "").stdout).unwrap();
    let (clues, trials) = (second.clues().len().to_string(), second.trials().to_string());
    let expected = serde_json::json!({ "status": "found", "puzzle": second.to_string(), "grid": second.grid(), "clues": clues, "trials": trials });
    assert_eq!(json, expected);
    let solved = run("walk --map - --clues steps --moves king --grid", second.to_string());
    solved.gives(0, &format!("{}\n", second.grid()));
    let unseeded = run("puzzle zip --size 3x3", "");
    let seed = unseeded.stderr.split(' ').nth(1).unwrap();
    run(&format!("puzzle zip --size 3x3 --seed {seed}"), "").gives(0, &unseeded.stdout);
}

#[test]
fn boards_that_hold_no_puzzle_are_refused_or_impossible() {
    run("puzzle numbrix --size 1x9", "").gives(2, "").says("two rows and two columns");
    run("puzzle numbrix --size 1e9x1e9", "").gives(2, "").says("510 open cells");
    run("puzzle numbrix", "").gives(2, "").says("--size");
    run("puzzle sudoku --size 9x9", "").gives(2, "").says("a numbrix, a hidato or a zip");
    run("puzzle zip --size 3x3 --draw a.svg --draw-solution a.svg", "")
        .gives(2, "")
        .says("same file");
    run("puzzle hidato --map -", THIN_WALLS).gives(2, "").says("thin walls");
    run("puzzle numbrix --map -", "#.#\n...\n#.#").gives(1, "IMPOSSIBLE\n");
}

/// A filling of a square, shuffled by joining an end to a neighbour and turning round what that cuts off.
fn planted(side: i64, kind: Kind, random: &mut fastrand::Rng) -> Vec<(i64, i64)> {
    let snake =
        |at: i64| (at / side, if at / side % 2 == 0 { at % side } else { side - 1 - at % side });
    let mut path = Vec::from_iter((0..side * side).map(snake));
    for _ in 0..50 * path.len() {
        if random.bool() {
            path.reverse();
        }
        let ((row, col), down, across) =
            (path[path.len() - 1], random.i64(-1..=1), random.i64(-1..=1));
        let joined = path.iter().position(|&cell| cell == (row + down, col + across));
        if let Some(place) = joined.filter(|_| kind == Kind::Hidato || down * across == 0) {
            path[place + 1..].reverse();
        }
    }
    path
}

#[test]
fn large_planted_puzzles_are_solved() {
    let (board, random) = (Board::open(20, 20).unwrap(), &mut fastrand::Rng::with_seed(1));
    for (kind, clues) in [(Kind::Numbrix, 60), (Kind::Hidato, 120), (Kind::Zip, 48)] {
        let path = planted(20, kind, random);
        let places = random.choose_multiple(1..399, clues - 2).into_iter().chain([0, 399]);
        let clues = Vec::from_iter(places.map(|place| Clue::new(path[place], place as u64 + 1)));
        let query = Query::on(&board).moves(kind.moves()).clues(kind.clues(), &clues).unwrap();
        assert_eq!(query.check(&query.walk().unwrap().found().unwrap()).unwrap(), Verdict::Valid);
    }
}

#[test]
fn small_fillings_with_turns_or_runs_are_settled() {
    let filling = |side| {
        Query::on(&Board::open(side, side).unwrap()).rule(Rule::SelfAvoiding).steps(Length::All)
    };
    let winding = filling(12).to((0, 0)).straight(1..=2);
    assert_eq!(winding.check(&winding.walk().unwrap().found().unwrap()).unwrap(), Verdict::Valid);
    let turning = |turns: u64| filling(8).to((7, 0)).turns(turns).walk().unwrap().is_found();
    assert_eq!([13, 14].map(turning), [false, true]);
}

#[test]
fn a_count_stops_at_its_limit() {
    let board = Board::open(3, 4).unwrap();
    let fillings =
        Query::on(&board).starts([Area::Any]).rule(Rule::SelfAvoiding).steps(Length::All);
    let clued = fillings.clone().clues(ClueKind::Steps, &[Clue::new((0, 1), 2)]).unwrap();
    let ranged = Query::on(&board).to((2, 3)).steps(..=9);
    for query in [ranged.clone().steps(5), ranged.clone().steps(6), ranged, fillings, clued] {
        let count = query.list().unwrap().count() as u64;
        for limit in [1, 2, 3, count.max(1), count + 1, u64::MAX] {
            let tally = query.count_up_to(limit).unwrap();
            assert_eq!(tally.count(), count.min(limit));
            assert_eq!(tally.pair().is_some(), limit == 2 && count >= 2);
            if let Some([one, other]) = tally.pair() {
                assert_ne!(one, other);
                assert_eq!(
                    [one, other].map(|walk| query.check(walk).unwrap()),
                    [Verdict::Valid, Verdict::Valid]
                );
            }
        }
    }
    run("count --size 2x2 --to 1,1 --steps 2 --limit 2", "")
        .gives(0, "2\n")
        .says("DR\n")
        .says("RD\n");
    run("count --size 9x9 --steps 10^18 --limit 2", "").gives(0, "2\n");
    run("count --steps 30 --limit 10^18", "").gives(0, "1000000000000000000\n");
    run("count --size 99x99 --to 98,98 --steps 5000 --rule self-avoiding --limit 5", "")
        .gives(0, "5\n");
    for refused in ["--limit 0", "--limit 2 --mod 5", "--limit 2 --by steps"] {
        run(&format!("count --steps 3 {refused}"), "").gives(2, "").says("limit");
    }
}
