//! The lengths that a budget implies, or moves that never lead back. It takes arithmetic alone.

use crate::{
    grid::{Cell, Rect, StepCosts},
    numbers::Span,
    walks::rules::{Budget, Rules},
};

const NONE: Span = Span { least: 1, most: 0 };

/// A range that holds the length of every valid walk, whatever lengths the rules ask for.
pub(crate) fn lengths(rules: &Rules) -> Span {
    by_budget(rules).and(by_moves(rules).unwrap_or_default())
}

/// Rules with the same walks, which ask only for lengths that they can have.
pub(crate) fn narrowed(mut rules: Rules) -> Rules {
    let StepCosts { lightest, heaviest, .. } = rules.board.step_costs();
    rules.lengths = rules.lengths.and(lengths(&rules));
    if lightest == heaviest {
        // Where all cells weigh alike, the length says it all.
        rules.budget = Budget::default();
    }
    rules
}

/// Whether `totals` holds a multiple of `divisor`.
pub(crate) fn has_multiple(totals: Span, divisor: u64) -> bool {
    totals.least <= totals.most.checked_rem(divisor).map_or(0, |spare| totals.most - spare)
}

fn by_budget(rules: &Rules) -> Span {
    if !rules.budget.is_set() {
        return Span::ANY;
    }
    let StepCosts { lightest, heaviest, divisor } = rules.board.step_costs();
    let costs =
        rules.starts.iter().filter_map(|&start| rules.budget.for_start(rules.board.weight(start)));
    let steps = costs.filter(|&costs| has_multiple(costs, divisor)).map(|costs| Span {
        least: costs.least.div_ceil(heaviest.max(1)),
        most: costs.most().and_then(|most| most.checked_div(lightest)).unwrap_or(u64::MAX),
    });
    steps
        .reduce(|a, b| Span { least: a.least.min(b.least), most: a.most.max(b.most) })
        .unwrap_or(NONE)
}

/// Where each move climbs a slope, a finite board has room for only so many.
fn by_moves(rules: &Rules) -> Option<Span> {
    let [a, b] = rules.board.size().and(rules.moves.uphill())?.map(i128::from);
    let heights = |cells: &[Cell]| {
        let heights =
            cells.iter().map(|cell| a * i128::from(cell.row()) + b * i128::from(cell.col()));
        heights.clone().min().zip(heights.max())
    };
    let Rect { first, last } = Rect::whole(&rules.board);
    let corners =
        [first, last, Cell::new(first.row(), last.col()), Cell::new(last.row(), first.col())];
    let gains = Vec::from_iter(rules.moves.all_jumps().map(|jump| Cell::default().jump(jump)));
    let (starts, ends, gains) =
        (heights(&rules.starts)?, heights(rules.ends()).or(heights(&corners))?, heights(&gains)?);
    let steps = |climb: i128, gain: i128| (climb / gain).clamp(0, (u64::MAX - 1).into()) as u64;
    Some(Span { least: steps(ends.0 - starts.1, gains.1), most: steps(ends.1 - starts.0, gains.0) })
}
