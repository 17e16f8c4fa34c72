//! The pair of sums, one from each of two sets, whose difference is nearest a limit.

use super::sums::{Progression, Sums, UNITS_A_CLASS};
use crate::limits::{Meter, Result};

#[derive(Clone, Copy)]
pub(in crate::splits::general) struct Pair {
    pub(in crate::splits::general) plus: u64,
    pub(in crate::splits::general) minus: u64,
}

impl Pair {
    fn difference(self) -> i128 {
        i128::from(self.plus) - i128::from(self.minus)
    }
}

/// The pair with the greatest difference from `least` to `most`, if there is any.
pub(in crate::splits::general) fn greatest_difference(
    plus: &Sums,
    minus: &Sums,
    mut least: i128,
    most: i128,
    meter: &Meter,
) -> Result<Option<Pair>> {
    let (stride, mut best) = (i128::from(plus.stride), None);
    for class in &plus.classes {
        meter.spend(UNITS_A_CLASS)?;
        // Each partner after the ideal one falls further short of `most`.
        let ideal = (i128::from(class.residue) - most).rem_euclid(stride);
        let place = minus.classes.partition_point(|other| i128::from(other.residue) < ideal);
        for other in minus.classes[place..].iter().chain(&minus.classes[..place]) {
            let most = most - (i128::from(other.residue) - ideal).rem_euclid(stride);
            if most < least {
                break;
            }
            meter.spend(40 + 4 * (class.runs.len() + other.runs.len()) as u64)?;
            if let Some(pair) = greatest_in_runs(&class.runs, &other.runs, least, most) {
                (least, best) = (pair.difference() + 1, Some(pair));
            }
        }
    }
    Ok(best)
}

/// The same within two classes, when `most` has the residue of their differences.
fn greatest_in_runs(
    plus: &[Progression],
    mut minus: &[Progression],
    mut least: i128,
    most: i128,
) -> Option<Pair> {
    let mut best = None;
    for run in plus {
        let (first, last) = (i128::from(run.first), i128::from(run.last));
        while first - i128::from(minus[0].last) > most {
            minus = &minus[1..];
            if minus.is_empty() {
                return best;
            }
        }
        let difference = most.min(last - i128::from(minus[0].first));
        if difference >= least {
            let plus = first.max(i128::from(minus[0].first) + difference);
            best = Some(Pair { plus: plus as u64, minus: (plus - difference) as u64 });
            least = difference + 1;
        }
    }
    best
}
