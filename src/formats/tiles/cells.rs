//! Takes a map's cells as they come: as characters, numbers or words.

use super::{FLIP_FLAGS, Tile, Tiles, is_mark_letter, usual_tile};
use crate::{
    formats::{
        decimal::{Decimal, float, is_missing},
        glyphs::{is_fragment, without_selectors},
        legend::Sign,
        remarks::Flaw,
        sink::Sink,
    },
    limits::{Fault, Setting, hinted},
    text::quoted,
};

/// The meanings of numbers below this are remembered.
const SMALL_NUMBERS: usize = 1 << 16;

impl Tiles {
    /// What a character means that has not been met before.
    fn work_out(&mut self, cell: char) -> Result<Tile, Flaw> {
        let sign = Sign::Character(cell);
        let is_listed = self.is_listed(sign);
        let is_unseen = cell.is_control() || cell == char::REPLACEMENT_CHARACTER;
        if is_fragment(cell) || is_unseen && !is_listed {
            return Err(Flaw::malformed(format!(
                "U+{:04X} does not show as a character of its own, so it cannot be a tile; draw \
                 each cell with a single character, in UTF-8",
                u32::from(cell)
            )));
        }
        let mut tile = self.decide(sign).ok_or_else(|| unknown(cell.to_string()))?;
        if tile == Tile::Open
            && !is_listed
            && !". ".contains(cell)
            && !(self.rest.is_none() && (cell == '0' || self.is_moving_ai))
        {
            tile = Tile::Opened;
        } else if self.rest.is_none() && !is_listed && "01.#*@".contains(cell) {
            self.ensure_one_style(cell)?;
        }
        remember(&mut self.by_character, cell as usize, tile);
        Ok(tile)
    }

    /// Among `#` and `.`, a digit is more likely a key or a cost than a wall.
    fn ensure_one_style(&mut self, cell: char) -> Result<(), Flaw> {
        if *self.uses_digits.get_or_insert(cell.is_ascii_digit()) == cell.is_ascii_digit() {
            return Ok(());
        }
        let message = hinted!(
            "\"{cell}\" mixes the tiles 0 and 1 with those of text art; name the walls with {}",
            Setting::Walls
        );
        Err(Flaw::malformed(message))
    }

    /// Whether `text` stands for a cell of a puzzle that has no clue.
    fn is_blank(&self, text: &[u8]) -> bool {
        let is_run =
            matches!(text, [first @ (b'.' | b'_' | b'-'), ..] if text.iter().all(|it| it == first));
        self.reads_clues && is_run && !self.is_named(&String::from_utf8_lossy(text))
    }

    fn is_named(&self, word: &str) -> bool {
        let is_character = word.parse().is_ok_and(|it| self.is_listed(Sign::Character(it)));
        is_character || self.is_listed(Sign::Word(word)) || self.lacks_data(word)
    }

    /// Takes such a cell, whose sign starts with `sign`. Beside `_` or `-`, puzzles often use a
    /// second sign for the holes in the board.
    fn take_blank(&mut self, sign: u8) -> Result<(), Flaw> {
        let both = [*self.blank.get_or_insert(sign), sign].map(char::from);
        if both[0] != both[1] && both.iter().any(|it| "_-".contains(*it)) {
            let flaw = Flaw::new(Fault::Ambiguous, "this is a second sign for a cell with no clue");
            let [one, other] = both.map(|sign| Setting::Walls.to(sign));
            return Err(flaw.hint(hinted!("use just one, or give {} or {}", one, other)));
        }
        self.push(Tile::Open);
        Ok(())
    }

    /// Takes a number whose meaning is not remembered.
    fn number(&mut self, mut number: f64, whole: Option<u64>) -> Result<(), Flaw> {
        self.has_values = true;
        let is_listed = self.is_listed(Sign::Number(number));
        if let Some(clue) = whole.filter(|_| self.reads_clues && !is_listed) {
            if clue == 0 {
                return self.take_blank(b'0');
            }
            self.clues.push((self.is_open.len(), clue));
            self.push(Tile::Open);
            return Ok(());
        }
        if let Some(unflipped) = unflipped(number).filter(|_| !is_listed) {
            self.remarks.flipped += 1;
            number = unflipped.into();
        }
        let tile = self.decide(Sign::Number(number)).filter(|_| is_listed || !self.reads_clues);
        let tile = tile.ok_or_else(|| unknown(number.to_string()))?;
        if self.rest.is_none() && !is_listed && self.light.is_none() {
            self.ensure_one_style(if tile == Tile::Wall { '1' } else { '0' })?;
        }
        if let Some(small) = whole.filter(|&whole| whole < SMALL_NUMBERS as u64) {
            remember(&mut self.by_number, small as usize, tile);
        }
        self.push(tile);
        Ok(())
    }
}

impl Sink for Tiles {
    fn len(&self) -> usize {
        self.is_open.len()
    }

    #[inline]
    fn whole(&mut self, value: u64) -> Result<(), Flaw> {
        match usize::try_from(value).ok().and_then(|value| *self.by_number.get(value)?) {
            Some(tile) => self.push(tile),
            None => self.number(value as f64, Some(value))?,
        }
        Ok(())
    }

    fn takes_all(&mut self, values: &[u32]) -> bool {
        let tiles = || values.iter().map(|&value| *self.by_number.get(value as usize)?);
        let are_plain = tiles().all(|tile| matches!(tile, Some(Tile::Open | Tile::Wall)));
        if are_plain {
            self.is_open.extend(tiles().map(|tile| tile != Some(Tile::Wall)));
        }
        are_plain
    }

    fn text(&mut self, text: &[u8]) -> Result<(), Flaw> {
        self.has_values = true;
        if self.is_blank(text) {
            return self.take_blank(text[0]);
        } else if let Some(number) = Decimal::parse(text) {
            return match number.whole() {
                Some(value) => self.whole(value),
                None => self.number(float(text).unwrap_or(f64::NAN), None),
            };
        }
        let written = String::from_utf8_lossy(text);
        let word = without_selectors(&written);
        let character = word.parse().ok();
        if let Some(character) = character.filter(|_| !self.has_words) {
            return self.character(character);
        }
        let is_name = word.contains(char::is_alphabetic)
            && !word.contains(['#', '*', '@', '.'])
            && !is_missing(text);
        let is_tile = character.is_some()
            || is_name && self.takes_any_word()
            || self.is_listed(Sign::Word(&word));
        match self.decide(Sign::Word(&word)) {
            Some(tile) if is_tile => self.push(tile),
            _ if is_missing(text) => {
                return Err(
                    Flaw::malformed(format!("{} is not a tile", quoted(text))).or_no_data(text)
                );
            }
            None => return Err(unknown(text)),
            Some(_) => {
                let hint =
                    hinted!("if each character is one, use {}", Setting::Separator.to("none"));
                return Err(Flaw::malformed(format!("{} is not one tile", quoted(text))).hint(hint));
            }
        }
        Ok(())
    }

    fn no_data(&mut self, text: &[u8]) -> Result<(), Flaw> {
        let number = float(text).filter(|number| !number.is_nan());
        let word = String::from_utf8_lossy(text);
        let sign = number.map_or(Sign::Word(&word), Sign::Number);
        let floor = self.is_listed(sign).then(|| self.decide(sign)).flatten();
        let floor = floor.filter(|tile| matches!(tile, Tile::Open | Tile::Featured(_)));
        self.remarks.without_data += usize::from(floor.is_none());
        self.push(floor.unwrap_or(Tile::Wall));
        Ok(())
    }

    fn empty(&mut self) -> Result<(), Flaw> {
        if !self.takes_empties && !self.reads_clues {
            return Err(Flaw::empty());
        }
        let tile = self.decide(Sign::Word("")).filter(|_| !self.reads_clues).unwrap_or(Tile::Open);
        self.remarks.empties = Some(tile);
        self.push(tile);
        Ok(())
    }

    #[inline]
    fn character(&mut self, cell: char) -> Result<(), Flaw> {
        let tile = match self.by_character.get(cell as usize) {
            Some(&Some(tile)) => tile,
            _ if self.is_blank(cell.encode_utf8(&mut [0; 4]).as_bytes()) => {
                return self.take_blank(cell as u8);
            }
            _ if self.reads_clues && cell.is_ascii_digit() && !self.is_named(&cell.to_string()) => {
                return self.whole(u64::from(cell) - u64::from('0'));
            }
            _ => self.work_out(cell)?,
        };
        if tile == Tile::Opened {
            *self.remarks.opened.entry(cell).or_default() += 1;
        }
        self.push(tile);
        Ok(())
    }

    #[cfg(any(feature = "images", feature = "geotiff"))]
    fn shows_as_light(&mut self, values: std::ops::RangeInclusive<u64>) {
        self.light = Some(values);
    }

    fn knows(&self, text: &[u8]) -> bool {
        let word = String::from_utf8_lossy(text);
        word.parse().is_ok_and(|tile| usual_tile(tile).is_some())
            || self.is_named(&word)
            || self.is_blank(text)
            || self.vocabulary.contains(text)
    }

    fn takes_whole(&self, value: u64) -> bool {
        self.reads_clues || self.meaning(Sign::Number(value as f64)).is_some()
    }

    fn takes_any_word(&self) -> bool {
        self.named().is_some_and(|list| !list.are_numbers())
    }
}

fn remember(meanings: &mut Vec<Option<Tile>>, code: usize, tile: Tile) {
    meanings.resize(meanings.len().max(code + 1), None);
    meanings[code] = Some(tile);
}

/// The tile that `number` stands for, if it is one with flip flags, as in Tiled's CSV files.
fn unflipped(number: f64) -> Option<u32> {
    let bits = number as i64 as u32;
    let is_in_range = f64::from(bits) == number || f64::from(bits as i32) == number;
    let tile = bits & !FLIP_FLAGS;
    (is_in_range && tile != bits && (1..1 << 20).contains(&tile)).then_some(tile)
}

#[cold]
fn unknown(tile: impl AsRef<[u8]>) -> Flaw {
    let flaw = Flaw::malformed(hinted!(
        "{} is not a known tile; name the walls with {}, which opens all else",
        quoted(&tile),
        Setting::Walls
    ));
    match tile.as_ref() {
        [letter @ b'a'..=b'z'] if is_mark_letter(char::from(*letter)) => {
            flaw.hint("a start or goal mark is a capital")
        }
        _ => flaw,
    }
}
