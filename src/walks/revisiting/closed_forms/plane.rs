//! Draws on the plane.

use dashu_int::{UBig, ops::UnsignedAbs};

use super::{
    attempts::{self, Attempts},
    coins::Coins,
    extent::Extent,
    images::{Offset, forward_steps},
    reflection::on_the_plane,
};
use crate::{
    grid::{Move, Rect},
    limits::{Cost, Meter, Result, bit_length},
    numbers::{Exact, Random, binomial_cost},
    walks::{
        method::{Bid, Method, Offer, Walks},
        rules::{Rule, Rules},
    },
};

const UNITS_A_STEP: u64 = 4;
const STEPS_A_BATCH: u64 = 1 << 20;

/// Serves the plane, and a box whose edges most walks stay clear of.
pub(crate) struct PlaneDraws;

impl Method for PlaneDraws {
    fn sample<'a>(&self, rules: &'a Rules, seed: u64) -> Offer<'a, Walks> {
        let (extent, cost) = (Extent::of(rules), attempts::cost_of_a_walk(rules));
        let is_clear = |&cell| Rect::of(cell).widened(2 * rules.steps().isqrt()).fits(&rules.board);
        let suits =
            extent.size.is_none() || is_clear(&extent.start) && extent.goals.iter().all(is_clear);
        let draws = move |meter: &Meter| {
            cost.announce(meter)?;
            let mut random = Random::new(seed);
            attempts::draws(
                Plane::new(rules.rule, &extent, &mut random, meter)?,
                rules,
                random,
                meter,
            )
        };
        suits.then(|| Bid::attempt(cost, draws).last())
    }
}

/// Draws as if there were no edges, and any goal could be passed.
struct Plane {
    rule: Rule,
    is_boxed_in: bool,
    steps: u64,
    /// `None` if a walk may end anywhere.
    bridges: Option<Bridges>,
}

impl Plane {
    fn new(rule: Rule, extent: &Extent, random: &mut Random, meter: &Meter) -> Result<Plane> {
        let goals: Vec<Offset> =
            extent.goals.iter().map(|&goal| Offset::between(extent.start, goal)).collect();
        let bridges = match rule {
            _ if goals.is_empty() => None,
            Rule::Free => Some(Bridges::new(&goals, extent.steps, meter)?),
            _ => Some(Bridges::for_reduced_length(&goals, extent.steps, random, meter)?),
        };
        Ok(Plane { rule, is_boxed_in: extent.size.is_some(), steps: extent.steps, bridges })
    }

    fn wander(&self, random: &mut Random, meter: &Meter) -> Result<Vec<Move>> {
        let mut moves = Vec::with_capacity(self.steps as usize);
        while (moves.len() as u64) < self.steps {
            meter.spend(UNITS_A_STEP)?;
            let step = Move::ALL[random.index(Move::ALL.len())];
            if self.rule == Rule::Free || moves.last() != Some(&step.opposite()) {
                moves.push(step);
            }
        }
        Ok(moves)
    }
}

impl Attempts for Plane {
    fn attempt(&mut self, random: &mut Random, meter: &Meter) -> Result<Option<Vec<Move>>> {
        let moves = match &self.bridges {
            None => self.wander(random, meter)?,
            Some(bridges) if self.rule == Rule::Free => bridges.draw(random, meter)?,
            Some(bridges) => reduced(bridges.draw(random, meter)?),
        };
        Ok((moves.len() as u64 == self.steps).then_some(moves))
    }

    fn minds_edges(&self) -> bool {
        !self.is_boxed_in
    }
}

/// The free walks of one length that are tied to end on some goals.
struct Bridges {
    steps: u64,
    goals: Vec<Goal>,
}

struct Goal {
    forward_steps: [u64; 2],
    /// The walks to this goal and to those before it.
    walks_so_far: UBig,
}

impl Bridges {
    /// A walk of `steps` must be able to reach each of `offsets`.
    fn new(offsets: &[Offset], steps: u64, meter: &Meter) -> Result<Bridges> {
        let (mut goals, mut walks_so_far) = (Vec::new(), UBig::ZERO);
        let is_alone = offsets.len() == 1;
        if !is_alone {
            let each = binomial_cost(Exact, steps, steps / 2).repeated(2.0);
            let sums = Cost { units: 0.0, bytes: offsets.len() as f64 * steps as f64 / 4.0 };
            each.repeated(offsets.len() as f64).and(sums).announce(meter)?;
        }
        for &offset in offsets {
            let forward_steps = forward_steps(steps, offset).expect("the goal is in reach");
            walks_so_far += if is_alone {
                UBig::ONE
            } else {
                on_the_plane(Exact, steps, offset, meter)?.unsigned_abs()
            };
            goals.push(Goal { forward_steps, walks_so_far: walks_so_far.clone() });
        }
        Ok(Bridges { steps, goals })
    }

    /// Those of a length whose walks often have `steps` left when [`reduced`].
    ///
    /// Every walk without U-turns is what is left of equally many free walks of any one length. So
    /// the length decides only how often an attempt succeeds: at best once in about 1.5 times the
    /// square root of the steps.
    fn for_reduced_length(
        offsets: &[Offset],
        steps: u64,
        random: &mut Random,
        meter: &Meter,
    ) -> Result<Bridges> {
        let a_draw =
            Cost { units: 2.0 * steps as f64 * UNITS_A_STEP as f64, bytes: 3.0 * steps as f64 };
        let attempts = a_draw.repeated(1.5 * steps.isqrt() as f64);
        attempts.announce(meter)?;
        let mut bridges = Bridges::new(offsets, steps, meter)?;
        // A step more leaves at least half a step more, so each round halves the miss.
        for _ in 0..bit_length(steps as f64) as u32 / 2 + 2 {
            let left = reduced(bridges.draw(random, meter)?).len() as u64;
            bridges = Bridges::new(offsets, (bridges.steps + steps - left).min(3 * steps), meter)?;
        }
        attempts.announce(meter).map(|()| bridges)
    }

    fn draw(&self, random: &mut Random, meter: &Meter) -> Result<Vec<Move>> {
        let number = random.below_big(&self.goals[self.goals.len() - 1].walks_so_far);
        let goal = &self.goals[self.goals.partition_point(|goal| goal.walks_so_far <= number)];
        let [a, b] = goal.forward_steps.map(|heads| Coins::toss(self.steps, heads, random, meter));
        let (a, b) = (a?, b?);
        // By whether a move gains along `row + col`, and then along `row - col`.
        const MOVES: [[Move; 2]; 2] = [[Move::Up, Move::Left], [Move::Right, Move::Down]];
        let step = |place| MOVES[usize::from(a.is_heads(place))][usize::from(b.is_heads(place))];
        let mut moves = Vec::with_capacity(self.steps as usize);
        for first in (0..self.steps).step_by(STEPS_A_BATCH as usize) {
            let end = self.steps.min(first + STEPS_A_BATCH);
            meter.spend((end - first) * UNITS_A_STEP)?;
            moves.extend((first..end).map(step));
        }
        Ok(moves)
    }
}

/// Takes out each move that is undone at once, with its undoing, until none is left.
fn reduced(mut moves: Vec<Move>) -> Vec<Move> {
    let mut kept = 0usize;
    for place in 0..moves.len() {
        let step = moves[place];
        let undoes = kept > 0 && moves[kept - 1] == step.opposite();
        moves[kept] = step;
        kept = kept + 1 - 2 * usize::from(undoes);
    }
    moves.truncate(kept);
    moves
}
