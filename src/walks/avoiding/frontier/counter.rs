//! Counts the paths of each length, and numbers them.

use std::collections::BTreeMap;

use dashu_int::UBig;

use super::{
    layer::Terms,
    path_graph::{Lengths, Path, PathGraph},
    relaxation::Extreme,
    sweep::{Sweep, TransferMatrix},
    tallies::Arithmetic,
};
use crate::{
    limits::{Cost, Meter, Result},
    numbers::Modulus,
};

/// The work for each state that an order could meet, most of which the bounds prune.
const UNITS_A_POSSIBLE_STATE: f64 = 15.0;
const UNITS_A_POSSIBLE_WORD: f64 = 0.2;
const UNITS_A_NODE: f64 = 5000.0;
/// The bounds leave about this share of that work, if a path must take nearly every vertex.
const SHARE_WHEN_FULL: f64 = 0.0625;

/// Wide frontiers have more states than their order reckons: by the root of its figure over this.
/// Measured on open boards of sides 11 to 14.
const STATES_RECKONED_RIGHTLY: f64 = 2e6;
const BYTES_A_WORD: f64 = 8.0;

/// A count that is prepared, so that its cost is known.
#[derive(Debug)]
pub(crate) struct Counter {
    pub(super) graph: PathGraph,
    matrices: Vec<TransferMatrix>,
}

impl Counter {
    /// `None` if the graph is too wide.
    pub(crate) fn new(
        graph: PathGraph,
        lengths: &Lengths,
        meter: &Meter,
    ) -> Result<Option<Counter>> {
        Ok(TransferMatrix::all(&graph, lengths, meter)?.map(|matrices| Counter { graph, matrices }))
    }

    /// A forecast of the work. It is too high where the lengths are near the least or the greatest.
    pub(crate) fn cost(&self) -> Cost {
        let cost = |matrix: &TransferMatrix| {
            let nodes = matrix.nodes() as f64;
            let words = f64::from(matrix.spread()) * (1.0 + nodes / 200.0);
            let a_state = UNITS_A_POSSIBLE_STATE + UNITS_A_POSSIBLE_WORD * words;
            let left_out =
                self.graph.vertices.len() as f64 - f64::from(*matrix.network.lengths.start());
            let share = if left_out < 3.0 { SHARE_WHEN_FULL } else { 1.0 };
            let (lengths, vertices) = (&matrix.network.lengths, self.graph.vertices.len() as u32);
            // Only where the lengths prune nothing is it sure that all the states are met, and stored.
            let is_unpruned = *lengths.start() <= vertices / 4 && *lengths.end() >= vertices - 1;
            let excess = if is_unpruned {
                (matrix.states / STATES_RECKONED_RIGHTLY).sqrt().max(1.0)
            } else {
                share
            };
            let states = matrix.states * excess;
            let units = states * a_state + nodes * UNITS_A_NODE + 2.0 * matrix.units_to_bound();
            Cost {
                units,
                bytes: if is_unpruned { states / nodes * words * BYTES_A_WORD } else { 0.0 },
            }
        };
        let in_turn =
            |all: Cost, one: Cost| Cost { bytes: all.bytes.max(one.bytes), ..all.and(one) };
        self.matrices.iter().map(cost).fold(Cost::NONE, in_turn)
    }

    /// The count of each length that has a path. Under a modulus it is only congruent to the true one.
    pub(crate) fn count(
        self,
        modulus: Option<Modulus>,
        meter: &Meter,
    ) -> Result<BTreeMap<u32, UBig>> {
        let arithmetic =
            modulus.map_or(Arithmetic::Exact, |modulus| Arithmetic::Modulo(modulus.value()));
        let mut counts = BTreeMap::new();
        for mut matrix in self.matrices {
            for (length, count) in sweep(&mut matrix, arithmetic, false, meter)?.last().counts() {
                *counts.entry(length).or_default() += count;
            }
        }
        Ok(counts)
    }

    /// Counts the paths, and keeps what it takes to find them.
    pub(crate) fn number(self, meter: &Meter) -> Result<NumberedPaths> {
        let mut numbering =
            NumberedPaths { graph: self.graph, sweeps: vec![], groups: vec![], total: UBig::ZERO };
        for (part, mut matrix) in self.matrices.into_iter().enumerate() {
            let sweep = sweep(&mut matrix, Arithmetic::Exact, true, meter)?;
            for (length, count) in sweep.last().counts() {
                numbering.groups.push(Group { part, length, first: numbering.total.clone() });
                numbering.total += count;
            }
            numbering.sweeps.push((matrix, sweep));
        }
        Ok(numbering)
    }
}

fn sweep(
    matrix: &mut TransferMatrix,
    arithmetic: Arithmetic,
    is_traced: bool,
    meter: &Meter,
) -> Result<Sweep> {
    matrix.bound(Extreme::Shortest, meter)?;
    let (lengths, beam) = (matrix.network.lengths.clone(), usize::MAX);
    let terms =
        Terms { lengths, arithmetic, beam, keeps_longest: false, spends_slack: false, is_traced };
    matrix.run(terms, meter)
}

/// All the paths, numbered in an order of the sweep's own.
#[derive(Debug)]
pub(crate) struct NumberedPaths {
    graph: PathGraph,
    sweeps: Vec<(TransferMatrix, Sweep)>,
    groups: Vec<Group>,
    pub(crate) total: UBig,
}

/// The paths of one length in one sweep.
#[derive(Debug)]
struct Group {
    part: usize,
    length: u32,
    /// Their numbers begin here.
    first: UBig,
}

impl NumberedPaths {
    /// All the paths, in no order. They are `total` in number.
    pub(super) fn all(&self, total: u64, meter: &Meter) -> Result<Vec<Path>> {
        let mut all = vec![];
        for &Group { part, length, .. } in &self.groups {
            let (matrix, sweep) = &self.sweeps[part];
            match matrix.all_paths(&self.graph, sweep, length, meter)? {
                Some(paths) => all.extend(paths),
                None => return self.paths((0..total).map(UBig::from), meter),
            }
        }
        Ok(all)
    }

    /// The paths with these numbers, which rise and are below the total.
    pub(crate) fn paths(
        &self,
        numbers: impl IntoIterator<Item = UBig>,
        meter: &Meter,
    ) -> Result<Vec<Path>> {
        let group = |number: &UBig| {
            &self.groups[self.groups.partition_point(|group| group.first <= *number) - 1]
        };
        let (mut numbers, mut paths) = (numbers.into_iter().peekable(), vec![]);
        while let Some(part) = numbers.peek().map(|number| group(number).part) {
            let own = std::iter::from_fn(|| numbers.next_if(|number| group(number).part == part));
            let wanted = own.map(|number| (group(&number).length, &number - &group(&number).first));
            let (matrix, sweep) = &self.sweeps[part];
            paths.extend(matrix.paths(&self.graph, sweep, wanted, meter)?);
        }
        Ok(paths)
    }
}
