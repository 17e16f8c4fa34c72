//! Clause learning, which meets a few solutions where branching keeps repeating its mistakes.

use dashu_int::UBig;

use super::{
    circuit::{Circuit, Ranks, fills_a_small_board, is_a_puzzle},
    encoding::{Encoding, Finding},
};
use crate::{
    limits::{Meter, Result},
    notation::Walk,
    numbers::{Modulus, Random},
    walks::{
        method::{Bid, FIRST_TURN, Method, Offer, Turn, Wish},
        rules::{Demands, Rules},
        tally::Tally,
    },
};

/// Each solution costs a clause, so branching counts more than these far sooner.
const MOST_SOLUTIONS: u64 = 64;
/// The steps by which legs may stray, at first and then each time more. Planted 20x20 Zips take about
/// 3 times as long with 4.
const SLACK: usize = 2;
/// The legs get more slack after this much work, for each step of slack that they have.
const UNITS_A_SLACK: u64 = 750_000_000;

pub(crate) struct ClauseLearning;

impl Method for ClauseLearning {
    fn walk<'a>(&self, rules: &'a Rules, wish: &'a Wish) -> Offer<'a, Option<Walk>> {
        bid(rules, 1, wish.random(), |mut tally| Some(tally.walks.pop()))
    }

    fn count<'a>(&self, rules: &'a Rules, _: Option<Modulus>) -> Offer<'a, UBig> {
        let all = |tally: Tally| (tally.count < MOST_SOLUTIONS).then(|| tally.count.into());
        is_a_puzzle(rules).then(|| bid(rules, MOST_SOLUTIONS, Random::new(0), all))?
    }

    fn count_up_to<'a>(&self, rules: &'a Rules, limit: u64) -> Offer<'a, Tally> {
        (limit <= MOST_SOLUTIONS).then(|| bid(rules, limit, Random::new(0), Some))?
    }
}

/// Meets up to `limit` solutions, and withdraws unless they give an `answer`.
fn bid<'a, T: 'a>(
    rules: &'a Rules,
    limit: u64,
    random: Random,
    answer: fn(Tally) -> Option<T>,
) -> Offer<'a, T> {
    let mut learner = Learner {
        random,
        slack: 0,
        encoding: None,
        is_narrowed: true,
        spent: 0,
        found: Vec::new(),
    };
    let mut circuit = None;
    let run = move |units: u64, meter: &Meter| {
        if circuit.is_none() {
            circuit = Circuit::new(rules, meter)?;
        }
        let Some(circuit) = &circuit else { return Ok(answer(Tally::default()).into()) };
        let pause = meter.spent().saturating_add(units);
        while (learner.found.len() as u64) < limit && learner.go_on(circuit, meter)? {
            if meter.spent() >= pause {
                return Ok(Turn::Paused);
            }
        }
        Ok(answer(Tally::of(learner.found.iter().map(|ranks| circuit.walk(ranks)))).into())
    };
    // The other methods guess better only where little is asked.
    let asks_more =
        rules.ask_for(Demands::WAYPOINTS | Demands::PINS | Demands::TURNS | Demands::STRAIGHT);
    let share = if asks_more { 16.0 } else { 1.0 / 4.0 };
    fills_a_small_board(rules).then(|| Bid::resuming(4.0 * FIRST_TURN, run).share(share))
}

/// Keeps the legs near their shortest ways at first, since most puzzles have such a solution.
struct Learner {
    random: Random,
    slack: usize,
    encoding: Option<Encoding>,
    /// Whether the slack keeps some node off some leg, so that the encoding may lack solutions.
    is_narrowed: bool,
    /// The work on this encoding.
    spent: u64,
    found: Vec<Ranks>,
}

impl Learner {
    /// Does a spell of work, and tells whether there may be more solutions.
    fn go_on(&mut self, circuit: &Circuit, meter: &Meter) -> Result<bool> {
        let Some(encoding) = &mut self.encoding else { return self.widen(circuit, meter) };
        let before = meter.spent();
        let outcome = encoding.solve(circuit, meter)?;
        self.spent += meter.spent() - before;
        match outcome {
            Finding::Solution(ranks) => {
                encoding.exclude(circuit, &ranks);
                self.found.push(ranks);
            }
            Finding::NoMore if !self.is_narrowed => return Ok(false),
            Finding::Open
                if !self.is_narrowed || self.spent < UNITS_A_SLACK * self.slack as u64 => {}
            _ => self.encoding = None,
        }
        Ok(true)
    }

    fn widen(&mut self, circuit: &Circuit, meter: &Meter) -> Result<bool> {
        (self.slack, self.spent) = (self.slack + SLACK.max(self.slack / 2), 0);
        let detours = circuit.detours(meter)?;
        self.is_narrowed = detours.iter().flatten().any(|&(_, detour)| detour > self.slack);
        let near = |legs: &Vec<(usize, usize)>| {
            legs.iter().filter(|&&(_, detour)| detour <= self.slack).map(|&(leg, _)| leg).collect()
        };
        let legs = Vec::from_iter(detours.iter().map(near));
        self.encoding = Encoding::new(circuit, &legs, self.random.bits() as u32, meter)?;
        if let Some(encoding) = &mut self.encoding {
            self.found.iter().for_each(|ranks| encoding.exclude(circuit, ranks));
        }
        Ok(self.encoding.is_some())
    }
}
