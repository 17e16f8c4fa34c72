//! The work and memory of methods that take turns.

use std::cell::Cell;

use crate::limits::{Meter, Result};

/// Adds up what several methods spend and hold, and passes it on to the meter.
///
/// Its count of work depends on the grid alone, so it may decide whose turn it is.
pub(super) struct Usage<'a> {
    meter: &'a Meter,
    work: Cell<u64>,
    bytes: Cell<u64>,
}

/// Memory that is counted until this is dropped.
pub(super) struct Reservation<'a> {
    usage: &'a Usage<'a>,
    bytes: u64,
}

impl<'a> Usage<'a> {
    pub(super) fn new(meter: &'a Meter) -> Self {
        Usage { meter, work: Cell::new(0), bytes: Cell::new(0) }
    }

    pub(super) fn spend(&self, units: u64) -> Result<()> {
        self.work.set(self.work.get() + units);
        self.meter.spend(units)
    }

    pub(super) fn work(&self) -> u64 {
        self.work.get()
    }

    pub(super) fn reserve(&'a self, bytes: u64) -> Result<Reservation<'a>> {
        let mut reservation = Reservation { usage: self, bytes: 0 };
        reservation.grow(bytes).map(|()| reservation)
    }
}

impl Reservation<'_> {
    pub(super) fn grow(&mut self, bytes: u64) -> Result<()> {
        let in_all = self.usage.bytes.get() + bytes;
        self.usage.meter.hold(in_all as f64)?;
        self.usage.bytes.set(in_all);
        self.bytes += bytes;
        Ok(())
    }

    pub(super) fn shrink(&mut self, bytes: u64) {
        self.bytes -= bytes;
        self.usage.bytes.set(self.usage.bytes.get() - bytes);
    }
}

impl Drop for Reservation<'_> {
    fn drop(&mut self) {
        self.shrink(self.bytes);
    }
}
