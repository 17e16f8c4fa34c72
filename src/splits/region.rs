//! Sets of cells, kept as runs along rows, so that work on them follows their outlines.

use std::ops::Range;

use crate::grid::{Weight, Weights, with_cells};

/// The lines that a border crosses once each. A cell is at some position of some line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Axis {
    Rows,
    Cols,
}

impl Axis {
    /// Turns a row and a column into a line and a position, or back.
    pub(super) fn orient<T>(self, [first, second]: [T; 2]) -> [T; 2] {
        if self == Axis::Rows { [first, second] } else { [second, first] }
    }
}

/// Some neighbouring cells of a row, at least one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Span {
    pub(crate) row: usize,
    pub(crate) cols: Range<usize>,
}

/// Spans in reading order, no two of which touch in a row.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Region(pub(crate) Vec<Span>);

impl Region {
    pub(super) fn whole(rows: usize, cols: usize) -> Region {
        Region((0..rows).map(|row| Span { row, cols: 0..cols }).collect())
    }

    /// Adds cells, perhaps none, that come after all those it has.
    pub(crate) fn push(&mut self, row: usize, cols: Range<usize>) {
        match self.0.last_mut() {
            _ if cols.is_empty() => {}
            Some(last) if (last.row, last.cols.end) == (row, cols.start) => {
                last.cols.end = cols.end
            }
            _ => self.0.push(Span { row, cols }),
        }
    }

    /// The cells of spans that share none.
    pub(super) fn union(mut spans: Vec<Span>) -> Region {
        spans.sort_by_key(|span| (span.row, span.cols.start));
        let mut union = Region::default();
        spans.into_iter().for_each(|span| union.push(span.row, span.cols));
        union
    }

    pub(super) fn area(&self) -> usize {
        self.0.iter().map(|span| span.cols.len()).sum()
    }

    pub(crate) fn sum(&self, weights: &Weights) -> u64 {
        self.0.iter().map(|span| weights.sum_in_row(span.row, span.cols.clone())).sum()
    }

    pub(super) fn contains(&self, row: usize, col: usize) -> bool {
        !self.meeting(row, &(col..col + 1)).is_empty()
    }

    /// The rows and the columns that it reaches. It must have a cell.
    pub(super) fn bounds(&self) -> [Range<usize>; 2] {
        let cols = self.0.iter().map(|span| span.cols.clone());
        let cols = cols.reduce(|one, other| one.start.min(other.start)..one.end.max(other.end));
        [self.0[0].row..self.0[self.0.len() - 1].row + 1, cols.unwrap_or_default()]
    }

    /// Its sum at each position of the lines, from the first that it reaches.
    pub(super) fn profile(&self, weights: &Weights, axis: Axis) -> Vec<u64> {
        fn add<T: Weight>(sums: &mut [u64], cells: &[T]) {
            sums.iter_mut().zip(cells).for_each(|(sum, &weight)| *sum += weight.into());
        }
        let [_, positions] = axis.orient(self.bounds());
        let mut sums = vec![0; positions.len()];
        for Span { row, cols } in self.0.iter().cloned() {
            match axis {
                Axis::Cols => sums[row - positions.start] += weights.sum_in_row(row, cols),
                Axis::Rows => with_cells!(weights.cells(), cells => {
                    add(&mut sums[cols.start - positions.start..], &cells[row * weights.cols()..][cols]);
                }),
            }
        }
        sums
    }

    /// Its cells before the crossings and after them, given those of the lines from `first_line`.
    pub(super) fn divided(&self, axis: Axis, first_line: usize, crossings: &[u32]) -> [Region; 2] {
        let crossing = |line: usize| crossings[line - first_line] as usize;
        let [least, most] = [crossings.iter().min(), crossings.iter().max()]
            .map(|crossing| crossing.map_or(0, |&crossing| crossing as usize));
        let mut sides = [Region::default(), Region::default()];
        for Span { row, cols } in self.0.iter().cloned() {
            if axis == Axis::Rows {
                sides[0].push(row, cols.start..cols.end.min(crossing(row)));
                sides[1].push(row, cols.start.max(crossing(row))..cols.end);
            } else if (least..most).contains(&row) {
                cols.for_each(|col| {
                    sides[usize::from(row >= crossing(col))].push(row, col..col + 1)
                });
            } else {
                sides[usize::from(row >= most)].push(row, cols);
            }
        }
        sides
    }

    /// The pieces that are joined by their cells' sides, by flooding from span to span.
    pub(crate) fn pieces(&self) -> Vec<Region> {
        let (spans, mut pieces) = (&self.0, Vec::new());
        let mut is_seen = vec![false; spans.len()];
        for seed in 0..spans.len() {
            let (mut open, mut piece) = (vec![seed], Vec::new());
            while let Some(place) = open.pop() {
                if !std::mem::replace(&mut is_seen[place], true) {
                    piece.push(spans[place].clone());
                    let Span { row, cols } = &spans[place];
                    open.extend(self.meeting(row.wrapping_sub(1), cols));
                    open.extend(self.meeting(row + 1, cols));
                }
            }
            pieces.extend((!piece.is_empty()).then(|| Region::union(piece)));
        }
        pieces
    }

    /// The places of the spans that have some of these cells.
    fn meeting(&self, row: usize, cols: &Range<usize>) -> Range<usize> {
        let first = self.0.partition_point(|span| (span.row, span.cols.end) <= (row, cols.start));
        let meets = |span: &&Span| span.row == row && span.cols.start < cols.end;
        first..first + self.0[first..].iter().take_while(meets).count()
    }
}
