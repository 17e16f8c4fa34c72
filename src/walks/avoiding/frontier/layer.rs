//! The table after one node: for each frontier, the number of part paths of each length.

use dashu_int::UBig;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{
    mates::Frontier,
    path_graph::Lengths,
    relaxation::LossTable,
    schedule::{Choice, Degrees, NodeStep, Stride},
    tallies::{Arithmetic, Tallies},
};
use crate::limits::{Lease, Meter, Result};

pub(super) const UNITS_A_STATE: u64 = 150;
/// A beam rates one more step of length as highly as this many fewer loose ends.
const LOOSE_ENDS_A_STEP: i64 = 2;
/// A state, its links and its share of the hash table, with room for all to grow.
const BYTES_TO_MAKE_A_STATE: f64 = 250.0;
const STATES_BETWEEN_CHECKS: usize = 1024;
const NO_LINK: u32 = u32::MAX;

/// What a sweep keeps.
#[derive(Clone, Debug)]
pub(super) struct Terms {
    pub(super) lengths: Lengths,
    pub(super) arithmetic: Arithmetic,
    /// No layer keeps more states than this.
    pub(super) beam: usize,
    /// Whether only the longest part paths of each frontier are kept.
    pub(super) keeps_longest: bool,
    /// Whether a beam may give up length that it does not need, for frontiers that are simpler.
    pub(super) spends_slack: bool,
    /// Whether paths will be asked for.
    pub(super) is_traced: bool,
}

/// All that the making of one layer depends on, besides the layer before.
pub(super) struct Transfer<'a> {
    pub(super) step: &'a NodeStep,
    pub(super) stride: Stride,
    pub(super) terms: &'a Terms,
    /// Bounds on the length that is added after the step.
    pub(super) shortest: Option<&'a LossTable>,
    pub(super) longest: &'a LossTable,
    /// A beam sees no merit in a state that could grow longer than this.
    pub(super) enough: i64,
}

/// A frontier, with a count for each stride from its least length to its greatest.
#[derive(Clone, Copy, Debug)]
struct FrontierState {
    frontier: Frontier,
    degrees: Degrees,
    least: u32,
    most: u32,
    last_link: u32,
}

impl Transfer<'_> {
    /// The lengths of `source`, grown by `weight`, that may still end up in range.
    #[inline]
    fn useful(
        &self,
        source: &FrontierState,
        weight: u32,
        degrees: Option<Degrees>,
    ) -> Option<[u32; 2]> {
        let to_come =
            |table: Option<&LossTable>| table.zip(degrees).map_or(0, |(table, at)| table.get(at));
        let floor = i64::from(*self.terms.lengths.start()) - to_come(Some(self.longest));
        let ceiling = i64::from(*self.terms.lengths.end()) - to_come(self.shortest);
        let (least, most) = (i64::from(source.least + weight), i64::from(source.most + weight));
        let whole = |gap: i64| -(-gap.max(0) >> self.stride.shift) << self.stride.shift;
        let (least, most) = (least + whole(floor - least), most - whole(most - ceiling));
        (least <= most).then_some([least as u32, most as u32])
    }

    /// Lower is better: the state can grow long enough, and has few pieces to connect.
    fn rank(&self, state: &FrontierState) -> i64 {
        if state.frontier == Frontier::COMPLETE {
            return i64::MIN;
        }
        let reach = i64::from(state.most) + self.longest.get(state.degrees);
        i64::from(state.frontier.loose_ends()) - LOOSE_ENDS_A_STEP * reach.min(self.enough)
    }
}

/// One way into a state from the layer before. A state's ways in form a chain.
#[derive(Clone, Copy, Debug)]
struct WayIn {
    from: u32,
    /// Its place among the choices of the state that it comes from.
    choice: u32,
    weight: u32,
    earlier: u32,
}

/// The part paths of one state and length.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bundle {
    state: usize,
    length: u32,
}

impl Bundle {
    /// Whole paths, in the last layer.
    pub(super) fn whole(length: u32) -> Bundle {
        Bundle { state: 0, length }
    }
}

/// One part path, named by its bundle and its number in that.
#[derive(Clone, Debug)]
pub(super) struct PartPath {
    bundle: Bundle,
    number: UBig,
    /// The edges that it has been traced back over.
    pub(super) edges: Vec<u32>,
}

#[derive(Debug)]
pub(super) struct Layer {
    states: Vec<FrontierState>,
    links: Vec<WayIn>,
    /// Where each state's counts begin.
    rows: Vec<usize>,
    tallies: Tallies,
    stride: Stride,
    /// Whether the beam has dropped no state, here or before.
    pub(super) is_whole: bool,
    memory: Lease,
}

impl Layer {
    /// The layer before any node is swept.
    pub(super) fn first(terms: &Terms, stride: Stride, meter: &Meter) -> Result<Layer> {
        let frontier = Frontier::FIRST;
        let states =
            vec![FrontierState { frontier, degrees: 0, least: 0, most: 0, last_link: NO_LINK }];
        let (tallies, memory) = (Tallies::one(terms.arithmetic), meter.keep(0.0)?);
        Ok(Layer { states, links: vec![], rows: vec![0], tallies, stride, is_whole: true, memory })
    }

    pub(super) fn next(&self, transfer: &Transfer, meter: &Meter) -> Result<Layer> {
        let mut next = self.successors(transfer, meter)?;
        next.narrow(transfer);
        let mut len = 0;
        for state in &mut next.states {
            state.least = if transfer.terms.keeps_longest { state.most } else { state.least };
            next.rows.push(len as usize);
            len += u64::from((state.most - state.least) >> self.stride.shift) + 1;
        }
        next.memory = meter.keep(next.bytes() + self.tallies.bytes_for(len))?;
        next.tallies = self.tallies.zeros(len as usize);
        next.gather(self, meter)?;
        if next.tallies.is_cramped() {
            meter.hold(2.0 * next.tallies.bytes())?;
            next.tallies.widen();
            next.memory = meter.keep(next.bytes())?;
        }
        Ok(next)
    }

    /// The states and links of the next layer.
    fn successors(&self, transfer: &Transfer, meter: &Meter) -> Result<Layer> {
        let expected = self.len() + self.len() / 4;
        meter.hold(expected as f64 * BYTES_TO_MAKE_A_STATE)?;
        let mut states: Vec<FrontierState> = Vec::with_capacity(expected);
        let mut links = Vec::with_capacity(2 * self.len());
        let mut places = FxHashMap::with_capacity_and_hasher(expected, FxBuildHasher);
        for (from, source) in (0..).zip(&self.states) {
            meter.spend(UNITS_A_STATE)?;
            if (from as usize).is_multiple_of(STATES_BETWEEN_CHECKS) {
                meter.hold(states.len() as f64 * BYTES_TO_MAKE_A_STATE)?;
            }
            let choices = transfer.step.choices(source.degrees);
            // The first choice of all is to skip the node.
            let allowed =
                if source.frontier == Frontier::COMPLETE { &choices[..1] } else { choices };
            for (nth, choice) in (0..).zip(allowed) {
                let Some(next) = source.after(choice, transfer) else { continue };
                // The mates tell the degrees, but not which nodes are barred.
                let key = next.frontier.key(next.degrees & transfer.step.bars);
                let place = *places.entry(key).or_insert_with(|| {
                    states.push(next);
                    states.len() as u32 - 1
                });
                let state = &mut states[place as usize];
                (state.least, state.most) =
                    (state.least.min(next.least), state.most.max(next.most));
                let (weight, earlier) = (choice.weight, state.last_link);
                state.last_link = links.len() as u32;
                links.push(WayIn { from, choice: nth, weight, earlier });
            }
        }
        let (rows, tallies) = (Vec::with_capacity(states.len()), self.tallies.zeros(0));
        Ok(Layer { states, links, rows, tallies, memory: meter.keep(0.0)?, ..*self })
    }

    /// Keeps the states that the beam has room for. Ties are broken by a hash, to keep them varied.
    fn narrow(&mut self, transfer: &Transfer) {
        if self.len() <= transfer.terms.beam {
            return;
        }
        let scattered = |place: u32| place.wrapping_mul(0x9e37_79b9);
        let ranks =
            self.states.iter().zip(0..).map(|(state, at)| (transfer.rank(state), scattered(at)));
        let ranks: Vec<(i64, u32)> = ranks.collect();
        let first_dropped = *ranks.clone().select_nth_unstable(transfer.terms.beam).1;
        let mut ranks = ranks.into_iter();
        self.states.retain(|_| ranks.next() < Some(first_dropped));
        self.is_whole = false;
    }

    /// Fills in the counts from the layer before.
    fn gather(&mut self, before: &Layer, meter: &Meter) -> Result<()> {
        let shift = self.stride.shift;
        for (state, row) in self.states.iter().zip(&self.rows) {
            for link in chain(&self.links, state) {
                let source = &before.states[link.from as usize];
                let least = state.least.max(source.least + link.weight);
                let most = state.most.min(source.most + link.weight);
                if least <= most {
                    let to = row + ((least - state.least) >> shift) as usize;
                    let from = before.tally(link.from as usize, least - link.weight);
                    self.tallies.add(
                        to,
                        &before.tallies,
                        from,
                        ((most - least) >> shift) as usize + 1,
                    );
                }
            }
            let len = u64::from((state.most - state.least) >> shift);
            meter.spend(self.tallies.bytes_for(len) as u64 / 2)?;
        }
        Ok(())
    }

    #[inline]
    fn tally(&self, state: usize, length: u32) -> usize {
        self.rows[state] + ((length - self.states[state].least) >> self.stride.shift) as usize
    }

    /// In the last layer, whose only state is the complete one: each length's count, least first.
    pub(super) fn counts(&self) -> impl DoubleEndedIterator<Item = (u32, UBig)> {
        let lengths = self
            .states
            .iter()
            .flat_map(|state| (state.least..state.most + 1).step_by(1 << self.stride.shift));
        let counts = lengths.map(|length| (length, self.tallies.get(self.tally(0, length))));
        counts.filter(|(_, count)| !count.is_zero())
    }

    /// Each way into `bundle` from the layer before: the bundle there, its size, and the choice made.
    #[inline]
    pub(super) fn ways_in<'a>(
        &'a self,
        bundle: Bundle,
        step: &'a NodeStep,
        before: &'a Layer,
    ) -> impl Iterator<Item = (Bundle, UBig, &'a Choice)> {
        chain(&self.links, &self.states[bundle.state]).filter_map(move |link| {
            let (state, length) = (link.from as usize, bundle.length.checked_sub(link.weight)?);
            let source = &before.states[state];
            (source.least..=source.most).contains(&length).then(|| {
                let choice = &step.choices(source.degrees)[link.choice as usize];
                (Bundle { state, length }, before.tallies.get(before.tally(state, length)), choice)
            })
        })
    }

    /// Makes `path` name the same path in the layer before.
    pub(super) fn step_back(&self, path: &mut PartPath, step: &NodeStep, before: &Layer) {
        for (bundle, paths, choice) in self.ways_in(path.bundle, step, before) {
            if path.number < paths {
                path.edges.extend(choice.edges());
                path.bundle = bundle;
                return;
            }
            path.number -= paths;
        }
        unreachable!("a count is at most the sum over its links");
    }

    pub(super) fn len(&self) -> usize {
        self.states.len()
    }

    /// The same on any machine, since the work of a sweep depends on it.
    pub(super) fn bytes(&self) -> f64 {
        self.states.capacity() as f64 * 40.0
            + self.links.capacity() as f64 * 16.0
            + self.tallies.bytes()
    }
}

impl PartPath {
    /// A whole path, in the last layer.
    pub(super) fn whole(length: u32, number: UBig, steps: usize) -> PartPath {
        PartPath { bundle: Bundle::whole(length), number, edges: Vec::with_capacity(steps + 1) }
    }
}

impl FrontierState {
    /// The state that a choice leads to, with no links yet.
    #[inline]
    fn after(&self, choice: &Choice, transfer: &Transfer) -> Option<FrontierState> {
        if self.frontier == Frontier::COMPLETE {
            return Some(FrontierState { last_link: NO_LINK, ..*self });
        }
        let step = transfer.step;
        let mut degrees = step.degrees_after(self.degrees, choice)?;
        let [mut least, mut most] = transfer.useful(self, choice.weight, Some(degrees))?;
        let frontier = step.frontier_after(self.frontier, choice)?;
        if frontier == Frontier::COMPLETE {
            if step.leaves_a_touch(degrees) {
                return None;
            }
            ([least, most], degrees) = (transfer.useful(self, choice.weight, None)?, 0);
        }
        Some(FrontierState { frontier, degrees, least, most, last_link: NO_LINK })
    }
}

fn chain<'a>(links: &'a [WayIn], state: &FrontierState) -> impl Iterator<Item = &'a WayIn> {
    let link = |place: u32| links.get(place as usize);
    std::iter::successors(link(state.last_link), move |last| link(last.earlier))
}
