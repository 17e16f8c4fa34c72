//! What checking a walk can conclude.

use std::fmt;

use crate::grid::Cell;

/// The outcome of [`Query::check`](crate::Query::check).
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub enum Verdict {
    /// The walk meets the query.
    Valid,
    /// It does not, and this is the first thing wrong with it.
    Wrong(Mistake),
}

/// The first bad step of a walk. It displays as a sentence.
///
/// ```
/// # use exactwalk::{Board, Breach, Cell, Query, Verdict};
/// let verdict = Query::new(&Board::open(2, 2)?, (0, 0), 3).check(&"RRD".parse()?)?;
/// let Verdict::Wrong(mistake) = verdict else { panic!("the box is two cells wide") };
/// assert_eq!((mistake.step(), mistake.cell()), (2, Cell::new(0, 2)));
/// assert_eq!(mistake.breach(), Breach::OffBoard);
/// # Ok::<(), exactwalk::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mistake {
    pub(super) step: u64,
    pub(super) cell: Cell,
    pub(super) breach: Breach,
    pub(super) steps_wanted: u64,
}

impl Mistake {
    /// The step, counted from 1. For a walk that stops too soon or in the wrong place, its last.
    pub fn step(&self) -> u64 {
        self.step
    }

    /// The cell that the step leads to.
    pub fn cell(&self) -> Cell {
        self.cell
    }

    /// The same mistake, for readers whose rows and columns count from 1.
    pub(crate) fn counted_from_one(self) -> Mistake {
        Mistake { cell: self.cell.shifted(1, 1), ..self }
    }

    /// The rule that it breaks.
    pub fn breach(&self) -> Breach {
        self.breach
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Mistake { step, cell, breach, steps_wanted } = self;
        match breach {
            Breach::OffBoard => write!(out, "step {step} leaves the board, at {cell}"),
            Breach::Wall => write!(out, "step {step} walks into the wall at {cell}"),
            Breach::UTurn => write!(out, "step {step} is a U-turn, back to {cell}"),
            Breach::Revisit => write!(out, "step {step} enters {cell} a second time"),
            Breach::EarlyArrival => write!(
                out,
                "step {step} arrives early on the goal {cell}; the first arrival must be step {steps_wanted}"
            ),
            Breach::TooLong => write!(
                out,
                "step {step}, to {cell}, is one too many; the walk must end at step {steps_wanted}"
            ),
            Breach::TooShort => write!(
                out,
                "the walk ends at step {step}, on {cell}; it must go on to step {steps_wanted}"
            ),
            Breach::NotAGoal => {
                write!(out, "the walk ends at step {step} on {cell}, which is not a goal")
            }
        }
    }
}

/// A rule that a walk can break.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Breach {
    /// It leaves the board.
    OffBoard,
    /// It enters a wall.
    Wall,
    /// It undoes its last move, under [`Rule::NoUTurn`](crate::Rule::NoUTurn).
    UTurn,
    /// It enters a cell again, under [`Rule::SelfAvoiding`](crate::Rule::SelfAvoiding).
    Revisit,
    /// It is on a goal before its last step, under first arrival.
    EarlyArrival,
    /// It has too many steps.
    TooLong,
    /// It has too few steps.
    TooShort,
    /// It ends on a cell that is not a goal.
    NotAGoal,
}

impl Breach {
    /// A stable word for the rule, such as `wall` or `early-arrival`.
    pub fn word(self) -> &'static str {
        match self {
            Breach::OffBoard => "off-board",
            Breach::Wall => "wall",
            Breach::UTurn => "u-turn",
            Breach::Revisit => "revisit",
            Breach::EarlyArrival => "early-arrival",
            Breach::TooLong => "too-many-steps",
            Breach::TooShort => "too-few-steps",
            Breach::NotAGoal => "not-a-goal",
        }
    }
}
