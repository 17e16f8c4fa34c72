//! Every sum that a staircase can have, found the slow way.

use std::collections::BTreeSet;

use exactwalk::{
    Answer, Weights,
    splits::{Closest, NoSplit, Split, SplitQuery},
};

pub type Grid = Vec<Vec<u64>>;

/// Goes column by column: each gives the north-east at least as many cells as the one before.
pub fn reachable_sums(grid: &Grid) -> BTreeSet<u64> {
    let mut by_depth = vec![BTreeSet::from([0]); grid.len() + 1];
    for col in 0..grid[0].len() {
        let mut no_deeper = BTreeSet::new();
        for (depth, sums) in by_depth.iter_mut().enumerate() {
            no_deeper.append(sums);
            let taken: u64 = grid[..depth].iter().map(|row| row[col]).sum();
            *sums = no_deeper.iter().map(|sum| sum + taken).collect();
        }
    }
    by_depth.into_iter().flatten().collect()
}

/// Follows the border's letters, and checks all that `split` says of it.
pub fn replay(grid: &Grid, target: Option<u64>, split: &Split) {
    let (mut row, mut col, mut north_east, mut south_west) = (0, 0, 0, 0);
    for letter in split.border().to_string().chars() {
        if letter == 'E' {
            col += 1;
        } else {
            south_west += grid[row][..col].iter().sum::<u64>();
            north_east += grid[row][col..].iter().sum::<u64>();
            row += 1;
        }
    }
    assert_eq!((row, col), (grid.len(), grid[0].len()));
    assert_eq!((split.north_east(), split.south_west()), (north_east, south_west), "{grid:?}");
    assert_eq!(split.gap(), north_east.abs_diff(target.unwrap_or(south_west)));
}

/// A grid and the truth about it.
pub struct Case {
    pub grid: Grid,
    pub weights: Weights,
    pub sums: BTreeSet<u64>,
}

impl Case {
    pub fn new(grid: Grid) -> Case {
        Case { weights: Weights::from_rows(&grid).unwrap(), sums: reachable_sums(&grid), grid }
    }

    /// Checks halves and every target, up to one past the total.
    pub fn check_every_target(&self) {
        self.check(None);
        (0..=self.weights.total() + 1).for_each(|target| self.check(Some(target)));
    }

    pub fn check(&self, target: Option<u64>) {
        let query = SplitQuery::new(&self.weights);
        let query = target.into_iter().fold(query, SplitQuery::target);
        let least_gap = self.least_gap(target);
        match query.exact().unwrap() {
            Answer::Found(split) => {
                replay(&self.grid, target, &split);
                assert_eq!(split.gap(), 0, "{target:?} of {:?}", self.grid);
            }
            Answer::Impossible(why) => {
                assert!(least_gap > 0 && self.is_true(target, &why), "{why}: {:?}", self.grid);
            }
        }
        let Closest::Proven(split) = query.closest().unwrap() else { panic!("{:?}", self.grid) };
        replay(&self.grid, target, &split);
        assert_eq!(split.gap(), least_gap, "{target:?} of {:?}", self.grid);
    }

    fn least_gap(&self, target: Option<u64>) -> u64 {
        let total = self.weights.total();
        let aim = target.unwrap_or(total / 2);
        let near =
            self.sums.range(..aim).next_back().into_iter().chain(self.sums.range(aim..).take(2));
        near.map(|sum| sum.abs_diff(target.unwrap_or(total - sum))).min().unwrap()
    }

    fn is_true(&self, asked: Option<u64>, why: &NoSplit) -> bool {
        let whole = self.weights.total();
        let aim = asked.unwrap_or(whole / 2);
        match *why {
            NoSplit::OddTotal { total, .. } => asked.is_none() && total == whole && total % 2 == 1,
            NoSplit::PastTotal { target, total, .. } => {
                (target, total) == (aim, whole) && aim > whole
            }
            NoSplit::CommonDivisor { target, divisor, .. } => {
                let divides = self.grid.iter().flatten().all(|weight| weight % divisor == 0);
                target == aim && divides && target % divisor != 0
            }
            NoSplit::NoStaircase { target, below, above, are_reached: true, .. } => {
                target == aim
                    && self.sums.range(..=aim).next_back() == Some(&below)
                    && self.sums.range(aim..).next() == Some(&above)
            }
            _ => false,
        }
    }
}

pub fn grid_of(rows: usize, cols: usize, mut weight: impl FnMut() -> u64) -> Grid {
    (0..rows).map(|_| (0..cols).map(|_| weight()).collect()).collect()
}
