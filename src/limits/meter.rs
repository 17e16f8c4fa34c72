//! Holds running work to its [`Limits`].

use std::{cell::Cell, time::Duration};

use super::{Error, Limits, Progress, Result, Stop, Undecided};

/// A unit of work is about a nanosecond on one core.
const UNITS_PER_SECOND: f64 = 1e9;
const UNITS_BETWEEN_CHECKS: u64 = 1 << 20;
/// Estimates are rough, so work is refused only if it is this many times past the time limit.
const HOPELESS: f64 = 5.0;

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
    #[cfg(feature = "clock")]
    started: std::time::Instant,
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
            #[cfg(feature = "clock")]
            started: std::time::Instant::now(),
        }
    }

    /// Records work done, and fails if it is time to stop. Cheap enough for an inner loop.
    #[inline]
    pub(crate) fn spend(&self, units: u64) -> Result<()> {
        self.spent.set(self.spent.get().saturating_add(units));
        if self.spent.get() < self.next_check.get() { Ok(()) } else { self.check() }
    }

    /// Announces a stage of about `units`, and refuses it if that is far past the time limit.
    pub(crate) fn plan(&self, units: f64) -> Result<()> {
        let seconds = units / UNITS_PER_SECOND;
        if let Some(limit) = self.limits.time
            && seconds > HOPELESS * limit.as_secs_f64()
        {
            let needed = in_units(seconds, &TIME_UNITS);
            let limit = limit.as_secs_f64();
            return Err(stopped(
                Stop::Time,
                format!("this would take {needed}, far past the time limit of {limit} s"),
            ));
        }
        self.stage.set(Some(Stage { spent_before: self.spent.get(), units }));
        Ok(())
    }

    /// Fails unless `bytes`, all that the caller will hold at once, fit the memory limit.
    pub(crate) fn hold(&self, bytes: f64) -> Result<()> {
        let limit = self.limits.memory.min(isize::MAX as u64) as f64;
        if bytes <= limit {
            return Ok(());
        }
        let [needed, limit] = [bytes, limit].map(|size| in_units(size, &SIZE_UNITS));
        let needs = if needed == limit {
            "more than".to_owned()
        } else {
            format!("at least {needed}, past")
        };
        Err(stopped(Stop::Memory, format!("this needs {needs} the memory limit of {limit}")))
    }

    #[cold]
    fn check(&self) -> Result<()> {
        if let Some(limit) = self.limits.time
            && self.elapsed() > limit
        {
            return Err(stopped(
                Stop::Time,
                format!("the time limit of {} s was reached", limit.as_secs_f64()),
            ));
        }
        if let Some(observer) = &self.limits.observer
            && observer(self.progress()).is_break()
        {
            return Err(stopped(Stop::Cancelled, "the work was cancelled".to_owned()));
        }
        self.next_check.set(self.spent.get().saturating_add(UNITS_BETWEEN_CHECKS));
        Ok(())
    }

    fn progress(&self) -> Progress {
        let share = |stage: Stage| (self.spent.get() - stage.spent_before) as f64 / stage.units;
        // Work that outruns its plan is of unknown length again.
        Progress { fraction: self.stage.get().map(share).filter(|&share| share <= 1.0) }
    }

    #[cfg(feature = "clock")]
    fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    #[cfg(not(feature = "clock"))]
    fn elapsed(&self) -> Duration {
        Duration::from_nanos(self.spent.get())
    }
}

fn stopped(stop: Stop, message: String) -> Error {
    Undecided::new(stop, message).into()
}

const TIME_UNITS: [(f64, &str); 5] =
    [(1.0, "s"), (60.0, "minutes"), (3600.0, "hours"), (86_400.0, "days"), (31_557_600.0, "years")];
const SIZE_UNITS: [(f64, &str); 5] = [
    (1.0, "B"),
    (1024.0, "KiB"),
    (1_048_576.0, "MiB"),
    (1_073_741_824.0, "GiB"),
    (1_099_511_627_776.0, "TiB"),
];

/// Writes `amount` to one decimal place, in the largest unit that it fills.
fn in_units(amount: f64, units: &[(f64, &str); 5]) -> String {
    let (size, name) = units.iter().rfind(|(size, _)| amount >= *size).unwrap_or(&units[0]);
    match (amount / size * 10.0).round() / 10.0 {
        count if count < 1e6 => format!("{count} {name}"),
        _ => format!("a million {name}"),
    }
}
