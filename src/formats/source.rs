//! Tells the forms apart by their first bytes.

use std::io::{BufReader, Cursor, Read};

use super::{esri, json, npy, options::Options};
use crate::{
    limits::{Fault, Result},
    text::decoded,
};

const HEAD: u64 = 1 << 12;
const BUFFER: usize = 1 << 16;

/// Formats that people may try, though they are not read.
const FOREIGN: [(&[u8], &str); 8] = [
    (b"PK\x03\x04", "a ZIP archive, such as .xlsx or .npz; save the grid as CSV or .npy"),
    (b"\xD0\xCF\x11\xE0", "an Office document; save the grid as CSV"),
    (b"\x1F\x8B", "compressed with gzip; unpack it first"),
    (b"\xFF\xD8\xFF", "a JPEG image; save it as PNG"),
    (b"GIF87a", "a GIF image; save it as PNG"),
    (b"GIF89a", "a GIF image; save it as PNG"),
    (b"II*\0", "a TIFF image; save it as PNG or as an ESRI ASCII grid"),
    (b"MM\0*", "a TIFF image; save it as PNG or as an ESRI ASCII grid"),
];

pub(super) type Stream<'a> = BufReader<Box<dyn Read + 'a>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    #[cfg(feature = "images")]
    Image,
    Npy,
    Json,
    Esri,
    /// A table, or a map drawn in characters.
    Text,
}

/// A file of known form, not yet read. Text comes as UTF-8 with no byte-order mark.
pub(super) struct Source<'a> {
    pub(super) form: Form,
    pub(super) stream: Stream<'a>,
}

impl<'a> Source<'a> {
    pub(super) fn open(input: impl Read + 'a, options: Options) -> Result<Source<'a>> {
        let (head, stream) = peek(input)?;
        if head.starts_with(npy::MAGIC) {
            options.ensure_no_skips("a NumPy array")?;
            return Ok(Source { form: Form::Npy, stream });
        }
        if head.starts_with(b"\x89PNG") || is_netpbm(&head) {
            options.ensure_no_skips("an image")?;
            return Source::image(stream);
        }
        if let Some((_, what)) = FOREIGN.iter().find(|(magic, _)| head.starts_with(magic)) {
            return Err(Fault::Malformed.error(format!("the file is {what}")));
        }
        Source::text(stream, options)
    }

    #[cfg(feature = "images")]
    fn image(stream: Stream<'a>) -> Result<Source<'a>> {
        Ok(Source { form: Form::Image, stream })
    }

    #[cfg(not(feature = "images"))]
    fn image(_: Stream<'a>) -> Result<Source<'a>> {
        Err(Fault::Malformed
            .error("the file is an image; build exactwalk with the `images` feature to read it"))
    }

    fn text(bytes: Stream<'a>, options: Options) -> Result<Source<'a>> {
        let (head, stream) = peek(decoded(bytes))?;
        if head.contains(&0) {
            return Err(Fault::Malformed.error(
                "the file holds NUL bytes, so it is neither text nor a known binary form; save \
                 text as UTF-8",
            ));
        }
        let form = if options.separator.is_none() && json::start(&head).is_some() {
            Form::Json
        } else if esri::is_header(&head) {
            options.ensure_no_skips("an ESRI grid")?;
            Form::Esri
        } else {
            Form::Text
        };
        Ok(Source { form, stream })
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
