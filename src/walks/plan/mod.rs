//! The one table from a question to its method.
//!
//! [`Method::all`] lists the methods that can serve some rules, best first. Each verb is then an
//! exhaustive match on the first: in [`finding`], [`landings`], [`counting`] and [`listing`]. Methods
//! help each other only through here, by questions about parts or relaxations of the rules.

mod counting;
mod explain;
mod finding;
mod frontier;
mod landings;
mod legs;
mod listing;
mod longest;
mod search;
mod shortcuts;
#[cfg(test)]
mod tests;

pub(super) use counting::{count, count_by_cell, count_by_steps};
pub(super) use explain::explain;
pub(super) use finding::{shortest, varied};
pub(super) use landings::{Landings, reach};
pub(super) use listing::{list, number_of, sample};
pub(super) use longest::longest;

use super::{
    general::{self, Graph},
    rules::Rules,
    square::{BasicRule, Task},
};
use crate::grid::Ground;

/// Past this many starts, one table of a map costs less than a search from each.
const FEW_STARTS: usize = 32;

#[derive(Clone, Debug)]
enum Method {
    /// The fast paths for four moves, where revisits are allowed.
    SquareWalks(Task),
    /// The fast paths for four moves and self-avoiding walks.
    SquarePaths(Task),
    /// The frontier method, where the board is narrow enough. It shares the work with the next method.
    Frontier,
    /// Constraint propagation, for a walk through every cell that has waypoints.
    Propagation,
    /// The same question for each start alone.
    EachStart,
    /// The same question for each length alone.
    EachLength,
    /// The general method where revisits are allowed.
    Tables,
    /// The general method where they are not.
    Search,
}

impl Method {
    #[cfg(test)]
    const KINDS: usize = 8;

    /// The methods that can serve `rules`, best first. The last is the general one.
    fn all(rules: &Rules) -> impl Iterator<Item = Method> {
        let rows: [fn(&Rules) -> Option<Method>; 6] = [
            |rules| {
                Task::of(rules).map(|task| match task.rule {
                    BasicRule::Free | BasicRule::NoUTurn => Method::SquareWalks(task),
                    BasicRule::SelfAvoiding => Method::SquarePaths(task),
                })
            },
            |rules| {
                (general::frontier::serves(rules) && !are_far_apart(rules))
                    .then_some(Method::Frontier)
            },
            |rules| general::propagation::serves(rules).then_some(Method::Propagation),
            |rules| {
                (rules.starts.len() > 1 && is_best_by_start(rules)).then_some(Method::EachStart)
            },
            |rules| {
                (rules.lengths.exact().is_none()
                    && rules.starts.len() == 1
                    && has_square_parts(rules))
                .then_some(Method::EachLength)
            },
            |rules| Some(Method::general(rules)),
        ];
        rows.into_iter().filter_map(|row| row(rules))
    }

    fn of(rules: &Rules) -> Method {
        Method::all(rules).next().unwrap_or_else(|| Method::general(rules))
    }

    fn general(rules: &Rules) -> Method {
        if rules.rule.forbids_revisits() { Method::Search } else { Method::Tables }
    }
}

/// Whether the fast paths would serve each start and length alone.
fn has_square_parts(rules: &Rules) -> bool {
    Task::of(&from_start(rules, 0).with_lengths(rules.lengths.least)).is_some()
}

fn has_walls(rules: &Rules) -> bool {
    matches!(rules.board.ground(), Ground::Map(_))
}

fn is_best_by_start(rules: &Rules) -> bool {
    let is_cheap =
        rules.rule.forbids_revisits() || rules.starts.len() <= FEW_STARTS || !has_walls(rules);
    is_cheap && has_square_parts(rules) || are_far_apart(rules)
}

/// Whether a window round all the starts would be mostly empty.
fn are_far_apart(rules: &Rules) -> bool {
    if rules.starts.len() == 1 {
        return false;
    }
    let each = Graph::window(&from_start(rules, 0)).area().max(1024.0);
    Graph::window(rules).area() > 16.0 * each * rules.starts.len() as f64
}

/// The same rules, with only the start at `place`.
fn from_start(rules: &Rules, place: usize) -> Rules {
    let Rules { board, moves, goals, waypoints, pins, .. } = rules;
    Rules {
        starts: [rules.starts[place]].into(),
        board: board.clone(),
        moves: moves.clone(),
        goals: goals.clone(),
        waypoints: waypoints.clone(),
        pins: pins.clone(),
        ..*rules
    }
}

fn each_start(rules: &Rules) -> impl Iterator<Item = Rules> {
    (0..rules.starts.len()).map(|place| from_start(rules, place))
}

/// `rules` without the lengths that the board has no cells for, or `None` if that is all of them.
fn within_board(rules: &Rules) -> Option<Rules> {
    let area = rules.board.size().map(|size| size.rows().saturating_mul(size.cols()));
    let most =
        area.filter(|_| rules.rule.forbids_revisits()).unwrap_or(u64::MAX).min(rules.lengths.most);
    (rules.lengths.least <= most).then(|| rules.with_lengths(rules.lengths.least..=most))
}
