//! Reads the numbers of a contest's input as a stream, and keeps their places.

use std::io::{ErrorKind, Read};

use crate::{
    limits::{Error, Fault, Message, Place, Result},
    text::{decoded, quoted},
};

/// Small enough to stay in the cache between the read and the scan.
const BUFFER: usize = 1 << 17;
const LONGEST_WORD: usize = 64;
const NO_BREAK_SPACE: &[u8] = "\u{A0}".as_bytes();

/// A number, and where it stands.
#[derive(Clone, Copy, Debug)]
pub(super) struct Number {
    pub(super) value: i64,
    pub(super) place: Place,
}

pub(super) struct Scanner<'a> {
    input: Box<dyn Read + 'a>,
    buffer: Box<[u8]>,
    /// The unread bytes of the buffer are from `next` to `end`.
    next: usize,
    end: usize,
    has_ended: bool,
    line: u64,
    column: u64,
    /// Whether a comma or a semicolon comes before the next word on its line.
    follows_a_comma: bool,
    notes: Vec<String>,
}

impl<'a> Scanner<'a> {
    pub(super) fn new(input: impl Read + 'a) -> Self {
        let (input, buffer) = (Box::new(decoded(input)), vec![0; BUFFER].into());
        Scanner {
            input,
            buffer,
            next: 0,
            end: 0,
            has_ended: false,
            line: 1,
            column: 1,
            follows_a_comma: false,
            notes: Vec::new(),
        }
    }

    pub(super) fn add_note(&mut self, note: String) {
        self.notes.push(note);
    }

    pub(super) fn into_notes(self) -> Vec<String> {
        self.notes
    }

    pub(super) fn follows_a_comma(&self) -> bool {
        self.follows_a_comma
    }

    /// The next number, on this line or a later one. `what` names it, should the input end instead.
    pub(super) fn number(&mut self, what: impl FnOnce() -> String) -> Result<Number> {
        let end_of_last = self.place();
        if self.has_more()? {
            self.word()
        } else {
            Err(Fault::Malformed
                .error(format!("the input ends where {} should be", what()))
                .at(end_of_last))
        }
    }

    /// The next number, unless the line ends first.
    pub(super) fn number_on_line(&mut self) -> Result<Option<Number>> {
        if self.line_has_more()? { self.word().map(Some) } else { Ok(None) }
    }

    /// Moves to the next word, and tells whether there is one.
    pub(super) fn has_more(&mut self) -> Result<bool> {
        while !self.line_has_more()? {
            if self.next == self.end {
                return Ok(false);
            }
            let line_end = self.buffer[self.next];
            self.next += 1;
            // A carriage return ends a line by itself only if no line feed follows.
            if line_end == b'\n' || self.peek(1)? != b"\n" {
                (self.line, self.column) = (self.line + 1, 1);
            }
        }
        Ok(true)
    }

    /// Moves to the next word of this line, and tells whether there is one.
    pub(super) fn line_has_more(&mut self) -> Result<bool> {
        let (mut commas, mut bars) = (0, 0);
        loop {
            match self.peek(1)?.first().copied() {
                None | Some(b'\n' | b'\r') => return Ok(false),
                Some(b',' | b';') => commas += 1,
                Some(b'|') => bars += 1,
                Some(byte) if is_gap(byte) => {}
                // Web pages indent with these.
                Some(0xC2) if self.peek(2)? == NO_BREAK_SPACE => self.next += 1,
                _ if commas > 1 || bars > 1 => {
                    return Err(self.error("a cell before this one is empty; fill it in"));
                }
                _ => {
                    self.follows_a_comma = commas > 0;
                    return Ok(true);
                }
            }
            self.skip(1);
        }
    }

    fn word(&mut self) -> Result<Number> {
        let place = self.place();
        let word = self.peek_word()?;
        let (value, len) = (parse(word).map_err(|error| error.at(place))?, word.len());
        self.skip(len);
        Ok(Number { value, place })
    }

    pub(super) fn peek_word(&mut self) -> Result<&[u8]> {
        self.look_ahead(LONGEST_WORD, is_gap)
    }

    /// The rest of the line, as far as the buffer holds it.
    pub(super) fn peek_line(&mut self) -> Result<&[u8]> {
        self.look_ahead(BUFFER, |byte| byte == b'\n')
    }

    pub(super) fn skip_line(&mut self) -> Result<()> {
        while let len @ 1.. = self.peek_line()?.len() {
            self.skip(len);
        }
        Ok(())
    }

    /// The unread bytes before the first that `ends`, or `most` of them.
    fn look_ahead(&mut self, most: usize, ends: impl Fn(u8) -> bool) -> Result<&[u8]> {
        let mut len = 0;
        while len < most
            && self.peek(len + 1)?.get(len).is_some_and(|&byte| byte != b'\r' && !ends(byte))
        {
            len += 1;
        }
        self.peek(len)
    }

    /// The next `len` bytes, or fewer at the end of the input. `len` must fit the buffer.
    #[inline]
    pub(super) fn peek(&mut self, len: usize) -> Result<&[u8]> {
        if self.end - self.next < len {
            self.refill(len)?;
        }
        Ok(&self.buffer[self.next..self.end.min(self.next + len)])
    }

    #[cold]
    fn refill(&mut self, len: usize) -> Result<()> {
        self.buffer.copy_within(self.next..self.end, 0);
        (self.next, self.end) = (0, self.end - self.next);
        while self.end < len && !self.has_ended {
            match self.input.read(&mut self.buffer[self.end..]) {
                Ok(0) => self.has_ended = true,
                Ok(read) => self.end += read,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(error.into()),
            }
        }
        Ok(())
    }

    /// Passes over `len` bytes that were peeked at and hold no line end.
    pub(super) fn skip(&mut self, len: usize) {
        self.next += len;
        self.column += len as u64;
    }

    pub(super) fn place(&self) -> Place {
        Place::new(self.line, self.column)
    }

    pub(super) fn error(&self, message: impl Into<Message>) -> Error {
        Fault::Malformed.error(message).at(self.place())
    }
}

/// Quotes, brackets and bars count too, as spreadsheets and the sites' examples have them.
pub(super) fn is_gap(byte: u8) -> bool {
    matches!(byte, b'\t'..=b'\r' | b' ' | b',' | b';' | b'|' | b'"' | b'[' | b']' | b'{' | b'}')
}

pub(super) fn parse(word: &[u8]) -> Result<i64> {
    let text = String::from_utf8_lossy(word);
    let text = text.trim_end();
    let whole = text
        .split_once('.')
        .filter(|(_, fraction)| fraction.bytes().all(|digit| digit == b'0'))
        .map_or(text, |(whole, _)| whole);
    let digits = whole.strip_prefix(['+', '-']).unwrap_or(whole);
    match whole.parse() {
        Ok(value) if word.len() < LONGEST_WORD => Ok(value),
        _ if !digits.is_empty() && digits.bytes().all(|digit| digit.is_ascii_digit()) => {
            Err(Fault::OutOfRange.error(format!("{} is past the limit of 10^18", quoted(word))))
        }
        _ => {
            Err(Fault::Malformed.error(format!("expected a whole number, found {}", quoted(word))))
        }
    }
}
