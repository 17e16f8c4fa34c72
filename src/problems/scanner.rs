//! Reads the numbers of a contest's input as a stream, and keeps their places.

use std::io::{ErrorKind, Read};

use crate::{
    limits::{Error, Fault, Message, Place, Result},
    text::{decoded, quoted},
};

/// Small enough to stay in the cache between the read and the scan.
const BUFFER: usize = 1 << 17;
const LONGEST_WORD: usize = 64;
const MOST_TITLES: usize = 8;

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
    /// Opens `input`, and passes over any titles above its first number.
    pub(super) fn new(input: impl Read + 'a) -> Result<Self> {
        let (input, buffer) = (Box::new(decoded(input)), vec![0; BUFFER].into());
        let mut scanner = Scanner {
            input,
            buffer,
            next: 0,
            end: 0,
            has_ended: false,
            line: 1,
            column: 1,
            follows_a_comma: false,
            notes: Vec::new(),
        };
        scanner.skip_titles()?;
        Ok(scanner)
    }

    pub(super) fn add_note(&mut self, note: String) {
        self.notes.push(note);
    }

    pub(super) fn into_notes(self) -> Vec<String> {
        self.notes
    }

    /// A title has words, and so few numbers that it cannot be a mistyped case.
    fn skip_titles(&mut self) -> Result<()> {
        let mut first = None;
        while self.notes.len() < MOST_TITLES && self.has_more()? {
            let place = self.place();
            let line = self.look_ahead(BUFFER, |byte| byte == b'\n')?;
            let words = || line.split(|&byte| is_gap(byte)).filter(|word| !word.is_empty());
            let numbers = words().filter(|word| parse(word).is_ok()).count();
            let begins_with_a_word = words()
                .next()
                .is_some_and(|word| !word[0].is_ascii_digit() && !b"+-.".contains(&word[0]));
            if !begins_with_a_word || 2 * numbers > words().count() || line.len() == BUFFER {
                return Ok(());
            }
            let (len, text) = (line.len(), quoted(line.trim_ascii()));
            if self.follows_a_comma {
                let message = "this heading has an empty corner, so the rows seem to begin with labels; remove that column";
                return Err(Fault::Ambiguous.error(message).at(place));
            }
            first.get_or_insert_with(|| {
                Fault::Malformed.error(format!("expected numbers, found {text}")).at(place)
            });
            self.notes.push(format!("skipped line {} as a title: {text}", self.line));
            self.skip(len);
        }
        first.map_or(Ok(()), Err)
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
        let mut commas = 0;
        loop {
            match self.peek(1)? {
                [] | [b'\n' | b'\r'] => return Ok(false),
                [b',' | b';'] => commas += 1,
                [byte] if is_gap(*byte) => {}
                _ if commas > 1 => {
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
        let word = self.look_ahead(LONGEST_WORD, is_gap)?;
        let (value, len) = (parse(word).map_err(|error| error.at(place))?, word.len());
        self.skip(len);
        Ok(Number { value, place })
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

/// Quotes and brackets count too, as spreadsheets and the sites' examples have them.
fn is_gap(byte: u8) -> bool {
    byte.is_ascii_whitespace() || b",;\"[]\x0B".contains(&byte)
}

fn parse(word: &[u8]) -> Result<i64> {
    let text = String::from_utf8_lossy(word);
    let whole = text
        .split_once('.')
        .filter(|(_, fraction)| fraction.bytes().all(|digit| digit == b'0'))
        .map_or(&*text, |(whole, _)| whole);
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
