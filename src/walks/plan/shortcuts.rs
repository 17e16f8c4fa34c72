//! Methods that only count, and when each is better than the method for the other verbs.

use dashu_int::UBig;

use super::{Method, are_far_apart, from_start, has_walls, reduced};
use crate::{
    limits::{Cost, Meter, Result},
    numbers::{Count, Modulus, Span},
    walks::{
        counts::{
            Grouping, Unconstrained,
            halves::Halves,
            power::Power,
            stencil::{Stencil, Table},
        },
        general::{Graph, tables},
        rules::Rules,
        square::{self, Arrivals, Task},
        stream::{BoxedSource, ready},
        totals::CellCount,
    },
};

/// Only the recurrence can beat the stencil, in time states². So the states are explored for this
/// many times the root of the stencil's time.
const EXPLORING: f64 = 100.0;
/// A range of more lengths than this is added up by the recurrence, not power by power.
const MOST_POWERS: u64 = 1 << 20;

pub(super) enum Shortcut<'a> {
    Power(Power),
    Halves(Halves),
    Arrivals(Arrivals),
    Stencil(Stencil<'a>),
}

impl<'a> Shortcut<'a> {
    /// Those that can serve `rules`, best first.
    pub(super) fn all(
        rules: &'a Rules,
        by: Grouping,
        modulus: Option<Modulus>,
    ) -> impl Iterator<Item = Self> {
        let Span { least, most } = rules.lengths;
        let plain = Unconstrained::of(rules);
        let by_length = plain.filter(|_| by != Grouping::ByCell);
        let rows: [&dyn Fn() -> Option<Self>; 4] = [
            &|| {
                Power::of(
                    by_length.filter(|_| by == Grouping::BySteps || most - least < MOST_POWERS)?,
                )
                .map(Self::Power)
            },
            &|| Halves::of(by_length?).map(Self::Halves),
            &|| Arrivals::of(&Task::of(&by_length?.with_lengths(most))?, least).map(Self::Arrivals),
            &|| Stencil::of(plain?, Graph::window(rules), by, modulus).map(Self::Stencil),
        ];
        rows.map(|row| row()).into_iter().flatten()
    }

    /// The one that should cost least, unless `rival` should cost less still.
    pub(super) fn best(
        rival: &Method,
        rules: &'a Rules,
        by: Grouping,
        modulus: Option<Modulus>,
        meter: &Meter,
    ) -> Result<Option<Self>> {
        if by != Grouping::ByCell && matches!(rival, Method::SquareWalks(_)) {
            // It weighs the same methods itself.
            return Ok(None);
        }
        let mut best = None::<(Self, f64)>;
        for shortcut in Self::all(rules, by, modulus) {
            let burden = match &shortcut {
                Self::Power(_) | Self::Halves(_) => return Ok(Some(shortcut)),
                Self::Arrivals(arrivals) => arrivals.cost(modulus).burden(),
                Self::Stencil(stencil) => stencil.cost().burden(),
            };
            if best.as_ref().is_none_or(|(_, least)| burden < *least) {
                best = Some((shortcut, burden));
            }
        }
        let Some((shortcut, burden)) = best else { return Ok(None) };
        let rival = match rival {
            Method::EachStart if are_far_apart(rules) => return Ok(None),
            Method::SquareWalks(_) | Method::EachStart | Method::EachLength
                if has_formulas(rules, by) =>
            {
                Some(parts_cost(rules, modulus, meter)?)
            }
            _ => {
                let rows = match by {
                    Grouping::Total => 1.0,
                    Grouping::BySteps => (rules.lengths.most - rules.lengths.least + 1) as f64,
                    Grouping::ByCell if rules.ends().is_empty() => Graph::window(rules).area(),
                    Grouping::ByCell => rules.ends().len() as f64,
                };
                meter.trial((EXPLORING * burden.sqrt()) as u64, || {
                    tables::count_cost(rules, rows, modulus, meter)
                })?
            }
        };
        Ok(rival.is_none_or(|rival| burden < rival.burden()).then_some(shortcut))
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
                    lengths.next().map(|steps| power.count(steps, modulus, meter)).transpose()
                })
            }
            Self::Halves(halves) => ready(
                halves
                    .counts(meter)?
                    .into_iter()
                    .skip(least as usize)
                    .map(move |count| reduced(count, modulus)),
            ),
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
            let Span { least, most } = rules.lengths;
            let between = (most - least) as f64 / 2.0 + 1.0;
            power.cost(most, modulus).repeated(between.sqrt()).announce(meter)?;
        }
        let mut counts = self.counts(rules, modulus, meter)?;
        std::iter::from_fn(|| counts.next(meter).transpose()).sum()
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

/// Whether the parts of a four-move question are counted one by one, perhaps by closed forms.
fn has_formulas(rules: &Rules, by: Grouping) -> bool {
    !has_walls(rules) && (by != Grouping::ByCell || !rules.goals.is_empty() && !rules.first_arrival)
}

/// The cost of counting for each start and length alone, judged by a few of them.
fn parts_cost(rules: &Rules, modulus: Option<Modulus>, meter: &Meter) -> Result<Cost> {
    let (Span { least, most }, starts) = (rules.lengths, rules.starts.len());
    let mut dearest = Cost { units: 0.0, bytes: 0.0 };
    for start in [0, starts - 1] {
        for steps in least.max(most.saturating_sub(1))..=most {
            if let Some(task) = Task::of(&from_start(rules, start).with_lengths(steps)) {
                let cost = square::count_cost(&task, modulus, meter)?;
                dearest = if cost.burden() > dearest.burden() { cost } else { dearest };
            }
        }
    }
    Ok(dearest.repeated(starts as f64 * ((most - least) as f64 / 4.0 + 1.0)))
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
                    let total = reduced(shortcut.total(rules, modulus, meter).unwrap(), modulus);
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
        assert_eq!(used.len(), 4);
    }
}
