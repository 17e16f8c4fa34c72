//! Fills a board with one walk, and rubs out its numbers for as long as it stays the only solution.

use super::{
    kinds::{Kind, Level},
    puzzle::Puzzle,
};
use crate::{
    answer::Answer,
    grid::{Area, Board, Clue, Moves},
    limits::{Fault, Limits, Meter, Result},
    notation::Walk,
    numbers::Random,
    settings::MarkedBoard,
    walks::{Length, MOST_PUZZLE_AREA, MOST_PUZZLE_CELLS, NoWalk, Query, Rule, Trials, Verdict},
};

/// A medium puzzle needs at most one trial for so many cells.
const CELLS_A_MEDIUM_TRIAL: u64 = 16;
/// The work that may go into sparing one clue of a hard puzzle.
const UNITS_A_HARD_CLUE: u64 = 200_000_000;

/// Makes puzzles of one kind and level, on one board.
#[derive(Clone, Debug)]
#[must_use]
pub struct Maker {
    kind: Kind,
    board: Board,
    /// The map's own moves, if it has any.
    moves: Option<Moves>,
    level: Level,
    limits: Limits,
}

impl Maker {
    /// Medium puzzles on the open cells of a [`Board`] or a [`MapFile`](crate::formats::MapFile).
    pub fn new(kind: Kind, map: impl Into<MarkedBoard>) -> Maker {
        let MarkedBoard { board, moves, .. } = map.into();
        Maker { kind, board, moves, level: Level::default(), limits: Limits::default() }
    }

    /// Sets how hard they may be.
    pub fn level(self, level: Level) -> Maker {
        Maker { level, ..self }
    }

    /// Sets the time and memory that each may take.
    pub fn limits(self, limits: Limits) -> Maker {
        Maker { limits, ..self }
    }

    /// The puzzle of `seed`, or the reason that no walk fills the board.
    ///
    /// A seed gives the same puzzle on every machine, within a release. At each level it has the same
    /// solution. The puzzle is solved once or twice for each cell.
    ///
    /// # Errors
    /// The board must have square cells, no arrows, two rows and two columns or more, and from 2 to 510 open cells
    /// among at most 2^14.
    pub fn make(&self, seed: u64) -> Result<Answer<Puzzle, NoWalk>> {
        self.ensure_fit()?;
        let meter = &Meter::new(&self.limits);
        let fillings = Query::on(&self.board).starts([Area::Any]).moves(self.kind.moves());
        let solution =
            match fillings.rule(Rule::SelfAvoiding).steps(Length::All).solution(seed, meter)? {
                Answer::Found(walk) => walk,
                Answer::Impossible(why) => return Ok(Answer::Impossible(why)),
            };
        let (kind, board) = (self.kind, self.board.clone());
        let mut puzzle = Puzzle { kind, board, clues: Vec::new(), solution, trials: 0 };
        puzzle.clues = puzzle.places();
        let mut order = puzzle.places();
        Random::new(seed).shuffle(&mut order);
        // Clues that the deductions can spare go first, or a medium puzzle would use up its trials on those.
        let stages = if self.level == Level::Medium {
            &[Level::Easy, Level::Medium][..]
        } else {
            &[self.level]
        };
        for &level in stages {
            order.iter().try_for_each(|&clue| spare(&mut puzzle, clue, level, meter))?;
        }
        if kind == Kind::Zip {
            puzzle
                .clues
                .iter_mut()
                .zip(1..)
                .for_each(|(clue, nth)| *clue = Clue::new(clue.cell(), nth));
        }
        graded(puzzle, meter).map(Answer::Found)
    }

    /// Puts a puzzle together again, from its stored clues and solution. It trusts that there is no other.
    ///
    /// # Errors
    /// The board must be as for [`Maker::make`], and the walk must solve the puzzle.
    pub fn restore(&self, clues: &[Clue], solution: &Walk) -> Result<Puzzle> {
        self.ensure_fit()?;
        let (kind, board) = (self.kind, self.board.clone());
        let query = Query::on(&board).moves(kind.moves()).clues(kind.clues(), clues)?;
        let is_a_path = board.open_cells() == Some(u128::from(solution.steps()) + 1);
        if !is_a_path || query.check(solution)? != Verdict::Valid {
            return Err(Fault::Malformed.error("the walk does not solve the puzzle"));
        }
        let (clues, start) = (query.clue_list().to_vec(), query.start_of(solution));
        let solution = solution.clone().with_start(start);
        graded(Puzzle { kind, board, clues, solution, trials: 0 }, &Meter::new(&self.limits))
    }

    fn ensure_fit(&self) -> Result<()> {
        let refuse = |why: String| Err(Fault::OutOfRange.error(why));
        let (Some(size), Some(cells)) = (self.board.size(), self.board.open_cells()) else {
            return refuse("a puzzle needs a finite board; give a size or a map".to_owned());
        };
        if size.is_a_line() {
            refuse(format!(
                "a puzzle needs two rows and two columns or more, and this board is {size}"
            ))
        } else if !(2..=MOST_PUZZLE_CELLS as u128).contains(&cells) {
            refuse(format!(
                "a puzzle has from 2 to {MOST_PUZZLE_CELLS} open cells, and this board has {cells}"
            ))
        } else if size.rows().saturating_mul(size.cols()) > MOST_PUZZLE_AREA {
            refuse(format!(
                "a puzzle's map has at most {MOST_PUZZLE_AREA} cells, and this one is {size}; trim its walls"
            ))
        } else if self.moves.as_ref().is_some_and(|moves| moves.hex_layout().is_some()) {
            refuse("a puzzle has square cells, and this map is hexagonal".to_owned())
        } else if self.board.has_arrows() {
            refuse("a printed puzzle cannot show one-way cells; leave out the arrows".to_owned())
        } else {
            Ok(())
        }
    }
}

fn graded(puzzle: Puzzle, meter: &Meter) -> Result<Puzzle> {
    let any = Trials { are_nested: true, moves: u64::MAX };
    let trials = puzzle.query().trials(&puzzle.solution, any, meter)?.unwrap_or(any).moves;
    Ok(Puzzle { trials, ..puzzle })
}

/// The percentage of cells that keep a clue in an easy puzzle. The deductions would make do with
/// fewer, by chains that are too long to be easy.
fn easy_percentage(kind: Kind) -> u64 {
    match kind {
        Kind::Numbrix => 33,
        Kind::Hidato => 45,
        Kind::Zip => 28,
    }
}

/// Rubs out `clue`, if that is proven to leave one solution, which is no harder than `level`.
fn spare(puzzle: &mut Puzzle, clue: Clue, level: Level, meter: &Meter) -> Result<()> {
    let Some(place) = puzzle.clues.iter().position(|&other| other == clue) else { return Ok(()) };
    let (cells, is_zip) = (puzzle.solution.steps() + 1, puzzle.kind == Kind::Zip);
    let is_an_end = [1, cells].contains(&clue.number());
    let is_sparse =
        puzzle.clues.len() as u64 <= (cells * easy_percentage(puzzle.kind)).div_ceil(100);
    if is_an_end && (is_zip || level < Level::Hard) || level == Level::Easy && is_sparse {
        return Ok(());
    }
    puzzle.clues.remove(place);
    let (query, solution) = (puzzle.query(), &puzzle.solution);
    let is_solved = |moves| query.trials(solution, Trials { are_nested: false, moves }, meter);
    let is_sound = match level {
        Level::Easy => is_solved(0)?.is_some(),
        Level::Medium => is_solved(cells.div_ceil(CELLS_A_MEDIUM_TRIAL))?.is_some(),
        Level::Hard if is_solved(0)?.is_some() => true,
        Level::Hard => meter.trial(UNITS_A_HARD_CLUE, || query.has_one_walk(meter))? == Some(true),
    };
    if !is_sound {
        puzzle.clues.insert(place, clue);
    }
    Ok(())
}
