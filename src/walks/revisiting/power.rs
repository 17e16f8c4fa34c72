//! Walks that meet nothing and may end anywhere: every step has the same number of moves.

use dashu_int::UBig;

use crate::{
    limits::{Cost, Meter, Result},
    numbers::{Exact, Modulus, Span, Tally, log2_above, power, product, reduced},
    walks::{
        ground::facts,
        method::{Bid, Counts, Method, Offer},
        rules::{Rule, Rules},
    },
};

const UNITS_A_COUNT: u64 = 1000;

pub(crate) struct Power;

impl Method for Power {
    fn count<'a>(&self, rules: &'a Rules, modulus: Option<Modulus>) -> Offer<'a, UBig> {
        let choices = Choices::of(rules)?;
        Some(Bid::at_once(move |meter| choices.count(rules.lengths, modulus, meter)))
    }

    fn count_by_steps<'a>(&self, rules: &'a Rules, modulus: Option<Modulus>) -> Offer<'a, Counts> {
        let (choices, mut lengths) =
            (Choices::of(rules)?, rules.lengths.least..=rules.lengths.most);
        let counts: Counts = Box::new(move |meter: &Meter| {
            meter.spend(UNITS_A_COUNT)?;
            lengths.next().map(|steps| choices.count(steps.into(), modulus, meter)).transpose()
        });
        Some(Bid::at_once(|_| Ok(counts)))
    }
}

#[derive(Clone, Copy)]
struct Choices {
    starts: u64,
    first_moves: u64,
    later_moves: u64,
}

impl Choices {
    fn of(rules: &Rules) -> Option<Choices> {
        let (starts, moves) = (rules.starts.len() as u64, rules.moves.len() as u64);
        let later_moves = moves - u64::from(rules.rule == Rule::NoUTurn);
        let first_moves = if rules.heading.is_some() { later_moves } else { moves };
        // Under no-U-turn, each move must have one that undoes it.
        let is_even = rules.rule == Rule::Free || rules.are_reversible();
        (is_even && facts::meets_nothing(rules)).then_some(Choices {
            starts,
            first_moves,
            later_moves,
        })
    }

    fn cost(self, steps: u64, modulus: Option<Modulus>) -> Cost {
        let bits =
            if modulus.is_some() { 0.0 } else { steps as f64 * log2_above(self.later_moves) };
        let cost = match self.later_moves.is_power_of_two() {
            true => Cost { units: bits / 20.0, bytes: bits / 4.0 },
            false => Exact::multiplying(bits).repeated(2.0),
        };
        cost.and(Cost::of_units(UNITS_A_COUNT as f64)).and(Exact::printing(bits))
    }

    /// The walks of all these lengths, which past the first step are a geometric series.
    fn count(self, lengths: Span, modulus: Option<Modulus>, meter: &Meter) -> Result<UBig> {
        self.cost(lengths.most, modulus).announce(meter)?;
        let (ratio, skipped) = (self.later_moves, lengths.least.saturating_sub(1));
        let terms = lengths.most - skipped;
        let series = match modulus {
            Some(modulus) => {
                let sum = geometric_sum(ratio, terms, modulus);
                modulus.times(sum, modulus.power(ratio, skipped)).into()
            }
            None => {
                let sum = match ratio {
                    0 => terms.min(1).into(),
                    1 => terms.into(),
                    _ => (power(ratio, terms, meter)? - 1u8) / (ratio - 1),
                };
                product(&sum, &power(ratio, skipped, meter)?, meter)?
            }
        };
        let count = (series * self.first_moves + u8::from(lengths.least == 0)) * self.starts;
        Ok(reduced(count, modulus))
    }
}

/// The sum of so many powers of `ratio` from 1 up, by doubling, which needs no division.
fn geometric_sum(ratio: u64, terms: u64, modulus: Modulus) -> u64 {
    let (mut sum, mut next) = (0, modulus.one());
    for bit in (0..u64::BITS - terms.leading_zeros()).rev() {
        (sum, next) = (modulus.plus(sum, modulus.times(sum, next)), modulus.times(next, next));
        if terms >> bit & 1 == 1 {
            (sum, next) = (modulus.plus(sum, next), modulus.times(next, ratio));
        }
    }
    sum
}
