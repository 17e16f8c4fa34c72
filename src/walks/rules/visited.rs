//! The cells that a walk has left behind, in little memory however long its straight runs.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use crate::grid::{Cell, Move, Rect};

const TILE: i64 = 8;
/// With the room that a hash table needs while it grows.
const BYTES_A_TILE: usize = 96;

#[derive(Default)]
pub(super) struct Visited {
    /// A bit for each cell, under the north-west corner of its tile.
    tiles: FxHashMap<Cell, u64>,
    lines: Vec<Rect>,
    /// Of how many cells at each end it knows the steps.
    exact: usize,
    first: Vec<Cell>,
    /// Each with its step, the latest first.
    last: VecDeque<(Cell, u64)>,
}

impl Visited {
    pub(super) fn new(exact: u64) -> Visited {
        Visited { exact: exact as usize, ..Visited::default() }
    }

    pub(super) fn insert(&mut self, cell: Cell, step: u64) {
        if self.first.len() < self.exact {
            self.first.push(cell);
        }
        self.last.truncate(self.exact - 1);
        self.last.push_front((cell, step));
        *self.tiles.entry(corner(cell)).or_default() |= bit(cell);
    }

    pub(super) fn insert_line(&mut self, from: Cell, to: Cell) {
        self.lines.push(Rect::of(from).including(to));
    }

    /// The step that led onto `cell`, if any did. Those that it does not know read as the first such.
    pub(super) fn step_onto(&self, cell: Cell) -> Option<u64> {
        self.contains(cell).then(|| {
            let last = self.last.iter().find(|(last, _)| *last == cell);
            let first = || self.first.iter().position(|&first| first == cell).unwrap_or(self.exact);
            last.map_or_else(|| first() as u64, |&(_, step)| step)
        })
    }

    fn contains(&self, cell: Cell) -> bool {
        self.tiles.get(&corner(cell)).is_some_and(|tile| tile & bit(cell) != 0)
            || self.lines.iter().any(|line| line.contains(cell))
    }

    /// How many times `step` can be taken from `from` onto fresh cells.
    pub(super) fn clear_run(&self, from: Cell, step: Move) -> u64 {
        let steps_to = |rect: Rect| {
            let nearer = from.progress(step, rect.first).min(from.progress(step, rect.last)).max(0);
            rect.contains(from.ahead(step, nearer)).then_some(nearer)
        };
        let in_line = |&(&corner, _): &(&Cell, &u64)| steps_to(tile_at(corner)).is_some();
        let cells = self.tiles.iter().filter(in_line).flat_map(|(&corner, &tile)| {
            tile_at(corner).cells().filter(move |&cell| tile & bit(cell) != 0)
        });
        let obstacles = cells.map(Rect::of).chain(self.lines.iter().copied());
        obstacles
            .filter_map(steps_to)
            .min()
            .map_or(u64::MAX, |steps| (steps as u64).saturating_sub(1))
    }

    /// The lines that [`Visited::step_onto`] looks at.
    pub(super) fn lines(&self) -> usize {
        self.lines.len()
    }

    pub(super) fn bytes(&self) -> usize {
        self.tiles.len() * BYTES_A_TILE + self.lines.capacity() * size_of::<Rect>()
    }
}

fn corner(cell: Cell) -> Cell {
    Cell::new(cell.row() & -TILE, cell.col() & -TILE)
}

fn tile_at(corner: Cell) -> Rect {
    Rect { first: corner, last: corner.shifted(TILE - 1, TILE - 1) }
}

fn bit(cell: Cell) -> u64 {
    1 << (cell.row().rem_euclid(TILE) * TILE + cell.col().rem_euclid(TILE))
}
