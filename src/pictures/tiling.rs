//! A scene cut into as many tiles as a picture has room for.

use std::cmp::Ordering;

use super::scene::{Ground, Line, Scene};
use crate::{
    grid::{Cell, Move, Rect, Weights},
    splits::Amount,
};

/// A long thin frame keeps this many tiles across, at the price of its proportions.
const FEWEST_ACROSS: u64 = 12;
/// Weights this many times their mean would leave all others blank on a linear scale.
const SKEWED: f64 = 12.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Tile {
    Open,
    Landing,
    /// The share of its cells that are walls, above 0.
    Walls(f32),
    /// Its weight on a scale from 0 to 1.
    Heat(f32),
}

/// Tiles are named by [`Cell`]s of their own, from 0,0.
pub(super) struct Tiling<'s> {
    pub(super) scene: &'s Scene<'s>,
    frame: Rect,
    pub(super) rows: usize,
    pub(super) cols: usize,
    /// The rows and columns of cells in a tile.
    tall: u64,
    wide: u64,
    pub(super) tiles: Vec<Tile>,
    is_logarithmic: bool,
}

impl<'s> Tiling<'s> {
    pub(super) fn new(scene: &'s Scene<'s>, most_rows: usize, most_cols: usize) -> Self {
        let frame = scene.frame_within(most_rows, most_cols);
        let (rows, cols) = (frame.rows(), frame.cols());
        let (tall, wide) = (rows.div_ceil(most_rows as u64), cols.div_ceil(most_cols as u64));
        let square = tall.max(wide);
        let (tall, wide) = (
            square.min(rows / FEWEST_ACROSS).max(tall),
            square.min(cols / FEWEST_ACROSS).max(wide),
        );
        // Once proportions are lost, a sliver is no use: shorten it too.
        let longest = |across: u64| 2 * across.max(FEWEST_ACROSS);
        let (tall, wide) = match tall.cmp(&wide) {
            Ordering::Greater => (tall.max(rows.div_ceil(longest(cols.div_ceil(wide)))), wide),
            Ordering::Less => (tall, wide.max(cols.div_ceil(longest(rows.div_ceil(tall))))),
            Ordering::Equal => (tall, wide),
        };
        let (rows, cols) = (rows.div_ceil(tall) as usize, cols.div_ceil(wide) as usize);
        let mut tiling = Tiling {
            scene,
            frame,
            rows,
            cols,
            tall,
            wide,
            tiles: Vec::new(),
            is_logarithmic: false,
        };
        match &scene.ground {
            Ground::Board { board, landings } => tiling.fill_with_board(board, landings),
            Ground::Weights { weights, .. } => tiling.fill_with_heat(weights),
        }
        tiling
    }

    fn fill_with_board(&mut self, board: &crate::grid::Board, landings: &[Cell]) {
        let is_wall = |cell| f64::from(u8::from(!board.is_open(cell)));
        let share = |rect: Rect| match board.ground() {
            crate::grid::Ground::Map(_) => mean(rect, is_wall),
            _ => is_wall(rect.first).min(is_wall(rect.last)),
        };
        self.tiles = self
            .rects()
            .map(share)
            .map(|share| if share > 0.0 { Tile::Walls(share as f32) } else { Tile::Open })
            .collect();
        for &landing in landings {
            let index = self.index(self.tile_of(landing));
            self.tiles[index] = Tile::Landing;
        }
    }

    fn fill_with_heat(&mut self, weights: &Weights) {
        let weight =
            |cell: Cell| weights.get(cell.row() as usize, cell.col() as usize).unwrap_or(0) as f64;
        let means: Vec<f64> = self.rects().map(|rect| mean(rect, weight)).collect();
        let (least, most) = means
            .iter()
            .fold((f64::MAX, 0.0f64), |(least, most), &mean| (least.min(mean), most.max(mean)));
        let usual =
            means.iter().sum::<f64>() / means.iter().filter(|&&mean| mean > 0.0).count() as f64;
        self.is_logarithmic = most > SKEWED * usual;
        let level =
            |mean: f64| if self.is_logarithmic { (mean / usual * 100.0).ln_1p() } else { mean };
        let (least, most) = (level(least), level(most));
        self.tiles = means
            .iter()
            .map(|&mean| {
                Tile::Heat(((level(mean) - least) / (most - least).max(f64::MIN_POSITIVE)) as f32)
            })
            .collect();
    }

    /// The cells of each tile, row by row.
    fn rects(&self) -> impl Iterator<Item = Rect> {
        let (frame, tall, wide) = (self.frame, self.tall as i64, self.wide as i64);
        self.places().map(move |tile| {
            let first = frame.first.shifted(tile.row() * tall, tile.col() * wide);
            let last = first.shifted(tall - 1, wide - 1);
            Rect {
                first,
                last: Cell::new(last.row().min(frame.last.row()), last.col().min(frame.last.col())),
            }
        })
    }

    /// Every tile, row by row.
    pub(super) fn places(&self) -> impl Iterator<Item = Cell> + use<> {
        Rect::sized(self.rows, self.cols).cells()
    }

    pub(super) fn tile_of(&self, cell: Cell) -> Cell {
        let first = self.frame.first;
        Cell::new(
            (cell.row() - first.row()) / self.tall as i64,
            (cell.col() - first.col()) / self.wide as i64,
        )
    }

    pub(super) fn index(&self, tile: Cell) -> usize {
        tile.row() as usize * self.cols + tile.col() as usize
    }

    pub(super) fn is_whole_cells(&self) -> bool {
        self.tall == 1 && self.wide == 1
    }

    /// Calls `each` with every move of the scene's line from a tile to the next.
    ///
    /// A border's tiles stand for their north-west corners, so it goes one past the last.
    pub(super) fn follow_line(&self, mut each: impl FnMut(Cell, Move)) {
        let mut line_from = |at: &mut Cell, to: Cell| {
            let (down, right) = (to.row() - at.row(), to.col() - at.col());
            while *at != to {
                // Take the axis that has the greater share of its way still to go.
                let is_vertical = at.col() == to.col()
                    || (to.row() - at.row()).abs() * right.abs()
                        > (to.col() - at.col()).abs() * down.abs();
                let step = match is_vertical {
                    true => {
                        if down > 0 {
                            Move::Down
                        } else {
                            Move::Up
                        }
                    }
                    false => {
                        if right > 0 {
                            Move::Right
                        } else {
                            Move::Left
                        }
                    }
                };
                each(*at, step);
                *at = at.step(step);
            }
        };
        match &self.scene.line {
            Some(Line::Walk(trace)) => {
                let mut at = self.tile_of(trace.start);
                trace.follow(|cell| line_from(&mut at, self.tile_of(cell)));
            }
            Some(Line::Border(border)) => {
                let (mut at, mut corner) = (Cell::default(), Cell::default());
                for step in border.moves() {
                    corner = corner.step(step);
                    line_from(
                        &mut at,
                        self.tile_of(corner.shifted(self.tall as i64 / 2, self.wide as i64 / 2)),
                    );
                }
                line_from(&mut at, Cell::new(self.rows as i64, self.cols as i64));
            }
            None => {}
        }
    }

    /// The number of moves that [`Tiling::follow_line`] makes.
    pub(super) fn line_len(&self) -> usize {
        let mut len = 0;
        self.follow_line(|_, _| len += 1);
        len
    }

    /// Each tile's weight in figures, if tiles are cells and few enough to read.
    pub(super) fn figures(&self) -> Option<Vec<String>> {
        let Ground::Weights { weights, decimals } = self.scene.ground else { return None };
        let figure = |tile: Cell| {
            Some(
                Amount::new(weights.get(tile.row() as usize, tile.col() as usize)?, decimals)
                    .to_string(),
            )
        };
        (self.is_whole_cells() && self.tiles.len() <= 2500)
            .then(|| self.places().map(figure).collect())
            .flatten()
    }

    /// The lines under a picture: its letters, `signs` of its own, the frame and the scales.
    pub(super) fn key(&self, signs: &[&str], columns: usize) -> Vec<String> {
        let Rect { first, last } = self.frame;
        let mut notes = self.scene.key();
        notes.extend(signs.iter().map(|&sign| sign.to_owned()));
        notes.push(format!("cells {first} to {last}"));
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

pub(super) fn wrapped(text: &str, columns: usize) -> Vec<String> {
    let options =
        textwrap::Options::new(columns).word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::wrap(text, options).into_iter().map(String::from).collect()
}

fn mean(rect: Rect, value: impl Fn(Cell) -> f64) -> f64 {
    rect.cells().map(value).sum::<f64>() / rect.area()
}
