//! An exact number, put together from its remainders modulo many primes.

use dashu_int::{UBig, ops::BitTest};

use super::Modulus;
use crate::limits::{Cost, Limits, Meter, Result, threads};

const UNITS_TO_FIND_A_PRIME: f64 = 15_000.0;
const UNITS_TO_MERGE_A_WORD: f64 = 4.0;
/// The most work that one thread does out of the meter's sight.
const UNWATCHED_UNITS: f64 = 2e7;

/// The primes below 2 to this power, largest first, and the cost of a remainder modulo one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Primes {
    pub(crate) width: u32,
    pub(crate) each: Cost,
}

impl Primes {
    /// The cost of [`combine`].
    pub(crate) fn cost(self, bits: f64) -> Cost {
        let units = UNITS_TO_FIND_A_PRIME + bits / 64.0 * UNITS_TO_MERGE_A_WORD;
        self.each.and(Cost { units, bytes: bits / 2.0 }).repeated(self.needed(bits))
    }

    fn needed(self, bits: f64) -> f64 {
        (bits / f64::from(self.width)).ceil()
    }
}

/// The number of at most `bits` binary digits that has these remainders (Garner's method).
///
/// The primes of that width must together have more bits.
pub(crate) fn combine(
    bits: f64,
    primes: Primes,
    remainder: impl Fn(Modulus, &Meter) -> Result<u64> + Sync,
    meter: &Meter,
) -> Result<UBig> {
    let odd_numbers = (1..1u64 << (primes.width - 1)).rev().map(|half| Modulus::new(2 * half + 1));
    let (mut unused, each) = (odd_numbers.filter(|odd| odd.is_prime()), primes.each);
    let (mut number, mut product) = (UBig::ZERO, UBig::ONE);
    let batch_len = batch_len(each, meter);
    loop {
        let needed = primes.needed(bits - (product.bit_len() - 1) as f64) as usize;
        let batch: Vec<Modulus> = unused.by_ref().take(needed.min(batch_len)).collect();
        let remainders = match batch[..] {
            [] => return Ok(number),
            [prime] => vec![remainder(prime, meter)],
            _ => {
                meter.spend(each.units as u64 * batch.len() as u64)?;
                let unlimited = Limits::default().time(None).memory(u64::MAX);
                let work = |place| remainder(batch[place], &Meter::new(&unlimited));
                threads::map(0..batch.len(), each.units, work)
            }
        };
        for (prime, remainder) in batch.into_iter().zip(remainders) {
            let words = product.as_words().len() as f64;
            meter.spend((UNITS_TO_FIND_A_PRIME + 2.0 * words * UNITS_TO_MERGE_A_WORD) as u64)?;
            let scale = prime.inverse(&product % prime.value()).expect("the primes differ");
            number +=
                &product * prime.times(prime.minus(remainder?, &number % prime.value()), scale);
            product *= prime.value();
        }
    }
}

/// Short jobs run side by side, if there is room. A long one shares out its own work.
fn batch_len(each: Cost, meter: &Meter) -> usize {
    let threads = threads::available();
    let in_turn = (UNWATCHED_UNITS / (each.units + UNITS_TO_FIND_A_PRIME)) as usize;
    if in_turn > 0 && meter.hold(each.bytes * threads as f64).is_ok() {
        in_turn * threads
    } else {
        1
    }
}
