//! Where a grid lies on the earth.

use super::sink::Shape;

#[derive(Clone, Debug)]
pub(super) enum Placement {
    Affine(Affine),
    /// The file places it in a way that is not read.
    Unknown,
}

/// The map from the corners of cells to coordinates. Each pair is x, then y.
#[derive(Clone, Debug)]
pub(super) struct Affine {
    /// Where the west end of the line above row `anchor_row` is. It is kept as the file gives it, so
    /// that it is written back with no rounding.
    pub(super) anchor: [f64; 2],
    pub(super) anchor_row: usize,
    /// How far one column and one row lead.
    pub(super) across: [f64; 2],
    pub(super) down: [f64; 2],
    pub(super) keys: GeoKeys,
}

/// GeoTIFF's account of a coordinate system: a directory of keys, and the values that it points to.
#[derive(Clone, Debug, Default)]
#[cfg_attr(not(feature = "geotiff"), allow(dead_code))]
pub(super) struct GeoKeys {
    pub(super) directory: Vec<u16>,
    pub(super) doubles: Vec<f64>,
    pub(super) text: String,
}

impl Placement {
    /// Cells of size 1, with the south-west corner at 0, 0.
    pub(super) fn nowhere(shape: Shape) -> Placement {
        Placement::upright(shape, [0.0; 2], [1.0; 2])
    }

    /// Rows that run east, with north at the top.
    pub(super) fn upright(
        shape: Shape,
        south_west: [f64; 2],
        [width, height]: [f64; 2],
    ) -> Placement {
        let (across, down) = ([width, 0.0], [0.0, -height]);
        Placement::Affine(Affine {
            anchor: south_west,
            anchor_row: shape.rows,
            across,
            down,
            keys: GeoKeys::default(),
        })
    }
}

impl Affine {
    /// The north-west corner of a cell, which may be one past the last row or column.
    pub(super) fn corner(&self, row: usize, col: usize) -> [f64; 2] {
        let rows = row as f64 - self.anchor_row as f64;
        [0, 1]
            .map(|axis| self.anchor[axis] + col as f64 * self.across[axis] + rows * self.down[axis])
    }

    /// Whether rows run east and columns south.
    pub(super) fn is_upright(&self) -> bool {
        self.across[0] > 0.0 && self.across[1] == 0.0 && self.down[0] == 0.0 && self.down[1] < 0.0
    }
}

impl GeoKeys {
    /// Where the directory holds the value of `key`, if it holds that itself.
    pub(super) fn position(&self, key: u16) -> Option<usize> {
        let (entries, _) = self.directory.as_chunks::<4>();
        Some(4 * entries.iter().skip(1).position(|entry| entry[..2] == [key, 0])? + 7)
    }

    /// The EPSG code of the projected system or else of the geographic one, if it has one.
    pub(super) fn epsg(&self) -> Option<u16> {
        let code = self.directory[self.position(3072).or(self.position(2048))?];
        (1..32767).contains(&code).then_some(code)
    }
}
