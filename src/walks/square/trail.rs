//! A walk in the making, which can be taken back step by step.

use rustc_hash::FxHashSet;

use super::task::{BasicRule, Position, Task};
use crate::{
    grid::{Cell, Move},
    notation::Walk,
};

/// The first steps of a walk, each of them allowed by [`Task::advance`].
#[derive(Clone, Debug)]
pub(crate) struct Trail {
    moves: Vec<Move>,
    end: Position,
    /// The cells before the end. Kept under the self-avoiding rule only.
    behind: FxHashSet<Cell>,
}

impl Trail {
    pub(crate) fn new(task: &Task) -> Trail {
        Trail { moves: Vec::new(), end: task.origin(), behind: FxHashSet::default() }
    }

    pub(crate) fn end(&self) -> Position {
        self.end
    }

    pub(crate) fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Whether a self-avoiding trail has been on `cell` before reaching its end.
    pub(crate) fn has_left(&self, cell: Cell) -> bool {
        self.behind.contains(&cell)
    }

    /// Takes `step` if the rules allow it, and tells whether they do.
    pub(crate) fn push(&mut self, task: &Task, step: Move) -> bool {
        let Some(next) = task.advance(self.end, step, |cell| self.has_left(cell)) else {
            return false;
        };
        if task.rule == BasicRule::SelfAvoiding {
            self.behind.insert(self.end.cell);
        }
        self.moves.push(step);
        self.end = next;
        true
    }

    /// Takes back the last step.
    pub(crate) fn pop(&mut self) -> Option<Move> {
        let step = self.moves.pop()?;
        let cell = self.end.cell.step(step.opposite());
        self.end = Position { cell, last: self.moves.last().copied(), taken: self.end.taken - 1 };
        self.behind.remove(&cell);
        Some(step)
    }

    pub(crate) fn to_walk(&self) -> Walk {
        Walk::from(self.moves.clone())
    }
}
