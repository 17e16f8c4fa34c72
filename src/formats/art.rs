//! Maps drawn with a character for each cell.

use std::collections::HashSet;

use super::{
    blank_lines::BlankLines,
    lines::Line,
    options::Options,
    page::Page,
    remarks::{Flaw, Notes, no_rows},
    sink::{Shape, Sink},
    size_line::SizeLine,
    spacing::Spacing,
    tiles::{Tiles, is_mark_letter, usual_tile},
};
use crate::limits::{Result, cells_in_grid};

/// Reads the art on `page`, whose `lower` lines are already at hand.
pub(super) fn read(
    page: Page<'_>,
    lower: &[Line<&str>],
    options: Options,
    tiles: &mut Tiles<'_>,
    notes: &mut Notes,
) -> Result<Shape> {
    let last = *lower.last().ok_or_else(no_rows)?;
    let mut body = Body { page, size: None };
    if options.skip_rows.is_none() {
        body.pass_headings(last.number, &Judge::new(lower, width(last.text), tiles), notes)?;
    }
    let first = body.page.filled().next().unwrap_or(last);
    let spacing = Spacing::of(body.page, first, body.size, options, tiles)?;
    let skip_cols = options.skip_cols.unwrap_or(0);
    let blanks = BlankLines::new(body.page, first.number..=last.number, spacing, body.size);
    let rows = Rows { page: body.page, spacing, skip_cols, first: first.number, blanks };
    let shape = rows.read(tiles, notes)?;
    match (body.size, SizeLine::parse(first.number, first.text.as_bytes())) {
        (Some(size), _) => size.ensure_gives(shape)?,
        (None, Some(size)) if options.skip_rows.is_none() => size.ensure_only_a_row(shape)?,
        _ => {}
    }
    Ok(shape)
}

/// What is left below the headings, and the size if they gave one.
struct Body<'a> {
    page: Page<'a>,
    size: Option<SizeLine>,
}

impl Body<'_> {
    fn pass_headings(&mut self, last: u64, judge: &Judge<'_>, notes: &mut Notes) -> Result<()> {
        for line in self.page.filled().take_while(|line| line.number < last) {
            let size = SizeLine::parse(line.number, line.text.as_bytes());
            if size.is_some() && self.size.is_none() && !judge.could_be_row(line.text) {
                self.size = size;
                notes.skipped(line.number, "the size", line.text);
            } else if judge.is_title(&line)? {
                notes.skipped(line.number, "a heading", line.text);
            } else {
                break;
            }
            self.page = self.page.below(line.number);
        }
        Ok(())
    }
}

/// Tells headings from rows, by what the lower rows look like.
struct Judge<'a> {
    /// Where walls are named, any character is a tile, so these are the ones that the map uses.
    used: HashSet<char>,
    width: usize,
    has_digits: bool,
    tiles: &'a Tiles<'a>,
}

impl<'a> Judge<'a> {
    /// The characters in use show soon enough, and a big map need not be searched for them.
    const CHARACTERS_LOOKED_AT: usize = 1 << 16;

    fn new(lower_rows: &[Line<&str>], width: usize, tiles: &'a Tiles<'a>) -> Judge<'a> {
        let characters = lower_rows.iter().rev().flat_map(|row| row.text.chars());
        let mut used: HashSet<char> = characters.take(Judge::CHARACTERS_LOOKED_AT).collect();
        let has_digits = used.iter().any(char::is_ascii_digit);
        used.retain(|_| tiles.walls.is_some());
        Judge { used, width, has_digits, tiles }
    }

    fn is_tile(&self, character: char) -> bool {
        usual_tile(character).is_some()
            || self.tiles.is_wall(character)
            || self.used.contains(&character)
    }

    /// Whether a line of numbers could be a row of digits.
    fn could_be_row(&self, text: &str) -> bool {
        let is_spaced = text.trim().contains(' ') && !self.used.contains(&' ');
        let are_tiles = self.tiles.walls.is_some() || text.chars().all(|tile| self.is_tile(tile));
        self.has_digits && width(text) == self.width && are_tiles && !is_spaced
    }

    /// A title has a word in it. A row with a stray letter or two does not.
    fn is_title(&self, line: &Line<&str>) -> Result<bool> {
        let is_word = |word: &str| {
            word.len() >= 3
                && word.chars().any(|letter| !word.starts_with(letter))
                && word.chars().any(|letter| !self.is_tile(letter) && !is_mark_letter(letter))
        };
        if !line.text.split(|character: char| !character.is_alphabetic()).any(is_word) {
            return Ok(false);
        }
        if width(line.text) != self.width {
            return Ok(true);
        }
        let is_drawing =
            |tile: char| tile == '.' || (self.tiles.is_wall(tile) && !tile.is_ascii_digit());
        let has_drawing = line.text.contains(is_drawing);
        if self.tiles.walls.is_none() || has_drawing {
            return Ok(!has_drawing);
        }
        Err(Flaw::heading_or_row(line.number, "this line could be a title", "a row of open ground"))
    }
}

fn width(text: &str) -> usize {
    text.trim_ascii_end().chars().count()
}

struct Rows<'a> {
    page: Page<'a>,
    spacing: Spacing,
    skip_cols: usize,
    /// The first line that is not blank.
    first: u64,
    blanks: BlankLines,
}

impl Rows<'_> {
    fn read(&self, tiles: &mut Tiles<'_>, notes: &mut Notes) -> Result<Shape> {
        let mut shape = Shape { rows: 0, cols: self.usual_len() };
        for line in self.page.lines() {
            if !line.is_blank() || self.blanks.is_row(line, notes)? {
                shape.rows += 1;
                cells_in_grid(shape.rows, shape.cols)?;
                self.read_row(&line, shape.cols, tiles)?;
            }
        }
        Ok(shape)
    }

    fn cells<'a>(&self, row: &'a str) -> impl Iterator<Item = (char, usize)> + use<'a> {
        self.spacing.cells(row).skip(self.skip_cols)
    }

    /// The length of most of the first rows, so that an error points at the odd one.
    fn usual_len(&self) -> usize {
        if let Spacing::Alternate { .. } = self.spacing {
            let inked = |row: Line<&str>| self.cells(row.text.trim_ascii_end()).count();
            return self.page.filled().map(inked).max().unwrap_or(0);
        }
        let lens: Vec<_> =
            self.page.filled().take(3).map(|row| self.cells(row.text).count()).collect();
        match lens[..] {
            [_, second, third] if second == third => second,
            _ => lens.first().copied().unwrap_or(0),
        }
    }

    fn read_row(&self, line: &Line<&str>, cols: usize, tiles: &mut Tiles<'_>) -> Result<()> {
        let place = |flaw: Flaw, column| match line.number == self.first {
            true => flaw.or_heading(line.number).at(line.number, column),
            false => flaw.at(line.number, column),
        };
        let mut cells = self.cells(line.text);
        let mut found = 0;
        for (cell, column) in cells.by_ref().take(cols) {
            tiles.character(cell).map_err(|flaw| place(flaw, column))?;
            found += 1;
        }
        if let Some((_, column)) = cells.find(|&(cell, _)| cell != ' ') {
            let found = self.cells(line.text.trim_ascii_end()).count();
            return Err(place(Flaw::ragged(found, cols), column));
        }
        if found == cols {
            return Ok(());
        }
        let mut flaw = Flaw::ragged(found, cols);
        if let Spacing::Packed { is_floor: true, .. } | Spacing::Alternate { .. } = self.spacing {
            flaw =
                flaw.hint("if an editor stripped spaces from its end, draw that floor with \".\"");
        }
        Err(place(flaw, line.text.chars().count() + 1))
    }
}
