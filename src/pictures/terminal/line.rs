//! A walk or a border in characters, with its arrows.

use rustc_hash::FxHashMap;

use super::Sheet;
use crate::{
    grid::Cell,
    pictures::{
        lattice::Lattice,
        palette::{self, Colour},
        scene::Line,
        shapes::Point,
        tiling::Hop,
    },
};

/// By the signs of a change of row and of column.
const ARROWS: [[char; 3]; 3] = [['↖', '↑', '↗'], ['←', '•', '→'], ['↙', '↓', '↘']];
/// Where tiles touch, only one straight step in this many carries an arrow.
const ARROW_SPACING: usize = 3;

impl Sheet<'_> {
    /// Joins the tiles, which must be neighbours, and spread out unless they share a row or column.
    pub(super) fn draw_line(&mut self) {
        let is_border = matches!(self.tiling.scene.line, Some(Line::Border(_)));
        let (tiling, len, mut done) = (self.tiling, self.tiling.line_len(), 0);
        let mut arrows = FxHashMap::default();
        tiling.follow_line(|hop| {
            let ink = if is_border { palette::BORDER } else { progress(done, len) };
            let (from, to) = (self.place(hop.from), self.place(hop.to));
            let (down, right) =
                ((to.row() - from.row()).signum(), (to.col() - from.col()).signum());
            let middle = Cell::new((from.row() + to.row()) / 2, (from.col() + to.col()) / 2);
            let plain = match Cell::default().move_to(Cell::new(down, right)) {
                Some(step) => {
                    self.canvas.line(from, step, from.distance(to) as i64, ink, is_border);
                    if down == 0 { '─' } else { '│' }
                }
                None => {
                    let (glyph, slant) =
                        (self.canvas.at(middle), if down == right { '╲' } else { '╱' });
                    let is_clear = [' ', slant].contains(&glyph.letter);
                    (glyph.letter, glyph.ink) = (if is_clear { slant } else { '╳' }, Some(ink));
                    slant
                }
            };
            let letter = ARROWS[(down + 1) as usize][(right + 1) as usize];
            let is_wanted = self.spacing.tall > 1 || done % ARROW_SPACING == 1;
            let arrow = arrows
                .entry((middle, plain))
                .and_modify(|arrow: &mut Arrow| arrow.is_retraced = true);
            arrow.or_insert(Arrow { letter, is_wanted, is_retraced: false });
            done += 1;
        });
        let mut retraced = Vec::new();
        for ((middle, plain), arrow) in arrows.into_iter().filter(|_| !is_border) {
            let glyph = self.canvas.at(middle);
            // Corners and crossings keep their shape.
            match (glyph.letter == plain, arrow.is_retraced && tiling.is_whole_cells(), plain) {
                (true, true, '│') => glyph.letter = '║',
                (true, true, '─') => glyph.letter = '═',
                (true, false, _) if arrow.is_wanted => glyph.letter = arrow.letter,
                _ => {}
            }
            retraced.extend(arrow.is_retraced.then_some(glyph.letter));
        }
        for (letters, sign) in [(['═', '║'], "═ walked again"), (['╱', '╲'], "╱ walked again")]
        {
            if retraced.iter().any(|letter| letters.contains(letter)) {
                self.note(sign);
            }
        }
        if tiling.shows_jumps() || tiling.lattice != Lattice::Square {
            self.draw_on_tiles(|_| '•');
        }
    }

    /// On each tile, the way that the walk last left it.
    pub(super) fn draw_arrows(&mut self) {
        let lattice = self.tiling.lattice;
        self.draw_on_tiles(|hop| {
            let Point { x, y } = (lattice.middle(hop.to) - lattice.middle(hop.from)).unit();
            let side = |part: f32| if part.abs() < 0.38 { 1 } else { 2 * usize::from(part > 0.0) };
            ARROWS[side(y)][side(x)]
        });
    }

    fn draw_on_tiles(&mut self, letter: impl Fn(Hop) -> char) {
        let (tiling, len, mut done) = (self.tiling, self.tiling.line_len(), 0);
        tiling.follow_line(|hop| {
            let glyph = self.canvas.at(self.place(hop.from));
            (glyph.letter, glyph.ink) = (letter(hop), Some(progress(done, len)));
            done += 1;
        });
    }
}

struct Arrow {
    letter: char,
    is_wanted: bool,
    is_retraced: bool,
}

/// The darkest colours would be lost on a dark terminal.
fn progress(done: usize, len: usize) -> Colour {
    palette::progress(0.25 + 0.75 * done as f32 / len as f32)
}
