//! A map's text, which is held whole and read in several passes.

use std::collections::VecDeque;

use super::lines::{Line, is_fence, lines_of};

const MOST_LOWER_LINES: usize = 100;

/// The lines of a text between two lines, without code fences. It keeps nothing for each line.
#[derive(Clone, Copy)]
pub(super) struct Page<'a> {
    text: &'a str,
    above: u64,
    last: u64,
}

impl<'a> Page<'a> {
    pub(super) fn new(text: &'a str) -> Page<'a> {
        Page { text, above: 0, last: u64::MAX }
    }

    pub(super) fn below(self, line: u64) -> Page<'a> {
        Page { above: line, ..self }
    }

    pub(super) fn up_to(self, last: u64) -> Page<'a> {
        Page { last, ..self }
    }

    pub(super) fn shows(self, line: &Line<&str>) -> bool {
        line.number > self.above && line.number <= self.last && !is_fence(line.text.as_bytes())
    }

    pub(super) fn lines(self) -> impl Iterator<Item = Line<&'a str>> + Clone {
        lines_of(self.text).filter(move |line| self.shows(line)).map(unquoted)
    }

    /// The lines that are not blank.
    pub(super) fn filled(self) -> impl Iterator<Item = Line<&'a str>> {
        self.lines().filter(|line| !line.is_blank())
    }

    /// Filled lines from the lower half. Headings stand at the top, so these show best what the
    /// rows are like.
    pub(super) fn lower_lines(self) -> Vec<Line<&'a str>> {
        let mut lower = VecDeque::new();
        for (line, count) in self.filled().zip(1usize..) {
            lower.push_back(line);
            if lower.len() > count.div_ceil(2).min(MOST_LOWER_LINES) {
                lower.pop_front();
            }
        }
        lower.into()
    }
}

/// A spreadsheet may put quotes round a row of art that it holds in one cell.
fn unquoted(line: Line<&str>) -> Line<&str> {
    let inner = line.text.strip_prefix('"').and_then(|text| text.strip_suffix('"'));
    Line { text: inner.filter(|inner| !inner.contains('"')).unwrap_or(line.text), ..line }
}
