//! Random tasks, on which the unit tests hold fast paths against the general method.

use super::{
    extent::Extent,
    task::{BasicRule, Task},
};
use crate::{Board, Cell, Limits, Order, limits::Meter};

/// Hands `check` so many tasks of up to `most_steps`, over every kind of board, rule and goals.
pub(super) fn for_random_tasks(
    tasks: usize,
    most_steps: u64,
    mut check: impl FnMut(&Task, &Extent, &Meter),
) {
    let random = &mut fastrand::Rng::with_seed(most_steps);
    for _ in 0..tasks {
        let (rows, cols) = (random.usize(1..=9), random.usize(1..=9));
        let board = match random.u8(..3) {
            0 => Board::plane(),
            1 => Board::open(rows as u64, cols as u64).unwrap(),
            _ => {
                Board::from_fn(rows, cols, |row, col| row + col == 0 || random.u8(..5) > 0).unwrap()
            }
        };
        let all =
            (0..rows * cols).map(|index| Cell::new((index / cols) as i64, (index % cols) as i64));
        let open: Vec<Cell> = all.filter(|&cell| board.is_open(cell)).collect();
        let start = open[random.usize(..open.len())];
        let mut goals: Vec<Cell> = (0..[0, 1, 1, 2, 3, 12][random.usize(..6)])
            .map(|_| if random.u8(..8) == 0 { start } else { open[random.usize(..open.len())] })
            .collect();
        goals.sort_unstable();
        goals.dedup();
        let rule = if random.bool() { BasicRule::Free } else { BasicRule::NoUTurn };
        let (steps, first_arrival) =
            (random.u64(..=most_steps), random.bool() && !goals.is_empty());
        let order = Order::default();
        let task = Task { board, start, goals, steps, rule, first_arrival, order };
        let (task, meter) = (task, Meter::new(&Limits::default().time(None)));
        check(&task, &Extent::new(&task, &meter).unwrap(), &meter);
    }
}
