//! A task laid out for the stencil.

use std::ops::Range;

use crate::{
    grid::{Cell, Move, Rect},
    limits::{Meter, Result},
    walks::square::{
        extent::Extent,
        task::{BasicRule, Task},
    },
};

/// Where a cell's count is stored.
#[derive(Clone, Copy, Debug)]
pub(super) struct Slot {
    pub(super) colour: usize,
    pub(super) place: usize,
}

/// Puts each colour of a chessboard in an array of its own, as a step leads from one to the other.
///
/// The cells are numbered in lines along the shorter side, with a wall between lines. A line has an
/// odd length, so a number's last bit is its colour and the rest is its place.
#[derive(Clone, Copy, Debug)]
pub(super) struct Layout {
    bounds: Rect,
    /// The furthest that one step moves a place. So many walls pad each end of an array.
    pub(super) reach: usize,
}

impl Layout {
    fn new(bounds: Rect) -> Layout {
        let line = (bounds.rows().min(bounds.cols()) as usize + 1) | 1;
        Layout { bounds, reach: line.div_ceil(2) }
    }

    /// The places in each colour's array.
    pub(super) fn places(bounds: Rect) -> f64 {
        let (short, long) = (bounds.rows().min(bounds.cols()), bounds.rows().max(bounds.cols()));
        (short + 2) as f64 * (long + 3) as f64 / 2.0
    }

    fn slot(self, cell: Cell) -> Slot {
        let row = (cell.row() - self.bounds.first.row()) as usize;
        let col = (cell.col() - self.bounds.first.col()) as usize;
        let (line, along) =
            if self.bounds.cols() <= self.bounds.rows() { (row, col) } else { (col, row) };
        let number = 2 * self.reach + line * (2 * self.reach - 1) + along;
        Slot { colour: number % 2, place: number / 2 }
    }

    /// Where the four neighbours of `place` are, in the other colour's array.
    pub(super) fn neighbours(self, colour: usize, place: usize) -> [usize; 4] {
        let after = place + colour;
        [after - self.reach, after - 1, after, after + self.reach - 1]
    }
}

/// Walks that may pass every open cell, from any source to any sink.
///
/// Under first arrival the goals become walls. The last step, onto a goal, is then left out, and so
/// is the first if it leaves one.
pub(super) struct Field {
    pub(super) layout: Layout,
    /// By colour and place, the open neighbours of an open cell, and 0 for a wall.
    pub(super) degrees: [Vec<u8>; 2],
    pub(super) steps: u64,
    pub(super) forbids_u_turns: bool,
    pub(super) sources: Vec<Slot>,
    /// A cell is listed once for each way to end from it. `None` lets walks end anywhere.
    pub(super) sinks: Option<Vec<Slot>>,
}

impl Field {
    /// With fewer, the steps that are left out could undo each other.
    pub(super) const FEWEST_STEPS: u64 = 3;
    pub(super) const UNITS_A_CELL: f64 = 15.0;

    pub(super) fn new(task: &Task, extent: &Extent, meter: &Meter) -> Result<Field> {
        let (bounds, layout) = (extent.bounds, Layout::new(extent.bounds));
        let is_open =
            |cell| bounds.contains(cell) && task.board.is_open(cell) && task.may_pass(cell);
        let stand_ins = |cell: Cell| {
            let around = Move::ALL.iter().map(move |&step| cell.step(step));
            let cells = if task.may_pass(cell) { vec![cell] } else { around.collect() };
            cells.into_iter().filter(|&cell| is_open(cell)).map(|cell| layout.slot(cell))
        };
        let left_out = u64::from(!task.may_pass(task.start)) + u64::from(task.first_arrival);
        let goals = extent.goals.iter().filter(|&&goal| bounds.contains(goal));
        Ok(Field {
            layout,
            degrees: degrees(layout, is_open, meter)?,
            steps: task.steps - left_out,
            forbids_u_turns: task.rule == BasicRule::NoUTurn,
            sources: stand_ins(task.start).collect(),
            sinks: (!task.goals.is_empty())
                .then(|| goals.flat_map(|&goal| stand_ins(goal)).collect()),
        })
    }

    /// The places that hold cells, and not padding.
    pub(super) fn places(&self) -> Range<usize> {
        self.layout.reach..self.degrees[0].len() - self.layout.reach
    }

    /// The least stretch of places that holds all of `slots`.
    pub(super) fn span(slots: &[Slot]) -> Range<usize> {
        let places = slots.iter().map(|slot| slot.place);
        places.clone().min().unwrap_or(0)..places.max().map_or(0, |last| last + 1)
    }
}

fn degrees(layout: Layout, is_open: impl Fn(Cell) -> bool, meter: &Meter) -> Result<[Vec<u8>; 2]> {
    let (bounds, end) = (layout.bounds, layout.slot(layout.bounds.last).place + 1);
    let mut open = [(); 2].map(|()| vec![0u8; end + layout.reach]);
    for row in bounds.first.row()..=bounds.last.row() {
        for col in bounds.first.col()..=bounds.last.col() {
            meter.spend(Field::UNITS_A_CELL as u64)?;
            let slot = layout.slot(Cell::new(row, col));
            open[slot.colour][slot.place] = is_open(Cell::new(row, col)).into();
        }
    }
    Ok([0, 1].map(|colour| {
        let around = |place| layout.neighbours(colour, place).map(|next| open[1 - colour][next]);
        let degree = |(place, &is_open)| if is_open == 1 { around(place).iter().sum() } else { 0 };
        open[colour].iter().enumerate().map(degree).collect()
    }))
}
