//! NumPy's `.npy` arrays of booleans, integers and floats, in either byte order and either layout.

use std::io::Read;

use npyz::{DType, Endianness, NpyHeader, Order, TypeChar};

use super::{
    remarks::{Flaw, Notes},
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

/// Gives `sink` the cells of the array in `stream`.
pub(super) fn read(
    mut stream: impl Read,
    sink: &mut impl Sink,
    notes: &mut Notes,
) -> Result<Shape> {
    let (header, shape) = read_header(&mut stream, notes)?;
    let mut element = Element::new(&header.dtype())?;
    let (area, size) = (shape.rows * shape.cols, element.size);
    // An array stored column by column must be held whole to be read row by row.
    let by_columns = header.order() == Order::Fortran;
    let block_len = if by_columns { area } else { CELLS_AT_ONCE };
    for first in (0..area).step_by(block_len) {
        let cells = block_len.min(area - first);
        let block = read_exactly(&mut stream, cells as u64 * size as u64, "cells")?;
        for index in 0..cells {
            let stored = if by_columns {
                index % shape.cols * shape.rows + index / shape.cols
            } else {
                index
            };
            element
                .pass_on(&block[stored * size..][..size], sink)
                .map_err(|flaw| flaw.in_cell(first + index, shape.cols))?;
        }
    }
    if stream.take(1).read_to_end(&mut Vec::new())? > 0 {
        return Err(malformed("more bytes follow its last cell; save one array to a file"));
    }
    Ok(shape)
}

fn read_header(stream: &mut impl Read, notes: &mut Notes) -> Result<(NpyHeader, Shape)> {
    let start = read_exactly(stream, MAGIC.len() as u64 + 2, "header")?;
    let length = read_exactly(stream, if start[MAGIC.len()] == 1 { 2 } else { 4 }, "header")?;
    let text_len = little_endian(&length);
    if text_len > LONGEST_HEADER as u64 {
        return Err(malformed("its header is too long for a plain grid of numbers"));
    }
    let text = read_exactly(stream, text_len, "header")?;
    let shape = vet(&String::from_utf8_lossy(&text), notes)?;
    let header = NpyHeader::from_reader(&[start, length, text].concat()[..]);
    Ok((
        header.map_err(|error| {
            malformed(&format!("its header is unsound: {}", quoted(error.to_string())))
        })?,
        shape,
    ))
}

/// The shape in a header. It is checked here, since `npyz` recurses on brackets and multiplies the
/// sides without a check.
fn vet(header: &str, notes: &mut Notes) -> Result<Shape> {
    if header.contains('[') || header.matches(['(', '{']).count() > 2 {
        return Err(malformed("it holds records; save a plain array of numbers"));
    }
    let tuple = header.split(['(', ')']).nth(1).ok_or_else(|| malformed("it gives no shape"))?;
    let sides = tuple.split(',').map(str::trim).filter(|side| !side.is_empty());
    let sides: Result<Vec<usize>, _> = sides.map(str::parse).collect();
    let (rows, cols) = match sides.as_deref() {
        Ok(&[rows, cols]) => (rows, cols),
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
    let mut bytes = Vec::new();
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

/// How one cell is stored.
struct Element {
    kind: TypeChar,
    size: usize,
    is_big_endian: bool,
    /// Room to spell a cell out.
    text: Vec<u8>,
}

impl Element {
    fn new(dtype: &DType) -> Result<Element> {
        use TypeChar::{Bool, Float, Int, Uint};
        if let DType::Plain(plain) = dtype
            && let (kind, size) = (plain.type_char(), plain.size_field())
            && matches!((kind, size), (Bool, 1) | (Int | Uint, 1 | 2 | 4 | 8) | (Float, 2 | 4 | 8))
        {
            let is_big_endian = plain.endianness() == Endianness::Big;
            return Ok(Element { kind, size: size as usize, is_big_endian, text: Vec::new() });
        }
        Err(malformed(&format!(
            "its type is {}; save booleans, integers, or floats of up to 64 bits",
            dtype.descr()
        )))
    }

    #[inline]
    fn pass_on(&mut self, bytes: &[u8], sink: &mut impl Sink) -> Result<(), Flaw> {
        let spare_bits = 64 - 8 * self.size;
        let bits = little_endian(bytes);
        let bits = if self.is_big_endian { bits.swap_bytes() >> spare_bits } else { bits };
        let signed = (bits << spare_bits) as i64 >> spare_bits;
        match (self.kind, self.size) {
            (TypeChar::Bool, _) => sink.whole((bits != 0).into()),
            (TypeChar::Int, _) if signed < 0 => sink.text(signed.to_string().as_bytes()),
            (TypeChar::Float, 2) => self.pass_float(shortest_half(bits as u16), sink),
            (TypeChar::Float, 4) => self.pass_float(f32::from_bits(bits as u32), sink),
            (TypeChar::Float, _) => self.pass_float(f64::from_bits(bits), sink),
            _ => sink.whole(bits),
        }
    }

    /// `serde_json` writes the shortest decimal that reads back the same. Between two that are
    /// equally near it takes the even one, as NumPy does and `Display` does not.
    fn pass_float<F>(&mut self, float: F, sink: &mut impl Sink) -> Result<(), Flaw>
    where
        F: Copy + Into<f64> + serde::Serialize,
    {
        // Up to 2^24, a whole float is its own shortest form.
        let whole = (float.into() as u64).min(1 << 24);
        if whole as f64 == float.into() {
            return sink.whole(whole);
        }
        if !float.into().is_finite() {
            return sink.text(float.into().to_string().as_bytes());
        }
        self.text.clear();
        // Writing a number to memory cannot fail.
        let _ = serde_json::to_writer(&mut self.text, &float);
        sink.text(&self.text)
    }
}

/// The shortest decimal that reads back as the 16-bit float with these bits.
fn shortest_half(bits: u16) -> f64 {
    const INFINITY: u16 = 0x7C00;
    let size_of = |bits: u16| {
        let (exponent, fraction) = (bits >> 10, u64::from(bits & 0x3FF));
        let ticks = if exponent == 0 { fraction } else { (fraction + 0x400) << (exponent - 1) };
        ticks as f64 / f64::from(1 << 24)
    };
    let (sign, bits) = (if bits >> 15 == 0 { 1.0 } else { -1.0 }, bits & 0x7FFF);
    let size = match bits {
        0 => return 0.0,
        INFINITY => return sign * f64::INFINITY,
        _ if bits > INFINITY => return f64::NAN,
        _ => size_of(bits),
    };
    let [low, high] = [bits - 1, bits + 1].map(|neighbour| size.midpoint(size_of(neighbour)));
    let reads_back = |&near: &f64| {
        (low < near && near < high) || (bits % 2 == 0 && (near == low || near == high))
    };
    // At a power of two the range is lopsided, so the nearest decimal may fall just outside it.
    let near = |digits| [size, low.midpoint(high)].map(|centre| format!("{centre:.digits$e}"));
    sign * (0..5)
        .flat_map(near)
        .filter_map(|text| text.parse().ok())
        .find(reads_back)
        .unwrap_or(size)
}
