//! A walk or a border, followed from tile to tile.

use super::{Hop, Tiling};
use crate::{
    grid::{Cell, Move},
    pictures::scene::Line,
};

impl Tiling<'_> {
    /// Calls `each` with every move of the scene's line from a tile to the next.
    ///
    /// A border's tiles stand for their north-west corners, so it goes one past the last.
    pub(in crate::pictures) fn follow_line(&self, mut each: impl FnMut(Hop)) {
        let shows_jumps = self.shows_jumps();
        let mut line_from = |at: &mut Cell, to: Cell| {
            if shows_jumps && *at != to {
                return each(Hop { from: std::mem::replace(at, to), to });
            }
            let (down, right) = (to.row() - at.row(), to.col() - at.col());
            while *at != to {
                // Take the axis that has the greater share of its way still to go.
                let is_vertical = at.col() == to.col()
                    || (to.row() - at.row()).abs() * right.abs()
                        > (to.col() - at.col()).abs() * down.abs();
                let step = match (is_vertical, down > 0, right > 0) {
                    (true, true, _) => Move::Down,
                    (true, false, _) => Move::Up,
                    (false, _, true) => Move::Right,
                    (false, _, false) => Move::Left,
                };
                each(Hop { from: *at, to: at.step(step) });
                *at = at.step(step);
            }
        };
        match &self.scene.line {
            Some(Line::Walk(trace)) => {
                let mut at = self.tile_of(trace.start);
                trace.follow(|cell| line_from(&mut at, self.tile_of(cell)));
            }
            Some(Line::Border(border)) => {
                // A corner on the grid's far edge stays there, however narrow the last tile is.
                let nearest = |corner: Cell| {
                    let tile =
                        self.tile_of(corner.shifted(self.tall as i64 / 2, self.wide as i64 / 2));
                    let last = self.frame.last;
                    let row = if corner.row() > last.row() { self.rows as i64 } else { tile.row() };
                    Cell::new(
                        row,
                        if corner.col() > last.col() { self.cols as i64 } else { tile.col() },
                    )
                };
                let mut corner = Cell::new(border.start()[0] as i64, border.start()[1] as i64);
                let mut at = nearest(corner);
                for step in border.moves() {
                    corner = corner.step(step);
                    line_from(&mut at, nearest(corner));
                }
            }
            None => {}
        }
    }

    /// The number of moves that [`Tiling::follow_line`] makes.
    pub(in crate::pictures) fn line_len(&self) -> usize {
        let mut len = 0;
        self.follow_line(|_| len += 1);
        len
    }
}
