//! Estimates of work, which choose among methods and refuse hopeless ones.

use super::{Meter, Result};

/// Past this much, memory runs out sooner than time does, so each byte counts as several units.
const AMPLE_BYTES: f64 = (64 << 20) as f64;
const UNITS_A_SCARCE_BYTE: f64 = 10.0;

/// What a method is expected to take.
///
/// Costs choose methods, so they use only arithmetic that rounds alike on every machine.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cost {
    /// In a meter's units.
    pub(crate) units: f64,
    pub(crate) bytes: f64,
}

impl Cost {
    pub(crate) const NONE: Cost = Cost::of_units(0.0);

    /// Work that needs no memory to speak of.
    pub(crate) const fn of_units(units: f64) -> Cost {
        Cost { units, bytes: 0.0 }
    }

    /// The cost of doing the work `times` over, one after another.
    pub(crate) fn repeated(self, times: f64) -> Cost {
        Cost { units: self.units * times, ..self }
    }

    pub(crate) fn and(self, other: Cost) -> Cost {
        Cost { units: self.units + other.units, bytes: self.bytes + other.bytes }
    }

    /// One figure to compare costs by.
    pub(crate) fn burden(self) -> f64 {
        self.units + (self.bytes - AMPLE_BYTES).max(0.0) * UNITS_A_SCARCE_BYTE
    }

    /// The one with the lesser [`Cost::burden`].
    pub(crate) fn min(self, other: Cost) -> Cost {
        if other.burden() < self.burden() { other } else { self }
    }

    /// Starts a stage of this cost, unless it cannot fit the limits.
    pub(crate) fn announce(self, meter: &Meter) -> Result<()> {
        meter.hold(self.bytes)?;
        meter.plan(self.units)
    }
}

/// The binary digits in the whole part of `amount`: a logarithm that needs no maths library.
pub(crate) fn bit_length(amount: f64) -> f64 {
    f64::from(u128::BITS - (amount as u128).leading_zeros())
}
