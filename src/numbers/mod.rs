//! Big, modular and decimal numbers, and seeded draws.

mod count;
mod decimal;
mod random;

pub use count::Count;
pub(crate) use random::Random;
