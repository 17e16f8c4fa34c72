//! All that makes a walk valid.
//!
//! A [`Question`] is checked into [`Rules`]. A walk is valid if [`Rules::follow`] and [`Rules::step`]
//! allow each of its steps, and [`Rules::finish`] its end. Nothing else says so: `check` and the
//! general methods run on these three, and tests hold every fast path against those. A fast path is
//! asked only if it serves all the [`Demands`] of the rules.

mod budget;
mod check;
mod clearance;
mod demands;
mod length;
mod model;
mod question;
mod rule;
mod step;
mod verdict;
mod visited;
mod waypoint;

pub use budget::Budget;
pub(crate) use budget::cost_of;
pub(crate) use check::check;
pub(crate) use demands::Demands;
pub use length::Length;
pub(crate) use model::{Pin, Rules};
pub(crate) use question::Question;
pub use rule::Rule;
pub(crate) use step::{SHORTEST_LOOP, State, Terrain};
pub use verdict::{Breach, Mistake, Verdict};
pub use waypoint::Waypoint;
