//! Writing walks: plain letters, and compact text such as `D3 L2 (RL)499997 R4`.

use std::{fmt, io};

use super::Walk;
use crate::{
    grid::Jump,
    limits::{Fault, MAX_LETTERS, Result, Setting, hinted},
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

    /// Writes its plain text, with no line end, in constant memory and as fast as `out` takes them.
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
        Ok(self.spell(|letters| out.write_all(letters.as_bytes()))?)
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

    /// The characters that its moves take in plain text: one for a letter, and more for a jump.
    pub fn spelt_len(&self) -> u64 {
        let mut lap = String::new();
        self.runs().fold(0, |len, run| {
            lap.clear();
            run.pattern.iter().for_each(|&jump| self.alphabet().spell(jump, &mut lap));
            len.saturating_add(run.times.saturating_mul(lap.len() as u64))
        })
    }

    fn spell<E>(&self, mut write: impl FnMut(&str) -> Result<(), E>) -> Result<(), E> {
        let alphabet = self.alphabet();
        let mut piece = String::with_capacity(self.steps().min(2 * PIECE as u64) as usize);
        if let Some(start) = self.start() {
            piece += &format!("{start} ");
        }
        for run in self.runs() {
            let is_long = run.steps() > PIECE as u64;
            if is_long || piece.len() >= PIECE {
                write(&piece)?;
                piece.clear();
            }
            let start = piece.len();
            run.pattern.iter().for_each(|&jump| alphabet.spell(jump, &mut piece));
            let lap = piece.len() - start;
            let laps = if is_long { (PIECE / lap).max(1) as u64 } else { run.times };
            let end = start + laps as usize * lap;
            while piece.len() < end {
                piece.extend_from_within(
                    start..start + (piece.len() - start).min(end - piece.len()),
                );
            }
            if is_long {
                (0..run.times / laps).try_for_each(|_| write(&piece))?;
                piece.truncate((run.times % laps) as usize * lap);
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
        self.spell(|letters| out.write_str(letters))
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
    pattern: &'a [Jump],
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
        if let Some(start) = self.0.start() {
            write!(out, "{start} ")?;
        }
        let mut letters = String::new();
        for (place, item) in self.items().enumerate() {
            letters.clear();
            item.pattern.iter().for_each(|&jump| self.0.alphabet().spell(jump, &mut letters));
            let space = if place > 0 { " " } else { "" };
            match item.pattern {
                [_] => write!(out, "{space}{letters}")?,
                _ => write!(out, "{space}({letters})")?,
            }
            if item.times > 1 {
                write!(out, "{}", item.times)?;
            }
        }
        Ok(())
    }
}
