//! Divides a question by its starts or its lengths.

use crate::{
    notation::Walk,
    walks::{
        ground::{Graph, facts},
        rules::{Demands, Rule, Rules},
    },
};

/// Storing fewer cells than this costs next to nothing.
const SMALL_WINDOW: f64 = 1024.0;
/// Starts are far apart if a window round them all is this many times their own together.
const SPARSE: f64 = 16.0;

/// The parts are in the order of a list.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Split {
    Lengths,
    Starts,
}

impl Split {
    /// The number of parts, but for lengths at the top that the board has no cells for.
    pub(super) fn len(self, rules: &Rules) -> u64 {
        match self {
            Split::Lengths => facts::possible_lengths(rules)
                .map_or(0, |lengths| lengths.most - rules.lengths.least + 1),
            Split::Starts => rules.starts.len() as u64,
        }
    }

    pub(super) fn part(self, rules: &Rules, place: u64) -> Rules {
        match self {
            Split::Lengths => rules.with_lengths(rules.lengths.least + place),
            Split::Starts => rules.starting_on(rules.starts[place as usize]),
        }
    }

    /// The part that a valid walk is in.
    pub(super) fn place_of(self, rules: &Rules, walk: &Walk) -> u64 {
        match self {
            Split::Lengths => walk.steps() - rules.lengths.least,
            Split::Starts => {
                rules.starts.partition_point(|&start| Some(start) < walk.start()) as u64
            }
        }
    }
}

/// Whether a window round all the starts would be mostly empty.
pub(super) fn are_far_apart(rules: &Rules) -> bool {
    let each = || Graph::window(&rules.starting_on(rules.start())).area().max(SMALL_WINDOW);
    rules.starts.len() > 1
        && Graph::window(rules).area() > SPARSE * each() * rules.starts.len() as f64
}

/// Whether each start and length alone has a method that stores no cells.
pub(super) fn has_open_parts(rules: &Rules) -> bool {
    !rules.ask_for(Demands::WALLS) && has_plain_parts(rules)
}

/// Whether each start and length alone has the methods for four moves and no constraint.
pub(super) fn has_plain_parts(rules: &Rules) -> bool {
    let parts = Demands::STARTS | Demands::LENGTHS;
    let plain = Demands::of_rule(Rule::SelfAvoiding)
        | Demands::WALLS
        | Demands::FIRST_ARRIVAL
        | Demands::ONLY_END;
    (parts | plain).contains(rules.demands())
}
