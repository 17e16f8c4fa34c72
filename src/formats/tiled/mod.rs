//! The maps of the Tiled editor. Only one tile layer is read, so no tileset file is needed.

mod tmj;
mod tmx;

use std::{borrow::Cow, io::Read};

use base64::prelude::{BASE64_STANDARD, Engine};

use super::{
    intake::Intake,
    lines::place_in,
    remarks::{Flaw, Notes},
    sink::{Shape, Sink},
    source::Found,
    tiles::FLIP_FLAGS,
};
use crate::{
    grid::Moves,
    limits::{Fault, Result, Setting, cells_in_grid, hinted},
    text::{counted, quoted},
};

/// Real maps nest a few groups, and each level of JSON is parsed afresh.
const DEEPEST_GROUP: usize = 32;
const MOST_LAYERS_LISTED: usize = 40;

/// What both forms of file say.
struct Map<'a> {
    orientation: String,
    /// Whether columns are shifted rather than rows, and whether the odd ones are.
    staggers_columns: bool,
    staggers_odd: bool,
    layers: Vec<Layer<'a>>,
}

struct Layer<'a> {
    /// The names of the groups that it is in, then its own.
    path: Vec<String>,
    /// Empty, or the name of what packed the bytes.
    compression: String,
    /// A finite layer has one.
    chunks: Vec<Chunk<'a>>,
}

struct Chunk<'a> {
    /// The part of the file where it starts.
    place: &'a str,
    x: i32,
    y: i32,
    width: u32,
    height: u32,
    data: Data<'a>,
}

enum Data<'a> {
    /// Numbers with commas between.
    List(Cow<'a, str>),
    Base64(Cow<'a, str>),
}

/// Gives `intake` the tiles of the layer that is `wanted`, or of the only one.
pub(super) fn read(
    text: &str,
    wanted: Option<&str>,
    intake: &mut Intake<impl Sink>,
    notes: &mut Notes,
) -> Result<Found> {
    let map = if text.trim_start().starts_with('{') { tmj::parse(text) } else { tmx::parse(text) }?;
    let layer = map.choose(wanted)?;
    // All layers share one rectangle, so that a cell is the same in each.
    let chunks = || map.layers.iter().flat_map(|layer| &layer.chunks);
    let span = |start: fn(&Chunk<'_>) -> (i32, u32)| {
        let least = chunks().map(|chunk| i64::from(start(chunk).0)).min().unwrap_or(0);
        let end =
            chunks().map(start).map(|(at, len)| i64::from(at) + i64::from(len)).max().unwrap_or(0);
        (least, usize::try_from(end - least).unwrap_or(usize::MAX))
    };
    let ((top, rows), (left, cols)) =
        (span(|chunk| (chunk.y, chunk.height)), span(|chunk| (chunk.x, chunk.width)));
    let mut tiles = vec![0; cells_in_grid(rows, cols)?];
    let mut room = tiles.len();
    for chunk in &layer.chunks {
        let place = |flaw| place_in(text, chunk.place, 0, flaw);
        let (width, area) = (chunk.width as usize, chunk.width as usize * chunk.height as usize);
        room = room
            .checked_sub(area)
            .ok_or_else(|| place(Flaw::malformed("this chunk overlaps others")))?;
        let numbers = chunk.data.numbers(&layer.compression, area).map_err(place)?;
        let corner =
            (i64::from(chunk.y) - top) as usize * cols + (i64::from(chunk.x) - left) as usize;
        for (row, numbers) in numbers.chunks(width.max(1)).enumerate() {
            tiles[corner + row * cols..][..width].copy_from_slice(numbers);
        }
    }
    for (index, tile) in tiles.into_iter().enumerate() {
        intake.whole((tile & !FLIP_FLAGS).into()).map_err(|flaw| flaw.in_cell(index, cols))?;
    }
    if (top, left) != (0, 0) {
        notes.add(format!("the cell 0,0 is the one at x {left}, y {top} in Tiled"));
    }
    let moves = map.moves(top, left);
    if let Some(moves) = &moves {
        notes.add(hinted!(
            "the map is hexagonal; the steps that fit it are {}",
            Setting::Moves.to(moves)
        ));
    } else if map.orientation == "staggered" {
        notes.add("the map is staggered, so cells that are neighbours here may not touch in Tiled");
    }
    Ok(Found { moves, ..Shape { rows, cols }.into() })
}

impl Map<'_> {
    fn choose(&self, wanted: Option<&str>) -> Result<&Layer<'_>> {
        let named = |name: fn(&Layer<'_>) -> String| -> Vec<_> {
            self.layers
                .iter()
                .filter(|layer| wanted.is_none_or(|wanted| name(layer) == wanted))
                .collect()
        };
        let by_path = named(|layer| layer.path.join("/"));
        let found = if by_path.is_empty() {
            named(|layer| layer.path.last().cloned().unwrap_or_default())
        } else {
            by_path
        };
        let names =
            self.layers.iter().take(MOST_LAYERS_LISTED).map(|layer| quoted(layer.path.join("/")));
        let names = names.collect::<Vec<_>>().join(", ");
        Err(match (&found[..], wanted) {
            ([layer], _) => return Ok(layer),
            _ if self.layers.is_empty() => {
                Fault::Malformed.error("the Tiled map has no tile layer")
            }
            (_, None) => Fault::Ambiguous.error(hinted!(
                "the map has several tile layers; choose one of {names} with {}",
                Setting::Layer
            )),
            (_, Some(wanted)) => Fault::Malformed.error(hinted!(
                "the map has {} named {}; choose one of {names} with {}",
                counted(found.len(), "tile layer"),
                quoted(wanted),
                Setting::Layer
            )),
        })
    }

    /// The moves that fit a hexagonal map, if its cells are counted from `top` and `left`.
    fn moves(&self, top: i64, left: i64) -> Option<Moves> {
        let start = if self.staggers_columns { left } else { top };
        let moves = match (self.staggers_odd == (start % 2 == 0), self.staggers_columns) {
            (true, false) => Moves::HEX_ODD_R,
            (false, false) => Moves::HEX_EVEN_R,
            (true, true) => Moves::HEX_ODD_Q,
            (false, true) => Moves::HEX_EVEN_Q,
        };
        (self.orientation == "hexagonal").then_some(moves)
    }
}

impl Data<'_> {
    /// Its tiles with their flags, of which there must be `area`. No more than that is unpacked.
    fn numbers(&self, compression: &str, area: usize) -> Result<Vec<u32>, Flaw> {
        let numbers: Vec<u32> = match self {
            Data::List(text) => {
                let number = |text: &str| {
                    let bad = || {
                        Flaw::malformed(format!(
                            "{} in this layer is not a tile's number",
                            quoted(text.trim())
                        ))
                    };
                    text.trim().parse().map_err(|_| bad())
                };
                text.trim().split_terminator(',').map(number).collect::<Result<_, _>>()?
            }
            Data::Base64(text) => {
                let bytes = unpack(text, compression, 4 * area as u64 + 4)?;
                let (numbers, []) = bytes.as_chunks() else { return Err(damaged()) };
                numbers.iter().map(|&bytes| u32::from_le_bytes(bytes)).collect()
            }
        };
        if numbers.len() != area {
            let found =
                if numbers.len() > area { "more".to_owned() } else { numbers.len().to_string() };
            return Err(Flaw::malformed(format!(
                "the size here gives {}, but the data has {found}",
                counted(area, "tile")
            )));
        }
        Ok(numbers)
    }
}

fn unpack(base64: &str, compression: &str, most: u64) -> Result<Vec<u8>, Flaw> {
    let packed = BASE64_STANDARD
        .decode(base64.split_whitespace().collect::<String>())
        .map_err(|_| damaged())?;
    let unpacked: Box<dyn Read> = match compression {
        "" => Box::new(&packed[..]),
        "zlib" => Box::new(flate2::bufread::ZlibDecoder::new(&packed[..])),
        "gzip" => Box::new(flate2::bufread::GzDecoder::new(&packed[..])),
        "zstd" => Box::new(zrip_decode::streaming::FrameDecoder::new(&packed[..])),
        other => {
            return Err(Flaw::malformed(format!(
                "{} is not one of Tiled's compressions",
                quoted(other)
            )));
        }
    };
    let mut bytes = Vec::new();
    unpacked.take(most).read_to_end(&mut bytes).map_err(|_| damaged())?;
    Ok(bytes)
}

fn damaged() -> Flaw {
    Flaw::malformed("this layer's data is cut short or damaged")
}
