//! The few numbers that a closed form depends on.

use crate::{
    grid::{Cell, Rect, Size},
    numbers::binomial_bits,
    walks::{
        ground::{Graph, facts},
        rules::{Rule, Rules},
    },
};

/// At least the binary logarithm of 3.
const BITS_A_STEP_WITHOUT_U_TURN: f64 = 1.585;

pub(super) struct Extent {
    pub(super) start: Cell,
    /// The most in a walk.
    pub(super) steps: u64,
    /// That of the box, unless no walk can meet its edges.
    pub(super) size: Option<Size>,
    /// Holds every valid walk.
    pub(super) bounds: Rect,
    /// The ends that distance and colour do not rule out. With none, a walk may end anywhere.
    pub(super) goals: Vec<Cell>,
    /// At least the binary digits in the number of walks.
    pub(super) most_bits: f64,
}

impl Extent {
    /// Takes time linear in the goals. If there are any, one must be in reach.
    pub(super) fn of(rules: &Rules) -> Extent {
        let (start, steps, goals) =
            (rules.start(), rules.steps(), Vec::from_iter(facts::ends_in_reach(rules)));
        let is_roomy = Rect::of(start).widened(steps).fits(&rules.board) || facts::is_tight(rules);
        let bits_a_step = if rules.rule == Rule::Free { 2.0 } else { BITS_A_STEP_WITHOUT_U_TURN };
        // No board has more walks than the plane, where those to a goal are a product of two binomials.
        let on_the_plane = |goal: &Cell| {
            let (rows, cols) = (goal.row().abs_diff(start.row()), goal.col().abs_diff(start.col()));
            let bits = |gain| binomial_bits(steps, (steps - gain) / 2);
            // There are fewer than 2^64 goals to add up.
            bits(rows + cols) + bits(rows.abs_diff(cols)) + 64.0
        };
        let to_goals = goals.iter().map(on_the_plane).reduce(f64::max).unwrap_or(f64::INFINITY);
        Extent {
            start,
            steps,
            size: rules.board.size().filter(|_| !is_roomy),
            bounds: Graph::window(rules),
            goals,
            most_bits: to_goals.min(2.0 + steps as f64 * bits_a_step),
        }
    }
}
