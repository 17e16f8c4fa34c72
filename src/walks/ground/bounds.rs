//! Lower bounds on the steps that a walk still needs.

use super::{distances::Distances, graph::Graph};
use crate::{
    limits::{Meter, Result},
    numbers::Span,
    walks::rules::State,
};

/// The distances to a graph's ends, waypoints and pins. They know nothing of revisits.
#[derive(Debug)]
pub(crate) struct Bounds {
    /// `None` if a walk may end anywhere.
    to_end: Option<Distances>,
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
        let mut bounds = Bounds { to_end, waypoints: Vec::new(), to_pins, is_on_schedule: true };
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
        let by_ground = match self.waypoints.get(state.passed) {
            Some(next) => next.by_way_of(site)?,
            None => self.fewest_to_end(site)?,
        };
        Some(by_ground.max(graph.rules.turns.least.saturating_sub(state.turns)))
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

impl WaypointBound {
    #[inline]
    fn by_way_of(&self, site: usize) -> Option<u64> {
        Some(self.to_it.fewest(site)? + self.onward?)
    }
}
