//! The three contest problems, which answer in their sites' own words.

use exactwalk::{Answer, NoWalk, problems};
use pyo3::{exceptions::PyValueError, prelude::*, types::PyString};

use crate::{
    arguments::Argument,
    reading::reading,
    walk::Walk,
    weights::Weights,
    work::{linear, watched},
};

type Any<'py> = Bound<'py, PyAny>;

/// As many as `str` spells out of one walk under the default memory limit.
const MOST_LETTERS: u64 = 1 << 30;

fn spelt<'py>(
    py: Python<'py>,
    answer: Answer<exactwalk::Walk, NoWalk>,
    impossible: &str,
) -> PyResult<Bound<'py, PyString>> {
    match answer {
        Answer::Found(walk) => Bound::new(py, Walk::of(walk, Default::default(), None))?.str(),
        Answer::Impossible(_) => Ok(PyString::new(py, impossible)),
    }
}

/// Moves from (r1, c1) that first land on (r2, c2) at step `s`, or else "IMPOSSIBLE".
#[pyfunction]
pub fn go_there_exactly<'py>(
    r1: &Any<'py>,
    c1: &Any<'py>,
    r2: &Any<'py>,
    c2: &Any<'py>,
    s: &Any<'py>,
) -> PyResult<Bound<'py, PyString>> {
    let [r1, c1, r2, c2] = [("r1", r1), ("c1", c1), ("r2", r2), ("c2", c2)]
        .map(|(name, value)| Argument(name, value).signed());
    let (py, r1, c1, r2, c2, s) = (s.py(), r1?, c1?, r2?, c2?, Argument("s", s).whole()?);
    spelt(py, watched(py, || problems::go_there_exactly(r1, c1, r2, c2, s))?, "IMPOSSIBLE")
}

/// The least `k` letters from "dlru" that lead from (x, y) to (r, c), or "impossible".
///
/// The box has `n` rows and `m` columns, counted from 1.
#[pyfunction]
pub fn maze_escape<'py>(
    n: &Any<'py>,
    m: &Any<'py>,
    x: &Any<'py>,
    y: &Any<'py>,
    r: &Any<'py>,
    c: &Any<'py>,
    k: &Any<'py>,
) -> PyResult<Bound<'py, PyString>> {
    let py = n.py();
    let [n, m, x, y, r, c, k] =
        [("n", n), ("m", m), ("x", x), ("y", y), ("r", r), ("c", c), ("k", k)]
            .map(|(name, value)| Argument(name, value).whole());
    let (n, m, x, y, r, c, k) = (n?, m?, x?, y?, r?, c?, k?);
    spelt(py, watched(py, || problems::maze_escape(n, m, x, y, r, c, k))?, "impossible")
}

#[pyfunction]
pub fn division(grid: &Bound<'_, Weights>) -> PyResult<String> {
    let (py, grid) = (grid.py(), grid.get().0.clone());
    let (rows, cols) = (grid.weights().rows(), grid.weights().cols());
    let answer = linear(py, rows * cols, move || {
        let byte = |row, col| u8::try_from(grid.weights().get(row, col)?).ok();
        let row = |row| (0..cols).map(|col| byte(row, col)).collect::<Option<Vec<u8>>>();
        (0..rows)
            .map(row)
            .collect::<Option<Vec<_>>>()
            .map(|rows| problems::division(&rows))
            .transpose()
    })?;
    let answer = answer.ok_or_else(|| PyValueError::new_err("each value must be 0, 1 or 2"))?;
    Ok(answer.found().map_or("IMPOSSIBLE".to_owned(), |border| border.to_string()))
}

/// The output, and the notes on the input.
#[pyfunction]
pub fn solve(problem: &Any<'_>, chunks: &Any<'_>) -> PyResult<(Vec<u8>, Vec<String>)> {
    let problem: problems::Problem = Argument("problem", problem).parsed()?;
    reading(chunks, move |input| {
        let mut output = Vec::new();
        let solved = problem.solve_within(MOST_LETTERS, input, &mut output)?;
        Ok((output, solved.notes().to_vec()))
    })
}
