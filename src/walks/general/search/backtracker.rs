//! The depth-first search itself, which can be paused and taken up again.

use std::sync::Arc;

use super::{
    blocks::Blocks,
    dead_ends::{DeadEnds, Room},
};
use crate::{
    limits::{Lease, Meter, Result},
    notation::Walk,
    numbers::{Random, Span},
    walks::{
        general::{
            bounds::Bounds,
            graph::{Graph, ranks},
        },
        rules::{Rules, State, Terrain},
    },
};

const UNITS_A_TRY: u64 = 15;
const BYTES_A_SITE: f64 = 6.0 + Blocks::BYTES_A_SITE;
const BYTES_A_STEP: f64 = 160.0;

/// What all searches under the same rules share.
#[derive(Debug)]
pub(super) struct Ground {
    pub(super) graph: Graph,
    bounds: Bounds,
    /// For each site, when a walk must enter it if at all. Empty if there are no waypoints.
    turns: Vec<Turn>,
    open_sites: u64,
}

#[derive(Clone, Copy, Debug)]
enum Turn {
    Any,
    AtStep(u64),
    /// As the last of so many waypoints.
    AsWaypoint(usize),
}

impl Ground {
    pub(super) fn new(graph: Graph, meter: &Meter) -> Result<Arc<Ground>> {
        let (rules, bounds) = (&graph.rules, Bounds::new(&graph, meter)?);
        let waypoints =
            rules.waypoints.iter().zip(1..).map(|(&cell, nth)| (cell, Turn::AsWaypoint(nth)));
        let mut turns = Vec::new();
        for (cell, turn) in
            waypoints.chain(rules.pins.iter().map(|pin| (pin.cell, Turn::AtStep(pin.step))))
        {
            meter.hold(16.0 * graph.area() as f64)?;
            turns.resize(graph.area(), Turn::Any);
            graph.site(cell).into_iter().for_each(|site| turns[site] = turn);
        }
        let open_sites = (0..graph.area()).filter(|&site| graph.is_open(site)).count() as u64;
        Ok(Arc::new(Ground { graph, bounds, turns, open_sites }))
    }

    pub(super) fn of(rules: &Rules, meter: &Meter) -> Result<Arc<Ground>> {
        Ground::new(Graph::new(rules, meter)?, meter)
    }
}

/// A site of the walk in hand.
#[derive(Clone, Copy)]
struct Frame {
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

/// A valid walk's place in the search, from which it can go on.
pub(super) struct Bookmark {
    next_start: usize,
    ranks: Vec<u8>,
}

pub(super) struct Backtracker {
    ground: Arc<Ground>,
    /// The rules' lengths, or fewer of them.
    pub(super) lengths: Span,
    /// If set, moves are tried most hemmed-in first (Warnsdorff's rule) with ties drawn, and not least first.
    random: Option<Random>,
    starts: Vec<usize>,
    next_start: usize,
    path: Vec<Frame>,
    /// For each site on the path, one more than the step onto it.
    entered: Vec<u32>,
    /// Kept only if the walk needs a good share of the sites.
    dead_ends: Option<DeadEnds>,
    blocks: Blocks,
    work: u64,
    _memory: Lease,
}

impl Backtracker {
    pub(super) fn new(
        ground: &Arc<Ground>,
        mut random: Option<Random>,
        meter: &Meter,
    ) -> Result<Self> {
        let (graph, lengths) = (&ground.graph, ground.graph.rules.lengths);
        let longest = lengths.most.min(ground.open_sites) as f64;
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
            dead_ends: (lengths.least >= ground.open_sites / 2).then(|| DeadEnds::new(graph)),
            blocks: Blocks::default(),
            work: 0,
            ground: Arc::clone(ground),
            _memory,
        })
    }

    pub(super) fn graph(&self) -> &Graph {
        &self.ground.graph
    }

    /// The work so far, in a meter's units.
    pub(super) fn work(&self) -> u64 {
        self.work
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
                Some(&Frame { untried: 0, .. }) => self.leave(),
                Some(frame) if self.work >= frame.audit_at => self.audit(meter)?,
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
    fn head(&self) -> &Frame {
        &self.path[self.path.len() - 1]
    }

    #[inline]
    fn is_valid(&self) -> bool {
        let (Frame { site, state, .. }, graph) = (self.head(), self.graph());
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
        let jump = |pair: &[Frame]| self.graph().link(pair[0].site, pair[1].rank.into()).jump;
        self.graph().walk(self.path[0].site, self.path.windows(2).map(jump))
    }

    pub(super) fn bookmark(&self) -> Bookmark {
        Bookmark {
            next_start: self.next_start,
            ranks: self.path[1..].iter().map(|frame| frame.rank).collect(),
        }
    }

    /// Goes back to a walk that a search in order has found.
    pub(super) fn return_to(&mut self, bookmark: &Bookmark) {
        while !self.path.is_empty() {
            self.leave();
        }
        self.next_start = bookmark.next_start - 1;
        self.enter_next_start();
        for &rank in &bookmark.ranks {
            let last = self.path.len() - 1;
            self.path[last].untried &= u64::MAX << rank;
            self.take(rank.into());
        }
    }

    /// No walk from the next start has more steps. `None` if none ends at all.
    pub(super) fn most_from_next_start(&mut self, meter: &Meter) -> Result<Option<u64>> {
        if !self.enter_next_start() {
            return Ok(None);
        }
        let most = self.most_left(meter);
        self.leave();
        most
    }

    fn enter_next_start(&mut self) -> bool {
        let (site, graph) = (self.starts[self.next_start], &self.ground.graph);
        self.next_start += 1;
        let Ok(state) = graph.rules.begin(graph.cell(site)) else { return false };
        let room = self.dead_ends.as_ref().map_or(Room::default(), DeadEnds::at_first);
        // With one start, a look at the blocks costs no more than the graph did.
        let patience = if self.starts.len() == 1 { 0 } else { self.patience() };
        self.enter(site, state, 0, room, patience)
    }

    #[inline]
    fn choose(&mut self) -> usize {
        let Frame { site, untried, .. } = *self.head();
        let (graph, entered) = (&self.ground.graph, &self.entered);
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
        let (from, Ground { graph, turns, .. }) = (&mut self.path[last], &*self.ground);
        from.untried &= !(1 << rank);
        let link = graph.link(from.site, rank);
        let visited = |site: usize| u64::from(entered[site]).checked_sub(1);
        let Ok(state) = graph.rules.step(from.state, link.direction, link.to, graph, visited)
        else {
            return false;
        };
        // A site that is entered out of turn cannot be entered again.
        let is_in_turn = match turns.get(link.to) {
            None | Some(Turn::Any) => true,
            Some(&Turn::AtStep(step)) => step == state.taken,
            Some(&Turn::AsWaypoint(nth)) => nth == state.passed,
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
        let Ground { graph, bounds, .. } = &*self.ground;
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
        self.path.push(Frame { site, state, rank, untried, room, audit_at: self.work + patience });
        true
    }

    /// Takes back the last step. No walk is entered by that.
    #[inline]
    fn leave(&mut self) -> bool {
        let Some(frame) = self.path.pop() else { return false };
        if u64::from(self.entered[frame.site]) == frame.state.taken + 1 {
            self.entered[frame.site] = 0;
        }
        if let (Some(dead_ends), Some(from)) =
            (&mut self.dead_ends, self.path.last().filter(|from| closes_behind(from)))
        {
            dead_ends.step_back(&self.ground.graph, from.site);
        }
        false
    }

    /// The work below a site that repays a look at the blocks, which so never takes most of the time.
    #[inline]
    fn patience(&self) -> u64 {
        let free = self.ground.open_sites.saturating_sub(self.path.len() as u64);
        free * Blocks::UNITS_A_LINK * self.graph().rules.moves.len() as u64
    }

    /// Gives up on the head if its blocks have no room for the steps left. No walk is entered by that.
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
        let (Frame { site: head, state, .. }, start) = (*self.head(), self.path[0].site);
        let (graph, entered, rules) = (&self.ground.graph, &self.entered, &self.ground.graph.rules);
        let closes = |site| state.may_loop && site == start;
        let is_behind = |site| entered[site] != 0 && site != head && !closes(site);
        let is_free = |site: usize| {
            entered[site] == 0
                && !(rules.rule.forbids_touching() && graph.adjacent(site).any(is_behind))
        };
        let before = meter.spent();
        let most =
            self.blocks.most_steps(graph, head, is_free, state.may_loop.then_some(start), meter)?;
        self.work += (meter.spent() - before) / 2;
        let pins = rules.pins.iter().filter(|pin| pin.step > state.taken).map(|pin| pin.cell);
        let mut due = rules.waypoints[state.passed..].iter().copied().chain(pins);
        let is_met = |site| self.blocks.has_met(site) || closes(site);
        Ok(most.filter(|_| due.all(|cell| graph.site(cell).is_some_and(is_met))))
    }
}

/// Whether the walk can never come back to a site that it leaves.
#[inline]
fn closes_behind(frame: &Frame) -> bool {
    frame.state.taken > 0 || !frame.state.may_loop
}
