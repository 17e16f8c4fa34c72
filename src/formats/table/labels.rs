//! Row labels, which the line of names above a table betrays by its corner.

use std::collections::HashSet;

use super::outline::Outline;
use crate::{
    formats::{
        decimal::plain_whole,
        options::Separator,
        remarks::{Flaw, Notes, counted},
    },
    limits::Result,
    text::quoted,
};

/// Names of a first column that suggest labels even where it holds numbers.
const LABEL_NAMES: [&str; 10] =
    ["id", "idx", "index", "row", "label", "name", "year", "no", "#", "unnamed: 0"];

/// Whether a row or a column with this name is likely to hold the sums of the others.
pub(super) fn is_total(name: &[u8]) -> bool {
    let names = ["total", "totals", "grand total", "sum", "all"];
    names.iter().any(|total| name.eq_ignore_ascii_case(total.as_bytes()))
}

/// The first fields of the first rows, which may be labels.
pub(super) struct FirstColumn<'a> {
    /// There is at least one.
    pub(super) rows: &'a [Outline<'a>],
    pub(super) width: usize,
    pub(super) separator: Separator,
}

impl FirstColumn<'_> {
    /// Whether `line`, above these rows, names the columns with numbers after an empty corner.
    ///
    /// It could as well be a row that lacks its first cell, so the numbers must look like labels.
    pub(super) fn is_under_numbers(&self, line: &Outline<'_>, are_labels: bool) -> Result<bool> {
        let has_corner = line.corner > 0 && line.width == self.width;
        if line.cells == 0 || !(has_corner || self.is_set_in(line)) || self.has_gaps() {
            return Ok(false);
        }
        let (has_rows, has_cols) = (self.rows.len() > 1, line.cells > 1);
        let is_sure = match (line.counts_from, self.counts_from()) {
            _ if (has_corner && are_labels) || self.is_words() || line.words > line.cells => true,
            (Some(0), Some(0)) => true,
            (Some(0), Some(_)) => has_rows,
            (Some(0), None) => has_corner && has_cols && self.is_like_keys(),
            (Some(1), Some(1)) => has_cols,
            (_, Some(0)) => self.rows.len() > 3 || (has_rows && has_cols && line.rises),
            _ => false,
        };
        if is_sure || !has_corner {
            return Ok(is_sure);
        }
        Err(Flaw::ambiguous(format!(
            "this cell is empty: either the row lacks a value, or the line holds column names \
             above row labels (use --skip-rows {} --skip-cols {})",
            line.number, line.corner
        ))
        .at(line.number, 1))
    }

    /// How many columns hold labels, going by the line of `names` above them.
    pub(super) fn labels(&self, names: Option<&Outline<'_>>, notes: &mut Notes) -> Result<usize> {
        let labels = match names {
            _ if self.width < 2 => return Ok(0),
            Some(names) if names.width == self.width && names.corner > 0 => names.corner,
            Some(names) if names.width == self.width => self.is_labels_under_name(names)?.into(),
            Some(names) if names.width + 1 == self.width => self.is_unnamed_labels(names)?.into(),
            _ => 0,
        };
        if labels > 0 {
            notes.add(format!("skipped {} of row labels", counted(labels, "column")));
        } else if self.may_number_the_rows(names.is_some()) {
            notes.add("read the first column as cells; if it numbers the rows, use --skip-cols 1");
        }
        Ok(labels)
    }

    fn may_number_the_rows(&self, has_heading: bool) -> bool {
        if has_heading { self.counts_through(3) } else { self.is_serial() && self.rows.len() > 3 }
    }

    fn is_labels_under_name(&self, names: &Outline<'_>) -> Result<bool> {
        let is_label_name = |name: &&str| names.first.eq_ignore_ascii_case(name.as_bytes());
        // In a grid that counts up both ways, the first column is like any other.
        let is_index = self.counts_through(4) && self.rows[0].counts_from.is_none();
        self.decide(names, self.is_words(), is_index || LABEL_NAMES.iter().any(is_label_name))
    }

    /// With one name too few, `names` is either a title or what pandas prints and R writes.
    fn is_unnamed_labels(&self, names: &Outline<'_>) -> Result<bool> {
        let (is_set_in, is_serial) = (self.is_set_in(names), self.is_serial());
        let is_quoted = names.text[0] == b'"' && self.rows[0].text[0] == b'"';
        let is_list = names.width > 1 && self.separator != Separator::Spaces;
        let is_sure =
            self.is_words() || (is_serial && (is_set_in || (is_quoted && names.width > 1)));
        let counts = is_serial || self.counts_through(4);
        self.decide(names, is_sure, is_set_in || (counts && (is_list || is_quoted)))
    }

    fn decide(&self, names: &Outline<'_>, is_sure: bool, is_likely: bool) -> Result<bool> {
        if is_sure || !is_likely {
            return Ok(is_sure);
        }
        Err(Flaw::ambiguous(format!(
            "under the heading {}, the first column could hold row labels (use --skip-cols 1) or \
             cells (use --skip-cols 0)",
            quoted(names.text)
        ))
        .at(self.rows[0].number, 1))
    }

    fn is_set_in(&self, line: &Outline<'_>) -> bool {
        line.is_set_in_above(&self.rows[0], self.width)
    }

    fn is_words(&self) -> bool {
        self.rows.iter().all(|row| row.starts_with_word)
    }

    fn has_gaps(&self) -> bool {
        self.rows.iter().any(|row| row.corner > 0)
    }

    /// Whether the fields all differ, and are more than the 0 and 1 of a map.
    fn is_like_keys(&self) -> bool {
        let keys: HashSet<_> = self.rows.iter().map(|row| &row.first[..]).collect();
        keys.len() == self.rows.len() && keys.iter().any(|key| !matches!(key, [b'0' | b'1']))
    }

    fn is_serial(&self) -> bool {
        matches!(self.counts_from(), Some(0 | 1))
    }

    /// Whether there are at least this many `rows`, and they count up by one from any start.
    fn counts_through(&self, rows: usize) -> bool {
        self.rows.len() >= rows && self.counts_from().is_some()
    }

    /// The first of the fields, if they count up by one.
    fn counts_from(&self) -> Option<u64> {
        let start = plain_whole(&self.rows[0].first)?;
        let counted = (0..self.rows.len() as u64).map(|step| start.checked_add(step));
        self.rows.iter().map(|row| plain_whole(&row.first)).eq(counted).then_some(start)
    }
}
