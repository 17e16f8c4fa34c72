//! The kinds of number that walks are counted in.

pub(super) mod binomials;
pub(super) mod exact;
pub(super) mod factorials;
pub(super) mod modulus;
pub(super) mod remainders;
pub(super) mod rounded;

use crate::limits::{Meter, Result};

/// Numbers that add, which is all that the general method needs. The default number is zero.
pub(super) trait Tally: Copy + Send + Sync {
    type Number: Clone + Default + Send + Sync;

    fn one(self) -> Self::Number;

    /// The walks that take any of the four moves.
    fn sum(self, branches: [&Self::Number; 4]) -> Self::Number;

    /// The memory in a number that stands for one of `bits` binary digits.
    fn bytes(self, _bits: f64) -> f64 {
        size_of::<Self::Number>() as f64
    }

    /// The time of one [`Tally::sum`] of such numbers.
    fn units_a_sum(self, _bits: f64) -> f64 {
        10.0
    }
}

/// Numbers that also subtract and multiply, which closed forms need. Nothing here divides.
pub(super) trait Ring: Tally {
    fn add(self, total: &mut Self::Number, term: &Self::Number);

    fn subtract(self, total: &mut Self::Number, term: &Self::Number);

    fn multiply(self, a: &Self::Number, b: &Self::Number) -> Self::Number;

    fn product(self, factors: impl Iterator<Item = u64>, meter: &Meter) -> Result<Self::Number>;

    /// Row `n` of Pascal's triangle.
    fn binomial_row(self, n: usize, meter: &Meter) -> Result<Vec<Self::Number>>;

    /// The time of one [`Ring::multiply`] whose result stands for `bits` binary digits.
    fn units_a_product(self, bits: f64) -> f64;
}
