//! Finds a path, or proves that there is none, by sweeps that keep ever more states.
//!
//! A narrow beam finds most paths that exist. A sweep that drops no state has met them all.

use std::collections::VecDeque;

use super::{
    layer::{Terms, UNITS_A_STATE},
    path_graph::{Lengths, Path, PathGraph},
    relaxation::Extreme,
    sweep::TransferMatrix,
    tallies::Arithmetic,
};
use crate::{
    limits::{Meter, Result},
    numbers::Random,
};

const FIRST_BEAM: usize = 64;
const WIDENING: usize = 4;

/// Which length to take, of those that work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Preference {
    Any,
    Shortest,
    Longest,
}

/// A search that can be paused between sweeps.
#[derive(Debug)]
pub(crate) struct BeamSearch {
    graph: PathGraph,
    preference: Preference,
    /// The lengths that would improve on the best path.
    lengths: Lengths,
    pub(crate) best: Option<Path>,
    stage: Stage,
    /// The work that it has been granted and has not used.
    credit: f64,
}

#[derive(Debug)]
enum Stage {
    Unprepared,
    /// The parts that are not settled, in turn.
    Sweeping(VecDeque<Beam>),
    TooWide,
}

#[derive(Debug)]
struct Beam {
    matrix: TransferMatrix,
    width: usize,
    /// No path in this part is longer. It is known after the first sweep.
    ceiling: Option<u32>,
}

impl BeamSearch {
    /// A search that has done no work yet.
    pub(crate) fn new(graph: PathGraph, lengths: Lengths, preference: Preference) -> BeamSearch {
        BeamSearch { graph, preference, lengths, best: None, stage: Stage::Unprepared, credit: 0.0 }
    }

    pub(super) fn is_too_wide(&self) -> bool {
        matches!(self.stage, Stage::TooWide)
    }

    /// Looks only for paths of `least` or more edges from now on.
    pub(super) fn require(&mut self, least: u32) {
        self.lengths = least.max(*self.lengths.start())..=*self.lengths.end();
    }

    /// No path that would improve on the best is longer than this, if that much is known.
    pub(super) fn ceiling(&self) -> Option<u32> {
        let Stage::Sweeping(beams) = &self.stage else { return None };
        beams.iter().try_fold(0, |most, beam| Some(beam.ceiling?.max(most)))
    }

    /// Grants `units` more work, and tells whether the best path, or the lack of one, is final.
    pub(crate) fn run(
        &mut self,
        units: u64,
        mut random: Option<&mut Random>,
        meter: &Meter,
    ) -> Result<bool> {
        self.credit += units as f64;
        loop {
            let before = meter.spent();
            match &mut self.stage {
                Stage::Unprepared
                    if self.credit >= TransferMatrix::units_to_prepare(&self.graph) =>
                {
                    let beam = |matrix| Beam { matrix, width: FIRST_BEAM, ceiling: None };
                    let matrices = TransferMatrix::all(&self.graph, &self.lengths, meter)?;
                    let beams = matrices.map(|all| all.into_iter().map(beam).collect());
                    self.stage = beams.map_or(Stage::TooWide, Stage::Sweeping);
                }
                Stage::Sweeping(beams) if beams.is_empty() || self.lengths.is_empty() => {
                    return Ok(true);
                }
                Stage::Sweeping(beams) if self.credit >= beams[0].units() => {
                    let found = beams[0].sweep(
                        &self.graph,
                        &self.lengths,
                        self.preference,
                        random.as_deref_mut(),
                        meter,
                    )?;
                    beams.rotate_left(1);
                    beams.truncate(beams.len() - usize::from(found.is_complete));
                    found.path.into_iter().for_each(|path| self.offer(path));
                }
                _ => return Ok(false),
            }
            self.credit -= (meter.spent() - before) as f64;
        }
    }

    fn offer(&mut self, path: Path) {
        let (least, most) = (*self.lengths.start(), *self.lengths.end());
        self.lengths = match self.preference {
            Preference::Shortest if path.length() > 0 => least..=path.length() - 1,
            Preference::Longest => path.length() + 1..=most,
            Preference::Any | Preference::Shortest => Lengths::new(1, 0),
        };
        self.best = Some(path);
    }
}

/// What one sweep has found.
struct Found {
    path: Option<Path>,
    /// Whether the part holds no better path.
    is_complete: bool,
}

impl Beam {
    /// About the work of the next sweep.
    fn units(&self) -> f64 {
        let states = self.matrix.states.min(self.width as f64 * self.matrix.nodes() as f64 / 2.0);
        states * UNITS_A_STATE as f64 + self.ceiling.map_or(self.matrix.units_to_bound(), |_| 0.0)
    }

    fn sweep(
        &mut self,
        graph: &PathGraph,
        lengths: &Lengths,
        preference: Preference,
        mut random: Option<&mut Random>,
        meter: &Meter,
    ) -> Result<Found> {
        let matrix = &mut self.matrix;
        let ceiling = *self.ceiling.insert(matrix.bound(Extreme::Longest, meter)?);
        let (mut least, most) =
            (*lengths.start().max(matrix.network.lengths.start()), ceiling.min(*lengths.end()));
        // Near the longest, hardly any state is too long already.
        if preference == Preference::Shortest || most < ceiling - ceiling / 4 {
            least = least.max(matrix.bound(Extreme::Shortest, meter)?);
        }
        let lengths = matrix.stride.first_from(least)..=most;
        if lengths.is_empty() {
            return Ok(Found { path: None, is_complete: true });
        }
        let terms = Terms {
            lengths,
            arithmetic: Arithmetic::Saturating,
            beam: self.width,
            keeps_longest: most == ceiling && preference != Preference::Shortest,
            spends_slack: preference != Preference::Longest,
            is_traced: true,
        };
        self.width = self.width.saturating_mul(WIDENING);
        let sweep = matrix.run(terms, meter)?;
        let mut counts = sweep.last().counts();
        let chosen =
            if preference == Preference::Longest { counts.next_back() } else { counts.next() };
        let wanted = chosen.into_iter().map(|(length, count)| {
            (length, random.as_mut().map(|random| random.below_big(&count)).unwrap_or_default())
        });
        Ok(Found {
            path: matrix.paths(graph, &sweep, wanted, meter)?.pop(),
            is_complete: sweep.last().is_whole,
        })
    }
}
