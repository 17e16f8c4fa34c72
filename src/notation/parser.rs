//! Reading walks, from plain letters or compact text.

use std::str::FromStr;

use super::{order::Alphabet, walk::Walk};
use crate::{
    grid::{Cell, Jump, Move},
    limits::{Error, Fault, MAX_MAGNITUDE, Place, Result},
};

/// Reads plain or compact text, in `UDLR` or `NSWE` and in either case, in linear time. It may
/// open with a start, as `ROW,COLUMN`.
impl FromStr for Walk {
    type Err = Error;

    fn from_str(text: &str) -> Result<Walk> {
        let mut parser = Parser::new(text);
        parser.walk().map_err(|error| error.at(Place::after(&text.as_bytes()[..parser.next])))
    }
}

pub(super) struct Parser<'a> {
    text: &'a str,
    next: usize,
    /// That of the first letter.
    alphabet: Option<Alphabet>,
}

impl<'a> Parser<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Parser { text, next: 0, alphabet: None }
    }

    pub(super) fn is_done(&mut self) -> bool {
        self.peek_past_spaces().is_none()
    }

    fn walk(&mut self) -> Result<Walk> {
        let mut walk = Walk::default().with_start(self.start()?);
        let mut pattern = Vec::new();
        while !self.is_done() {
            let item_start = self.next;
            self.pattern(&mut pattern)?;
            let times = self.count().filter(|times| {
                times
                    .checked_mul(pattern.len() as u64)
                    .is_some_and(|steps| steps <= MAX_MAGNITUDE - walk.steps())
            });
            let Some(times) = times else {
                self.next = item_start;
                return Err(
                    Fault::OutOfRange.error("this takes the walk past the limit of 10^18 steps")
                );
            };
            walk.repeat(&pattern, times);
        }
        Ok(walk.spelt_in(self.alphabet.unwrap_or(Alphabet::ARROWS)))
    }

    /// The cell that the text opens with, if it does.
    fn start(&mut self) -> Result<Option<Cell>> {
        let is_of_cell =
            |byte: &u8| matches!(byte, b'0'..=b'9' | b'-' | b',') || byte.is_ascii_whitespace();
        let opening = &self.text[..self.text.bytes().take_while(is_of_cell).count()];
        let start = opening.contains(',').then(|| opening.parse()).transpose()?;
        self.next = start.map_or(0, |_| opening.len());
        Ok(start)
    }

    fn pattern(&mut self, pattern: &mut Vec<Jump>) -> Result<()> {
        pattern.clear();
        let bracketed = self.take(b'(');
        loop {
            pattern.push(self.jump(bracketed)?);
            if !bracketed || self.take(b')') {
                return Ok(());
            }
        }
    }

    pub(super) fn jump(&mut self, bracketed: bool) -> Result<Jump> {
        if !self.take(b'[') {
            return self.letter(bracketed).map(Jump::from);
        }
        let (opening, mut change, mut is_in_order) = (self.next - 1, Cell::default(), true);
        while !self.take(b']') {
            let step = self.letter(false).map_err(|_| {
                Fault::Malformed.error(
                    "square brackets hold a move's rows and then its columns, as in [DR] or [U2L]",
                )
            })?;
            let times = self.count().unwrap_or(u64::MAX).min(Jump::LONGEST + 1) as i64;
            is_in_order &= times > 0 && change.col() == 0 && change.row() * step.row_change() == 0;
            change = change.ahead(step, times);
        }
        let closing = std::mem::replace(&mut self.next, opening);
        let jump = Jump::new(change.row(), change.col())?;
        if !is_in_order {
            let right = self.alphabet.unwrap_or(Alphabet::ARROWS).spelling(&[jump]);
            return Err(Fault::Malformed
                .error(format!("this move is spelt {right}: its rows, and then its columns")));
        }
        self.next = closing;
        Ok(jump)
    }

    fn letter(&mut self, bracketed: bool) -> Result<Move> {
        let read = |letter| {
            let alphabet = Alphabet::containing(letter)?;
            Some((alphabet, alphabet.read(letter)?))
        };
        let Some((alphabet, step)) = self.peek_past_spaces().and_then(read) else {
            return Err(Fault::Malformed.error(match self.text[self.next..].chars().next() {
                None => "a bracket is not closed".to_owned(),
                Some('(' | ')' | '0'..='9') if bracketed => {
                    "brackets hold one or more letters and nothing else, as in (RL)4".to_owned()
                }
                Some('0'..='9') => {
                    "a count goes straight after its letter or group, as in D3".to_owned()
                }
                Some(other) => format!("{other:?} is not a move; the letters are UDLR or NSWE"),
            }));
        };
        self.alphabet.get_or_insert(alphabet);
        self.next += 1;
        Ok(step)
    }

    /// The count after an item, which is 1 if left out, or `None` if it overflows.
    fn count(&mut self) -> Option<u64> {
        let rest = &self.text[self.next..];
        let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
        self.next += digits;
        if digits == 0 { Some(1) } else { rest[..digits].parse().ok() }
    }

    fn take(&mut self, byte: u8) -> bool {
        let found = self.peek_past_spaces() == Some(byte);
        self.next += usize::from(found);
        found
    }

    fn peek_past_spaces(&mut self) -> Option<u8> {
        let rest = self.text.as_bytes()[self.next..].trim_ascii_start();
        self.next = self.text.len() - rest.len();
        rest.first().copied()
    }
}
