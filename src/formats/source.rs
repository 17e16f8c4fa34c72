//! Tells the forms apart by their first bytes, and reads those that state their own shape.

use std::io::{BufReader, Cursor, Read};

use super::{
    ascii_grid::{self, Dialect},
    intake::Intake,
    json,
    lines::read_text,
    npy,
    options::{Options, Settings},
    placement::Placement,
    printed,
    remarks::{Notes, needs},
    sink::{Shape, Sink},
};
use crate::{
    grid::Moves,
    limits::{Fault, Result, Setting, hinted},
    text::decoded,
};

const HEAD: u64 = 1 << 12;
const BUFFER: usize = 1 << 16;

/// Plain TIFF and BigTIFF, in either byte order.
const TIFF: [&[u8]; 4] = [b"II*\0", b"MM\0*", b"II+\0", b"MM\0+"];

/// Formats that people may try, though they are not read.
const FOREIGN: [(&[u8], &str); 6] = [
    (b"PK\x03\x04", "a ZIP archive, such as .xlsx or .npz; save the grid as CSV or .npy"),
    (b"\xD0\xCF\x11\xE0", "an Office document; save the grid as CSV"),
    (b"\x1F\x8B", "compressed with gzip; unpack it first"),
    (b"\xFF\xD8\xFF", "a JPEG image; save it as PNG"),
    (b"GIF87a", "a GIF image; save it as PNG"),
    (b"GIF89a", "a GIF image; save it as PNG"),
];

pub(super) type Stream<'a> = BufReader<Box<dyn Read + 'a>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    #[cfg(feature = "images")]
    Image,
    /// A table, or a map drawn in characters, whose layout has to be guessed.
    Text,
    Stated(Stated),
}

/// A form that states its own shape, and reads alike for maps and weights.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stated {
    Npy,
    Json,
    AsciiGrid(Dialect),
    #[cfg(feature = "geotiff")]
    Tiff,
    #[cfg(feature = "tiled")]
    Tiled,
}

/// What a file says besides its cells.
pub(super) struct Found {
    pub(super) shape: Shape,
    pub(super) placement: Placement,
    /// The indices of the cells on either side of each thin wall, if it is a drawing.
    pub(super) thin_walls: Option<Vec<[usize; 2]>>,
    /// The moves that fit it, if it is hexagonal.
    pub(super) moves: Option<Moves>,
}

impl From<Shape> for Found {
    fn from(shape: Shape) -> Found {
        Found { shape, placement: Placement::nowhere(shape), thin_walls: None, moves: None }
    }
}

/// A file of known form, not yet read. Text comes as UTF-8 with no byte-order mark.
pub(super) struct Source<'a> {
    pub(super) form: Form,
    pub(super) stream: Stream<'a>,
    pub(super) options: Options,
}

impl<'a> Source<'a> {
    pub(super) fn open(input: impl Read + 'a, settings: &Settings) -> Result<Source<'a>> {
        let options = settings.options.checked()?;
        let (mut head, mut stream) = peek(input)?;
        let mut form = binary_form(&head, options)?;
        let mut is_tiled = false;
        if form.is_none() {
            (head, stream) = peek(decoded(stream))?;
            is_tiled = is_tiled_map(&head);
        }
        if is_tiled {
            options.ensure_no_skips("a Tiled map")?;
            form = Some(needs!("tiled", "a Tiled map", Form::Stated(Stated::Tiled))?);
        } else if settings.layer.is_some() {
            return Err(Fault::Malformed
                .error(hinted!("{} applies only to Tiled's .tmx and .tmj maps", Setting::Layer)));
        }
        let form = form.map_or_else(|| text_form(&head, options), Ok)?;
        Ok(Source { form, stream, options })
    }
}

fn binary_form(head: &[u8], options: Options) -> Result<Option<Form>> {
    if let Some((_, what)) = FOREIGN.iter().find(|(magic, _)| head.starts_with(magic)) {
        return Err(Fault::Malformed.error(format!("the file is {what}")));
    }
    let (name, form) = if head.starts_with(npy::MAGIC) {
        ("a NumPy array", Ok(Form::Stated(Stated::Npy)))
    } else if head.starts_with(b"\x89PNG") || is_netpbm(head) {
        ("an image", needs!("images", "an image", Form::Image))
    } else if TIFF.iter().any(|magic| head.starts_with(magic)) {
        ("a TIFF", needs!("geotiff", "a TIFF", Form::Stated(Stated::Tiff)))
    } else {
        return Ok(None);
    };
    options.ensure_no_skips(name)?;
    form.map(Some)
}

fn text_form(head: &[u8], options: Options) -> Result<Form> {
    if head.contains(&0) {
        return Err(Fault::Malformed.error(
            "the file holds NUL bytes, so it is neither text nor a known binary form; save text as \
             UTF-8",
        ));
    }
    Ok(match Dialect::of(head) {
        _ if options.separator.is_none() && json::start(head).is_some() => {
            Form::Stated(Stated::Json)
        }
        // Below its header, a GRASS grid is a plain table.
        Some(Dialect::Grass) if options.skips_line(1) => Form::Text,
        Some(dialect) => {
            options.ensure_no_skips(dialect.name())?;
            Form::Stated(Stated::AsciiGrid(dialect))
        }
        None => Form::Text,
    })
}

impl Stated {
    pub(super) fn read(
        self,
        stream: Stream<'_>,
        settings: &Settings,
        intake: &mut Intake<impl Sink>,
        notes: &mut Notes,
    ) -> Result<Found> {
        match self {
            Stated::Npy => npy::read(stream, intake, notes).map(Found::from),
            Stated::Json => {
                let text = read_text(stream)?;
                let read = if printed::is_printed(&text) { printed::read } else { json::read };
                read(&text, settings.options, intake).map(Found::from)
            }
            Stated::AsciiGrid(dialect) => ascii_grid::read(stream, dialect, intake, notes),
            #[cfg(feature = "geotiff")]
            Stated::Tiff => super::geotiff::read(stream, intake, notes),
            #[cfg(feature = "tiled")]
            Stated::Tiled => {
                super::tiled::read(&read_text(stream)?, settings.layer.as_deref(), intake, notes)
            }
        }
    }
}

/// The first bytes of `input`, and all of it still to be read.
fn peek<'a>(mut input: impl Read + 'a) -> Result<(Vec<u8>, Stream<'a>)> {
    let mut head = Vec::new();
    input.by_ref().take(HEAD).read_to_end(&mut head)?;
    // A terminal would wait for more if it were asked again after its end.
    let rest = input.take(if head.len() as u64 == HEAD { u64::MAX } else { 0 });
    let whole: Box<dyn Read + 'a> = Box::new(Cursor::new(head.clone()).chain(rest));
    Ok((head, BufReader::with_capacity(BUFFER, whole)))
}

/// A width or a comment follows the magic number, which sets it apart from a column named `P2`.
fn is_netpbm(head: &[u8]) -> bool {
    matches!(head, [b'P', b'1'..=b'6', b' ' | b'\t' | b'\r' | b'\n' | b'#', ..])
        && matches!(head[2..].trim_ascii_start(), [b'0'..=b'9' | b'#', ..])
}

/// Whether it is XML, or a JSON object with one of the keys that Tiled's maps start with.
fn is_tiled_map(head: &[u8]) -> bool {
    let keys =
        ["layers", "tilesets", "tiledversion", "tilewidth", "orientation", "compressionlevel"];
    let text = String::from_utf8_lossy(head.trim_ascii_start());
    ["<?xml", "<map ", "<!--"].iter().any(|start| text.starts_with(start))
        || text.starts_with('{') && keys.iter().any(|key| text.contains(&format!("\"{key}\"")))
}
