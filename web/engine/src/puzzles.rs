//! Making puzzles, and their sheets.

use exactwalk::{
    Answer, Cell, Clue,
    pictures::Sheet,
    puzzles::{Maker, Puzzle},
};
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::{
    host::{Result, limits, parsed},
    query::Query,
};

/// Of `on`, only the board counts.
#[wasm_bindgen]
pub fn make_puzzle(
    kind: &str,
    on: &Query,
    level: &str,
    seed: u64,
    seconds: f64,
    bytes: f64,
) -> Result<String> {
    let maker = Maker::new(parsed("kind", kind)?, on.0.board()).level(parsed("level", level)?);
    let answer = match maker.limits(limits(seconds, bytes)).make(seed)? {
        Answer::Found(puzzle) => {
            let clue = |it: &Clue| json!({ "cell": [it.cell().row(), it.cell().col()], "number": it.number() });
            json!({
                "kind": puzzle.kind().to_string(),
                "numbers": Vec::from_iter(puzzle.clues().iter().map(clue)),
                "start": puzzle.solution().start().map(|start| start.to_string()),
                "steps": puzzle.solution().steps().to_string(),
                "moves": puzzle.solution().clone().with_start(None).to_string(),
                "trials": puzzle.trials(),
                "text": puzzle.to_string(),
            })
        }
        Answer::Impossible(why) => json!({ "reason": why.word(), "message": why.to_string() }),
    };
    Ok(answer.to_string())
}

/// The puzzles of one sheet.
#[wasm_bindgen]
#[derive(Default)]
pub struct Puzzles(Vec<Puzzle>);

#[wasm_bindgen]
impl Puzzles {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Puzzles {
        Puzzles::default()
    }

    /// `clues` holds a row, a column and a number for each.
    pub fn add(&mut self, kind: &str, on: &Query, clues: &[f64], solution: &str) -> Result<()> {
        let clue = |&[row, col, number]: &[f64; 3]| {
            Clue::new(Cell::new(row as i64, col as i64), number as u64)
        };
        let clues = Vec::from_iter(clues.as_chunks().0.iter().map(clue));
        let maker = Maker::new(parsed("kind", kind)?, on.0.board());
        self.0.push(maker.restore(&clues, &parsed("solution", solution)?)?);
        Ok(())
    }

    pub fn svg(&self, is_solved: bool) -> String {
        self.sheet(is_solved).to_svg()
    }

    pub fn png(&self, is_solved: bool) -> Result<Vec<u8>> {
        Ok(self.sheet(is_solved).to_png()?)
    }
}

impl Puzzles {
    fn sheet(&self, is_solved: bool) -> Sheet<'_> {
        if is_solved { Sheet::of_solutions(&self.0) } else { Sheet::of_puzzles(&self.0) }
    }
}
