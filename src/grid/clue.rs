//! The numbers on a puzzle's board.

use std::{fmt, str::FromStr};

use super::cell::Cell;
use crate::limits::{Error, Fault};

/// A number on a cell. See [`Query::clues`](crate::Query::clues).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Clue {
    cell: Cell,
    number: u64,
}

impl Clue {
    /// The clue `number` on `cell`.
    pub fn new(cell: impl Into<Cell>, number: u64) -> Clue {
        Clue { cell: cell.into(), number }
    }

    /// The cell.
    pub fn cell(self) -> Cell {
        self.cell
    }

    /// The number.
    pub fn number(self) -> u64 {
        self.number
    }
}

/// What a puzzle's numbers mean. It is written and read as `order` or `steps`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ClueKind {
    /// The walk passes them in rising order, from the least to the greatest, as in Zip.
    Order,
    /// A cell numbered n is the walk's n-th, as in Numbrix and Hidato.
    Steps,
}

impl fmt::Display for ClueKind {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            ClueKind::Order => "order",
            ClueKind::Steps => "steps",
        })
    }
}

impl FromStr for ClueKind {
    type Err = Error;

    fn from_str(text: &str) -> Result<ClueKind, Error> {
        let is_named = |kind: &ClueKind| kind.to_string().eq_ignore_ascii_case(text);
        [ClueKind::Order, ClueKind::Steps].into_iter().find(is_named).ok_or_else(|| {
            Fault::Malformed.error("clues give the order (as in Zip) or the steps (as in Numbrix)")
        })
    }
}
