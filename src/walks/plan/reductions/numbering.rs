//! From a walk to its number and back, by listing or counting other walks.

use dashu_int::{UBig, ops::BitTest};

use crate::{
    grid::Jump,
    limits::{Cost, Meter, Result},
    notation::Walk,
    numbers::Span,
    walks::{
        ground::facts,
        method::{Bid, FIRST_TURN, Method, Offer},
        plan::planner::Planner,
        rules::{Rule, Rules, Verdict, check},
        stream::drained,
    },
};

/// No walk is listed in less work.
const UNITS_A_WALK: f64 = 50.0;

/// Lists the earlier walks, which also works where they cannot be counted.
pub(crate) struct OneByOne(pub(crate) &'static Planner);

impl Method for OneByOne {
    fn nth<'a>(&self, rules: &'a Rules, number: &'a UBig) -> Offer<'a, Option<Walk>> {
        let (planner, number) = (self.0, u64::try_from(number).unwrap_or(u64::MAX));
        let nth = move |meter: &Meter| {
            let mut walks = planner.list(rules, None, meter)?;
            for _ in 0..number {
                if walks.next(meter)?.is_none() {
                    return Ok(None);
                }
            }
            walks.next(meter)
        };
        // A search may have fewer walks than the number, and no other way to learn that.
        let least = if rules.rule.forbids_revisits() { 0.0 } else { number as f64 * UNITS_A_WALK };
        Some(Bid::trying(least.max(FIRST_TURN), nth).share(1.0 / 2.0))
    }

    fn number_of<'a>(&self, rules: &'a Rules, walk: &'a Walk) -> Offer<'a, UBig> {
        let planner = self.0;
        let number = move |meter: &Meter| {
            let walks = drained(planner.list(rules, None, meter)?, meter);
            let earlier = walks.take_while(|other| other.as_ref().ok() != Some(walk));
            earlier.map(|other| other.map(|_| UBig::ONE)).sum()
        };
        rules.rule.forbids_revisits().then(|| Bid::trying(FIRST_TURN, number).share(1.0 / 2.0))
    }
}

/// The first walks of a list begin as the least one does. So only their tails need counting.
pub(crate) struct Tail(pub(crate) &'static Planner);

impl Method for Tail {
    fn nth<'a>(&self, rules: &'a Rules, number: &'a UBig) -> Offer<'a, Option<Walk>> {
        let planner = self.0;
        // It tries ever longer tails, so that the cost of a jump follows its length and not the walk's.
        let nth = move |meter: &Meter| {
            let Some(least) = planner.least(rules, meter)? else { return Ok(Some(None)) };
            // The list goes on from the walk, for which it must be spelt out.
            meter.hold(rules.steps() as f64 * size_of::<Jump>() as f64)?;
            // A step has at most four moves, so a tail needs at least half the number's bits in steps.
            let mut shared = rules.steps().saturating_sub(number.bit_len() as u64 * 5 / 8 + 1);
            while shared > 0 {
                let mut walk = least.part(0..shared).with_start(least.start());
                let tail = rules.after(&walk);
                if planner.count(&tail, None, meter)? > *number {
                    return Ok(Some(planner.nth(&tail, number, meter)?.map(|tail| {
                        walk.append(&tail);
                        walk
                    })));
                }
                shared = shorter_prefix(rules, &least, shared);
            }
            Ok(None)
        };
        Some(Bid::attempt(Cost::of_units(2.0 * FIRST_TURN), nth).last())
    }

    fn number_of<'a>(&self, rules: &'a Rules, walk: &'a Walk) -> Offer<'a, UBig> {
        let planner = self.0;
        let number = move |meter: &Meter| {
            let least = planner.least(rules, meter)?.expect("there is a valid walk");
            Ok(match least.first_difference(walk).map(|step| step - 1) {
                None => Some(UBig::ZERO),
                Some(0) => None,
                Some(shared) => {
                    let tail = rules.after(&walk.part(0..shared));
                    let own = walk.part(shared..walk.steps()).with_start(Some(tail.start()));
                    Some(planner.number_of(&tail, &own, meter)?)
                }
            })
        };
        Some(Bid::attempt(Cost::NONE, number).last())
    }
}

/// A tail's cost grows with its steps and with its spare steps, so neither may grow by much.
fn shorter_prefix(rules: &Rules, least: &Walk, shared: u64) -> u64 {
    let spare = |taken: u64| {
        let rest = rules.after(&least.part(0..taken));
        rest.steps()
            - facts::possible_lengths(&rest.with_lengths(Span::ANY))
                .map_or(0, |lengths| lengths.least)
    };
    let grown = |amount: u64| amount + amount / 2 + 2;
    let (mut shorter, mut longer) =
        (rules.steps().saturating_sub(grown(rules.steps() - shared)), shared - 1);
    let most_spare = grown(spare(shared));
    while shorter < longer {
        let middle = shorter.midpoint(longer);
        if spare(middle) <= most_spare { longer = middle } else { shorter = middle + 1 }
    }
    shorter
}

/// Counts the walks on each branch that a walk passes, where a formula makes that cheap.
pub(crate) struct Branches(pub(crate) &'static Planner);

impl Branches {
    fn suit(rules: &Rules) -> bool {
        rules.rule == Rule::Free || facts::meets_nothing(rules)
    }
}

/// Each move that the rules allow first, least first, with the rules for the rest.
fn branches(rules: &Rules, meter: &Meter) -> Result<Vec<(Jump, Rules)>> {
    let (mut branches, one_step) =
        (Vec::new(), Rules { goals: Default::default(), ..rules.with_lengths(1) });
    for (_, jump) in rules.ranked_moves(0) {
        let step = Walk::from_slice(&[jump]);
        if check(&one_step, &step, meter)? == Verdict::Valid {
            branches.push((jump, rules.after(&step)));
        }
    }
    Ok(branches)
}

impl Method for Branches {
    fn nth<'a>(&self, rules: &'a Rules, number: &'a UBig) -> Offer<'a, Option<Walk>> {
        let planner = self.0;
        let nth = move |meter: &Meter| {
            let (mut rest, mut number) = (rules.clone(), number.clone());
            let mut walk = Walk::default().with_start(Some(rules.start()));
            'descend: while rest.steps() > 0 {
                for (jump, branch) in branches(&rest, meter)? {
                    let walks = planner.count(&branch, None, meter)?;
                    if number < walks {
                        walk.push(jump);
                        rest = branch;
                        continue 'descend;
                    }
                    number -= walks;
                }
                return Ok(None);
            }
            Ok(number.is_zero().then_some(walk))
        };
        Branches::suit(rules).then(|| Bid::trying(FIRST_TURN, nth))
    }

    fn number_of<'a>(&self, rules: &'a Rules, walk: &'a Walk) -> Offer<'a, UBig> {
        let planner = self.0;
        let number = move |meter: &Meter| {
            let (mut rest, mut before) = (rules.clone(), UBig::ZERO);
            for own in walk.jumps() {
                for (jump, branch) in branches(&rest, meter)? {
                    if jump == own {
                        rest = branch;
                        break;
                    }
                    before += planner.count(&branch, None, meter)?;
                }
            }
            Ok(before)
        };
        Branches::suit(rules).then(|| Bid::trying(FIRST_TURN, number))
    }
}
