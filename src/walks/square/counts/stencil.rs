//! Counts walks forward, a step at a time, by adding up each cell's four neighbours.
//!
//! The no-U-turn rule needs no state for the last move. Of the walks that a free step brings to a
//! cell of degree d, those that turn back are the walks that were there two steps before, each once
//! for the d - 1 ways it had to leave. At the second step they had d ways.

use std::ops::Range;

use super::{
    field::{Field, Layout},
    lanes::{Lane, add_neighbours, is_narrow},
};
use crate::{
    limits::{Cost, Meter, Result, threads},
    numbers::Modulus,
    walks::square::{
        extent::Extent,
        task::{BasicRule, Task},
    },
};

/// The steps that bands take between meetings.
const ROUND: u64 = 32;
/// A round of fewer places than this does not repay waking a thread.
const FEWEST_SHARED_PLACES: usize = 1 << 13;
const UNITS_A_STEP: f64 = 40.0;
/// A band takes a round in tiles of this many places, which fit the fastest cache.
const TILE: usize = 1 << 11;

fn units_a_place(forbids_u_turns: bool, lane_bytes: usize) -> f64 {
    // Vectors of wide lanes lack some instructions.
    (lane_bytes as f64 * 1.5 - 2.0) * if forbids_u_turns { 0.2 } else { 0.08 }
}

pub(super) fn cost(task: &Task, extent: &Extent, modulus: Modulus) -> Cost {
    let (places, lane_bytes) =
        (Layout::places(extent.bounds), if is_narrow(modulus) { 4 } else { 8 });
    let a_step = UNITS_A_STEP + places * units_a_place(task.rule == BasicRule::NoUTurn, lane_bytes);
    let units = task.steps as f64 * a_step + 2.0 * places * Field::UNITS_A_CELL;
    // There are two colours, and the bands overlap by at most a half.
    Cost { units, bytes: 2.0 * places * (2.0 + 1.5 * lane_bytes as f64) }
}

pub(super) fn count(field: &Field, modulus: Modulus, meter: &Meter) -> Result<u64> {
    let places = field.places().len();
    let wanted = threads::available().min(places / FEWEST_SHARED_PLACES);
    let bands = wanted.min(places / (4 * ROUND as usize * field.layout.reach)).max(1);
    if is_narrow(modulus) {
        count_in_bands::<u32>(field, modulus, bands, meter)
    } else {
        count_in_bands::<u64>(field, modulus, bands, meter)
    }
}

/// With several bands, each must be at least a round's reach long.
fn count_in_bands<L: Lane>(
    field: &Field,
    modulus: Modulus,
    bands: usize,
    meter: &Meter,
) -> Result<u64> {
    let Some(first_colour) = field.sources.first().map(|source| source.colour) else {
        return Ok(0);
    };
    let lane = |value: u64| L::try_from(value).ok().expect("the lane was chosen to fit");
    let sinks = field.sinks.as_deref().map_or(field.places(), Field::span);
    let sources = Field::span(&field.sources);
    let sweep = Sweep { field, modulus: lane(modulus.value()), first_colour, sources, sinks };
    let mut bands: Vec<Band<L>> = (0..bands).map(|band| Band::new(field, band, bands)).collect();
    sweep.change_sources(&mut bands, |_, _| lane(1));
    let units = UNITS_A_STEP
        + field.places().len() as f64 * units_a_place(field.forbids_u_turns, size_of::<L>());
    let mut taken = 0;
    while taken < field.steps {
        let until = field.steps.min(taken + if taken == 0 { 2 } else { ROUND });
        meter.spend((until - taken) * units as u64)?;
        threads::for_each(&mut bands, |band| sweep.advance(band, taken, until));
        Band::share_edges(&mut bands);
        if until == 2 && field.forbids_u_turns {
            sweep.change_sources(&mut bands, |count, degree| {
                count.minus(lane(degree.min(1).into()), sweep.modulus)
            });
        }
        taken = until;
    }
    Ok(sweep.total(&bands, modulus))
}

/// A stretch of places that one thread advances, with a copy of what can reach it in a round.
struct Band<L> {
    own: Range<usize>,
    held: Range<usize>,
    /// By colour, for the places held.
    counts: [Vec<L>; 2],
}

impl<L: Lane> Band<L> {
    fn new(field: &Field, band: usize, bands: usize) -> Band<L> {
        let (places, margin) = (field.places(), ROUND as usize * field.layout.reach);
        let edge =
            |band| places.start + (places.len() as u64 * band as u64 / bands as u64) as usize;
        let own = edge(band)..edge(band + 1);
        let held = overlap(widened(&own, margin), 0..field.degrees[0].len());
        Band { own, counts: [(); 2].map(|()| vec![L::default(); held.len()]), held }
    }

    fn share_edges(bands: &mut [Band<L>]) {
        for second in 1..bands.len() {
            if let [above, below] = &mut bands[second - 1..=second] {
                above.copy_from(below);
                below.copy_from(above);
            }
        }
    }

    fn copy_from(&mut self, other: &Band<L>) {
        let shared = overlap(self.held.clone(), other.own.clone());
        for (ours, theirs) in self.counts.iter_mut().zip(&other.counts) {
            let theirs = &theirs[shared.start - other.held.start..][..shared.len()];
            ours[shared.start - self.held.start..][..shared.len()].copy_from_slice(theirs);
        }
    }
}

/// What all the bands share.
struct Sweep<'a, L> {
    field: &'a Field,
    modulus: L,
    first_colour: usize,
    sources: Range<usize>,
    sinks: Range<usize>,
}

impl<L: Lane> Sweep<'_, L> {
    fn colour(&self, step: u64) -> usize {
        (self.first_colour + (step % 2) as usize) % 2
    }

    /// `change` is told a source's count and its degree.
    fn change_sources(&self, bands: &mut [Band<L>], change: impl Fn(L, u8) -> L) {
        for band in bands {
            for source in
                self.field.sources.iter().filter(|source| band.held.contains(&source.place))
            {
                let count = &mut band.counts[source.colour][source.place - band.held.start];
                *count = change(*count, self.field.degrees[source.colour][source.place]);
            }
        }
    }

    /// Each step's tile lies a step's reach behind the last, so all that it reads is ready.
    fn advance(&self, band: &mut Band<L>, taken: u64, until: u64) {
        let reach = self.field.layout.reach;
        let wanted: Vec<_> =
            (taken + 1..=until).map(|step| self.wanted(band, step, until)).collect();
        let tile = TILE.max(4 * reach);
        for first in (band.held.start..band.held.end + wanted.len() * reach).step_by(tile) {
            for (later, wanted) in wanted.iter().enumerate() {
                let [first, end] =
                    [first, first + tile].map(|edge| edge.saturating_sub(later * reach));
                let places = overlap(first..end, wanted.clone());
                if !places.is_empty() {
                    self.step(band, self.colour(taken + 1 + later as u64), places);
                }
            }
        }
    }

    /// The other places are still zero, or can no longer reach a sink or the band's own.
    fn wanted(&self, band: &Band<L>, step: u64, until: u64) -> Range<usize> {
        let near = |places, steps: u64| {
            let steps = steps.try_into().unwrap_or(usize::MAX);
            widened(places, self.field.layout.reach.saturating_mul(steps))
        };
        let useful = overlap(near(&self.sources, step), near(&self.sinks, self.field.steps - step));
        overlap(useful, overlap(near(&band.own, until - step), self.field.places()))
    }

    fn step(&self, band: &mut Band<L>, colour: usize, places: Range<usize>) {
        let (field, first) = (self.field, places.start - band.held.start);
        let [even, odd] = &mut band.counts;
        let (counts, before) = if colour == 0 { (even, odd) } else { (odd, even) };
        let around = field.layout.neighbours(colour, first).map(|place| &before[place..]);
        let degrees = &field.degrees[colour][places];
        add_neighbours(&mut counts[first..], around, degrees, field.forbids_u_turns, self.modulus);
    }

    fn total(&self, bands: &[Band<L>], modulus: Modulus) -> u64 {
        let colour = self.colour(self.field.steps);
        let count = |place: usize| {
            let band = &bands[bands.partition_point(|band| band.own.end <= place)];
            band.counts[colour][place - band.held.start].into()
        };
        let add = |total, place| modulus.plus(total, count(place));
        match &self.field.sinks {
            Some(sinks) => sinks.iter().map(|sink| sink.place).fold(0, add),
            None => self.field.places().fold(0, add),
        }
    }
}

fn widened(range: &Range<usize>, margin: usize) -> Range<usize> {
    range.start.saturating_sub(margin)..range.end.saturating_add(margin)
}

fn overlap(a: Range<usize>, b: Range<usize>) -> Range<usize> {
    a.start.max(b.start)..a.end.min(b.end)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Board, Cell, Limits, Query, Rule, walks::general::tables::States};

    #[test]
    fn any_number_of_bands_agrees_with_the_general_method() -> Result<()> {
        let (meter, modulus) = (&Meter::new(&Limits::default()), Modulus::new(1_000_000_007));
        let board = Board::from_fn(200, 7, |row, col| (row * 5 + col * 3) % 11 != 7)?;
        for (rule, first_arrival) in
            [Rule::Free, Rule::NoUTurn].map(|rule| [(rule, false), (rule, true)]).concat()
        {
            for start in [Cell::new(99, 1), Cell::new(100, 2), Cell::new(0, 0)] {
                let query = Query::new(&board, start, 401).to((100, 2)).to((198, 1)).to((67, 1));
                let task =
                    Task::of(&query.rule(rule).first_arrival(first_arrival).rules()?).unwrap();
                let extent = Extent::new(&task, meter)?;
                let states = States::explore(&task.rules(), meter)?;
                let expected = states.count(modulus, meter)?;
                assert_ne!(expected, 0);
                let field = Field::new(&task, &extent, meter)?;
                for bands in 1..=5 {
                    assert_eq!(count_in_bands::<u32>(&field, modulus, bands, meter)?, expected);
                }
            }
        }
        Ok(())
    }

    #[test]
    fn tiles_agree_with_the_general_method() -> Result<()> {
        let (meter, modulus) = (&Meter::new(&Limits::default()), Modulus::new((1 << 62) - 57));
        let board = Board::from_fn(70, 90, |row, col| (row * 5 + col * 3) % 11 != 7)?;
        for rule in [Rule::Free, Rule::NoUTurn] {
            let task = Task::of(&Query::new(&board, (30, 61), 150).rule(rule).rules()?).unwrap();
            let extent = Extent::new(&task, meter)?;
            let field = Field::new(&task, &extent, meter)?;
            assert!(field.places().len() > TILE);
            let states = States::explore(&task.rules(), meter)?;
            assert_eq!(count(&field, modulus, meter)?, states.count(modulus, meter)?);
        }
        Ok(())
    }
}
