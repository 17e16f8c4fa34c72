//! The stated limits on input, and the caller's limits on work.

use std::{fmt, ops::ControlFlow, sync::Arc, time::Duration};

use super::{Fault, Result, Stop, Undecided};

/// The largest coordinate, side of a box and number of steps.
///
/// A walk therefore stays within 2 * 10^18 of the origin, and distances fit an `i64`.
pub(crate) const MAX_MAGNITUDE: u64 = 1_000_000_000_000_000_000;

/// The most cells in a map or a grid of weights.
pub(crate) const MAX_CELLS: usize = 1 << 28;

/// The most letters that are spelt out.
pub(crate) const MAX_LETTERS: u64 = 1 << 32;

/// The cells in a stored grid of this shape, if it is neither empty nor past the limit.
pub(crate) fn cells_in_grid(rows: usize, cols: usize) -> Result<usize> {
    match rows.checked_mul(cols) {
        Some(0) => Err(Fault::OutOfRange.error("a grid needs at least one row and one column")),
        Some(cells) if cells <= MAX_CELLS => Ok(cells),
        _ => Err(Fault::OutOfRange
            .error(format!("a {rows}x{cols} grid is past the limit of 2^28 cells"))),
    }
}

type Observer = dyn Fn(Progress) -> ControlFlow<()> + Send + Sync;

/// How much time and memory one call may take, and who watches it.
///
/// The default is 60 seconds and 2 GiB. A limit decides only whether an answer comes, never which
/// one. Without the `clock` feature, time is estimated from the work done.
///
/// ```
/// # use exactwalk::{Board, Limits, Query};
/// # use std::{ops::ControlFlow, time::Duration};
/// let limits = Limits::default().time(Duration::from_secs(1)).observer(|progress| {
///     eprintln!("{:?} done", progress.fraction());
///     ControlFlow::Continue(())
/// });
/// let count = Query::new(&Board::plane(), (0, 0), 3).limits(limits).count()?;
/// assert_eq!(count.to_string(), "64");
/// # Ok::<(), exactwalk::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Limits {
    pub(super) time: Option<Duration>,
    memory: u64,
    pub(super) observer: Option<Arc<Observer>>,
}

impl Limits {
    /// Sets the time limit. `None` lifts it.
    pub fn time(self, limit: impl Into<Option<Duration>>) -> Limits {
        Limits { time: limit.into(), ..self }
    }

    /// Sets the limit on working memory, which leaves out the board or weights passed in.
    pub fn memory(self, bytes: u64) -> Limits {
        Limits { memory: bytes, ..self }
    }

    /// Calls `observer` often during long work, on the caller's thread. `Break` cancels the work.
    pub fn observer(
        self,
        observer: impl Fn(Progress) -> ControlFlow<()> + Send + Sync + 'static,
    ) -> Limits {
        Limits { observer: Some(Arc::new(observer)), ..self }
    }

    /// Fails if `elapsed` is past the time limit.
    ///
    /// A stream counts only its own work. This lets a caller count theirs too, such as printing.
    ///
    /// # Errors
    /// It is [`Undecided`], as if the work itself had reached the limit.
    ///
    /// ```
    /// # use std::time::Duration;
    /// assert!(exactwalk::Limits::default().check_time(Duration::from_secs(61)).is_err());
    /// ```
    pub fn check_time(&self, elapsed: Duration) -> Result<()> {
        match self.time {
            Some(limit) if elapsed > limit => {
                let message = format!("the time limit of {} s was reached", limit.as_secs_f64());
                Err(Undecided::new(Stop::Time, message).into())
            }
            _ => Ok(()),
        }
    }

    /// Fails if `bytes` are past the memory limit. This lets a caller count what they collect.
    ///
    /// # Errors
    /// It is [`Undecided`], as if the work itself had reached the limit.
    ///
    /// ```
    /// assert!(exactwalk::Limits::default().check_memory(3 << 30).is_err());
    /// ```
    pub fn check_memory(&self, bytes: u64) -> Result<()> {
        self.ensure_room(bytes as f64)
    }

    pub(super) fn ensure_room(&self, bytes: f64) -> Result<()> {
        let limit = self.memory.min(isize::MAX as u64) as f64;
        if bytes <= limit {
            return Ok(());
        }
        let [needed, limit] = [bytes, limit].map(|size| in_units(size, &SIZE_UNITS));
        let needs = if needed == limit { "more than" } else { &format!("at least {needed}, past") };
        let message = format!("this needs {needs} the memory limit of {limit}");
        Err(Undecided::new(Stop::Memory, message).into())
    }
}

impl Default for Limits {
    fn default() -> Limits {
        Limits { time: Some(Duration::from_secs(60)), memory: 2 << 30, observer: None }
    }
}

impl fmt::Debug for Limits {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Limits")
            .field("time", &self.time)
            .field("memory", &self.memory)
            .finish_non_exhaustive()
    }
}

/// How far long work has come, as told to [`Limits::observer`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Progress {
    pub(crate) fraction: Option<f64>,
}

impl Progress {
    /// The share done of the present stage, from 0 to 1, or `None` for a search of unknown length.
    pub fn fraction(self) -> Option<f64> {
        self.fraction
    }
}

const SIZE_UNITS: [(f64, &str); 5] = [
    (1.0, "B"),
    (1024.0, "KiB"),
    (1_048_576.0, "MiB"),
    (1_073_741_824.0, "GiB"),
    (1_099_511_627_776.0, "TiB"),
];

/// Writes `amount` to one decimal place, in the largest unit that it fills.
pub(super) fn in_units(amount: f64, units: &[(f64, &str); 5]) -> String {
    let (size, name) = units.iter().rfind(|(size, _)| amount >= *size).unwrap_or(&units[0]);
    match (amount / size * 10.0).round() / 10.0 {
        count if count < 1e6 => format!("{count} {name}"),
        _ => format!("a million {name}"),
    }
}
