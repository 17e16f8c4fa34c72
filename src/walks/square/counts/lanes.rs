//! The stencil's inner loop, written so that it compiles to vector instructions.

use multiversion::multiversion;

use crate::numbers::Modulus;

/// Whether a `u32` will do as the lane.
pub(super) fn is_narrow(modulus: Modulus) -> bool {
    modulus.value() <= 1 << 31
}

/// A word that holds remainders. The modulus is at most half of its range.
pub(super) trait Lane: Copy + Default + Send + Sync + Into<u64> + TryFrom<u64> {
    fn minus(self, other: Self, modulus: Self) -> Self;

    fn sum(terms: [Self; 4], modulus: Self) -> Self;
}

/// `$unwrapped` gives its first argument, or its second if the first has wrapped below zero.
macro_rules! lane {
    ($word:ty, $unwrapped:expr) => {
        impl Lane for $word {
            #[inline(always)]
            fn minus(self, other: Self, modulus: Self) -> Self {
                let difference = self.wrapping_sub(other);
                $unwrapped(difference, difference.wrapping_add(modulus))
            }

            #[inline(always)]
            fn sum([a, b, c, d]: [Self; 4], modulus: Self) -> Self {
                let reduce = |sum: Self, by| $unwrapped(sum.wrapping_sub(by), sum);
                // A modulus within a quarter of the range leaves room for all four terms.
                let two = if modulus <= 1 << (Self::BITS - 2) {
                    reduce(a + b + c + d, 2 * modulus)
                } else {
                    reduce(a + b, modulus) + reduce(c + d, modulus)
                };
                reduce(two, modulus)
            }
        }
    };
}
lane!(u32, u32::min);
// AVX2 has no minimum of 64-bit lanes, but can choose by their signs.
lane!(u64, |first: u64, second| if first.cast_signed() < 0 { second } else { first });

/// Replaces the counts of two steps ago with those of this step, for as many places as `degrees`.
#[multiversion(targets("x86_64+avx512f+avx512bw+avx512vl", "x86_64+avx2"))]
pub(super) fn add_neighbours<L: Lane>(
    counts: &mut [L],
    around: [&[L]; 4],
    degrees: &[u8],
    forbids_u_turns: bool,
    modulus: L,
) {
    let len = degrees.len();
    let counts = &mut counts[..len];
    let [a, b, c, d] = [&around[0][..len], &around[1][..len], &around[2][..len], &around[3][..len]];
    for place in 0..len {
        let past = |degree, count| if degrees[place] > degree { count } else { L::default() };
        let mut sum = L::sum([a[place], b[place], c[place], d[place]], modulus);
        if forbids_u_turns {
            let turned = counts[place];
            let turned = [past(1, turned), past(2, turned), past(3, turned), L::default()];
            sum = sum.minus(L::sum(turned, modulus), modulus);
        }
        counts[place] = past(0, sum);
    }
}
