//! Random rules, on which the unit tests hold each method against the general one.

use super::{Length, Query, Rule, Waypoint, method::Offer, plan::race, rules::Rules};
use crate::{
    grid::{Area, Board, Cell, Move, Moves, Weights},
    limits::{Limits, Meter, Result},
};

const MOVES: [&str; 8] = ["four", "four", "four", "four", "four", "king", "hex-odd-r", "D,R,[UL]"];
const RULES: [Rule; 6] = [
    Rule::Free,
    Rule::NoUTurn,
    Rule::SelfAvoiding,
    Rule::SelfAvoiding,
    Rule::NoTouching,
    Rule::NoTouchingCorners,
];

/// What a method answers when it has no rival. It must not refuse.
pub(super) fn alone<T>(offer: Offer<T>, meter: &Meter) -> Result<T> {
    race(offer.into_iter(), meter)
}

/// Hands `check` about so many rules of up to `most_steps`. Most are plain enough for a fast path.
pub(super) fn for_random_rules(
    count: usize,
    most_steps: u64,
    mut check: impl FnMut(&Rules, &Meter),
) {
    let random = &mut fastrand::Rng::with_seed(most_steps);
    for _ in 0..count {
        let (rows, cols, walls) = (random.usize(1..=5), random.usize(1..=5), random.u8(..3));
        let board = Board::from_fn(rows, cols, |_, _| random.u8(..10) >= walls).unwrap();
        let cells = |random: &mut fastrand::Rng, counts: &[usize]| {
            let count = counts[random.usize(..counts.len())];
            Vec::from_iter(
                (0..count)
                    .map(|_| Cell::new(random.i64(0..rows as i64), random.i64(0..cols as i64))),
            )
        };
        let moves: Moves = MOVES[random.usize(..MOVES.len())].parse().unwrap();
        let most = random.u64(..=if moves == Moves::FOUR { most_steps } else { most_steps / 2 });
        let length = if random.u8(..3) == 0 {
            Length::from(random.u64(..=most)..=most)
        } else {
            most.into()
        };
        let arrows =
            cells(random, &[0, 0, 0, 0, 0, 3]).into_iter().filter(|&cell| board.is_open(cell));
        let mut board = board
            .clone()
            .with_arrows(arrows.zip(Move::ALL).filter(|_| moves == Moves::FOUR))
            .unwrap();
        let cost = (random.u8(..8) == 0).then(|| random.u64(..=most)..=most + random.u64(..=most));
        if cost.is_some() {
            board = board
                .with_weights(Weights::from_fn(rows, cols, |_, _| random.u64(..4)).unwrap(), 0)
                .unwrap();
        }
        let mut query = cost
            .into_iter()
            .fold(Query::on(&board), Query::cost)
            .starts(cells(random, &[1, 1, 1, 2, 3]).into_iter().map(Area::from))
            .goals(cells(random, &[0, 1, 1, 2, 4]))
            .first_arrival(random.bool())
            .rule(RULES[random.usize(..RULES.len())])
            .moves(moves)
            .steps(length);
        for cell in cells(random, &[0, 0, 0, 0, 1, 2]) {
            query = query.via(if random.bool() {
                cell.into()
            } else {
                Waypoint::at_step(cell, random.u64(..=most))
            });
        }
        if let Ok(rules) = query.rules() {
            check(&rules, &Meter::new(&Limits::default().time(None)));
        }
    }
}
