//! Building boards and queries.

use exactwalk::{Cell, Clue, MarkedBoard, Move, Weights};
use wasm_bindgen::prelude::*;

use crate::host::{self, Result};

/// The bits of a stored cell.
pub const WALL: u8 = 1;
pub const THIN_WALL_RIGHT: u8 = 2;
pub const THIN_WALL_BELOW: u8 = 4;
pub const ARROWS: [(u8, Move); 4] =
    [(8, Move::Up), (16, Move::Down), (32, Move::Left), (64, Move::Right)];

#[wasm_bindgen]
pub struct Board(pub(crate) exactwalk::Board);

#[wasm_bindgen]
impl Board {
    pub fn plane() -> Board {
        Board(exactwalk::Board::plane())
    }

    pub fn open(rows: u64, cols: u64) -> Result<Board> {
        Ok(Board(exactwalk::Board::open(rows, cols)?))
    }

    /// `cells` holds the bits of `rows` times `cols` cells, row by row. `weights` holds one for each, in
    /// units of so many `decimals`, or else none. The rows above `top` and the columns before `left`
    /// are padding.
    pub fn map(
        rows: usize,
        cols: usize,
        cells: &[u8],
        weights: &[u64],
        decimals: u32,
        top: u32,
        left: u32,
    ) -> Result<Board> {
        let is_open = |row, col| cells[row * cols + col] & WALL == 0;
        let mut board = exactwalk::Board::from_fn(rows, cols, is_open)?;
        if !weights.is_empty() {
            let weights = Weights::from_fn(rows, cols, |row, col| weights[row * cols + col])?;
            board = board.with_weights(weights, decimals)?;
        }
        let (mut thin_walls, mut arrows) = (Vec::new(), Vec::new());
        for (index, bits) in cells.iter().enumerate().filter(|&(_, &bits)| bits > WALL) {
            let (row, col) = ((index / cols) as i64, (index % cols) as i64);
            let sides = [(THIN_WALL_RIGHT, (row, col + 1)), (THIN_WALL_BELOW, (row + 1, col))];
            let barred = sides.into_iter().filter(|(bit, _)| bits & bit != 0);
            thin_walls.extend(barred.map(|(_, next)| (Cell::new(row, col), next.into())));
            let ways = ARROWS.into_iter().filter(|(bit, _)| bits & (bit | WALL) == *bit);
            arrows.extend(ways.map(|(_, way)| (Cell::new(row, col), way)));
        }
        let board =
            board.with_arrows(arrows)?.with_north_west(Cell::new(top.into(), left.into()))?;
        Ok(Board(if thin_walls.is_empty() { board } else { board.with_thin_walls(thin_walls)? }))
    }
}

#[wasm_bindgen]
pub struct Query(pub(crate) exactwalk::Query);

#[wasm_bindgen]
impl Query {
    /// `start` and `goals` hold a row and a column for each mark, and `clues` also a number.
    #[wasm_bindgen(constructor)]
    pub fn new(
        board: &Board,
        start: &[f64],
        goals: &[f64],
        clues: &[f64],
        settings: Vec<String>,
        seconds: f64,
        bytes: f64,
    ) -> Result<Query> {
        let cell = |pair: &[f64]| Cell::new(pair[0] as i64, pair[1] as i64);
        let mut map = MarkedBoard::from(&board.0);
        map.start = Ok(start.chunks_exact(2).map(cell).next());
        map.goals = goals.chunks_exact(2).map(cell).collect();
        map.clues =
            clues.chunks_exact(3).map(|clue| Clue::new(cell(clue), clue[2] as u64)).collect();
        let query = exactwalk::Query::on_map(map, &host::settings(&settings)?)?;
        Ok(Query(query.limits(host::limits(seconds, bytes))))
    }
}
