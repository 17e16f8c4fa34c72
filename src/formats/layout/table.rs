//! Finds where a table's cells begin, below its headings and right of its labels.

use super::{
    cases::TwoWays,
    outline::{Empties, Outline, counts_from, is_total},
    points::are_points,
    separators,
    size_line::{SizeLine, Sizes},
};
use crate::{
    formats::{
        decimal::{plain_whole, truth},
        intake::Intake,
        lines::{Line, words},
        options::{Options, Separator},
        remarks::Notes,
        sink::Sink,
        table::fields::Splitter,
    },
    limits::{Result, Setting, hinted},
    text::counted,
};

/// The years that tables of records and forecasts span.
const YEARS: std::ops::RangeInclusive<u64> = 1800..=2100;

/// The first lines of a table. There is at least one.
pub(crate) struct Sample {
    pub(crate) lines: Vec<Line<Vec<u8>>>,
    /// The last line that the caller had skipped.
    pub(crate) skipped: Option<Line<Vec<u8>>>,
    /// The separator, if the first line declares it.
    pub(crate) separator: Option<char>,
}

#[derive(Debug)]
pub(crate) struct TableLayout {
    pub(crate) separator: Separator,
    /// How many of the lines that were looked at stand above the first row.
    pub(crate) headings: usize,
    /// The fields before the first cell of a row.
    pub(crate) labels: usize,
    /// The fields in a row, labels included.
    pub(crate) width: usize,
    /// Whether a heading names the columns.
    pub(crate) has_names: bool,
    pub(crate) sizes: Sizes,
}

/// The top of a table, and what is known about it so far.
#[derive(Clone, Copy)]
pub(super) struct Survey<'a> {
    /// The lines below the headings that have been passed. There is at least one.
    pub(super) rows: &'a [Outline<'a>],
    pub(super) width: usize,
    pub(super) options: Options,
    pub(super) empties: Empties,
    separator: Separator,
    pub(super) sizes: Sizes,
}

impl TableLayout {
    pub(crate) fn of(
        sample: &Sample,
        empties: Empties,
        intake: &mut Intake<impl Sink>,
    ) -> Result<TableLayout> {
        // Above or beside numbers, `True` and `False` are names.
        let last = sample.lines.last().map_or(&[][..], |line| &line.text);
        let mut ends = last.rsplit(|byte| !byte.is_ascii_alphanumeric());
        let end = ends.find(|it| truth(it).is_some() || plain_whole(it).is_some());
        intake.reads_truths = end.and_then(truth).is_some();
        let (options, skip_cols) = (intake.options, intake.options.skip_cols.unwrap_or(0));
        let separator = match options.separator.or(sample.separator.map(Separator::Char)) {
            Some(separator) => separator,
            None => separators::choose(&sample.lines, skip_cols, empties, intake)?,
        };
        let mut splitter = Splitter::new(separator);
        let outline = |line| Outline::new(line, &mut splitter, skip_cols, empties, intake);
        let lines: Vec<_> = sample.skipped.iter().chain(&sample.lines).map(outline).collect();
        let (skipped, rows) = lines.split_at(sample.skipped.iter().len());
        let (width, sizes, notes) = (usual_width(rows), Sizes::default(), &mut intake.notes);
        let mut survey = Survey { rows, width, options, empties, separator, sizes };
        let names = match options.skip_rows {
            Some(_) => skipped.first(),
            None => survey.pass_headings(intake.sink.takes_any_word(), notes)?,
        };
        let has_names = survey.read_names(names, notes)?;
        if empties == Empties::CellsOrEnds && !has_names && survey.sizes.stated.is_none() {
            let last = survey.rows[0].fields;
            return Err(TwoWays::EndsOrCells(separator).at(survey.rows[0].number, last));
        }
        let labels = options.skip_cols.map_or_else(|| survey.find_labels(names, notes), Ok)?;
        if options.separator.is_none() && labels == 0 {
            survey.ensure_zeros_are_padding()?;
        }
        let (Survey { width, sizes, .. }, headings) = (survey, rows.len() - survey.rows.len());
        Ok(TableLayout { separator, headings, labels, width, has_names, sizes })
    }
}

impl<'a> Survey<'a> {
    /// Passes the size, titles and column names, and returns the last that is not the size.
    fn pass_headings(
        &mut self,
        any_word: bool,
        notes: &mut Notes,
    ) -> Result<Option<&'a Outline<'a>>> {
        let mut names = None;
        while let [line, rows @ ..] = self.rows
            && let Some(next) = rows.first()
        {
            let is_numbers = Survey { rows, ..*self }.is_under_numbers(line)?;
            let size = size_above(line, next, self.width);
            let what = if size.is_some() && self.sizes.stated.is_none() && !is_numbers {
                self.sizes.stated = size;
                "the size"
            } else if !is_numbers && !self.is_words(line, names) {
                break;
            } else if !is_numbers && any_word && line.width == self.width && line.corner == 0 {
                return Err(TwoWays::NamesOrRow("words").at(line.number, 1));
            } else {
                names = Some(line);
                if is_numbers || self.is_filled_by(line) { "column names" } else { "a heading" }
            };
            notes.skipped(line.number, what, line.text);
            self.rows = rows;
        }
        match names {
            Some(title) if title.width < self.width && self.rows[0].is_empty() => {
                Err(TwoWays::GapOrRow.at(self.rows[0].number, 1))
            }
            _ => Ok(names),
        }
    }

    /// Settles the width, and returns whether `names` has one for each column.
    fn read_names(&mut self, names: Option<&Outline<'_>>, notes: &mut Notes) -> Result<bool> {
        let (top, names) = (&self.rows[0], names.filter(|it| it.fields == self.rows[0].fields));
        // A column that has a name is part of the grid, even if it is empty.
        self.width = self.width.max(names.map_or(0, |names| names.width));
        let names = names.filter(|names| self.is_filled_by(names));
        match names {
            _ if self.options.skip_rows.is_some() => {}
            Some(it) if it.words + it.cells > 2 && is_total(&it.last_word) => {
                return Err(TwoWays::SumsColumn(&it.last_word).at(it.number, it.width));
            }
            Some(_) => {}
            None => {
                self.ensure_not_default_names(notes)?;
                self.sizes.or_row =
                    top.size().filter(|_| self.sizes.stated.is_none() && top.corner == 0);
            }
        }
        if self.rows.iter().all(|row| row.fields > self.width) {
            notes.add("ignored the empty field that ends each row");
        }
        Ok(names.is_some())
    }

    fn find_labels(&self, names: Option<&Outline<'_>>, notes: &mut Notes) -> Result<usize> {
        let labels = self.labels(names);
        if are_points(self.rows, names, *labels.as_ref().unwrap_or(&0)) {
            return Err(TwoWays::PointsOrCells.at(self.rows[0].number, 1));
        }
        let labels = labels?;
        if labels > 0 {
            notes.add(format!("skipped {} of row labels", counted(labels, "column")));
        }
        Ok(labels)
    }

    pub(super) fn is_spaced(&self) -> bool {
        self.separator == Separator::Spaces
    }

    /// Between spaces, a title may have a word for each column by chance.
    fn is_filled_by(&self, line: &Outline<'_>) -> bool {
        line.width == self.width && !self.is_spaced()
    }

    /// Whether `line` is a title or column names, rather than a row with a damaged cell. Units or a
    /// rule may stand below the names that are `above` it.
    fn is_words(&self, line: &Outline<'_>, above: Option<&Outline<'_>>) -> bool {
        match self.width {
            _ if line.is_lettered() && line.words > 0 => true,
            1 => line.cells == 0 && !words(line.text).any(|word| word[0].is_ascii_digit()),
            width if line.width != width => !line.is_mostly_cells(),
            width if line.is_signs() && above.is_none_or(|it| it.width != width) => false,
            _ if self.is_spaced() || line.corner > 0 => line.cells < line.words,
            _ => line.cells == 0,
        }
    }

    /// Columns are named `0,1,2`, `A,B` or by years, any of which can be a row as well.
    fn ensure_not_default_names(&self, notes: &mut Notes) -> Result<()> {
        let [first, _, ..] = self.rows else { return Ok(()) };
        if first.text == b"0" && first.number == 1 {
            notes.add(hinted!(
                "read line 1 as a cell; if it is the column name that pandas writes, use {}",
                Setting::SkipRows.to(1)
            ));
        }
        let is_year = |field: Option<u64>| field.is_some_and(|it| YEARS.contains(&it));
        let are_years = first.cells > 1
            && first.wholes().all(is_year)
            && (first.wholes().is_sorted_by(|a, b| a < b)
                || first.wholes().is_sorted_by(|a, b| a > b))
            && !self.rows[1..].iter().all(|row| row.wholes().all(is_year));
        let what = match counts_from(first.wholes()) {
            _ if are_years => "years",
            _ if first.cells < 2 || !matches!(self.separator, Separator::Char(_)) => return Ok(()),
            Some(0) => "numbers, as pandas writes them,",
            _ if first.is_lettered() => "letters",
            _ => return Ok(()),
        };
        Err(TwoWays::NamesOrRow(what).at(first.number, 1))
    }

    /// A leading zero betrays digits that are cells of their own, or a comma inside a number.
    fn ensure_zeros_are_padding(&self) -> Result<()> {
        let rows = self.rows;
        let is_padded =
            |field: &Vec<u8>| matches!(field[..], [b'0', _, ..]) && plain_whole(field).is_some();
        let padded = |row: &Outline<'_>| {
            Some((row.number, row.corner + row.head.iter().position(is_padded)? + 1))
        };
        let Some((line, column)) = rows.iter().find_map(padded) else { return Ok(()) };
        let is_even =
            rows.iter().flat_map(|row| &row.head).all(|field| field.len() == rows[0].first.len());
        let follows_comma =
            self.separator == Separator::Char(',') && !rows.iter().any(|row| is_padded(&row.first));
        match is_even {
            true if self.width == 1 => Err(TwoWays::DigitsOrNumber.at(line, column)),
            false if follows_comma => Err(TwoWays::CommaInNumber.at(line, column)),
            _ => Ok(()),
        }
    }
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
