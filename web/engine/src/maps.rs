//! Reading maps.

use exactwalk::{
    Cell, Clue, Move, Walk,
    formats::{MapFile, MapReader, TiledLevel, WeightsReader},
};
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::{
    host::{self, Result, parsed, parts},
    query::{ARROWS, Query, THIN_WALL_BELOW, THIN_WALL_RIGHT, WALL},
};

#[wasm_bindgen]
pub fn export_level(
    query: &Query,
    level: &[u8],
    layer: Option<String>,
    walks: Vec<String>,
) -> Result<String> {
    let walks = walks.iter().map(|walk| parsed("walk", walk)).collect::<Result<Vec<Walk>>>()?;
    Ok(TiledLevel::new(level, layer.as_deref())?.with_walks(&query.0, &walks)?)
}

#[wasm_bindgen]
pub struct ReadMap(MapFile);

#[wasm_bindgen]
impl ReadMap {
    #[wasm_bindgen(constructor)]
    pub fn new(bytes: &[u8], settings: Vec<String>) -> Result<ReadMap> {
        let mut reader = MapReader::new();
        for (setting, text) in host::settings(&settings)? {
            reader = reader.set(setting, text)?;
        }
        Ok(ReadMap(reader.read(bytes)?))
    }

    /// The board that a grid of weights makes.
    pub fn of_weights(bytes: &[u8], settings: Vec<String>) -> Result<ReadMap> {
        let mut reader = WeightsReader::new();
        for (setting, text) in host::settings(&settings)? {
            reader = reader.set(setting, text)?;
        }
        Ok(ReadMap(reader.read_board(bytes)?))
    }

    /// Row by row, if it has any.
    pub fn weights(&self) -> Option<Vec<u64>> {
        let (board, [rows, cols]) = (self.0.board(), self.size());
        let weights = (0..rows).flat_map(|row| (0..cols).map(move |col| board.weight((row, col))));
        board.weights().map(|_| weights.collect())
    }

    /// All but the cells. Several start marks are a fault only for a query that gives no start.
    pub fn summary(&self) -> String {
        let (map, [rows, cols]) = (&self.0, self.size());
        let pair = |cell: &Cell| [cell.row(), cell.col()];
        let clue = |clue: &Clue| json!({ "cell": pair(&clue.cell()), "number": clue.number() });
        json!({
            "rows": rows,
            "cols": cols,
            "decimals": map.board().decimals(),
            "starts": Vec::from_iter(map.starts().iter().map(pair)),
            "startFault": map.start().err().map(|error| parts(&error.message())),
            "goals": Vec::from_iter(map.goals().iter().map(pair)),
            "numbers": Vec::from_iter(map.clues().iter().map(clue)),
            "moves": map.moves().map(|moves| moves.to_string()),
            "northWest": pair(&map.board().north_west()),
            "notes": Vec::from_iter(map.messages().iter().map(parts)),
        })
        .to_string()
    }

    pub fn cells(&self) -> Vec<u8> {
        let (board, [rows, cols]) = (self.0.board(), self.size());
        let bits = |cell: Cell| {
            let bit = |step: Move, bit| {
                let is_barred =
                    board.has_thin_wall(cell, step.into()) && board.is_open(cell.step(step));
                if is_barred { bit } else { 0 }
            };
            let arrow = ARROWS.into_iter().find(|&(_, way)| board.arrow(cell) == Some(way));
            match board.is_open(cell) {
                true => {
                    arrow.map_or(0, |(bit, _)| bit)
                        | bit(Move::Right, THIN_WALL_RIGHT)
                        | bit(Move::Down, THIN_WALL_BELOW)
                }
                false => WALL,
            }
        };
        (0..rows).flat_map(|row| (0..cols).map(move |col| bits(Cell::new(row, col)))).collect()
    }

    fn size(&self) -> [i64; 2] {
        self.0.board().size().map_or([0; 2], |size| [size.rows() as i64, size.cols() as i64])
    }
}
