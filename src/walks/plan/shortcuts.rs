//! Methods that only count, and when each is better than the method for the other verbs.

use dashu_int::UBig;

use super::{Method, are_far_apart, from_start, has_walls};
use crate::{
    limits::{Cost, Meter, Result},
    numbers::{Count, Modulus, Span, reduced},
    walks::{
        counts::{
            Grouping, Unconstrained,
            halves::Halves,
            power::Power,
            stencil::{Stencil, Table},
        },
        general::{Graph, tables},
        rules::Rules,
        square::{Arrivals, Formula, Task},
        stream::{BoxedSource, ready},
        totals::CellCount,
    },
};

/// Only the recurrence can beat a shortcut, in time states². So the states are explored for this
/// many times the root of the shortcut's time.
const EXPLORING: f64 = 100.0;
/// The recurrence of more states than this work finds would take hours.
const MOST_EXPLORING: f64 = 2e8;
/// Walls may leave few states on a large map, which has to be read before that shows.
const UNITS_A_MAPPED_MOVE: f64 = 12.0;

/// How a count is made.
pub(super) enum Choice<'a> {
    Shortcut(Shortcut<'a>),
    Method(Method),
}

pub(super) enum Shortcut<'a> {
    Power(Power),
    Halves(Halves),
    Formula(Box<Formula>),
    Arrivals(Arrivals),
    Stencil(Stencil<'a>),
}

impl<'a> Choice<'a> {
    /// Whichever should cost least: a shortcut, the general tables, or the parts that `rival` counts.
    pub(super) fn cheapest(
        rival: Method,
        rules: &'a Rules,
        by: Grouping,
        modulus: Option<Modulus>,
        meter: &Meter,
    ) -> Result<Self> {
        let is_by_cell = by == Grouping::ByCell;
        if !is_by_cell && matches!(rival, Method::SquareWalks(_)) {
            // It comes back here, unless it has no walk.
            return Ok(Choice::Method(rival));
        }
        let Some((shortcut, burden)) = lightest(Shortcut::all(rules, by, modulus), modulus) else {
            return Ok(Choice::Method(rival));
        };
        if burden == 0.0 {
            return Ok(Choice::Shortcut(shortcut));
        }
        let parts = match rival {
            Method::EachStart if are_far_apart(rules) => return Ok(Choice::Method(rival)),
            Method::SquareWalks(_) if !rules.goals.is_empty() && !rules.first_arrival => {
                parts_burden(rules, modulus)
            }
            Method::EachStart | Method::EachLength if !is_by_cell => parts_burden(rules, modulus),
            _ => f64::INFINITY,
        };
        let least = burden.min(parts);
        Ok(match tables_cost(rules, by, modulus, least, meter)? {
            Some(tables) if tables.burden() < least => Choice::Method(Method::Tables),
            _ if parts < burden => Choice::Method(rival),
            _ => Choice::Shortcut(shortcut),
        })
    }
}

/// The shortcut with the least burden, and that burden.
fn lightest<'a>(
    shortcuts: impl Iterator<Item = Shortcut<'a>>,
    modulus: Option<Modulus>,
) -> Option<(Shortcut<'a>, f64)> {
    let weighed = shortcuts.map(|shortcut| {
        let burden = match &shortcut {
            // Where these apply, nothing comes near them.
            Shortcut::Power(_) | Shortcut::Halves(_) => 0.0,
            Shortcut::Formula(formula) => formula.cost.burden(),
            Shortcut::Arrivals(arrivals) => arrivals.cost(modulus).burden(),
            Shortcut::Stencil(stencil) => stencil.cost().burden(),
        };
        (shortcut, burden)
    });
    weighed.min_by(|(_, a), (_, b)| a.total_cmp(b))
}

/// The cost of the general tables, or `None` if they have too many states to beat `burden`.
fn tables_cost(
    rules: &Rules,
    by: Grouping,
    modulus: Option<Modulus>,
    burden: f64,
    meter: &Meter,
) -> Result<Option<Cost>> {
    let area = Graph::window(rules).area();
    let rows = match by {
        Grouping::Total => 1.0,
        Grouping::BySteps => (rules.lengths.most - rules.lengths.least + 1) as f64,
        Grouping::ByCell if rules.ends().is_empty() => area,
        Grouping::ByCell => rules.ends().len() as f64,
    };
    let reading = if has_walls(rules) {
        (UNITS_A_MAPPED_MOVE * area * (rules.moves.len() + 1) as f64).min(burden / 32.0)
    } else {
        0.0
    };
    let units = reading + (EXPLORING * burden.sqrt()).min(MOST_EXPLORING);
    meter.trial(units as u64, || tables::count_cost(rules, rows, modulus, meter))
}

/// The burden of a closed form for each start and length alone, judged by a few of them.
fn parts_burden(rules: &Rules, modulus: Option<Modulus>) -> f64 {
    let (Span { least, most }, starts) = (rules.lengths, rules.starts.len());
    let mut dearest = 0.0f64;
    for start in [0, starts - 1] {
        for steps in least.max(most.saturating_sub(1))..=most {
            let part = from_start(rules, start).with_lengths(steps);
            let closed_forms = Shortcut::all(&part, Grouping::Total, modulus)
                .filter(|shortcut| !matches!(shortcut, Shortcut::Stencil(_)));
            let found = lightest(closed_forms, modulus);
            dearest = dearest.max(found.map_or(f64::INFINITY, |(_, burden)| burden));
        }
    }
    dearest * starts as f64 * ((most - least) as f64 / 4.0 + 1.0)
}

impl<'a> Shortcut<'a> {
    /// Those that can serve `rules`.
    fn all(rules: &'a Rules, by: Grouping, modulus: Option<Modulus>) -> impl Iterator<Item = Self> {
        let Span { least, most } = rules.lengths;
        let plain = Unconstrained::of(rules);
        let by_length = plain.filter(|_| by != Grouping::ByCell);
        let longest = by_length.and_then(|rules| Task::of(&rules.with_lengths(most)));
        let only = longest.as_ref().filter(|_| least == most);
        [
            by_length.and_then(Power::of).map(Self::Power),
            by_length.and_then(Halves::of).map(Self::Halves),
            only.and_then(|task| Formula::of(task, modulus))
                .map(|sum| Self::Formula(Box::new(sum))),
            longest.as_ref().and_then(|task| Arrivals::of(task, least)).map(Self::Arrivals),
            plain.and_then(|plain| Stencil::of(plain, by, modulus)).map(Self::Stencil),
        ]
        .into_iter()
        .flatten()
    }

    /// The count for each length. A stencil for the total gives only that.
    pub(super) fn counts(
        self,
        rules: &Rules,
        modulus: Option<Modulus>,
        meter: &Meter,
    ) -> Result<BoxedSource<UBig>> {
        let Span { least, most } = rules.lengths;
        Ok(match self {
            Self::Power(power) => {
                let mut lengths = least..=most;
                Box::new(move |meter: &Meter| {
                    meter.spend(1000)?;
                    lengths
                        .next()
                        .map(|steps| power.count(steps.into(), modulus, meter))
                        .transpose()
                })
            }
            Self::Halves(halves) => ready(
                halves
                    .counts(meter)?
                    .into_iter()
                    .skip(least as usize)
                    .map(move |count| reduced(count, modulus)),
            ),
            Self::Formula(formula) => {
                formula.cost.announce(meter)?;
                ready([formula.count(meter)?])
            }
            Self::Arrivals(arrivals) => ready(arrivals.counts(modulus, meter)?),
            Self::Stencil(stencil) => ready(stencil.table(meter)?.counts),
        })
    }

    pub(super) fn total(
        self,
        rules: &Rules,
        modulus: Option<Modulus>,
        meter: &Meter,
    ) -> Result<UBig> {
        if let Self::Power(power) = self {
            return power.count(rules.lengths, modulus, meter);
        }
        let mut counts = self.counts(rules, modulus, meter)?;
        let total = std::iter::from_fn(|| counts.next(meter).transpose()).sum::<Result<_>>()?;
        Ok(reduced(total, modulus))
    }
}

/// The count for each cell that a walk ends on, row by row.
pub(super) fn count_by_cell(
    stencil: &Stencil,
    rules: &Rules,
    modulus: Option<Modulus>,
    meter: &Meter,
) -> Result<Vec<CellCount>> {
    let Table { counts, cells } = stencil.table(meter)?;
    // A remainder of zero does not tell whether there is a walk.
    let is_in_doubt = modulus.is_some() && counts.iter().any(UBig::is_zero);
    let reached = if is_in_doubt { tables::reached_cells(rules, meter)? } else { Vec::new() };
    let rows =
        cells.into_iter().zip(counts).map(|(cell, count)| CellCount { cell, count: Count(count) });
    Ok(rows
        .filter(|row| !row.count.0.is_zero() || reached.binary_search(&row.cell).is_ok())
        .collect())
}

#[cfg(test)]
mod tests {
    use std::{collections::HashSet, mem::discriminant};

    use super::{super::counting, *};
    use crate::{Board, walks::examples::for_random_rules};

    fn rows(mut counts: BoxedSource<UBig>, meter: &Meter) -> Vec<UBig> {
        let mut rows = Vec::from_iter(std::iter::from_fn(|| counts.next(meter).unwrap()));
        while rows.pop_if(|count| count.is_zero()).is_some() {}
        rows
    }

    #[test]
    fn every_shortcut_agrees_with_the_general_method() {
        let mut used = HashSet::new();
        for_random_rules(1200, 9, |rules, meter| {
            let on_the_plane = Rules { board: Board::plane(), ..rules.clone() };
            let six = Some(Modulus::new(6));
            for (rules, modulus) in
                [(rules, None), (rules, six), (&on_the_plane, None), (&on_the_plane, six)]
            {
                let general = || Method::general(rules);
                for shortcut in Shortcut::all(rules, Grouping::Total, modulus) {
                    used.insert(format!("{:?}", discriminant(&shortcut)));
                    let total = shortcut.total(rules, modulus, meter).unwrap();
                    assert_eq!(
                        Ok(total),
                        counting::count_by(general(), rules, modulus, meter).map_err(drop),
                        "{rules:?}"
                    );
                }
                for shortcut in Shortcut::all(rules, Grouping::BySteps, modulus) {
                    let expected =
                        counting::count_by_steps_by(general(), rules, modulus, meter).unwrap();
                    let found = shortcut.counts(rules, modulus, meter).unwrap();
                    assert_eq!(rows(found, meter), rows(expected, meter), "{rules:?}");
                }
                if let Some(Shortcut::Stencil(stencil)) =
                    Shortcut::all(rules, Grouping::ByCell, modulus).next()
                {
                    let expected =
                        counting::count_by_cell_by(general(), rules, modulus, meter).unwrap();
                    assert_eq!(
                        count_by_cell(&stencil, rules, modulus, meter).unwrap(),
                        expected,
                        "{rules:?}"
                    );
                }
            }
        });
        assert_eq!(used.len(), 5);
    }
}
