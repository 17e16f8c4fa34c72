//! A question laid out for the stencil: all the work that no modulus changes.

use std::ops::{Range, RangeInclusive};

use super::{
    edges::{Edges, UNITS_A_CELL, UNITS_AN_EDGE, UNREACHED},
    kernel::{CHUNK, Class, Mask, Term},
    layout::{Layout, Slot},
};
use crate::{
    grid::Cell,
    limits::{Cost, Meter, Result},
    numbers::Span,
    walks::rules::{Rule, Rules, Terrain},
};

const BYTES_A_TERM: f64 = 32.0;

/// One walk added to a count after a step, or taken from it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Impulse {
    pub(super) time: u64,
    pub(super) place: usize,
    pub(super) is_taken: bool,
}

pub(super) struct Setup {
    pub(super) layout: Layout,
    pub(super) lengths: Span,
    pub(super) classes: Vec<Class>,
    /// For each chunk, times that hold all those at which a valid walk is on it.
    pub(super) live: Vec<RangeInclusive<u64>>,
    /// In order of time, then of place.
    pub(super) impulses: Vec<Impulse>,
    pub(super) has_stops: bool,
    /// For each chunk and one past the last, how many before it hold an end or a stop.
    marked_before: Vec<u32>,
    pub(super) largest_degree: u8,
    /// It is 0 where U-turns are allowed.
    pub(super) most_ways_back: u8,
    /// For each number, the fewest steps to it.
    from_starts: Vec<u32>,
    first_class: usize,
    drift: usize,
}

impl Setup {
    pub(super) fn cost(layout: &Layout) -> Cost {
        let (cells, jumps) = (layout.len() as f64, layout.jumps.len() as f64);
        let units = cells * 3.0 * (UNITS_A_CELL as f64 + jumps * UNITS_AN_EDGE as f64) + 5000.0;
        let kept = Setup::kept_bytes(layout);
        Cost { units: units + kept / 4.0, bytes: 13.0 * cells + kept }
    }

    /// No set of moves needs more than four masks.
    pub(super) fn kept_bytes(layout: &Layout) -> f64 {
        let a_class =
            (layout.chunks() * CHUNK) as f64 * 7.0 + layout.jumps.len() as f64 * BYTES_A_TERM;
        4.0 * layout.len() as f64 + layout.period as f64 * a_class
    }

    pub(super) fn new(rules: &Rules, layout: &Layout, meter: &Meter) -> Result<Setup> {
        let edges = Edges::new(rules, layout, meter)?;
        let numbers =
            |cells: &[Cell]| Vec::from_iter(cells.iter().filter_map(|&cell| layout.number(cell)));
        let (starts, ends) = (numbers(&rules.starts), numbers(rules.ends()));
        let from_starts = edges.distances(&starts, true, meter)?;
        let to_ends = match rules.ends() {
            [] => vec![0; layout.len()],
            _ => edges.distances(&ends, false, meter)?,
        };
        let forbids_u_turns = rules.rule == Rule::NoUTurn;
        let (chunks, places) = (layout.chunks(), layout.chunks() * CHUNK);
        // The jumps that need masks go last, so that they are added together.
        let mut jumps: Vec<usize> = (0..layout.jumps.len()).collect();
        jumps.sort_by_key(|jump| edges.masked >> jump & 1);
        let class = |class: usize| {
            let shift =
                |offset: isize| (class as isize - offset).div_euclid(layout.period as isize);
            let term = |&jump: &usize| Term {
                shift: (layout.reach() * CHUNK).wrapping_add_signed(shift(edges.offsets[jump])),
                mask: (edges.masked >> jump & 1 == 1).then(|| vec![0; places]),
            };
            meter.spend(places as u64).map(|()| Class {
                terms: jumps.iter().map(term).collect(),
                open: vec![0; places],
                ways_back: vec![0; if forbids_u_turns { places } else { 0 }],
                ends: vec![if rules.ends().is_empty() { u64::MAX } else { 0 }; chunks],
                stops: vec![0; chunks],
            })
        };
        let mut classes: Vec<Class> = (0..layout.period).map(class).collect::<Result<_>>()?;
        let mut live = vec![RangeInclusive::new(u64::MAX, 0); chunks];
        for number in (0..layout.len()).filter(|&number| from_starts[number] != UNREACHED) {
            meter.spend(UNITS_A_CELL)?;
            let Slot { class, place } = layout.slot(number);
            classes[class].open[place] = -Mask::from(edges.degrees[number] > 0);
            if forbids_u_turns {
                classes[class].ways_back[place] = edges.degrees[number].saturating_sub(1);
            }
            for (term, jump) in classes[class].terms.iter_mut().zip(&jumps).rev() {
                let Some(mask) = &mut term.mask else { break };
                mask[place] = -Mask::from(edges.entries[number] >> jump & 1 == 1);
            }
            let (first, left) = (u64::from(from_starts[number]), to_ends[number]);
            if left != UNREACHED && first + u64::from(left) <= rules.lengths.most {
                let (live, last) = (&mut live[place / CHUNK], rules.lengths.most - u64::from(left));
                *live = first.min(*live.start())..=last.max(*live.end());
            }
        }
        for Slot { class, place } in ends.iter().map(|&end| layout.slot(end)) {
            classes[class].ends[place / CHUNK] |= 1 << (place % CHUNK);
        }
        let stops = if rules.first_arrival { numbers(&rules.goals) } else { Vec::new() };
        for Slot { class, place } in stops.iter().map(|&stop| layout.slot(stop)) {
            classes[class].stops[place / CHUNK] |= 1 << (place % CHUNK);
        }
        let mut marked_before = vec![0; chunks + 1];
        for chunk in 0..chunks {
            let is_marked = classes.iter().any(|class| class.ends[chunk] | class.stops[chunk] != 0);
            marked_before[chunk + 1] = marked_before[chunk] + u32::from(is_marked);
        }
        let drift =
            edges.offsets.first().map_or(0, |offset| offset.rem_euclid(layout.period as isize));
        let largest_degree = edges.degrees.iter().copied().fold(0, u8::max);
        Ok(Setup {
            impulses: impulses(rules, layout, &edges, meter)?,
            first_class: layout.slot(starts[0]).class,
            drift: drift as usize,
            largest_degree,
            lengths: rules.lengths,
            most_ways_back: if forbids_u_turns { largest_degree.saturating_sub(1) } else { 0 },
            has_stops: rules.first_arrival,
            layout: layout.clone(),
            marked_before,
            classes,
            live,
            from_starts,
        })
    }

    /// The class that walks are on after `time` steps.
    pub(super) fn class_at(&self, time: u64) -> usize {
        let period = self.layout.period as u64;
        ((self.first_class as u64 + time % period * self.drift as u64) % period) as usize
    }

    #[inline]
    pub(super) fn impulses_at(
        &self,
        time: u64,
        chunks: Range<usize>,
    ) -> impl Iterator<Item = &Impulse> {
        let before = |chunk| {
            self.impulses
                .partition_point(|impulse| (impulse.time, impulse.place / CHUNK) < (time, chunk))
        };
        self.impulses[if time <= 3 { before(chunks.start)..before(chunks.end) } else { 0..0 }]
            .iter()
    }

    /// Whether any of `chunks` holds an end or a stop.
    #[inline]
    pub(super) fn has_marks(&self, chunks: &Range<usize>) -> bool {
        self.marked_before[chunks.start] < self.marked_before[chunks.end]
    }

    /// The share of all pairs of a chunk and a time that are live.
    pub(super) fn live_share(&self) -> f64 {
        let times =
            self.live.iter().map(|live| (live.end() + 1).saturating_sub(*live.start()) as f64);
        times.sum::<f64>() / self.live.len() as f64 / (self.lengths.most + 1) as f64
    }

    /// The cells that neither distance nor class rules out as ends, row by row.
    pub(super) fn ends(&self, meter: &Meter) -> Result<Vec<(Cell, Slot)>> {
        let mut last_times = vec![None; self.layout.period];
        for time in (self.lengths.least..=self.lengths.most).rev().take(last_times.len()) {
            last_times[self.class_at(time)].get_or_insert(time);
        }
        let mut ends = Vec::new();
        for (cell, number) in
            self.layout.bounds.cells().filter_map(|cell| Some((cell, self.layout.number(cell)?)))
        {
            meter.spend(UNITS_A_CELL)?;
            let (slot, distance) = (self.layout.slot(number), self.from_starts[number]);
            let is_end =
                self.classes[slot.class].ends[slot.place / CHUNK] >> (slot.place % CHUNK) & 1 == 1;
            let is_near =
                distance != UNREACHED && Some(u64::from(distance)) <= last_times[slot.class];
            ends.extend((is_end && is_near).then_some((cell, slot)));
        }
        Ok(ends)
    }
}

/// The walks that the stencil's formula leaves out, or counts wrongly, at their beginning.
///
/// A goal that stops walks is cleared after each step, so those that start on one are put back a
/// step later. Under no-U-turn, a walk has one more way to leave its first cell than any later one.
fn impulses(rules: &Rules, layout: &Layout, edges: &Edges, meter: &Meter) -> Result<Vec<Impulse>> {
    let mut impulses = Vec::new();
    let mut add = |time, cell, is_taken: bool| {
        let is_needed =
            |&number: &usize| !is_taken || rules.rule == Rule::NoUTurn && edges.degrees[number] > 0;
        let places = layout.number(cell).filter(is_needed).map(|number| layout.slot(number).place);
        impulses.extend(places.map(|place| Impulse { time, place, is_taken }));
    };
    let stops = |cell| rules.first_arrival && rules.is_goal(cell);
    for &start in &rules.starts {
        meter.spend(5 * UNITS_A_CELL)?;
        add(0, start, false);
        if !stops(start) {
            add(2, start, true);
            continue;
        }
        let jumps = rules.moves.jumps_at(start).iter();
        for next in jumps.filter_map(|&jump| rules.follow(start, jump).ok()) {
            add(1, next, false);
            if !stops(next) && layout.bounds.contains(next) {
                add(2, start, true);
                add(3, next, true);
            }
        }
    }
    impulses.sort_by_key(|impulse| (impulse.time, impulse.place));
    Ok(impulses)
}
