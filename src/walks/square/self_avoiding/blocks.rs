//! Bounds the length of a walk by the blocks that it must pass through, and their colours.
//!
//! A *block* is a largest set of cells that no single wall could divide. Blocks meet at cut cells
//! and form a tree, so a self-avoiding walk between two cells uses one chain of them, in order.

use crate::{
    grid::{Exits, Map},
    limits::{Meter, Result},
};

/// The blocks of the cells that are connected to a root. It can be used again for another root.
pub(super) struct Blocks {
    nodes: Vec<Node>,
    /// The cells found, the root first.
    found: Vec<u32>,
    /// Each comes before the one that holds its entry.
    blocks: Vec<Block>,
    /// The cells found that have no block yet.
    pending: Vec<u32>,
    path: Vec<Visit>,
}

#[derive(Clone, Copy, Default)]
struct Node {
    /// The cell's place in `found`, from 1, or 0 if it is not there.
    rank: u32,
    /// The block that holds it other than as its entry. The root has none.
    block: u32,
    /// 0 for the root's colour, else 1.
    colour: u8,
}

struct Block {
    /// Its cell nearest the root.
    entry: u32,
    /// Its other cells that have the entry's colour.
    alike: u32,
    unlike: u32,
    /// A bound on the steps from the root to the entry.
    before: u32,
}

struct Visit {
    cell: u32,
    /// The least rank next to any cell found from this one.
    low: u32,
    untried: Exits,
}

impl Blocks {
    pub(super) const BYTES_A_CELL: f64 = 36.0;
    pub(super) const UNITS_A_CELL: u64 = 40;

    pub(super) fn new(map: &Map) -> Blocks {
        let nodes = vec![Node::default(); map.area()];
        Blocks { nodes, found: vec![], blocks: vec![], pending: vec![], path: vec![] }
    }

    /// Finds the blocks by Hopcroft and Tarjan's search, in time linear in the cells that it meets.
    pub(super) fn find(
        &mut self,
        map: &Map,
        root: usize,
        passable: impl Fn(usize) -> bool,
        meter: &Meter,
    ) -> Result<()> {
        self.found.drain(..).for_each(|cell| self.nodes[cell as usize].rank = 0);
        self.blocks.clear();
        self.pending.clear();
        self.enter(map, root);
        while let Some(visit) = self.path.last_mut() {
            let Some(step) = visit.untried.next() else {
                meter.spend(Blocks::UNITS_A_CELL)?;
                self.leave();
                continue;
            };
            let next = map.follow(visit.cell as usize, step);
            match self.nodes[next].rank {
                0 if passable(next) => self.enter(map, next),
                0 => {}
                rank => visit.low = visit.low.min(rank),
            }
        }
        for block in (0..self.blocks.len()).rev() {
            self.blocks[block].before = self.most_to_found(self.blocks[block].entry as usize);
        }
        Ok(())
    }

    fn enter(&mut self, map: &Map, cell: usize) {
        self.found.push(cell as u32);
        self.pending.push(cell as u32);
        let rank = self.found.len() as u32;
        self.nodes[cell] = Node { rank, block: 0, colour: (self.path.len() % 2) as u8 };
        self.path.push(Visit { cell: cell as u32, low: rank, untried: map.exits(cell) });
    }

    fn leave(&mut self) {
        let (Some(child), Some(parent)) = (self.path.pop(), self.path.last_mut()) else { return };
        parent.low = parent.low.min(child.low);
        let entry = self.nodes[parent.cell as usize];
        if child.low < entry.rank {
            return;
        }
        let mut block = Block { entry: parent.cell, alike: 0, unlike: 0, before: 0 };
        while let Some(cell) = self.pending.pop() {
            let node = &mut self.nodes[cell as usize];
            node.block = self.blocks.len() as u32;
            block.alike += u32::from(node.colour == entry.colour);
            block.unlike += u32::from(node.colour != entry.colour);
            if cell == child.cell {
                break;
            }
        }
        self.blocks.push(block);
    }

    /// The cells connected to the root.
    pub(super) fn cells(&self) -> impl ExactSizeIterator<Item = usize> {
        self.found.iter().map(|&cell| cell as usize)
    }

    /// A bound on the steps from the root to `cell`, which need not be passable itself.
    pub(super) fn most(&self, map: &Map, cell: usize) -> Option<u64> {
        let last_step = u32::from(self.nodes[cell].rank == 0);
        self.ways_in(map, cell).map(|cell| u64::from(self.most_to_found(cell) + last_step)).max()
    }

    /// The cell itself if it was found, and else its neighbours that were.
    fn ways_in(&self, map: &Map, cell: usize) -> impl Iterator<Item = usize> {
        let is_found = |&cell: &usize| self.nodes[cell].rank != 0;
        let around = map.neighbours(cell).filter(move |_| !is_found(&cell));
        around.chain([cell]).filter(is_found)
    }

    fn most_to_found(&self, cell: usize) -> u32 {
        let Some(block) = self.block_of(cell).map(|block| &self.blocks[block]) else { return 0 };
        // After the entry, the colours run unlike, alike, unlike and so on.
        let is_alike = self.nodes[cell].colour == self.nodes[block.entry as usize].colour;
        block.before
            + match is_alike {
                true => 2 * block.unlike.min(block.alike),
                false => 2 * block.unlike.min(block.alike + 1) - 1,
            }
    }

    fn block_of(&self, cell: usize) -> Option<usize> {
        let node = self.nodes[cell];
        (node.rank > 1).then_some(node.block as usize)
    }

    /// The cells, other than the root, that a walk to one of `ends` could pass.
    pub(super) fn on_the_way(&self, map: &Map, ends: &[usize]) -> impl Iterator<Item = usize> {
        let mut is_used = vec![false; self.blocks.len()];
        for mut cell in ends.iter().flat_map(|&end| self.ways_in(map, end)) {
            while let Some(block) = self.block_of(cell).filter(|&block| !is_used[block]) {
                is_used[block] = true;
                cell = self.blocks[block].entry as usize;
            }
        }
        self.cells().filter(move |&cell| self.block_of(cell).is_some_and(|block| is_used[block]))
    }
}
