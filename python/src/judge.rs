//! Judging other people's solutions.

use std::{ffi::OsString, path::PathBuf, time::Duration};

use exactwalk::{
    Error,
    judge::{self, Arguments, Ruling, Stress, Submission, Trial},
    problems::Problem,
};
use pyo3::{
    prelude::*,
    pybacked::PyBackedBytes,
    types::{PyList, PyTuple},
};

use crate::{
    arguments::Argument,
    errors::{exception, worded},
    reading::reading,
    results::Reason,
    work::{cancel, linear, observe, watched},
};

type Any<'py> = Bound<'py, PyAny>;

/// Why the output is not accepted, if it is not; and the notes on the input.
#[pyfunction]
pub fn check_output(
    problem: &Any<'_>,
    input: &Any<'_>,
    output: PyBackedBytes,
    answer: Option<PyBackedBytes>,
) -> PyResult<(Option<Reason>, Vec<String>)> {
    let problem: Problem = Argument("problem", problem).parsed()?;
    let (ruling, read) = reading(input, move |input| {
        judge::check_with_notes(problem, input, &*output, answer.as_deref())
    })?;
    let reason = match ruling {
        Ruling::Accepted => None,
        Ruling::Malformed(_) => Some(("malformed", ruling.to_string())),
        _ => Some(("wrong", ruling.to_string())),
    };
    Ok((reason, read.notes().to_vec()))
}

/// Why the input is not valid, if it is not.
#[pyfunction]
pub fn validate(problem: &Any<'_>, input: &Any<'_>) -> PyResult<Option<String>> {
    let problem: Problem = Argument("problem", problem).parsed()?;
    reading(input, move |input| match judge::validate(problem, input) {
        Err(Error::Input(bad)) => Ok(Some(worded(&bad.message()))),
        other => other.map(|()| None),
    })
}

/// Each test's name, input and answer.
#[pyfunction]
pub fn generate(problem: &Any<'_>, seed: &Any<'_>) -> PyResult<Vec<[String; 3]>> {
    let py = problem.py();
    let (problem, seed) = (Argument("problem", problem).parsed()?, Argument("seed", seed).whole()?);
    let tests = linear(py, usize::MAX, move || judge::generate(problem, seed))?;
    Ok(tests
        .iter()
        .map(|test| [test.name(), test.input(), test.answer()].map(str::to_owned))
        .collect())
}

/// The input, the output, a right answer, the reason and the whole report, if `solution` fails.
///
/// It is a command as a list, a path, or a function that returns whether it crashed and some text.
#[pyfunction]
pub fn stress(
    problem: &Any<'_>,
    solution: &Any<'_>,
    seed: &Any<'_>,
    timeout: &Any<'_>,
) -> PyResult<Option<[String; 5]>> {
    let (py, problem) = (problem.py(), Argument("problem", problem).parsed()?);
    let stress = if solution.is_callable() {
        let function = solution.clone().unbind();
        Stress::of_function(problem, move |case| {
            let called = Python::try_attach(|py| call(function.bind(py), case).map_err(cancel));
            match called {
                Some(Ok((false, answer))) => Ok(answer),
                Some(Ok((true, crash))) => Err(crash),
                _ => Err("an interruption".to_owned()),
            }
        })
    } else if solution.is_instance_of::<PyList>() {
        Stress::new(problem, solution.extract::<Vec<OsString>>()?)
    } else {
        let path: PathBuf = solution.extract()?;
        Stress::of_submission(py.detach(|| Submission::read(problem, path)).map_err(exception)?)
    };
    let stress = stress
        .seed(Argument("seed", seed).whole()?)
        .timeout(Argument("timeout", timeout).seconds()?.unwrap_or(Duration::MAX))
        .observer(observe);
    let Trial::Failed(failure) = watched(py, || stress.run())? else { return Ok(None) };
    let (test, reason, report) = (failure.test(), failure.flaw().to_string(), failure.to_string());
    Ok(Some([test.input().into(), failure.output().into(), test.answer().into(), reason, report]))
}

fn call(function: &Any<'_>, case: Arguments) -> PyResult<(bool, String)> {
    let py = function.py();
    let arguments = match case {
        Arguments::Numbers(numbers) => PyTuple::new(py, numbers)?,
        Arguments::Grid(rows) => {
            let rows = rows.iter().map(|row| PyList::new(py, *row));
            PyTuple::new(py, [rows.collect::<PyResult<Vec<_>>>()?])?
        }
        _ => unreachable!("every problem of this release takes numbers or a grid"),
    };
    function.call1(arguments)?.extract()
}
