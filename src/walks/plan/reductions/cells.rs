//! Asks about each last cell alone, where there are few cells or too many walks to meet.

use super::split::has_open_parts;
use crate::{
    limits::{Cost, Meter, Result},
    numbers::{Count, Modulus},
    walks::{
        method::{Bid, FIRST_TURN, Landings, Method, Offer},
        plan::planner::Planner,
        rules::{Demands, Rules},
        stream::drained,
        totals::CellCount,
    },
};

/// A search of all the walks is given this long to find every landing at once.
const HEAD_START: Cost = Cost::of_units(16.0 * FIRST_TURN);

/// So few ends are counted one by one, with no rival.
const FEW_ENDS: usize = 4;

pub(crate) struct EachCell(pub(crate) &'static Planner);

impl Method for EachCell {
    fn reach<'a>(&self, rules: &'a Rules) -> Offer<'a, Landings> {
        let planner = self.0;
        let leads = move |meter: &Meter| {
            let looser = rules.keeping(
                Demands::NO_U_TURN | Demands::FIRST_ARRIVAL | Demands::WAYPOINTS | Demands::BUDGET,
            );
            let mut landings = planner.reach(&looser, meter)?.into_source();
            Ok(Landings::Leads(Box::new(move |meter: &Meter| {
                Ok(landings.next(meter)?.map(|landing| (landing.cell, None)))
            })))
        };
        rules.rule.forbids_revisits().then(|| Bid::firm(HEAD_START, leads))
    }

    fn count_by_cell<'a>(
        &self,
        rules: &'a Rules,
        modulus: Option<Modulus>,
    ) -> Offer<'a, Vec<CellCount>> {
        let (planner, mut rows) = (self.0, Vec::new());
        if (1..=FEW_ENDS).contains(&rules.ends().len()) && rules.rule.forbids_revisits() {
            let row = move |cell, meter: &Meter| -> Result<_> {
                let ending = &rules.ending_on(cell);
                let count = planner.count(ending, modulus, meter)?;
                // A remainder of zero does not tell whether there are walks.
                let is_reached =
                    !count.is_zero() || modulus.is_some() && planner.any(ending, meter)?.is_some();
                Ok(is_reached.then_some(CellCount { cell, count: Count(count) }))
            };
            return Some(Bid::at_once(move |meter| {
                rules.ends().iter().filter_map(|&end| row(end, meter).transpose()).collect()
            }));
        }
        let count = move |meter: &Meter| {
            for landing in
                drained(planner.reach(rules, meter)?.into_source(), meter).skip(rows.len())
            {
                let cell = landing?.cell;
                rows.push(CellCount {
                    cell,
                    count: Count(planner.count(&rules.ending_on(cell), modulus, meter)?),
                });
            }
            Ok(std::mem::take(&mut rows))
        };
        let has_formulas = has_open_parts(rules) && !rules.goals.is_empty() && !rules.first_arrival;
        (rules.rule.forbids_revisits() || has_formulas)
            .then(|| Bid::trying(FIRST_TURN, count).share(1.0 / 2.0))
    }
}
