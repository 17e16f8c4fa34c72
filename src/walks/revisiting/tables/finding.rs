//! Walks and landings: take a move after which the steps left can still be spent exactly.

use crate::{
    grid::{Jump, Rect},
    limits::{Meter, Result},
    notation::Walk,
    numbers::Span,
    walks::{
        ground::Graph,
        method::{Endings, Landings, Position, Wish},
        revisiting::{
            states::{Lengths, States},
            walker::{self, Feasibility, least},
        },
        rules::{Rules, Terrain},
    },
};

const UNITS_A_LANDING: u64 = 100;
/// A varied walk of any length looks random enough in a window with a margin of this many strides.
const WIDEST_STRAY: u64 = 100;

/// A walk of the least length that has one.
///
/// A random walk strays by only the root of its length, so for one a window of that size is tried first.
pub(super) fn shortest(rules: &Rules, wish: &Wish, meter: &Meter) -> Result<Option<Walk>> {
    let find = |window| {
        let states = States::on(Graph::within(rules, window, meter)?, meter)?;
        let mut finder = Finder::new(states, Lengths::to_ends, meter)?;
        let origins = 0..finder.states.digraph.origins;
        let steps = origins.filter_map(|origin| finder.lengths.first(origin, rules.lengths)).min();
        finder.walk(rules, steps, wish, meter)
    };
    let pins = rules.pins.iter().map(|pin| &pin.cell);
    let cells = rules.starts.iter().chain(rules.ends()).chain(&rules.waypoints).chain(pins);
    let margin = (2 * rules.steps().isqrt()).min(WIDEST_STRAY) * rules.moves.longest_stride();
    let whole = Graph::window(rules);
    let near =
        cells.copied().fold(Rect::of(rules.start()), Rect::including).widened(margin).within(whole);
    if wish.seed.is_some()
        && 4.0 * near.area() < whole.area()
        && let Some(walk) = find(near)?
    {
        return Ok(Some(walk));
    }
    find(whole)
}

/// The least of the longest walks.
pub(super) fn longest(rules: &Rules, meter: &Meter) -> Result<Option<Walk>> {
    let mut finder = Finder::new(States::explore(rules, meter)?, Lengths::to_ends, meter)?;
    let origins = 0..finder.states.digraph.origins;
    let steps = origins.filter_map(|origin| finder.lengths.last(origin, rules.lengths)).max();
    finder.walk(rules, steps, &Wish::least(), meter)
}

/// Each landing, with a shortest walk, which is traced back from there.
pub(super) fn landings(rules: &Rules, meter: &Meter) -> Result<Landings> {
    let mut finder = Finder::new(States::explore(rules, meter)?, Lengths::from_origins, meter)?;
    let (mut sites, lengths) = (finder.states.ends_by_site().into_iter(), rules.lengths);
    Ok(Landings::Leads(Box::new(move |meter: &Meter| {
        for nodes in sites.by_ref() {
            meter.spend(UNITS_A_LANDING)?;
            let arrivals =
                nodes.iter().filter_map(|&node| Some((finder.lengths.first(node, lengths)?, node)));
            let Some(end) = arrivals.min().map(|(steps, node)| finder.position(node, steps)) else {
                continue;
            };
            let back = least::finish(&mut finder, Walk::default(), end, meter)?
                .expect("the length is in the table");
            let start = back.end(end.cell);
            return Ok(Some((end.cell, Some(back.reversed().with_start(Some(start))))));
        }
        Ok(None)
    })))
}

/// Follows a table of lengths toward its targets. A position's memory is its node.
pub(super) struct Finder {
    states: States,
    lengths: Lengths,
}

impl Finder {
    pub(super) fn new(
        states: States,
        table: fn(&States, &Meter) -> Result<Lengths>,
        meter: &Meter,
    ) -> Result<Finder> {
        Ok(Finder { lengths: table(&states, meter)?, states })
    }

    pub(super) fn origins(&self, steps: u64) -> Vec<Position> {
        (0..self.states.digraph.origins).map(|origin| self.position(origin, steps)).collect()
    }

    fn position(&self, node: usize, left: u64) -> Position {
        Position { cell: self.states.graph.cell(self.states.site(node)), memory: node as u32, left }
    }

    fn walk(
        &mut self,
        rules: &Rules,
        steps: Option<u64>,
        wish: &Wish,
        meter: &Meter,
    ) -> Result<Option<Walk>> {
        let origins = steps.map_or(Vec::new(), |steps| self.origins(steps));
        walker::walk(rules, self, origins, wish, meter)
    }
}

impl Endings for Finder {
    fn choices(&self, from: Position) -> usize {
        self.lengths.toward.of(from.memory as usize).len()
    }

    fn step(&mut self, from: Position, choice: usize) -> Option<(Jump, Position)> {
        let to =
            self.position(self.lengths.toward.of(from.memory as usize).nth(choice)?, from.left - 1);
        Some((from.cell.jump_to(to.cell), to))
    }

    fn fits(&mut self, at: Position, _: &Meter) -> Result<bool> {
        Ok(self.lengths.has(at.memory as usize, at.left))
    }
}

impl Feasibility for Finder {
    fn distance(&mut self, at: Position, _: &Meter) -> Result<u64> {
        Ok(self.lengths.first(at.memory as usize, Span::from(0..=at.left)).unwrap_or(0))
    }

    fn steady_from(&self) -> u64 {
        self.lengths.steady_from()
    }

    fn period(&self) -> u64 {
        self.lengths.period
    }
}
