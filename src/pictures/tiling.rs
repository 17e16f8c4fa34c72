//! A scene cut into as many tiles as a picture has room for.

use std::{
    cmp::Ordering,
    collections::{BTreeMap, BTreeSet},
    ops::Range,
};

use dashu_int::ops::BitTest;

use super::{
    lattice::Lattice,
    marks::Role,
    palette::Tile,
    scene::{Backdrop, Line, Scene, Shading},
};
use crate::{
    formats::WeightsFile,
    grid::{Board, Cell, Move, Rect, StepCosts, Weights},
    splits::Amount,
    walks::CellCount,
};

/// A long thin frame keeps this many tiles across, at the price of its proportions.
const FEWEST_ACROSS: u64 = 12;
/// Weights this many times their mean would leave all others blank on a linear scale.
const SKEWED: f64 = 12.0;
/// Counts are scaled down to this many bits, so that any sum of them fits a float.
const FLOAT_BITS: usize = 900;

/// One move of a line, between two tiles.
#[derive(Clone, Copy)]
pub(super) struct Hop {
    pub(super) from: Cell,
    pub(super) to: Cell,
}

/// Tiles are named by [`Cell`]s of their own, from 0,0.
pub(super) struct Tiling<'s> {
    pub(super) scene: &'s Scene<'s>,
    frame: Rect,
    pub(super) lattice: Lattice,
    pub(super) rows: usize,
    pub(super) cols: usize,
    /// The rows and columns of cells in a tile.
    tall: u64,
    wide: u64,
    pub(super) tiles: Vec<Tile>,
    is_logarithmic: bool,
    /// Some weights in figures, with their places on the scale from 0 to 1.
    pub(super) ticks: Vec<(f32, String)>,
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
            lattice: scene.lattice.counted_from(frame.first),
            rows,
            cols,
            tall,
            wide,
            tiles: Vec::new(),
            is_logarithmic: false,
            ticks: Vec::new(),
        };
        match &scene.backdrop {
            Backdrop::Board { board, roles, shading } => {
                tiling.fill_with_board(board, roles);
                tiling.shade(shading);
            }
            Backdrop::Weights { weights, decimals, file, .. } => {
                tiling.fill_with_heat(weights, *decimals, *file)
            }
        }
        tiling
    }

    fn fill_with_board(&mut self, board: &Board, roles: &[(Cell, Role)]) {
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
        if board.weights().is_some() {
            let means = Vec::from_iter(
                self.rects().map(|rect| mean(rect, |cell| board.weight(cell) as f64)),
            );
            let open = means.iter().zip(&self.tiles).filter(|(_, tile)| **tile == Tile::Open);
            let level = self.choose_scale(&Vec::from_iter(open.map(|(mean, _)| *mean)));
            for (tile, mean) in
                self.tiles.iter_mut().zip(means).filter(|(tile, _)| **tile == Tile::Open)
            {
                *tile = Tile::Rough(level(mean));
            }
        }
        let marked = BTreeSet::from_iter(self.scene.marks.iter().map(|mark| mark.cell));
        for &(cell, role) in roles.iter().filter(|(cell, _)| !marked.contains(cell)) {
            self.set(cell, Tile::Role(role));
        }
    }

    fn shade(&mut self, shading: &Shading) {
        match shading {
            Shading::None => {}
            Shading::Landings(cells) => {
                cells.iter().for_each(|&cell| self.set(cell, Tile::Landing))
            }
            Shading::Counts(counts) => self.fill_with_counts(counts),
        }
    }

    fn set(&mut self, cell: Cell, tile: Tile) {
        let index = self.index(self.tile_of(cell));
        self.tiles[index] = tile;
    }

    /// A tile of several cells shows the greatest of their counts.
    fn fill_with_counts(&mut self, counts: &[CellCount]) {
        let bits = counts.iter().map(|row| row.count.0.bit_len()).max().unwrap_or(0);
        let mut greatest = BTreeMap::new();
        for row in counts {
            let count = (&row.count.0 >> bits.saturating_sub(FLOAT_BITS)).to_f64().value();
            let known = greatest.entry(self.index(self.tile_of(row.cell))).or_insert(count);
            *known = count.max(*known);
        }
        let level = self.choose_scale(&Vec::from_iter(greatest.values().copied()));
        for (index, count) in greatest {
            self.tiles[index] = Tile::Count(level(count));
        }
    }

    fn fill_with_heat(&mut self, weights: &Weights, decimals: u32, file: Option<&WeightsFile>) {
        let weight =
            |cell: Cell| weights.get(cell.row() as usize, cell.col() as usize).unwrap_or(0) as f64;
        let means: Vec<f64> = self.rects().map(|rect| mean(rect, weight)).collect();
        let level = self.choose_scale(&means);
        let has_data = |cell: Cell| {
            file.is_none_or(|it| it.has_data(cell.row() as usize, cell.col() as usize))
        };
        let tile = |(rect, &mean): (Rect, _)| {
            if rect.cells().any(has_data) { Tile::Weight(level(mean)) } else { Tile::NoData }
        };
        self.tiles = self.rects().zip(&means).map(tile).collect();
        let ends = [f64::min, f64::max]
            .map(|pick| means.iter().copied().reduce(pick).unwrap_or(0.0) as u64);
        // The powers of ten that are clear of both ends, and of each other.
        let between = (0..20).map(|power| 10u64.pow(power)).filter(|_| self.is_logarithmic);
        let mut ticks = Vec::from_iter(
            [ends[0]]
                .into_iter()
                .chain(between.filter(|&it| it > ends[0] && level(it as f64) < 0.78)),
        );
        ticks.dedup_by(|next, last| level(*next as f64) - level(*last as f64) < 0.2);
        ticks.extend((ends[1] > ends[0]).then_some(ends[1]));
        let tick = |weight| {
            (level(weight as f64).max(0.0), format!("{:#}", Amount::new(weight, decimals)))
        };
        self.ticks = ticks.into_iter().map(tick).collect();
    }

    /// Chooses a scale that places `means` from 0 to 1.
    fn choose_scale(&mut self, means: &[f64]) -> impl Fn(f64) -> f32 + use<> {
        let (least, most) = means
            .iter()
            .fold((f64::MAX, 0.0f64), |(least, most), &mean| (least.min(mean), most.max(mean)));
        let usual =
            means.iter().sum::<f64>() / means.iter().filter(|&&mean| mean > 0.0).count() as f64;
        let is_logarithmic = most > SKEWED * usual;
        self.is_logarithmic = is_logarithmic;
        let level =
            move |mean: f64| if is_logarithmic { (mean / usual * 100.0).ln_1p() } else { mean };
        let (least, most) = (level(least), level(most));
        let range = (most - least).max(f64::MIN_POSITIVE);
        move |mean| ((level(mean) - least) / range) as f32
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

    /// The north-west cell of `tile`.
    pub(super) fn first_cell(&self, tile: Cell) -> Cell {
        self.frame.first.shifted(tile.row() * self.tall as i64, tile.col() * self.wide as i64)
    }

    pub(super) fn tile_of(&self, cell: Cell) -> Cell {
        let first = self.frame.first;
        Cell::new(
            (cell.row() - first.row()) / self.tall as i64,
            (cell.col() - first.col()) / self.wide as i64,
        )
    }

    /// The index of each tile that stands for one of these cells: its middle one, or else its last.
    pub(super) fn tiles_centred_in(
        &self,
        row: usize,
        cols: &Range<usize>,
    ) -> impl Iterator<Item = usize> {
        let (tall, wide, last) = (self.tall as usize, self.wide as usize, self.frame.last);
        let middle =
            |tile: usize, side: usize, last: i64| (tile * side + side / 2).min(last as usize);
        let is_in_row = middle(row / tall, tall, last.row()) == row;
        (cols.start / wide..cols.end.div_ceil(wide))
            .filter(move |&tile| is_in_row && cols.contains(&middle(tile, wide, last.col())))
            .map(move |tile| row / tall * self.cols + tile)
    }

    pub(super) fn index(&self, tile: Cell) -> usize {
        tile.row() as usize * self.cols + tile.col() as usize
    }

    pub(super) fn is_whole_cells(&self) -> bool {
        self.tall == 1 && self.wide == 1
    }

    /// Whether the line goes straight from cell to cell. Else it keeps to rows and columns of tiles.
    pub(super) fn shows_jumps(&self) -> bool {
        self.is_whole_cells() && self.scene.trace().is_some_and(|trace| trace.has_jumps)
    }

    /// The thin walls with the board's rim, if it has any and tiles are cells. Each runs from the
    /// north-west corner of a tile.
    pub(super) fn thin_walls(&self) -> Vec<(Cell, Move)> {
        let Some(board) = self.board_with_thin_walls().filter(|_| self.is_whole_cells()) else {
            return Vec::new();
        };
        let is_walled = |corner: Cell, across: Move| {
            let cell = self.frame.first.shifted(corner.row(), corner.col());
            let other = cell.step(across);
            let is_rim = board.contains(cell) != board.contains(other);
            is_rim
                || board.is_open(cell)
                    && board.is_open(other)
                    && board.has_thin_wall(cell, across.into())
        };
        let along_rows = Rect::sized(self.rows + 1, self.cols)
            .cells()
            .filter(|&corner| is_walled(corner, Move::Up));
        let along_cols = Rect::sized(self.rows, self.cols + 1)
            .cells()
            .filter(|&corner| is_walled(corner, Move::Left));
        along_rows
            .map(|corner| (corner, Move::Right))
            .chain(along_cols.map(|corner| (corner, Move::Down)))
            .collect()
    }

    pub(super) fn board(&self) -> Option<&'s Board> {
        if let Backdrop::Board { board, .. } = &self.scene.backdrop { Some(board) } else { None }
    }

    fn board_with_thin_walls(&self) -> Option<&Board> {
        self.board().filter(|board| board.has_thin_walls())
    }

    /// Calls `each` with every move of the scene's line from a tile to the next.
    ///
    /// A border's tiles stand for their north-west corners, so it goes one past the last.
    pub(super) fn follow_line(&self, mut each: impl FnMut(Hop)) {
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
    pub(super) fn line_len(&self) -> usize {
        let mut len = 0;
        self.follow_line(|_| len += 1);
        len
    }

    /// Each tile's weight or count in figures, if tiles are cells and few enough to read.
    pub(super) fn figures(&self) -> Option<Vec<String>> {
        if !self.is_whole_cells() || self.tiles.len() > 2500 {
            return None;
        }
        match &self.scene.backdrop {
            Backdrop::Weights { weights, decimals, .. } => {
                let weight = |tile: Cell| weights.get(tile.row() as usize, tile.col() as usize);
                let figure = |tile| Some(Amount::new(weight(tile)?, *decimals).to_string());
                self.places().map(figure).collect()
            }
            Backdrop::Board { shading: Shading::Counts(counts), .. } => {
                let mut figures = vec![String::new(); self.tiles.len()];
                for row in counts {
                    figures[self.index(self.tile_of(row.cell))] = row.count.to_u64()?.to_string();
                }
                Some(figures)
            }
            Backdrop::Board { .. } => None,
        }
    }

    /// The lines under a picture: its letters, `signs` of its own, the frame and the scales.
    pub(super) fn key(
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

pub(super) fn wrapped(text: &str, columns: usize) -> Vec<String> {
    let options =
        textwrap::Options::new(columns).word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::wrap(text, options).into_iter().map(String::from).collect()
}

fn mean(rect: Rect, value: impl Fn(Cell) -> f64) -> f64 {
    rect.cells().map(value).sum::<f64>() / rect.area()
}
