//! Why no border is exact, or no parts are equal.

use std::fmt;

use super::direction::Direction;
use crate::numbers::Amount;

/// The proven reason that there is no such border, or no such parts. Another shape may still do.
///
/// ```
/// # use exactwalk::{Answer, Weights, splits::SplitQuery};
/// let weights = Weights::from_rows(&[[0u8, 1, 0], [0, 2, 0], [0, 1, 0]])?;
/// let Answer::Impossible(why) = SplitQuery::new(&weights).exact()? else { panic!() };
/// assert_eq!(
///     why.to_string(),
///     "no staircase leaves 2 on the north-east side; the nearest sums it can have are 1 and 3"
/// );
/// # Ok::<(), exactwalk::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NoSplit {
    /// Halves were asked for, and the total is odd.
    #[non_exhaustive]
    OddTotal {
        /// The sum of all weights.
        total: u64,
        /// The direction asked for.
        direction: Direction,
    },
    /// The target is more than the whole grid holds.
    #[non_exhaustive]
    PastTotal {
        /// The first side's sum, as asked for.
        target: u64,
        /// The sum of all weights.
        total: u64,
        /// The direction asked for.
        direction: Direction,
    },
    /// Some number divides every weight, but not the target.
    #[non_exhaustive]
    CommonDivisor {
        /// The first side's sum, as asked for.
        target: u64,
        /// The greatest common divisor of the weights.
        divisor: u64,
        /// The direction asked for.
        direction: Direction,
    },
    /// The sums of all staircases, or of all borders of the direction and band, pass over the target
    /// and its tolerance.
    #[non_exhaustive]
    NoStaircase {
        /// The first side's sum, as asked for.
        target: u64,
        /// No border has a sum above this and below `above`.
        below: u64,
        /// The other end of that range.
        above: u64,
        /// Whether borders have those two sums. If not, the nearest sums were too hard to find.
        are_reached: bool,
        /// The direction asked for.
        direction: Direction,
        /// The band asked for.
        band: Option<usize>,
    },
    /// All parts of the kind asked for have too great a gap.
    #[non_exhaustive]
    NoParts {
        /// How many were asked for.
        parts: usize,
        /// None have a smaller gap than this.
        gap: u64,
        /// The weight of the cell that is too heavy for one part, if that is the cause. Else
        /// the gap divides every weight, and the parts cannot all have one multiple of it.
        heavy_cell: Option<u64>,
    },
}

impl NoSplit {
    /// A stable word for the reason: `odd-total`, `past-total`, `common-divisor`, `no-staircase`,
    /// `no-border` for the directions that are not staircases, or `heavy-cell`.
    pub fn word(&self) -> &'static str {
        match self {
            NoSplit::OddTotal { .. } => "odd-total",
            NoSplit::PastTotal { .. } => "past-total",
            NoSplit::CommonDivisor { .. } | NoSplit::NoParts { heavy_cell: None, .. } => {
                "common-divisor"
            }
            NoSplit::NoStaircase { direction, .. } if direction.is_staircase() => "no-staircase",
            NoSplit::NoStaircase { .. } => "no-border",
            NoSplit::NoParts { heavy_cell: Some(_), .. } => "heavy-cell",
        }
    }

    /// The same sentence for weights that were scaled up by 10^`places`, in their first units.
    pub fn in_decimals(&self, places: u32) -> String {
        let amount = |units| Amount::new(units, places);
        let noun = |it: Direction| if it.is_staircase() { "staircase" } else { "border" };
        let leaves = |target, direction: Direction| {
            format!("leaves {} on the {} side", amount(target), direction.sides()[0])
        };
        let misses = |target, it| format!("no {} {}", noun(it), leaves(target, it));
        match *self {
            NoSplit::OddTotal { total, direction } => {
                let odd = if places == 0 { "is odd" } else { "ends in an odd digit" };
                format!("the total, {}, {odd}, so no {} halves it", amount(total), noun(direction))
            }
            NoSplit::PastTotal { target, total, direction } => {
                format!("the total is only {}, so {}", amount(total), misses(target, direction))
            }
            NoSplit::CommonDivisor { target, divisor, direction } => {
                let misses = misses(target, direction);
                format!("every weight is a multiple of {}, so {misses}", amount(divisor))
            }
            NoSplit::NoStaircase { target, below, above, are_reached, direction, band } => {
                let band = band.map_or(String::new(), |band| format!(" with a band of {band}"));
                let sums = match are_reached {
                    true => "the nearest sums it can have are",
                    false => "it can have no sum between",
                };
                let (noun, leaves) = (noun(direction), leaves(target, direction));
                format!("no {noun}{band} {leaves}; {sums} {} and {}", amount(below), amount(above))
            }
            NoSplit::NoParts { parts, gap, heavy_cell } => {
                let (gap, cause) = match heavy_cell {
                    Some(weight) => (amount(gap), format!("one cell weighs {}", amount(weight))),
                    None => (amount(gap), format!("every weight is a multiple of {}", amount(gap))),
                };
                format!("{cause}, so any {parts} parts have a gap of at least {gap}")
            }
        }
    }
}

impl fmt::Display for NoSplit {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.in_decimals(0))
    }
}
