//! Writing a split for other programs: as labels, as a raster, or as shapes.

mod geojson;
mod labels;

use std::{
    io::{BufWriter, Write},
    path::Path,
};

pub(crate) use self::labels::read_labels;
pub use self::labels::write_labels;
use super::{
    WeightsFile,
    placement::{Affine, Placement},
    remarks::needs,
};
use crate::{
    limits::{Fault, Result},
    splits::Parts,
    text::quoted,
};

const UNPLACED: &str =
    "the place that the file or its sidecars give cannot be read, so an export would lose it";

/// A form in which GIS programs read a split.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Export {
    /// An ESRI ASCII grid of each cell's label, and -9999 for no data.
    AsciiGrid,
    /// The same as a GeoTIFF, with 255 for no data, or past 254 parts 65535. It needs the `geotiff` feature.
    GeoTiff,
    /// Each side or part as a polygon with its sum, and a border as a line.
    GeoJson,
}

impl Export {
    /// The form that a file's name asks for.
    ///
    /// # Errors
    /// The name must end in `.asc`, `.tif`, `.tiff` or `.geojson`.
    pub fn for_path(path: impl AsRef<Path>) -> Result<Export> {
        match path.as_ref().extension().unwrap_or_default().to_ascii_lowercase().as_encoded_bytes()
        {
            b"asc" => Ok(Export::AsciiGrid),
            b"tif" | b"tiff" => Ok(Export::GeoTiff),
            b"geojson" => Ok(Export::GeoJson),
            other => Err(Fault::Malformed.error(format!(
                "a split is exported as .asc, .tif or .geojson, not as {}",
                quoted(other)
            ))),
        }
    }
}

impl WeightsFile {
    /// Fails as [`export`](Self::export) would for the grid's place, so that no work is wasted.
    ///
    /// # Errors
    /// The file must give its place in full or not at all. An ASCII grid must not be turned, and
    /// GeoJSON needs degrees or an EPSG code.
    pub fn ensure_exportable(&self, form: Export) -> Result<()> {
        self.affine(form).map(drop)
    }

    /// Writes a split, or [`Parts`], in the coordinates of this file. One with no place has cells of
    /// size 1, and its south-west corner at 0, 0. Takes linear time, and `out` need not be buffered.
    ///
    /// # Errors
    /// Those of `out` and of [`ensure_exportable`](Self::ensure_exportable). The split must be of a
    /// grid of this shape.
    ///
    /// ```
    /// # use exactwalk::{formats::{Export, WeightsReader}, splits::SplitQuery};
    /// let file = WeightsReader::new().nodata("NA").read("2 NA\n1 1".as_bytes())?;
    /// let mut grid = Vec::new();
    /// file.export(SplitQuery::new(file.weights()).closest()?.split(), Export::AsciiGrid, &mut grid)?;
    /// assert!(grid.ends_with(b"1 -9999\n0 0\n"));
    /// # Ok::<(), exactwalk::Error>(())
    /// ```
    pub fn export(&self, split: impl Into<Parts>, form: Export, out: impl Write) -> Result<()> {
        let (affine, parts, mut out) = (self.affine(form)?, &split.into(), BufWriter::new(out));
        if parts.shape() != [self.weights().rows(), self.weights().cols()] {
            return Err(Fault::Malformed.error("the split is of a grid of another shape"));
        }
        match form {
            Export::AsciiGrid => self.write_ascii_grid(parts, affine, &mut out)?,
            Export::GeoTiff => {
                needs!("geotiff", "writing a TIFF", self.write_tiff(parts, affine, &mut out)?)?
            }
            Export::GeoJson => geojson::write(parts, self.places, affine, &mut out)?,
        }
        Ok(out.flush()?)
    }

    fn affine(&self, form: Export) -> Result<&Affine> {
        let (rows, cols) = (self.weights().rows(), self.weights().cols());
        let is_finite = |it: &Affine| it.corner(rows + 1, cols).iter().all(|at| at.is_finite());
        let cause = match (&self.placement, form) {
            (Placement::Affine(affine), _) if !is_finite(affine) => UNPLACED,
            (Placement::Unknown, _) => UNPLACED,
            (Placement::Affine(affine), Export::AsciiGrid) if !affine.is_upright() => {
                "the grid is turned, which .asc cannot say; export it as .tif"
            }
            (Placement::Affine(affine), Export::GeoJson) if !affine.keys.suit_geojson() => {
                "the coordinate system has no EPSG code, so GIS programs would take a .geojson to \
                 be in degrees; export it as .tif"
            }
            (Placement::Affine(affine), _) => return Ok(affine),
        };
        Err(Fault::Malformed.error(cause))
    }

    /// The label of each cell that has data, row by row.
    fn labels(&self, parts: &Parts) -> impl Iterator<Item = Option<u16>> {
        parts
            .labels()
            .enumerate()
            .map(|(cell, label)| (!self.no_data.contains(cell)).then_some(label))
    }

    fn write_ascii_grid(&self, parts: &Parts, affine: &Affine, out: &mut impl Write) -> Result<()> {
        let [rows, cols] = parts.shape();
        let ([west, south], width, height) =
            (affine.corner(rows, 0), affine.across[0], -affine.down[1]);
        // Cells that are not square need GDAL's `dx` and `dy`, which not all programs read.
        let is_square = (width - height).abs() <= width * 1e-12;
        let size = if is_square {
            format!("cellsize {width}")
        } else {
            format!("dx {width}\ndy {height}")
        };
        writeln!(
            out,
            "ncols {cols}\nnrows {rows}\nxllcorner {west}\nyllcorner {south}\n{size}\nNODATA_value -9999"
        )?;
        let texts = Vec::from_iter((0..=parts.sums().len()).map(|label| label.to_string()));
        for (label, written) in self.labels(parts).zip(1..) {
            out.write_all(label.map_or("-9999", |it| &texts[usize::from(it)]).as_bytes())?;
            out.write_all(if written % cols == 0 { b"\n" } else { b" " })?;
        }
        Ok(())
    }

    #[cfg(feature = "geotiff")]
    fn write_tiff(&self, parts: &Parts, affine: &Affine, out: &mut impl Write) -> Result<()> {
        use tiff::encoder::colortype::{Gray8, Gray16};

        use super::geotiff::encode;
        let (shape, labels) = (parts.shape(), self.labels(parts));
        let file = if parts.sums().len() < u8::MAX.into() {
            let cells = Vec::from_iter(labels.map(|label| label.map_or(u8::MAX, |it| it as u8)));
            encode::<Gray8>(shape, &cells, u8::MAX.into(), affine)
        } else {
            let cells = Vec::from_iter(labels.map(|label| label.unwrap_or(u16::MAX)));
            encode::<Gray16>(shape, &cells, u16::MAX, affine)
        };
        Ok(out.write_all(&file.map_err(std::io::Error::other)?)?)
    }
}
