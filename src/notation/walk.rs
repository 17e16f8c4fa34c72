//! A row of moves, stored with its repeats.

use smallvec::SmallVec;

use super::order::Alphabet;
use crate::grid::{Cell, Jump, Move};

/// A row of moves. Repeats are stored as counts, so 10^18 steps can be a few words.
///
/// A walk parses what it prints, and is equal to any walk with the same moves, however each is
/// spelt or stored. It displays as plain letters, or as [compact](Walk::compact) text if it has more
/// than 2^32. Where a query has a choice of starts, its walks also name their [start](Walk::start).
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
    /// The patterns of all runs, end to end. A short walk needs no allocation.
    patterns: SmallVec<[Jump; 12]>,
    /// The patterns that are taken more than once.
    repeats: Vec<Repeat>,
    steps: u64,
    alphabet: Alphabet,
    start: Option<Cell>,
}

#[derive(Clone)]
struct Repeat {
    pattern: std::ops::Range<usize>,
    times: u64,
}

/// A stretch of a walk: a pattern of one or more moves, taken one or more times.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Run<'a> {
    pub(crate) pattern: &'a [Jump],
    pub(crate) times: u64,
}

impl<'a> Run<'a> {
    pub(crate) fn steps(self) -> u64 {
        self.pattern.len() as u64 * self.times
    }

    /// Where `laps` laps of the pattern lead from `start`. It stops at the ends of `i64`.
    pub(crate) fn after(self, start: Cell, laps: u64) -> Cell {
        let lap = self.pattern.iter().fold(Cell::default(), |cell, &jump| cell.jump(jump));
        start.shifted(lap.row().saturating_mul(laps as i64), lap.col().saturating_mul(laps as i64))
    }

    fn jumps(self) -> impl Iterator<Item = Jump> + 'a {
        (0..self.times).flat_map(move |_| self.pattern.iter().copied())
    }

    fn jump_at(self, step: u64) -> Jump {
        self.pattern[(step % self.pattern.len() as u64) as usize]
    }
}

impl Walk {
    /// The walk that takes these steps.
    pub fn from_jumps(jumps: impl IntoIterator<Item = Jump>) -> Walk {
        let patterns: SmallVec<_> = jumps.into_iter().collect();
        Walk { steps: patterns.len() as u64, patterns, ..Walk::default() }
    }

    #[inline]
    pub(crate) fn from_slice(jumps: &[Jump]) -> Walk {
        Walk { steps: jumps.len() as u64, patterns: SmallVec::from_slice(jumps), ..Walk::default() }
    }

    /// The number of steps. Takes constant time.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// The memory that it holds beside its own size, for a caller who keeps many. Takes constant time.
    ///
    /// ```
    /// assert!("(RL)500000000000".parse::<exactwalk::Walk>()?.heap_bytes() < 1000);
    /// # Ok::<(), exactwalk::Error>(())
    /// ```
    pub fn heap_bytes(&self) -> usize {
        let jumps = if self.patterns.spilled() { self.patterns.capacity() } else { 0 };
        jumps * size_of::<Jump>() + self.repeats.capacity() * size_of::<Repeat>()
    }

    /// The steps in turn, in constant memory.
    pub fn jumps(&self) -> impl Iterator<Item = Jump> + '_ {
        self.runs().flat_map(Run::jumps)
    }

    /// The moves in turn, in constant memory. A longer jump comes as the moves that spell it.
    pub fn moves(&self) -> impl Iterator<Item = Move> + '_ {
        // A run that stays put has no moves, and may be too long to step through.
        let has_moves =
            |run: &Run<'_>| run.pattern.iter().any(|jump| jump.spelt_out().next().is_some());
        self.runs().filter(has_moves).flat_map(Run::jumps).flat_map(Jump::spelt_out)
    }

    /// The cells in turn when the walk is taken from `start`, which comes first.
    pub fn cells(&self, start: impl Into<Cell>) -> impl Iterator<Item = Cell> + '_ {
        let mut cell = start.into();
        std::iter::once(cell).chain(self.jumps().map(move |jump| {
            cell = cell.jump(jump);
            cell
        }))
    }

    /// The last cell when the walk is taken from `start`. Repeats cost nothing.
    ///
    /// A row or a column past what an `i64` holds is cut to that; see [`shift`](Walk::shift).
    pub fn end(&self, start: impl Into<Cell>) -> Cell {
        let (start, (rows, cols)) = (start.into(), self.shift());
        let add =
            |from: i64, by: i128| (i128::from(from) + by).clamp(i64::MIN.into(), i64::MAX.into());
        Cell::new(add(start.row(), rows) as i64, add(start.col(), cols) as i64)
    }

    /// How many rows down and columns right of its start it ends, exactly.
    pub fn shift(&self) -> (i128, i128) {
        self.runs().fold((0, 0), |(rows, cols), run| {
            let (lap, times) = (run.after(Cell::default(), 1), i128::from(run.times));
            (rows + i128::from(lap.row()) * times, cols + i128::from(lap.col()) * times)
        })
    }

    /// Its first cell, if it names one. It is then written `ROW,COLUMN MOVES`.
    ///
    /// ```
    /// # use exactwalk::{Cell, Walk};
    /// let walk: Walk = "2,0 RRD".parse()?;
    /// assert_eq!(walk.start(), Some(Cell::new(2, 0)));
    /// assert_eq!(walk.with_start(None).to_string(), "RRD");
    /// # Ok::<(), exactwalk::Error>(())
    /// ```
    pub fn start(&self) -> Option<Cell> {
        self.start
    }

    /// The same moves, naming this start or none.
    #[must_use]
    pub fn with_start(self, start: Option<Cell>) -> Walk {
        Walk { start, ..self }
    }

    pub(crate) fn set_start(&mut self, start: Option<Cell>) {
        self.start = start;
    }

    pub(crate) fn runs(&self) -> impl Iterator<Item = Run<'_>> {
        let end = Repeat { pattern: self.patterns.len()..self.patterns.len(), times: 0 };
        let mut done = 0;
        let runs = self.repeats.iter().cloned().chain([end]).flat_map(move |repeat| {
            let plain = std::mem::replace(&mut done, repeat.pattern.end)..repeat.pattern.start;
            [
                Run { pattern: &self.patterns[plain], times: 1 },
                Run { pattern: &self.patterns[repeat.pattern], times: repeat.times },
            ]
        });
        runs.filter(|run| !run.pattern.is_empty())
    }

    pub(crate) fn alphabet(&self) -> Alphabet {
        self.alphabet
    }

    pub(crate) fn spelt_in(self, alphabet: Alphabet) -> Walk {
        Walk { alphabet, ..self }
    }

    pub(crate) fn spell_in(&mut self, alphabet: Alphabet) {
        self.alphabet = alphabet;
    }

    #[inline]
    pub(crate) fn push(&mut self, jump: impl Into<Jump>) {
        self.patterns.push(jump.into());
        self.steps += 1;
    }

    /// Adds `pattern`, `times` over. The caller keeps the total within 10^18 steps.
    pub(crate) fn repeat(&mut self, pattern: &[impl Copy + Into<Jump>], times: u64) {
        if pattern.is_empty() || times == 0 {
            return;
        }
        let first = self.patterns.len();
        match pattern {
            &[jump] => self.patterns.push(jump.into()),
            _ => self.patterns.extend(pattern.iter().map(|&jump| jump.into())),
        }
        self.steps += pattern.len() as u64 * times;
        if times > 1 {
            self.repeats.push(Repeat { pattern: first..self.patterns.len(), times });
        }
    }

    /// Adds the steps of `other`.
    pub(crate) fn append(&mut self, other: &Walk) {
        other.runs().for_each(|run| self.repeat(run.pattern, run.times));
    }

    /// The jump after `taken` steps, if there is one.
    pub(crate) fn jump_at(&self, mut taken: u64) -> Option<Jump> {
        let run = self
            .runs()
            .find(|run| taken.checked_sub(run.steps()).map(|rest| taken = rest).is_none())?;
        Some(run.jump_at(taken))
    }

    /// Its steps with these numbers, from 0, without its start. Repeats stay repeats.
    pub(crate) fn part(&self, steps: std::ops::Range<u64>) -> Walk {
        let (mut part, mut before) = (Walk::default(), 0);
        for run in self.runs() {
            let len = run.pattern.len() as u64;
            let [from, to] =
                [steps.start, steps.end].map(|step| step.saturating_sub(before).min(run.steps()));
            let (whole_from, whole_to) = (from.next_multiple_of(len).min(to), to / len * len);
            (from..whole_from).for_each(|step| part.push(run.jump_at(step)));
            part.repeat(run.pattern, whole_to.saturating_sub(whole_from) / len);
            (whole_to.max(whole_from)..to).for_each(|step| part.push(run.jump_at(step)));
            before += run.steps();
        }
        part
    }

    /// As far as its first visit to `cell` after `fewest` steps or more, which is 0 or 1. It must name its start.
    pub(crate) fn until(&self, cell: Cell, fewest: u64) -> Walk {
        let (mut part, mut at) =
            (Walk::default().with_start(self.start), self.start.unwrap_or(cell));
        if at == cell && fewest == 0 {
            return part;
        }
        for run in self.runs() {
            let (drift, mut on_first_lap) = (run.after(Cell::default(), 1), at);
            let visits = run.pattern.iter().zip(1..).filter_map(|(&jump, steps)| {
                on_first_lap = on_first_lap.jump(jump);
                let [rows, cols] =
                    [cell.row() - on_first_lap.row(), cell.col() - on_first_lap.col()];
                let laps =
                    rows.checked_div(drift.row()).or(cols.checked_div(drift.col())).unwrap_or(0);
                let laps = u64::try_from(laps).ok().filter(|&laps| laps < run.times)?;
                (on_first_lap.shifted(drift.row() * laps as i64, drift.col() * laps as i64) == cell)
                    .then_some((laps, steps))
            });
            if let Some((laps, steps)) = visits.min() {
                part.repeat(run.pattern, laps);
                part.repeat(&run.pattern[..steps], 1);
                break;
            }
            part.repeat(run.pattern, run.times);
            at = run.after(at, run.times);
        }
        part
    }

    /// The walk that leads back from this one's end to its start, which it must not name.
    pub(crate) fn reversed(mut self) -> Walk {
        let len = self.patterns.len();
        self.repeats.reverse();
        for Repeat { pattern, .. } in &mut self.repeats {
            *pattern = len - pattern.end..len - pattern.start;
        }
        self.patterns.reverse();
        self.patterns.iter_mut().for_each(|jump| *jump = jump.opposite());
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
                .find(|step| run_a.jump_at(a_done + step) != run_b.jump_at(b_done + step))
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
        let (patterns, repeats) = (SmallVec::new(), Vec::new());
        Walk { patterns, repeats, steps: 0, alphabet: Alphabet::ARROWS, start: None }
    }
}

impl From<Vec<Move>> for Walk {
    fn from(moves: Vec<Move>) -> Walk {
        moves.into_iter().collect()
    }
}

impl FromIterator<Move> for Walk {
    fn from_iter<I: IntoIterator<Item = Move>>(moves: I) -> Walk {
        Walk::from_jumps(moves.into_iter().map(Jump::from))
    }
}

impl PartialEq for Walk {
    fn eq(&self, other: &Walk) -> bool {
        (self.start, self.steps) == (other.start, other.steps)
            && self.first_difference(other).is_none()
    }
}

impl Eq for Walk {}
