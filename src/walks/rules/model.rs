//! The one model of a question about walks, and the questions about some of its walks.

use smallvec::SmallVec;

use super::{budget::Budget, rule::Rule};
use crate::{
    grid::{Board, Cell, Direction, Jump, Moves},
    notation::{Order, Walk},
    numbers::Span,
};

/// A checked question. Its cells are open and within the stated limits, and its ranges not empty.
#[derive(Clone, Debug)]
pub(crate) struct Rules {
    pub(crate) board: Board,
    pub(crate) moves: Moves,
    pub(crate) rule: Rule,
    /// Sorted and distinct, and at least one.
    pub(crate) starts: SmallVec<[Cell; 1]>,
    /// The direction of the step before the first, if these walks are the endings of longer ones.
    pub(crate) heading: Option<Direction>,
    /// Sorted and distinct. With none, a walk may end anywhere.
    pub(crate) goals: SmallVec<[Cell; 1]>,
    /// Narrows the ends to one, while the other goals still count for first arrival.
    pub(crate) only_end: Option<Cell>,
    pub(crate) first_arrival: bool,
    /// Whether a walk that may not revisit a cell may still end on its start, if that is a goal.
    pub(crate) allows_loops: bool,
    /// The cells to pass, in order.
    pub(crate) waypoints: Vec<Cell>,
    /// In rising order of their steps, which differ.
    pub(crate) pins: Vec<Pin>,
    /// Up to 10^18.
    pub(crate) lengths: Span,
    pub(crate) turns: Span,
    pub(crate) straight: Span,
    /// The outer rows and columns that only a walk's ends may use.
    pub(crate) margin: u16,
    /// The free cells between stretches, or 0. Only [`Rule::NoTouchingCorners`] minds it.
    pub(crate) gap: u8,
    pub(crate) budget: Budget,
    pub(crate) order: Order,
}

/// A waypoint with a set step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Pin {
    pub(crate) step: u64,
    pub(crate) cell: Cell,
}

impl Rules {
    /// The first start. A method that takes only one reads it here.
    #[inline]
    pub(crate) fn start(&self) -> Cell {
        self.starts[0]
    }

    /// The most steps. A method that takes only one length reads it here.
    #[inline]
    pub(crate) fn steps(&self) -> u64 {
        self.lengths.most
    }

    /// Whether some walk may end on its start, though it may revisit no cell.
    pub(crate) fn may_loop(&self) -> bool {
        self.allows_loops
            && self.starts.iter().any(|&start| self.goals.binary_search(&start).is_ok())
    }

    /// The cells that walks may end on, or none if they may end anywhere.
    pub(crate) fn ends(&self) -> &[Cell] {
        if self.only_end.is_some() { self.only_end.as_slice() } else { &self.goals }
    }

    pub(crate) fn last_pinned_step(&self) -> u64 {
        self.pins.last().map_or(0, |pin| pin.step)
    }

    /// The first pin at `step` or later.
    #[inline]
    pub(crate) fn next_pin(&self, step: u64) -> Option<Pin> {
        self.pins.get(self.pins.partition_point(|pin| pin.step < step)).copied()
    }

    /// The open cells that a walk may not be on between its first cell and its last.
    pub(crate) fn barred(&self) -> &[Cell] {
        if self.first_arrival { &self.goals } else { &[] }
    }

    /// Whether a walk that has stepped onto `cell` may go on.
    pub(crate) fn may_pass(&self, cell: Cell) -> bool {
        self.barred().binary_search(&cell).is_err()
    }

    /// The moves of one of the [tables](Moves::table_at), least first.
    pub(crate) fn ranked_moves(&self, table: usize) -> SmallVec<[(Direction, Jump); 8]> {
        if self.moves == Moves::FOUR {
            // A maze escape takes a microsecond in all, so it has no time for a sort.
            let ranked = self.order.moves().map(|step| (step.index() as Direction, step.into()));
            return SmallVec::from_slice(&ranked);
        }
        let mut moves = SmallVec::from_iter((0..).zip(self.moves.jumps(table).iter().copied()));
        moves.sort_by(|&(_, a), &(_, b)| self.order.compare(a, b));
        moves
    }

    /// The same rules for other lengths.
    pub(crate) fn with_lengths(&self, lengths: impl Into<Span>) -> Rules {
        Rules { lengths: lengths.into(), ..self.clone() }
    }

    /// The rules for just those walks that begin on `start`. The other starts are not copied.
    pub(crate) fn starting_on(&self, start: Cell) -> Rules {
        let Rules { board, moves, goals, waypoints, pins, .. } = self;
        Rules {
            starts: [start].into(),
            board: board.clone(),
            moves: moves.clone(),
            goals: goals.clone(),
            waypoints: waypoints.clone(),
            pins: pins.clone(),
            ..*self
        }
    }

    /// The rules for just those walks that end on `cell`, which some walk may.
    pub(crate) fn ending_on(&self, cell: Cell) -> Rules {
        if self.first_arrival {
            return Rules { only_end: Some(cell), ..self.clone() };
        }
        let allows_loops = self.allows_loops && self.goals.binary_search(&cell).is_ok();
        Rules { allows_loops, goals: [cell].into(), ..self.clone() }
    }

    /// The rules for the endings of `prefix`, where all that matters of it is its end and last move.
    pub(crate) fn after(&self, prefix: &Walk) -> Rules {
        let end = prefix.end(self.start());
        let last = prefix.steps().checked_sub(1).and_then(|taken| prefix.jump_at(taken));
        let heading = last.map_or(self.heading, |jump| self.moves.direction(end, jump));
        Rules {
            heading: heading.filter(|_| self.rule != Rule::Free),
            lengths: (self.steps() - prefix.steps()).into(),
            ..self.starting_on(end)
        }
    }
}
