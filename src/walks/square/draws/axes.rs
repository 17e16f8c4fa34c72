//! Free draws in a box, as a walk along a column shuffled into a walk along a row.

use dashu_int::{UBig, ops::UnsignedAbs};

use super::{
    attempts::{Attempts, WeightedSteps, layers},
    coins::Coins,
};
use crate::{
    grid::{Board, Cell, Move},
    limits::{Cost, Meter, Result},
    numbers::{Exact, Random, RoundedUp, Tally, Weight, binomial, product},
    walks::{
        general::tables::{Digraph, UNITS_A_LAYER},
        square::{extent::Extent, task::Task},
    },
};

/// The memory for each step of each [`Pair`]: its weights and its share.
const BYTES_A_STEP: f64 = 32.0;

/// Picks a goal and the number of vertical steps by weight, then the two walks and their shuffle.
pub(super) struct Axes {
    steps: u64,
    pairs: Vec<Pair>,
    shares: Vec<Share>,
    /// A lot of a share is 2 to this power.
    shift: u32,
}

/// The two walks to one goal, for one parity of the vertical steps.
struct Pair {
    vertical: Line,
    horizontal: Line,
}

/// The walks along one axis, as those in a box of one column.
struct Line {
    walks: WeightedSteps,
    /// That for `steps` is at `steps / 2`.
    weights: Vec<Weight>,
}

/// The lots that cover the walks of one pair with one number of vertical steps.
struct Share {
    pair: usize,
    vertical_steps: u64,
    lots: std::ops::Range<u64>,
}

impl Axes {
    pub(super) fn cost(task: &Task, extent: &Extent) -> Cost {
        let pairs = if task.goals.is_empty() { 2.0 } else { extent.goals.len() as f64 };
        let (cells, steps) =
            ((extent.bounds.rows() + extent.bounds.cols()) as f64, task.steps as f64);
        let a_step = cells / 2.0 * RoundedUp::FINE.units_a_sum(0.0) + 2.0 * UNITS_A_LAYER;
        let checkpoints = cells * task.steps.isqrt() as f64 * RoundedUp::FINE.bytes(0.0) / 2.0;
        let bytes = steps * BYTES_A_STEP + cells * Digraph::BYTES_A_NODE + checkpoints;
        Cost {
            units: pairs * (steps * a_step + cells * Digraph::UNITS_A_NODE),
            bytes: pairs * bytes,
        }
    }

    pub(super) fn new(
        rounding: RoundedUp,
        task: &Task,
        extent: &Extent,
        meter: &Meter,
    ) -> Result<Axes> {
        Self::cost(task, extent).announce(meter)?;
        let aimed = extent
            .goals
            .iter()
            .map(|&goal| (Some(goal), goal.row().abs_diff(task.start.row()) % 2));
        let unaimed =
            (0..=task.steps.min(1)).filter(|_| task.goals.is_empty()).map(|parity| (None, parity));
        let (mut pairs, mut weighed) = (Vec::new(), Vec::new());
        for (goal, parity) in aimed.chain(unaimed) {
            let pair = Pair::new(rounding, task, goal, parity, meter)?;
            let mut shuffles = rounding.one();
            for vertical in 0..=task.steps {
                meter.spend(40)?;
                if vertical % 2 == parity {
                    let [a, b] = pair.weights(vertical, task.steps);
                    weighed.push((
                        pairs.len(),
                        vertical,
                        rounding.times(shuffles, rounding.times(a, b)),
                    ));
                }
                shuffles = rounding.scaled(shuffles, (task.steps - vertical).max(1), vertical + 1);
            }
            pairs.push(pair);
        }
        let shift = weighed.iter().map(|(_, _, weight)| weight.shift()).max().unwrap_or(0);
        // A share has at most 2^31 lots, and memory holds fewer than 2^33 shares.
        let shares = weighed.into_iter().scan(0, |end, (pair, vertical_steps, weight)| {
            let start = std::mem::replace(end, *end + weight.lots(shift));
            Some(Share { pair, vertical_steps, lots: start..*end })
        });
        Ok(Axes { steps: task.steps, pairs, shares: shares.collect(), shift })
    }
}

impl Attempts for Axes {
    fn attempt(&mut self, random: &mut Random, meter: &Meter) -> Result<Option<Vec<Move>>> {
        let lot = random.below(self.shares[self.shares.len() - 1].lots.end);
        let share = &self.shares[self.shares.partition_point(|share| share.lots.end <= lot)];
        let (pair, steps, vertical) =
            (&mut self.pairs[share.pair], self.steps, share.vertical_steps);
        // The share was rounded up, so keep only the part of it that the exact product fills.
        let [a, b] = pair.weights(vertical, steps).map(Weight::to_whole);
        let shuffles = binomial(Exact, steps, vertical, meter)?.unsigned_abs();
        let filled = product(&shuffles, &product(&a, &b, meter)?, meter)?;
        if random.below_big(&(UBig::from(share.lots.end - share.lots.start) << self.shift as usize))
            >= filled
        {
            return Ok(None);
        }
        let down = pair.vertical.walks.attempt_of(vertical, random, meter)?;
        let across = pair.horizontal.walks.attempt_of(steps - vertical, random, meter)?;
        let Some((down, across)) = down.zip(across) else { return Ok(None) };
        let turned = |step| if step == Move::Down { Move::Right } else { Move::Left };
        let (mut down, mut across) = (down.into_iter(), across.into_iter().map(turned));
        let shuffle = Coins::toss(steps, vertical, random, meter)?;
        Ok((0..steps)
            .map(|place| if shuffle.is_heads(place) { down.next() } else { across.next() })
            .collect())
    }
}

impl Pair {
    fn new(
        rounding: RoundedUp,
        task: &Task,
        goal: Option<Cell>,
        parity: u64,
        meter: &Meter,
    ) -> Result<Pair> {
        let size = task.board.size().expect("the board is a box");
        let line = |side, along: fn(Cell) -> i64, steps: u64| -> Result<Line> {
            let (board, place) = (Board::open(side, 1)?, |cell| Cell::new(along(cell), 0));
            let (start, goals) = (place(task.start), Vec::from_iter(goal.map(place)));
            let line = Task { board, start, goals, steps, first_arrival: false, ..*task };
            let (extent, mut weights) = (Extent::new(&line, meter)?, Vec::new());
            let note = |left: u64, &weight: &Weight| {
                weights.extend((left % 2 == steps % 2).then_some(weight))
            };
            let walks = layers(rounding, &line, &extent, note, meter)?;
            Ok(Line { walks, weights })
        };
        Ok(Pair {
            vertical: line(size.rows(), Cell::row, task.steps - (task.steps - parity) % 2)?,
            horizontal: line(size.cols(), Cell::col, task.steps - parity)?,
        })
    }

    fn weights(&self, vertical: u64, steps: u64) -> [Weight; 2] {
        let horizontal = steps - vertical;
        [
            self.vertical.weights[vertical as usize / 2],
            self.horizontal.weights[horizontal as usize / 2],
        ]
    }
}
