//! Big, modular and decimal numbers, ranges, and seeded draws.

mod binomials;
mod count;
mod decimal;
mod exact;
mod factorials;
mod modulus;
mod random;
pub(crate) mod remainders;
mod rounded;
mod span;
mod tally;

pub(crate) use binomials::{binomial, binomial_bits, binomial_cost};
pub use count::Count;
pub(crate) use exact::Exact;
pub(crate) use factorials::Factorials;
pub(crate) use modulus::Modulus;
pub(crate) use random::Random;
pub(crate) use remainders::Primes;
pub(crate) use rounded::{RoundedUp, Weight};
pub use span::Span;
pub(crate) use span::whole;
pub(crate) use tally::{Ring, Tally, log2_above};
