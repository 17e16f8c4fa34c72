//! The beginning of the least walk with no U-turn, at a cost that is free of its length.
//!
//! A move is taken to fit if the fewest steps after it are not too many. Every move of a valid walk
//! passes that test. So if the least such moves can be finished, they begin the least walk. They nearly
//! always can, since spare steps are spent as early as they can be.

use std::collections::VecDeque;

use super::walker::{EmptyBands, Feasibility, Stepper, least};
use crate::{
    grid::{Cell, Jump, Move, Rect},
    limits::{Lease, Meter, Result},
    notation::Walk,
    walks::{
        ground::{Graph, facts},
        method::{Endings, Position},
        rules::{Demands, Rules},
    },
};

const NEVER: u64 = u64::MAX / 2;
/// Farther than this from a target's row or column, the bound on open ground only follows distance.
const CLEARANCE: i64 = 3;
/// Two spare steps need room for a detour, so on a map this many last steps are left to an exact method.
const ENDING: u64 = 24;
const UNITS_A_HEADING: u64 = 12;

/// The least moves that fit, up to the last waypoint, and on a map on to the last few steps.
/// `plain` is `rules` without their waypoints. `None` proves nothing.
pub(crate) fn beginning(rules: &Rules, plain: &Rules, meter: &Meter) -> Result<Option<Walk>> {
    let graph = rules.ask_for(Demands::WALLS).then(|| Graph::new(plain, meter)).transpose()?;
    let bound = |targets, onward| LegBound::new(plain, graph.as_ref(), targets, onward, meter);
    let mut legs = vec![bound(facts::ends_in_reach(rules).collect(), [0; 4])?];
    let skipped = usize::from(rules.waypoints.first() == Some(&rules.start()));
    for (nth, &waypoint) in rules.waypoints[skipped..].iter().rev().enumerate() {
        // The last waypoint may also be the end, but one visit does not count for two waypoints.
        let fewest = if nth == 0 { LegBound::fewest } else { LegBound::fewest_after_a_step };
        legs.push(bound(vec![waypoint], Move::ALL.map(|last| fewest(&legs[nth], waypoint, last)))?);
    }
    legs[0].ending = Some(ENDING);
    let mut walk = Walk::default().with_start(Some(rules.start()));
    let mut at = Stepper::origin(plain, rules.start(), rules.steps());
    for leg in legs[usize::from(graph.is_none())..].iter_mut().rev() {
        let Some(longer) = least::finish(leg, walk, at, meter)? else { return Ok(None) };
        let rest = plain.after(&longer);
        let end = Stepper::origin(&rest, rest.start(), rest.steps());
        if !leg.has_arrived(end) || end.left == at.left && leg.ending.is_none() {
            return Ok(None);
        }
        (walk, at) = (longer, end);
    }
    Ok(Some(walk))
}

/// Bounds the steps that are left, for a walk on its way to some targets.
struct LegBound<'a> {
    stepper: Stepper,
    /// Sorted. With none, every cell is one.
    targets: Vec<Cell>,
    /// The fewest steps that are left on a target, by the move onto it.
    onward: [u64; 4],
    /// If it is the last leg, the steps that it leaves.
    ending: Option<u64>,
    ground: LegGround<'a>,
}

enum LegGround<'a> {
    Open(EmptyBands),
    /// The fewest steps that are left on each site, by the move onto it.
    Map {
        graph: &'a Graph,
        fewest: Vec<[u64; 4]>,
        _memory: Lease,
    },
}

impl<'a> LegBound<'a> {
    fn new(
        rules: &Rules,
        graph: Option<&'a Graph>,
        targets: Vec<Cell>,
        onward: [u64; 4],
        meter: &Meter,
    ) -> Result<Self> {
        let ground = match graph {
            Some(graph) => flood(graph, &targets, onward, meter)?,
            None => LegGround::Open(EmptyBands::between(rules, &targets, CLEARANCE)),
        };
        Ok(LegBound { stepper: Stepper::new(rules), targets, onward, ending: None, ground })
    }

    /// No walk that came to `cell` by `last` ends in fewer steps.
    fn fewest(&self, cell: Cell, last: Move) -> u64 {
        if self.targets.is_empty() || self.targets.binary_search(&cell).is_ok() {
            return self.onward[last.index()];
        } else if let LegGround::Map { graph, fewest, .. } = &self.ground {
            return graph.site(cell).map_or(NEVER, |site| fewest[site][last.index()]);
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
        last.without_u_turn()
            .map(|step| 1 + self.fewest(cell.step(step), step))
            .fold(NEVER, u64::min)
    }
}

/// A breadth-first search back from the `targets`, over pairs of a site and the move onto it.
fn flood<'a>(
    graph: &'a Graph,
    targets: &[Cell],
    onward: [u64; 4],
    meter: &Meter,
) -> Result<LegGround<'a>> {
    let _memory = meter.keep(graph.area() as f64 * size_of::<[u64; 4]>() as f64)?;
    let (mut fewest, mut queue) = (vec![[NEVER; 4]; graph.area()], VecDeque::new());
    for site in graph.sites_of(targets) {
        fewest[site] = onward;
        queue.extend(Move::ALL.map(|last| (site, last)));
    }
    while let Some((site, step)) = queue.pop_front() {
        meter.spend(UNITS_A_HEADING)?;
        let steps = fewest[site][step.index()] + 1;
        let from = graph.toward(site, step.opposite().index() as u8);
        let Some(from) = from.filter(|&from| graph.may_pass(from)) else { continue };
        for last in step.without_u_turn() {
            if steps < fewest[from][last.index()] {
                fewest[from][last.index()] = steps;
                queue.push_back((from, last));
            }
        }
    }
    Ok(LegGround::Map { graph, fewest, _memory })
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

impl Endings for LegBound<'_> {
    fn choices(&self, _: Position) -> usize {
        self.stepper.choices()
    }

    fn step(&mut self, from: Position, choice: usize) -> Option<(Jump, Position)> {
        self.stepper.step(from, choice)
    }

    fn fits(&mut self, at: Position, _: &Meter) -> Result<bool> {
        Ok(Stepper::last_move(at).is_none_or(|last| self.fewest(at.cell, last) <= at.left))
    }
}

impl Feasibility for LegBound<'_> {
    fn distance(&mut self, _: Position, _: &Meter) -> Result<u64> {
        Ok(0)
    }

    fn steady_from(&self) -> u64 {
        self.ending.unwrap_or(0)
    }

    fn clear_laps(&self, lap: Rect, drift: Cell) -> u64 {
        if let LegGround::Open(bands) = &self.ground { bands.clear_laps(lap, drift) } else { 0 }
    }

    fn has_arrived(&self, at: Position) -> bool {
        self.ending.map_or(self.targets == [at.cell], |ending| at.left <= ending)
    }
}
