//! Test grids for Division, and simpler versions of a grid.

use std::{iter, rc::Rc};

use super::square::Square;
use crate::{numbers::Random, problems::contest::Trap};

pub(super) fn traps(random: &mut Random) -> Vec<Trap<Square>> {
    let typed = |name, grids: &[&str]| Trap::new(name, grids.iter().map(|grid| typed(grid)));
    let many = (0..300).map(|case| self::random(1 + (case * 7) % 9, random)).collect::<Vec<_>>();
    vec![
        typed("one-cell", &["0", "1", "2"]),
        typed("all-zeros", &["00 00", "000 000 000"]),
        typed("odd-total", &["10 00", "212 010 210"]),
        typed("lone-one-that-greedy-misses", &["20 11", "21 01", "10 12", "11 02", "200 020 112"]),
        typed("only-zeros-and-twos", &["20 00", "202 002 002", "222 222 222", "22 22"]),
        typed(
            "ones-forced-to-one-side",
            &["010 020 010", "000 121 000", "221 222 122", "211 220 222", "222 122 120"],
        ),
        Trap::new("many-cases", many).in_one_file(),
        Trap::new("large-then-small", [60, 2, 30, 1, 3].map(|side| self::random(side, random)))
            .in_one_file(),
        Trap::new(
            "largest",
            [even(Square::from_fn(1000, |_, _| random.below(3))), Square::from_fn(1000, |_, _| 0)],
        ),
        // Half the total is odd, so each side needs one of the 1s.
        Trap::new("largest-with-a-lone-one", [twos_but(1000, &[(999, 0), (700, 600)])]),
        Trap::new("largest-with-ones-forced", [twos_but(1000, &[(999, 0), (999, 1)])]),
    ]
}

fn typed(grid: &str) -> Square {
    let rows: Vec<&[u8]> = grid.split(' ').map(str::as_bytes).collect();
    Square::from_fn(rows.len(), |row, col| (rows[row][col] - b'0').into())
}

fn twos_but(side: usize, ones: &[(usize, usize)]) -> Square {
    Square::from_fn(side, |row, col| if ones.contains(&(row, col)) { 1 } else { 2 })
}

/// The grid, with its first cell changed if that is needed for an even total.
fn even(grid: Square) -> Square {
    let first =
        if grid.0.total().is_multiple_of(2) { grid.at(0, 0) } else { 1 - grid.at(0, 0) % 2 };
    Square::from_fn(grid.side(), |row, col| if row + col == 0 { first } else { grid.at(row, col) })
}

/// A grid that mostly has an even total. The hard ones have just a few 1s.
pub(super) fn random(side: usize, random: &mut Random) -> Square {
    let cells = (side * side) as u64;
    let (ones, twos_percent) =
        ([2, 2, 4, cells / 3][random.index(4)], [20, 50, 90, 100][random.index(4)]);
    let grid = Square::from_fn(side, |_, _| {
        if random.below(cells) < ones { 1 } else { 2 * u64::from(random.below(100) < twos_percent) }
    });
    if random.below(8) == 0 { grid } else { even(grid) }
}

pub(super) fn simpler(grid: Square) -> impl Iterator<Item = Square> {
    let (side, grid) = (grid.side(), Rc::new(grid));
    let halvings =
        |from: usize| iter::successors(Some(from), |len| Some(len / 2)).take_while(|&len| len > 0);
    let blocks = move |len: usize| {
        let starts = move || (0..side).step_by(len).map(move |first| first.min(side - len));
        starts().flat_map(move |top| starts().map(move |left| (top..top + len, left..left + len)))
    };
    let (original, unchanged) = (grid.clone(), grid.clone());
    let cut_out = halvings(side / 2).flat_map(blocks).map(move |(rows, cols)| {
        let past = |place: usize, gap: &std::ops::Range<usize>| {
            if place < gap.start { place } else { place + gap.len() }
        };
        Square::from_fn(side - rows.len(), |row, col| {
            original.at(past(row, &rows), past(col, &cols))
        })
    });
    let lowered = halvings(side)
        .flat_map(blocks)
        .flat_map(|block| [(block.clone(), 0), (block, 1)])
        .map(move |((rows, cols), most)| {
            let most =
                |row, col| if rows.contains(&row) && cols.contains(&col) { most } else { u64::MAX };
            Square::from_fn(side, |row, col| grid.at(row, col).min(most(row, col)))
        });
    cut_out.chain(lowered.filter(move |lower| *lower != *unchanged))
}
