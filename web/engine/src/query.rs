//! Building boards and queries.

use exactwalk::{Area, Cell, Clue, Waypoint};
use wasm_bindgen::prelude::*;

use crate::host::{self, Failure, Result, parsed};

/// The bits of a stored cell.
pub const WALL: u8 = 1;
pub const THIN_WALL_RIGHT: u8 = 2;
pub const THIN_WALL_BELOW: u8 = 4;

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

    /// `cells` holds the bits of `rows` times `cols` cells, row by row.
    pub fn map(rows: usize, cols: usize, cells: &[u8]) -> Result<Board> {
        let is_open = |row, col| cells[row * cols + col] & WALL == 0;
        let board = exactwalk::Board::from_fn(rows, cols, is_open)?;
        let mut thin_walls = Vec::new();
        for (index, bits) in cells.iter().enumerate().filter(|&(_, &bits)| bits > WALL) {
            let (row, col) = ((index / cols) as i64, (index % cols) as i64);
            let sides = [(THIN_WALL_RIGHT, (row, col + 1)), (THIN_WALL_BELOW, (row + 1, col))];
            let barred = sides.into_iter().filter(|(bit, _)| bits & bit != 0);
            thin_walls.extend(barred.map(|(_, next)| (Cell::new(row, col), next.into())));
        }
        Ok(Board(if thin_walls.is_empty() { board } else { board.with_thin_walls(thin_walls)? }))
    }
}

#[wasm_bindgen]
pub struct Query(pub(crate) exactwalk::Query);

#[wasm_bindgen]
impl Query {
    #[wasm_bindgen(constructor)]
    pub fn new(board: &Board, seconds: f64, bytes: f64) -> Query {
        Query(exactwalk::Query::on(&board.0).limits(host::limits(seconds, bytes)))
    }

    /// Makes it a puzzle. `clues` holds a row, a column and a number for each.
    pub fn clues(&mut self, kind: &str, clues: &[f64]) -> Result<()> {
        let clue =
            |&[row, col, number]: &[f64; 3]| Clue::new((row as i64, col as i64), number as u64);
        let clues = Vec::from_iter(clues.as_chunks().0.iter().map(clue));
        self.0 = self.0.clone().clues(parsed("clues", kind)?, &clues)?;
        Ok(())
    }

    /// Sets one option. A list has a line for each item.
    pub fn set(&mut self, name: &str, value: &str) -> Result<()> {
        let areas = || value.lines().map(|area| parsed(name, area)).collect::<Result<Vec<Area>>>();
        let query = self.0.clone();
        self.0 = match name {
            "start" => query.starts(areas()?),
            "goal" => query.goals(areas()?),
            "via" => value.lines().try_fold(query, |query, waypoint| {
                parsed::<Waypoint>(name, waypoint).map(|waypoint| query.via(waypoint))
            })?,
            "steps" => query.steps(parsed::<exactwalk::Length>(name, value)?),
            "turns" => query.turns(parsed::<exactwalk::Span>(name, value)?),
            "straight" => query.straight(parsed::<exactwalk::Span>(name, value)?),
            "rule" => query.rule(parsed(name, value)?),
            "moves" => query.moves(parsed(name, value)?),
            "order" => query.order(parsed(name, value)?),
            "firstArrival" => query.first_arrival(value == "true"),
            _ => return Err(Failure::unknown(name)),
        };
        Ok(())
    }
}
