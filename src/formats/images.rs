//! PNG and PGM images, with their samples as stored rather than scaled for display.

use std::io::{Cursor, Read};

use png::{BitDepth, ColorType, Decoder, DecodingError, Limits, Transformations};

use super::{
    decimal::plain_whole,
    intake::Intake,
    lines::{MOST_HELD, read_whole},
    remarks::{Flaw, listed},
    sink::{Shape, Sink},
    tiles::Tiles,
};
use crate::{
    limits::{Error, Fault, Result, Setting, hinted},
    text::{counted, quoted},
};

/// Deflate spends at least two bits on 258 bytes.
const BEST_COMPRESSION: u64 = 1032;

/// A pixel whose channels run from 0 to `full`.
#[derive(Clone, Copy, Debug)]
struct Pixel {
    colour: [u16; 3],
    opacity: u16,
    full: u16,
}

impl Pixel {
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
    read(stream, intake, |pixel, intake| match pixel.level()? {
        Some(level) => intake.whole(level.into()),
        None => intake.sink.no_data(b""),
    })
}

/// The same for a map, whose dark pixels are its walls unless the caller names them.
pub(super) fn read_map(stream: impl Read, intake: &mut Intake<Tiles>) -> Result<Shape> {
    let mut pixels_by_level: Vec<usize> = Vec::new();
    let shape = read(stream, intake, |pixel, intake| {
        if pixels_by_level.is_empty() {
            pixels_by_level.resize(usize::from(pixel.full) + 1, 0);
            intake.sink.shows_as_light(pixel.full.div_ceil(2).into()..=pixel.full.into());
        }
        let level = pixel.luma();
        pixels_by_level[usize::from(level)] += 1;
        intake.whole(level.into())
    })?;
    let white = pixels_by_level.len() - 1;
    let seen = pixels_by_level.iter().enumerate().filter(|&(_, &pixels)| pixels > 0);
    let levels =
        seen.clone().map(|(level, pixels)| format!("{level} ({})", counted(pixels, "cell")));
    let levels = format!("the image has the grey levels {}", listed(levels));
    match intake.sink.named() {
        Some(list) if list.is_unmatched() => {
            let message = hinted!("{levels}, and {} names none of them", list.setting);
            return Err(Fault::Malformed.error(message));
        }
        Some(_) => intake.notes.add(levels),
        None if seen.clone().all(|(level, _)| level % white == 0) => {}
        None => {
            let walls = format!("{levels}; those below {} are walls", white.div_ceil(2));
            intake.notes.add(hinted!("{walls}, unless {} names others", Setting::Floor));
        }
    }
    Ok(shape)
}

/// Shows `visit` each pixel of the image in `stream`, row by row.
fn read<S: Sink>(
    stream: impl Read,
    intake: &mut Intake<S>,
    mut visit: impl FnMut(Pixel, &mut Intake<S>) -> Result<(), Flaw>,
) -> Result<Shape> {
    intake.sidecars.ensure_unscaled()?;
    intake.declare_no_data(None);
    let (file, visit) = (read_whole(stream)?, &mut |pixel| visit(pixel, intake));
    if file.starts_with(b"P") { read_pgm(&file, visit) } else { read_png(&file, visit) }
}

fn read_png(file: &[u8], visit: &mut impl FnMut(Pixel) -> Result<(), Flaw>) -> Result<Shape> {
    let mut decoder = Decoder::new_with_limits(Cursor::new(file), Limits { bytes: MOST_HELD });
    let header = decoder.read_header_info().map_err(unreadable)?;
    let shape = Shape::new(header.height, header.width)?;
    let bits = (shape.rows * shape.cols) as u64 * header.bits_per_pixel() as u64;
    if bits / 8 > file.len() as u64 * BEST_COMPRESSION {
        return Err(cut_short());
    }
    let depth = if header.color_type == ColorType::Indexed { 8 } else { header.bit_depth as u32 };
    let full = u16::MAX >> (16 - depth);
    decoder.set_transformations(Transformations::EXPAND);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let mut reader = decoder.read_info().map_err(unreadable)?;
    let mut samples = vec![0; reader.output_buffer_size().ok_or_else(cut_short)?];
    let frame = reader.next_frame(&mut samples).map_err(unreadable)?;
    let (channels, is_wide) = (frame.color_type.samples(), frame.bit_depth == BitDepth::Sixteen);
    for (index, bytes) in samples.chunks_exact(channels << u8::from(is_wide)).enumerate() {
        let sample = |channel: usize| match is_wide {
            true => u16::from_be_bytes([bytes[2 * channel], bytes[2 * channel + 1]]),
            // Grey of 1, 2 or 4 bits is expanded to 8 by repeating its bits.
            false => u16::from(bytes[channel]) & full,
        };
        let colour = if channels > 2 { [0, 1, 2].map(sample) } else { [sample(0); 3] };
        let opacity = if channels % 2 == 0 { sample(channels - 1) } else { full };
        visit(Pixel { colour, opacity, full }).map_err(|flaw| flaw.in_cell(index, shape.cols))?;
    }
    Ok(shape)
}

fn read_pgm(file: &[u8], visit: &mut impl FnMut(Pixel) -> Result<(), Flaw>) -> Result<Shape> {
    let [_, kind @ (b'2' | b'5'), rest @ ..] = file else {
        return Err(Fault::Malformed.error("the file is a PBM or PPM image; save it as PGM or PNG"));
    };
    let mut rest = rest;
    let [Some(cols), Some(rows), Some(full @ 1..=0xFFFF)] =
        [(); 3].map(|()| plain_whole(next_word(&mut rest)?))
    else {
        return Err(Fault::Malformed
            .error("a PGM's header needs a width, a height and a largest value of 1 to 65535"));
    };
    let (shape, width) = (Shape::new(rows, cols)?, if full < 256 { 1 } else { 2 });
    // One byte of white space ends the header. Some programs end a binary raster with a line end,
    // but one that also starts with one may instead be shifted by a CRLF.
    let raster = match rest {
        [_, raster @ .., b'\n']
            if raster.len() == shape.rows * shape.cols * width && raster[0] != b'\n' =>
        {
            raster
        }
        _ => rest.get(1..).unwrap_or_default(),
    };
    let mut binary = raster.chunks(width).map(|bytes| {
        (bytes.len() == width)
            .then(|| bytes.iter().fold(0, |high, &low| high << 8 | u64::from(low)))
    });
    let mut next =
        || if *kind == b'2' { next_word(&mut rest).map(plain_whole) } else { binary.next() };
    for index in 0..shape.rows * shape.cols {
        let level = next().ok_or_else(cut_short)?.filter(|&level| level <= full);
        let pixel =
            |level| Pixel { colour: [level as u16; 3], opacity: full as u16, full: full as u16 };
        level
            .ok_or_else(|| Flaw::malformed(format!("this sample is not a number from 0 to {full}")))
            .and_then(|level| visit(pixel(level)))
            .map_err(|flaw| flaw.in_cell(index, shape.cols))?;
    }
    if next().is_some() {
        return Err(Fault::Malformed.error(format!(
            "the image holds more than the {rows}x{cols} pixels that its header gives"
        )));
    }
    Ok(shape)
}

/// Takes the next word off the `text` of a PGM. A comment runs from `#` to the end of its line.
fn next_word<'a>(text: &mut &'a [u8]) -> Option<&'a [u8]> {
    while let [b'#', comment @ ..] = text.trim_ascii_start() {
        *text = &comment[memchr::memchr2(b'\n', b'\r', comment)?..];
    }
    let (word, rest) = (text.trim_ascii_start(), text);
    let len = word.iter().take_while(|byte| !byte.is_ascii_whitespace() && **byte != b'#').count();
    *rest = &word[len..];
    (len > 0).then(|| &word[..len])
}

fn cut_short() -> Error {
    Fault::Malformed.error("the image is cut short: the file holds less than its header claims")
}

/// The file is in memory, so a failure to read is its end.
fn unreadable(error: DecodingError) -> Error {
    match error {
        DecodingError::IoError(_) => cut_short(),
        _ => Fault::Malformed.error(format!("the image is damaged: {}", quoted(error.to_string()))),
    }
}
