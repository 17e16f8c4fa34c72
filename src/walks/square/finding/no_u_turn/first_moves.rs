//! For each cell and each number of steps, the moves that begin a walk to a target.

use std::collections::BTreeMap;

use super::{period::periods, sites::Sites};
use crate::{
    grid::{Cell, Exits, Map, Move},
    limits::{Meter, Result},
    walks::square::{
        distance_field::DistanceField,
        finding::feasibility::Origin,
        task::{BasicRule, Task},
    },
};

const UNITS_A_LOOK: u64 = 4;
/// With the three or so changes that a cell in the open has.
pub(super) const BYTES_A_CELL: f64 = 24.0 + 3.0 * size_of::<Change>() as f64;

/// The answer for a cell and a length is nearly always that for one period less. So the table holds
/// only the changes, and is complete for every length once they die out.
pub(super) struct FirstMoves<S> {
    sites: S,
    is_target: Vec<bool>,
    periods: Vec<u32>,
    /// For each cell, the place of its latest change, from 1.
    latest: Vec<usize>,
    changes: Vec<Change>,
}

#[derive(Clone, Copy)]
struct Change {
    length: u64,
    /// The place of the cell's change before this one, from 1.
    earlier: usize,
    /// The length modulo the cell's period.
    phase: u32,
    first_moves: Exits,
}

impl FirstMoves<Map> {
    /// As [`FirstMoves::new`]. For walks from the start, it leaves out what they cannot come to ask.
    pub(super) fn on_map(
        task: &Task,
        map: Map,
        targets: &[Cell],
        origin: Origin,
        meter: &Meter,
    ) -> Result<Self> {
        let ground = passable(task, &map);
        let flood =
            || DistanceField::flood(&map, map.index(task.start), |index| ground[index], meter);
        let from_start = (origin == Origin::Start).then(flood).transpose()?;
        FirstMoves::on_ground(task, map, &ground, targets, from_start, meter)
    }
}

/// Whether a walk may be on each site before its last step.
fn passable(task: &Task, sites: &impl Sites) -> Vec<bool> {
    let mut ground: Vec<bool> = (0..sites.len()).map(|index| sites.is_open(index)).collect();
    task.barred()
        .iter()
        .filter_map(|&goal| sites.index(goal))
        .for_each(|index| ground[index] = false);
    ground
}

impl<S: Sites> FirstMoves<S> {
    /// For the walks that keep to `sites`. With no `targets`, every site is one. Lengths past the
    /// task's steps are left out.
    pub(super) fn new(task: &Task, sites: S, targets: &[Cell], meter: &Meter) -> Result<Self> {
        let ground = passable(task, &sites);
        FirstMoves::on_ground(task, sites, &ground, targets, None, meter)
    }

    pub(super) fn sites(&self) -> &S {
        &self.sites
    }

    fn on_ground(
        task: &Task,
        sites: S,
        ground: &[bool],
        targets: &[Cell],
        from_start: Option<DistanceField>,
        meter: &Meter,
    ) -> Result<Self> {
        let mut is_target = vec![targets.is_empty(); sites.len()];
        targets
            .iter()
            .filter_map(|&target| sites.index(target))
            .for_each(|index| is_target[index] = true);
        // With a free end, answers only ever shrink as walks get longer.
        let periods =
            if targets.is_empty() { vec![1; sites.len()] } else { periods(&sites, ground, meter)? };
        let (latest, changes) = (vec![0; sites.len()], Vec::new());
        let mut table = FirstMoves { sites, is_target, periods, latest, changes };
        let matters = |index: usize, length: u64| {
            let taken = from_start.as_ref().map_or(Some(0), |distances| distances.get(index));
            ground[index] && taken.is_some_and(|taken| taken + length <= task.steps)
        };
        table.fill(matters, meter)?;
        Ok(table)
    }

    /// A cell's answer can change only one step after a neighbour's does.
    fn fill(&mut self, matters: impl Fn(usize, u64) -> bool, meter: &Meter) -> Result<()> {
        // The targets are such a change at length 0, and again when that comes round without them.
        let mut due: BTreeMap<u64, Vec<usize>> = BTreeMap::new();
        let targets = (0..self.sites.len()).filter(|&index| self.is_target[index]);
        for cell in targets.flat_map(|target| self.sites.neighbours(target)) {
            due.entry(1).or_default().push(cell);
            due.entry(1 + u64::from(self.periods[cell])).or_default().push(cell);
        }
        while let Some((length, mut cells)) = due.pop_first() {
            cells.sort_unstable();
            cells.dedup();
            let mut next = Vec::new();
            for cell in cells.into_iter().filter(|&cell| matters(cell, length)) {
                if self.revise(cell, length, meter)? {
                    next.extend(self.sites.neighbours(cell));
                }
            }
            meter.hold(
                (self.changes.capacity() * size_of::<Change>() + self.sites.len() * 24) as f64,
            )?;
            if !next.is_empty() {
                due.entry(length + 1).or_default().append(&mut next);
            }
        }
        Ok(())
    }

    /// Works out the answer for `cell` and `length`, and tells whether it is a change.
    fn revise(&mut self, cell: usize, length: u64, meter: &Meter) -> Result<bool> {
        let mut first_moves = Exits::default();
        for step in self.sites.exits(cell) {
            if self.goes_on(self.sites.follow(cell, step), Some(step), length - 1, meter)? {
                first_moves.insert(step);
            }
        }
        let changed = first_moves != self.first_moves(cell, length, meter)?;
        if changed {
            self.changes.push(Change {
                length,
                earlier: self.latest[cell],
                phase: self.phase(cell, length),
                first_moves,
            });
            self.latest[cell] = self.changes.len();
        }
        Ok(changed)
    }

    /// Whether a walk that came to `cell` by `last` can end on a target in exactly `length` steps.
    pub(super) fn can_finish(
        &self,
        cell: Cell,
        last: Option<Move>,
        length: u64,
        meter: &Meter,
    ) -> Result<bool> {
        self.sites.index(cell).map_or(Ok(false), |index| self.goes_on(index, last, length, meter))
    }

    fn goes_on(&self, cell: usize, last: Option<Move>, length: u64, meter: &Meter) -> Result<bool> {
        if length == 0 {
            return Ok(self.is_target[cell]);
        }
        Ok(self
            .first_moves(cell, length, meter)?
            .any(|step| BasicRule::NoUTurn.allows_turn(last, step)))
    }

    fn first_moves(&self, cell: usize, length: u64, meter: &Meter) -> Result<Exits> {
        let phase = self.phase(cell, length);
        for change in self.history(cell) {
            meter.spend(UNITS_A_LOOK)?;
            if change.phase == phase && change.length <= length {
                return Ok(change.first_moves);
            }
        }
        Ok(Exits::default())
    }

    fn phase(&self, cell: usize, length: u64) -> u32 {
        (length % u64::from(self.periods[cell])) as u32
    }

    /// The changes of `cell`, latest first.
    fn history(&self, cell: usize) -> impl Iterator<Item = &Change> {
        let at = |place: usize| self.changes.get(place.checked_sub(1)?);
        std::iter::successors(at(self.latest[cell]), move |change| at(change.earlier))
    }

    /// The length of the shortest walk from `cell` to a target, or `u64::MAX` if there is none.
    pub(super) fn fewest_steps(&self, cell: Cell) -> u64 {
        let fewest = |index| {
            if self.is_target[index] {
                Some(0)
            } else {
                self.history(index).last().map(|change| change.length)
            }
        };
        self.sites.index(cell).and_then(fewest).unwrap_or(u64::MAX)
    }

    /// From this length on, every answer repeats with its cell's period.
    pub(super) fn steady_from(&self) -> u64 {
        self.changes.last().map_or(0, |change| change.length) + 1
    }
}
