//! Each method on its own, against a list of every border.

use std::collections::BTreeSet;

use super::{
    Bracket, Goal, OnAMiss, Portfolio, Sides, block::Block, branch_and_bound::BranchAndBound,
    common_divisor,
};
use crate::{grid::Weights, limits::Meter};

fn all_sums(weights: &Weights, row: usize, least_cut: usize) -> BTreeSet<u64> {
    if row == weights.rows() {
        return BTreeSet::from([0]);
    }
    let with_cut = |cut| {
        let taken: u64 = (cut..weights.cols()).map(|col| weights.at(row, col)).sum();
        all_sums(weights, row + 1, cut).into_iter().map(move |sum| sum + taken)
    };
    (least_cut..=weights.cols()).flat_map(with_cut).collect()
}

/// Calls `check` with a new search and the true nearest sums, for many grids and targets.
fn for_many_searches(mut check: impl FnMut(&mut Portfolio, Sides<u64>, &mut fastrand::Rng)) {
    let random = &mut fastrand::Rng::with_seed(5);
    for round in 0..1500 {
        let (rows, cols) = (random.usize(1..6), random.usize(1..6));
        let weight = |_, _| match (round % 5, random.u8(..8)) {
            (0, _) => random.u64(1..9),
            (1, 0) => random.u64(1..30),
            (1, _) => 7 * random.u64(1..4),
            (2, 0) => random.u64(1..1 << 40),
            (2, _) => random.u64(1..5),
            (3, _) => random.u64(1..=u64::MAX / (rows * cols) as u64),
            (_, zero) => u64::from(zero < 3) * random.u64(1..40),
        };
        let weights = Weights::from_fn(rows, cols, weight).unwrap();
        let (sums, total) = (Vec::from_iter(all_sums(&weights, 0, 0)), weights.total());
        for _ in 0..total.min(12) {
            let near_a_sum =
                sums[random.usize(..sums.len())].saturating_add_signed(random.i64(-1..2));
            let target = if random.bool() { near_a_sum.min(total) } else { random.u64(..=total) };
            let below = sums[sums.partition_point(|&sum| sum <= target) - 1];
            let above = sums[sums.partition_point(|&sum| sum < target)];
            let on_a_miss = [OnAMiss::NearestSums, OnAMiss::NearestBorder][random.usize(..2)];
            let divisor = common_divisor(&weights);
            let meter = Meter::unlimited();
            let goal =
                Goal { low: target, high: target, slack: 0, near_a_line: true, on_a_miss, divisor };
            let mut bracket = Bracket::along_an_edge(&weights, goal);
            let mut search = Portfolio::new(&weights, &mut bracket, &meter).unwrap();
            if !search.bracket.is_settled() {
                check(&mut search, Sides { below, above }, random);
            }
            assert!(bracket.cuts.is_sorted());
            assert_eq!(Block::whole(&weights).north_east_sum(&bracket.cuts), bracket.sum);
            assert!(sums.contains(&bracket.reached.below) && sums.contains(&bracket.reached.above));
        }
    }
}

#[test]
fn meeting_in_the_middle_leaves_no_nearer_sum_under_any_stride() {
    for_many_searches(|search, truth, random| {
        search.stride = [1, 2, 7, 14, 1000, u64::MAX - 1][random.usize(..6)];
        let (part, mut meeting) = search.meeting().unwrap();
        while meeting.steps_left() > 0 {
            meeting.advance().unwrap();
        }
        search.conclude(&part, meeting).unwrap();
        search.bracket.bounds = truth;
        assert!(search.bracket.is_settled());
    });
}

#[test]
fn outliers_never_rule_out_a_sum_that_occurs() {
    let mut proofs = 0;
    for_many_searches(|search, truth, random| {
        let (stride, heavy) = ([1, 2, 7][random.usize(..3)], [0, 10, u64::MAX][random.usize(..3)]);
        assert!(search.try_outliers(stride, heavy).unwrap());
        let bounds = search.bracket.bounds;
        assert!(truth.below <= bounds.below && bounds.above <= truth.above);
        // With every cell an outlier, a placement is a border.
        assert!(heavy > 0 || bounds == truth);
        proofs += usize::from(heavy > 0 && bounds.below < bounds.above);
        search.search_locally().unwrap();
        assert!(heavy > 0 || search.bracket.is_settled());
    });
    assert!(proofs > 1000, "{proofs}");
}

#[test]
fn local_search_finds_the_sums_of_a_grid_that_fits_one_block() {
    for_many_searches(|search, truth, _| {
        (0..4).for_each(|_| search.search_locally().unwrap());
        search.bracket.bounds = truth;
        assert!(search.bracket.is_settled());
    });
}

#[test]
fn branch_and_bound_leaves_no_nearer_sum_under_any_stride() {
    for_many_searches(|search, truth, random| {
        let stride = [1, 2, 7, 1000][random.usize(..4)];
        if random.bool() {
            search.try_outliers(stride, 10).unwrap();
        }
        let mut tree = BranchAndBound::new(search.weights, stride, search.meter).unwrap();
        while !search.bracket.is_settled() {
            tree.advance(search.bracket).unwrap();
        }
        search.bracket.bounds = truth;
        assert!(search.bracket.is_settled());
    });
}
