//! Big and modular numbers, ranges, and seeded draws.

mod amount;
mod berlekamp_massey;
mod binomials;
mod count;
mod exact;
mod factorials;
mod modulus;
mod prime_vector;
mod random;
mod remainders;
mod rounded;
mod span;
mod tally;
mod transform;

pub use amount::Amount;
pub(crate) use berlekamp_massey::shortest_denominator;
pub(crate) use binomials::{binomial, binomial_bits, binomial_cost};
pub use count::Count;
pub(crate) use exact::{Exact, power, product};
pub(crate) use factorials::Factorials;
pub(crate) use modulus::{Modulus, reduced};
pub(crate) use prime_vector::{PrimeVector, Residues, VectorFactorials};
pub(crate) use random::Random;
pub(crate) use remainders::Primes;
pub(crate) use rounded::{RoundedUp, Weight};
pub use span::Span;
pub(crate) use span::whole;
pub(crate) use tally::{Ring, Tally, log2_above};
pub(crate) use transform::Transform;
