//! A line above a grid that gives its size, as contest inputs have.

use super::cases::TwoWays;
use crate::{
    formats::{remarks::Flaw, sink::Shape},
    limits::Result,
};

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
}

/// What the top of a text says about its size, which can be checked only once all is read.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sizes {
    /// A heading that must be the size.
    pub(super) stated: Option<SizeLine>,
    /// A first row that must not be the size of the other rows too.
    pub(super) or_row: Option<SizeLine>,
    /// Whether the heading cannot be a damaged row, and so may hold other numbers than the size.
    pub(super) is_above_art: bool,
}

impl Sizes {
    pub(crate) fn check(self, shape: Shape) -> Result<()> {
        let Shape { rows, cols } = shape;
        let is_wrong = |size: &SizeLine| match size.cols.map(|second| [size.rows, second]) {
            // Contests also give `cols rows`, or `n k`. Just one side right means that cells are lost.
            Some(both) if self.is_above_art => both.contains(&rows) != both.contains(&cols),
            _ => size.rows != rows || !size.has_width(cols),
        };
        if let Some(SizeLine { line, .. }) = self.stated.filter(is_wrong) {
            let flaw = Flaw::malformed(format!(
                "this line is neither a full row nor the size of the {rows}x{cols} grid below it \
                 (rows come first)"
            ));
            return Err(flaw.or_heading(line).at(line, 1));
        }
        let doubt = self.or_row.filter(|it| it.rows == rows - 1 && it.has_width(cols));
        doubt.map_or(Ok(()), |size| Err(TwoWays::SizeOrRow(shape).at(size.line, 1)))
    }
}
