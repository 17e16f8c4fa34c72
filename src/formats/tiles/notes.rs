//! Points out what the caller's names may have opened, walled or missed by mistake.

use super::{Tile, Tiles, is_mark_letter};
use crate::{
    formats::{remarks::Notes, sink::Shape},
    limits::{Setting, hinted},
    text::{counted, quoted},
};

const MOST_LISTED: usize = 64;

/// What was assumed about single cells.
#[derive(Debug, Default)]
pub(super) struct Remarks {
    /// How many cells each [`Tile::Opened`] character has, by its code.
    opened: Vec<u32>,
    pub(super) flipped: usize,
    pub(super) without_data: usize,
    /// What empty cells were read as.
    pub(super) empties: Option<Tile>,
}

impl Remarks {
    pub(super) fn has_opened(&self) -> bool {
        !self.opened.is_empty()
    }

    #[inline]
    pub(super) fn count_opened(&mut self, character: char) {
        if self.opened.len() <= character as usize {
            self.opened.resize(character as usize + 1, 0);
        }
        self.opened[character as usize] += 1;
    }
}

impl Tiles {
    pub(in crate::formats) fn add_notes(&self, Shape { rows, cols }: Shape, notes: &mut Notes) {
        for (tile, list) in &self.lists {
            let spare = list.unmatched(self.has_values);
            if *tile == Tile::Wall && !self.is_open.contains(&false) {
                notes.add(hinted!(
                    "no tile is one that {} names, so the whole map is open",
                    list.setting
                ));
            } else if !spare.is_empty() {
                notes.add(hinted!(
                    "{} names {}, which no tile matches",
                    list.setting,
                    spare.join(", ")
                ));
            }
        }
        self.note_opened(notes);
        let Remarks { flipped, without_data, empties, .. } = self.remarks;
        if flipped > 0 {
            notes.add(format!("ignored Tiled's flip flags in {}", counted(flipped, "cell")));
        }
        if without_data > 0 {
            notes.add(format!("read NODATA as a wall in {}", counted(without_data, "cell")));
        }
        if let Some(tile) = empties {
            // A stray separator or a row of them adds floor, and only the shape shows it.
            let tile = if tile == Tile::Wall { "walls" } else { "floor" };
            notes.add(format!("read empty cells as {tile}, in a map of {rows}x{cols}"));
        }
    }

    fn note_opened(&self, notes: &mut Notes) {
        let opened = ('\0'..).zip(&self.remarks.opened).filter(|&(_, &cells)| cells > 0);
        let with_count = |(sign, cells): (char, _)| {
            format!("{} ({})", quoted(sign.to_string()), counted(cells, "cell"))
        };
        let listed: Vec<_> = opened.clone().take(MOST_LISTED).map(with_count).collect();
        if listed.is_empty() {
            return;
        }
        let more = if opened.clone().count() > MOST_LISTED { " and more" } else { "" };
        let mut note = format!("read {}{more} as open ground", listed.join(", "));
        let mut letters = opened.map(|(letter, _)| letter).filter(|_| !self.ignores_marks);
        if letters.clone().any(|letter| letter.is_lowercase() && is_mark_letter(letter)) {
            note += ", since only capitals are marks";
        }
        if letters.any(|it| !it.is_numeric()) && (self.starts.is_empty() || self.goals.is_empty()) {
            let setting =
                if self.goals.is_empty() { Setting::GoalMark } else { Setting::StartMark };
            notes.add(hinted!("{note}; if one is a mark, name it with {}", setting));
        } else {
            notes.add(note);
        }
    }
}
