//! Tells the forms apart by their first bytes, and hands each to its reader.

use std::io::{BufReader, Cursor, Read};

use super::{
    ascii_grid::{self, Dialect},
    brackets,
    intake::Intake,
    layout::Empties,
    lines::read_text,
    npy,
    options::{Options, Settings},
    remarks::needs,
    sidecars::Sidecars,
    sink::{Shape, Sink},
    table,
};
use crate::{
    limits::{Fault, Result, Setting, hinted},
    text::decoded,
};

const HEAD: u64 = 1 << 12;
const BUFFER: usize = 1 << 16;

/// Plain TIFF and BigTIFF, in either byte order.
const TIFF: [&[u8]; 4] = [b"II*\0", b"MM\0*", b"II+\0", b"MM\0+"];

/// Formats that people may try, though they are not read.
const FOREIGN: [(&[u8], &str); 5] = [
    (b"PK\x03\x04", "a ZIP archive, such as .xlsx or .npz; save the grid as CSV or .npy"),
    (b"\xD0\xCF\x11\xE0", "an Office document; save the grid as CSV"),
    (b"\x1F\x8B", "compressed with gzip; unpack it first"),
    (b"\xFF\xD8\xFF", "a JPEG image; save it as PNG"),
    (b"GIF8", "a GIF image; save it as PNG"),
];

pub(super) type Stream<'a> = BufReader<Box<dyn Read + 'a>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    /// A table, or a map drawn in characters. Only this form does not state its own shape.
    Text,
    Brackets,
    Npy,
    AsciiGrid(Dialect),
    #[cfg(feature = "images")]
    Image,
    #[cfg(feature = "geotiff")]
    Tiff,
    #[cfg(feature = "tiled")]
    Tiled,
}

/// The form of `input`, and all of it still to be read. Text comes as UTF-8 with no byte-order mark.
pub(super) fn open<'a>(
    input: impl Read + 'a,
    settings: &Settings,
    intake: &mut Intake<impl Sink>,
) -> Result<(Form, Stream<'a>)> {
    let (mut head, mut stream) = peek(input)?;
    let form = if let Some(form) = binary_form(&head, intake.options)? {
        form
    } else {
        (head, stream) = peek(decoded(stream))?;
        if is_tiled_map(&head)? {
            intake.options.ensure_no_skips("a Tiled map")?;
            return Ok((needs!("tiled", "a Tiled map", Form::Tiled)?, stream));
        }
        text_form(&head, intake.options)?
    };
    if intake.layer.is_some() {
        let message = hinted!("{} applies only to Tiled's .tmx and .tmj maps", Setting::Layer);
        return Err(Fault::Malformed.error(message));
    }
    if let Some(path) =
        settings.path.as_ref().filter(|_| !matches!(form, Form::Text | Form::Brackets | Form::Npy))
    {
        intake.sidecars = Sidecars::beside(path)?;
    }
    Ok((form, stream))
}

impl Form {
    /// Gives `intake` the values in `stream`. Maps have more to them in some of the forms.
    pub(super) fn read(self, stream: Stream<'_>, intake: &mut Intake<impl Sink>) -> Result<Shape> {
        match self {
            Form::Text => table::read(stream, Empties::Missing, intake),
            Form::Brackets => brackets::read(&read_text(stream)?, intake),
            Form::Npy => npy::read(stream, intake),
            Form::AsciiGrid(dialect) => ascii_grid::read(stream, dialect, intake),
            #[cfg(feature = "images")]
            Form::Image => super::images::read_weights(stream, intake),
            #[cfg(feature = "geotiff")]
            Form::Tiff => super::geotiff::read(stream, intake),
            #[cfg(feature = "tiled")]
            Form::Tiled => super::tiled::read(&read_text(stream)?, intake),
        }
    }
}

fn binary_form(head: &[u8], options: Options) -> Result<Option<Form>> {
    if let Some((_, what)) = FOREIGN.iter().find(|(magic, _)| head.starts_with(magic)) {
        return Err(Fault::Malformed.error(format!("the file is {what}")));
    }
    let (name, form) = if head.starts_with(npy::MAGIC) {
        ("a NumPy array", Ok(Form::Npy))
    } else if head.starts_with(b"\x89PNG") || is_netpbm(head) {
        ("an image", needs!("images", "an image", Form::Image))
    } else if TIFF.iter().any(|magic| head.starts_with(magic)) {
        ("a TIFF", needs!("geotiff", "a TIFF", Form::Tiff))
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
        _ if options.separator.is_none() && brackets::start(head).is_some() => Form::Brackets,
        // Below its header, a GRASS grid is a plain table.
        Some(Dialect::Grass) if options.skips_line(1) => Form::Text,
        Some(dialect) => {
            options.ensure_no_skips(dialect.name())?;
            Form::AsciiGrid(dialect)
        }
        None => Form::Text,
    })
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
fn is_tiled_map(head: &[u8]) -> Result<bool> {
    let keys =
        ["layers", "tilesets", "tiledversion", "tilewidth", "orientation", "compressionlevel"];
    let text = String::from_utf8_lossy(head.trim_ascii_start());
    let has = |key: &&str| text.starts_with('{') && text.contains(&format!("\"{key}\""));
    if ["__header__", "jsonVersion", "layerInstances"].iter().any(has) {
        return Err(Fault::Malformed.error(
            "the file is LDtk's; turn on its \"Super simple export\", and read a layer's CSV file",
        ));
    }
    let is_xml = ["<?xml", "<map ", "<!--"].iter().any(|start| text.starts_with(start));
    Ok(is_xml || keys.iter().any(has))
}
