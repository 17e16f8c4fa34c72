//! All the tails of one length as bit sets, and the search that joins heads to them.

use std::ops::Range;

use multiversion::multiversion;
use rustc_hash::FxHashMap;

use crate::{
    grid::{Cell, Jump},
    limits::{Meter, Result},
};

/// Where every head and every tail begins.
pub(super) const JOINT: Cell = Cell::new(0, 0);
pub(super) const UNITS_A_NODE: f64 = 60.0;

/// A set of tails, as the words of a bit set that are not zero.
#[derive(Default)]
struct TailSet {
    places: Vec<u32>,
    bits: Vec<u64>,
}

impl TailSet {
    /// The tails must come after all that it holds.
    fn add(&mut self, tails: Range<u64>) {
        for place in tails.start / 64..tails.end.div_ceil(64) {
            let below = |tail: u64| ((1u128 << tail.saturating_sub(64 * place).min(64)) - 1) as u64;
            let bits = below(tails.end) ^ below(tails.start);
            match self.bits.last_mut() {
                Some(last) if self.places.last() == Some(&(place as u32)) => *last |= bits,
                _ => {
                    self.places.push(place as u32);
                    self.bits.push(bits);
                }
            }
        }
    }
}

/// The tails in the order of a depth-first search, so that those through a cell lie close together.
pub(super) struct Tails {
    /// The walks of each length up to a tail's.
    pub(super) counts: Vec<u64>,
    through: FxHashMap<Cell, TailSet>,
}

impl Tails {
    pub(super) fn new(jumps: &[Jump], steps: usize, meter: &Meter) -> Result<Tails> {
        let mut tails = Tails { counts: vec![0; steps + 1], through: FxHashMap::default() };
        tails.number(&mut vec![JOINT], jumps, meter)?;
        Ok(tails)
    }

    fn len(&self) -> u64 {
        self.counts[self.counts.len() - 1]
    }

    fn number(&mut self, path: &mut Vec<Cell>, jumps: &[Jump], meter: &Meter) -> Result<()> {
        meter.spend(UNITS_A_NODE as u64)?;
        let (first, here) = (self.len(), path[path.len() - 1]);
        self.counts[path.len() - 1] += 1;
        if path.len() < self.counts.len() {
            for cell in jumps.iter().map(|&jump| here.jump(jump)) {
                if !path.contains(&cell) {
                    path.push(cell);
                    self.number(path, jumps, meter)?;
                    path.pop();
                }
            }
        }
        let tails = first..self.len();
        self.through.entry(here).or_default().add(tails);
        Ok(())
    }

    /// The pairs of a tail and a head that is `path` with 0 steps added, then 1, and so on to `left`.
    pub(super) fn join(&self, path: &[Cell], left: usize, jumps: &[Jump]) -> Vec<u64> {
        let free = vec![u64::MAX; self.len().div_ceil(64) as usize];
        let mut search = HeadSearch {
            tails: self,
            jumps,
            path: path.to_vec(),
            free,
            undo: Vec::new(),
            pairs: vec![0; left + 1],
        };
        let blocked: u64 = path[1..].iter().map(|&cell| search.strike_out(cell)).sum();
        search.extend(0, self.len() - blocked);
        search.pairs
    }
}

struct HeadSearch<'a> {
    tails: &'a Tails,
    jumps: &'a [Jump],
    path: Vec<Cell>,
    /// A bit for each tail that avoids the path.
    free: Vec<u64>,
    /// The words of `free` as they were before each cell of the path.
    undo: Vec<u64>,
    pairs: Vec<u64>,
}

impl HeadSearch<'_> {
    fn extend(&mut self, added: usize, free_tails: u64) {
        self.pairs[added] += free_tails;
        let (here, left) = (self.path[self.path.len() - 1], self.pairs.len() - 1 - added);
        for cell in self.jumps.iter().filter(|_| left > 0).map(|&jump| here.jump(jump)) {
            if self.path.contains(&cell) {
                continue;
            }
            let through = self.tails.through.get(&cell);
            if left == 1 {
                self.pairs[added + 1] +=
                    free_tails - through.map_or(0, |words| shared(words, &self.free));
                continue;
            }
            let (kept, blocked) = (self.undo.len(), self.strike_out(cell));
            self.path.push(cell);
            self.extend(added + 1, free_tails - blocked);
            self.path.pop();
            for (&place, word) in
                through.map_or(&[][..], |words| &words.places).iter().zip(self.undo.drain(kept..))
            {
                self.free[place as usize] = word;
            }
        }
    }

    /// Gives how many of the free tails `cell` blocks.
    fn strike_out(&mut self, cell: Cell) -> u64 {
        let Some(words) = self.tails.through.get(&cell) else { return 0 };
        let blocked = shared(words, &self.free);
        self.undo.extend(words.places.iter().zip(&words.bits).map(|(&place, bits)| {
            let word = &mut self.free[place as usize];
            std::mem::replace(word, *word & !bits)
        }));
        blocked
    }
}

#[multiversion(targets("x86_64+popcnt"))]
fn shared(words: &TailSet, set: &[u64]) -> u64 {
    let mut count = 0;
    for (&place, bits) in words.places.iter().zip(&words.bits) {
        count += u64::from((set[place as usize] & bits).count_ones());
    }
    count
}
