//! Opens a TIFF's directory of tags, and refuses the files that are not one plain image.

use std::io::Cursor;

use tiff::{TiffError, decoder::Decoder, tags::Tag};

use crate::{
    formats::sidecars::UNMASK,
    limits::{Error, Fault, Result},
    text::quoted,
};

/// The bits of `NewSubfileType` that mark an overview and a mask.
const OVERVIEW: u32 = 1;
const MASK: u32 = 4;
/// No overview is smaller than a cell, so a chain of them ends within this many.
const MOST_OVERVIEWS: usize = 64;

pub(super) struct Tiff<'a>(pub(super) Decoder<Cursor<&'a [u8]>>);

impl<'a> Tiff<'a> {
    pub(super) fn open(file: &'a [u8]) -> Result<Tiff<'a>> {
        let mut tiff = Tiff(Decoder::new(Cursor::new(file)).map_err(unreadable)?);
        let bands = tiff.number(Tag::SamplesPerPixel, 1)?;
        if [tiff.number(Tag::Orientation, 1)?, tiff.number(Tag::FillOrder, 1)?] != [1, 1] {
            return Err(refusal("it is stored turned or mirrored; save it again, upright"));
        } else if bands != 1 {
            return Err(refusal(format!(
                "it has {bands} bands; save one, as gdal_translate -b 1 does"
            )));
        }
        // Overviews change nothing, but other pages or a mask would be lost without a word.
        let mut next = tiff.0.image_ifd().directory().next();
        for _ in 0..MOST_OVERVIEWS {
            let Some(pointer) = next else { break };
            let directory = tiff.0.read_directory(pointer).map_err(unreadable)?;
            let kind =
                tiff.0.read_directory_tags(&directory).find_tag_unsigned(Tag::NewSubfileType);
            match kind.map_err(unreadable)?.unwrap_or(0u32) & (MASK | OVERVIEW) {
                0 => return Err(refusal("it holds several images; save one alone")),
                OVERVIEW => next = directory.next(),
                _ => return Err(refusal(format!("it has a mask; {UNMASK}"))),
            }
        }
        Ok(tiff)
    }

    /// The first number of a `tag`, which if it is left out has its `usual` one.
    pub(super) fn number(&mut self, tag: Tag, usual: u16) -> Result<u16> {
        let all = self.0.find_tag_unsigned_vec(tag).map_err(unreadable)?;
        Ok(all.and_then(|all| all.first().copied()).unwrap_or(usual))
    }

    pub(super) fn text(&mut self, tag: Tag) -> Result<Option<String>> {
        let value = self.0.find_tag(tag).map_err(unreadable)?;
        value.map(|value| value.into_string().map_err(unreadable)).transpose()
    }

    /// The value that shows as white, where a sample has one bit.
    pub(super) fn white_bit(&mut self) -> Result<u64> {
        // A palette has the reds of all its entries first, then the greens, then the blues.
        Ok(match self.0.get_tag_u16_vec(Tag::ColorMap).as_deref() {
            Ok(&[_, _, green_of_0, green_of_1, ..]) => (green_of_1 > green_of_0).into(),
            // Its value 0 says that white is 0.
            _ => self.number(Tag::PhotometricInterpretation, 1)?.min(1).into(),
        })
    }
}

pub(super) fn refusal(cause: impl std::fmt::Display) -> Error {
    Fault::Malformed.error(format!("the TIFF cannot be read: {cause}"))
}

/// The file is in memory, so a failure to read is its end or damage.
pub(super) fn unreadable(error: TiffError) -> Error {
    let cause = error.to_string();
    match error {
        TiffError::IoError(_) => refusal("it is cut short or damaged"),
        _ => refusal(quoted(cause.split_once(": ").map_or(&*cause, |(_, detail)| detail))),
    }
}
