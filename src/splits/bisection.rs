//! Many parts: cuts a region in two, and each side again, until every part has a region of its own.

use super::{
    cut::{Crossings, Cut},
    general::common_divisor,
    parts::Parts,
    region::{Axis, Region, Span},
};
use crate::{
    grid::Weights,
    limits::{Meter, Result},
    numbers::Random,
};

/// The band and the round of differencing of each try at a cut. A raster of population needs only
/// the narrow bands, and one of elevation the wide ones.
const TRIES: [(usize, usize); 7] = [(1, 0), (2, 0), (2, 1), (3, 1), (4, 1), (6, 1), (8, 2)];
/// Cuts may miss their aims by this many times less than the gap so far. Of 8 to 256, this was the
/// quickest for some 30 parts of a raster of population.
const NARROWING: u64 = 256;
/// The search has stalled after so many tries in a row that gain little.
const PATIENCE: usize = 200;
/// If a cut leaves a side this many times as long as it is thick, the other way is tried too.
const SLIVER: usize = 4;
/// Dividing a region and flooding its sides.
const UNITS_A_SPAN: u64 = 100;

/// A region that is to hold so many parts. It has a cell for each.
#[derive(Clone)]
struct Share {
    region: Region,
    sum: u64,
    parts: usize,
}

/// A search for parts. Its course does not depend on the gap that is accepted, so any gap that it
/// passes through is found again if that is given as the tolerance.
pub(super) struct Bisection<'a> {
    weights: &'a Weights,
    parts: usize,
    /// The lines that every border crosses, for bands. Without it the parts are joined zones.
    axis: Option<Axis>,
    /// A number that divides every weight.
    divisor: u64,
    /// A cut that misses its aim by no more than this is bent no further.
    slack: u64,
    /// Once this is set, cuts vary at random.
    random: Option<Random>,
    /// The parts with the least gap so far.
    pub(super) best: Option<Parts>,
    meter: Meter,
}

impl<'a> Bisection<'a> {
    pub(super) fn new(
        weights: &'a Weights,
        parts: usize,
        axis: Option<Axis>,
        meter: Meter,
    ) -> Self {
        let (divisor, slack) = (common_divisor(weights), u64::MAX);
        Bisection { weights, parts, axis, divisor, slack, random: None, best: None, meter }
    }

    /// A gap that no parts can beat, and the weight of the cell that forces it, if one does.
    pub(super) fn floor(&self) -> (u64, Option<u64>) {
        let (total, heaviest, parts) =
            (self.weights.total(), self.weights.heaviest(), self.parts as u64);
        let uneven = if (total / self.divisor).is_multiple_of(parts) { 0 } else { self.divisor };
        // One part holds the heaviest cell, and some other has at most its share of the rest.
        (uneven, None)
            .max((heaviest.saturating_sub((total - heaviest) / (parts - 1)), Some(heaviest)))
    }

    /// Improves the parts until their gap is small `enough`, and says so, or until it stalls.
    pub(super) fn run(&mut self, enough: u64) -> Result<bool> {
        let Bisection { weights, parts, .. } = *self;
        // A row meets all bands that run south, or about the root of other parts, in a few copies.
        let in_a_row = if self.axis == Some(Axis::Rows) { parts } else { parts.isqrt() + 1 }
            .min(weights.cols());
        let _memory =
            self.meter.keep(weights.rows() as f64 * (8 * in_a_row * size_of::<Span>()) as f64)?;
        let grid = Share {
            region: Region::whole(weights.rows(), weights.cols()),
            sum: weights.total(),
            parts,
        };
        let (mut shares, mut in_vain) = (self.divide(grid.clone())?, 0);
        while self.keep_if_best(&shares) > enough && in_vain < PATIENCE {
            let slack = std::mem::replace(&mut self.slack, gap(&shares) / NARROWING);
            // All is divided afresh for as long as that halves the gap.
            if self.random.is_none() && self.slack < slack / 2 {
                shares = std::cmp::min_by_key(shares, self.divide(grid.clone())?, |it| gap(it));
            } else {
                self.random.get_or_insert_with(|| Random::new(0));
                in_vain = if self.mend(&mut shares)? { 0 } else { in_vain + 1 };
            }
        }
        Ok(gap(&shares) <= enough)
    }

    /// Gives the gap of `shares`.
    fn keep_if_best(&mut self, shares: &[Share]) -> u64 {
        if self.best.as_ref().is_none_or(|best| gap(shares) < best.gap()) {
            let (regions, sums) = shares.iter().map(|it| (it.region.clone(), it.sum)).unzip();
            self.best = Some(Parts::new(regions, sums, None));
        }
        gap(shares)
    }

    /// Merges the part that strays furthest with some that are numbered next to it, divides them
    /// afresh, and keeps that if it is better. Says whether it was much better.
    fn mend(&mut self, shares: &mut [Share]) -> Result<bool> {
        let (total, parts) = (u128::from(self.weights.total()), self.parts);
        let stray = |share: &Share| total.abs_diff(u128::from(share.sum) * parts as u128);
        let worst = (0..parts).max_by_key(|&part| stray(&shares[part])).unwrap_or(0);
        // More parts cost more to divide, and are merged the less often.
        let count = (2 * parts / (1 + self.draw(parts))).min(parts);
        let first = worst.saturating_sub(self.draw(count)).min(parts - count);
        let old = &mut shares[first..first + count];
        let region = Region::union(old.iter().flat_map(|share| share.region.0.clone()).collect());
        if self.axis.is_none() && region.pieces().len() > 1 {
            return Ok(false);
        }
        let new =
            self.divide(Share { region, sum: old.iter().map(|it| it.sum).sum(), parts: count })?;
        let [before, after] = [old, &new[..]].map(|it| it.iter().map(stray).fold(0, u128::max));
        if after < before {
            old.clone_from_slice(&new);
        }
        Ok(after < before - before / 16)
    }

    /// A number below `bound`: at random if cuts vary, and else 0.
    fn draw(&mut self, bound: usize) -> usize {
        self.random.as_mut().map_or(0, |random| random.index(bound))
    }

    /// A share for each part, from west to east and north to south.
    fn divide(&mut self, whole: Share) -> Result<Vec<Share>> {
        let (mut open, mut done) = (vec![whole], Vec::new());
        while let Some(share) = open.pop() {
            match share.parts {
                1 => done.push(share),
                _ => open.extend(self.halve(&share)?.into_iter().rev()),
            }
        }
        Ok(done)
    }

    /// The two sides of a cut across the region's longer side, or if cuts vary one nearly as long.
    fn halve(&mut self, whole: &Share) -> Result<[Share; 2]> {
        let [rows, cols] = whole.region.bounds().map(|range| range.len());
        let is_wide = cols * (1 + self.draw(2)) >= rows * (1 + self.draw(2));
        let axis = self.axis.unwrap_or(if is_wide { Axis::Rows } else { Axis::Cols });
        let (first_parts, window) = ((whole.parts + self.draw(2)) / 2, self.draw(rows + cols));
        let aim = self.due(whole, first_parts);
        let cut_across = |axis| Cut::new(self.weights, &whole.region, axis, aim, &self.meter);
        let mut cut = cut_across(axis)?;
        if self.axis.is_none() && cut.slenderness() >= SLIVER {
            let other = cut_across(if is_wide { Axis::Cols } else { Axis::Rows })?;
            cut = std::cmp::min_by_key(cut, other, Cut::slenderness);
        }
        let miss = |[first, _]: &[Share; 2]| first.sum.abs_diff(self.due(whole, first.parts));
        let (mut borders, mut tries, mut best) = (Vec::from(cut.plain()), TRIES.into_iter(), None);
        loop {
            self.meter.spend(UNITS_A_SPAN * whole.region.0.len() as u64)?;
            let sides = borders.iter().filter_map(|border| self.sides(whole, &cut, border));
            let nearest = best.into_iter().chain(sides).min_by_key(miss);
            let nearest = nearest.expect("the cut before or after a cell has cells on both sides");
            let Some((band, round)) = tries.next().filter(|_| miss(&nearest) > self.slack) else {
                return Ok(nearest);
            };
            let windows = cut.windows(band);
            (borders, best) =
                (cut.bend(&windows[window % windows.len()], round, self.slack)?, Some(nearest));
        }
    }

    /// The sum that so many of the parts of `whole` should have, as near as the divisor allows.
    fn due(&self, whole: &Share, parts: usize) -> u64 {
        let (units, all) = (u128::from(whole.sum / self.divisor), whole.parts as u128);
        ((units * parts as u128 + all / 2) / all) as u64 * self.divisor
    }

    /// The sides of a border, with parts in proportion to their sums, unless one has no cell.
    fn sides(&self, whole: &Share, cut: &Cut, border: &Crossings) -> Option<[Share; 2]> {
        let mut sides = whole.region.divided(cut.axis, cut.lines.start, &border.of_lines);
        let (mut sum, all) = (border.sum, whole.parts);
        if sides.iter().any(|side| side.0.is_empty()) {
            return None;
        }
        // A zone keeps its largest piece. The whole is joined, so the others touch the other side.
        for side in (0..2).filter(|_| self.axis.is_none()) {
            let mut pieces = sides[side].pieces();
            pieces.sort_by_cached_key(Region::area);
            sides[side] = pieces.pop()?;
            let given = Region::union(pieces.into_iter().flat_map(|piece| piece.0).collect());
            let weight = given.sum(self.weights);
            sum = if side == 0 { sum - weight } else { sum + weight };
            sides[1 - side] = Region::union([&given.0[..], &sides[1 - side].0].concat());
        }
        let ([first, second], share) = (sides, (sum as f64 + 0.5) / (whole.sum as f64 + 1.0));
        let (fewest, most) = (all.saturating_sub(second.area()).max(1), first.area().min(all - 1));
        let parts = ((share * all as f64).round() as usize).clamp(fewest, most);
        let second = Share { region: second, sum: whole.sum - sum, parts: all - parts };
        Some([Share { region: first, sum, parts }, second])
    }
}

fn gap(shares: &[Share]) -> u64 {
    let sums = shares.iter().map(|share| share.sum);
    sums.clone().max().unwrap_or(0) - sums.min().unwrap_or(0)
}
