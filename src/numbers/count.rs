//! Whole numbers of any size.

use std::{fmt, str::FromStr, time::Duration};

use dashu_int::{UBig, ops::BitTest};

use super::exact::Exact;
use crate::limits::{Error, Fault, Limits, Meter};

/// A few characters must not ask for more than a moment's work.
const MOST_BITS_IN_A_POWER: u64 = 4_000_000;

/// A number of walks, or a walk's number in a list: a whole number of any size.
///
/// It is written in decimal, and also read as `1e30` or `2^100`.
///
/// ```
/// # use exactwalk::Count;
/// let count: Count = "68981296137574452408".parse()?;
/// assert!(count > Count::from(u64::MAX));
/// assert_eq!(count.to_u64(), None);
/// # Ok::<(), exactwalk::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Count(pub(crate) UBig);

impl Count {
    /// The number as a `u64`, if it fits.
    pub fn to_u64(&self) -> Option<u64> {
        u64::try_from(&self.0).ok()
    }

    /// The digits that [`Display`](fmt::Display) writes, within limits of which `elapsed` is used up.
    ///
    /// A count of millions of digits can take longer to write than to find.
    ///
    /// # Errors
    /// It is [`Undecided`](crate::Undecided) if the work is not expected to fit the limits. Once begun,
    /// it cannot be stopped.
    ///
    /// ```
    /// # use exactwalk::{Board, Limits, Query};
    /// let started = std::time::Instant::now();
    /// let count = Query::new(&Board::plane(), (0, 0), 5).count()?;
    /// assert_eq!(count.to_decimal(&Limits::default(), started.elapsed())?, "1024");
    /// # Ok::<(), exactwalk::Error>(())
    /// ```
    pub fn to_decimal(&self, limits: &Limits, elapsed: Duration) -> Result<String, Error> {
        let (meter, cost) =
            (Meter::after(elapsed, limits), Exact::printing(self.0.bit_len() as f64));
        meter.hold(cost.bytes)?;
        meter.spend_at_once(cost.units as u64)?;
        Ok(self.to_string())
    }

    /// The number in base 256, least digit first, which any big-integer crate can take over.
    pub fn to_le_bytes(&self) -> Vec<u8> {
        self.0.to_le_bytes().into_vec()
    }

    /// The number whose digits in base 256 are `bytes`, least first. Takes linear time.
    ///
    /// ```
    /// assert_eq!(exactwalk::Count::from_le_bytes(&[1, 2]), 513.into());
    /// ```
    pub fn from_le_bytes(bytes: &[u8]) -> Count {
        Count(UBig::from_le_bytes(bytes))
    }
}

impl From<u64> for Count {
    fn from(number: u64) -> Count {
        Count(number.into())
    }
}

impl fmt::Display for Count {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}

impl FromStr for Count {
    type Err = Error;

    fn from_str(text: &str) -> Result<Count, Error> {
        let power = |base: &str, exponent: &str| {
            let (base, exponent) = (base.parse::<UBig>().ok()?, exponent.parse::<u32>().ok()?);
            let bits = base.bit_len() as u64 * u64::from(exponent);
            (bits <= MOST_BITS_IN_A_POWER).then(|| base.pow(exponent as usize))
        };
        let number = match (text.split_once('^'), text.split_once(['e', 'E'])) {
            (Some((base, exponent)), _) => power(base, exponent),
            (_, Some((digits, zeros))) => {
                digits.parse::<UBig>().ok().zip(power("10", zeros)).map(|(a, b)| a * b)
            }
            _ => text.parse().ok(),
        };
        number.map(Count).ok_or_else(|| {
            Fault::Malformed.error("expected a whole number, 0 or more, in decimal digits or as a power such as 1e30, up to 10^1000000")
        })
    }
}
