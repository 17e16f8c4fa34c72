//! NumPy's `.npy` arrays of booleans, integers and floats, in either byte order and either layout.

use std::io::Read;

use super::{
    floats::{Half, Sample},
    intake::{Intake, Nth},
    remarks::Notes,
    sink::{Shape, Sink},
};
use crate::{
    limits::{Error, Fault, Result, cells_in_grid},
    text::quoted,
};

pub(super) const MAGIC: &[u8] = b"\x93NUMPY";
/// NumPy writes 128 bytes for a plain grid.
const LONGEST_HEADER: usize = 1 << 12;
const CELLS_AT_ONCE: usize = 1 << 14;

/// Gives `intake` the cells of the array in `stream`.
pub(super) fn read(
    mut stream: impl Read,
    intake: &mut Intake<impl Sink>,
    notes: &mut Notes,
) -> Result<Shape> {
    let header = read_header(&mut stream)?;
    let (shape, descr) = (shape_in(&header, notes)?, value_in(&header, "descr")?);
    let by_columns = match value_in(&header, "fortran_order")? {
        "True" => true,
        "False" => false,
        _ => return Err(malformed("its fortran_order is neither True nor False")),
    };
    let is_big_endian = descr.starts_with('>');
    let mut body = Body { stream: &mut stream, shape, by_columns, is_big_endian };
    match descr.strip_prefix(['<', '>', '|']).unwrap_or_default() {
        "b1" => body.read(intake, |[byte]| u8::from(byte != 0)),
        "u1" => body.read(intake, u8::from_le_bytes),
        "u2" => body.read(intake, u16::from_le_bytes),
        "u4" => body.read(intake, u32::from_le_bytes),
        "u8" => body.read(intake, u64::from_le_bytes),
        "i1" => body.read(intake, i8::from_le_bytes),
        "i2" => body.read(intake, i16::from_le_bytes),
        "i4" => body.read(intake, i32::from_le_bytes),
        "i8" => body.read(intake, i64::from_le_bytes),
        "f2" => body.read(intake, |bytes| Half(u16::from_le_bytes(bytes))),
        "f4" => body.read(intake, f32::from_le_bytes),
        "f8" => body.read(intake, f64::from_le_bytes),
        _ => Err(malformed(&format!(
            "its type is {}; save booleans, integers, or floats of up to 64 bits",
            quoted(descr)
        ))),
    }?;
    if stream.take(1).read_to_end(&mut Vec::new())? > 0 {
        return Err(malformed("more bytes follow its last cell; save one array to a file"));
    }
    Ok(shape)
}

/// The cells, still to be read.
struct Body<'a> {
    stream: &'a mut dyn Read,
    shape: Shape,
    by_columns: bool,
    is_big_endian: bool,
}

impl Body<'_> {
    fn read<T: Sample, const SIZE: usize>(
        &mut self,
        intake: &mut Intake<impl Sink>,
        from_little_endian: impl Fn([u8; SIZE]) -> T,
    ) -> Result<()> {
        let Shape { rows, cols } = self.shape;
        let mut bytes = Vec::new();
        for first in (0..rows * cols).step_by(CELLS_AT_ONCE) {
            let block = first..(rows * cols).min(first + CELLS_AT_ONCE);
            // An array stored column by column must be held whole to be read row by row.
            if first == 0 || !self.by_columns {
                let cells = if self.by_columns { rows * cols } else { block.len() };
                bytes = read_exactly(&mut self.stream, cells as u64 * SIZE as u64, "cells")?;
                if self.is_big_endian {
                    bytes.as_chunks_mut::<SIZE>().0.iter_mut().for_each(|cell| cell.reverse());
                }
            }
            let (stored, _) = bytes.as_chunks();
            let samples: Vec<T> = match self.by_columns {
                true => block
                    .map(|index| from_little_endian(stored[index % cols * rows + index / cols]))
                    .collect(),
                false => stored.iter().map(|&bytes| from_little_endian(bytes)).collect(),
            };
            intake.samples(&samples).map_err(|Nth(nth, flaw)| flaw.in_cell(first + nth, cols))?;
        }
        Ok(())
    }
}

/// The header, which is a Python dict, without its spaces and quotes.
fn read_header(stream: &mut impl Read) -> Result<String> {
    let start = read_exactly(stream, MAGIC.len() as u64 + 2, "header")?;
    let length = match start[MAGIC.len()] {
        1 => read_exactly(stream, 2, "header")?,
        2 | 3 => read_exactly(stream, 4, "header")?,
        version => return Err(malformed(&format!("version {version} of the format is unknown"))),
    };
    let text_len = little_endian(&length);
    if text_len > LONGEST_HEADER as u64 {
        return Err(malformed("its header is too long for a plain grid of numbers"));
    }
    let mut text = read_exactly(stream, text_len, "header")?;
    text.retain(|byte| !byte.is_ascii_whitespace() && !b"'\"".contains(byte));
    Ok(String::from_utf8_lossy(&text).into_owned())
}

fn value_in<'a>(header: &'a str, key: &str) -> Result<&'a str> {
    let mut entries = header.split(['{', ',', '}']);
    let value = entries.find_map(|entry| entry.strip_prefix(key)?.strip_prefix(':'));
    value.ok_or_else(|| malformed(&format!("its header gives no {key}")))
}

fn shape_in(header: &str, notes: &mut Notes) -> Result<Shape> {
    if header.contains('[') || header.matches(['(', '{']).count() > 2 {
        return Err(malformed("it holds records; save a plain array of numbers"));
    }
    let tuple = header.split(['(', ')']).nth(1).ok_or_else(|| malformed("it gives no shape"))?;
    let sides = tuple.split(',').filter(|side| !side.is_empty());
    let sides: Result<Vec<usize>, _> = sides.map(str::parse).collect();
    let (rows, cols) = match sides.as_deref() {
        Ok(&[rows, cols]) => (rows, cols),
        // One band, first or last. With a 1 at both ends it could be a row or a column.
        Ok(&[1, rows, cols @ (2..)] | &[rows @ (2..), cols, 1]) => (rows, cols),
        Ok(&[cols]) => {
            notes.add("read an array of one dimension as one row");
            (1, cols)
        }
        _ => {
            return Err(malformed(&format!(
                "its shape is {}, not rows and columns",
                quoted(tuple)
            )));
        }
    };
    cells_in_grid(rows, cols)?;
    Ok(Shape { rows, cols })
}

/// Memory grows with the bytes that come, not with the `count` that the header claims.
fn read_exactly(stream: &mut impl Read, count: u64, part: &str) -> Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(count.min(8 * CELLS_AT_ONCE as u64) as usize);
    if (stream.take(count).read_to_end(&mut bytes)? as u64) < count {
        return Err(malformed(&format!("the file ends before the end of its {part}")));
    }
    Ok(bytes)
}

fn little_endian(bytes: &[u8]) -> u64 {
    bytes.iter().rfold(0, |value, &byte| value << 8 | u64::from(byte))
}

fn malformed(cause: &str) -> Error {
    Fault::Malformed.error(format!("the NumPy array cannot be read: {cause}"))
}
