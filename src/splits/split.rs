//! A border with its sums.

use super::border::Border;
use crate::limits::Undecided;

/// A border, and the sums on its two sides.
///
/// ```
/// # use exactwalk::{Weights, splits::SplitQuery};
/// let weights = Weights::from_rows(&[[2u8, 0], [1, 1]])?;
/// let split = SplitQuery::new(&weights).measure(&"SESE".parse()?)?;
/// assert_eq!((split.north_east(), split.south_west(), split.gap()), (3, 1, 2));
/// # Ok::<(), exactwalk::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Split {
    pub(super) border: Border,
    pub(super) north_east: u64,
    pub(super) south_west: u64,
    pub(super) gap: u64,
}

impl Split {
    /// The border.
    pub fn border(&self) -> &Border {
        &self.border
    }

    /// The sum on the north-east side.
    pub fn north_east(&self) -> u64 {
        self.north_east
    }

    /// The sum on the south-west side.
    pub fn south_west(&self) -> u64 {
        self.south_west
    }

    /// How far the north-east side is from the query's target, or without one from the other side.
    pub fn gap(&self) -> u64 {
        self.gap
    }
}

/// The answer of [`SplitQuery::closest`](super::SplitQuery::closest).
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub enum Closest {
    /// No border has a smaller gap.
    Proven(Split),
    /// The best border found before a limit stopped the work. A better one may exist.
    Unproven(Split, Undecided),
}

impl Closest {
    /// The border and its sums, proven best or not.
    pub fn split(&self) -> &Split {
        match self {
            Closest::Proven(split) | Closest::Unproven(split, _) => split,
        }
    }
}
