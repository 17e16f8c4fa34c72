//! Zones, measured along moves so that no code is written once for each direction.

use crate::grid::{Cell, Move, Rect};

/// The two moves at right angles to `way`, the one towards higher coordinates first.
pub(super) fn sideways(way: Move) -> [Move; 2] {
    if way.row_change() == 0 { [Move::Down, Move::Up] } else { [Move::Right, Move::Left] }
}

impl Rect {
    /// The part that is no further `way` than `cell`, which must be inside.
    #[inline]
    pub(super) fn up_to(self, cell: Cell, way: Move) -> Rect {
        let Rect { first, last } = self;
        let keep = |way_out, edge, line| if way == way_out { line } else { edge };
        Rect {
            first: Cell::new(
                keep(Move::Up, first.row(), cell.row()),
                keep(Move::Left, first.col(), cell.col()),
            ),
            last: Cell::new(
                keep(Move::Down, last.row(), cell.row()),
                keep(Move::Right, last.col(), cell.col()),
            ),
        }
    }

    /// The part that is further `way` than `cell`, which must be inside and short of that edge.
    pub(super) fn beyond(self, cell: Cell, way: Move) -> Rect {
        self.up_to(cell.step(way), way.opposite())
    }

    /// The cells in a line that runs `way`.
    pub(super) fn extent(self, way: Move) -> u64 {
        self.first.progress(way, self.last).unsigned_abs() + 1
    }

    /// `Down` or `Right`, whichever runs along the longer side.
    pub(super) fn long_way(self) -> Move {
        if self.extent(Move::Down) > self.extent(Move::Right) { Move::Down } else { Move::Right }
    }

    /// The cells along the longer side.
    pub(super) fn length(self) -> u64 {
        self.extent(Move::Down).max(self.extent(Move::Right))
    }

    /// The cells along the shorter side.
    pub(super) fn width(self) -> u64 {
        self.extent(Move::Down).min(self.extent(Move::Right))
    }

    pub(super) fn corners(self) -> [Cell; 4] {
        let Rect { first, last } = self;
        [first, Cell::new(first.row(), last.col()), Cell::new(last.row(), first.col()), last]
    }
}
