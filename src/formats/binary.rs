//! Cells that are stored as binary integers or floats. They go on a block at a time where they can.

use super::{
    floats::{BLOCK, Precision, half_in_decimal, is_same},
    intake::Intake,
    remarks::Flaw,
    sink::Sink,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Unsigned,
    Signed,
    Float,
}

/// How a cell is stored, once its bytes run from the lowest.
#[derive(Clone, Copy)]
pub(super) struct Encoding {
    kind: Kind,
    pub(super) size: usize,
    /// A stored value stands for itself times the first, plus the second, divided by the third.
    scaling: Option<[f64; 3]>,
}

impl Encoding {
    /// The one of `size` bytes, if it is read.
    pub(super) fn new(kind: Kind, size: usize) -> Option<Encoding> {
        let is_read = matches!(size, 2 | 4 | 8) || size == 1 && kind != Kind::Float;
        is_read.then_some(Encoding { kind, size, scaling: None })
    }

    /// The same with a scale and an offset. Both are made whole if a power of ten does it, so that
    /// 3 times 0.1 is worked out as 3 / 10, which gives the float nearest to 0.3.
    #[cfg(feature = "geotiff")]
    pub(super) fn scaled(self, both: [f64; 2]) -> Encoding {
        let makes_whole = |power: &f64| both.iter().all(|it| (it * power).round() / power == *it);
        let power = (0..=f64::DIGITS).map(|places| 10u64.pow(places) as f64).find(makes_whole);
        let [scale, offset] = power.map_or(both, |power| both.map(|it| (it * power).round()));
        let scaling = (both != [1.0, 0.0]).then_some([scale, offset, power.unwrap_or(1.0)]);
        Encoding { scaling, ..self }
    }

    /// Gives `intake` the cells in `bytes`.
    pub(super) fn pass(self, bytes: &[u8], intake: &mut Intake<impl Sink>) -> Result<(), Flaw> {
        use {Kind::*, Precision::*};
        bytes.chunks(BLOCK * self.size).try_for_each(|block| match (self.kind, self.size) {
            (Unsigned, 1) => self.integers(cells(block, u8::from_le_bytes), intake),
            (Unsigned, 2) => self.integers(cells(block, u16::from_le_bytes), intake),
            (Unsigned, 4) => self.integers(cells(block, u32::from_le_bytes), intake),
            (Unsigned, _) => self.integers(cells(block, u64::from_le_bytes), intake),
            (Signed, 1) => self.integers(cells(block, i8::from_le_bytes), intake),
            (Signed, 2) => self.integers(cells(block, i16::from_le_bytes), intake),
            (Signed, 4) => self.integers(cells(block, i32::from_le_bytes), intake),
            (Signed, _) => self.integers(cells(block, i64::from_le_bytes), intake),
            (Float, 2) => {
                self.floats(cells(block, u16::from_le_bytes).map(half_in_decimal), Double, intake)
            }
            (Float, 4) => {
                self.floats(cells(block, f32::from_le_bytes).map(f64::from), Single, intake)
            }
            (Float, _) => self.floats(cells(block, f64::from_le_bytes), Double, intake),
        })
    }

    fn integers(
        self,
        block: impl ExactSizeIterator<Item: Into<i128>> + Clone,
        intake: &mut Intake<impl Sink>,
    ) -> Result<(), Flaw> {
        let mut block = block.map(Into::into);
        let values = &mut [0; BLOCK][..block.len()];
        let copy = |all_fit, (value, cell): (&mut u32, i128)| {
            *value = cell as u32;
            all_fit & (cell >> u32::BITS == 0)
        };
        if values.iter_mut().zip(block.clone()).fold(true, copy)
            && self.scaling.is_none()
            && intake.takes_all(values)
        {
            Ok(())
        } else if block.clone().all(|cell| cell.abs() >> f64::MANTISSA_DIGITS == 0) {
            self.floats(block.map(|cell| cell as i64 as f64), Precision::Double, intake)
        } else if self.scaling.is_some() {
            self.floats(block.map(|cell| cell as f64), Precision::Double, intake)
        } else {
            block.try_for_each(|cell| intake.any(cell.to_string().as_bytes()))
        }
    }

    /// Gives `intake` a block of floats at most, which were `stored` with this precision.
    pub(super) fn floats(
        self,
        block: impl ExactSizeIterator<Item = f64> + Clone,
        stored: Precision,
        intake: &mut Intake<impl Sink>,
    ) -> Result<(), Flaw> {
        let (values, lack) = (&mut [0.0; BLOCK][..block.len()], &mut [false; BLOCK][..block.len()]);
        values.iter_mut().zip(block.clone()).for_each(|(value, cell)| *value = cell);
        intake.numbers.iter().for_each(|&number| take_out(stored.nearest(number), values, lack));
        if let Some([scale, offset, divisor]) = self.scaling {
            for (value, _) in values.iter_mut().zip(&*lack).filter(|(_, lacks)| !**lacks) {
                *value = (*value * scale + offset) / divisor;
            }
        }
        let precision = if self.scaling.is_some() { Precision::Double } else { stored };
        if intake.sink.takes_floats(values, lack, precision) {
            return Ok(());
        }
        let text = &mut Vec::new();
        block.zip(&*values).zip(&*lack).try_for_each(|((cell, &value), &lacks)| {
            match (value as u64).min(1 << f32::MANTISSA_DIGITS) {
                _ if lacks => intake.sink.no_data(stored.spell(cell, text)),
                whole if whole as f64 == value => intake.sink.whole(whole),
                _ => intake.sink.text(precision.spell(value, text)),
            }
        })
    }
}

fn cells<T, const SIZE: usize>(
    bytes: &[u8],
    cell: impl Fn([u8; SIZE]) -> T + Clone,
) -> impl ExactSizeIterator<Item = T> + Clone {
    bytes.as_chunks().0.iter().copied().map(cell)
}

/// Turns each of `values` that is `number` into 0, and records that it did.
#[multiversion::multiversion(targets("x86_64+avx2"))]
fn take_out(number: f64, values: &mut [f64], lack: &mut [bool]) {
    for (value, lacks) in values.iter_mut().zip(lack) {
        let is_it = is_same(*value, number);
        *lacks |= is_it;
        *value = if is_it { 0.0 } else { *value };
    }
}
