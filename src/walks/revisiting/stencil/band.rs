//! The counts on the band of chunks that a layout numbers, and a round of steps on them.
//!
//! It takes one thread. A round is over in a fraction of a millisecond, so threads that met after
//! each would spend a busy machine's time in waiting for each other.

use std::ops::Range;

use multiversion::multiversion;

use super::{
    kernel::{CHUNK, Kernel, Lane, set_bits, total},
    layout::Slot,
    setup::Setup,
};

/// The steps that a tile takes while it is in the cache.
pub(super) const ROUND: usize = 16;

/// A band takes a round in tiles of this many chunks, which fit the fastest cache if they can.
pub(super) fn tile(reach: usize) -> usize {
    32.max(4 * reach)
}

pub(super) struct Band<L> {
    /// After even steps and after odd ones.
    counts: [Counts<L>; 2],
    /// By steps modulo a round.
    ended: [u128; ROUND],
    /// By class and chunk, the walks that have ended on each place. Empty unless it is wanted.
    by_place: Vec<Vec<[L; CHUNK]>>,
}

/// The counts of the chunks, with a reach of zeros on either side.
struct Counts<L> {
    lanes: Vec<L>,
    /// Where the zeros begin, which is on a cache line.
    first: usize,
    reach: usize,
}

impl<L: Lane> Counts<L> {
    fn new(chunks: usize, reach: usize) -> Counts<L> {
        let lanes = vec![L::default(); (chunks + 2 * reach + 1) * CHUNK];
        Counts { first: lanes.as_ptr().align_offset(64).min(CHUNK), lanes, reach }
    }

    fn chunks(&mut self) -> &mut [[L; CHUNK]] {
        self.lanes[self.first + self.reach * CHUNK..].as_chunks_mut().0
    }
}

impl<L: Lane> Band<L> {
    pub(super) fn new(setup: &Setup, by_place: bool) -> Band<L> {
        let (chunks, reach) = (setup.layout.chunks(), setup.layout.reach());
        let classes = if by_place { setup.layout.period } else { 0 };
        Band {
            counts: [(); 2].map(|()| Counts::new(chunks, reach)),
            ended: [0; ROUND],
            by_place: vec![vec![[L::default(); CHUNK]; chunks]; classes],
        }
    }

    /// The valid walks of `steps`, which is in the last round.
    pub(super) fn ended(&self, steps: u64) -> u128 {
        self.ended[(steps % ROUND as u64) as usize]
    }

    pub(super) fn ended_on(&self, Slot { class, place }: Slot) -> u64 {
        self.by_place[class][place / CHUNK][place % CHUNK].into()
    }

    /// The runs of chunks that valid walks are on in a round, or just before it.
    fn live_runs(&mut self, setup: &Setup, times: &Range<u64>) -> Vec<Range<usize>> {
        let mut runs: Vec<Range<usize>> = Vec::new();
        for (chunk, live) in setup.live.iter().enumerate() {
            match (times.start.saturating_sub(live.end() + 1), runs.last_mut()) {
                _ if *live.start() >= times.end => {}
                (0, Some(run)) if run.end == chunk => run.end += 1,
                (0, _) => runs.push(chunk..chunk + 1),
                // What a chunk is left holding might be read as another class's wall.
                (since, _) if since <= ROUND as u64 => {
                    for counts in &mut self.counts {
                        counts.chunks()[chunk] = [L::default(); CHUNK];
                    }
                }
                _ => {}
            }
        }
        runs
    }

    #[inline(always)]
    fn step<const IS_ROOMY: bool>(
        &mut self,
        setup: &Setup,
        kernel: &Kernel<L, IS_ROOMY>,
        time: u64,
        class: usize,
        chunks: Range<usize>,
    ) {
        let [even, odd] = &mut self.counts;
        let (counts, before) = if time.is_multiple_of(2) { (even, odd) } else { (odd, even) };
        let places = chunks.start * CHUNK..chunks.end * CHUNK;
        let counts = &mut counts.chunks()[chunks.clone()];
        let (mut by_place, class) = (self.by_place.get_mut(class), &setup.classes[class]);
        let before = &before.lanes[before.first + places.start..];
        kernel.step(counts.as_flattened_mut(), before, class, places.clone());
        for impulse in setup.impulses_at(time, chunks.clone()) {
            let change = if impulse.is_taken { kernel.modulus - L::of(1) } else { L::of(1) };
            let count = &mut counts.as_flattened_mut()[impulse.place - places.start];
            *count = (*count + change).reduced(kernel.modulus);
        }
        let may_end = time >= setup.lengths.least;
        if !(may_end || setup.has_stops) || !setup.has_marks(&chunks) {
            return;
        }
        let marks = class.ends[chunks.clone()].iter().zip(&class.stops[chunks.clone()]);
        for ((counts, chunk), (&ends, &stops)) in counts.iter_mut().zip(chunks).zip(marks) {
            if ends != 0 && may_end {
                if let Some(by_place) = &mut by_place {
                    for (sum, &count) in by_place[chunk].iter_mut().zip(&*counts) {
                        *sum = (*sum + count).reduced(kernel.modulus);
                    }
                } else {
                    self.ended[(time % ROUND as u64) as usize] += total(counts, ends);
                }
            }
            set_bits(stops).for_each(|place| counts[place] = L::default());
        }
    }
}

/// Takes a band through up to a round of steps.
///
/// Each step's tile lies a reach behind the last step's, so all that it reads is ready.
#[multiversion(targets("x86_64+avx512f+avx512bw+avx512vl", "x86_64+avx2"))]
pub(super) fn advance<L: Lane, const IS_ROOMY: bool>(
    band: &mut Band<L>,
    setup: &Setup,
    kernel: &Kernel<L, IS_ROOMY>,
    times: Range<u64>,
) {
    let (reach, steps) = (setup.layout.reach(), (times.end - times.start) as usize);
    let classes: Vec<usize> = times.clone().map(|time| setup.class_at(time)).collect();
    let (runs, tile) = (band.live_runs(setup, &times), tile(reach));
    // For each step, the first run that it has not finished.
    let mut unfinished = [0; ROUND];
    band.ended = [0; ROUND];
    let Some(all) = runs.first().zip(runs.last()).map(|(first, last)| first.start..last.end) else {
        return;
    };
    for first in (all.start..all.end + steps * reach).step_by(tile) {
        for (step, &class) in classes.iter().enumerate() {
            let tile =
                first.saturating_sub(step * reach)..(first + tile).saturating_sub(step * reach);
            for run in runs[unfinished[step]..].iter().take_while(|run| run.start < tile.end) {
                unfinished[step] += usize::from(run.end <= tile.end);
                let chunks = run.start.max(tile.start)..run.end.min(tile.end);
                if !chunks.is_empty() {
                    band.step(setup, kernel, times.start + step as u64, class, chunks);
                }
            }
        }
    }
}
