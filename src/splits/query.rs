//! One question about a grid's borders.

use super::{
    border::Border,
    general::{Goal, OnAMiss, Outcome, Sides, common_divisor, search},
    reason::NoSplit,
    split::{Closest, Split},
    ternary::TernaryGrid,
};
use crate::{
    answer::Answer,
    grid::Weights,
    limits::{Fault, Limits, Meter, Result},
};

/// The borders that halve a grid, or that leave a target sum on its north-east side.
///
/// Weights up to 2 take linear time. With others the problem is NP-hard, though ordinary grids
/// take little longer than adding them up.
///
/// ```
/// # use exactwalk::{Weights, splits::SplitQuery};
/// let weights = Weights::from_rows(&[[2u8, 0], [1, 1]])?;
/// let halves = SplitQuery::new(&weights).exact()?.found().unwrap();
/// assert_eq!(halves.border().to_string(), "SEES");
/// # Ok::<(), exactwalk::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct SplitQuery<'a> {
    weights: &'a Weights,
    target: Option<u64>,
    limits: Limits,
}

impl<'a> SplitQuery<'a> {
    /// The borders with equal sums on both sides.
    pub fn new(weights: &'a Weights) -> Self {
        SplitQuery { weights, target: None, limits: Limits::default() }
    }

    /// Asks for this sum on the north-east side, instead of half.
    pub fn target(self, north_east: u64) -> Self {
        SplitQuery { target: Some(north_east), ..self }
    }

    /// Sets the time and memory that each question may take.
    pub fn limits(self, limits: Limits) -> Self {
        SplitQuery { limits, ..self }
    }

    /// A border with no gap, or the reason that there is none.
    ///
    /// # Errors
    /// [`Error::Undecided`](crate::Error::Undecided) if the [`Limits`] are reached first.
    pub fn exact(&self) -> Result<Answer<Split, NoSplit>> {
        let total = self.weights.total();
        let target = match self.target {
            None if total % 2 == 1 => return Ok(Answer::Impossible(NoSplit::OddTotal { total })),
            Some(target) if target > total => {
                return Ok(Answer::Impossible(NoSplit::PastTotal { target, total }));
            }
            target => target.unwrap_or(total / 2),
        };
        let meter = Meter::new(&self.limits);
        match TernaryGrid::new(self.weights, &meter) {
            Some(grid) => self.exact_if_ternary(&grid, target),
            None => self.exact_in_general(target, &meter),
        }
    }

    /// A border with the least gap, or the best one found before the [`Limits`] were reached.
    ///
    /// # Errors
    /// [`Error::Undecided`](crate::Error::Undecided) if the memory limit leaves no room to start.
    ///
    /// ```
    /// # use exactwalk::{Weights, splits::{Closest, SplitQuery}};
    /// let weights = Weights::from_rows(&[[10u8, 30], [5, 20]])?;
    /// let Closest::Proven(split) = SplitQuery::new(&weights).target(44).closest()? else { panic!() };
    /// assert_eq!((split.north_east(), split.gap()), (40, 4));
    /// # Ok::<(), exactwalk::Error>(())
    /// ```
    pub fn closest(&self) -> Result<Closest> {
        let total = self.weights.total();
        let (low, high) = match self.target {
            Some(target) => (target.min(total), target.min(total)),
            None => (total / 2, total.div_ceil(2)),
        };
        let meter = Meter::new(&self.limits);
        if let Some(grid) = TernaryGrid::new(self.weights, &meter) {
            let (border, sum) = match grid.border(low)? {
                Some(border) => (border, low),
                None => (grid.border(low + 1)?.expect("no cell spans two sums"), low + 1),
            };
            return Ok(Closest::Proven(self.split(border, sum)));
        }
        let divisor = common_divisor(self.weights);
        let goal = Goal { low, high, on_a_miss: OnAMiss::NearestBorder, divisor };
        let Outcome { cuts, sum, stopped, .. } = search(self.weights, goal, &meter)?;
        let cuts = cuts.expect("any border is of use to this goal");
        let split = self.split(Border::from_cuts(self.weights.cols(), cuts), sum);
        Ok(match stopped {
            None => Closest::Proven(split),
            Some(why) => Closest::Unproven(split, why),
        })
    }

    /// The sums and the gap of any border. Takes linear time.
    ///
    /// # Errors
    /// The border must have the grid's shape.
    pub fn measure(&self, border: &Border) -> Result<Split> {
        let (rows, cols) = (self.weights.rows(), self.weights.cols());
        if (border.rows(), border.cols()) != (rows, cols) {
            return Err(Fault::Malformed.error(format!(
                "a border of this {rows}x{cols} grid needs {rows} S and {cols} E, not {} S and {} E",
                border.rows(),
                border.cols()
            )));
        }
        Ok(self.split(border.clone(), border.north_east_sum(self.weights)))
    }

    fn exact_if_ternary(&self, grid: &TernaryGrid, target: u64) -> Result<Answer<Split, NoSplit>> {
        Ok(match grid.border(target)? {
            Some(border) => Answer::Found(self.split(border, target)),
            None if grid.has_a_one() => {
                let (below, above) = (target - 1, target + 1);
                Answer::Impossible(NoSplit::NoStaircase { target, below, above })
            }
            None => Answer::Impossible(NoSplit::CommonDivisor { target, divisor: 2 }),
        })
    }

    fn exact_in_general(&self, target: u64, meter: &Meter) -> Result<Answer<Split, NoSplit>> {
        let divisor = common_divisor(self.weights);
        if !target.is_multiple_of(divisor) {
            return Ok(Answer::Impossible(NoSplit::CommonDivisor { target, divisor }));
        }
        let goal = Goal { low: target, high: target, on_a_miss: OnAMiss::NearestSums, divisor };
        match search(self.weights, goal, meter)? {
            Outcome { stopped: Some(why), .. } => Err(why.into()),
            Outcome { cuts: Some(cuts), sum, .. } => {
                Ok(Answer::Found(self.split(Border::from_cuts(self.weights.cols(), cuts), sum)))
            }
            Outcome { nearest: Some(Sides { below, above }), .. } => {
                Ok(Answer::Impossible(NoSplit::NoStaircase { target, below, above }))
            }
            Outcome { nearest: None, .. } => Ok(Answer::Impossible(NoSplit::RuledOut { target })),
        }
    }

    fn split(&self, border: Border, north_east: u64) -> Split {
        let south_west = self.weights.total() - north_east;
        let gap = north_east.abs_diff(self.target.unwrap_or(south_west));
        Split { border, north_east, south_west, gap }
    }
}
