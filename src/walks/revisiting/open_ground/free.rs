//! Feasibility for free walks. Spare steps can be bounced away, so only distance counts.

use super::metric::Metric;
use crate::{
    grid::{Cell, Jump, Rect},
    limits::{Meter, Result},
    walks::{
        method::{Endings, Position},
        revisiting::walker::{EmptyBands, Feasibility, Stepper},
        rules::Rules,
    },
};

pub(super) struct ByDistance {
    stepper: Stepper,
    metric: Metric,
    bands: EmptyBands,
}

impl ByDistance {
    pub(super) fn new(rules: &Rules, targets: Vec<Cell>, meter: &Meter) -> Result<Self> {
        let bands = EmptyBands::between(rules, rules.barred(), 1);
        Ok(ByDistance {
            stepper: Stepper::new(rules),
            metric: Metric::new(rules, targets, meter)?,
            bands,
        })
    }
}

impl Endings for ByDistance {
    fn choices(&self, _: Position) -> usize {
        self.stepper.choices()
    }

    #[inline(always)]
    fn step(&mut self, from: Position, choice: usize) -> Option<(Jump, Position)> {
        self.stepper.step(from, choice)
    }

    #[inline(always)]
    fn fits(&mut self, at: Position, meter: &Meter) -> Result<bool> {
        Ok(self.metric.distance(at.cell, meter)? <= at.left && !self.stepper.is_trapped(at))
    }
}

impl Feasibility for ByDistance {
    fn distance(&mut self, at: Position, meter: &Meter) -> Result<u64> {
        self.metric.distance(at.cell, meter)
    }

    fn steady_from(&self) -> u64 {
        // The goals open for the last step.
        self.stepper.rules.first_arrival.into()
    }

    #[inline]
    fn clear_laps(&self, lap: Rect, drift: Cell) -> u64 {
        self.bands.clear_laps(lap, drift)
    }
}
