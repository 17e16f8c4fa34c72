//! Arithmetic modulo sixteen small primes at once, written so that it compiles to vector instructions.

use multiversion::multiversion;

use super::modulus::Modulus;
use crate::limits::{Meter, Result};

const LANES: usize = PrimeVector::LANES;
/// So many products of two remainders fit 64 bits together.
const TERMS_A_SUM: usize = 1 << (64 - 2 * PrimeVector::WIDTH);

const WORDS: usize = LANES / 2;
const LOW: u64 = 0xffff_ffff;
/// The top bit of each lane.
const SIGNS: u64 = 0x8000_0000_8000_0000;

/// A number's remainder modulo each prime, in Montgomery's form: multiplied by 2^32.
///
/// A word holds two lanes, since vectors multiply the halves of words.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
pub(crate) struct Residues([u64; WORDS]);

impl Residues {
    fn from_lanes(lanes: [u64; LANES]) -> Residues {
        Residues(std::array::from_fn(|word| lanes[2 * word + 1] << 32 | lanes[2 * word]))
    }
}

pub(crate) struct PrimeVector {
    moduli: [Modulus; LANES],
    primes: Residues,
    /// Each prime's reciprocal modulo 2^32, negated.
    cancelling: Residues,
    pub(super) one: Residues,
}

impl PrimeVector {
    pub(crate) const LANES: usize = 16;
    /// The most binary digits in a prime.
    pub(crate) const WIDTH: u32 = 28;

    pub(crate) fn new(moduli: [Modulus; LANES]) -> PrimeVector {
        let lane = Modulus::new(1 << 32);
        let reciprocal = |prime: Modulus| lane.inverse(prime.value()).expect("the prime is odd");
        PrimeVector {
            moduli,
            primes: Residues::from_lanes(moduli.map(Modulus::value)),
            cancelling: Residues::from_lanes(moduli.map(|prime| lane.minus(0, reciprocal(prime)))),
            one: Residues::from_lanes(moduli.map(|prime| prime.of(1 << 32))),
        }
    }

    /// The number with this remainder modulo each prime.
    pub(super) fn with_remainders(&self, remainder: impl Fn(usize, Modulus) -> u64) -> Residues {
        Residues::from_lanes(std::array::from_fn(|lane| {
            self.moduli[lane].times(remainder(lane, self.moduli[lane]), 1 << 32)
        }))
    }

    pub(crate) fn remainders(&self, a: &Residues) -> [u64; LANES] {
        let words = self.times(a, &Residues::from_lanes([1; LANES])).0;
        std::array::from_fn(|lane| words[lane / 2] >> (lane % 2 * 32) & LOW)
    }

    /// No prime may divide `a`.
    pub(super) fn inverse(&self, a: &Residues) -> Residues {
        let remainders = self.remainders(a);
        self.with_remainders(|lane, prime| prime.inverse(remainders[lane]).expect("it is not zero"))
    }

    /// Each lane of `word` is below twice its prime.
    #[inline(always)]
    fn reduced(&self, word: impl Fn(usize) -> u64) -> Residues {
        let mut result = [0; WORDS];
        for (place, value) in result.iter_mut().enumerate() {
            let (word, primes) = (word(place), self.primes.0[place]);
            let excess = (word | SIGNS).wrapping_sub(primes) & SIGNS;
            *value = word.wrapping_sub(primes & excess.wrapping_sub(excess >> 31));
        }
        Residues(result)
    }

    #[inline(always)]
    pub(crate) fn plus(&self, a: &Residues, b: &Residues) -> Residues {
        self.reduced(|word| a.0[word] + b.0[word])
    }

    #[inline(always)]
    pub(crate) fn minus(&self, a: &Residues, b: &Residues) -> Residues {
        self.reduced(|word| a.0[word] + self.primes.0[word] - b.0[word])
    }

    /// Only `b` need be reduced.
    #[inline(always)]
    pub(crate) fn times(&self, a: &Residues, b: &Residues) -> Residues {
        self.divided(|word| products(a.0[word], b.0[word]))
    }

    /// Divides by 2^32 the numbers of each word's two lanes, which are below that times the prime.
    #[inline(always)]
    fn divided(&self, wide: impl Fn(usize) -> [u64; 2]) -> Residues {
        self.reduced(|word| self.word_divided(word, wide(word)))
    }

    /// Montgomery's reduction, which leaves each lane below twice its prime.
    #[inline(always)]
    fn word_divided(&self, word: usize, [low, high]: [u64; 2]) -> u64 {
        let (cancelling, primes) = (self.cancelling.0[word], self.primes.0[word]);
        let low = low + (((low & LOW) * (cancelling & LOW)) & LOW) * (primes & LOW);
        let high = high + (((high & LOW) * (cancelling >> 32)) & LOW) * (primes >> 32);
        low >> 32 | high
    }

    /// Makes `a + b * root` and `a - b * root`, unreduced: each is below `a` plus two primes.
    #[inline(always)]
    pub(super) fn butterfly(&self, a: &mut Residues, b: &mut Residues, root: &Residues) {
        for word in 0..WORDS {
            let (kept, turned) =
                (a.0[word], self.word_divided(word, products(b.0[word], root.0[word])));
            (a.0[word], b.0[word]) = (kept + turned, kept + 2 * self.primes.0[word] - turned);
        }
    }

    /// Takes from `total` each term of `a` times the term that is as far from the end of `b`.
    pub(crate) fn take_products(&self, total: &mut Residues, a: &[Residues], b: &[Residues]) {
        take_products(self, total, a, b);
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn take_products(primes: &PrimeVector, total: &mut Residues, a: &[Residues], b: &[Residues]) {
    for (a, b) in a.chunks(TERMS_A_SUM).zip(b.rchunks(TERMS_A_SUM)) {
        let (mut lows, mut highs) = ([0; WORDS], [0; WORDS]);
        for (a, b) in a.iter().zip(b.iter().rev()) {
            for word in 0..WORDS {
                let [low, high] = products(a.0[word], b.0[word]);
                (lows[word], highs[word]) = (lows[word] + low, highs[word] + high);
            }
        }
        let folded = |word: usize| {
            let [low, high] = products(highs[word] & !LOW | lows[word] >> 32, primes.one.0[word]);
            [low + (lows[word] & LOW), high + (highs[word] & LOW)]
        };
        *total = primes.minus(total, &primes.divided(folded));
    }
}

/// The products of two words' low lanes and of their high lanes.
#[inline(always)]
fn products(a: u64, b: u64) -> [u64; 2] {
    [(a & LOW) * (b & LOW), (a >> 32) * (b >> 32)]
}

/// A table for binomial coefficients. Each prime must be past its end.
pub(crate) struct VectorFactorials<'a> {
    pub(crate) primes: &'a PrimeVector,
    products: Vec<Residues>,
    reciprocals: Vec<Residues>,
}

impl<'a> VectorFactorials<'a> {
    /// The table up to the factorial of `most`.
    pub(crate) fn new(primes: &'a PrimeVector, most: usize, meter: &Meter) -> Result<Self> {
        meter.spend(40 * most as u64)?;
        let products = running_products(primes, primes.one, Residues::default(), most, true);
        let top = primes.with_remainders(|_, _| most as u64 + 1);
        let mut reciprocals =
            running_products(primes, primes.inverse(&products[most]), top, most, false);
        reciprocals.reverse();
        Ok(VectorFactorials { primes, products, reciprocals })
    }

    #[inline(always)]
    pub(crate) fn binomial(&self, n: u64, k: u64) -> Residues {
        let below =
            self.primes.times(&self.reciprocals[k as usize], &self.reciprocals[(n - k) as usize]);
        self.primes.times(&self.products[n as usize], &below)
    }
}

/// `product`, and then that times each of so many numbers that count up or down from past `factor`.
#[multiversion(targets("x86_64+avx2"))]
fn running_products(
    primes: &PrimeVector,
    product: Residues,
    factor: Residues,
    factors: usize,
    rises: bool,
) -> Vec<Residues> {
    let change = if rises { primes.one } else { primes.minus(&Residues::default(), &primes.one) };
    let (mut products, mut factor) = (Vec::with_capacity(factors + 1), factor);
    products.push(product);
    for last in 0..factors {
        factor = primes.plus(&factor, &change);
        products.push(primes.times(&products[last], &factor));
    }
    products
}
