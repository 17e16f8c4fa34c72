//! What each tile of a map means, and the map that they add up to.

mod cells;
mod notes;

use std::{
    collections::{BTreeMap, HashSet},
    ops::RangeInclusive,
};

use super::{
    legend::{Legend, Sign, TileList},
    terrain::{Feature, Terrain},
};
use crate::{
    grid::{Cell, Moves},
    limits::{Fault, Result, Setting, hinted},
    text::quoted,
};

/// Tiled keeps a tile's flips in the top four bits of its number.
pub(super) const FLIP_FLAGS: u32 = 0xF << 28;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tile {
    Open,
    Wall,
    Start,
    Goal,
    StartAndGoal,
    /// A character that is open only because it was not named.
    Opened,
    /// Ground with a weight or an arrow, by its place among those that the map has.
    Featured(u16),
}

/// The meaning of a character in text art, where the caller names none.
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

/// Collects a map's tiles, row by row.
#[derive(Debug, Default)]
pub(super) struct Tiles {
    /// What the caller has named, and what it means. An earlier list wins.
    lists: Vec<(Tile, TileList)>,
    /// What all else is, if the caller names the walls or the floor.
    rest: Option<Tile>,
    no_data: Vec<String>,
    ignores_marks: bool,
    pub(super) reads_clues: bool,
    pub(super) is_moving_ai: bool,
    pub(super) takes_empties: bool,
    /// The values that show as light, if the map is a picture.
    light: Option<RangeInclusive<u64>>,
    /// Words that stand in the lower rows of a table, and so are tiles rather than headings.
    vocabulary: HashSet<Vec<u8>>,
    /// Whether the caller names tiles by words, so that in a table their letters name none.
    has_words: bool,
    /// Whether tiles have come as values or words, rather than as the characters of art.
    has_values: bool,
    /// Whether the floor and walls so far were digits, once there has been one of them.
    uses_digits: Option<bool>,
    /// The first character of the first sign for a cell with no clue.
    blank: Option<u8>,
    /// What characters and small numbers have been found to mean.
    by_character: Vec<Option<Tile>>,
    by_number: Vec<Option<Tile>>,
    remarks: Remarks,
    pub(super) terrain: Terrain,
    /// What else each [`Tile::Featured`] is, and its feature.
    pub(super) featured: Vec<(Tile, Feature)>,
    /// The index of each such cell, and the place of its tile.
    pub(super) features: Vec<(u32, u16)>,
    pub(super) is_open: Vec<bool>,
    /// The indices of the marks.
    pub(super) starts: Vec<usize>,
    pub(super) goals: Vec<usize>,
    /// The index and the number of each clue.
    pub(super) clues: Vec<(usize, u64)>,
    /// The indices of the cells on either side of each thin wall.
    pub(super) thin_walls: Vec<[usize; 2]>,
    /// The moves that the caller names, or else the map's own.
    pub(super) moves: Option<Moves>,
    /// The first cell that is not padding.
    pub(super) north_west: Cell,
}

/// What was assumed about single cells.
#[derive(Debug, Default)]
struct Remarks {
    /// How many cells each [`Tile::Opened`] character has.
    opened: BTreeMap<char, usize>,
    flipped: usize,
    without_data: usize,
    /// What empty cells were read as.
    empties: Option<Tile>,
}

impl Tiles {
    pub(super) fn new(legend: &Legend, no_data: &[String]) -> Result<Tiles> {
        let rest = match (&legend.walls, &legend.floor) {
            (Some(_), Some(_)) => {
                let message = hinted!("give {} or {}, not both", Setting::Walls, Setting::Floor);
                return Err(Fault::Malformed.error(message));
            }
            (Some(_), None) => Some(Tile::Open),
            (None, floor) => floor.as_ref().map(|_| Tile::Wall),
        };
        let lists = [
            (Tile::Wall, Setting::Walls, &legend.walls),
            (Tile::Start, Setting::StartMark, &legend.start),
            (Tile::Goal, Setting::GoalMark, &legend.goal),
            (Tile::Open, Setting::Floor, &legend.floor),
        ];
        let list = |(tile, setting, text): (_, _, &Option<String>)| {
            Some((tile, TileList::new(setting, text.as_ref()?)))
        };
        let lists: Vec<_> = lists.into_iter().filter_map(list).collect();
        let terrain = Terrain::new(legend)?;
        Ok(Tiles {
            has_words: terrain.has_names() || lists.iter().any(|(_, list)| list.has_names()),
            lists,
            terrain,
            rest,
            no_data: no_data.to_vec(),
            ignores_marks: legend.ignores_marks,
            reads_clues: legend.reads_clues,
            moves: legend.moves.clone(),
            ..Tiles::default()
        })
    }

    /// The walls or the floor, if the caller names either. Then anything at all is a tile.
    pub(super) fn named(&self) -> Option<&TileList> {
        self.list(Tile::Wall).or(self.list(Tile::Open))
    }

    fn list(&self, meaning: Tile) -> Option<&TileList> {
        self.lists.iter().find(|(tile, _)| *tile == meaning).map(|(_, list)| list)
    }

    /// Whether the caller names `sign` at all.
    pub(super) fn is_listed(&self, sign: Sign<'_>) -> bool {
        self.lists.iter().any(|(_, list)| list.has(sign)) || self.terrain.feature(sign).is_some()
    }

    /// What `sign` means, if anything. It leaves no trace, so it serves for guessing a layout.
    pub(super) fn meaning(&self, sign: Sign<'_>) -> Option<Tile> {
        let listed = self.lists.iter().find(|(_, list)| list.has(sign)).map(|&(tile, _)| tile);
        let listed = listed.or_else(|| self.terrain.feature(sign).map(|_| Tile::Open));
        let usual = match sign {
            Sign::Character(character) if self.is_moving_ai => moving_ai_tile(character),
            Sign::Character(character) => usual_tile(character),
            Sign::Word(word) => word.parse().ok().and_then(usual_tile),
            Sign::Number(level) => match &self.light {
                Some(light) if light.contains(&(level as u64)) => Some(Tile::Open),
                None if level == 0.0 => Some(Tile::Open),
                light => (light.is_some() || level == 1.0).then_some(Tile::Wall),
            },
        };
        let has = |mark| self.list(mark).map(|list| list.has(sign));
        let is_start =
            has(Tile::Start).unwrap_or(matches!(sign, Sign::Character('S') | Sign::Word("S")));
        match (listed, usual) {
            (Some(Tile::Start | Tile::Goal), _) if is_start && has(Tile::Goal) == Some(true) => {
                Some(Tile::StartAndGoal)
            }
            (Some(Tile::Wall | Tile::Start | Tile::Goal), _) => listed,
            (_, Some(mark @ (Tile::Start | Tile::Goal))) if self.list(mark).is_none() => usual,
            (None, _) if matches!(sign, Sign::Character(it) if self.lacks_data(it.encode_utf8(&mut [0; 4]))) => {
                Some(Tile::Wall)
            }
            (_, Some(Tile::Start | Tile::Goal)) => listed.or(self.rest).or(Some(Tile::Open)),
            _ => listed.or(self.rest).or(usual),
        }
    }

    /// The same, and remembers which of the caller's names it matched.
    fn decide(&mut self, sign: Sign<'_>) -> Option<Tile> {
        self.lists.iter_mut().for_each(|(_, list)| _ = list.matches(sign));
        let tile = self.meaning(sign)?;
        let Some(feature) = self.terrain.feature(sign).filter(|_| tile != Tile::Wall) else {
            return Some(tile);
        };
        let known = self.featured.iter().position(|&other| other == (tile, feature));
        let place = known.unwrap_or(self.featured.len());
        self.featured.extend(known.is_none().then_some((tile, feature)));
        u16::try_from(place).ok().map(Tile::Featured)
    }

    pub(super) fn lacks_data(&self, word: &str) -> bool {
        self.no_data.iter().any(|no_data| no_data == word)
    }

    pub(super) fn walls_all_else(&self) -> bool {
        self.rest == Some(Tile::Wall)
    }

    /// Whether `character` is one of the walls or the floor that are named, or else a usual wall.
    pub(super) fn draws_with(&self, character: char) -> bool {
        self.named().map_or(self.is_wall(character), |list| list.has(Sign::Character(character)))
    }

    pub(super) fn is_wall(&self, character: char) -> bool {
        self.meaning(Sign::Character(character)) == Some(Tile::Wall)
    }

    /// Takes `words` for tiles from now on, if the caller's names leave it open what a tile is like.
    pub(super) fn learn<'a>(&mut self, words: impl Iterator<Item = &'a str>) {
        if self.rest.is_some() {
            self.vocabulary.extend(words.map(|word| word.as_bytes().to_vec()));
        }
    }

    #[inline]
    pub(super) fn push(&mut self, mut tile: Tile) {
        if let Tile::Featured(place) = tile {
            self.features.push((self.is_open.len() as u32, place));
            tile = self.featured[usize::from(place)].0;
        }
        if matches!(tile, Tile::Start | Tile::Goal | Tile::StartAndGoal) && !self.ignores_marks {
            self.mark(tile, self.is_open.len());
        }
        self.is_open.push(tile != Tile::Wall);
    }

    pub(super) fn mark(&mut self, mark: Tile, index: usize) {
        if mark != Tile::Goal {
            self.starts.push(index);
        }
        if mark != Tile::Start {
            self.goals.push(index);
        }
    }

    /// What an object with these `names` marks, if anything.
    #[cfg(feature = "tiled")]
    pub(super) fn mark_named(&mut self, names: &[&str]) -> Option<Tile> {
        let is_named = |(mark, usual): (Tile, &str)| {
            let mut names = names.iter().filter(|name| !name.is_empty());
            match self.lists.iter_mut().find(|(tile, _)| *tile == mark) {
                Some((_, list)) => names.any(|name| list.matches(Sign::Word(name))),
                None => names.any(|name| name.eq_ignore_ascii_case(usual)),
            }
        };
        match [(Tile::Start, "start"), (Tile::Goal, "goal")].map(is_named) {
            _ if self.ignores_marks || self.reads_clues => None,
            [true, true] => Some(Tile::StartAndGoal),
            [start, goal] => start.then_some(Tile::Start).or(goal.then_some(Tile::Goal)),
        }
    }

    /// Fails if a mark would be lost: one that is named and not there, or one among clues.
    pub(super) fn ensure_marks_found(&self) -> Result<()> {
        if self.reads_clues && self.starts.len() + self.goals.len() > 0 {
            return Err(Fault::Ambiguous.error(
                "a puzzle's numbers say where its walk starts and ends, so S, A, G, B and E have no \
                 place in it; write each as a number, or as \".\"",
            ));
        }
        for (mark, found) in [(Tile::Start, &self.starts), (Tile::Goal, &self.goals)] {
            if let Some(list) = self.list(mark).filter(|_| found.is_empty() && !self.ignores_marks)
            {
                let name = quoted(&list.characters);
                let message = hinted!("no open tile has the mark {name}; change {}", list.setting);
                return Err(Fault::Malformed.error(message));
            }
        }
        Ok(())
    }
}
