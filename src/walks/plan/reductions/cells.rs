//! Asks about each last cell alone, where there are few cells or too many walks to meet.

use super::split::has_open_parts;
use crate::{
    limits::{Cost, Meter},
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

pub(crate) struct EachCell(pub(crate) &'static Planner);

impl Method for EachCell {
    fn reach<'a>(&self, rules: &'a Rules) -> Offer<'a, Landings> {
        let planner = self.0;
        let leads = move |meter: &Meter| {
            let looser =
                rules.keeping(Demands::NO_U_TURN | Demands::FIRST_ARRIVAL | Demands::WAYPOINTS);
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
