//! The verbs, for rules that propagation [`serves`](super::serves).

use std::ops::ControlFlow;

use dashu_int::UBig;

use super::{
    circuit::Circuit,
    solver::{solve, sorted},
};
use crate::{
    limits::{Meter, Result},
    notation::Walk,
    numbers::Random,
    walks::{
        general::draws::{Draws, Numbered},
        rules::Rules,
        stream::{BoxedSource, nothing},
    },
};

/// One walk, or `None` if there is none.
pub(crate) fn find(rules: &Rules, random: &mut Random, meter: &Meter) -> Result<Option<Walk>> {
    let (Some(circuit), mut walk) = (Circuit::new(rules, meter)?, None) else { return Ok(None) };
    solve(&circuit, Some(random), meter, &mut |ranks| {
        walk = Some(circuit.walk(&ranks()));
        ControlFlow::Break(())
    })?;
    Ok(walk)
}

pub(crate) fn count(rules: &Rules, meter: &Meter) -> Result<UBig> {
    Ok(Solutions::new(rules, meter)?.map_or(UBig::ZERO, |solutions| solutions.total()))
}

/// The walks from number `skip` on.
pub(crate) fn list(rules: &Rules, skip: &UBig, meter: &Meter) -> Result<BoxedSource<Walk>> {
    let mut walks = Circuit::new(rules, meter)?.map_or(nothing(), sorted);
    let mut skip = u64::try_from(skip).unwrap_or(u64::MAX);
    while skip > 0 && walks.next(meter)?.is_some() {
        skip -= 1;
    }
    Ok(walks)
}

/// The number of walks before `walk`, which must be valid and name its start.
pub(crate) fn number_of(rules: &Rules, walk: &Walk, meter: &Meter) -> Result<UBig> {
    let (mut walks, mut before) = (list(rules, &UBig::ZERO, meter)?, 0u64);
    while walks.next(meter)?.is_some_and(|other| other != *walk) {
        before += 1;
    }
    Ok(before.into())
}

/// Endless uniform draws, or none if there is no walk.
pub(crate) fn sample(rules: &Rules, random: Random, meter: &Meter) -> Result<BoxedSource<Walk>> {
    let Some(solutions) = Solutions::new(rules, meter)? else { return Ok(nothing()) };
    Ok(Box::new(Draws::new(vec![Box::new(solutions)], rules.lengths.least, random)))
}

/// The walks, numbered as the solver meets them.
struct Solutions {
    circuit: Circuit,
    total: u64,
}

impl Solutions {
    fn new(rules: &Rules, meter: &Meter) -> Result<Option<Solutions>> {
        let (Some(circuit), mut total) = (Circuit::new(rules, meter)?, 0) else { return Ok(None) };
        solve(&circuit, None, meter, &mut |_| {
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
        solve(&self.circuit, None, meter, &mut |ranks| {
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
