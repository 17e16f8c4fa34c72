//! Free walks that first meet a goal at their last step, on the plane or in a box.
//!
//! Any walk to a goal first meets some goal and then goes on freely. Taking off those that meet one
//! early leaves the first arrivals, length by length (the renewal equation). All walks to a goal
//! have one parity, so a series holds every other length: that of `steps` is term `steps / 2`.

use dashu_int::UBig;
use multiversion::multiversion;

use super::{
    extent::Extent,
    images::{Images, forward_steps},
};
use crate::{
    grid::{Cell, Rect},
    limits::{Cost, Meter, Result, bit_length},
    numbers::{
        Exact, Factorials, Modulus, PrimeVector, Primes, Residues, Tally, Transform,
        VectorFactorials,
    },
    walks::{
        method::{Bid, Counts, Method, Offer},
        rules::Rules,
        stream::ready,
    },
};

const LANES: usize = PrimeVector::LANES;
const UNITS_AN_IMAGE: f64 = 50.0;
const UNITS_A_TERM: f64 = 1.2;
const UNITS_A_VECTOR_TERM: f64 = 4.0;
const UNITS_A_BUTTERFLY: f64 = 12.0;

pub(crate) struct FirstArrivals;

impl Method for FirstArrivals {
    fn count_by_steps<'a>(&self, rules: &'a Rules, modulus: Option<Modulus>) -> Offer<'a, Counts> {
        let arrivals = Arrivals::new(rules);
        Some(Bid::firm(arrivals.cost(modulus), move |meter| {
            arrivals.counts(modulus, meter).map(ready)
        }))
    }
}

struct Arrivals {
    extent: Extent,
    /// The counts are for each length from this on.
    least: u64,
    /// Those in reach. The ones an even number of steps away come first.
    goals: Vec<Cell>,
    terms: usize,
}

/// The series of the free walks.
struct FreeWalks<N> {
    /// From the start to each goal.
    direct: Vec<Vec<N>>,
    /// To each goal from each goal. Term k leads from term j of one to term j + k of the other.
    onward: Vec<Vec<Vec<N>>>,
}

impl Arrivals {
    fn new(rules: &Rules) -> Arrivals {
        let distance = |goal: &Cell| rules.start().distance(*goal);
        let mut goals = Vec::from_iter(
            rules.goals.iter().copied().filter(|goal| distance(goal) <= rules.steps()),
        );
        goals.sort_by_key(|goal| distance(goal) % 2);
        let terms = usize::try_from(rules.steps() / 2 + 1).unwrap_or(usize::MAX);
        Arrivals { extent: Extent::of(rules), least: rules.lengths.least, goals, terms }
    }

    fn cost(&self, modulus: Option<Modulus>) -> Cost {
        let (bits, rows) = (self.bits(), (self.extent.steps - self.least + 1) as f64);
        match modulus {
            Some(_) => self.remainders_cost().and(Cost { units: 30.0 * rows, bytes: 40.0 * rows }),
            None => self.primes().cost(bits, rows).and(Exact::printing(bits)),
        }
    }

    fn counts(&self, modulus: Option<Modulus>, meter: &Meter) -> Result<Vec<UBig>> {
        self.cost(modulus).announce(meter)?;
        let mut counts = match modulus {
            Some(modulus) => self.remainders(modulus, meter)?.into_iter().map(UBig::from).collect(),
            None => self.primes().combine(
                self.bits(),
                |primes, meter| self.vector_remainders(primes, meter),
                meter,
            )?,
        };
        if self.least == 0 && self.goals.contains(&self.extent.start) {
            counts[0] = modulus.map_or(1, Modulus::one).into();
        }
        Ok(counts)
    }

    fn bits(&self) -> f64 {
        2.0 * self.extent.steps as f64 + 1.0
    }

    fn parity(&self, cell: Cell) -> u64 {
        self.extent.start.distance(cell) % 2
    }

    /// `count` gives the walks of some length to some images.
    fn free_walks<N: Clone + Default>(
        &self,
        count: impl Fn(&Images, u64) -> Result<N>,
    ) -> Result<FreeWalks<N>> {
        let series = |from: Cell, to: Cell| {
            let images = Images::new(&self.extent, from, Rect::of(to));
            let term =
                |term: u64| match (2 * term + self.parity(to)).saturating_sub(self.parity(from)) {
                    // Being on a goal is not arriving there.
                    steps if steps == 0 || steps > self.extent.steps => Ok(N::default()),
                    steps => count(&images, steps),
                };
            let mut series = Vec::with_capacity(self.terms);
            (0..self.terms as u64)
                .try_for_each(|place| term(place).map(|count| series.push(count)))?;
            Ok(series)
        };
        let onward = |&to: &Cell| self.goals.iter().map(|&from| series(from, to)).collect();
        let onward: Vec<Vec<Vec<N>>> = self.goals.iter().map(onward).collect::<Result<_>>()?;
        let direct = match self.goals.iter().position(|&goal| goal == self.extent.start) {
            Some(start) => onward.iter().map(|to| to[start].clone()).collect(),
            None => {
                self.goals.iter().map(|&to| series(self.extent.start, to)).collect::<Result<_>>()?
            }
        };
        Ok(FreeWalks { direct, onward })
    }

    fn free_walks_cost(&self, bytes_a_term: f64) -> Cost {
        let ([rows, cols], goals) = (Images::estimate(&self.extent), self.goals.len() as f64);
        let terms = (goals * (goals + 1.0) + 2.0) * (self.extent.steps / 2 + 1) as f64;
        Cost {
            units: terms * (rows * cols / 4.0).ceil() * UNITS_AN_IMAGE,
            bytes: 2.0 * terms * bytes_a_term,
        }
    }

    /// The terms of the series in `firsts` that count walks of `steps`.
    fn of_length<'b, N>(&'b self, firsts: &'b [Vec<N>], steps: u64) -> impl Iterator<Item = &'b N> {
        let fitting =
            self.goals.iter().zip(firsts).filter(move |(goal, _)| self.parity(**goal) == steps % 2);
        fitting.map(move |(_, series)| &series[(steps / 2) as usize])
    }

    fn remainders_cost(&self) -> Cost {
        let terms = self.goals.len() as f64 * (self.extent.steps / 2 + 1) as f64;
        self.free_walks_cost(8.0)
            .and(Cost { units: terms * terms / 2.0 * UNITS_A_TERM, bytes: 0.0 })
    }

    fn remainders(&self, modulus: Modulus, meter: &Meter) -> Result<Vec<u64>> {
        let factorials = Factorials::new(modulus, self.extent.steps as usize, meter)?;
        let free = self.free_walks(|images, steps| images.walks(steps, &factorials, meter))?;
        let mut firsts = free.direct;
        for term in 0..self.terms {
            for (to, onward) in free.onward.iter().enumerate() {
                for (via, onward) in onward.iter().enumerate() {
                    meter.spend(30 + (term as f64 * UNITS_A_TERM) as u64)?;
                    let early = modulus.coefficient(&firsts[via], onward, term);
                    firsts[to][term] = modulus.minus(firsts[to][term], early);
                }
            }
        }
        let total =
            |steps| self.of_length(&firsts, steps).fold(0, |sum, &count| modulus.plus(sum, count));
        Ok((self.least..=self.extent.steps).map(total).collect())
    }

    /// The terms in a block. Longer blocks would leave too few primes with their roots of unity.
    fn block(&self) -> usize {
        let most = (1 << (PrimeVector::WIDTH - 2)) / (self.extent.steps + 32);
        1 << (self.extent.steps.isqrt() * 3 / 2).min(most).max(1).ilog2()
    }

    /// The primes that [`Arrivals::vector_remainders`] needs.
    fn primes(&self) -> Primes<LANES> {
        let (goals, block) = (self.goals.len().max(1) as f64, self.block() as f64);
        let terms = (self.extent.steps / 2 + 1) as f64;
        let products = goals * goals * (terms / block + block / 2.0 + 20.0);
        let butterflies = goals * (goals + 2.0) * bit_length(block);
        let units = terms * (products * UNITS_A_VECTOR_TERM + butterflies * UNITS_A_BUTTERFLY);
        let bytes = 2.0 * goals * (goals + 1.0) * (terms + block) * size_of::<Residues>() as f64;
        let each = self.free_walks_cost(size_of::<Residues>() as f64).and(Cost { units, bytes });
        Primes { width: PrimeVector::WIDTH, spacing: 2 * self.block() as u64, each }
    }

    /// [`Arrivals::remainders`] for many primes at once, in time `steps`^1.5.
    ///
    /// Within a block the sums are taken term by term. What the earlier blocks add to a block is one
    /// sum of products of their transforms.
    fn vector_remainders(
        &self,
        moduli: [Modulus; LANES],
        meter: &Meter,
    ) -> Result<[Vec<u64>; LANES]> {
        let (primes, block) = (&PrimeVector::new(moduli), self.block());
        let factorials = VectorFactorials::new(primes, self.extent.steps as usize, meter)?;
        let free =
            self.free_walks(|images, steps| vector_walks(images, steps, &factorials, meter))?;
        let (transform, blocks) = (Transform::new(primes, 2 * block), self.terms.div_ceil(block));
        let transform_units = (UNITS_A_BUTTERFLY * bit_length(block as f64)) as u64 * block as u64;
        // A table holds the transforms of a series' blocks, by frequency and then by block.
        let new_table = || vec![Residues::default(); 2 * block * blocks];
        let store = |table: &mut [Residues], place: usize, terms: &[Residues]| {
            transform.forward(terms, &mut table[place..], blocks);
            meter.spend(transform_units)
        };
        let windows = |series: &Vec<Residues>| {
            let mut table = new_table();
            for place in 0..blocks - 1 {
                store(
                    &mut table,
                    place,
                    &series[place * block..self.terms.min((place + 2) * block)],
                )?;
            }
            Ok(table)
        };
        let onward_tables = free.onward.iter().map(|to| to.iter().map(windows).collect());
        let onward_tables: Vec<Vec<_>> = onward_tables.collect::<Result<_>>()?;
        let mut tables: Vec<_> = self.goals.iter().map(|_| new_table()).collect();
        let mut firsts = free.direct;
        for place in 0..blocks {
            let terms = place * block..self.terms.min((place + 1) * block);
            for (series, onward_tables) in firsts.iter_mut().zip(&onward_tables) {
                let mut early = vec![Residues::default(); 2 * block];
                for (table, onward) in tables.iter().zip(onward_tables) {
                    meter.spend((UNITS_A_VECTOR_TERM as usize * 2 * block * (place + 5)) as u64)?;
                    for (sum, (a, b)) in
                        early.iter_mut().zip(table.chunks(blocks).zip(onward.chunks(blocks)))
                    {
                        primes.take_products(sum, &a[..place], &b[..place]);
                    }
                }
                for (count, early) in
                    series[terms.clone()].iter_mut().zip(transform.second_half(&early))
                {
                    *count = primes.plus(count, &early);
                }
            }
            for term in terms.clone() {
                for (to, onward) in free.onward.iter().enumerate() {
                    let (mut count, len) = (firsts[to][term], term + 1 - terms.start);
                    meter
                        .spend((UNITS_A_VECTOR_TERM as usize * (len + 10) * onward.len()) as u64)?;
                    for (series, onward) in firsts.iter().zip(onward) {
                        primes.take_products(
                            &mut count,
                            &series[terms.start..=term],
                            &onward[..len],
                        );
                    }
                    firsts[to][term] = count;
                }
            }
            for (table, series) in tables.iter_mut().zip(&firsts) {
                store(table, place, &series[terms.clone()])?;
            }
        }
        let mut counts = [const { Vec::new() }; LANES];
        for steps in self.least..=self.extent.steps {
            let total = self
                .of_length(&firsts, steps)
                .fold(Residues::default(), |sum, count| primes.plus(&sum, count));
            counts
                .iter_mut()
                .zip(primes.remainders(&total))
                .for_each(|(counts, count)| counts.push(count));
        }
        Ok(counts)
    }
}

/// [`Images::walks`] for many primes at once.
#[multiversion(targets("x86_64+avx2"))]
fn vector_walks(
    images: &Images,
    steps: u64,
    factorials: &VectorFactorials,
    meter: &Meter,
) -> Result<Residues> {
    let (primes, mut total) = (factorials.primes, Residues::default());
    for point in images.points() {
        meter.spend(3)?;
        if let Some([a, b]) = forward_steps(steps, point.offset) {
            meter.spend(UNITS_AN_IMAGE as u64)?;
            let first = factorials.binomial(steps, a);
            let second =
                if a == b || a + b == steps { first } else { factorials.binomial(steps, b) };
            let walks = primes.times(&first, &second);
            total = if point.is_odd {
                primes.minus(&total, &walks)
            } else {
                primes.plus(&total, &walks)
            };
        }
    }
    Ok(total)
}
