//! A scene in characters.

mod line;

use super::{
    canvas::Canvas,
    lattice::Lattice,
    marks::Mark,
    palette::{self, Colour, Tile},
    scene::{Backdrop, Scene},
    tiling::{Tiling, key::wrapped},
    zones::Zones,
};
use crate::grid::{Cell, HexLayout, Move};

const SHADES: [char; 5] = [' ', '░', '▒', '▓', '█'];
/// A longer label is shown as one character.
const LONGEST_LABEL: usize = 5;
/// A longer walk of jumps is shown by arrows, and not by the number of each step.
const MOST_NUMBERED: u64 = 999;
/// For counts. Unlike shades, these cannot pass for walls.
const BARS: [char; 7] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇'];
const COUNT_SCALE: &str = "▁ few to ▇ many";
/// A grey that shows on dark and on light terminals.
const GREY: Colour = Colour([135, 135, 135]);

pub(super) fn text(scene: &Scene, columns: usize, lines: usize, in_colour: bool) -> String {
    let (columns, lines) = (columns.clamp(20, 2000), lines.clamp(10, 2000));
    let title = wrapped(&scene.title, columns);
    // The key's length depends on the tiling, and the tiling on the room that the key leaves.
    let mut key_lines = 1;
    loop {
        let room = lines.saturating_sub(title.len() + key_lines).max(3);
        let tiling = closest_tiling(scene, room, columns);
        let sheet = Sheet::new(&tiling, columns, room, in_colour);
        let key = tiling.key(&sheet.signs, sheet.has_thin_walls, columns);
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

/// The finest tiling that fits when tiles are as close as they can be.
fn closest_tiling<'s>(scene: &'s Scene<'s>, lines: usize, columns: usize) -> Tiling<'s> {
    let (rows, spare_columns) = match (scene.lattice, &scene.backdrop) {
        (_, Backdrop::Weights { .. }) => (lines - 1, 1),
        (Lattice::Square, _) => (lines, 0),
        (Lattice::Hex(HexLayout::ShiftedRows(_)), _) => (lines, 1),
        (Lattice::Hex(HexLayout::ShiftedCols(_)), _) => (lines / 2, 0),
        (Lattice::Hex(HexLayout::Axial), _) => {
            let rows = (lines.min(columns / 3) as u64).min(scene.frame.rows()) as usize;
            (rows, rows)
        }
    };
    Tiling::new(scene, rows, (columns - spare_columns) / 2)
}

/// The lines and characters that a tile takes, and those before the first.
#[derive(Clone, Copy)]
struct Spacing {
    tall: i64,
    wide: i64,
    origin: Cell,
}

impl Spacing {
    fn place(self, halves: Cell) -> Cell {
        self.origin.shifted(halves.row() * self.tall / 2, halves.col() * self.wide / 2)
    }
}

struct Sheet<'s> {
    tiling: &'s Tiling<'s>,
    canvas: Canvas,
    spacing: Spacing,
    /// Entries for the key.
    signs: Vec<String>,
    has_thin_walls: bool,
}

impl<'s> Sheet<'s> {
    /// Spreads the tiles out if there is room, so that every step has an arrow or every cell a figure.
    fn new(tiling: &'s Tiling<'s>, columns: usize, lines: usize, in_colour: bool) -> Self {
        match tiling.scene.backdrop {
            Backdrop::Weights { .. } => Sheet::of_weights(tiling, columns, lines, in_colour),
            Backdrop::Board { .. } => Sheet::of_board(tiling, columns, lines, in_colour),
        }
    }

    /// `spacing` with as many lines after the last tile as before the first, and `more`.
    fn blank(tiling: &'s Tiling<'s>, spacing: Spacing, more: i64) -> Self {
        let last = spacing.place(tiling.lattice.last_halves(tiling.rows, tiling.cols));
        let lines = last.row() + 1 + spacing.origin.row() + more;
        let canvas = Canvas::new(lines as usize, (last.col() + spacing.wide + 1) as usize);
        Sheet { tiling, canvas, spacing, signs: Vec::new(), has_thin_walls: false }
    }

    fn of_weights(tiling: &'s Tiling<'s>, columns: usize, lines: usize, in_colour: bool) -> Self {
        let fits = |wide: i64| tiling.rows * 2 < lines && tiling.cols * (wide as usize) < columns;
        let figures = tiling.figures().filter(|figures| fits(3 + widest(figures)));
        let (tall, wide) = figures.as_ref().map_or((1, 2), |figures| (2, 3 + widest(figures)));
        let mut sheet = Sheet::blank(tiling, Spacing { tall, wide, origin: Cell::default() }, tall);
        match figures {
            Some(figures) => sheet.write_weights(&figures),
            None => sheet.shade_tiles(in_colour),
        }
        sheet.draw_line();
        if let Some(zones) = Zones::of(tiling).filter(|_| tiling.scene.line.is_none()) {
            sheet.draw_parts(&zones);
        }
        sheet
    }

    /// Their borders, and each one's number if it has room and would hide no weight.
    fn draw_parts(&mut self, zones: &Zones) {
        let Spacing { tall, wide, .. } = self.spacing;
        for (corner, step) in zones.borders() {
            let len = if step == Move::Down { tall } else { wide };
            self.canvas.line(self.place(corner), step, len, palette::BORDER, true);
        }
        for (spot, [name, _]) in zones.spots(|_| [1, 1]).into_iter().zip(&zones.labels) {
            if let Some(tile) = spot.filter(|_| tall == 1) {
                self.canvas.write(self.place(tile), name, palette::PAPER, Some(palette::INK));
            }
        }
    }

    fn of_board(tiling: &'s Tiling<'s>, columns: usize, lines: usize, in_colour: bool) -> Self {
        let (scene, walls) = (tiling.scene, tiling.thin_walls());
        let last = tiling.lattice.last_halves(tiling.rows, tiling.cols);
        let least_tall =
            1 + i64::from(matches!(scene.lattice, Lattice::Hex(HexLayout::ShiftedCols(_))));
        // The spacing that leaves room for text this wide, if it fits.
        let spread = |tall: i64, text: i64| {
            let wide = (text + 2) / 2 * 2;
            let origin = match walls[..] {
                [] => Cell::new(0, (text - 1) / 2),
                _ => Cell::new(1, wide.max(4) / 2),
            };
            let spacing = Spacing { tall, wide: wide.max(4), origin };
            let end = spacing.place(last).shifted(2, spacing.wide);
            let is_tall_enough = tall > 1 || least_tall == 1 && walls.is_empty();
            (is_tall_enough && end.row() < lines as i64 && end.col() < columns as i64)
                .then_some(spacing)
        };
        let labels = scene.marks.iter().map(|mark| mark.label.len());
        let label = labels.filter(|&len| len <= LONGEST_LABEL).fold(1, usize::max) as i64;
        let figures = figures(tiling).and_then(|figures| {
            let text = widest(&figures).max(label);
            Some((spread(2, text).or(spread(1, text))?, figures))
        });
        let needs_room = scene.line.is_some() || !walls.is_empty() || label > 1;
        let close = Spacing { tall: least_tall, wide: 2, origin: Cell::default() };
        let spacing = (figures.as_ref().map(|(spacing, _)| *spacing))
            .or(spread(2, label).filter(|_| needs_room))
            .unwrap_or(close);
        let mut sheet = Sheet::blank(tiling, spacing, 0);
        sheet.shade_tiles(in_colour);
        if spacing.wide > 2 {
            sheet.draw_thin_walls(&walls);
        }
        match &figures {
            Some(_) => {}
            None if scene.lattice == Lattice::Square && !tiling.shows_jumps() => sheet.draw_line(),
            None if spacing.wide > 2 && !leaps(tiling) => sheet.draw_line(),
            None => sheet.draw_arrows(),
        }
        scene.marks.iter().for_each(|mark| sheet.mark(mark));
        if let Some((_, figures)) = figures {
            sheet.write_figures(&figures);
        }
        for &cell in scene.trace().iter().flat_map(|trace| &trace.stays) {
            let place = sheet.place(tiling.tile_of(cell)).shifted(0, 1);
            sheet.canvas.write(place, "o", GREY, None);
        }
        sheet
    }

    fn place(&self, tile: Cell) -> Cell {
        self.spacing.place(self.tiling.lattice.halves(tile))
    }

    fn note(&mut self, sign: &'static str) {
        if !self.signs.iter().any(|known| known == sign) {
            self.signs.push(sign.to_owned());
        }
    }

    fn shade_tiles(&mut self, in_colour: bool) {
        let shade = |level: f32| SHADES[(level * 4.0).round() as usize];
        let board = self.tiling.board().filter(|_| self.tiling.is_whole_cells());
        let has_gaps = self.tiling.tiles.contains(&Tile::NoData);
        for (tile, &kind) in self.tiling.places().zip(&self.tiling.tiles) {
            let (tint, cell) = (Some(palette::of_tile(kind)), self.tiling.first_cell(tile));
            let (mut letters, ink, paper) = match kind {
                Tile::Open if self.tiling.is_whole_cells() => (['·', ' '], GREY, None),
                Tile::Open => ([' '; 2], GREY, None),
                Tile::Rough(level) => match board
                    .filter(|board| board.step_costs().heaviest < 10 && board.decimals() == 0)
                {
                    Some(board) => ([char::from(b'0' + board.weight(cell) as u8), ' '], GREY, None),
                    None => {
                        self.note("▁ light to ▇ heavy");
                        ([BARS[(level * 6.0).round() as usize], ' '], GREY, None)
                    }
                },
                Tile::Landing => {
                    self.note("● landing");
                    (['●', ' '], palette::LANDING, None)
                }
                Tile::Walls(share) => ([shade(share); 2], GREY, None),
                Tile::NoData => ([' '; 2], GREY, None),
                Tile::Weight(_) if in_colour => ([' '; 2], GREY, tint),
                Tile::Weight(level) if shade(level) == ' ' && has_gaps => (['·', ' '], GREY, None),
                Tile::Weight(level) => ([shade(level); 2], GREY, None),
                Tile::Count(level) => {
                    self.note(COUNT_SCALE);
                    (
                        [BARS[(level * 6.0).round() as usize], ' '],
                        palette::of_tile(Tile::Count(0.6 * level)),
                        None,
                    )
                }
                Tile::Role(role) => {
                    let mut letters = role.letters().chars();
                    ([(); 2].map(|()| letters.next().unwrap_or(' ')), GREY, None)
                }
            };
            if let Some(way) = board.and_then(|board| board.arrow(cell)) {
                letters[usize::from(kind != Tile::Open)] = ['v', '<', '>', '^'][way.index()];
            }
            for (col, letter) in (0..).zip(letters) {
                let glyph = self.canvas.at(self.place(tile).shifted(0, col));
                (glyph.letter, glyph.ink, glyph.paper) = (letter, Some(ink), paper);
            }
        }
    }

    fn draw_thin_walls(&mut self, walls: &[(Cell, Move)]) {
        let Spacing { tall, wide, .. } = self.spacing;
        for &(corner, step) in walls {
            let len = if step == Move::Down { tall } else { wide };
            self.canvas.line(self.place(corner).shifted(-1, -wide / 2), step, len, GREY, true);
            self.has_thin_walls = true;
        }
    }

    /// Between the corners that a border runs through.
    fn write_weights(&mut self, figures: &[String]) {
        let width = self.spacing.wide as usize - 2;
        for ((tile, &kind), figure) in self.tiling.places().zip(&self.tiling.tiles).zip(figures) {
            let (paper, text) = (palette::of_tile(kind), format!("{figure:>width$} "));
            let middle = self.place(tile).shifted(1, 1 + width as i64 / 2);
            self.canvas.write(middle, &text, paper.contrasting(), Some(paper));
        }
    }

    /// On the middles of the tiles, over any marks.
    fn write_figures(&mut self, figures: &[String]) {
        self.signs.retain(|sign| sign != COUNT_SCALE);
        if self.tiling.scene.line.is_some() {
            self.note("N first there after N steps");
        }
        for ((tile, &kind), figure) in self.tiling.places().zip(&self.tiling.tiles).zip(figures) {
            let paper = matches!(kind, Tile::Count(_)).then(|| palette::of_tile(kind));
            let ink = paper.map_or(palette::progress(1.0), Colour::contrasting);
            self.canvas.write(self.place(tile), figure, ink, paper);
        }
    }

    fn mark(&mut self, mark: &Mark) {
        let fits =
            mark.label.len() <= LONGEST_LABEL && mark.label.len() < self.spacing.wide as usize;
        if !fits && mark.sign.letter() == '+' {
            self.note("+ no room for its number");
        }
        let text = if fits { mark.label.clone() } else { mark.sign.letter().to_string() };
        let place = self.place(self.tiling.tile_of(mark.cell));
        self.canvas.write(place, &text, palette::PAPER, Some(palette::of_sign(mark.sign)));
    }
}

/// Whether the line jumps over tiles.
fn leaps(tiling: &Tiling) -> bool {
    let mut leaps = false;
    tiling.follow_line(|hop| leaps |= !tiling.lattice.touch(hop.from, hop.to));
    leaps
}

/// Each tile's count, or the first step onto it of a walk that leaps, after its mark if it has one.
fn figures(tiling: &Tiling) -> Option<Vec<String>> {
    let mut figures = match tiling.scene.trace() {
        Some(trace) if trace.steps() <= MOST_NUMBERED && leaps(tiling) => {
            let mut figures = vec![String::new(); tiling.tiles.len()];
            for (step, cell) in Vec::from_iter(trace.cells()).into_iter().enumerate().skip(1).rev()
            {
                figures[tiling.index(tiling.tile_of(cell))] = step.to_string();
            }
            figures
        }
        _ => tiling.figures()?,
    };
    for mark in &tiling.scene.marks {
        let figure = &mut figures[tiling.index(tiling.tile_of(mark.cell))];
        if !figure.is_empty() {
            *figure = format!("{}:{figure}", mark.sign.letter());
        }
    }
    Some(figures)
}

fn widest(figures: &[String]) -> i64 {
    figures.iter().map(String::len).max().unwrap_or(0) as i64
}
