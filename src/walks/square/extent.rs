//! The part of a board that valid walks can use.

use super::{
    distance_field::DistanceField,
    task::{BasicRule, Task},
};
use crate::{
    grid::{Cell, Ground, Map, Rect},
    limits::{Cost, Meter, Result},
    numbers::binomial_bits,
    walks::general::tables::Shape,
};

/// With more goals than this, one flood beats measuring to each of them.
const FEW_GOALS: usize = 8;
const LARGEST_OPTIONAL_FLOOD: f64 = (1 << 24) as f64;
const UNITS_A_MAPPED_CELL: f64 = 6.0;

pub(super) fn has_walls(task: &Task) -> bool {
    matches!(task.board.ground(), Ground::Map(_))
}

struct Flood {
    map: Map,
    distances: DistanceField,
}

impl Flood {
    fn new(rect: Rect, task: &Task, sources: &[Cell], meter: &Meter) -> Result<Flood> {
        let units = rect.area() * UNITS_A_MAPPED_CELL;
        Cost { units, bytes: rect.area() * (1.0 + DistanceField::BYTES_A_CELL) }.announce(meter)?;
        let map = rect.to_map(|cell| task.board.is_open(cell));
        let sources = sources.iter().filter_map(|&cell| map.index(cell));
        let passable = |index| !task.first_arrival || task.may_pass(map.cell(index));
        let distances = DistanceField::flood(&map, sources, passable, meter)?;
        Ok(Flood { map, distances })
    }
}

/// Bounds on where a task's walks go. They prune the methods, and size them beforehand.
pub(super) struct Extent {
    /// Holds every valid walk.
    pub(super) bounds: Rect,
    /// About how many cells the walks use.
    pub(super) cells: f64,
    /// The goals that distance and colour do not rule out.
    pub(super) goals: Vec<Cell>,
    /// At least the binary digits in the number of walks.
    pub(super) most_bits: f64,
    ends_anywhere: bool,
    from_goals: Option<Flood>,
}

impl Extent {
    /// What can be told without a look at the walls, in time linear in the goals.
    pub(super) fn by_distance(task: &Task) -> Extent {
        let spare = |goal: &Cell| task.start.spare_steps(*goal, task.steps);
        let goals = task.goals_in_reach();
        let (home, ends_anywhere) = (Rect::of(task.start), task.goals.is_empty());
        // A walk that strays a cell from the straight routes spends two of its spare steps.
        let around = |goal| Some(home.including(goal).widened(spare(&goal)? / 2));
        let unaimed = home.widened(if ends_anywhere { task.steps } else { 0 });
        let bounds = goals.iter().copied().filter_map(around).fold(unaimed, Rect::joined);
        // Far from any edge, the cells in reach are a diamond that fills half of its rectangle.
        let share = if bounds.fits(&task.board) { 0.5 } else { 1.0 };
        let bounds = bounds.clipped(&task.board);
        let cells = (bounds.area() * share).ceil();
        let most_bits = most_bits(task, &goals);
        Extent { bounds, cells, goals, most_bits, ends_anywhere, from_goals: None }
    }

    /// Takes time linear in the goals, and on a map in the cells within reach.
    pub(super) fn new(task: &Task, meter: &Meter) -> Result<Extent> {
        let mut extent = Extent::by_distance(task);
        let (bounds, ends_anywhere) = (extent.bounds, extent.ends_anywhere);
        if has_walls(task) {
            extent.shrink_to_reached(task, meter)?;
        }
        let is_crowded = extent.goals.len() > FEW_GOALS && bounds.area() <= LARGEST_OPTIONAL_FLOOD;
        if !ends_anywhere && (has_walls(task) || is_crowded) {
            extent.from_goals = Some(Flood::new(extent.bounds, task, &extent.goals, meter)?);
        }
        Ok(extent)
    }

    fn shrink_to_reached(&mut self, task: &Task, meter: &Meter) -> Result<()> {
        let Flood { map, distances } = Flood::new(self.bounds, task, &[task.start], meter)?;
        let is_reached = |index| distances.get(index).is_some_and(|steps| steps <= task.steps);
        (self.bounds, self.cells) = (Rect::of(task.start), 0.0);
        for index in (0..map.area()).filter(|&index| is_reached(index)) {
            self.bounds = self.bounds.including(map.cell(index));
            self.cells += 1.0;
        }
        self.goals.retain(|&goal| map.index(goal).is_some_and(is_reached));
        Ok(())
    }

    /// No valid walk ends in fewer steps after `cell`. `None` means that none visits it.
    #[inline]
    pub(super) fn fewest_steps_from(&self, cell: Cell) -> Option<u64> {
        match &self.from_goals {
            _ if self.ends_anywhere => Some(0),
            Some(flood) => flood.distances.get(flood.map.index(cell)?),
            None => self.goals.iter().map(|&goal| cell.distance(goal)).min(),
        }
    }

    /// About how large the general method's tables would be.
    pub(super) fn shape(&self, task: &Task) -> Shape {
        let states_a_cell = if task.rule == BasicRule::Free { 1.0 } else { 4.0 };
        let (states, visits) = (self.cells * states_a_cell, self.visits(task) * states_a_cell);
        Shape { steps: task.steps, states, visits, class: states / 2.0, most_bits: self.most_bits }
    }

    /// About how many pairs of a cell and a step number the walks use.
    fn visits(&self, task: &Task) -> f64 {
        let fewest = self.fewest_steps_from(task.start).unwrap_or(task.steps);
        let spare = task.steps.saturating_sub(fewest) as f64;
        // A cell is in use at every other step, once it is reached and until the goal is too far.
        let detour = (self.bounds.rows() + self.bounds.cols()) as f64;
        self.cells * (1.0 + (spare / 3.0).max(spare - detour) / 2.0)
    }
}

/// At least the binary digits that one step adds to a count.
pub(super) fn bits_a_step(rule: BasicRule) -> f64 {
    if rule == BasicRule::Free { 2.0 } else { 1.585 }
}

/// No board has more walks than the plane, where those to a goal are a product of two binomials.
fn most_bits(task: &Task, goals: &[Cell]) -> f64 {
    let to_anywhere = 2.0 + task.steps as f64 * bits_a_step(task.rule);
    let on_the_plane = |goal: &Cell| {
        let (rows, cols) =
            (goal.row().abs_diff(task.start.row()), goal.col().abs_diff(task.start.col()));
        let bits = |gain| binomial_bits(task.steps, (task.steps - gain) / 2);
        bits(rows + cols) + bits(rows.abs_diff(cols))
    };
    // There are fewer than 2^64 goals to add up.
    let to_goals = goals.iter().map(on_the_plane).reduce(f64::max);
    to_goals.map_or(to_anywhere, |bits| to_anywhere.min(bits + 64.0))
}
