//! Tables of separated cells, for maps and weights alike.
//!
//! The first lines are held while the separator and the layout are worked out from them. The
//! rest stream through a line at a time.

mod decimal_marks;
mod fields;
mod labels;
mod layout;
mod outline;
mod plain;
mod rows;
mod separators;

use std::io::BufRead;

use self::{
    fields::Splitter,
    layout::{Layout, Survey},
    outline::Outline,
    rows::Rows,
};
use super::{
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

/// Gives `sink` the cells of the table in `stream`.
pub(super) fn read(
    stream: impl BufRead,
    options: Options,
    sink: &mut impl Sink,
    notes: &mut Notes,
) -> Result<Shape> {
    let mut lines = Lines::new(stream);
    let asides = Asides { has_comments: !sink.knows(b"#") };
    let sample = Sample::take(&mut lines, options, asides, notes)?;
    let skip_cols = options.skip_cols.unwrap_or(0);
    let separator =
        options.separator.map_or_else(|| separators::choose(&sample.lines, skip_cols, sink), Ok)?;
    let mut splitter = Splitter::new(separator);
    let layout = sample.layout(&mut splitter, options, sink, notes)?;
    let first_rows = sample.lines.into_iter().skip(layout.headings);
    let mut rows = Rows::new(splitter, layout, options)?;
    for line in first_rows {
        rows.read(&line, sink)?;
    }
    while let Some(line) = lines.next_filled()? {
        if !asides.skips(line, notes) {
            rows.read(line, sink)?;
        }
    }
    rows.finish(notes)
}

/// Tells the lines that are no part of a table wherever they stand.
#[derive(Clone, Copy)]
struct Asides {
    has_comments: bool,
}

impl Asides {
    #[inline]
    fn skips(self, line: &Line<Vec<u8>>, notes: &mut Notes) -> bool {
        let what = match line.text.trim_ascii() {
            [b'0'..=b'9', ..] => return false,
            [b'#'] | [b'#', b' ', ..] if self.has_comments => "a comment",
            text if is_fence(text) => "a code fence",
            text if is_bare_separators(text) => "an empty row",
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

/// The first lines of a table. There is at least one.
struct Sample {
    lines: Vec<Line<Vec<u8>>>,
    /// The last line that the caller had skipped.
    skipped: Option<Line<Vec<u8>>>,
}

impl Sample {
    fn take(
        lines: &mut Lines<impl BufRead>,
        options: Options,
        asides: Asides,
        notes: &mut Notes,
    ) -> Result<Sample> {
        let mut sample = Sample { lines: Vec::new(), skipped: None };
        while !sample.is_full()
            && let Some(line) = lines.next_filled()?
        {
            let line = Line { number: line.number, text: std::mem::take(&mut line.text) };
            if options.skips_line(line.number) {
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

    fn layout(
        &self,
        splitter: &mut Splitter,
        options: Options,
        sink: &impl Sink,
        notes: &mut Notes,
    ) -> Result<Layout> {
        let separator = splitter.separator();
        let mut outline = |line| Outline::new(line, splitter, options.skip_cols.unwrap_or(0), sink);
        let skipped = self.skipped.as_ref().map(&mut outline);
        let lines: Vec<_> = self.lines.iter().map(outline).collect();
        let takes_any_word = sink.takes_any_word();
        Survey { lines: &lines, skipped: skipped.as_ref(), options, separator, takes_any_word }
            .layout(notes)
    }
}
