//! The weights and arrows of a board, on a page.

use super::{
    drawing::Page,
    lattice::Lattice,
    palette,
    palette::Tile,
    shapes::{Point, TextSize},
};
use crate::numbers::Amount;

/// In pixels, the least tiles that have room for an arrow, and for a weight in their corner.
const SIDE_FOR_ARROWS: f32 = 8.0;
const SIDE_FOR_WEIGHTS: f32 = 36.0;

impl Page<'_> {
    /// Draws the arrows and writes the weights, where tiles are cells and there is room.
    pub(super) fn terrain(&mut self) {
        let tiling = self.tiling;
        let Some(board) =
            tiling.board().filter(|_| tiling.is_whole_cells() && self.side >= SIDE_FOR_ARROWS)
        else {
            return;
        };
        let figure = |weight| Amount::new(weight, board.decimals()).to_string();
        let width = TextSize::Small.width_of(&figure(board.step_costs().heaviest));
        let has_figures = board.weights().is_some()
            && self.figures.is_none()
            && self.side >= SIDE_FOR_WEIGHTS.max(width + 12.0);
        for (tile, &kind) in tiling.places().zip(&tiling.tiles) {
            let (cell, middle) = (tiling.first_cell(tile), self.middle(tile));
            let ink = if kind == Tile::Landing {
                palette::PAPER
            } else {
                palette::of_tile(kind).contrasting()
            };
            if let Some(way) = board.arrow(cell) {
                let way = Point { x: way.col_change() as f32, y: way.row_change() as f32 }
                    * (0.2 * self.side);
                let (base, across) = (middle + way * 0.8, way.turned());
                self.line(
                    [base + across, middle + way * 1.8, base - across],
                    (self.side * 0.07).max(1.5),
                    ink,
                );
            }
            if has_figures && board.is_open(cell) {
                // The walk and the marks keep the middle of the tile.
                let shift = tiling.lattice.tile_size()
                    * (self.side * if tiling.lattice == Lattice::Square { 0.5 } else { 0.4 });
                let text = figure(board.weight(cell));
                let corner =
                    (middle - shift).moved(TextSize::Small.width_of(&text) / 2.0 + 4.0, 11.0);
                self.centred(&text, corner, ink);
            }
        }
    }
}
