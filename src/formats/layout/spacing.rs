//! Works out whether the spaces in text art are floor, separators or mere margin.

use std::ops::RangeInclusive;

use super::{cases::TwoWays, size_line::SizeLine};
use crate::{
    formats::{
        legend::Sign,
        lines::Line,
        options::{Options, Separator},
        page::Page,
        remarks::{Notes, no_rows},
        tiles::{Tile, Tiles},
    },
    limits::Result,
};

/// Which lines are rows, and which of their characters are cells.
pub(crate) struct Spacing {
    pub(crate) columns: Columns,
    /// From the first line that is not blank to the last.
    pub(crate) drawn: RangeInclusive<u64>,
    /// Whether spaces are known to be meant as floor.
    pub(crate) is_floor: bool,
    /// The characters up to the right edge.
    pub(crate) width: usize,
    skip_cols: usize,
    /// Which of the lines of spaces that reach that edge are rows, if anything says so.
    blank_rows: Option<BlankRows>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Columns {
    All,
    AllButSpaces,
    /// Every other one after so many, of which a space is floor.
    Alternate(usize),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum BlankRows {
    None,
    Inner,
    All,
}

impl Spacing {
    /// The spacing of the art on `page`, given the `last` line that is not blank and any `size`.
    pub(super) fn of(
        page: Page<'_>,
        last: u64,
        size: Option<SizeLine>,
        options: Options,
        tiles: &Tiles,
    ) -> Result<Spacing> {
        let first = page.filled().next().ok_or_else(no_rows)?;
        let indent = page.filled().filter_map(|row| ink(row.text).next()).min().unwrap_or(0);
        let art = Art {
            page,
            first,
            size,
            tiles,
            indent,
            width: page.filled().map(|row| row.width()).max().unwrap_or(0),
        };
        let columns = match options.separator {
            None if art.is_separated()? => Columns::AllButSpaces,
            Some(Separator::Spaces) if art.alternates_with_gaps() => Columns::Alternate(indent),
            Some(Separator::Spaces) => Columns::AllButSpaces,
            _ => Columns::All,
        };
        let (width, is_floor) = match columns {
            Columns::All => art.packed(options)?,
            _ => (art.width, columns != Columns::AllButSpaces),
        };
        let drawn = first.number..=last;
        let inner =
            || page.lines().filter(|line| line.is_spaces(width) && drawn.contains(&line.number));
        let blank_rows = match size.map(|size| size.rows().saturating_sub(page.filled().count())) {
            _ if columns == Columns::AllButSpaces => Some(BlankRows::None),
            Some(0) => Some(BlankRows::None),
            Some(lacking) if lacking == inner().count() => Some(BlankRows::Inner),
            lacking => (is_floor || lacking.is_some()).then_some(BlankRows::All),
        };
        Ok(Spacing {
            columns,
            drawn,
            is_floor,
            width,
            skip_cols: options.skip_cols.unwrap_or(0),
            blank_rows,
        })
    }

    /// The cells of `row` with their columns from 1, without any spaces at its end.
    pub(crate) fn cells<'a>(&self, row: &'a str) -> impl Iterator<Item = (char, usize)> + use<'a> {
        let Spacing { columns, width, .. } = *self;
        let is_cell = move |&(character, column): &(char, usize)| match columns {
            Columns::All => column <= width,
            Columns::AllButSpaces => !character.is_ascii_whitespace(),
            Columns::Alternate(indent) => column > indent && (column - indent) % 2 == 1,
        };
        row.chars().zip(1..).filter(is_cell).skip(self.skip_cols)
    }

    /// Whether `line` is a row. If it is blank, that is noted unless it goes without saying.
    pub(crate) fn is_row(&self, line: &Line<&str>, notes: &mut Notes) -> Result<bool> {
        if !line.is_blank() {
            return Ok(true);
        }
        let (number, is_full) = (line.number, line.is_spaces(self.width));
        let (is_inner, is_usual) =
            (self.drawn.contains(&number), self.blank_rows == Some(BlankRows::All));
        if is_full && self.blank_rows.is_none() && is_inner != (line.text.len() == self.width) {
            return Err(TwoWays::LineOfSpaces.at(number, 1));
        }
        let is_row = is_full && (is_usual || is_inner && self.blank_rows != Some(BlankRows::None));
        if is_row && !(is_usual && is_inner) {
            notes.about_line(|| format!("read the spaces on line {number} as a row of floor"));
        } else if !is_row && (is_full || (is_inner && (is_usual || !line.text.is_empty()))) {
            notes.skipped(number, "empty, not as a row of floor", line.text);
        }
        Ok(is_row)
    }
}

struct Art<'a> {
    page: Page<'a>,
    first: Line<&'a str>,
    size: Option<SizeLine>,
    tiles: &'a Tiles,
    /// The spaces that start every row, and the characters in the longest without any at its end.
    indent: usize,
    width: usize,
}

impl Art<'_> {
    fn texts(&self) -> impl Iterator<Item = &str> {
        self.page.filled().map(|row| row.text)
    }

    /// Spaces can be separators only where no two other characters touch.
    fn is_separated(&self) -> Result<bool> {
        let are_apart = |row: &str| row.split(' ').all(|word| word.chars().nth(1).is_none());
        let counts = || self.texts().map(|row| ink(row).count());
        if !self.texts().all(are_apart) || counts().all(|count| count < 2) {
            return Ok(false);
        }
        let is_singly_spaced = |row| ink(row).zip(0..).all(|(at, nth)| at == self.indent + 2 * nth);
        let is_aligned = self.texts().all(is_singly_spaced) || self.is_inked_like_first();
        let has_drawn_floor = self.has_drawn_floor();
        if has_drawn_floor && is_aligned && !self.has_row_of_spaces() {
            return Ok(true);
        }
        if is_aligned
            || has_drawn_floor && counts().min() == counts().max()
            || self.alternates_with_gaps()
        {
            return Err(TwoWays::SpacesBetween.at(self.first.number, 1));
        }
        Ok(false)
    }

    /// Whether the floor is drawn with something other than spaces.
    fn has_drawn_floor(&self) -> bool {
        let is_floor = |tile| {
            tile != ' '
                && matches!(self.tiles.meaning(Sign::Character(tile)), None | Some(Tile::Open))
        };
        self.texts().any(|row| row.contains(is_floor))
    }

    /// Whether every other column is blank, and some cells are blank too.
    fn alternates_with_gaps(&self) -> bool {
        self.texts().all(|row| ink(row).all(|at| (at - self.indent).is_multiple_of(2)))
            && (!self.is_inked_like_first() || self.has_row_of_spaces())
    }

    /// Whether spaces alone reach the right edge between two rows, and the size leaves them room.
    fn has_row_of_spaces(&self) -> bool {
        let below_first = self.page.below(self.first.number).lines();
        below_first.skip_while(|line| !line.is_spaces(self.width)).any(|line| !line.is_blank())
            && self.size.is_none_or(|size| size.rows() > self.texts().count())
    }

    fn is_inked_like_first(&self) -> bool {
        self.texts().all(|row| ink(row).eq(ink(self.first.text.trim_ascii_end())))
    }

    /// Where every character is a cell: the width, and whether spaces are meant as floor.
    fn packed(&self, options: Options) -> Result<(usize, bool)> {
        let (inked, full, is_settled) =
            (self.width, self.first.text.chars().count(), options.separator.is_some());
        if self.indent > 0 && options.skip_cols.is_none() && !is_settled {
            return Err(TwoWays::SpacesBefore(self.indent).at(self.first.number, 1));
        }
        let skip = options.skip_cols.unwrap_or(0);
        let has_space = |row: &str| {
            row.contains(' ') && row.chars().take(inked).skip(skip).any(|tile| tile == ' ')
        };
        let is_floor = is_settled || self.texts().any(has_space) || !self.has_drawn_floor();
        let has_margin = full > inked && self.texts().all(|row| row.chars().count() == full);
        let ends_in_wall =
            |row: &str| row.chars().nth(inked - 1).is_some_and(|it| self.tiles.is_wall(it));
        if has_margin && is_floor && !is_settled && !self.texts().all(ends_in_wall) {
            return Err(TwoWays::SpacesAfter.at(self.first.number, inked + 1));
        }
        Ok((if has_margin && is_settled { full } else { inked }, is_floor))
    }
}

/// The positions of the characters other than spaces.
fn ink(row: &str) -> impl Iterator<Item = usize> {
    row.chars().enumerate().filter(|&(_, character)| character != ' ').map(|(at, _)| at)
}
