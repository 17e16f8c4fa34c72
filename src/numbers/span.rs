//! Ranges of whole numbers.

use std::{
    fmt,
    ops::{RangeFrom, RangeFull, RangeInclusive, RangeToInclusive},
    str::FromStr,
};

use super::count::Count;
use crate::limits::{Error, Fault};

/// A range of whole numbers with both ends included, and perhaps no top.
///
/// It is written and read as `N`, `A..B`, `A..` or `..B`. A number may be typed as `1e18` or `10^18`.
///
/// ```
/// # use exactwalk::Span;
/// assert_eq!("10..16".parse::<Span>()?, Span::from(10..=16));
/// assert_eq!("1e3..".parse::<Span>()?, Span::from(1000..));
/// # Ok::<(), exactwalk::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Span {
    pub(crate) least: u64,
    /// `u64::MAX` if there is no top.
    pub(crate) most: u64,
}

impl Span {
    pub(crate) const ANY: Span = Span { least: 0, most: u64::MAX };

    /// Its lowest number.
    pub fn least(self) -> u64 {
        self.least
    }

    /// Its highest number, if it has one.
    pub fn most(self) -> Option<u64> {
        Some(self.most).filter(|&most| most < u64::MAX)
    }

    /// Its number, if it holds just one.
    pub fn exact(self) -> Option<u64> {
        (self.least == self.most).then_some(self.least)
    }

    #[inline]
    pub(crate) fn contains(self, number: u64) -> bool {
        self.least <= number && number <= self.most
    }

    /// The numbers that are in both.
    pub(crate) fn and(self, other: Span) -> Span {
        Span { least: self.least.max(other.least), most: self.most.min(other.most) }
    }

    /// What can be added to `part` to come within it, if anything.
    #[inline]
    pub(crate) fn less(self, part: u64) -> Option<Span> {
        let most = self.most().map_or(Some(u64::MAX), |most| most.checked_sub(part))?;
        Some(Span { least: self.least.saturating_sub(part), most })
    }

    pub(crate) fn is_empty(self) -> bool {
        self.least > self.most
    }
}

/// All numbers.
impl Default for Span {
    fn default() -> Span {
        Span::ANY
    }
}

impl From<u64> for Span {
    fn from(number: u64) -> Span {
        Span { least: number, most: number }
    }
}

impl From<RangeInclusive<u64>> for Span {
    fn from(range: RangeInclusive<u64>) -> Span {
        Span { least: *range.start(), most: *range.end() }
    }
}

impl From<RangeFrom<u64>> for Span {
    fn from(range: RangeFrom<u64>) -> Span {
        Span { least: range.start, ..Span::ANY }
    }
}

impl From<RangeToInclusive<u64>> for Span {
    fn from(range: RangeToInclusive<u64>) -> Span {
        Span { most: range.end, ..Span::ANY }
    }
}

impl From<RangeFull> for Span {
    fn from(_: RangeFull) -> Span {
        Span::ANY
    }
}

impl fmt::Display for Span {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.exact(), self.most()) {
            (Some(number), _) => write!(out, "{number}"),
            (None, Some(most)) => write!(out, "{}..{most}", self.least),
            (None, None) => write!(out, "{}..", self.least),
        }
    }
}

impl FromStr for Span {
    type Err = Error;

    fn from_str(text: &str) -> Result<Span, Error> {
        let end = |text: &str, open| if text.is_empty() { Some(open) } else { whole(text) };
        let span = match text.split_once("..").map(|(least, most)| (least.trim(), most.trim())) {
            None => whole(text.trim()).map(Span::from),
            Some(("", "")) => None,
            Some((least, most)) => {
                end(least, 0).zip(end(most, u64::MAX)).map(|(least, most)| Span { least, most })
            }
        };
        match span {
            Some(Span { least, most }) if least > most => Err(Fault::Malformed
                .error(format!("the range {least}..{most} is empty; did you mean {most}..{least}?"))),
            Some(span) => Ok(span),
            None => Err(Fault::Malformed.error(
                "expected a whole number, 0 or more and below 2^64, such as 25 or 10^18, or a range such as 10..16, 10.. or ..16",
            )),
        }
    }
}

/// A whole number, which may be typed as `1e18` or `10^18`.
pub(crate) fn whole(text: &str) -> Option<u64> {
    text.parse::<Count>().ok()?.to_u64()
}
