//! The walk engine.
//!
//! [`rules`] says what makes a walk valid. The [`general`] methods answer any question from that
//! alone, and the [`square`] ones answer the plain four-move questions faster. A [`Query`] hands each
//! verb to the [`plan`], which chooses among them. `docs/architecture.md` has the table.

mod bitboards;
mod counts;
#[cfg(test)]
mod examples;
mod general;
mod landing;
mod longest;
mod plan;
mod query;
mod reason;
mod rules;
mod square;
mod stream;
mod totals;
mod variety;
mod verbs;

pub use landing::Landing;
pub use longest::Longest;
pub use query::Query;
pub use reason::{NoWalk, Shortage};
pub(crate) use rules::Rules;
pub use rules::{Breach, Length, Mistake, Rule, Verdict, Waypoint};
pub use stream::Stream;
pub use totals::{CellCount, StepCount};
