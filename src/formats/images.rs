//! PNG and PGM images, with their samples as stored rather than scaled for display.

use std::io::{Cursor, Read};

use image::{
    ColorType, ImageDecoder, ImageError,
    codecs::{
        png::PngDecoder,
        pnm::{PnmDecoder, PnmSubtype, SampleEncoding},
    },
};

use super::{
    decimal::plain_whole,
    intake::Intake,
    lines::{read_whole, words},
    remarks::{Flaw, Notes},
    sink::{Shape, Sink},
    tiles::Tiles,
};
use crate::{
    limits::{Error, Fault, Result, Setting, cells_in_grid, hinted},
    text::{counted, quoted},
};

/// Deflate spends at least two bits on 258 bytes.
const BEST_COMPRESSION: u64 = 1032;
const MOST_LEVELS_LISTED: usize = 8;

/// A pixel whose channels run from 0 to `full`.
#[derive(Clone, Copy, Debug)]
struct Pixel {
    colour: [u16; 3],
    opacity: u16,
    full: u16,
}

impl Pixel {
    fn opaque_grey(level: u16, full: u16) -> Pixel {
        Pixel { colour: [level; 3], opacity: full, full }
    }

    /// Its grey level when laid on white, by the luma of ITU-R BT.601. A tie goes to the lighter.
    #[inline]
    fn luma(self) -> u16 {
        let ([red, green, blue], full) = (self.colour.map(u64::from), u64::from(self.full));
        if red == green && green == blue && self.opacity == self.full {
            return self.colour[0];
        }
        let darkness =
            (1000 * full - (299 * red + 587 * green + 114 * blue)) * u64::from(self.opacity);
        self.full - ((2 * darkness + 1000 * full - 1) / (2000 * full)) as u16
    }

    /// Its grey level, or `None` if it is wholly transparent.
    fn level(self) -> Result<Option<u16>, Flaw> {
        match self.colour {
            _ if self.opacity == 0 => Ok(None),
            _ if self.opacity < self.full => Err(Flaw::malformed(
                "this pixel is partly transparent, so its weight is unclear; save the image as plain grey",
            )),
            [red, green, blue] if red == green && green == blue => Ok(Some(red)),
            _ => Err(Flaw::malformed("this pixel has a colour, but weights need a grey image")),
        }
    }
}

/// Gives `intake` the grey levels of the image in `stream`. A transparent pixel has no data.
pub(super) fn read_weights(stream: impl Read, intake: &mut Intake<impl Sink>) -> Result<Shape> {
    read(stream, |pixel| match pixel.level()? {
        Some(level) => intake.whole(level.into()),
        None => intake.sink.no_data(b""),
    })
}

/// The same for a map, whose dark pixels are its walls unless the caller names them.
pub(super) fn read_map(
    stream: impl Read,
    intake: &mut Intake<Tiles>,
    notes: &mut Notes,
) -> Result<Shape> {
    let mut pixels_by_level: Vec<usize> = Vec::new();
    let shape = read(stream, |pixel| {
        if pixels_by_level.is_empty() {
            pixels_by_level.resize(usize::from(pixel.full) + 1, 0);
            intake.sink.darkest_floor = Some(pixel.full.div_ceil(2).into());
        }
        let level = pixel.luma();
        pixels_by_level[usize::from(level)] += 1;
        intake.whole(level.into())
    })?;
    let seen: Vec<_> =
        (0..pixels_by_level.len()).filter(|&level| pixels_by_level[level] > 0).collect();
    let with_count =
        |&level: &usize| format!("{level} ({})", counted(pixels_by_level[level], "cell"));
    let levels = match seen[..] {
        [first, .., last] if seen.len() > MOST_LEVELS_LISTED => format!("{first} to {last}"),
        _ => seen.iter().map(with_count).collect::<Vec<_>>().join(", "),
    };
    let (levels, white) =
        (format!("the image has the grey levels {levels}"), pixels_by_level.len() - 1);
    match intake.sink.named() {
        Some(list) if list.is_unmatched() => {
            return Err(Fault::Malformed
                .error(hinted!("{levels}, and {} names none of them", list.setting)));
        }
        Some(_) => notes.add(levels),
        None if seen.iter().all(|level| level % white == 0) => {}
        None => {
            let least = white.div_ceil(2);
            notes.add(hinted!(
                "{levels}; those below {least} are walls, unless {} or {} names others",
                Setting::Walls,
                Setting::Floor
            ));
        }
    }
    Ok(shape)
}

/// Shows `visit` each pixel of the image in `stream`, row by row.
fn read(stream: impl Read, mut visit: impl FnMut(Pixel) -> Result<(), Flaw>) -> Result<Shape> {
    let file = read_whole(stream)?;
    if file.starts_with(b"P") { read_pgm(&file, &mut visit) } else { read_png(&file, &mut visit) }
}

fn read_png(file: &[u8], visit: &mut impl FnMut(Pixel) -> Result<(), Flaw>) -> Result<Shape> {
    // The decoder does not tell the stored depth, so this reads the IHDR chunk, which comes first.
    let Some(&[w0, w1, w2, w3, h0, h1, h2, h3, depth, colour_type]) = file.get(16..26) else {
        return Err(cut_short());
    };
    let shape = shape(u32::from_be_bytes([h0, h1, h2, h3]), u32::from_be_bytes([w0, w1, w2, w3]))?;
    let channels = [1, 1, 3, 1, 2, 1, 4].get(usize::from(colour_type)).unwrap_or(&1);
    let bits = (shape.rows * shape.cols) as u64 * u64::from(depth) * channels;
    if bits / 8 > file.len() as u64 * BEST_COMPRESSION {
        return Err(cut_short());
    }
    let decoder = PngDecoder::new(Cursor::new(file)).map_err(unreadable)?;
    // Grey of 1, 2 or 4 bits is decoded to 8 by repeating its bits.
    let stretch = if colour_type == 0 && depth < 8 { 255 / ((1 << depth) - 1) } else { 1 };
    let colour = decoder.color_type();
    let mut samples = vec![0; decoder.total_bytes() as usize];
    decoder.read_image(&mut samples).map_err(unreadable)?;
    for (index, bytes) in samples.chunks_exact(colour.bytes_per_pixel().into()).enumerate() {
        visit(png_pixel(bytes, colour, stretch)).map_err(|flaw| flaw.in_cell(index, shape.cols))?;
    }
    Ok(shape)
}

#[inline]
fn png_pixel(bytes: &[u8], colour: ColorType, stretch: u16) -> Pixel {
    let channels = usize::from(colour.channel_count());
    let is_wide = bytes.len() > channels;
    let sample = |channel: usize| match is_wide {
        true => u16::from_ne_bytes([bytes[2 * channel], bytes[2 * channel + 1]]),
        false => u16::from(bytes[channel]) / stretch,
    };
    let full = if is_wide { u16::MAX } else { 255 / stretch };
    Pixel {
        colour: if colour.has_color() { [0, 1, 2].map(sample) } else { [sample(0); 3] },
        opacity: if colour.has_alpha() { sample(channels - 1) } else { full },
        full,
    }
}

/// The decoder would stretch the samples to fill 8 or 16 bits, so it reads the header only.
fn read_pgm(file: &[u8], visit: &mut impl FnMut(Pixel) -> Result<(), Flaw>) -> Result<Shape> {
    let (raster, header) = PnmDecoder::new(file).map_err(unreadable)?.into_inner();
    let PnmSubtype::Graymap(encoding) = header.subtype() else {
        return Err(Fault::Malformed.error("the file is a PBM or PPM image; save it as PGM or PNG"));
    };
    let shape = shape(header.height(), header.width())?;
    let full = u16::try_from(header.maximal_sample()).unwrap_or(u16::MAX);
    let raster =
        without_final_line_end(raster, shape.rows * shape.cols * if full < 256 { 1 } else { 2 });
    let mut samples = pgm_samples(raster, encoding, full);
    for index in 0..shape.rows * shape.cols {
        let level = samples.next().ok_or_else(cut_short)?;
        let level = level.and_then(|level| level.try_into().ok()).filter(|&level| level <= full);
        level
            .ok_or_else(|| Flaw::malformed(format!("this sample is not a number from 0 to {full}")))
            .and_then(|level| visit(Pixel::opaque_grey(level, full)))
            .map_err(|flaw| flaw.in_cell(index, shape.cols))?;
    }
    if samples.next().is_some() {
        let Shape { rows, cols } = shape;
        return Err(Fault::Malformed.error(format!(
            "the image holds more than the {rows}x{cols} pixels that its header gives"
        )));
    }
    Ok(shape)
}

/// Some programs end a binary raster with a line end. One that starts with a line end as well may
/// instead be shifted by a CRLF after its header.
fn without_final_line_end(raster: &[u8], len: usize) -> &[u8] {
    let is_one_too_long = raster.len() == len + 1 && raster[0] != b'\n';
    raster.strip_suffix(b"\n").filter(|_| is_one_too_long).unwrap_or(raster)
}

fn pgm_samples(
    raster: &[u8],
    encoding: SampleEncoding,
    full: u16,
) -> Box<dyn Iterator<Item = Option<u64>> + '_> {
    match encoding {
        SampleEncoding::Ascii => {
            let lines = raster.split(|byte| b"\r\n".contains(byte));
            let uncommented = lines.filter_map(|line| line.split(|&byte| byte == b'#').next());
            Box::new(uncommented.flat_map(words).map(plain_whole))
        }
        SampleEncoding::Binary if full < 256 => {
            Box::new(raster.iter().map(|&byte| Some(byte.into())))
        }
        SampleEncoding::Binary => Box::new(
            raster.chunks(2).map(|pair| Some(u16::from_be_bytes(pair.try_into().ok()?).into())),
        ),
    }
}

fn shape(rows: u32, cols: u32) -> Result<Shape> {
    let (rows, cols) = (rows as usize, cols as usize);
    cells_in_grid(rows, cols)?;
    Ok(Shape { rows, cols })
}

fn cut_short() -> Error {
    Fault::Malformed.error("the image is cut short: the file holds less than its header claims")
}

/// The file is in memory, so a failure to read is its end.
fn unreadable(error: ImageError) -> Error {
    if let ImageError::IoError(_) = error {
        return cut_short();
    }
    let cause = error.to_string();
    let cause = cause.split_once(": ").map_or(&*cause, |(_, detail)| detail);
    Fault::Malformed.error(format!("the image is damaged: {}", quoted(cause)))
}
