//! Weights 0, 1 and 2.

use super::oracle::{Case, grid_of};

#[test]
#[ignore = "a long sweep"]
fn every_small_grid_agrees_with_the_oracle_on_every_target() {
    for (rows, cols) in [(1, 1), (1, 6), (6, 1), (2, 2), (2, 4), (4, 2), (3, 3)] {
        for mut code in 0..3u64.pow((rows * cols) as u32) {
            let next_digit = || {
                let digit = code % 3;
                code /= 3;
                digit
            };
            Case::new(grid_of(rows, cols, next_digit)).check_every_target();
        }
    }
}

#[test]
fn grids_with_few_ones_agree_with_the_oracle() {
    let random = &mut fastrand::Rng::with_seed(1);
    for round in 0..600 {
        // Some rows are long enough for every stride of the vector sums.
        let (rows, cols) = match round % 100 {
            0 => (2, 300),
            1 => (150, 3),
            _ => (random.usize(1..10), random.usize(1..10)),
        };
        let twos = random.u8(..=10);
        let mut grid = grid_of(rows, cols, || 2 * u64::from(random.u8(..10) < twos));
        for _ in 0..random.usize(..4) {
            grid[random.usize(..rows)][random.usize(..cols)] = 1;
        }
        Case::new(grid).check_every_target();
    }
}

#[test]
fn long_columns_of_twos_keep_their_sums() {
    for one in [(0, 0), (127, 1), (200, 2), (399, 0)] {
        let mut grid = grid_of(400, 3, || 2);
        grid[one.0][one.1] = 1;
        let case = Case::new(grid);
        (0..case.weights.total()).step_by(7).for_each(|target| case.check(Some(target)));
    }
}

#[test]
fn long_rows_of_twos_keep_their_sums() {
    let mut grid = grid_of(2, 5000, || 2);
    (grid[0][1100], grid[1][4500]) = (1, 1);
    let case = Case::new(grid);
    (0..case.weights.total()).step_by(97).for_each(|target| case.check(Some(target)));
}
