//! Puts steps to the rules, for walks that need remember no more than their last move.

use smallvec::SmallVec;

use crate::{
    grid::{Cell, Direction, Jump, Move},
    walks::{
        method::Position,
        rules::{Rule, Rules, State},
    },
};

/// A position's memory is one more than its last direction, or 0 where that does not matter.
pub(crate) struct Stepper {
    pub(crate) rules: Rules,
    /// For each table of moves, least first.
    moves: [SmallVec<[(Direction, Jump); 8]>; 2],
}

impl Stepper {
    #[inline]
    pub(crate) fn new(rules: &Rules) -> Stepper {
        Stepper { moves: [rules.ranked_moves(0), rules.ranked_moves(1)], rules: rules.clone() }
    }

    /// Where a walk of `steps` stands as it begins on `cell`.
    pub(crate) fn origin(rules: &Rules, cell: Cell, steps: u64) -> Position {
        Position { cell, memory: rules.heading.map_or(0, |last| u32::from(last) + 1), left: steps }
    }

    /// The direction of the step onto `at`, under the no-U-turn rule.
    #[inline]
    fn heading(at: Position) -> Option<Direction> {
        (at.memory as Direction).checked_sub(1)
    }

    /// The same, for the four moves.
    pub(crate) fn last_move(at: Position) -> Option<Move> {
        Stepper::heading(at).map(|direction| Move::ALL[usize::from(direction)])
    }

    #[inline]
    pub(crate) fn choices(&self) -> usize {
        self.moves[0].len()
    }

    /// The move of this rank and where it leads, if the rules allow it.
    #[inline(always)]
    pub(crate) fn step(&self, from: Position, rank: usize) -> Option<(Jump, Position)> {
        let rules = &self.rules;
        let (direction, jump) = self.moves[rules.moves.table_at(from.cell)][rank];
        let cell = rules.follow(from.cell, jump).ok()?;
        let before = State { heading: Stepper::heading(from), ..State::default() };
        let state = rules.step(before, direction, cell, rules, |_| None).ok()?;
        let memory = if rules.rule == Rule::Free { 0 } else { u32::from(direction) + 1 };
        let to = Position { cell, memory, left: from.left - 1 };
        (state.stop.is_none() || to.left == 0).then_some((jump, to))
    }

    /// Whether a free walk has spare steps and no cell to bounce them away on.
    ///
    /// That can be so only after its first step, since later on it has the cell that it came from.
    #[inline(always)]
    pub(crate) fn is_trapped(&self, at: Position) -> bool {
        self.rules.first_arrival
            && at.left > 1
            && at.left + 1 >= self.rules.lengths.least
            && self.has_no_way_on(at)
    }

    fn has_no_way_on(&self, at: Position) -> bool {
        (0..self.choices()).all(|rank| self.step(at, rank).is_none())
    }
}
