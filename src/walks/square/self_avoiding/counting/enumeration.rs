//! Counts paths one by one, by depth-first search. It is the best method for short walks.

use std::collections::BTreeMap;

use dashu_int::UBig;

use super::region::Region;
use crate::{
    grid::{Exits, Move},
    limits::Lease,
    limits::{Meter, Result},
    walks::general::frontier::Role,
};

const UNITS_A_TURN: u64 = 20;
const MOST_BOOKMARKS: usize = 1 << 14;
/// The estimate stops here, at centuries.
const ENDLESS: f64 = 1e19;

/// The work of an enumeration, or any figure past `rival` if it is more than that.
///
/// It counts the walks without U-turns, and takes a tenth off at each fork for those that would
/// meet themselves. That gives about the true growth on open ground, 2.64 a step.
pub(super) fn estimate(region: &Region, rival: f64, meter: &Meter) -> Result<f64> {
    let mut walks = BTreeMap::from([((region.start, region.start), 1.0)]);
    let mut units = 0.0;
    // The last two steps are counted without being taken.
    for left in (2..region.steps).rev() {
        meter.spend(100 * walks.len() as u64)?;
        for ((cell, previous), weight) in std::mem::take(&mut walks) {
            let is_open = |&next: &usize| next != previous && region.admits(next, left);
            let onward = || region.map.neighbours(cell).filter(is_open);
            let weight = weight * [1.0, 1.0, 0.9, 0.89, 1.0][onward().count()];
            for next in onward() {
                *walks.entry((next, cell)).or_insert(0.0) += weight;
                units += weight * 2.0 * UNITS_A_TURN as f64;
            }
        }
        if units > rival.min(ENDLESS) {
            break;
        }
    }
    Ok(units)
}

/// A cell of the path in hand.
#[derive(Clone, Copy)]
struct Frame {
    cell: u32,
    untried: Exits,
}

/// A point in the search, from which it can go on.
#[derive(Clone)]
struct Bookmark {
    path: Vec<Frame>,
    /// The paths counted so far. Filling 64 bits would take a century.
    counted: u64,
}

struct DepthFirst<'a> {
    region: &'a Region,
    /// Cells on the path have no role.
    roles: Vec<Role>,
    at: Bookmark,
}

impl<'a> DepthFirst<'a> {
    fn new(region: &'a Region) -> Self {
        let roles = region.tiles.iter().map(|tile| tile.role).collect();
        let path = Vec::with_capacity(region.steps as usize + 1);
        let mut search = DepthFirst { region, roles, at: Bookmark { path, counted: 0 } };
        search.enter(region.start, region.steps);
        search
    }

    fn return_to(&mut self, bookmark: &Bookmark) {
        while !self.at.path.is_empty() {
            self.leave();
        }
        self.at.clone_from(bookmark);
        bookmark.path.iter().for_each(|frame| self.roles[frame.cell as usize] = Role::default());
    }

    /// Searches for at most `turns` turns, and tells whether it has stopped on path `wanted`.
    fn run(&mut self, turns: u64, wanted: u64) -> bool {
        for _ in 0..turns {
            let Some(frame) = self.at.path.last_mut() else { break };
            let Some(step) = frame.untried.next() else {
                self.leave();
                continue;
            };
            let cell = self.region.map.follow(frame.cell as usize, step);
            let left = self.region.steps - self.at.path.len() as u32;
            match self.endings(cell, left) {
                Some(endings) if self.at.counted + endings <= wanted => self.at.counted += endings,
                _ => {
                    self.enter(cell, left);
                    if left == 0 {
                        return true;
                    }
                }
            }
        }
        false
    }

    /// The ways to end in `left` steps from `cell`, where they can be counted at a glance.
    #[inline]
    fn endings(&self, cell: usize, left: u32) -> Option<u64> {
        match left {
            0 => Some(1),
            2 => Some(Move::ALL.iter().map(|&step| self.two_step_endings(cell, step)).sum()),
            _ => None,
        }
    }

    #[inline]
    fn two_step_endings(&self, cell: usize, first: Move) -> u64 {
        let next = self.region.map.follow(cell, first);
        // Looking past a wall is harmless, and spares a branch that is hard to predict.
        let ends = |step: Move| {
            let role = self.roles.get(self.region.map.follow(next, step));
            u64::from(step != first.opposite() && role.is_some_and(|role| role.ends))
        };
        u64::from(self.roles[next].passes) * Move::ALL.iter().map(|&step| ends(step)).sum::<u64>()
    }

    #[inline]
    fn enter(&mut self, cell: usize, left: u32) {
        self.roles[cell] = Role::default();
        let bit = |step: Move| {
            let next = self.region.map.follow(cell, step);
            let (role, is_near) = (self.roles[next], self.region.tiles[next].to_end < left);
            u8::from(is_near & if left == 1 { role.ends } else { role.passes }) << step.index()
        };
        let untried = Exits::from_bits(Move::ALL.iter().map(|&step| bit(step)).sum());
        self.at.path.push(Frame { cell: cell as u32, untried });
    }

    #[inline]
    fn leave(&mut self) {
        if let Some(frame) = self.at.path.pop() {
            self.roles[frame.cell as usize] = self.region.tiles[frame.cell as usize].role;
        }
    }

    fn moves(&self) -> Vec<Move> {
        let cell = |frame: Frame| self.region.map.cell(frame.cell as usize);
        self.at.path.windows(2).filter_map(|pair| cell(pair[0]).move_to(cell(pair[1]))).collect()
    }
}

/// A finished search. To find a path again it goes back only to the last bookmark before it.
pub(super) struct Enumeration {
    pub(super) total: u64,
    bookmarks: Vec<Bookmark>,
    _memory: Lease,
}

impl Enumeration {
    const TURNS_AT_A_TIME: u64 = 256;

    /// Leaves bookmarks if paths will be asked for by number.
    pub(super) fn new(region: &Region, is_numbered: bool, meter: &Meter) -> Result<Enumeration> {
        let (mut search, mut bookmarks) = (DepthFirst::new(region), Vec::new());
        let bytes = |bookmarks: usize| bookmarks as f64 * (64.0 + 8.0 * f64::from(region.steps));
        let mut spacing = u64::from(region.steps).div_ceil(Self::TURNS_AT_A_TIME);
        while !search.at.path.is_empty() {
            if is_numbered {
                meter.hold(bytes(bookmarks.len()))?;
                bookmarks.push(search.at.clone());
            }
            if bookmarks.len() == MOST_BOOKMARKS {
                bookmarks = bookmarks.into_iter().step_by(2).collect();
                spacing *= 2;
            }
            for _ in 0..spacing {
                meter.spend(Self::TURNS_AT_A_TIME * UNITS_A_TURN)?;
                search.run(Self::TURNS_AT_A_TIME, u64::MAX);
            }
        }
        let _memory = meter.keep(bytes(bookmarks.len()))?;
        Ok(Enumeration { total: search.at.counted, bookmarks, _memory })
    }

    pub(super) fn paths(
        &self,
        region: &Region,
        numbers: Vec<UBig>,
        meter: &Meter,
    ) -> Result<Vec<Vec<Move>>> {
        let mut search = DepthFirst::new(region);
        let path = |number: UBig| {
            let number = u64::try_from(number).expect("the number is below the total");
            let after = self.bookmarks.partition_point(|bookmark| bookmark.counted <= number);
            search.return_to(&self.bookmarks[after - 1]);
            loop {
                meter.spend(Self::TURNS_AT_A_TIME * UNITS_A_TURN)?;
                if search.run(Self::TURNS_AT_A_TIME, number) {
                    return Ok(search.moves());
                }
            }
        };
        numbers.into_iter().map(path).collect()
    }
}
