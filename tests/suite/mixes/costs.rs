//! Costs and sums where the length is left open, and past the oracle's sizes.

use std::collections::BTreeSet;

use exactwalk::{Answer, Board, Moves, NoWalk, Query, Rule, Verdict, Weights};
use fastrand::Rng;

use super::{Solved, oracle::Mix};

fn weighted(side: usize, weight: impl FnMut(usize, usize) -> u64) -> Board {
    let weights = Weights::from_fn(side, side, weight).unwrap();
    Board::open(side as u64, side as u64).unwrap().with_weights(weights, 0).unwrap()
}

fn down_and_right() -> Moves {
    "D,R".parse().unwrap()
}

#[test]
fn a_top_on_the_cost_stands_in_for_one_on_the_length() {
    let (random, mut tested) = (&mut Rng::with_seed(4), 0);
    while tested < 150 {
        let mut mix = Mix::with_terrain(random);
        let top = mix.cost.or(mix.sum).map_or(usize::MAX, |(_, top)| top);
        if top > 4 || mix.fills || mix.weights.concat().contains(&0) {
            continue;
        }
        mix.lengths = (0, top);
        let solved = Solved { query: mix.query().steps(..), walks: mix.walks(), mix };
        if solved.walks.is_empty() && solved.mix.art.is_empty() {
            // On the plane, the search for a reason takes all the work that it may.
            continue;
        }
        assert_eq!(solved.query.count().unwrap(), (solved.walks.len() as u64).into());
        [Solved::walk, Solved::list, Solved::sample, Solved::reach]
            .iter()
            .for_each(|verb| verb(&solved));
        tested += 1;
    }
}

#[test]
fn moves_that_never_lead_back_need_no_length() {
    let (board, plane) = (Board::open(6, 6).unwrap(), Board::plane());
    let on = |board, moves: &str| Query::on(board).moves(moves.parse().unwrap()).to((5, 5));
    assert_eq!(on(&board, "D,R,[DR]").count().unwrap(), 1683.into()); // OEIS A001850
    assert_eq!(
        on(&board, "[DL],[U2R3],D").count().unwrap(),
        on(&board, "[DL],[U2R3],D").steps(..=36).count().unwrap()
    );
    for endless in
        [on(&plane, "D,R"), on(&board, "D,R,[UL]"), on(&board, "D,R,[]"), on(&board, "L,R,D")]
    {
        assert!(!endless.implies_length() && endless.count().is_err());
    }
}

#[test]
fn endless_walks_are_told_which_top_to_give() {
    let message = |query: Query| query.count().unwrap_err().to_string();
    let (free, dear) = (weighted(2, |row, _| row as u64), weighted(2, |row, _| 1 + row as u64));
    assert!(message(Query::on(&free).cost(..=5)).contains("some cells weigh 0"));
    assert!(message(Query::on(&dear).sum(5..)).contains("sum needs a top"));
    assert!(message(Query::on(&dear).cost(..=1 << 63)).contains("10^18"));
    // One walk needs no top, though walks that cost nothing never end.
    let least = Query::on(&free).to((0, 1)).cost(3).walk().unwrap();
    assert_eq!(least.found().unwrap().to_string(), "DRLUR");
}

#[test]
fn every_sum_across_a_grid_is_found_or_refuted() {
    let (random, side) = (&mut Rng::with_seed(5), 9);
    // The greater weights are too far apart for a table of bits.
    for scale in [1, 1_000_003] {
        let board = weighted(side, |_, _| random.u64(..12) * scale + random.u64(..2));
        let mut sums = vec![BTreeSet::new(); side];
        sums[0].insert(0);
        for (row, col) in (0..side).flat_map(|row| (0..side).map(move |col| (row, col))) {
            let before = sums[col.saturating_sub(1)..=col].iter().flatten();
            sums[col] = before.map(|sum| sum + board.weight((row as i64, col as i64))).collect();
        }
        let sums = &sums[side - 1];
        for sum in sums
            .iter()
            .step_by(sums.len() / 20)
            .chain(sums.last())
            .flat_map(|&sum| sum - 1..=sum + 1)
        {
            let query = Query::on(&board).moves(down_and_right()).to((8, 8)).sum(sum);
            match query.walk().unwrap() {
                Answer::Found(walk) => assert_eq!(query.check(&walk).unwrap(), Verdict::Valid),
                Answer::Impossible(why) => assert!(!sums.contains(&sum), "{sum}: {why}"),
            }
        }
    }
}

#[test]
fn a_goal_out_of_range_is_told_its_cost() {
    let board = weighted(300, |row, col| 1 + (row * col % 2) as u64);
    let answer = Query::on(&board).to((0, 40)).cost(..=20).walk().unwrap();
    assert!(
        matches!(answer, Answer::Impossible(NoWalk::TooDear { cheapest: 40, .. })),
        "{answer:?}"
    );
}

#[test]
fn a_track_of_a_planted_cost_is_found() {
    let random = &mut Rng::with_seed(6);
    for seed in 0..10 {
        let board = weighted(30, |_, _| random.u64(1..=9));
        let tracks = Query::on(&board).to((29, 29)).rule(Rule::NoTouching);
        let planted = tracks.clone().steps(200).varied_walk(seed).unwrap().found().unwrap();
        let cost: u64 = planted.cells((0, 0)).skip(1).map(|cell| board.weight(cell)).sum();
        let query = tracks.cost(cost);
        let track = query.varied_walk(seed + 100).unwrap().found().unwrap();
        assert_eq!(query.check(&track).unwrap(), Verdict::Valid);
        assert_eq!(query.cost_of(&track).unwrap().units(), cost.into());
    }
}
