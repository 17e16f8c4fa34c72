//! Why no border is exact.

use std::fmt;

use super::amount::Amount;

/// The proven reason that no staircase has the sum asked for. A region of another shape still may.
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
    },
    /// The target is more than the whole grid holds.
    #[non_exhaustive]
    PastTotal {
        /// The north-east sum asked for.
        target: u64,
        /// The sum of all weights.
        total: u64,
    },
    /// Some number divides every weight, but not the target.
    #[non_exhaustive]
    CommonDivisor {
        /// The north-east sum asked for.
        target: u64,
        /// The greatest common divisor of the weights.
        divisor: u64,
    },
    /// The sums of all staircases pass over the target.
    #[non_exhaustive]
    NoStaircase {
        /// The north-east sum asked for.
        target: u64,
        /// The greatest north-east sum of a staircase that is below the target.
        below: u64,
        /// The least north-east sum of a staircase that is above the target.
        above: u64,
    },
    /// The sums of all staircases pass over the target, and the nearest ones are hard to find.
    #[non_exhaustive]
    RuledOut {
        /// The north-east sum asked for.
        target: u64,
    },
}

impl NoSplit {
    /// A stable word for the reason: `odd-total`, `past-total`, `common-divisor` or `no-staircase`.
    pub fn word(&self) -> &'static str {
        match self {
            NoSplit::OddTotal { .. } => "odd-total",
            NoSplit::PastTotal { .. } => "past-total",
            NoSplit::CommonDivisor { .. } => "common-divisor",
            NoSplit::NoStaircase { .. } | NoSplit::RuledOut { .. } => "no-staircase",
        }
    }

    /// The same sentence for weights that were scaled up by 10^`places`, in their first units.
    pub fn in_decimals(&self, places: u32) -> impl fmt::Display + '_ {
        InDecimals { reason: self, places }
    }
}

impl fmt::Display for NoSplit {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.in_decimals(0).fmt(out)
    }
}

struct InDecimals<'a> {
    reason: &'a NoSplit,
    places: u32,
}

impl fmt::Display for InDecimals<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let amount = |units| Amount::new(units, self.places);
        let misses =
            |target| format!("no staircase leaves {} on the north-east side", amount(target));
        match *self.reason {
            NoSplit::OddTotal { total } => {
                let odd = if self.places == 0 { "is odd" } else { "ends in an odd digit" };
                write!(out, "the total, {}, {odd}, so no staircase halves it", amount(total))
            }
            NoSplit::PastTotal { target, total } => {
                write!(out, "the total is only {}, so {}", amount(total), misses(target))
            }
            NoSplit::CommonDivisor { target, divisor } => {
                write!(
                    out,
                    "every weight is a multiple of {}, so {}",
                    amount(divisor),
                    misses(target)
                )
            }
            NoSplit::RuledOut { target } => out.write_str(&misses(target)),
            NoSplit::NoStaircase { target, below, above } => {
                let (below, above) = (amount(below), amount(above));
                write!(
                    out,
                    "{}; the nearest sums it can have are {below} and {above}",
                    misses(target)
                )
            }
        }
    }
}
