//! Free walks of kings, knights and hexes on open ground, where a formula gives each distance.

use super::has_few_goals;
use crate::{
    grid::{Cell, HexLayout, Jump, Moves, Rect},
    limits::{Meter, Result},
    notation::Walk,
    walks::{
        method::{Bid, Endings, Lister, Method, Offer, Position, Walks, Wish},
        revisiting::walker::{self, EmptyBands, Feasibility, Stepper},
        rules::Rules,
    },
};

/// On a narrower board, the edges lengthen a knight's routes.
const NARROWEST: u64 = 5;
/// The formulas' exceptions all lie within this many steps of an end.
const NEAR_AN_END: u64 = 4;

pub(crate) struct Leaps;

impl Method for Leaps {
    fn walk<'a>(&self, rules: &'a Rules, wish: &'a Wish) -> Offer<'a, Option<Walk>> {
        let mut formula = ByFormula::new(rules)?;
        Some(Bid::at_once(move |meter| {
            let (start, top) = (rules.start(), rules.steps());
            let first = formula.fewest(start).max(rules.lengths.least);
            // From the distance on, no two lengths in a row fail.
            let steps = (first..=top).take(2).find(|&steps| formula.allows(start, steps));
            let origin = steps.map(|steps| Stepper::origin(rules, start, steps));
            walker::walk(rules, &mut formula, origin, wish, meter)
        }))
    }

    fn list<'a>(&self, rules: &'a Rules, after: Option<&'a Walk>) -> Offer<'a, Walks> {
        let origins = [Stepper::origin(rules, rules.start(), rules.lengths.exact()?)];
        let formula = Box::new(ByFormula::new(rules)?);
        Some(Bid::at_once(move |meter| Lister::walks(formula, origins, after, meter)))
    }
}

struct ByFormula {
    stepper: Stepper,
    bands: EmptyBands,
}

impl ByFormula {
    fn new(rules: &Rules) -> Option<ByFormula> {
        let (moves, whole) = (&rules.moves, Rect::whole(&rules.board));
        let is_known = [Moves::KING, Moves::OCTILE, Moves::KNIGHT].contains(moves)
            || moves.hex_layout().is_some();
        (is_known && whole.rows().min(whole.cols()) >= NARROWEST && has_few_goals(rules)).then(
            || ByFormula {
                stepper: Stepper::new(rules),
                bands: EmptyBands::between(rules, &[], 0),
            },
        )
    }

    fn distances(&self, from: Cell) -> impl Iterator<Item = u64> {
        let rules = &self.stepper.rules;
        rules.ends().iter().map(move |&end| match rules.moves.hex_layout() {
            Some(layout) => hex_distance(layout, from, end),
            None if rules.moves == Moves::KNIGHT => {
                knight_distance(Rect::whole(&rules.board), from, end)
            }
            None => from.row().abs_diff(end.row()).max(from.col().abs_diff(end.col())),
        })
    }

    fn fewest(&self, from: Cell) -> u64 {
        self.distances(from).min().unwrap_or(0)
    }

    /// A knight bounces its spare steps away in twos. The others can also make two steps of any one.
    fn allows(&self, from: Cell, steps: u64) -> bool {
        let rules = &self.stepper.rules;
        let can_spend = |distance: u64| match rules.moves == Moves::KNIGHT {
            true => distance % 2 == steps % 2,
            false => (distance, steps) != (0, 1),
        };
        rules.ends().is_empty()
            || self.distances(from).any(|distance| distance <= steps && can_spend(distance))
    }
}

fn hex_distance(layout: HexLayout, from: Cell, to: Cell) -> u64 {
    let axial = |cell: Cell| match layout {
        HexLayout::Axial => [cell.row(), cell.col()],
        HexLayout::ShiftedRows(parity) => {
            [cell.row(), cell.col() - (cell.row() + 1 - parity).div_euclid(2)]
        }
        HexLayout::ShiftedCols(parity) => {
            [cell.col(), cell.row() - (cell.col() + 1 - parity).div_euclid(2)]
        }
    };
    let [a, b] = [0, 1].map(|axis| axial(to)[axis] - axial(from)[axis]);
    a.unsigned_abs().max(b.unsigned_abs()).max((a + b).unsigned_abs())
}

/// A knight gains at most two along an axis and three in all, and changes colour. Only close by does it need more.
fn knight_distance(board: Rect, from: Cell, to: Cell) -> u64 {
    let [rows, cols] = [from.row().abs_diff(to.row()), from.col().abs_diff(to.col())];
    let is_corner = |cell: Cell| {
        [board.first.row(), board.last.row()].contains(&cell.row())
            && [board.first.col(), board.last.col()].contains(&cell.col())
    };
    match (rows.max(cols), rows.min(cols)) {
        (1, 0) => 3,
        (2, 2) => 4,
        (1, 1) if is_corner(from) || is_corner(to) => 4,
        (far, near) => {
            let fewest = far.div_ceil(2).max((far + near).div_ceil(3));
            fewest + (fewest + far + near) % 2
        }
    }
}

impl Endings for ByFormula {
    fn choices(&self, _: Position) -> usize {
        self.stepper.choices()
    }

    fn step(&mut self, from: Position, choice: usize) -> Option<(Jump, Position)> {
        self.stepper.step(from, choice)
    }

    fn fits(&mut self, at: Position, meter: &Meter) -> Result<bool> {
        meter.spend(self.stepper.rules.ends().len() as u64)?;
        Ok(self.allows(at.cell, at.left))
    }
}

impl Feasibility for ByFormula {
    fn distance(&mut self, at: Position, _: &Meter) -> Result<u64> {
        Ok(self.fewest(at.cell))
    }

    fn steady_from(&self) -> u64 {
        NEAR_AN_END
    }

    fn period(&self) -> u64 {
        let moves = &self.stepper.rules.moves;
        if moves.jumps(0) == moves.jumps(1) { 1 } else { 2 }
    }

    fn clear_laps(&self, lap: Rect, drift: Cell) -> u64 {
        // On offset hexes, a lap that ends on the other kind of line cannot be taken again.
        let moves = &self.stepper.rules.moves;
        let keeps_its_table = moves.table_at(drift) == moves.table_at(Cell::default());
        if keeps_its_table { self.bands.clear_laps(lap, drift) } else { 0 }
    }
}
