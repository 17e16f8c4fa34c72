//! Splits a count by the first moves, so that each part is a question about paths in a [`Region`].

use dashu_int::UBig;

use super::{
    method::{Method, Numbering},
    region::Region,
    window,
};
use crate::{
    grid::{Ground, Move},
    limits::{Meter, Result},
    notation::Walk,
    numbers::Modulus,
    walks::general::draws::Numbered,
    walks::square::{task::Task, trail::Trail},
};

/// Past both the widest frontier and the longest detours.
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
/// On wide open ground only enumeration applies to a walk with this many steps to spare.
fn refuse_the_hopeless(task: &Task, meter: &Meter) -> Result<()> {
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

/// The number of walks, or under a modulus a number that is congruent to it.
pub(crate) fn count(task: &Task, modulus: Option<Modulus>, meter: &Meter) -> Result<UBig> {
    refuse_the_hopeless(task, meter)?;
    let is_round =
        *task.board.ground() == Ground::Plane && task.goals.iter().all(|&goal| goal == task.start);
    let mut trail = Trail::new(task);
    if !is_round || are_ruled_out(task) || !trail.push(task, Move::Right) {
        return count_after(task, &trail, modulus, meter);
    }
    // Turning and mirroring map the walks onto each other: eight of them, or four straight ones.
    let mut bent = UBig::ZERO;
    while let Some(turned) = extended(task, &trail, Move::Down) {
        bent += count_after(task, &turned, modulus, meter)?;
        trail.push(task, Move::Right);
    }
    Ok(bent * 8u8 + count_after(task, &trail, modulus, meter)? * 4u8)
}

/// The number of walks that begin with `trail`.
pub(super) fn count_after(
    task: &Task,
    trail: &Trail,
    modulus: Option<Modulus>,
    meter: &Meter,
) -> Result<UBig> {
    if trail.end().taken == task.steps {
        return Ok(task.is_complete(trail.end()).into());
    }
    let mut total = UBig::ZERO;
    for opening in openings(task, trail) {
        let Some(region) = Region::for_endings(task, &opening, meter)? else { continue };
        total += Method::run(&region, meter, |method| method.count(&region, modulus, meter))?;
    }
    Ok(total)
}

/// The walks that begin with one opening.
struct NumberedOpening {
    opening: Vec<Move>,
    region: Region,
    endings: Numbering,
}

impl Numbered for NumberedOpening {
    fn total(&self) -> UBig {
        self.endings.total()
    }

    fn walks(&self, numbers: Vec<UBig>, meter: &Meter) -> Result<Vec<Walk>> {
        let endings = self.endings.paths(&self.region, numbers, meter)?;
        Ok(endings
            .iter()
            .map(|ending| self.opening.iter().chain(ending).copied().collect())
            .collect())
    }
}

/// All the walks, which must have one or more steps.
pub(super) fn numbered(task: &Task, meter: &Meter) -> Result<Vec<Box<dyn Numbered>>> {
    refuse_the_hopeless(task, meter)?;
    let mut parts: Vec<Box<dyn Numbered>> = Vec::new();
    for opening in openings(task, &Trail::new(task)) {
        let Some(region) = Region::for_endings(task, &opening, meter)? else { continue };
        let endings = Method::run(&region, meter, |method| method.number(&region, meter))?;
        parts.push(Box::new(NumberedOpening {
            opening: opening.moves().to_vec(),
            region,
            endings,
        }));
    }
    Ok(parts)
}
