//! Says why a budget leaves no walk: what the cheapest one costs, and which totals work.

use super::{planner::Planner, scheduler::race};
use crate::{
    limits::{MAX_MAGNITUDE, Meter, Result},
    numbers::Span,
    walks::{
        ground::{facts, implied},
        method::Bid,
        reason::NoWalk,
        rules::{Budget, Demands, Rules, cost_of},
        stream::drained,
    },
};

/// The reason that arithmetic gives, or else the plainest of all.
pub(super) fn at_a_glance(rules: &Rules) -> NoWalk {
    let (budget, divisor) = (rules.budget, rules.board.step_costs().divisor);
    match divisor == 0
        || [budget.cost, budget.sum].iter().all(|&totals| implied::has_multiple(totals, divisor))
    {
        true => NoWalk::NoSuchTotal { budget, working: Vec::new() },
        false => NoWalk::Divisor { budget, divisor },
    }
}

/// The reason, if even the cheapest free walk to a goal is too dear.
pub(super) fn too_dear(
    planner: &'static Planner,
    rules: &Rules,
    meter: &Meter,
) -> Result<Option<NoWalk>> {
    let Some((wanted, _)) = only_total(rules).filter(|_| !rules.ends().is_empty()) else {
        return Ok(None);
    };
    let (free, mut cheapest) =
        (rules.keeping(Demands::empty()).with_lengths(0..=MAX_MAGNITUDE), u128::MAX);
    let walks = match rules.board.weights() {
        Some(_) => drained(planner.reach(&free, meter)?.into_source(), meter)
            .map(|landing| Ok(landing?.walk))
            .collect::<Result<_>>()?,
        None => Vec::from_iter(planner.least(&free, meter)?),
    };
    for walk in walks {
        cheapest = cheapest.min(cost_of(&rules.board, walk.start().unwrap_or_default(), &walk));
    }
    let lightest_start = rules.starts.iter().map(|&start| rules.board.weight(start)).min();
    let first = lightest_start.filter(|_| rules.budget.sum != Span::ANY).unwrap_or(0);
    let cheapest = u64::try_from(cheapest).ok().map(|cost| cost.saturating_add(first));
    Ok(cheapest
        .filter(|&cheapest| cheapest > wanted.most)
        .map(|cheapest| NoWalk::TooDear { budget: rules.budget, cheapest }))
}

/// The reason that the totals of all other walks give, if some method can list them.
pub(super) fn nearest_totals(
    planner: &Planner,
    rules: &Rules,
    meter: &Meter,
) -> Result<Option<NoWalk>> {
    let Some((wanted, with)) = only_total(rules) else { return Ok(None) };
    let loose = implied::narrowed(rules.keeping(!Demands::BUDGET));
    // Endless walks have endless totals, so only those nearby are looked for.
    let are_finite =
        facts::possible_lengths(&loose).is_some_and(|lengths| lengths.most < MAX_MAGNITUDE);
    let nearby = wanted
        .least
        .saturating_add(rules.board.step_costs().heaviest)
        .saturating_mul(2)
        .max(wanted.most);
    let top = if are_finite { u64::MAX - 1 } else { nearby.min(u64::MAX - 1) };
    let loose = Rules { budget: with(Span::from(0..=top)), ..loose };
    let loose = loose.with_lengths(loose.lengths.and(implied::lengths(&loose)));
    let bids = planner.bids(&loose, |method| method.totals(&loose)).map(|(_, bid)| bid);
    let unknown = Bid { units: f64::INFINITY, ..Bid::at_once(|_| Ok(Vec::new())) };
    let totals = match facts::possible_lengths(&loose) {
        Some(_) => race(bids.chain([unknown]), meter)?,
        None => Vec::new(),
    };
    let below = totals.iter().copied().filter(|&total| total < wanted.least).max();
    let (above, budget) =
        (totals.into_iter().filter(|&total| total > wanted.most).min(), rules.budget);
    Ok(match (below, above) {
        (None, None) => None,
        (None, Some(cheapest)) => Some(NoWalk::TooDear { budget, cheapest }),
        (Some(dearest), None) if are_finite => Some(NoWalk::TooCheap { budget, dearest }),
        _ => {
            Some(NoWalk::NoSuchTotal { budget, working: below.into_iter().chain(above).collect() })
        }
    })
}

/// The cost or the sum, unless both are set, and the budget that has another range in its place.
fn only_total(rules: &Rules) -> Option<(Span, impl Fn(Span) -> Budget)> {
    let (budget, is_sum) = (rules.budget, rules.budget.sum != Span::ANY);
    let with = move |span| {
        if is_sum { Budget { sum: span, ..budget } } else { Budget { cost: span, ..budget } }
    };
    (!is_sum || budget.cost == Span::ANY).then_some((budget.cost.and(budget.sum), with))
}
