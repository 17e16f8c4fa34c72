//! Decimal numbers, scaled and rounded from their digits with no binary floats on the way.

use dashu_int::UBig;

/// A number as it was written, such as `12`, `-0.5` or `2.5e+01`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Decimal<'a> {
    negative: bool,
    before_point: &'a [u8],
    after_point: &'a [u8],
    exponent: i64,
}

/// A number rounded to a whole.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rounded {
    pub(super) value: u64,
    pub(super) is_exact: bool,
}

impl<'a> Decimal<'a> {
    #[inline]
    pub(super) fn parse(text: &'a [u8]) -> Option<Decimal<'a>> {
        let (negative, text) = sign(text);
        let (before_point, text) = digits(text);
        let (after_point, text) = text.strip_prefix(b".").map_or((&[][..], text), digits);
        let exponent = match text {
            [] => 0,
            [b'e' | b'E', rest @ ..] => exponent(rest)?,
            _ => return None,
        };
        let has_digits = !before_point.is_empty() || !after_point.is_empty();
        has_digits.then_some(Decimal { negative, before_point, after_point, exponent })
    }

    /// Whether it is below zero, which `-0.0` is not.
    pub(super) fn is_negative(self) -> bool {
        self.negative && self.digits().any(|digit| digit != 0)
    }

    /// Its size times 10^`places`, with halves rounded to even, unless that is 2^64 or more.
    #[inline]
    pub(super) fn scaled(self, places: u32) -> Option<Rounded> {
        // The exponent is within 2^40 and lengths are far below 2^62, so this cannot overflow.
        let point = self.before_point.len() as i64 + self.exponent + i64::from(places);
        let len = (self.before_point.len() + self.after_point.len()) as i64;
        let kept = point.clamp(0, len) as usize;
        let (before, dropped_before) =
            self.before_point.split_at(kept.min(self.before_point.len()));
        let (after, dropped_after) = self.after_point.split_at(kept - before.len());
        let value = appended(appended(0, before)?, after)?;
        if point >= len {
            let value = shifted(value, u32::try_from(point - len).unwrap_or(u32::MAX))?;
            return Some(Rounded { value, is_exact: true });
        }
        let mut dropped = dropped_before.iter().chain(dropped_after);
        // Where the point stands further left than the first digit, zeros follow it.
        let tenths = if point < 0 { b'0' } else { *dropped.next()? };
        let more = dropped.any(|&digit| digit != b'0');
        let rounds_up = (tenths > b'5') | ((tenths == b'5') & (more | (value % 2 == 1)));
        Some(Rounded {
            value: value.checked_add(rounds_up.into())?,
            is_exact: tenths == b'0' && !more,
        })
    }

    /// The decimal places that it needs, if it is not whole.
    pub(super) fn places(self) -> u64 {
        let zeros = self.digits().rev().take_while(|&digit| digit == 0).count();
        (self.after_point.len() as i64 - zeros as i64 - self.exponent).max(0) as u64
    }

    /// The exact product, written out.
    pub(super) fn times(self, other: Decimal<'_>) -> String {
        let size = |number: Decimal<'_>| {
            let digits = [number.before_point, number.after_point].concat();
            String::from_utf8_lossy(&digits).parse::<UBig>().unwrap_or_default()
        };
        let power = |number: Decimal<'_>| number.exponent - number.after_point.len() as i64;
        let sign = if self.negative == other.negative { "" } else { "-" };
        format!("{sign}{}e{}", size(self) * size(other), power(self) + power(other))
    }

    /// Its value, if that is whole, not negative and below 2^64.
    pub(super) fn whole(self) -> Option<u64> {
        let rounded = self.scaled(0)?;
        (rounded.is_exact && !self.is_negative()).then_some(rounded.value)
    }

    fn digits(self) -> impl DoubleEndedIterator<Item = u64> {
        self.before_point.iter().chain(self.after_point).map(|digit| u64::from(digit - b'0'))
    }
}

/// `value` with `digits` written after it, unless that is 2^64 or more.
#[inline]
fn appended(value: u64, digits: &[u8]) -> Option<u64> {
    digits
        .iter()
        .try_fold(value, |value, digit| value.checked_mul(10)?.checked_add(u64::from(digit - b'0')))
}

/// `value` times 10^`places`, unless that is 2^64 or more.
#[inline]
pub(super) fn shifted(value: u64, places: u32) -> Option<u64> {
    if places == 0 || value == 0 {
        return Some(value);
    }
    value.checked_mul(10u64.checked_pow(places)?)
}

/// The value of `text`, if it is digits alone and below 2^64.
#[inline]
pub(super) fn plain_whole(text: &[u8]) -> Option<u64> {
    let mut value = 0u64;
    for byte in text {
        let digit = byte.is_ascii_digit().then(|| u64::from(byte - b'0'))?;
        value = value.wrapping_mul(10).wrapping_add(digit);
    }
    match text.len() {
        0 => None,
        // 10^19 is below 2^64.
        1..=19 => Some(value),
        _ => appended(0, text),
    }
}

/// The float nearest to `text`, which may also be `nan` or `inf`.
pub(super) fn float(text: &[u8]) -> Option<f64> {
    str::from_utf8(text).ok()?.parse().ok()
}

/// `text` with its decimal comma made a point, if it is a number that has one.
pub(super) fn with_point(text: &[u8]) -> Option<Vec<u8>> {
    let comma = text.iter().position(|&byte| byte == b',')?;
    let mut number = text.to_vec();
    number[comma] = b'.';
    let is_number = text.get(comma + 1)?.is_ascii_digit() && Decimal::parse(&number).is_some();
    is_number.then_some(number)
}

/// The value of `True` or `False`, in either case.
pub(super) fn truth(text: &[u8]) -> Option<bool> {
    let is_true = text.eq_ignore_ascii_case(b"true");
    (is_true || text.eq_ignore_ascii_case(b"false")).then_some(is_true)
}

/// Whether `text` is what programs write in place of a number that they lack.
pub(super) fn is_missing(text: &[u8]) -> bool {
    const WORDS: [&str; 8] = ["nan", "na", "n/a", "<na>", "null", "none", "inf", "infinity"];
    let (_, word) = sign(text);
    let is_spreadsheet_error = matches!(text, [b'#', b'A'..=b'Z', .., b'!' | b'?' | b'A']);
    is_spreadsheet_error || WORDS.iter().any(|known| word.eq_ignore_ascii_case(known.as_bytes()))
}

fn sign(text: &[u8]) -> (bool, &[u8]) {
    match text {
        [sign @ (b'-' | b'+'), rest @ ..] => (*sign == b'-', rest),
        _ => (false, text),
    }
}

fn digits(text: &[u8]) -> (&[u8], &[u8]) {
    text.split_at(text.iter().take_while(|byte| byte.is_ascii_digit()).count())
}

/// Exponents stop at 2^40, which no run of digits in a file can make up for.
fn exponent(text: &[u8]) -> Option<i64> {
    let (negative, text) = sign(text);
    let (size @ [_, ..], []) = digits(text) else { return None };
    let size = plain_whole(size).unwrap_or(u64::MAX).min(1 << 40) as i64;
    Some(if negative { -size } else { size })
}
