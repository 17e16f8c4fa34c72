//! A walk written onto its board as numbers.

use crate::{
    grid::Rect,
    limits::{Fault, Result, cells_in_grid},
    notation::Walk,
    walks::{query::Query, rules::Verdict},
};

impl Query {
    /// The board with each cell's place in `walk`, from 1, or 0: a list for each row.
    ///
    /// # Errors
    /// The board must have at most 2^28 cells, the rule must forbid revisits, and `walk` must be valid.
    ///
    /// ```
    /// # use exactwalk::{Board, Query, Rule};
    /// let board = Board::open(2, 2)?;
    /// let places = Query::on(&board).rule(Rule::SelfAvoiding).places(&"RD".parse()?)?;
    /// assert_eq!(places, [[1, 2], [0, 3]]);
    /// # Ok::<(), exactwalk::Error>(())
    /// ```
    pub fn places(&self, walk: &Walk) -> Result<Vec<Vec<u32>>> {
        self.ensure_places()?;
        if let Verdict::Wrong(mistake) = self.check(walk)? {
            return Err(
                Fault::Malformed.error(format!("only a valid walk has places, and {mistake}"))
            );
        }
        let (whole, rules) = (Rect::whole(self.board()), self.rules()?);
        // Fresh zeros cost nothing until they are touched, unlike copies of one row.
        let mut places = Vec::from_iter((0..whole.rows()).map(|_| vec![0; whole.cols() as usize]));
        for (cell, place) in walk.cells(walk.start().unwrap_or(rules.starts[0])).zip(1..) {
            let known = &mut places[cell.row() as usize][cell.col() as usize];
            // A loop's start keeps its first place.
            *known = if *known == 0 { place } else { *known };
        }
        Ok(places)
    }

    /// Fails unless the query's walks have [`Query::places`], without looking for one.
    ///
    /// # Errors
    /// The board must have at most 2^28 cells, and the rule must forbid revisits.
    pub fn ensure_places(&self) -> Result<()> {
        self.question.ensure_fillable("a grid of places")?;
        let whole = Rect::whole(self.board());
        let [rows, cols] =
            [whole.rows(), whole.cols()].map(|side| side.try_into().unwrap_or(usize::MAX));
        cells_in_grid(rows, cols).map(drop)
    }
}
