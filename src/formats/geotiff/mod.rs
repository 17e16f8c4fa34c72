//! GeoTIFF and plain TIFF: one band of integers or floats, in strips or tiles.

mod chunks;
mod directory;
mod tags;

use std::{io::Read, iter, mem};

use tiff::tags::Tag;

pub(super) use self::tags::encode;
use self::{
    chunks::Chunks,
    directory::{Tiff, refusal},
};
use super::{
    floats::{BLOCK, Precision},
    intake::Intake,
    lines::read_whole,
    placement::Placement,
    remarks::Flaw,
    sink::{Shape, Sink},
};
use crate::limits::{Result, threads};

/// About so many cells are unpacked while those before them are passed on.
const CELLS_AT_ONCE: usize = 1 << 19;
/// The time to unpack a cell, as measured on 16-bit cells under Deflate.
const UNITS_A_CELL: f64 = 10.0;

/// Gives `intake` the samples of the TIFF in `stream`.
pub(super) fn read(stream: impl Read, intake: &mut Intake<impl Sink>) -> Result<Shape> {
    let file = read_whole(stream)?;
    let mut tiff = Tiff::open(&file)?;
    let mut chunks = Chunks::of(&mut tiff, &file)?;
    chunks.encoding = chunks.encoding.scaled(tags::scaling(&mut tiff, &intake.sidecars)?);
    let affine = tags::affine(&mut tiff, chunks.grid);
    intake.placement = Some(affine.map_or(Placement::Unknown, Placement::Affine));
    let no_data = intake.declare_no_data(tiff.text(Tag::GdalNodata)?.as_deref().map(str::as_bytes));
    if chunks.bits == 1 {
        let white = tiff.white_bit()?;
        intake.sink.shows_as_light(white..=white);
    }
    let (Shape { rows, cols }, each, across) = (chunks.grid, chunks.each, chunks.across());
    let count = rows.div_ceil(each.rows) * across;
    let batch = (CELLS_AT_ONCE / cols).div_ceil(each.rows).max(1) * across;
    let unpack = |first: usize| {
        let damaged = |index| refusal(format!("its strip or tile {index} is cut short or damaged"));
        let samples = |index| chunks.samples(index).ok_or_else(|| damaged(index));
        let units = UNITS_A_CELL * (each.rows * each.cols) as f64;
        threads::map(first..count.min(first + batch), units, samples)
    };
    let mut next = unpack(0);
    for first in (0..count).step_by(batch) {
        let ready = mem::take(&mut next).into_iter().collect::<Result<Vec<_>>>()?;
        let mut pass = |band| pass_band(band, &chunks, no_data.unwrap_or(0.0), intake);
        let mut pass_batch = || ready.chunks(across).try_for_each(&mut pass);
        match first + batch < count {
            true => threads::alongside(|| next = unpack(first + batch), pass_batch),
            false => pass_batch(),
        }
        .map_err(|flaw| intake.in_cell(flaw, cols))?;
    }
    Ok(chunks.grid)
}

/// Gives `intake` the rows of the next chunks that lie side by side. Each cell of a chunk that is
/// left out is `absent`.
fn pass_band(
    band: &[Vec<u8>],
    chunks: &Chunks<'_>,
    absent: f64,
    intake: &mut Intake<impl Sink>,
) -> Result<(), Flaw> {
    let Chunks { grid: Shape { rows, cols }, each, encoding, .. } = *chunks;
    for row in 0..each.rows.min(rows - intake.sink.len() / cols) {
        for (samples, left) in band.iter().zip((0..).step_by(each.cols)) {
            let (width, size) = (each.cols.min(cols - left), encoding.size);
            if samples.is_empty() {
                for done in (0..width).step_by(BLOCK) {
                    let block = iter::repeat_n(absent, BLOCK.min(width - done));
                    encoding.floats(block, Precision::Double, intake)?;
                }
            } else {
                encoding.pass(&samples[row * each.cols * size..][..width * size], intake)?;
            }
        }
    }
    Ok(())
}
