//! Counts as a sum over the mirror images of the ends.
//!
//! Each sum works modulo a word. An exact count is put together from many such remainders, unless
//! the sum gives it more cheaply in long numbers.

use dashu_int::{UBig, ops::UnsignedAbs};

use super::{extent::Extent, images::Images, no_u_turn, reflection};
use crate::{
    limits::{Cost, Meter, Result},
    numbers::{Exact, Modulus, Primes},
    walks::{
        method::{Bid, Method, Offer},
        rules::Rules,
    },
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Formula {
    FewImages,
    /// For an exact count.
    ManyImages,
    /// The same from remainders, which takes far less memory.
    ManyImagesByPrimes,
    WithoutUTurns,
}

impl Method for Formula {
    fn count<'a>(&self, rules: &'a Rules, modulus: Option<Modulus>) -> Offer<'a, UBig> {
        let (formula, extent) = (*self, Extent::of(rules));
        let cost = formula.cost(&extent, modulus)?;
        Some(Bid::firm(cost, move |meter| {
            cost.announce(meter)?;
            formula.sum(&extent, modulus, meter)
        }))
    }
}

impl Formula {
    /// `None` if it does not apply.
    fn cost(self, extent: &Extent, modulus: Option<Modulus>) -> Option<Cost> {
        let has_goals = !extent.goals.is_empty();
        let printed = |cost: Cost| cost.and(Exact::printing(extent.most_bits));
        let by_primes = |each| {
            modulus.map_or(printed(Primes::wide(each).cost(extent.most_bits, 1.0)), |_| each)
        };
        match self {
            Formula::FewImages => has_goals.then(|| match modulus {
                Some(modulus) => reflection::few_cost(modulus, extent),
                None => printed(reflection::few_cost(Exact, extent)),
            }),
            Formula::ManyImages => {
                modulus.is_none().then(|| printed(reflection::many_cost(Exact, extent)))
            }
            Formula::ManyImagesByPrimes => Some(by_primes(reflection::many_cost(
                modulus.unwrap_or(Modulus::WIDE_PRIME),
                extent,
            ))),
            Formula::WithoutUTurns => {
                (has_goals && extent.size.is_none()).then(|| by_primes(no_u_turn::cost(extent)))
            }
        }
    }

    fn sum(self, extent: &Extent, modulus: Option<Modulus>, meter: &Meter) -> Result<UBig> {
        let images = &Images::of_ends(extent);
        match (self, modulus) {
            (Formula::FewImages, Some(modulus)) => {
                reflection::few(modulus, images, meter).map(UBig::from)
            }
            (Formula::FewImages, None) => Ok(reflection::few(Exact, images, meter)?.unsigned_abs()),
            (Formula::ManyImages, _) => Ok(reflection::many(Exact, images, meter)?.unsigned_abs()),
            (Formula::ManyImagesByPrimes, _) => {
                let primes = Primes::wide(reflection::many_cost(Modulus::WIDE_PRIME, extent));
                let remainder = |modulus, meter: &Meter| reflection::many(modulus, images, meter);
                primes.count(modulus, extent.most_bits, remainder, meter)
            }
            (Formula::WithoutUTurns, _) => {
                let remainder =
                    |modulus, meter: &Meter| no_u_turn::count(extent.steps, images, modulus, meter);
                Primes::wide(no_u_turn::cost(extent)).count(
                    modulus,
                    extent.most_bits,
                    remainder,
                    meter,
                )
            }
        }
    }
}
