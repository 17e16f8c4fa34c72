//! Finds a walk by asking about other lengths.

use super::split::has_open_parts;
use crate::{
    grid::Rect,
    limits::{Meter, Result},
    notation::Walk,
    numbers::Span,
    walks::{
        avoiding::lengthened,
        ground::{Graph, facts},
        method::{Bid, FIRST_TURN, Method, Offer, Record, Turn, Wish},
        plan::planner::Planner,
        rules::{Demands, Rules},
    },
};

/// After so many lengths without a walk, all the rest are asked about together.
const LENGTHS_SCANNED: u32 = 8;
/// The first top of a widening range.
const FIRST_TOP: u64 = 16;
/// The lengths tried for a short walk among goals, before parity adds one.
const SHORT_LENGTHS: [u64; 3] = [64, 256, 1024];
/// Rerouting makes light work of any shorter walk.
const LONG_WALK: u64 = 10_000;

/// Tries each length in turn: where one length costs next to nothing, or where no method finds the least.
pub(crate) struct Scan(pub(crate) &'static Planner);

impl Method for Scan {
    fn walk<'a>(&self, rules: &'a Rules, wish: &'a Wish) -> Offer<'a, Option<Walk>> {
        let (planner, mut lengths) = (self.0, rules.lengths);
        if wish.is_least && rules.rule.forbids_revisits() {
            let bid =
                Bid::trying(FIRST_TURN, move |meter| ascend(planner, rules, &mut lengths, meter));
            return Some(Bid { is_last: has_open_parts(rules), ..bid });
        }
        let scan = move |_, meter: &Meter| {
            for _ in 0..LENGTHS_SCANNED {
                let Some(Span { least, .. }) =
                    facts::possible_lengths(&rules.with_lengths(lengths))
                else {
                    return Ok(Turn::Done(None));
                };
                if let Some(walk) = planner.walk(&rules.with_lengths(least), wish, meter)? {
                    return Ok(Turn::Done(Some(walk)));
                }
                lengths.least = least + 1;
            }
            Ok(Turn::Withdrawn)
        };
        has_open_parts(rules).then(|| Bid::restarting(0.0, scan).last())
    }

    fn longest<'a>(&self, rules: &'a Rules, record: &'a Record) -> Offer<'a, ()> {
        let planner = self.0;
        let scan = move |_, meter: &Meter| {
            for steps in (rules.lengths.least..=rules.steps()).rev().take(LENGTHS_SCANNED as usize)
            {
                record.offer(planner.least(&rules.with_lengths(steps), meter)?);
                if record.to_beat() > 0 || steps == rules.lengths.least {
                    return Ok(Turn::Done(()));
                }
            }
            Ok(Turn::Withdrawn)
        };
        let is_quick = has_open_parts(rules)
            || rules.keeping(Demands::empty()).demands() == rules.demands()
                && rules.are_reversible();
        (is_quick && !rules.rule.forbids_revisits()).then(|| Bid::restarting(0.0, scan).last())
    }
}

/// The shortest walk that revisits no cell. It narrows `lengths` as it rules them out.
fn ascend(
    planner: &Planner,
    rules: &Rules,
    lengths: &mut Span,
    meter: &Meter,
) -> Result<Option<Walk>> {
    let Some(free) = planner.least(
        &rules.keeping(Demands::WAYPOINTS | Demands::BUDGET).with_lengths(*lengths),
        meter,
    )?
    else {
        return Ok(None);
    };
    lengths.least = free.steps();
    let (mut longer, mut scanned) = (None::<Walk>, 0);
    while let Some(Span { least, most }) = facts::possible_lengths(&rules.with_lengths(*lengths)) {
        if longer.as_ref().is_some_and(|walk| walk.steps() == least) {
            break;
        } else if let Some(walk) = planner.any(&rules.with_lengths(least), meter)? {
            return Ok(Some(walk));
        }
        (lengths.least, scanned) = (least + 1, scanned + 1);
        if scanned == LENGTHS_SCANNED && least < most && rules.board.size().is_some() {
            longer = planner.any(&rules.with_lengths(*lengths), meter)?;
            lengths.most = longer.as_ref().map_or(0, Walk::steps);
        }
    }
    Ok(longer)
}

/// The methods that store all cells in reach are asked for ever longer walks, until they find one.
pub(crate) struct Widening(pub(crate) &'static Planner);

impl Method for Widening {
    fn walk<'a>(&self, rules: &'a Rules, wish: &'a Wish) -> Offer<'a, Option<Walk>> {
        let (planner, Span { mut least, most }) = (self.0, rules.lengths);
        // A top is of use if it cuts off cells, or spares a count of turns or runs that no walk can pass.
        let top_from = move |least: u64| {
            let top = (2 * least).max(FIRST_TOP).min(most);
            let is_whole = Graph::window(&rules.with_lengths(0..=top)) == Rect::whole(&rules.board);
            if is_whole && rules.turns.most >= most && rules.straight.most >= most {
                most
            } else {
                top
            }
        };
        let find = move |meter: &Meter| loop {
            let top = top_from(least);
            match planner.walk(&rules.with_lengths(least..=top), wish, meter)? {
                None if top < most => least = top + 1,
                walk => return Ok(walk),
            }
        };
        (top_from(least) < most).then(|| Bid::at_once(find))
    }
}

/// A long self-avoiding walk among goals that stand in its way: a short one, with a detour.
pub(crate) struct Lengthening(pub(crate) &'static Planner);

impl Method for Lengthening {
    fn walk<'a>(&self, rules: &'a Rules, wish: &'a Wish) -> Offer<'a, Option<Walk>> {
        let planner = self.0;
        let find = move |_, meter: &Meter| {
            let random = &mut wish.random();
            for steps in SHORT_LENGTHS {
                // A seeded short walk strays out from among the goals.
                let short = planner.walk(
                    &rules.with_lengths(steps + rules.steps() % 2),
                    &Wish::varied(random.bits()),
                    meter,
                )?;
                let Some(short) = short else { continue };
                if let Some(walk) =
                    lengthened(rules, &short, wish.seed.map(|_| &mut *random), meter)?
                {
                    return Ok(Turn::Done(Some(walk)));
                }
            }
            Ok(Turn::Withdrawn)
        };
        (rules.steps() >= LONG_WALK).then(|| Bid::restarting(FIRST_TURN, find))
    }
}
