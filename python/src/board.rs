//! The cells behind `exactwalk.Board`, which keeps the marks itself.

use std::{
    hash::{DefaultHasher, Hash, Hasher},
    io::Write,
    path::PathBuf,
};

use exactwalk::{
    Board, Cell, Move,
    formats::{MapFile, MapReader, WeightsReader},
    pictures::Picture,
};
use pyo3::{exceptions::PyValueError, prelude::*, pybacked::PyBackedBytes, types::PyDict};

use crate::{
    arguments::{Argument, settings},
    errors::{exception, worded},
    picture::Scene,
    reading::reading,
    results::{Pair, array, grid, pair, written},
    work::linear,
};

/// The most cells that a map has.
const MOST_CELLS: u64 = 1 << 28;
const HASHED_SIDE: u64 = 64;
const ARROWS: [(&str, Move); 4] =
    [("U", Move::Up), ("D", Move::Down), ("L", Move::Left), ("R", Move::Right)];

#[pyclass(frozen, eq, module = "exactwalk._native")]
#[derive(PartialEq)]
pub struct Ground(pub Board);

/// What a file holds. Python gets it as a dict.
#[derive(IntoPyObject)]
pub struct Map {
    ground: Ground,
    start: Option<Pair>,
    /// Why there is no telling the start.
    conflict: Option<String>,
    goals: Vec<Pair>,
    numbers: Vec<(Pair, u64)>,
    moves: Option<String>,
    notes: Vec<String>,
}

impl Map {
    fn of(file: MapFile) -> Map {
        Map {
            start: file.start().ok().flatten().map(pair),
            conflict: file.start().err().map(|error| worded(&error.message())),
            goals: file.goals().iter().copied().map(pair).collect(),
            numbers: file.clues().iter().map(|clue| (pair(clue.cell()), clue.number())).collect(),
            moves: file.moves().map(|moves| moves.to_string()),
            notes: file.messages().iter().map(worded).collect(),
            ground: Ground(file.into_board()),
        }
    }
}

impl Ground {
    fn stored_shape(&self) -> PyResult<(usize, usize)> {
        let shape = self.shape().filter(|(rows, cols)| rows.saturating_mul(*cols) <= MOST_CELLS);
        shape.map(|(rows, cols)| (rows as usize, cols as usize)).ok_or_else(|| {
            PyValueError::new_err("only a board of up to 2**28 cells can be held as an array")
        })
    }
}

#[pymethods]
impl Ground {
    #[staticmethod]
    fn plane() -> Ground {
        Ground(Board::plane())
    }

    #[staticmethod]
    fn open(rows: &Bound<'_, PyAny>, cols: &Bound<'_, PyAny>) -> PyResult<Ground> {
        let (rows, cols) = (Argument("rows", rows).whole()?, Argument("cols", cols).whole()?);
        Board::open(rows, cols).map(Ground).map_err(exception)
    }

    /// `options` holds just the keywords that were given.
    #[staticmethod]
    #[pyo3(signature = (chunks, options, path=None))]
    fn read(
        chunks: &Bound<'_, PyAny>,
        options: &Bound<'_, PyDict>,
        path: Option<PathBuf>,
    ) -> PyResult<Map> {
        let mut reader = path.into_iter().fold(MapReader::new(), MapReader::path);
        for (setting, text) in settings(options)? {
            reader = reader.set(setting, &text).map_err(exception)?;
        }
        reading(chunks, move |input| reader.read(input).map(Map::of))
    }

    /// As [`Ground::read`], for a grid of weights.
    #[staticmethod]
    #[pyo3(signature = (chunks, options, path=None))]
    fn read_weights(
        chunks: &Bound<'_, PyAny>,
        options: &Bound<'_, PyDict>,
        path: Option<PathBuf>,
    ) -> PyResult<Map> {
        let mut reader = path.into_iter().fold(WeightsReader::new(), WeightsReader::path);
        for (setting, text) in settings(options)? {
            reader = reader.set(setting, &text).map_err(exception)?;
        }
        reading(chunks, move |input| reader.read_board(input).map(Map::of))
    }

    /// Its weights, as units of so many decimal `places`, with the walls of `other` beside its own.
    fn among(&self, py: Python<'_>, other: &Ground, places: u32) -> PyResult<Ground> {
        let (board, other, (rows, cols)) = (self.0.clone(), other.0.clone(), other.stored_shape()?);
        linear(py, rows * cols, move || {
            let is_open = |cell: (i64, i64)| board.is_open(cell) && other.is_open(cell);
            let walled = Board::from_fn(rows, cols, |row, col| is_open((row as i64, col as i64)))?;
            let mut weights = board.weights().cloned().into_iter();
            weights
                .try_fold(walled, |walled, weights| walled.with_weights(weights, places))
                .map(Ground)
        })
    }

    /// Each arrow is a cell and one of the letters U, D, L and R.
    fn with_arrows(&self, arrows: &Bound<'_, PyAny>) -> PyResult<Ground> {
        let arrows = Argument("arrows", arrows).each(|arrow| {
            let (cell, letter): (Bound<'_, PyAny>, String) = arrow.1.extract()?;
            let way = ARROWS.iter().find(|(own, _)| own.eq_ignore_ascii_case(&letter));
            let way = way.ok_or_else(|| {
                PyValueError::new_err("an arrow must be \"U\", \"D\", \"L\" or \"R\"")
            })?;
            Ok((Argument("arrows", &cell).cell()?, way.1))
        })?;
        self.0.clone().with_arrows(arrows).map(Ground).map_err(exception)
    }

    fn arrows(&self) -> PyResult<Vec<(Pair, &'static str)>> {
        let (rows, cols) = if self.has_walls() { self.stored_shape()? } else { (0, 0) };
        let cells = (0..rows as i64).flat_map(|row| (0..cols as i64).map(move |col| (row, col)));
        let letter = |way| Some(ARROWS.iter().find(|(_, own)| *own == way)?.0);
        Ok(cells.filter_map(|cell| Some((cell, letter(self.0.arrow(cell)?)?))).collect())
    }

    /// The decimal places of its weights, if it has any weights.
    fn decimals(&self) -> Option<u32> {
        self.0.weights().map(|_| self.0.decimals())
    }

    fn weights<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let weight = |row, col| self.0.weight((row as i64, col as i64)).to_ne_bytes();
        grid(py, "uint64", self.stored_shape()?, weight)
    }

    /// `walls` is the bytes of an array like that of [`Ground::thin_walls`].
    fn with_thin_walls(&self, py: Python<'_>, walls: PyBackedBytes) -> PyResult<Ground> {
        let (board, (rows, cols)) = (self.0.clone(), self.stored_shape()?);
        linear(py, rows * cols + walls.len(), move || {
            let walls = walls.as_chunks().0.as_chunks::<4>().0.iter().map(|numbers| {
                let [row, col, next_row, next_col] = numbers.map(i64::from_ne_bytes);
                (Cell::new(row, col), Cell::new(next_row, next_col))
            });
            board.with_thin_walls(walls).map(Ground)
        })
    }

    fn north_west(&self) -> Pair {
        pair(self.0.north_west())
    }

    fn with_north_west(&self, corner: Pair) -> PyResult<Ground> {
        self.0.clone().with_north_west(corner.into()).map(Ground).map_err(exception)
    }

    fn shape(&self) -> Option<(u64, u64)> {
        self.0.size().map(|size| (size.rows(), size.cols()))
    }

    /// Whether it has a wall of either kind, or else weights or arrows.
    fn has_walls(&self) -> bool {
        let is_box = |(rows, cols)| Board::open(rows, cols).is_ok_and(|open| open == self.0);
        !self.shape().is_none_or(is_box)
    }

    /// A hash of its size and its north-west corner, which is quick whatever the size.
    fn fingerprint(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        let (rows, cols) = self.shape().unwrap_or_default();
        (rows, cols).hash(&mut hasher);
        for row in 0..rows.min(HASHED_SIDE) as i64 {
            (0..cols.min(HASHED_SIDE) as i64)
                .for_each(|col| self.0.is_open((row, col)).hash(&mut hasher));
        }
        hasher.finish()
    }

    fn is_open(&self, cell: &Bound<'_, PyAny>) -> PyResult<bool> {
        Ok(self.0.is_open(Argument("cell", cell).cell()?))
    }

    fn walls<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let is_wall = |row, col| !self.0.is_open((row as i64, col as i64));
        grid(py, "bool", self.stored_shape()?, |row, col| [is_wall(row, col).into()])
    }

    /// An int64 array, with a row for each wall: the row and column on one side, then on the other.
    fn thin_walls<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        const BYTES_A_WALL: usize = size_of::<[i64; 4]>();
        let (rows, cols) = if self.has_walls() { self.stored_shape()? } else { (0, 0) };
        let board = self.0.clone();
        let walls = linear(py, rows * cols, move || {
            let cells = (0..rows as i64)
                .flat_map(|row| (0..cols as i64).map(move |col| Cell::new(row, col)));
            let steps = cells.flat_map(|cell| [(cell, Move::Right), (cell, Move::Down)]);
            let is_barred = |&(cell, step): &(Cell, Move)| {
                board.has_thin_wall(cell, step.into())
                    && board.is_open(cell)
                    && board.is_open(cell.step(step))
            };
            Ok(Vec::from_iter(steps.filter(is_barred)))
        })?;
        let bytes = written(py, (walls.len() * BYTES_A_WALL) as u64, |out| {
            let cells = walls.iter().flat_map(|&(cell, step)| [cell, cell.step(step)]);
            let mut numbers = cells.flat_map(|cell| [cell.row(), cell.col()]);
            Ok(numbers.try_for_each(|number| out.write_all(&number.to_ne_bytes()))?)
        })?;
        array(bytes, "int64", (walls.len() as u64, 4))
    }

    fn scene(&self) -> Scene {
        let board = self.0.clone();
        Scene::new(move |render| render(Picture::of_bare_board(&board)))
    }
}
