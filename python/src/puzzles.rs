//! Making puzzles and their sheets, behind `exactwalk.puzzle` and `exactwalk.Sheet`.

use exactwalk::{
    Answer, Cell,
    pictures::Sheet,
    puzzles::{Maker, Puzzle},
};
use pyo3::prelude::*;

use crate::{
    arguments::{Argument, limits},
    board::Ground,
    errors::exception,
    picture::{Form, Scene},
    results::{Found, Pair, pair},
    walk::Walk,
    work::{observe, watched},
};

type Any<'py> = Bound<'py, PyAny>;

/// Python gets it as a dict.
#[derive(IntoPyObject)]
pub struct Made {
    kind: String,
    numbers: Vec<(Pair, u64)>,
    solution: Walk,
    trials: u64,
    text: String,
}

#[pyfunction]
pub fn make_puzzle(
    kind: &Any<'_>,
    ground: &Ground,
    level: &Any<'_>,
    seed: &Any<'_>,
    time: &Any<'_>,
    memory: &Any<'_>,
) -> PyResult<Found<Made>> {
    let maker = Maker::new(Argument("kind", kind).parsed()?, &ground.0);
    let maker = maker
        .level(Argument("level", level).parsed()?)
        .limits(limits(time, memory)?.observer(observe));
    let seed = Argument("seed", seed).whole()?;
    Ok(match watched(kind.py(), || maker.make(seed))? {
        Answer::Found(puzzle) => Found::Yes(Made {
            kind: puzzle.kind().to_string(),
            numbers: puzzle.clues().iter().map(|it| (pair(it.cell()), it.number())).collect(),
            solution: Walk::of(puzzle.solution().clone(), Cell::default(), None),
            trials: puzzle.trials(),
            text: puzzle.to_string(),
        }),
        Answer::Impossible(why) => Found::No((why.word(), why.to_string())),
    })
}

/// A puzzle's kind, board, numbers and solution.
#[derive(FromPyObject)]
pub struct Stored<'py>(Any<'py>, Bound<'py, Ground>, Any<'py>, Bound<'py, Walk>);

#[pyfunction]
pub fn sheet(puzzles: Vec<Stored<'_>>, is_solved: bool) -> PyResult<Scene> {
    let restored = |Stored(kind, ground, numbers, solution): &Stored| {
        kind.py().check_signals()?;
        let maker = Maker::new(Argument("kind", kind).parsed()?, &ground.get().0);
        let clues = Argument("numbers", numbers).each(|clue| clue.clue())?;
        maker.restore(&clues, &solution.get().with_its_start()).map_err(exception)
    };
    let puzzles: Vec<Puzzle> = puzzles.iter().map(restored).collect::<PyResult<_>>()?;
    Ok(Scene::in_forms(move |form| {
        let sheet =
            if is_solved { Sheet::of_solutions(&puzzles) } else { Sheet::of_puzzles(&puzzles) };
        let text =
            |puzzle: &Puzzle| if is_solved { puzzle.grid() } else { puzzle.to_string() } + "\n";
        match form {
            Form::Svg => Ok(sheet.to_svg().into()),
            Form::Png => sheet.to_png(),
            Form::Text { .. } => Ok(Vec::from_iter(puzzles.iter().map(text)).join("\n").into()),
        }
    }))
}
