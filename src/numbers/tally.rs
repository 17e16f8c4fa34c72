//! The kinds of number that walks are counted in.

use dashu_int::{UBig, ops::BitTest};

use crate::limits::{Meter, Result};

/// Numbers that add, which is all that the general method needs. The default number is zero.
pub(crate) trait Tally: Copy + Send + Sync + 'static {
    type Number: Clone + Default + Send + Sync + 'static;

    fn one(self) -> Self::Number;

    /// The walks that take any of some moves, of which there are at most 64.
    fn sum<'a>(self, branches: impl Iterator<Item = &'a Self::Number> + Clone) -> Self::Number;

    /// The memory in a number that stands for one of `bits` binary digits.
    fn bytes(self, _bits: f64) -> f64 {
        size_of::<Self::Number>() as f64
    }

    /// The time of one [`Tally::sum`] of four such numbers.
    fn units_a_sum(self, _bits: f64) -> f64 {
        10.0
    }
}

/// Numbers that also subtract and multiply, which closed forms need. Nothing here divides.
pub(crate) trait Ring: Tally {
    fn add(self, total: &mut Self::Number, term: &Self::Number);

    fn subtract(self, total: &mut Self::Number, term: &Self::Number);

    fn multiply(self, a: &Self::Number, b: &Self::Number, meter: &Meter) -> Result<Self::Number>;

    fn product(self, factors: impl Iterator<Item = u64>, meter: &Meter) -> Result<Self::Number>;

    /// `number`, which must not be negative, as a plain one.
    fn to_whole(self, number: Self::Number) -> UBig;

    /// Row `n` of Pascal's triangle.
    fn binomial_row(self, n: usize, meter: &Meter) -> Result<Vec<Self::Number>>;

    /// The time of one [`Ring::multiply`] whose result stands for `bits` binary digits.
    fn units_a_product(self, bits: f64) -> f64;
}

/// At least the logarithm of `number` to base 2, by arithmetic that is alike on every machine.
pub(crate) fn log2_above(number: u64) -> f64 {
    const PARTS: usize = 128;
    if number <= 1 || number.is_power_of_two() {
        return number.max(1).ilog2().into();
    }
    UBig::from(number).pow(PARTS).bit_len() as f64 / PARTS as f64
}
