//! Where cells end up, so that one reader of each form serves both maps and weights.

use super::{floats::Precision, remarks::Flaw};
use crate::limits::{Place, Result, cells_in_grid};

/// The rows and columns that a reader found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Shape {
    pub(super) rows: usize,
    pub(super) cols: usize,
}

impl Shape {
    /// Fails unless it has from 1 to 2^28 cells.
    pub(super) fn new<T: TryInto<usize>>(rows: T, cols: T) -> Result<Shape> {
        let [rows, cols] = [rows, cols].map(|side| side.try_into().unwrap_or(usize::MAX));
        cells_in_grid(rows, cols).map(|_| Shape { rows, cols })
    }
}

/// Takes a grid's cells, row by row. A word of a table is a cell only if the sink
/// [`knows`](Sink::knows) it.
pub(super) trait Sink: Default {
    /// How many it has taken.
    fn len(&self) -> usize;

    /// Takes a cell that holds a whole number.
    fn whole(&mut self, value: u64) -> Result<(), Flaw>;

    /// Takes a cell as it was written, with a point for a decimal mark.
    fn text(&mut self, text: &[u8]) -> Result<(), Flaw>;

    /// Takes a cell that has no data, and was written as `text`.
    fn no_data(&mut self, text: &[u8]) -> Result<(), Flaw>;

    /// Takes a cell with nothing in it.
    fn empty(&mut self) -> Result<(), Flaw> {
        Err(Flaw::empty())
    }

    /// Takes a cell written as one character of a string.
    fn character(&mut self, _cell: char) -> Result<(), Flaw> {
        Err(Flaw::malformed("a row of weights is an array of numbers, not a string"))
    }

    /// Learns that the file is a picture, in which these values are the light ones.
    #[cfg(any(feature = "images", feature = "geotiff"))]
    fn shows_as_light(&mut self, _values: std::ops::RangeInclusive<u64>) {}

    /// Learns where the last cell stood, in case it turns out to be at fault.
    fn stood_at(&mut self, _place: impl FnOnce() -> Place) {}

    /// Takes many whole cells at once, or none of them if they need to come one by one.
    fn takes_all(&mut self, _values: &[u32]) -> bool {
        false
    }

    /// The same for a block of floats. Those that `lack` data are 0.
    fn takes_floats(&mut self, _values: &[f64], _lack: &[bool], _: Precision) -> bool {
        false
    }

    /// Whether `text`, though no number, is a cell rather than a word of a heading.
    fn knows(&self, _text: &[u8]) -> bool {
        false
    }

    /// Whether a cell may hold `value`.
    fn takes_whole(&self, _value: u64) -> bool {
        true
    }

    /// Whether any word at all could be a cell, so that column names read as a row too.
    fn takes_any_word(&self) -> bool {
        false
    }
}
