//! The kinds of puzzle, and how hard one may be.

use std::{fmt, str::FromStr};

use crate::{
    grid::{ClueKind, Moves},
    limits::{Error, Fault},
};

/// A kind of puzzle. It is written and read as `numbrix`, `hidato` or `zip`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// Number all the cells, so that each shares a side with the next.
    Numbrix,
    /// The same, where a corner will do too.
    Hidato,
    /// Draw one line through all the cells, which meets the numbers in order from the first to the last.
    Zip,
}

impl Kind {
    /// What its numbers mean.
    pub fn clues(self) -> ClueKind {
        if self == Kind::Zip { ClueKind::Order } else { ClueKind::Steps }
    }

    /// Where a step can lead.
    pub fn moves(self) -> Moves {
        if self == Kind::Hidato { Moves::KING } else { Moves::FOUR }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Kind::Numbrix => "numbrix",
            Kind::Hidato => "hidato",
            Kind::Zip => "zip",
        })
    }
}

impl FromStr for Kind {
    type Err = Error;

    fn from_str(text: &str) -> Result<Kind, Error> {
        let is_named = |kind: &Kind| kind.to_string().eq_ignore_ascii_case(text);
        let named = [Kind::Numbrix, Kind::Hidato, Kind::Zip].into_iter().find(is_named);
        named.ok_or_else(|| Fault::Malformed.error("a puzzle is a numbrix, a hidato or a zip"))
    }
}

/// How hard a puzzle may be. It is written and read as `easy`, `medium` or `hard`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Level {
    /// The deductions that the manual lists solve it, with no trial.
    Easy,
    /// It may need trials of one move, but none within another.
    #[default]
    Medium,
    /// No clue can be spared, but for those that a fixed amount of work could not settle. A Zip keeps
    /// its first and last.
    Hard,
}

impl fmt::Display for Level {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Level::Easy => "easy",
            Level::Medium => "medium",
            Level::Hard => "hard",
        })
    }
}

impl FromStr for Level {
    type Err = Error;

    fn from_str(text: &str) -> Result<Level, Error> {
        let is_named = |level: &Level| level.to_string().eq_ignore_ascii_case(text);
        let named = [Level::Easy, Level::Medium, Level::Hard].into_iter().find(is_named);
        named.ok_or_else(|| Fault::Malformed.error("a level is easy, medium or hard"))
    }
}
