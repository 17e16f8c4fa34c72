//! Tells the lines of spaces in text art that are rows of floor from those that are just empty.

use std::ops::RangeInclusive;

use super::{
    lines::Line,
    page::Page,
    remarks::{Flaw, Notes},
    size_line::SizeLine,
    spacing::Spacing,
};
use crate::limits::Result;

/// Which of the lines of spaces that reach the right edge are rows.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Floor {
    Nowhere,
    BetweenRows,
    Anywhere,
    /// The floor is drawn with something else, and nothing says how many rows there are.
    Unsettled,
}

pub(super) struct BlankLines {
    width: usize,
    /// From the first line that is not blank to the last.
    drawn: RangeInclusive<u64>,
    floor: Floor,
}

impl BlankLines {
    pub(super) fn new(
        page: Page<'_>,
        drawn: RangeInclusive<u64>,
        spacing: Spacing,
        size: Option<SizeLine>,
    ) -> BlankLines {
        let (width, floor) = match spacing {
            Spacing::Packed { width, is_floor: true } => (width, Floor::Anywhere),
            Spacing::Packed { width, is_floor: false } => (width, Floor::Unsettled),
            Spacing::Alternate { .. } => (page.width(), Floor::Anywhere),
            Spacing::Separated => (page.width(), Floor::Nowhere),
        };
        let mut blanks = BlankLines { width, drawn, floor };
        if let Some(size) = size.filter(|_| floor != Floor::Nowhere) {
            blanks.floor = blanks.floor_that_makes_up(size, page);
        }
        blanks
    }

    fn floor_that_makes_up(&self, size: SizeLine, page: Page<'_>) -> Floor {
        let is_inner_floor =
            |line: &Line<&str>| line.is_spaces(self.width) && self.drawn.contains(&line.number);
        match size.rows().saturating_sub(page.filled().count()) {
            0 => Floor::Nowhere,
            lacking if lacking == page.lines().filter(is_inner_floor).count() => Floor::BetweenRows,
            _ => Floor::Anywhere,
        }
    }

    /// Whether `blank` is a row. Unless that goes without saying, it is noted.
    pub(super) fn is_row(&self, blank: Line<&str>, notes: &mut Notes) -> Result<bool> {
        let (number, is_full) = (blank.number, blank.is_spaces(self.width));
        let (is_inner, is_exact) = (self.drawn.contains(&number), blank.text.len() == self.width);
        let is_row = match self.floor {
            _ if !is_full => false,
            Floor::Nowhere => false,
            Floor::Anywhere => true,
            Floor::Unsettled if is_inner != is_exact => return Err(floor_or_empty().at(number, 1)),
            Floor::BetweenRows | Floor::Unsettled => is_inner,
        };
        let is_usual = self.floor == Floor::Anywhere;
        if is_row && !(is_usual && is_inner) {
            notes.about_line(|| format!("read the spaces on line {number} as a row of floor"));
        } else if !is_row && (is_full || (is_inner && (is_usual || !blank.text.is_empty()))) {
            notes.skipped(number, "empty, not as a row of floor", blank.text);
        }
        Ok(is_row)
    }
}

fn floor_or_empty() -> Flaw {
    Flaw::ambiguous(
        "this line of spaces could be a row of floor (use --separator none) or an empty line \
         (delete it)",
    )
}
