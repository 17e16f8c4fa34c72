//! Sets of sums, kept as runs within the residue classes of a stride.
//!
//! A set is exact under any stride. One that divides nearly all the weights makes the runs few.

use std::ops::RangeInclusive;

/// The sums from `first` to `last`, a stride apart.
#[derive(Clone, Copy)]
pub(in crate::splits::general) struct Progression {
    pub(super) first: u64,
    pub(super) last: u64,
}

/// The sums of one remainder, as rising runs that do not touch.
pub(super) struct ResidueClass {
    pub(super) residue: u64,
    pub(super) runs: Vec<Progression>,
}

/// Classes by rising residue, none of them empty.
pub(in crate::splits::general) struct Sums {
    pub(in crate::splits::general) stride: u64,
    pub(super) classes: Vec<ResidueClass>,
}

pub(super) const UNITS_A_CLASS: u64 = 20;
const UNITS_A_RUN: u64 = 5;

impl Sums {
    pub(in crate::splits::general) fn none(stride: u64) -> Sums {
        Sums { stride, classes: Vec::new() }
    }

    pub(in crate::splits::general) fn zero(stride: u64) -> Sums {
        Sums {
            stride,
            classes: vec![ResidueClass {
                residue: 0,
                runs: vec![Progression { first: 0, last: 0 }],
            }],
        }
    }

    pub(in crate::splits::general) fn runs(&self) -> u64 {
        self.classes.iter().map(|class| class.runs.len() as u64).sum()
    }

    pub(in crate::splits::general) fn bytes(&self) -> u64 {
        let runs: usize = self.classes.iter().map(|class| class.runs.capacity()).sum();
        (runs * size_of::<Progression>() + self.classes.capacity() * size_of::<ResidueClass>())
            as u64
    }

    pub(in crate::splits::general) fn contains(&self, sum: u64) -> bool {
        let class = self.classes.iter().find(|class| class.residue == sum % self.stride);
        class.is_some_and(|class| !class.runs_meeting(&(sum..=sum), 0).is_empty())
    }

    /// Drops the runs that lie wholly above `most`.
    pub(super) fn drop_above(&mut self, most: u64) {
        self.classes.retain_mut(|class| {
            while class.runs.pop_if(|run| run.first > most).is_some() {}
            !class.runs.is_empty()
        });
    }

    /// Adds the runs of `other`, raised by `shift`, that then meet `window`. Returns the work done.
    pub(in crate::splits::general) fn absorb(
        &mut self,
        other: &Sums,
        shift: u64,
        window: &RangeInclusive<u64>,
        scratch: &mut Vec<Progression>,
    ) -> u64 {
        let (stride, known) = (self.stride, self.classes.len());
        let mut work = UNITS_A_CLASS * (known + other.classes.len()) as u64;
        for class in &other.classes {
            let runs = class.runs_meeting(window, shift);
            let Some(run) = runs.first() else { continue };
            // Every shifted sum is that of part of the grid, so it is at most the total.
            let residue = if stride == 1 { 0 } else { (run.first + shift) % stride };
            let found = self.classes[..known].binary_search_by_key(&residue, |own| own.residue);
            let place = found.unwrap_or_else(|_| {
                self.classes.push(ResidueClass { residue, runs: Vec::new() });
                self.classes.len() - 1
            });
            work += UNITS_A_RUN * self.classes[place].merge(runs, shift, stride, scratch);
        }
        if self.classes.len() > known {
            self.classes.sort_by_key(|class| class.residue);
        }
        work
    }

    /// Up to `count` sums on each side of `aim`, rising. There must be only one class.
    pub(super) fn around(&self, aim: u64, count: usize) -> Vec<u64> {
        let runs = self.classes.iter().flat_map(|class| &class.runs);
        let stride = self.stride;
        let between = |first: u64, last: u64| {
            (0..=(last - first) / stride).map(move |steps| first + steps * stride)
        };
        let lower = runs.clone().rev().filter(|run| run.first <= aim);
        let lower = lower.flat_map(|run| between(run.first, run.last.min(aim)).rev());
        let mut sums: Vec<u64> = lower.take(count).collect();
        sums.reverse();
        let upper = runs.filter(|run| run.last > aim);
        sums.extend(
            upper.flat_map(|run| between(run.first.max(aim + stride), run.last)).take(count),
        );
        sums
    }
}

impl ResidueClass {
    fn runs_meeting(&self, window: &RangeInclusive<u64>, shift: u64) -> &[Progression] {
        let is_low = |run: &Progression| run.last + shift < *window.start();
        let is_high = |run: &Progression| run.first + shift > *window.end();
        let mut runs = &self.runs[..];
        if runs.first().is_some_and(is_low) {
            runs = &runs[runs.partition_point(is_low)..];
        }
        if runs.last().is_some_and(is_high) {
            runs = &runs[..runs.partition_point(|run| !is_high(run))];
        }
        runs
    }

    /// Merges in `runs`, raised by `shift`, and returns how many runs it handled. Its own runs
    /// below them stay in place, so a long thin block does not take quadratic time.
    fn merge(
        &mut self,
        runs: &[Progression],
        shift: u64,
        stride: u64,
        scratch: &mut Vec<Progression>,
    ) -> u64 {
        let raised =
            |run: Progression| Progression { first: run.first + shift, last: run.last + shift };
        let untouched = self.runs.partition_point(|own| own.first <= runs[0].first + shift);
        scratch.clear();
        scratch.extend_from_slice(&self.runs[untouched..]);
        self.runs.truncate(untouched);
        self.runs.reserve(scratch.len() + runs.len());
        let mut open = self.runs.pop().unwrap_or(raised(runs[0]));
        let mut add = |run: Progression| {
            if run.first.saturating_sub(stride) <= open.last {
                open.last = open.last.max(run.last);
            } else {
                self.runs.push(std::mem::replace(&mut open, run));
            }
        };
        let (mut own, mut new) = (0, 0);
        while own < scratch.len() && new < runs.len() {
            let pair = [raised(runs[new]), scratch[own]];
            let own_is_first = usize::from(pair[1].first < pair[0].first);
            add(pair[own_is_first]);
            (own, new) = (own + own_is_first, new + 1 - own_is_first);
        }
        scratch[own..].iter().for_each(|&run| add(run));
        runs[new..].iter().for_each(|&run| add(raised(run)));
        self.runs.push(open);
        (scratch.len() + runs.len()) as u64
    }
}
