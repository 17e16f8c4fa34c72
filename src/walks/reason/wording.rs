//! Each reason as a word for programs, and as a sentence for people.

use std::fmt;

use super::{NoWalk, Shortage};
use crate::{numbers::Amount, text::counted, walks::rules::Budget};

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
