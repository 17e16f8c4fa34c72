//! Counts of all of a task's walks, each by the method that should cost least.
//!
//! Every method works modulo a word. An exact count is put together from many such remainders,
//! unless a closed form gives it more cheaply in long numbers.

pub(super) mod arrivals;
pub(super) mod images;
mod no_u_turn;
pub(super) mod reflection;

use dashu_int::{UBig, ops::UnsignedAbs};

use self::{arrivals::Arrivals, images::Images};
use super::{
    extent::{Extent, has_walls},
    task::{BasicRule, Task},
};
use crate::{
    grid::Move,
    limits::{Cost, Meter, Result},
    numbers::{Exact, Modulus, Primes},
    walks::{
        counts::{Grouping, Unconstrained, power::Power, stencil::Stencil},
        general::tables::{self, Shape},
        rules::Rules,
    },
};

pub(super) fn count(task: &Task, modulus: Option<Modulus>, meter: &Meter) -> Result<UBig> {
    let extent = Extent::new(task, meter)?;
    Method::cheapest(task, &extent, modulus).0.count(task, &extent, modulus, meter)
}

pub(super) fn cost(task: &Task, modulus: Option<Modulus>, meter: &Meter) -> Result<Cost> {
    Ok(Method::cheapest(task, &Extent::new(task, meter)?, modulus).1)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Method {
    /// The general sweep, or the recurrence.
    Tables,
    Power,
    FewImages,
    ManyImages,
    /// The same for an exact count, from remainders, which takes far less memory.
    ManyImagesByPrimes,
    Arrivals,
    WithoutUTurns,
    Stencil,
}

impl Method {
    const ALL: [Method; 8] = [
        Method::Tables,
        Method::Power,
        Method::FewImages,
        Method::ManyImages,
        Method::ManyImagesByPrimes,
        Method::Arrivals,
        Method::WithoutUTurns,
        Method::Stencil,
    ];

    /// `None` if it does not apply.
    fn cost(self, task: &Task, extent: &Extent, modulus: Option<Modulus>) -> Option<Cost> {
        let (is_plane, has_goals) = (task.board.size().is_none(), !task.goals.is_empty());
        let reflects = task.rule == BasicRule::Free && !has_walls(task) && !task.first_arrival;
        let bits = extent.most_bits;
        let printed = |cost: Cost| cost.and(Exact::printing(bits));
        let by_primes = |each| printed(Primes::wide(each).cost(bits, 1.0));
        match self {
            Method::Tables => Some(extent.shape(task).counting_cost(1.0, modulus)),
            Method::Power => {
                (is_plane && !has_goals).then(|| power(task).cost(task.steps, modulus))
            }
            Method::FewImages => (reflects && has_goals).then(|| match modulus {
                Some(modulus) => reflection::few_cost(modulus, task, extent),
                None => printed(reflection::few_cost(Exact, task, extent)),
            }),
            Method::ManyImages => reflects.then(|| match modulus {
                Some(modulus) => reflection::many_cost(modulus, task, extent),
                None => printed(reflection::many_cost(Exact, task, extent)),
            }),
            Method::ManyImagesByPrimes => (reflects && modulus.is_none())
                .then(|| by_primes(reflection::many_cost(Modulus::WIDE_PRIME, task, extent))),
            Method::Arrivals => {
                Arrivals::of(task, task.steps).map(|arrivals| arrivals.cost(modulus))
            }
            Method::WithoutUTurns => {
                let each = no_u_turn::cost(task, extent);
                (is_plane && task.rule == BasicRule::NoUTurn && has_goals && !task.first_arrival)
                    .then(|| modulus.map_or(by_primes(each), |_| each))
            }
            Method::Stencil => {
                stencil(&task.rules(), extent, modulus).map(|stencil| stencil.cost())
            }
        }
    }

    fn cheapest_of(
        methods: &[Method],
        task: &Task,
        extent: &Extent,
        modulus: Option<Modulus>,
    ) -> Option<(Method, Cost)> {
        let costs = methods
            .iter()
            .filter_map(|&method| Some((method, method.cost(task, extent, modulus)?)));
        costs.min_by(|(_, a), (_, b)| a.burden().total_cmp(&b.burden()))
    }

    fn cheapest(task: &Task, extent: &Extent, modulus: Option<Modulus>) -> (Method, Cost) {
        Method::cheapest_of(&Method::ALL, task, extent, modulus).expect("the tables always apply")
    }

    /// The cheapest method that works in long numbers, if any applies.
    pub(super) fn cheapest_formula(task: &Task, extent: &Extent) -> Option<(Method, Cost)> {
        Method::cheapest_of(
            &[Method::Power, Method::FewImages, Method::ManyImages],
            task,
            extent,
            None,
        )
    }

    /// The count by a method that [`Method::cheapest_formula`] chose, after an earlier move or not.
    pub(super) fn by_formula(
        self,
        task: &Task,
        extent: &Extent,
        follows_on: bool,
        meter: &Meter,
    ) -> Result<UBig> {
        let images = || Images::of_ends(task, extent);
        Ok(match self {
            Method::FewImages => reflection::few(Exact, &images(), meter)?.unsigned_abs(),
            Method::ManyImages => reflection::many(Exact, &images(), meter)?.unsigned_abs(),
            _ if follows_on || task.steps == 0 => power(task).endings(task.steps, meter)?,
            _ => power(task).endings(task.steps - 1, meter)? * Move::ALL.len(),
        })
    }

    /// The method must apply.
    fn count(
        self,
        task: &Task,
        extent: &Extent,
        modulus: Option<Modulus>,
        meter: &Meter,
    ) -> Result<UBig> {
        const APPLIES: &str = "the method applies";
        let images = || -> Result<Vec<Images>> {
            self.cost(task, extent, modulus).expect(APPLIES).announce(meter)?;
            Ok(Images::of_ends(task, extent))
        };
        let bits = extent.most_bits;
        match (self, modulus) {
            (Method::Tables, _) => {
                // The states may show that there is no choice of route, however many the steps.
                Shape { most_bits: 1.0, ..extent.shape(task) }
                    .counting_cost(1.0, modulus)
                    .announce(meter)?;
                tables::count(&task.rules(), modulus, meter)
            }
            (Method::Power, _) => power(task).count(task.steps, modulus, meter),
            (Method::FewImages, Some(modulus)) => {
                reflection::few(modulus, &images()?, meter).map(UBig::from)
            }
            (Method::FewImages, None) => {
                reflection::few(Exact, &images()?, meter).map(UnsignedAbs::unsigned_abs)
            }
            (Method::ManyImages, None) => {
                reflection::many(Exact, &images()?, meter).map(UnsignedAbs::unsigned_abs)
            }
            (Method::ManyImages | Method::ManyImagesByPrimes, _) => {
                let (images, each) =
                    (images()?, reflection::many_cost(Modulus::WIDE_PRIME, task, extent));
                let remainder = |modulus, meter: &Meter| reflection::many(modulus, &images, meter);
                Primes::wide(each).count(modulus, bits, remainder, meter)
            }
            (Method::WithoutUTurns, _) => {
                let (images, each) = (images()?, no_u_turn::cost(task, extent));
                let remainder =
                    |modulus, meter: &Meter| no_u_turn::count(task.steps, &images, modulus, meter);
                Primes::wide(each).count(modulus, bits, remainder, meter)
            }
            (Method::Arrivals, _) => Ok(Arrivals::of(task, task.steps)
                .expect(APPLIES)
                .counts(modulus, meter)?
                .swap_remove(0)),
            (Method::Stencil, _) => Ok(stencil(&task.rules(), extent, modulus)
                .expect(APPLIES)
                .table(meter)?
                .counts
                .swap_remove(0)),
        }
    }
}

fn power(task: &Task) -> Power {
    Power::new(1, Move::ALL.len(), task.rule == BasicRule::NoUTurn)
}

fn stencil<'a>(rules: &'a Rules, extent: &Extent, modulus: Option<Modulus>) -> Option<Stencil<'a>> {
    Stencil::of(Unconstrained::of(rules)?, extent.bounds, Grouping::Total, modulus)
}

#[cfg(test)]
mod tests {
    use dashu_int::ops::BitTest;

    use super::*;
    use crate::walks::{
        general::tables::{States, recurrence},
        square::examples::for_random_tasks,
    };

    #[test]
    fn every_method_agrees_with_the_general_one() {
        let mut uses = [0; Method::ALL.len()];
        let moduli =
            [2, 7, 360, 1 << 30, 1 << 31, (1 << 31) + 1, (1 << 63) - 25, 1 << 63].map(Modulus::new);
        for_random_tasks(500, 45, |task, extent, meter| {
            let states = States::explore(&task.rules(), meter).unwrap();
            let count = states.count(Exact, meter).unwrap().unsigned_abs();
            assert!(count.bit_len() as f64 <= extent.most_bits, "{task:?}");
            for modulus in moduli.map(Some).into_iter().chain([None]) {
                let expected =
                    modulus.map_or(count.clone(), |modulus| (&count % modulus.value()).into());
                for method in Method::ALL
                    .into_iter()
                    .filter(|method| method.cost(task, extent, modulus).is_some())
                {
                    uses[method as usize] += usize::from(modulus.is_none() && !count.is_zero());
                    let found = method.count(task, extent, modulus, meter).unwrap();
                    assert_eq!(found, expected, "{method:?} modulo {modulus:?}: {task:?}");
                }
                // A recurrence for many states is slow to find.
                if let Some(modulus) = modulus.filter(|_| states.digraph.class(0).len() <= 60) {
                    let found = recurrence::count(&states, modulus, meter).unwrap();
                    assert_eq!(UBig::from(found), expected, "{modulus:?}: {task:?}");
                }
            }
        });
        assert!(uses.iter().all(|&uses| uses >= 10), "{uses:?}");
    }
}
