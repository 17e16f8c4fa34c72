//! `exactwalk.Walk`. The stub file has the same docstrings, for editors.

use std::{
    hash::{Hash, Hasher},
    io::Write,
};

use exactwalk::{Cell, Error, Limits};
use pyo3::{
    exceptions::PyValueError,
    prelude::*,
    pybacked::PyBackedStr,
    types::{PyString, PyType},
};

use crate::{
    arguments::Argument,
    errors::exception,
    results::{Pair, array, pair, written},
    work::linear,
};

/// So few steps are spelt out sooner than the GIL changes hands.
const FEW_STEPS: u64 = 1 << 12;
/// No walk that can be spelt out leaves an `i64` from here.
const FARTHEST_START: u64 = 1 << 62;
const HASHED_STEPS: usize = 1 << 16;
const LONGEST_REPR: usize = 200;

/// A start and a row of moves. It is always true, and `str` gives the moves alone.
///
/// `moves` is plain or compact text. It begins on `start`, or where the text says, or on (0, 0).
#[pyclass(frozen, eq, hash, module = "exactwalk")]
pub struct Walk {
    /// It names no start.
    moves: exactwalk::Walk,
    start: Cell,
    /// The Python query that gave it, whose board it is drawn on.
    query: Option<Py<PyAny>>,
}

impl Walk {
    /// It starts where `walk` says, or else on `start`.
    pub fn of(walk: exactwalk::Walk, start: Cell, query: Option<Py<PyAny>>) -> Walk {
        Walk { start: walk.start().unwrap_or(start), moves: walk.with_start(None), query }
    }

    pub fn with_its_start(&self) -> exactwalk::Walk {
        self.moves.clone().with_start(Some(self.start))
    }

    pub fn parse(py: Python<'_>, text: PyBackedStr) -> PyResult<exactwalk::Walk> {
        linear(py, text.len(), move || text.parse())
    }

    /// Fails unless its steps can be spelt out, in so many bytes.
    fn ensure_room(&self, py: Python<'_>, bytes: u64) -> PyResult<()> {
        self.moves.ensure_spellable().map_err(exception)?;
        match &self.query {
            Some(query) => {
                query.getattr(py, "_question")?.call_method1(py, "ensure_room", (bytes,)).map(drop)
            }
            None => Limits::default().check_memory(bytes).map_err(exception),
        }
    }

    fn picture<'py>(walk: &Bound<'py, Walk>) -> PyResult<Bound<'py, PyAny>> {
        let queries = walk.py().import("exactwalk._query")?;
        queries.call_method1("picture_of", (walk, &walk.get().query))
    }
}

#[pymethods]
impl Walk {
    #[new]
    #[pyo3(signature = (moves, start = None))]
    fn new(py: Python<'_>, moves: PyBackedStr, start: Option<Bound<'_, PyAny>>) -> PyResult<Walk> {
        let start = start.map(|start| Argument("start", &start).cell()).transpose()?;
        let walk = Walk::parse(py, moves)?;
        if start.is_some() && walk.start().is_some() {
            return Err(PyValueError::new_err("the text names a start, so leave `start` out"));
        }
        Ok(Walk::of(walk, start.unwrap_or_default(), None))
    }

    /// The first cell.
    #[getter]
    fn start(&self) -> Pair {
        pair(self.start)
    }

    /// The last cell.
    #[getter]
    fn end(&self) -> (i128, i128) {
        let (rows, cols) = self.moves.shift();
        (i128::from(self.start.row()) + rows, i128::from(self.start.col()) + cols)
    }

    /// The number of steps.
    #[getter]
    fn steps(&self) -> u64 {
        self.moves.steps()
    }

    /// What the cells that it enters weigh together, if its query's board has weights.
    #[getter]
    fn cost(slf: &Bound<'_, Self>) -> PyResult<Option<Py<PyAny>>> {
        let cost = |query: &Py<PyAny>| {
            query.getattr(slf.py(), "_question")?.call_method1(slf.py(), "cost", (slf,))
        };
        slf.get().query.as_ref().map(cost).transpose()
    }

    /// The moves with their repeats counted, as in "D3 L2 (RL)499997 R4".
    fn compact(slf: &Bound<'_, Self>) -> PyResult<String> {
        let (size, walk) = (slf.get().moves.heap_bytes(), slf.clone().unbind());
        linear(slf.py(), size, move || Ok(walk.get().moves.compact().to_string()))
    }

    /// The cells in turn, the start included: an int64 array of shape (steps + 1, 2).
    fn cells<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let (cells, bytes_a_cell) = (self.moves.steps() + 1, size_of::<Pair>() as u64);
        self.ensure_room(py, cells.saturating_mul(bytes_a_cell))?;
        if self.start.row().unsigned_abs().max(self.start.col().unsigned_abs()) > FARTHEST_START {
            return Err(PyValueError::new_err("from so far a start, its cells may not fit int64"));
        }
        let bytes = written(py, cells * bytes_a_cell, |out| {
            let write = |cell: Cell| {
                out.write_all([cell.row(), cell.col()].map(i64::to_ne_bytes).as_flattened())
            };
            self.moves.cells(self.start).try_for_each(write).map_err(Error::from)
        })?;
        array(bytes, "int64", (cells, 2))
    }

    /// The board as an int64 array, each cell holding its place in the walk from 1, or 0.
    ///
    /// The walk must come from a query on a finite board, whose rule forbids revisits.
    fn grid<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        let Some(query) = &slf.get().query else {
            return Err(PyValueError::new_err("a grid needs a board, and no query gave this walk"));
        };
        query.bind(slf.py()).getattr("_question")?.call_method1("grid", (slf,))
    }

    /// Its picture as an SVG document.
    fn svg<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        Walk::picture(slf)?.call_method0("svg")
    }

    /// Its picture as a PNG file.
    fn png<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        Walk::picture(slf)?.call_method0("png")
    }

    /// Writes its picture to a file whose name ends in .svg or .png.
    fn draw(slf: &Bound<'_, Self>, path: &Bound<'_, PyAny>) -> PyResult<()> {
        Walk::picture(slf)?.call_method1("draw", (path,)).map(drop)
    }

    /// Prints its picture, fitted to the terminal.
    fn show(slf: &Bound<'_, Self>) -> PyResult<()> {
        Walk::picture(slf)?.call_method0("show").map(drop)
    }

    fn _repr_svg_<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        Walk::svg(slf)
    }

    fn __str__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        if self.moves.steps() <= FEW_STEPS {
            return Ok(PyString::new(py, &self.moves.to_string()).into_any());
        }
        // The letters are held as bytes and as text.
        self.ensure_room(py, self.moves.spelt_len().saturating_mul(2))?;
        written(py, self.moves.steps(), |out| self.moves.write_letters(out))?.call_method0("decode")
    }

    fn __repr__(slf: &Bound<'_, Self>) -> PyResult<String> {
        let Walk { moves, start, .. } = slf.get();
        let text = if moves.steps() <= 64 { moves.to_string() } else { Walk::compact(slf)? };
        let (steps, start, end) = (moves.steps(), pair(*start), slf.get().end());
        Ok(match text.len() {
            ..=LONGEST_REPR => format!("Walk('{text}', start={start:?})"),
            _ => format!("<Walk of {steps} steps from {start:?} to {end:?}: {text:.40}...>"),
        })
    }

    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> PyResult<impl IntoPyObject<'py> + use<'py>> {
        let query = slf.get().query.as_ref().map(|query| query.clone_ref(slf.py()));
        let restore = slf.get_type().getattr("_restore")?;
        Ok((restore, (Walk::compact(slf)?, slf.get().start(), query)))
    }

    #[classmethod]
    fn _restore(
        class: &Bound<'_, PyType>,
        moves: PyBackedStr,
        start: Pair,
        query: Option<Py<PyAny>>,
    ) -> PyResult<Walk> {
        Ok(Walk::of(Walk::parse(class.py(), moves)?, start.into(), query))
    }
}

impl PartialEq for Walk {
    fn eq(&self, other: &Walk) -> bool {
        (self.start, &self.moves) == (other.start, &other.moves)
    }
}

/// Equal walks may store their repeats differently, so this looks only at the steps.
impl Hash for Walk {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.start, self.moves.steps()).hash(state);
        self.moves.jumps().take(HASHED_STEPS).for_each(|jump| jump.hash(state));
    }
}
