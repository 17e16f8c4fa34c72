//! The questions that the fast paths can serve.

use crate::{
    grid::{Board, Cell, Ground, Map, Move, Moves, Rect},
    limits::{Fault, MAX_CELLS, Meter, Result},
    notation::Order,
    numbers::Span,
    walks::rules::{Rule, Rules},
};

/// The fewest steps in a self-avoiding loop of four moves.
pub(crate) const SHORTEST_LOOP: u64 = 4;

/// Rules with four moves, one start, one length and nothing more to keep.
///
/// Outside this folder only [`Task::of`] makes one, so no fast path meets a constraint that it would
/// ignore. The start and the goals are open cells, and the goals are sorted and distinct.
#[derive(Clone, Debug)]
pub(crate) struct Task {
    pub(super) board: Board,
    pub(super) start: Cell,
    /// With none, the walk may end anywhere.
    pub(super) goals: Vec<Cell>,
    pub(super) steps: u64,
    pub(crate) rule: BasicRule,
    pub(super) first_arrival: bool,
    pub(super) order: Order,
}

/// The rules of movement that have fast paths.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BasicRule {
    Free,
    NoUTurn,
    SelfAvoiding,
}

impl BasicRule {
    /// Whether `next` may follow `last`, as far as those two moves alone can tell.
    #[inline]
    pub(super) fn allows_turn(self, last: Option<Move>, next: Move) -> bool {
        self == BasicRule::Free || last != Some(next.opposite())
    }
}

/// Where a walk stands after some of its steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Position {
    pub(crate) cell: Cell,
    pub(crate) last: Option<Move>,
    pub(crate) taken: u64,
}

impl Task {
    /// The task with the same walks as `rules`, if there is one.
    pub(crate) fn of(rules: &Rules) -> Option<Task> {
        // No field is left out, so a new constraint does not compile until it is dealt with here.
        let Rules {
            board,
            moves,
            rule,
            starts,
            goals,
            only_end,
            first_arrival,
            allows_loops,
            waypoints,
            pins,
            lengths,
            turns,
            straight,
            order,
        } = rules;
        let rule = match rule {
            Rule::Free => BasicRule::Free,
            Rule::NoUTurn => BasicRule::NoUTurn,
            Rule::SelfAvoiding => BasicRule::SelfAvoiding,
            Rule::NoTouching | Rule::NoTouchingCorners => return None,
        };
        let (&[start], Some(steps)) = (&starts[..], lengths.exact()) else { return None };
        let is_plain = *moves == Moves::FOUR && !board.has_thin_walls() && only_end.is_none();
        if !is_plain
            || !waypoints.is_empty()
            || !pins.is_empty()
            || [*turns, *straight] != [Span::ANY; 2]
        {
            return None;
        }
        let mut goals = goals.to_vec();
        if rule == BasicRule::SelfAvoiding && !allows_loops && steps > 0 {
            if goals == [start] {
                return None;
            }
            goals.retain(|&goal| goal != start);
        }
        Some(Task {
            board: board.clone(),
            start,
            goals,
            steps,
            rule,
            first_arrival: *first_arrival,
            order: *order,
        })
    }

    /// The rules with the same walks, for a general method.
    pub(crate) fn rules(&self) -> Rules {
        Rules {
            board: self.board.clone(),
            moves: Moves::FOUR,
            rule: match self.rule {
                BasicRule::Free => Rule::Free,
                BasicRule::NoUTurn => Rule::NoUTurn,
                BasicRule::SelfAvoiding => Rule::SelfAvoiding,
            },
            starts: [self.start].into(),
            goals: self.goals[..].into(),
            only_end: None,
            first_arrival: self.first_arrival,
            allows_loops: true,
            waypoints: Vec::new(),
            pins: Vec::new(),
            lengths: self.steps.into(),
            turns: Span::ANY,
            straight: Span::ANY,
            order: self.order,
        }
    }

    /// The task with the same walks that is easiest to count.
    ///
    /// With no step to spare every walk is a shortest one, which keeps any rule and stays in any box.
    pub(crate) fn without_redundant_rules(self) -> Task {
        let has_spare =
            |&goal: &Cell| self.start.spare_steps(goal, self.steps).is_some_and(|spare| spare > 0);
        if self.goals.is_empty() || self.goals.iter().any(has_spare) {
            return self;
        }
        let board = if matches!(self.board.ground(), Ground::Box(_)) {
            Board::plane()
        } else {
            self.board.clone()
        };
        Task { board, rule: BasicRule::Free, ..self }
    }

    pub(super) fn is_goal(&self, cell: Cell) -> bool {
        self.goals.binary_search(&cell).is_ok()
    }

    /// Whether a walk may end on `cell`.
    pub(super) fn may_end(&self, cell: Cell) -> bool {
        self.goals.is_empty() || self.is_goal(cell)
    }

    /// The open cells that a walk may not be on after any of the steps before its last.
    pub(super) fn barred(&self) -> &[Cell] {
        if self.first_arrival { &self.goals } else { &[] }
    }

    /// Whether a walk may be on `cell` after one of the steps before its last.
    pub(super) fn may_pass(&self, cell: Cell) -> bool {
        self.barred().binary_search(&cell).is_err()
    }

    /// Whether `cell` is near enough, and of the right colour, to end on if nothing is in the way.
    pub(super) fn is_in_reach(&self, cell: Cell) -> bool {
        self.start.spare_steps(cell, self.steps).is_some()
    }

    /// The goals that distance and colour do not rule out.
    pub(super) fn goals_in_reach(&self) -> Vec<Cell> {
        self.goals.iter().copied().filter(|&goal| self.is_in_reach(goal)).collect()
    }

    /// Whether a self-avoiding walk may end on its start.
    pub(super) fn may_loop(&self) -> bool {
        self.steps >= SHORTEST_LOOP && self.is_goal(self.start)
    }

    pub(super) fn origin(&self) -> Position {
        Position { cell: self.start, last: None, taken: 0 }
    }

    /// Takes one step, if the rules allow it. This is [`Rules::step`], cut down to a task's few cases.
    ///
    /// `visited` tells whether the walk has been on a cell. Only the self-avoiding rule asks.
    #[inline(always)]
    pub(super) fn advance(
        &self,
        from: Position,
        step: Move,
        visited: impl FnOnce(Cell) -> bool,
    ) -> Option<Position> {
        let to = Position { cell: from.cell.step(step), last: Some(step), taken: from.taken + 1 };
        let is_last = to.taken == self.steps;
        let closes_loop = || is_last && to.cell == self.start && self.may_loop();
        let is_allowed = to.taken <= self.steps
            && self.board.is_open(to.cell)
            && (self.rule != BasicRule::SelfAvoiding || !visited(to.cell) || closes_loop())
            && self.rule.allows_turn(from.last, step)
            && (is_last || self.may_pass(to.cell));
        is_allowed.then_some(to)
    }

    /// Whether a walk may stop at `end`.
    pub(super) fn is_complete(&self, end: Position) -> bool {
        end.taken == self.steps && self.may_end(end.cell)
    }

    /// A stored map of the board that holds every cell within `radius` steps of the start.
    ///
    /// This lets a method for maps serve every board, at a cost that follows the radius and not the
    /// board. The caller means to hold `bytes_a_cell` for each of its cells.
    pub(super) fn window(&self, radius: u64, bytes_a_cell: f64, meter: &Meter) -> Result<Map> {
        let rect = Rect::around(self.start, radius, &self.board);
        let area = rect.area();
        meter.hold(area * (bytes_a_cell + 1.0))?;
        match self.board.ground() {
            Ground::Map(map) if map.area() as f64 == area => Ok(map.clone()),
            _ if area > 8.0 * MAX_CELLS as f64 => Err(Fault::OutOfRange.error(
                "this needs a method that stores its cells, and more than 2^31 are in reach; use fewer steps or a smaller board",
            )),
            _ => Ok(rect.to_map(|cell| self.board.is_open(cell))),
        }
    }
}
