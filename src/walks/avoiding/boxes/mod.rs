//! Self-avoiding walks in a box or on the plane.
//!
//! A closed form tells which lengths a [`subgrid`] allows, and the [`builder`] makes any of them in
//! time linear in the walk. It refuses only where goals stand in the way.

mod builder;
mod cut;
mod fingers;
mod framing;
mod lengthening;
mod rect_sides;
mod stir;
mod strip;
mod subgrid;
mod winding;

use framing::{Framing, free_ends, random_end};
pub(crate) use lengthening::lengthened;

use crate::{
    grid::{Cell, Rect},
    notation::Walk,
    walks::{
        method::{Bid, Landings, Method, Offer, Wish},
        rules::Rules,
        stream::ready,
    },
};

/// Clearing a rectangle looks at every goal, so it is tried for only this many ends.
const ENDS_CLEARED: usize = 16;

pub(crate) struct Boxes;

impl Method for Boxes {
    fn walk<'a>(&self, rules: &'a Rules, wish: &'a Wish) -> Offer<'a, Option<Walk>> {
        if rules.lengths.exact()? == 0 {
            let stays = rules.may_end(rules.start(), rules);
            return Some(Bid::at_once(move |_| {
                Ok(stays.then(|| Walk::default().with_start(Some(rules.start()))))
            }));
        }
        let (mut ends, mut random) = (ends(rules), wish.seed.map(|_| wish.random()));
        if let Some(random) = &mut random {
            random.shuffle(&mut ends);
            if rules.ends().is_empty() {
                ends.splice(..0, random_end(rules, random));
            }
        }
        let mut ends = ends.into_iter().filter(|&end| is_possible(rules, end)).peekable();
        if ends.peek().is_none() {
            return Some(Bid::at_once(|_| Ok(None)));
        }
        let framings = ends
            .take(ENDS_CLEARED)
            .map(|end| sure_framings(rules, end))
            .find(|framings| !framings.is_empty())?;
        let framing = framings[random.as_mut().map_or(0, |random| random.index(framings.len()))];
        Some(Bid::at_once(move |meter| framing.walk(rules, random.as_mut(), meter).map(Some)))
    }

    fn room<'a>(&self, rules: &'a Rules) -> Offer<'a, Option<u64>> {
        let framings = ends(rules).into_iter().flat_map(|end| Framing::all(rules, end));
        let most = framings.map(|framing| framing.most(rules)).max().unwrap_or(0);
        (!has_obstacles(rules)).then(|| Bid::at_once(move |_| Ok(Some(most))))
    }

    fn reach<'a>(&self, rules: &'a Rules) -> Offer<'a, Landings> {
        let (whole, steps) = (Rect::whole(&rules.board), rules.lengths.exact()?);
        let mut ends = ends(rules);
        ends.retain(|&end| is_possible(rules, end));
        ends.sort_unstable();
        ends.dedup();
        // In a single line there is only straight ahead.
        let cells: Box<dyn Iterator<Item = Cell> + Send> = match steps {
            0 => Box::new(rules.may_end(rules.start(), rules).then_some(rules.start()).into_iter()),
            _ if ends.is_empty() || !rules.ends().is_empty() || whole.width() == 1 => {
                Box::new(ends.into_iter())
            }
            _ => Box::new(whole.diamond(rules.start(), steps)),
        };
        Some(Bid::at_once(|_| Ok(Landings::Leads(ready(cells.map(|cell| (cell, None)))))))
    }
}

/// Cells that between them allow every length of one or more steps that a walk can have.
fn ends(rules: &Rules) -> Vec<Cell> {
    match rules.ends() {
        [] => free_ends(rules),
        ends => {
            ends.iter().copied().filter(|&end| rules.allows_loops || end != rules.start()).collect()
        }
    }
}

fn has_obstacles(rules: &Rules) -> bool {
    rules.barred().len() > 1
}

/// Whether a walk would reach `end`, if no goal were in its way.
fn is_possible(rules: &Rules, end: Cell) -> bool {
    Framing::all(rules, end).iter().any(|framing| framing.fits(rules))
}

/// The framings that are sure to give a walk to `end`.
fn sure_framings(rules: &Rules, end: Cell) -> Vec<Framing> {
    let framings = if has_obstacles(rules) { Framing::clear_of_goals } else { Framing::all };
    framings(rules, end).into_iter().filter(|framing| framing.fits(rules)).collect()
}
