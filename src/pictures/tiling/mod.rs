//! A scene cut into as many tiles as a picture has room for.

mod fill;
pub(super) mod key;
mod line;

use std::{cmp::Ordering, ops::Range};

use super::{
    lattice::Lattice,
    palette::Tile,
    scene::{Backdrop, Scene, Shading},
};
use crate::{
    grid::{Board, Cell, Move, Rect},
    splits::Amount,
};

/// A long thin frame keeps this many tiles across, at the price of its proportions.
const FEWEST_ACROSS: u64 = 12;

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
        tiling.fill();
        tiling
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
}
