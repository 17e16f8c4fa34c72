//! The verbs, behind `exactwalk.Query`.

use std::sync::Mutex;

use exactwalk::{
    Answer, Cell, Error, Limits, MarkedBoard, NoWalk, Query, Setting, Stream, Verdict,
    formats::TiledLevel, pictures::Picture,
};
use pyo3::{
    exceptions::PyValueError,
    prelude::*,
    types::{PyDict, PyList},
};

use crate::{
    arguments::{Argument, limits, settings},
    board::Ground,
    errors::exception,
    picture::Scene,
    results::{Found, Pair, Reason, collected, grid, int, pair},
    walk::Walk,
    work::{linear, observe, watched},
};

type Any<'py> = Bound<'py, PyAny>;

/// A board's start mark, why there is no telling it, its goal marks, its puzzle and its moves.
#[derive(FromPyObject)]
struct Marks<'py>(
    Option<Pair>,
    Option<String>,
    Vec<Pair>,
    Option<(String, Any<'py>)>,
    Option<String>,
);

/// `owner`, wherever it is an argument, is the Python query, which each walk keeps for its picture.
#[pyclass(frozen, module = "exactwalk._native")]
pub struct Question {
    query: Query,
    /// These lack the observer.
    limits: Limits,
    has_length: bool,
    /// Where the walks start that do not say.
    start: Cell,
}

impl Question {
    fn ask<T: Send>(
        &self,
        py: Python<'_>,
        verb: impl FnOnce(&Query) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        if !self.has_length {
            return Err(PyValueError::new_err(
                "the length is missing: give steps=K, a range such as steps=\"10..16\", or steps=\"all\"",
            ));
        }
        watched(py, || verb(&self.query))
    }

    fn owned(&self, walk: exactwalk::Walk, owner: &Any<'_>) -> Walk {
        Walk::of(walk, self.start, Some(owner.clone().unbind()))
    }

    fn found(&self, answer: Answer<exactwalk::Walk, NoWalk>, owner: &Any<'_>) -> Found<Walk> {
        match answer {
            Answer::Found(walk) => Found::Yes(self.owned(walk, owner)),
            Answer::Impossible(why) => Found::No((why.word(), why.to_string())),
        }
    }

    /// The first `n` walks of the stream that `verb` gives, if it gives one.
    fn first<'py>(
        &self,
        owner: &Any<'py>,
        n: &Any<'py>,
        verb: impl FnOnce(&Query) -> Result<Option<Stream<exactwalk::Walk>>, Error> + Send,
    ) -> PyResult<Bound<'py, PyList>> {
        let (py, n) = (owner.py(), Argument("n", n).size()?);
        let walks = self.ask(py, |query| {
            let walks = verb(query)?.into_iter().flatten().take(n);
            collected(walks, &self.limits, exactwalk::Walk::heap_bytes)
        })?;
        let list = PyList::empty(py);
        for walk in walks {
            py.check_signals()?;
            list.append(self.owned(walk, owner))?;
        }
        Ok(list)
    }

    /// The query for work on another thread, which must not call Python.
    fn unwatched(&self) -> Query {
        self.query.clone().limits(self.limits.clone())
    }
}

#[pymethods]
impl Question {
    /// `marks` are the board's, and `keywords` those of `exactwalk.Query` but for the limits.
    #[new]
    fn new(
        ground: &Ground,
        marks: Marks<'_>,
        keywords: &Bound<'_, PyDict>,
        time: &Any<'_>,
        memory: &Any<'_>,
    ) -> PyResult<Question> {
        let (Marks(start, conflict, goals, puzzle, moves), mut settings) =
            (marks, settings(keywords)?);
        let mut map = MarkedBoard::from(&ground.0);
        map.start = conflict.map_or(Ok(start.map(Cell::from)), |why| Err(why.into()));
        map.goals = goals.into_iter().map(Cell::from).collect();
        map.moves = moves.map(|moves| moves.parse()).transpose().map_err(exception)?;
        if let Some((kind, numbers)) = puzzle {
            map.clues = Argument("numbers", &numbers).each(|clue| clue.clue())?;
            settings.push((Setting::Clues, kind));
        }
        let has_length =
            settings.iter().any(|(setting, _)| matches!(setting, Setting::Steps | Setting::Clues));
        let (query, limits) =
            (Query::on_map(map, &settings).map_err(exception)?, limits(time, memory)?);
        let query = query.limits(limits.clone().observer(observe));
        let start = query.start_of(&exactwalk::Walk::default()).unwrap_or_default();
        let has_length = has_length || query.implies_length();
        Ok(Question { query, limits, has_length, start })
    }

    fn walk(&self, owner: &Any<'_>, seed: &Any<'_>) -> PyResult<Found<Walk>> {
        let seed = Argument("seed", seed).optional(Argument::whole)?;
        let verb =
            |query: &Query| seed.map_or_else(|| query.walk(), |seed| query.varied_walk(seed));
        Ok(self.found(self.ask(owner.py(), verb)?, owner))
    }

    fn longest(&self, owner: &Any<'_>) -> PyResult<Found<Walk>> {
        let py = owner.py();
        let answer = watched(py, || self.query.longest())?;
        if let Answer::Found(longest) = &answer
            && let Some(why) = longest.stopped()
        {
            let error = exception(why.clone().into());
            error.value(py).setattr("best", self.owned(longest.walk().clone(), owner))?;
            error.value(py).setattr("bound", longest.bound())?;
            return Err(error);
        }
        Ok(self.found(answer.map(|longest| longest.into_walk()), owner))
    }

    fn walks<'py>(
        &self,
        owner: &Any<'py>,
        n: &Any<'py>,
        seed: &Any<'py>,
    ) -> PyResult<Bound<'py, PyList>> {
        let seed = Argument("seed", seed).whole()?;
        self.first(owner, n, |query| Ok(query.varied_walks(seed)?.found()))
    }

    fn sample<'py>(
        &self,
        owner: &Any<'py>,
        n: &Any<'py>,
        seed: &Any<'py>,
    ) -> PyResult<Bound<'py, PyList>> {
        let seed = Argument("seed", seed).whole()?;
        self.first(owner, n, |query| query.sample(seed).map(Some))
    }

    fn list(&self, owner: &Any<'_>, skip: &Any<'_>, limit: &Any<'_>) -> PyResult<Walks> {
        let skip = Argument("skip", skip).count()?;
        let limit = Argument("limit", limit).optional(Argument::size)?.unwrap_or(usize::MAX);
        let stream = self.ask(owner.py(), |query| query.list_from(&skip))?.take(limit);
        Ok(Walks { stream: Mutex::new(stream), start: self.start, owner: owner.clone().unbind() })
    }

    /// The first mistake, with its step and its cell.
    fn check(&self, walk: &Any<'_>) -> PyResult<Option<(Reason, u64, Pair)>> {
        let (py, walk) = (walk.py(), given(walk)?);
        let Verdict::Wrong(mistake) = self.ask(py, |query| query.check(&walk))? else {
            return Ok(None);
        };
        let reason = (mistake.breach().word(), mistake.to_string());
        Ok(Some((reason, mistake.step(), pair(mistake.cell()))))
    }

    fn number_of<'py>(&self, walk: &Any<'py>) -> PyResult<Option<Any<'py>>> {
        let (py, walk) = (walk.py(), given(walk)?);
        let number = self.ask(py, |query| query.number_of(&walk))?;
        number.map(|number| int(py, &number.to_le_bytes())).transpose()
    }

    fn count<'py>(&self, modulus: &Any<'py>) -> PyResult<Any<'py>> {
        let (py, modulus) = (modulus.py(), Argument("mod", modulus).optional(Argument::whole)?);
        let count = self.ask(py, |query| match modulus {
            Some(modulus) => query.count_mod(modulus).map(Into::into),
            None => query.count(),
        })?;
        int(py, &count.to_le_bytes())
    }

    fn count_up_to(&self, limit: &Any<'_>) -> PyResult<u64> {
        let (py, limit) = (limit.py(), Argument("limit", limit).whole()?);
        Ok(self.ask(py, |query| query.count_up_to(limit))?.count())
    }

    fn count_by_steps(&self, modulus: &Any<'_>, table: &Bound<'_, PyDict>) -> PyResult<()> {
        let (py, modulus) = (modulus.py(), Argument("mod", modulus).optional(Argument::whole)?);
        let rows = self.ask(py, |query| {
            let rows = query.count_by_steps(modulus)?;
            let rows = rows.map(|row| row.map(|row| (row.steps(), row.count().to_le_bytes())));
            collected(rows, &self.limits, |(_, digits)| digits.len())
        })?;
        rows.into_iter().try_for_each(|(steps, digits)| {
            py.check_signals()?;
            table.set_item(steps, int(py, &digits)?)
        })
    }

    /// Fills `table`, and gives its heat map.
    fn count_by_cell(&self, modulus: &Any<'_>, table: &Bound<'_, PyDict>) -> PyResult<Scene> {
        let (py, modulus) = (modulus.py(), Argument("mod", modulus).optional(Argument::whole)?);
        let rows = self.ask(py, |query| query.count_by_cell(modulus))?;
        for row in &rows {
            py.check_signals()?;
            table.set_item(pair(row.cell()), int(py, &row.count().to_le_bytes())?)?;
        }
        let query = self.unwatched();
        Ok(Scene::new(move |render| render(Picture::of_counts(&query, &rows)?)))
    }

    fn reach(&self, owner: &Any<'_>, table: &Bound<'_, PyDict>) -> PyResult<()> {
        let py = owner.py();
        let landings = self.ask(py, |query| {
            collected(query.reach()?, &self.limits, |landing| landing.walk().heap_bytes())
        })?;
        for (place, landing) in landings.into_iter().enumerate() {
            if place % 1024 == 1023 {
                py.check_signals()?;
            }
            table.set_item(pair(landing.cell()), self.owned(landing.into_walk(), owner))?;
        }
        Ok(())
    }

    fn grid<'py>(&self, py: Python<'py>, walk: &Walk) -> PyResult<Any<'py>> {
        let (query, walk) = (self.unwatched(), walk.with_its_start());
        query.ensure_places().map_err(exception)?;
        let size = query.board().size().map_or(0, |size| size.rows() * size.cols());
        let places = linear(py, size as usize, move || query.places(&walk))?;
        let shape = (places.len(), places[0].len());
        grid(py, "int64", shape, |row, col| i64::from(places[row][col]).to_ne_bytes())
    }

    /// An int, or a `Decimal` if the weights have decimal places.
    fn cost<'py>(&self, py: Python<'py>, walk: &Walk) -> PyResult<Option<Any<'py>>> {
        let Some(cost) = self.query.cost_of(&walk.with_its_start()) else { return Ok(None) };
        Ok(Some(match self.query.board().decimals() {
            0 => int(py, &cost.units().to_le_bytes())?,
            _ => py.import("decimal")?.call_method1("Decimal", (cost.to_string(),))?,
        }))
    }

    fn ensure_room(&self, bytes: u64) -> PyResult<()> {
        self.limits.check_memory(bytes).map_err(exception)
    }

    /// The board with its marks, and with `walk` unless that is `None`.
    fn scene(&self, walk: &Any<'_>) -> PyResult<Scene> {
        let (query, walk) =
            (self.unwatched(), Argument("walk", walk).optional(|walk| given(walk.1))?);
        Ok(Scene::new(move |render| match &walk {
            Some(walk) => render(Picture::of_walk(&query, walk)?),
            None => render(Picture::of_board(&query)?),
        }))
    }

    fn sheet(&self, walks: Vec<Any<'_>>) -> PyResult<Scene> {
        let (query, walks) =
            (self.unwatched(), walks.iter().map(given).collect::<PyResult<Vec<_>>>()?);
        Ok(Scene::new(move |render| render(Picture::of_walks(&query, &walks)?)))
    }

    /// The Tiled map `level` with `walks` in it, and the ending of its format.
    fn export(
        &self,
        py: Python<'_>,
        level: &[u8],
        layer: Option<&str>,
        walks: Vec<Any<'_>>,
    ) -> PyResult<(String, &'static str)> {
        let walks = walks.iter().map(given).collect::<PyResult<Vec<_>>>()?;
        watched(py, || {
            let level = TiledLevel::new(level, layer)?;
            Ok((level.with_walks(&self.query, &walks)?, level.extension()))
        })
    }

    fn scene_of_landings(&self, cells: &Any<'_>) -> PyResult<Scene> {
        let (query, cells) =
            (self.unwatched(), Argument("a landing", cells).each(|cell| cell.cell())?);
        Ok(Scene::new(move |render| render(Picture::of_landings(&query, cells.iter().copied())?)))
    }
}

/// A walk, or its text.
fn given(walk: &Any<'_>) -> PyResult<exactwalk::Walk> {
    match walk.cast::<Walk>() {
        Ok(walk) => Ok(walk.get().with_its_start()),
        Err(_) => {
            Argument("walk", walk).text()?;
            Walk::parse(walk.py(), walk.extract()?)
        }
    }
}

/// The walks of a query in order, each made when it is asked for.
#[pyclass(frozen, module = "exactwalk._native")]
pub struct Walks {
    stream: Mutex<std::iter::Take<Stream<exactwalk::Walk>>>,
    start: Cell,
    owner: Py<PyAny>,
}

#[pymethods]
impl Walks {
    fn __iter__(slf: Py<Self>) -> Py<Self> {
        slf
    }

    fn __next__(&self, py: Python<'_>) -> PyResult<Option<Walk>> {
        // `list` and its like never look for signals themselves.
        py.check_signals()?;
        let Ok(mut stream) = self.stream.try_lock() else {
            return Err(PyValueError::new_err(
                "this iterator is already at work, in another thread",
            ));
        };
        let stream = &mut *stream;
        let walk = watched(py, || stream.next().transpose())?;
        Ok(walk.map(|walk| Walk::of(walk, self.start, Some(self.owner.clone_ref(py)))))
    }
}
