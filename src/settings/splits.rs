//! The settings of a split, whose sums are in the units of a file.

use super::values::{not_taken, value_of, whole};
use crate::{
    formats::{WeightsFile, read_labels},
    limits::{Fault, Result, Setting},
    splits::{Parts, SplitQuery},
    text::quoted,
};

/// What some settings ask about a file's weights.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SplitRequest<'a> {
    /// The query, with the default limits.
    pub query: SplitQuery<'a>,
    /// The number of parts, if they are asked for in place of a border.
    pub parts: Option<usize>,
    file: &'a WeightsFile,
}

impl WeightsFile {
    /// Reads a direction, a band, a number of parts, a target and a tolerance. The last two are sums
    /// in the file's own units, or shares such as `25%` or `1/4`.
    ///
    /// A target's share is of the total, and is rounded to the nearest unit, halves to even. A
    /// tolerance's is of the target, or of one part's fair sum, and is rounded down.
    ///
    /// # Errors
    /// Each setting must be one of those, and its text one of its values.
    ///
    /// ```
    /// # use exactwalk::{Setting, formats::WeightsReader};
    /// let file = WeightsReader::new().read("5 2\n2 1".as_bytes())?;
    /// let quarter = file.request(&[(Setting::Target, "25%")])?.query.exact()?;
    /// assert_eq!(quarter.found().unwrap().sums(), [2, 8]);
    /// # Ok::<(), exactwalk::Error>(())
    /// ```
    pub fn request(&self, settings: &[(Setting, impl AsRef<str>)]) -> Result<SplitRequest<'_>> {
        let (mut query, total) = (SplitQuery::new(self.weights()), self.weights().total());
        let (mut parts, mut target, mut tolerance) = (None, None, None);
        for (setting, text) in settings.iter().map(|(setting, text)| (*setting, text.as_ref())) {
            query = value_of(setting, || {
                match setting {
                    Setting::Direction => return Ok(query.direction(text.parse()?)),
                    Setting::Band => return Ok(query.band(whole(text)?)),
                    Setting::Parts => parts = Some(whole(text)?),
                    Setting::Target => target = Some(self.sum_or_share(text, total, nearest)?),
                    Setting::Tolerance => tolerance = Some(text),
                    _ => return Err(not_taken()),
                }
                Ok(query)
            })?;
        }
        if let Some(text) = tolerance {
            let (sum, shares) = target.map_or((total, parts.unwrap_or(2)), |target| (target, 1));
            let round_down = |product, out_of| product / out_of / shares.max(1) as u128;
            let gap = value_of(Setting::Tolerance, || self.sum_or_share(text, sum, round_down))?;
            query = query.tolerance(gap);
        }
        query = target.into_iter().fold(query, SplitQuery::target);
        query.places = self.decimals();
        query.ensure_valid(parts)?;
        Ok(SplitRequest { query, parts, file: self })
    }

    /// The sum that `text` is, or its share of `sum`, by way of `divide`.
    fn sum_or_share(
        &self,
        text: &str,
        sum: u64,
        divide: impl Fn(u128, u128) -> u128,
    ) -> Result<u64> {
        let (units, out_of): (u64, u64) =
            match (text.trim().strip_suffix('%'), text.split_once('/')) {
                (Some(percent), _) => {
                    let (whole_part, places) =
                        percent.trim().split_once('.').unwrap_or((percent.trim(), ""));
                    let units = format!("{whole_part}{places}").parse().ok();
                    units.zip(10u64.checked_pow(places.len() as u32 + 2))
                }
                (_, Some((units, out_of))) => whole(units).ok().zip(whole(out_of).ok()),
                _ => return self.parse_sum(text),
            }
            .filter(|&(_, out_of)| out_of > 0)
            .ok_or_else(|| {
                Fault::Malformed
                    .error(format!("{} is not a share such as 2.5% or 1/4", quoted(text)))
            })?;
        let share = divide(u128::from(sum) * u128::from(units), out_of.into());
        u64::try_from(share)
            .map_err(|_| Fault::OutOfRange.error("the share is past the limit on sums, 2^64"))
    }
}

/// The quotient, with halves rounded to even.
fn nearest(dividend: u128, divisor: u128) -> u128 {
    let (floor, left) = (dividend / divisor, dividend % divisor);
    floor + u128::from(2 * left + floor % 2 > divisor)
}

impl SplitRequest<'_> {
    /// An answer again, to be drawn or exported, from its text: a border, or the CSV of parts.
    ///
    /// # Errors
    /// It must fit the grid and the request.
    pub fn restore(&self, text: &str) -> Result<Parts> {
        match self.parts {
            Some(count) => read_labels(text, count, self.file.weights()),
            None => Ok((&self.query.measure(&text.parse()?)?).into()),
        }
    }
}
