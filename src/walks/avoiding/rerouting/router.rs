//! Lays a new stretch among the sites that a track keeps, one leg at a time. The rules judge each step.

use crate::{
    grid::Direction,
    limits::{Meter, Result},
    numbers::{Random, Span},
    walks::{
        ground::{Flood, Graph, Link, Reach, Sighting, ranks},
        rules::State,
    },
};

const UNITS_A_TRY: u64 = 50;
/// A leg is given up after this many tries for each step that it may take.
const TRIES_A_STEP: u32 = 4;
/// The step number of a stretch's first site. It leaves room for marks of sites that are long past.
const FIRST_STEP: u32 = 1 << 10;
/// The most sites on each side of a stretch that have marks of their own. The widest gap needs 80.
const MOST_NEAR: u32 = 1 << 8;

/// What a site is to the stretch in hand. From a little before [`FIRST_STEP`], it is the step onto that site.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Mark(u32);

impl Mark {
    pub(super) const FREE: Mark = Mark(0);
    /// On the track, and too many steps away to be touched.
    pub(super) const FAR: Mark = Mark(1);
    /// Where the stretch is to rejoin the track.
    pub(super) const JOINT: Mark = Mark(2);

    pub(super) fn after_joint(steps: usize) -> Mark {
        Mark(Mark::JOINT.0 + steps as u32)
    }

    pub(super) fn before_first(steps: usize) -> Mark {
        Mark(FIRST_STEP - steps as u32)
    }
}

/// A site of the stretch.
#[derive(Clone, Copy)]
pub(super) struct Laid {
    pub(super) site: usize,
    pub(super) state: State,
    untried: u64,
}

/// What a leg ends in.
#[derive(Clone, Copy)]
pub(super) enum Arrival<'a> {
    /// Another leg.
    Passing,
    /// The walk's end.
    End,
    /// The track, whose next steps must still be right. A walk finishes if it comes to `last`.
    Joint { onward: &'a [(Direction, usize)], last: Option<usize> },
}

/// How a leg is laid.
#[derive(Clone, Copy)]
pub(super) struct Style {
    /// In so many cases of 16, it keeps its heading if it can.
    pub(super) persistence: u64,
    /// The steps that it should waste.
    pub(super) slack: u32,
    /// The most sites that its flood may meet.
    pub(super) most_sites: usize,
}

pub(super) struct Router {
    pub(super) graph: Graph,
    pub(super) marks: Vec<Mark>,
    pub(super) flood: Flood,
    pub(super) random: Random,
    pub(super) stretch: Vec<Laid>,
}

impl Router {
    pub(super) const BYTES_A_SITE: f64 = 4.0 + Flood::BYTES_A_SITE;

    pub(super) fn new(graph: Graph, random: Random) -> Router {
        let (marks, flood) = (vec![Mark::FREE; graph.area()], Flood::new(graph.area()));
        Router { graph, marks, flood, random, stretch: Vec::new() }
    }

    /// Begins a stretch on `site`, which the walk has come to by `run` steps with this heading.
    pub(super) fn begin(&mut self, site: usize, heading: Option<Direction>, run: u64) {
        self.stretch.clear();
        self.push(site, State { taken: FIRST_STEP.into(), heading, run, ..State::default() });
    }

    /// Whether a walk may begin on `site`, for all that it touches.
    pub(super) fn may_begin(&self, site: usize) -> bool {
        let state = State { taken: FIRST_STEP.into(), ..State::default() };
        step(&self.graph, &self.marks, state, 0, site, 0).is_some()
    }

    pub(super) fn head(&self) -> Laid {
        self.stretch[self.stretch.len() - 1]
    }

    fn push(&mut self, site: usize, state: State) {
        self.marks[site] = Mark(state.taken as u32);
        self.stretch.push(Laid { site, state, untried: self.graph.exits(site) });
    }

    /// Adds a leg to `target`, or else leaves the stretch as it was. The marks keep a joint's own.
    pub(super) fn lead_to(
        &mut self,
        target: usize,
        arrival: Arrival,
        style: Style,
        meter: &Meter,
    ) -> Result<bool> {
        let (base, head) = (self.stretch.len(), self.head());
        if head.site == target {
            let rules = &self.graph.rules;
            return Ok(match arrival {
                Arrival::Passing => true,
                Arrival::End => rules.finish(head.state, target, &self.graph).is_ok(),
                Arrival::Joint { .. } => false,
            });
        }
        // Until the last leg, the joint is one more step away.
        let lag = u64::from(!matches!(arrival, Arrival::Joint { .. }));
        let Some(distance) = self.measure(target, lag, style, meter)? else { return Ok(false) };
        let allowance = distance + style.slack + self.steps_to_bend(distance);
        self.stretch[base - 1].untried = self.graph.exits(head.site);
        for _ in 0..TRIES_A_STEP * (allowance + 2) {
            meter.spend(UNITS_A_TRY)?;
            let taken = (self.stretch.len() - base) as u32;
            match self.choose(
                style,
                (distance + style.slack).saturating_sub(taken),
                allowance - taken,
            ) {
                None if taken == 0 => break,
                None => self.pop(),
                Some(link) if link.to == target => {
                    if let Some(state) = self.arrive(link, arrival) {
                        let mark = self.marks[target];
                        self.push(target, state);
                        self.marks[target] = if lag == 0 { mark } else { self.marks[target] };
                        return Ok(true);
                    }
                }
                Some(link) => {
                    let from = self.head().state;
                    if let Some(state) =
                        step(&self.graph, &self.marks, from, link.direction, link.to, lag)
                    {
                        self.push(link.to, state);
                    }
                }
            }
        }
        (base..self.stretch.len()).for_each(|_| self.pop());
        Ok(false)
    }

    fn pop(&mut self) {
        self.stretch.pop().into_iter().for_each(|laid| self.marks[laid.site] = Mark::FREE);
    }

    /// The steps from the head to `target`, over the sites that a next step would be allowed on.
    fn measure(
        &mut self,
        target: usize,
        lag: u64,
        style: Style,
        meter: &Meter,
    ) -> Result<Option<u32>> {
        let (graph, marks, head) = (&self.graph, &self.marks[..], self.head());
        let probe = State { taken: head.state.taken, ..State::default() };
        if lag == 1 && step(graph, marks, probe, 0, target, 0).is_none() {
            return Ok(None);
        }
        let judge = |site| match step(graph, marks, probe, 0, site, lag) {
            Some(State { stop: None, .. }) => Sighting::Open,
            _ if site == head.site => Sighting::Wanted,
            _ => Sighting::Shut,
        };
        let margin = style.slack / 2 + graph.rules.straight.least.min(1 << 20) as u32;
        let reach = Reach { most_sites: style.most_sites, margin };
        self.flood.spread(target, reach, |site| graph.backward(site), judge, meter)?;
        Ok(self.flood.distance(head.site))
    }

    /// The steps that bounds on its runs may add to a leg.
    fn steps_to_bend(&self, distance: u32) -> u32 {
        match self.graph.rules.straight {
            Span::ANY => 0,
            Span { least, most } => {
                (4 * least.min(1 << 20) + 2 * u64::from(distance) / most.max(1) + 2) as u32
            }
        }
    }

    /// The best move not yet tried from the head, which should take `wanted` more steps and may take `left`.
    fn choose(&mut self, style: Style, wanted: u32, left: u32) -> Option<Link> {
        let Laid { site, state, untried } = self.head();
        let is_last_step =
            self.graph.rules.rule.forbids_touching() && self.flood.distance(site) == Some(1);
        let (left, mut bits) = (if is_last_step { left.min(1) } else { left }, self.random.bits());
        let keeps_heading = bits % 16 < style.persistence;
        let options = ranks(untried).filter_map(|rank| {
            let link = self.graph.link(site, rank);
            let distance = self.flood.distance(link.to).filter(|&distance| distance < left)?;
            let is_early = distance == 0 && wanted > 1;
            let is_unliked = (state.heading == Some(link.direction)) != keeps_heading;
            bits = bits.rotate_right(7);
            Some(((distance + 1).saturating_sub(wanted), is_early, is_unliked, bits as u8, rank))
        });
        let (.., rank) = options.min()?;
        self.stretch.last_mut()?.untried &= !(1 << rank);
        Some(self.graph.link(site, rank))
    }

    /// The state after a leg's last step, if the rules allow that and what must follow it.
    fn arrive(&self, link: Link, arrival: Arrival) -> Option<State> {
        let (graph, rules, from) = (&self.graph, &self.graph.rules, self.head().state);
        let Arrival::Joint { onward, last } = arrival else {
            let state = step(graph, &self.marks, from, link.direction, link.to, 0)?;
            let is_end = matches!(arrival, Arrival::End);
            return (!is_end || rules.finish(state, link.to, graph).is_ok()).then_some(state);
        };
        // The track's own sites have been held against each other before.
        let visited = |site: usize| {
            Some(u64::from(self.marks[site].0)).filter(|&step| step > MOST_NEAR.into())
        };
        let follow = |state, &(direction, to): &(Direction, usize)| {
            let state = rules.step(state, direction, to, graph, visited).ok()?;
            if Some(to) != last {
                return Some(state);
            }
            rules.finish(state, to, graph).ok()?;
            Some(State { taken: state.taken, ..State::default() })
        };
        let at_joint = rules.step(from, link.direction, link.to, graph, visited).ok()?;
        [(link.direction, link.to)].iter().chain(onward).try_fold(from, follow).map(|_| at_joint)
    }
}

/// The rules' step, with the joint taken to be as near as it can be: `lag` steps after the next.
#[inline(always)]
fn step(
    graph: &Graph,
    marks: &[Mark],
    from: State,
    direction: Direction,
    to: usize,
    lag: u64,
) -> Option<State> {
    let visited = |site: usize| match marks[site] {
        Mark::FREE => None,
        Mark(mark @ 2..=MOST_NEAR) => Some(from.taken - lag - u64::from(mark - Mark::JOINT.0)),
        Mark(step) => Some(step.into()),
    };
    graph.rules.step(from, direction, to, graph, visited).ok()
}
