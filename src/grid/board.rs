//! The ground that walks run on.

use std::sync::Arc;

use super::{Cell, Jump, Map, Move, StepCosts, Weights, costs::Costs};
use crate::limits::{Fault, MAX_MAGNITUDE, Result, cells_in_grid};

/// The endless plane, an open box, or a map with walls. A finite one may have weights and arrows.
///
/// Build a board once: it serves any number of queries, from any number of threads. A clone shares
/// its cells.
///
/// ```
/// # use exactwalk::Board;
/// let tiles = [["grass", "water"], ["grass", "road"]];
/// let board = Board::from_fn(2, 2, |row, col| tiles[row][col] != "water")?;
/// assert!(board.is_open((1, 1)));
/// assert!(!board.is_open((0, 1)) && !board.is_open((2, 0)));
/// # Ok::<(), exactwalk::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    ground: Ground,
    costs: Option<Arc<Costs>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Ground {
    Plane,
    Box(Size),
    /// Has at least one arrow or wall, thick or thin.
    Map(Map),
}

impl Board {
    /// The endless plane, where rows and columns may be negative.
    pub const fn plane() -> Board {
        Board::of(Ground::Plane)
    }

    const fn of(ground: Ground) -> Board {
        Board { ground, costs: None }
    }

    /// A box with no walls. Takes constant time and memory.
    ///
    /// # Errors
    /// Each side must be from 1 to 10^18.
    pub fn open(rows: u64, cols: u64) -> Result<Board> {
        if [rows, cols].iter().all(|side| (1..=MAX_MAGNITUDE).contains(side)) {
            Ok(Board::of(Ground::Box(Size { rows, cols })))
        } else {
            Err(Fault::OutOfRange
                .error(format!("a box cannot be {rows}x{cols}; each side must be from 1 to 10^18")))
        }
    }

    /// A map whose walls are the cells where `is_open(row, col)` is false.
    ///
    /// Asks once for each cell, row by row, and keeps a byte a cell.
    ///
    /// # Errors
    /// The map must have from 1 to 2^28 cells.
    pub fn from_fn(
        rows: usize,
        cols: usize,
        mut is_open: impl FnMut(usize, usize) -> bool,
    ) -> Result<Board> {
        let area = cells_in_grid(rows, cols)?;
        let map = Map::new(rows, cols, |cell| is_open(cell.row() as usize, cell.col() as usize));
        if map.open_cells() == area {
            // Boxes have closed forms that maps lack.
            return Board::open(rows as u64, cols as u64);
        }
        Ok(Board::of(Ground::Map(map)))
    }

    /// The same board with a thin wall between each pair of cells, which bars the step either way.
    ///
    /// Takes time linear in the cells and the walls. Such a board is walked with four moves only.
    ///
    /// # Errors
    /// The cells of a pair must be on the board and share a side. The board must have at most 2^28.
    ///
    /// ```
    /// # use exactwalk::{Board, Cell, Query};
    /// let board = Board::open(2, 2)?.with_thin_walls([(Cell::new(0, 0), Cell::new(0, 1))])?;
    /// let answer = Query::on(&board).to((0, 1)).walk()?;
    /// assert_eq!(answer.found().unwrap().to_string(), "DRU");
    /// # Ok::<(), exactwalk::Error>(())
    /// ```
    pub fn with_thin_walls(self, walls: impl IntoIterator<Item = (Cell, Cell)>) -> Result<Board> {
        let mut map = self.to_map("thin walls")?;
        for (from, to) in walls {
            let (Some(index), Some(_), Some(step)) =
                (map.index(from), map.index(to), from.move_to(to))
            else {
                return Err(Fault::OffBoard.error(format!(
                    "a thin wall stands between two cells of the board that share a side, unlike {from} and {to}"
                )));
            };
            map.add_thin_wall(index, step);
        }
        Ok(if map.has_thin_walls() { Board { ground: Ground::Map(map), ..self } } else { self })
    }

    /// The same board with one-way cells. A walk may enter one from any side and end there, but leave
    /// it only by its arrow. Arrows change nothing about which cells touch.
    ///
    /// Takes time linear in the cells. Such a board is walked with four moves only.
    ///
    /// # Errors
    /// Each arrow must be on an open cell. The board must have at most 2^28 cells.
    ///
    /// ```
    /// # use exactwalk::{Board, Cell, Move, Query};
    /// let board = Board::open(2, 2)?.with_arrows([(Cell::new(0, 0), Move::Down)])?;
    /// let answer = Query::on(&board).to((0, 1)).walk()?;
    /// assert_eq!(answer.found().unwrap().to_string(), "DRU");
    /// # Ok::<(), exactwalk::Error>(())
    /// ```
    pub fn with_arrows(self, arrows: impl IntoIterator<Item = (Cell, Move)>) -> Result<Board> {
        let mut arrows = arrows.into_iter().peekable();
        if arrows.peek().is_none() {
            return Ok(self);
        }
        let mut map = self.to_map("arrows")?;
        for (cell, way) in arrows {
            let Some(index) = map.index(cell).filter(|&index| map.is_open(index)) else {
                return Err(Fault::OffBoard.error(format!(
                    "an arrow stands on an open cell of the board, unlike {cell}"
                )));
            };
            map.set_arrow(index, way);
        }
        Ok(Board { ground: Ground::Map(map), ..self })
    }

    /// The same board with a weight for each cell, in units of the last of so many decimal `places`.
    /// [`Query::cost`](crate::Query::cost) and [`Query::sum`](crate::Query::sum) add them up.
    ///
    /// Takes time linear in the cells.
    ///
    /// # Errors
    /// The weights must have the board's size.
    ///
    /// ```
    /// # use exactwalk::{Board, Weights};
    /// let board = Board::open(1, 2)?.with_weights(Weights::from_rows(&[[4u8, 7]])?, 0)?;
    /// assert_eq!(board.weight((0, 1)), 7);
    /// # Ok::<(), exactwalk::Error>(())
    /// ```
    pub fn with_weights(self, weights: Weights, places: u32) -> Result<Board> {
        let size = Size { rows: weights.rows() as u64, cols: weights.cols() as u64 };
        if self.size() != Some(size) {
            let own = self.size().map_or("endless".to_owned(), |own| own.to_string());
            return Err(
                Fault::Malformed.error(format!("the weights are {size}, but the board is {own}"))
            );
        }
        let costs = Costs::new(weights, places, |cell| self.is_open(cell));
        Ok(Board { costs: Some(Arc::new(costs)), ..self })
    }

    /// Its cells, stored so that they can be given `what`.
    fn to_map(&self, what: &str) -> Result<Map> {
        match &self.ground {
            Ground::Plane => Err(Fault::OutOfRange.error(format!("the plane has no {what}"))),
            Ground::Box(size) => {
                let [rows, cols] =
                    [size.rows, size.cols].map(|side| side.try_into().unwrap_or(usize::MAX));
                cells_in_grid(rows, cols)?;
                Ok(Map::new(rows, cols, |_| true))
            }
            Ground::Map(map) => Ok(map.clone()),
        }
    }

    /// The same board with its top and left sides through `corner`, for a map that starts with
    /// padding. Cells keep their numbers. Takes time linear in the padding.
    ///
    /// # Errors
    /// `corner` must be on the board, and all rows above it and columns left of it must be walls.
    pub fn with_north_west(mut self, corner: Cell) -> Result<Board> {
        let Size { rows, cols } = self.size().unwrap_or(Size { rows: 1, cols: 1 });
        let padding = |row| 0..if row < corner.row() { cols as i64 } else { corner.col() };
        let is_walled = |row| padding(row).all(|col| !self.is_open((row, col)));
        if corner != Cell::default()
            && !(Size { rows, cols }.contains(corner) && (0..rows as i64).all(is_walled))
        {
            return Err(Fault::OffBoard.error(format!("the board cannot start at {corner}")));
        }
        if let Ground::Map(map) = &mut self.ground {
            map.north_west = corner;
        }
        Ok(self)
    }

    /// Where its top and left sides meet: 0,0, unless it starts with padding.
    pub fn north_west(&self) -> Cell {
        if let Ground::Map(map) = &self.ground { map.north_west } else { Cell::default() }
    }

    /// The board's rows and columns, or `None` for the plane.
    #[inline]
    pub fn size(&self) -> Option<Size> {
        match &self.ground {
            Ground::Plane => None,
            Ground::Box(size) => Some(*size),
            Ground::Map(map) => Some(Size { rows: map.rows() as u64, cols: map.cols() as u64 }),
        }
    }

    /// Whether a walk may stand on `cell`. Takes constant time.
    #[inline]
    pub fn is_open(&self, cell: impl Into<Cell>) -> bool {
        let cell = cell.into();
        match &self.ground {
            Ground::Plane => true,
            Ground::Box(size) => size.contains(cell),
            Ground::Map(map) => map.index(cell).is_some_and(|index| map.is_open(index)),
        }
    }

    /// Whether `cell` is within the board's edges, be it open or a wall.
    pub(crate) fn contains(&self, cell: Cell) -> bool {
        self.size().is_none_or(|size| size.contains(cell))
    }

    pub(crate) fn has_thin_walls(&self) -> bool {
        matches!(&self.ground, Ground::Map(map) if map.has_thin_walls())
    }

    /// Whether a thin wall bars `jump` from one open cell to another. Takes constant time.
    ///
    /// ```
    /// # use exactwalk::{Board, Cell, Move};
    /// let board = Board::open(1, 2)?.with_thin_walls([(Cell::new(0, 0), Cell::new(0, 1))])?;
    /// assert!(board.has_thin_wall(Cell::new(0, 1), Move::Left.into()));
    /// # Ok::<(), exactwalk::Error>(())
    /// ```
    #[inline]
    pub fn has_thin_wall(&self, from: Cell, jump: Jump) -> bool {
        matches!(&self.ground, Ground::Map(map) if map.has_thin_walls()
            && map.index(from).zip(jump.as_move()).is_some_and(|(index, step)| !map.exits(index).contains(step)))
    }

    /// The only move that may leave `cell`, if it has an arrow. Takes constant time.
    #[inline]
    pub fn arrow(&self, cell: impl Into<Cell>) -> Option<Move> {
        match &self.ground {
            Ground::Map(map) if map.has_arrows => map.arrow(map.index(cell.into())?),
            _ => None,
        }
    }

    pub(crate) fn has_arrows(&self) -> bool {
        matches!(&self.ground, Ground::Map(map) if map.has_arrows)
    }

    /// The same board, on which no arrow counts. Takes constant time.
    pub(crate) fn without_arrows(&self) -> Board {
        let mut board = self.clone();
        if let Ground::Map(map) = &mut board.ground {
            map.has_arrows = false;
        }
        board
    }

    /// Its weights, if it was given any.
    pub fn weights(&self) -> Option<&Weights> {
        self.costs.as_ref().map(|costs| &costs.weights)
    }

    /// The decimal places that its weights are scaled by.
    pub fn decimals(&self) -> u32 {
        self.costs.as_ref().map_or(0, |costs| costs.places)
    }

    /// What it costs to enter `cell`: 1, unless the weights say otherwise. Takes constant time.
    #[inline]
    pub fn weight(&self, cell: impl Into<Cell>) -> u64 {
        let cell = cell.into();
        let [row, col] = [cell.row(), cell.col()].map(|line| line.try_into().unwrap_or(usize::MAX));
        self.weights().and_then(|weights| weights.get(row, col)).unwrap_or(1)
    }

    pub(crate) fn step_costs(&self) -> StepCosts {
        self.costs.as_ref().map_or(StepCosts::ONES, |costs| costs.step)
    }

    /// The number of open cells, which the plane lacks. Takes constant time.
    pub(crate) fn open_cells(&self) -> Option<u128> {
        match &self.ground {
            Ground::Plane => None,
            Ground::Box(size) => Some(u128::from(size.rows) * u128::from(size.cols)),
            Ground::Map(map) => Some(map.open_cells() as u128),
        }
    }

    pub(crate) fn ground(&self) -> &Ground {
        &self.ground
    }
}

/// The rows and columns of a board. It displays as `ROWSxCOLS`.
///
/// ```
/// # use exactwalk::Board;
/// let size = Board::open(3, 4)?.size().unwrap();
/// assert_eq!((size.rows(), size.cols()), (3, 4));
/// # Ok::<(), exactwalk::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    rows: u64,
    cols: u64,
}

impl Size {
    /// The number of rows.
    pub const fn rows(self) -> u64 {
        self.rows
    }

    /// The number of columns.
    pub const fn cols(self) -> u64 {
        self.cols
    }

    /// Whether it is a single row or a single column.
    pub(crate) const fn is_a_line(self) -> bool {
        self.rows == 1 || self.cols == 1
    }

    fn contains(self, cell: Cell) -> bool {
        // A negative coordinate casts to at least 2^63, which is past every side.
        (cell.row() as u64) < self.rows && (cell.col() as u64) < self.cols
    }
}

impl std::fmt::Display for Size {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "{}x{}", self.rows, self.cols)
    }
}
