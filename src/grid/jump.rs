//! Moves of any size.

use super::moves::Move;
use crate::limits::{Fault, Result};

/// One move of any kind, as its change of row and of column. A [`Move`] is a jump of one cell.
///
/// It is written and read as a letter, or in square brackets with the rows first: `[U2L]`.
///
/// ```
/// # use exactwalk::{Jump, Move};
/// assert_eq!("[U2L]".parse::<Jump>()?, Jump::new(-2, -1)?);
/// assert_eq!(Jump::from(Move::Down).to_string(), "D");
/// # Ok::<(), exactwalk::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Jump {
    rows: i8,
    cols: i8,
}

impl Jump {
    /// The most rows, and the most columns, that one jump crosses.
    pub(crate) const LONGEST: u64 = 64;

    /// The jump of `rows` downward and `cols` rightward.
    ///
    /// # Errors
    /// Each must be from -64 to 64.
    pub fn new(rows: i64, cols: i64) -> Result<Jump> {
        if rows.unsigned_abs().max(cols.unsigned_abs()) > Jump::LONGEST {
            return Err(Fault::OutOfRange
                .error("a move crosses at most 64 rows and 64 columns, as in [D64R64]"));
        }
        Ok(Jump::of(rows as i8, cols as i8))
    }

    pub(crate) const fn of(rows: i8, cols: i8) -> Jump {
        Jump { rows, cols }
    }

    /// Its change of row.
    pub const fn rows(self) -> i64 {
        self.rows as i64
    }

    /// Its change of column.
    pub const fn cols(self) -> i64 {
        self.cols as i64
    }

    /// The jump that undoes this one.
    #[must_use]
    pub const fn opposite(self) -> Jump {
        Jump::of(-self.rows, -self.cols)
    }

    /// The same step as a [`Move`], if it is one.
    #[inline]
    pub(crate) fn as_move(self) -> Option<Move> {
        // A table, since the moves of a walk are hard to predict.
        const BY_CHANGE: [Move; 5] = [Move::Up, Move::Left, Move::Up, Move::Right, Move::Down];
        let is_one_cell = self.rows.unsigned_abs() + self.cols.unsigned_abs() == 1;
        is_one_cell.then(|| BY_CHANGE[(2 + 2 * self.rows + self.cols) as usize])
    }

    /// Its vertical move and how often it is made, then the same of its horizontal one.
    pub(crate) fn parts(self) -> [(Move, usize); 2] {
        let vertical = if self.rows < 0 { Move::Up } else { Move::Down };
        let horizontal = if self.cols < 0 { Move::Left } else { Move::Right };
        [(vertical, self.rows.unsigned_abs().into()), (horizontal, self.cols.unsigned_abs().into())]
    }

    /// The moves that spell it out, vertical first.
    pub(crate) fn spelt_out(self) -> impl Iterator<Item = Move> {
        self.parts().into_iter().flat_map(|(step, times)| std::iter::repeat_n(step, times))
    }
}

impl From<Move> for Jump {
    #[inline]
    fn from(step: Move) -> Jump {
        Jump::of(step.row_change() as i8, step.col_change() as i8)
    }
}
