//! What floods can tell about the ground near the start.

use crate::{
    grid::{Cell, Ground, Map, Move, Rect},
    limits::{Lease, Meter, Result},
    numbers::Random,
    walks::square::{
        distance_field::DistanceField,
        self_avoiding::blocks::Blocks,
        task::{SHORTEST_LOOP, Task},
    },
};

const FIRST_RADIUS: u64 = 32;
/// Each window is this many times as wide as the last, so the smaller ones cost little in all.
const WIDENING: u64 = 4;

/// The least and the most steps from the start to each cell of a window round it.
pub(super) struct StepBounds {
    pub(super) map: Map,
    pub(super) start: usize,
    pub(super) passable: Vec<bool>,
    pub(super) distances: DistanceField,
    pub(super) blocks: Blocks,
    pub(super) radius: u64,
    /// Whether no walk of any length can leave the window.
    pub(super) is_closed: bool,
    _memory: Lease,
}

impl StepBounds {
    const BYTES_A_CELL: f64 = 2.0 + DistanceField::BYTES_A_CELL + Blocks::BYTES_A_CELL;

    /// The bounds in a small window.
    pub(super) fn near(task: &Task, meter: &Meter) -> Result<StepBounds> {
        // A little more than the length lets the lengths next to it be tried too.
        StepBounds::new(task, FIRST_RADIUS.min(task.steps + 2), meter)
    }

    /// The bounds in a wider window, which stops at the task's length before it passes it.
    pub(super) fn widened(self, task: &Task, meter: &Meter) -> Result<StepBounds> {
        let cap = if self.radius < task.steps { task.steps } else { u64::MAX };
        let mut radius = self.radius * WIDENING;
        if let Ground::Map(map) = task.board.ground()
            && radius.saturating_mul(8 * radius) >= map.area() as u64
        {
            // This window would cost about as much as the whole map.
            radius = radius.max(map.rows().max(map.cols()) as u64);
        }
        drop(self);
        StepBounds::new(task, radius.min(cap), meter)
    }

    fn new(task: &Task, radius: u64, meter: &Meter) -> Result<StepBounds> {
        let map = task.window(radius, StepBounds::BYTES_A_CELL, meter)?;
        let _memory = meter.keep(map.area() as f64 * StepBounds::BYTES_A_CELL)?;
        let start = map.index(task.start).expect("a window holds its centre");
        let mut passable = vec![true; map.area()];
        // A walk that passed its only goal could not come back to it.
        let barred =
            task.goals.iter().filter(|&&goal| task.goals.len() == 1 || !task.may_pass(goal));
        barred.filter_map(|&goal| map.index(goal)).for_each(|goal| passable[goal] = false);
        let distances = DistanceField::flood(&map, [start], |cell| passable[cell], meter)?;
        let mut blocks = Blocks::new(&map);
        blocks.find(&map, start, |cell| passable[cell], meter)?;
        let is_inside = |cell: Cell| {
            cell.row().abs_diff(task.start.row()).max(cell.col().abs_diff(task.start.col()))
                < radius
        };
        let is_closed = Rect::around(task.start, radius, &task.board) == Rect::whole(&task.board)
            || blocks.cells().all(|cell| is_inside(map.cell(cell)));
        Ok(StepBounds { map, start, passable, distances, blocks, radius, is_closed, _memory })
    }

    /// Whether the window holds every walk of `steps`.
    pub(super) fn covers(&self, steps: u64) -> bool {
        self.is_closed || self.radius >= steps
    }

    /// Those of `cells` that are in the window, or if there are none, all that the start leads to.
    pub(super) fn ends(&self, cells: &[Cell]) -> Vec<usize> {
        match cells {
            [] => self.blocks.cells().skip(1).collect(),
            _ => cells.iter().filter_map(|&cell| self.map.index(cell)).collect(),
        }
    }

    /// The cells from which a loop could take its last step.
    pub(super) fn loop_ends(&self) -> impl Iterator<Item = usize> {
        self.map.neighbours(self.start).filter(|&cell| self.passable[cell])
    }

    /// No walk within the window that ends on `end` has more steps. One to the start is a loop.
    pub(super) fn most(&self, end: usize) -> Option<u64> {
        if end != self.start {
            return self.blocks.most(&self.map, end);
        }
        let loops = self.loop_ends().filter_map(|cell| self.most(cell)).map(|most| most + 1);
        Some(loops.filter(|&most| most >= SHORTEST_LOOP).max().unwrap_or(0))
    }

    /// Whether distance, parity and room all allow a walk of `steps` to `end`.
    pub(super) fn allows(&self, end: usize, steps: u64) -> bool {
        self.distances.get(end).is_some_and(|least| least <= steps && least % 2 == steps % 2)
            && self.most(end) >= Some(steps)
    }

    /// One of the shortest walks to `end`, which the start must lead to.
    pub(super) fn route(&self, end: usize, random: &mut Random) -> Vec<Move> {
        let mut route = Vec::new();
        let mut cell = end;
        while let Some(left) = self.distances.get(cell).and_then(|steps| steps.checked_sub(1)) {
            let backs = || {
                self.map.exits(cell).filter(|&step| {
                    let next = self.map.follow(cell, step);
                    self.distances.get(next) == Some(left) && (left == 0 || self.passable[next])
                })
            };
            let back = backs().nth(random.index(backs().count())).expect("the flood came this way");
            route.push(back.opposite());
            cell = self.map.follow(cell, back);
        }
        route.reverse();
        route
    }
}
