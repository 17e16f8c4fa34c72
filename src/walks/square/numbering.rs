//! Listing and numbering walks in order, under any rule, given a way to count a trail's endings.

use dashu_int::UBig;

use super::{task::Task, trail::Trail};
use crate::{
    grid::Move,
    limits::{Meter, Result},
    notation::Walk,
    walks::stream::Source,
};

const UNITS_A_STEP: u64 = 20;

/// Knows the ways in which a trail can go on to a valid walk.
///
/// It is asked only about trails with steps left. Callers go down from the start a step at a time,
/// and a [`Listing`] then moves up and down near the deep end.
pub(crate) trait Endings: Send {
    /// The number of valid walks that begin with `trail`.
    fn count(&mut self, trail: &Trail, meter: &Meter) -> Result<UBig>;

    /// False only if no valid walk begins with `trail`. It spares a listing its dead ends.
    fn may_exist(&mut self, trail: &Trail, meter: &Meter) -> Result<bool>;
}

fn count_from(
    task: &Task,
    endings: &mut impl Endings,
    trail: &Trail,
    meter: &Meter,
) -> Result<UBig> {
    if trail.end().taken == task.steps {
        Ok(task.is_complete(trail.end()).into())
    } else {
        endings.count(trail, meter)
    }
}

/// The number of valid walks that come before `walk`, which must be valid itself.
pub(crate) fn number_of(
    task: &Task,
    endings: &mut impl Endings,
    walk: &Walk,
    meter: &Meter,
) -> Result<UBig> {
    meter.hold(walk.steps() as f64)?;
    let mut trail = Trail::new(task);
    let mut before = UBig::ZERO;
    for taken in walk.moves() {
        meter.spend(UNITS_A_STEP)?;
        for lesser in task.order.moves().into_iter().take_while(|&step| step != taken) {
            if trail.push(task, lesser) {
                before += count_from(task, endings, &trail, meter)?;
                trail.pop();
            }
        }
        trail.push(task, taken);
    }
    Ok(before)
}

/// Walk `number` in the list, from 0, or `None` if the list is not that long.
pub(crate) fn trail_at(
    task: &Task,
    endings: &mut impl Endings,
    mut number: UBig,
    meter: &Meter,
) -> Result<Option<Trail>> {
    meter.hold(task.steps as f64)?;
    let mut trail = Trail::new(task);
    'descend: while trail.end().taken < task.steps {
        meter.spend(UNITS_A_STEP)?;
        for step in task.order.moves() {
            if trail.push(task, step) {
                let walks = count_from(task, endings, &trail, meter)?;
                if number < walks {
                    continue 'descend;
                }
                number -= walks;
                trail.pop();
            }
        }
        return Ok(None);
    }
    Ok((number.is_zero() && task.is_complete(trail.end())).then_some(trail))
}

/// The valid walks in order, by depth-first search. It holds one walk at a time.
pub(crate) struct Listing<E> {
    task: Task,
    endings: E,
    /// `None` once the list has ended.
    trail: Option<Trail>,
    /// Whether the walks that begin with the trail have all been given.
    spent: bool,
}

impl<E: Endings> Listing<E> {
    /// Starts at walk number `skip`. Counts nothing if that is 0.
    pub(crate) fn new(task: &Task, mut endings: E, skip: &UBig, meter: &Meter) -> Result<Self> {
        meter.hold(2.0 * task.steps as f64)?;
        let trail = if skip.is_zero() {
            Some(Trail::new(task))
        } else {
            trail_at(task, &mut endings, skip.clone(), meter)?
        };
        Ok(Listing { task: task.clone(), endings, trail, spent: false })
    }
}

impl<E: Endings> Source<Walk> for Listing<E> {
    fn next(&mut self, meter: &Meter) -> Result<Option<Walk>> {
        let task = &self.task;
        while let Some(trail) = &mut self.trail {
            meter.spend(UNITS_A_STEP)?;
            let mut tried: Option<Move> = None;
            if self.spent {
                tried = trail.pop();
                if tried.is_none() {
                    break;
                }
            } else if trail.end().taken == task.steps {
                self.spent = true;
                if task.is_complete(trail.end()) {
                    meter.spend(task.steps)?;
                    return Ok(Some(trail.to_walk()));
                }
                continue;
            } else if !self.endings.may_exist(trail, meter)? {
                self.spent = true;
                continue;
            }
            let moves = task.order.moves();
            let untried =
                moves.iter().position(|&step| Some(step) == tried).map_or(0, |place| place + 1);
            self.spent = !moves[untried..].iter().any(|&step| trail.push(task, step));
        }
        self.trail = None;
        Ok(None)
    }
}
