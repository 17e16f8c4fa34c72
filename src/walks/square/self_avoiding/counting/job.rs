//! What a method of counting is asked for, and within what terms.

use crate::limits::{Meter, Result};

/// What a count is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Purpose {
    Total,
    /// The total need only be right modulo this number, which is from 1 to 2^63.
    Remainder(u64),
    /// Paths will be asked for by number.
    Draws,
}

/// The terms that a method works under.
#[derive(Clone, Copy, Debug)]
pub(super) struct Job<'m> {
    pub(super) purpose: Purpose,
    pub(super) meter: &'m Meter,
    /// The bytes that the callers hold.
    pub(super) held: f64,
    /// A method gives up when one layer of its table has more states than this.
    pub(super) most_states: usize,
}

impl<'m> Job<'m> {
    /// A state has at most 6 successors, so the states and links of a layer can be named by a `u32`.
    const MOST_STATES: usize = 1 << 29;

    pub(super) fn new(purpose: Purpose, meter: &'m Meter) -> Self {
        Job { purpose, meter, held: 0.0, most_states: Self::MOST_STATES }
    }

    /// Fails unless `bytes` fit beside what the callers hold.
    pub(super) fn hold(&self, bytes: f64) -> Result<()> {
        self.meter.hold(self.held + bytes)
    }

    /// The same job, for a callee, while the caller holds `bytes` more.
    pub(super) fn holding(self, bytes: f64) -> Self {
        Job { held: self.held + bytes, ..self }
    }
}
