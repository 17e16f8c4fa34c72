//! The one table of texts that read two ways: both readings, and the setting that picks each.

use crate::{
    formats::{options, remarks::Flaw, sink::Shape},
    limits::{
        Error, Fault,
        Setting::{Separator, SkipCols, SkipRows},
        hinted,
    },
    text::quoted,
};

/// Those that hold bytes quote them.
pub(crate) enum TwoWays<'a> {
    /// With the line as a row, the grid has this shape.
    SizeOrRow(Shape),
    TitleOrFloor,
    FooterOrFloor,
    /// Such as "years".
    NamesOrRow(&'static str),
    GapOrRow,
    /// With so many empty fields.
    CornerOrLostCell(usize),
    LabelsOrCells,
    PointsOrCells,
    SumsColumn(&'a [u8]),
    SumsRow(&'a [u8], usize),
    DigitsOrNumber,
    CommaInNumber,
    SpaceInNumber(&'a [u8]),
    PointInNumber(&'a [u8], options::Separator),
    EndsOrCells(options::Separator),
    ThousandsOrDecimals(&'a [u8]),
    MixedMarks(&'a [u8]),
    SpacesBetween,
    /// So many start every row.
    SpacesBefore(usize),
    SpacesAfter,
    LineOfSpaces,
}

impl TwoWays<'_> {
    pub(crate) fn at(self, line: u64, column: usize) -> Error {
        self.on(line).at(line, column)
    }

    pub(crate) fn on(self, line: u64) -> Flaw {
        use TwoWays::*;
        let [skip, keep] = [line, line - 1].map(|lines| SkipRows.to(lines));
        let [none, space] = ["none", "space"].map(|name| Separator.to(name));
        let or_row = |names: &str| {
            hinted!("{names} (use {}) or the first row (use {})", skip.clone(), keep.clone())
        };
        let message = match self {
            SizeOrRow(Shape { rows, cols }) => hinted!(
                "this line could be the size of the {}x{cols} grid below it (use {}) or the first \
                 row of a {rows}x{cols} grid (use {})",
                (rows - 1).to_string(),
                skip,
                keep
            ),
            TitleOrFloor => hinted!(
                "this line could be a title (use {}) or a row of open ground (use {})",
                skip,
                keep
            ),
            FooterOrFloor => hinted!(
                "this line could be a comment (delete it) or a row of the map (use {})",
                SkipRows
            ),
            NamesOrRow(what) => or_row(&format!("these {what} could be column names")),
            EndsOrCells(separator) => hinted!(
                "the separator that ends every row could leave a last column of empty cells (use \
                 {}) or only end the row (delete it)",
                Separator.to(separator)
            ),
            GapOrRow => or_row("these empty cells could be a gap below the title"),
            CornerOrLostCell(corner) => hinted!(
                "this cell is empty: either the row lacks a value, or the line holds column names \
                 above row labels (use {} {})",
                skip,
                SkipCols.to(corner)
            ),
            LabelsOrCells => hinted!(
                "the first column could hold row labels (use {}) or cells (use {})",
                SkipCols.to(1),
                SkipCols.to(0)
            ),
            PointsOrCells => hinted!(
                "this could be a point list, with coordinates on each line (save it as a grid, \
                 such as a GeoTIFF), or columns of cells (use {})",
                SkipCols.to(0)
            ),
            SumsColumn(name) => hinted!(
                "the column named {} could hold sums (remove it) or cells (use {})",
                quoted(name),
                skip
            ),
            SumsRow(label, labels) => hinted!(
                "the row labelled {} could hold sums (remove it) or cells (use {})",
                quoted(label),
                SkipCols.to(labels)
            ),
            DigitsOrNumber => hinted!(
                "each digit could be a cell (use {}), or each line one number (use {})",
                none,
                space
            ),
            CommaInNumber => hinted!(
                "this number has a leading zero, so the comma before it could mark thousands or \
                 decimals (write the numbers without it), or separate cells (use {})",
                Separator.to(',')
            ),
            SpaceInNumber(text) => hinted!(
                "the space in {} could mark thousands (leave it out) or separate cells, as the tabs \
                 do (use {})",
                quoted(text),
                space
            ),
            PointInNumber(text, separator) => hinted!(
                "the point in {} could mark thousands (leave it out) or decimals (use {})",
                quoted(text),
                Separator.to(separator)
            ),
            ThousandsOrDecimals(text) => hinted!(
                "the comma in {} could mark thousands or decimals; leave it out or write a point",
                quoted(text)
            ),
            MixedMarks(text) => hinted!(
                "{} and an earlier number have different decimal marks, so the point or the comma \
                 may mark thousands; write numbers with one decimal mark and nothing between thousands",
                quoted(text)
            ),
            SpacesBetween => hinted!(
                "the spaces in this map could be floor (use {}) or could separate its cells (use {})",
                none,
                space
            ),
            SpacesBefore(indent) => hinted!(
                "the spaces that start every row could be a margin (use {}) or floor (use {})",
                SkipCols.to(indent),
                SkipCols.to(0)
            ),
            SpacesAfter => hinted!(
                "the spaces that end every row could be floor (use {}) or a margin (delete them)",
                none
            ),
            LineOfSpaces => hinted!(
                "this line of spaces could be a row of floor (use {}) or an empty line (delete it)",
                none
            ),
        };
        Flaw::new(Fault::Ambiguous, message)
    }
}
