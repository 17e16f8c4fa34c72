//! Lists walks whose reach is too wide to store, by keeping only the cells of the walk in hand.

use rustc_hash::FxHashMap;

use crate::{
    grid::{Cell, Jump},
    limits::{Meter, Result},
    notation::Walk,
    walks::{
        ground::{Graph, facts},
        method::{Bid, Endings, FIRST_TURN, Lister, Method, Offer, Position, Walks},
        rules::{Rules, State},
    },
};

/// A state, and a cell's share of a hash table that grows.
const BYTES_A_STEP: f64 = 160.0;

pub(crate) struct HashedTrail;

impl Method for HashedTrail {
    fn list<'a>(&self, rules: &'a Rules, after: Option<&'a Walk>) -> Offer<'a, Walks> {
        let list = move |meter: &Meter| {
            let trail =
                Trail { rules: rules.clone(), path: Vec::new(), steps_onto: FxHashMap::default() };
            let origins =
                rules.starts.iter().map(|&cell| Position { cell, memory: 0, left: rules.steps() });
            meter.hold(rules.steps() as f64 * BYTES_A_STEP)?;
            Lister::walks(Box::new(trail), origins, after, meter)
        };
        (rules.steps() > 0 && Graph::units_to_build(rules) > FIRST_TURN)
            .then(|| Bid::trying(FIRST_TURN, list))
    }
}

/// The cells and states up to the position that was last stepped to. A position's memory is its place.
struct Trail {
    rules: Rules,
    path: Vec<(Cell, State)>,
    steps_onto: FxHashMap<Cell, u64>,
}

impl Trail {
    fn push(&mut self, cell: Cell, state: State) {
        self.steps_onto.entry(cell).or_insert(state.taken);
        self.path.push((cell, state));
    }

    /// Keeps the first `len` cells.
    fn truncate(&mut self, len: usize) {
        for (cell, state) in self.path.drain(len..) {
            // A loop's last cell keeps the mark of its first.
            if self.steps_onto.get(&cell) == Some(&state.taken) {
                self.steps_onto.remove(&cell);
            }
        }
    }
}

impl Endings for Trail {
    fn choices(&self, _: Position) -> usize {
        self.rules.moves.len()
    }

    fn step(&mut self, from: Position, choice: usize) -> Option<(Jump, Position)> {
        if from.memory == 0 {
            self.truncate(0);
            self.push(from.cell, self.rules.begin(from.cell).ok()?);
        }
        self.truncate(from.memory as usize + 1);
        let (rules, (_, state)) = (&self.rules, self.path[from.memory as usize]);
        let (direction, jump) = rules.ranked_moves(rules.moves.table_at(from.cell))[choice];
        let cell = rules.follow(from.cell, jump).ok()?;
        let state = rules
            .step(state, direction, cell, rules, |cell| self.steps_onto.get(&cell).copied())
            .ok()?;
        self.push(cell, state);
        Some((jump, Position { cell, memory: from.memory + 1, left: from.left - 1 }))
    }

    fn fits(&mut self, at: Position, meter: &Meter) -> Result<bool> {
        let (rules, (_, state)) = (&self.rules, self.path[at.memory as usize]);
        meter.spend(rules.ends().len() as u64 + 100)?;
        let is_in_reach =
            |&end: &Cell| facts::first_length(&rules.moves, at.cell, end, at.left.into()).is_some();
        Ok(match at.left {
            0 => rules.finish(state, at.cell, rules).is_ok(),
            _ => rules.ends().is_empty() || rules.ends().iter().any(is_in_reach),
        })
    }
}
