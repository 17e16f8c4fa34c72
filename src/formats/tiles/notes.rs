//! Points out what the caller's names may have opened, walled or missed by mistake.

use super::{Remarks, Tile, Tiles, is_mark_letter};
use crate::{
    formats::{
        remarks::{Notes, listed},
        sink::Shape,
    },
    limits::{Setting, hinted},
    text::{counted, quoted},
};

impl Tiles {
    pub(in crate::formats) fn add_notes(&self, Shape { rows, cols }: Shape, notes: &mut Notes) {
        for (tile, list) in &self.lists {
            let (setting, spare) = (list.setting, list.unmatched(self.has_values).join(", "));
            if *tile == Tile::Wall && !self.is_open.contains(&false) {
                notes.add(hinted!(
                    "no tile is one that {} names, so the whole map is open",
                    setting
                ));
            } else if !spare.is_empty() {
                notes.add(hinted!("{} names {spare}, which no tile matches", setting));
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
        let opened = &self.remarks.opened;
        if opened.is_empty() {
            return;
        }
        let with_count = |(sign, cells): (&char, _)| {
            format!("{} ({})", quoted(sign.to_string()), counted(cells, "cell"))
        };
        let mut note = format!("read {} as open ground", listed(opened.iter().map(with_count)));
        let mut letters = opened.keys().copied().filter(|_| !self.ignores_marks);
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
