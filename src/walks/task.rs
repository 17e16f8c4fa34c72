//! A checked query, and the one definition of what makes a walk valid.

use std::borrow::Cow;

use super::{rule::Rule, verdict::Breach};
use crate::{
    grid::{Board, Cell, Ground, Map, Move, Rect},
    limits::{Fault, MAX_CELLS, MAX_MAGNITUDE, Meter, Result},
    notation::Order,
};

/// The fewest steps in a self-avoiding loop.
pub(crate) const SHORTEST_LOOP: u64 = 4;

/// What every algorithm is given. After [`Task::checked`] the start and the goals are open cells
/// within the stated limits, and the goals are sorted and distinct.
#[derive(Clone, Debug)]
pub(crate) struct Task<'a> {
    pub(crate) board: &'a Board,
    pub(crate) start: Cell,
    /// With none, the walk may end anywhere.
    pub(crate) goals: Vec<Cell>,
    pub(crate) steps: u64,
    pub(crate) rule: Rule,
    pub(crate) first_arrival: bool,
    pub(crate) order: Order,
}

/// Where a walk stands after some of its steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Position {
    pub(crate) cell: Cell,
    pub(crate) last: Option<Move>,
    pub(crate) taken: u64,
}

impl<'a> Task<'a> {
    pub(crate) fn checked(&self) -> Result<Task<'a>> {
        if self.steps > MAX_MAGNITUDE {
            return Err(Fault::OutOfRange
                .error(format!("{} steps are past the limit of 10^18", self.steps)));
        }
        self.check_cell("start", self.start)?;
        self.goals.iter().try_for_each(|&goal| self.check_cell("goal", goal))?;
        let mut task = self.clone();
        task.goals.sort_unstable();
        task.goals.dedup();
        task.first_arrival &= !task.goals.is_empty();
        Ok(task)
    }

    /// The task with the same walks that is easiest to count.
    ///
    /// With no step to spare every walk is a shortest one, which keeps any rule and stays in any box.
    pub(crate) fn loosened(self) -> Task<'a> {
        static PLANE: Board = Board::plane();
        let has_spare =
            |&goal: &Cell| self.start.spare_steps(goal, self.steps).is_some_and(|spare| spare > 0);
        if self.goals.is_empty() || self.goals.iter().any(has_spare) {
            return self;
        }
        let board = if matches!(self.board.ground(), Ground::Box(_)) { &PLANE } else { self.board };
        Task { board, rule: Rule::Free, ..self }
    }

    fn check_cell(&self, role: &str, cell: Cell) -> Result<()> {
        match self.board.size() {
            None if cell.row().unsigned_abs().max(cell.col().unsigned_abs()) > MAX_MAGNITUDE => {
                Err(Fault::OutOfRange.error(format!("the {role} {cell} is past the limit of 10^18 for a coordinate")))
            }
            Some(size) if !self.board.contains(cell) => Err(Fault::OffBoard.error(format!(
                "the {role} {cell} is outside the {size} board, whose cells run from 0,0 to {},{} (row first)",
                size.rows() - 1,
                size.cols() - 1
            ))),
            _ if !self.board.is_open(cell) => Err(Fault::OffBoard.error(format!(
                "the {role} {cell} is on a wall; choose an open cell (row first, from 0)"
            ))),
            _ => Ok(()),
        }
    }

    pub(crate) fn is_goal(&self, cell: Cell) -> bool {
        self.goals.binary_search(&cell).is_ok()
    }

    /// Whether a walk may end on `cell`.
    pub(crate) fn may_end(&self, cell: Cell) -> bool {
        self.goals.is_empty() || self.is_goal(cell)
    }

    /// The open cells that a walk may not be on after any of the steps before its last.
    pub(crate) fn barred(&self) -> &[Cell] {
        if self.first_arrival { &self.goals } else { &[] }
    }

    /// Whether a walk may be on `cell` after one of the steps before its last.
    pub(crate) fn may_pass(&self, cell: Cell) -> bool {
        self.barred().binary_search(&cell).is_err()
    }

    /// Whether `cell` is near enough, and of the right colour, to end on if nothing is in the way.
    pub(crate) fn is_in_reach(&self, cell: Cell) -> bool {
        self.start.spare_steps(cell, self.steps).is_some()
    }

    /// The goals that distance and colour do not rule out.
    pub(crate) fn goals_in_reach(&self) -> Vec<Cell> {
        self.goals.iter().copied().filter(|&goal| self.is_in_reach(goal)).collect()
    }

    /// Whether a self-avoiding walk may end on its start.
    pub(crate) fn may_loop(&self) -> bool {
        self.steps >= SHORTEST_LOOP && self.is_goal(self.start)
    }

    pub(crate) fn origin(&self) -> Position {
        Position { cell: self.start, last: None, taken: 0 }
    }

    /// Takes one step, or names the rule that forbids it.
    ///
    /// `visited` tells whether the walk has been on a cell. Only the self-avoiding rule asks.
    #[inline(always)]
    pub(crate) fn advance(
        &self,
        from: Position,
        step: Move,
        visited: impl FnOnce(Cell) -> bool,
    ) -> Result<Position, Breach> {
        let to = Position { cell: from.cell.step(step), last: Some(step), taken: from.taken + 1 };
        let is_last = to.taken == self.steps;
        let closes_loop = || is_last && to.cell == self.start && self.may_loop();
        if to.taken > self.steps {
            Err(Breach::TooLong)
        } else if !self.board.is_open(to.cell) {
            Err(if self.board.contains(to.cell) { Breach::Wall } else { Breach::OffBoard })
        } else if self.rule == Rule::SelfAvoiding && visited(to.cell) && !closes_loop() {
            Err(Breach::Revisit)
        } else if !self.rule.allows_turn(from.last, step) {
            Err(Breach::UTurn)
        } else if !is_last && !self.may_pass(to.cell) {
            Err(Breach::EarlyArrival)
        } else {
            Ok(to)
        }
    }

    /// Accepts a walk that stops at `end`, or names the rule that it breaks by stopping there.
    pub(crate) fn finish(&self, end: Position) -> Result<(), Breach> {
        if end.taken < self.steps {
            Err(Breach::TooShort)
        } else if !self.may_end(end.cell) {
            Err(Breach::NotAGoal)
        } else {
            Ok(())
        }
    }

    /// A stored map of the board that holds every cell within `radius` steps of the start.
    ///
    /// This lets a method for maps serve every board, at a cost that follows the radius and not the
    /// board. The caller means to hold `bytes_a_cell` for each of its cells.
    pub(crate) fn window(
        &self,
        radius: u64,
        bytes_a_cell: f64,
        meter: &Meter,
    ) -> Result<Cow<'a, Map>> {
        let rect = Rect::around(self.start, radius, self.board);
        let area = rect.area();
        meter.hold(area * (bytes_a_cell + 1.0))?;
        match self.board.ground() {
            Ground::Map(map) if map.area() as f64 == area => Ok(Cow::Borrowed(map)),
            _ if area > 8.0 * MAX_CELLS as f64 => Err(Fault::OutOfRange.error(
                "this needs a method that stores its cells, and more than 2^31 are in reach; use fewer steps or a smaller board",
            )),
            _ => Ok(Cow::Owned(rect.to_map( |cell| self.board.is_open(cell)))),
        }
    }
}
