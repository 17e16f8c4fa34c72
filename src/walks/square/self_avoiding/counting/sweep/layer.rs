//! The table after one cell: for each frontier, the number of part paths of each size.

use dashu_int::UBig;
use multiversion::multiversion;
use rustc_hash::FxHashMap;

use super::{
    bound::fewest_cells_ahead,
    frontier::{Frontier, Visit},
    route::Site,
    tallies::Tallies,
};
use crate::{
    limits::Result,
    walks::square::self_avoiding::counting::job::{Job, Purpose},
};

pub(super) const UNITS_A_STATE: u64 = 130;
/// A state, its links and its share of the hash table, with room for all to grow.
const BYTES_TO_MAKE_A_STATE: f64 = 250.0;
const STATES_BETWEEN_CHECKS: usize = 1024;
const NO_LINK: u32 = u32::MAX;

/// A frontier, and where its counts are.
///
/// A path takes the colours in turn, so a frontier settles whether the number of cells taken is odd
/// or even. There is a count for every second number from `fewest` to `most`.
#[derive(Clone, Copy, Debug)]
struct State {
    frontier: Frontier,
    fewest: u32,
    most: u32,
    first_tally: usize,
    last_link: u32,
}

impl State {
    fn tally(&self, cells: u32) -> usize {
        self.first_tally + (cells - self.fewest) as usize / 2
    }

    /// Drops the sizes that cannot grow to `total` cells, and tells whether any are left.
    #[inline(always)]
    fn trim(&mut self, site: &Site, total: u32) -> bool {
        let is_complete = self.frontier == Frontier::COMPLETE;
        let floor = total.saturating_sub(if is_complete { 0 } else { site.ahead.cells });
        self.fewest += floor.saturating_sub(self.fewest).next_multiple_of(2);
        let needed = fewest_cells_ahead(self.frontier, site);
        let Some(ceiling) = needed.and_then(|needed| total.checked_sub(needed)) else {
            return false;
        };
        self.most = self.most.min(ceiling);
        self.fewest <= self.most
    }
}

/// One way into a state, from the layer before. A state's links form a chain.
#[derive(Clone, Copy, Debug)]
struct Link {
    from: u32,
    /// The cells that it adds: 0 or 1.
    gain: u32,
    earlier: u32,
}

/// One part path, named by its state, its size and its number among those.
#[derive(Clone, Debug)]
pub(super) struct Entry {
    state: usize,
    cells: u32,
    number: UBig,
}

#[derive(Clone, Debug)]
pub(super) struct Layer {
    states: Vec<State>,
    links: Vec<Link>,
    tallies: Tallies,
}

impl Layer {
    /// The layer before any cell is swept.
    pub(super) fn first(purpose: Purpose) -> Layer {
        let frontier = Frontier::EMPTY;
        let state = State { frontier, fewest: 0, most: 0, first_tally: 0, last_link: NO_LINK };
        Layer { states: vec![state], links: Vec::new(), tallies: Tallies::one(purpose) }
    }

    /// The layer after `site`, for paths of `total` cells.
    pub(super) fn next(&self, site: &Site, total: u32, job: Job) -> Result<Layer> {
        let job = job.holding(self.bytes());
        let mut next = self.successors(site, job)?;
        trim_all(&mut next.states, site, total);
        let mut tallies = 0;
        for state in &mut next.states {
            state.first_tally = tallies;
            tallies = state.tally(state.most) + 1;
        }
        job.hold(next.bytes() + self.tallies.bytes_for(tallies))?;
        next.tallies = self.tallies.zeros(tallies);
        job.meter.spend(next.tallies.bytes() as u64 / 2)?;
        next.gather(self);
        if next.tallies.is_cramped() {
            job.hold(next.bytes() + 2.0 * next.tallies.bytes())?;
            next.tallies.widen();
        }
        Ok(next)
    }

    /// The states and links of the next layer.
    fn successors(&self, site: &Site, job: Job) -> Result<Layer> {
        let expected = self.len() + self.len() / 4;
        job.hold(expected as f64 * BYTES_TO_MAKE_A_STATE)?;
        let mut states = Vec::with_capacity(expected);
        let mut links = Vec::with_capacity(2 * self.len());
        let mut places = FxHashMap::with_capacity_and_hasher(expected, Default::default());
        for (from, source) in self.states.iter().enumerate() {
            job.meter.spend(UNITS_A_STATE)?;
            if from % STATES_BETWEEN_CHECKS == 0 {
                job.hold(states.len() as f64 * BYTES_TO_MAKE_A_STATE)?;
            }
            source.frontier.successors(site, |frontier, visit| {
                let gain = u32::from(visit == Visit::Takes);
                let (fewest, most) = (source.fewest + gain, source.most + gain);
                let place = *places.entry(frontier).or_insert_with(|| {
                    states.push(State {
                        frontier,
                        fewest,
                        most,
                        first_tally: 0,
                        last_link: NO_LINK,
                    });
                    states.len() - 1
                });
                let state = &mut states[place];
                (state.fewest, state.most) = (state.fewest.min(fewest), state.most.max(most));
                links.push(Link { from: from as u32, gain, earlier: state.last_link });
                state.last_link = links.len() as u32 - 1;
            });
        }
        Ok(Layer { states, links, tallies: self.tallies.zeros(0) })
    }

    /// Fills in the counts from the layer before.
    fn gather(&mut self, before: &Layer) {
        for state in &self.states {
            for link in chain(&self.links, state) {
                let source = &before.states[link.from as usize];
                let fewest = state.fewest.max(source.fewest + link.gain);
                let most = state.most.min(source.most + link.gain);
                if fewest <= most {
                    let (to, from) = (state.tally(fewest), source.tally(fewest - link.gain));
                    self.tallies.add(to, &before.tallies, from, (most - fewest) as usize / 2 + 1);
                }
            }
        }
    }

    /// The number of complete paths.
    pub(super) fn complete(&self) -> UBig {
        self.complete_entry(UBig::ZERO)
            .map_or(UBig::ZERO, |entry| self.tallies.get(self.states[entry.state].first_tally))
    }

    /// The complete path with this number.
    pub(super) fn complete_entry(&self, number: UBig) -> Option<Entry> {
        let state = self.states.iter().position(|state| state.frontier == Frontier::COMPLETE)?;
        Some(Entry { state, cells: self.states[state].fewest, number })
    }

    pub(super) fn frontier(&self, entry: &Entry) -> Frontier {
        self.states[entry.state].frontier
    }

    /// Makes `entry` name the same path in the layer before.
    pub(super) fn step_back(&self, entry: &mut Entry, before: &Layer) {
        for link in chain(&self.links, &self.states[entry.state]) {
            let source = &before.states[link.from as usize];
            if (source.fewest + link.gain..=source.most + link.gain).contains(&entry.cells) {
                let paths = before.tallies.get(source.tally(entry.cells - link.gain));
                if entry.number < paths {
                    (entry.state, entry.cells) = (link.from as usize, entry.cells - link.gain);
                    return;
                }
                entry.number -= paths;
            }
        }
        unreachable!("a count is the sum over its links");
    }

    pub(super) fn len(&self) -> usize {
        self.states.len()
    }

    pub(super) fn bytes(&self) -> f64 {
        let states = self.states.capacity() as f64 * size_of::<State>() as f64;
        states + self.links.capacity() as f64 * size_of::<Link>() as f64 + self.tallies.bytes()
    }
}

/// The lower bound is mostly counting bits, which later processors do in one instruction.
#[multiversion(targets("x86_64+popcnt+bmi1+bmi2+lzcnt"))]
fn trim_all(states: &mut Vec<State>, site: &Site, total: u32) {
    states.retain_mut(|state| state.trim(site, total));
}

fn chain<'a>(links: &'a [Link], state: &State) -> impl Iterator<Item = &'a Link> {
    let link = |place: u32| links.get(place as usize);
    std::iter::successors(link(state.last_link), move |last| link(last.earlier))
}
