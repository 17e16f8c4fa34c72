//! A grid of characters that lines can be drawn across.

use std::fmt::Write;

use super::palette::Colour;
use crate::grid::{Cell, Exits, Move};

/// The piece of line that leaves a character by each set of moves, as bits of `DLRU`.
const THIN: [char; 16] =
    [' ', '╷', '╴', '╮', '╶', '╭', '─', '┬', '╵', '│', '╯', '┤', '╰', '├', '┴', '┼'];
const THICK: [char; 16] =
    [' ', '╻', '╸', '┓', '╺', '┏', '━', '┳', '╹', '┃', '┛', '┫', '┗', '┣', '┻', '╋'];

#[derive(Clone, Copy)]
pub(super) struct Glyph {
    pub(super) letter: char,
    pub(super) ink: Option<Colour>,
    pub(super) paper: Option<Colour>,
    links: Exits,
}

pub(super) struct Canvas {
    width: usize,
    glyphs: Vec<Glyph>,
}

impl Canvas {
    pub(super) fn new(lines: usize, width: usize) -> Canvas {
        let blank = Glyph { letter: ' ', ink: None, paper: None, links: Exits::default() };
        Canvas { width, glyphs: vec![blank; lines * width] }
    }

    pub(super) fn at(&mut self, place: Cell) -> &mut Glyph {
        &mut self.glyphs[place.row() as usize * self.width + place.col() as usize]
    }

    /// Writes `text` with its middle on `place`. The caller has left room.
    pub(super) fn write(&mut self, place: Cell, text: &str, ink: Colour, paper: Option<Colour>) {
        for (col, letter) in (-(text.len() as i64 - 1) / 2..).zip(text.chars()) {
            let glyph = self.at(place.shifted(0, col));
            (glyph.letter, glyph.ink, glyph.paper) = (letter, Some(ink), paper);
        }
    }

    /// Draws a line of `len` characters, and joins it to those that it meets.
    pub(super) fn line(
        &mut self,
        mut place: Cell,
        step: Move,
        len: i64,
        ink: Colour,
        is_thick: bool,
    ) {
        for _ in 0..len {
            for (end, way) in [(place, step), (place.step(step), step.opposite())] {
                let glyph = self.at(end);
                glyph.links.insert(way);
                let bits = glyph.links.map(|link| 1 << link.index()).sum::<usize>();
                (glyph.letter, glyph.ink) =
                    (if is_thick { THICK[bits] } else { THIN[bits] }, Some(ink));
            }
            place = place.step(step);
        }
    }

    pub(super) fn to_text(&self, in_colour: bool) -> String {
        let mut text = String::new();
        for line in self.glyphs.chunks(self.width) {
            let is_seen = |glyph: &Glyph| glyph.letter != ' ' || in_colour && glyph.paper.is_some();
            let line = &line[..line.iter().rposition(is_seen).map_or(0, |last| last + 1)];
            for alike in line.chunk_by(|a, b| (a.ink, a.paper) == (b.ink, b.paper)) {
                let letters: String = alike.iter().map(|glyph| glyph.letter).collect();
                let style = anstyle::Style::new()
                    .fg_color(alike[0].ink.map(nearest))
                    .bg_color(alike[0].paper.map(nearest));
                let style = if in_colour { style } else { anstyle::Style::new() };
                let _ = write!(text, "{style}{letters}{style:#}");
            }
            text.push('\n');
        }
        text
    }
}

/// The nearest of the 6x6x6 colours that every modern terminal has.
fn nearest(colour: Colour) -> anstyle::Color {
    let [red, green, blue] =
        colour.0.map(|part| if part < 48 { 0 } else { (part.max(75) - 35) / 40 });
    anstyle::Ansi256Color(16 + 36 * red + 6 * green + blue).into()
}
