//! Uniform draws by counting: draw a number below the total, then find the walk that has it.

use dashu_int::UBig;

use super::{
    census::Census,
    job::{Job, Purpose},
    method::Quotes,
    openings::{openings, refuse_the_hopeless},
    region::Region,
};
use crate::{
    grid::Move,
    limits::{Meter, Result},
    notation::Walk,
    numbers::Random,
    walks::{
        square::{task::Task, trail::Trail},
        stream::Source,
    },
};

const FIRST_BATCH: u64 = 32;
const BATCH_GROWTH: u64 = 32;
const MOST_STEPS_A_BATCH: u64 = 1 << 19;
const BYTES_A_STEP: f64 = 40.0;
const BYTES_A_WALK: f64 = 200.0;

/// The walks that begin with one opening.
struct Part {
    opening: Vec<Move>,
    region: Region,
    census: Box<dyn Census>,
    /// The numbers of its walks start here.
    first_number: UBig,
}

/// Endless draws. A census may cost as much for one walk as for many, so they are made in batches.
pub(super) struct Draws {
    parts: Vec<Part>,
    total: UBig,
    steps: u64,
    random: Random,
    /// The rest of the batch, last first.
    ready: Vec<Walk>,
    next_batch: u64,
    held: f64,
}

impl Draws {
    /// The task must have at least one step.
    pub(super) fn new(task: &Task, random: Random, meter: &Meter) -> Result<Draws> {
        refuse_the_hopeless(task, meter)?;
        let mut job = Job::new(Purpose::Draws, meter);
        let (mut parts, mut total) = (Vec::new(), UBig::ZERO);
        for opening in openings(task, &Trail::new(task)) {
            let Some(region) = Region::for_endings(task, &opening, job)? else { continue };
            let census = Quotes::new(&region, job)?.take(&region, job)?;
            job = job.holding(region.bytes() + census.bytes());
            let first_number = total.clone();
            total += census.total();
            parts.push(Part { opening: opening.moves().to_vec(), region, census, first_number });
        }
        let (steps, held) = (task.steps, job.held);
        Ok(Draws { parts, total, steps, random, ready: Vec::new(), next_batch: FIRST_BATCH, held })
    }

    fn refill(&mut self, meter: &Meter) -> Result<()> {
        let size = self.next_batch.min(MOST_STEPS_A_BATCH.div_ceil(self.steps));
        self.next_batch = size * BATCH_GROWTH;
        let bytes = size as f64 * (BYTES_A_WALK + self.steps as f64 * BYTES_A_STEP);
        let job = Job::new(Purpose::Draws, meter).holding(self.held + bytes);
        job.hold(0.0)?;
        let mut numbers = vec![Vec::new(); self.parts.len()];
        let mut owners = Vec::new();
        for _ in 0..size {
            let number = self.random.below_big(&self.total);
            let owner = self.parts.partition_point(|part| part.first_number <= number) - 1;
            numbers[owner].push(number - &self.parts[owner].first_number);
            owners.push(owner);
        }
        let walks = self.parts.iter().zip(numbers).map(|(part, numbers)| part.walks(numbers, job));
        let mut walks = walks.collect::<Result<Vec<_>>>()?;
        self.ready = owners.iter().rev().filter_map(|&owner| walks[owner].pop()).collect();
        Ok(())
    }
}

impl Part {
    fn walks(&self, numbers: Vec<UBig>, job: Job) -> Result<Vec<Walk>> {
        if numbers.is_empty() {
            return Ok(Vec::new());
        }
        let paths = self.census.paths(&self.region, numbers, job)?;
        Ok(paths.iter().map(|path| [&self.opening[..], path].concat().into()).collect())
    }
}

impl Source<Walk> for Draws {
    fn next(&mut self, meter: &Meter) -> Result<Option<Walk>> {
        if self.ready.is_empty() && !self.total.is_zero() {
            self.refill(meter)?;
        }
        Ok(self.ready.pop())
    }
}
