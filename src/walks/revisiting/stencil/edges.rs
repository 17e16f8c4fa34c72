//! The legal steps between the cells of a layout, and the distances along them.

use std::collections::VecDeque;

use super::layout::Layout;
use crate::{
    limits::{Meter, Result},
    walks::rules::{Rules, Terrain},
};

pub(super) const UNITS_A_CELL: u64 = 20;
pub(super) const UNITS_AN_EDGE: u64 = 4;
pub(super) const UNREACHED: u32 = u32::MAX;

pub(super) struct Edges {
    pub(super) offsets: Vec<isize>,
    /// For each number, a bit for each jump that leads to it.
    pub(super) entries: Vec<u64>,
    /// How many those are, leaving out any from a goal that stops walks.
    pub(super) degrees: Vec<u8>,
    /// A bit for each jump that is barred between some two open cells.
    pub(super) masked: u64,
}

impl Edges {
    pub(super) fn new(rules: &Rules, layout: &Layout, meter: &Meter) -> Result<Edges> {
        let offsets: Vec<isize> = layout.jumps.iter().map(|&jump| layout.offset(jump)).collect();
        let (entries, degrees) = (vec![0; layout.len()], vec![0; layout.len()]);
        let mut edges = Edges { offsets, entries, degrees, masked: 0 };
        let is_move = [0, 1].map(|table| {
            Vec::from_iter(layout.jumps.iter().map(|jump| rules.moves.jumps(table).contains(jump)))
        });
        for from in layout.bounds.cells().filter(|&cell| rules.board.is_open(cell)) {
            meter.spend(UNITS_A_CELL + 2 * UNITS_AN_EDGE * layout.jumps.len() as u64)?;
            let goes_on = !(rules.first_arrival && rules.is_goal(from));
            let is_move = &is_move[rules.moves.table_at(from)];
            for (bit, &jump) in layout.jumps.iter().enumerate() {
                let Some(to) = layout.number(from.jump(jump)) else { continue };
                if is_move[bit] && rules.follow(from, jump).is_ok() {
                    edges.entries[to] |= 1 << bit;
                    edges.degrees[to] += u8::from(goes_on);
                } else if rules.board.is_open(from.jump(jump)) {
                    edges.masked |= 1 << bit;
                }
            }
        }
        Ok(edges)
    }

    /// The fewest steps from any of `sources` to each number, or else back from it to one of them.
    pub(super) fn distances(
        &self,
        sources: &[usize],
        is_forward: bool,
        meter: &Meter,
    ) -> Result<Vec<u32>> {
        let mut distances = vec![UNREACHED; self.entries.len()];
        sources.iter().for_each(|&source| distances[source] = 0);
        let mut queue: VecDeque<usize> = sources.iter().copied().collect();
        while let Some(here) = queue.pop_front() {
            meter.spend(UNITS_A_CELL / 2 + UNITS_AN_EDGE * self.offsets.len() as u64)?;
            for (bit, &offset) in self.offsets.iter().enumerate() {
                let there = here.wrapping_add_signed(if is_forward { offset } else { -offset });
                let entries = self.entries.get(if is_forward { there } else { here });
                if entries.is_some_and(|entries| entries >> bit & 1 == 1)
                    && distances[there] == UNREACHED
                {
                    distances[there] = distances[here] + 1;
                    queue.push_back(there);
                }
            }
        }
        Ok(distances)
    }
}
