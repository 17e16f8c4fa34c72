//! Errors, the stated limits on input, and the one account of time and memory.

mod budget;
mod clock;
mod cost;
mod error;
mod hint;
mod meter;
mod setting;
pub(crate) mod threads;

pub use budget::{Limits, Progress};
pub(crate) use budget::{MAX_CELLS, MAX_LETTERS, MAX_MAGNITUDE, cells_in_grid};
pub(crate) use cost::{Cost, bit_length};
pub(crate) use error::Result;
pub use error::{BadInput, Error, Fault, Place, Stop, Undecided};
pub(crate) use hint::{Draft, hinted};
pub use hint::{Hint, Message};
pub(crate) use meter::{Lease, Meter};
pub use setting::Setting;
