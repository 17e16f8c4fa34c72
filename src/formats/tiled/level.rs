//! The grid that a layer is read into. All layers share it, so that a cell is the same in each.

use super::{
    element::Element,
    layers::{self, Chunk, Layer},
};
use crate::{
    formats::{
        intake::Intake,
        sink::{Shape, Sink},
    },
    limits::Result,
};

/// Each pair is for rows, then for columns.
pub(super) struct Level {
    /// Tiled's numbers for cell 0,0, which is where the chunks start.
    pub(super) corner: [i64; 2],
    pub(super) shape: Shape,
    /// How many come before the first that any layer paints.
    pub(super) padding: [i64; 2],
    /// How far the layer is drawn from its place, in pixels.
    pub(super) offset: [f64; 2],
}

impl Level {
    /// The grid of `map`, with the tile layer that is `wanted` or the only one, and its chunks.
    pub(super) fn locate<'a>(
        map: &'a Element<'a>,
        wanted: Option<&str>,
    ) -> Result<(Level, Layer<'a>, Vec<Chunk<'a>>)> {
        let all = Vec::from_iter(map.paths_to("layer").into_iter().map(Layer));
        let layer = Layer(layers::choose(&all, wanted)?.0.clone());
        let is_infinite = !map.paths_to("chunk").is_empty();
        let (mut stored, mut painted) = (None, None);
        for layer in &all {
            for chunk in layer.chunks(is_infinite)? {
                shape(include(&mut stored, [chunk.start, chunk.end]))?;
                let tiles = is_infinite.then(|| layer.tiles(&chunk)).transpose()?;
                for (cell, _) in tiles.into_iter().flatten().filter(|&(_, tile)| tile != 0) {
                    include(&mut painted, [cell, cell.map(|at| at + 1)]);
                }
            }
        }
        let [[corner, _], [start, end]] =
            [stored, painted.or(stored)].map(Option::unwrap_or_default);
        let (shape, padding) =
            (shape([corner, end])?, [0, 1].map(|axis| start[axis] - corner[axis]));
        let level = Level { corner, shape, padding, offset: offset(&layer.0)? };
        let chunks = layer.chunks(is_infinite)?;
        Ok((level, layer, chunks))
    }

    /// Gives `intake` the tiles of its layer.
    pub(super) fn read(map: &Element<'_>, intake: &mut Intake<impl Sink>) -> Result<Level> {
        let (level, layer, chunks) = Level::locate(map, intake.layer.as_deref())?;
        let Level { corner, shape, padding, .. } = level;
        let mut tiles = vec![0; shape.rows * shape.cols];
        for chunk in chunks {
            for (cell, tile) in layer.tiles(&chunk)? {
                level.index(cell).into_iter().for_each(|index| tiles[index] = tile);
            }
        }
        for (line, row) in tiles.chunks(shape.cols).zip(0..) {
            for (&tile, col) in line.iter().zip(0..) {
                let is_padding = row < padding[0] || col < padding[1];
                let taken =
                    if is_padding { intake.sink.no_data(b"") } else { intake.whole(tile.into()) };
                taken.map_err(|flaw| intake.in_cell(flaw, shape.cols))?;
            }
        }
        if corner != [0, 0] {
            let [top, left] = corner;
            intake.notes.add(format!("the cell 0,0 is the one at x {left}, y {top} in Tiled"));
        }
        Ok(level)
    }

    /// The index of the cell at Tiled's row and column, if the grid has it.
    pub(super) fn index(&self, cell: [i64; 2]) -> Option<usize> {
        let [row, col] = [0, 1].map(|axis| usize::try_from(cell[axis] - self.corner[axis]).ok());
        let (row, col) = (row?, col?);
        (row < self.shape.rows && col < self.shape.cols).then(|| row * self.shape.cols + col)
    }
}

/// The first cell of a rectangle, and the one just past its last.
type Bounds = [[i64; 2]; 2];

/// Widens `bounds` to include another rectangle, and returns them.
fn include(bounds: &mut Option<Bounds>, [start, end]: Bounds) -> Bounds {
    let [first, last] = bounds.unwrap_or([start, end]);
    *bounds
        .insert([[0, 1].map(|it| first[it].min(start[it])), [0, 1].map(|it| last[it].max(end[it]))])
}

fn shape([start, end]: Bounds) -> Result<Shape> {
    Shape::new(end[0] - start[0], end[1] - start[1])
}

/// The sum of the offsets of a layer and its groups.
pub(super) fn offset(path: &[&Element<'_>]) -> Result<[f64; 2]> {
    path.iter().try_fold([0.0; 2], |[y, x], element| {
        Ok([y + element.number::<f64>("offsety")?, x + element.number::<f64>("offsetx")?])
    })
}
