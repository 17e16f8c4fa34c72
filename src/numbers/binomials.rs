//! Single binomial coefficients, multiplied up from factors so that nothing long is divided.

use super::{Ring, factorials::exponent_in_binomial};
use crate::limits::{Cost, Meter, Result, bit_length};

/// Sieving up to `n` is the faster way unless `k` is this many times smaller.
const LOPSIDED: u64 = 16;

/// The ways to choose `k` of `n`, for `k` up to `n`. Takes about linear time in `min(k, n - k)`.
pub(crate) fn binomial<R: Ring>(ring: R, n: u64, k: u64, meter: &Meter) -> Result<R::Number> {
    let k = k.min(n - k);
    if k < n / LOPSIDED {
        return ring.product(cancelled_numerator(n, k, meter)?.into_iter(), meter);
    }
    let powers = primes_up_to(n, meter)?.map(|prime| prime.pow(exponent_in_binomial(prime, n, k)));
    ring.product(powers, meter)
}

/// At least the binary digits in `n` choose `k`, which is below (3n/k)^k.
pub(crate) fn binomial_bits(n: u64, k: u64) -> f64 {
    let k = k.min(n - k).max(1) as f64;
    (k * bit_length(3.0 * n as f64 / k)).min(n as f64 + 1.0)
}

pub(crate) fn binomial_cost(ring: impl Ring, n: u64, k: u64) -> Cost {
    let (k, bits) = (k.min(n - k), binomial_bits(n, k));
    let factoring = if k < n / LOPSIDED {
        Cost { units: 80.0 * k as f64, bytes: 8.0 * k as f64 }
    } else {
        Cost { units: 5.0 * n as f64, bytes: n as f64 / 16.0 }
    };
    factoring.and(Cost { units: 3.0 * ring.units_a_product(bits), bytes: 8.0 * ring.bytes(bits) })
}

/// The `k` numbers up to `n`, with the primes of `k!` taken out of them.
fn cancelled_numerator(n: u64, k: u64, meter: &Meter) -> Result<Vec<u64>> {
    let mut factors = Vec::with_capacity(k as usize);
    (0..k).try_for_each(|below| meter.spend(5).map(|()| factors.push(n - below)))?;
    for prime in primes_up_to(k, meter)? {
        // Any k numbers in a row hold at least as many multiples of a power as 1 to k do.
        let powers = std::iter::successors(Some(prime), |power| power.checked_mul(prime));
        for power in powers.take_while(|&power| power <= k) {
            let multiples = factors[(n % power) as usize..].iter_mut().step_by(power as usize);
            for factor in multiples.take((k / power) as usize) {
                meter.spend(20)?;
                *factor /= prime;
            }
        }
    }
    Ok(factors)
}

/// The sieve of Eratosthenes, with a bit for each odd number.
fn primes_up_to(most: u64, meter: &Meter) -> Result<impl Iterator<Item = u64> + use<>> {
    let odds = most.div_ceil(2);
    let mut is_prime = vec![u64::MAX; odds.div_ceil(64) as usize];
    for half in 1..most.isqrt().div_ceil(2) {
        if is_prime[(half / 64) as usize] >> (half % 64) & 1 == 1 {
            let prime = 2 * half + 1;
            for multiple in (prime * prime / 2..odds).step_by(prime as usize) {
                meter.spend(2)?;
                is_prime[(multiple / 64) as usize] &= !(1 << (multiple % 64));
            }
        }
    }
    let halves = is_prime.into_iter().zip(0u64..).flat_map(|(word, place)| {
        let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
        rests
            .take_while(|&rest| rest != 0)
            .map(move |rest| 64 * place + u64::from(rest.trailing_zeros()))
    });
    // The bit for 1 stands in for 2.
    Ok(halves.map(|half| (2 * half + 1).max(2)).take_while(move |&prime| prime <= most))
}

#[cfg(test)]
mod tests {
    use dashu_int::{IBig, ops::BitTest};

    use super::*;
    use crate::{
        Limits,
        numbers::{Exact, Modulus},
    };

    #[test]
    fn every_way_agrees_with_pascals_triangle() -> Result<()> {
        let meter = &Meter::new(&Limits::default());
        let mut row = vec![IBig::ONE];
        for n in 0..200 {
            assert_eq!(Exact.binomial_row(n as usize, meter)?, row);
            for value in [1, 2, 97, 360, 1 << 63] {
                let reduced: Vec<u64> = row.iter().map(|entry| entry % value).collect();
                assert_eq!(Modulus::new(value).binomial_row(n as usize, meter)?, reduced);
            }
            for (entry, k) in row.iter().zip(0..) {
                assert_eq!(binomial(Exact, n, k, meter)?, *entry);
                assert_eq!(binomial(Modulus::new(360), n, k, meter)?, entry % 360u64);
                assert!(entry.bit_len() as f64 <= binomial_bits(n, k).max(1.0));
                let factors = cancelled_numerator(n, k, meter)?;
                assert_eq!(Exact.product(factors.into_iter(), meter)?, *entry);
            }
            let inner = row.windows(2).map(|pair| &pair[0] + &pair[1]);
            row = [IBig::ONE].into_iter().chain(inner).chain([IBig::ONE]).collect();
        }
        Ok(())
    }
}
