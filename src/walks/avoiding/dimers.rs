//! Uniform draws without counting, for walks that may end anywhere on open ground.
//!
//! Each half of a self-avoiding walk is one too. So draw two halves, uniformly and independently,
//! and if they meet, throw both away. Every walk is then as likely as any other, and that still holds
//! when those that leave the box are thrown away as well.

use crate::{
    grid::Move,
    limits::{Meter, Result},
    notation::Walk,
    numbers::Random,
    walks::{
        method::{Bid, Method, Offer, Walks},
        rules::Rules,
        stream::Source,
    },
};

const UNITS_A_STEP: u64 = 10;
/// Without U-turns, a walk this short cannot meet itself.
const TOO_SHORT_TO_MEET: usize = 3;

pub(crate) struct Dimerization;

impl Method for Dimerization {
    fn sample<'a>(&self, rules: &'a Rules, seed: u64) -> Offer<'a, Walks> {
        // With this much room, a fair share of the walks on the plane fit.
        let is_roomy = rules
            .board
            .size()
            .is_none_or(|size| size.rows().min(size.cols()) >= rules.steps() / 2 + 2);
        let draws = move |meter: &Meter| -> Result<Walks> {
            meter.plan(expected_units(rules.steps() as f64))?;
            let scratch = Scratch::new(rules.steps(), meter)?;
            Ok(Box::new(Dimers {
                rules: rules.clone(),
                random: Random::new(seed),
                moves: Vec::new(),
                scratch,
            }))
        };
        (is_roomy && rules.goals.is_empty()).then(|| Bid::at_once(draws))
    }
}

struct Dimers {
    rules: Rules,
    random: Random,
    moves: Vec<Move>,
    scratch: Scratch,
}

impl Dimers {
    /// Adds a uniform walk on the plane to the moves. The calls nest at most 64 deep.
    fn draw(&mut self, steps: usize, meter: &Meter) -> Result<()> {
        let first = self.moves.len();
        if steps <= TOO_SHORT_TO_MEET {
            while self.moves.len() < first + steps {
                let step = Move::ALL[self.random.index(4)];
                if self.moves[first..].last() != Some(&step.opposite()) {
                    self.moves.push(step);
                }
            }
            return Ok(());
        }
        loop {
            meter.spend(steps as u64 * UNITS_A_STEP)?;
            self.draw(steps / 2, meter)?;
            self.draw(steps.div_ceil(2), meter)?;
            let (head, tail) = self.moves[first..].split_at(steps / 2);
            if self.scratch.stay_apart(head, tail) {
                return Ok(());
            }
            self.moves.truncate(first);
        }
    }
}

/// A square of cells around the joint of two halves, large enough for both.
struct Scratch {
    side: usize,
    /// The last test that was on each cell.
    marks: Vec<u64>,
    test: u64,
}

impl Scratch {
    fn new(steps: u64, meter: &Meter) -> Result<Scratch> {
        let side = 2 * steps.div_ceil(2) + 1;
        meter.hold(side as f64 * side as f64 * size_of::<u64>() as f64)?;
        Ok(Scratch { side: side as usize, marks: vec![0; (side * side) as usize], test: 0 })
    }

    /// Whether the halves share no cell but the joint. It works outward, as most meet near there.
    fn stay_apart(&mut self, head: &[Move], tail: &[Move]) -> bool {
        self.test += 1;
        let (mut behind, mut ahead) = (self.marks.len() / 2, self.marks.len() / 2);
        let mut back = head.iter().rev();
        tail.iter().all(|&step| {
            self.enter(&mut ahead, step)
                && back.next().is_none_or(|step| self.enter(&mut behind, step.opposite()))
        })
    }

    /// Moves `cell` by `step`, and tells whether this test is there for the first time.
    fn enter(&mut self, cell: &mut usize, step: Move) -> bool {
        let change = step.row_change() * self.side as i64 + step.col_change();
        *cell = cell.wrapping_add_signed(change as isize);
        std::mem::replace(&mut self.marks[*cell], self.test) != self.test
    }
}

/// Two halves of a long walk stay apart about once in `1.2 * (steps / 4)^(11/32)` tries.
fn expected_units(steps: f64) -> f64 {
    if steps <= TOO_SHORT_TO_MEET as f64 {
        return steps * UNITS_A_STEP as f64;
    }
    let tries = 1.2 * (steps / 4.0).powf(11.0 / 32.0);
    tries * (2.0 * expected_units(steps / 2.0) + steps * UNITS_A_STEP as f64)
}

impl Source<Walk> for Dimers {
    fn next(&mut self, meter: &Meter) -> Result<Option<Walk>> {
        loop {
            meter.spend(UNITS_A_STEP)?;
            self.draw(self.rules.steps() as usize, meter)?;
            let walk = Walk::from(std::mem::take(&mut self.moves));
            if walk.cells(self.rules.start()).all(|cell| self.rules.board.is_open(cell)) {
                return Ok(Some(walk.with_start(Some(self.rules.start()))));
            }
        }
    }
}
