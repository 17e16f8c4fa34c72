//! Free walks through waypoints, as one plain question for each leg.
//!
//! With moves that have their opposites, spare steps can be bounced away on any leg. So all that
//! matters of the later legs is the fewest steps that they take, even and odd.

use std::cmp::Ordering;

use crate::{
    grid::Cell,
    limits::{Meter, Result},
    notation::Walk,
    numbers::{Random, Span},
    walks::{
        ground::facts,
        method::{Bid, Method, Offer, Wish},
        plan::planner::Planner,
        rules::{Demands, Rules},
    },
};

/// The fewest steps of an even walk, and of an odd one.
#[derive(Clone, Copy)]
struct Fewest([Option<u64>; 2]);

impl Fewest {
    fn each(self) -> impl Iterator<Item = u64> {
        self.0.into_iter().flatten()
    }

    fn then(self, later: Fewest) -> Fewest {
        let sums = || self.each().flat_map(|first| later.each().map(move |rest| first + rest));
        Fewest(
            [0, 1]
                .map(|parity| sums().filter(|sum| sum % 2 == parity && *sum < u64::MAX / 4).min()),
        )
    }

    /// The least of `lengths` that these allow.
    fn first(self, lengths: Span) -> Option<u64> {
        let from = |fewest: u64| fewest + lengths.least.saturating_sub(fewest).next_multiple_of(2);
        self.each().map(from).filter(|&steps| steps <= lengths.most).min()
    }
}

/// It takes ordered waypoints or pins, but not both: pins would cut across the order of the others.
pub(crate) struct Legs(pub(crate) &'static Planner);

impl Method for Legs {
    fn walk<'a>(&self, rules: &'a Rules, wish: &'a Wish) -> Offer<'a, Option<Walk>> {
        let planner = self.0;
        Some(Bid::at_once(move |meter| find(planner, rules, wish, meter)))
    }
}

fn find(planner: &Planner, rules: &Rules, wish: &Wish, meter: &Meter) -> Result<Option<Walk>> {
    let (legs, random) = (legs(rules), &mut wish.random());
    if rules.waypoints.is_empty() {
        let walks = legs.iter().map(|leg| planner.walk(leg, &wish.for_part(random), meter));
        return Ok(walks.collect::<Result<Option<Vec<Walk>>>>()?.map(joined));
    }
    let by_leg =
        legs.iter().map(|leg| Leg::measure(planner, leg, meter)).collect::<Result<Vec<Leg>>>()?;
    // For each leg, the fewest steps after it.
    let mut later = vec![Fewest([Some(0), None]); legs.len()];
    (1..legs.len()).rev().for_each(|nth| later[nth - 1] = by_leg[nth].fewest.then(later[nth]));
    let Some(mut left) = by_leg[0].fewest.then(later[0]).first(rules.lengths) else {
        return Ok(None);
    };
    let mut walks = Vec::new();
    for (nth, (leg, later)) in by_leg.iter().zip(later).enumerate() {
        let fits = |&steps: &u64| leg.fewest.first(steps.into()).is_some();
        let lengths = later.each().filter_map(|rest| left.checked_sub(rest)).filter(fits);
        let walk = match wish.seed {
            Some(_) => leg.varied(lengths, by_leg.len() - nth, random, meter)?,
            None => leg.least(lengths, nth + 1 < by_leg.len(), meter)?,
        };
        // Only a start with no move at all cannot spend its spare steps.
        let Some(walk) = walk else { return Ok(None) };
        left -= walk.steps();
        walks.push(walk);
    }
    Ok(Some(joined(walks)))
}

fn legs(rules: &Rules) -> Vec<Rules> {
    let Span { least, most } = rules.lengths;
    let mut rest = rules.keeping(Demands::empty()).with_lengths(0..=most);
    let mut cut_off = |cell: Cell, lengths: Span| {
        let starts = std::mem::replace(&mut rest.starts, [cell].into());
        Rules { starts, goals: [cell].into(), only_end: None, ..rest.with_lengths(lengths) }
    };
    let (mut legs, mut since) = (Vec::new(), 0);
    for pin in &rules.pins {
        legs.push(cut_off(pin.cell, (pin.step - std::mem::replace(&mut since, pin.step)).into()));
    }
    // One visit counts for only one waypoint.
    for (&cell, nth) in rules.waypoints.iter().zip(0..) {
        legs.push(cut_off(cell, (nth.min(1)..=most.max(1)).into()));
    }
    if !rules.pins.is_empty() {
        rest.lengths = (least.saturating_sub(since)..=most.saturating_sub(since)).into();
    }
    legs.push(rest);
    legs
}

fn joined(walks: Vec<Walk>) -> Walk {
    let mut whole = Walk::default().with_start(walks[0].start());
    walks.iter().for_each(|walk| whole.append(walk));
    whole
}

struct Leg<'a> {
    planner: &'a Planner,
    rules: &'a Rules,
    fewest: Fewest,
    shortest: Option<Walk>,
}

impl<'a> Leg<'a> {
    fn measure(planner: &'a Planner, rules: &'a Rules, meter: &Meter) -> Result<Self> {
        let (shortest, mut fewest) = (planner.least(rules, meter)?, [None; 2]);
        if let Some(steps) = shortest.as_ref().map(Walk::steps) {
            fewest[steps as usize % 2] = Some(steps);
            if !facts::is_two_coloured(rules) || rules.starts.len() > 1 || rules.goals.len() != 1 {
                fewest[1 - steps as usize % 2] = fewest_from(planner, steps + 1, rules, meter)?;
            }
        }
        Ok(Leg { planner, rules, fewest: Fewest(fewest), shortest })
    }

    /// The least of its walks of these `lengths`, each cut short on its waypoint if it has one.
    fn least(
        &self,
        lengths: impl Iterator<Item = u64>,
        has_waypoint: bool,
        meter: &Meter,
    ) -> Result<Option<Walk>> {
        let mut walks = Vec::new();
        for steps in lengths {
            let walk = match self.shortest.as_ref().filter(|walk| walk.steps() == steps) {
                Some(walk) => Some(walk.clone()),
                None => self.planner.least(&self.rules.with_lengths(steps), meter)?,
            };
            let cut = |walk: Walk| {
                if has_waypoint {
                    walk.until(self.rules.goals[0], self.rules.lengths.least)
                } else {
                    walk
                }
            };
            walks.extend(walk.map(cut));
        }
        let by_moves = |a: &Walk, b: &Walk| match a
            .first_difference(b)
            .map(|step| [a, b].map(|walk| walk.jump_at(step - 1)))
        {
            Some([Some(a), Some(b)]) => self.rules.order.compare(a, b),
            _ => Ordering::Equal,
        };
        Ok(walks.into_iter().min_by(|a, b| a.start().cmp(&b.start()).then_with(|| by_moves(a, b))))
    }

    /// One of its walks, with about its share of the steps that are spare in the first of these `lengths`.
    fn varied(
        &self,
        mut lengths: impl Iterator<Item = u64>,
        legs: usize,
        random: &mut Random,
        meter: &Meter,
    ) -> Result<Option<Walk>> {
        let Some(most) = lengths.next() else { return Ok(None) };
        let bounces = (most - self.fewest.0[most as usize % 2].unwrap_or(most)) / 2;
        let share = if legs == 1 { bounces } else { random.below(2 * bounces / legs as u64 + 1) };
        let leg = self.rules.with_lengths(most - 2 * (bounces - share));
        self.planner.walk(&leg, &Wish::varied(random.bits()), meter)
    }
}

/// The least of `first`, `first + 2` and so on that is the length of a walk.
fn fewest_from(planner: &Planner, first: u64, rules: &Rules, meter: &Meter) -> Result<Option<u64>> {
    let has = |bounces: u64| {
        planner.any(&rules.with_lengths(first + 2 * bounces), meter).map(|walk| walk.is_some())
    };
    let Some(mut most) = rules.lengths.most.checked_sub(first).map(|spare| spare / 2) else {
        return Ok(None);
    };
    if has(0)? {
        return Ok(Some(first));
    } else if !has(most)? {
        return Ok(None);
    }
    let mut least = 1;
    while least < most {
        let probe = (least + (most - least) / 2).min(2 * least);
        if has(probe)? { most = probe } else { least = probe + 1 }
    }
    Ok(Some(first + 2 * least))
}
