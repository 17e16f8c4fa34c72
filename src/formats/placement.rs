//! Where a grid lies on the earth.

use super::sink::Shape;
use crate::grid::Cell;

/// The GeoTIFF key for the kind of coordinate system, and its values.
const MODEL: u16 = 1024;
const PROJECTED: u16 = 1;
const GEOGRAPHIC: u16 = 2;
const USER_DEFINED: u16 = 32767;
/// The keys for the EPSG code of each kind, and for a text that describes the system.
const PROJECTED_CODE: u16 = 3072;
const GEOGRAPHIC_CODE: u16 = 2048;
const CITATION: u16 = 3073;
/// The tag that holds the keys' texts.
const TEXTS: u16 = 34737;
/// GDAL and ArcGIS read the rest of a citation that starts so as WKT.
const WKT: &str = "ESRI PE String = ";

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
    /// Whether the file gives no place, so that this one stands in.
    pub(super) is_assumed: bool,
}

/// Whether a grid is stored from the south and from the east, and so has to be mirrored.
#[derive(Clone, Copy, Default)]
pub(super) struct Mirror {
    rows: bool,
    cols: bool,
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
    /// Makes row 0 the northernmost and column 0 the westernmost, and says how the cells follow.
    pub(super) fn turn_north_up(&mut self, shape: Shape) -> Mirror {
        let Placement::Affine(affine) = self else { return Mirror::default() };
        let mirror = Mirror { rows: affine.down[1] > 0.0, cols: affine.across[0] < 0.0 };
        if mirror.rows {
            (affine.anchor_row, affine.down) =
                (shape.rows - affine.anchor_row, affine.down.map(|it| -it));
        }
        if mirror.cols {
            affine.anchor = affine.corner(affine.anchor_row, shape.cols);
            affine.across = affine.across.map(|it| -it);
        }
        mirror
    }
}

impl Mirror {
    pub(super) fn apply<T>(self, cells: &mut [T], shape: Shape) {
        if self.rows {
            cells.reverse();
        }
        if self.rows != self.cols {
            cells.chunks_mut(shape.cols).for_each(<[T]>::reverse);
        }
    }

    /// The row and column that the cell stored at `index` ends up in.
    pub(super) fn cell(self, index: usize, Shape { rows, cols }: Shape) -> Cell {
        let row = if self.rows { rows - 1 - index / cols } else { index / cols };
        let col = if self.cols { cols - 1 - index % cols } else { index % cols };
        Cell::new(row as i64, col as i64)
    }
}

impl Affine {
    /// The one that has the first corner of its first row at `anchor`.
    pub(super) fn new(anchor: [f64; 2], across: [f64; 2], down: [f64; 2], keys: GeoKeys) -> Affine {
        Affine { anchor, anchor_row: 0, across, down, keys, is_assumed: false }
    }

    /// Cells of size 1, with the south-west corner at 0, 0.
    pub(super) fn nowhere(shape: Shape) -> Affine {
        Affine { is_assumed: true, ..Affine::upright(shape, [0.0; 2], [1.0; 2]) }
    }

    /// Rows that run east, with north at the top.
    pub(super) fn upright(shape: Shape, south_west: [f64; 2], [width, height]: [f64; 2]) -> Affine {
        let affine = Affine::new(south_west, [width, 0.0], [0.0, -height], GeoKeys::default());
        Affine { anchor_row: shape.rows, ..affine }
    }

    /// The same, where the anchor that was given is the centre of the first cell.
    pub(super) fn anchored_at_a_centre(self) -> Affine {
        let corner = |axis: usize| self.anchor[axis] - (self.across[axis] + self.down[axis]) / 2.0;
        Affine { anchor: [0, 1].map(corner), ..self }
    }

    /// The north-west corner of a cell, which may be one past the last row or column.
    pub(super) fn corner(&self, row: usize, col: usize) -> [f64; 2] {
        let rows = row as f64 - self.anchor_row as f64;
        [0, 1]
            .map(|axis| self.anchor[axis] + col as f64 * self.across[axis] + rows * self.down[axis])
    }

    /// The ground that a grid covers, in words, if its file places it with north up.
    pub(super) fn extent(&self, rows: usize, cols: usize) -> Option<String> {
        let ([west, north], [east, south]) = (self.corner(0, 0), self.corner(rows, cols));
        // A file that names no system may hold metres, or count cells from 0, 0.
        let fits_the_globe = -181.0 < west && east < 361.0 && -91.0 < south && north < 91.0;
        let is_named = self.keys.name_a_system();
        let are_degrees =
            self.keys.are_degrees() && fits_the_globe && (is_named || [west, south] != [0.0; 2]);
        let [x, y] = if are_degrees { ["longitude", "latitude"] } else { ["x", "y"] };
        let [west, east, south, north] =
            [west, east, south, north].map(|it| (it * 1e4).round() / 1e4 + 0.0);
        (self.is_upright() && !self.is_assumed)
            .then(|| format!("{x} {west} to {east}, {y} {south} to {north}"))
    }

    /// Whether rows run east and columns south.
    pub(super) fn is_upright(&self) -> bool {
        self.across[0] > 0.0 && self.across[1] == 0.0 && self.down[0] == 0.0 && self.down[1] < 0.0
    }
}

impl GeoKeys {
    /// The keys for a system in well-known text: its EPSG code if it ends in one, or else the text.
    pub(super) fn of_wkt(wkt: &str) -> GeoKeys {
        let last = wkt.rsplit_once("\"EPSG\",").and_then(|(_, code)| code.strip_suffix("]]"));
        let code = last.and_then(|code| code.trim_matches('"').parse().ok());
        let text = format!("{WKT}{}|", wkt.replace(|it| !(' '..='~').contains(&it), " "));
        let (model, key, text) = match code {
            Some(code) if wkt.starts_with("GEOG") => {
                (GEOGRAPHIC, [GEOGRAPHIC_CODE, 0, 1, code], String::new())
            }
            Some(code) => (PROJECTED, [PROJECTED_CODE, 0, 1, code], String::new()),
            None => (USER_DEFINED, [CITATION, TEXTS, text.len() as u16, 0], text),
        };
        // The directory starts with its version and the number of its keys.
        let directory = [[1, 1, 0, 2], [MODEL, 0, 1, model], key].concat();
        GeoKeys { directory, doubles: Vec::new(), text }
    }

    /// Where the directory holds the value of `key`, if it holds that itself.
    pub(super) fn position(&self, key: u16) -> Option<usize> {
        let (entries, _) = self.directory.as_chunks::<4>();
        Some(4 * entries.iter().skip(1).position(|entry| entry[..2] == [key, 0])? + 7)
    }

    fn value(&self, key: u16) -> Option<u16> {
        Some(self.directory[self.position(key)?])
    }

    pub(super) fn name_a_system(&self) -> bool {
        [MODEL, PROJECTED_CODE, GEOGRAPHIC_CODE].iter().any(|&key| self.value(key).is_some())
    }

    fn are_degrees(&self) -> bool {
        match self.value(MODEL) {
            None => self.value(PROJECTED_CODE).is_none(),
            Some(model) => model == GEOGRAPHIC || self.text.contains(&format!("{WKT}GEOG")),
        }
    }

    /// The EPSG code of the system, if it has one.
    pub(super) fn epsg(&self) -> Option<u16> {
        let code = self.value(if self.are_degrees() { GEOGRAPHIC_CODE } else { PROJECTED_CODE });
        code.filter(|code| (1..USER_DEFINED).contains(code))
    }

    /// Whether GeoJSON can name the system. If it names none, its readers assume degrees.
    pub(super) fn suit_geojson(&self) -> bool {
        self.are_degrees() || self.epsg().is_some()
    }
}
