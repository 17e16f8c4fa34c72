//! Counting, listing and drawing walks by meeting them one by one.

use dashu_int::UBig;

use super::backtracker::{Backtracker, Bookmark, Ground};
use crate::{
    limits::{Meter, Result},
    notation::Walk,
    numbers::{Count, Random},
    walks::{
        rules::{Rules, Terrain},
        stream::{BoxedSource, nothing},
        totals::CellCount,
    },
};

const MOST_BOOKMARKS: usize = 1 << 14;
const UNITS_BETWEEN_BOOKMARKS: u64 = 1 << 11;

fn in_order(rules: &Rules, meter: &Meter) -> Result<Backtracker> {
    Backtracker::new(&Ground::of(rules, meter)?, None, meter)
}

/// The count for each of the rules' lengths, rising, as far as the last that has a walk.
///
/// Filling 64 bits one by one would take centuries.
pub(crate) fn count_by_steps(rules: &Rules, meter: &Meter) -> Result<Vec<UBig>> {
    let (mut search, mut counts) = (in_order(rules, meter)?, Vec::new());
    while search.advance(meter)? {
        let place = (search.steps() - rules.lengths.least) as usize;
        counts.resize(counts.len().max(place + 1), 0u64);
        counts[place] += 1;
    }
    Ok(counts.into_iter().map(UBig::from).collect())
}

/// The count for each cell that a walk ends on, row by row.
pub(crate) fn count_by_cell(rules: &Rules, meter: &Meter) -> Result<Vec<CellCount>> {
    let mut search = in_order(rules, meter)?;
    let _table = meter.keep(8.0 * search.graph().area() as f64)?;
    let mut counts = vec![0; search.graph().area()];
    while search.advance(meter)? {
        counts[search.end()] += 1;
    }
    let row =
        |(site, count)| CellCount { cell: search.graph().cell(site), count: Count::from(count) };
    Ok(counts.into_iter().enumerate().filter(|&(_, count)| count > 0).map(row).collect())
}

/// The walks from number `skip` on, for rules with an exact length.
pub(crate) fn list(rules: &Rules, skip: &UBig, meter: &Meter) -> Result<BoxedSource<Walk>> {
    let mut search = in_order(rules, meter)?;
    for _ in 0..u64::try_from(skip).unwrap_or(u64::MAX) {
        if !search.advance(meter)? {
            return Ok(nothing());
        }
    }
    Ok(Box::new(move |meter: &Meter| Ok(search.advance(meter)?.then(|| search.walk()))))
}

/// The number of walks before `walk`, which must be valid and name its start.
pub(crate) fn number_of(rules: &Rules, walk: &Walk, meter: &Meter) -> Result<UBig> {
    let (mut search, mut before) = (in_order(rules, meter)?, 0u64);
    while search.advance(meter)? && search.walk() != *walk {
        before += 1;
    }
    Ok(before.into())
}

/// Endless draws, each by its number. To find that again, the search goes back to a bookmark.
pub(crate) fn sample(
    rules: &Rules,
    mut random: Random,
    meter: &Meter,
) -> Result<BoxedSource<Walk>> {
    let mut search = in_order(rules, meter)?;
    let (mut bookmarks, mut total): (Vec<(u64, Bookmark)>, u64) = (Vec::new(), 0);
    let (mut spacing, mut next_at) = (UNITS_BETWEEN_BOOKMARKS, 0);
    while search.advance(meter)? {
        if search.work() >= next_at {
            meter.hold(bookmarks.len() as f64 * (64.0 + search.steps() as f64))?;
            bookmarks.push((total, search.bookmark()));
            next_at = search.work() + spacing + search.steps();
        }
        if bookmarks.len() == MOST_BOOKMARKS {
            (bookmarks, spacing) = (bookmarks.into_iter().step_by(2).collect(), 2 * spacing);
        }
        total += 1;
    }
    if total == 0 {
        return Ok(nothing());
    }
    Ok(Box::new(move |meter: &Meter| {
        let number = random.below(total);
        let (first, bookmark) =
            &bookmarks[bookmarks.partition_point(|(first, _)| *first <= number) - 1];
        search.return_to(bookmark);
        meter.spend(30 * (search.steps() + 1))?;
        for _ in *first..number {
            search.advance(meter)?;
        }
        Ok(Some(search.walk()))
    }))
}
