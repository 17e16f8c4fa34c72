//! Tells the rows of text art from the size, titles and comments above and below them.

use std::collections::HashSet;

use super::{
    cases::TwoWays,
    size_line::{SizeLine, Sizes},
    spacing::Spacing,
};
use crate::{
    formats::{
        legend::Sign,
        lines::Line,
        options::Options,
        page::Page,
        remarks::{Notes, no_rows},
        tiles::{Tiles, is_mark_letter, usual_tile},
    },
    limits::Result,
};

/// The characters in use show soon enough, and a big map need not be searched for them.
const CHARACTERS_LOOKED_AT: usize = 1 << 16;
const LINES_ABOVE_FOOTERS: u64 = 8;

pub(crate) struct ArtLayout<'a> {
    /// The rows, and any blank lines among them.
    pub(crate) page: Page<'a>,
    pub(crate) spacing: Spacing,
    pub(crate) sizes: Sizes,
}

impl<'a> ArtLayout<'a> {
    /// The layout of `page`, whose `lower` lines are already at hand.
    pub(super) fn of(
        mut page: Page<'a>,
        mut lower: Vec<Line<&'a str>>,
        options: Options,
        tiles: &Tiles,
        notes: &mut Notes,
    ) -> Result<ArtLayout<'a>> {
        let mut sizes = Sizes { is_above_art: true, ..Sizes::default() };
        let may_skip = options.skip_rows.is_none();
        if may_skip
            && lower.last().is_some_and(|last| is_remark(last.text))
            && let Some(rows) = above_footers(page, lower[0].number, tiles, notes)?
        {
            (page, lower) = (rows, rows.lower_lines());
        }
        let (last, judge) = (lower.last().ok_or_else(no_rows)?.number, Judge::new(&lower, tiles));
        for line in page.filled().take_while(|_| may_skip) {
            let (is_above, may_be_size) = (line.number < last, comment(line.text).is_none());
            let size = SizeLine::parse(line.number, line.text.as_bytes());
            let size = size.filter(|_| may_be_size && sizes.stated.is_none());
            if is_above && size.is_some() && !judge.could_be_digits(&line) {
                sizes.stated = size;
                notes.skipped(line.number, "the size", line.text);
            } else if is_above && judge.is_no_row(&line, TwoWays::TitleOrFloor)? {
                notes.skipped(line.number, "a heading", line.text);
            } else {
                sizes.or_row = size;
                break;
            }
            page = page.below(line.number);
        }
        let size = sizes.stated.filter(|size| size.rows() >= page.filled().count());
        let spacing = Spacing::of(page, last, size, options, tiles)?;
        Ok(ArtLayout { page, spacing, sizes })
    }
}

/// The page without the comments at its end, unless any of them may be a row. They start at line
/// `lower` at the earliest.
fn above_footers<'a>(
    page: Page<'a>,
    lower: u64,
    tiles: &Tiles,
    notes: &mut Notes,
) -> Result<Option<Page<'a>>> {
    let near = page.below(lower.saturating_sub(LINES_ABOVE_FOOTERS));
    // One number alone is a row, in a map that is drawn with digits.
    let has_signs = near.filled().any(|line| line.text.contains(['.', '#', '*']));
    let is_row = |text: &str| !is_remark(text) || !has_signs && text.parse::<u64>().is_ok();
    let Some(last) = near.filled().filter(|line| is_row(line.text)).last() else { return Ok(None) };
    let (rows, footers) = (page.up_to(last.number), page.below(last.number));
    let alike = near.up_to(last.number).filled();
    let alike = alike
        .filter(|row| row.width() == last.width() && (is_row(row.text) || !is_figures(row.text)));
    let judge = Judge::new(&alike.collect::<Vec<_>>(), tiles);
    let is_lettered = judge.used.iter().any(|&it| it.is_alphabetic() && usual_tile(it).is_none());
    // A map is longer than its comments, and a size of one or two digits is no part of it.
    let mut drawn = rows.filled().filter(|row| row.width() > 2 || row.text.parse::<u8>().is_err());
    for line in footers.filled() {
        let fits = is_lettered && line.width() == last.width() && comment(line.text).is_none();
        let may_be_row = !is_figures(line.text) && (fits || drawn.next().is_none());
        if may_be_row || !judge.is_no_row(&line, TwoWays::FooterOrFloor)? {
            return Ok(None);
        }
    }
    footers.filled().for_each(|line| notes.skipped(line.number, "a comment", line.text));
    Ok(Some(rows))
}

/// Whether `text`, taken by itself, looks more like words or figures than like a row.
fn is_remark(text: &str) -> bool {
    let letters = text.chars().filter(|it| it.is_alphabetic()).count();
    comment(text).is_some()
        || is_figures(text)
        || letters >= 3 && 2 * letters > text.chars().filter(|&it| it != ' ').count()
}

/// What follows the sign that starts a comment, if that is words or figures.
fn comment(text: &str) -> Option<&str> {
    let rest = ["//", ";", "# "].iter().find_map(|start| text.strip_prefix(start))?;
    let is_wordy = rest.contains(|it: char| it.is_lowercase() || it.is_ascii_digit());
    (is_wordy && !rest.contains(['#', '*', '@'])).then_some(rest)
}

/// Whether it is numbers with spaces between, as in a contest's header.
fn is_figures(text: &str) -> bool {
    text.split_whitespace().all(|word| word.parse::<i64>().is_ok())
}

/// Tells rows from other lines, by what the lower rows look like.
struct Judge<'a> {
    used: HashSet<char>,
    width: usize,
    has_digits: bool,
    tiles: &'a Tiles,
}

impl<'a> Judge<'a> {
    fn new(rows: &[Line<&str>], tiles: &'a Tiles) -> Judge<'a> {
        let characters = rows.iter().rev().flat_map(|row| row.text.trim_ascii_end().chars());
        let used: HashSet<char> = characters.take(CHARACTERS_LOOKED_AT).collect();
        let has_digits = tiles.reads_clues || used.iter().any(char::is_ascii_digit);
        let width = rows.last().map_or(0, Line::width);
        Judge { used, width, has_digits, tiles }
    }

    /// Where anything could be a tile, those that the map uses count.
    fn is_tile(&self, character: char) -> bool {
        usual_tile(character).is_some()
            || self.tiles.is_listed(Sign::Character(character))
            || self.tiles.named().is_some() && self.used.contains(&character)
    }

    /// Whether a line of numbers could be a row of digits.
    fn could_be_digits(&self, line: &Line<&str>) -> bool {
        let takes_any = self.tiles.named().is_some() || self.tiles.reads_clues;
        let is_spaced = line.text.trim().contains(' ') && !(takes_any && self.used.contains(&' '));
        let are_tiles = takes_any || line.text.chars().all(|tile| self.is_tile(tile));
        self.has_digits && line.width() == self.width && are_tiles && !is_spaced
    }

    /// A title has a word in it. A row with a stray letter or two does not.
    fn is_no_row(&self, line: &Line<&str>, doubt: TwoWays<'_>) -> Result<bool> {
        let is_word = |word: &str| {
            word.len() >= 3
                && word.chars().any(|letter| !word.starts_with(letter))
                && word.chars().any(|letter| !self.is_tile(letter) && !is_mark_letter(letter))
        };
        let (text, is_as_wide) = (line.text, line.width() == self.width);
        let has_word = text.split(|character: char| !character.is_alphabetic()).any(is_word);
        let is_spaced_alone = text.trim().contains(' ') && !self.used.contains(&' ');
        let is_sure = match comment(text) {
            Some(_) => is_spaced_alone || !text.starts_with(|sign| self.is_tile(sign)),
            None => {
                let is_no_tile = self.tiles.named().is_none() && text.trim().contains(' ');
                is_figures(text)
                    && (is_spaced_alone || !self.has_digits && (is_no_tile || !is_as_wide))
            }
        };
        if is_sure || has_word && !is_as_wide {
            return Ok(true);
        }
        let is_drawing = |it: char| it == '.' || !it.is_ascii_digit() && self.tiles.draws_with(it);
        let is_suspect =
            has_word || is_figures(text) && text.trim().contains(' ') && !self.has_digits;
        if !is_suspect || comment(text).unwrap_or(text).contains(is_drawing) {
            return Ok(false);
        }
        match self.tiles.named() {
            Some(_) => Err(doubt.at(line.number, 1)),
            None => Ok(has_word && matches!(doubt, TwoWays::TitleOrFloor)),
        }
    }
}
