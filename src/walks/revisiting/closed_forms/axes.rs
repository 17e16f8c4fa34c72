//! Free draws in a box, as a walk along a column shuffled into a walk along a row.

use dashu_int::{UBig, ops::UnsignedAbs};

use super::{
    attempts::{self, Attempts},
    coins::Coins,
    extent::Extent,
};
use crate::{
    grid::{Board, Cell, Jump, Move},
    limits::{Cost, Meter, Result},
    numbers::{Exact, Random, RoundedUp, Tally, Weight, binomial, product},
    walks::{
        method::{Bid, Method, Offer, Walks},
        revisiting::states::{Digraph, States, UNITS_A_LAYER, WeightedLayers},
        rules::{Demands, Rules},
    },
};

/// The memory for each step of each [`Pair`]: its weights and its share.
const BYTES_A_STEP: f64 = 32.0;

pub(crate) struct AxisDraws;

impl Method for AxisDraws {
    fn sample<'a>(&self, rules: &'a Rules, seed: u64) -> Offer<'a, Walks> {
        let extent = Extent::of(rules);
        let cost = Axes::cost(&extent).and(attempts::cost_of_a_walk(rules));
        let draws = move |meter: &Meter| {
            cost.announce(meter)?;
            attempts::draws(
                Axes::new(RoundedUp::FINE, rules, &extent, meter)?,
                rules,
                Random::new(seed),
                meter,
            )
        };
        rules.board.size().map(|_| Bid::attempt(cost, draws))
    }
}

/// Picks a goal and the number of vertical steps by weight, then the two walks and their shuffle.
struct Axes {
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
    walks: WeightedLayers,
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
    fn cost(extent: &Extent) -> Cost {
        let pairs = if extent.goals.is_empty() { 2.0 } else { extent.goals.len() as f64 };
        let (cells, steps) =
            ((extent.bounds.rows() + extent.bounds.cols()) as f64, extent.steps as f64);
        let a_step = cells / 2.0 * RoundedUp::FINE.units_a_sum(0.0) + 2.0 * UNITS_A_LAYER;
        let checkpoints = cells * extent.steps.isqrt() as f64 * RoundedUp::FINE.bytes(0.0) / 2.0;
        let bytes = steps * BYTES_A_STEP + cells * Digraph::BYTES_A_NODE + checkpoints;
        Cost {
            units: pairs * (steps * a_step + cells * Digraph::UNITS_A_NODE),
            bytes: pairs * bytes,
        }
    }

    fn new(rounding: RoundedUp, rules: &Rules, extent: &Extent, meter: &Meter) -> Result<Axes> {
        let aimed = extent
            .goals
            .iter()
            .map(|&goal| (Some(goal), goal.row().abs_diff(extent.start.row()) % 2));
        let unaimed = (0..=extent.steps.min(1))
            .filter(|_| extent.goals.is_empty())
            .map(|parity| (None, parity));
        let (mut pairs, mut weighed) = (Vec::new(), Vec::new());
        for (goal, parity) in aimed.chain(unaimed) {
            let pair = Pair::new(rounding, rules, goal, parity, meter)?;
            let mut shuffles = rounding.one();
            for vertical in 0..=extent.steps {
                meter.spend(40)?;
                if vertical % 2 == parity {
                    let [a, b] = pair.weights(vertical, extent.steps);
                    weighed.push((
                        pairs.len(),
                        vertical,
                        rounding.times(shuffles, rounding.times(a, b)),
                    ));
                }
                shuffles =
                    rounding.scaled(shuffles, (extent.steps - vertical).max(1), vertical + 1);
            }
            pairs.push(pair);
        }
        let shift = weighed.iter().map(|(_, _, weight)| weight.shift()).max().unwrap_or(0);
        // A share has at most 2^31 lots, and memory holds fewer than 2^33 shares.
        let shares = weighed.into_iter().scan(0, |end, (pair, vertical_steps, weight)| {
            let start = std::mem::replace(end, *end + weight.lots(shift));
            Some(Share { pair, vertical_steps, lots: start..*end })
        });
        Ok(Axes { steps: extent.steps, pairs, shares: shares.collect(), shift })
    }
}

impl Attempts for Axes {
    fn attempt(&mut self, random: &mut Random, meter: &Meter) -> Result<Option<Vec<Move>>> {
        let lots = self.shares.last().map_or(0, |share| share.lots.end);
        if lots == 0 {
            return Ok(None);
        }
        let lot = random.below(lots);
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
        let down = pair.vertical.walks.attempt(0, vertical, random, meter)?;
        let across = pair.horizontal.walks.attempt(0, steps - vertical, random, meter)?;
        let Some((down, across)) = down.zip(across) else { return Ok(None) };
        let read_as = |ways: [Move; 2]| move |jump: Jump| ways[usize::from(jump.rows() > 0)];
        let mut down = down.into_iter().map(read_as([Move::Up, Move::Down]));
        let mut across = across.into_iter().map(read_as([Move::Left, Move::Right]));
        let shuffle = Coins::toss(steps, vertical, random, meter)?;
        Ok((0..steps)
            .map(|place| if shuffle.is_heads(place) { down.next() } else { across.next() })
            .collect())
    }

    fn minds_edges(&self) -> bool {
        true
    }
}

impl Pair {
    fn new(
        rounding: RoundedUp,
        rules: &Rules,
        goal: Option<Cell>,
        parity: u64,
        meter: &Meter,
    ) -> Result<Pair> {
        let (size, whole) = (rules.board.size().expect("the board is a box"), rules.steps());
        let line = |side, along: fn(Cell) -> i64, steps: u64| -> Result<Line> {
            let (board, place) = (Board::open(side, 1)?, |cell| Cell::new(along(cell), 0));
            let (starts, goals) =
                ([place(rules.start())].into(), goal.map(place).into_iter().collect());
            let line = Rules {
                board,
                starts,
                goals,
                lengths: steps.into(),
                ..rules.keeping(Demands::empty())
            };
            let mut weights = Vec::new();
            let note = |left: u64, &weight: &Weight| {
                weights.extend((left % 2 == steps % 2).then_some(weight))
            };
            let walks = WeightedLayers::new(rounding, States::explore(&line, meter)?, note, meter)?;
            Ok(Line { walks, weights })
        };
        Ok(Pair {
            vertical: line(size.rows(), Cell::row, whole - (whole - parity) % 2)?,
            horizontal: line(size.cols(), Cell::col, whole - parity)?,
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

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;
    use crate::{Query, Rule};

    /// Short walks never fill the real weights, so only coarse ones show that rounding adds no bias.
    const COARSE: RoundedUp = RoundedUp(3);

    /// Fails unless `draws` give each of the query's walks, and nothing else, equally often.
    fn assert_uniform(query: &Query, draws: impl Fn(&Rules, &Meter) -> Result<Walks>) {
        let meter = &Meter::unlimited();
        let walks = query.list().unwrap().map(|walk| (walk.unwrap().moves().collect(), 0.0));
        let mut seen: HashMap<Vec<Move>, f64> = walks.collect();
        let (mut draws, each, kinds) =
            (draws(&query.rules().unwrap(), meter).unwrap(), 200, seen.len() as f64);
        for _ in 0..seen.len() * each {
            let moves = Vec::from_iter(draws.next(meter).unwrap().unwrap().moves());
            *seen.get_mut(&moves).expect("the walk is valid") += 1.0;
        }
        let chi_square: f64 =
            seen.values().map(|times| (times - each as f64).powi(2) / each as f64).sum();
        assert!(
            kinds > 50.0 && (chi_square - kinds).abs() < 4.0 * (2.0 * kinds).sqrt(),
            "{chi_square} for {kinds}"
        );
    }

    #[test]
    fn coarse_layers_are_uniform() {
        let board = Board::from_fn(3, 4, |row, col| (row, col) != (1, 1)).unwrap();
        for (rule, steps) in [(Rule::Free, 9), (Rule::NoUTurn, 21)] {
            assert_uniform(
                &Query::new(&board, (0, 0), steps).to((2, 3)).rule(rule),
                |rules, meter| {
                    WeightedLayers::new(COARSE, States::explore(rules, meter)?, |_, _| (), meter)?
                        .draws(Random::new(1), meter)
                },
            );
        }
    }

    #[test]
    fn coarse_axes_are_uniform() {
        let board = Board::open(3, 4).unwrap();
        let (free, aimed) = (Query::new(&board, (0, 1), 5), Query::new(&board, (0, 0), 7));
        for query in [free, aimed.to((2, 3)).to((0, 1))] {
            assert_uniform(&query, |rules, meter| {
                let axes = Axes::new(COARSE, rules, &Extent::of(rules), meter)?;
                Ok(attempts::draws(axes, rules, Random::new(1), meter)?.unwrap())
            });
        }
    }
}
