//! Opens a TIFF and decodes its strips and tiles.
//!
//! The `tiff` crate refuses palettes, inverts "white is zero", needs a C library for Zstandard, and
//! fails on some LZW tiles at the right edge. So it is shown a plain grey image, whose chunks are
//! unpacked for it.

use std::io::{self, Cursor, Read, Seek, SeekFrom};

use tiff::{
    decoder::{ChunkType, Decoder, DecodingResult, Limits},
    tags::{ByteOrder, Tag},
};

use super::{refusal, unreadable};
use crate::{
    formats::{sidecars::UNMASK, sink::Shape},
    limits::{Error, MAX_CELLS, Result, cells_in_grid},
};

const NONE: u16 = 1;
const LZW: u16 = 5;
const DEFLATE: [u16; 2] = [8, 32946];
const PACK_BITS: u16 = 32773;
const ZSTD: u16 = 50000;
const WHITE_IS_ZERO: u16 = 0;
const BLACK_IS_ZERO: u16 = 1;
/// The bits of `NewSubfileType` that mark an overview and a mask.
const OVERVIEW: u32 = 1;
const MASK: u32 = 4;
/// No overview is smaller than a cell, so a chain of them ends within this many.
const MOST_OVERVIEWS: usize = 64;
/// Zstandard packs a run of 128 KiB into four bytes, and the others do worse.
const BEST_COMPRESSION: u64 = 1 << 15;

pub(super) struct Tiff<'a> {
    pub(super) decoder: Decoder<Bytes<'a>>,
    pub(super) chunks: Chunks<'a>,
    /// The value that shows as white, if a sample has one bit.
    pub(super) white_bit: Option<u64>,
}

/// Where the strips or tiles are, and how they are packed. Threads may share it.
pub(super) struct Chunks<'a> {
    file: &'a [u8],
    pub(super) grid: Shape,
    /// The shape of a strip or a tile.
    pub(super) each: Shape,
    pub(super) bits: usize,
    compression: u16,
    offsets: Vec<u64>,
    lengths: Vec<u64>,
}

/// A chunk's bytes, ready for the decoder.
pub(super) enum Unpacked {
    /// GDAL leaves out chunks that hold nothing.
    Absent,
    /// The decoder reads them from the file.
    InFile,
    Bytes(Vec<u8>),
}

/// The file, or in its place a chunk that has been unpacked.
pub(super) struct Bytes<'a> {
    file: Cursor<&'a [u8]>,
    unpacked: Option<Cursor<Vec<u8>>>,
}

impl Read for Bytes<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match &mut self.unpacked {
            Some(chunk) => chunk.read(buffer),
            None => self.file.read(buffer),
        }
    }
}

impl Seek for Bytes<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.file.seek(to)
    }
}

impl<'a> Tiff<'a> {
    pub(super) fn open(file: &'a mut [u8]) -> Result<Tiff<'a>> {
        let mut decoder = Decoder::new(Cursor::new(&mut *file)).map_err(unreadable)?;
        let mut number = |tag, usual| {
            Ok::<_, Error>(
                decoder
                    .find_tag_unsigned_vec::<u16>(tag)
                    .map_err(unreadable)?
                    .and_then(|all| all.first().copied())
                    .unwrap_or(usual),
            )
        };
        let (bands, bits) = (number(Tag::SamplesPerPixel, 1)?, number(Tag::BitsPerSample, 1)?);
        let compression = number(Tag::Compression, NONE)?;
        let shading = number(Tag::PhotometricInterpretation, BLACK_IS_ZERO)?;
        if [number(Tag::Orientation, 1)?, number(Tag::FillOrder, 1)?] != [1, 1] {
            return Err(refusal("it is stored turned or mirrored; save it again, upright"));
        } else if bands != 1 {
            return Err(refusal(format_args!(
                "it has {bands} bands; save one alone, as with gdal_translate -b 1"
            )));
        } else if !bits.is_power_of_two()
            || bits > 64
            || number(Tag::SampleFormat, 1)? > if bits < 8 { 1 } else { 3 }
        {
            return Err(refusal(format_args!(
                "its samples of {bits} bits are not plain integers or floats"
            )));
        } else if ![NONE, LZW, PACK_BITS, ZSTD].contains(&compression)
            && !DEFLATE.contains(&compression)
        {
            return Err(refusal(format_args!(
                "its compression, number {compression}, is not Deflate, LZW, Zstandard or PackBits"
            )));
        }
        ensure_one_image(&mut decoder)?;
        // A palette has the reds of all its entries first, then the greens, then the blues.
        let white_bit = match decoder.get_tag_u16_vec(Tag::ColorMap).as_deref() {
            _ if bits > 1 => None,
            Ok(&[_, _, green_of_0, green_of_1, ..]) => Some((green_of_1 > green_of_0).into()),
            _ => Some((shading != WHITE_IS_ZERO).into()),
        };
        if [NONE, PACK_BITS].contains(&compression) {
            // These know no predictor, so other programs ignore the tag.
            overwrite(&mut decoder, Tag::Predictor, NONE);
        }
        overwrite(&mut decoder, Tag::PhotometricInterpretation, BLACK_IS_ZERO);
        if compression != PACK_BITS {
            overwrite(&mut decoder, Tag::Compression, NONE);
        }
        let file = &*file;
        let bytes = Bytes { file: Cursor::new(file), unpacked: None };
        let mut decoder = Decoder::new(bytes).map_err(unreadable)?;
        let [shape, chunk] =
            [decoder.dimensions().map_err(unreadable)?, decoder.chunk_dimensions()]
                .map(|(cols, rows)| Shape { rows: rows as usize, cols: cols as usize });
        cells_in_grid(shape.rows, shape.cols)?;
        let (tags, chunk) = match decoder.get_chunk_type() {
            ChunkType::Strip => (
                [Tag::StripOffsets, Tag::StripByteCounts],
                Shape { rows: chunk.rows.min(shape.rows), ..chunk },
            ),
            ChunkType::Tile => ([Tag::TileOffsets, Tag::TileByteCounts], chunk),
        };
        let padded = |side: usize, step: usize| (side as u64).next_multiple_of(step as u64);
        if padded(shape.rows, chunk.rows).saturating_mul(padded(shape.cols, chunk.cols))
            > 4 * MAX_CELLS as u64
        {
            return Err(refusal("its tiles reach far past the limit of 2^28 cells"));
        }
        let [offsets, lengths] = tags.map(|tag| decoder.get_tag_u64_vec(tag).map_err(unreadable));
        let (offsets, lengths) = (offsets?, lengths?);
        let bits = bits.into();
        let chunks = Chunks { file, grid: shape, each: chunk, bits, compression, offsets, lengths };
        Ok(Tiff { decoder, chunks, white_bit })
    }

    /// Lets a chunk be as large as the grid. The crate's limit also guards tags, so they come first.
    pub(super) fn done_with_tags(self) -> Tiff<'a> {
        Tiff { decoder: self.decoder.with_limits(Limits::unlimited()), ..self }
    }

    pub(super) fn text(&mut self, tag: Tag) -> Result<Option<String>> {
        let value = self.decoder.find_tag(tag).map_err(unreadable)?;
        value.map(|value| value.into_string().map_err(unreadable)).transpose()
    }
}

impl Chunks<'_> {
    pub(super) fn across(&self) -> usize {
        self.grid.cols.div_ceil(self.each.cols)
    }

    pub(super) fn unpacked(&self, index: usize) -> Result<Unpacked> {
        let damaged = || damaged(index);
        let (Some(&offset), Some(&length)) = (self.offsets.get(index), self.lengths.get(index))
        else {
            return Err(damaged());
        };
        if (offset, length) == (0, 0) {
            return Ok(Unpacked::Absent);
        }
        let range =
            usize::try_from(offset).ok().zip(usize::try_from(offset.saturating_add(length)).ok());
        let packed =
            range.and_then(|(start, end)| self.file.get(start..end)).ok_or_else(damaged)?;
        let row_len = (self.each.cols as u64 * self.bits as u64).div_ceil(8);
        let top = index / self.across() * self.each.rows;
        let least = row_len * self.each.rows.min(self.grid.rows - top) as u64;
        if least > length * if self.compression == NONE { 1 } else { BEST_COMPRESSION } {
            return Err(damaged());
        } else if [NONE, PACK_BITS].contains(&self.compression) {
            return Ok(Unpacked::InFile);
        }
        let most = usize::try_from(row_len * self.each.rows as u64).map_err(|_| damaged())?;
        unpack(packed, most, self.compression).map(Unpacked::Bytes).ok_or_else(damaged)
    }
}

impl Unpacked {
    /// The samples of chunk `index` with no padding, if the file has them.
    pub(super) fn samples(
        self,
        index: usize,
        decoder: &mut Decoder<Bytes<'_>>,
    ) -> Result<Option<DecodingResult>> {
        match self {
            Unpacked::Absent => return Ok(None),
            Unpacked::InFile => {}
            Unpacked::Bytes(bytes) => decoder.inner().unpacked = Some(Cursor::new(bytes)),
        }
        let samples = decoder.read_chunk(index as u32);
        decoder.inner().unpacked = None;
        samples.map(Some).map_err(|error| match error {
            tiff::TiffError::IoError(_) => damaged(index),
            _ => unreadable(error),
        })
    }
}

fn damaged(index: usize) -> Error {
    refusal(format_args!("its strip or tile {index} is cut short or damaged"))
}

fn unpack(packed: &[u8], most: usize, compression: u16) -> Option<Vec<u8>> {
    if compression == ZSTD {
        return zrip_decode::decompress_with_limit(packed, most).ok();
    }
    if compression == LZW {
        let (mut bytes, mut packed, mut len) = (vec![0; most], packed, 0);
        let mut decoder = weezl::decode::Decoder::with_tiff_size_switch(weezl::BitOrder::Msb, 8);
        while len < most {
            let step = decoder.decode_bytes(packed, &mut bytes[len..]);
            (packed, len) = (&packed[step.consumed_in..], len + step.consumed_out);
            if !matches!(step.status, Ok(weezl::LzwStatus::Ok)) {
                break;
            }
        }
        bytes.truncate(len);
        return Some(bytes);
    }
    // With room to spare, the decoder goes on to the checksum.
    let (mut bytes, mut decoder) = (vec![0; most + 1], fdeflate::Decompressor::new());
    let (_, len) = decoder.read(packed, &mut bytes, 0, true).ok()?;
    bytes.truncate(len);
    decoder.is_done().then_some(bytes)
}

/// Overviews change nothing, but other pages or a mask would be lost without a word.
fn ensure_one_image(decoder: &mut Decoder<Cursor<&mut [u8]>>) -> Result<()> {
    let mut next = decoder.image_ifd().directory().next();
    for _ in 0..MOST_OVERVIEWS {
        let Some(pointer) = next else { break };
        let directory = decoder.read_directory(pointer).map_err(unreadable)?;
        let kind =
            decoder.read_directory_tags(&directory).find_tag_unsigned::<u32>(Tag::NewSubfileType);
        match kind.map_err(unreadable)?.unwrap_or(0) {
            kind if kind & MASK != 0 => {
                return Err(refusal(format_args!("it has a mask; {UNMASK}")));
            }
            kind if kind & OVERVIEW == 0 => {
                return Err(refusal("it holds several images; save one alone"));
            }
            _ => next = directory.next(),
        }
    }
    Ok(())
}

/// Gives a `tag` of the first image the short `value`, in the file's own bytes.
fn overwrite(decoder: &mut Decoder<Cursor<&mut [u8]>>, tag: Tag, value: u16) -> Option<()> {
    const SHORT: u16 = 3;
    let is_big_endian = decoder.byte_order() == ByteOrder::BigEndian;
    let spelt = |short: u16| if is_big_endian { short.to_be_bytes() } else { short.to_le_bytes() };
    let start = usize::try_from(decoder.ifd_pointer()?.0).ok()?;
    let entries = decoder.image_ifd().directory().len();
    let file = decoder.inner().get_mut();
    // A count of entries, then for each a tag, a type, a count and a value. BigTIFF's are wider.
    let (count_len, word) = if file[2..4].contains(&b'+') { (8, 8) } else { (2, 4) };
    let mut entries =
        file.get_mut(start + count_len..)?.chunks_exact_mut(4 + 2 * word).take(entries);
    let entry = entries.find(|entry| entry[..2] == spelt(tag.to_u16()))?;
    entry[2..4].copy_from_slice(&spelt(SHORT));
    entry[4 + word..][..2].copy_from_slice(&spelt(value));
    Some(())
}
