//! The verbs, for puzzles.

use std::ops::ControlFlow;

use dashu_int::UBig;

use super::{
    circuit::{Circuit, is_a_puzzle},
    solver::{solve, sorted},
};
use crate::{
    limits::{Meter, Result},
    notation::Walk,
    numbers::Modulus,
    walks::{
        method::{Bid, Draws, FIRST_TURN, Method, Numbered, Offer, Walks},
        rules::Rules,
        stream::nothing,
    },
};

pub(crate) struct Propagation;

impl Method for Propagation {
    fn count<'a>(&self, rules: &'a Rules, _: Option<Modulus>) -> Offer<'a, UBig> {
        let count =
            |meter: &Meter| Ok(Solutions::new(rules, meter)?.map_or(UBig::ZERO, |all| all.total()));
        is_a_puzzle(rules).then(|| Bid::trying(FIRST_TURN, count).share(16.0).last())
    }

    fn list<'a>(&self, rules: &'a Rules, after: Option<&'a Walk>) -> Offer<'a, Walks> {
        let list = move |meter: &Meter| {
            let mut walks = Circuit::new(rules, meter)?.map_or(nothing(), sorted);
            while after.is_some() && walks.next(meter)?.is_some_and(|walk| Some(&walk) != after) {}
            Ok(walks)
        };
        is_a_puzzle(rules).then(|| Bid::at_once(list))
    }

    fn sample<'a>(&self, rules: &'a Rules, seed: u64) -> Offer<'a, Walks> {
        let draws = move |meter: &Meter| {
            Ok(Solutions::new(rules, meter)?
                .map_or(nothing(), |all| Draws::of(all, rules.steps(), seed)))
        };
        is_a_puzzle(rules).then(|| Bid::at_once(draws))
    }
}

/// The walks, numbered as the solver meets them.
struct Solutions {
    circuit: Circuit,
    total: u64,
}

impl Solutions {
    fn new(rules: &Rules, meter: &Meter) -> Result<Option<Solutions>> {
        let (Some(circuit), mut total) = (Circuit::new(rules, meter)?, 0) else { return Ok(None) };
        solve(&circuit, meter, &mut |_| {
            total += 1;
            ControlFlow::Continue(())
        })?;
        Ok(Some(Solutions { circuit, total }))
    }
}

impl Numbered for Solutions {
    fn total(&self) -> UBig {
        self.total.into()
    }

    fn walks(&self, numbers: Vec<UBig>, meter: &Meter) -> Result<Vec<Walk>> {
        let (mut walks, mut number) = (Vec::new(), UBig::ZERO);
        solve(&self.circuit, meter, &mut |ranks| {
            while numbers.get(walks.len()) == Some(&number) {
                walks.push(self.circuit.walk(&ranks()));
            }
            number += 1u8;
            if walks.len() < numbers.len() {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        })?;
        Ok(walks)
    }
}
