//! A straight cut through a region, and the borders that stray a little from it.

use std::ops::Range;

use super::{
    differencing::Differencing,
    region::{Axis, Region, Span},
};
use crate::{
    grid::Weights,
    limits::{Meter, Result},
};

/// Looking up a cell of a region is a binary search.
const UNITS_A_CELL: u64 = 16;

/// Where a border crosses each line of a region, and the sum that it leaves before it.
pub(super) struct Crossings {
    pub(super) of_lines: Vec<u32>,
    pub(super) sum: u64,
}

/// Takes a region's cells position by position, and stops at the one that would pass its aim.
pub(super) struct Cut<'a> {
    weights: &'a Weights,
    region: &'a Region,
    pub(super) axis: Axis,
    pub(super) lines: Range<usize>,
    pub(super) positions: Range<usize>,
    /// The line and the position of the cell that it stopped at.
    step: usize,
    position: usize,
    /// The sum of the cells before that one.
    sum: u64,
    aim: u64,
    pub(super) meter: &'a Meter,
}

impl<'a> Cut<'a> {
    /// `region` must have a cell. If it has no weight, the cut stops at its middle.
    pub(super) fn new(
        weights: &'a Weights,
        region: &'a Region,
        axis: Axis,
        aim: u64,
        meter: &'a Meter,
    ) -> Result<Self> {
        let [lines, positions] = axis.orient(region.bounds());
        meter.hold((8 * positions.len() + 32 * lines.len()) as f64)?;
        meter.spend(region.area() as u64 / 2 + UNITS_A_CELL * lines.len() as u64)?;
        let Span { row, cols } = &region.0[region.0.len() / 2];
        let [step, position] = axis.orient([*row, cols.start.midpoint(cols.end)]);
        let mut cut =
            Cut { weights, region, axis, lines, positions, step, position, sum: 0, aim, meter };
        let profile = region.profile(weights, axis);
        if let Some(below_total) = profile.iter().sum::<u64>().checked_sub(1) {
            let mut room = aim.min(below_total);
            let mut fits = |weight: u64| room.checked_sub(weight).map(|left| room = left).is_some();
            cut.position = cut.positions.start + profile.iter().take_while(|&&it| fits(it)).count();
            let taken = cut.lines.clone().take_while(|&line| fits(cut.weight(line, cut.position)));
            cut.step = cut.lines.start + taken.count();
            cut.sum = aim.min(below_total) - room;
        }
        Ok(cut)
    }

    /// How many times as long as it is thick its thinner side is.
    pub(super) fn slenderness(&self) -> usize {
        let Range { start, end } = self.positions;
        self.lines.len() / (self.position + 1 - start).min(end - self.position)
    }

    fn weight(&self, line: usize, position: usize) -> u64 {
        let [row, col] = self.axis.orient([line, position]);
        if self.region.contains(row, col) { self.weights.at(row, col) } else { 0 }
    }

    /// The two straight borders round the aim, and then the two with one step that are nearer.
    pub(super) fn plain(&self) -> [Crossings; 4] {
        let sum = |lines: Range<usize>| -> u64 {
            lines.map(|line| self.weight(line, self.position)).sum()
        };
        let straight = self.sum - sum(self.lines.start..self.step);
        [self.lines.start, self.lines.end, self.step, self.step + 1]
            .map(|step| self.stepped(step, straight + sum(self.lines.start..step)))
    }

    fn stepped(&self, step: usize, sum: u64) -> Crossings {
        let crossing = |line| self.position as u32 + u32::from(line < step);
        Crossings { of_lines: self.lines.clone().map(crossing).collect(), sum }
    }

    /// The ranges of `band` positions that hold the cut's own, the most even first. A border with
    /// its crossings in any other is no nearer to the aim than a straight one.
    pub(super) fn windows(&self, band: usize) -> Vec<Range<usize>> {
        let band = band.min(self.positions.len());
        let first = (self.position + 1).saturating_sub(band).max(self.positions.start);
        let starts = first..=self.position.min(self.positions.end - band);
        let mut windows = Vec::from_iter(starts.map(|start| start..start + band));
        windows.sort_by_key(|window| (window.start + band / 2).abs_diff(self.position));
        windows
    }

    /// The distinct sums that a line can have before a crossing in `window`, rising from 0.
    pub(super) fn sums(&self, line: usize, window: &Range<usize>) -> Result<Vec<u64>> {
        self.meter.spend(UNITS_A_CELL * window.len() as u64)?;
        let mut sums = vec![0];
        let weights = window.clone().map(|position| self.weight(line, position));
        weights.filter(|&it| it > 0).for_each(|weight| sums.push(sums[sums.len() - 1] + weight));
        Ok(sums)
    }

    /// The one of those that the cut gives the line.
    fn own_sum(&self, line: usize, window: &Range<usize>) -> u64 {
        let crossing = self.position + usize::from(line < self.step);
        (window.start..crossing).map(|position| self.weight(line, position)).sum()
    }

    /// The cut, with each of these lines crossed as near as gives it that sum in `window`.
    pub(super) fn bent(
        &self,
        window: &Range<usize>,
        sums: impl IntoIterator<Item = (usize, u64)>,
    ) -> Crossings {
        let mut border = self.stepped(self.step, self.sum);
        for (line, wanted) in sums {
            let crossing = &mut border.of_lines[line - self.lines.start];
            let mut sum = self.own_sum(line, window);
            border.sum = border.sum - sum + wanted;
            while sum > wanted {
                *crossing -= 1;
                sum -= self.weight(line, *crossing as usize);
            }
            while sum < wanted {
                sum += self.weight(line, *crossing as usize);
                *crossing += 1;
            }
        }
        border
    }

    /// The borders nearest to the aim that one round of differencing finds within `window`.
    pub(super) fn bend(
        &self,
        window: &Range<usize>,
        round: usize,
        slack: u64,
    ) -> Result<Vec<Crossings>> {
        let mut lists = Differencing::new(self.aim - self.sum, round, self.meter)?;
        for line in self.lines_to_bend(window)? {
            match self.sums(line, window)? {
                _ if lists.is_full() => break,
                sums if sums.len() > 1 => lists.add(line, sums, self.own_sum(line, window))?,
                _ => {}
            }
        }
        let picks = lists.nearest(slack)?;
        let bent = |pick| {
            Ok(self.bent(window, lists.changes(pick)?.into_iter().map(|(&line, sum)| (line, sum))))
        };
        picks.into_iter().map(bent).collect()
    }

    /// Lines from all along the cut come first, since smooth weights differ only there. Those far
    /// heavier than the rest and than the shortfall come last, so that little weight changes sides.
    fn lines_to_bend(&self, window: &Range<usize>) -> Result<Vec<usize>> {
        self.meter.spend(4 * UNITS_A_CELL * self.lines.len() as u64)?;
        let ends = [window.start, self.position, window.end - 1];
        let weight = |line| ends.map(|end| self.weight(line, end)).into_iter().fold(0, u64::max);
        let mean = self.lines.clone().map(weight).sum::<u64>() / self.lines.len() as u64;
        let (mut lines, light) = (Vec::from_iter(self.lines.clone()), self.aim - self.sum);
        lines.sort_by_cached_key(|&line| {
            let excess = if line == self.step { 0 } else { weight(line).saturating_sub(light) / 2 };
            (excess.max(mean), (line.abs_diff(self.step) as u32).reverse_bits())
        });
        Ok(lines)
    }
}
