//! Distances on open ground where some goals stand in the way, however far apart they lie.

use std::{cmp::Reverse, collections::BinaryHeap};

use crate::{
    grid::{Cell, Map},
    limits::{Meter, Result},
    walks::square::task::Task,
};

const UNITS_A_CROSSING: u64 = 100;
const BYTES_A_CROSSING: f64 = 32.0;

/// Some shortest route keeps to the rows and columns through and beside the goals (their Hanan
/// grid), so the distances at the crossings of those lines give all others.
pub(in crate::walks::square::finding) struct Detours {
    rows: Vec<i64>,
    cols: Vec<i64>,
    /// For each crossing, row by row.
    distances: Vec<Option<u64>>,
}

impl Detours {
    pub(super) fn new(task: &Task, targets: &[Cell], meter: &Meter) -> Result<Detours> {
        let lines = |place: fn(Cell) -> i64, side: Option<u64>| {
            let beside = task
                .goals
                .iter()
                .chain(targets)
                .flat_map(|&cell| place(cell) - 1..=place(cell) + 1);
            let mut lines: Vec<i64> = beside
                .filter(|line| side.is_none_or(|side| (0..side as i64).contains(line)))
                .collect();
            lines.sort_unstable();
            lines.dedup();
            lines
        };
        let size = task.board.size();
        let rows = lines(Cell::row, size.map(|size| size.rows()));
        let cols = lines(Cell::col, size.map(|size| size.cols()));
        meter.hold(rows.len() as f64 * cols.len() as f64 * BYTES_A_CROSSING)?;
        let mut detours = Detours { distances: vec![None; rows.len() * cols.len()], rows, cols };
        detours.spread(task, targets, meter)?;
        Ok(detours)
    }

    /// Dijkstra's algorithm. A shortest route is under 5 * 10^18 steps, so sums fit.
    fn spread(&mut self, task: &Task, targets: &[Cell], meter: &Meter) -> Result<()> {
        let grid = Map::new(Cell::default(), self.rows.len(), self.cols.len(), |_| true);
        let sources = targets.iter().flat_map(|&target| self.crossings_around(target));
        let mut queue: BinaryHeap<_> = sources.map(|crossing| Reverse((0, crossing))).collect();
        while let Some(Reverse((distance, crossing))) = queue.pop() {
            meter.spend(UNITS_A_CROSSING)?;
            if self.distances[crossing].is_some() {
                continue;
            }
            self.distances[crossing] = Some(distance);
            for next in grid.neighbours(crossing) {
                if self.distances[next].is_none() && task.may_pass(self.cell(next)) {
                    queue.push(Reverse((
                        distance + self.cell(crossing).distance(self.cell(next)),
                        next,
                    )));
                }
            }
        }
        Ok(())
    }

    pub(super) fn distance(&self, cell: Cell) -> Option<u64> {
        let by_way_of =
            |crossing: usize| Some(self.distances[crossing]? + self.cell(crossing).distance(cell));
        self.crossings_around(cell).filter_map(by_way_of).min()
    }

    /// The corners of the empty rectangle that `cell` is in; just `cell` if it is a crossing.
    fn crossings_around(&self, cell: Cell) -> impl Iterator<Item = usize> {
        let around = |lines: &[i64], place| match lines.binary_search(&place) {
            Ok(line) => line..=line,
            Err(next) => next.saturating_sub(1)..=next.min(lines.len() - 1),
        };
        let cols = around(&self.cols, cell.col());
        around(&self.rows, cell.row())
            .flat_map(move |row| cols.clone().map(move |col| row * self.cols.len() + col))
    }

    fn cell(&self, crossing: usize) -> Cell {
        Cell::new(self.rows[crossing / self.cols.len()], self.cols[crossing % self.cols.len()])
    }
}
