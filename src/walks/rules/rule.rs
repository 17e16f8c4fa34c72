//! The rules of movement that a query can choose.

use std::{fmt, str::FromStr};

use crate::limits::{Error, Fault};

/// Which moves a walk may make. It is written and read as `free`, `no-u-turn`, `self-avoiding`,
/// `no-touching` or `no-touching-corners`.
///
/// ```
/// # use exactwalk::{Board, Query, Rule};
/// let board = Board::plane();
/// let count = |rule| Query::new(&board, (0, 0), 4).rule(rule).count().map(|count| count.to_string());
/// assert_eq!(count(Rule::Free)?, "256");
/// assert_eq!(count(Rule::NoUTurn)?, "108");
/// assert_eq!(count(Rule::SelfAvoiding)?, "100");
/// assert_eq!(count(Rule::NoTouching)?, "68");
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
    /// No cell is entered twice. A walk of 3 or more steps may still end on its start, if the start
    /// is named as a goal: a loop.
    SelfAvoiding,
    /// Self-avoiding, and two cells are one move apart only if they are consecutive.
    NoTouching,
    /// No touching, and two cells share a corner only if they are two steps apart. Four moves only.
    NoTouchingCorners,
}

impl Rule {
    /// From the loosest to the strictest.
    pub(super) const ALL: [Rule; 5] =
        [Rule::Free, Rule::NoUTurn, Rule::SelfAvoiding, Rule::NoTouching, Rule::NoTouchingCorners];

    /// Whether it keeps a walk from entering a cell twice.
    #[inline]
    pub fn forbids_revisits(self) -> bool {
        match self {
            Rule::Free | Rule::NoUTurn => false,
            Rule::SelfAvoiding | Rule::NoTouching | Rule::NoTouchingCorners => true,
        }
    }

    /// Whether it also keeps a walk from coming one move from where it has been.
    #[inline]
    pub(crate) fn forbids_touching(self) -> bool {
        matches!(self, Rule::NoTouching | Rule::NoTouchingCorners)
    }

    fn name(self) -> &'static str {
        match self {
            Rule::Free => "free",
            Rule::NoUTurn => "no-u-turn",
            Rule::SelfAvoiding => "self-avoiding",
            Rule::NoTouching => "no-touching",
            Rule::NoTouchingCorners => "no-touching-corners",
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
        Rule::ALL.into_iter().find(|rule| rule.name().eq_ignore_ascii_case(text)).ok_or_else(|| {
            Fault::Malformed
                .error(format!("the rules are {}", Rule::ALL.map(Rule::name).join(", ")))
        })
    }
}
