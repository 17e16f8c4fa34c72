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
    limits::{Place, Result},
    text::quoted,
};

const SEMICOLON: Separator = Separator::Char(';');
const TAB: Separator = Separator::Char('\t');

/// Holds a table to one decimal mark.
#[derive(Debug)]
pub(super) struct DecimalMarks {
    separator: Separator,
    uses_points: Option<bool>,
    /// In lands that do not put commas between cells, 1.600 is a whole number. This holds until a
    /// point shows itself to be a decimal one, or the caller names the separator.
    doubts_points: bool,
    doubtful_points: usize,
    /// The first number with such a point, and its place.
    first_doubt: Option<(Vec<u8>, Place)>,
}

impl DecimalMarks {
    pub(super) fn new(separator: Separator, is_named: bool) -> DecimalMarks {
        let doubts_points = matches!(separator, SEMICOLON | TAB | Separator::Spaces) && !is_named;
        let (uses_points, doubtful_points, first_doubt) = (None, 0, None);
        DecimalMarks { separator, uses_points, doubts_points, doubtful_points, first_doubt }
    }

    /// Gives `intake` the cell `text`, which is not digits alone, with a point for its decimal mark.
    pub(super) fn pass_on(
        &mut self,
        text: &[u8],
        place: Place,
        intake: &mut Intake<impl Sink>,
    ) -> Result<(), Flaw> {
        let with_point = (self.separator != Separator::Spaces).then(|| with_point(text)).flatten();
        if with_point.is_some() && self.separator != SEMICOLON && could_be_thousands(text) {
            return Err(TwoWays::ThousandsOrDecimals(text).on(place.line()));
        }
        intake.other(with_point.as_deref().unwrap_or(text))?;
        intake.sink.stood_at(|| place);
        let has_point = text.len() > 1 && text.contains(&b'.');
        if has_point {
            self.doubts_points &= could_be_thousands(text);
            self.doubtful_points += 1;
            self.first_doubt.get_or_insert_with(|| (text.to_vec(), place));
        }
        if (has_point || with_point.is_some())
            && *self.uses_points.get_or_insert(has_point) != has_point
        {
            return Err(TwoWays::MixedMarks(text).on(place.line()));
        }
        Ok(())
    }

    /// Refuses or notes a table of so many `cells`, if every point in it could mark thousands.
    ///
    /// Where all cells have one, the two readings differ only in their unit, and so split alike.
    /// Spaces come from programs, which seldom mark thousands, so there a caller who `rounds` decides.
    pub(super) fn finish(self, cells: usize, rounds: bool, notes: &mut Notes) -> Result<()> {
        let doubt = self.first_doubt.filter(|_| self.doubts_points);
        let Some((text, place)) = doubt else { return Ok(()) };
        let (is_mixed, is_spaced) =
            (self.doubtful_points < cells, self.separator == Separator::Spaces);
        if is_mixed && !(is_spaced && rounds) {
            return Err(TwoWays::PointInNumber(&text, self.separator)
                .on(place.line())
                .placed(place));
        } else if is_mixed || !is_spaced {
            notes.add(format!(
                "read the point in numbers such as {} as a decimal mark; if it marks thousands, \
                 leave it out",
                quoted(text)
            ));
        }
        Ok(())
    }
}

/// Whether a number has one to three digits, a mark, and three more.
fn could_be_thousands(number: &[u8]) -> bool {
    number.len() <= 7 && matches!(number, [b'1'..=b'9', .., b'.' | b',', _, b'0'..=b'9', _])
}
