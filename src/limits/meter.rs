//! Holds running work to its [`Limits`].

use std::{
    cell::{Cell, OnceCell},
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
    time::Duration,
};

use super::{Error, Limits, Progress, Result, Stop, Undecided, budget::in_units, clock::Clock};

/// A unit of work is about a nanosecond on one core.
const UNITS_PER_SECOND: f64 = 1e9;
const UNITS_BETWEEN_CHECKS: u64 = 1 << 20;
/// Estimates are rough, so work is refused only if it is this many times past the time limit.
const HOPELESS: f64 = 5.0;
/// A trial may hold this much, and besides it a byte for every few units of its quota.
const BYTES_FOR_ANY_TRIAL: f64 = (1 << 20) as f64;
const UNITS_A_TRIAL_BYTE: f64 = 2.0;

/// The work of one call, counted in units of about a nanosecond.
///
/// Algorithms may ask a meter whether to stop, but never what to do: that is how limits stay out
/// of the answers.
#[derive(Debug)]
pub(crate) struct Meter {
    limits: Limits,
    spent: Cell<u64>,
    next_check: Cell<u64>,
    stage: Cell<Option<Stage>>,
    /// The bytes of all living leases.
    leased: OnceCell<Arc<AtomicU64>>,
    trial: Cell<Trial>,
    /// Whether the last error was only the end of a trial.
    is_trial_over: Cell<bool>,
    clock: Clock,
    /// The time that earlier work has used up.
    used_before: Duration,
}

/// What the innermost [`Meter::trial`] allows.
#[derive(Clone, Copy, Debug)]
struct Trial {
    until_spent: u64,
    most_bytes: f64,
    /// How many trials it lies within, itself included.
    depth: u32,
}

/// Memory that stays in use while other work goes on. Dropping it gives the memory back.
#[derive(Debug)]
#[must_use]
pub(crate) struct Lease {
    bytes: u64,
    leased: Arc<AtomicU64>,
}

impl Lease {
    /// Gives back some of its bytes.
    pub(crate) fn shrink(&mut self, bytes: u64) {
        self.bytes -= bytes;
        self.leased.fetch_sub(bytes, Ordering::Relaxed);
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.shrink(self.bytes);
    }
}

/// A stretch of work of known length.
#[derive(Clone, Copy, Debug)]
struct Stage {
    spent_before: u64,
    units: f64,
}

impl Meter {
    pub(crate) fn new(limits: &Limits) -> Meter {
        Meter {
            limits: limits.clone(),
            spent: Cell::new(0),
            next_check: Cell::new(UNITS_BETWEEN_CHECKS),
            stage: Cell::new(None),
            leased: OnceCell::new(),
            trial: Cell::new(Trial { until_spent: u64::MAX, most_bytes: f64::INFINITY, depth: 0 }),
            is_trial_over: Cell::new(false),
            clock: Clock::start(),
            used_before: Duration::ZERO,
        }
    }

    pub(crate) fn after(used_before: Duration, limits: &Limits) -> Meter {
        Meter { used_before, ..Meter::new(limits) }
    }

    pub(crate) fn unlimited() -> Meter {
        Meter::new(&Limits::default().time(None).memory(u64::MAX))
    }

    /// Records work done, and fails if it is time to stop. Cheap enough for an inner loop.
    #[inline]
    pub(crate) fn spend(&self, units: u64) -> Result<()> {
        self.spent.set(self.spent.get().saturating_add(units));
        if self.spent.get() < self.next_check.get() { Ok(()) } else { self.check() }
    }

    /// As [`Meter::spend`], ahead of work that cannot be stopped. It must fit the time that is left.
    #[inline]
    pub(crate) fn spend_at_once(&self, units: u64) -> Result<()> {
        self.spend(units)?;
        match self.limits.time {
            Some(limit)
                if units > UNITS_BETWEEN_CHECKS
                    && self.elapsed().saturating_add(Duration::from_nanos(units)) > limit =>
            {
                let limit = limit.as_secs_f64();
                Err(stopped(Stop::Time, format!("this would pass the time limit of {limit} s")))
            }
            _ => Ok(()),
        }
    }

    /// Announces a stage of about `units`, and refuses it if that is far past the time limit.
    pub(crate) fn plan(&self, units: f64) -> Result<()> {
        if self.is_on_trial()
            && self.spent.get() as f64 + units > self.trial.get().until_spent as f64
        {
            return Err(self.end_trial());
        }
        let seconds = units / UNITS_PER_SECOND;
        if let Some(limit) = self.limits.time
            && seconds > HOPELESS * limit.as_secs_f64()
        {
            // A trial may be about a small part of the question, whose time would mislead.
            let needed = match self.is_on_trial() {
                true => "far longer than".to_owned(),
                false => format!("{}, far past", in_units(seconds, &TIME_UNITS)),
            };
            let limit = limit.as_secs_f64();
            return Err(stopped(
                Stop::Time,
                format!("this would take {needed} the time limit of {limit} s"),
            ));
        }
        self.stage.set(Some(Stage { spent_before: self.spent.get(), units }));
        Ok(())
    }

    /// The units spent so far. They are the same on every machine, so methods may take turns by them.
    #[inline]
    pub(crate) fn spent(&self) -> u64 {
        self.spent.get()
    }

    /// Runs `work` on a quota of `units`, and of memory to match. `None` if it needs more.
    ///
    /// The quota does not depend on the limits, so neither does the outcome.
    pub(crate) fn trial<T>(
        &self,
        units: u64,
        work: impl FnOnce() -> Result<T>,
    ) -> Result<Option<T>> {
        let outer = self.trial.get();
        let until_spent = self.spent.get().saturating_add(units).min(outer.until_spent);
        let most_bytes = self.leased() + BYTES_FOR_ANY_TRIAL + units as f64 / UNITS_A_TRIAL_BYTE;
        self.trial.set(Trial {
            until_spent,
            most_bytes: most_bytes.min(outer.most_bytes),
            depth: outer.depth + 1,
        });
        self.next_check.set(self.next_check.get().min(until_spent));
        let outcome = work();
        self.trial.set(outer);
        match (outcome, self.is_trial_over.replace(false)) {
            (Err(_), true) => self.spend(0).map(|()| None),
            (outcome, _) => outcome.map(Some),
        }
    }

    /// How many trials the present work lies within.
    pub(crate) fn trials(&self) -> u32 {
        self.trial.get().depth
    }

    pub(crate) fn is_on_trial(&self) -> bool {
        self.trial.get().until_spent < u64::MAX
    }

    fn end_trial(&self) -> Error {
        self.is_trial_over.set(true);
        stopped(Stop::Time, String::new())
    }

    /// Counts `bytes` as in use until the lease is dropped. Fails as [`Meter::hold`] does.
    pub(crate) fn keep(&self, bytes: f64) -> Result<Lease> {
        self.hold(bytes)?;
        let leased = Arc::clone(self.leased.get_or_init(Arc::default));
        leased.fetch_add(bytes as u64, Ordering::Relaxed);
        Ok(Lease { bytes: bytes as u64, leased })
    }

    /// Adds `bytes` to a lease of this meter. Fails as [`Meter::hold`] does.
    pub(crate) fn grow(&self, lease: &mut Lease, bytes: u64) -> Result<()> {
        self.hold(bytes as f64)?;
        lease.bytes += bytes;
        lease.leased.fetch_add(bytes, Ordering::Relaxed);
        Ok(())
    }

    fn leased(&self) -> f64 {
        self.leased.get().map_or(0, |leased| leased.load(Ordering::Relaxed)) as f64
    }

    /// Whether the memory limit leaves room for `bytes`. Only the number of threads may depend on it.
    pub(super) fn has_room(&self, bytes: f64) -> bool {
        self.limits.ensure_room(bytes + self.leased()).is_ok()
    }

    /// Fails unless `bytes` fit the memory limit, beside those that are leased.
    pub(crate) fn hold(&self, bytes: f64) -> Result<()> {
        let bytes = bytes + self.leased();
        if bytes > self.trial.get().most_bytes {
            return Err(self.end_trial());
        }
        self.limits.ensure_room(bytes)
    }

    /// Stops the clock, while a stream waits for its caller.
    pub(crate) fn pause(&self) {
        self.clock.pause();
    }

    pub(crate) fn resume(&self) {
        self.clock.resume();
    }

    fn elapsed(&self) -> Duration {
        self.clock.elapsed(self.spent.get()).saturating_add(self.used_before)
    }

    #[cold]
    fn check(&self) -> Result<()> {
        self.limits.check_time(self.elapsed())?;
        if let Some(observer) = &self.limits.observer
            && observer(self.progress()).is_break()
        {
            return Err(stopped(Stop::Cancelled, "the work was cancelled".to_owned()));
        }
        let until_spent = self.trial.get().until_spent;
        self.next_check.set(self.spent.get().saturating_add(UNITS_BETWEEN_CHECKS).min(until_spent));
        if self.is_on_trial() && self.spent.get() >= until_spent {
            return Err(self.end_trial());
        }
        Ok(())
    }

    fn progress(&self) -> Progress {
        let share = |stage: Stage| (self.spent.get() - stage.spent_before) as f64 / stage.units;
        // Work that outruns its plan is of unknown length again.
        Progress { fraction: self.stage.get().map(share).filter(|&share| share <= 1.0) }
    }
}

fn stopped(stop: Stop, message: String) -> Error {
    Undecided::new(stop, message).into()
}

const TIME_UNITS: [(f64, &str); 5] =
    [(1.0, "s"), (60.0, "minutes"), (3600.0, "hours"), (86_400.0, "days"), (31_557_600.0, "years")];
