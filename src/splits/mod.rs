//! Borders that cut a grid of weights into two exact sums, and parts of equal weight.
//!
//! Ask a [`SplitQuery`]. It answers with a [`Split`], which holds the [`Border`] and both sums, with
//! [`Parts`], or with the reason that there is [`NoSplit`].

mod bisection;
mod border;
mod cut;
mod differencing;
mod direction;
mod general;
mod parts;
mod query;
mod reason;
mod region;

mod split;
mod ternary;

pub use crate::numbers::Amount;
pub use border::Border;
pub use direction::Direction;
pub use parts::Parts;
pub use query::SplitQuery;
pub use reason::NoSplit;
pub(crate) use region::Region;

pub use split::{Closest, Split};
