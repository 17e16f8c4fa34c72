//! Walks as text: plain letters, and compact text such as `D3 L2 (RL)499997 R4`.

use std::{fmt, io, str::FromStr};

use super::{Alphabet, Walk};
use crate::{
    grid::Move,
    limits::{Error, Fault, MAX_LETTERS, MAX_MAGNITUDE, Place, Result, Setting, hinted},
};

/// Letters go out in pieces of about this size, which is what a pipe holds.
const PIECE: usize = 1 << 16;

impl Walk {
    /// The walk as compact text, whose length does not grow with its repeats.
    ///
    /// ```
    /// # use exactwalk::Walk;
    /// let walk: Walk = "DDDL(RL)1000".parse()?;
    /// assert_eq!(walk.compact().to_string(), "D3 L (RL)1000");
    /// # Ok::<(), exactwalk::Error>(())
    /// ```
    pub fn compact(&self) -> impl fmt::Display + '_ {
        Compact(self)
    }

    /// Writes the plain letters, with no line end, in constant memory and as fast as `out` takes them.
    ///
    /// # Errors
    /// A walk of more than 2^32 steps is refused before anything is written.
    ///
    /// ```
    /// let mut text = Vec::new();
    /// "(ns)2".parse::<exactwalk::Walk>()?.write_letters(&mut text)?;
    /// assert_eq!(text, b"nsns");
    /// # Ok::<(), exactwalk::Error>(())
    /// ```
    pub fn write_letters(&self, mut out: impl io::Write) -> Result<()> {
        self.ensure_spellable()?;
        Ok(self.spell(|letters| out.write_all(letters))?)
    }

    /// Fails if the walk has more than 2^32 steps, the most that are spelt out.
    ///
    /// # Errors
    /// The error points to compact text.
    pub fn ensure_spellable(&self) -> Result<()> {
        match self.steps() {
            0..=MAX_LETTERS => Ok(()),
            steps => Err(Fault::OutOfRange.error(hinted!(
                "{steps} steps are too many to spell out (the limit is 2^32); use {}",
                Setting::Compact
            ))),
        }
    }

    fn spell<E>(&self, mut write: impl FnMut(&[u8]) -> Result<(), E>) -> Result<(), E> {
        let alphabet = self.alphabet();
        let mut piece = Vec::with_capacity(self.steps().min(2 * PIECE as u64) as usize);
        for run in self.runs() {
            let is_long = run.steps() > PIECE as u64;
            if is_long || piece.len() >= PIECE {
                write(&piece)?;
                piece.clear();
            }
            let laps = if is_long { (PIECE / run.pattern.len()).max(1) as u64 } else { run.times };
            let (start, end) = (piece.len(), piece.len() + laps as usize * run.pattern.len());
            piece.extend(run.pattern.iter().map(|&step| alphabet.letter(step)));
            while piece.len() < end {
                piece.extend_from_within(
                    start..start + (piece.len() - start).min(end - piece.len()),
                );
            }
            if is_long {
                (0..run.times / laps).try_for_each(|_| write(&piece))?;
                piece.truncate((run.times % laps) as usize * run.pattern.len());
            }
        }
        write(&piece)
    }
}

impl fmt::Display for Walk {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.steps() > MAX_LETTERS {
            return self.compact().fmt(out);
        }
        self.spell(|letters| out.write_str(str::from_utf8(letters).map_err(|_| fmt::Error)?))
    }
}

impl fmt::Debug for Walk {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Walk({})", self.compact())
    }
}

struct Compact<'a>(&'a Walk);

/// A piece of compact text.
#[derive(Clone, Copy)]
struct Item<'a> {
    pattern: &'a [Move],
    times: u64,
}

impl Compact<'_> {
    /// The stored repeats, with the moves between them cut into straight stretches.
    fn items(&self) -> impl Iterator<Item = Item<'_>> {
        let mut items = self
            .0
            .runs()
            .flat_map(|run| {
                run.pattern.chunk_by(move |a, b| run.times > 1 || a == b).map(
                    move |chunk| match run.times {
                        1 => Item { pattern: &chunk[..1], times: chunk.len() as u64 },
                        times => Item { pattern: chunk, times },
                    },
                )
            })
            .peekable();
        std::iter::from_fn(move || {
            let mut item = items.next()?;
            while let Some(more) = items.next_if(|next| next.pattern == item.pattern) {
                item.times += more.times;
            }
            Some(item)
        })
    }
}

impl fmt::Display for Compact<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        use fmt::Write;
        let letter = |&step| char::from(self.0.alphabet().letter(step));
        for (place, item) in self.items().enumerate() {
            if place > 0 {
                out.write_char(' ')?;
            }
            match item.pattern {
                [step] => out.write_char(letter(step))?,
                group => write!(out, "({})", group.iter().map(letter).collect::<String>())?,
            }
            if item.times > 1 {
                write!(out, "{}", item.times)?;
            }
        }
        Ok(())
    }
}

/// Reads plain or compact text, in `UDLR` or `NSWE` and in either case, in linear time.
impl FromStr for Walk {
    type Err = Error;

    fn from_str(text: &str) -> Result<Walk> {
        let mut parser = Parser { text, next: 0, alphabet: None };
        parser.walk().map_err(|error| error.at(Place::after(&text.as_bytes()[..parser.next])))
    }
}

struct Parser<'a> {
    text: &'a str,
    next: usize,
    /// That of the first letter.
    alphabet: Option<Alphabet>,
}

impl Parser<'_> {
    fn walk(&mut self) -> Result<Walk> {
        let mut walk = Walk::default();
        let mut pattern = Vec::new();
        while self.peek_past_spaces().is_some() {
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

    fn pattern(&mut self, pattern: &mut Vec<Move>) -> Result<()> {
        pattern.clear();
        let bracketed = self.take(b'(');
        loop {
            pattern.push(self.letter(bracketed)?);
            if !bracketed || self.take(b')') {
                return Ok(());
            }
        }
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
