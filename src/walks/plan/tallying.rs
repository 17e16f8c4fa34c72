//! Counts up to a limit, by a race between the whole count and the ways to meet walks one by one.

use super::{planner::Planner, scheduler::race};
use crate::{
    limits::{Meter, Result},
    walks::{
        ground::facts,
        method::{Bid, FIRST_TURN, Turn, Wish},
        rules::Rules,
        stream::drained,
        tally::Tally,
    },
};

/// Seeded walks are compared in pairs, so they serve only for a limit up to this.
const MOST_SEEDED: u64 = 1000;

impl Planner {
    /// The tally has its two walks whenever it reaches a limit of two.
    pub(crate) fn count_up_to(
        &'static self,
        rules: &Rules,
        limit: u64,
        meter: &Meter,
    ) -> Result<Tally> {
        if facts::possible_lengths(rules).is_none() {
            return Ok(Tally::default());
        }
        let counted = |_, meter: &Meter| {
            let count = self.count(rules, None, meter)?.try_into().unwrap_or(limit).min(limit);
            let needs_walks = count == limit && limit == Tally::WALKS_KEPT;
            Ok((!needs_walks).then(|| Tally { count, walks: Vec::new() }).into())
        };
        let listed = |meter: &Meter| {
            let mut tally = Tally::default();
            for (_, walk) in (0..limit).zip(drained(self.list(rules, None, meter)?, meter)) {
                tally.add(walk?);
            }
            Ok(tally)
        };
        let seeded = |_, meter: &Meter| {
            let mut walks = Vec::new();
            for seed in 0..2 * limit {
                let Some(walk) = self.walk(rules, &Wish::varied(seed), meter)? else {
                    return Ok(Turn::Done(Tally::default()));
                };
                if !walks.contains(&walk) {
                    walks.push(walk);
                }
                if walks.len() as u64 == limit {
                    return Ok(Turn::Done(Tally::of(walks)));
                }
            }
            Ok(Turn::Withdrawn)
        };
        let own = self.bids(rules, |method| method.count_up_to(rules, limit)).map(|(_, bid)| bid);
        let general = [Bid::trying(FIRST_TURN, listed), Bid::restarting(FIRST_TURN, counted)];
        let seeded = (limit <= MOST_SEEDED).then(|| Bid::restarting(FIRST_TURN, seeded).share(0.5));
        let mut tally = race(own.chain(general).chain(seeded), meter)?;
        tally.walks.retain(|_| limit == Tally::WALKS_KEPT);
        Ok(tally)
    }
}
