//! The rules of movement that a query can choose.

use std::{fmt, str::FromStr};

use crate::{
    grid::Move,
    limits::{Error, Fault},
};

/// Which moves a walk may make. It is written and read as `free`, `no-u-turn` or `self-avoiding`.
///
/// ```
/// # use exactwalk::{Board, Query, Rule};
/// let board = Board::plane();
/// let count = |rule| Query::new(&board, (0, 0), 4).rule(rule).count().map(|count| count.to_string());
/// assert_eq!(count(Rule::Free)?, "256");
/// assert_eq!(count(Rule::NoUTurn)?, "108");
/// assert_eq!(count(Rule::SelfAvoiding)?, "100");
/// # Ok::<(), exactwalk::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// Any move to an open cell.
    #[default]
    Free,
    /// No move undoes the one before it.
    NoUTurn,
    /// No cell is entered twice. A walk of 4 or more steps may still end on its start, if the start
    /// is named as a goal.
    SelfAvoiding,
}

impl Rule {
    /// Whether `next` may follow `last`, as far as those two moves alone can tell.
    #[inline]
    pub(crate) fn allows_turn(self, last: Option<Move>, next: Move) -> bool {
        self == Rule::Free || last != Some(next.opposite())
    }

    fn name(self) -> &'static str {
        match self {
            Rule::Free => "free",
            Rule::NoUTurn => "no-u-turn",
            Rule::SelfAvoiding => "self-avoiding",
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.name())
    }
}

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Rule, Error> {
        [Rule::Free, Rule::NoUTurn, Rule::SelfAvoiding]
            .into_iter()
            .find(|rule| rule.name().eq_ignore_ascii_case(text))
            .ok_or_else(|| {
                Fault::Malformed.error("the rules are free, no-u-turn and self-avoiding")
            })
    }
}
