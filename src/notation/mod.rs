//! Walks, and how they are spelt and ranked.

mod compact;
mod jumps;
mod order;
mod parser;
mod walk;

pub(crate) use order::Alphabet;
pub use order::Order;
pub(crate) use walk::Run;
pub use walk::Walk;
