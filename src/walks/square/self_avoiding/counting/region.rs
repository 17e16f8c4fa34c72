//! The cells that the rest of a walk can use. Every method of counting works on these alone.

use super::window;
use crate::{
    grid::{Cell, Ground, Map, Rect},
    limits::Lease,
    limits::{Fault, Meter, Result},
    walks::general::frontier::Role,
    walks::square::{
        distance_field::DistanceField, self_avoiding::blocks::Blocks, task::Task, trail::Trail,
    },
};

/// What is known of one cell of a [`Region`].
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tile {
    /// On its start a path neither passes nor ends.
    pub(super) role: Role,
    /// No path from here ends in fewer steps. A step lowers it by one at most.
    pub(super) to_end: u32,
    /// No path through here has more steps than this to spend on detours.
    pub(super) spare: u32,
}

/// A question with the rules worked out: the paths of `steps` steps from `start` to any end.
///
/// All ends have one colour. The open cells are connected, and walls surround them.
#[derive(Debug)]
pub(super) struct Region {
    pub(super) map: Map,
    pub(super) tiles: Vec<Tile>,
    pub(super) start: usize,
    /// At least 1, and less than the open cells.
    pub(super) steps: u32,
    /// Whether the board has walls of its own.
    pub(super) has_walls: bool,
    memory: Lease,
}

impl Region {
    /// The work of making a region, for each cell of its window.
    const UNITS_A_CELL: f64 = 60.0;
    const BYTES_A_CELL_TO_MAKE: f64 = 24.0 + Blocks::BYTES_A_CELL;
    /// A tile, a cell of the map, and the role that an enumeration keeps.
    const BYTES_A_CELL: f64 = 16.0;
    const MOST_CELLS: f64 = (1u64 << 31) as f64;

    /// The region for the endings of `trail`, or `None` if that shows that there are none.
    ///
    /// The trail must have steps left, and must have left the start if the walk may be a loop.
    pub(super) fn for_endings(task: &Task, trail: &Trail, meter: &Meter) -> Result<Option<Region>> {
        let Some(window) = window::for_endings(task, trail) else { return Ok(None) };
        let area = window.widened(1).area();
        let memory = meter.keep(area * Self::BYTES_A_CELL_TO_MAKE)?;
        if area > Self::MOST_CELLS {
            return Err(Fault::OutOfRange.error(
                "self-avoiding walks are counted on stored cells, and more than 2^31 are in reach; use fewer steps or a smaller board",
            ));
        }
        meter.spend((area * Self::UNITS_A_CELL) as u64)?;
        let mut whole = Region::unmeasured(task, trail, window, memory);
        let near = whole.measure(meter)?;
        let useful = whole.without_side_rooms(&near, meter)?;
        let Some(mut region) = whole.cropped(&useful).filter(Region::has_room) else {
            return Ok(None);
        };
        region.memory = meter.keep(region.tiles.len() as f64 * Self::BYTES_A_CELL)?;
        Ok(Some(region))
    }

    /// The whole window, with roles but no distances yet.
    fn unmeasured(task: &Task, trail: &Trail, window: Rect, memory: Lease) -> Region {
        let (here, steps) = (trail.end().cell, task.steps - trail.end().taken);
        let role = |cell: Cell| {
            let is_free = cell != here && task.board.is_open(cell) && !trail.has_left(cell);
            let closes_loop = cell == task.start && task.may_loop();
            let in_reach = here.spare_steps(cell, steps).is_some();
            Role {
                starts: false,
                passes: is_free && task.may_pass(cell),
                ends: (is_free || closes_loop) && in_reach && task.may_end(cell),
            }
        };
        let mut tiles = Vec::with_capacity(window.area() as usize);
        let map = window.to_map(|cell| {
            let role = role(cell);
            tiles.push(Tile { role, ..Tile::default() });
            role.passes || role.ends || cell == here
        });
        let mut ends = tiles.iter_mut().filter(|tile| tile.role.ends);
        if let (Some(only), None) = (ends.next(), ends.next()) {
            only.role.passes = false;
        }
        let start = map.index(here).expect("a window holds the end of its trail");
        let has_walls = matches!(task.board.ground(), Ground::Map(_));
        // The window has room for the steps, and at most 2^31 cells.
        Region { map, tiles, start, steps: steps as u32, has_walls, memory }
    }

    /// Fills in the distances, and tells which cells are near enough to the start and an end.
    fn measure(&mut self, meter: &Meter) -> Result<Vec<bool>> {
        let steps = u64::from(self.steps);
        let passes = |index: usize| self.tiles[index].role.passes;
        let from_start = DistanceField::flood(&self.map, [self.start], passes, meter)?;
        let in_reach = |&end: &usize| from_start.get(end).is_some_and(|far| far <= steps);
        let to_end = DistanceField::flood(&self.map, self.ends().filter(in_reach), passes, meter)?;
        let measure = |(index, tile): (usize, &mut Tile)| {
            tile.to_end = to_end.get(index)? as u32;
            tile.spare = steps.checked_sub(from_start.get(index)? + u64::from(tile.to_end))? as u32;
            Some(())
        };
        Ok(self.tiles.iter_mut().enumerate().map(measure).map(|near| near.is_some()).collect())
    }

    /// Marks the `near` cells that lie on some path from the start to an end, of any length.
    fn without_side_rooms(&self, near: &[bool], meter: &Meter) -> Result<Vec<bool>> {
        let (map, mut blocks) = (&self.map, Blocks::new(&self.map));
        blocks.find(
            map,
            self.start,
            |index| near[index] && self.tiles[index].role.passes,
            meter,
        )?;
        let ends: Vec<usize> =
            self.ends().filter(|&end| near[end] && blocks.most(map, end).is_some()).collect();
        let mut useful = vec![false; map.area()];
        blocks
            .on_the_way(map, &ends)
            .chain(ends.iter().copied())
            .chain([self.start])
            .for_each(|index| useful[index] = true);
        Ok(useful)
    }

    fn cropped(self, keep: &[bool]) -> Option<Region> {
        let kept = (0..keep.len()).filter(|&index| keep[index]);
        let window = kept.map(|index| Rect::of(self.map.cell(index))).reduce(Rect::joined)?;
        let window = window.widened(1);
        let mut tiles = Vec::with_capacity(window.area() as usize);
        let map = window.to_map(|cell| {
            let index = self.map.index(cell).filter(|&index| keep[index]);
            tiles.push(index.map(|index| self.tiles[index]).unwrap_or_default());
            index.is_some()
        });
        let start = map.index(self.map.cell(self.start))?;
        Some(Region { map, tiles, start, ..self })
    }

    /// Whether there is an end, and enough cells of each colour.
    fn has_room(&self) -> bool {
        let colour = |index: usize| self.map.cell(index).colour() as usize;
        let mut cells = [0; 2];
        let passed = (0..self.tiles.len()).filter(|&index| self.tiles[index].role.passes);
        // Of the cells that cannot be passed, a path takes its start and at most one more.
        let dead_end = self.ends().find(|&end| !self.tiles[end].role.passes);
        passed.chain([self.start]).chain(dead_end).for_each(|index| cells[colour(index)] += 1);
        self.ends().next().is_some()
            && window::fits(self.steps.into(), cells, colour(self.start) as u64)
    }

    pub(super) fn ends(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.tiles.len()).filter(|&index| self.tiles[index].role.ends)
    }

    /// Whether a path may step onto the cell at `index` and have `left` more steps to take.
    #[inline]
    pub(super) fn admits(&self, index: usize, left: u32) -> bool {
        let tile = self.tiles[index];
        if left == 0 { tile.role.ends } else { tile.role.passes && tile.to_end <= left }
    }

    /// The steps beyond those of the shortest path.
    pub(super) fn spare(&self) -> u32 {
        self.tiles[self.start].spare
    }
}
