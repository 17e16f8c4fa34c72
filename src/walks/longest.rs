//! The outcome of a search for the longest walk.

use crate::{limits::Undecided, notation::Walk};

/// The longest walk that was found, and what is proven of it. See
/// [`Query::longest`](crate::Query::longest).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Longest {
    pub(crate) walk: Walk,
    pub(crate) bound: u64,
    pub(crate) stopped: Option<Undecided>,
}

impl Longest {
    /// The walk.
    pub fn walk(&self) -> &Walk {
        &self.walk
    }

    /// The walk, without a copy.
    pub fn into_walk(self) -> Walk {
        self.walk
    }

    /// No valid walk has more steps. These are the walk's own, unless a limit stopped the proof.
    pub fn bound(&self) -> u64 {
        self.bound
    }

    /// The limit that stopped the proof, if one did.
    pub fn stopped(&self) -> Option<&Undecided> {
        self.stopped.as_ref()
    }
}
