//! Fast counts for any moves. They take [`Unconstrained`] rules, and nothing else.
//!
//! Where revisits are allowed, the [`stencil`] serves every board and [`power`] the plane.
//! Self-avoiding walks on the plane are counted by [`halves`].

pub(super) mod halves;
pub(super) mod power;
pub(super) mod stencil;

use std::ops::Deref;

use super::rules::{Rule, Rules};
use crate::grid::{Ground, Move, Rect};

/// Which walks are counted together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Grouping {
    Total,
    BySteps,
    ByCell,
}

/// Rules with no waypoints, and no bounds on turns or runs.
#[derive(Clone, Copy, Debug)]
pub(super) struct Unconstrained<'a>(&'a Rules);

impl<'a> Unconstrained<'a> {
    pub(super) fn of(rules: &'a Rules) -> Option<Self> {
        rules.is_unconstrained().then_some(Unconstrained(rules))
    }

    /// Whether U-turns are forbidden, if that is all that the rule forbids and each move has one.
    fn forbids_u_turns(self) -> Option<bool> {
        match self.rule {
            Rule::Free => Some(false),
            Rule::NoUTurn => self.moves.is_symmetric().then_some(true),
            Rule::SelfAvoiding | Rule::NoTouching | Rule::NoTouchingCorners => None,
        }
    }

    /// Whether walks may end anywhere, and none can meet a wall or an edge.
    fn are_unbounded(self) -> bool {
        let has_room = |way: Move| {
            let needed = u128::from(self.lengths.most) * u128::from(self.moves.stride(way));
            let whole = Rect::whole(&self.board);
            self.starts.iter().all(|&start| whole.room(start, way) as u128 >= needed)
        };
        self.ends().is_empty()
            && match self.board.ground() {
                Ground::Plane => true,
                Ground::Box(_) => Move::ALL.into_iter().all(has_room),
                Ground::Map(_) => false,
            }
    }
}

impl Deref for Unconstrained<'_> {
    type Target = Rules;

    fn deref(&self) -> &Rules {
        self.0
    }
}
