//! The sides or parts of a grid of weights: their colours, borders and labels.

use std::collections::BTreeSet;

use super::{
    palette::{HUES, Tile},
    scene::Backdrop,
    tiling::Tiling,
};
use crate::{
    grid::{Cell, Move},
    splits::{Amount, Parts},
};

/// Parts, as the tiles of a picture show them.
pub(super) struct Zones<'s> {
    tiling: &'s Tiling<'s>,
    /// The place in the list of parts of each tile's middle cell.
    of_tiles: Vec<usize>,
    /// The name and the sum of each part.
    pub(super) labels: Vec<[String; 2]>,
}

/// The name of each side or part, and its sum.
pub(super) fn labels(parts: &Parts, decimals: u32) -> Vec<[String; 2]> {
    let sides = parts.split().map(|split| split.border().direction().sides());
    let name =
        |place: usize| sides.map_or((place + 1).to_string(), |names| names[place].to_owned());
    let label = |(place, &sum)| [name(place), format!("{:#}", Amount::new(sum, decimals))];
    parts.sums().iter().enumerate().map(label).collect()
}

impl<'s> Zones<'s> {
    pub(super) fn of(tiling: &'s Tiling<'s>) -> Option<Self> {
        let Backdrop::Weights { parts: Some(parts), decimals, .. } = &tiling.scene.backdrop else {
            return None;
        };
        let mut of_tiles = vec![0; tiling.tiles.len()];
        for (place, region) in parts.regions.iter().enumerate() {
            for span in &region.0 {
                tiling
                    .tiles_centred_in(span.row, &span.cols)
                    .for_each(|tile| of_tiles[tile] = place);
            }
        }
        Some(Zones { tiling, of_tiles, labels: labels(parts, *decimals) })
    }

    fn part_at(&self, tile: Cell) -> Option<usize> {
        let (rows, cols) = (0..self.tiling.rows as i64, 0..self.tiling.cols as i64);
        (rows.contains(&tile.row()) && cols.contains(&tile.col()))
            .then(|| self.of_tiles[self.tiling.index(tile)])
    }

    /// The sides between tiles of different parts. Each runs from the north-west corner of a tile.
    pub(super) fn borders(&self) -> impl Iterator<Item = (Cell, Move)> {
        self.meetings().map(|(tile, along, _)| (tile, along))
    }

    fn meetings(&self) -> impl Iterator<Item = (Cell, Move, [usize; 2])> {
        let sides = [(Move::Up, Move::Right), (Move::Left, Move::Down)];
        self.tiling.places().flat_map(move |tile| {
            sides.into_iter().filter_map(move |(across, along)| {
                let pair = [self.part_at(tile)?, self.part_at(tile.step(across))?];
                (pair[0] != pair[1]).then_some((tile, along, pair))
            })
        })
    }

    /// A hue for each tile. Parts take the hues in turn, but pass over those of their neighbours.
    pub(super) fn hues(&self) -> impl Iterator<Item = usize> {
        let meetings =
            BTreeSet::from_iter(self.meetings().map(|(.., [a, b])| (a.max(b), a.min(b))));
        let mut hues: Vec<usize> = Vec::new();
        for part in 0..self.labels.len() {
            let earlier = meetings.range((part, 0)..(part + 1, 0));
            let is_free = |&hue: &usize| earlier.clone().all(|&(_, other)| hues[other] != hue);
            let hue = (part..part + HUES.len()).map(|turn| turn % HUES.len()).find(is_free);
            hues.push(hue.unwrap_or(0));
        }
        self.of_tiles.iter().map(move |&part| hues[part])
    }

    /// For each part, a tile near its middle that has the part all round it, as far as the
    /// rows and columns that `reach` gives. It is `None` if there is no such room.
    pub(super) fn spots(&self, reach: impl Fn(&[String; 2]) -> [i64; 2]) -> Vec<Option<Cell>> {
        let tiles = || self.tiling.places().zip(self.of_tiles.iter().copied());
        let mut totals = vec![[0; 3]; self.labels.len()];
        for (tile, part) in tiles() {
            let [count, rows, cols] = totals[part];
            totals[part] = [count + 1, rows + tile.row(), cols + tile.col()];
        }
        let mut spots: Vec<Option<(i64, Cell)>> = vec![None; self.labels.len()];
        for (tile, part) in tiles() {
            let ([count, rows, cols], [up, left]) = (totals[part], reach(&self.labels[part]));
            let distance = (tile.row() - rows / count).pow(2) + (tile.col() - cols / count).pow(2);
            // A label would rather move across its part than hide cells that have data.
            let cost = (0..15).try_fold(distance, |cost, at| {
                let near = tile.shifted(up * (at / 5 - 1), left * (at % 5 - 2) / 2);
                let index = (self.part_at(near)? == part).then(|| self.tiling.index(near))?;
                Some(cost + if self.tiling.tiles[index] == Tile::NoData { 0 } else { count / 32 })
            });
            if let Some(cost) = cost.filter(|&cost| spots[part].is_none_or(|it| cost < it.0)) {
                spots[part] = Some((cost, tile));
            }
        }
        spots.into_iter().map(|spot| Some(spot?.1)).collect()
    }
}
