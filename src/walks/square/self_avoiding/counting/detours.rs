//! Counts paths that are only a little longer than the shortest, on ground of any width.
//!
//! To come back to a cell that it left `n` steps ago, a path must waste more than `n` steps. So with
//! few to spare, its future depends only on its last few moves, and paths that agree in those can
//! be counted together.

use dashu_int::{UBig, ops::BitTest};
use rustc_hash::FxHashMap;

use super::region::Region;
use crate::{
    grid::Move,
    limits::{Lease, Meter, Result},
};

/// A [`Head`] holds up to 31 moves.
const MOST_SPARE: u32 = 30;
const UNITS_A_STATE: u64 = 500;
/// The share of a hash table, with room for it to grow.
const BYTES_A_STATE: f64 = 100.0;

/// The work of this method, if it applies. Each spare step about doubles the states of a cell.
pub(super) fn estimate(region: &Region) -> Option<f64> {
    let open = (0..region.tiles.len()).filter(|&index| region.map.is_open(index));
    let states = open.map(|index| (1u64 << region.tiles[index].spare) as f64);
    let units_a_state = UNITS_A_STATE as f64 + f64::from(region.steps) / 64.0;
    (region.spare() <= MOST_SPARE).then(|| states.sum::<f64>() * units_a_state)
}

/// The end of a path, back to the oldest cell that it could still run into.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Head {
    cell: usize,
    /// Two bits a move, the latest lowest, below a leading 1.
    moves: u64,
}

impl Head {
    fn at_start(region: &Region) -> Head {
        Head { cell: region.start, moves: 1 }
    }

    /// The head after `step`, with `left` steps to go from there, if the step is allowed.
    fn after(self, step: Move, left: u32, region: &Region) -> Option<Head> {
        let cell = region.map.follow(self.cell, step);
        if !region.admits(cell, left) {
            return None;
        }
        let moves = self.moves << 2 | step.index() as u64;
        let (mut behind, mut rows, mut cols, mut needed) = (cell, 0, 0, 0);
        for age in 0..moves.ilog2() / 2 {
            let back = Move::ALL[(moves >> (2 * age) & 3) as usize].opposite();
            behind = region.map.follow(behind, back);
            (rows, cols) = (rows + back.row_change(), cols + back.col_change());
            if behind == cell {
                return None;
            }
            let away = (rows.abs() + cols.abs()) as u32;
            if away + region.tiles[behind].to_end <= left {
                needed = age + 1;
            }
        }
        let lead = 1 << (2 * needed);
        Some(Head { cell, moves: lead | moves & (lead - 1) })
    }

    fn onward(self, left: u32, region: &Region) -> impl Iterator<Item = (Move, Head)> {
        let exits = region.map.exits(self.cell);
        exits.filter_map(move |step| Some((step, self.after(step, left, region)?)))
    }
}

type Counts = FxHashMap<Head, UBig>;

pub(super) struct Detours {
    pub(super) total: UBig,
    /// For draws: after each number of steps from 1, the endings of each head.
    endings: Vec<Counts>,
    leases: Vec<Lease>,
}

impl Detours {
    /// The region must be one that [`estimate`] accepts. If `is_numbered`, paths can be asked for.
    pub(super) fn new(region: &Region, is_numbered: bool, meter: &Meter) -> Result<Detours> {
        let mut done = Detours { total: UBig::ZERO, endings: Vec::new(), leases: Vec::new() };
        // A count is below 4^steps.
        let bytes_a_state = BYTES_A_STATE + f64::from(region.steps) / 4.0;
        let bytes = |layer: &Counts| (layer.len() + 2) as f64 * bytes_a_state;
        let mut layer = Counts::from_iter([(Head::at_start(region), UBig::ONE)]);
        for left in (0..region.steps).rev() {
            let mut next = Counts::default();
            for (head, paths) in &layer {
                meter.spend(UNITS_A_STATE + paths.bit_len() as u64 / 32)?;
                meter.hold(bytes(&layer) + bytes(&next))?;
                for (_, longer) in head.onward(left, region) {
                    *next.entry(longer).or_default() += paths;
                }
            }
            if is_numbered {
                done.leases.push(meter.keep(bytes(&next))?);
                done.endings.push(next.keys().map(|&head| (head, UBig::ONE)).collect());
            }
            layer = next;
        }
        done.total = layer.values().sum();
        done.count_endings(region, meter)?;
        Ok(done)
    }

    /// Works back from the last layer, where each head has its one ending already.
    fn count_endings(&mut self, region: &Region, meter: &Meter) -> Result<()> {
        for taken in (1..self.endings.len()).rev() {
            let (earlier, later) = self.endings.split_at_mut(taken);
            let left = region.steps - taken as u32 - 1;
            for (head, endings) in &mut earlier[taken - 1] {
                meter.spend(UNITS_A_STATE)?;
                *endings = head.onward(left, region).map(|(_, longer)| &later[0][&longer]).sum();
            }
        }
        Ok(())
    }

    pub(super) fn path(
        &self,
        region: &Region,
        mut number: UBig,
        meter: &Meter,
    ) -> Result<Vec<Move>> {
        meter.spend(UNITS_A_STATE * u64::from(region.steps))?;
        let (mut head, mut path) = (Head::at_start(region), Vec::new());
        for (endings, left) in self.endings.iter().zip((0..region.steps).rev()) {
            for (step, longer) in head.onward(left, region) {
                if number < endings[&longer] {
                    head = longer;
                    path.push(step);
                    break;
                }
                number -= &endings[&longer];
            }
        }
        Ok(path)
    }
}
