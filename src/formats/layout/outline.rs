//! What a line near the top of a table looks like, in the terms that tell headings from rows.

use super::size_line::SizeLine;
use crate::formats::{
    decimal::{Decimal, float, is_missing, plain_whole, with_point},
    intake::Intake,
    lines::Line,
    sink::Sink,
    table::fields::Splitter,
};

/// Patterns show within so many fields.
const HEAD: usize = 64;

/// What a table's empty fields are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Empties {
    /// Faults, unless they only end the rows or make a corner.
    Missing,
    Cells,
    /// Cells, though the one that ends each row may be none.
    CellsOrEnds,
}

#[derive(Debug, Default)]
pub(super) struct Outline<'a> {
    pub(super) number: u64,
    pub(super) text: &'a [u8],
    /// All its fields, with the empty ones that a separator at the end makes.
    pub(super) fields: usize,
    /// Its fields up to the last that is a cell or a word.
    pub(super) width: usize,
    /// The empty fields at its start.
    pub(super) corner: usize,
    pub(super) first: Vec<u8>,
    pub(super) starts_with_word: bool,
    pub(super) last_word: Vec<u8>,
    /// How many fields, past the skipped columns, look like cells, be they sound or damaged.
    pub(super) cells: usize,
    /// How many do not.
    pub(super) words: usize,
    /// The first of both.
    pub(super) head: Vec<Vec<u8>>,
    /// Whether it has a number that no cell may hold, such as 2 in a map of 0 and 1.
    pub(super) has_foreign_number: bool,
}

impl<'a> Outline<'a> {
    pub(super) fn new(
        line: &'a Line<Vec<u8>>,
        splitter: &mut Splitter,
        skip_cols: usize,
        empties: Empties,
        intake: &Intake<impl Sink>,
    ) -> Outline<'a> {
        let mut it = Outline { number: line.number, text: &line.text, ..Outline::default() };
        splitter.split(&line.text, |field| {
            it.fields += 1;
            if field.is_empty() {
                return it.corner += usize::from(it.width == 0);
            }
            it.width = it.fields;
            let is_cell = is_like_number(field) || intake.knows(field);
            if it.fields == 1 {
                (it.first, it.starts_with_word) = (field.to_vec(), !is_cell);
            }
            if !is_cell {
                field.clone_into(&mut it.last_word);
            }
            if it.fields > skip_cols {
                it.head.extend((it.head.len() < HEAD).then(|| field.to_vec()));
                *if is_cell { &mut it.cells } else { &mut it.words } += 1;
            }
        });
        let is_foreign = it.wholes().flatten().any(|value| !intake.sink.takes_whole(value));
        it.has_foreign_number = is_foreign;
        if empties != Empties::Missing && it.words == 0 {
            (it.width, it.cells) = (it.fields, it.cells.max(1));
        }
        it
    }

    /// Its `nth` field as a number, with either decimal mark.
    pub(super) fn value(&self, nth: usize) -> Option<f64> {
        let field = self.head.get(nth)?;
        float(with_point(field).as_deref().unwrap_or(field))
    }

    pub(super) fn wholes(&self) -> impl Iterator<Item = Option<u64>> {
        self.head.iter().map(|field| plain_whole(field))
    }

    /// Whether its fields are `A`, `B` and so on.
    pub(super) fn is_lettered(&self) -> bool {
        !self.head.is_empty()
            && self.head.iter().zip(b'A'..).all(|(field, letter)| *field == [letter])
    }

    /// Whether it is signs such as `x x` or `~ ?`, which name nothing.
    pub(super) fn is_signs(&self) -> bool {
        let is_repeated = |(nth, field): (usize, &Vec<u8>)| {
            field.iter().all(|&byte| byte == field[0]) && self.head[..nth].contains(field)
        };
        !String::from_utf8_lossy(self.text).contains(char::is_alphanumeric)
            || self.head.iter().enumerate().any(is_repeated)
    }

    /// Whether it starts with a capital and ends in a word with none, as a title does.
    pub(super) fn is_sentence(&self) -> bool {
        self.text[0].is_ascii_uppercase() && self.last_word.iter().all(u8::is_ascii_lowercase)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.corner == self.fields
    }

    pub(super) fn is_mostly_cells(&self) -> bool {
        self.cells > self.words
    }

    pub(super) fn size(&self) -> Option<SizeLine> {
        SizeLine::parse(self.number, self.text)
    }

    /// Whether it lacks just the first of `width` fields and starts further in than `row`, as the
    /// names do in a table that is aligned with spaces.
    pub(super) fn is_set_in_above(&self, row: &Outline<'_>, width: usize) -> bool {
        let indent = |text: &[u8]| text.len() - text.trim_ascii_start().len();
        self.width + 1 == width && indent(self.text) > indent(row.text)
    }
}

pub(super) fn is_among(names: &str, name: &[u8]) -> bool {
    names.split(',').any(|known| name.eq_ignore_ascii_case(known.as_bytes()))
}

/// Whether a row or a column with this name is likely to hold the sums of the others.
pub(crate) fn is_total(name: &[u8]) -> bool {
    is_among("total,totals,grand total,sum,all", name)
}

/// The first of some numbers, if they count up by one.
pub(super) fn counts_from(mut numbers: impl Iterator<Item = Option<u64>>) -> Option<u64> {
    let start = numbers.next()??;
    numbers.zip(1..).all(|(number, step)| number == start.checked_add(step)).then_some(start)
}

/// Whether `text` is a number, stands for a missing one, or is one dressed up, such as `$1,200`.
fn is_like_number(text: &[u8]) -> bool {
    if Decimal::parse(text).is_some() || is_missing(text) {
        return true;
    }
    let text = String::from_utf8_lossy(text);
    let is_dress = |c: char| c.is_whitespace() || ".,'_%$€£()<>~?".contains(c);
    let unsigned = text.trim_start_matches(['-', '+', '−']);
    matches!(&*text, "-" | "?" | ".")
        || (text.contains(char::is_numeric)
            && unsigned.chars().all(|c| c.is_numeric() || is_dress(c)))
}
