//! Counts of all of a task's walks, each by the method that should cost least.
//!
//! Every method works modulo a word. An exact count is put together from many such remainders,
//! unless a closed form gives it more cheaply in long numbers.

mod field;
pub(super) mod images;
mod lanes;
pub(super) mod reflection;
mod series;
mod stencil;

use dashu_int::{IBig, UBig, ops::UnsignedAbs};

use self::{field::Field, images::Images};
use super::{
    extent::{Extent, bits_a_step, has_walls},
    task::{BasicRule, Task},
};
use crate::{
    grid::Move,
    limits::{Cost, Meter, Result},
    numbers::{Exact, Modulus, Primes, Ring, Tally, remainders},
    walks::general::tables::{States, recurrence},
};

pub(super) fn remainder(task: &Task, modulus: Modulus, meter: &Meter) -> Result<u64> {
    let extent = Extent::new(task, meter)?;
    let (method, cost) = Method::cheapest(task, &extent, modulus);
    cost.announce(meter)?;
    method.prepare(task, &extent, meter)?.remainder(modulus, meter)
}

pub(super) fn exact(task: &Task, meter: &Meter) -> Result<UBig> {
    let extent = Extent::new(task, meter)?;
    let mut bits = extent.most_bits;
    let (method, primes) = cheapest_primes(task, &extent);
    if let Some((formula, cost)) = Method::cheapest_formula(task, &extent)
        && cost.burden() < primes.cost(bits).burden()
    {
        cost.and(Exact::printing(bits)).announce(meter)?;
        return formula.exact(task, &extent, meter);
    }
    // The states may show that there is no choice of route, however many the steps.
    let cost = |bits| primes.cost(bits).and(Exact::printing(bits));
    cost(if method == Method::Recurrence { 1.0 } else { bits }).announce(meter)?;
    let prepared = method.prepare(task, &extent, meter)?;
    if let Prepared::Recurrence(states) = &prepared {
        bits = bits.min(states.bits(0));
        cost(bits).announce(meter)?;
    }
    remainders::combine(bits, primes, |prime, meter| prepared.remainder(prime, meter), meter)
}

/// The stencil is more than twice as fast in lanes of half the width.
fn cheapest_primes(task: &Task, extent: &Extent) -> (Method, Primes) {
    let with = |width, prime| {
        let (method, each) = Method::cheapest(task, extent, Modulus::new(prime));
        (method, Primes { width, each })
    };
    let (wide, narrow) = (with(62, (1 << 62) - 57), with(30, (1 << 30) - 35));
    // The narrow primes have some 1.5 * 10^9 bits together.
    if wide.0 == Method::Stencil && extent.most_bits < 1e9 { narrow } else { wide }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Method {
    General,
    /// On the plane with no goal, every step has the same number of moves.
    Power,
    FewImages,
    ManyImages,
    FirstArrivals,
    WithoutUTurns,
    Stencil,
    Recurrence,
}

/// A method with the work done that no modulus changes.
enum Prepared<'a> {
    General(States),
    Power(&'a Task),
    FewImages(Vec<Images>),
    ManyImages(Vec<Images>),
    FirstArrivals(&'a Task),
    WithoutUTurns(u64, Vec<Images>),
    Stencil(Field),
    Recurrence(States),
}

impl Method {
    const ALL: [Method; 8] = [
        Method::General,
        Method::Power,
        Method::FewImages,
        Method::ManyImages,
        Method::FirstArrivals,
        Method::WithoutUTurns,
        Method::Stencil,
        Method::Recurrence,
    ];

    fn applies(self, task: &Task) -> bool {
        let (is_plane, has_goals) = (task.board.size().is_none(), !task.goals.is_empty());
        let reflects = task.rule == BasicRule::Free && !has_walls(task);
        match self {
            Method::General | Method::Recurrence => true,
            Method::Power => is_plane && !has_goals,
            Method::FewImages => reflects && has_goals && !task.first_arrival,
            Method::ManyImages => reflects && !task.first_arrival,
            Method::FirstArrivals => reflects && task.first_arrival && task.steps > 0,
            Method::WithoutUTurns => {
                is_plane && task.rule == BasicRule::NoUTurn && has_goals && !task.first_arrival
            }
            Method::Stencil => task.steps >= Field::FEWEST_STEPS,
        }
    }

    fn cost(self, task: &Task, extent: &Extent, modulus: Modulus) -> Cost {
        match self {
            Method::General => extent.shape(task).sweeping_cost(modulus),
            Method::Power => Cost { units: 1000.0, bytes: 0.0 },
            Method::FewImages => reflection::few_cost(modulus, task, extent),
            Method::ManyImages => reflection::many_cost(modulus, task, extent),
            Method::FirstArrivals => series::first_arrivals_cost(task),
            Method::WithoutUTurns => series::without_u_turns_cost(task, extent),
            Method::Stencil => stencil::cost(task, extent, modulus),
            Method::Recurrence => recurrence::cost(extent.shape(task), modulus),
        }
    }

    fn cheapest(task: &Task, extent: &Extent, modulus: Modulus) -> (Method, Cost) {
        let fit = Method::ALL.into_iter().filter(|method| method.applies(task));
        least_costly(fit.map(|method| (method, method.cost(task, extent, modulus))))
            .expect("the general method always applies")
    }

    /// The cheapest method that works in long numbers, if any applies.
    pub(super) fn cheapest_formula(task: &Task, extent: &Extent) -> Option<(Method, Cost)> {
        let formulas = [Method::Power, Method::FewImages, Method::ManyImages];
        let cost = |method| match method {
            Method::FewImages => reflection::few_cost(Exact, task, extent),
            Method::ManyImages => reflection::many_cost(Exact, task, extent),
            _ => power_cost(task),
        };
        let fit = formulas.into_iter().filter(|method| method.applies(task));
        least_costly(fit.map(|method| (method, cost(method))))
    }

    /// The count by a method that [`Method::cheapest_formula`] chose.
    pub(super) fn exact(self, task: &Task, extent: &Extent, meter: &Meter) -> Result<UBig> {
        let count = match self {
            Method::FewImages => reflection::few(Exact, &Images::of_ends(task, extent), meter)?,
            Method::ManyImages => reflection::many(Exact, &Images::of_ends(task, extent), meter)?,
            _ if task.steps == 0 => IBig::ONE,
            _ => {
                meter.spend(power_cost(task).units as u64)?;
                IBig::from(later_moves(task)).pow(task.steps as usize - 1) * 4
            }
        };
        Ok(count.unsigned_abs())
    }

    fn prepare<'a>(self, task: &'a Task, extent: &Extent, meter: &Meter) -> Result<Prepared<'a>> {
        Ok(match self {
            Method::General => Prepared::General(States::explore(&task.rules(), meter)?),
            Method::Power => Prepared::Power(task),
            Method::FewImages => Prepared::FewImages(Images::of_ends(task, extent)),
            Method::ManyImages => Prepared::ManyImages(Images::of_ends(task, extent)),
            Method::FirstArrivals => Prepared::FirstArrivals(task),
            Method::WithoutUTurns => {
                Prepared::WithoutUTurns(task.steps, Images::of_ends(task, extent))
            }
            Method::Stencil => Prepared::Stencil(Field::new(task, extent, meter)?),
            Method::Recurrence => Prepared::Recurrence(States::explore(&task.rules(), meter)?),
        })
    }
}

impl Prepared<'_> {
    fn remainder(&self, modulus: Modulus, meter: &Meter) -> Result<u64> {
        match self {
            Prepared::General(states) => states.count(modulus, meter),
            Prepared::Power(task) => Ok(match task.steps.checked_sub(1) {
                Some(later) => modulus.times(modulus.power(later_moves(task), later), 4),
                None => modulus.power(1, 0),
            }),
            Prepared::FewImages(images) => reflection::few(modulus, images, meter),
            Prepared::ManyImages(images) => reflection::many(modulus, images, meter),
            Prepared::FirstArrivals(task) => series::first_arrivals(task, modulus, meter),
            Prepared::WithoutUTurns(steps, images) => {
                series::without_u_turns(*steps, images, modulus, meter)
            }
            Prepared::Stencil(field) => stencil::count(field, modulus, meter),
            Prepared::Recurrence(states) => recurrence::count(states, modulus, meter),
        }
    }
}

fn least_costly(methods: impl Iterator<Item = (Method, Cost)>) -> Option<(Method, Cost)> {
    methods.min_by(|(_, a), (_, b)| a.burden().total_cmp(&b.burden()))
}

/// The moves that each step but the first has on the plane.
pub(super) fn later_moves(task: &Task) -> u64 {
    Move::ALL.iter().filter(|&&step| task.rule.allows_turn(Some(Move::Down), step)).count() as u64
}

fn power_cost(task: &Task) -> Cost {
    let bits = task.steps as f64 * bits_a_step(task.rule);
    // A power of four is only a shift.
    let units = if task.rule == BasicRule::Free {
        Exact.units_a_sum(bits)
    } else {
        Exact.units_a_product(bits)
    };
    Cost { units, bytes: 4.0 * Exact.bytes(bits) }
}

#[cfg(test)]
mod tests {
    use dashu_int::ops::BitTest;

    use super::*;
    use crate::walks::square::examples::for_random_tasks;

    #[test]
    fn every_method_agrees_with_the_general_one() {
        let mut uses = [0; Method::ALL.len()];
        for_random_tasks(700, 45, |task, extent, meter| {
            let states = States::explore(&task.rules(), meter).unwrap();
            let count = states.count(Exact, meter).unwrap().unsigned_abs();
            assert!(count.bit_len() as f64 <= extent.most_bits, "{task:?}");
            assert_eq!(exact(task, meter).unwrap(), count, "{task:?}");
            for method in Method::ALL.into_iter().filter(|method| method.applies(task)) {
                // A recurrence for so many states is slow to find.
                if method == Method::Recurrence && states.digraph.class(0).len() > 60 {
                    continue;
                }
                uses[method as usize] += usize::from(!count.is_zero());
                let prepared = method.prepare(task, extent, meter).unwrap();
                for value in
                    [2, 7, 360, 1 << 30, 1 << 62, 1 << 31, (1 << 31) + 1, (1 << 63) - 25, 1 << 63]
                {
                    let found = prepared.remainder(Modulus::new(value), meter).unwrap();
                    assert_eq!(found, &count % value, "{method:?} modulo {value}: {task:?}");
                }
                if matches!(method, Method::Power | Method::FewImages | Method::ManyImages) {
                    let found = method.exact(task, extent, meter).unwrap();
                    assert_eq!(found, count, "{method:?}: {task:?}");
                }
            }
        });
        assert!(uses.iter().all(|&uses| uses >= 15), "{uses:?}");
    }
}
