//! The maps of the Tiled editor. Only one tile layer is read, so no tileset file is needed.

mod element;
mod layers;
mod objects;

use self::{element::Element, layers::Layer};
use super::{
    found::Found,
    intake::Intake,
    options::Settings,
    remarks::Notes,
    sink::{Shape, Sink},
    tiles::Tiles,
};
use crate::{
    grid::{Cell, Moves},
    limits::{Fault, Result, Setting, cells_in_grid, hinted},
};

/// Gives `intake` the tiles of the layer that the `settings` name, or of the only one.
pub(super) fn read(
    text: &str,
    settings: &Settings,
    intake: &mut Intake<impl Sink>,
    notes: &mut Notes,
) -> Result<Found> {
    Ok(Level::read(&Element::parse(text)?, settings, intake, notes)?.shape.into())
}

/// The same for a map, which also has marks, and moves of its own unless some are `given`.
pub(super) fn read_map(
    text: &str,
    settings: &Settings,
    given: &Option<Moves>,
    intake: &mut Intake<Tiles>,
    notes: &mut Notes,
) -> Result<Found> {
    let map = Element::parse(text)?;
    if map.text("orientation") == "staggered" && given.is_none() {
        return Err(Fault::Ambiguous.error(hinted!(
            "the map is staggered, so cells that are neighbours in its table do not share a side in \
             Tiled; make it isometric, or give {} to walk the table as it is",
            Setting::Moves
        )));
    }
    let level = Level::read(&map, settings, intake, notes)?;
    objects::mark(&map, &level, &mut intake.sink, notes)?;
    let moves = stagger(&map).filter(|_| given.is_none()).map(|(axis, parity)| {
        let by_parity =
            [[Moves::HEX_EVEN_R, Moves::HEX_ODD_R], [Moves::HEX_EVEN_Q, Moves::HEX_ODD_Q]];
        by_parity[axis][((parity - level.corner[axis]) & 1) as usize].clone()
    });
    if let Some(moves) = &moves {
        notes.add(format!("the map is hexagonal, so its own moves are {moves}"));
    }
    let padding = Cell::new(level.padding[0], level.padding[1]);
    Ok(Found { moves, padding, ..level.shape.into() })
}

/// If every other row (axis 0) or column (axis 1) is shifted: that axis, and the parity of those.
fn stagger(map: &Element<'_>) -> Option<(usize, i64)> {
    let (axis, parity) = (map.text("staggeraxis") == "x", map.text("staggerindex") != "even");
    ["hexagonal", "staggered"]
        .contains(&map.text("orientation"))
        .then_some((axis.into(), parity.into()))
}

/// The grid that a layer is read into. All layers share it, so that a cell is the same in each.
struct Level {
    /// Tiled's row and column for cell 0,0, which is where the chunks start.
    corner: [i64; 2],
    shape: Shape,
    /// The rows and columns before the first that any layer paints.
    padding: [i64; 2],
    /// How far the layer is drawn from its place.
    offset: [f64; 2],
}

impl Level {
    fn read(
        map: &Element<'_>,
        settings: &Settings,
        intake: &mut Intake<impl Sink>,
        notes: &mut Notes,
    ) -> Result<Level> {
        let all = Vec::from_iter(map.paths_to("layer").into_iter().map(Layer));
        let layer = layers::choose(&all, settings.layer.as_deref())?;
        let is_infinite = !map.paths_to("chunk").is_empty();
        let (mut stored, mut painted) = (Bounds::EMPTY, Bounds::EMPTY);
        for layer in &all {
            for chunk in layer.chunks(is_infinite)? {
                stored.include(chunk.start, chunk.end);
                stored.shape()?;
                for ([row, col], tile) in
                    is_infinite.then(|| layer.tiles(&chunk)).transpose()?.into_iter().flatten()
                {
                    if tile != 0 {
                        painted.include([row, col], [row + 1, col + 1]);
                    }
                }
            }
        }
        let painted = if painted == Bounds::EMPTY { stored } else { painted };
        let level = Level {
            corner: stored.start,
            shape: Bounds { end: painted.end, ..stored }.shape()?,
            padding: [0, 1].map(|axis| painted.start[axis] - stored.start[axis]),
            offset: objects::offset(&layer.0)?,
        };
        let (Shape { rows, cols }, [top, left]) = (level.shape, level.corner);
        let mut tiles = vec![0; rows * cols];
        for chunk in layer.chunks(is_infinite)? {
            let placed =
                layer.tiles(&chunk)?.filter_map(|(cell, tile)| Some((level.index(cell)?, tile)));
            placed.for_each(|(index, tile)| tiles[index] = tile);
        }
        for (index, tile) in tiles.into_iter().enumerate() {
            let is_padding = index / cols < level.padding[0] as usize
                || index % cols < level.padding[1] as usize;
            let taken = if is_padding { intake.sink.padding() } else { intake.whole(tile.into()) };
            taken.map_err(|flaw| flaw.in_cell(index, cols))?;
        }
        if (top, left) != (0, 0) {
            notes.add(format!("the cell 0,0 is the one at x {left}, y {top} in Tiled"));
        }
        Ok(level)
    }

    /// The index of the cell at Tiled's row and column, if the grid has it.
    fn index(&self, cell: [i64; 2]) -> Option<usize> {
        let [row, col] = [0, 1].map(|axis| usize::try_from(cell[axis] - self.corner[axis]).ok());
        let (row, col) = (row?, col?);
        (row < self.shape.rows && col < self.shape.cols).then(|| row * self.shape.cols + col)
    }
}

/// The rows and columns from `start` up to `end`.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Bounds {
    start: [i64; 2],
    end: [i64; 2],
}

impl Bounds {
    const EMPTY: Bounds = Bounds { start: [i64::MAX; 2], end: [i64::MIN; 2] };

    fn include(&mut self, start: [i64; 2], end: [i64; 2]) {
        self.start = [0, 1].map(|axis| self.start[axis].min(start[axis]));
        self.end = [0, 1].map(|axis| self.end[axis].max(end[axis]));
    }

    fn shape(self) -> Result<Shape> {
        let side =
            |axis: usize| usize::try_from(self.end[axis] - self.start[axis]).unwrap_or(usize::MAX);
        cells_in_grid(side(0), side(1))?;
        Ok(Shape { rows: side(0), cols: side(1) })
    }
}
