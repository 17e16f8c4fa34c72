//! Lists walks in order, by a depth-first search that [`Endings`] keep out of dead ends.

use super::{
    endings::{Endings, Position},
    verbs::Walks,
};
use crate::{
    grid::Jump,
    limits::{Lease, Meter, Result},
    notation::Walk,
    walks::stream::{Source, nothing},
};

const UNITS_A_STEP: u64 = 40;
/// A fork and a jump, and the jump again in the walk that is given out.
const BYTES_A_STEP: f64 = 44.0;

/// A position of the walk in hand, and its first choice that is still to be tried.
struct Fork {
    at: Position,
    untried: usize,
}

/// It holds one walk at a time.
pub(crate) struct Lister {
    endings: Box<dyn Endings>,
    /// Those still to be tried, the least last.
    origins: Vec<Position>,
    forks: Vec<Fork>,
    jumps: Vec<Jump>,
    _memory: Lease,
}

impl Lister {
    /// The walks from `origins`, which are in order and have one length: all, or those `after` a valid one.
    pub(crate) fn walks(
        mut endings: Box<dyn Endings>,
        all: impl IntoIterator<Item = Position>,
        after: Option<&Walk>,
        meter: &Meter,
    ) -> Result<Walks> {
        let mut origins = Vec::new();
        for origin in all {
            meter.spend(UNITS_A_STEP)?;
            if Some(origin.cell) >= after.and_then(Walk::start) && endings.opens(origin, meter)? {
                origins.push(origin);
            }
        }
        let Some(steps) = origins.first().map(|origin| origin.left) else { return Ok(nothing()) };
        let _memory = meter.keep(steps as f64 * BYTES_A_STEP)?;
        meter.plan(steps as f64 * UNITS_A_STEP as f64)?;
        origins.reverse();
        let (forks, jumps) =
            (Vec::with_capacity(steps as usize + 1), Vec::with_capacity(steps as usize));
        let mut lister = Lister { endings, origins, forks, jumps, _memory };
        after.map(|walk| lister.follow(walk, meter)).transpose()?;
        Ok(Box::new(lister))
    }

    /// Puts the search where it is when it has just given `walk`.
    fn follow(&mut self, walk: &Walk, meter: &Meter) -> Result<()> {
        let mut at = self.origins.pop().expect("the walk's start has endings");
        for jump in walk.jumps() {
            meter.spend(UNITS_A_STEP)?;
            let mut steps = (0..self.endings.choices(at))
                .filter_map(|choice| Some((choice, self.endings.step(at, choice)?)));
            let (choice, (_, to)) =
                steps.find(|(_, (own, _))| *own == jump).expect("the walk is valid");
            self.forks.push(Fork { at: std::mem::replace(&mut at, to), untried: choice + 1 });
            self.jumps.push(jump);
        }
        Ok(())
    }
}

impl Source<Walk> for Lister {
    fn next(&mut self, meter: &Meter) -> Result<Option<Walk>> {
        loop {
            meter.spend(UNITS_A_STEP)?;
            self.jumps.truncate(self.forks.len().saturating_sub(1));
            let at = match self.forks.last_mut() {
                None if self.origins.is_empty() => return Ok(None),
                None => self.origins.remove(self.origins.len() - 1),
                Some(fork) => {
                    let Some((choice, jump, to)) =
                        self.endings.next_fit(fork.at, fork.untried, meter)?
                    else {
                        self.forks.pop();
                        continue;
                    };
                    fork.untried = choice + 1;
                    self.jumps.push(jump);
                    to
                }
            };
            if at.left == 0 {
                meter.spend(self.jumps.len() as u64)?;
                let start = self.forks.first().map_or(at.cell, |fork| fork.at.cell);
                return Ok(Some(Walk::from_slice(&self.jumps).with_start(Some(start))));
            }
            self.forks.push(Fork { at, untried: 0 });
        }
    }
}
