//! The general method where revisits are forbidden: a depth-first search with pruning.
//!
//! The [`backtracker`] meets every valid walk in turn. It skips only what distance, [`dead_ends`] or
//! blocks prove to lead nowhere. To count and to draw, it keeps a [`tally`].

mod backtracker;
mod dead_ends;
mod tally;

use std::collections::{BTreeMap, BTreeSet};

use dashu_int::UBig;

use self::{
    backtracker::{Backtracker, Course, Outcome},
    tally::{MetWalks, tallying},
};
use super::pacing;
use crate::{
    limits::{Meter, Result},
    notation::Walk,
    numbers::{Count, Modulus, Random, Span},
    walks::{
        ground::Graph,
        landing::Landing,
        method::{Bid, Counts, Draws, FIRST_TURN, Landings, Method, Offer, Turn, Walks, Wish},
        rules::{Rules, Terrain},
        stream::ready,
        totals::CellCount,
    },
};

/// The work between the first two restarts, for each step of the walk.
const UNITS_A_STEP_TO_RESTART: u64 = 500;

pub(crate) struct Backtracking;

impl Method for Backtracking {
    fn walk<'a>(&self, rules: &'a Rules, wish: &'a Wish) -> Offer<'a, Option<Walk>> {
        let mut search = None;
        let run = move |units, meter: &Meter| {
            match &mut search {
                Some(search) => search,
                None => search.insert(Restarts::new(rules, wish.random(), meter)?),
            }
            .run(units, meter)
        };
        let first_turn = pacing::head_start(rules, wish).max(first_turn(rules));
        wish.takes_any_length(rules).then(|| Bid::resuming(first_turn, run).share(1.0 / 4.0))
    }

    fn totals<'a>(&self, rules: &'a Rules) -> Offer<'a, Vec<u64>> {
        let note = |totals: &mut BTreeSet<u64>, search: &Backtracker| {
            let (walk, skipped) = (search.walk(), usize::from(rules.budget.sum == Span::ANY));
            let cells = walk.cells(walk.start().unwrap_or_default()).skip(skipped);
            totals.insert(cells.map(|cell| rules.board.weight(cell)).fold(0, u64::saturating_add));
        };
        Some(tallying(rules, first_turn(rules), note, |totals, _| Vec::from_iter(totals)))
    }

    fn reach<'a>(&self, rules: &'a Rules) -> Offer<'a, Landings> {
        let note = |walks: &mut BTreeMap<usize, Walk>, search: &Backtracker| {
            if walks.get(&search.end()).is_none_or(|best| search.steps() < best.steps()) {
                walks.insert(search.end(), search.walk());
            }
        };
        let landings = |walks: BTreeMap<usize, Walk>, graph: &Graph| {
            Landings::Ready(
                walks
                    .into_iter()
                    .map(|(site, walk)| Landing { cell: graph.cell(site), walk })
                    .collect(),
            )
        };
        Some(tallying(rules, first_turn(rules), note, landings))
    }

    fn count_by_steps<'a>(&self, rules: &'a Rules, _: Option<Modulus>) -> Offer<'a, Counts> {
        let note = |counts: &mut Vec<u64>, search: &Backtracker| {
            tally::add_one(counts, (search.steps() - rules.lengths.least) as usize)
        };
        let counts = |counts: Vec<u64>, _: &Graph| ready(counts.into_iter().map(UBig::from));
        Some(tallying(rules, first_turn(rules), note, counts).share(1.0 / 4.0))
    }

    fn count_by_cell<'a>(&self, rules: &'a Rules, _: Option<Modulus>) -> Offer<'a, Vec<CellCount>> {
        let note =
            |counts: &mut Vec<u64>, search: &Backtracker| tally::add_one(counts, search.end());
        let rows = |counts: Vec<u64>, graph: &Graph| {
            let reached = counts.into_iter().enumerate().filter(|&(_, count)| count > 0);
            reached
                .map(|(site, count)| CellCount {
                    cell: graph.cell(site),
                    count: Count::from(count),
                })
                .collect()
        };
        Some(tallying(rules, first_turn(rules), note, rows))
    }

    fn list<'a>(&self, rules: &'a Rules, after: Option<&'a Walk>) -> Offer<'a, Walks> {
        Some(Bid::trying(first_turn(rules), move |meter| -> Result<Walks> {
            let mut search = Backtracker::new(&Course::of(rules, meter)?, None, meter)?;
            after.into_iter().for_each(|walk| search.follow(walk));
            Ok(Box::new(move |meter: &Meter| Ok(search.advance(meter)?.then(|| search.walk()))))
        }))
    }

    fn sample<'a>(&self, rules: &'a Rules, seed: u64) -> Offer<'a, Walks> {
        let count =
            tallying(rules, first_turn(rules), |total: &mut u64, _| *total += 1, |total, _| total);
        let draws = move |total, meter: &Meter| {
            let course = Course::of(rules, meter)?;
            let steps = rules.steps().min(course.graph.area() as u64);
            Ok(Draws::of(MetWalks { course, total }, steps, seed))
        };
        Some(count.then(draws).share(1.0 / 4.0))
    }
}

/// Enough to store the graph and flood it.
fn first_turn(rules: &Rules) -> f64 {
    (4.0 * Graph::units_to_build(rules)).max(FIRST_TURN / 16.0)
}

/// One search runs to its end. It takes turns with fresh ones, which an early mistake does not hold up.
struct Restarts {
    complete: Backtracker,
    random: Random,
    spells: u64,
}

impl Restarts {
    fn new(rules: &Rules, mut random: Random, meter: &Meter) -> Result<Restarts> {
        let complete =
            Backtracker::new(&Course::of(rules, meter)?, Some(Random::new(random.bits())), meter)?;
        Ok(Restarts { complete, random, spells: 0 })
    }

    fn run<'a>(&mut self, units: u64, meter: &Meter) -> Result<Turn<'a, Option<Walk>>> {
        let (pause, course) = (meter.spent().saturating_add(units), self.complete.course.clone());
        let steps = course.graph.rules.lengths.least.min(course.graph.area() as u64);
        while meter.spent() < pause {
            // Luby's restarts: each length of spell gets the same share of the time.
            self.spells += 1;
            let spell = ((steps + 32) * UNITS_A_STEP_TO_RESTART)
                .saturating_mul(1 << self.spells.trailing_zeros());
            match self.complete.run(spell, meter)? {
                Outcome::Found => return Ok(Turn::Done(Some(self.complete.walk()))),
                Outcome::Exhausted => return Ok(Turn::Done(None)),
                Outcome::Paused => {}
            }
            let mut fresh =
                Backtracker::new(&course, Some(Random::new(self.random.bits())), meter)?;
            if fresh.run(spell / 2, meter)? == Outcome::Found {
                return Ok(Turn::Done(Some(fresh.walk())));
            }
        }
        Ok(Turn::Paused)
    }
}
