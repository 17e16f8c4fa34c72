//! Numbers stored in binary, and the decimals that they stand for.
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

/// A type that cells are stored in.
pub(super) trait Sample: Copy {
    const PRECISION: Precision = Precision::Double;

    fn float(self) -> f64;

    /// Its value, if it is of an integer type and fits.
    #[inline(always)]
    fn small(self) -> Option<u32> {
        None
    }

    /// Its value, if that has more digits than a float.
    #[inline(always)]
    fn too_long(self) -> Option<i128> {
        None
    }
}

macro_rules! samples {
    ($($type:ty),*: $rest:tt) => { $(samples!($type $rest);)* };
    ($type:ty { $($rest:item)* }) => {
        impl Sample for $type {
            #[inline(always)]
            fn float(self) -> f64 {
                self as f64
            }

            $($rest)*
        }
    };
}

samples!(u8, u16, u32, i8, i16, i32: {
    #[inline(always)]
    fn small(self) -> Option<u32> {
        i64::from(self).try_into().ok()
    }
});
samples!(f64: {});
samples!(f32: { const PRECISION: Precision = Precision::Single; });
samples!(u64, i64: {
    #[inline(always)]
    fn small(self) -> Option<u32> {
        self.try_into().ok()
    }

    #[inline(always)]
    fn too_long(self) -> Option<i128> {
        (self.abs_diff(0) >> f64::MANTISSA_DIGITS != 0).then_some(self.into())
    }
});

/// The bits of a 16-bit float.
#[derive(Clone, Copy)]
pub(super) struct Half(pub(super) u16);

impl Sample for Half {
    fn float(self) -> f64 {
        half_in_decimal(self.0)
    }
}

/// The decimal that the 16-bit float with these bits stands for.
fn half_in_decimal(bits: u16) -> f64 {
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
