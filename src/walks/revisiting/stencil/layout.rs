//! Where each cell's count is stored.

use num_integer::Integer;

use super::kernel::CHUNK;
use crate::{
    grid::{Cell, Jump, Rect},
    walks::rules::Rules,
};

/// Numbers the cells line by line, so that each jump adds a fixed offset.
///
/// If all offsets are alike modulo a period, the walks of one length are all on one class of
/// numbers, as four moves keep to a colour of a chessboard. Only that class is stored, in which a
/// cell's place is its number divided by the period. The width is chosen for a long period.
#[derive(Clone, Debug)]
pub(super) struct Layout {
    pub(super) bounds: Rect,
    /// The distinct jumps that fit within the bounds.
    pub(super) jumps: Vec<Jump>,
    /// Lines run along the shorter side, which keeps offsets small.
    is_transposed: bool,
    /// A line's cells, and after them enough walls that no jump wraps round.
    width: i64,
    pub(super) period: usize,
}

/// Where one cell's count is, at the times when walks are on its class.
#[derive(Clone, Copy, Debug)]
pub(super) struct Slot {
    pub(super) class: usize,
    pub(super) place: usize,
}

impl Layout {
    /// No memory holds more cells, and their numbers fit an `i32`.
    const MOST_CELLS: f64 = (1u64 << 30) as f64;
    const WIDTHS_TRIED: i64 = 8;

    /// `None` if too many cells are in reach.
    pub(super) fn new(rules: &Rules, bounds: Rect) -> Option<Layout> {
        let (rows, cols) = (bounds.rows(), bounds.cols());
        let mut jumps: Vec<Jump> = rules.moves.all_jumps().collect();
        jumps.retain(|jump| jump.rows().unsigned_abs() < rows && jump.cols().unsigned_abs() < cols);
        jumps.sort_by_key(|jump| (jump.rows(), jump.cols()));
        jumps.dedup();
        let is_transposed = cols > rows;
        let along = |jump: &Jump| if is_transposed { jump.rows() } else { jump.cols() };
        let least =
            rows.min(cols) as i64 + jumps.iter().map(|jump| along(jump).abs()).fold(0, i64::max);
        if (least as f64 + Self::WIDTHS_TRIED as f64) * rows.max(cols) as f64 > Self::MOST_CELLS {
            return None;
        }
        let with_width = |width| {
            let layout = Layout { bounds, jumps: jumps.clone(), is_transposed, width, period: 1 };
            let starts = rules.starts.iter().filter_map(|&start| layout.number(start));
            let offsets = jumps.iter().map(|&jump| layout.offset(jump));
            let period = common_gap(starts.map(|number| number as isize)).gcd(&common_gap(offsets));
            Layout { period: period.max(1) as usize, ..layout }
        };
        (least..least + Self::WIDTHS_TRIED).map(with_width).min_by_key(Layout::chunks)
    }

    /// How many numbers there are, walls included.
    pub(super) fn len(&self) -> usize {
        self.bounds.rows().max(self.bounds.cols()) as usize * self.width as usize
    }

    /// The chunks in each class.
    pub(super) fn chunks(&self) -> usize {
        self.len().div_ceil(self.period).div_ceil(CHUNK)
    }

    /// The most chunks that one step moves a count by.
    pub(super) fn reach(&self) -> usize {
        let longest = self.jumps.iter().map(|&jump| self.offset(jump).unsigned_abs()).max();
        longest.unwrap_or(0).div_ceil(self.period).div_ceil(CHUNK)
    }

    #[inline]
    pub(super) fn number(&self, cell: Cell) -> Option<usize> {
        let first = self.bounds.first;
        let number = || self.distance(cell.row() - first.row(), cell.col() - first.col()) as usize;
        self.bounds.contains(cell).then(number)
    }

    #[inline]
    pub(super) fn offset(&self, jump: Jump) -> isize {
        self.distance(jump.rows(), jump.cols()) as isize
    }

    #[inline]
    pub(super) fn slot(&self, number: usize) -> Slot {
        let (place, class) = (number as u32).div_rem(&(self.period as u32));
        Slot { class: class as usize, place: place as usize }
    }

    #[inline]
    fn distance(&self, rows: i64, cols: i64) -> i64 {
        if self.is_transposed { cols * self.width + rows } else { rows * self.width + cols }
    }
}

/// The greatest number that divides the difference of any two.
fn common_gap(mut numbers: impl Iterator<Item = isize>) -> isize {
    let first = numbers.next().unwrap_or(0);
    // A whole board of starts is settled by its first two.
    let narrowed = |gap: isize, next: isize| Some(gap.gcd(&(next - first))).filter(|&gap| gap != 1);
    numbers.try_fold(0, narrowed).unwrap_or(1)
}
