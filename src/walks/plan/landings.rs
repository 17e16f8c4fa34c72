//! Every cell that a walk can end on.

use std::collections::BTreeMap;

use super::{
    Method, are_far_apart, each_start,
    finding::{FIRST_TRIAL, shortest},
    frontier, within_board,
};
use crate::{
    answer::Answer,
    grid::Cell,
    limits::{Meter, Result},
    notation::Walk,
    numbers::Span,
    walks::{
        general::{search, tables},
        landing::Landing,
        rules::Rules,
        square::{self, self_avoiding},
        stream::{BoxedSource, ready},
    },
};

/// Landings, row by row. Their walks need not name the start, if there is only one.
pub(crate) enum Landings {
    Ready(Vec<Landing>),
    OneByOne(BoxedSource<Landing>),
}

impl Landings {
    pub(super) fn into_source(self) -> BoxedSource<Landing> {
        match self {
            Landings::Ready(landings) => ready(landings),
            Landings::OneByOne(source) => source,
        }
    }
}

/// Each landing, with a walk of the least length that ends there.
pub(crate) fn reach(rules: &Rules, meter: &Meter) -> Result<Landings> {
    reach_by(Method::of(rules), rules, meter)
}

pub(super) fn reach_by(method: Method, rules: &Rules, meter: &Meter) -> Result<Landings> {
    Ok(Landings::OneByOne(match method {
        Method::SquareWalks(task) | Method::SquarePaths(task) if square::roll::suits(&task) => {
            return Ok(Landings::Ready(square::roll::landings(&task)));
        }
        Method::SquareWalks(task) => square::finding::reach(&task, meter)?,
        Method::SquarePaths(task) => self_avoiding::finding::reach(&task, meter)?,
        Method::EachStart if rules.starts.len() <= 4 || are_far_apart(rules) => {
            return merged(rules, meter);
        }
        // One table, or one search, serves all starts and lengths at once.
        Method::EachStart | Method::EachLength => {
            return reach_by(Method::general(rules), rules, meter);
        }
        Method::Frontier
            if matches!(frontier::rival(rules), Method::EachStart) && rules.starts.len() <= 4 =>
        {
            return merged(rules, meter);
        }
        Method::Tables => tables::reach(rules, meter)?,
        Method::Frontier | Method::Propagation | Method::Search => return searched(rules, meter),
    }))
}

fn merged(rules: &Rules, meter: &Meter) -> Result<Landings> {
    let (mut walks, mut bytes) = (BTreeMap::<Cell, Walk>::new(), 0.0);
    for part in each_start(rules) {
        let mut landings = reach(&part, meter)?.into_source();
        while let Some(Landing { cell, walk }) = landings.next(meter)? {
            if walks.get(&cell).is_none_or(|best| walk.steps() < best.steps()) {
                bytes += 256.0 + 2.0 * walk.runs().map(|run| run.pattern.len() as f64).sum::<f64>();
                meter.hold(bytes)?;
                walks.insert(cell, walk.with_start(Some(part.starts[0])));
            }
        }
    }
    Ok(in_order(walks))
}

/// Meets all the walks if they are few. Else it asks about each cell that a looser rule can reach.
fn searched(rules: &Rules, meter: &Meter) -> Result<Landings> {
    let Some(rules) = within_board(rules) else { return Ok(Landings::Ready(Vec::new())) };
    if let Some(walks) = meter.trial(8 * FIRST_TRIAL, || search::landings(&rules, meter))? {
        return Ok(in_order(walks));
    }
    let (turns, straight) = (Span::ANY, Span::ANY);
    let loose = Rules { turns, straight, pins: Vec::new(), ..rules.with_revisits() };
    let (mut candidates, mut all_quota) = (reach(&loose, meter)?.into_source(), 8 * FIRST_TRIAL);
    let mut all_walks: Option<BTreeMap<Cell, Walk>> = None;
    Ok(Landings::OneByOne(Box::new(move |meter: &Meter| {
        while let Some(Landing { cell, .. }) = candidates.next(meter)? {
            let to_cell = rules.ending_on(cell);
            // Where single cells are hard, one search of all walks may settle them together.
            let walk = loop {
                if let Some(walks) = &mut all_walks {
                    break walks.remove(&cell);
                } else if let Some(answer) = meter.trial(all_quota, || shortest(&to_cell, meter))? {
                    break Answer::found(answer);
                }
                all_quota = all_quota.saturating_mul(4);
                all_walks = meter.trial(all_quota / 2, || search::landings(&rules, meter))?;
            };
            if let Some(walk) = walk {
                return Ok(Some(Landing { cell, walk }));
            }
        }
        Ok(None)
    })))
}

fn in_order(walks: BTreeMap<Cell, Walk>) -> Landings {
    Landings::Ready(walks.into_iter().map(|(cell, walk)| Landing { cell, walk }).collect())
}
