//! What every cell passes on its way from a reader to a sink: the test for "no data", and any scale.

use super::{
    decimal::{Decimal, float, plain_whole, truth},
    floats::{BLOCK, Precision, Sample},
    remarks::Flaw,
    sink::Sink,
};

pub(super) struct Intake<S> {
    pub(super) sink: S,
    /// Whether `True` and `False` are 1 and 0, rather than words.
    pub(super) reads_truths: bool,
    /// The values that stand for no data: as written, as numbers, and those that are whole.
    words: Vec<Vec<u8>>,
    numbers: Vec<f64>,
    wholes: Vec<u64>,
    /// For binary samples that have a scale or an offset.
    scaling: Option<Scaling>,
    /// Room to spell a cell out.
    spelt: Vec<u8>,
}

/// A scale and an offset, both times the power of ten that makes them whole if there is one. So 3
/// times 0.1 is worked out as 3 / 10, which gives the float nearest to 0.3.
#[derive(Clone, Copy)]
struct Scaling {
    scale: f64,
    offset: f64,
    divisor: f64,
}

impl Scaling {
    fn apply(self, stored: f64) -> f64 {
        (stored * self.scale + self.offset) / self.divisor
    }
}

/// A flaw, and how many of the cells that came with it are before it.
pub(super) struct Nth(pub(super) usize, pub(super) Flaw);

impl<S: Sink> Intake<S> {
    pub(super) fn new(sink: S, no_data: &[String]) -> Intake<S> {
        let (reads_truths, words, numbers, wholes, scaling, spelt) = Default::default();
        let mut intake = Intake { sink, reads_truths, words, numbers, wholes, scaling, spelt };
        no_data.iter().for_each(|value| intake.add_no_data(value.as_bytes()));
        intake
    }

    pub(super) fn add_no_data(&mut self, value: &[u8]) {
        let value = value.trim_ascii();
        self.words.push(value.to_vec());
        self.numbers.extend(float(value));
        self.wholes.extend(Decimal::parse(value).and_then(Decimal::whole));
    }

    /// Multiplies each sample that has data by a scale, and adds an offset.
    #[cfg_attr(not(feature = "geotiff"), allow(dead_code))]
    pub(super) fn rescale(&mut self, both: [f64; 2]) {
        let makes_whole = |power: &f64| both.iter().all(|it| (it * power).round() / power == *it);
        let power = (0..=f64::DIGITS).map(|places| 10u64.pow(places) as f64).find(makes_whole);
        let [scale, offset] = power.map_or(both, |power| both.map(|it| (it * power).round()));
        let divisor = power.unwrap_or(1.0);
        self.scaling = (both != [1.0, 0.0]).then_some(Scaling { scale, offset, divisor });
    }

    #[inline]
    pub(super) fn is_no_data(&self, text: &[u8]) -> bool {
        let is_same =
            |word: &Vec<u8>| word == text || word.len() > 1 && word.eq_ignore_ascii_case(text);
        !self.words.is_empty()
            && (self.words.iter().any(is_same)
                || float(text)
                    .is_some_and(|cell| self.numbers.iter().any(|&it| stands_for(cell, it))))
    }

    /// Whether `text`, though no number, is a cell rather than a word of a heading.
    pub(super) fn knows(&self, text: &[u8]) -> bool {
        self.sink.knows(text) || self.is_no_data(text) || self.reads_truths && truth(text).is_some()
    }

    /// Takes a cell that may or may not be a whole number.
    #[inline(always)]
    pub(super) fn any(&mut self, text: &[u8]) -> Result<(), Flaw> {
        match plain_whole(text) {
            Some(value) => self.whole(value),
            None => self.other(text),
        }
    }

    /// Takes a cell that is not digits alone.
    pub(super) fn other(&mut self, text: &[u8]) -> Result<(), Flaw> {
        if self.is_no_data(text) {
            self.sink.no_data(text)
        } else if text.is_empty() {
            self.sink.empty()
        } else if self.reads_truths
            && let Some(truth) = truth(text)
        {
            self.whole(truth.into())
        } else {
            self.sink.text(text)
        }
    }

    #[inline(always)]
    pub(super) fn whole(&mut self, value: u64) -> Result<(), Flaw> {
        if !self.wholes.is_empty() && self.wholes.contains(&value) {
            return self.lacking(value);
        }
        self.sink.whole(value)
    }

    #[inline(never)]
    fn lacking(&mut self, value: u64) -> Result<(), Flaw> {
        self.sink.no_data(value.to_string().as_bytes())
    }

    /// Takes many whole cells at once, or none of them if they need to come one by one.
    #[inline]
    pub(super) fn takes_all(&mut self, values: &[u32]) -> bool {
        let is_among = |&whole| u32::try_from(whole).is_ok_and(|whole| values.contains(&whole));
        !self.wholes.iter().any(is_among) && self.sink.takes_all(values)
    }

    /// Takes cells that were stored in binary.
    pub(super) fn samples<T: Sample>(&mut self, samples: &[T]) -> Result<(), Nth> {
        for (block, first) in samples.chunks(BLOCK).zip((0..).step_by(BLOCK)) {
            if self.takes_integers(block) || self.takes_floats(block) {
                continue;
            }
            for (sample, nth) in block.iter().zip(first..) {
                match sample.too_long().filter(|_| self.scaling.is_none()) {
                    Some(whole) => self.any(whole.to_string().as_bytes()),
                    None => self.float(sample.float(), T::PRECISION),
                }
                .map_err(|flaw| Nth(nth, flaw))?;
            }
        }
        Ok(())
    }

    fn takes_integers<T: Sample>(&mut self, block: &[T]) -> bool {
        self.scaling.is_none() && block[0].small().is_some() && {
            let values = &mut [0; BLOCK][..block.len()];
            are_all_small(block, values) && self.takes_all(values)
        }
    }

    fn takes_floats<T: Sample>(&mut self, block: &[T]) -> bool {
        if block.iter().any(|sample| sample.too_long().is_some()) {
            return false;
        }
        let (values, precision) = (&mut [0.0; BLOCK][..block.len()], T::PRECISION);
        values.iter_mut().zip(block).for_each(|(value, sample)| *value = sample.float());
        if self.numbers.is_empty() && self.scaling.is_none() {
            return self.sink.takes_floats(values, &[], precision);
        }
        let lack = &mut [false; BLOCK][..values.len()];
        for &number in &self.numbers {
            take_out(precision.nearest(number), values, lack);
        }
        let Some(scaling) = self.scaling else {
            return self.sink.takes_floats(values, lack, precision);
        };
        for (value, _) in values.iter_mut().zip(&*lack).filter(|(_, lacks)| !**lacks) {
            *value = scaling.apply(*value);
        }
        self.sink.takes_floats(values, lack, Precision::Double)
    }

    #[inline]
    fn float(&mut self, value: f64, precision: Precision) -> Result<(), Flaw> {
        let is_it = |&number: &f64| is_same(value, precision.nearest(number));
        if let Some(number) = self.numbers.iter().position(is_it) {
            let word = self.words.iter().filter(|word| float(word).is_some()).nth(number);
            return self.sink.no_data(word.map_or(&[], Vec::as_slice));
        }
        let (value, precision) =
            self.scaling.map_or((value, precision), |it| (it.apply(value), Precision::Double));
        let whole = (value as u64).min(1 << 24);
        if whole as f64 == value {
            return self.sink.whole(whole);
        }
        self.sink.text(precision.spell(value, &mut self.spelt))
    }
}

/// Whether each of `samples` fits, once it is copied to `values`.
#[multiversion::multiversion(targets("x86_64+avx2"))]
fn are_all_small<T: Sample>(samples: &[T], values: &mut [u32]) -> bool {
    let mut all_fit = true;
    for (sample, value) in samples.iter().zip(values) {
        all_fit &= sample.small().is_some();
        *value = sample.small().unwrap_or(0);
    }
    all_fit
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

#[inline(always)]
fn is_same(one: f64, other: f64) -> bool {
    (one == other) | (one.is_nan() & other.is_nan())
}

/// Whether the text that gave `cell` stands for `no_data`. A header and its cells often print the
/// same 32-bit float to different precision, which is safe to overlook where no weight could be.
fn stands_for(cell: f64, no_data: f64) -> bool {
    let is_no_weight = |number: f64| number < 0.0 || number >= u64::MAX as f64;
    let rounds_to_it = |digits| float(format!("{cell:.digits$e}").as_bytes()) == Some(no_data);
    is_same(cell, no_data)
        || is_no_weight(cell)
            && is_no_weight(no_data)
            && (cell as f32 == no_data as f32 || no_data.abs() > 1e19 && (5..7).any(rounds_to_it))
}
