//! The methods of counting, and the choice between them. It depends on the region alone.

use super::{
    census::Census,
    detours::{self, Detours},
    job::{Job, Purpose},
    region::Region,
    search::{self, Searched},
    sweep::{self, Sweep},
};
use crate::limits::{Fault, Result};

/// Before work past this estimate, the tables get a trial.
const LONG_WORK: f64 = 2e9;
const MOST_STATES_ON_TRIAL: usize = 1 << 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Method {
    Search,
    Sweep,
    Detours,
}

impl Method {
    /// `None` if its table outgrows the job's terms.
    pub(super) fn take(self, region: &Region, job: Job) -> Result<Option<Box<dyn Census>>> {
        fn boxed(census: impl Census + 'static) -> Box<dyn Census> {
            Box::new(census)
        }
        Ok(match self {
            Method::Search => Some(boxed(Searched::take(region, job)?)),
            Method::Sweep => Sweep::take(region, job)?.map(boxed),
            Method::Detours => Detours::take(region, job)?.map(boxed),
        })
    }
}

/// A method that applies, and the work that it is expected to take.
#[derive(Clone, Copy, Debug)]
pub(super) struct Quote {
    pub(super) method: Method,
    pub(super) units: f64,
}

/// The methods that apply to a region, cheapest first. The search always does.
pub(super) struct Quotes(pub(super) Vec<Quote>);

impl Quotes {
    pub(super) fn new(region: &Region, job: Job) -> Result<Quotes> {
        // Draws take the tables a second pass.
        let passes = if job.purpose == Purpose::Draws { 2.0 } else { 1.0 };
        let tables = [
            (Method::Sweep, sweep::estimate(region, job.purpose)),
            (Method::Detours, detours::estimate(region)),
        ];
        let quote =
            |(method, units): (_, Option<f64>)| Some(Quote { method, units: units? * passes });
        let mut quotes: Vec<Quote> = tables.into_iter().filter_map(quote).collect();
        let rival = quotes.iter().map(|quote| quote.units).fold(f64::INFINITY, f64::min);
        let units = search::estimate(region, rival, job.meter)?;
        quotes.push(Quote { method: Method::Search, units });
        quotes.sort_by(|a, b| a.units.total_cmp(&b.units));
        Ok(Quotes(quotes))
    }

    pub(super) fn best(&self) -> Quote {
        self.0[0]
    }

    /// Counts by the cheapest method, or refuses if even that is hopeless.
    pub(super) fn take(&self, region: &Region, job: Job) -> Result<Box<dyn Census>> {
        let job = job.holding(region.bytes());
        if self.best().units > LONG_WORK {
            // In a maze the tables stay far smaller than any estimate can tell.
            let trial = Job { most_states: MOST_STATES_ON_TRIAL, ..job };
            let tables = self.0.iter().filter(|quote| quote.method != Method::Search);
            for quote in tables.filter(|_| region.has_walls) {
                if let Some(census) = quote.method.take(region, trial)? {
                    return Ok(census);
                }
            }
        }
        job.meter.plan(self.best().units)?;
        self.best().method.take(region, job)?.ok_or_else(|| {
            Fault::OutOfRange.error(
                "counting these walks needs more than 2^29 states at once; use fewer steps or a narrower board",
            )
        })
    }
}
