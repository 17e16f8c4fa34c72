//! How long a walk must be.

use std::{fmt, str::FromStr};

use crate::{
    limits::{Error, Fault},
    numbers::Span,
};

/// The steps that a walk may take. It is written and read as a [`Span`] is, or as `all`.
///
/// ```
/// # use exactwalk::{Board, Length, Query, Rule};
/// let board = Board::open(3, 3)?;
/// let query = Query::on(&board).rule(Rule::SelfAvoiding);
/// assert_eq!(query.clone().steps(..=2).count()?, (1 + 2 + 4).into());
/// assert_eq!(query.steps(Length::All).count()?, 8.into());
/// # Ok::<(), exactwalk::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Length {
    /// Any number of steps in this range. Shorter walks come first.
    Within(Span),
    /// Enough to enter every open cell once. The walk is a loop if its one start is its only goal.
    /// It needs a finite board, and a rule that forbids revisits.
    All,
}

impl<T: Into<Span>> From<T> for Length {
    fn from(steps: T) -> Length {
        Length::Within(steps.into())
    }
}

impl fmt::Display for Length {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Length::Within(span) => span.fmt(out),
            Length::All => out.write_str("all"),
        }
    }
}

impl FromStr for Length {
    type Err = Error;

    fn from_str(text: &str) -> Result<Length, Error> {
        if text.trim().eq_ignore_ascii_case("all") {
            return Ok(Length::All);
        }
        let span = text.parse().map(Length::Within);
        span.map_err(|error| Fault::Malformed.error(format!("{error} (or the word all)")))
    }
}
