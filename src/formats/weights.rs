//! Reading a grid of weights.

use std::io::Read;

use super::{
    decimal::{Decimal, is_missing, shifted},
    esri, json, npy,
    options::{Options, Separator},
    remarks::{Flaw, Notes},
    sink::Sink,
    source::{Form, Source},
    table,
};
use crate::{
    grid::{Cells, Weights, with_cells},
    limits::{Fault, Message, Result, Setting, hinted},
    text::quoted,
};

/// Sums are printed to all their places, so these need a bound.
const MOST_DECIMALS: u32 = 100;

/// Reads weights from a table, JSON rows, a `.npy` array, a grey PNG or PGM, or an ESRI ASCII grid.
///
/// ```
/// # use exactwalk::formats::WeightsReader;
/// let file = WeightsReader::new().decimals(1).read("0,25;1,5\n2;0,35".as_bytes())?;
/// assert_eq!(file.weights().get(0, 0), Some(2)); // In tenths, with halves rounded to even.
/// assert_eq!(file.weights().total(), 41);
/// # Ok::<(), exactwalk::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct WeightsReader {
    options: Options,
    decimals: Option<u32>,
}

impl WeightsReader {
    /// A reader that takes whole weights only, and works out the layout from the file.
    pub fn new() -> WeightsReader {
        WeightsReader::default()
    }

    /// Rounds weights to `places`, at most 100, with halves to even. They are then stored as whole
    /// numbers of the last place.
    pub fn decimals(mut self, places: u32) -> WeightsReader {
        self.decimals = Some(places);
        self
    }

    /// Skips the first `lines` of a table, or rows of JSON, and takes all the rest for data.
    pub fn skip_rows(mut self, lines: usize) -> WeightsReader {
        self.options.skip_rows = Some(lines);
        self
    }

    /// Skips the first `columns` of each row, and takes all the rest for data.
    pub fn skip_cols(mut self, columns: usize) -> WeightsReader {
        self.options.skip_cols = Some(columns);
        self
    }

    /// Says what stands between a table's cells.
    pub fn separator(mut self, separator: Separator) -> WeightsReader {
        self.options.separator = Some(separator);
        self
    }

    /// Reads `input` to its end, in linear time. It need not be buffered.
    ///
    /// Tables and ESRI grids stream through a line at a time, so their text is never held.
    ///
    /// # Errors
    /// The file must read in just one way, as 1 to 2^28 weights that are not negative and total
    /// below 2^64. The error gives the place and the fix.
    pub fn read(&self, input: impl Read) -> Result<WeightsFile> {
        let options = self.options.checked()?;
        let mut scale = Scale::new(self.decimals)?;
        let mut notes = Notes::default();
        let Source { form, stream } = Source::open(input, options)?;
        let shape = match form {
            #[cfg(feature = "images")]
            Form::Image => scale.read_image(stream, &mut notes),
            Form::Npy => npy::read(stream, &mut scale, &mut notes),
            Form::Json => json::read(stream, options, &mut scale),
            Form::Esri => esri::read(stream, &mut scale, &mut notes),
            Form::Text => table::read(stream, options, &mut scale, &mut notes),
        }?;
        let weights = Weights::from_cells(shape.rows, shape.cols, scale.cells)?;
        Ok(WeightsFile { weights, places: scale.places, notes })
    }
}

/// The weights that a file holds, in units of its last decimal place.
///
/// ```
/// # use exactwalk::formats::WeightsReader;
/// let file = WeightsReader::new().decimals(2).read("Yields\n1.5 0.25".as_bytes())?;
/// assert_eq!(file.parse_sum("1.75")?, file.weights().total());
/// assert_eq!(file.notes(), [r#"skipped line 1 as a heading: "Yields""#]);
/// # Ok::<(), exactwalk::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct WeightsFile {
    weights: Weights,
    places: u32,
    notes: Notes,
}

impl WeightsFile {
    /// The weights.
    pub fn weights(&self) -> &Weights {
        &self.weights
    }

    /// The weights, without a copy.
    pub fn into_weights(self) -> Weights {
        self.weights
    }

    /// What was skipped or assumed, a sentence each, for the user to see.
    pub fn notes(&self) -> &[String] {
        &self.notes.texts
    }

    /// The same notes, with their hints kept apart.
    pub fn messages(&self) -> &[Message] {
        &self.notes.messages
    }

    /// Turns a sum in the file's own units, such as a target, into the units of the weights.
    ///
    /// # Errors
    /// It must be a number that is not negative and needs no rounding.
    pub fn parse_sum(&self, text: &str) -> Result<u64> {
        let refuse =
            |fault: Fault, cause: &str| Err(fault.error(format!("{} {cause}", quoted(text))));
        let Some(number) = Decimal::parse(text.trim().as_bytes()) else {
            return refuse(Fault::Malformed, "is not a number such as 1200 or 3.5");
        };
        match number.scaled(self.places) {
            _ if number.is_negative() => refuse(Fault::OutOfRange, "is negative, as no sum is"),
            None => refuse(Fault::OutOfRange, "is past the limit on sums, 2^64"),
            Some(sum) if sum.is_exact => Ok(sum.value),
            Some(_) => Err(Fault::Malformed.error(hinted!(
                "{} has more places than the weights; raise {}",
                quoted(text),
                Setting::Decimals
            ))),
        }
    }
}

/// Turns cells into whole weights, and stores them.
struct Scale {
    places: u32,
    may_round: bool,
    cells: Cells,
}

impl Scale {
    fn new(decimals: Option<u32>) -> Result<Scale> {
        match decimals.unwrap_or(0) {
            places @ ..=MOST_DECIMALS => {
                Ok(Scale { places, may_round: decimals.is_some(), cells: Cells::U8(Vec::new()) })
            }
            _ => Err(Fault::OutOfRange.error(format!("--decimals may be {MOST_DECIMALS} at most"))),
        }
    }

    #[cfg(feature = "images")]
    fn read_image(&mut self, stream: impl Read, notes: &mut Notes) -> Result<super::sink::Shape> {
        let mut transparent = 0;
        let shape = super::images::read(stream, |pixel| {
            let level = pixel.level()?;
            transparent += usize::from(level.is_none());
            self.whole(level.unwrap_or(0).into())
        })?;
        if transparent > 0 {
            notes.add(format!(
                "read {} as 0",
                super::remarks::counted(transparent, "transparent pixel")
            ));
        }
        Ok(shape)
    }

    #[cold]
    fn too_large(&self, text: impl AsRef<[u8]>) -> Flaw {
        let fix = if self.places > 0 { "lower --decimals" } else { "use a coarser unit" };
        let message = format!(
            "{} takes the total to 2^64 or more, which is past the limit; {fix}",
            quoted(text)
        );
        Flaw::new(Fault::OutOfRange, message)
    }
}

impl Sink for Scale {
    #[inline]
    fn whole(&mut self, value: u64) -> Result<(), Flaw> {
        let weight =
            shifted(value, self.places).ok_or_else(|| self.too_large(value.to_string()))?;
        self.cells.push(weight);
        Ok(())
    }

    #[inline]
    fn takes_all(&mut self, values: &[u32]) -> bool {
        self.places == 0 && with_cells!(&mut self.cells, cells => extend_if_they_fit(cells, values))
    }

    fn text(&mut self, text: &[u8]) -> Result<(), Flaw> {
        let number = Decimal::parse(text).ok_or_else(|| not_a_number(text))?;
        let refuse = |cause| Err(Flaw::new(Fault::OutOfRange, format!("{} {cause}", quoted(text))));
        if number.is_negative() {
            return refuse("is negative, but weights must be 0 or more");
        }
        let weight = number.scaled(self.places).ok_or_else(|| self.too_large(text))?;
        if !weight.is_exact && !self.may_round {
            return refuse("is not whole; use --decimals N to round the weights to N places");
        }
        self.cells.push(weight.value);
        Ok(())
    }
}

#[inline]
fn extend_if_they_fit<T: TryFrom<u32> + Default>(cells: &mut Vec<T>, values: &[u32]) -> bool {
    let fit = T::try_from(values.iter().fold(0, |bits, value| bits | value)).is_ok();
    if fit {
        cells.extend(values.iter().map(|&value| T::try_from(value).unwrap_or_default()));
    }
    fit
}

#[cold]
fn not_a_number(text: &[u8]) -> Flaw {
    let flaw = Flaw::malformed(format!("{} is not a number", quoted(text)));
    if is_missing(text) {
        flaw.hint("write 0 where there is no weight")
    } else if String::from_utf8_lossy(text).starts_with(char::is_numeric) {
        flaw.hint("write the digits 0 to 9, with no unit and nothing between thousands")
    } else {
        flaw
    }
}
