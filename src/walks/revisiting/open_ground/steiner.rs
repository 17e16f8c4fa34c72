//! Distances on open ground to many targets past many obstacles, however far apart they lie.
//!
//! This is the graph of Clarkson, Kapoor and Vaidya. docs/algorithms/revisiting/finding.md shows why it is exact.

use std::{cmp::Reverse, collections::BinaryHeap};

use crate::{
    grid::{Board, Cell, Moves},
    limits::{Meter, Result},
};

const UNITS_A_POINT: u64 = 500;
const BYTES_A_POINT: f64 = 96.0;
const UNITS_A_PROJECTION: u64 = 40;
const UNREACHED: u64 = u64::MAX;

/// The targets and the cells at the corners of obstacles, each with its projections on a few columns.
///
/// For g goals it has O(g log g) points, and a distance takes O(log^2 g) time.
pub(super) struct SteinerGraph {
    obstacles: Obstacles,
    /// In rising order.
    columns: Vec<Column>,
}

struct Column {
    col: i64,
    /// From the top.
    points: Vec<SteinerPoint>,
}

#[derive(Clone, Copy)]
struct SteinerPoint {
    row: i64,
    distance: u64,
}

impl SteinerGraph {
    /// `targets` and `obstacles` are sorted, and share no cell.
    pub(super) fn new(
        board: &Board,
        targets: &[Cell],
        obstacles: Vec<Cell>,
        meter: &Meter,
    ) -> Result<Self> {
        let corners =
            obstacles.iter().flat_map(|cell| Moves::DIAGONALS.map(|jump| cell.jump(jump)));
        let corners = corners.filter(|&cell| board.is_open(cell));
        let ends: Vec<Cell> = corners.chain(targets.iter().copied()).collect();
        let mut cols = Vec::from_iter(ends.iter().map(|cell| cell.col()));
        cols.sort_unstable();
        cols.dedup();
        let columns = cols.into_iter().map(|col| Column { col, points: Vec::new() }).collect();
        let mut graph = SteinerGraph { obstacles: Obstacles::new(obstacles), columns };
        let mut points = Vec::new();
        for end in ends {
            points.extend(graph.columns_seen_from(end).map(|column| (end.row(), column)));
            meter.spend(graph.units_a_query())?;
            meter.hold(points.len() as f64 * 2.0 * size_of::<(i64, usize)>() as f64)?;
        }
        points.sort_unstable();
        points.dedup();
        meter.hold(points.len() as f64 * BYTES_A_POINT)?;
        let distances = graph.distances(&points, targets, meter)?;
        for ((row, column), distance) in points.into_iter().zip(distances) {
            graph.columns[column].points.push(SteinerPoint { row, distance });
        }
        Ok(graph)
    }

    /// Dijkstra's algorithm. `points` are rows and places among the columns, sorted. Each is joined
    /// to the next in its row and in its column. A shortest route is under 5 * 10^18 steps, so sums fit.
    fn distances(
        &self,
        points: &[(i64, usize)],
        targets: &[Cell],
        meter: &Meter,
    ) -> Result<Vec<u64>> {
        let cell = |point: usize| Cell::new(points[point].0, self.columns[points[point].1].col);
        let mut vertical = vec![[None; 2]; points.len()];
        let mut lowest = vec![None; self.columns.len()];
        for (point, &(_, column)) in points.iter().enumerate() {
            if let Some(above) = lowest[column].replace(point) {
                (vertical[point][0], vertical[above][1]) = (Some(above), Some(point));
            }
        }
        let mut distances = vec![UNREACHED; points.len()];
        let sources =
            (0..points.len()).filter(|&point| targets.binary_search(&cell(point)).is_ok());
        let mut queue: BinaryHeap<_> = sources.map(|point| Reverse((0, point))).collect();
        while let Some(Reverse((distance, point))) = queue.pop() {
            if distances[point] != UNREACHED {
                continue;
            }
            meter.spend(UNITS_A_POINT)?;
            distances[point] = distance;
            let in_row =
                |&next: &usize| points.get(next).is_some_and(|next| next.0 == points[point].0);
            let beside = [point.wrapping_sub(1), point + 1].into_iter().filter(in_row);
            for next in beside.chain(vertical[point].into_iter().flatten()) {
                if distances[next] == UNREACHED && self.obstacles.is_clear(cell(point), cell(next))
                {
                    queue.push(Reverse((distance + cell(point).distance(cell(next)), next)));
                }
            }
        }
        Ok(distances)
    }

    /// The columns that a binary search for that of `cell` visits, where the way along its row is clear.
    fn columns_seen_from(&self, cell: Cell) -> impl Iterator<Item = usize> {
        let mut left = 0..self.columns.len();
        let visited = std::iter::from_fn(move || {
            let middle = (!left.is_empty()).then(|| left.start.midpoint(left.end))?;
            left = match cell.col() - self.columns[middle].col {
                ..0 => left.start..middle,
                0 => 0..0,
                1.. => middle + 1..left.end,
            };
            Some(middle)
        });
        visited.filter(move |&column| {
            self.obstacles.is_clear(cell, Cell::new(cell.row(), self.columns[column].col))
        })
    }

    pub(super) fn distance(&self, cell: Cell, meter: &Meter) -> Result<Option<u64>> {
        meter.spend(self.units_a_query())?;
        let by_way_of = |column: usize| {
            let Column { col, points } = &self.columns[column];
            let below = points.partition_point(|point| point.row < cell.row());
            let nearest = &points[below.saturating_sub(1)..points.len().min(below + 1)];
            nearest.iter().filter_map(move |&SteinerPoint { row, distance }| {
                let (turn, point) = (Cell::new(cell.row(), *col), Cell::new(row, *col));
                (distance != UNREACHED && self.obstacles.is_clear(turn, point))
                    .then(|| distance + cell.distance(point))
            })
        };
        Ok(self.columns_seen_from(cell).flat_map(by_way_of).min())
    }

    fn units_a_query(&self) -> u64 {
        UNITS_A_PROJECTION * u64::from(1 + self.columns.len().max(1).ilog2())
    }
}

/// Cells in two orders, so that those on any piece of a row or a column are together.
struct Obstacles {
    by_row: Vec<Cell>,
    transposed: Vec<Cell>,
}

impl Obstacles {
    fn new(by_row: Vec<Cell>) -> Obstacles {
        let mut transposed = Vec::from_iter(by_row.iter().copied().map(transposed));
        transposed.sort_unstable();
        Obstacles { by_row, transposed }
    }

    /// Whether there is none from `a` to `b`, which share a row or a column.
    fn is_clear(&self, a: Cell, b: Cell) -> bool {
        let (cells, a, b) = match a.row() == b.row() {
            true => (&self.by_row, a, b),
            false => (&self.transposed, transposed(a), transposed(b)),
        };
        cells
            .get(cells.partition_point(|&cell| cell < a.min(b)))
            .is_none_or(|&next| next > a.max(b))
    }
}

fn transposed(cell: Cell) -> Cell {
    Cell::new(cell.col(), cell.row())
}
