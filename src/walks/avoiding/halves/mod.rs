//! Counts self-avoiding walks on the plane by joining two halves, for any moves.
//!
//! A walk is a head and a tail that leave the same cell and share no other. All tails of one length
//! are numbered, and each cell has the set of those that pass it, as bits. A search over the heads,
//! up to symmetry, strikes out the tails that each new cell blocks, 64 at a time. The tails that are
//! left make walks with that head, so one search gives every length.

mod tails;

use dashu_int::UBig;

use self::tails::{JOINT, Tails, UNITS_A_NODE};

use crate::{
    grid::{Cell, Jump, Moves},
    limits::{Cost, Meter, Result, threads},
    numbers::Modulus,
    walks::{
        ground::facts,
        method::{Bid, Counts, Method, Offer},
        rules::Rules,
        stream::ready,
    },
};

/// No longer walk could be counted, unless the moves leave almost no choice.
const MOST_STEPS: u64 = 64;
/// More tails than this outgrow the caches.
const MOST_TAILS: f64 = 8e6;
/// Growth is measured by counting this many walks.
const SAMPLED_WALKS: u64 = 2000;
const BYTES_A_TAIL: f64 = 24.0;
/// The time of one head, for each tail.
const UNITS_A_PAIR: f64 = 0.005;
/// The heads are shared out in jobs of about this much work.
const UNITS_A_JOB: f64 = 2e6;
const JOBS_AT_A_TIME: usize = 32;

/// A linear map of the plane, by rows.
type Symmetry = [i64; 4];

fn image([a, b, c, d]: Symmetry, jump: Jump) -> (i64, i64) {
    (a * jump.rows() + b * jump.cols(), c * jump.rows() + d * jump.cols())
}

pub(crate) struct Halves;

impl Method for Halves {
    fn count_by_steps<'a>(&self, rules: &'a Rules, _: Option<Modulus>) -> Offer<'a, Counts> {
        let count = |meter: &Meter| {
            Ok(ready(
                Halving::of(rules).counts(meter)?.into_iter().skip(rules.lengths.least as usize),
            ))
        };
        (rules.steps() <= MOST_STEPS && facts::meets_nothing(rules)).then(|| Bid::at_once(count))
    }
}

/// How to count the walks of up to some length.
struct Halving {
    starts: usize,
    jumps: Vec<Jump>,
    /// The turns and mirrors of the square or the hexagon that keep the moves, as their arrangements.
    symmetries: Vec<Vec<usize>>,
    /// About how many walks there are of each length, from 0 to the longest.
    estimates: Vec<f64>,
    tail: usize,
}

impl Halving {
    /// It measures the growth by a few thousand short walks.
    fn of(rules: &Rules) -> Halving {
        // Offset hexes are the same lattice as axial ones.
        let (hexes, is_offset) = (Moves::HEX, rules.moves.jumps(0) != rules.moves.jumps(1));
        let (jumps, steps) =
            (if is_offset { &hexes } else { &rules.moves }.jumps(0), rules.steps() as usize);
        let mut estimates = vec![1.0];
        let mut level = vec![vec![JOINT]];
        while estimates.len() <= steps {
            let estimate = match estimates[..] {
                [.., before, last] if last * jumps.len() as f64 > SAMPLED_WALKS as f64 => {
                    last * last / before
                }
                _ => {
                    let longer = |path: &Vec<Cell>| {
                        let fresh = onward(path, jumps).map(|cell| [&path[..], &[cell]].concat());
                        fresh.collect::<Vec<_>>()
                    };
                    level = level.iter().flat_map(longer).collect();
                    level.len() as f64
                }
            };
            estimates.push(estimate);
        }
        let mut halves = Halving {
            starts: rules.starts.len(),
            jumps: jumps.to_vec(),
            symmetries: symmetries(jumps),
            estimates,
            tail: 0,
        };
        let tails = (0..=steps).take_while(|&tail| halves.estimates[tail] <= MOST_TAILS);
        let units = |&tail: &usize| halves.cost(tail).units;
        halves.tail = tails.min_by(|a, b| units(a).total_cmp(&units(b))).unwrap_or(0);
        halves
    }

    fn cost(&self, tail: usize) -> Cost {
        let head = self.estimates.len() - 1 - tail;
        let heads = self.estimates[..=head].iter().sum::<f64>() / self.symmetries.len() as f64;
        let tail_nodes: f64 = self.estimates[..=tail].iter().sum();
        let units = tail_nodes * UNITS_A_NODE + heads * self.units_a_head(tail);
        Cost { units, bytes: self.estimates[tail] * BYTES_A_TAIL }
    }

    fn units_a_head(&self, tail: usize) -> f64 {
        UNITS_A_NODE + self.estimates[tail] * UNITS_A_PAIR
    }

    /// The walks of each length from 0.
    fn counts(&self, meter: &Meter) -> Result<Vec<UBig>> {
        self.cost(self.tail).announce(meter)?;
        let tails = Tails::new(&self.jumps, self.tail, meter)?;
        let head = self.estimates.len() - 1 - self.tail;
        let job_units = |left: usize| {
            self.estimates[..=left].iter().sum::<f64>() * self.units_a_head(self.tail)
        };
        let left =
            (0..=head).take_while(|&left| job_units(left) <= UNITS_A_JOB).last().unwrap_or(0);
        let backward: Vec<Jump> = self.jumps.iter().map(|jump| jump.opposite()).collect();
        // Filling 128 bits would take for ever.
        let mut joined = vec![0; head + 1];
        let all = self.symmetries.iter().map(Vec::as_slice).collect();
        let mut waiting = vec![Head { path: vec![JOINT], copies: 1, symmetries: all }];
        while !waiting.is_empty() {
            // Short heads are counted alone. The others are counted with all that begin with them.
            let mut jobs = Vec::new();
            while jobs.len() < JOBS_AT_A_TIME
                && let Some(start) = waiting.pop()
            {
                let steps = start.path.len() - 1;
                let is_short = steps + left < head || start.symmetries.len() > 1 && steps < head;
                if is_short {
                    waiting.extend(start.longer(&backward));
                }
                jobs.push((start, if is_short { 0 } else { head - steps }));
            }
            let units: f64 = jobs
                .iter()
                .map(|(start, left)| job_units(*left) + job_units(0) * start.path.len() as f64)
                .sum();
            meter.spend(units as u64)?;
            let count = |job: usize| tails.join(&jobs[job].0.path, jobs[job].1, &backward);
            for ((start, _), counts) in
                jobs.iter().zip(threads::map(0..jobs.len(), units / jobs.len() as f64, count))
            {
                for (sum, count) in joined[start.path.len() - 1..].iter_mut().zip(counts) {
                    *sum += u128::from(count) * start.copies;
                }
            }
        }
        let counts = tails.counts[..self.tail].iter().map(|&count| count.into()).chain(joined);
        Ok(counts.map(|count| UBig::from(count) * self.starts).collect())
    }
}

/// The cells that `path` can go on to.
fn onward(path: &[Cell], jumps: &[Jump]) -> impl Iterator<Item = Cell> {
    jumps.iter().map(|&jump| path[path.len() - 1].jump(jump)).filter(|cell| !path.contains(cell))
}

fn symmetries(jumps: &[Jump]) -> Vec<Vec<usize>> {
    let maps = (0..81).map(|digits| [1, 3, 9, 27].map(|unit| digits / unit % 3 - 1));
    let arrangement = |map| -> Option<Vec<usize>> {
        let place = |&jump| jumps.iter().position(|to| (to.rows(), to.cols()) == image(map, jump));
        jumps.iter().map(place).collect()
    };
    let mut found: Vec<Vec<usize>> =
        maps.filter(|[a, b, c, d]| a * d != b * c).filter_map(arrangement).collect();
    found.sort();
    found.dedup();
    // Longer moves can have symmetries past those tried, so that these form no group.
    let product = |a: &[usize], b: &[usize]| Vec::from_iter(a.iter().map(|&place| b[place]));
    let is_group = found.iter().all(|a| found.iter().all(|b| found.contains(&product(a, b))));
    found.truncate(if is_group { found.len() } else { 1 });
    found
}

/// The beginning of a head, which stands for all its images.
struct Head<'a> {
    path: Vec<Cell>,
    copies: u128,
    /// Those that leave it as it is.
    symmetries: Vec<&'a [usize]>,
}

impl<'a> Head<'a> {
    fn longer(&self, jumps: &[Jump]) -> impl Iterator<Item = Head<'a>> {
        jumps.iter().enumerate().filter_map(|(step, &jump)| {
            let cell = self.path[self.path.len() - 1].jump(jump);
            let is_least = self.symmetries.iter().all(|images| images[step] >= step);
            (is_least && !self.path.contains(&cell)).then(|| {
                let kept: Vec<_> =
                    self.symmetries.iter().copied().filter(|images| images[step] == step).collect();
                let copies = self.copies * (self.symmetries.len() / kept.len()) as u128;
                Head { path: [&self.path[..], &[cell]].concat(), copies, symmetries: kept }
            })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        Board, Limits, Query, Rule,
        walks::{avoiding::Backtracking, examples::alone, stream::drained},
    };

    #[test]
    fn every_split_agrees_with_the_general_search() -> Result<()> {
        let (meter, plane) = (&Meter::new(&Limits::default().time(None)), Board::plane());
        let random = &mut fastrand::Rng::with_seed(2);
        let mut pool =
            ["D", "L", "R", "U", "[DL]", "[DR]", "[UL]", "[UR]", "[R2]", "[L2]", "[U2L]"];
        let listed = (0..40).map(|len| {
            random.shuffle(&mut pool);
            pool[..=len % 5].join(",")
        });
        for moves in ["four", "king", "knight", "hex-odd-q", "L,R"]
            .map(String::from)
            .into_iter()
            .chain(listed)
        {
            let moves: Moves = moves.parse()?;
            let steps = if moves.len() > 5 { 5 } else { 7 };
            let rules =
                Query::on(&plane).moves(moves).rule(Rule::SelfAvoiding).steps(0..=steps).rules()?;
            let expected = alone(Backtracking.count_by_steps(&rules, None), meter)?;
            let (expected, mut halves) =
                (drained(expected, meter).collect::<Result<Vec<_>>>()?, Halving::of(&rules));
            for tail in 0..=steps as usize {
                halves.tail = tail;
                assert_eq!(halves.counts(meter)?, expected, "{tail}: {rules:?}");
            }
        }
        Ok(())
    }
}
