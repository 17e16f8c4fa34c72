//! NumPy's `.npy` arrays of booleans, integers and floats, in either byte order and either layout.

use std::io::Read;

use super::{
    binary::{Encoding, Kind},
    decimal::truth,
    intake::Intake,
    sink::{Shape, Sink},
};
use crate::{
    limits::{Error, Fault, Result},
    text::quoted,
};

pub(super) const MAGIC: &[u8] = b"\x93NUMPY";
/// NumPy writes 128 bytes for a plain grid.
const LONGEST_HEADER: u64 = 1 << 12;
const CELLS_AT_ONCE: usize = 1 << 14;

/// Gives `intake` the cells of the array in `stream`.
pub(super) fn read(mut stream: impl Read, intake: &mut Intake<impl Sink>) -> Result<Shape> {
    let header = read_header(&mut stream)?;
    let value = |key: &str| Some(header.split_once(key)?.1.split_once(':')?.1.trim_start());
    let descr = value("descr").ok_or_else(|| malformed("its header gives no descr"))?;
    let descr = descr.strip_prefix(['\'', '"']).and_then(|text| text.split(['\'', '"']).next());
    let descr =
        descr.ok_or_else(|| malformed("it holds records; save a plain array of numbers"))?;
    let encoding = encoding(descr).ok_or_else(|| {
        malformed(&format!(
            "its type is {}; save booleans, integers, or floats of up to 64 bits",
            quoted(descr)
        ))
    })?;
    let tuple = value("shape").and_then(|text| text.split(['(', ')']).nth(1));
    let (shape @ Shape { rows, cols }, size) = (shape(tuple.unwrap_or_default())?, encoding.size);
    // An array stored column by column must be held whole to be read row by row.
    let order =
        value("fortran_order").and_then(|it| truth(it.split([',', '}']).next()?.trim().as_bytes()));
    let by_columns =
        order.ok_or_else(|| malformed("its fortran_order is neither True nor False"))?;
    let held =
        read_exactly(&mut stream, u64::from(by_columns) * (rows * cols) as u64 * size as u64)?;
    for first in (0..rows * cols).step_by(CELLS_AT_ONCE) {
        let block = first..(rows * cols).min(first + CELLS_AT_ONCE);
        let cell = |index: usize| &held[(index % cols * rows + index / cols) * size..][..size];
        let mut bytes = match by_columns {
            true => Vec::from_iter(block.map(cell)).concat(),
            false => read_exactly(&mut stream, (block.len() * size) as u64)?,
        };
        if descr.starts_with('>') {
            bytes.chunks_mut(size).for_each(<[u8]>::reverse);
        } else if descr.ends_with("b1") {
            bytes.iter_mut().for_each(|byte| *byte = (*byte).min(1));
        }
        encoding.pass(&bytes, intake).map_err(|flaw| intake.in_cell(flaw, cols))?;
    }
    if stream.take(1).read_to_end(&mut Vec::new())? > 0 {
        return Err(malformed("more bytes follow its last cell; save one array to a file"));
    }
    Ok(shape)
}

/// The text of a Python dict, such as `{'descr': '<u2', 'fortran_order': False, 'shape': (2, 3)}`.
fn read_header(stream: &mut impl Read) -> Result<String> {
    let length = match read_exactly(stream, MAGIC.len() as u64 + 2)?[MAGIC.len()] {
        version @ 1..=3 => read_exactly(stream, if version == 1 { 2 } else { 4 })?,
        version => return Err(malformed(&format!("version {version} of the format is unknown"))),
    };
    let length = length.iter().rfold(0, |value, &byte| value << 8 | u64::from(byte));
    if length > LONGEST_HEADER {
        return Err(malformed("its header is too long for a plain grid of numbers"));
    }
    Ok(String::from_utf8_lossy(&read_exactly(stream, length)?).into_owned())
}

fn encoding(descr: &str) -> Option<Encoding> {
    let (kind, size) = descr.strip_prefix(['<', '>', '|'])?.split_at_checked(1)?;
    let kind = match kind {
        "b" | "u" => Kind::Unsigned,
        "i" => Kind::Signed,
        "f" => Kind::Float,
        _ => return None,
    };
    Encoding::new(kind, size.parse().ok()?)
}

fn shape(tuple: &str) -> Result<Shape> {
    let sides = tuple.split(',').map(str::trim).filter(|side| !side.is_empty());
    match sides.map(str::parse).collect::<Result<Vec<u64>, _>>().as_deref() {
        Ok(&[cols]) => Shape::new(1, cols),
        // One band comes first or last. With a 1 at both ends it could be a row or a column.
        Ok(&[rows, cols] | &[1, rows, cols @ (2..)] | &[rows @ (2..), cols, 1]) => {
            Shape::new(rows, cols)
        }
        _ => Err(malformed(&format!("its shape is {}, not rows and columns", quoted(tuple)))),
    }
}

/// Memory grows with the bytes that come, not with the `count` that the header claims.
fn read_exactly(stream: &mut impl Read, count: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(count.min(8 * CELLS_AT_ONCE as u64) as usize);
    if (stream.take(count).read_to_end(&mut bytes)? as u64) < count {
        return Err(malformed("the file ends too soon"));
    }
    Ok(bytes)
}

fn malformed(cause: &str) -> Error {
    Fault::Malformed.error(format!("the NumPy array cannot be read: {cause}"))
}
