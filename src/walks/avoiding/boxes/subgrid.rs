//! Which lengths join two cells of a rectangle.

use super::rect_sides::sideways;
use crate::grid::{Cell, Move, Rect};

/// An even length past any that is asked for. A few of them add up without overflow.
const AMPLE: u64 = 1 << 61;

/// A rectangle, and two of its cells that a walk is to join: its ends.
#[derive(Clone, Copy, Debug)]
pub(super) struct Subgrid {
    pub(super) rect: Rect,
    pub(super) from: Cell,
    pub(super) to: Cell,
}

impl Subgrid {
    pub(super) fn shortest(self) -> u64 {
        self.from.distance(self.to)
    }

    /// The steps in the longest walk, or about 2^61 if that is less. The parity is always right.
    #[inline]
    pub(super) fn longest(self) -> u64 {
        let steps = self.cells_in_longest() - 1;
        steps.min(u128::from(AMPLE) + steps % 2) as u64
    }

    /// Whether some walk has exactly `steps` steps.
    pub(super) fn fits(self, steps: u64) -> bool {
        steps % 2 == self.shortest() % 2 && steps >= self.shortest() && steps <= self.longest()
    }

    /// The subgrid in a rectangle trimmed to hold none of `obstacles`, unless one is between its ends.
    pub(super) fn clear_of(mut self, obstacles: impl Iterator<Item = Cell>) -> Option<Subgrid> {
        for cell in obstacles {
            let Subgrid { rect, from, to } = self;
            if rect.contains(cell) {
                let is_past =
                    |&way: &Move| from.progress(way, cell).min(to.progress(way, cell)) > 0;
                let trim = |way: Move| rect.beyond(cell, way.opposite());
                let trimmed = Move::ALL.into_iter().filter(is_past).map(trim);
                self.rect = trimmed.max_by_key(|rect| rect.cell_count())?;
            }
        }
        Some(self)
    }

    #[inline]
    fn cells_in_longest(self) -> u128 {
        let Subgrid { rect, from, to } = self;
        if from == to || rect.width() == 1 {
            return u128::from(self.shortest()) + 1;
        }
        let is_minor = |cell: Cell| u128::from(cell.colour() != rect.first.colour());
        let area = rect.cell_count();
        let by_colour = match area % 2 {
            0 => area - u128::from(from.colour() == to.colour()),
            _ => area - is_minor(from) - is_minor(to),
        };
        if rect.width() > 3 { by_colour } else { self.cells_if_narrow().unwrap_or(by_colour) }
    }

    /// The cases, two or three cells wide, in which the colours promise too much.
    fn cells_if_narrow(self) -> Option<u128> {
        let Subgrid { rect, from, to } = self;
        let along = rect.long_way();
        let (near, far) = if from.progress(along, to) < 0 { (to, from) } else { (from, to) };
        let gap = near.progress(along, far);
        let lane = |cell| rect.room(cell, sideways(along)[0]);
        if rect.width() == 2 {
            // The ends wall the strip off, so the walk sees just one side of them.
            let side = rect.room(near, along.opposite()).max(rect.room(far, along));
            return (gap <= 1 && lane(near) != lane(far)).then_some((2 * side + 2 + gap) as u128);
        }
        let is_crossed = rect.length().is_multiple_of(2)
            && near.colour() != rect.first.colour()
            && far.colour() == rect.first.colour();
        (is_crossed && (gap > 1 || gap == 1 && lane(near) == 1)).then(|| rect.cell_count() - 2)
    }
}
