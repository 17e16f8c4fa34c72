//! A puzzle with its solution, and their text.

use std::{collections::HashMap, fmt};

use super::kinds::Kind;
use crate::{
    formats::MapReader,
    grid::{Board, Cell, Clue, Move, Rect},
    notation::Walk,
    walks::Query,
};

/// A puzzle that has exactly one solution.
///
/// It is written as a comma-separated table, with `.` for an empty cell and `#` for a wall. It is written
/// as a drawing if it has thin walls, or if the table would read two ways, as a first row of `1,2` can.
/// [`MapReader::clues`] reads both.
#[derive(Clone, Debug)]
pub struct Puzzle {
    pub(super) kind: Kind,
    pub(super) board: Board,
    pub(super) clues: Vec<Clue>,
    pub(super) solution: Walk,
    pub(super) trials: u64,
}

impl Puzzle {
    /// Its kind.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// Its board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Its numbers, rising.
    pub fn clues(&self) -> &[Clue] {
        &self.clues
    }

    /// The one walk that solves it, which names its start.
    pub fn solution(&self) -> &Walk {
        &self.solution
    }

    /// How many moves had to be tried and ruled out, where the deductions were stuck.
    pub fn trials(&self) -> u64 {
        self.trials
    }

    /// The question whose one walk is the solution.
    pub fn query(&self) -> Query {
        let query = Query::on(&self.board).moves(self.kind.moves());
        query.clues(self.kind.clues(), &self.clues).expect("the clues differ, and count from 1")
    }

    /// The solution as CSV with no last line end: each cell's place in it from 1, or 0 for a wall.
    pub fn grid(&self) -> String {
        self.table(&self.places(), "0")
    }

    /// Each cell of the solution in turn, with its place.
    pub(crate) fn places(&self) -> Vec<Clue> {
        let cells = self.solution.cells(self.solution.start().unwrap_or_default());
        cells.zip(1..).map(|(cell, place)| Clue::new(cell, place)).collect()
    }

    /// What stands on each cell, as rows.
    fn fields(&self, numbers: &[Clue], empty: &str, wall: &str) -> Vec<Vec<(Cell, String)>> {
        let numbers: HashMap<_, _> = numbers.iter().map(|it| (it.cell(), it.number())).collect();
        let field = |cell| match numbers.get(&cell) {
            Some(number) => (cell, number.to_string()),
            None => (cell, if self.board.is_open(cell) { empty } else { wall }.to_owned()),
        };
        let whole = Rect::whole(&self.board);
        Vec::from_iter(whole.cells().map(field))
            .chunks(whole.cols() as usize)
            .map(Vec::from)
            .collect()
    }

    fn table(&self, numbers: &[Clue], wall: &str) -> String {
        let line = |row: Vec<_>| Vec::from_iter(row.into_iter().map(|(_, field)| field)).join(",");
        Vec::from_iter(self.fields(numbers, ".", wall).into_iter().map(line)).join("\n")
    }

    fn write_drawing(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (rows, whole) = (self.fields(&self.clues, "", "#"), Rect::whole(&self.board));
        let sign = |cell: Cell, way: Move, [wall, gap]: [&'static str; 2]| {
            let is_edge = !whole.contains(cell.jump(way.into()));
            if is_edge || self.board.has_thin_wall(cell, way.into()) { wall } else { gap }
        };
        write!(out, "+{}", "---+".repeat(rows[0].len()))?;
        for row in &rows {
            out.write_str("\n|")?;
            for (cell, field) in row {
                write!(out, "{field:^3}{}", sign(*cell, Move::Right, ["|", " "]))?;
            }
            out.write_str("\n+")?;
            for (cell, _) in row {
                write!(out, "{}+", sign(*cell, Move::Down, ["---", "   "]))?;
            }
        }
        Ok(())
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let table = self.table(&self.clues, "#");
        let read = MapReader::new().clues().read(table.as_bytes());
        let is_faithful =
            !self.board.has_thin_walls() && read.is_ok_and(|map| map.clues() == self.clues);
        if is_faithful { out.write_str(&table) } else { self.write_drawing(out) }
    }
}
