//! Holds the method for open ground against a table of every cell.

use fastrand::Rng;

use super::{ByTable, Feasibility, FirstMoves, OnOpenGround};
use crate::{
    grid::{Board, Cell, Move, Rect},
    limits::{Limits, Meter},
    notation::Order,
    walks::square::task::{BasicRule, Position, Task},
};

const STEPS: u64 = 1000;

/// Clumps of goals, which make walls, pockets and rings. The targets are some of those of colour 0.
fn goals_and_targets(board: &Board, random: &mut Rng) -> (Vec<Cell>, Vec<Cell>) {
    let (last, mut goals) = (Rect::whole(board).last, vec![]);
    for _ in 0..random.usize(1..4) {
        let middle = Cell::new(random.i64(0..=last.row()), random.i64(0..=last.col()));
        let (clump, share) = (Rect::around(middle, random.u64(..4), board), random.u8(20..80));
        goals.extend(clump.cells().filter(|_| random.u8(..100) < share));
    }
    goals.sort_unstable();
    goals.dedup();
    let one_in = random.u8(1..8);
    let targets =
        goals.iter().copied().filter(|goal| goal.colour() == 0 && random.u8(..one_in) == 0);
    let targets = targets.collect();
    (goals, targets)
}

#[test]
fn every_cell_heading_and_length_agree() {
    let (random, meter) = (&mut Rng::with_seed(1), &Meter::new(&Limits::default().time(None)));
    for round in 0..400 {
        let (rows, cols) = [(1, 30), (30, 1), (2, 30), (25, 3), (6, 20), (17, 18)][round % 6];
        let board = Board::open(rows, cols).unwrap();
        let (goals, targets) = goals_and_targets(&board, random);
        let Some(&start) = targets.first() else { continue };
        let (rule, first_arrival, order) = (BasicRule::NoUTurn, round % 5 > 0, Order::default());
        let task = Task { board, start, goals, steps: STEPS, rule, first_arrival, order };
        let whole = Rect::whole(&task.board);
        let mut table =
            ByTable(FirstMoves::new(&task, whole.to_map(|_| true), &targets, meter).unwrap());
        let mut open = OnOpenGround::new(&task, &targets, meter).unwrap();
        for cell in whole.cells().filter(|&cell| task.may_pass(cell) || targets.contains(&cell)) {
            let distance = table.distance(cell, meter).unwrap();
            assert_eq!(
                open.distance(cell, meter).unwrap(),
                distance,
                "{cell} {targets:?} {task:?}"
            );
            let is_end = !task.may_pass(cell);
            let near = distance.saturating_sub(2).min(100);
            let lengths = (near..near + 16).chain([STEPS - 2, STEPS - 1]);
            for left in lengths.filter(|&left| left % 2 == cell.colour() && (left == 0 || !is_end))
            {
                for last in
                    Move::ALL.into_iter().filter(|last| whole.contains(cell.step(last.opposite())))
                {
                    let at = Position { cell, last: Some(last), taken: STEPS - left };
                    let expected = table.fits(&task, at, meter).unwrap();
                    assert_eq!(
                        open.fits(&task, at, meter).unwrap(),
                        expected,
                        "{at:?} {targets:?} {task:?}"
                    );
                }
            }
        }
    }
}
