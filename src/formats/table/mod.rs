//! Tables of separated cells, for maps and weights alike.
//!
//! The first lines are held while the layout is worked out from them. The rest stream through a
//! line at a time.

mod decimal_marks;
pub(super) mod fields;
mod rows;

use std::io::BufRead;

use self::rows::Rows;
use super::{
    intake::Intake,
    layout::{Empties, Sample, TableLayout, declared_separator},
    lines::{Line, Lines, is_fence},
    options::Options,
    remarks::{Notes, no_rows},
    sink::{Shape, Sink},
};
use crate::limits::Result;

/// The sample ends at this many lines, or at this many bytes once it has the fewest lines.
const MOST_SAMPLE_LINES: usize = 100;
const MOST_SAMPLE_BYTES: usize = 1 << 18;
const FEWEST_SAMPLE_LINES: usize = 6;

/// Gives `intake` the cells of the table in `stream`.
pub(super) fn read(
    stream: impl BufRead,
    empties: Empties,
    intake: &mut Intake<impl Sink>,
) -> Result<Shape> {
    let empties = if intake.is_no_data(b"") { Empties::Cells } else { empties };
    let asides =
        Asides { has_comments: !intake.knows(b"#"), has_empty_rows: empties == Empties::Missing };
    let mut lines = Lines::new(stream);
    lines.keeps_tabs = !asides.has_empty_rows;
    let sample = Sample::take(&mut lines, intake.options, asides, &mut intake.notes)?;
    let layout = TableLayout::of(&sample, empties, intake)?;
    let first_rows = sample.lines.into_iter().skip(layout.headings);
    let mut rows = Rows::new(layout, intake.options)?;
    for line in first_rows {
        rows.read(&line, intake)?;
    }
    while let Some(line) = lines.next_filled()? {
        if !asides.skips(line, &mut intake.notes) {
            rows.read(line, intake)?;
        }
    }
    rows.finish(&mut intake.notes)
}

/// Tells the lines that are no part of a table wherever they stand.
#[derive(Clone, Copy)]
struct Asides {
    has_comments: bool,
    has_empty_rows: bool,
}

impl Asides {
    #[inline]
    fn skips(self, line: &Line<Vec<u8>>, notes: &mut Notes) -> bool {
        let what = match line.text.trim_ascii() {
            [b'0'..=b'9', ..] => return false,
            [b'#'] | [b'#', b' ', ..] if self.has_comments => "a comment",
            text if is_fence(text) => "a code fence",
            text if self.has_empty_rows && is_bare_separators(text) => "an empty row",
            _ => return false,
        };
        notes.skipped(line.number, what, &line.text);
        true
    }
}

fn is_bare_separators(text: &[u8]) -> bool {
    text.iter().any(|byte| b",;".contains(byte))
        && text.iter().all(|byte| b",;\" \t".contains(byte))
}

impl Sample {
    fn take(
        lines: &mut Lines<impl BufRead>,
        options: Options,
        asides: Asides,
        notes: &mut Notes,
    ) -> Result<Sample> {
        let mut sample = Sample { lines: Vec::new(), skipped: None, separator: None };
        while !sample.is_full()
            && let Some(line) = lines.next_filled()?
        {
            let line = Line { number: line.number, text: std::mem::take(&mut line.text) };
            if let Some(mark) = declared_separator(&line.text).filter(|_| line.number == 1) {
                notes.skipped(1, "the separator's name", &line.text);
                sample.separator = Some(mark);
            } else if options.skips_line(line.number) {
                notes.skipped(line.number, "asked", &line.text);
                sample.skipped = Some(line);
            } else if !asides.skips(&line, notes) {
                sample.lines.push(line);
            }
        }
        if sample.lines.is_empty() { Err(no_rows()) } else { Ok(sample) }
    }

    fn is_full(&self) -> bool {
        let bytes: usize = self.lines.iter().map(|line| line.text.len()).sum();
        self.lines.len()
            >= if bytes < MOST_SAMPLE_BYTES { MOST_SAMPLE_LINES } else { FEWEST_SAMPLE_LINES }
    }
}
