//! A scene in characters.

use rustc_hash::FxHashMap;

use super::{
    canvas::Canvas,
    palette::{self, Colour},
    scene::{Ground, Line, Scene},
    tiling::{Tile, Tiling, wrapped},
};
use crate::grid::{Cell, Move};

const SHADES: [char; 5] = [' ', '░', '▒', '▓', '█'];
const ARROWS: [char; 4] = ['↓', '←', '→', '↑'];
/// Where tiles touch, only one straight step in this many carries an arrow.
const ARROW_SPACING: usize = 3;
/// A grey that shows on dark and on light terminals.
const GREY: Colour = Colour([135, 135, 135]);

pub(super) fn text(scene: &Scene, columns: usize, lines: usize, in_colour: bool) -> String {
    let (columns, lines) = (columns.clamp(20, 2000), lines.clamp(10, 2000));
    let title = wrapped(&scene.title, columns);
    // The key's length depends on the tiling, and the tiling on the room that the key leaves.
    let mut key_lines = 1;
    loop {
        let room = lines.saturating_sub(title.len() + key_lines).max(3);
        let past_the_last = usize::from(matches!(scene.ground, Ground::Weights { .. }));
        let tiling = Tiling::new(scene, room - past_the_last, (columns - past_the_last) / 2);
        let sheet = Sheet::new(&tiling, columns, room, in_colour);
        let key = tiling.key(&sheet.signs(), columns);
        if key.len() <= key_lines {
            return format!(
                "{}\n{}{}\n",
                title.join("\n"),
                sheet.canvas.to_text(in_colour),
                key.join("\n")
            );
        }
        key_lines = key.len();
    }
}

struct Sheet<'s> {
    tiling: &'s Tiling<'s>,
    canvas: Canvas,
    /// The lines and characters that a tile takes.
    tall: i64,
    wide: i64,
    has_retraced_edges: bool,
}

impl<'s> Sheet<'s> {
    /// Spreads the tiles out if there is room, so that every step has an arrow or every cell a figure.
    fn new(tiling: &'s Tiling<'s>, columns: usize, lines: usize, in_colour: bool) -> Self {
        let fits = |wide: usize| tiling.rows * 2 < lines && tiling.cols * wide < columns;
        let figures = tiling.figures().filter(|figures| fits(3 + widest(figures)));
        let (tall, wide) = match (&figures, &tiling.scene.line) {
            (Some(figures), _) => (2, 3 + widest(figures)),
            (None, Some(Line::Walk(_))) if fits(4) => (2, 4),
            _ => (1, 2),
        };
        let is_heat = matches!(tiling.scene.ground, Ground::Weights { .. });
        let canvas =
            Canvas::new((tiling.rows - usize::from(!is_heat)) * tall + 1, tiling.cols * wide + 1);
        let mut sheet = Sheet {
            tiling,
            canvas,
            tall: tall as i64,
            wide: wide as i64,
            has_retraced_edges: false,
        };
        match figures {
            Some(figures) => sheet.write_figures(&figures),
            None => sheet.shade_tiles(in_colour),
        }
        sheet.draw_line();
        for mark in &tiling.scene.marks {
            let glyph = sheet.canvas.at(sheet.place(tiling.tile_of(mark.cell)));
            (glyph.letter, glyph.ink, glyph.paper) =
                (mark.sign.letter(), Some(palette::PAPER), Some(palette::of_sign(mark.sign)));
        }
        sheet
    }

    fn place(&self, tile: Cell) -> Cell {
        Cell::new(tile.row() * self.tall, tile.col() * self.wide)
    }

    fn shade_tiles(&mut self, in_colour: bool) {
        let shade = |level: f32| SHADES[(level * 4.0).round() as usize];
        for (tile, &kind) in self.tiling.places().zip(&self.tiling.tiles) {
            let (letters, ink, paper) = match kind {
                Tile::Open if self.tiling.is_whole_cells() => (['·', ' '], GREY, None),
                Tile::Open => ([' '; 2], GREY, None),
                Tile::Landing => (['●', ' '], palette::LANDING, None),
                Tile::Walls(share) => ([shade(share); 2], GREY, None),
                Tile::Heat(_) if in_colour => ([' '; 2], GREY, Some(palette::of_tile(kind))),
                Tile::Heat(level) => ([shade(level); 2], GREY, None),
            };
            for (col, letter) in (0..).zip(letters) {
                let glyph = self.canvas.at(self.place(tile).shifted(0, col));
                (glyph.letter, glyph.ink, glyph.paper) = (letter, Some(ink), paper);
            }
        }
    }

    fn write_figures(&mut self, figures: &[String]) {
        for ((tile, &kind), figure) in self.tiling.places().zip(&self.tiling.tiles).zip(figures) {
            let paper = palette::of_tile(kind);
            for (col, letter) in (1..).zip(format!("{figure:>0$} ", self.wide as usize - 2).chars())
            {
                let glyph = self.canvas.at(self.place(tile).shifted(1, col));
                (glyph.letter, glyph.ink, glyph.paper) =
                    (letter, Some(paper.contrasting()), Some(paper));
            }
        }
    }

    fn draw_line(&mut self) {
        let is_border = matches!(self.tiling.scene.line, Some(Line::Border(_)));
        let (tiling, len, mut done) = (self.tiling, self.tiling.line_len(), 0);
        let mut arrows = FxHashMap::default();
        tiling.follow_line(|tile, step| {
            // The darkest colours would be lost on a dark terminal.
            let ink = if is_border {
                palette::BORDER
            } else {
                palette::progress(0.25 + 0.75 * done as f32 / len as f32)
            };
            let (from, to) = (self.place(tile), self.place(tile.step(step)));
            self.canvas.line(from, step, from.distance(to) as i64, ink, is_border);
            let middle = Cell::new((from.row() + to.row()) / 2, (from.col() + to.col()) / 2);
            let is_wanted = self.tall > 1 || done % ARROW_SPACING == 1;
            let arrow = arrows
                .entry((middle, step.row_change() != 0))
                .and_modify(|arrow: &mut Arrow| arrow.is_retraced = true);
            arrow.or_insert(Arrow { step, is_wanted, is_retraced: false });
            done += 1;
        });
        for ((middle, is_vertical), arrow) in arrows.into_iter().filter(|_| !is_border) {
            let glyph = self.canvas.at(middle);
            // Corners and crossings keep their shape.
            if glyph.letter == if is_vertical { '│' } else { '─' } {
                let is_retraced = arrow.is_retraced && tiling.is_whole_cells();
                self.has_retraced_edges |= is_retraced;
                match (is_retraced, is_vertical) {
                    (true, true) => glyph.letter = '║',
                    (true, false) => glyph.letter = '═',
                    _ if arrow.is_wanted => glyph.letter = ARROWS[arrow.step.index()],
                    _ => {}
                }
            }
        }
    }

    fn signs(&self) -> Vec<&'static str> {
        let retraced = self.has_retraced_edges.then_some("═ walked again");
        let landing = self.tiling.tiles.contains(&Tile::Landing).then_some("● landing");
        retraced.into_iter().chain(landing).collect()
    }
}

struct Arrow {
    step: Move,
    is_wanted: bool,
    is_retraced: bool,
}

fn widest(figures: &[String]) -> usize {
    figures.iter().map(String::len).max().unwrap_or(0)
}
