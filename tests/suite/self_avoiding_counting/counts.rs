//! Counts against naive enumeration.

use dashu_int::UBig;
use exactwalk::{Board, Rule};
use rustc_hash::FxHashMap;

use super::{count, query};
use crate::support::oracle::{Case, Spot, moved, open_art, open_spots, random_art};

/// Adds every walk that begins with `path` to the tally for its end and length.
fn tally(case: &Case, path: &mut Vec<Spot>, walks: &mut FxHashMap<(Spot, usize), u64>) {
    let here = path[path.len() - 1];
    *walks.entry((here, path.len() - 1)).or_default() += 1;
    for next in "DLRU".chars().map(|letter| moved(here, letter)) {
        if next == case.start && path.len() >= 4 {
            *walks.entry((next, path.len())).or_default() += 1;
        } else if case.is_open(next) && !path.contains(&next) {
            path.push(next);
            tally(case, path, walks);
            path.pop();
        }
    }
}

fn assert_every_pair_and_length(art: Vec<String>) {
    let spots = open_spots(&art);
    for &start in &spots {
        let (case, mut walks) = (Case::new(art.clone(), start, 0), FxHashMap::default());
        tally(&case, &mut vec![start], &mut walks);
        let board = case.board();
        for steps in 0..=spots.len() + 1 {
            let (query, mut anywhere) = (query(&board, start, steps as u64), 0);
            for &goal in &spots {
                let expected = walks.get(&(goal, steps)).copied().unwrap_or(0);
                let counted = query.clone().to(goal).count().unwrap();
                assert_eq!(counted, expected.into(), "{start:?} to {goal:?} in {steps}: {art:?}");
                anywhere += if goal != start || steps == 0 { expected } else { 0 };
            }
            assert_eq!(query.count().unwrap(), anywhere.into(), "{start:?} in {steps}: {art:?}");
        }
    }
}

#[test]
#[ignore = "a long sweep"]
fn every_pair_and_length_on_boxes_up_to_5x5() {
    for rows in 1..=5 {
        (1..=5).for_each(|cols| assert_every_pair_and_length(open_art(rows, cols)));
    }
}

#[test]
#[ignore = "a long sweep"]
fn every_pair_and_length_on_narrow_boxes_up_to_3x10() {
    for rows in 1..=3 {
        (6..=10).for_each(|cols| assert_every_pair_and_length(open_art(rows, cols)));
    }
}

#[test]
fn random_maps_with_any_goals() {
    let random = &mut fastrand::Rng::with_seed(1);
    let mut possible = 0;
    for _ in 0..1500 {
        let art = random_art(random.usize(3..=6), random.usize(3..=6), 20, random);
        let case = Case::random(art, Rule::SelfAvoiding, random.usize(4..=18), random);
        let (board, expected) = (case.board(), case.walks().len() as u64);
        let (query, modulus) = (case.query(&board), random.u64(1..50));
        assert_eq!(query.count().unwrap(), expected.into(), "{case:?}");
        assert_eq!(query.count_mod(modulus).unwrap(), expected % modulus, "{modulus}: {case:?}");
        possible += usize::from(expected > 0);
    }
    assert!(possible > 400, "{possible}");
}

/// Between opposite corners of a 3xN box, each column after the second doubles the full walks.
#[test]
fn a_long_thin_board_is_filled_in_a_power_of_two_ways() {
    let board = Board::open(3, 200).unwrap();
    let query = query(&board, (0, 0), 599).to((2, 199));
    assert_eq!(count(&query), (UBig::ONE << 198).to_string());
}

#[test]
fn remainders_agree_with_a_count_past_128_bits() {
    let board = Board::open(3, 200).unwrap();
    let query = query(&board, (0, 0), 401).to((2, 199));
    let exact: UBig = count(&query).parse().unwrap();
    assert!(exact > UBig::from(u128::MAX));
    for modulus in [1, 2, 360, 1_000_000_007, (1 << 63) - 1, 1 << 63] {
        assert_eq!(query.count_mod(modulus).unwrap(), &exact % modulus, "modulo {modulus}");
    }
}
