//! GeoTIFF and plain TIFF: one band of integers or floats, in strips or tiles.

mod chunks;
mod tags;

use std::{io::Read, mem};

use tiff::{TiffError, decoder::DecodingResult, tags::Tag};

use self::chunks::{Chunks, Tiff};
pub(super) use self::tags::write;
use super::{
    floats::{Half, Sample},
    found::Found,
    intake::{Intake, Nth},
    lines::read_whole,
    sidecars::Sidecars,
    sink::{Shape, Sink},
};
use crate::{
    limits::{Error, Fault, Result, threads},
    text::quoted,
};

/// About so many cells are unpacked while those before them are passed on.
const CELLS_AT_ONCE: usize = 1 << 19;
/// The time to unpack a cell, as measured on 16-bit cells under Deflate.
const UNITS_A_CELL: f64 = 10.0;

/// Gives `intake` the samples of the TIFF in `stream`.
pub(super) fn read(
    stream: impl Read,
    sidecars: &Sidecars,
    intake: &mut Intake<impl Sink>,
) -> Result<Found> {
    let mut file = read_whole(stream)?;
    let mut tiff = Tiff::open(&mut file)?;
    let no_data = sidecars.get("NoDataValue").map(str::to_owned).or(tiff.text(Tag::GdalNodata)?);
    no_data.iter().for_each(|value| intake.add_no_data(value.as_bytes()));
    intake.rescale(tags::scaling(&mut tiff, sidecars)?);
    if let Some(white) = tiff.white_bit {
        intake.sink.shows_as_light(white..=white);
    }
    let placement = tags::placement(&mut tiff)?;
    let Tiff { mut decoder, chunks, .. } = tiff.done_with_tags();
    let (Shape { rows, cols }, across) = (chunks.grid, chunks.across());
    let count = rows.div_ceil(chunks.each.rows) * across;
    let batch = (CELLS_AT_ONCE / cols).div_ceil(chunks.each.rows).max(1) * across;
    let unpack = |first: usize| {
        let units = UNITS_A_CELL * chunks.each.rows as f64 * chunks.each.cols as f64;
        threads::map(first..count.min(first + batch), units, |index| chunks.unpacked(index))
    };
    let absent = no_data.and_then(|value| value.trim().parse().ok()).unwrap_or(0.0);
    let mut next = unpack(0);
    for first in (0..count).step_by(batch) {
        let (end, mut ready) = (count.min(first + batch), (first..).zip(mem::take(&mut next)));
        let mut pass_batch = || {
            (first / across..end / across).try_for_each(|band| {
                let samples = ready.by_ref().take(across);
                let samples = samples.map(|(index, chunk)| chunk?.samples(index, &mut decoder));
                pass_band(&samples.collect::<Result<Vec<_>>>()?, band, &chunks, absent, intake)
            })
        };
        if end == count {
            pass_batch()?;
        } else {
            threads::alongside(|| next = unpack(end), pass_batch)?;
        }
    }
    Ok(Found { placement, ..chunks.grid.into() })
}

/// Gives `intake` the rows of the chunks that lie side by side in the `nth` band. Each cell of a
/// chunk that is left out is `absent`.
fn pass_band(
    band: &[Option<DecodingResult>],
    nth: usize,
    chunks: &Chunks<'_>,
    absent: f64,
    intake: &mut Intake<impl Sink>,
) -> Result<()> {
    let (Shape { rows, cols }, each) = (chunks.grid, chunks.each);
    let top = nth * each.rows;
    for row in 0..each.rows.min(rows - top) {
        for (samples, left) in band.iter().zip((0..).step_by(each.cols)) {
            let width = each.cols.min(cols - left);
            let outcome = match samples {
                Some(samples) => pass_row(samples, row, width, chunks.bits, intake),
                None => intake.samples(&vec![absent; width]),
            };
            outcome
                .map_err(|Nth(nth, flaw)| flaw.in_cell((top + row) * cols + left + nth, cols))?;
        }
    }
    Ok(())
}

fn pass_row(
    samples: &DecodingResult,
    row: usize,
    width: usize,
    bits: usize,
    intake: &mut Intake<impl Sink>,
) -> Result<(), Nth> {
    fn pass<T: Sample>(
        all: &[T],
        row: usize,
        width: usize,
        intake: &mut Intake<impl Sink>,
    ) -> Result<(), Nth> {
        intake.samples(&all[row * width..][..width])
    }
    match samples {
        DecodingResult::U8(all) if bits < 8 => {
            let bytes = &all[row * (width * bits).div_ceil(8)..];
            let sample = |col: usize| bytes[col * bits / 8] << (col * bits % 8) >> (8 - bits);
            intake.samples(&(0..width).map(sample).collect::<Vec<u8>>())
        }
        DecodingResult::F16(all) => {
            let halves = all[row * width..][..width].iter().map(|half| Half(half.to_bits()));
            intake.samples(&halves.collect::<Vec<_>>())
        }
        DecodingResult::U8(all) => pass(all, row, width, intake),
        DecodingResult::U16(all) => pass(all, row, width, intake),
        DecodingResult::U32(all) => pass(all, row, width, intake),
        DecodingResult::U64(all) => pass(all, row, width, intake),
        DecodingResult::I8(all) => pass(all, row, width, intake),
        DecodingResult::I16(all) => pass(all, row, width, intake),
        DecodingResult::I32(all) => pass(all, row, width, intake),
        DecodingResult::I64(all) => pass(all, row, width, intake),
        DecodingResult::F32(all) => pass(all, row, width, intake),
        DecodingResult::F64(all) => pass(all, row, width, intake),
    }
}

fn refusal(cause: impl std::fmt::Display) -> Error {
    Fault::Malformed.error(format!("the TIFF cannot be read: {cause}"))
}

/// The file is in memory, so a failure to read is its end or damage.
fn unreadable(error: TiffError) -> Error {
    let cause = error.to_string();
    match error {
        TiffError::IoError(_) => refusal("it is cut short or damaged"),
        _ => refusal(quoted(cause.split_once(": ").map_or(&*cause, |(_, detail)| detail))),
    }
}
