//! Easier questions, whose answer may be that there is no walk.

use dashu_int::UBig;

use crate::{
    limits::Meter,
    notation::Walk,
    numbers::Modulus,
    walks::{
        method::{Bid, Counts, FIRST_TURN, Landings, Method, Offer, Turn, Walks, Wish},
        plan::planner::Planner,
        rules::{Demands, Rules, Verdict, check},
        stream::nothing,
        totals::CellCount,
    },
};

/// If a walk is this hard to find, the methods for the verb itself may as well have all the time.
const MOST_TO_FIND: u64 = 64 * FIRST_TURN as u64;
/// A looser walk of more steps takes too long to check, and is never as lucky.
const LONGEST_CHECKED: u64 = 1 << 20;

/// One walk is far easier to find or rule out than all are to count.
pub(crate) struct Existence(pub(crate) &'static Planner);

impl Existence {
    /// A bid that gives `empty` if there is no walk.
    fn bid<'a, T: 'a>(&self, rules: &'a Rules, empty: fn() -> T) -> Offer<'a, T> {
        let planner = self.0;
        let refute = move |units, meter: &Meter| {
            Ok((units <= MOST_TO_FIND && planner.any(rules, meter)?.is_none()).then(empty).into())
        };
        Some(Bid::restarting(FIRST_TURN / 16.0, refute).share(1.0 / 8.0))
    }
}

impl Method for Existence {
    fn reach<'a>(&self, rules: &'a Rules) -> Offer<'a, Landings> {
        rules.rule.forbids_revisits().then(|| self.bid(rules, || Landings::Ready(Vec::new())))?
    }

    fn count_by_steps<'a>(&self, rules: &'a Rules, _: Option<Modulus>) -> Offer<'a, Counts> {
        self.bid(rules, nothing)
    }

    fn count_by_cell<'a>(&self, rules: &'a Rules, _: Option<Modulus>) -> Offer<'a, Vec<CellCount>> {
        self.bid(rules, Vec::new)
    }

    fn list<'a>(&self, rules: &'a Rules, after: Option<&'a Walk>) -> Offer<'a, Walks> {
        (rules.rule.forbids_revisits() && after.is_none()).then(|| self.bid(rules, nothing))?
    }

    fn nth<'a>(&self, rules: &'a Rules, _: &'a UBig) -> Offer<'a, Option<Walk>> {
        self.bid(rules, || None)
    }

    fn sample<'a>(&self, rules: &'a Rules, _: u64) -> Offer<'a, Walks> {
        self.bid(rules, nothing)
    }
}

/// Looser rules, which keep only these demands. If they have no walk, nor do the rules, and their
/// walk may happen to keep the rules too.
pub(crate) struct Relaxation(pub(crate) &'static Planner, pub(crate) Demands);

impl Method for Relaxation {
    fn walk<'a>(&self, rules: &'a Rules, wish: &'a Wish) -> Offer<'a, Option<Walk>> {
        let (planner, looser) = (self.0, rules.keeping(self.1));
        let is_looser = looser.demands() != rules.demands();
        let refute = move |_, meter: &Meter| {
            let Some(walk) = planner.walk(
                &looser,
                &Wish { is_least: wish.is_least, ..Wish::default() },
                meter,
            )?
            else {
                return Ok(Turn::Done(None));
            };
            let may_serve = wish.seed.is_none() && walk.steps() <= LONGEST_CHECKED;
            Ok((may_serve && check(rules, &walk, meter)? == Verdict::Valid)
                .then_some(Some(walk))
                .into())
        };
        is_looser.then(|| Bid::restarting(FIRST_TURN / 2.0, refute).share(1.0 / 4.0))
    }
}
