//! Turns cells into whole weights, and stores them.

use multiversion::multiversion;

use super::{
    decimal::{Decimal, float, is_missing, shifted},
    floats::{BLOCK, Precision},
    placement::Mirror,
    remarks::Flaw,
    sink::{Shape, Sink},
};
use crate::{
    grid::{Cells, with_cells},
    limits::{Fault, Place, Result, Setting, hinted},
    text::quoted,
};

/// Sums are printed to all their places, so these need a bound.
const MOST_DECIMALS: u32 = 100;
/// So many places are suggested in full, even if fewer would keep the total.
const FEW_PLACES: u64 = 3;
/// Marks a float that has to be rounded from its digits.
const UNSURE: u32 = u32::MAX;

#[derive(Default)]
pub(super) struct Scale {
    pub(super) places: u32,
    /// Ten to the power of that.
    unit: f64,
    may_round: bool,
    pub(super) cells: Cells,
    pub(super) no_data: CellSet,
    /// How much more the cells were before rounding.
    pub(super) loss: f64,
    /// The most places that a rounded cell had, or more.
    most_places: u64,
    /// It is refused only once all is read, since the other cells decide how many places it takes.
    first_fraction: Option<Fraction>,
}

/// A cell that is not whole, though no rounding was asked for.
struct Fraction {
    quoted: String,
    index: usize,
    place: Option<Place>,
}

impl Scale {
    pub(super) fn new(decimals: Option<u32>) -> Result<Scale> {
        let (places, may_round) = (decimals.unwrap_or(0), decimals.is_some());
        if places > MOST_DECIMALS {
            return Err(Fault::OutOfRange
                .error(hinted!("{} may be {MOST_DECIMALS} at most", Setting::Decimals)));
        }
        Ok(Scale { places, unit: 10f64.powi(places as i32), may_round, ..Scale::default() })
    }

    pub(super) fn mirror(&mut self, mirror: Mirror, shape: Shape) {
        with_cells!(&mut self.cells, cells => mirror.apply(cells, shape));
        if !self.no_data.0.is_empty() {
            self.no_data.add(self.len(), &[]);
            mirror.apply(&mut self.no_data.0, shape);
        }
    }

    /// The places that are sure to keep the total within a thousandth.
    pub(super) fn enough_places(&self) -> u32 {
        let units: f64 = with_cells!(&self.cells, cells => cells.iter().map(|&it| it as f64).sum());
        // Each cell loses half a unit at most.
        let more = (500.0 * self.len() as f64 / (units + self.loss).max(0.0)).log10().ceil();
        let sure = if self.most_places > FEW_PLACES { more as u64 } else { FEW_PLACES };
        sure.saturating_add(self.places.into()).min(self.most_places).min(MOST_DECIMALS.into())
            as u32
    }

    /// Fails if a cell was rounded unasked.
    pub(super) fn ensure_whole(&self, cols: usize) -> Result<()> {
        let Some(Fraction { quoted, index, place }) = &self.first_fraction else { return Ok(()) };
        let message = hinted!(
            "{quoted} is not whole; round the weights with {}, which keeps their total within a \
             thousandth",
            Setting::Decimals.to(self.enough_places())
        );
        let flaw = Flaw::new(Fault::OutOfRange, message);
        Err(if let Some(place) = place { flaw.placed(*place) } else { flaw.in_cell(*index, cols) })
    }

    /// The weight that `text` gives, and if that is rounded, how much more it was.
    #[inline]
    fn weight(&mut self, text: &[u8]) -> Result<(u64, Option<f64>), Flaw> {
        let number = Decimal::parse(text).ok_or_else(|| not_a_number(text))?;
        if number.is_negative() {
            let message = format!("{} is negative, but weights must be 0 or more", quoted(text));
            return Err(Flaw::new(Fault::OutOfRange, message).or_no_data(text));
        }
        let weight = number.scaled(self.places).ok_or_else(|| self.too_large(text))?;
        if weight.is_exact {
            return Ok((weight.value, None));
        }
        self.most_places = self.most_places.max(number.places());
        Ok((weight.value, float(text).map(|number| number * self.unit - weight.value as f64)))
    }

    #[cold]
    fn too_large(&self, text: &[u8]) -> Flaw {
        let message =
            format!("{} takes the total to 2^64 or more, which is past the limit", quoted(text));
        let flaw = Flaw::new(Fault::OutOfRange, message);
        match Decimal::parse(text).and_then(|number| number.scaled(0)) {
            Some(_) => flaw.hint(hinted!("lower {}", Setting::Decimals)),
            None => flaw.hint("use a coarser unit").or_no_data(text),
        }
    }
}

impl Sink for Scale {
    fn len(&self) -> usize {
        with_cells!(&self.cells, cells => cells.len())
    }

    #[inline]
    fn whole(&mut self, value: u64) -> Result<(), Flaw> {
        let weight = shifted(value, self.places);
        self.cells.push(weight.ok_or_else(|| self.too_large(value.to_string().as_bytes()))?);
        Ok(())
    }

    fn text(&mut self, text: &[u8]) -> Result<(), Flaw> {
        let (weight, loss) = self.weight(text)?;
        if loss.is_some() && !self.may_round && self.first_fraction.is_none() {
            let (quoted, index) = (quoted(text), self.len());
            self.first_fraction = Some(Fraction { quoted, index, place: None });
        }
        self.loss += loss.unwrap_or(0.0);
        self.cells.push(weight);
        Ok(())
    }

    fn no_data(&mut self, _: &[u8]) -> Result<(), Flaw> {
        self.no_data.add(self.len(), &[true]);
        self.cells.push(0);
        Ok(())
    }

    fn empty(&mut self) -> Result<(), Flaw> {
        Err(Flaw::empty().or_no_data(b""))
    }

    #[inline]
    fn stood_at(&mut self, place: impl FnOnce() -> Place) {
        if let Some(fraction) = &mut self.first_fraction {
            fraction.place.get_or_insert_with(place);
        }
    }

    #[inline]
    fn takes_all(&mut self, values: &[u32]) -> bool {
        let Some(unit) = 10u32.checked_pow(self.places) else { return false };
        with_cells!(&mut self.cells, cells => extend_if_they_fit(cells, values, unit))
    }

    fn takes_floats(&mut self, values: &[f64], lack: &[bool], precision: Precision) -> bool {
        // Past 10^22, the unit is not exact.
        if self.places > 22 {
            return false;
        }
        let (units, first) = (&mut [0; BLOCK][..values.len()], self.len());
        // Cells that are bound to be refused come one by one, for as long as their places matter.
        let may_round = self.may_round || self.most_places > FEW_PLACES;
        let mut loss = round(values, self.unit, may_round.then(|| precision.epsilon()), units);
        if loss != 0.0 {
            self.most_places = u64::MAX;
        }
        if units.iter().fold(0, |most, &units| units.max(most)) == UNSURE {
            if !may_round {
                return false;
            }
            let mut text = Vec::new();
            for (units, &value) in
                units.iter_mut().zip(values).filter(|(units, _)| **units == UNSURE)
            {
                match self.weight(precision.spell(value, &mut text)) {
                    Ok((weight @ ..=0xFFFF_FFFF, lost)) => {
                        (*units, loss) = (weight as u32, loss + lost.unwrap_or(0.0))
                    }
                    _ => return false,
                }
            }
        }
        if !with_cells!(&mut self.cells, cells => extend_if_they_fit(cells, units, 1)) {
            return false;
        }
        self.loss += loss;
        if lack.iter().fold(false, |any, lacks| any | lacks) {
            self.no_data.add(first, lack);
        }
        true
    }
}

/// Rounds `values` times `unit` into `units`, and returns how much more they were.
///
/// The decimal that a float stands for is within `epsilon` of it, so the two round alike unless the
/// float is that near a half. Then, and if it is not whole with no `epsilon` given, it is [`UNSURE`].
#[multiversion(targets("x86_64+avx2"))]
fn round(values: &[f64], unit: f64, epsilon: Option<f64>, units: &mut [u32]) -> f64 {
    // Adding this leaves a small number's whole part in the lowest bits.
    const SHIFT: f64 = (3u64 << 51) as f64;
    const FINE: f64 = (1u64 << 40) as f64;
    let doubt = epsilon.map_or(f64::INFINITY, |epsilon| 2.0 * epsilon);
    // Floats may not be added out of order, so the loss is summed in fixed point.
    let mut loss = 0u64;
    for (&value, units) in values.iter().zip(units) {
        let scaled = value * unit;
        let shifted = scaled + SHIFT;
        let lost = scaled - (shifted - SHIFT);
        let is_whole = (value + SHIFT) - SHIFT == value;
        let is_sure =
            (value >= 0.0) & (scaled < 4e9) & (is_whole | (lost.abs() + scaled * doubt < 0.5));
        *units = if is_sure { shifted.to_bits() as u32 } else { UNSURE };
        let lost = if is_sure { lost } else { 0.0 };
        loss = loss.wrapping_add((lost * FINE + SHIFT).to_bits().wrapping_sub(SHIFT.to_bits()));
    }
    loss as i64 as f64 / FINE
}

/// Adds `values` times `unit`, unless they may be too large for the cells.
#[inline(always)]
fn extend_if_they_fit<T: TryFrom<u32> + Default>(
    cells: &mut Vec<T>,
    values: &[u32],
    unit: u32,
) -> bool {
    let bound = values.iter().fold(0, |bits, value| bits | value).checked_mul(unit);
    let fit = bound.is_some_and(|bound| T::try_from(bound).is_ok());
    if fit {
        cells.extend(values.iter().map(|&value| T::try_from(value * unit).unwrap_or_default()));
    }
    fit
}

#[cold]
fn not_a_number(text: &[u8]) -> Flaw {
    let flaw = Flaw::malformed(format!("{} is not a number", quoted(text)));
    if is_missing(text) || matches!(text, b"*" | b"-" | b"?" | b".") {
        flaw.or_no_data(text)
    } else if String::from_utf8_lossy(text).starts_with(char::is_numeric) {
        flaw.hint("write the digits 0 to 9, with no unit and nothing between thousands")
    } else {
        flaw
    }
}

/// `text` in units of the last of so many decimal `places`.
pub(crate) fn parse_sum(text: &str, places: u32) -> Result<u64> {
    let refuse = |fault: Fault, cause: &str| Err(fault.error(format!("{} {cause}", quoted(text))));
    let Some(number) = Decimal::parse(text.trim().as_bytes()) else {
        return refuse(Fault::Malformed, "is not a number such as 1200 or 3.5");
    };
    match number.scaled(places) {
        _ if number.is_negative() => {
            refuse(Fault::OutOfRange, "is negative, as no weight or sum is")
        }
        None => refuse(Fault::OutOfRange, "is past the limit on sums, 2^64"),
        Some(sum) if sum.is_exact => Ok(sum.value),
        Some(_) => Err(Fault::Malformed.error(hinted!(
            "{} has more places than the weights; raise {}",
            quoted(text),
            Setting::Decimals
        ))),
    }
}

/// A flag for each cell, row by row. It takes no room while it is empty.
#[derive(Clone, Debug, Default)]
pub(super) struct CellSet(Vec<bool>);

impl CellSet {
    /// Adds the `flags` of the cells from `first` on, which come after all that it has.
    fn add(&mut self, first: usize, flags: &[bool]) {
        self.0.resize(first, false);
        self.0.extend(flags);
    }

    pub(super) fn contains(&self, index: usize) -> bool {
        self.0.get(index) == Some(&true)
    }

    pub(super) fn len(&self) -> usize {
        self.0.iter().filter(|&&flag| flag).count()
    }
}
