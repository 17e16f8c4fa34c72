//! Dividing a subgrid in two, by a line between its ends that the walk crosses once.

use super::{rect_sides::sideways, subgrid::Subgrid};
use crate::grid::{Cell, Move};

/// One part of a cut subgrid.
#[derive(Clone, Copy, Debug)]
pub(super) struct Part {
    pub(super) subgrid: Subgrid,
    pub(super) steps: u64,
    /// How many more pairs of steps it could take.
    pub(super) room: u64,
}

impl Part {
    #[inline]
    fn shortest(subgrid: Subgrid) -> Part {
        let steps = subgrid.shortest();
        Part { subgrid, steps, room: subgrid.longest().saturating_sub(steps) / 2 }
    }
}

/// Two subgrids and the move from one to the other, with lengths that fit them.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cut {
    pub(super) near: Part,
    pub(super) crossing: Move,
    pub(super) far: Part,
}

/// A cut whose parts have room for the steps that are still to be shared out.
pub(super) struct Draft {
    pub(super) cut: Cut,
    pub(super) spare_pairs: u64,
}

impl Draft {
    /// The cut that is crossed by going `way` from `exit`, if it allows a walk of `steps`.
    pub(super) fn new(subgrid: Subgrid, steps: u64, exit: Cell, way: Move) -> Option<Draft> {
        if !subgrid.rect.contains(exit) {
            return None;
        }
        let near =
            Part::shortest(Subgrid { rect: subgrid.rect.up_to(exit, way), to: exit, ..subgrid });
        let far = Part::shortest(Subgrid {
            rect: subgrid.rect.beyond(exit, way),
            from: exit.step(way),
            ..subgrid
        });
        let spare_pairs = (steps - 1).checked_sub(near.steps)?.checked_sub(far.steps)? / 2;
        let cut = Cut { near, crossing: way, far };
        (spare_pairs <= near.room + far.room).then_some(Draft { cut, spare_pairs })
    }

    /// Gives the near part as close to `wish` pairs as the room allows, and the far part the rest.
    pub(super) fn share(self, wish: u64) -> Cut {
        let Draft { mut cut, spare_pairs } = self;
        let pairs =
            wish.clamp(spare_pairs.saturating_sub(cut.far.room), spare_pairs.min(cut.near.room));
        cut.near.steps += 2 * pairs;
        cut.far.steps += 2 * (spare_pairs - pairs);
        cut
    }

    /// Fills the longer rectangle first, since its runs are longer and so fewer.
    fn share_compactly(self) -> Cut {
        let is_near_longer =
            self.cut.near.subgrid.rect.length() >= self.cut.far.subgrid.rect.length();
        self.share(if is_near_longer { u64::MAX } else { 0 })
    }
}

impl Cut {
    /// A cut that is crossed going `way` or against it: near the middle, and at a corner if it can be.
    pub(super) fn plain(subgrid: Subgrid, steps: u64, way: Move) -> Option<Cut> {
        let way = towards_end(subgrid, way);
        let gap = subgrid.from.progress(way, subgrid.to);
        let [side, other_side] = sideways(way);
        let (high, low) =
            (subgrid.rect.room(subgrid.from, side), -subgrid.rect.room(subgrid.from, other_side));
        let level = subgrid.from.progress(side, subgrid.to);
        let shifts = [low, high, low + 1, high - 1, 0, level, 1, -1, level + 1, level - 1];
        let depths = [gap / 2, gap / 2 - 1, gap / 2 + 1, gap / 2 - 2];
        let lines = depths.into_iter().filter(|depth| (0..gap).contains(depth));
        let exits = lines.flat_map(|depth| {
            shifts.map(|shift| subgrid.from.ahead(way, depth).ahead(side, shift))
        });
        exits
            .filter_map(|exit| Draft::new(subgrid, steps, exit, way))
            .map(Draft::share_compactly)
            .next()
    }
}

/// Whichever of `way` and its opposite does not lead away from the subgrid's end.
pub(super) fn towards_end(subgrid: Subgrid, way: Move) -> Move {
    if subgrid.from.progress(way, subgrid.to) < 0 { way.opposite() } else { way }
}
