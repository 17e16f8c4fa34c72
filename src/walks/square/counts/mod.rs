//! Closed forms for the counts on the plane and in boxes.
//!
//! Each works modulo a word. An exact count is put together from many such remainders, unless the
//! formula gives it more cheaply in long numbers.

pub(super) mod arrivals;
pub(super) mod images;
mod no_u_turn;
pub(super) mod reflection;

use dashu_int::{UBig, ops::UnsignedAbs};

use self::images::Images;
use super::{
    extent::{Extent, has_walls},
    task::{BasicRule, Task},
    without_far_edges,
};
use crate::{
    limits::{Cost, Meter, Result},
    numbers::{Exact, Modulus, Primes},
};

/// A count by a sum over the mirror images of the ends, of which nothing has been built yet.
pub(crate) struct Formula {
    pub(crate) cost: Cost,
    sum: Sum,
    task: Task,
    extent: Extent,
    modulus: Option<Modulus>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Sum {
    FewImages,
    ManyImages,
    /// The same for an exact count, from remainders, which takes far less memory.
    ManyImagesByPrimes,
    WithoutUTurns,
}

impl Sum {
    const ALL: [Sum; 4] =
        [Sum::FewImages, Sum::ManyImages, Sum::ManyImagesByPrimes, Sum::WithoutUTurns];

    /// `None` if it does not apply.
    fn cost(self, task: &Task, extent: &Extent, modulus: Option<Modulus>) -> Option<Cost> {
        if has_walls(task) || task.first_arrival {
            return None;
        }
        let (is_free, has_goals) = (task.rule == BasicRule::Free, !task.goals.is_empty());
        let printed = |cost: Cost| cost.and(Exact::printing(extent.most_bits));
        let by_primes = |each| printed(Primes::wide(each).cost(extent.most_bits, 1.0));
        match self {
            Sum::FewImages => (is_free && has_goals).then(|| match modulus {
                Some(modulus) => reflection::few_cost(modulus, task, extent),
                None => printed(reflection::few_cost(Exact, task, extent)),
            }),
            Sum::ManyImages => is_free.then(|| match modulus {
                Some(modulus) => reflection::many_cost(modulus, task, extent),
                None => printed(reflection::many_cost(Exact, task, extent)),
            }),
            Sum::ManyImagesByPrimes => (is_free && modulus.is_none())
                .then(|| by_primes(reflection::many_cost(Modulus::WIDE_PRIME, task, extent))),
            Sum::WithoutUTurns => {
                let each = no_u_turn::cost(task, extent);
                (task.rule == BasicRule::NoUTurn && has_goals && task.board.size().is_none())
                    .then(|| modulus.map_or(by_primes(each), |_| each))
            }
        }
    }
}

impl Formula {
    /// The one that should cost least, if any applies.
    pub(crate) fn of(task: &Task, modulus: Option<Modulus>) -> Option<Formula> {
        let task = without_far_edges(task);
        let extent = Extent::by_distance(&task);
        let costs = Sum::ALL.map(|sum| Some((sum, sum.cost(&task, &extent, modulus)?)));
        let (sum, cost) = costs
            .into_iter()
            .flatten()
            .min_by(|(_, a), (_, b)| a.burden().total_cmp(&b.burden()))?;
        Some(Formula { cost, sum, task, extent, modulus })
    }

    /// The caller announces the cost.
    pub(crate) fn count(&self, meter: &Meter) -> Result<UBig> {
        let Formula { task, extent, modulus, .. } = self;
        let images = &Images::of_ends(task, extent);
        match (self.sum, *modulus) {
            (Sum::FewImages, Some(modulus)) => {
                reflection::few(modulus, images, meter).map(UBig::from)
            }
            (Sum::FewImages, None) => Ok(reflection::few(Exact, images, meter)?.unsigned_abs()),
            (Sum::ManyImages, None) => Ok(reflection::many(Exact, images, meter)?.unsigned_abs()),
            (Sum::ManyImages | Sum::ManyImagesByPrimes, _) => {
                let primes = Primes::wide(reflection::many_cost(Modulus::WIDE_PRIME, task, extent));
                let remainder = |modulus, meter: &Meter| reflection::many(modulus, images, meter);
                primes.count(*modulus, extent.most_bits, remainder, meter)
            }
            (Sum::WithoutUTurns, _) => {
                let primes = Primes::wide(no_u_turn::cost(task, extent));
                let remainder =
                    |modulus, meter: &Meter| no_u_turn::count(task.steps, images, modulus, meter);
                primes.count(*modulus, extent.most_bits, remainder, meter)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use dashu_int::ops::BitTest;

    use super::{arrivals::Arrivals, *};
    use crate::walks::{
        general::tables::{States, recurrence},
        square::examples::for_random_tasks,
    };

    #[test]
    fn every_method_agrees_with_the_general_one() {
        let mut uses = [0; Sum::ALL.len()];
        let moduli =
            [2, 7, 360, 1 << 30, 1 << 31, (1 << 31) + 1, (1 << 63) - 25, 1 << 63].map(Modulus::new);
        for_random_tasks(500, 45, |task, extent, meter| {
            let states = States::explore(&task.rules(), meter).unwrap();
            let count = states.count(Exact, meter).unwrap().unsigned_abs();
            assert!(count.bit_len() as f64 <= extent.most_bits, "{task:?}");
            for modulus in moduli.map(Some).into_iter().chain([None]) {
                let expected =
                    modulus.map_or(count.clone(), |modulus| (&count % modulus.value()).into());
                for sum in Sum::ALL {
                    let Some(cost) = sum.cost(task, extent, modulus) else { continue };
                    uses[sum as usize] += usize::from(modulus.is_none() && !count.is_zero());
                    let (task, extent) = (task.clone(), Extent::by_distance(task));
                    let formula = Formula { cost, sum, task, extent, modulus };
                    let found = formula.count(meter).unwrap();
                    assert_eq!(found, expected, "{sum:?} modulo {modulus:?}: {:?}", formula.task);
                }
                if let Some(arrivals) = Arrivals::of(task, task.steps) {
                    let found = arrivals.counts(modulus, meter).unwrap();
                    assert_eq!(found[0], expected, "{modulus:?}: {task:?}");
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
