//! The words under a picture.

use super::Tiling;
use crate::{
    grid::StepCosts,
    pictures::{marks::Role, palette::Tile, scene::Backdrop},
    splits::Amount,
};

impl Tiling<'_> {
    /// The lines under a picture: its letters, `signs` of its own, the frame and the scales.
    pub(in crate::pictures) fn key(
        &self,
        signs: &[String],
        has_thin_walls: bool,
        columns: usize,
    ) -> Vec<String> {
        let offset = self.scene.counts_from;
        let [first, last] =
            [self.frame.first, self.frame.last].map(|cell| cell.shifted(offset, offset));
        let mut notes = self.scene.key();
        let roles = Role::ALL.into_iter().filter(|&role| self.tiles.contains(&Tile::Role(role)));
        notes.extend(roles.map(|role| role.meaning().to_owned()).chain(signs.iter().cloned()));
        if !has_thin_walls && self.board_with_thin_walls().is_some() {
            notes.push("no room to show thin walls".to_owned());
        }
        if let Some(board) = self.board() {
            let StepCosts { lightest, heaviest, .. } = board.step_costs();
            let [least, most] =
                [lightest, heaviest].map(|weight| Amount::new(weight, board.decimals()));
            notes.extend(board.weights().map(|_| format!("cells weigh {least} to {most}")));
            let arrows =
                if self.is_whole_cells() { "^v<> one way" } else { "no room to show arrows" };
            notes.extend(board.has_arrows().then(|| arrows.to_owned()));
        }
        let extent = match self.scene.backdrop {
            Backdrop::Weights { file: Some(file), .. } => file.extent(),
            _ => None,
        };
        notes.push(extent.unwrap_or_else(|| format!("cells {first} to {last}")));
        notes.extend(
            (!self.is_whole_cells()).then(|| format!("{}x{} to a tile", self.tall, self.wide)),
        );
        notes.extend(self.is_logarithmic.then(|| "log scale".to_owned()));
        // A line breaks between notes, unless one is too long by itself.
        let glued = |note: &String| {
            if note.len() < columns { note.replace(' ', "_") } else { note.clone() }
        };
        let text = notes.iter().map(glued).collect::<Vec<_>>().join("; ");
        wrapped(&text, columns).into_iter().map(|line| line.replace('_', " ")).collect()
    }
}

pub(in crate::pictures) fn wrapped(text: &str, columns: usize) -> Vec<String> {
    let options =
        textwrap::Options::new(columns).word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::wrap(text, options).into_iter().map(String::from).collect()
}
