//! Reading a grid of weights.

use std::io::Read;

use super::{
    intake::Intake,
    maps::MapFile,
    options::{Settings, shared_settings},
    placement::Placement,
    remarks::Notes,
    scale::{CellSet, Scale, parse_sum},
    source,
};
use crate::{
    grid::{Board, Weights},
    limits::{Message, Result, Setting, hinted},
    numbers::Amount,
    text::counted,
};

/// Reads weights from a table, JSON rows, a `.npy` array, a grey PNG or PGM, a GeoTIFF, an ESRI or
/// GRASS ASCII grid, or a Tiled map.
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
    settings: Settings,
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
        (self.decimals, self.settings.options.rounds) = (Some(places), true);
        self
    }

    shared_settings!();

    /// Reads `input` to its end, in linear time. It need not be buffered.
    ///
    /// Tables and ASCII grids stream through a line at a time, so their text is never held.
    ///
    /// # Errors
    /// The file must read in just one way, as 1 to 2^28 weights that are not negative and total
    /// below 2^64. The error gives the place and the fix.
    pub fn read(&self, input: impl Read) -> Result<WeightsFile> {
        self.read_with_no_data_as("0", input)
    }

    /// Reads `input` as a board to walk on, whose walls are the cells with no data.
    ///
    /// # Errors
    /// As for [`read`](Self::read).
    ///
    /// ```
    /// # use exactwalk::formats::WeightsReader;
    /// let map = WeightsReader::new().nodata("-1").read_board("4 -1\n2 3".as_bytes())?;
    /// assert!(map.board().weight((1, 1)) == 3 && !map.board().is_open((0, 1)));
    /// # Ok::<(), exactwalk::Error>(())
    /// ```
    pub fn read_board(&self, input: impl Read) -> Result<MapFile> {
        let mut file = self.read_with_no_data_as("a wall", input)?;
        let (rows, cols) = (file.weights.rows(), file.weights.cols());
        let board = Board::from_fn(rows, cols, |row, col| file.has_data(row, col))?;
        file.rounding_note().into_iter().for_each(|note| file.notes.add(note));
        Ok(MapFile::unmarked(board.with_weights(file.weights, file.places)?, file.notes))
    }

    fn read_with_no_data_as(&self, meaning: &str, input: impl Read) -> Result<WeightsFile> {
        let mut intake = Intake::new(Scale::new(self.decimals)?, &self.settings)?;
        let (form, stream) = source::open(input, &self.settings, &mut intake)?;
        let shape = form.read(stream, &mut intake)?;
        let Intake { sink: mut scale, mut notes, sidecars, placement, .. } = intake;
        scale.ensure_whole(shape.cols)?;
        let enough_places = (scale.loss != 0.0).then(|| scale.enough_places());
        let mut placement = sidecars.place(placement, shape);
        scale.mirror(placement.turn_north_up(shape), shape);
        let Scale { places, cells, no_data, loss, .. } = scale;
        let weights = Weights::from_cells(shape.rows, shape.cols, cells)?;
        if no_data.len() > 0 {
            notes.add(format!("read NODATA as {meaning} in {}", counted(no_data.len(), "cell")));
        }
        Ok(WeightsFile { weights, places, loss, enough_places, no_data, placement, notes })
    }
}

/// The weights that a file holds, in units of its last decimal place.
///
/// ```
/// # use exactwalk::formats::WeightsReader;
/// let file = WeightsReader::new().decimals(2).read("Yields\n1.5 0.25".as_bytes())?;
/// assert_eq!(file.parse_sum("1.75")?, file.weights().total());
/// assert_eq!(file.messages()[0].to_string(), r#"skipped line 1 as a heading: "Yields""#);
/// # Ok::<(), exactwalk::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct WeightsFile {
    weights: Weights,
    pub(super) places: u32,
    /// How much more the total was before rounding.
    loss: f64,
    enough_places: Option<u32>,
    pub(super) no_data: CellSet,
    pub(super) placement: Placement,
    notes: Notes,
}

impl WeightsFile {
    /// The weights.
    pub fn weights(&self) -> &Weights {
        &self.weights
    }

    /// The decimal places that the weights are scaled by.
    pub fn decimals(&self) -> u32 {
        self.places
    }

    /// Whether the file has a value for a cell of its grid.
    pub(crate) fn has_data(&self, row: usize, col: usize) -> bool {
        !self.no_data.contains(row * self.weights.cols() + col)
    }

    /// The ground that it covers, in words, if it says.
    pub(crate) fn extent(&self) -> Option<String> {
        let Placement::Affine(affine) = &self.placement else { return None };
        affine.extent(self.weights.rows(), self.weights.cols())
    }

    /// The weights, without a copy.
    pub fn into_weights(self) -> Weights {
        self.weights
    }

    /// What was skipped or assumed, a sentence each, for the user to see.
    pub fn messages(&self) -> &[Message] {
        &self.notes.messages
    }

    /// The total before rounding, in the file's own units and to about seven digits, if rounding
    /// changed it by more than one part in a thousand.
    ///
    /// ```
    /// # use exactwalk::formats::WeightsReader;
    /// let file = WeightsReader::new().decimals(0).read("0.4 0.4 1".as_bytes())?;
    /// assert_eq!((file.weights().total(), file.unrounded_total()), (1, Some(1.8)));
    /// # Ok::<(), exactwalk::Error>(())
    /// ```
    pub fn unrounded_total(&self) -> Option<f64> {
        let units = self.weights.total() as f64 + self.loss;
        let digits = 6.max(units.log10() as usize);
        let total = format!("{:.digits$e}", units / 10f64.powi(self.places as i32));
        total.parse().ok().filter(|_| self.loss.abs() > units / 1000.0)
    }

    /// What to tell the user if there is an [`unrounded_total`](Self::unrounded_total): both totals,
    /// and the places that are enough.
    pub fn rounding_note(&self) -> Option<Message> {
        let before = self.unrounded_total()?;
        let after = Amount::new(self.weights.total(), self.places);
        Some(hinted!(
            "the total was {before} before rounding, and is {after} after it; {} keeps it within a \
             thousandth",
            Setting::Decimals.to(self.enough_places?)
        ))
    }

    /// Turns a sum in the file's own units, such as a target, into the units of the weights.
    ///
    /// # Errors
    /// It must be a number that is not negative and needs no rounding.
    pub fn parse_sum(&self, text: &str) -> Result<u64> {
        parse_sum(text, self.places)
    }
}
