//! A cheapest walk to each landing on a board with weights, by Dijkstra's search over the rules' own states.
//!
//! It stores only what it meets. A step costs what its cell weighs, so the first way to meet a state is
//! its cheapest. A later one matters only if it has fewer steps, and steps are scarce.

use std::{cmp::Reverse, collections::BinaryHeap};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    grid::{Cell, Jump},
    limits::{MAX_MAGNITUDE, Meter, Result},
    notation::Walk,
    numbers::Span,
    walks::{
        ground::implied,
        landing::Landing,
        method::{Bid, Landings, Method, Offer},
        rules::{Budget, Demands, Rules, State},
    },
};

const UNITS_A_MOVE: u64 = 40;
/// With its share of a hash table and a queue, while all three grow.
const BYTES_A_LABEL: f64 = 2.0 * size_of::<Label>() as f64 + 128.0;
/// Enough for a unit's range in a game, which then needs no table to grow.
const USUAL_LABELS: usize = 400;

pub(crate) struct Dijkstra;

impl Method for Dijkstra {
    fn reach<'a>(&self, rules: &'a Rules) -> Offer<'a, Landings> {
        rules.board.weights().map(|_| Bid::at_once(|meter| landings(rules, meter)))
    }
}

/// A walk, as its last step and the label of the rest. That of a start is its own.
#[derive(Clone, Copy)]
struct Label {
    cell: Cell,
    state: State,
    before: usize,
}

/// The last cell of a valid walk, and the place of its label.
type End = (Cell, usize);

fn landings(rules: &Rules, meter: &Meter) -> Result<Landings> {
    let (labels, mut ends) = search(rules, meter)?;
    // A cell's cheapest walk was the first to be met.
    ends.sort_unstable();
    ends.dedup_by_key(|(cell, _)| *cell);
    let (are_few, mut jumps) = (ends.len() <= USUAL_LABELS, Vec::<Jump>::new());
    let mut landings = ends.into_iter().map(move |(cell, end)| {
        let mut label = &labels[end];
        jumps.clear();
        while label.state.taken > 0 {
            jumps.push(labels[label.before].cell.jump_to(label.cell));
            label = &labels[label.before];
        }
        jumps.reverse();
        Landing { cell, walk: Walk::from_slice(&jumps).with_start(Some(label.cell)) }
    });
    if are_few {
        return Ok(Landings::Ready(landings.collect()));
    }
    Ok(Landings::Leads(Box::new(move |meter: &Meter| {
        let Some(Landing { cell, walk }) = landings.next() else { return Ok(None) };
        meter.spend(UNITS_A_MOVE + 10 * walk.steps()).map(|()| Some((cell, Some(walk))))
    })))
}

/// All labels, and the end of each valid walk.
fn search(rules: &Rules, meter: &Meter) -> Result<(Vec<Label>, Vec<End>)> {
    let (mut met, mut labels) = (Met::new(rules), Vec::with_capacity(USUAL_LABELS));
    for &cell in &rules.starts {
        let state = rules.begin(cell).ok().filter(|&state| met.insert(cell, state, 0));
        labels.extend(state.map(|state| Label { cell, state, before: labels.len() }));
    }
    let mut queue = BinaryHeap::from_iter((0..labels.len()).map(|start| Reverse((0, start))));
    let (moves, mut ends) = ([0, 1].map(|table| rules.ranked_moves(table)), Vec::new());
    let mut unreached = FxHashSet::from_iter(rules.ends().iter().copied());
    while let Some(Reverse((cost, place))) = queue.pop() {
        meter.spend(UNITS_A_MOVE * moves[0].len() as u64)?;
        if place.is_multiple_of(USUAL_LABELS) {
            meter.hold(labels.len() as f64 * BYTES_A_LABEL)?;
        }
        let Label { cell: from, state, .. } = labels[place];
        if rules.finish(state, from, rules).is_ok() {
            ends.push((from, place));
            if unreached.remove(&from) && unreached.is_empty() {
                break;
            }
        }
        for &(direction, jump) in &moves[rules.moves.table_at(from)] {
            if !met.is_done_with(from.jump(jump))
                && let Ok(cell) = rules.follow(from, jump)
                && let Ok(state) = rules.step(state, direction, cell, rules, |_| None)
                && let cost = cost + u128::from(rules.board.weight(cell))
                && met.insert(cell, state, cost)
            {
                queue.push(Reverse((cost, labels.len())));
                labels.push(Label { cell, state, before: place });
            }
        }
    }
    Ok((labels, ends))
}

/// The states that the search has met.
struct Met<'a> {
    rules: &'a Rules,
    are_steps_scarce: bool,
    /// Whether a walk's future depends only on its cell, and on having spent little.
    is_memoryless: bool,
    /// A number for each state that the rules tell apart.
    memories: FxHashMap<State, usize>,
    fewest_steps: FxHashMap<(Cell, usize), u64>,
}

impl Met<'_> {
    fn new(rules: &Rules) -> Met<'_> {
        let are_steps_scarce = rules.lengths.most < implied::lengths(rules).most.min(MAX_MAGNITUDE);
        let (demands, Budget { cost, sum, .. }) = (rules.demands(), rules.budget);
        let ground = Demands::WALLS | Demands::THIN_WALLS | Demands::ARROWS | Demands::OTHER_MOVES;
        let is_memoryless = (ground | Demands::LENGTHS | Demands::BUDGET).contains(demands)
            && [cost, sum, rules.lengths].iter().all(|span| span.least == 0)
            && !are_steps_scarce;
        let fewest_steps = FxHashMap::with_capacity_and_hasher(USUAL_LABELS, Default::default());
        Met { rules, are_steps_scarce, is_memoryless, memories: FxHashMap::default(), fewest_steps }
    }

    /// Whether no later walk to `cell` can matter.
    #[inline]
    fn is_done_with(&self, cell: Cell) -> bool {
        self.is_memoryless && self.fewest_steps.contains_key(&(cell, 0))
    }

    /// Takes note of a walk that has this `cost`, and tells whether it matters.
    #[inline]
    fn insert(&mut self, cell: Cell, state: State, cost: u128) -> bool {
        let memory = if self.is_memoryless { 0 } else { self.memory_of(state, cost) };
        let fewest = self.fewest_steps.entry((cell, memory)).or_insert(u64::MAX);
        let steps = if self.are_steps_scarce { state.taken } else { 0 };
        std::mem::replace(fewest, steps.min(*fewest)) > steps
    }

    fn memory_of(&mut self, state: State, cost: u128) -> usize {
        // The top of its budget is taken as it was on the start, since a cheaper walk has more left.
        let top = state.to_spend.most().map_or(u64::MAX, |most| most + cost as u64);
        let (essence, to_spend) = (self.rules.essence(state), Span { most: top, ..state.to_spend });
        let taken = essence.taken.max(state.taken.min(self.rules.lengths.least));
        let count = self.memories.len();
        *self.memories.entry(State { taken, to_spend, ..essence }).or_insert(count)
    }
}
