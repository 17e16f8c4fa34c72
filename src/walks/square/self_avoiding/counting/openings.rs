//! Splits a count by the first moves, so that each part is a question about paths in a [`Region`].

use dashu_int::UBig;

use super::{job::Job, method::Quotes, region::Region, window};
use crate::{
    grid::{Ground, Move},
    limits::{Meter, Result},
    walks::square::{task::Task, trail::Trail},
};

/// Past both the widest sweep and the longest detours.
const WIDE: u64 = 64;

/// Trails that between them begin each walk that begins with `trail`, once.
///
/// After its first step a loop is a path like any other, with the start as its goal.
pub(super) fn openings(task: &Task, trail: &Trail) -> Vec<Trail> {
    if trail.end().taken == 0 && task.may_loop() {
        Move::ALL.into_iter().filter_map(|step| extended(task, trail, step)).collect()
    } else {
        vec![trail.clone()]
    }
}

fn extended(task: &Task, trail: &Trail, step: Move) -> Option<Trail> {
    let mut longer = trail.clone();
    longer.push(task, step).then_some(longer)
}

/// Whether parity, distance or the board's area rules out every walk. It stores no cells.
pub(super) fn are_ruled_out(task: &Task) -> bool {
    let openings = openings(task, &Trail::new(task));
    openings.iter().all(|opening| window::for_endings(task, opening).is_none())
}

/// Refuses a count that is hopeless on the face of it, before its many cells are stored.
///
/// On wide open ground only the search applies to a walk with this many steps to spare.
pub(super) fn refuse_the_hopeless(task: &Task, meter: &Meter) -> Result<()> {
    let is_wide_open = match task.board.ground() {
        Ground::Plane => true,
        Ground::Box(size) => size.rows().min(size.cols()) >= WIDE,
        Ground::Map(_) => false,
    };
    let goals_may_fence_in = task.first_arrival && task.goals.len() > 1;
    if !is_wide_open || goals_may_fence_in || are_ruled_out(task) {
        return Ok(());
    }
    let spare = |&goal| task.start.spare_steps(goal, task.steps);
    match task.goals.iter().filter_map(spare).max().unwrap_or(task.steps) {
        // Each step more than doubles the walks.
        spare @ WIDE.. => meter.plan((spare as f64).exp2()),
        _ => Ok(()),
    }
}

/// The number of walks.
pub(super) fn count_all(task: &Task, job: Job) -> Result<UBig> {
    refuse_the_hopeless(task, job.meter)?;
    let is_round =
        *task.board.ground() == Ground::Plane && task.goals.iter().all(|&goal| goal == task.start);
    let mut trail = Trail::new(task);
    if !is_round || are_ruled_out(task) || !trail.push(task, Move::Right) {
        return count_after(task, &trail, job);
    }
    // Turning and mirroring map the walks onto each other: eight of them, or four straight ones.
    let mut bent = UBig::ZERO;
    while let Some(turned) = extended(task, &trail, Move::Down) {
        bent += count_after(task, &turned, job)?;
        trail.push(task, Move::Right);
    }
    Ok(bent * 8u8 + count_after(task, &trail, job)? * 4u8)
}

/// The number of walks that begin with `trail`.
pub(super) fn count_after(task: &Task, trail: &Trail, job: Job) -> Result<UBig> {
    Ok(count_within(task, trail, f64::INFINITY, job)?.expect("all work is within infinity"))
}

/// [`count_after`], or `None` if some part of it is expected to take more than `units`.
pub(super) fn count_within(
    task: &Task,
    trail: &Trail,
    units: f64,
    job: Job,
) -> Result<Option<UBig>> {
    if trail.end().taken == task.steps {
        return Ok(Some(task.is_complete(trail.end()).into()));
    }
    let mut total = UBig::ZERO;
    for opening in openings(task, trail) {
        let area = window::for_endings(task, &opening).map_or(0.0, |window| window.area());
        if area * Region::UNITS_A_CELL > units {
            return Ok(None);
        }
        let Some(region) = Region::for_endings(task, &opening, job)? else { continue };
        let quotes = Quotes::new(&region, job)?;
        if quotes.best().units > units {
            return Ok(None);
        }
        total += quotes.take(&region, job)?.total();
    }
    Ok(Some(total))
}
