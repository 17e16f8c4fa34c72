//! The mirror images of a goal in the edges of a box.
//!
//! The free walks in a box are the walks on the plane to the goal's even images, less those to its
//! odd images: reflecting a walk where it first leaves the box pairs off all that do.

use std::ops::RangeInclusive;

use super::extent::Extent;
use crate::{
    grid::{Cell, Rect},
    limits::{Meter, Result},
    numbers::Factorials,
};

/// The rows and columns that a walk must gain. Each is within 2 * 10^18.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Offset {
    rows: i64,
    cols: i64,
}

impl Offset {
    pub(crate) fn between(from: Cell, to: Cell) -> Offset {
        Offset { rows: to.row() - from.row(), cols: to.col() - from.col() }
    }
}

/// How many of the steps gain along each of the two diagonals, if any walk on the plane fits.
///
/// Each move gains or loses one along `row + col` and one along `row - col`, in all four ways. So a
/// walk is two independent choices of the steps that gain.
pub(crate) fn forward_steps(steps: u64, offset: Offset) -> Option<[u64; 2]> {
    let gaining = |gain: i64| {
        let twice = u64::try_from(steps as i64 + gain).ok()?;
        (twice % 2 == 0 && twice / 2 <= steps).then_some(twice / 2)
    };
    Some([gaining(offset.rows + offset.cols)?, gaining(offset.rows - offset.cols)?])
}

/// One image of an interval of rows or columns, as offsets from the start.
#[derive(Clone, Debug)]
pub(super) struct Interval {
    pub(super) offsets: RangeInclusive<i64>,
    pub(super) is_odd: bool,
}

/// The images of a rectangle within reach: each pairs an interval of rows with one of columns.
#[derive(Clone, Debug)]
pub(super) struct Images {
    pub(super) steps: u64,
    pub(super) rows: Vec<Interval>,
    pub(super) cols: Vec<Interval>,
}

/// An image of a single cell.
pub(super) struct Point {
    pub(super) offset: Offset,
    pub(super) is_odd: bool,
}

impl Images {
    pub(super) const UNITS_EACH: f64 = 3.0 * Factorials::UNITS_A_BINOMIAL;
    pub(super) const BYTES_AN_INTERVAL: f64 = 64.0;

    pub(super) fn new(extent: &Extent, from: Cell, to: Rect) -> Images {
        let (size, steps) = (extent.size, extent.steps);
        let (rows, cols) = (size.map(|size| size.rows()), size.map(|size| size.cols()));
        Images {
            steps,
            rows: along_axis(rows, from.row(), to.first.row()..=to.last.row(), steps),
            cols: along_axis(cols, from.col(), to.first.col()..=to.last.col(), steps),
        }
    }

    /// Those of each goal, or with no goal those of every cell in reach.
    pub(super) fn of_ends(extent: &Extent) -> Vec<Images> {
        let goals = extent.goals.iter().map(|&goal| Rect::of(goal));
        let anywhere = extent.goals.is_empty().then_some(extent.bounds);
        goals.chain(anywhere).map(|ends| Images::new(extent, extent.start, ends)).collect()
    }

    /// About how many intervals of rows, and of columns, a goal has.
    pub(super) fn estimate(extent: &Extent) -> [f64; 2] {
        let Some(size) = extent.size else { return [1.0; 2] };
        [(size.rows(), extent.start.row()), (size.cols(), extent.start.col())].map(
            |(side, place)| {
                let past_edge =
                    |room: u64| extent.steps.saturating_sub(room).div_ceil(side + 1) as f64;
                1.0 + past_edge(place as u64) + past_edge(side - 1 - place as u64)
            },
        )
    }

    /// The free walks of any length up to the most, to a single cell.
    pub(super) fn walks(&self, steps: u64, factorials: &Factorials, meter: &Meter) -> Result<u64> {
        let (modulus, mut total) = (factorials.modulus, 0);
        for point in self.points() {
            meter.spend(3)?;
            if let Some(forward) = forward_steps(steps, point.offset) {
                meter.spend(Self::UNITS_EACH as u64)?;
                let [a, b] = forward.map(|k| factorials.binomial(steps, k));
                let walks = modulus.times(a, b);
                total = if point.is_odd {
                    modulus.minus(total, walks)
                } else {
                    modulus.plus(total, walks)
                };
            }
        }
        Ok(total)
    }

    /// The images, if they are those of a single cell.
    pub(super) fn points(&self) -> impl Iterator<Item = Point> {
        self.rows.iter().flat_map(|rows| {
            self.cols.iter().map(|cols| Point {
                offset: Offset { rows: *rows.offsets.start(), cols: *cols.offsets.start() },
                is_odd: rows.is_odd != cols.is_odd,
            })
        })
    }
}

/// The mirrors stand at -1 and at `side`, so the images repeat every `2 * (side + 1)`.
fn along_axis(side: Option<u64>, from: i64, to: RangeInclusive<i64>, steps: u64) -> Vec<Interval> {
    let (first, last, reach) = (*to.start(), *to.end(), steps as i64);
    // No term passes 4 * 10^18, nor any sum of them 8 * 10^18.
    let (period, laps) = match side {
        Some(side) => (2 * (side as i64 + 1), reach / (2 * (side as i64 + 1)) + 1),
        None => (0, 0),
    };
    let mut intervals = Vec::new();
    for shift in (-laps..=laps).map(|lap| lap * period - from) {
        let mirrored = side.map(|_| (-2 - last, -2 - first, true));
        for (first, last, is_odd) in [(first, last, false)].into_iter().chain(mirrored) {
            let offsets = (first + shift).max(-reach)..=(last + shift).min(reach);
            if !offsets.is_empty() {
                intervals.push(Interval { offsets, is_odd });
            }
        }
    }
    intervals
}
