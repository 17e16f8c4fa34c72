//! A cheapest walk to each landing on a board with weights, by Dijkstra's search over the rules' own states.
//!
//! It stores only what it meets. A step costs what its cell weighs, so the first way to meet a state is
//! its cheapest. A later one matters only if it has fewer steps, and steps are scarce.

use std::{cmp::Reverse, collections::BinaryHeap};

use rustc_hash::FxHashMap;

use crate::{
    grid::{Cell, Jump},
    limits::{Meter, Result},
    notation::Walk,
    numbers::Span,
    walks::{
        ground::implied,
        method::{Bid, Landings, Method, Offer},
        rules::{Rules, State},
    },
};

const UNITS_A_MOVE: u64 = 40;
/// With its share of a hash table and a queue, while all three grow.
const BYTES_A_LABEL: f64 = 2.0 * size_of::<Label>() as f64 + 128.0;
/// Enough for a unit's range in a game, which then needs no table to grow.
const USUAL_LABELS: usize = 200;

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

fn landings(rules: &Rules, meter: &Meter) -> Result<Landings> {
    let (labels, mut ends) = search(rules, meter)?;
    // The sort is stable, so each cell keeps the walk that was settled first.
    ends.sort_by_key(|&end| labels[end].cell);
    ends.dedup_by_key(|end| labels[*end].cell);
    let (mut ends, mut jumps) = (ends.into_iter(), Vec::<Jump>::new());
    Ok(Landings::Leads(Box::new(move |meter: &Meter| {
        let Some(end) = ends.next().map(|end| &labels[end]) else { return Ok(None) };
        meter.spend(UNITS_A_MOVE + 10 * end.state.taken)?;
        let mut label = end;
        jumps.clear();
        while label.state.taken > 0 {
            jumps.push(labels[label.before].cell.jump_to(label.cell));
            label = &labels[label.before];
        }
        jumps.reverse();
        Ok(Some((end.cell, Some(Walk::from_slice(&jumps).with_start(Some(label.cell))))))
    })))
}

/// All labels, and those of valid walks, cheapest first.
fn search(rules: &Rules, meter: &Meter) -> Result<(Vec<Label>, Vec<usize>)> {
    let are_steps_scarce =
        rules.lengths.most < implied::lengths(rules).most.min(crate::limits::MAX_MAGNITUDE);
    let (mut memories, mut latest) = (FxHashMap::default(), None);
    let mut fewest_steps = FxHashMap::with_capacity_and_hasher(USUAL_LABELS, Default::default());
    let mut is_new = |cell: Cell, state: State, cost: u128| {
        // The top of its budget is taken as it was on the start, since a cheaper walk has more left.
        let top = state.to_spend.most().map_or(u64::MAX, |most| most + cost as u64);
        let (essence, to_spend) = (rules.essence(state), Span { most: top, ..state.to_spend });
        let essence = State {
            taken: essence.taken.max(state.taken.min(rules.lengths.least)),
            to_spend,
            ..essence
        };
        // A step mostly leads to the same memory as the last did, which spares a hash.
        let (count, same) = (memories.len(), latest.filter(|&(other, _)| other == essence));
        let memory =
            same.map_or_else(|| *memories.entry(essence).or_insert(count), |(_, memory)| memory);
        latest = Some((essence, memory));
        let fewest =
            fewest_steps.entry((cell.row() as u32, cell.col() as u32, memory)).or_insert(u64::MAX);
        let steps = if are_steps_scarce { state.taken } else { 0 };
        std::mem::replace(fewest, steps.min(*fewest)) > steps
    };
    let (mut labels, mut ends) = (Vec::with_capacity(USUAL_LABELS), Vec::new());
    for &cell in &rules.starts {
        let state = rules.begin(cell).ok().filter(|&state| is_new(cell, state, 0));
        labels.extend(state.map(|state| Label { cell, state, before: labels.len() }));
    }
    let mut queue = BinaryHeap::from_iter((0..labels.len()).map(|start| Reverse((0, start))));
    let moves = [0, 1].map(|table| rules.ranked_moves(table));
    while let Some(Reverse((cost, place))) = queue.pop() {
        meter.spend(UNITS_A_MOVE * moves[0].len() as u64)?;
        if place.is_multiple_of(USUAL_LABELS) {
            meter.hold(labels.len() as f64 * BYTES_A_LABEL)?;
        }
        let from = labels[place];
        ends.extend(rules.finish(from.state, from.cell, rules).is_ok().then_some(place));
        for &(direction, jump) in &moves[rules.moves.table_at(from.cell)] {
            let Ok(cell) = rules.follow(from.cell, jump) else { continue };
            let Ok(state) = rules.step(from.state, direction, cell, rules, |_| None) else {
                continue;
            };
            let cost = cost + u128::from(rules.board.weight(cell));
            if is_new(cell, state, cost) {
                queue.push(Reverse((cost, labels.len())));
                labels.push(Label { cell, state, before: place });
            }
        }
    }
    Ok((labels, ends))
}
