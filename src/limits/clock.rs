//! The time that a call has worked for.

#[cfg(feature = "clock")]
use std::cell::Cell;
use std::time::Duration;

// This is the standard type, except in a browser, where that one panics.
#[cfg(feature = "clock")]
use web_time::Instant;

/// A stopwatch. Without the `clock` feature it takes a unit of work for a nanosecond.
#[derive(Debug)]
pub(super) struct Clock {
    #[cfg(feature = "clock")]
    resumed: Cell<Instant>,
    #[cfg(feature = "clock")]
    before: Cell<Duration>,
}

#[cfg(feature = "clock")]
impl Clock {
    pub(super) fn start() -> Clock {
        Clock { resumed: Cell::new(Instant::now()), before: Cell::default() }
    }

    pub(super) fn pause(&self) {
        self.before.set(self.elapsed(0));
    }

    pub(super) fn resume(&self) {
        self.resumed.set(Instant::now());
    }

    pub(super) fn elapsed(&self, _units: u64) -> Duration {
        self.before.get() + self.resumed.get().elapsed()
    }
}

#[cfg(not(feature = "clock"))]
impl Clock {
    pub(super) fn start() -> Clock {
        Clock {}
    }

    pub(super) fn pause(&self) {}

    pub(super) fn resume(&self) {}

    pub(super) fn elapsed(&self, units: u64) -> Duration {
        Duration::from_nanos(units)
    }
}
