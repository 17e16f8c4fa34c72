//! Chooses a tile layer, and unpacks its tiles.

use std::io::Read;

use base64::prelude::{BASE64_STANDARD, Engine};

use super::element::Element;
use crate::{
    formats::{remarks::MOST_LISTED, tiles::FLIP_FLAGS},
    limits::{Fault, Message, Result, Setting, hinted},
    text::{counted, quoted},
};

/// A tile layer, after the groups that it stands in.
pub(super) struct Layer<'a>(pub(super) Vec<&'a Element<'a>>);

/// A rectangle of a layer. Each pair is a row, then a column, as Tiled numbers them.
pub(super) struct Chunk<'a> {
    element: &'a Element<'a>,
    pub(super) start: [i64; 2],
    pub(super) end: [i64; 2],
}

/// The layer that has the `wanted` path, name or id, or else the only one.
pub(super) fn choose<'l, 'a>(
    layers: &'l [Layer<'a>],
    wanted: Option<&str>,
) -> Result<&'l Layer<'a>> {
    let find = |wanted: Option<&str>| {
        (0..3).find_map(|way| {
            let is_it = |layer: &&Layer<'_>| wanted.is_none_or(|it| layer.names()[way] == it);
            let mut found = layers.iter().filter(is_it);
            found.next().filter(|_| found.next().is_none())
        })
    };
    if let Some(layer) = find(wanted) {
        return Ok(layer);
    }
    let choices = layers.iter().take(MOST_LISTED).map(|layer| match layer.names() {
        [path, ..] if find(Some(&path)).is_some() && !path.contains(char::is_control) => {
            Setting::Layer.to(path).into()
        }
        [path, _, id] => hinted!("{} (for {})", Setting::Layer.to(id.escape_debug()), quoted(path)),
    });
    Err(match (choices.reduce(|all: Message, next| hinted!("{} or {}", all, next)), wanted) {
        (None, _) => Fault::Malformed.error("the Tiled map has no tile layer"),
        (Some(choices), None) => {
            Fault::Ambiguous.error(hinted!("the map has several tile layers; use {}", choices))
        }
        (Some(choices), Some(wanted)) => Fault::Malformed.error(hinted!(
            "{} does not name one tile layer; use {}",
            quoted(wanted),
            choices
        )),
    })
}

impl<'a> Layer<'a> {
    fn element(&self) -> &'a Element<'a> {
        self.0[self.0.len() - 1]
    }

    /// Its path, its name and its id.
    fn names(&self) -> [String; 3] {
        let path = Vec::from_iter(self.0.iter().map(|element| element.text("name"))).join("/");
        [path, self.element().text("name").to_owned(), self.element().text("id").to_owned()]
    }

    /// A layer of a finite map is one chunk.
    pub(super) fn chunks(&self, is_infinite: bool) -> Result<Vec<Chunk<'a>>> {
        let chunk = |element: &'a Element<'a>| {
            let span = |at, len| -> Result<[i64; 2]> {
                let start = if is_infinite { element.number::<i32>(at)?.into() } else { 0 };
                Ok([start, start + i64::from(element.number::<u32>(len)?)])
            };
            let ([top, bottom], [left, right]) = (span("y", "height")?, span("x", "width")?);
            Ok(Chunk { element, start: [top, left], end: [bottom, right] })
        };
        let layer = self.element();
        if is_infinite {
            layer.children.iter().map(chunk).collect()
        } else {
            Ok(vec![chunk(layer)?])
        }
    }

    /// The tiles of one of its chunks without their flips, each after its row and column.
    pub(super) fn tiles(&self, chunk: &Chunk<'_>) -> Result<impl Iterator<Item = ([i64; 2], u32)>> {
        let Chunk { element, start: [top, left], end: [bottom, right] } = *chunk;
        let (data, area) = (element.text("data"), ((bottom - top) * (right - left)) as usize);
        let number = |text: &str| {
            let fault = |_| {
                element
                    .fault(format!("{} in this layer is not a tile's number", quoted(text.trim())))
            };
            text.trim().parse().map_err(fault)
        };
        let numbers: Vec<u32> = match self.element().text("encoding") {
            "base64" => {
                unpack(data, self.element().text("compression"), area + 1).ok_or_else(|| {
                    element.fault("this layer's data is damaged, or packed in an unknown way")
                })?
            }
            _ => data.trim().split_terminator(',').map(number).collect::<Result<_>>()?,
        };
        if numbers.len() != area {
            let found =
                if numbers.len() > area { "more".to_owned() } else { numbers.len().to_string() };
            let size = counted(area, "tile");
            return Err(
                element.fault(format!("the size here gives {size}, but the data has {found}"))
            );
        }
        let cells = (top..bottom).flat_map(move |row| (left..right).map(move |col| [row, col]));
        Ok(numbers.into_iter().zip(cells).map(|(number, cell)| (cell, number & !FLIP_FLAGS)))
    }
}

/// No more than the `most` numbers are unpacked.
fn unpack(base64: &str, compression: &str, most: usize) -> Option<Vec<u32>> {
    let packed = BASE64_STANDARD.decode(base64.split_whitespace().collect::<String>()).ok()?;
    let unpacked: Box<dyn Read> = match compression {
        "" => Box::new(&packed[..]),
        "zlib" => Box::new(flate2::bufread::ZlibDecoder::new(&packed[..])),
        "gzip" => Box::new(flate2::bufread::GzDecoder::new(&packed[..])),
        "zstd" => Box::new(zrip_decode::streaming::FrameDecoder::new(&packed[..])),
        _ => return None,
    };
    let mut bytes = Vec::new();
    unpacked.take(4 * most as u64).read_to_end(&mut bytes).ok()?;
    let (numbers, []) = bytes.as_chunks() else { return None };
    Some(numbers.iter().map(|&bytes| u32::from_le_bytes(bytes)).collect())
}
