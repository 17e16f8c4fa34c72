//! The tiles that the caller names as walls, floor or marks.

use std::ops::RangeInclusive;

use super::{
    decimal::{Decimal, float, truth},
    glyphs::without_selectors,
};
use crate::{grid::Moves, limits::Setting, text::quoted};

/// What the caller has said about a map's tiles.
#[derive(Clone, Debug, Default)]
pub(super) struct Legend {
    pub(super) walls: Option<String>,
    pub(super) floor: Option<String>,
    pub(super) start: Option<String>,
    pub(super) goal: Option<String>,
    pub(super) costs: Option<String>,
    pub(super) arrows: Option<String>,
    pub(super) ignores_marks: bool,
    pub(super) reads_clues: bool,
    pub(super) moves: Option<Moves>,
}

/// A tile as a file gives it.
#[derive(Clone, Copy, Debug)]
pub(super) enum Sign<'a> {
    /// A character that is named wherever it stands in a list, as in art.
    Character(char),
    Number(f64),
    Word(&'a str),
}

/// Some tiles: characters in art, and in a table values and ranges with commas between.
#[derive(Debug)]
pub(super) struct TileList {
    pub(super) setting: Setting,
    items: Vec<Item>,
    pub(super) characters: String,
    /// Those of the characters that a tile has matched.
    matched: String,
}

#[derive(Debug)]
struct Item {
    text: String,
    values: Option<RangeInclusive<f64>>,
    is_matched: bool,
}

impl TileList {
    pub(super) fn new(setting: Setting, text: &str) -> TileList {
        let characters = without_selectors(text).into_owned();
        let item =
            |text: &str| Item { text: text.to_owned(), values: values(text), is_matched: false };
        let items = characters.split(',').map(str::trim).map(item).collect();
        TileList { setting, items, characters, matched: String::new() }
    }

    pub(super) fn has(&self, sign: Sign<'_>) -> bool {
        match sign {
            Sign::Character(character) => self.characters.contains(character),
            _ => self.items.iter().any(|item| item.has(sign)),
        }
    }

    /// The same, and remembers what matched.
    pub(super) fn matches(&mut self, sign: Sign<'_>) -> bool {
        if !self.has(sign) {
            return false;
        }
        match sign {
            Sign::Character(character) if self.matched.contains(character) => {}
            Sign::Character(character) => self.matched.push(character),
            _ => self.items.iter_mut().for_each(|item| item.is_matched |= item.has(sign)),
        }
        true
    }

    /// Whether some tile is in both lists.
    pub(super) fn overlaps(&self, other: &TileList) -> bool {
        let is_shared = |one: &Item, other: &Item| match (&one.values, &other.values) {
            (Some(one), Some(other)) => one.start() <= other.end() && other.start() <= one.end(),
            _ => one.has(Sign::Word(&other.text)),
        };
        // Letters and digits may be parts of words and numbers, but other signs are tiles.
        let is_sign =
            |character: char| !character.is_alphanumeric() && !",-._ ".contains(character);
        self.items.iter().any(|one| other.items.iter().any(|other| is_shared(one, other)))
            || self.characters.chars().any(|sign| is_sign(sign) && other.characters.contains(sign))
    }

    pub(super) fn are_numbers(&self) -> bool {
        self.items.iter().all(|item| item.values.is_some())
    }

    /// Whether any item is a name such as `Stone`, rather than a row of characters.
    pub(super) fn has_names(&self) -> bool {
        let is_name = |item: &Item| {
            matches!(item.text.as_bytes(), [b'A'..=b'Z', b'a'..=b'z', .., b'a'..=b'z'])
        };
        self.items.iter().any(is_name)
    }

    #[cfg(feature = "images")]
    pub(super) fn is_unmatched(&self) -> bool {
        self.matched.is_empty() && !self.items.iter().any(|item| item.is_matched)
    }

    /// In quotes, the values or else the characters that no tile has matched.
    pub(super) fn unmatched(&self, are_values: bool) -> Vec<String> {
        if are_values {
            let is_spare = |item: &&Item| {
                !item.is_matched && !item.text.contains(|it| self.matched.contains(it))
            };
            return self.items.iter().filter(is_spare).map(|item| quoted(&item.text)).collect();
        }
        let is_spare = |&character: &char| character != ',' && !self.matched.contains(character);
        self.characters.chars().filter(is_spare).map(|it| quoted(it.to_string())).collect()
    }
}

impl Item {
    fn has(&self, sign: Sign<'_>) -> bool {
        match sign {
            Sign::Number(number) => {
                self.values.as_ref().is_some_and(|values| values.contains(&number))
            }
            Sign::Word(word) => {
                self.text == word || word.len() > 1 && self.text.eq_ignore_ascii_case(word)
            }
            Sign::Character(_) => false,
        }
    }
}

/// The values that `text` names, if it is like `7`, `10-20`, `-5--1` or `True`.
fn values(text: &str) -> Option<RangeInclusive<f64>> {
    let number =
        |text: &str| Decimal::parse(text.trim().as_bytes()).and(float(text.trim().as_bytes()));
    if let Some(value) = number(text).or(truth(text.as_bytes()).map(|truth| u8::from(truth).into()))
    {
        return Some(value..=value);
    }
    text.match_indices('-')
        .find_map(|(at, _)| Some(number(&text[..at])?..=number(&text[at + 1..])?))
}
