//! Walks and landings: take a move after which the steps left can still be spent exactly.

use super::{lengths::Lengths, states::States};
use crate::{
    grid::Rect,
    limits::{Meter, Result},
    notation::Walk,
    numbers::{Random, Span},
    walks::{
        general::{Graph, laps},
        landing::Landing,
        rules::{Rules, Terrain},
        stream::BoxedSource,
        variety::random_steps,
    },
};

const UNITS_A_STEP: u64 = 100;
/// A varied walk of any length looks random enough in a window with a margin of this many strides.
const WIDEST_STRAY: u64 = 100;

/// The least of the shortest walks.
pub(crate) fn shortest(rules: &Rules, meter: &Meter) -> Result<Option<Walk>> {
    let finder = Finder::new(rules, Lengths::to_ends, meter)?;
    let steps =
        finder.origins().filter_map(|origin| finder.lengths.first(origin, rules.lengths)).min();
    steps.map(|steps| finder.least(steps, meter)).transpose()
}

/// The least of the longest walks.
pub(crate) fn longest(rules: &Rules, meter: &Meter) -> Result<Option<Walk>> {
    let finder = Finder::new(rules, Lengths::to_ends, meter)?;
    let steps =
        finder.origins().filter_map(|origin| finder.lengths.last(origin, rules.lengths)).max();
    steps.map(|steps| finder.least(steps, meter)).transpose()
}

/// A walk that looks random, for rules with an exact length.
///
/// A random walk strays by only the root of its length, so a window of that size is tried first.
pub(crate) fn varied(rules: &Rules, random: &mut Random, meter: &Meter) -> Result<Option<Walk>> {
    let pins = rules.pins.iter().map(|pin| &pin.cell);
    let cells = rules.starts.iter().chain(rules.ends()).chain(&rules.waypoints).chain(pins);
    let margin = (2 * rules.lengths.most.isqrt()).min(WIDEST_STRAY) * rules.moves.longest_stride();
    let whole = Graph::window(rules);
    let near = cells
        .copied()
        .fold(Rect::of(rules.starts[0]), Rect::including)
        .widened(margin)
        .within(whole);
    if 4.0 * near.area() < whole.area()
        && let Some(walk) = varied_on(Graph::within(rules, near, meter)?, random, meter)?
    {
        return Ok(Some(walk));
    }
    varied_on(Graph::new(rules, meter)?, random, meter)
}

fn varied_on(graph: Graph, random: &mut Random, meter: &Meter) -> Result<Option<Walk>> {
    let states = States::on(graph, None, meter)?;
    let (steps, finder) =
        (states.steps, Finder { lengths: Lengths::to_ends(&states, meter)?, states });
    let mut options: Vec<usize> =
        finder.origins().filter(|&origin| finder.lengths.has(origin, steps)).collect();
    if options.is_empty() {
        return Ok(None);
    }
    let mut node = options[random.index(options.len())];
    let (mut walk, drawn) = (finder.states.walk(node, []), random_steps(steps));
    meter.hold(4.0 * drawn as f64)?;
    meter.plan((drawn * UNITS_A_STEP) as f64)?;
    for left in (steps - drawn..steps).rev() {
        meter.spend(UNITS_A_STEP)?;
        options.clear();
        options.extend(finder.options(node, left));
        let distance = |&to: &usize| finder.lengths.first(to, Span::from(0..=left));
        let nearest = options.iter().filter_map(distance).min();
        // As often as steps are spare, any option will do. That spreads the detours over the walk.
        if Some(random.below(left + 1)) < nearest {
            options.retain(|to| distance(to) == nearest);
        }
        let to = options[random.index(options.len())];
        walk.push(finder.states.graph.jump(finder.states.site(node), finder.states.site(to)));
        node = to;
    }
    finder.finish(&mut walk, node, steps - drawn, meter)?;
    Ok(Some(walk))
}

/// Each landing, with a shortest walk, which is traced back from there.
pub(crate) fn reach(rules: &Rules, meter: &Meter) -> Result<BoxedSource<Landing>> {
    let (finder, lengths) = (Finder::new(rules, Lengths::from_origins, meter)?, rules.lengths);
    let mut sites = finder.states.ends_by_site().into_iter();
    Ok(Box::new(move |meter: &Meter| {
        for nodes in sites.by_ref() {
            meter.spend(UNITS_A_STEP)?;
            let arrivals =
                nodes.iter().filter_map(|&node| Some((finder.lengths.first(node, lengths)?, node)));
            if let Some((steps, node)) = arrivals.min() {
                let (mut back, cell) =
                    (Walk::default(), finder.states.graph.cell(finder.states.site(node)));
                finder.finish(&mut back, node, steps, meter)?;
                let start = back.end(cell);
                return Ok(Some(Landing { cell, walk: back.reversed().with_start(Some(start)) }));
            }
        }
        Ok(None)
    }))
}

struct Finder {
    states: States,
    lengths: Lengths,
}

impl Finder {
    fn new(
        rules: &Rules,
        table: fn(&States, &Meter) -> Result<Lengths>,
        meter: &Meter,
    ) -> Result<Finder> {
        let states = States::explore(rules, meter)?;
        Ok(Finder { lengths: table(&states, meter)?, states })
    }

    fn origins(&self) -> impl Iterator<Item = usize> {
        0..self.states.digraph.origins
    }

    /// Where one step from `node` can lead, so as to reach a target in `left` more.
    fn options(&self, node: usize, left: u64) -> impl Iterator<Item = usize> {
        self.lengths.toward.of(node).filter(move |&to| self.lengths.has(to, left))
    }

    /// Some origin must have a walk of `steps`.
    fn least(&self, steps: u64, meter: &Meter) -> Result<Walk> {
        let origin = self
            .origins()
            .find(|&origin| self.lengths.has(origin, steps))
            .expect("there is a walk");
        let mut walk = self.states.walk(origin, []);
        self.finish(&mut walk, origin, steps, meter)?;
        Ok(walk)
    }

    /// Adds the first way from `node` to a target in `left` steps.
    fn finish(&self, walk: &mut Walk, node: usize, left: u64, meter: &Meter) -> Result<()> {
        let first_step = |node, left| {
            let to = self.options(node, left).next().expect("the length is in the table");
            let jump = self.states.graph.jump(self.states.site(node), self.states.site(to));
            Ok(laps::Step { jump, to, steady_from: self.lengths.steady_from() })
        };
        laps::follow(walk, node, left, self.lengths.period, first_step, meter)
    }
}
