//! Takes all that a reader finds. Each cell passes the test for "no data" on its way to a sink.

use super::{
    decimal::{Decimal, float, plain_whole, truth},
    floats::is_same,
    options::{Options, Settings},
    placement::Placement,
    remarks::{Flaw, Notes},
    sidecars::Sidecars,
    sink::Sink,
};
use crate::limits::{Error, Result};

#[derive(Default)]
pub(super) struct Intake<S> {
    pub(super) sink: S,
    pub(super) options: Options,
    /// The Tiled layer that is wanted.
    pub(super) layer: Option<String>,
    pub(super) sidecars: Sidecars,
    pub(super) notes: Notes,
    /// Where the file says that it lies, if it does.
    pub(super) placement: Option<Placement>,
    /// Whether `True` and `False` are 1 and 0, rather than words.
    pub(super) reads_truths: bool,
    /// The values that stand for no data: as written, as numbers, and those that are whole.
    words: Vec<Vec<u8>>,
    pub(super) numbers: Vec<f64>,
    wholes: Vec<u64>,
}

impl<S: Sink> Intake<S> {
    pub(super) fn new(sink: S, settings: &Settings) -> Result<Intake<S>> {
        let (options, layer) = (settings.options.checked()?, settings.layer.clone());
        let mut it = Intake { sink, options, layer, ..Intake::default() };
        settings.no_data.iter().for_each(|value| it.add_no_data(value.as_bytes()));
        Ok(it)
    }

    /// Adds a raster's `own` value for no data, unless its sidecars give another.
    pub(super) fn declare_no_data(&mut self, own: Option<&[u8]>) -> Option<f64> {
        let value = self.sidecars.get("NoDataValue").map(str::as_bytes).or(own)?.to_vec();
        self.add_no_data(&value);
        float(value.trim_ascii())
    }

    pub(super) fn add_no_data(&mut self, value: &[u8]) {
        let value = value.trim_ascii();
        self.words.push(value.to_vec());
        self.numbers.extend(float(value));
        self.wholes.extend(Decimal::parse(value).and_then(Decimal::whole));
    }

    #[inline]
    pub(super) fn is_no_data(&self, text: &[u8]) -> bool {
        let is_word =
            |word: &Vec<u8>| word == text || word.len() > 1 && word.eq_ignore_ascii_case(text);
        !self.words.is_empty()
            && (self.words.iter().any(is_word)
                || float(text)
                    .is_some_and(|cell| self.numbers.iter().any(|&it| stands_for(cell, it))))
    }

    /// Whether `text`, though no number, is a cell rather than a word of a heading.
    pub(super) fn knows(&self, text: &[u8]) -> bool {
        self.sink.knows(text) || self.is_no_data(text) || self.reads_truths && truth(text).is_some()
    }

    /// Takes a cell that may or may not be a whole number.
    #[inline(always)]
    pub(super) fn any(&mut self, text: &[u8]) -> Result<(), Flaw> {
        match plain_whole(text) {
            Some(value) => self.whole(value),
            None => self.other(text),
        }
    }

    /// Takes a cell that is not digits alone.
    pub(super) fn other(&mut self, text: &[u8]) -> Result<(), Flaw> {
        if self.is_no_data(text) {
            self.sink.no_data(text)
        } else if text.is_empty() {
            self.sink.empty()
        } else if self.reads_truths
            && let Some(truth) = truth(text)
        {
            self.whole(truth.into())
        } else {
            self.sink.text(text)
        }
    }

    #[inline(always)]
    pub(super) fn whole(&mut self, value: u64) -> Result<(), Flaw> {
        if !self.wholes.is_empty() && self.wholes.contains(&value) {
            return self.sink.no_data(value.to_string().as_bytes());
        }
        self.sink.whole(value)
    }

    /// Takes many whole cells at once, or none of them if they need to come one by one.
    #[inline]
    pub(super) fn takes_all(&mut self, values: &[u32]) -> bool {
        let is_among = |&whole| u32::try_from(whole).is_ok_and(|whole| values.contains(&whole));
        !self.wholes.iter().any(is_among) && self.sink.takes_all(values)
    }

    /// The error at the cell that was to come next, in a file that has no lines.
    pub(super) fn in_cell(&self, flaw: Flaw, cols: usize) -> Error {
        flaw.in_cell(self.sink.len(), cols)
    }
}

/// Whether the text that gave `cell` stands for `no_data`. A header and its cells often print the
/// same 32-bit float to different precision, which is safe to overlook where no weight could be.
fn stands_for(cell: f64, no_data: f64) -> bool {
    let is_no_weight = |number: f64| number < 0.0 || number >= u64::MAX as f64;
    let rounds_to_it = |digits| float(format!("{cell:.digits$e}").as_bytes()) == Some(no_data);
    is_same(cell, no_data)
        || is_no_weight(cell)
            && is_no_weight(no_data)
            && (cell as f32 == no_data as f32 || no_data.abs() > 1e19 && (5..7).any(rounds_to_it))
}
