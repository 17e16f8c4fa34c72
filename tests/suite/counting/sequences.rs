//! Published sequences, and counts that only the fast methods reach.

use std::{ops::ControlFlow, time::Duration};

use exactwalk::{Board, Count, Error, Limits, Moves, Query, Rule};

const PRIME: u64 = 1_000_000_007;

fn terms(query: &Query, most: u64) -> Vec<String> {
    let rows = query.clone().steps(0..=most).count_by_steps(None).unwrap();
    rows.map(|row| row.unwrap().count().to_string()).collect()
}

fn remainder(digits: &str) -> u64 {
    digits.bytes().fold(0, |high, digit| (10 * high + u64::from(digit - b'0')) % PRIME)
}

/// OEIS A001411, A001334 and A272763.
#[test]
fn self_avoiding_walks_on_the_plane_match_the_published_counts() {
    let plane = Board::plane();
    let published =
        [("four", 20, "897697164"), ("hex-even-r", 12, "75355206"), ("king", 9, "20290360")];
    for (moves, steps, count) in published {
        let query = Query::on(&plane).moves(moves.parse().unwrap()).rule(Rule::SelfAvoiding);
        assert_eq!(terms(&query, steps)[steps as usize], count);
    }
}

/// By Kauers, Koutschan and Zeilberger's theorem, (3n + 5)(n + 2) g(n + 1) = 4 (6n + 5)(2n + 1) g(n).
#[test]
fn gessels_walks_in_a_vast_box_obey_their_recurrence() {
    let quadrant = Board::open(1 << 59, 1 << 59).unwrap();
    let query = Query::on(&quadrant).to((0, 0)).moves("L,R,[DR],[UL]".parse().unwrap());
    let even: Vec<u64> = terms(&query, 160).iter().step_by(2).map(|term| remainder(term)).collect();
    assert_eq!(even[..6], [1, 2, 11, 85, 782, 8004]);
    for (pair, n) in even.windows(2).zip(0..) {
        assert_eq!(
            (3 * n + 5) * (n + 2) * pair[1] % PRIME,
            4 * (6 * n + 5) * (2 * n + 1) * pair[0] % PRIME
        );
    }
}

#[test]
fn exact_first_arrivals_agree_with_their_remainders() {
    let plane = Board::plane();
    let query = Query::on(&plane).to((0, 0)).to((1, 2)).to((-3, 1)).first_arrival(true);
    let remainders = query.clone().steps(0..=700).count_by_steps(PRIME).unwrap();
    for (term, row) in terms(&query, 700).iter().zip(remainders) {
        assert_eq!(row.unwrap().count().to_u64(), Some(remainder(term)));
    }
}

#[test]
fn a_table_by_cell_keeps_the_cells_whose_remainder_is_zero() {
    let board = Board::from_fn(30, 30, |row, col| (row * 3 + col * 5) % 7 != 6).unwrap();
    let query = Query::new(&board, (15, 15), 12).moves(Moves::OCTILE);
    let (exact, reduced) = (query.count_by_cell(None).unwrap(), query.count_by_cell(2).unwrap());
    let exact = exact.iter().map(|row| (row.cell(), row.count().to_u64().unwrap() % 2));
    assert!(exact.eq(reduced.iter().map(|row| (row.cell(), row.count().to_u64().unwrap()))));
}

#[test]
fn any_range_of_lengths_on_the_plane_is_summed_at_once() {
    let (plane, most) = (Board::plane(), 10u64.pow(18));
    let query = Query::on(&plane).moves(Moves::KING);
    // Seven times the sum of the powers of 8 is one less than the next.
    let sum = query.clone().steps(0..=most - 1).count_mod(PRIME).unwrap();
    assert_eq!((7 * sum + 1) % PRIME, query.steps(most).count_mod(PRIME).unwrap());
}

#[test]
fn a_small_room_on_a_large_map_is_counted_by_its_recurrence() {
    let room = Board::open(5, 6).unwrap();
    let map = Board::from_fn(300, 300, |row, col| row != 5 && col != 6).unwrap();
    for modulus in [PRIME, 1 << 63, 720_720] {
        let count =
            |board| Query::new(board, (0, 0), 1 << 50).moves(Moves::KING).count_mod(modulus);
        assert_eq!(count(&map).unwrap(), count(&room).unwrap());
    }
}

#[test]
fn long_products_and_their_digits_keep_to_the_limits() {
    let plane = Board::plane();
    let stopped = Limits::default().observer(|_| ControlFlow::Break(()));
    let query = Query::new(&plane, (0, 0), 400_000).rule(Rule::NoUTurn);
    let count = query.count().unwrap();
    assert_eq!(remainder(&count.to_string()), query.count_mod(PRIME).unwrap());
    assert!(matches!(query.limits(stopped.clone()).count(), Err(Error::Undecided(_))));
    for (limits, elapsed) in [
        (stopped, Duration::ZERO),
        (Limits::default(), Duration::MAX),
        (Limits::default().time(Duration::from_millis(2)), Duration::ZERO),
    ] {
        assert!(matches!(count.to_decimal(&limits, elapsed), Err(Error::Undecided(_))));
        assert_eq!(Count::from(7).to_decimal(&limits, elapsed).unwrap(), "7");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_count_goes_on_when_threads_cannot_be_started() {
    let output = std::process::Command::new("sh")
        .args(["-c", r#"ulimit -v 200000; exec "$0" "$@""#, crate::support::program::PROGRAM])
        .args("count --moves king --rule self-avoiding --steps 10".split(' '))
        .env("RAYON_NUM_THREADS", "128")
        .output()
        .unwrap();
    assert_eq!(
        (output.status.code(), &output.stdout[..]),
        (Some(0), &b"122445504\n"[..]),
        "{output:?}"
    );
}
