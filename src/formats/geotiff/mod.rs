//! GeoTIFF and plain TIFF: one band of integers or floats, in strips or tiles.

mod chunks;
mod tags;

use std::io::Read;

use tiff::{TiffError, decoder::DecodingResult, tags::Tag};

use self::chunks::Tiff;
pub(super) use self::tags::write;
use super::{
    floats::{Half, Sample},
    intake::{Intake, Nth},
    lines::read_whole,
    remarks::Notes,
    sink::{Shape, Sink},
    source::Found,
};
use crate::{
    limits::{Error, Fault, Result},
    text::quoted,
};

/// Gives `intake` the samples of the TIFF in `stream`, as they are stored.
pub(super) fn read(
    stream: impl Read,
    intake: &mut Intake<impl Sink>,
    notes: &mut Notes,
) -> Result<Found> {
    let mut tiff = Tiff::open(read_whole(stream)?)?;
    let no_data = tiff.text(Tag::GdalNodata)?;
    no_data.iter().for_each(|value| intake.add_no_data(value.as_bytes()));
    tags::add_notes(&mut tiff, notes)?;
    let placement = tags::placement(&mut tiff)?;
    let mut tiff = tiff.done_with_tags();
    let (Shape { rows, cols }, chunk) = (tiff.shape, tiff.chunk);
    let across = cols.div_ceil(chunk.cols);
    for (top, first) in (0..rows).step_by(chunk.rows).zip((0..).step_by(across)) {
        let band: Vec<_> =
            (first..first + across).map(|index| tiff.chunk(index)).collect::<Result<_>>()?;
        for row in 0..chunk.rows.min(rows - top) {
            for (samples, left) in band.iter().zip((0..).step_by(chunk.cols)) {
                let width = chunk.cols.min(cols - left);
                let outcome = match samples {
                    Some(samples) => pass_row(samples, row, width, tiff.bits, intake),
                    // GDAL leaves out chunks that hold nothing.
                    None => (0..width).try_for_each(|nth| {
                        intake
                            .any(no_data.as_deref().unwrap_or("0").trim().as_bytes())
                            .map_err(|flaw| Nth(nth, flaw))
                    }),
                };
                outcome.map_err(|Nth(nth, flaw)| {
                    flaw.in_cell((top + row) * cols + left + nth, cols)
                })?;
            }
        }
    }
    Ok(Found { placement, ..tiff.shape.into() })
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
