//! The cells that one attempt sets out to join.

use crate::{
    grid::{Cell, Rect},
    numbers::Random,
    walks::{
        ground::{Graph, facts},
        rules::{Demands, Rules},
    },
};

/// Narrower margins would save next to nothing.
const LEAST_MARGIN: u64 = 16;

pub(super) struct Itinerary {
    pub(super) start: Cell,
    /// The waypoints, with the pins among them. The start and the end may be the first and the last.
    pub(super) stops: Vec<Stop>,
    /// `None` if any cell will do.
    pub(super) end: Option<Cell>,
}

#[derive(Clone, Copy)]
pub(super) struct Stop {
    pub(super) cell: Cell,
    pub(super) is_pinned: bool,
}

impl Itinerary {
    /// Draws whatever the rules leave open. `None` if no walk leaves the start that it drew, as from
    /// one of the wrong colour, where annealing would be long in giving up.
    pub(super) fn draw(rules: &Rules, random: &mut Random) -> Option<Itinerary> {
        let mut waypoints = rules.waypoints.clone();
        waypoints.retain(|&cell| rules.pins.iter().all(|pin| pin.cell != cell));
        waypoints.dedup();
        let mut kinds = [vec![true; rules.pins.len()], vec![false; waypoints.len()]].concat();
        let at_first = rules.pins.first().filter(|pin| pin.step == 0);
        random.shuffle(&mut kinds[usize::from(at_first.is_some())..]);
        let (mut pins, mut waypoints) =
            (rules.pins.iter().map(|pin| pin.cell), waypoints.into_iter());
        let stop = |is_pinned| {
            Some(Stop { cell: if is_pinned { pins.next() } else { waypoints.next() }?, is_pinned })
        };
        let stops: Vec<Stop> = kinds.into_iter().filter_map(stop).collect();

        let (first, last) =
            (stops.first().map(|stop| stop.cell), stops.last().map(|stop| stop.cell));
        let ample = rules.lengths.most / (2 + stops.len() as u64);
        let start = match (at_first, rules.ends()) {
            (Some(pin), _) => pin.cell,
            (None, &[end]) => near(first.or(Some(end)), ample, &rules.starts, random),
            (None, _) => near(first, ample, &rules.starts, random),
        };
        let from_start = rules.starting_on(start);
        let in_reach = Vec::from_iter(facts::ends_in_reach(&from_start));
        let ends = if in_reach.is_empty() { rules.ends() } else { &in_reach };
        let end = (!ends.is_empty()).then(|| near(last.or(Some(start)), ample, ends, random));
        facts::possible_lengths(&from_start).map(|_| Itinerary { start, stops, end })
    }

    /// Room for a loose track round these cells. It widens as attempts fail.
    pub(super) fn window(&self, rules: &Rules, attempts: u64) -> Rect {
        let cells = self.stops.iter().map(|stop| stop.cell).chain(self.end);
        let core = cells.fold(Rect::of(self.start), Rect::including);
        let stride = rules.moves.longest_stride();
        let runs = rules
            .turns
            .most
            .saturating_add(1)
            .min(rules.lengths.least / rules.straight.least.max(1));
        // A random walk of so many runs strays by their length times the root of their number.
        let stray = rules.lengths.least / runs.isqrt().max(1);
        // Walls may send it any distance out of its way.
        let widening = if rules.ask_for(Demands::WALLS) {
            attempts.saturating_mul(attempts)
        } else {
            attempts.isqrt()
        };
        let margin =
            (stray + stray / 2).max(LEAST_MARGIN).saturating_mul(widening.saturating_mul(stride));
        core.widened(margin).within(Graph::window(rules))
    }
}

/// Any of `choices` if that is within `ample` of `cell`, and else the nearest.
fn near(cell: Option<Cell>, ample: u64, choices: &[Cell], random: &mut Random) -> Cell {
    let drawn = choices[random.index(choices.len())];
    let Some(cell) = cell.filter(|cell| cell.distance(drawn) > ample && random.below(4) > 0) else {
        return drawn;
    };
    choices.iter().copied().min_by_key(|&other| cell.distance(other)).unwrap_or(drawn)
}
