//! Counting, listing and drawing free and no-U-turn walks.

mod counts;
mod draws;
mod limits;
mod lists;
mod sequences;

use exactwalk::{Board, Rule};

const RULES: [Rule; 2] = [Rule::Free, Rule::NoUTurn];
const HUGE: u64 = 1_000_000_000_000_000_000;

/// A square map with scattered walls, none of them on the edge.
fn scattered_walls(side: usize) -> Board {
    let is_inner = |place| place > 0 && place < side - 1;
    Board::from_fn(side, side, |row, col| {
        !(is_inner(row) && is_inner(col) && (row * 3 + col * 5) % 7 == 0)
    })
    .unwrap()
}
