//! Whole-number weights that keep only their leading bits, and exact draws from them.
//!
//! A weight is rounded up, so it is at least the sum of its branches. A draw takes each branch with
//! the chance `branch / weight`, and starts again with the chance that is left over. Along a walk
//! these fractions cancel to one over the first weight, which is the same for every walk.

use dashu_int::UBig;

use super::{Random, Tally};

/// The number `leading * 2^shift`. Zero has no shift.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Weight {
    /// At most 2^31.
    leading: u32,
    /// A count may have up to [`RoundedUp::MOST_BITS`], which leaves room for the rounding.
    shift: u32,
}

impl Weight {
    pub(crate) fn to_whole(self) -> UBig {
        UBig::from(self.leading) << self.shift as usize
    }

    pub(crate) fn shift(self) -> u32 {
        self.shift
    }

    /// How many lots of `2^shift` cover it. That shift must be at least its own.
    #[inline]
    pub(crate) fn lots(self, shift: u32) -> u64 {
        shifted_up(self.leading.into(), (shift - self.shift).min(32))
    }

    /// Whether a random point in the last of those lots lies within the weight.
    fn fills_last_lot(self, shift: u32, random: &mut Random) -> bool {
        let gap = (shift - self.shift) as usize;
        let earlier_lots = UBig::from(self.lots(shift) - 1) << gap;
        gap == 0 || earlier_lots + random.below_big(&(UBig::ONE << gap)) < self.leading.into()
    }
}

/// `amount` is below 2^63, so the sum fits.
#[inline]
fn shifted_up(amount: u64, shift: u32) -> u64 {
    (amount + (1 << shift) - 1) >> shift
}

#[inline]
fn largest_shift<'a>(branches: impl Iterator<Item = &'a Weight>) -> u32 {
    branches.fold(0, |largest, branch| largest.max(branch.shift))
}

/// Arithmetic on weights that rounds up to so many bits, at most 31.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RoundedUp(pub(crate) u32);

impl RoundedUp {
    /// About one step in 2^30 starts its draw again.
    pub(crate) const FINE: RoundedUp = RoundedUp(31);
    pub(crate) const MOST_BITS: f64 = (1u64 << 31) as f64 + 3.0;

    #[inline]
    fn weight(self, leading: u64, shift: u32) -> Weight {
        let excess = (u64::BITS - leading.leading_zeros()).saturating_sub(self.0);
        let shift = if leading == 0 { 0 } else { shift + excess };
        Weight { leading: shifted_up(leading, excess) as u32, shift }
    }

    pub(crate) fn times(self, a: Weight, b: Weight) -> Weight {
        self.weight(u64::from(a.leading) * u64::from(b.leading), a.shift + b.shift)
    }

    /// At least `weight * above / below`, for `above` and `below` from 1 to 2^30.
    pub(crate) fn scaled(self, weight: Weight, above: u64, below: u64) -> Weight {
        let product = u64::from(weight.leading) * above;
        // Borrowing from the shift keeps the quotient's leading bits.
        let borrowed = weight.shift.min(product.leading_zeros() - 1);
        self.weight((product << borrowed).div_ceil(below), weight.shift - borrowed)
    }

    /// Picks a branch with the chance `branch / sum`, or none with the chance that rounding added.
    #[inline]
    pub(crate) fn pick<'a>(
        self,
        branches: impl Iterator<Item = &'a Weight> + Clone,
        random: &mut Random,
    ) -> Option<usize> {
        let (shift, sum) = (largest_shift(branches.clone()), self.sum(branches.clone()));
        let mut point = random.below(u64::from(sum.leading) << (sum.shift - shift));
        for (place, branch) in branches.enumerate() {
            let lots = branch.lots(shift);
            if point < lots {
                return (point + 1 < lots || branch.fills_last_lot(shift, random)).then_some(place);
            }
            point -= lots;
        }
        None
    }
}

impl Tally for RoundedUp {
    type Number = Weight;

    fn one(self) -> Weight {
        Weight { leading: 1, shift: 0 }
    }

    #[inline]
    fn sum<'a>(self, branches: impl Iterator<Item = &'a Weight> + Clone) -> Weight {
        let shift = largest_shift(branches.clone());
        self.weight(branches.map(|branch| branch.lots(shift)).sum(), shift)
    }
}
