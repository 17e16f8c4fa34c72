//! Options as text, so that each front end hands them over and none restates them.
//!
//! A new option is a [`Setting`](crate::Setting), and an arm of the `set` that takes it.

mod queries;
mod readers;
mod splits;
mod values;

pub use queries::MarkedBoard;
pub use splits::SplitRequest;
