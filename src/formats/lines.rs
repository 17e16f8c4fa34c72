//! Lines of text, ended by LF, CRLF or CR.

use std::io::{self, BufRead, Read};

use super::remarks::Flaw;
use crate::limits::{Error, Fault, MAX_CELLS, Place, Result};

/// The most text that is held at once, which stops an endless stream short of filling memory.
pub(super) const MOST_HELD: usize = 4 * MAX_CELLS;

/// A line without its end, and its number from 1.
#[derive(Clone, Copy, Debug)]
pub(super) struct Line<T> {
    pub(super) number: u64,
    pub(super) text: T,
}

impl Line<&str> {
    pub(super) fn is_blank(&self) -> bool {
        self.text.trim_ascii_start().is_empty()
    }

    /// Its characters, without any spaces at its end.
    pub(super) fn width(&self) -> usize {
        self.text.trim_ascii_end().chars().count()
    }

    /// Whether it is spaces alone, and at least `width` of them.
    pub(super) fn is_spaces(&self, width: usize) -> bool {
        self.text.len() >= width && self.text.bytes().all(|byte| byte == b' ')
    }
}

/// Reads a stream a line at a time.
pub(super) struct Lines<R> {
    stream: R,
    line: Line<Vec<u8>>,
    after_carriage_return: bool,
    /// Whether a line of tabs is a row of empty cells, rather than blank.
    pub(super) keeps_tabs: bool,
}

impl<R: BufRead> Lines<R> {
    pub(super) fn new(stream: R) -> Lines<R> {
        Lines {
            stream,
            line: Line { number: 0, text: Vec::new() },
            after_carriage_return: false,
            keeps_tabs: false,
        }
    }

    /// The next line that is not blank. The caller may take its text.
    pub(super) fn next_filled(&mut self) -> Result<Option<&mut Line<Vec<u8>>>> {
        while self.advance()? {
            let text = &self.line.text;
            if !text.trim_ascii_start().is_empty() || self.keeps_tabs && text.contains(&b'\t') {
                return Ok(Some(&mut self.line));
            }
        }
        Ok(None)
    }

    fn advance(&mut self) -> Result<bool> {
        self.line.text.clear();
        self.line.number += 1;
        while self.line.text.len() <= MOST_HELD {
            let bytes = match self.stream.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Ok([]) => return Ok(!self.line.text.is_empty()),
                other => other?,
            };
            if std::mem::take(&mut self.after_carriage_return) && bytes[0] == b'\n' {
                self.stream.consume(1);
                continue;
            }
            let end = memchr::memchr2(b'\n', b'\r', bytes);
            let taken = end.unwrap_or(bytes.len());
            self.line.text.extend_from_slice(&bytes[..taken]);
            self.after_carriage_return = bytes.get(taken) == Some(&b'\r');
            self.stream.consume(taken + usize::from(end.is_some()));
            if end.is_some() {
                return Ok(true);
            }
        }
        Err(too_long("a line"))
    }
}

/// All of a file, for the forms that cannot be read piece by piece.
pub(super) fn read_whole(stream: impl Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    stream.take(MOST_HELD as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > MOST_HELD {
        Err(too_long("a map, a JSON file, an image or a TIFF"))
    } else {
        Ok(bytes)
    }
}

/// All of a text. Bytes that are not UTF-8 become U+FFFD, which is never taken for a cell.
pub(super) fn read_text(stream: impl Read) -> Result<String> {
    Ok(String::from_utf8(read_whole(stream)?)
        .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned()))
}

/// The lines of a text that is already held, blank ones included.
pub(super) fn lines_of(text: &str) -> impl Iterator<Item = Line<&str>> + Clone {
    let texts = text.lines().flat_map(|line| line.split('\r'));
    texts.zip(1..).map(|(text, number)| Line { number, text })
}

/// The place `further` characters after the start of `part`, which is a slice of `text`.
#[cold]
pub(super) fn place_of(text: &str, part: &str, further: usize) -> Place {
    let before = &text[..part.as_ptr().addr() - text.as_ptr().addr()];
    let line_start = before.rfind(['\n', '\r']).map_or(0, |end| end + 1);
    let line = lines_of(&format!("{}.", &before[..line_start])).count();
    Place::new(line as u64, (before[line_start..].chars().count() + further + 1) as u64)
}

/// The error at that place.
pub(super) fn place_in(text: &str, part: &str, further: usize, flaw: Flaw) -> Error {
    flaw.placed(place_of(text, part, further))
}

/// Whether a line opens or closes a block of code in Markdown, as in text pasted from a page.
pub(super) fn is_fence(line: &[u8]) -> bool {
    let language = line.trim_ascii().strip_prefix(b"```");
    language.is_some_and(|name| name.iter().all(u8::is_ascii_alphanumeric))
}

/// The pieces of `text` between runs of white space.
pub(super) fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())
}

fn too_long(what: &str) -> Error {
    Fault::OutOfRange.error(format!("{what} may take 1 GiB at most, and this one is longer"))
}
