//! One state and one step function.

use super::{model::Rules, rule::Rule, verdict::Breach};
use crate::{
    grid::{Cell, Direction, Jump, Moves, Rect},
    numbers::Span,
};

/// The fewest steps in a loop, under a rule that forbids revisits.
pub(crate) const SHORTEST_LOOP: u64 = 3;

/// The cells as a method stores them. [`Rules`] is the terrain that stores nothing.
pub(crate) trait Terrain {
    type Site: Copy;

    fn cell(&self, site: Self::Site) -> Cell;

    fn is_goal(&self, site: Self::Site) -> bool;

    /// The sites that are one legal move from `site`, either way round, whatever the arrows say.
    fn adjacent(&self, site: Self::Site) -> impl Iterator<Item = Self::Site>;

    /// The sites that share only a corner with `site`.
    fn diagonal(&self, site: Self::Site) -> impl Iterator<Item = Self::Site>;

    /// The sites within so many rows and columns of `site`, whatever stands between.
    fn around(&self, site: Self::Site, radius: u8) -> impl Iterator<Item = Self::Site>;
}

/// What the rules remember of a walk, besides the cells that it has been on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct State {
    pub(crate) taken: u64,
    pub(crate) heading: Option<Direction>,
    pub(crate) turns: u64,
    /// The steps since the last turn.
    pub(crate) run: u64,
    /// How many of the waypoints it has passed.
    pub(crate) passed: usize,
    /// What the rest of the walk may cost.
    pub(crate) to_spend: Span,
    /// Whether it may end on its start.
    pub(crate) may_loop: bool,
    /// What it would break by going on from here.
    pub(crate) stop: Option<Breach>,
    pub(crate) closing: Option<Closing>,
    /// Once it is back in the margin, the most cells that it has left, this one included. Else 0.
    pub(crate) last_cells: u16,
}

/// A walk has touched its own beginning, which is allowed only as it closes into a loop.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Closing {
    /// It must be back on its start within so many steps, at least 1.
    pub(crate) within: u8,
    pub(crate) or_else: Breach,
}

impl Rules {
    /// The state of a walk that begins on `start`, which is one of the starts.
    pub(crate) fn begin(&self, start: Cell) -> Result<State, Breach> {
        let may_loop = self.rule.forbids_revisits() && self.allows_loops && self.is_goal(start);
        let to_spend = self.budget.for_start(self.board.weight(start)).ok_or(Breach::OverBudget)?;
        self.visit(State { may_loop, to_spend, heading: self.heading, ..State::default() }, start)
    }

    /// Where `jump`, one of the moves, leads from the open cell `from`.
    #[inline(always)]
    pub(crate) fn follow(&self, from: Cell, jump: Jump) -> Result<Cell, Breach> {
        match self.board.arrow(from) {
            Some(way) if jump != way.into() => Err(Breach::AgainstArrow),
            _ => self.neighbour(from, jump),
        }
    }

    /// [`Rules::follow`], but for the arrows.
    #[inline(always)]
    pub(crate) fn neighbour(&self, from: Cell, jump: Jump) -> Result<Cell, Breach> {
        let (board, to) = (&self.board, from.jump(jump));
        let beside = [Cell::new(from.row(), to.col()), Cell::new(to.row(), from.col())];
        if !board.is_open(to) {
            Err(if board.contains(to) { Breach::Wall } else { Breach::OffBoard })
        } else if board.has_thin_wall(from, jump) {
            Err(Breach::ThinWall)
        } else if self.moves.needs_open_corners() && beside.iter().any(|&cell| !board.is_open(cell))
        {
            Err(Breach::CutsCorner)
        } else {
            Ok(to)
        }
    }

    /// The state after a step in `direction`, which [`Rules::follow`] has led to `to`.
    ///
    /// `visited` gives the step after which the walk was on a site. It is asked only under a rule
    /// that forbids revisits, and need be exact only within [`Rules::neighbourly_steps`] of either end.
    #[inline(always)]
    pub(crate) fn step<T: Terrain>(
        &self,
        from: State,
        direction: Direction,
        to: T::Site,
        terrain: &T,
        visited: impl Fn(T::Site) -> Option<u64>,
    ) -> Result<State, Breach> {
        if let Some(breach) = from.stop {
            return Err(breach);
        }
        let mut state = State { taken: from.taken + 1, heading: Some(direction), ..from };
        if state.taken > self.lengths.most {
            return Err(Breach::TooLong);
        }
        match self.rule {
            Rule::Free => {}
            Rule::NoUTurn => {
                if from.heading.is_some_and(|last| self.moves.undoes(last, direction)) {
                    return Err(Breach::UTurn);
                }
            }
            Rule::SelfAvoiding | Rule::NoTouching | Rule::NoTouchingCorners => match visited(to) {
                None => self.keep_apart(&mut state, to, terrain, visited)?,
                Some(0) if from.may_loop && state.taken >= SHORTEST_LOOP => {
                    (state.stop, state.closing) = (Some(Breach::Revisit), None);
                }
                Some(_) => return Err(Breach::Revisit),
            },
        }
        if self.first_arrival && terrain.is_goal(to) {
            state.stop.get_or_insert(Breach::EarlyArrival);
        }
        if self.margin > 0 {
            self.mind_margin(&mut state, terrain.cell(to));
        }
        if from.to_spend != Span::ANY {
            let weight = self.board.weight(terrain.cell(to));
            state.to_spend = from.to_spend.less(weight).ok_or(Breach::OverBudget)?;
        }
        let is_turn = from.heading.is_some_and(|last| last != direction);
        state.turns += u64::from(is_turn);
        state.run = if is_turn { 1 } else { from.run + 1 };
        if state.turns > self.turns.most {
            Err(Breach::TooManyTurns)
        } else if is_turn & (from.run < self.straight.least) {
            Err(Breach::RunTooShort)
        } else if state.run > self.straight.most {
            Err(Breach::RunTooLong)
        } else if self.waypoints.is_empty() && self.pins.is_empty() {
            Ok(state)
        } else {
            self.visit(state, terrain.cell(to))
        }
    }

    /// Holds a fresh site against the earlier ones that it touches.
    #[inline(always)]
    fn keep_apart<T: Terrain>(
        &self,
        state: &mut State,
        site: T::Site,
        terrain: &T,
        visited: impl Fn(T::Site) -> Option<u64>,
    ) -> Result<(), Breach> {
        match &mut state.closing {
            Some(Closing { within: 1, or_else }) => return Err(*or_else),
            Some(Closing { within, .. }) => *within -= 1,
            None => {}
        }
        // Two sites may touch if they are at most `apart` steps apart, either way round a loop.
        let mut touch = |other: T::Site, apart: u64, breach: Breach| match visited(other) {
            Some(earlier) if state.taken - earlier > apart => {
                if !state.may_loop || earlier >= apart {
                    return Err(breach);
                }
                let closing = Closing { within: (apart - earlier) as u8, or_else: breach };
                let sooner = state.closing.filter(|other| other.within <= closing.within);
                state.closing = sooner.or(Some(closing));
                Ok(())
            }
            _ => Ok(()),
        };
        if self.rule.forbids_touching() {
            terrain.adjacent(site).try_for_each(|other| touch(other, 1, Breach::Touch))?;
        }
        if self.rule == Rule::NoTouchingCorners {
            terrain.diagonal(site).try_for_each(|other| touch(other, 2, Breach::CornerTouch))?;
            if self.gap > 0 {
                let mut near = terrain.around(site, self.gap);
                near.try_for_each(|other| touch(other, self.neighbourly_steps(), Breach::Gap))?;
            }
        }
        Ok(())
    }

    /// Counts down a walk's last cells, from the first in the margin that is too late for its start.
    fn mind_margin(&self, state: &mut State, cell: Cell) {
        if state.last_cells > 0 {
            state.last_cells -= 1;
        } else if state.taken >= self.margin.into() && self.is_in_margin(cell) {
            state.last_cells = self.margin;
        }
        if state.last_cells == 1 {
            state.stop.get_or_insert(Breach::Margin);
        }
    }

    /// Holds the cell that the walk has come to against the waypoints.
    fn visit(&self, mut state: State, cell: Cell) -> Result<State, Breach> {
        state.passed += usize::from(self.waypoints.get(state.passed) == Some(&cell));
        match self.next_pin(state.taken) {
            Some(pin) if pin.step == state.taken && pin.cell != cell => Err(Breach::OffSchedule),
            _ => Ok(state),
        }
    }

    /// Accepts a walk that stops on `site`, or names the rule that it breaks by stopping there.
    #[inline]
    pub(crate) fn finish<T: Terrain>(
        &self,
        state: State,
        site: T::Site,
        terrain: &T,
    ) -> Result<(), Breach> {
        if state.taken < self.lengths.least {
            return Err(Breach::TooShort);
        }
        self.finish_at_any_length(state, site, terrain)
    }

    /// [`Rules::finish`], for a method that keeps track of the length itself.
    #[inline]
    pub(crate) fn finish_at_any_length<T: Terrain>(
        &self,
        state: State,
        site: T::Site,
        terrain: &T,
    ) -> Result<(), Breach> {
        if !self.may_end(site, terrain) {
            Err(Breach::NotAGoal)
        } else if let Some(closing) = state.closing {
            Err(closing.or_else)
        } else if state.passed < self.waypoints.len() || state.taken < self.last_pinned_step() {
            Err(Breach::MissedWaypoint)
        } else if state.to_spend.least > 0 {
            Err(Breach::UnderBudget)
        } else if state.turns < self.turns.least {
            Err(Breach::TooFewTurns)
        } else if state.heading.is_some() && state.run < self.straight.least {
            Err(Breach::RunTooShort)
        } else {
            Ok(())
        }
    }

    /// Whether any walk may end on `site`.
    #[inline]
    pub(crate) fn may_end<T: Terrain>(&self, site: T::Site, terrain: &T) -> bool {
        (self.goals.is_empty() || terrain.is_goal(site))
            && self.only_end.is_none_or(|end| end == terrain.cell(site))
    }

    /// `state` without its length, and without all else that cannot change the walk's future.
    pub(crate) fn essence(&self, state: State) -> State {
        // A count matters up to its top. Where no walk can pass that, it matters up to its bottom.
        let cap = |span: Span| if span.most < self.lengths.most { span.most } else { span.least };
        let (turns, run) = (state.turns.min(cap(self.turns)), state.run.min(cap(self.straight)));
        let minds_turns = self.turns.most < self.lengths.most || turns < self.turns.least;
        let minds_runs = self.straight.most < self.lengths.most || self.straight.least > 1;
        let minds_heading = self.rule != Rule::Free || minds_turns || minds_runs;
        State {
            taken: state
                .taken
                .min(self.last_pinned_step().max(self.margin.saturating_sub(1).into())),
            heading: state.heading.filter(|_| minds_heading),
            turns,
            run: if minds_runs { run } else { self.straight.least.min(state.run) },
            ..state
        }
    }
}

impl Terrain for Rules {
    type Site = Cell;

    #[inline]
    fn cell(&self, cell: Cell) -> Cell {
        cell
    }

    #[inline]
    fn is_goal(&self, cell: Cell) -> bool {
        self.goals.binary_search(&cell).is_ok()
    }

    fn adjacent(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let jumps = self.moves.jumps_at(cell);
        let onward = jumps.iter().filter_map(move |&jump| self.neighbour(cell, jump).ok());
        // A move that has its opposite is legal both ways or neither.
        let one_way = jumps.iter().take(if self.moves.is_symmetric() { 0 } else { jumps.len() });
        onward.chain(one_way.map(move |jump| cell.jump(jump.opposite())))
    }

    fn diagonal(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        Moves::DIAGONALS.into_iter().map(move |jump| cell.jump(jump))
    }

    fn around(&self, cell: Cell, radius: u8) -> impl Iterator<Item = Cell> {
        Rect::of(cell).widened(radius.into()).cells()
    }
}
