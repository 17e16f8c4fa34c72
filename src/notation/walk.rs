//! A row of moves, stored with its repeats.

use super::Alphabet;
use crate::grid::{Cell, Move};

/// A row of moves. Repeats are stored as counts, so 10^18 steps can be a few words.
///
/// A walk parses what it prints, and is equal to any walk with the same moves, however each is
/// spelt or stored. It displays as plain letters, or as [compact](Walk::compact) text if it has more
/// than 2^32.
///
/// ```
/// # use exactwalk::{Cell, Move, Walk};
/// let walk: Walk = "D2 (RL)3".parse()?;
/// assert_eq!(walk.steps(), 8);
/// assert_eq!(walk.to_string(), "DDRLRLRL");
/// assert_eq!(walk.moves().nth(2), Some(Move::Right));
/// assert_eq!(walk.end((0, 0)), Cell::new(2, 0));
/// # Ok::<(), exactwalk::Error>(())
/// ```
#[derive(Clone)]
pub struct Walk {
    /// The patterns of all runs, end to end.
    patterns: Vec<Move>,
    runs: Vec<StoredRun>,
    steps: u64,
    alphabet: Alphabet,
}

#[derive(Clone, Copy)]
struct StoredRun {
    pattern_len: usize,
    times: u64,
}

/// A stretch of a walk: a pattern of one or more moves, taken one or more times.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Run<'a> {
    pub(crate) pattern: &'a [Move],
    pub(crate) times: u64,
}

impl<'a> Run<'a> {
    pub(crate) fn steps(self) -> u64 {
        self.pattern.len() as u64 * self.times
    }

    /// Where `laps` laps of the pattern lead from `start`. At most 10^18 steps, so no overflow.
    pub(crate) fn after(self, start: Cell, laps: u64) -> Cell {
        let lap = self.pattern.iter().fold(Cell::default(), |cell, &step| cell.step(step));
        start.shifted(lap.row() * laps as i64, lap.col() * laps as i64)
    }

    fn moves(self) -> impl Iterator<Item = Move> + 'a {
        (0..self.times).flat_map(move |_| self.pattern.iter().copied())
    }

    fn move_at(self, step: u64) -> Move {
        self.pattern[(step % self.pattern.len() as u64) as usize]
    }
}

impl Walk {
    /// The number of steps. Takes constant time.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// The moves in turn, in constant memory.
    pub fn moves(&self) -> impl Iterator<Item = Move> + '_ {
        self.runs().flat_map(Run::moves)
    }

    /// The cells in turn when the walk is taken from `start`, which comes first.
    pub fn cells(&self, start: impl Into<Cell>) -> impl Iterator<Item = Cell> + '_ {
        let mut cell = start.into();
        std::iter::once(cell).chain(self.moves().map(move |step| {
            cell = cell.step(step);
            cell
        }))
    }

    /// The last cell when the walk is taken from `start`. Repeats cost nothing.
    pub fn end(&self, start: impl Into<Cell>) -> Cell {
        self.runs().fold(start.into(), |cell, run| run.after(cell, run.times))
    }

    pub(crate) fn runs(&self) -> impl Iterator<Item = Run<'_>> {
        let mut rest = &self.patterns[..];
        self.runs.iter().map(move |run| {
            let pattern;
            (pattern, rest) = rest.split_at(run.pattern_len);
            Run { pattern, times: run.times }
        })
    }

    pub(crate) fn alphabet(&self) -> Alphabet {
        self.alphabet
    }

    pub(crate) fn spelt_in(self, alphabet: Alphabet) -> Walk {
        Walk { alphabet, ..self }
    }

    pub(crate) fn push(&mut self, step: Move) {
        self.repeat(&[step], 1);
    }

    /// Adds `pattern`, `times` over. The caller keeps the total within 10^18 steps.
    pub(crate) fn repeat(&mut self, pattern: &[Move], times: u64) {
        if pattern.is_empty() || times == 0 {
            return;
        }
        self.patterns.extend_from_slice(pattern);
        self.steps += pattern.len() as u64 * times;
        match self.runs.last_mut() {
            Some(last) if last.times == 1 && times == 1 => last.pattern_len += pattern.len(),
            _ => self.runs.push(StoredRun { pattern_len: pattern.len(), times }),
        }
    }

    /// The walk that leads back from this one's end to its start.
    pub(crate) fn reversed(mut self) -> Walk {
        self.runs.reverse();
        self.patterns.reverse();
        self.patterns.iter_mut().for_each(|step| *step = step.opposite());
        self
    }

    /// The first step, counted from 1, at which the walks part or just one of them has ended.
    pub(crate) fn first_difference(&self, other: &Walk) -> Option<u64> {
        let (mut ours, mut theirs) = (self.runs(), other.runs());
        let (mut a, mut b) = (ours.next(), theirs.next());
        let (mut a_done, mut b_done, mut agreed) = (0, 0, 0);
        while let (Some(run_a), Some(run_b)) = (a, b) {
            let overlap = (run_a.steps() - a_done).min(run_b.steps() - b_done);
            // Two repeats that agree for the sum of their periods agree throughout (Fine and Wilf).
            let telling = overlap.min((run_a.pattern.len() + run_b.pattern.len()) as u64);
            if let Some(step) = (0..telling)
                .find(|step| run_a.move_at(a_done + step) != run_b.move_at(b_done + step))
            {
                return Some(agreed + step + 1);
            }
            (a_done, b_done, agreed) = (a_done + overlap, b_done + overlap, agreed + overlap);
            if a_done == run_a.steps() {
                (a, a_done) = (ours.next(), 0);
            }
            if b_done == run_b.steps() {
                (b, b_done) = (theirs.next(), 0);
            }
        }
        (self.steps != other.steps).then_some(agreed + 1)
    }
}

/// The walk of no steps.
impl Default for Walk {
    fn default() -> Walk {
        Walk::from(Vec::new())
    }
}

impl From<Vec<Move>> for Walk {
    fn from(patterns: Vec<Move>) -> Walk {
        let whole = StoredRun { pattern_len: patterns.len(), times: 1 };
        let runs = if patterns.is_empty() { Vec::new() } else { vec![whole] };
        Walk { steps: patterns.len() as u64, patterns, runs, alphabet: Alphabet::ARROWS }
    }
}

impl FromIterator<Move> for Walk {
    fn from_iter<I: IntoIterator<Item = Move>>(moves: I) -> Walk {
        Walk::from(Vec::from_iter(moves))
    }
}

impl PartialEq for Walk {
    fn eq(&self, other: &Walk) -> bool {
        self.steps == other.steps && self.first_difference(other).is_none()
    }
}

impl Eq for Walk {}
