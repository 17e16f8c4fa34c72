//! A line above a grid that gives its size, as contest inputs have.

use super::{remarks::Flaw, sink::Shape};
use crate::limits::Result;

const LONGEST: usize = 64;

/// A line that reads as `n` or as `rows cols`.
#[derive(Clone, Copy, Debug)]
pub(super) struct SizeLine {
    line: u64,
    rows: usize,
    cols: Option<usize>,
}

impl SizeLine {
    pub(super) fn parse(line: u64, text: &[u8]) -> Option<SizeLine> {
        let text = str::from_utf8(Some(text).filter(|text| text.len() <= LONGEST)?).ok()?;
        let side = |word: &str| word.parse().ok().filter(|_| !word.starts_with(['0', '+']));
        let words = text.split([' ', '\t', ',', ';', '"', 'x']).filter(|word| !word.is_empty());
        match words.map(side).collect::<Option<Vec<usize>>>()?[..] {
            _ if text.trim_matches('x') != text => None,
            [rows] => Some(SizeLine { line, rows, cols: None }),
            [rows, cols] => Some(SizeLine { line, rows, cols: Some(cols) }),
            _ => None,
        }
    }

    pub(super) fn rows(self) -> usize {
        self.rows
    }

    /// Whether it can be meant as the size of a grid this wide, be it right or wrong.
    pub(super) fn suits(self, width: usize) -> bool {
        self.cols.is_none_or(|cols| cols == width || (self.rows == width && width > 2))
    }

    pub(super) fn has_width(self, width: usize) -> bool {
        self.cols.unwrap_or(self.rows) == width
    }

    /// Fails unless the grid below the line has the size that it gives.
    pub(super) fn ensure_gives(self, below: Shape) -> Result<()> {
        if self.rows == below.rows && self.has_width(below.cols) {
            return Ok(());
        }
        let flaw = Flaw::malformed(format!(
            "this line is neither a full row nor the size of the {}x{} grid below it (rows come \
             first)",
            below.rows, below.cols
        ));
        Err(flaw.or_heading(self.line).at(self.line, 1))
    }

    /// Fails if the line, read as the first row of `grid`, is also the size of the other rows.
    pub(super) fn ensure_only_a_row(self, grid: Shape) -> Result<()> {
        let (line, Shape { rows, cols }) = (self.line, grid);
        if (self.rows, self.cols.unwrap_or(self.rows)) != (rows - 1, cols) {
            return Ok(());
        }
        let size = format!("this line could be the size of the {}x{cols} grid below it", rows - 1);
        Err(Flaw::heading_or_row(line, &size, &format!("the first row of a {rows}x{cols} grid")))
    }
}
