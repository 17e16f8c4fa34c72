//! Weights with giants at every scale.

use std::f64::consts::TAU;

use exactwalk::{
    Answer, Limits, Weights,
    splits::{Closest, NoSplit, SplitQuery},
};
use fastrand::Rng;

use super::oracle::{Case, Grid, grid_of, replay};

fn lognormal(random: &mut Rng) -> u64 {
    let normal = (-2.0 * (1.0 - random.f64()).ln()).sqrt() * (TAU * random.f64()).cos();
    (8.0 + 5.0 * normal).exp() as u64
}

/// The least gap from `target`, once `exact` and `closest` are seen to agree on it.
fn proven_gap(grid: &Grid, target: u64) -> u64 {
    let weights = Weights::from_rows(grid).unwrap();
    let query = SplitQuery::new(&weights).target(target);
    let Closest::Proven(closest) = query.closest().unwrap() else { panic!("no proof") };
    replay(grid, Some(target), &closest);
    let gap = match query.exact().unwrap() {
        Answer::Found(split) => {
            replay(grid, Some(target), &split);
            split.gap()
        }
        Answer::Impossible(NoSplit::NoStaircase { below, above, are_reached: true, .. }) => {
            (target - below).min(above - target)
        }
        Answer::Impossible(why) => panic!("{why}"),
    };
    assert_eq!(gap, closest.gap());
    gap
}

#[test]
fn small_grids_agree_with_the_oracle() {
    let random = &mut Rng::with_seed(1);
    for round in 0..40 {
        let (rows, cols) = [(9, 9), (3, 40), (30, 3), (6, 12)][round % 4];
        let mut weight = || match round % 3 {
            0 => 10 * lognormal(random) + u64::from(random.u8(..40) == 0),
            _ => lognormal(random),
        };
        let case = Case::new(grid_of(rows, cols, &mut weight));
        let sums = Vec::from_iter(&case.sums);
        case.check(None);
        for _ in 0..4 {
            let sum = *sums[random.usize(..sums.len())];
            for target in [sum, sum + 1, random.u64(..=case.weights.total())] {
                case.check(Some(target));
            }
        }
    }
}

#[test]
fn large_grids_are_decided() {
    let random = &mut Rng::with_seed(2);
    let mut halved = 0;
    for side in (60..=300).step_by(20) {
        let grid = grid_of(side, side, || lognormal(random));
        halved += usize::from(proven_gap(&grid, grid.iter().flatten().sum::<u64>() / 2) == 0);
    }
    assert!((1..13).contains(&halved), "{halved}");
}

#[test]
fn a_cell_that_outweighs_the_rest_sets_the_gap() {
    let weight = |cell: u64| match cell {
        3350 => 10u64.pow(12),
        _ => 2 * (1000.0 * (1e4 / (cell * 7919 % 10_000 + 1) as f64).powf(1.4)) as u64,
    };
    let mut cells = (0..).map(weight);
    let grid = grid_of(100, 100, || cells.next().unwrap());
    let half = grid.iter().flatten().sum::<u64>() / 2;
    // The giant's side holds at least the cells between it and that side's corner.
    let north_east: u64 = grid[..=33].iter().flat_map(|row| &row[50..]).sum();
    let south_west: u64 = grid[33..].iter().flat_map(|row| &row[..=50]).sum();
    assert_eq!(proven_gap(&grid, half), north_east.min(south_west) - half);
}

#[test]
fn a_target_is_ruled_out_even_if_the_nearest_sums_are_hard_to_find() {
    let random = &mut Rng::with_seed(3);
    let mut grid = grid_of(40, 40, || 4 * random.u64(..1 << 51));
    grid[20][20] += 1;
    let weights = Weights::from_rows(&grid).unwrap();
    let query = SplitQuery::new(&weights).target(weights.total() / 8 * 4 + 2);
    for limits in [Limits::default(), Limits::default().memory(1 << 20)] {
        let answer = query.clone().limits(limits).exact().unwrap();
        let Answer::Impossible(why @ NoSplit::NoStaircase { are_reached: false, .. }) = answer
        else {
            panic!("{answer:?}")
        };
        assert_eq!(why.word(), "no-staircase");
        assert!(why.to_string().contains("on the north-east side; it can have no sum between"));
    }
}
