//! Where the tiles of a picture lie: in squares, or in any of the layouts of hexagons.

use super::shapes::Point;
use crate::grid::{Cell, HexLayout};

/// From one line of hexagons to the next, where neighbours are 1 apart: half the root of 3.
const PITCH: f32 = 0.866_025_4;
/// From a hexagon's middle to a corner.
const RADIUS: f32 = 0.5 / PITCH;

/// Lengths are in tiles, the distance between the middles of two that share a side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Lattice {
    Square,
    Hex(HexLayout),
}

impl Lattice {
    /// The same lattice, with its tiles counted from `first`.
    pub(super) fn counted_from(self, first: Cell) -> Lattice {
        match self {
            Lattice::Hex(HexLayout::ShiftedRows(parity)) => {
                Lattice::Hex(HexLayout::ShiftedRows(parity ^ first.row() & 1))
            }
            Lattice::Hex(HexLayout::ShiftedCols(parity)) => {
                Lattice::Hex(HexLayout::ShiftedCols(parity ^ first.col() & 1))
            }
            Lattice::Square | Lattice::Hex(HexLayout::Axial) => self,
        }
    }

    /// The place of `tile`, in half rows and half columns.
    pub(super) fn halves(self, tile: Cell) -> Cell {
        let (row, col) = (tile.row(), tile.col());
        let (down, right) = match self {
            Lattice::Square => (0, 0),
            Lattice::Hex(HexLayout::Axial) => (0, row),
            Lattice::Hex(HexLayout::ShiftedRows(parity)) => (0, i64::from(row & 1 == parity)),
            Lattice::Hex(HexLayout::ShiftedCols(parity)) => (i64::from(col & 1 == parity), 0),
        };
        Cell::new(2 * row + down, 2 * col + right)
    }

    /// The greatest [`Lattice::halves`] among so many rows and columns of tiles.
    pub(super) fn last_halves(self, rows: usize, cols: usize) -> Cell {
        let last = Cell::new(rows as i64 - 1, cols as i64 - 1);
        let [here, left, above] =
            [last, last.shifted(0, -1), last.shifted(-1, 0)].map(|tile| self.halves(tile));
        Cell::new(here.row().max(left.row()), here.col().max(above.col()))
    }

    /// The middle of `tile`, from that of an unshifted tile 0,0.
    pub(super) fn middle(self, tile: Cell) -> Point {
        self.point(self.halves(tile))
    }

    /// The width and height that so many rows and columns of tiles take.
    pub(super) fn extent(self, rows: usize, cols: usize) -> Point {
        let size = self.tile_size();
        self.point(self.last_halves(rows, cols)).moved(size.x, size.y)
    }

    pub(super) fn tile_size(self) -> Point {
        self.oriented(1.0, 2.0 * RADIUS)
    }

    /// The corners of a hexagon, from its middle.
    pub(super) fn hexagon(self) -> [Point; 6] {
        [(0.0, -1.0), (0.5, -0.5), (0.5, 0.5), (0.0, 1.0), (-0.5, 0.5), (-0.5, -0.5)]
            .map(|(along, across)| self.oriented(along, across * RADIUS))
    }

    /// Whether two tiles share a side or a corner.
    pub(super) fn touch(self, a: Cell, b: Cell) -> bool {
        (self.middle(a) - self.middle(b)).length() < 1.5
    }

    fn point(self, halves: Cell) -> Point {
        let pitch = self.oriented(1.0, PITCH);
        Point { x: halves.col() as f32 / 2.0 * pitch.x, y: halves.row() as f32 / 2.0 * pitch.y }
    }

    /// Lengths along a straight line of hexagons and across it. For a square, both are 1.
    fn oriented(self, along: f32, across: f32) -> Point {
        match self {
            Lattice::Square => Point { x: 1.0, y: 1.0 },
            Lattice::Hex(HexLayout::ShiftedCols(_)) => Point { x: across, y: along },
            Lattice::Hex(_) => Point { x: along, y: across },
        }
    }
}
