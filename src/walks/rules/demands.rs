//! What rules ask for, by name, and the looser rules that ask for less.

use super::{budget::Budget, model::Rules, rule::Rule};
use crate::{
    grid::{Ground, Moves},
    numbers::Span,
};

bitflags::bitflags! {
    /// All that sets some rules apart from the plainest: free walks of four moves and one length, from
    /// one start, on ground with no walls.
    ///
    /// A method lists what it serves, and a relaxation what it keeps. So a new flag is refused by the
    /// one and dropped by the other, until it is added to their lists.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) struct Demands: u32 {
        const WALLS = 1;
        const THIN_WALLS = 1 << 1;
        const OTHER_MOVES = 1 << 2;
        /// Some move lacks its opposite.
        const ONE_WAY_MOVES = 1 << 3;
        /// More than one start.
        const STARTS = 1 << 4;
        /// More than one length.
        const LENGTHS = 1 << 5;
        const FIRST_ARRIVAL = 1 << 6;
        const ONLY_END = 1 << 7;
        const HEADING = 1 << 8;
        const WAYPOINTS = 1 << 9;
        const PINS = 1 << 10;
        const TURNS = 1 << 11;
        const STRAIGHT = 1 << 12;
        const NO_U_TURN = 1 << 13;
        const NO_REVISITS = 1 << 14;
        const NO_TOUCHING = 1 << 15;
        const NO_CORNER_TOUCHING = 1 << 16;
        const MARGIN = 1 << 24;
        const GAP = 1 << 25;
        /// A cost or a sum.
        const BUDGET = 1 << 26;
        /// One-way cells. Like walls, they are part of the ground, which every relaxation keeps.
        const ARROWS = 1 << 27;
    }
}

impl Demands {
    /// All of `parts` together.
    pub(crate) const fn of(parts: &[Demands]) -> Demands {
        match parts {
            [] => Demands::empty(),
            [first, rest @ ..] => first.union(Demands::of(rest)),
        }
    }

    /// Each rule asks for all that the looser ones do.
    pub(crate) const fn of_rule(rule: Rule) -> Demands {
        match rule {
            Rule::Free => Demands::empty(),
            Rule::NoUTurn => Demands::NO_U_TURN,
            Rule::SelfAvoiding => Demands::NO_REVISITS.union(Demands::of_rule(Rule::NoUTurn)),
            Rule::NoTouching => Demands::NO_TOUCHING.union(Demands::of_rule(Rule::SelfAvoiding)),
            Rule::NoTouchingCorners => {
                Demands::NO_CORNER_TOUCHING.union(Demands::of_rule(Rule::NoTouching))
            }
        }
    }
}

impl Rules {
    /// Takes constant time.
    pub(crate) fn demands(&self) -> Demands {
        // No field is left out, so a new constraint does not compile until it is named here.
        let Rules {
            board,
            moves,
            rule,
            starts,
            heading,
            only_end,
            first_arrival,
            waypoints,
            pins,
            lengths,
            turns,
            straight,
            margin,
            gap,
            budget,
            goals: _,
            allows_loops: _,
            order: _,
        } = self;
        let has_other_moves = *moves != Moves::FOUR;
        let mut demands = Demands::of_rule(*rule);
        demands.set(Demands::WALLS, matches!(board.ground(), Ground::Map(_)));
        demands.set(Demands::THIN_WALLS, board.has_thin_walls());
        demands.set(Demands::ARROWS, board.has_arrows());
        demands.set(Demands::BUDGET, budget.is_set());
        demands.set(Demands::OTHER_MOVES, has_other_moves);
        demands.set(Demands::ONE_WAY_MOVES, has_other_moves && !moves.is_symmetric());
        demands.set(Demands::STARTS, starts.len() > 1);
        demands.set(Demands::LENGTHS, lengths.exact().is_none());
        demands.set(Demands::FIRST_ARRIVAL, *first_arrival);
        demands.set(Demands::ONLY_END, only_end.is_some());
        demands.set(Demands::HEADING, heading.is_some());
        demands.set(Demands::WAYPOINTS, !waypoints.is_empty());
        demands.set(Demands::PINS, !pins.is_empty());
        demands.set(Demands::TURNS, *turns != Span::ANY);
        demands.set(Demands::STRAIGHT, *straight != Span::ANY);
        demands.set(Demands::MARGIN, *margin > 0);
        demands.set(Demands::GAP, *gap > 0 && *rule == Rule::NoTouchingCorners);
        demands
    }

    /// Whether they make any of these `demands`.
    pub(crate) fn ask_for(&self, demands: Demands) -> bool {
        self.demands().intersects(demands)
    }

    /// Whether each step that [`Rules::follow`] allows, it also allows the other way.
    pub(crate) fn are_reversible(&self) -> bool {
        !self.ask_for(Demands::ONE_WAY_MOVES | Demands::ARROWS)
    }

    /// Looser rules: the same board, moves, starts, ends and lengths, and of the rest only what is `kept`.
    pub(crate) fn keeping(&self, kept: Demands) -> Rules {
        fn keep<T: Clone>(kept: Demands, demand: Demands, own: &T, loose: T) -> T {
            if kept.contains(demand) { own.clone() } else { loose }
        }
        let is_kept = |rule: &Rule| (kept & self.demands()).contains(Demands::of_rule(*rule));
        Rules {
            board: self.board.clone(),
            moves: self.moves.clone(),
            starts: self.starts.clone(),
            goals: keep(kept, Demands::FIRST_ARRIVAL, &self.goals, self.ends().into()),
            only_end: keep(kept, Demands::FIRST_ARRIVAL, &self.only_end, None),
            first_arrival: keep(kept, Demands::FIRST_ARRIVAL, &self.first_arrival, false),
            allows_loops: self.allows_loops,
            lengths: self.lengths,
            order: self.order,
            rule: Rule::ALL.into_iter().rfind(is_kept).unwrap_or_default(),
            heading: keep(kept, Demands::HEADING, &self.heading, None),
            waypoints: keep(kept, Demands::WAYPOINTS, &self.waypoints, Vec::new()),
            pins: keep(kept, Demands::PINS, &self.pins, Vec::new()),
            budget: keep(kept, Demands::BUDGET, &self.budget, Budget::default()),
            turns: keep(kept, Demands::TURNS, &self.turns, Span::ANY),
            straight: keep(kept, Demands::STRAIGHT, &self.straight, Span::ANY),
            margin: keep(kept, Demands::MARGIN, &self.margin, 0),
            gap: keep(kept, Demands::GAP, &self.gap, 0),
        }
    }
}
