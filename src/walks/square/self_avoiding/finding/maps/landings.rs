//! Finds a walk to each cell in turn, from one set of bounds.

use super::{
    finder::{Effort, Finder},
    step_bounds::StepBounds,
    track::Track,
};
use crate::{
    limits::{Lease, Meter, Result},
    notation::Walk,
    numbers::Random,
    walks::{landing::Landing, square::task::Task, stream::Source},
};

/// How often a shortest walk is grown before the full method takes over.
const QUICK_SWEEPS: usize = 6;
const UNITS_A_STEP: u64 = 30;

pub(super) struct Landings {
    bounds: StepBounds,
    task: Task,
    /// The cells that the bounds allows and that are still to be tried.
    ends: std::vec::IntoIter<usize>,
    /// Empty between landings, and kept so that a landing costs its length and not the window.
    track: Track,
    random: Random,
    _memory: Lease,
}

impl Landings {
    /// The task must have one or more steps.
    pub(super) fn new(task: &Task, meter: &Meter) -> Result<Landings> {
        let mut bounds = StepBounds::near(task, meter)?;
        while !bounds.covers(task.steps) {
            bounds = bounds.widened(task, meter)?;
        }
        let area = bounds.map.area() as f64;
        let _memory = meter.keep(9.0 * area + area.min(task.steps as f64) * Track::BYTES_A_STEP)?;
        let mut ends = bounds.ends(&task.goals);
        ends.retain(|&end| bounds.allows(end, task.steps));
        ends.sort_unstable();
        let track = Track::new(bounds.start, &bounds.passable);
        let (task, random) = (task.clone(), Random::new(0));
        Ok(Landings { bounds, task, ends: ends.into_iter(), track, random, _memory })
    }

    /// A walk to `end`, if growth alone soon gives one.
    fn grown(&mut self, end: usize, meter: &Meter) -> Result<Option<Walk>> {
        let Landings { bounds, track, random, task: Task { steps, .. }, .. } = self;
        let map = &bounds.map;
        track.lay(map, &bounds.route(end, random));
        for _ in 0..QUICK_SWEEPS {
            if track.steps < *steps {
                track.wake_all(map);
                track.grow(map, *steps, random, meter)?;
            }
        }
        let walk = (track.steps == *steps).then(|| Walk::from(track.moves(map)));
        meter.spend(track.steps * UNITS_A_STEP)?;
        track.undo();
        Ok(walk)
    }
}

impl Source<Landing> for Landings {
    fn next(&mut self, meter: &Meter) -> Result<Option<Landing>> {
        while let Some(end) = self.ends.next() {
            let mut walk = self.grown(end, meter)?;
            if walk.is_none() {
                let mut finder = Finder::new(None, meter);
                walk = finder.solve(&self.task, &self.bounds, vec![end], Effort::Complete)?;
            }
            if let Some(walk) = walk {
                return Ok(Some(Landing { cell: self.bounds.map.cell(end), walk }));
            }
        }
        Ok(None)
    }
}
