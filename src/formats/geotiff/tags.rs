//! The tags that place a TIFF on the earth, as they are read and written.

use std::io::Cursor;

use tiff::{
    TiffResult,
    decoder::ifd::Value,
    encoder::{Compression, TiffEncoder, TiffValue, colortype::ColorType},
    tags::Tag,
};

use super::directory::{Tiff, refusal};
use crate::{
    formats::{
        decimal::float,
        placement::{Affine, GeoKeys},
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

/// Where it lies, unless its tags say that in a way that is not read.
pub(super) fn affine(tiff: &mut Tiff<'_>, shape: Shape) -> Option<Affine> {
    let directory = tiff.0.find_tag_unsigned_vec(Tag::GeoKeyDirectoryTag).ok()?.unwrap_or_default();
    // The encoder takes ASCII alone, and keys point into the text by the byte.
    let text = tiff.text(Tag::GeoAsciiParamsTag).ok()?.unwrap_or_default();
    let text = text.bytes().map(|byte| if byte.is_ascii() { byte.into() } else { '?' }).collect();
    let mut doubles =
        |tag| tiff.0.find_tag(tag).ok()?.map_or(Ok(Vec::new()), Value::into_f64_vec).ok();
    let mut keys = GeoKeys { directory, doubles: doubles(Tag::GeoDoubleParamsTag)?, text };
    let point = keys.position(RASTER_TYPE).filter(|&at| keys.directory[at] == PIXEL_IS_POINT);
    point.into_iter().for_each(|at| keys.directory[at] = PIXEL_IS_AREA);
    let (scale, ties) = (doubles(Tag::ModelPixelScaleTag)?, doubles(Tag::ModelTiepointTag)?);
    let affine = match (&scale[..], &ties[..], &doubles(Tag::ModelTransformationTag)?[..]) {
        (&[width, height, ..], &[col, row, _, x, y, ..], _) => {
            // GDAL takes a negative height for a slip, and keeps north up.
            let anchor = [x - col * width, y + row * height.abs()];
            Affine::new(anchor, [width, 0.0], [0.0, -height.abs()], keys)
        }
        (_, _, &[a, b, _, x, c, d, _, y, ..]) => Affine::new([x, y], [a, c], [b, d], keys),
        ([], [], []) => return Some(Affine { keys, ..Affine::nowhere(shape) }),
        _ => return None,
    };
    Some(if point.is_some() { affine.anchored_at_a_centre() } else { affine })
}

/// A GeoTIFF of one band.
pub(in crate::formats) fn encode<C: ColorType>(
    [rows, cols]: [usize; 2],
    cells: &[C::Inner],
    no_data: u16,
    affine: &Affine,
) -> TiffResult<Vec<u8>>
where
    [C::Inner]: TiffValue,
{
    let mut file = Cursor::new(Vec::new());
    let mut encoder = TiffEncoder::new(&mut file)?.with_compression(Compression::Lzw);
    let mut image = encoder.new_image::<C>(cols as u32, rows as u32)?;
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
    image.write_data(cells)?;
    Ok(file.into_inner())
}
