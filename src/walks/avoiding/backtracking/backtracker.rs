//! The depth-first search itself, which can be paused and taken up again.

use std::sync::Arc;

use super::dead_ends::{DeadEnds, Room};
use crate::{
    limits::{Lease, Meter, Result},
    notation::Walk,
    numbers::{Random, Span},
    walks::{
        ground::{Blocks, Bounds, Flood, Graph, Reach, Sighting, ranks},
        rules::{Rules, State, Terrain},
    },
};

const UNITS_A_TRY: u64 = 15;
const BYTES_A_SITE: f64 = 6.0 + Blocks::BYTES_A_SITE + Flood::BYTES_A_SITE;
const BYTES_A_STEP: f64 = 160.0;

/// What all searches under the same rules share.
#[derive(Debug)]
pub(super) struct Course {
    pub(super) graph: Graph,
    bounds: Bounds,
    /// For each site, when a walk must enter it if at all. Empty if there are no waypoints.
    slots: Vec<DueAt>,
    open_sites: u64,
}

#[derive(Clone, Copy, Debug)]
enum DueAt {
    Any,
    AtStep(u64),
    /// As the last of so many waypoints.
    AsWaypoint(usize),
}

impl Course {
    pub(super) fn of(rules: &Rules, meter: &Meter) -> Result<Arc<Course>> {
        let graph = Graph::new(rules, meter)?;
        let bounds = Bounds::new(&graph, meter)?;
        let waypoints =
            rules.waypoints.iter().zip(1..).map(|(&cell, nth)| (cell, DueAt::AsWaypoint(nth)));
        let mut slots = Vec::new();
        for (cell, turn) in
            waypoints.chain(rules.pins.iter().map(|pin| (pin.cell, DueAt::AtStep(pin.step))))
        {
            meter.hold(16.0 * graph.area() as f64)?;
            slots.resize(graph.area(), DueAt::Any);
            graph.site(cell).into_iter().for_each(|site| slots[site] = turn);
        }
        let open_sites = (0..graph.area()).filter(|&site| graph.is_open(site)).count() as u64;
        Ok(Arc::new(Course { graph, bounds, slots, open_sites }))
    }
}

/// A site of the walk in hand.
#[derive(Clone, Copy)]
struct Footprint {
    site: usize,
    state: State,
    /// The rank of the move that led here.
    rank: u8,
    /// A bit for the rank of each move that is still to be tried from here.
    untried: u64,
    room: Room,
    /// When the search has done this much work, the blocks that are left from here are worth a look.
    audit_at: u64,
}

/// Where a spell of searching has stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Outcome {
    /// On a valid walk.
    Found,
    /// There are no more.
    Exhausted,
    Paused,
}

pub(super) struct Backtracker {
    pub(super) course: Arc<Course>,
    lengths: Span,
    /// If set, moves are tried most hemmed-in first (Warnsdorff's rule) with ties drawn, and not least first.
    random: Option<Random>,
    starts: Vec<usize>,
    next_start: usize,
    path: Vec<Footprint>,
    /// For each site on the path, one more than the step onto it.
    entered: Vec<u32>,
    /// Kept only if the walk needs a good share of the sites.
    dead_ends: Option<DeadEnds>,
    blocks: Blocks,
    flood: Flood,
    work: u64,
    _memory: Lease,
}

impl Backtracker {
    pub(super) fn new(
        course: &Arc<Course>,
        mut random: Option<Random>,
        meter: &Meter,
    ) -> Result<Self> {
        let (graph, lengths) = (&course.graph, course.graph.rules.lengths);
        let longest = lengths.most.min(course.open_sites) as f64;
        let _memory = meter.keep(graph.area() as f64 * BYTES_A_SITE + longest * BYTES_A_STEP)?;
        meter.spend(graph.area() as u64 * 4)?;
        let mut starts = graph.starts.clone();
        random.iter_mut().for_each(|random| random.shuffle(&mut starts));
        Ok(Backtracker {
            lengths,
            random,
            starts,
            next_start: 0,
            path: Vec::new(),
            entered: vec![0; graph.area()],
            dead_ends: (lengths.least >= course.open_sites / 2).then(|| DeadEnds::new(graph)),
            blocks: Blocks::default(),
            flood: Flood::new(graph.area()),
            work: 0,
            course: Arc::clone(course),
            _memory,
        })
    }

    pub(super) fn graph(&self) -> &Graph {
        &self.course.graph
    }

    /// Moves on to the next valid walk, and tells whether there is one.
    #[inline]
    pub(super) fn advance(&mut self, meter: &Meter) -> Result<bool> {
        Ok(self.run(u64::MAX, meter)? == Outcome::Found)
    }

    /// Searches on for about `units` of work.
    pub(super) fn run(&mut self, units: u64, meter: &Meter) -> Result<Outcome> {
        let pause = self.work.saturating_add(units);
        while self.work < pause {
            self.work += UNITS_A_TRY;
            meter.spend(UNITS_A_TRY)?;
            let is_entered = match self.path.last() {
                None if self.next_start == self.starts.len() => return Ok(Outcome::Exhausted),
                None => self.enter_next_start(),
                Some(&Footprint { untried: 0, .. }) => self.leave(),
                Some(stop) if self.work >= stop.audit_at => self.audit(meter)?,
                Some(_) => {
                    let rank = self.choose();
                    self.take(rank)
                }
            };
            if is_entered && self.is_valid() {
                return Ok(Outcome::Found);
            }
        }
        Ok(Outcome::Paused)
    }

    #[inline]
    fn head(&self) -> &Footprint {
        &self.path[self.path.len() - 1]
    }

    #[inline]
    fn is_valid(&self) -> bool {
        let (Footprint { site, state, .. }, graph) = (self.head(), self.graph());
        self.lengths.contains(state.taken) && graph.rules.finish(*state, *site, graph).is_ok()
    }

    /// The last site of the walk in hand.
    pub(super) fn end(&self) -> usize {
        self.head().site
    }

    pub(super) fn steps(&self) -> u64 {
        self.head().state.taken
    }

    pub(super) fn walk(&self) -> Walk {
        let jump = |pair: &[Footprint]| self.graph().link(pair[0].site, pair[1].rank.into()).jump;
        self.graph().walk(self.path[0].site, self.path.windows(2).map(jump))
    }

    /// Puts a fresh search in order where it is when it has just found `walk`, which must be valid.
    pub(super) fn follow(&mut self, walk: &Walk) {
        let (start, ranks) = self.graph().ranks_of(walk);
        self.next_start = self.starts.partition_point(|&other| other < start);
        self.enter_next_start();
        for rank in ranks {
            let last = self.path.len() - 1;
            self.path[last].untried &= u64::MAX << rank;
            self.take(rank.into());
        }
    }

    fn enter_next_start(&mut self) -> bool {
        let (site, graph) = (self.starts[self.next_start], &self.course.graph);
        self.next_start += 1;
        let Ok(state) = graph.rules.begin(graph.cell(site)) else { return false };
        let room = self.dead_ends.as_ref().map_or(Room::default(), DeadEnds::at_first);
        // With one start, a look at the blocks costs no more than the graph did.
        let patience = if self.starts.len() == 1 { 0 } else { self.patience() };
        self.enter(site, state, 0, room, patience)
    }

    #[inline]
    fn choose(&mut self) -> usize {
        let Footprint { site, untried, .. } = *self.head();
        let (graph, entered) = (&self.course.graph, &self.entered);
        let Some(random) = self.random.as_mut().filter(|_| !untried.is_power_of_two()) else {
            return untried.trailing_zeros() as usize;
        };
        let ways_on =
            |rank| graph.onward(graph.link(site, rank).to).filter(|&to| entered[to] == 0).count();
        let by_ways = ranks(untried).map(|rank| (ways_on(rank), random.bits(), rank));
        by_ways.min().map_or(0, |(.., rank)| rank)
    }

    /// Tries the move of this rank, and tells whether the walk has taken it.
    #[inline]
    fn take(&mut self, rank: usize) -> bool {
        let (last, entered) = (self.path.len() - 1, &self.entered);
        let (from, Course { graph, slots, .. }) = (&mut self.path[last], &*self.course);
        from.untried &= !(1 << rank);
        let link = graph.link(from.site, rank);
        let visited = |site: usize| u64::from(entered[site]).checked_sub(1);
        let Ok(state) = graph.rules.step(from.state, link.direction, link.to, graph, visited)
        else {
            return false;
        };
        // A site that is entered out of turn cannot be entered again.
        let is_in_turn = match slots.get(link.to) {
            None | Some(DueAt::Any) => true,
            Some(&DueAt::AtStep(step)) => step == state.taken,
            Some(&DueAt::AsWaypoint(nth)) => nth == state.passed,
        };
        let room = from.room;
        (is_in_turn || entered[link.to] != 0)
            && self.enter(link.to, state, rank as u8, room, self.patience())
    }

    #[inline]
    fn enter(
        &mut self,
        site: usize,
        state: State,
        rank: u8,
        mut room: Room,
        patience: u64,
    ) -> bool {
        let Course { graph, bounds, .. } = &*self.course;
        if !bounds.fits(graph, site, &state, self.lengths) {
            return false;
        }
        if self.entered[site] == 0 {
            self.entered[site] = state.taken as u32 + 1;
        }
        let mut has_room = true;
        if let Some(dead_ends) = &mut self.dead_ends {
            let left = self.path.last().filter(|from| closes_behind(from)).map(|from| from.site);
            room = dead_ends.step(graph, room, left, site, &self.entered);
            has_room =
                state.taken + room.most_steps() + u64::from(state.may_loop) >= self.lengths.least;
        }
        let goes_on = has_room && state.stop.is_none() && state.taken < self.lengths.most;
        let untried = if goes_on { graph.exits(site) } else { 0 };
        self.path.push(Footprint {
            site,
            state,
            rank,
            untried,
            room,
            audit_at: self.work + patience,
        });
        true
    }

    /// Takes back the last step. No walk is entered by that.
    #[inline]
    fn leave(&mut self) -> bool {
        let Some(stop) = self.path.pop() else { return false };
        if u64::from(self.entered[stop.site]) == stop.state.taken + 1 {
            self.entered[stop.site] = 0;
        }
        if let (Some(dead_ends), Some(from)) =
            (&mut self.dead_ends, self.path.last().filter(|from| closes_behind(from)))
        {
            dead_ends.step_back(&self.course.graph, from.site);
        }
        false
    }

    /// The work below a site that repays a look at the blocks, which so never takes most of the time.
    #[inline]
    fn patience(&self) -> u64 {
        let free = self.course.open_sites.saturating_sub(self.path.len() as u64);
        free * Blocks::UNITS_A_LINK * self.graph().rules.moves.len() as u64
    }

    /// Gives up on the head if the free sites leave it no way to end in time. No walk is entered by that.
    #[cold]
    fn audit(&mut self, meter: &Meter) -> Result<bool> {
        let most = self.most_left(meter)?;
        let last = self.path.len() - 1;
        let head = &mut self.path[last];
        head.audit_at = u64::MAX;
        if most.is_none_or(|most| head.state.taken + most < self.lengths.least) {
            head.untried = 0;
        }
        Ok(false)
    }

    fn most_left(&mut self, meter: &Meter) -> Result<Option<u64>> {
        let (Footprint { site: head, state, .. }, start) = (*self.head(), self.path[0].site);
        let (graph, entered, rules) = (&self.course.graph, &self.entered, &self.course.graph.rules);
        let closes = |site| state.may_loop && site == start;
        let is_behind = |site| entered[site] != 0 && site != head && !closes(site);
        let is_free = |site: usize| {
            entered[site] == 0
                && !(rules.rule.forbids_touching() && graph.adjacent(site).any(is_behind))
        };
        let before = meter.spent();
        let mut most =
            self.blocks.most_steps(graph, head, is_free, state.may_loop.then_some(start), meter)?;
        if most.is_some() && !rules.ends().is_empty() && !graph.may_end(head) {
            let judge = |site| match is_free(site) || closes(site) {
                true if graph.may_end(site) => Sighting::Wanted,
                true if graph.may_pass(site) => Sighting::Open,
                _ => Sighting::Shut,
            };
            let end = self.flood.spread(
                head,
                Reach::UNBOUNDED,
                |site| graph.onward(site),
                judge,
                meter,
            )?;
            let fewest = end.and_then(|end| self.flood.distance(end));
            most = most.filter(|_| {
                fewest.is_some_and(|fewest| state.taken + u64::from(fewest) <= self.lengths.most)
            });
        }
        self.work += (meter.spent() - before) / 2;
        let pins = rules.pins.iter().filter(|pin| pin.step > state.taken).map(|pin| pin.cell);
        let mut due = rules.waypoints[state.passed..].iter().copied().chain(pins);
        let is_met = |site| self.blocks.most_to(site).is_some() || closes(site);
        Ok(most.filter(|_| due.all(|cell| graph.site(cell).is_some_and(is_met))))
    }
}

/// Whether the walk can never come back to a site that it leaves.
#[inline]
fn closes_behind(stop: &Footprint) -> bool {
    stop.state.taken > 0 || !stop.state.may_loop
}
