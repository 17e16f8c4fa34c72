//! A walk laid out on a map, which changes in place and can take its changes back.

use crate::{
    grid::{Map, Move},
    limits::{Meter, Result},
    numbers::Random,
};

const UNITS_A_TRY: u64 = 50;

/// What a cell is to the track.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Link {
    Free,
    /// Off the track, and not to be passed.
    Barred,
    /// On the track, which goes on by this move.
    On(Move),
    /// The track's last cell.
    Last,
}

/// A self-avoiding walk, as a link from each of its cells to the next.
pub(super) struct Track {
    links: Vec<Link>,
    start: usize,
    pub(super) steps: u64,
    /// The cells changed since the last [`Track::keep`], each with what it was.
    changes: Vec<(u32, Link)>,
    kept_steps: u64,
    /// The cells whose next step may have room to be pushed.
    restless: Vec<u32>,
}

impl Track {
    pub(super) const BYTES_A_STEP: f64 = 32.0;

    /// A track with no cells yet.
    pub(super) fn new(start: usize, passable: &[bool]) -> Track {
        let links = passable.iter().map(|&is| if is { Link::Free } else { Link::Barred }).collect();
        Track { links, start, steps: 0, changes: vec![], kept_steps: 0, restless: vec![] }
    }

    #[inline]
    pub(super) fn link(&self, cell: usize) -> Link {
        self.links[cell]
    }

    #[inline]
    pub(super) fn set(&mut self, cell: usize, link: Link) {
        self.changes.push((cell as u32, self.links[cell]));
        self.links[cell] = link;
    }

    /// Makes the changes so far final.
    pub(super) fn keep(&mut self) {
        self.changes.clear();
        self.kept_steps = self.steps;
    }

    /// Takes back the changes since the last [`Track::keep`].
    pub(super) fn undo(&mut self) {
        self.changes.drain(..).rev().for_each(|(cell, link)| self.links[cell as usize] = link);
        self.steps = self.kept_steps;
        self.restless.clear();
    }

    /// Lays `moves` from the start of a track with no cells.
    pub(super) fn lay(&mut self, map: &Map, moves: &[Move]) {
        let end = moves.iter().fold(self.start, |cell, &step| {
            self.set(cell, Link::On(step));
            map.follow(cell, step)
        });
        self.set(end, Link::Last);
        self.steps = moves.len() as u64;
    }

    #[inline]
    pub(super) fn step_from(&self, cell: usize) -> Option<Move> {
        if let Link::On(step) = self.links[cell] { Some(step) } else { None }
    }

    /// The track's cells in turn.
    pub(super) fn cells(&self, map: &Map) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(self.start), |&cell| {
            Some(map.follow(cell, self.step_from(cell)?))
        })
    }

    pub(super) fn moves(&self, map: &Map) -> Vec<Move> {
        self.cells(map).filter_map(|cell| self.step_from(cell)).collect()
    }

    /// The cell that `step` leads to, if it is free.
    #[inline]
    pub(super) fn free_beside(&self, map: &Map, cell: usize, step: Move) -> Option<usize> {
        let next = map.exits(cell).contains(step).then(|| map.follow(cell, step))?;
        (self.links[next] == Link::Free).then_some(next)
    }

    /// Has the next [`Track::grow`] look at every step.
    pub(super) fn wake_all(&mut self, map: &Map) {
        let mut cell = self.start;
        while let Some(step) = self.step_from(cell) {
            self.restless.push(cell as u32);
            cell = map.follow(cell, step);
        }
    }

    /// Wakes the track at each change since the last [`Track::keep`], and round each cell set free.
    pub(super) fn wake_changes(&mut self, map: &Map) {
        for &(cell, was) in &self.changes {
            match (was, self.links[cell as usize]) {
                (Link::On(_), Link::Free) => {
                    let around = map.neighbours(cell as usize);
                    let on_track = around.filter(|&next| matches!(self.links[next], Link::On(_)));
                    self.restless.extend(on_track.map(|next| next as u32));
                }
                (Link::Free | Link::Barred, Link::On(_)) => self.restless.push(cell),
                _ => {}
            }
        }
    }

    /// Pushes the woken steps and those that come of them, in random order, until the track has
    /// `target` steps or none can move. The two must have the same parity. Gives the work done.
    pub(super) fn grow(
        &mut self,
        map: &Map,
        target: u64,
        random: &mut Random,
        meter: &Meter,
    ) -> Result<u64> {
        let mut work = 0;
        while self.steps < target && !self.restless.is_empty() {
            meter.spend(UNITS_A_TRY)?;
            work += UNITS_A_TRY;
            let cell = self.restless.swap_remove(random.index(self.restless.len())) as usize;
            self.push_or_flip(map, cell, random);
        }
        self.restless.clear();
        Ok(work)
    }

    /// Pushes the step from `cell`. Failing that, it most often flips a corner there, and tries again.
    fn push_or_flip(&mut self, map: &Map, cell: usize, random: &mut Random) {
        let coins = random.bits();
        let (is_reversed, may_flip) = (coins & 1 == 0, coins & 0b110 != 0);
        if !self.push(map, cell, is_reversed)
            && may_flip
            && let Some(corner) = self.flip(map, cell)
            && !self.push(map, cell, is_reversed)
        {
            self.push(map, corner, is_reversed);
        }
    }

    /// Moves the step from `cell` sideways into two free cells, which adds two steps.
    /// `is_reversed` swaps the order in which the two sides are tried.
    fn push(&mut self, map: &Map, cell: usize, is_reversed: bool) -> bool {
        let Some(step) = self.step_from(cell) else { return false };
        let side = if step.row_change() == 0 { Move::Down } else { Move::Right };
        let side = if is_reversed { side.opposite() } else { side };
        for side in [side, side.opposite()] {
            if let Some(first) = self.free_beside(map, cell, side)
                && let Some(second) = self.free_beside(map, first, step)
            {
                for (cell, step) in [(cell, side), (first, step), (second, side.opposite())] {
                    self.set(cell, Link::On(step));
                    self.restless.push(cell as u32);
                }
                self.steps += 2;
                return true;
            }
        }
        false
    }

    /// Swaps the two steps from `cell`, if they turn a corner round a free cell, and gives that cell.
    fn flip(&mut self, map: &Map, cell: usize) -> Option<usize> {
        let first = self.step_from(cell)?;
        let old_corner = map.follow(cell, first);
        let second = self.step_from(old_corner)?;
        let corner = self.free_beside(map, cell, second)?;
        self.set(cell, Link::On(second));
        self.set(corner, Link::On(first));
        self.set(old_corner, Link::Free);
        Some(corner)
    }
}
