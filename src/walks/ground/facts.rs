//! Bounds on distance and room that take arithmetic alone, so they hold on boards of any size.

use std::borrow::Cow;

use crate::{
    grid::{Cell, Ground, Jump, Move, Moves, Rect},
    numbers::Span,
    walks::rules::{Demands, Rule, Rules},
};

/// With several starts, up to this many pairs of a start and an end are measured one by one, in a few milliseconds.
const MOST_PAIRS_OF_FOUR_MOVES: usize = 1 << 20;
const MOST_PAIRS: usize = 1 << 12;

/// Weights of a row and a column, whose sum's parity colours cells: as a chessboard, or in stripes.
const COLOURINGS: [[i64; 2]; 3] = [[1, 1], [1, 0], [0, 1]];

/// Whether every step changes colour, so that all walks between two cells have one parity.
pub(crate) fn is_two_coloured(rules: &Rules) -> bool {
    COLOURINGS.iter().any(|&weights| changes(&rules.moves, weights).all(|change| change % 2 != 0))
}

fn changes(moves: &Moves, [a, b]: [i64; 2]) -> impl Iterator<Item = i64> {
    moves.all_jumps().map(move |jump: Jump| a * jump.rows() + b * jump.cols())
}

/// The least of `lengths` that distance and colour allow between two cells, whatever is in the way.
#[inline]
pub(crate) fn first_length(moves: &Moves, from: Cell, to: Cell, lengths: Span) -> Option<u64> {
    let (fewest, is_parity_set) = match *moves == Moves::FOUR {
        true => (from.distance(to), true),
        false => fewest_steps(moves, from, to)?,
    };
    let spare = lengths.least.saturating_sub(fewest);
    Some(fewest + spare + spare % 2 * u64::from(is_parity_set))
        .filter(|&steps| steps <= lengths.most)
}

/// A bound on the steps, and whether every walk has its parity. `None` if no walk joins the cells.
fn fewest_steps(moves: &Moves, from: Cell, to: Cell) -> Option<(u64, bool)> {
    if moves.lead_away(from, to) {
        return None;
    }
    // Each difference is within 4 * 10^18, so their sum fits.
    let gap = |[a, b]: [i64; 2]| a * (to.row() - from.row()) + b * (to.col() - from.col());
    let mut fewest = 0;
    for [a, b] in [[1, 0], [0, 1], [1, 1], [1, -1]] {
        let sign = gap([a, b]).signum();
        let stride = changes(moves, [sign * a, sign * b]).fold(1, i64::max);
        fewest = fewest.max(gap([a, b]).unsigned_abs().div_ceil(stride as u64));
    }
    let mut is_parity_set = false;
    for weights in COLOURINGS {
        let is_unlike = gap(weights) % 2 != 0;
        if changes(moves, weights).all(|change| change % 2 != 0) {
            fewest += u64::from(is_unlike != (fewest % 2 == 1));
            is_parity_set = true;
        } else if is_unlike && changes(moves, weights).all(|change| change % 2 == 0) {
            return None;
        }
    }
    Some((fewest, is_parity_set))
}

/// The ends that distance and colour allow from the first start.
pub(crate) fn ends_in_reach(rules: &Rules) -> impl Iterator<Item = Cell> {
    let is_in_reach =
        |&end: &Cell| first_length(&rules.moves, rules.start(), end, rules.lengths).is_some();
    rules.ends().iter().copied().filter(is_in_reach)
}

/// A bound on the steps of a walk that never touches itself, and the most cells that it has in a 2x2 block.
pub(crate) fn room_without_touching(rules: &Rules) -> Option<(u64, u64)> {
    let size = rules
        .board
        .size()
        .filter(|_| rules.rule.forbids_touching() && !rules.board.has_thin_walls())?;
    let cells_a_block = match &rules.moves {
        moves if *moves == Moves::FOUR => 3,
        moves if *moves == Moves::KING => 2,
        _ => return None,
    };
    let [rows, cols] = [size.rows(), size.cols()].map(u128::from);
    let cells = rows * cols - (rows / 2) * (cols / 2) * u128::from(4 - cells_a_block);
    let cells = u64::try_from(cells).ok()?;
    // Only a loop within one block has a cell more there.
    Some((if rules.may_loop() { cells.max(cells_a_block + 1) } else { cells - 1 }, cells_a_block))
}

/// The lengths that the runs can make up. A walk with any steps has one run more than it has turns.
pub(crate) fn lengths_of_runs(rules: &Rules) -> Span {
    let Rules { turns, straight, lengths, .. } = *rules;
    if turns == Span::ANY || rules.heading.is_some() {
        return Span::ANY;
    }
    let moves_on = rules.moves.all_jumps().all(|jump| jump != Jump::of(0, 0));
    let side = rules.board.size().filter(|_| moves_on).map(|size| size.rows().max(size.cols()));
    let longest_run = side.map_or(straight.most, |side| straight.most.min(side - 1));
    let fewest_runs = turns.least.saturating_add(u64::from(turns.least > 0 || lengths.least > 0));
    Span {
        least: fewest_runs.saturating_mul(straight.least.max(1)),
        most: turns.most.saturating_add(1).saturating_mul(longest_run),
    }
}

/// The rules' lengths, less those at either end that distance, colour, room or the runs rule out.
pub(crate) fn possible_lengths(rules: &Rules) -> Option<Span> {
    let mut lengths = rules.lengths;
    lengths.least = lengths.least.max(rules.last_pinned_step());
    if let Some(cells) = rules.usable_cells().filter(|_| rules.rule.forbids_revisits()) {
        lengths.most = u128::from(lengths.most).min(cells - u128::from(!rules.may_loop())) as u64;
    }
    let runs = lengths_of_runs(rules);
    let room = room_without_touching(rules).map_or(runs.most, |(room, _)| room.min(runs.most));
    lengths = Span { least: lengths.least.max(runs.least), most: lengths.most.min(room) };
    let most_pairs = if rules.moves == Moves::FOUR { MOST_PAIRS_OF_FOUR_MOVES } else { MOST_PAIRS };
    let (starts, ends) = (rules.starts.len(), rules.ends().len());
    if ends == 0 || starts > 1 && starts.saturating_mul(ends) > most_pairs {
        return (!lengths.is_empty()).then_some(lengths);
    }
    let mut least = None;
    for (&start, &end) in
        rules.starts.iter().flat_map(|start| rules.ends().iter().map(move |end| (start, end)))
    {
        least = first_length(&rules.moves, start, end, lengths).into_iter().chain(least).min();
        if least == Some(lengths.least) {
            break;
        }
    }
    least.map(|least| Span { least, ..lengths })
}

/// Whether walks may end anywhere, and none can meet a wall or an edge.
pub(crate) fn meets_nothing(rules: &Rules) -> bool {
    let has_room = |way: Move| {
        let needed = u128::from(rules.steps()) * u128::from(rules.moves.stride(way));
        let whole = Rect::whole(&rules.board);
        rules.starts.iter().all(|&start| whole.room(start, way) as u128 >= needed)
    };
    rules.ends().is_empty()
        && match rules.board.ground() {
            Ground::Plane => true,
            Ground::Box(_) => Move::ALL.into_iter().all(has_room),
            Ground::Map(_) => false,
        }
}

/// Whether no walk has a step to spare, where each is one of the four moves.
pub(crate) fn is_tight(rules: &Rules) -> bool {
    let is_at_full_stretch = |end| rules.start().distance(end) == rules.steps();
    !rules.ask_for(Demands::OTHER_MOVES | Demands::STARTS | Demands::LENGTHS)
        && !rules.ends().is_empty()
        && ends_in_reach(rules).all(is_at_full_stretch)
}

/// Rules with the same walks. A shortest walk keeps every rule, so it may be counted under the loosest.
pub(crate) fn without_idle_rule(rules: &Rules) -> Cow<'_, Rules> {
    match rules.rule != Rule::Free && rules.heading.is_none() && is_tight(rules) {
        true => Cow::Owned(Rules { rule: Rule::Free, ..rules.clone() }),
        false => Cow::Borrowed(rules),
    }
}
