//! What readers tell the user: flaws and notes.

use crate::{
    limits::{Error, Fault, Message, Place, Setting, hinted},
    text::{counted, quoted},
};

const MOST_NOTES: usize = 12;
pub(super) const MOST_LISTED: usize = 24;

/// Something wrong with a cell, before its place is known.
///
/// It is boxed so that the result for each sound cell fits a register.
#[derive(Debug)]
pub(super) struct Flaw(Box<(Fault, Message)>);

impl Flaw {
    #[cold]
    pub(super) fn new(fault: Fault, message: impl Into<Message>) -> Flaw {
        Flaw(Box::new((fault, message.into())))
    }

    pub(super) fn malformed(message: impl Into<Message>) -> Flaw {
        Flaw::new(Fault::Malformed, message)
    }

    /// A row that has `found` cells where the others have `expected`.
    pub(super) fn ragged(found: usize, expected: usize) -> Flaw {
        let found = counted(found, "cell");
        Flaw::malformed(format!("this row has {found}, but the grid's rows have {expected}"))
    }

    pub(super) fn empty() -> Flaw {
        Flaw::malformed("this cell is empty; give it a value")
    }

    /// Adds that the cell, which was written as `text`, may be one with no data.
    pub(super) fn or_no_data(self, text: &[u8]) -> Flaw {
        let value = String::from_utf8_lossy(&text[..text.len().min(40)]);
        let hint = Setting::Nodata.to(value.escape_debug());
        self.hint(hinted!("if it marks a cell with no data, use {}", hint))
    }

    pub(super) fn is_malformed(&self) -> bool {
        self.0.0 == Fault::Malformed
    }

    pub(super) fn hint(self, hint: impl Into<Message>) -> Flaw {
        Flaw::new(self.0.0, hinted!("{}; {}", self.0.1, hint))
    }

    /// Adds that `line`, which was taken for the first row, may not be one.
    pub(super) fn or_heading(self, line: u64) -> Flaw {
        self.hint(hinted!("if line {line} is a heading, use {}", Setting::SkipRows.to(line)))
    }

    /// The error at a line and a column of a text, both counted from 1.
    pub(super) fn at(self, line: u64, column: usize) -> Error {
        self.placed(Place::new(line, column as u64))
    }

    pub(super) fn placed(self, place: Place) -> Error {
        self.0.0.error(self.0.1).at(place)
    }

    /// The error at cell number `index` of a file that has no lines.
    pub(super) fn in_cell(self, index: usize, cols: usize) -> Error {
        let (row, col) = (index / cols, index % cols);
        self.0.0.error(hinted!("cell {row},{col}: {}", self.0.1))
    }
}

/// What was skipped or assumed, in a list that stays short whatever the file.
#[derive(Clone, Debug, Default)]
pub(super) struct Notes {
    pub(super) messages: Vec<Message>,
}

impl Notes {
    pub(super) fn add(&mut self, note: impl Into<Message>) {
        self.messages.push(note.into());
    }

    /// Records that a line was left out as `what`.
    pub(super) fn skipped(&mut self, line: u64, what: &str, text: impl AsRef<[u8]>) {
        self.about_line(|| format!("skipped line {line} as {what}: {}", quoted(text)));
    }

    /// Adds a note of a kind that any number of lines may call for.
    pub(super) fn about_line(&mut self, note: impl FnOnce() -> String) {
        match self.messages.len() {
            ..MOST_NOTES => self.add(note()),
            MOST_NOTES => self.add("further notes on lines are left out"),
            _ => {}
        }
    }
}

/// The first `items`, with commas between.
pub(super) fn listed(mut items: impl Iterator<Item = String>) -> String {
    let first = Vec::from_iter(items.by_ref().take(MOST_LISTED)).join(", ");
    if items.next().is_some() { first + " and more" } else { first }
}

/// The error for a file with nothing in it to read.
pub(super) fn no_rows() -> Error {
    Fault::Malformed.error("there are no rows to read: the file is empty, or all of it was skipped")
}

/// `Ok($value)` in a build with the `$feature`, and in any other the error that `$form` needs it.
macro_rules! needs {
    ($feature:literal, $form:literal, $value:expr) => {{
        #[cfg(feature = $feature)]
        let outcome: $crate::limits::Result<_> = Ok($value);
        #[cfg(not(feature = $feature))]
        let outcome = Err($crate::limits::Fault::Malformed.error(concat!(
            $form,
            " needs exactwalk built with the `",
            $feature,
            "` feature"
        )));
        outcome
    }};
}
pub(super) use needs;
