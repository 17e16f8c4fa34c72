//! Uniform draws by counting: draw a number below the total, then find the walk that has it.

use dashu_int::UBig;

use super::verbs::Walks;
use crate::{
    limits::{Lease, Meter, Result},
    notation::Walk,
    numbers::Random,
    walks::stream::Source,
};

const FIRST_BATCH: u64 = 32;
const BATCH_GROWTH: u64 = 32;
const MOST_STEPS_A_BATCH: u64 = 1 << 19;
const BYTES_A_STEP: f64 = 16.0;
const BYTES_A_WALK: f64 = 300.0;

/// Some walks, counted and numbered in any order.
pub(crate) trait Numbered: Send + 'static {
    fn total(&self) -> UBig;

    /// The walks with these numbers, which do not fall and are below the total.
    fn walks(&self, numbers: Vec<UBig>, meter: &Meter) -> Result<Vec<Walk>>;

    /// The walk with this number, if there are so many.
    fn walk(&self, number: &UBig, meter: &Meter) -> Result<Option<Walk>> {
        let numbers = Vec::from_iter((*number < self.total()).then(|| number.clone()));
        Ok(self.walks(numbers, meter)?.pop())
    }
}

/// Endless draws. Many walks may cost little more than one, so they are made in batches.
pub(crate) struct Draws {
    walks: Box<dyn Numbered>,
    total: UBig,
    steps: u64,
    random: Random,
    ready: Vec<Walk>,
    next_batch: u64,
    _memory: Option<Lease>,
}

impl Draws {
    /// No walk has more than `steps`.
    pub(crate) fn of(walks: impl Numbered, steps: u64, seed: u64) -> Walks {
        let (total, random, ready) = (walks.total(), Random::new(seed), Vec::new());
        Box::new(Draws {
            walks: Box::new(walks),
            total,
            steps,
            random,
            ready,
            next_batch: FIRST_BATCH,
            _memory: None,
        })
    }

    fn refill(&mut self, meter: &Meter) -> Result<()> {
        let size = self.next_batch.min(MOST_STEPS_A_BATCH.div_ceil(self.steps + 1));
        (self.next_batch, self._memory) = (size * BATCH_GROWTH, None);
        self._memory =
            Some(meter.keep(size as f64 * (BYTES_A_WALK + self.steps as f64 * BYTES_A_STEP))?);
        let mut numbers = Vec::from_iter((0..size).map(|_| self.random.below_big(&self.total)));
        numbers.sort_unstable();
        self.ready = self.walks.walks(numbers, meter)?;
        // Sorted draws are independent again once they are shuffled.
        self.random.shuffle(&mut self.ready);
        Ok(())
    }
}

impl Source<Walk> for Draws {
    fn next(&mut self, meter: &Meter) -> Result<Option<Walk>> {
        if self.ready.is_empty() && !self.total.is_zero() {
            self.refill(meter)?;
        }
        Ok(self.ready.pop())
    }
}
