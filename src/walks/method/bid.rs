//! A method's offer to answer a question, and how it takes its turns.

use crate::limits::{Cost, Meter, Result};

/// The usual work of a first turn, a millisecond or so.
pub(crate) const FIRST_TURN: f64 = (1 << 20) as f64;

/// A bid, or `None` if the method refuses the question.
pub(crate) type Offer<'a, T> = Option<Bid<'a, T>>;

/// How a turn has ended.
pub(crate) enum Turn<'a, T> {
    Done(T),
    /// It needs a longer turn.
    Paused,
    /// It has prepared its work, and now knows better what that takes.
    Rebid(Bid<'a, T>),
    /// It cannot answer after all.
    Withdrawn,
}

impl<T> From<Option<T>> for Turn<'_, T> {
    fn from(answer: Option<T>) -> Self {
        answer.map_or(Turn::Withdrawn, Turn::Done)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Pace {
    /// Its cost is known. Once it is the cheapest, it runs to its end.
    Firm,
    /// It is stopped when its turn is over, and begins again on a longer one.
    Restarts,
    /// It pauses itself when its turn is over, and goes on from there.
    Resumes,
}

/// It is told the units of work that its turn has.
type Run<'a, T> = Box<dyn FnMut(u64, &Meter) -> Result<Turn<'a, T>> + 'a>;

pub(crate) struct Bid<'a, T> {
    pub(crate) pace: Pace,
    /// The work of its next turn.
    pub(crate) units: f64,
    /// How long its turns are, beside those of a rival with the full share of 1.
    pub(crate) share: f64,
    /// It has longer turns than this only as the last resort.
    pub(crate) patience: f64,
    /// Whether the later methods of the table are left unasked, unless this one withdraws.
    pub(crate) is_last: bool,
    pub(crate) run: Run<'a, T>,
}

impl<'a, T: 'a> Bid<'a, T> {
    fn new(
        pace: Pace,
        units: f64,
        run: impl FnMut(u64, &Meter) -> Result<Turn<'a, T>> + 'a,
    ) -> Self {
        Bid { pace, units, share: 1.0, patience: f64::INFINITY, is_last: false, run: Box::new(run) }
    }

    /// Work that no later method comes near.
    pub(crate) fn at_once(run: impl FnOnce(&Meter) -> Result<T> + 'a) -> Self {
        Bid::attempt(Cost::NONE, |meter| run(meter).map(Some)).last()
    }

    /// Work of about this `cost`.
    pub(crate) fn firm(cost: Cost, run: impl FnOnce(&Meter) -> Result<T> + 'a) -> Self {
        Bid::attempt(cost, |meter| run(meter).map(Some))
    }

    /// Work of about this `cost`, which may come to nothing.
    pub(crate) fn attempt(cost: Cost, run: impl FnOnce(&Meter) -> Result<Option<T>> + 'a) -> Self {
        let mut run = Some(run);
        let once =
            move |_, meter: &Meter| run.take().map_or(Ok(None), |run| run(meter)).map(Turn::from);
        Bid::new(Pace::Firm, cost.burden(), once)
    }

    /// Work of unknown length, which is worth a first try on `units`.
    pub(crate) fn trying(units: f64, mut run: impl FnMut(&Meter) -> Result<T> + 'a) -> Self {
        Bid::restarting(units, move |_, meter| run(meter).map(Turn::Done))
    }

    /// Work that must be prepared before it can bid, which is worth a first try on `units`.
    pub(crate) fn preparing(
        units: f64,
        prepare: impl Fn(&Meter) -> Result<Offer<'a, T>> + 'a,
    ) -> Self {
        Bid::restarting(units, move |_, meter| {
            Ok(prepare(meter)?.map_or(Turn::Withdrawn, Turn::Rebid))
        })
    }

    /// See [`Pace::Restarts`].
    pub(crate) fn restarting(
        units: f64,
        run: impl FnMut(u64, &Meter) -> Result<Turn<'a, T>> + 'a,
    ) -> Self {
        Bid::new(Pace::Restarts, units, run)
    }

    /// See [`Pace::Resumes`].
    pub(crate) fn resuming(
        units: f64,
        run: impl FnMut(u64, &Meter) -> Result<Turn<'a, T>> + 'a,
    ) -> Self {
        Bid::new(Pace::Resumes, units, run)
    }

    pub(crate) fn share(self, share: f64) -> Self {
        Bid { share, ..self }
    }

    pub(crate) fn last(self) -> Self {
        Bid { is_last: true, ..self }
    }

    /// The same work, with `finish` as the last part of its last turn.
    pub(crate) fn then<U: 'a>(
        self,
        finish: impl Fn(T, &Meter) -> Result<U> + Copy + 'a,
    ) -> Bid<'a, U> {
        let Bid { pace, units, share, patience, is_last, mut run } = self;
        let run = move |units, meter: &Meter| {
            Ok(match run(units, meter)? {
                Turn::Done(answer) => Turn::Done(finish(answer, meter)?),
                Turn::Paused => Turn::Paused,
                Turn::Rebid(bid) => Turn::Rebid(bid.then(finish)),
                Turn::Withdrawn => Turn::Withdrawn,
            })
        };
        Bid { pace, units, share, patience, is_last, run: Box::new(run) }
    }
}
