//! Decimal commas, and marks between thousands that must not be taken for decimal ones.

use crate::{
    formats::{
        decimal::with_point,
        intake::Intake,
        layout::TwoWays,
        options::Separator,
        remarks::{Flaw, Notes},
        sink::Sink,
    },
    limits::Result,
    text::quoted,
};

const SEMICOLON: Separator = Separator::Char(';');
const TAB: Separator = Separator::Char('\t');

/// Holds a table to one decimal mark.
#[derive(Debug)]
pub(super) struct DecimalMarks {
    separator: Separator,
    seen: Option<u8>,
    /// In lands that do not put commas between cells, 1.600 is a whole number. This holds until a
    /// point shows itself to be a decimal one, or the caller names the separator.
    doubts_points: bool,
    doubtful_points: usize,
    first_doubt: Option<Doubt>,
}

/// A number whose point could mark thousands, and its place.
#[derive(Debug)]
struct Doubt {
    text: Vec<u8>,
    line: u64,
    column: usize,
}

impl DecimalMarks {
    pub(super) fn new(separator: Separator, is_named: bool) -> DecimalMarks {
        let doubts_points = matches!(separator, SEMICOLON | TAB | Separator::Spaces) && !is_named;
        DecimalMarks { separator, seen: None, doubts_points, doubtful_points: 0, first_doubt: None }
    }

    /// Gives `intake` the cell `text`, which is not digits alone, with a point for its decimal mark.
    pub(super) fn pass_on(
        &mut self,
        text: &[u8],
        line: u64,
        column: usize,
        intake: &mut Intake<impl Sink>,
    ) -> Result<(), Flaw> {
        let allows_comma = self.separator != Separator::Spaces;
        if !allows_comma && !self.doubts_points {
            return intake.other(text);
        }
        if allows_comma && let Some(number) = with_point(text) {
            self.see_comma(text, line)?;
            return intake.other(&number);
        }
        intake.other(text)?;
        if text.len() > 1 && text.contains(&b'.') {
            self.see_point(text, line, column)
        } else {
            Ok(())
        }
    }

    /// Refuses or notes a table of so many `cells`, if every point in it could mark thousands.
    ///
    /// Where all cells have one, the two readings differ only in their unit, and so split alike.
    /// Spaces come from programs, which seldom mark thousands, so there a caller who `rounds` decides.
    pub(super) fn finish(self, cells: usize, rounds: bool, notes: &mut Notes) -> Result<()> {
        let doubt = self.first_doubt.filter(|_| self.doubts_points);
        let Some(Doubt { text, line, column }) = doubt else { return Ok(()) };
        let (is_mixed, is_spaced) =
            (self.doubtful_points < cells, self.separator == Separator::Spaces);
        if is_mixed && !(is_spaced && rounds) {
            return Err(TwoWays::PointInNumber(&text, self.separator).at(line, column));
        } else if is_mixed || !is_spaced {
            notes.add(format!(
                "read the point in numbers such as {} as a decimal mark; if it marks thousands, \
                 leave it out",
                quoted(text)
            ));
        }
        Ok(())
    }

    fn see_comma(&mut self, text: &[u8], line: u64) -> Result<(), Flaw> {
        if self.separator != SEMICOLON && could_be_thousands(text) {
            return Err(TwoWays::ThousandsOrDecimals(text).on(line));
        }
        self.see(b',', text, line)
    }

    fn see_point(&mut self, text: &[u8], line: u64, column: usize) -> Result<(), Flaw> {
        self.doubts_points &= could_be_thousands(text);
        self.doubtful_points += 1;
        if self.doubts_points && self.first_doubt.is_none() {
            self.first_doubt = Some(Doubt { text: text.to_vec(), line, column });
        }
        self.see(b'.', text, line)
    }

    fn see(&mut self, mark: u8, text: &[u8], line: u64) -> Result<(), Flaw> {
        if *self.seen.get_or_insert(mark) == mark {
            return Ok(());
        }
        Err(TwoWays::MixedMarks(text).on(line))
    }
}

/// Whether a number has one to three digits, a mark, and three more.
fn could_be_thousands(number: &[u8]) -> bool {
    number.len() <= 7 && matches!(number, [b'1'..=b'9', .., b'.' | b',', _, b'0'..=b'9', _])
}
