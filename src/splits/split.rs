//! A border with its sums.

use super::border::Border;
use crate::limits::Undecided;

/// A border, and the sums on its two sides.
///
/// ```
/// # use exactwalk::{Weights, splits::SplitQuery};
/// let weights = Weights::from_rows(&[[2u8, 0], [1, 1]])?;
/// let split = SplitQuery::new(&weights).measure(&"SESE".parse()?)?;
/// assert_eq!((split.sums(), split.gap()), ([3, 1], 2));
/// # Ok::<(), exactwalk::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Split {
    pub(super) border: Border,
    pub(super) sums: [u64; 2],
    pub(super) gap: u64,
}

impl Split {
    /// The border.
    pub fn border(&self) -> &Border {
        &self.border
    }

    /// The sum on the direction's first side, and that on the other.
    pub fn sums(&self) -> [u64; 2] {
        self.sums
    }

    /// The first sum, by its name in the default direction.
    pub fn north_east(&self) -> u64 {
        self.sums[0]
    }

    /// The second sum, likewise.
    pub fn south_west(&self) -> u64 {
        self.sums[1]
    }

    /// How far the first side is from the query's target, or without one from the other side.
    pub fn gap(&self) -> u64 {
        self.gap
    }
}

/// The border, or the [`Parts`](super::Parts), with the least gap that a search could find.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub enum Closest<T = Split> {
    /// None has a smaller gap, or this one is within the tolerance.
    Proven(T),
    /// The best found before the work stopped. A better one may exist.
    Unproven(T, Undecided),
}

impl<T> Closest<T> {
    /// What was found, proven best or not.
    pub fn split(&self) -> &T {
        match self {
            Closest::Proven(split) | Closest::Unproven(split, _) => split,
        }
    }
}
