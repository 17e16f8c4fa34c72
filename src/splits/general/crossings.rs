//! Borders that may cross each line anywhere: a subset sum with one choice from each line.

use std::{cmp::Reverse, ops::Range};

use super::{
    bracket::{Bracket, Goal},
    divisors::WeightSample,
    meet_in_the_middle::{Sums, greatest_difference},
};
use crate::{
    grid::Weights,
    limits::{Meter, Result},
    splits::{
        cut::{Crossings, Cut},
        differencing::{QUICK_ROUNDS, ROUNDS},
        region::{Axis, Region},
    },
};

/// Bands grow by one up to this width, and then double. All but the widest get only so many windows.
const NARROW: usize = 4;
/// The work that goes into exhausting a window in the first round. It grows as differencing does.
const FIRST_QUOTA: u64 = 1 << 16;
/// A span of the grid, or the crossings of a few borders.
const BYTES_A_LINE: f64 = 24.0;

/// Searches the borders whose crossings are at most `band` apart, for the sum before them.
pub(super) fn search(
    weights: &Weights,
    axis: Axis,
    band: Option<usize>,
    goal: Goal,
    meter: &Meter,
) -> Result<Bracket> {
    let _memory = meter.keep(BYTES_A_LINE * (weights.rows() + weights.cols()) as f64)?;
    let grid = Region::whole(weights.rows(), weights.cols());
    let cut = Cut::new(weights, &grid, axis, goal.low, meter)?;
    let [under, over, stepped @ ..] = cut.plain();
    let mut bracket = Bracket::new(goal, weights.total(), under.of_lines, under.sum);
    offer(&mut bracket, [over])?;
    if band != Some(0) && !bracket.is_settled() {
        offer(&mut bracket, stepped)?;
    }
    let widest = band.unwrap_or(usize::MAX).min(cut.positions.len());
    let stride = WeightSample::of(weights).strides().into_iter().fold(goal.divisor, u64::max);
    let ended = widen(&cut, widest, stride, &mut bracket);
    bracket.after(ended)
}

fn offer(bracket: &mut Bracket, borders: impl IntoIterator<Item = Crossings>) -> Result<()> {
    borders.into_iter().try_for_each(|it| bracket.offer(it.sum, || Ok(it.of_lines)))
}

/// Narrower bands come first, and the bracket keeps the first of equals.
fn widen(cut: &Cut, widest: usize, stride: u64, bracket: &mut Bracket) -> Result<()> {
    let (mut band, mut open) = (0, Vec::new());
    while band < widest && !bracket.is_settled() {
        band = widest.min(if band < NARROW { band + 1 } else { 2 * band });
        open = cut.windows(band);
        open.truncate(if band < widest { NARROW } else { band });
        for round in 0..if band < widest { QUICK_ROUNDS } else { ROUNDS } {
            for window in std::mem::take(&mut open) {
                if !bracket.is_settled() {
                    offer(bracket, cut.bend(&window, round, bracket.goal.slack)?)?;
                }
                let exhaust = || exhaust(cut, &window, stride, bracket);
                if cut.meter.trial(FIRST_QUOTA << (2 * round), exhaust)?.is_none() {
                    open.push(window);
                }
            }
        }
    }
    open.iter().try_for_each(|window| exhaust(cut, window, stride, bracket))?;
    bracket.close();
    Ok(())
}

/// Offers the borders in `window` that are nearest to the goal, by dynamic programming. It takes the
/// heaviest lines first, and keeps each sum that the others could still make into news.
fn exhaust(cut: &Cut, window: &Range<usize>, stride: u64, bracket: &mut Bracket) -> Result<()> {
    if bracket.is_settled() {
        return Ok(());
    }
    let (meter, mut memory, mut lines) = (cut.meter, cut.meter.keep(0.0)?, Vec::new());
    for line in cut.lines.clone() {
        let choices = cut.sums(line, window)?;
        meter.grow(&mut memory, 8 * choices.capacity() as u64 + 4 * BYTES_A_LINE as u64)?;
        lines.push((Reverse(choices[choices.len() - 1]), line, choices));
    }
    lines.sort_unstable();
    let outside = cut.bent(window, cut.lines.clone().map(|line| (line, 0))).sum;
    let within = |sum: u64| i128::from(sum) - i128::from(outside);
    let [below, above] = [bracket.bounds.below, bracket.bounds.above].map(within);
    let [mut least, mut most] = [*bracket.window().start(), *bracket.window().end()].map(within);
    let mut rest: i128 = lines.iter().map(|(whole, ..)| i128::from(whole.0)).sum();
    let (mut layers, mut scratch) = (vec![Sums::zero(stride)], Vec::new());
    for (earlier, (whole, _, choices)) in lines.iter().enumerate() {
        rest -= i128::from(whole.0);
        let (mut sums, kept) =
            (Sums::none(stride), (least - rest).max(0) as u64..=most.max(0) as u64);
        for &choice in choices {
            meter.hold((2 * sums.bytes() + layers[earlier].bytes()) as f64)?;
            meter.spend(sums.absorb(&layers[earlier], choice, &kept, &mut scratch))?;
        }
        // All the other lines may go to one side. No sum beyond such a border's is news.
        let full = greatest_difference(&sums, &layers[0], least - rest, below - rest, meter)?;
        let empty = greatest_difference(&layers[0], &sums, -most, -above, meter)?;
        least = full.map_or(least, |pair| i128::from(pair.plus) + rest);
        most = empty.map_or(most, |pair| pair.minus.into());
        meter.grow(&mut memory, sums.bytes())?;
        layers.push(sums);
    }
    let nearest = [least, most].into_iter().filter_map(|sum| u64::try_from(sum).ok());
    let traced = nearest.filter(|&sum| layers[lines.len()].contains(sum)).map(|mut sum| {
        let shares = lines.iter().zip(&layers).rev().map(|((_, line, choices), earlier)| {
            let share = choices.iter().find(|&&it| it <= sum && earlier.contains(sum - it));
            let share = *share.expect("each sum came from the layer before");
            sum -= share;
            (*line, share)
        });
        cut.bent(window, shares)
    });
    offer(bracket, traced)
}
