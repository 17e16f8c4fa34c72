//! The walk engine.
//!
//! The [`rules`] say what makes a walk valid, and the [`ground`] what follows from them. Each
//! [`method`] serves some rules, in [`revisiting`] or in [`avoiding`]. A [`Query`] hands each verb to
//! the [`plan`], which lists the methods and gives them turns. `docs/architecture.md` has the table.

mod avoiding;
#[cfg(test)]
mod examples;
mod ground;
mod landing;
mod longest;
mod method;
mod plan;
mod query;
mod reason;
mod revisiting;
mod rules;
mod setting;
mod stream;
mod tally;
mod totals;
mod verbs;

pub(crate) use avoiding::{MOST_PUZZLE_AREA, MOST_PUZZLE_CELLS, Trials};
pub use landing::Landing;
pub use longest::Longest;
pub use query::Query;
pub use reason::{NoWalk, Shortage};
pub(crate) use rules::Rules;
pub use rules::{Breach, Budget, Length, Mistake, Rule, Verdict, Waypoint};
pub use stream::Stream;
pub use tally::Tally;
pub use totals::{CellCount, StepCount};
