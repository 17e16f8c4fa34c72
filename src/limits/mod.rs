//! Errors, the stated limits on input, and the one account of time and memory.

mod budget;
mod error;
mod meter;

pub use budget::{Limits, Progress};
pub(crate) use budget::{MAX_CELLS, MAX_LETTERS, MAX_MAGNITUDE, cells_in_grid};
pub(crate) use error::Result;
pub use error::{BadInput, Error, Fault, Place, Stop, Undecided};
pub(crate) use meter::Meter;
