//! Sums written in the units of the file that they came from.

use std::fmt;

/// A whole number of tenths, hundredths or smaller parts, which displays as a decimal. With
/// `{:#}` it has commas between its thousands.
///
/// ```
/// # use exactwalk::Amount;
/// assert_eq!(Amount::new(1250, 2).to_string(), "12.50");
/// assert_eq!(Amount::new(7, 3).to_string(), "0.007");
/// assert_eq!(format!("{:#}", Amount::new(12345678, 1)), "1,234,567.8");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Amount {
    pub(crate) units: u128,
    pub(crate) places: u32,
}

impl Amount {
    /// The number `units` / 10^`places`.
    pub fn new(units: u64, places: u32) -> Amount {
        Amount { units: units.into(), places }
    }

    /// The number in units of its last place.
    pub fn units(self) -> u128 {
        self.units
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (digits, places) = (self.units.to_string(), self.places as usize);
        let (whole, fraction) = digits.split_at(digits.len().saturating_sub(places));
        out.write_str(if whole.is_empty() { "0" } else { "" })?;
        for (place, digit) in whole.char_indices() {
            let starts_a_group = out.alternate() && place > 0 && (whole.len() - place) % 3 == 0;
            write!(out, "{}{digit}", if starts_a_group { "," } else { "" })?;
        }
        if places > 0 {
            out.write_str(".")?;
        }
        (fraction.len()..places).try_for_each(|_| out.write_str("0"))?;
        out.write_str(fraction)
    }
}
