//! Floats, and the decimals that they stand for.
//!
//! A whole float stands for itself, and any other for the shortest decimal that reads back the same.
//! The exceptions are the whole floats nearest to a power of ten, and the largest of 16 bits.

use std::io::Write;

/// The most samples that are converted at once.
pub(super) const BLOCK: usize = 512;

/// The type that a float was stored in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Precision {
    Single,
    Double,
}

impl Precision {
    /// The float of this type that is nearest to `number`.
    pub(super) fn nearest(self, number: f64) -> f64 {
        if self == Precision::Single { (number as f32).into() } else { number }
    }

    /// A float is nearer to its decimal than this share of its size.
    pub(super) fn epsilon(self) -> f64 {
        if self == Precision::Single { f32::EPSILON.into() } else { f64::EPSILON }
    }

    /// The decimal that `value` stands for. `serde_json` writes the shortest, and between two that
    /// are equally near it takes the even one, as NumPy does and `Display` does not.
    pub(super) fn spell(self, value: f64, text: &mut Vec<u8>) -> &[u8] {
        let is_round = || self.nearest(10f64.powi(value.log10().round() as i32)) == value;
        let is_whole = value.fract() == 0.0 && value.abs() < u64::MAX as f64;
        text.clear();
        // Writing a number to memory cannot fail.
        let _ = match self {
            _ if !value.is_finite() || is_whole && !is_round() => write!(text, "{value:.0}").ok(),
            Precision::Single => serde_json::to_writer(&mut *text, &(value as f32)).ok(),
            Precision::Double => serde_json::to_writer(&mut *text, &value).ok(),
        };
        text
    }
}

#[inline(always)]
pub(super) fn is_same(one: f64, other: f64) -> bool {
    (one == other) | (one.is_nan() & other.is_nan())
}

/// The decimal that the 16-bit float with these bits stands for.
pub(super) fn half_in_decimal(bits: u16) -> f64 {
    const INFINITY: u16 = 0x7C00;
    let size_of = |bits: u16| {
        let (exponent, fraction) = (bits >> 10, u64::from(bits & 0x3FF));
        let ticks = if exponent == 0 { fraction } else { (fraction + 0x400) << (exponent - 1) };
        ticks as f64 / f64::from(1 << 24)
    };
    let (sign, bits) = (if bits >> 15 == 0 { 1.0 } else { -1.0 }, bits & 0x7FFF);
    let size = match bits {
        0 => return 0.0,
        INFINITY => return sign * f64::INFINITY,
        _ if bits > INFINITY => return f64::NAN,
        _ => size_of(bits),
    };
    if size.fract() == 0.0 && bits != INFINITY - 1 {
        return sign * size;
    }
    let [low, high] = [bits - 1, bits + 1].map(|neighbour| size.midpoint(size_of(neighbour)));
    let reads_back = |&near: &f64| {
        (low < near && near < high) || (bits % 2 == 0 && (near == low || near == high))
    };
    // At a power of two the range is lopsided, so the nearest decimal may fall just outside it.
    let near = |digits| [size, low.midpoint(high)].map(|centre| format!("{centre:.digits$e}"));
    let mut decimals = (0..5).flat_map(near).filter_map(|text| text.parse().ok());
    sign * decimals.find(reads_back).unwrap_or(size)
}
