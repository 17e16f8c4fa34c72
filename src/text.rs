//! Text as users send it, and as it is shown back to them.

use std::{fmt::Display, io::Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

const LONGEST_QUOTATION: usize = 40;

/// `bytes` as UTF-8, with no byte-order mark.
pub(crate) fn decoded(bytes: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes)
}

/// Such as "1 row" or "3 rows".
pub(crate) fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// The start of `text` in quotes, with all that could upset a terminal escaped.
pub(crate) fn quoted(text: impl AsRef<[u8]>) -> String {
    let text = text.as_ref();
    // A character takes at most four bytes.
    let start = String::from_utf8_lossy(&text[..text.len().min(4 * LONGEST_QUOTATION + 4)]);
    match start.char_indices().nth(LONGEST_QUOTATION) {
        Some((end, _)) => format!("{:?}...", &start[..end]),
        None => format!("{start:?}"),
    }
}
