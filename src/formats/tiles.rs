//! What each tile of a map means, and the map that they add up to.

use std::collections::HashSet;

use super::{
    decimal::{Decimal, is_missing, same_value},
    glyphs::{is_fragment, without_selectors},
    remarks::{Flaw, Notes},
    sink::Sink,
};
use crate::text::quoted;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tile {
    Open,
    Wall,
    Start,
    Goal,
}

/// The meaning of a character in text art, where the caller names no walls.
pub(super) fn usual_tile(character: char) -> Option<Tile> {
    match character {
        '.' | ' ' | '0' => Some(Tile::Open),
        '#' | '*' | '@' | '1' => Some(Tile::Wall),
        'S' | 'A' => Some(Tile::Start),
        'G' | 'B' | 'E' => Some(Tile::Goal),
        _ => None,
    }
}

fn moving_ai_tile(character: char) -> Option<Tile> {
    match character {
        '.' | 'G' | 'S' => Some(Tile::Open),
        '@' | 'O' | 'T' | 'W' => Some(Tile::Wall),
        _ => None,
    }
}

/// Whether `character` would be a start or a goal as a capital.
pub(super) fn is_mark_letter(character: char) -> bool {
    matches!(usual_tile(character.to_ascii_uppercase()), Some(Tile::Start | Tile::Goal))
}

/// The walls that the caller names: characters in art, and a list of values in a table.
#[derive(Debug)]
pub(super) struct Walls<'a> {
    characters: &'a str,
    values: Vec<&'a str>,
    wholes: Vec<u64>,
}

impl<'a> Walls<'a> {
    pub(super) fn new(text: &'a str) -> Walls<'a> {
        let values: Vec<_> = text.split(',').map(str::trim).collect();
        let wholes = values.iter().filter_map(|value| Decimal::parse(value.as_bytes())?.whole());
        Walls { characters: text, wholes: wholes.collect(), values }
    }

    pub(super) fn has_character(&self, character: char) -> bool {
        self.characters.contains(character)
    }

    pub(super) fn has_value(&self, value: &str) -> bool {
        self.values.contains(&value)
    }

    fn are_numbers(&self) -> bool {
        self.values.iter().all(|value| Decimal::parse(value.as_bytes()).is_some())
    }
}

/// Collects a map's tiles, row by row.
#[derive(Debug, Default)]
pub(super) struct Tiles<'a> {
    pub(super) walls: Option<Walls<'a>>,
    pub(super) ignores_marks: bool,
    pub(super) is_moving_ai: bool,
    /// Words that stand in the lower rows of a table, and so are tiles rather than headings.
    vocabulary: HashSet<&'a [u8]>,
    pub(super) is_open: Vec<bool>,
    /// The indices of the first two start marks.
    pub(super) starts: Vec<usize>,
    pub(super) goals: Vec<usize>,
    /// Whether the floor and walls so far were digits, once there has been one of them.
    uses_digits: Option<bool>,
    lower_case_mark: Option<char>,
    /// What each ASCII character has been found to mean, by its code.
    meanings: Vec<Option<Tile>>,
}

impl<'a> Tiles<'a> {
    pub(super) fn new(walls: Option<&'a str>, ignores_marks: bool) -> Tiles<'a> {
        Tiles {
            walls: walls.map(Walls::new),
            ignores_marks,
            meanings: vec![None; 128],
            ..Tiles::default()
        }
    }

    #[inline]
    pub(super) fn push(&mut self, tile: Tile) {
        match tile {
            _ if self.ignores_marks => {}
            Tile::Start if self.starts.len() < 2 => self.starts.push(self.is_open.len()),
            Tile::Goal => self.goals.push(self.is_open.len()),
            _ => {}
        }
        self.is_open.push(tile != Tile::Wall);
    }

    pub(super) fn is_wall(&self, character: char) -> bool {
        match &self.walls {
            Some(walls) => walls.has_character(character),
            None => usual_tile(character) == Some(Tile::Wall),
        }
    }

    /// Takes `words` for tiles from now on, if named walls leave it open what a tile looks like.
    pub(super) fn learn(&mut self, words: impl Iterator<Item = &'a str>) {
        if self.walls.is_some() {
            self.vocabulary.extend(words.map(str::as_bytes));
        }
    }

    /// Points out what named walls may have opened by mistake.
    pub(super) fn add_notes(&self, notes: &mut Notes) {
        if self.walls.is_some() && !self.is_open.contains(&false) {
            notes.add("no tile is one that --walls names, so the whole map is open");
        }
        if let Some(letter) = self.lower_case_mark.filter(|_| !self.ignores_marks) {
            notes.add(format!("read \"{letter}\" as open ground, since only capitals are marks"));
        }
    }

    fn work_out(&mut self, cell: char) -> Result<Tile, Flaw> {
        let tile = match &self.walls {
            _ if is_fragment(cell) => return Err(fragment(cell)),
            Some(walls) if walls.has_character(cell) => Tile::Wall,
            Some(_) => self.beside_named_walls(cell)?,
            None if self.is_moving_ai => {
                moving_ai_tile(cell).ok_or_else(|| unknown(cell.to_string()))?
            }
            None => self.usual(cell)?,
        };
        if let Some(meaning) = self.meanings.get_mut(cell as usize) {
            *meaning = Some(tile);
        }
        Ok(tile)
    }

    fn beside_named_walls(&mut self, character: char) -> Result<Tile, Flaw> {
        if character.is_control() || character == char::REPLACEMENT_CHARACTER {
            return Err(Flaw::malformed(format!(
                "{} is a control character or is not UTF-8, so it cannot be a tile",
                quoted(character.to_string())
            )));
        }
        if self.is_moving_ai || !is_mark_letter(character) {
            return Ok(Tile::Open);
        }
        self.lower_case_mark =
            self.lower_case_mark.or(Some(character).filter(char::is_ascii_lowercase));
        Ok(usual_tile(character).unwrap_or(Tile::Open))
    }

    /// Among `#` and `.`, a digit is more likely a key or a cost than a wall.
    fn usual(&mut self, character: char) -> Result<Tile, Flaw> {
        let tile = usual_tile(character).ok_or_else(|| unknown(character.to_string()))?;
        let is_digit = character.is_ascii_digit();
        let has_style = matches!(tile, Tile::Open | Tile::Wall) && character != ' ';
        if has_style && *self.uses_digits.get_or_insert(is_digit) != is_digit {
            return Err(Flaw::malformed(format!(
                "\"{character}\" mixes the tiles 0 and 1 with those of text art; name the walls with --walls"
            )));
        }
        Ok(tile)
    }
}

impl Sink for Tiles<'_> {
    #[inline]
    fn whole(&mut self, value: u64) -> Result<(), Flaw> {
        let tile = match (&self.walls, value) {
            (Some(walls), _) if walls.wholes.contains(&value) => Tile::Wall,
            (Some(_), _) => Tile::Open,
            (None, 0 | 1) => return self.character(char::from(b'0' + value as u8)),
            (None, _) => return Err(unknown(value.to_string())),
        };
        self.push(tile);
        Ok(())
    }

    fn text(&mut self, text: &[u8]) -> Result<(), Flaw> {
        let number = Decimal::parse(text);
        if let Some(value) = number.and_then(Decimal::whole) {
            return self.whole(value);
        }
        let written = String::from_utf8_lossy(text);
        let word = without_selectors(&written);
        if let Ok(character) = word.parse() {
            return self.character(character);
        }
        let Some(walls) = &self.walls else { return Err(unknown(text)) };
        let is_wall = walls.values.iter().any(|wall| same_value(wall.as_bytes(), word.as_bytes()));
        let is_name = word.contains(char::is_alphabetic) && !word.contains(['#', '*', '@', '.']);
        if !is_wall && number.is_none() && (is_missing(text) || !is_name || walls.are_numbers()) {
            return Err(Flaw::malformed(format!(
                "{} is not one tile; if each character is one, use --separator none",
                quoted(text)
            )));
        }
        self.push(if is_wall { Tile::Wall } else { Tile::Open });
        Ok(())
    }

    #[inline]
    fn character(&mut self, cell: char) -> Result<(), Flaw> {
        let tile = match self.meanings.get(cell as usize) {
            Some(&Some(tile)) => tile,
            _ => self.work_out(cell)?,
        };
        self.push(tile);
        Ok(())
    }

    fn knows(&self, text: &[u8]) -> bool {
        let word = String::from_utf8_lossy(text);
        word.parse().is_ok_and(|tile| usual_tile(tile).is_some() || self.is_wall(tile))
            || self.walls.as_ref().is_some_and(|walls| walls.has_value(&word))
            || self.vocabulary.contains(text)
    }

    fn takes_whole(&self, value: u64) -> bool {
        self.walls.is_some() || value <= 1
    }

    fn takes_any_word(&self) -> bool {
        self.walls.as_ref().is_some_and(|walls| !walls.are_numbers())
    }
}

#[cold]
fn fragment(character: char) -> Flaw {
    Flaw::malformed(format!(
        "U+{:04X} does not show as a character of its own, so it cannot be a tile; draw each cell \
         with a single character",
        u32::from(character)
    ))
}

#[cold]
fn unknown(tile: impl AsRef<[u8]>) -> Flaw {
    let flaw = Flaw::malformed(format!(
        "{} is not a known tile; name the walls with --walls, which opens all else",
        quoted(&tile)
    ));
    match tile.as_ref() {
        [letter @ b'a'..=b'z'] if is_mark_letter(char::from(*letter)) => {
            flaw.hint("a start or goal mark is a capital")
        }
        _ => flaw,
    }
}
