//! Decodes a TIFF's strips and tiles.
//!
//! The `tiff` crate refuses palettes, inverts "white is zero", needs a C library for Zstandard, and
//! fails on some LZW tiles at the right edge. So it reads only the tags.

use tiff::{
    decoder::ChunkType,
    tags::{ByteOrder, Tag},
};

use super::directory::{Tiff, refusal, unreadable};
use crate::{
    formats::{
        binary::{Encoding, Kind},
        sink::Shape,
    },
    limits::{MAX_CELLS, Result, cells_in_grid},
};

const NONE: u16 = 1;
const LZW: u16 = 5;
const DEFLATE: u16 = 8;
const OLD_DEFLATE: u16 = 32946;
const PACK_BITS: u16 = 32773;
const ZSTD: u16 = 50000;
/// The predictors: each sample is stored less the one before it, or each byte of a row of floats.
const OF_SAMPLES: u16 = 2;
const OF_BYTES: u16 = 3;
/// Zstandard packs a run of 128 KiB into four bytes, and the others do worse.
const BEST_COMPRESSION: u64 = 1 << 15;

/// Where the strips or tiles are, and how they are packed. Threads may share it.
pub(super) struct Chunks<'a> {
    file: &'a [u8],
    pub(super) grid: Shape,
    /// The shape of a strip or a tile.
    pub(super) each: Shape,
    pub(super) bits: usize,
    pub(super) encoding: Encoding,
    is_big_endian: bool,
    compression: u16,
    predictor: u16,
    /// The offset and the length of each.
    places: Vec<(u64, u64)>,
}

impl<'a> Chunks<'a> {
    pub(super) fn of(tiff: &mut Tiff<'_>, file: &'a [u8]) -> Result<Chunks<'a>> {
        let bits = usize::from(tiff.number(Tag::BitsPerSample, 1)?);
        let encoding = match (tiff.number(Tag::SampleFormat, 1)?, bits) {
            (1, 1 | 2 | 4) => Encoding::new(Kind::Unsigned, 1),
            (format @ 1..=3, 8 | 16 | 32 | 64) => Encoding::new(
                [Kind::Unsigned, Kind::Signed, Kind::Float][usize::from(format) - 1],
                bits / 8,
            ),
            _ => None,
        };
        let encoding = encoding.ok_or_else(|| {
            refusal(format!("its samples of {bits} bits are not plain integers or floats"))
        })?;
        let compression = tiff.number(Tag::Compression, NONE)?;
        let predictor = match compression {
            // These know no predictor, so other programs ignore the tag.
            NONE | PACK_BITS => NONE,
            LZW | DEFLATE | OLD_DEFLATE | ZSTD => tiff.number(Tag::Predictor, NONE)?,
            other => {
                let known = "Deflate, LZW, Zstandard or PackBits";
                return Err(refusal(format!("its compression, number {other}, is not {known}")));
            }
        };
        let [grid, mut each] =
            [tiff.0.dimensions().map_err(unreadable)?, tiff.0.chunk_dimensions()]
                .map(|(cols, rows)| Shape { rows: rows as usize, cols: cols as usize });
        cells_in_grid(grid.rows, grid.cols)?;
        let mut tags = [Tag::TileOffsets, Tag::TileByteCounts];
        if tiff.0.get_chunk_type() == ChunkType::Strip {
            (tags, each.rows) =
                ([Tag::StripOffsets, Tag::StripByteCounts], each.rows.min(grid.rows));
        }
        let padded = |side: usize, step: usize| (side as u64).next_multiple_of(step as u64);
        if padded(grid.rows, each.rows).saturating_mul(padded(grid.cols, each.cols))
            > 4 * MAX_CELLS as u64
        {
            return Err(refusal("its tiles reach far past the limit of 2^28 cells"));
        }
        let [offsets, lengths] = tags.map(|tag| tiff.0.get_tag_u64_vec(tag).map_err(unreadable));
        let places = offsets?.into_iter().zip(lengths?).collect();
        let is_big_endian = tiff.0.byte_order() == ByteOrder::BigEndian;
        Ok(Chunks {
            file,
            grid,
            each,
            bits,
            encoding,
            is_big_endian,
            compression,
            predictor,
            places,
        })
    }

    pub(super) fn across(&self) -> usize {
        self.grid.cols.div_ceil(self.each.cols)
    }

    /// The samples of chunk `index` in its encoding, or `None` if it is damaged. There are none for
    /// a chunk that GDAL left out, since it held nothing.
    pub(super) fn samples(&self, index: usize) -> Option<Vec<u8>> {
        let &(offset, length) = self.places.get(index)?;
        if (offset, length) == (0, 0) {
            return Some(Vec::new());
        }
        let packed = self.file.get(offset.try_into().ok()?..)?.get(..length.try_into().ok()?)?;
        let row_len = self.each.cols.checked_mul(self.bits)?.div_ceil(8);
        let most = row_len.checked_mul(self.each.rows)?;
        let least =
            row_len * self.each.rows.min(self.grid.rows - index / self.across() * self.each.rows);
        if least as u64 > length * BEST_COMPRESSION || self.bits < 8 && self.predictor != NONE {
            return None;
        }
        let mut bytes = unpack(packed, most, self.compression)?;
        bytes.get_mut(..least)?.chunks_mut(row_len).for_each(|row| self.restore(row));
        let sample = |row: &[u8], col: usize| {
            row[col * self.bits / 8] << (col * self.bits % 8) >> (8 - self.bits)
        };
        let spread = bytes[..least]
            .chunks(row_len)
            .flat_map(|row| (0..self.each.cols).map(move |col| sample(row, col)));
        Some(if self.bits < 8 { spread.collect() } else { bytes })
    }

    /// Undoes the predictor, and puts each sample's lowest byte first.
    fn restore(&self, row: &mut [u8]) {
        let (size, cols) = (self.encoding.size, self.each.cols);
        if self.predictor == OF_BYTES {
            add_up::<1>(row);
            // The highest bytes of all the samples come first, then the next highest.
            for (plane, nth) in row.to_vec().chunks(cols).zip((0..size).rev()) {
                row[nth..].iter_mut().step_by(size).zip(plane).for_each(|(to, from)| *to = *from);
            }
        } else if self.is_big_endian {
            row.chunks_mut(size).for_each(<[u8]>::reverse);
        }
        if self.predictor == OF_SAMPLES {
            [add_up::<1>, add_up::<2>, add_up::<4>, add_up::<8>][size.ilog2() as usize](row);
        }
    }
}

/// Adds to each number of `SIZE` bytes all those before it.
fn add_up<const SIZE: usize>(row: &mut [u8]) {
    let mut sum = 0u64;
    for number in row.as_chunks_mut::<SIZE>().0 {
        sum = sum.wrapping_add(number.iter().rfold(0, |high, &low| high << 8 | u64::from(low)));
        number.copy_from_slice(&sum.to_le_bytes()[..SIZE]);
    }
}

/// About the `most` bytes, or fewer if the data ends.
fn unpack(mut packed: &[u8], most: usize, compression: u16) -> Option<Vec<u8>> {
    let (mut bytes, mut len) = (Vec::new(), 0);
    match compression {
        NONE => return Some(packed[..most.min(packed.len())].to_vec()),
        ZSTD => return zrip_decode::decompress_with_limit(packed, most).ok(),
        PACK_BITS => {
            while let Some((&count, rest)) = packed.split_first().filter(|_| len < most) {
                // A count below 128 copies one byte more than itself, and one above repeats a byte.
                let (run, times) = match usize::from(count) {
                    count @ ..128 => (rest.get(..=count)?, 1),
                    128 => (&[][..], 0),
                    count => (rest.get(..1)?, 257 - count),
                };
                (0..times).for_each(|_| bytes.extend(run));
                (packed, len) = (&rest[run.len()..], bytes.len());
            }
        }
        LZW => {
            bytes = vec![0; most];
            let mut decoder =
                weezl::decode::Decoder::with_tiff_size_switch(weezl::BitOrder::Msb, 8);
            while len < most {
                let step = decoder.decode_bytes(packed, &mut bytes[len..]);
                (packed, len) = (&packed[step.consumed_in..], len + step.consumed_out);
                if !matches!(step.status, Ok(weezl::LzwStatus::Ok)) {
                    break;
                }
            }
        }
        _ => {
            // With room to spare, the decoder goes on to the checksum.
            bytes = vec![0; most + 1];
            let mut decoder = fdeflate::Decompressor::new();
            len = decoder.read(packed, &mut bytes, 0, true).ok().filter(|_| decoder.is_done())?.1;
        }
    }
    bytes.truncate(len);
    Some(bytes)
}
