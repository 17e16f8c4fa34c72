//! Reads a table's rows, once their layout is known.

use super::{decimal_marks::DecimalMarks, fields::Splitter};
use crate::{
    formats::{
        decimal::plain_whole,
        intake::Intake,
        layout::{TableLayout, TwoWays, is_total},
        lines::Line,
        options::{Options, Separator},
        remarks::{Flaw, Notes},
        sink::{Shape, Sink},
    },
    limits::{Error, Fault, Place, Result, Setting, cells_in_grid, hinted},
    text::counted,
};

pub(super) struct Rows {
    splitter: Splitter,
    marks: DecimalMarks,
    layout: TableLayout,
    options: Options,
    count: usize,
}

impl Rows {
    pub(super) fn new(layout: TableLayout, options: Options) -> Result<Rows> {
        if layout.labels > 0 && layout.labels >= layout.width {
            let width = counted(layout.width, "column");
            return Err(
                Fault::Malformed.error(hinted!("{} leaves none of the {width}", Setting::SkipCols))
            );
        }
        let marks = DecimalMarks::new(layout.separator, options.separator.is_some());
        Ok(Rows { splitter: Splitter::new(layout.separator), marks, layout, options, count: 0 })
    }

    #[inline]
    pub(super) fn read(
        &mut self,
        line: &Line<Vec<u8>>,
        intake: &mut Intake<impl Sink>,
    ) -> Result<()> {
        let TableLayout { labels, width, .. } = self.layout;
        self.count += 1;
        cells_in_grid(self.count, (width - labels).max(1))?;
        let (mut column, mut first_extra) = (0, None);
        let outcome = self.splitter.try_split(&line.text, |text| {
            column += 1;
            match plain_whole(text) {
                _ if column <= labels && self.options.skip_cols.is_none() && is_total(text) => {
                    Err(TwoWays::SumsRow(text, labels).on(line.number))
                }
                _ if column <= labels || column > width => {
                    first_extra =
                        first_extra.or((column > width && !text.is_empty()).then_some(column));
                    Ok(())
                }
                Some(value) => intake.whole(value),
                None => self.marks.pass_on(text, Place::new(line.number, column as u64), intake),
            }
        });
        outcome.map_err(|flaw| self.explain(flaw, line, column))?;
        let Some(at) = first_extra.or((column < width).then_some(column + 1)) else {
            return Ok(());
        };
        Err(self.explain(Flaw::ragged(column.saturating_sub(labels), width - labels), line, at))
    }

    /// Places `flaw`, and adds what would help if the line was misjudged.
    #[cold]
    fn explain(&self, flaw: Flaw, line: &Line<Vec<u8>>, column: usize) -> Error {
        let (separator, width) = (self.splitter.separator(), self.layout.width);
        let is_first = self.count == 1;
        let has_tab_run = memchr::memmem::find(&line.text, b"\t\t").is_some();
        let flaw = if !flaw.is_malformed() {
            flaw
        } else if memchr::memchr_iter(b'"', &line.text).count() % 2 == 1 {
            flaw.hint("a quote on this line is unmatched, and a field cannot span lines")
        } else if separator == Separator::Char('\t') && has_tab_run {
            flaw.hint(hinted!(
                "if the tabs only align the columns, use {}",
                Setting::Separator.to("space")
            ))
        } else if is_first && width == 1 && self.options.separator.is_none() {
            flaw.or_heading(line.number)
                .hint(hinted!("if it holds several cells, name their {}", Setting::Separator))
        } else if is_first && column == 1 && width > 1 {
            let (heading, labels) = (Setting::SkipRows.to(line.number), Setting::SkipCols.to(1));
            flaw.or_heading(line.number).hint(hinted!(
                "if column 1 holds row labels, use {}; if both, use {} {}",
                labels.clone(),
                heading,
                labels
            ))
        } else if is_first && !self.layout.has_names {
            flaw.or_heading(line.number)
        } else {
            flaw
        };
        flaw.at(line.number, column)
    }

    pub(super) fn finish(self, notes: &mut Notes) -> Result<Shape> {
        let shape = Shape { rows: self.count, cols: self.layout.width - self.layout.labels };
        self.layout.sizes.check(shape)?;
        self.marks.finish(shape.rows * shape.cols, self.options.rounds, notes)?;
        Ok(shape)
    }
}
