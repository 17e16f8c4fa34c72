//! Finds where a table's cells begin, below its headings and right of its labels.

use super::{
    labels::{FirstColumn, is_total},
    outline::Outline,
};
use crate::{
    formats::{
        lines::words,
        options::{Options, Separator},
        remarks::{Flaw, Notes},
        size_line::SizeLine,
    },
    limits::{Error, Result},
    text::quoted,
};

#[derive(Debug, Default)]
pub(super) struct Layout {
    /// How many of the lines that were looked at stand above the first row.
    pub(super) headings: usize,
    /// The fields before the first cell of a row.
    pub(super) labels: usize,
    /// The fields in a row, labels included.
    pub(super) width: usize,
    /// Whether a heading names the columns.
    pub(super) has_names: bool,
    /// A heading that must be the size.
    pub(super) size: Option<SizeLine>,
    /// A first row that may turn out to be the size too.
    pub(super) size_or_row: Option<SizeLine>,
}

/// The top of a table, and what is already known about it.
pub(super) struct Survey<'a> {
    /// There is at least one.
    pub(super) lines: &'a [Outline<'a>],
    /// The last line that the caller had skipped.
    pub(super) skipped: Option<&'a Outline<'a>>,
    pub(super) options: Options,
    pub(super) separator: Separator,
    pub(super) takes_any_word: bool,
}

impl<'a> Survey<'a> {
    pub(super) fn layout(&self, notes: &mut Notes) -> Result<Layout> {
        let mut layout = Layout { width: usual_width(self.lines), ..Layout::default() };
        let names = match self.options.skip_rows {
            Some(_) => self.skipped,
            None => self.pass_headings(&mut layout, notes)?,
        };
        let rows = &self.lines[layout.headings..];
        if let Some(names) = names.filter(|names| names.fields == rows[0].fields) {
            // A column that has a name is part of the grid, even if it is empty.
            layout.width = layout.width.max(names.width);
            layout.has_names = self.fills_the_columns(names, layout.width);
        }
        if self.options.skip_rows.is_none() {
            match names.filter(|_| layout.has_names) {
                Some(names) => ensure_no_totals(names)?,
                None => {
                    self.ensure_not_default_names(rows, notes)?;
                    layout.size_or_row = rows[0].size().filter(|_| layout.size.is_none());
                }
            }
        }
        if rows.iter().all(|row| row.fields > layout.width) {
            notes.add("ignored the empty field that ends each row");
        }
        layout.labels = match self.options.skip_cols {
            Some(labels) => labels,
            None => self.first_column(rows, layout.width).labels(names, notes)?,
        };
        if self.options.separator.is_none() && layout.labels == 0 {
            self.ensure_zeros_are_padding(rows, layout.width)?;
        }
        Ok(layout)
    }

    /// Passes the size, titles and column names, and returns the last that is not the size.
    fn pass_headings(
        &self,
        layout: &mut Layout,
        notes: &mut Notes,
    ) -> Result<Option<&Outline<'a>>> {
        let are_labels = self.options.skip_cols.is_some_and(|labels| labels > 0);
        let (mut names, width) = (None, layout.width);
        while let [line, below @ ..] = &self.lines[layout.headings..]
            && let Some(next) = below.first()
        {
            let is_numbers = self.first_column(below, width).is_under_numbers(line, are_labels)?;
            let size = size_above(line, next, width);
            if size.is_some() && layout.size.is_none() && !is_numbers {
                layout.size = size;
                notes.skipped(line.number, "the size", line.text);
            } else if is_numbers || self.is_words(line, width)? {
                names = Some(line);
                let is_names = is_numbers || self.fills_the_columns(line, width);
                let what = if is_names { "column names" } else { "a heading" };
                notes.skipped(line.number, what, line.text);
            } else {
                break;
            }
            layout.headings += 1;
        }
        Ok(names)
    }

    fn first_column(&self, rows: &'a [Outline<'a>], width: usize) -> FirstColumn<'a> {
        FirstColumn { rows, width, separator: self.separator }
    }

    /// Between spaces, a title may have a word for each column by chance.
    fn fills_the_columns(&self, line: &Outline<'_>, width: usize) -> bool {
        line.width == width && self.separator != Separator::Spaces
    }

    /// Whether `line` is a title or column names, rather than a row with a damaged cell.
    fn is_words(&self, line: &Outline<'_>, width: usize) -> Result<bool> {
        let is_words = if line.is_lettered && line.words > 0 {
            true
        } else if width == 1 {
            line.cells == 0 && !words(line.text).any(|word| word[0].is_ascii_digit())
        } else if line.width != width {
            !line.is_mostly_cells()
        } else if self.separator == Separator::Spaces || line.corner > 0 {
            line.cells < line.words
        } else {
            line.cells == 0
        };
        if is_words && self.takes_any_word && line.width == width && line.corner == 0 {
            return Err(names_or_row(line, "these words could be column names"));
        }
        Ok(is_words)
    }

    /// Programs name columns `0,1,2` or `A,B`, either of which can be a row as well.
    fn ensure_not_default_names(&self, rows: &[Outline<'_>], notes: &mut Notes) -> Result<()> {
        let [first, _, ..] = rows else { return Ok(()) };
        if first.text == b"0" && first.number == 1 {
            notes.add("read line 1 as a cell; if it is the column name that pandas writes, use --skip-rows 1");
        }
        if first.cells < 2 || !matches!(self.separator, Separator::Char(_)) {
            Ok(())
        } else if first.counts_from == Some(0) {
            Err(names_or_row(first, "this line could be the column names that pandas writes"))
        } else if first.is_lettered {
            Err(names_or_row(first, "these letters could be column names"))
        } else {
            Ok(())
        }
    }

    /// A leading zero betrays digits that are cells of their own, or a comma inside a number.
    fn ensure_zeros_are_padding(&self, rows: &[Outline<'_>], width: usize) -> Result<()> {
        let Some((row, column)) = rows.iter().find_map(|row| Some((row, row.zero_padded?))) else {
            return Ok(());
        };
        let is_like_row =
            |other: &Outline<'_>| !other.has_uneven_fields && other.first.len() == row.first.len();
        let is_even = rows.iter().all(is_like_row);
        let follows_comma = self.separator == Separator::Char(',')
            && rows.iter().all(|row| row.zero_padded != Some(1));
        let readings = if width == 1 && is_even {
            "each digit could be a cell (use --separator none), or each line one number (use \
             --separator space)"
        } else if follows_comma && !is_even {
            "this number has a leading zero, so the comma before it could mark thousands or \
             decimals (write the numbers without it), or separate cells (use --separator ,)"
        } else {
            return Ok(());
        };
        Err(Flaw::ambiguous(readings).at(row.number, column))
    }
}

fn ensure_no_totals(names: &Outline<'_>) -> Result<()> {
    if names.words + names.cells < 3 || !is_total(&names.last_word) {
        return Ok(());
    }
    Err(Flaw::ambiguous(format!(
        "the column named {} could hold sums (remove it) or cells (use --skip-rows {})",
        quoted(&names.last_word),
        names.number
    ))
    .at(names.number, names.width))
}

fn names_or_row(line: &Outline<'_>, reading: &str) -> Error {
    Flaw::heading_or_row(line.number, reading, "the first row")
}

/// The width of most rows, so that an error points at the odd one even if that comes first.
fn usual_width(lines: &[Outline<'_>]) -> usize {
    let from_first_row = &lines[lines.iter().take_while(|line| !line.is_mostly_cells()).count()..];
    let mut rows: Vec<_> = from_first_row.iter().filter(|line| line.is_mostly_cells()).collect();
    if let [first, row, ..] = rows[..]
        && (size_above(first, &from_first_row[1], row.width).is_some()
            || first.is_set_in_above(row, row.width))
    {
        rows.remove(0);
    } else if rows.len() < 2 && lines.last().is_some_and(|last| !last.is_mostly_cells()) {
        // One cell beside a label is not "mostly cells".
        rows.extend(lines.last());
    }
    let alike = |fields| rows.iter().filter(move |row| row.fields == fields);
    let usual = rows.iter().rev().max_by_key(|row| alike(row.fields).count());
    usual.and_then(|usual| alike(usual.fields).map(|row| row.width).max()).unwrap_or(0)
}

/// The size that `line` gives, if it cannot be a row, not even one whose last cells are empty.
fn size_above(line: &Outline<'_>, next: &Outline<'_>, width: usize) -> Option<SizeLine> {
    let size = line.size()?;
    let is_as_wide = line.width == width || (line.fields == next.fields && next.is_mostly_cells());
    let is_size = if is_as_wide {
        line.has_foreign_number && size.has_width(width)
    } else {
        size.suits(width) || next.corner > 0 || !next.is_mostly_cells()
    };
    is_size.then_some(size)
}
