//! Staircase borders that cut a grid of weights into two exact sums.
//!
//! Ask a [`SplitQuery`]. It answers with a [`Split`], which holds the [`Border`] and both sums, or
//! with the reason that there is [`NoSplit`].

mod amount;
mod border;
mod general;
mod query;
mod reason;
mod split;
mod ternary;

pub use amount::Amount;
pub use border::Border;
pub use query::SplitQuery;
pub use reason::NoSplit;
pub use split::{Closest, Split};
