//! Uniform draws without counting, for walks that may end anywhere on open ground.
//!
//! Each half of a self-avoiding walk is one too. So draw two halves, uniformly and independently,
//! and if they meet, throw both away. Every walk is then as likely as any other, and that still holds
//! when those that leave the box are thrown away as well.

use crate::{
    grid::{Ground, Move},
    limits::{Meter, Result},
    notation::Walk,
    numbers::Random,
    walks::{square::task::Task, stream::Source},
};

const UNITS_A_STEP: u64 = 10;
/// Without U-turns, a walk this short cannot meet itself.
const TOO_SHORT_TO_MEET: usize = 3;

pub(super) struct Dimers {
    task: Task,
    random: Random,
    moves: Vec<Move>,
    scratch: Scratch,
}

impl Dimers {
    /// Whether the walks have so much room that a fair share of those on the plane fit.
    pub(super) fn suit(task: &Task) -> bool {
        let is_roomy = match task.board.ground() {
            Ground::Plane => true,
            Ground::Box(size) => size.rows().min(size.cols()) >= task.steps / 2 + 2,
            Ground::Map(_) => false,
        };
        is_roomy && task.goals.is_empty()
    }

    pub(super) fn new(task: &Task, random: Random, meter: &Meter) -> Result<Self> {
        meter.plan(expected_units(task.steps as f64))?;
        let scratch = Scratch::new(task.steps, meter)?;
        Ok(Dimers { task: task.clone(), random, moves: Vec::new(), scratch })
    }

    /// Adds a uniform walk on the plane to the moves. The calls nest at most 64 deep.
    fn draw(&mut self, steps: usize, meter: &Meter) -> Result<()> {
        let first = self.moves.len();
        if steps <= TOO_SHORT_TO_MEET {
            while self.moves.len() < first + steps {
                let step = Move::ALL[self.random.index(4)];
                if self.task.rule.allows_turn(self.moves[first..].last().copied(), step) {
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
            self.draw(self.task.steps as usize, meter)?;
            let walk = Walk::from(std::mem::take(&mut self.moves));
            if walk.cells(self.task.start).all(|cell| self.task.board.is_open(cell)) {
                return Ok(Some(walk));
            }
        }
    }
}
