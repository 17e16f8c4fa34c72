//! A small model of open ground, with the empty bands between some cells taken out.

use crate::grid::{Board, Cell, Map};

/// This far from every goal, a walk has room to add any even number of steps to its shortest way.
pub(super) const OPEN_WATER: i64 = 5;
/// Room beyond that to turn round in.
const TURNING_ROOM: i64 = 3;

/// Keeps the rows and columns near some cells, and drops the rest.
#[derive(Clone)]
pub(super) struct Squeeze {
    rows: Axis,
    cols: Axis,
}

impl Squeeze {
    /// There must be some `cells`.
    pub(super) fn around(cells: &[Cell], board: &Board) -> Squeeze {
        let size = board.size();
        Squeeze {
            rows: Axis::new(
                cells.iter().map(|cell| cell.row()).collect(),
                size.map(|size| size.rows()),
            ),
            cols: Axis::new(
                cells.iter().map(|cell| cell.col()).collect(),
                size.map(|size| size.cols()),
            ),
        }
    }

    /// The cell of the model that stands for `cell`.
    pub(super) fn model_of(&self, cell: Cell) -> Cell {
        Cell::new(self.rows.model_of(cell.row()), self.cols.model_of(cell.col()))
    }

    pub(super) fn area(&self) -> f64 {
        self.rows.len as f64 * self.cols.len as f64
    }

    pub(super) fn model(&self) -> Map {
        Map::new(Cell::default(), self.rows.len as usize, self.cols.len as usize, |_| true)
    }
}

#[derive(Clone)]
struct Axis {
    kept: Vec<Band>,
    len: i64,
}

/// The lines from `first` to `last`, which the model has from `model_first` on.
#[derive(Clone, Copy)]
struct Band {
    first: i64,
    last: i64,
    model_first: i64,
}

impl Axis {
    fn new(mut places: Vec<i64>, side: Option<u64>) -> Axis {
        places.sort_unstable();
        let on_board = |place: i64| side.map_or(place, |side| place.clamp(0, side as i64 - 1));
        let room = |edge: i64, outward: i64| (on_board(edge + outward * TURNING_ROOM) - edge).abs();
        let mut len = room(on_board(places[0] - OPEN_WATER), -1);
        let mut kept = Vec::new();
        for near in places.chunk_by(|a, b| b - a <= 2 * OPEN_WATER) {
            let (first, last) =
                (on_board(near[0] - OPEN_WATER), on_board(near[near.len() - 1] + OPEN_WATER));
            kept.push(Band { first, last, model_first: len });
            len += last - first + 1;
        }
        Axis { len: len + room(kept[kept.len() - 1].last, 1), kept }
    }

    fn model_of(&self, place: i64) -> i64 {
        let band =
            self.kept[self.kept.partition_point(|band| band.first <= place).saturating_sub(1)];
        band.model_first + place.clamp(band.first, band.last) - band.first
    }
}
