//! Listing, numbering and drawing walks. They are in order of length, then of start, then of moves.

use std::collections::BTreeMap;

use dashu_int::UBig;

use super::{
    Method,
    counting::{count, count_by_steps, method, worth_searching},
    each_start,
    finding::shortest,
    from_start, frontier,
};
use crate::{
    limits::{Meter, Result},
    notation::Walk,
    numbers::{Random, Span},
    walks::{
        general::{self, propagation, search, tables},
        rules::Rules,
        square::{self, self_avoiding},
        stream::{BoxedSource, nothing},
    },
};

/// Past this many, the parts that have been drawn from are forgotten, to spare their memory.
const MOST_PARTS_KEPT: usize = 64;
/// The counts of a walk's lesser branches shrink so fast that they cost about this many of the whole.
const COUNTS_TO_NUMBER: f64 = 4.0;

/// The walks from number `skip` on.
pub(crate) fn list(rules: &Rules, skip: &UBig, meter: &Meter) -> Result<BoxedSource<Walk>> {
    list_by(method(rules), rules, skip, meter)
}

pub(super) fn list_by(
    method: Method,
    rules: &Rules,
    skip: &UBig,
    meter: &Meter,
) -> Result<BoxedSource<Walk>> {
    let whole = rules.clone();
    if rules.lengths.exact().is_none() {
        let mut rest = rules.lengths;
        return Ok(in_turn(skip.clone(), move |meter| {
            // This leaps over the lengths that have no walk.
            let next = if rest.is_empty() {
                None
            } else {
                shortest(&whole.with_lengths(rest), meter)?.found()
            };
            Ok(next.map(|walk| {
                rest.least = walk.steps() + 1;
                whole.with_lengths(walk.steps())
            }))
        }));
    }
    match method {
        Method::SquareWalks(task) => {
            let walks = square::list(&task, skip, || count(rules, None, meter), meter)?;
            Ok(from_only_start(rules, walks))
        }
        Method::SquarePaths(task) => {
            let number = skip.clone();
            let by_search = move |meter: &Meter| {
                Ok(from_only_start(&whole, self_avoiding::counting::list(&task, &number, meter)?))
            };
            match general::frontier::serves(rules) {
                true => frontier::list(rules, skip, meter, by_search),
                false => by_search(meter),
            }
        }
        Method::Frontier => {
            let (rival, number) = (frontier::rival(rules), skip.clone());
            frontier::list(rules, skip, meter, move |meter| {
                list_by(rival.clone(), &whole, &number, meter)
            })
        }
        Method::EachStart | Method::EachLength => {
            let mut places = 0..rules.starts.len();
            Ok(in_turn(skip.clone(), move |_| {
                Ok(places.next().map(|place| from_start(&whole, place)))
            }))
        }
        Method::Propagation => propagation::list(rules, skip, meter),
        Method::Tables => tables::list(rules, skip, meter),
        Method::Search => worth_searching(rules, meter)?
            .map_or(Ok(nothing()), |rules| search::list(&rules, skip, meter)),
    }
}

/// The lists of some parts, end to end, from number `skip` on.
fn in_turn(
    mut skip: UBig,
    mut next_part: impl FnMut(&Meter) -> Result<Option<Rules>> + Send + 'static,
) -> BoxedSource<Walk> {
    let mut walks = nothing();
    Box::new(move |meter: &Meter| {
        loop {
            if let Some(walk) = walks.next(meter)? {
                return Ok(Some(walk));
            }
            walks = nothing();
            meter.spend(2000)?;
            let Some(part) = next_part(meter)? else { return Ok(None) };
            // A part may be easy to list and too hard to count, so a short skip is taken by listing.
            if let Ok(few @ ..=100u32) = u32::try_from(&skip) {
                walks = list(&part, &UBig::ZERO, meter)?;
                for _ in 0..few {
                    skip -= u8::from(walks.next(meter)?.is_some());
                }
                continue;
            }
            match count(&part, None, meter)? {
                len if len <= skip => skip -= len,
                _ => walks = list(&part, &std::mem::take(&mut skip), meter)?,
            }
        }
    })
}

fn from_only_start(rules: &Rules, mut walks: BoxedSource<Walk>) -> BoxedSource<Walk> {
    let start = Some(rules.starts[0]);
    Box::new(move |meter: &Meter| Ok(walks.next(meter)?.map(|walk| walk.with_start(start))))
}

/// The number of walks before `walk`, which must be valid and name its start.
pub(crate) fn number_of(rules: &Rules, walk: &Walk, meter: &Meter) -> Result<UBig> {
    let Span { least, .. } = rules.lengths;
    let shorter = if least < walk.steps() {
        count(&rules.with_lengths(least..=walk.steps() - 1), None, meter)?
    } else {
        UBig::ZERO
    };
    let rules = &rules.with_lengths(walk.steps());
    Ok(shorter + number_by(method(rules), rules, walk, meter)?)
}

pub(super) fn number_by(method: Method, rules: &Rules, walk: &Walk, meter: &Meter) -> Result<UBig> {
    match method {
        Method::SquareWalks(task) => square::number_of(&task, walk, meter),
        Method::SquarePaths(task) => self_avoiding::counting::number_of(&task, walk, meter),
        Method::EachStart | Method::EachLength => {
            let parts = each_start(rules).take_while(|part| Some(part.starts[0]) <= walk.start());
            let before = |part: Rules| match Some(part.starts[0]) == walk.start() {
                true => number_of(&part, walk, meter),
                false => count(&part, None, meter),
            };
            parts.map(before).sum()
        }
        Method::Frontier => frontier::count(
            rules,
            COUNTS_TO_NUMBER,
            meter,
            || number_by(frontier::rival(rules), rules, walk, meter),
            |_| general::frontier::number_of(rules, walk, meter),
        ),
        Method::Propagation => propagation::number_of(rules, walk, meter),
        Method::Tables => tables::number_of(rules, walk, meter),
        Method::Search => search::number_of(rules, walk, meter),
    }
}

/// Endless uniform draws, or none if there is no walk.
pub(crate) fn sample(rules: &Rules, random: Random, meter: &Meter) -> Result<BoxedSource<Walk>> {
    sample_by(method(rules), rules, random, meter)
}

pub(super) fn sample_by(
    method: Method,
    rules: &Rules,
    random: Random,
    meter: &Meter,
) -> Result<BoxedSource<Walk>> {
    let (whole, least) = (rules.clone(), rules.lengths.least);
    match method {
        Method::SquareWalks(task) => {
            Ok(from_only_start(rules, square::sample(&task, random, meter)?))
        }
        Method::SquarePaths(task) => {
            Ok(from_only_start(rules, self_avoiding::counting::sample(&task, random, meter)?))
        }
        Method::EachStart => {
            let counts = each_start(rules).map(|part| count(&part, None, meter));
            by_weight(counts, move |place| from_start(&whole, place), random, meter)
        }
        Method::Frontier => frontier::count(
            rules,
            1.0,
            meter,
            || sample_by(frontier::rival(rules), rules, random.clone(), meter),
            |counter| counter.sample(random.clone(), meter),
        ),
        Method::Propagation => propagation::sample(rules, random, meter),
        Method::Tables if rules.lengths.exact().is_some() => tables::sample(rules, random, meter),
        Method::EachLength | Method::Tables => {
            let mut counts = count_by_steps(rules, None, meter)?;
            let counts = std::iter::from_fn(|| counts.next(meter).transpose());
            by_weight(counts, move |place| whole.with_lengths(least + place as u64), random, meter)
        }
        Method::Search => worth_searching(rules, meter)?
            .map_or(Ok(nothing()), |rules| search::sample(&rules, random, meter)),
    }
}

/// Draws a part by its count, and then one of its walks.
fn by_weight(
    counts: impl Iterator<Item = Result<UBig>>,
    part: impl Fn(usize) -> Rules + Send + 'static,
    mut random: Random,
    meter: &Meter,
) -> Result<BoxedSource<Walk>> {
    let (mut total, mut up_to_each) = (UBig::ZERO, Vec::new());
    for count in counts {
        total += count?;
        up_to_each.push(total.clone());
        meter.hold(
            up_to_each.len() as f64
                * (32.0 + dashu_int::ops::BitTest::bit_len(&total) as f64 / 8.0),
        )?;
    }
    if total.is_zero() {
        return Ok(nothing());
    }
    let mut draws = BTreeMap::<usize, BoxedSource<Walk>>::new();
    Ok(Box::new(move |meter: &Meter| {
        let point = random.below_big(&total);
        let place = up_to_each.partition_point(|up_to| *up_to <= point);
        let mut walks = match draws.remove(&place) {
            Some(walks) => walks,
            None => sample(&part(place), Random::new(random.bits()), meter)?,
        };
        if draws.len() == MOST_PARTS_KEPT {
            draws.pop_first();
        }
        let walk = walks.next(meter);
        draws.insert(place, walks);
        walk
    }))
}
