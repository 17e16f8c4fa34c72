//! The objects of a Tiled map that mark its start and goals.

use std::collections::BTreeSet;

use super::{
    element::Element,
    level::{Level, offset},
};
use crate::{
    formats::{intake::Intake, remarks::listed, sink::Shape, tiles::Tiles},
    limits::{Result, Setting, hinted},
    text::quoted,
};

/// The name of the object layer that walks are exported to.
pub(super) const OUR_LAYER: &str = "exactwalk";

/// A place in pixels, or a size: y, then x.
pub(super) type Point = [f64; 2];

/// Marks the cells that the objects named as marks stand on, and notes the other objects.
pub(super) fn mark(map: &Element<'_>, level: &Level, intake: &mut Intake<Tiles>) -> Result<()> {
    let (tiles, notes, mut unused) = (&mut intake.sink, &mut intake.notes, BTreeSet::new());
    for path in map.paths_to("object") {
        let object = path[path.len() - 1];
        // The class was called the type before Tiled 1.9, and is again since 1.10.
        let names = ["name", "type", "class"].map(|key| object.text(key));
        let Some(mark) = tiles.mark_named(&names) else {
            if !path.iter().any(|layer| layer.text("name") == OUR_LAYER) {
                unused.insert(names.into_iter().find(|name| !name.is_empty()).unwrap_or_default());
            }
            continue;
        };
        let mut cells = Lattice::of(map)?.cells_under(&path, level)?;
        cells.retain(|&index| tiles.is_open[index]);
        if cells.is_empty() {
            return Err(object.fault("this object is a mark, but stands on no open cell; move it"));
        }
        cells.into_iter().for_each(|index| tiles.mark(mark, index));
    }
    if !unused.is_empty() {
        let (names, start, goal) =
            (listed(unused.iter().map(quoted)), Setting::StartMark, Setting::GoalMark);
        notes.add(hinted!("did not use the objects {names}; {} or {} can name one", start, goal));
    }
    Ok(())
}

/// Where the cells lie among the objects.
pub(super) struct Lattice {
    tile: Point,
    /// From one row or column to the next.
    pitch: Point,
    /// If the lines are staggered: the axis that counts them, and the parity of those shifted.
    stagger: Option<(usize, i64)>,
    /// If so, the width of a tile on the screen. Among objects, a tile is a square of its height.
    isometric: Option<f64>,
}

impl Lattice {
    pub(super) fn of(map: &Element<'_>) -> Result<Lattice> {
        let [height, width] = [map.number("tileheight")?, map.number("tilewidth")?];
        let isometric = (map.text("orientation") == "isometric").then_some(width);
        let mut tile: Point = [height, if isometric.is_some() { height } else { width }];
        let (mut pitch, stagger) = (tile, map.stagger());
        if let Some((axis, _)) = stagger {
            let is_hexagonal = map.text("orientation") == "hexagonal";
            let side = if is_hexagonal { map.number("hexsidelength")? } else { 0.0 };
            // Tiled shifts and packs the lines by whole pixels.
            pitch[axis] = ((tile[axis] - side) / 2.0).trunc() + side;
            tile[1 - axis] = (tile[1 - axis] / 2.0).trunc() * 2.0;
            pitch[1 - axis] = tile[1 - axis];
        }
        Ok(Lattice { tile, pitch, stagger, isometric })
    }

    pub(super) fn centre(&self, cell: [i64; 2]) -> Point {
        let mut centre =
            [0, 1].map(|axis| cell[axis] as f64 * self.pitch[axis] + self.tile[axis] / 2.0);
        if let Some((axis, _)) = self.stagger.filter(|&(axis, parity)| cell[axis] & 1 == parity) {
            centre[1 - axis] += self.tile[1 - axis] / 2.0;
        }
        centre
    }

    /// The middle and the size of the object that ends `path`. A tile counts as the point at its foot.
    fn frame(&self, path: &[&Element<'_>], level: &Level) -> Result<[Point; 2]> {
        let object = path[path.len() - 1];
        let number = |key| object.number::<f64>(key);
        let (y, x, height, width) =
            (number("y")?, number("x")?, number("height")?, number("width")?);
        let has = |key: &&str| !object.text(key).is_empty();
        let is_unclear = ["polygon", "polyline"].iter().any(has)
            || number("rotation")? != 0.0
            || has(&"template") && height == 0.0
            || has(&"gid") && object.file.contains("objectalignment");
        if is_unclear {
            return Err(object.fault("this mark's cell is unclear; make it a point or a rectangle"));
        }
        let [down, right] = offset(path)?;
        let [down, right] = [down - level.offset[0], right - level.offset[1]];
        let foot = self.tile[0].min(height) / 2.0;
        let (y, x, foot) = match self.isometric {
            Some(width) => {
                let along = right * self.tile[0] / width;
                (y + down - along, x + down + along, [-foot, -foot])
            }
            None => (y + down, x + right, [-foot, width / 2.0]),
        };
        Ok(match has(&"gid") {
            true => [[y + foot[0], x + foot[1]], [0.0; 2]],
            false => [[y + height / 2.0, x + width / 2.0], [height, width]],
        })
    }

    /// The indices of the cells whose centres the object covers, or else of the nearest one.
    fn cells_under(&self, path: &[&Element<'_>], level: &Level) -> Result<Vec<usize>> {
        let ([middle, size], Shape { rows, cols }) = (self.frame(path, level)?, level.shape);
        // One line past each edge is looked at too, so that an object off the map finds no cell.
        let near = |axis: usize, len: usize| {
            let line = |way: f64| {
                ((middle[axis] + way * size[axis] / 2.0) / self.pitch[axis] + way).floor() as i64
            };
            line(-1.0).max(level.corner[axis] - 1)..=line(1.0).min(level.corner[axis] + len as i64)
        };
        let cells = near(0, rows).flat_map(|row| near(1, cols).map(move |col| [row, col]));
        let gap = |cell| [0, 1].map(|axis| (self.centre(cell)[axis] - middle[axis]).abs());
        let is_covered = |&cell: &_| (0..2).all(|axis| gap(cell)[axis] < size[axis] / 2.0);
        let distance = |cell| (gap(cell)[0] / self.tile[0]).hypot(gap(cell)[1] / self.tile[1]);
        let mut under: Vec<_> = cells.clone().filter(is_covered).collect();
        if under.is_empty() {
            // A point on a line between cells belongs to the later one.
            under.extend(cells.max_by(|&one, &other| distance(other).total_cmp(&distance(one))));
        }
        Ok(under.into_iter().filter_map(|cell| level.index(cell)).collect())
    }
}
