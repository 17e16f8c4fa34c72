//! Finds a walk to each cell in turn, from one survey.

use super::{
    finder::{Effort, Finder},
    survey::Survey,
    track::Track,
};
use crate::{
    limits::{Meter, Result},
    notation::Walk,
    numbers::Random,
    walks::{landing::Landing, square::task::Task, stream::Source},
};

/// How often a shortest walk is grown before the full method takes over.
const QUICK_SWEEPS: usize = 6;
const UNITS_A_STEP: u64 = 30;

pub(super) struct Landings {
    survey: Survey,
    steps: u64,
    /// The cells that the survey allows and that are still to be tried.
    ends: std::vec::IntoIter<usize>,
    /// Empty between landings, and kept so that a landing costs its length and not the window.
    track: Track,
    random: Random,
}

impl Landings {
    /// The task must have one or more steps.
    pub(super) fn new(task: &Task, meter: &Meter) -> Result<Landings> {
        let mut survey = Survey::near(task, meter)?;
        while !survey.covers(task.steps) {
            survey = survey.widened(task, meter)?;
        }
        let area = survey.map.area() as f64;
        let bytes =
            area * (Survey::BYTES_A_CELL + 9.0) + area.min(task.steps as f64) * Track::BYTES_A_STEP;
        meter.hold(bytes)?;
        let mut ends = survey.ends(&task.goals);
        ends.retain(|&end| survey.allows(end, task.steps));
        ends.sort_unstable();
        let track = Track::new(survey.start, &survey.passable);
        let (steps, random) = (task.steps, Random::new(0));
        Ok(Landings { survey, steps, ends: ends.into_iter(), track, random })
    }

    /// A walk to `end`, if growth alone soon gives one.
    fn grown(&mut self, end: usize, meter: &Meter) -> Result<Option<Walk>> {
        let Landings { survey, track, random, steps, .. } = self;
        let map = &survey.map;
        track.lay(map, &survey.route(end, random));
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
                walk = finder.solve(&self.survey, vec![end], self.steps, Effort::Complete)?;
            }
            if let Some(walk) = walk {
                return Ok(Some(Landing { cell: self.survey.map.cell(end), walk }));
            }
        }
        Ok(None)
    }
}
