//! Lower bounds on the steps that a walk still needs.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::{distances::Distances, graph::Graph};
use crate::{
    limits::{Meter, Result},
    numbers::Span,
    walks::rules::{State, Terrain},
};

const UNITS_A_CHEAPEST: u64 = 100;

/// The distances to a graph's ends, waypoints and pins. They know nothing of revisits.
#[derive(Debug)]
pub(crate) struct Bounds {
    /// `None` if a walk may end anywhere.
    to_end: Option<Distances>,
    /// From each site, the least cost to an end. Empty unless there are ends and a budget.
    cheapest: Vec<u64>,
    waypoints: Vec<WaypointBound>,
    to_pins: Vec<Distances>,
    /// Whether each pin can be reached from the one before, and an end from the last.
    is_on_schedule: bool,
}

#[derive(Debug)]
struct WaypointBound {
    to_it: Distances,
    /// The fewest steps from it, by way of the later ones, to an end.
    onward: Option<u64>,
}

impl Bounds {
    /// Takes a flood of the graph for the ends, and one for each waypoint.
    pub(crate) fn new(graph: &Graph, meter: &Meter) -> Result<Bounds> {
        let rules = &graph.rules;
        let to = |cells| Distances::to(graph, graph.sites_of(cells), meter);
        let to_end = (!rules.ends().is_empty()).then(|| to(rules.ends())).transpose()?;
        let to_pins = rules.pins.iter().map(|pin| to(std::slice::from_ref(&pin.cell)));
        let to_pins: Vec<Distances> = to_pins.collect::<Result<_>>()?;
        let cheapest = cheapest_to_ends(graph, meter)?;
        let mut bounds =
            Bounds { to_end, cheapest, waypoints: Vec::new(), to_pins, is_on_schedule: true };
        for cell in rules.waypoints.iter().rev() {
            let onward = graph.site(*cell).and_then(|site| match bounds.waypoints.last() {
                Some(next) => next.by_way_of(site),
                None => bounds.fewest_to_end(site),
            });
            bounds.waypoints.push(WaypointBound { to_it: to(std::slice::from_ref(cell))?, onward });
        }
        bounds.waypoints.reverse();
        bounds.is_on_schedule = rules.pins.iter().all(|pin| {
            // At best, a walk has met all the other constraints by then.
            let (passed, turns) = (rules.waypoints.len(), rules.turns.least);
            let state = State { taken: pin.step, passed, turns, ..State::default() };
            graph.site(pin.cell).is_some_and(|site| {
                bounds.keeps_schedule(graph, site, pin.step)
                    && bounds.fits(graph, site, &state, rules.lengths)
            })
        });
        Ok(bounds)
    }

    #[inline]
    fn fewest_to_end(&self, site: usize) -> Option<u64> {
        self.to_end.as_ref().map_or(Some(0), |to_end| to_end.fewest(site))
    }

    /// No valid walk in `state` on `site` ends in fewer steps. `None` if none ends at all.
    #[inline]
    pub(crate) fn fewest_left(&self, graph: &Graph, site: usize, state: &State) -> Option<u64> {
        if !self.to_pins.is_empty() && !self.keeps_schedule(graph, site, state.taken) {
            return None;
        }
        let by_budget = if state.to_spend == Span::ANY {
            0
        } else if self.cheapest.get(site).is_some_and(|&cheapest| cheapest > state.to_spend.most) {
            return None;
        } else {
            state.to_spend.least.div_ceil(graph.rules.board.step_costs().heaviest.max(1))
        };
        let by_ground = match self.waypoints.get(state.passed) {
            Some(next) => next.by_way_of(site)?,
            None => self.fewest_to_end(site)?,
        };
        Some(by_ground.max(by_budget).max(graph.rules.turns.least.saturating_sub(state.turns)))
    }

    /// False only if no valid walk in `state` on `site` has one of these `lengths`.
    #[inline]
    pub(crate) fn fits(&self, graph: &Graph, site: usize, state: &State, lengths: Span) -> bool {
        let Some(left) = lengths.most.checked_sub(state.taken) else { return false };
        let has_parity =
            |to_end: &Distances| lengths.least < lengths.most || to_end.allow(site, left);
        self.to_end.as_ref().is_none_or(has_parity)
            && self.fewest_left(graph, site, state).is_some_and(|fewest| fewest <= left)
    }

    #[inline]
    fn keeps_schedule(&self, graph: &Graph, site: usize, taken: u64) -> bool {
        let pins = &graph.rules.pins;
        let next = pins.partition_point(|pin| pin.step <= taken);
        self.is_on_schedule
            && pins.get(next).is_none_or(|pin| self.to_pins[next].allow(site, pin.step - taken))
    }
}

/// Dijkstra's search. A step costs what its cell weighs, so the first way to meet a site is its cheapest.
fn cheapest_to_ends(graph: &Graph, meter: &Meter) -> Result<Vec<u64>> {
    let rules = &graph.rules;
    if !rules.budget.is_set() || rules.ends().is_empty() {
        return Ok(Vec::new());
    }
    meter.hold(graph.area() as f64 * size_of::<u64>() as f64)?;
    let (mut cheapest, mut queue) = (vec![u64::MAX; graph.area()], BinaryHeap::new());
    let mut meet = |site: usize, cost: u64, queue: &mut BinaryHeap<_>| {
        if cheapest[site] == u64::MAX {
            cheapest[site] = cost;
            queue.push(Reverse((cost.saturating_add(rules.board.weight(graph.cell(site))), site)));
        }
    };
    graph.sites_of(rules.ends()).for_each(|end| meet(end, 0, &mut queue));
    while let Some(Reverse((cost, site))) = queue.pop().filter(|next| next.0.0 < u64::MAX) {
        meter.spend(UNITS_A_CHEAPEST)?;
        graph.backward(site).for_each(|from| meet(from, cost, &mut queue));
    }
    Ok(cheapest)
}

impl WaypointBound {
    #[inline]
    fn by_way_of(&self, site: usize) -> Option<u64> {
        Some(self.to_it.fewest(site)? + self.onward?)
    }
}
