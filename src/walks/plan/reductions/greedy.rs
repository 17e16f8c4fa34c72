//! The least walk with no U-turn: a greedy beginning, and a plainer question about the rest.

use crate::{
    limits::{Cost, Meter},
    notation::Walk,
    walks::{
        method::{Bid, Method, Offer, Wish},
        plan::planner::Planner,
        revisiting::greedy,
        rules::{Demands, Rules},
    },
};

/// It withdraws if the beginning cannot be finished, which proves nothing.
pub(crate) struct Greedy(pub(crate) &'static Planner);

impl Method for Greedy {
    fn walk<'a>(&self, rules: &'a Rules, wish: &'a Wish) -> Offer<'a, Option<Walk>> {
        let planner = self.0;
        let attempt = move |meter: &Meter| {
            let plain = rules.keeping(Demands::NO_U_TURN | Demands::FIRST_ARRIVAL);
            let Some(mut walk) = greedy::beginning(rules, &plain, meter)? else { return Ok(None) };
            let ending = planner.least(&plain.after(&walk), meter)?;
            Ok(ending.inspect(|ending| walk.append(ending)).map(|_| Some(walk)))
        };
        (wish.seed.is_none() && rules.steps() > 0).then(|| Bid::attempt(Cost::NONE, attempt).last())
    }
}
