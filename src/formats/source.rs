//! Tells the forms apart by their first bytes, and hands each to its reader.

use std::io::{BufReader, Cursor, Read};

use super::{
    ascii_grid::{self, Dialect},
    brackets,
    found::Found,
    intake::Intake,
    layout::Empties,
    lines::read_text,
    npy,
    options::{Options, Settings},
    remarks::{Notes, needs},
    sidecars::Sidecars,
    sink::Sink,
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

/// A file of known form, not yet read. Text comes as UTF-8 with no byte-order mark.
pub(super) struct Source<'a> {
    pub(super) form: Form,
    pub(super) stream: Stream<'a>,
    pub(super) options: Options,
    pub(super) sidecars: Sidecars,
}

impl<'a> Source<'a> {
    pub(super) fn open(input: impl Read + 'a, settings: &Settings) -> Result<Source<'a>> {
        let options = settings.options.checked()?;
        let (mut head, mut stream) = peek(input)?;
        let mut form = binary_form(&head, options)?;
        let mut is_tiled = false;
        if form.is_none() {
            (head, stream) = peek(decoded(stream))?;
            is_tiled = is_tiled_map(&head)?;
        }
        if is_tiled {
            options.ensure_no_skips("a Tiled map")?;
            form = Some(needs!("tiled", "a Tiled map", Form::Tiled)?);
        } else if settings.layer.is_some() {
            return Err(Fault::Malformed
                .error(hinted!("{} applies only to Tiled's .tmx and .tmj maps", Setting::Layer)));
        }
        let form = form.map_or_else(|| text_form(&head, options), Ok)?;
        let is_raster = !is_tiled && ![Form::Text, Form::Brackets, Form::Npy].contains(&form);
        let path = settings.path.as_deref().filter(|_| is_raster);
        let sidecars = path.map_or(Ok(Sidecars::default()), Sidecars::beside)?;
        Ok(Source { form, stream, options, sidecars })
    }

    /// Gives `intake` the file's values, as they are stored. Maps have more in some of the forms.
    #[cfg_attr(not(feature = "tiled"), allow(unused_variables))]
    pub(super) fn read(
        self,
        settings: &Settings,
        intake: &mut Intake<impl Sink>,
        notes: &mut Notes,
    ) -> Result<Found> {
        let Source { form, stream, options, sidecars } = self;
        let found = match form {
            Form::Text => table::read(stream, options, Empties::Missing, intake, notes)?.into(),
            Form::Brackets => brackets::read(&read_text(stream)?, options, intake)?.into(),
            Form::Npy => npy::read(stream, intake, notes)?.into(),
            Form::AsciiGrid(dialect) => {
                ascii_grid::read(stream, dialect, &sidecars, intake, notes)?
            }
            #[cfg(feature = "images")]
            Form::Image => super::images::read_weights(stream, &sidecars, intake)?.into(),
            #[cfg(feature = "geotiff")]
            Form::Tiff => super::geotiff::read(stream, &sidecars, intake)?,
            #[cfg(feature = "tiled")]
            Form::Tiled => super::tiled::read(&read_text(stream)?, settings, intake, notes)?,
        };
        Ok(Found { placement: sidecars.place(found.placement), ..found })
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
