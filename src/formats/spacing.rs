//! Works out whether the spaces in text art are floor, separators or mere margin.

use super::{
    lines::Line,
    options::{Options, Separator},
    page::Page,
    remarks::Flaw,
    size_line::SizeLine,
    tiles::{Tile, Tiles, usual_tile},
};
use crate::limits::Result;

/// Which characters of a line are cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Spacing {
    /// All of the first `width`. Spaces are floor, and if `is_floor`, they are known to be meant so.
    Packed { width: usize, is_floor: bool },
    /// All but the spaces.
    Separated,
    /// Every other one from `indent`, of which a space is floor.
    Alternate { indent: usize },
}

impl Spacing {
    /// The spacing of the art on `page`, given the `first` line that is not blank and any `size`.
    pub(super) fn of(
        page: Page<'_>,
        first: Line<&str>,
        size: Option<SizeLine>,
        options: Options,
        tiles: &Tiles<'_>,
    ) -> Result<Spacing> {
        let art = Art { page, first, size, tiles };
        let spaced = match options.separator {
            None => art.guess_separation()?,
            Some(Separator::Spaces) => {
                Some(art.alternate_with_gaps().unwrap_or(Spacing::Separated))
            }
            Some(_) => None,
        };
        spaced.map_or_else(|| art.packed(options), Ok)
    }

    /// The cells of `row` with their columns from 1, without any spaces at its end.
    pub(super) fn cells(self, row: &str) -> impl Iterator<Item = (char, usize)> {
        row.chars().zip(1..).filter(move |&(character, column)| match self {
            Spacing::Packed { width, .. } => column <= width,
            Spacing::Separated => !character.is_ascii_whitespace(),
            Spacing::Alternate { indent } => column > indent && (column - indent) % 2 == 1,
        })
    }
}

struct Art<'a> {
    page: Page<'a>,
    first: Line<&'a str>,
    size: Option<SizeLine>,
    tiles: &'a Tiles<'a>,
}

impl Art<'_> {
    fn texts(&self) -> impl Iterator<Item = &str> {
        self.page.filled().map(|row| row.text)
    }

    /// Spaces can be separators only where no two other characters touch.
    fn guess_separation(&self) -> Result<Option<Spacing>> {
        let are_apart = |row: &str| row.split(' ').all(|word| word.chars().nth(1).is_none());
        let counts = || self.texts().map(|row| ink(row).count());
        if !self.texts().all(are_apart) || counts().all(|count| count < 2) {
            return Ok(None);
        }
        let is_regular = counts().min() == counts().max();
        let (has_drawn_floor, is_aligned) = (self.has_drawn_floor(), self.is_aligned());
        if has_drawn_floor && is_aligned && !self.has_row_of_spaces() {
            Ok(Some(Spacing::Separated))
        } else if is_aligned
            || (has_drawn_floor && is_regular)
            || self.alternate_with_gaps().is_some()
        {
            Err(Flaw::ambiguous(
                "the spaces in this map could be floor (use --separator none) or could separate \
                 its cells (use --separator space)",
            )
            .at(self.first.number, 1))
        } else {
            Ok(None)
        }
    }

    /// Whether the floor is drawn with something other than spaces.
    fn has_drawn_floor(&self) -> bool {
        let is_mark = |tile| matches!(usual_tile(tile), Some(Tile::Start | Tile::Goal));
        let is_floor = |tile| tile != ' ' && !is_mark(tile) && !self.tiles.is_wall(tile);
        self.texts().any(|row| row.contains(is_floor))
    }

    /// Whether each row is singly spaced, or else has its characters in the columns of the first.
    fn is_aligned(&self) -> bool {
        let indent = self.indent();
        let is_singly_spaced = |row| ink(row).zip(0..).all(|(at, nth)| at == indent + 2 * nth);
        self.texts().all(is_singly_spaced) || self.is_inked_like_first()
    }

    /// The spacing if every other column is blank and some cells are blank too.
    fn alternate_with_gaps(&self) -> Option<Spacing> {
        let indent = self.indent();
        let alternates = self.texts().all(|row| ink(row).all(|at| (at - indent).is_multiple_of(2)));
        let has_gaps = !self.is_inked_like_first() || self.has_row_of_spaces();
        (alternates && has_gaps).then_some(Spacing::Alternate { indent })
    }

    /// Whether spaces alone reach the right edge between two rows, and the size leaves them room.
    fn has_row_of_spaces(&self) -> bool {
        let width = self.page.width();
        let below_first = self.page.below(self.first.number).lines();
        below_first.skip_while(|line| !line.is_spaces(width)).any(|line| !line.is_blank())
            && self.size.is_none_or(|size| size.rows() > self.texts().count())
    }

    fn is_inked_like_first(&self) -> bool {
        let first = self.first.text.trim_ascii_end();
        self.texts().all(|row| ink(row).eq(ink(first)))
    }

    fn indent(&self) -> usize {
        self.texts().filter_map(|row| ink(row).next()).min().unwrap_or(0)
    }

    fn packed(&self, options: Options) -> Result<Spacing> {
        let (line, indent) = (self.first.number, self.indent());
        let is_settled = options.separator.is_some();
        if indent > 0 && options.skip_cols.is_none() && !is_settled {
            return Err(Flaw::ambiguous(format!(
                "the spaces that start every row could be a margin (use --skip-cols {indent}) or \
                 floor (use --skip-cols 0)"
            ))
            .at(line, 1));
        }
        let inked = self.page.width();
        let skip = options.skip_cols.unwrap_or(0);
        let has_space = |row: &str| {
            row.contains(' ') && row.chars().take(inked).skip(skip).any(|tile| tile == ' ')
        };
        let is_floor = is_settled || !self.has_drawn_floor() || self.texts().any(has_space);
        let full = self.first.text.chars().count();
        let has_margin = full > inked && self.texts().all(|row| row.chars().count() == full);
        if has_margin && is_floor && !is_settled && !self.is_walled_at(inked - 1) {
            return Err(Flaw::ambiguous(
                "the spaces that end every row could be floor (use --separator none) or a margin \
                 (delete them)",
            )
            .at(line, inked + 1));
        }
        Ok(Spacing::Packed { width: if has_margin && is_settled { full } else { inked }, is_floor })
    }

    fn is_walled_at(&self, col: usize) -> bool {
        self.texts().all(|row| row.chars().nth(col).is_some_and(|tile| self.tiles.is_wall(tile)))
    }
}

/// The positions of the characters other than spaces.
fn ink(row: &str) -> impl Iterator<Item = usize> {
    row.chars().enumerate().filter(|&(_, character)| character != ' ').map(|(at, _)| at)
}
