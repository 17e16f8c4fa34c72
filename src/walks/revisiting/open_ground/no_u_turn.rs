//! Feasibility for walks with no U-turn. They cannot bounce, so near a goal each length needs its own answer.
//!
//! A cell is *remote* if no goal is within [`CLEARANCE`] rows and columns of it. From there every
//! length of the right parity works, from the shortest on; docs/algorithms/revisiting/finding.md has the proof.
//! So a walk either passes a remote cell, or it keeps to the few others, which have a table.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::metric::Metric;
use crate::{
    grid::{Cell, Jump, Move, Rect},
    limits::{Meter, Result},
    numbers::Span,
    walks::{
        method::{Endings, Position},
        revisiting::{
            states::{Digraph, Lengths},
            walker::{EmptyBands, Feasibility, Stepper},
        },
        rules::Rules,
    },
};

const CLEARANCE: u64 = 3;
const NEVER: u64 = u64::MAX;
const UNITS_A_NODE: u64 = 100;

pub(super) struct WithoutUTurns {
    stepper: Stepper,
    metric: Metric,
    /// The cells that are not remote, sorted. Each has a node for each move onto it.
    near: Vec<Cell>,
    /// For the walks that pass no remote cell.
    confined: Lengths,
    /// For each node, the shortest walk that does pass one.
    by_remote_cell: Vec<u64>,
    steady_from: u64,
    bands: EmptyBands,
}

fn node(near: &[Cell], cell: Cell, last: Move) -> Option<usize> {
    near.binary_search(&cell).ok().map(|place| Move::ALL.len() * place + last.index())
}

fn cell_and_last(near: &[Cell], node: usize) -> (Cell, Move) {
    (near[node / Move::ALL.len()], Move::ALL[node % Move::ALL.len()])
}

impl WithoutUTurns {
    pub(super) fn new(rules: &Rules, targets: &[Cell], meter: &Meter) -> Result<Self> {
        let goals = [rules.barred(), targets].concat();
        meter.hold((goals.len() * size_of::<Cell>()) as f64 * (2 * CLEARANCE + 1).pow(2) as f64)?;
        let around = |&goal: &Cell| Rect::around(goal, CLEARANCE, &rules.board).cells();
        let mut near = Vec::from_iter(goals.iter().flat_map(around));
        near.sort_unstable();
        near.dedup();
        let nodes = 0..Move::ALL.len() * near.len();
        let follow = |from: u64, _, rank: usize| {
            let ((cell, last), step) = (cell_and_last(&near, from as usize), Move::ALL[rank]);
            node(&near, cell.step(step), step)
                .filter(|_| step != last.opposite() && rules.may_pass(cell))
                .map(|to| to as u64)
        };
        let (digraph, _) = Digraph::explore(
            (0..nodes.end as u64).collect(),
            Move::ALL.len(),
            NEVER,
            follow,
            meter,
        )?;
        let ends = nodes
            .clone()
            .filter(|&end| targets.binary_search(&cell_and_last(&near, end).0).is_ok());
        let mut test = WithoutUTurns {
            stepper: Stepper::new(rules),
            metric: Metric::new(rules, targets.to_vec(), meter)?,
            confined: Lengths::toward(&digraph, ends.collect(), |_| rules.steps(), meter)?,
            by_remote_cell: vec![NEVER; nodes.len()],
            near,
            steady_from: 0,
            bands: EmptyBands::between(rules, &goals, CLEARANCE as i64 + 1),
        };
        test.spread_from_remote_cells(meter)?;
        // Where both kinds of walk exist, their lengths together may have gaps until both have begun.
        let both = nodes.filter(|&node| test.confined.first(node, Span::ANY).is_some());
        let lengths = both.map(|node| test.by_remote_cell[node]).filter(|&length| length != NEVER);
        test.steady_from = lengths.fold(test.confined.steady_from(), u64::max);
        Ok(test)
    }

    /// Dijkstra's algorithm, backward from the moves that lead onto a remote cell.
    fn spread_from_remote_cells(&mut self, meter: &Meter) -> Result<()> {
        let (rules, near, mut queue) = (&self.stepper.rules, &self.near, BinaryHeap::new());
        // The nodes from which `step` may be taken off `cell`.
        let before =
            |cell, step: Move| step.without_u_turn().filter_map(move |last| node(near, cell, last));
        for (&cell, step) in near.iter().flat_map(|cell| Move::ALL.map(|step| (cell, step))) {
            if near.binary_search(&cell.step(step)).is_err() && rules.board.is_open(cell.step(step))
            {
                let length = self.shortest(cell.step(step), step, meter)?.saturating_add(1);
                queue.extend(before(cell, step).map(|node| Reverse((length, node))));
            }
        }
        while let Some(Reverse((length, node))) = queue.pop() {
            meter.spend(UNITS_A_NODE)?;
            let (cell, last) = cell_and_last(near, node);
            if length < self.by_remote_cell[node] && rules.may_pass(cell) {
                self.by_remote_cell[node] = length;
                queue.extend(
                    before(cell.step(last.opposite()), last)
                        .map(|node| Reverse((length + 1, node))),
                );
            }
        }
        Ok(())
    }

    /// The fewest steps to a target for a walk that came to the remote `cell` by `last`.
    fn shortest(&self, cell: Cell, last: Move, meter: &Meter) -> Result<u64> {
        let distance = self.metric.distance(cell, meter)?;
        for next in last.without_u_turn().map(|step| cell.step(step)) {
            if distance == 0
                || self.stepper.rules.board.is_open(next)
                    && self.metric.distance(next, meter)? < distance
            {
                return Ok(distance);
            }
        }
        // Every shortest route leads back, and a step to the side turns it round.
        Ok(distance.saturating_add(2))
    }

    /// A single row or column has no room to turn in.
    fn fits_on_a_line(&self, at: Position, step: Move, meter: &Meter) -> Result<bool> {
        let (rules, end) = (&self.stepper.rules, at.cell.ahead(step, at.left as i64));
        let before = |cell: Cell| rules.barred().partition_point(|&goal| goal < cell);
        let (first, last) = (at.cell.min(end), at.cell.max(end));
        let passed = &rules.barred()[before(first)..before(last.shifted(0, 1))];
        Ok(rules.board.is_open(end)
            && passed.iter().all(|&goal| goal == end)
            && self.metric.distance(end, meter)? == 0)
    }
}

impl Endings for WithoutUTurns {
    fn choices(&self, _: Position) -> usize {
        self.stepper.choices()
    }

    fn step(&mut self, from: Position, choice: usize) -> Option<(Jump, Position)> {
        self.stepper.step(from, choice)
    }

    fn fits(&mut self, at: Position, meter: &Meter) -> Result<bool> {
        let Some(last) = Stepper::last_move(at) else {
            return Ok(self.metric.distance(at.cell, meter)? == 0);
        };
        if self.stepper.rules.board.size().is_some_and(|size| size.is_a_line()) {
            return self.fits_on_a_line(at, last, meter);
        }
        Ok(match node(&self.near, at.cell, last) {
            Some(node) => self.by_remote_cell[node] <= at.left || self.confined.has(node, at.left),
            None => self.shortest(at.cell, last, meter)? <= at.left,
        })
    }
}

impl Feasibility for WithoutUTurns {
    fn distance(&mut self, at: Position, meter: &Meter) -> Result<u64> {
        self.metric.distance(at.cell, meter)
    }

    fn steady_from(&self) -> u64 {
        self.steady_from
    }

    fn clear_laps(&self, lap: Rect, drift: Cell) -> u64 {
        self.bands.clear_laps(lap, drift)
    }
}
