//! Reconnects a crowded walk at random, to hide the lines along which it was divided.
//!
//! Where two steps run side by side, the square that they span can *turn*: it trades them for its
//! other two sides. That keeps the cells, the ends and the length, but may shed a loop. Each round
//! turns many squares, then joins the loops back in at other squares.

use std::ops::Range;

use crate::{
    grid::{Cell, Move, Rect},
    limits::{Meter, Result},
    notation::Walk,
    numbers::Random,
};

const ROUNDS: usize = 3;
/// A walk with more cells than this to each step has few steps side by side.
const SPARSE: u128 = 4;
const BYTES_A_CELL: f64 = 16.0;
const UNITS_A_SQUARE: u64 = 10;
/// Squares are shuffled in batches that stay in the cache.
const BATCH: usize = 1 << 15;

/// A step joins the cell to the one below.
const DOWN: u8 = 1;
/// A step joins the cell to the one on its right.
const RIGHT: u8 = 2;
/// Shifts either of those to a flag that keeps that side of the cell as it is for the round.
const HELD: u8 = 2;

/// A walk through the same cells as `walk`, between the same ends, which must differ.
pub(super) fn stir(walk: Walk, random: &mut Random, meter: &Meter) -> Result<Walk> {
    let origin = Cell::default();
    let rect = walk.cells(origin).fold(Rect::of(origin), Rect::including);
    if rect.cell_count() > (SPARSE * u128::from(walk.steps())).min(1 << 30) || rect.width() == 1 {
        return Ok(walk);
    }
    meter.hold(rect.cell_count() as f64 * BYTES_A_CELL)?;
    let mut mesh = Mesh::new(rect, &walk);
    for _ in 0..ROUNDS {
        let turned = mesh.turn_some(random, meter)?;
        mesh.rejoin(&turned, random, meter)?;
    }
    Ok(mesh.trace(walk.steps()))
}

/// The steps of one walk and any number of loops. A square is named by its north-west cell.
struct Mesh {
    /// Row by row, with empty cells above, below and to the right, so that no square wraps round.
    sides: Vec<u8>,
    cols: usize,
    start: usize,
}

impl Mesh {
    fn new(rect: Rect, walk: &Walk) -> Mesh {
        let (rows, cols) =
            (rect.extent(Move::Down) as usize, rect.extent(Move::Right) as usize + 1);
        let start = (1 - rect.first.row()) as usize * cols + -rect.first.col() as usize;
        let mut mesh = Mesh { sides: vec![0; (rows + 2) * cols], cols, start };
        walk.moves().fold(start, |cell, step| {
            let (owner, side) = mesh.side(cell, step);
            mesh.sides[owner] |= side;
            mesh.follow(cell, step)
        });
        mesh
    }

    fn follow(&self, cell: usize, step: Move) -> usize {
        let change = step.row_change() as isize * self.cols as isize + step.col_change() as isize;
        cell.wrapping_add_signed(change)
    }

    /// The cell and the bit that record `step` from `cell`.
    fn side(&self, cell: usize, step: Move) -> (usize, u8) {
        (cell.min(self.follow(cell, step)), if step.row_change() == 0 { RIGHT } else { DOWN })
    }

    fn batches(&self) -> impl Iterator<Item = Range<usize>> + use<> {
        let end = self.sides.len() - 2 * self.cols;
        (self.cols..end).step_by(BATCH).map(move |first| first..end.min(first + BATCH))
    }

    /// Whether the square has steps on just two opposite sides, and no side is held.
    fn can_turn(&self, square: usize) -> bool {
        let east = self.sides[square + 1] & (DOWN | DOWN << HELD);
        let south = self.sides[square + self.cols] & (RIGHT | RIGHT << HELD);
        let own = self.sides[square];
        (own == east | south) & (own.wrapping_sub(1) < RIGHT)
    }

    /// Toggles the square's four sides, or with a `shift` of [`HELD`] their flags.
    fn toggle(&mut self, square: usize, shift: u8) {
        self.sides[square] ^= (DOWN | RIGHT) << shift;
        self.sides[square + 1] ^= DOWN << shift;
        self.sides[square + self.cols] ^= RIGHT << shift;
    }

    /// Lists the squares of `batch` that can turn.
    fn list_turnable(&self, batch: Range<usize>, list: &mut Vec<u32>) {
        // Which squares can is random, so a branch for each would be mispredicted.
        list.resize(batch.len(), 0);
        let count = batch.fold(0, |count, square| {
            list[count] = square as u32;
            count + usize::from(self.can_turn(square))
        });
        list.truncate(count);
    }

    /// Turns some squares and holds them, so that each can still be turned back.
    fn turn_some(&mut self, random: &mut Random, meter: &Meter) -> Result<Vec<u32>> {
        let (mut turned, mut list) = (Vec::new(), Vec::new());
        for batch in self.batches() {
            meter.spend(batch.len() as u64 * UNITS_A_SQUARE)?;
            self.list_turnable(batch, &mut list);
            random.shuffle(&mut list);
            let tried = (list.len() + random.index(2)) / 2;
            for &square in &list[..tried] {
                if self.can_turn(square as usize) {
                    self.toggle(square as usize, 0);
                    self.toggle(square as usize, HELD);
                    turned.push(square);
                }
            }
        }
        Ok(turned)
    }

    /// Joins all into one walk. Turning back would do that, so it is the last resort.
    fn rejoin(&mut self, turned: &[u32], random: &mut Random, meter: &Meter) -> Result<()> {
        let (mut pieces, mut list) = (self.pieces(), Vec::new());
        for batch in self.batches() {
            meter.spend(batch.len() as u64 * UNITS_A_SQUARE)?;
            self.list_turnable(batch, &mut list);
            random.shuffle(&mut list);
            list.iter().for_each(|&square| self.join_at(square as usize, &mut pieces));
        }
        for &square in turned {
            self.toggle(square as usize, HELD);
            self.join_at(square as usize, &mut pieces);
        }
        Ok(())
    }

    fn join_at(&mut self, square: usize, pieces: &mut Pieces) {
        if self.can_turn(square) && pieces.join(square, square + self.cols + 1) {
            self.toggle(square, 0);
        }
    }

    fn pieces(&self) -> Pieces {
        let mut pieces = Pieces((0..self.sides.len() as u32).collect());
        for cell in self.cols..self.sides.len() {
            let above = self.sides[cell - self.cols] & DOWN != 0;
            let left = self.sides[cell - 1] & RIGHT != 0;
            let parent = cell - (usize::from(above) * self.cols).max(usize::from(left));
            pieces.0[cell] = pieces.0[parent];
            if above & left {
                pieces.join(cell, cell - 1);
            }
        }
        pieces
    }

    fn trace(&self, steps: u64) -> Walk {
        let mut moves = Vec::with_capacity(steps as usize);
        let mut cell = self.start;
        let mut back = 0;
        for _ in 0..steps {
            let step = Move::ALL[(self.exits(cell) & !back).trailing_zeros() as usize];
            moves.push(step);
            cell = self.follow(cell, step);
            back = 1 << step.opposite().index();
        }
        Walk::from(moves)
    }

    /// A bit for each step from `cell`, by its place in [`Move::ALL`].
    fn exits(&self, cell: usize) -> u8 {
        Move::ALL.into_iter().fold(0, |exits, step| {
            let (owner, side) = self.side(cell, step);
            exits | u8::from(self.sides[owner] & side != 0) << step.index()
        })
    }
}

/// Which cells are joined, as a union-find forest.
struct Pieces(Vec<u32>);

impl Pieces {
    fn root(&mut self, mut cell: usize) -> usize {
        while self.0[cell] as usize != cell {
            self.0[cell] = self.0[self.0[cell] as usize];
            cell = self.0[cell] as usize;
        }
        cell
    }

    /// Joins two cells, and tells whether they were apart.
    fn join(&mut self, one: usize, other: usize) -> bool {
        let (one, other) = (self.root(one), self.root(other));
        self.0[one.max(other)] = one.min(other) as u32;
        one != other
    }
}
