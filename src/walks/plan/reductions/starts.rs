//! Asks about each start alone, where one search of them all would store far more cells.

use std::collections::BTreeMap;

use dashu_int::UBig;

use super::split::{are_far_apart, has_open_parts, has_plain_parts};
use crate::{
    grid::Cell,
    limits::{Meter, Result},
    notation::Walk,
    numbers::{Count, Modulus},
    walks::{
        landing::Landing,
        method::{Bid, Landings, Method, Offer, Wish},
        plan::planner::Planner,
        rules::Rules,
        stream::drained,
        totals::CellCount,
    },
};

const UNITS_A_START: u64 = 1000;
const BYTES_A_LANDING: usize = 256;
/// The landings of up to this many starts cost less to merge than to find together.
const FEW_STARTS: usize = 4;

pub(crate) struct EachStart(pub(crate) &'static Planner);

/// Whether each start is settled at once. Among goals, a walk that avoids itself may need a long search.
fn are_quick(rules: &Rules) -> bool {
    has_open_parts(rules) && !(rules.rule.forbids_revisits() && rules.first_arrival)
}

impl Method for EachStart {
    fn walk<'a>(&self, rules: &'a Rules, wish: &'a Wish) -> Offer<'a, Option<Walk>> {
        let planner = self.0;
        let find = move |meter: &Meter| {
            let (mut starts, random) = (rules.starts.clone(), &mut wish.random());
            wish.seed.inspect(|_| random.shuffle(&mut starts));
            let (mut best, mut lengths) = (None, rules.lengths);
            for start in starts {
                meter.spend(UNITS_A_START + rules.goals.len() as u64)?;
                let part = Rules { lengths, ..rules.starting_on(start) };
                match planner.walk(&part, &wish.for_part(random), meter)? {
                    Some(walk) if wish.is_least && walk.steps() > lengths.least => {
                        (lengths.most, best) = (walk.steps() - 1, Some(walk))
                    }
                    Some(walk) => return Ok(Some(walk)),
                    None => {}
                }
            }
            Ok(best)
        };
        (are_quick(rules) || are_far_apart(rules)).then(|| Bid::at_once(find))
    }

    fn room<'a>(&self, rules: &'a Rules) -> Offer<'a, Option<u64>> {
        let planner = self.0;
        let most = move |meter: &Meter| {
            rules.starts.iter().try_fold(None, |most, &start| {
                Ok(planner.room(&rules.starting_on(start), meter)?.max(most))
            })
        };
        are_quick(rules).then(|| Bid::at_once(most))
    }

    fn reach<'a>(&self, rules: &'a Rules) -> Offer<'a, Landings> {
        let planner = self.0;
        let merge = move |meter: &Meter| {
            let (mut walks, mut bytes) = (BTreeMap::<Cell, Walk>::new(), 0);
            for &start in &rules.starts {
                for landing in
                    drained(planner.reach(&rules.starting_on(start), meter)?.into_source(), meter)
                {
                    let Landing { cell, walk } = landing?;
                    if walks.get(&cell).is_none_or(|best| walk.steps() < best.steps()) {
                        bytes += BYTES_A_LANDING + walk.heap_bytes();
                        meter.hold(bytes as f64)?;
                        walks.insert(cell, walk);
                    }
                }
            }
            Ok(Landings::Ready(
                walks.into_iter().map(|(cell, walk)| Landing { cell, walk }).collect(),
            ))
        };
        (rules.starts.len() <= FEW_STARTS && has_plain_parts(rules) || are_far_apart(rules))
            .then(|| Bid::at_once(merge))
    }

    fn count_by_cell<'a>(
        &self,
        rules: &'a Rules,
        modulus: Option<Modulus>,
    ) -> Offer<'a, Vec<CellCount>> {
        let planner = self.0;
        let merge = move |meter: &Meter| -> Result<_> {
            let mut counts = BTreeMap::<Cell, UBig>::new();
            for &start in &rules.starts {
                for row in planner.count_by_cell(&rules.starting_on(start), modulus, meter)? {
                    *counts.entry(row.cell).or_default() += row.count.0;
                }
            }
            Ok(counts
                .into_iter()
                .map(|(cell, count)| CellCount { cell, count: Count(count) })
                .collect())
        };
        are_far_apart(rules).then(|| Bid::at_once(merge))
    }
}
