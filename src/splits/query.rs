//! One question about a grid's borders or parts.

use super::{
    Amount,
    bisection::Bisection,
    border::Border,
    direction::Direction,
    general::{self, Bracket, Goal, OnAMiss, Sides, common_divisor},
    parts::Parts,
    reason::NoSplit,
    split::{Closest, Split},
};
use crate::{
    answer::Answer,
    grid::Weights,
    limits::{Error, Fault, Limits, Meter, Result, Setting, Stop, Undecided, hinted},
};

/// The borders that halve a grid, or that leave a target sum on its first side; or its equal parts.
///
/// A border keeps near a straight line. A staircase across weights up to 2 takes linear time. The
/// rest is NP-hard, though ordinary grids take little longer than adding them up.
///
/// ```
/// # use exactwalk::{Weights, splits::{Direction, SplitQuery}};
/// let weights = Weights::from_rows(&[[2u8, 0], [1, 1]])?;
/// let query = SplitQuery::new(&weights);
/// assert_eq!(query.exact()?.found().unwrap().border().to_string(), "SEES");
/// let straight = query.direction(Direction::WestEast).band(0).exact()?.found().unwrap();
/// assert_eq!(straight.border().to_string(), "1,0 EE");
/// # Ok::<(), exactwalk::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct SplitQuery<'a> {
    weights: &'a Weights,
    direction: Option<Direction>,
    band: Option<usize>,
    target: Option<u64>,
    tolerance: u64,
    near_a_line: bool,
    /// The decimal places of the sums in its messages.
    pub(crate) places: u32,
    limits: Limits,
}

impl<'a> SplitQuery<'a> {
    /// The staircases from north-west to south-east with equal sums on both sides.
    pub fn new(weights: &'a Weights) -> Self {
        let (direction, band, target, limits) = (None, None, None, Limits::default());
        let (tolerance, near_a_line, places) = (0, true, 0);
        SplitQuery { weights, direction, band, target, tolerance, near_a_line, places, limits }
    }

    /// Sets how the border runs. Parts that run north-south or west-east are bands.
    pub fn direction(self, direction: Direction) -> Self {
        SplitQuery { direction: Some(direction), ..self }
    }

    /// Keeps any two crossings of a north-south or west-east border at most so many cells apart.
    pub fn band(self, cells: usize) -> Self {
        SplitQuery { band: Some(cells), ..self }
    }

    /// Asks for this sum on the first side, instead of half.
    pub fn target(self, first_side: u64) -> Self {
        SplitQuery { target: Some(first_side), ..self }
    }

    /// Accepts a gap up to this.
    pub fn tolerance(self, gap: u64) -> Self {
        SplitQuery { tolerance: gap, ..self }
    }

    /// Takes whichever staircase is quickest to find.
    pub(crate) fn anywhere(self) -> Self {
        SplitQuery { near_a_line: false, ..self }
    }

    /// Sets the time and memory that each question may take.
    pub fn limits(self, limits: Limits) -> Self {
        SplitQuery { limits, ..self }
    }

    /// A border with no gap beyond the tolerance, or the reason that there is none.
    ///
    /// # Errors
    /// [`Error::Undecided`] if the [`Limits`] are reached first. A staircase takes no band.
    pub fn exact(&self) -> Result<Answer<Split, NoSplit>> {
        let (total, direction) = (self.weights.total(), self.valid_direction()?);
        let (target, tolerance) = (self.target.unwrap_or(total / 2), self.tolerance);
        let goal @ Goal { divisor, .. } = self.goal(OnAMiss::NearestSums);
        Ok(Answer::Impossible(if tolerance == 0 && self.target.is_none() && total % 2 == 1 {
            NoSplit::OddTotal { total, direction }
        } else if target.saturating_sub(total) > tolerance {
            NoSplit::PastTotal { target, total, direction }
        } else if tolerance == 0 && !target.is_multiple_of(divisor) {
            NoSplit::CommonDivisor { target, divisor, direction }
        } else {
            let (split, Bracket { reached, bounds, sum, stopped, .. }) = self.search(goal)?;
            if let Some(why) = stopped {
                return Err(why.into());
            } else if goal.has_a_use_for(sum) {
                return Ok(Answer::Found(split));
            }
            let (Sides { below, above }, are_reached, band) =
                (bounds, reached == bounds, self.band);
            NoSplit::NoStaircase { target, below, above, are_reached, direction, band }
        }))
    }

    /// A border with the least gap or within the tolerance, or the best one found before the
    /// [`Limits`] were reached.
    ///
    /// # Errors
    /// [`Error::Undecided`] if the memory limit leaves no room to start. A staircase takes no band.
    ///
    /// ```
    /// # use exactwalk::{Weights, splits::{Closest, SplitQuery}};
    /// let weights = Weights::from_rows(&[[10u8, 30], [5, 20]])?;
    /// let Closest::Proven(split) = SplitQuery::new(&weights).target(44).closest()? else { panic!() };
    /// assert_eq!((split.north_east(), split.gap()), (40, 4));
    /// # Ok::<(), exactwalk::Error>(())
    /// ```
    pub fn closest(&self) -> Result<Closest> {
        let (split, bracket) = self.search(self.goal(OnAMiss::NearestBorder))?;
        Ok(match bracket.stopped {
            None => Closest::Proven(split),
            Some(why) => Closest::Unproven(split, why),
        })
    }

    /// The sums and the gap of any border. Takes linear time.
    ///
    /// # Errors
    /// The border must fit the grid, and keep to the query's direction and band.
    pub fn measure(&self, border: &Border) -> Result<Split> {
        let (border, direction) = (border.fitted(self.weights)?, self.valid_direction()?);
        let fault = if border.direction != direction {
            format!("the border runs {}, not {direction}", border.direction)
        } else if let Some(band) = self.band.filter(|&band| border.band() > band) {
            format!("its crossings are {} apart, past the band of {band}", border.band())
        } else {
            let first_side = border.sides()[0].sum(self.weights);
            return Ok(self.split(border, first_side));
        };
        Err(Fault::Malformed.error(fault))
    }

    /// Whether the gap of `split` is within the tolerance.
    pub fn accepts(&self, split: &Split) -> bool {
        split.gap <= self.tolerance
    }

    /// So many parts, with a gap of at most 1 or the tolerance, or the reason that there are none.
    ///
    /// They are compact zones, each joined by its cells' sides. With a direction they are bands,
    /// whose borders do not cross. Each has a cell. A first try takes time linear in the cells.
    ///
    /// # Errors
    /// [`Error::Undecided`] if the search stops improving or reaches the [`Limits`]; its message gives
    /// the least gap found. There must be from 2 to 1,000 parts, and no more than cells. They take
    /// no target, no band, and no staircase's direction.
    pub fn parts(&self, count: usize) -> Result<Answer<Parts, NoSplit>> {
        let (gap, heavy_cell) = self.bisection(count)?.floor();
        if gap > self.tolerance.max(1) {
            return Ok(Answer::Impossible(NoSplit::NoParts { parts: count, gap, heavy_cell }));
        }
        match self.closest_parts(count)? {
            Closest::Proven(parts) => Ok(Answer::Found(parts)),
            Closest::Unproven(_, why) => Err(why.into()),
        }
    }

    /// The [`parts`](Self::parts) with the least gap that it finds, even if that is too great.
    ///
    /// # Errors
    /// As for `parts`, but undecided only if the [`Limits`] are reached before any are found.
    pub fn closest_parts(&self, count: usize) -> Result<Closest<Parts>> {
        let mut search = self.bisection(count)?;
        let ended = search.run(self.tolerance.max(1).max(search.floor().0));
        let (parts, stop, cause) = match (ended, search.best) {
            (Ok(true), Some(parts)) => return Ok(Closest::Proven(parts)),
            (Err(Error::Undecided(why)), Some(parts)) => (parts, why.stop(), why.to_string()),
            (Err(error), _) => return Err(error),
            (Ok(_), parts) => {
                let cause = "the search has stopped improving".to_owned();
                (parts.expect("it starts with some parts"), Stop::Stalled, cause)
            }
        };
        let gap = Amount::new(parts.gap(), self.places);
        let remedy = Setting::Tolerance.to(gap);
        let message = hinted!("{cause}; the least gap found is {gap}, which {} accepts", remedy);
        Ok(Closest::Unproven(parts, Undecided::new(stop, message)))
    }

    /// Fails unless the settings go with each other, and with so many `parts` if those are wanted.
    pub(crate) fn ensure_valid(&self, parts: Option<usize>) -> Result<()> {
        let cells = self.weights.rows() * self.weights.cols();
        let is_staircase = self.direction.map_or(parts.is_none(), Direction::is_staircase);
        let setting = if parts.is_some() { Setting::Parts } else { Setting::Band };
        let rule = match parts {
            Some(_) if self.target.is_some() || self.band.is_some() => {
                hinted!("takes no {} or {}", Setting::Target, Setting::Band)
            }
            _ if is_staircase && parts.or(self.band).is_some() => {
                let [one, other] = ["north-south", "west-east"].map(|it| Setting::Direction.to(it));
                hinted!("is not for staircases; use {} or {}", one, other)
            }
            Some(..2 | 1001..) => "must be from 2 to 1000".into(),
            Some(parts) if parts > cells => hinted!("may be at most {cells}, a cell for each"),
            _ => return Ok(()),
        };
        Err(Fault::OutOfRange.error(hinted!("{} {}", setting, rule)))
    }

    fn valid_direction(&self) -> Result<Direction> {
        self.ensure_valid(None).map(|()| self.direction.unwrap_or_default())
    }

    fn goal(&self, on_a_miss: OnAMiss) -> Goal {
        let (total, tolerance) = (self.weights.total(), self.tolerance);
        let (low, high, slack) = match self.target {
            Some(target) => {
                let within = target.min(total);
                (within, within, tolerance.saturating_sub(target - within))
            }
            // Moving a unit across the border changes the gap between the sides by two.
            None => (total / 2, total.div_ceil(2), tolerance.saturating_sub(total % 2) / 2),
        };
        let divisor = common_divisor(self.weights);
        Goal { low, high, slack, near_a_line: self.near_a_line, on_a_miss, divisor }
    }

    fn search(&self, goal: Goal) -> Result<(Split, Bracket)> {
        let (direction, meter) = (self.valid_direction()?, Meter::new(&self.limits));
        let mut bracket = general::search(self.weights, direction, self.band, goal, &meter)?;
        let [_, width] = direction.axis().orient([self.weights.rows(), self.weights.cols()]);
        let border = Border { direction, width, crossings: std::mem::take(&mut bracket.cuts) };
        Ok((self.split(border, bracket.sum), bracket))
    }

    fn split(&self, border: Border, first_side: u64) -> Split {
        let sums = [first_side, self.weights.total() - first_side];
        Split { border, sums, gap: first_side.abs_diff(self.target.unwrap_or(sums[1])) }
    }

    fn bisection(&self, parts: usize) -> Result<Bisection<'a>> {
        self.ensure_valid(Some(parts))?;
        let axis = self.direction.map(Direction::axis);
        Ok(Bisection::new(self.weights, parts, axis, Meter::new(&self.limits)))
    }
}
