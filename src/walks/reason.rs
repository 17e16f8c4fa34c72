//! Why no walk exists.

use std::fmt;

use super::rules::Budget;
use crate::{
    grid::Cell,
    numbers::{Amount, Span},
    text::counted,
};

/// The proven reason that a query has no walk. It displays as a sentence that a person can act on.
///
/// ```
/// # use exactwalk::{Answer, Board, NoWalk, Query};
/// let answer = Query::new(&Board::plane(), (0, 0), 6).to((2, 3)).walk()?;
/// let Answer::Impossible(why) = answer else { panic!("six steps end on the other colour") };
/// assert!(matches!(why, NoWalk::Parity { distance: 5, .. }));
/// assert_eq!(why.to_string(), "the goal is 5 steps away, so 6 has the wrong parity; 5 or 7 would work");
/// # Ok::<(), exactwalk::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NoWalk {
    /// Walls cut the start off from every goal.
    #[non_exhaustive]
    WalledOff,
    /// Every goal is more steps away than the walk has.
    #[non_exhaustive]
    TooFar {
        /// The steps asked for.
        steps: u64,
        /// The fewest steps to a goal.
        distance: u64,
    },
    /// Each step changes colour on a chessboard, and no goal in reach has the last step's colour.
    #[non_exhaustive]
    Parity {
        /// The steps asked for.
        steps: u64,
        /// The fewest steps to a goal.
        distance: u64,
        /// The nearest lengths that are known to have a walk, rising.
        working: Vec<u64>,
    },
    /// There is no room for so many steps.
    #[non_exhaustive]
    NoRoom {
        /// The steps asked for.
        steps: u64,
        /// No walk has more steps than this. The longest may have fewer.
        most: u64,
        /// What it is that runs short, if that is not simply the cells.
        shortage: Option<Shortage>,
    },
    /// A complete search found no walk of this length.
    #[non_exhaustive]
    NoSuchLength {
        /// The steps asked for.
        steps: u64,
        /// The nearest lengths that are known to have a walk, rising.
        working: Vec<u64>,
    },
    /// A complete search found no walk of any length in a range.
    #[non_exhaustive]
    NoLengthInRange {
        /// The range asked for.
        lengths: Span,
        /// The nearest lengths that are known to have a walk, rising.
        working: Vec<u64>,
    },
    /// The moves never lead from a start to a goal.
    #[non_exhaustive]
    Stranded,
    /// No walk leads from one cell to the next that it must pass.
    #[non_exhaustive]
    WaypointCutOff {
        /// The start or the earlier waypoint.
        from: Cell,
        /// The later waypoint or the goal.
        to: Cell,
    },
    /// The way through the waypoints is longer than the walk.
    #[non_exhaustive]
    WaypointsTooFar {
        /// The most steps asked for.
        steps: u64,
        /// No way through them has fewer steps.
        distance: u64,
    },
    /// A waypoint is set for a step that the walk does not have.
    #[non_exhaustive]
    WaypointTooLate {
        /// The waypoint.
        cell: Cell,
        /// Its step.
        step: u64,
        /// The most steps asked for.
        steps: u64,
    },
    /// Two cells whose steps are set are farther apart than those steps.
    #[non_exhaustive]
    CluesTooFar {
        /// The earlier cell.
        from: Cell,
        /// The later cell.
        to: Cell,
        /// The steps that are set between them.
        steps: u64,
        /// The fewest steps between them.
        distance: u64,
    },
    /// Two cells whose steps are set have the wrong colours for those steps.
    #[non_exhaustive]
    CluesParity {
        /// The earlier cell.
        from: Cell,
        /// The later cell.
        to: Cell,
        /// The steps that are set between them.
        steps: u64,
        /// The fewest steps between them.
        distance: u64,
    },
    /// The walk would have to be on one cell twice, which its rule forbids.
    #[non_exhaustive]
    SecondVisit {
        /// A waypoint, the start or the goal.
        cell: Cell,
    },
    /// Two cells that the walk must be on touch, though they are far apart along it.
    #[non_exhaustive]
    StopsTouch {
        /// The earlier cell.
        from: Cell,
        /// The later cell.
        to: Cell,
    },
    /// Two legs from rim to rim would have to cross.
    #[non_exhaustive]
    LegsCross {
        /// The ends of the earlier leg.
        first: [Cell; 2],
        /// The ends of the later leg.
        second: [Cell; 2],
    },
    /// So many straight runs make a longer walk than is asked for.
    #[non_exhaustive]
    RunsTooLong {
        /// The fewest turns asked for.
        turns: u64,
        /// The fewest steps that the runs between those make.
        least: u64,
        /// The most steps asked for.
        steps: u64,
    },
    /// So few straight runs make a shorter walk than is asked for.
    #[non_exhaustive]
    RunsTooShort {
        /// The most turns asked for.
        turns: u64,
        /// The most steps that the runs between those make.
        most: u64,
        /// The fewest steps asked for.
        steps: u64,
    },
    /// The walk may not turn, and no goal lies straight ahead of a start.
    #[non_exhaustive]
    NotInLine,
    /// There are walks, but none passes the waypoints as asked.
    #[non_exhaustive]
    Waypoints,
    /// There are walks, but none turns as often as asked.
    #[non_exhaustive]
    Turns {
        /// The turns asked for.
        turns: Span,
    },
    /// There are walks, but none has straight runs as long as asked.
    #[non_exhaustive]
    Straight {
        /// The lengths of runs asked for.
        straight: Span,
    },
    /// There are self-avoiding walks, but each touches itself.
    #[non_exhaustive]
    MustTouch,
    /// There are walks, but none keeps out of the margin.
    #[non_exhaustive]
    Margin,
    /// There are walks, but none leaves the gap between its stretches.
    #[non_exhaustive]
    Gap,
    /// Arrows cut the start off from every goal.
    #[non_exhaustive]
    Arrow {
        /// One that shuts a way there.
        cell: Cell,
    },
    /// Every walk weighs too much.
    #[non_exhaustive]
    TooDear {
        /// The cost or the sum asked for.
        budget: Budget,
        /// No walk has a lower one, in the units of the weights.
        cheapest: u64,
    },
    /// Every walk weighs too little.
    #[non_exhaustive]
    TooCheap {
        /// The cost or the sum asked for.
        budget: Budget,
        /// The highest that a walk has.
        dearest: u64,
    },
    /// All weights share a divisor, and no multiple of it is asked for.
    #[non_exhaustive]
    Divisor {
        /// The cost or the sum asked for.
        budget: Budget,
        /// The greatest that they share.
        divisor: u64,
    },
    /// A complete search found no walk with this cost or sum.
    #[non_exhaustive]
    NoSuchTotal {
        /// The cost or the sum asked for.
        budget: Budget,
        /// The nearest that are known to have a walk, rising.
        working: Vec<u64>,
    },
}

/// Why a walk cannot use cells that are there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shortage {
    /// Each step changes colour on a chessboard, and it runs out of one.
    #[non_exhaustive]
    Colours {
        /// The open cells of the start's colour.
        like_start: u64,
        /// The open cells of the other.
        unlike_start: u64,
    },
    /// Its last step has another colour than the goal.
    GoalColour,
    /// It would touch itself if it took more of any 2x2 block.
    #[non_exhaustive]
    Crowding {
        /// The most cells that it can have there.
        cells_a_block: u64,
    },
}

impl NoWalk {
    /// A stable word for the reason, such as `too-far` or `parity`. The manual lists them all.
    pub fn word(&self) -> &'static str {
        match self {
            NoWalk::WalledOff => "walled-off",
            NoWalk::TooFar { .. } => "too-far",
            NoWalk::Parity { .. } => "parity",
            NoWalk::NoRoom { .. } => "no-room",
            NoWalk::NoSuchLength { .. } | NoWalk::NoLengthInRange { .. } => "no-such-length",
            NoWalk::Stranded => "stranded",
            NoWalk::WaypointCutOff { .. } => "waypoint-cut-off",
            NoWalk::WaypointsTooFar { .. } => "waypoints-too-far",
            NoWalk::WaypointTooLate { .. } => "waypoint-too-late",
            NoWalk::CluesTooFar { .. } => "clues-too-far",
            NoWalk::CluesParity { .. } => "clues-parity",
            NoWalk::SecondVisit { .. } => "second-visit",
            NoWalk::StopsTouch { .. } => "stops-touch",
            NoWalk::LegsCross { .. } => "legs-cross",
            NoWalk::RunsTooLong { .. } | NoWalk::RunsTooShort { .. } | NoWalk::NotInLine => "runs",
            NoWalk::Waypoints => "waypoints",
            NoWalk::Turns { .. } => "turns",
            NoWalk::Straight { .. } => "straight",
            NoWalk::MustTouch => "must-touch",
            NoWalk::Margin => "margin",
            NoWalk::Gap => "gap",
            NoWalk::Arrow { .. } => "arrow",
            NoWalk::TooDear { .. } => "too-dear",
            NoWalk::TooCheap { .. } => "too-cheap",
            NoWalk::Divisor { .. } => "divisor",
            NoWalk::NoSuchTotal { .. } => "no-such-total",
        }
    }
}

impl fmt::Display for NoWalk {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let amount = |units: &u64, budget: &Budget| Amount::new(*units, budget.places);
        match self {
            NoWalk::Arrow { cell } => {
                write!(
                    out,
                    "arrows cut the start off from the goal; the one at {cell} shuts a way there"
                )
            }
            NoWalk::TooDear { budget, cheapest } => {
                write!(
                    out,
                    "no walk comes to less than {}, which is too dear for {budget}",
                    amount(cheapest, budget)
                )
            }
            NoWalk::TooCheap { budget, dearest } => {
                write!(
                    out,
                    "no walk comes to more than {}, which is too cheap for {budget}",
                    amount(dearest, budget)
                )
            }
            NoWalk::Divisor { budget, divisor } => {
                write!(
                    out,
                    "every weight is a multiple of {}, so no walk has {budget}",
                    amount(divisor, budget)
                )
            }
            NoWalk::NoSuchTotal { budget, working } => {
                let working = Vec::from_iter(working.iter().map(|total| amount(total, budget)));
                write!(out, "a complete search found no walk with {budget}{}", Working(&working))
            }
            NoWalk::WalledOff => {
                write!(out, "walls cut the start off from the goal, so no length would work")
            }
            NoWalk::TooFar { steps, distance } => {
                write!(out, "the goal is {} away, too far for {steps}", counted(distance, "step"))
            }
            NoWalk::Parity { steps, distance, working } => {
                write!(
                    out,
                    "the goal is {} away, so {steps} has the wrong parity{}",
                    counted(distance, "step"),
                    Working(working)
                )
            }
            NoWalk::NoRoom { steps, most, shortage } => {
                let fit = if *most == 1 { "fits" } else { "fit" };
                write!(
                    out,
                    "at most {} {fit} between these cells, so there is no room for {steps}",
                    counted(most, "step")
                )?;
                match shortage {
                    Some(Shortage::Colours { like_start, unlike_start }) => write!(
                        out,
                        "; each step changes colour on a chessboard, and the start's colour has {} against {unlike_start}",
                        counted(like_start, "cell")
                    ),
                    Some(Shortage::GoalColour) => write!(
                        out,
                        "; each step changes colour on a chessboard, and step {steps} does not have the goal's"
                    ),
                    Some(Shortage::Crowding { cells_a_block }) => write!(
                        out,
                        "; a walk that never touches itself has at most {cells_a_block} cells of any 2x2 block"
                    ),
                    None => Ok(()),
                }
            }
            NoWalk::NoSuchLength { steps, working } => {
                write!(
                    out,
                    "a complete search found no walk of exactly {}{}",
                    counted(steps, "step"),
                    Working(working)
                )
            }
            NoWalk::NoLengthInRange { lengths, working } => {
                write!(
                    out,
                    "a complete search found no walk of {lengths} steps{}",
                    Working(working)
                )
            }
            NoWalk::Stranded => write!(
                out,
                "these moves never lead from the start to the goal, so no length would work"
            ),
            NoWalk::WaypointCutOff { from, to } => write!(
                out,
                "nothing leads from {from} to {to}, which comes next; no length would work"
            ),
            NoWalk::WaypointsTooFar { steps, distance } => {
                write!(
                    out,
                    "the way through the waypoints takes at least {}, too far for {steps}",
                    counted(distance, "step")
                )
            }
            NoWalk::WaypointTooLate { cell, step, steps } => {
                write!(out, "{cell} is set for step {step}, but the walk has only {steps}")
            }
            NoWalk::CluesTooFar { from, to, steps, distance } => {
                write!(
                    out,
                    "{from} and {to} are {} apart, too far for the {} that the walk has between them",
                    counted(distance, "step"),
                    counted(steps, "step")
                )
            }
            NoWalk::CluesParity { from, to, steps, distance } => {
                write!(
                    out,
                    "{from} and {to} are {} apart, so {} between them would have the wrong parity",
                    counted(distance, "step"),
                    counted(steps, "step")
                )
            }
            NoWalk::SecondVisit { cell } => write!(
                out,
                "the walk would have to be on {cell} twice, and may not revisit a cell; move or drop a waypoint"
            ),
            NoWalk::StopsTouch { from, to } => write!(
                out,
                "{from} and {to} touch, but are far apart along a walk that may not touch itself; move one"
            ),
            NoWalk::LegsCross { first: [a, b], second: [c, d] } => write!(
                out,
                "the way from {a} to {b} cuts the board in two, so that from {c} to {d} would cross it; change the waypoints' order"
            ),
            NoWalk::RunsTooLong { turns, least, steps } => write!(
                out,
                "with {}, the straight runs make at least {}, too many for {steps}; allow fewer turns or shorter runs",
                counted(turns, "turn"),
                counted(least, "step")
            ),
            NoWalk::RunsTooShort { turns, most, steps } => write!(
                out,
                "with {}, the straight runs make at most {}, too few for {steps}; allow more turns or longer runs",
                counted(turns, "turn"),
                counted(most, "step")
            ),
            NoWalk::NotInLine => write!(
                out,
                "no move leads straight from the start to the goal, so the walk must turn"
            ),
            NoWalk::Waypoints => write!(
                out,
                "some walks keep the other rules, but none passes the waypoints as asked; move or drop one"
            ),
            NoWalk::Turns { turns } => write!(
                out,
                "some walks keep the other rules, but none has {}; widen that range",
                counted(turns, "turn")
            ),
            NoWalk::Straight { straight } => {
                write!(
                    out,
                    "some walks keep the other rules, but none holds every straight run to {}; widen that range",
                    counted(straight, "step")
                )
            }
            NoWalk::Margin => write!(
                out,
                "some walks keep the other rules, but none keeps out of the margin; narrow it, or move the ends or waypoints"
            ),
            NoWalk::Gap => write!(
                out,
                "some walks keep the other rules, but none leaves the gap; narrow it, or try fewer steps or more room"
            ),
            NoWalk::MustTouch => write!(
                out,
                "some self-avoiding walks keep the other rules, but each touches itself; try fewer steps or more room"
            ),
        }
    }
}

struct Working<'a, T>(&'a [T]);

impl<T: ToString> fmt::Display for Working<'_, T> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.is_empty() {
            return Ok(());
        }
        let lengths: Vec<String> = self.0.iter().map(T::to_string).collect();
        write!(out, "; {} would work", lengths.join(" or "))
    }
}
