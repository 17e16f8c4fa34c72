//! The general method where revisits are allowed: tables over the states that the rules define.
//!
//! A table of lengths serves [`finding`] and listing. The [`counts`] are made a layer a step, or for
//! very long walks from a [`recurrence`]. [`numbering`] and draws follow those layers.

mod counts;
mod finding;
mod numbering;
mod recurrence;

use dashu_int::UBig;

use self::finding::Finder;
use super::states::{Checkpoints, Lengths, States, WeightedLayers};
use crate::{
    limits::{Cost, Meter, Result},
    notation::Walk,
    numbers::{Exact, Modulus, Random, RoundedUp},
    walks::{
        ground::Graph,
        method::{Bid, Counts, Landings, Lister, Method, Offer, Record, Walks, Wish},
        rules::Rules,
        stream::ready,
        totals::CellCount,
    },
};

/// Exploring a cell's states takes about this many times as long as storing the cell.
const EXPLORING_A_STORED_CELL: f64 = 40.0;
/// To beat a rival's count, the states must be so few that exploring them costs next to nothing.
const SHARE_TO_EXPLORE: f64 = 1.0 / 32.0;
/// The recurrence of more states than this work finds would take hours.
const MOST_EXPLORING: f64 = 2e8;

pub(crate) struct Tables;

impl Method for Tables {
    fn walk<'a>(&self, rules: &'a Rules, wish: &'a Wish) -> Offer<'a, Option<Walk>> {
        let cost = Cost::of_units(
            Graph::units_to_build(rules).min(MOST_EXPLORING) * EXPLORING_A_STORED_CELL,
        );
        Some(Bid::firm(cost, |meter| finding::shortest(rules, wish, meter)))
    }

    fn longest<'a>(&self, rules: &'a Rules, record: &'a Record) -> Offer<'a, ()> {
        Some(Bid::at_once(|meter| finding::longest(rules, meter).map(|walk| record.offer(walk))))
    }

    fn reach<'a>(&self, rules: &'a Rules) -> Offer<'a, Landings> {
        Some(Bid::at_once(|meter| finding::landings(rules, meter)))
    }

    fn count<'a>(&self, rules: &'a Rules, modulus: Option<Modulus>) -> Offer<'a, UBig> {
        counting(rules, modulus, |_| 1, counts::total)
    }

    fn count_by_steps<'a>(&self, rules: &'a Rules, modulus: Option<Modulus>) -> Offer<'a, Counts> {
        let rows = |states: &States| states.rules().lengths.most - states.rules().lengths.least + 1;
        Some(counting(rules, modulus, rows, counts::by_steps)?.then(|counts, _| Ok(ready(counts))))
    }

    fn count_by_cell<'a>(
        &self,
        rules: &'a Rules,
        modulus: Option<Modulus>,
    ) -> Offer<'a, Vec<CellCount>> {
        counting(rules, modulus, |states| states.ends_by_site().len() as u64, counts::by_cell)
    }

    fn list<'a>(&self, rules: &'a Rules, after: Option<&'a Walk>) -> Offer<'a, Walks> {
        Some(Bid::at_once(move |meter| {
            let finder = Finder::new(States::explore(rules, meter)?, Lengths::to_ends, meter)?;
            let origins = finder.origins(rules.steps());
            Lister::walks(Box::new(finder), origins, after, meter)
        }))
    }

    fn nth<'a>(&self, rules: &'a Rules, number: &'a UBig) -> Offer<'a, Option<Walk>> {
        let cost = |states: &States| Checkpoints::cost(Exact, states.shape());
        Some(exploring(rules, cost, |states, meter| numbering::nth(states, number, meter)))
    }

    fn number_of<'a>(&self, rules: &'a Rules, walk: &'a Walk) -> Offer<'a, UBig> {
        let cost = |states: &States| Checkpoints::cost(Exact, states.shape());
        Some(exploring(rules, cost, |states, meter| numbering::number_of(states, walk, meter)))
    }

    fn sample<'a>(&self, rules: &'a Rules, seed: u64) -> Offer<'a, Walks> {
        let cost = |states: &States| Checkpoints::cost(RoundedUp::FINE, states.shape());
        let draws = move |states, meter: &Meter| {
            WeightedLayers::new(RoundedUp::FINE, states, |_, _| (), meter)?
                .draws(Random::new(seed), meter)
        };
        rules.lengths.exact().map(|_| exploring(rules, cost, draws).share(1.0 / 4.0))
    }
}

/// Explores the states, and then bids to do `work` on them at the `cost` that they show.
fn exploring<'a, T: 'a>(
    rules: &'a Rules,
    cost: impl Fn(&States) -> Cost + 'a,
    work: impl Fn(States, &Meter) -> Result<T> + Copy + 'a,
) -> Bid<'a, T> {
    Bid::preparing(2.0 * Graph::units_to_build(rules), move |meter| {
        let states = States::explore(rules, meter)?;
        Ok(Some(Bid::firm(cost(&states), move |meter| work(states, meter))))
    })
}

/// A bid for so many `rows` of counts.
fn counting<'a, T: 'a>(
    rules: &'a Rules,
    modulus: Option<Modulus>,
    rows: fn(&States) -> u64,
    count: fn(&States, Option<Modulus>, &Meter) -> Result<T>,
) -> Offer<'a, T> {
    let cost = move |states: &States| counts::cost(states.shape(), rows(states) as f64, modulus);
    let bid = exploring(rules, cost, move |states, meter| count(&states, modulus, meter));
    Some(Bid {
        patience: MOST_EXPLORING + bid.units.min(MOST_EXPLORING),
        ..bid.share(SHARE_TO_EXPLORE)
    })
}
