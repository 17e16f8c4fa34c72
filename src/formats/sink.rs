//! Where readers put cells, so that one reader of each form serves both maps and weights.

use super::{decimal::plain_whole, remarks::Flaw};
use crate::text::quoted;

/// The rows and columns that a reader found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Shape {
    pub(super) rows: usize,
    pub(super) cols: usize,
}

/// Takes a grid's cells, row by row.
pub(super) trait Sink {
    /// Takes a cell that holds a whole number.
    fn whole(&mut self, value: u64) -> Result<(), Flaw>;

    /// Takes many whole cells at once, or none of them if they need to come one by one.
    fn takes_all(&mut self, _values: &[u32]) -> bool {
        false
    }

    /// Takes a cell as it was written, with a point for a decimal mark.
    fn text(&mut self, text: &[u8]) -> Result<(), Flaw>;

    /// Takes a cell written as one character of a string.
    fn character(&mut self, cell: char) -> Result<(), Flaw> {
        Err(Flaw::malformed(format!(
            "a row of weights is an array of numbers, not a string (this one starts with {})",
            quoted(cell.to_string())
        )))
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

    /// Takes a cell that may or may not be a whole number.
    #[inline]
    fn any(&mut self, text: &[u8]) -> Result<(), Flaw> {
        match plain_whole(text) {
            Some(value) => self.whole(value),
            None if text.is_empty() => Err(Flaw::malformed("this cell is empty; give it a value")),
            None => self.text(text),
        }
    }
}
