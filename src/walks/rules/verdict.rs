//! What checking a walk can conclude.

use std::fmt;

use super::budget::Budget;
use crate::{grid::Cell, numbers::Span, text::counted};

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
    /// The range that the breach concerns: of lengths, turns or runs.
    pub(super) wanted: Span,
    pub(super) budget: Budget,
    /// The cell that is touched or missed, or else the one that the step leaves.
    pub(super) other: Cell,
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
        let Mistake { step, cell, breach, wanted, budget, other } = self;
        let (least, most) = (wanted.least, wanted.most);
        let (at, at_least) = if least == most { ("at", "") } else { ("by", " at least") };
        match breach {
            Breach::OffBoard => write!(out, "step {step} leaves the board, at {cell}"),
            Breach::Wall => write!(out, "step {step} walks into the wall at {cell}"),
            Breach::UTurn => write!(out, "step {step} is a U-turn, back to {cell}"),
            Breach::Revisit => write!(out, "step {step} enters {cell} a second time"),
            Breach::EarlyArrival => write!(
                out,
                "step {step} arrives early on the goal {cell}; the first arrival must be step {least}"
            ),
            Breach::TooLong => write!(
                out,
                "step {step}, to {cell}, is one too many; the walk must end {at} step {most}"
            ),
            Breach::TooShort => write!(
                out,
                "the walk ends at step {step}, on {cell}; it must go on to step {least}{at_least}"
            ),
            Breach::NotAGoal => {
                write!(out, "the walk ends at step {step} on {cell}, which is not a goal")
            }
            Breach::NotAStart => write!(out, "the walk begins on {cell}, which is not a start"),
            Breach::NotAMove => {
                write!(out, "step {step}, from {other} to {cell}, is not one of the moves")
            }
            Breach::ThinWall => {
                write!(out, "step {step} crosses the wall between {other} and {cell}")
            }
            Breach::AgainstArrow => write!(out, "step {step} leaves {other} against its arrow"),
            Breach::OverBudget => {
                write!(out, "by step {step}, on {cell}, the walk is too dear for {budget}")
            }
            Breach::UnderBudget => {
                write!(out, "the walk ends at step {step}, on {cell}, too cheap for {budget}")
            }
            Breach::CutsCorner => {
                write!(out, "step {step} cuts a wall's corner, from {other} to {cell}")
            }
            Breach::Touch => {
                write!(out, "step {step} enters {cell}, which touches the walk at {other}")
            }
            Breach::CornerTouch => {
                write!(out, "step {step} enters {cell}, whose corner touches the walk at {other}")
            }
            Breach::Margin => write!(
                out,
                "step {step} enters {cell}, in the margin, where only the walk's first and last {} may lie",
                counted(least, "cell")
            ),
            Breach::Gap => write!(
                out,
                "step {step} enters {cell}, which leaves less than {least} free cells to the walk at {other}"
            ),
            Breach::MissedWaypoint => write!(
                out,
                "the walk ends at step {step}, on {cell}, with the waypoint {other} still to come"
            ),
            Breach::OffSchedule => {
                write!(out, "after step {step} the walk is on {cell}, but must be on {other}")
            }
            Breach::TooManyTurns => write!(
                out,
                "step {step}, to {cell}, is a turn too many; the walk may have {}",
                counted(most, "turn")
            ),
            Breach::TooFewTurns => write!(
                out,
                "the walk ends at step {step}, on {cell}, with too few turns; it needs {}",
                counted(least, "turn")
            ),
            Breach::RunTooLong => write!(
                out,
                "step {step}, to {cell}, makes a straight run of more than {}",
                counted(most, "step")
            ),
            Breach::RunTooShort => write!(
                out,
                "at step {step}, to {cell}, a straight run ends short of {}",
                counted(least, "step")
            ),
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
    /// It enters a cell again, under a rule that forbids revisits.
    Revisit,
    /// It is on a goal before its last step, under first arrival.
    EarlyArrival,
    /// It has too many steps.
    TooLong,
    /// It has too few steps.
    TooShort,
    /// It ends on a cell that is not a goal.
    NotAGoal,
    /// It begins on a cell that is not a start.
    NotAStart,
    /// It takes a step that is not one of the query's [`Moves`](crate::Moves).
    NotAMove,
    /// It crosses a thin wall.
    ThinWall,
    /// It passes a wall's corner, under [`Moves::OCTILE`](crate::Moves::OCTILE).
    CutsCorner,
    /// It comes one move from an earlier cell, under a no-touching rule.
    Touch,
    /// It shares a corner with an earlier cell, under
    /// [`Rule::NoTouchingCorners`](crate::Rule::NoTouchingCorners).
    CornerTouch,
    /// It ends before it has passed every waypoint.
    MissedWaypoint,
    /// It is elsewhere at the step that a waypoint sets.
    OffSchedule,
    /// It turns too often.
    TooManyTurns,
    /// It turns too seldom.
    TooFewTurns,
    /// It goes straight on for too long.
    RunTooLong,
    /// It turns, or ends, too soon after its start or its last turn.
    RunTooShort,
    /// It is in the [margin](crate::Query::margin), away from both its ends.
    Margin,
    /// It comes within the [gap](crate::Query::gap) of an earlier stretch.
    Gap,
    /// It leaves a one-way cell by another move than its arrow.
    AgainstArrow,
    /// Its cells weigh more than its cost or its sum may be.
    OverBudget,
    /// Its cells weigh less.
    UnderBudget,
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
            Breach::NotAStart => "not-a-start",
            Breach::NotAMove => "not-a-move",
            Breach::ThinWall => "thin-wall",
            Breach::CutsCorner => "cuts-corner",
            Breach::Touch => "touching",
            Breach::CornerTouch => "touching-corners",
            Breach::MissedWaypoint => "missed-waypoint",
            Breach::OffSchedule => "off-schedule",
            Breach::TooManyTurns => "too-many-turns",
            Breach::TooFewTurns => "too-few-turns",
            Breach::RunTooLong => "run-too-long",
            Breach::RunTooShort => "run-too-short",
            Breach::Margin => "in-margin",
            Breach::Gap => "gap-too-narrow",
            Breach::AgainstArrow => "against-arrow",
            Breach::OverBudget => "too-dear",
            Breach::UnderBudget => "too-cheap",
        }
    }
}
