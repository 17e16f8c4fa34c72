//! Random cuts, placed so that the walk winds at every scale.

use super::{
    cut::{Cut, Draft, towards_end},
    rect_sides::sideways,
    subgrid::Subgrid,
};
use crate::{
    grid::{Cell, Move},
    numbers::Random,
};

/// About how far apart the ends of a random self-avoiding walk lie: `steps` to the power 3/4.
pub(super) fn spread(steps: u64) -> u64 {
    // Square roots are rounded the same way on every machine.
    let root = (steps as f64).sqrt();
    (root * root.sqrt()) as u64 + 1
}

/// A cut at a random place, if that place allows one. The subgrid's ends must differ.
pub(super) fn random_cut(subgrid: Subgrid, steps: u64, random: &mut Random) -> Option<Cut> {
    let way = random_way(subgrid, random);
    let gap = subgrid.from.progress(way, subgrid.to);
    let depth = (between(0, gap - 1, random) + between(0, gap, random)) / 2;
    // A narrow rectangle stretches the walk out.
    let stray = (spread(steps) / 2).max(steps / subgrid.rect.extent(way)).max(1);
    let exit = random_exit(subgrid, steps, way, depth, stray as i64, random);
    Some(share_evenly(Draft::new(subgrid, steps, exit, way)?, stray, random))
}

/// Shares by the room within `reach` where that is scarce, and else by distance, so that no
/// part is crowded.
fn share_evenly(draft: Draft, reach: u64, random: &mut Random) -> Cut {
    let Cut { near, far, .. } = draft.cut;
    if draft.spare_pairs == 0 || draft.spare_pairs == near.room + far.room {
        return draft.share(0);
    }
    // Varied walks are stored step by step, so floats hold these counts well. Their basic
    // operations give the same bits on every machine.
    let (spare, direct) = (draft.spare_pairs as f64, (near.steps + far.steps + 1) as f64);
    let [near, far] = [near, far].map(|part| {
        let within_reach = part.subgrid.rect.width().saturating_mul(part.steps + reach) / 2;
        let by_distance = 8.0 * spare * (part.steps as f64 / direct + 0.1);
        (part.room.min(within_reach) as f64).min(by_distance)
    });
    draft.share((spare * near / (near + far).max(1.0) + fraction(random)) as u64)
}

/// A move towards the subgrid's end, most often along the axis on which that is further off.
fn random_way(subgrid: Subgrid, random: &mut Random) -> Move {
    let weight = |way| {
        let gap = subgrid.from.progress(way, subgrid.to) as f64;
        gap * gap * subgrid.rect.extent(way).min(4 * subgrid.shortest()) as f64
    };
    let (upright, level) = (weight(Move::Down), weight(Move::Right));
    let way = if fraction(random) * (upright + level) < upright { Move::Down } else { Move::Right };
    towards_end(subgrid, way)
}

/// A cell `depth` on from the subgrid's start, going `way`, and within `stray` of the line to its end.
fn random_exit(
    subgrid: Subgrid,
    steps: u64,
    way: Move,
    depth: i64,
    stray: i64,
    random: &mut Random,
) -> Cell {
    let [side, other_side] = sideways(way);
    let [gap, level] = [way, side].map(|way| subgrid.from.progress(way, subgrid.to));
    let straight = (level as f64 * (depth as f64 + 0.5) / gap as f64) as i64;
    // Half of the spare steps are left for the smaller bends.
    let detour = ((steps - subgrid.shortest()) as i64 + 2) / 4;
    let high =
        (straight + stray).min(level.max(0) + detour).min(subgrid.rect.room(subgrid.from, side));
    let low = (straight - stray)
        .max(level.min(0) - detour)
        .max(-subgrid.rect.room(subgrid.from, other_side));
    let (high, low) = (high - straight, low - straight);
    let mut swing = between(low, high, random);
    let widest = if high > -low { high } else { low };
    if gap < high - low && steps > 4 * subgrid.shortest() && 2 * swing.abs() < widest.abs() {
        // Ends that stayed close together would be parted again and again, into slivers.
        swing = widest - swing.abs() * widest.signum();
    }
    subgrid.from.ahead(way, depth).ahead(side, straight + swing)
}

/// A number between 0 and 1, and neither of them.
fn fraction(random: &mut Random) -> f64 {
    ((random.bits() >> 54) as f64 + 0.5) / 1024.0
}

/// A number from `low` to `high`, both included.
pub(super) fn between(low: i64, high: i64, random: &mut Random) -> i64 {
    low + random.below(high.abs_diff(low) + 1) as i64
}
