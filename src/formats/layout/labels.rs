//! Row labels, which the line of names above a table betrays by its corner.

use std::collections::HashSet;

use super::{
    cases::TwoWays,
    outline::{Empties, Outline, counts_from, is_among},
    table::Survey,
};
use crate::{formats::decimal::plain_whole, limits::Result};

/// Names of a first column that suggest labels even where it holds numbers.
const LABELS: &str = "id,idx,index,row,label,name,year,no,#,unnamed: 0";

impl Survey<'_> {
    /// Whether `line`, above the rows, names the columns with numbers after an empty corner.
    ///
    /// It could as well be a row that lacks its first cell, so the numbers must look like labels.
    pub(super) fn is_under_numbers(&self, line: &Outline<'_>) -> Result<bool> {
        let (rows, has_corner) = (self.rows, line.corner > 0 && line.width == self.width);
        let is_offset = has_corner || line.is_set_in_above(&rows[0], self.width);
        if line.cells == 0 || !is_offset || rows.iter().any(|row| row.corner > 0) {
            return Ok(false);
        }
        let (has_rows, has_cols) = (rows.len() > 1, line.cells > 1);
        let keys: HashSet<_> = rows.iter().map(|row| &row.first[..]).collect();
        let is_key = |key: &&[u8]| !matches!(key, [b'0' | b'1']);
        let rises = [None].into_iter().chain(line.wholes()).is_sorted_by(|a, b| a < b);
        let lacks_cell = has_corner && self.empties == Empties::Missing;
        let is_sure = match (counts_from(line.wholes()), self.counts_from()) {
            _ if lacks_cell && self.options.skip_cols > Some(0) => true,
            _ if self.starts_with_words() || line.words > line.cells => true,
            (Some(0), Some(start)) => start == 0 || has_rows,
            (Some(0), None) => {
                has_corner && has_cols && keys.len() == rows.len() && keys.iter().any(is_key)
            }
            (Some(1), Some(1)) => has_cols,
            (_, Some(0)) => rows.len() > 3 || (has_rows && has_cols && rises),
            _ => false,
        };
        if is_sure || !lacks_cell {
            return Ok(is_sure);
        }
        Err(TwoWays::CornerOrLostCell(line.corner).at(line.number, 1))
    }

    /// How many columns hold labels, going by any line of `names` above them.
    pub(super) fn labels(&self, names: Option<&Outline<'_>>) -> Result<usize> {
        let (top, rows) = (&self.rows[0], self.rows.len());
        let (is_serial, is_long) = (matches!(self.counts_from(), Some(0 | 1)), self.steps_evenly());
        // In a grid that counts up both ways, the first column is like any other.
        let stands_out = rows > 1 && counts_from(top.wholes()).is_none();
        let lacking = |names: &Outline<'_>| self.width.checked_sub(names.width);
        let (is_sure, is_likely) = match names.map(|names| (names, lacking(names))) {
            _ if self.width < 2 => return Ok(0),
            Some((names, Some(0))) if names.corner > 0 => return Ok(names.corner),
            Some((names, Some(0))) => {
                let names_corner = names.starts_with_word && names.cells > 1 && names.words == 1;
                let is_named = names_corner || is_among(LABELS, &names.first);
                (self.starts_with_words(), is_long && stands_out || is_named)
            }
            _ if self.sizes.stated.is_some_and(|size| size.has_width(self.width)) => return Ok(0),
            // With one name too few, it is either a title or what pandas prints and R writes.
            Some((names, Some(1))) => {
                let is_set_in = names.is_set_in_above(top, self.width);
                let is_quoted = names.text[0] == b'"' && top.text[0] == b'"';
                let is_list = names.width > 1 && (is_quoted || names.cells == 0 && stands_out);
                let is_names = is_set_in
                    || names.text == b"x"
                    || is_list && (is_quoted || !names.is_sentence());
                let is_hinted = is_quoted || is_list || names.width > 1 && !self.is_spaced();
                (
                    names.first == b"V1" || is_serial && is_names || self.starts_with_words(),
                    is_set_in || is_hinted && (is_serial || is_long),
                )
            }
            // A spreadsheet's rows may be numbered where its columns have no names.
            _ => (false, is_serial && is_long && stands_out && !self.is_spaced()),
        };
        if is_likely && !is_sure {
            return Err(TwoWays::LabelsOrCells.at(top.number, 1));
        }
        Ok(is_sure.into())
    }

    /// Whether the first column rises or falls evenly, for long enough to rule out chance.
    fn steps_evenly(&self) -> bool {
        let step = |pair: &[Outline<'_>]| Some(pair[1].value(0)? - pair[0].value(0)?);
        let steps: Option<Vec<f64>> = self.rows.windows(2).map(step).collect();
        // Coordinates such as 1/120 of a degree are printed rounded.
        let is_even = |steps: &[f64]| steps.iter().all(|it| (it / steps[0] - 1.0).abs() < 0.02);
        steps.is_some_and(|steps| steps.len() >= 3 && is_even(&steps))
    }

    fn starts_with_words(&self) -> bool {
        self.rows.iter().all(|row| row.starts_with_word)
    }

    fn counts_from(&self) -> Option<u64> {
        counts_from(self.rows.iter().map(|row| plain_whole(&row.first)))
    }
}
