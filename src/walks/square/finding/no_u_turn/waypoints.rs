//! The least walk with no U-turn through waypoints, at a cost that is free of its length.
//!
//! Up to the last waypoint, a move is taken to fit if the fewest steps after it are not too many.
//! Every move of a valid walk passes that test. So if the least such moves come to a valid walk, it is
//! the least. They nearly always do, since spare steps are spent as early as they can be.

use std::collections::VecDeque;

use crate::{
    grid::{Cell, Ground, Map, Move},
    limits::{Meter, Result},
    notation::Walk,
    walks::square::{
        finding::{
            bands::EmptyBands,
            feasibility::{Feasibility, Origin},
            least,
        },
        task::{BasicRule, Position, Task},
    },
};

const NEVER: u64 = u64::MAX / 2;
const UNITS_A_CELL: u64 = 40;
/// Farther than this from a target's row or column, the bound on open ground only follows distance.
const CLEARANCE: i64 = 3;

/// `None` proves nothing. `task` must have no U-turns and no first arrival, and there must be `waypoints`.
pub(crate) fn through(task: &Task, waypoints: &[Cell], meter: &Meter) -> Result<Option<Walk>> {
    let goals = task.goals_in_reach();
    if goals.is_empty() != task.goals.is_empty() {
        return Ok(None);
    }
    let map = match task.board.ground() {
        Ground::Map(_) => {
            Some(task.window(task.steps, 32.0 * (waypoints.len() + 1) as f64, meter)?)
        }
        Ground::Plane | Ground::Box(_) => None,
    };
    let waypoints = &waypoints[usize::from(waypoints[0] == task.start)..];
    let mut legs = vec![Leg::new(goals.clone(), [0; 4], map.clone(), meter)?];
    for (nth, &waypoint) in waypoints.iter().rev().enumerate() {
        let later = &legs[nth];
        // The last waypoint may also be the end, but one visit does not count for two waypoints.
        let after = |last| {
            if nth == 0 {
                later.fewest(waypoint, last)
            } else {
                later.fewest_after_a_step(waypoint, last)
            }
        };
        legs.push(Leg::new(vec![waypoint], Move::ALL.map(after), map.clone(), meter)?);
    }
    let (mut walk, mut at) = (Walk::default(), task.origin());
    for leg in legs[1..].iter_mut().rev() {
        let Some(longer) = least::finish(task, leg, walk, at, meter)? else { return Ok(None) };
        let last = longer.jump_at(longer.steps().saturating_sub(1)).and_then(|jump| jump.as_move());
        let end = Position { cell: longer.end(task.start), last, taken: longer.steps() };
        if !leg.has_arrived(end) || end.taken == at.taken {
            return Ok(None);
        }
        (walk, at) = (longer, end);
    }
    if at.taken == task.steps {
        return Ok(task.may_end(at.cell).then_some(walk));
    }
    let rest = &Task { start: at.cell, steps: task.steps - at.taken, ..task.clone() };
    let exact = &mut *super::feasibility(rest, &goals, Origin::Start, meter)?;
    least::finish(rest, exact, walk, Position { taken: 0, ..at }, meter)
}

/// Bounds the steps that are left, for a walk on its way to some targets.
struct Leg {
    /// Sorted. With none, every cell is one.
    targets: Vec<Cell>,
    /// The fewest steps that are left on a target, by the move onto it.
    onward: [u64; 4],
    /// On a map, the same for every cell.
    table: Option<(Map, Vec<[u64; 4]>)>,
    bands: EmptyBands,
}

impl Leg {
    fn new(targets: Vec<Cell>, onward: [u64; 4], map: Option<Map>, meter: &Meter) -> Result<Leg> {
        let bands =
            if map.is_some() { EmptyBands::None } else { EmptyBands::between(&targets, CLEARANCE) };
        let flood = |map: Map| flood(&map, &targets, onward, meter).map(|fewest| (map, fewest));
        let table = map.filter(|_| !targets.is_empty()).map(flood).transpose()?;
        Ok(Leg { targets, onward, table, bands })
    }

    /// No walk that came to `cell` by `last` ends in fewer steps.
    fn fewest(&self, cell: Cell, last: Move) -> u64 {
        if self.targets.is_empty() || self.targets.binary_search(&cell).is_ok() {
            return self.onward[last.index()];
        } else if let Some((map, fewest)) = &self.table {
            return map.index(cell).map_or(NEVER, |index| fewest[index][last.index()]);
        }
        let arrivals = self
            .targets
            .iter()
            .flat_map(|&target| Move::ALL.map(|step| (target.step(step.opposite()), step)));
        arrivals
            .map(|(before, step)| {
                on_the_plane(cell, last, before, step) + 1 + self.onward[step.index()]
            })
            .fold(NEVER, u64::min)
    }

    fn fewest_after_a_step(&self, cell: Cell, last: Move) -> u64 {
        let steps =
            Move::ALL.into_iter().filter(|&step| BasicRule::NoUTurn.allows_turn(Some(last), step));
        steps.map(|step| 1 + self.fewest(cell.step(step), step)).fold(NEVER, u64::min)
    }
}

/// The fewest steps between two cells of the plane, for a walk that came by `last` and goes on by `next`.
fn on_the_plane(from: Cell, last: Move, to: Cell, next: Move) -> u64 {
    let (barred_first, barred_last) = (last.opposite(), next.opposite());
    let needs = |step: Move| from.progress(step, to).max(0);
    let needed = || Move::ALL.into_iter().filter(|&step| needs(step) > 0);
    // A shortest route may begin and end with any moves that it needs, and with the same if it has two, or just that one.
    let has_both = |first, last| first != last || needs(first) > 1 || from.distance(to) == 1;
    let is_direct = needed().any(|first| {
        first != barred_first && needed().any(|last| last != barred_last && has_both(first, last))
    });
    match from.distance(to) {
        0 => 4 * u64::from(next == barred_first),
        distance => distance + 2 * u64::from(!is_direct),
    }
}

/// A breadth-first search backward from the targets, each of whose moves joins in at its own length.
fn flood(map: &Map, targets: &[Cell], onward: [u64; 4], meter: &Meter) -> Result<Vec<[u64; 4]>> {
    let mut fewest = vec![[NEVER; 4]; map.area()];
    let targets = Vec::from_iter(targets.iter().filter_map(|&target| map.index(target)));
    // This keeps the search off them, since a walk that is on a target has arrived.
    targets.iter().for_each(|&target| fewest[target] = [0; 4]);
    let mut seeds = Vec::from_iter(
        targets
            .iter()
            .flat_map(|&target| Move::ALL.map(|last| (onward[last.index()], target, last))),
    );
    seeds.sort_unstable_by_key(|&(steps, ..)| std::cmp::Reverse(steps));
    let mut queue = VecDeque::<(u64, usize, Move)>::new();
    while let Some((steps, index, last)) = seeds
        .pop_if(|seed| seed.0 <= queue.front().map_or(NEVER - 1, |next| next.0))
        .or_else(|| queue.pop_front())
    {
        meter.spend(UNITS_A_CELL / 4)?;
        if !map.exits(index).contains(last.opposite()) {
            continue;
        }
        let before = map.follow(index, last.opposite());
        for earlier in Move::ALL
            .into_iter()
            .filter(|&earlier| BasicRule::NoUTurn.allows_turn(Some(earlier), last))
        {
            if fewest[before][earlier.index()] == NEVER {
                fewest[before][earlier.index()] = steps + 1;
                queue.push_back((steps + 1, before, earlier));
            }
        }
    }
    Ok(fewest)
}

impl Feasibility for Leg {
    fn fits(&mut self, task: &Task, at: Position, _: &Meter) -> Result<bool> {
        Ok(at.last.is_none_or(|last| self.fewest(at.cell, last) <= task.steps - at.taken))
    }

    fn distance(&mut self, _: Cell, _: &Meter) -> Result<u64> {
        Ok(0)
    }

    fn steady_from(&self) -> u64 {
        0
    }

    fn bands(&self) -> &EmptyBands {
        &self.bands
    }

    fn has_arrived(&self, at: Position) -> bool {
        self.targets == [at.cell]
    }
}
