//! Counts: in all, by length and by last cell. Each is exact, or modulo a number.

use std::collections::BTreeMap;

use dashu_int::UBig;

use super::{
    Method, are_far_apart, each_start,
    finding::{FIRST_TRIAL, any},
    frontier, has_walls,
    landings::reach,
    shortcuts::{self, Choice, Shortcut},
    within_board,
};
use crate::{
    answer::Answer,
    limits::{Meter, Result},
    numbers::{Count, Modulus, Span, reduced},
    walks::{
        counts::Grouping,
        general::{Graph, propagation, search, tables},
        rules::Rules,
        square::{self, self_avoiding},
        stream::{BoxedSource, nothing, ready},
        totals::CellCount,
    },
};

const UNITS_A_PART: u64 = 2000;
/// Up to this many lengths, counting each by a fast path costs less than one table of a map.
const FEW_LENGTHS: u64 = 16;
/// Past this many, so does one table of a box.
const MANY_LENGTHS: u64 = 1 << 14;

pub(crate) fn count(rules: &Rules, modulus: Option<Modulus>, meter: &Meter) -> Result<UBig> {
    if modulus.is_some_and(|modulus| modulus.value() == 1) {
        return Ok(UBig::ZERO);
    }
    count_by_cheapest(method(rules), rules, modulus, meter)
}

fn count_by_cheapest(
    rival: Method,
    rules: &Rules,
    modulus: Option<Modulus>,
    meter: &Meter,
) -> Result<UBig> {
    match Choice::cheapest(rival, rules, Grouping::Total, modulus, meter)? {
        Choice::Shortcut(shortcut) => shortcut.total(rules, modulus, meter),
        Choice::Method(method) => count_by(method, rules, modulus, meter),
    }
}

/// The method for a count. Shortest walks keep every rule, so they may be counted under the loosest.
pub(super) fn method(rules: &Rules) -> Method {
    let lengths = rules.lengths.most - rules.lengths.least;
    match Method::of(rules) {
        Method::SquareWalks(task) | Method::SquarePaths(task) => {
            match task.without_redundant_rules() {
                task if task.rule == square::BasicRule::SelfAvoiding => Method::SquarePaths(task),
                task => Method::SquareWalks(task),
            }
        }
        Method::EachLength
            if !rules.rule.forbids_revisits()
                && rules.board.size().is_some()
                && lengths >= if has_walls(rules) { FEW_LENGTHS } else { MANY_LENGTHS } =>
        {
            Method::Tables
        }
        method => method,
    }
}

pub(super) fn count_by(
    method: Method,
    rules: &Rules,
    modulus: Option<Modulus>,
    meter: &Meter,
) -> Result<UBig> {
    let sum = |parts: &mut dyn Iterator<Item = Rules>| -> Result<UBig> {
        parts
            .map(|part| meter.spend(UNITS_A_PART).and_then(|()| count(&part, modulus, meter)))
            .sum()
    };
    let total = match method {
        Method::SquareWalks(task) if square::has_walk(&task, meter)? => {
            count_by_cheapest(Method::Tables, &task.rules(), modulus, meter)?
        }
        Method::SquareWalks(_) => UBig::ZERO,
        Method::SquarePaths(task) => self_avoiding::counting::count(&task, modulus, meter)?,
        Method::Frontier => frontier::count(
            rules,
            1.0,
            meter,
            || count_by(frontier::rival(rules), rules, modulus, meter),
            |counter| Ok(counter.count_by_steps(modulus, meter)?.iter().sum()),
        )?,
        Method::Propagation => propagation::count(rules, meter)?,
        Method::EachStart => sum(&mut each_start(rules))?,
        // The longest go first, so that a hopeless count is refused at once.
        Method::EachLength => match super::finding::narrowed(rules, meter)? {
            Some(Span { least, most }) => {
                sum(&mut (least..=most).rev().map(|steps| rules.with_lengths(steps)))?
            }
            None => UBig::ZERO,
        },
        Method::Tables => tables::count(rules, modulus, meter)?,
        Method::Search => searched_by_steps(rules, meter)?.iter().sum(),
    };
    Ok(reduced(total, modulus))
}

/// `rules` for a search of all their walks, or `None` if a quicker method shows that there are none.
pub(super) fn worth_searching(rules: &Rules, meter: &Meter) -> Result<Option<Rules>> {
    let Some(rules) = within_board(rules) else { return Ok(None) };
    for looser in [rules.with_revisits(), rules.only_self_avoiding()] {
        let is_quicker = rules.lengths.least > 16 && !matches!(Method::of(&looser), Method::Search);
        if is_quicker
            && let Some(Answer::Impossible(_)) =
                meter.trial(FIRST_TRIAL, || any(&looser, None, meter))?
        {
            return Ok(None);
        }
    }
    Ok(Some(rules))
}

fn searched_by_steps(rules: &Rules, meter: &Meter) -> Result<Vec<UBig>> {
    worth_searching(rules, meter)?
        .map_or(Ok(Vec::new()), |rules| search::count_by_steps(&rules, meter))
}

/// The count for each length, rising. It may end early, where only zeros are left.
pub(crate) fn count_by_steps(
    rules: &Rules,
    modulus: Option<Modulus>,
    meter: &Meter,
) -> Result<BoxedSource<UBig>> {
    match Choice::cheapest(method(rules), rules, Grouping::BySteps, modulus, meter)? {
        Choice::Shortcut(shortcut) => shortcut.counts(rules, modulus, meter),
        Choice::Method(method) => count_by_steps_by(method, rules, modulus, meter),
    }
}

pub(super) fn count_by_steps_by(
    method: Method,
    rules: &Rules,
    modulus: Option<Modulus>,
    meter: &Meter,
) -> Result<BoxedSource<UBig>> {
    Ok(match method {
        Method::SquareWalks(_) | Method::SquarePaths(_) | Method::Propagation => {
            ready([count_by(method, rules, modulus, meter)?])
        }
        Method::Frontier => {
            let by_rival = || {
                let mut counts = count_by_steps_by(frontier::rival(rules), rules, modulus, meter)?;
                // A trial must do all the work, while the last resort can leave it until it is asked for.
                match meter.is_on_trial() {
                    true => std::iter::from_fn(|| counts.next(meter).transpose())
                        .collect::<Result<Vec<_>>>()
                        .map(ready),
                    false => Ok(counts),
                }
            };
            frontier::count(rules, 1.0, meter, by_rival, |counter| {
                let counts = counter.count_by_steps(modulus, meter)?;
                Ok(ready(counts.into_iter().map(move |count| reduced(count, modulus))))
            })?
        }
        Method::EachStart | Method::EachLength => {
            let Some(rules) = within_board(rules) else { return Ok(nothing()) };
            let mut lengths = rules.lengths.least..=rules.lengths.most;
            Box::new(move |meter: &Meter| {
                meter.spend(UNITS_A_PART)?;
                lengths
                    .next()
                    .map(|steps| count(&rules.with_lengths(steps), modulus, meter))
                    .transpose()
            })
        }
        Method::Tables => ready(tables::count_by_steps(rules, modulus, meter)?),
        Method::Search => ready(
            searched_by_steps(rules, meter)?.into_iter().map(move |count| reduced(count, modulus)),
        ),
    })
}

/// The count for each cell that a walk ends on, row by row.
pub(crate) fn count_by_cell(
    rules: &Rules,
    modulus: Option<Modulus>,
    meter: &Meter,
) -> Result<Vec<CellCount>> {
    match Choice::cheapest(Method::of(rules), rules, Grouping::ByCell, modulus, meter)? {
        Choice::Shortcut(Shortcut::Stencil(stencil)) => {
            shortcuts::count_by_cell(&stencil, rules, modulus, meter)
        }
        Choice::Shortcut(_) => unreachable!("only the stencil counts by cell"),
        Choice::Method(method) => count_by_cell_by(method, rules, modulus, meter),
    }
}

pub(super) fn count_by_cell_by(
    method: Method,
    rules: &Rules,
    modulus: Option<Modulus>,
    meter: &Meter,
) -> Result<Vec<CellCount>> {
    let rows = match method {
        Method::EachStart if are_far_apart(rules) => {
            let mut counts = BTreeMap::<_, UBig>::new();
            for part in each_start(rules) {
                count_by_cell(&part, modulus, meter)?
                    .into_iter()
                    .for_each(|row| *counts.entry(row.cell).or_default() += row.count.0);
            }
            counts
                .into_iter()
                .map(|(cell, count)| CellCount { cell, count: Count(count) })
                .collect()
        }
        Method::Frontier => frontier::count(
            rules,
            if rules.goals.is_empty() {
                Graph::window(rules).area() / 4.0
            } else {
                rules.goals.len() as f64
            },
            meter,
            || count_by_cell_by(frontier::rival(rules), rules, modulus, meter),
            |_| cell_by_cell(rules, modulus, meter),
        )?,
        Method::Propagation => cell_by_cell(rules, modulus, meter)?,
        // Few cells, or too many walks to meet, are better counted cell by cell.
        Method::SquareWalks(_) if !rules.goals.is_empty() && !rules.first_arrival => {
            cell_by_cell(rules, modulus, meter)?
        }
        Method::SquarePaths(_) | Method::EachLength | Method::EachStart
            if rules.rule.forbids_revisits() && !rules.first_arrival =>
        {
            let all_at_once = || count_by_cell_by(Method::Search, rules, modulus, meter);
            meter
                .trial(64 * FIRST_TRIAL, all_at_once)?
                .map_or_else(|| cell_by_cell(rules, modulus, meter), Ok)?
        }
        Method::SquareWalks(_)
        | Method::SquarePaths(_)
        | Method::EachLength
        | Method::EachStart => {
            return count_by_cell_by(Method::general(rules), rules, modulus, meter);
        }
        Method::Tables => tables::count_by_cell(rules, modulus, meter)?,
        Method::Search => worth_searching(rules, meter)?
            .map_or(Ok(Vec::new()), |rules| search::count_by_cell(&rules, meter))?,
    };
    Ok(rows
        .into_iter()
        .map(|row| CellCount { count: Count(reduced(row.count.0, modulus)), ..row })
        .collect())
}

fn cell_by_cell(rules: &Rules, modulus: Option<Modulus>, meter: &Meter) -> Result<Vec<CellCount>> {
    let (mut landings, mut rows) = (reach(rules, meter)?.into_source(), Vec::new());
    while let Some(landing) = landings.next(meter)? {
        let count = Count(count(&rules.ending_on(landing.cell), modulus, meter)?);
        rows.push(CellCount { cell: landing.cell, count });
    }
    Ok(rows)
}
