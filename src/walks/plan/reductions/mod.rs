//! Rows of the table that answer by asking the planner other questions.

mod bisection;
mod cells;
mod greedy;
mod legs;
mod lengths;
mod numbering;
mod parts;
mod refutation;
mod split;
mod starts;

pub(super) use bisection::Bisection;
pub(super) use cells::EachCell;
pub(super) use greedy::Greedy;
pub(super) use legs::Legs;
pub(super) use lengths::{Lengthening, Scan, Widening};
pub(super) use numbering::{Branches, OneByOne, Tail};
pub(super) use parts::{InTurn, Sum};
pub(super) use refutation::{Existence, Relaxation};
pub(super) use split::Split;
pub(super) use starts::EachStart;
