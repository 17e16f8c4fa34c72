//! The tags that place a TIFF on the earth, as they are read and written.

use std::io::{self, Cursor, Write};

use tiff::{
    TiffResult,
    encoder::{Compression, TiffEncoder, TiffValue, colortype::ColorType},
    tags::Tag,
};

use super::{chunks::Tiff, refusal};
use crate::{
    formats::{
        decimal::float,
        placement::{Affine, GeoKeys, Placement},
        sidecars::Sidecars,
        sink::Shape,
    },
    limits::Result,
};

const GDAL_METADATA: Tag = Tag::Unknown(42112);
/// The key that says whether coordinates name a cell's corner or its centre, and its two values.
const RASTER_TYPE: u16 = 1025;
const PIXEL_IS_AREA: u16 = 1;
const PIXEL_IS_POINT: u16 = 2;

/// The scale and the offset that turn stored values into true ones.
pub(super) fn scaling(tiff: &mut Tiff<'_>, sidecars: &Sidecars) -> Result<[f64; 2]> {
    let metadata = tiff.text(GDAL_METADATA)?.unwrap_or_default();
    let number = |name: &str, neutral| {
        let own = metadata.split_once(&format!("role=\"{}\">", name.to_lowercase()));
        let text = sidecars.get(name).or(own.and_then(|(_, rest)| rest.split('<').next()));
        let number = text.map_or(Some(neutral), |text| float(text.trim().as_bytes()));
        number.ok_or_else(|| refusal(format_args!("its {} is not a number", name.to_lowercase())))
    };
    Ok([number("Scale", 1.0)?, number("Offset", 0.0)?])
}

pub(super) fn placement(tiff: &mut Tiff<'_>) -> Result<Placement> {
    let mut doubles =
        |tag| tiff.decoder.find_tag(tag)?.map_or(Ok(Vec::new()), |value| value.into_f64_vec());
    let tags = [
        Tag::ModelPixelScaleTag,
        Tag::ModelTiepointTag,
        Tag::ModelTransformationTag,
        Tag::GeoDoubleParamsTag,
    ];
    let [Ok(scale), Ok(ties), Ok(matrix), Ok(doubles)] = tags.map(&mut doubles) else {
        return Ok(Placement::Unknown);
    };
    let (anchor, across, down) = match (&scale[..], &ties[..], &matrix[..]) {
        // GDAL takes a negative height for a slip, and keeps north up.
        (&[width, height, ..], &[col, row, _, x, y, ..], _) => {
            ([x - col * width, y + row * height.abs()], [width, 0.0], [0.0, -height.abs()])
        }
        (_, _, &[a, b, _, x, c, d, _, y, ..]) => ([x, y], [a, c], [b, d]),
        ([], [], []) => ([0.0, tiff.chunks.grid.rows as f64], [1.0, 0.0], [0.0, -1.0]),
        _ => return Ok(Placement::Unknown),
    };
    let (Ok(directory), Ok(text)) = (
        tiff.decoder.find_tag_unsigned_vec(Tag::GeoKeyDirectoryTag),
        tiff.text(Tag::GeoAsciiParamsTag),
    ) else {
        return Ok(Placement::Unknown);
    };
    // The encoder takes ASCII alone, and keys point into the text by the byte.
    let text = text
        .unwrap_or_default()
        .bytes()
        .map(|byte| if byte.is_ascii() { byte.into() } else { '?' })
        .collect();
    let keys = GeoKeys { directory: directory.unwrap_or_default(), doubles, text };
    let is_assumed = ties.is_empty() && matrix.is_empty();
    let mut affine = Affine { is_assumed, ..Affine::new(anchor, across, down, keys) };
    if let Some(at) =
        affine.keys.position(RASTER_TYPE).filter(|&at| affine.keys.directory[at] == PIXEL_IS_POINT)
    {
        affine.keys.directory[at] = PIXEL_IS_AREA;
        affine = affine.anchored_at_a_centre();
    }
    Ok(Placement::Affine(affine))
}

/// Writes a GeoTIFF of one band.
pub(in crate::formats) fn write<C: ColorType>(
    shape: Shape,
    cells: &[C::Inner],
    no_data: u16,
    affine: &Affine,
    mut out: impl Write,
) -> io::Result<()>
where
    [C::Inner]: TiffValue,
{
    let mut file = Cursor::new(Vec::new());
    encode::<C>(shape, cells, no_data, affine, &mut file).map_err(io::Error::other)?;
    out.write_all(file.get_ref())
}

fn encode<C: ColorType>(
    shape: Shape,
    cells: &[C::Inner],
    no_data: u16,
    affine: &Affine,
    file: &mut Cursor<Vec<u8>>,
) -> TiffResult<()>
where
    [C::Inner]: TiffValue,
{
    let mut encoder = TiffEncoder::new(file)?.with_compression(Compression::Lzw);
    let mut image = encoder.new_image::<C>(shape.cols as u32, shape.rows as u32)?;
    let tags = image.encoder();
    let ([x, y], [a, c], [b, d]) = (affine.corner(0, 0), affine.across, affine.down);
    if affine.is_upright() {
        tags.write_tag(Tag::ModelPixelScaleTag, &[a, -d, 0.0][..])?;
        tags.write_tag(Tag::ModelTiepointTag, &[0.0, 0.0, 0.0, x, y, 0.0][..])?;
    } else {
        let matrix = [[a, b, 0.0, x], [c, d, 0.0, y], [0.0; 4], [0.0, 0.0, 0.0, 1.0]];
        tags.write_tag(Tag::ModelTransformationTag, matrix.as_flattened())?;
    }
    let GeoKeys { directory, doubles, text } = &affine.keys;
    if !directory.is_empty() {
        tags.write_tag(Tag::GeoKeyDirectoryTag, &directory[..])?;
    }
    if !doubles.is_empty() {
        tags.write_tag(Tag::GeoDoubleParamsTag, &doubles[..])?;
    }
    if !text.is_empty() {
        tags.write_tag(Tag::GeoAsciiParamsTag, &text[..])?;
    }
    tags.write_tag(Tag::GdalNodata, &no_data.to_string()[..])?;
    image.write_data(cells)
}
