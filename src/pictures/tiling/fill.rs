//! What each tile shows: walls, marks, or a level on a scale of weights or counts.

use std::collections::{BTreeMap, BTreeSet};

use dashu_int::ops::BitTest;

use super::Tiling;
use crate::{
    formats::WeightsFile,
    grid::{Board, Cell, Rect, Weights},
    pictures::{
        marks::Role,
        palette::Tile,
        scene::{Backdrop, Shading},
    },
    splits::Amount,
    walks::CellCount,
};

/// Weights this many times their mean would leave all others blank on a linear scale.
const SKEWED: f64 = 12.0;
/// Counts are scaled down to this many bits, so that any sum of them fits a float.
const FLOAT_BITS: usize = 900;

impl Tiling<'_> {
    pub(super) fn fill(&mut self) {
        match &self.scene.backdrop {
            Backdrop::Board { board, roles, shading } => {
                self.fill_with_board(board, roles);
                self.shade(shading);
            }
            Backdrop::Weights { weights, decimals, file, .. } => {
                self.fill_with_heat(weights, *decimals, *file)
            }
        }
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
}

fn mean(rect: Rect, value: impl Fn(Cell) -> f64) -> f64 {
    rect.cells().map(value).sum::<f64>() / rect.area()
}
