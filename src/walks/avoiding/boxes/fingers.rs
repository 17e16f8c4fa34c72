//! Walks that a few runs express: a shortest walk, with fingers out of one side.

use super::{rect_sides::sideways, subgrid::Subgrid};
use crate::{
    grid::{Cell, Move},
    notation::Walk,
};

/// What a finger takes to store when its two sides are runs.
pub(super) const BYTES_A_FINGER: u64 = 64;
/// Straight stretches shorter than this take less room spelt out.
const SHORTEST_RUN: u64 = 32;

/// Adds the shortest walk that turns at most once.
pub(super) fn lay_direct(from: Cell, to: Cell, out: &mut Walk) {
    for way in Move::ALL {
        lay_straight(way, from.progress(way, to).max(0) as u64, out);
    }
}

fn lay_straight(way: Move, steps: u64, out: &mut Walk) {
    match steps {
        0 => {}
        1..SHORTEST_RUN => out.repeat(&[way; SHORTEST_RUN as usize][..steps as usize], 1),
        _ => out.repeat(&[way], steps),
    }
}

/// A walk that goes `along` and then turns for its end. It spends its spare steps in fingers, two
/// cells thick, that point to `side` of the first stretch.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fingers {
    subgrid: Subgrid,
    along: Move,
    side: Move,
    /// The depths of all fingers together.
    total: u64,
    /// The depth of each finger but the first, which takes what is left over.
    depth: u64,
    /// Whether the fingers are stored as one repeated pattern, and not each as its runs.
    is_pattern: bool,
}

impl Fingers {
    /// The most compact such walk of `steps`, which must fit the subgrid and be more than its shortest.
    pub(super) fn best(subgrid: Subgrid, steps: u64) -> Option<Fingers> {
        let total = (steps - subgrid.shortest()) / 2;
        let ways = Move::ALL.into_iter().filter(|&way| subgrid.from.progress(way, subgrid.to) > 0);
        ways.flat_map(|along| sideways(along).map(|side| Fingers::new(subgrid, along, side, total)))
            .flatten()
            .min_by_key(|fingers| fingers.bytes())
    }

    fn new(subgrid: Subgrid, along: Move, side: Move, total: u64) -> Option<Fingers> {
        let is_last_line_free = subgrid.from.progress(side, subgrid.to) <= 0;
        let places =
            (subgrid.from.progress(along, subgrid.to) as u64 + u64::from(is_last_line_free)) / 2;
        let room = subgrid.rect.room(subgrid.from, side) as u64;
        if places.saturating_mul(room) < total {
            return None;
        }
        let deep = Fingers { subgrid, along, side, total, depth: room, is_pattern: false };
        let shallow = Fingers { depth: total.div_ceil(places), is_pattern: true, ..deep };
        Some(if deep.bytes() < shallow.bytes() { deep } else { shallow })
    }

    fn count(self) -> u64 {
        self.total.div_ceil(self.depth)
    }

    /// About how much the walk takes to store.
    pub(super) fn bytes(self) -> u64 {
        if self.is_pattern { 2 * self.depth } else { self.count().saturating_mul(BYTES_A_FINGER) }
    }

    pub(super) fn lay(self, out: &mut Walk) {
        let Fingers { subgrid, along, side, depth, .. } = self;
        let more = self.count() - 1;
        self.lay_finger(self.total - more * depth, out);
        if self.is_pattern {
            let stretch = |way| std::iter::once(along).chain((0..depth).map(move |_| way));
            out.repeat(&Vec::from_iter(stretch(side).chain(stretch(side.opposite()))), more);
        } else {
            for _ in 0..more {
                out.push(along);
                self.lay_finger(depth, out);
            }
        }
        lay_straight(along, subgrid.from.progress(along, subgrid.to) as u64 - (2 * more + 1), out);
        for way in sideways(along) {
            lay_straight(way, subgrid.from.progress(way, subgrid.to).max(0) as u64, out);
        }
    }

    fn lay_finger(self, depth: u64, out: &mut Walk) {
        lay_straight(self.side, depth, out);
        out.push(self.along);
        lay_straight(self.side.opposite(), depth, out);
    }
}
