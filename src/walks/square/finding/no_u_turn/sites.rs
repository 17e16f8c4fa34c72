//! The cells that a table is kept for: all those of a map, or just those near some goals.

use rustc_hash::FxHashMap;

use crate::{
    grid::{Board, Cell, Exits, Map, Move, Rect},
    limits::{Meter, Result},
};

const UNITS_A_CELL: u64 = 30;

/// Cells numbered from 0, with the moves that lead from one to another.
pub(super) trait Sites {
    fn len(&self) -> usize;

    fn index(&self, cell: Cell) -> Option<usize>;

    fn is_open(&self, index: usize) -> bool;

    fn exits(&self, index: usize) -> Exits;

    /// `step` must be one of the cell's exits.
    fn follow(&self, index: usize, step: Move) -> usize;

    #[inline]
    fn neighbours(&self, index: usize) -> impl Iterator<Item = usize> {
        self.exits(index).map(move |step| self.follow(index, step))
    }
}

impl Sites for Map {
    fn len(&self) -> usize {
        self.area()
    }

    #[inline]
    fn index(&self, cell: Cell) -> Option<usize> {
        Map::index(self, cell)
    }

    #[inline]
    fn is_open(&self, index: usize) -> bool {
        Map::is_open(self, index)
    }

    #[inline]
    fn exits(&self, index: usize) -> Exits {
        Map::exits(self, index)
    }

    #[inline]
    fn follow(&self, index: usize, step: Move) -> usize {
        Map::follow(self, index, step)
    }
}

/// The cells of a board with no walls that are within some rows and columns of a goal.
pub(super) struct Vicinity {
    pub(super) cells: Vec<Cell>,
    indices: FxHashMap<Cell, usize>,
    links: Vec<Links>,
}

#[derive(Clone, Copy, Default)]
struct Links {
    exits: Exits,
    next: [usize; 4],
}

impl Vicinity {
    /// The caller means to hold `bytes_a_cell` for each cell, these included.
    pub(super) fn new(
        goals: &[Cell],
        radius: u64,
        board: &Board,
        bytes_a_cell: f64,
        meter: &Meter,
    ) -> Result<Vicinity> {
        let (mut cells, mut indices) = (Vec::new(), FxHashMap::default());
        for cell in goals.iter().flat_map(|&goal| Rect::around(goal, radius, board).cells()) {
            meter.spend(UNITS_A_CELL)?;
            meter.hold(cells.len() as f64 * bytes_a_cell)?;
            indices.entry(cell).or_insert_with(|| {
                cells.push(cell);
                cells.len() - 1
            });
        }
        let mut links = vec![Links::default(); cells.len()];
        for (cell, links) in cells.iter().zip(&mut links) {
            meter.spend(4 * UNITS_A_CELL)?;
            for step in Move::ALL {
                if let Some(&next) = indices.get(&cell.step(step)) {
                    links.exits.insert(step);
                    links.next[step.index()] = next;
                }
            }
        }
        Ok(Vicinity { cells, indices, links })
    }
}

impl Sites for Vicinity {
    fn len(&self) -> usize {
        self.cells.len()
    }

    fn index(&self, cell: Cell) -> Option<usize> {
        self.indices.get(&cell).copied()
    }

    fn is_open(&self, _: usize) -> bool {
        true
    }

    fn exits(&self, index: usize) -> Exits {
        self.links[index].exits
    }

    fn follow(&self, index: usize, step: Move) -> usize {
        self.links[index].next[step.index()]
    }
}
