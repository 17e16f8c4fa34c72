//! Answers each verb by a race among the methods that serve the rules.

use dashu_int::UBig;

use super::scheduler::race;
use crate::{
    limits::{Error, Meter, Result},
    notation::Walk,
    numbers::{Count, Modulus, reduced},
    walks::{
        ground::{contradictions, facts},
        landing::Landing,
        longest::Longest,
        method::{Bid, Counts, Landings, Method, Offer, Record, Walks, Wish},
        rules::{Demands, Rules},
        stream::{BoxedSource, nothing, ready},
        totals::CellCount,
    },
};

/// A method, which is asked about rules that make all the demands it `needs`, and none but those it `serves`.
#[derive(Clone, Copy)]
pub(crate) struct Row {
    pub(super) method: &'static dyn Method,
    pub(super) needs: Demands,
    pub(super) serves: Demands,
}

/// Some methods, in the order in which they are asked. Each verb is as [`Method`] describes it.
pub(crate) struct Planner(pub(super) &'static [Row]);

impl Planner {
    /// The bids, each made when the scheduler asks for it, with its row's place.
    pub(super) fn bids<'a, T>(
        &self,
        rules: &Rules,
        verb: impl Fn(&dyn Method) -> Offer<'a, T>,
    ) -> impl Iterator<Item = (usize, Bid<'a, T>)> {
        let demands = rules.demands();
        let serving = self.0.iter().enumerate().filter(move |(_, row)| {
            demands.contains(row.needs) && (row.needs | row.serves).contains(demands)
        });
        serving.filter_map(move |(place, row)| Some((place, verb(row.method)?)))
    }

    /// The winner's answer, or `None` if arithmetic alone shows that there is no walk.
    pub(super) fn ask<'a, T>(
        &self,
        rules: &Rules,
        verb: impl Fn(&dyn Method) -> Offer<'a, T>,
        meter: &Meter,
    ) -> Result<Option<T>> {
        if contradictions::rule_out(rules) {
            return Ok(None);
        }
        race(self.bids(rules, verb).map(|(_, bid)| bid), meter).map(Some)
    }

    pub(crate) fn walk(&self, rules: &Rules, wish: &Wish, meter: &Meter) -> Result<Option<Walk>> {
        Ok(self.ask(rules, |method| method.walk(rules, wish), meter)?.flatten())
    }

    pub(crate) fn least(&self, rules: &Rules, meter: &Meter) -> Result<Option<Walk>> {
        self.walk(rules, &Wish::least(), meter)
    }

    pub(super) fn any(&self, rules: &Rules, meter: &Meter) -> Result<Option<Walk>> {
        self.walk(rules, &Wish::default(), meter)
    }

    /// The longest walk, or the best so far if a limit is reached after one was found.
    pub(crate) fn longest(&self, rules: &Rules, meter: &Meter) -> Result<Option<Longest>> {
        let record = Record { walk: None.into(), bound: rules.steps().into() };
        let outcome = match rules.lengths.exact() {
            Some(_) => self.least(rules, meter).map(|walk| record.offer(walk)),
            None => self.ask(rules, |method| method.longest(rules, &record), meter).map(drop),
        };
        match (outcome, record.walk.take()) {
            (Ok(()), walk) => {
                Ok(walk.map(|walk| Longest { bound: walk.steps(), walk, stopped: None }))
            }
            (Err(Error::Undecided(why)), Some(walk)) if !meter.is_on_trial() => {
                Ok(Some(Longest { walk, bound: record.bound.get(), stopped: Some(why) }))
            }
            (Err(error), _) => Err(error),
        }
    }

    /// A bound on the steps of any walk that revisits no cell, and has no more than the rules' most.
    pub(super) fn room(&self, rules: &Rules, meter: &Meter) -> Result<Option<u64>> {
        let kept = Demands::NO_U_TURN | Demands::NO_REVISITS | Demands::FIRST_ARRIVAL;
        let looser = &rules.keeping(kept).with_lengths(0..=rules.steps());
        Ok(self.ask(looser, |method| method.room(looser), meter)?.flatten())
    }

    pub(crate) fn reach(&'static self, rules: &Rules, meter: &Meter) -> Result<Reached> {
        let mut leads = match self.ask(rules, |method| method.reach(rules), meter)? {
            Some(Landings::Leads(leads)) => leads,
            Some(Landings::Ready(landings)) => return Ok(Reached::Ready(landings)),
            None => return Ok(Reached::Ready(Vec::new())),
        };
        let rules = rules.clone();
        let is_least = rules.board.weights().is_none();
        Ok(Reached::OneByOne(Box::new(move |meter: &Meter| {
            while let Some((cell, walk)) = leads.next(meter)? {
                let walk = walk.map_or_else(
                    || {
                        self.walk(
                            &rules.ending_on(cell),
                            &Wish { is_least, ..Wish::default() },
                            meter,
                        )
                    },
                    |walk| Ok(Some(walk)),
                )?;
                if let Some(walk) = walk {
                    return Ok(Some(Landing { cell, walk }));
                }
            }
            Ok(None)
        })))
    }

    pub(crate) fn count(
        &self,
        rules: &Rules,
        modulus: Option<Modulus>,
        meter: &Meter,
    ) -> Result<UBig> {
        if modulus.is_some_and(|modulus| modulus.value() == 1) {
            return Ok(UBig::ZERO);
        }
        let rules = &*facts::without_idle_rule(rules);
        Ok(reduced(
            self.ask(rules, |method| method.count(rules, modulus), meter)?.unwrap_or_default(),
            modulus,
        ))
    }

    pub(crate) fn count_by_steps(
        &self,
        rules: &Rules,
        modulus: Option<Modulus>,
        meter: &Meter,
    ) -> Result<Counts> {
        if rules.lengths.exact().is_some() {
            return Ok(ready([self.count(rules, modulus, meter)?]));
        }
        let mut counts = self
            .ask(rules, |method| method.count_by_steps(rules, modulus), meter)?
            .unwrap_or_else(nothing);
        Ok(Box::new(move |meter: &Meter| {
            Ok(counts.next(meter)?.map(|count| reduced(count, modulus)))
        }))
    }

    pub(crate) fn count_by_cell(
        &self,
        rules: &Rules,
        modulus: Option<Modulus>,
        meter: &Meter,
    ) -> Result<Vec<CellCount>> {
        let rows = self
            .ask(rules, |method| method.count_by_cell(rules, modulus), meter)?
            .unwrap_or_default();
        Ok(rows
            .into_iter()
            .map(|row| CellCount { count: Count(reduced(row.count.0, modulus)), ..row })
            .collect())
    }

    pub(crate) fn nth(&self, rules: &Rules, number: &UBig, meter: &Meter) -> Result<Option<Walk>> {
        let rules = &*facts::without_idle_rule(rules);
        Ok(self.ask(rules, |method| method.nth(rules, number), meter)?.flatten())
    }

    pub(crate) fn number_of(&self, rules: &Rules, walk: &Walk, meter: &Meter) -> Result<UBig> {
        let rules = &*facts::without_idle_rule(rules);
        Ok(self.ask(rules, |method| method.number_of(rules, walk), meter)?.unwrap_or_default())
    }

    pub(crate) fn sample(&self, rules: &Rules, seed: u64, meter: &Meter) -> Result<Walks> {
        let rules = &*facts::without_idle_rule(rules);
        Ok(self.ask(rules, |method| method.sample(rules, seed), meter)?.unwrap_or_else(nothing))
    }
}

/// The landings, row by row.
pub(crate) enum Reached {
    Ready(Vec<Landing>),
    OneByOne(BoxedSource<Landing>),
}

impl Reached {
    pub(super) fn into_source(self) -> BoxedSource<Landing> {
        match self {
            Reached::Ready(landings) => ready(landings),
            Reached::OneByOne(source) => source,
        }
    }
}
