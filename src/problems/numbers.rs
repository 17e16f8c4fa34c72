//! Cases that are a fixed row of named numbers.

use std::{fmt, iter, ops::RangeInclusive};

use super::{
    contest::Scope,
    examples::{Interludes, skip_titles},
    scanner::Scanner,
};
use crate::limits::{Fault, MAX_LETTERS, Result, Setting, hinted};

/// One number of a case.
pub(super) struct Field {
    pub(super) name: &'static str,
    /// The contest's limits.
    pub(super) legal: RangeInclusive<i64>,
    /// What is solved all the same.
    pub(super) solved: RangeInclusive<i64>,
}

/// Steps are spelt out, so no more than this are taken.
pub(super) const MAX_STEPS: i64 = MAX_LETTERS as i64;

#[derive(Clone, Copy, Debug)]
pub(super) struct Numbers<const N: usize>(pub(super) [i64; N]);

impl<const N: usize> Numbers<N> {
    /// Reads cases to the end of `input`. An error from `each` gets the place of its case.
    pub(super) fn read(
        fields: &[Field; N],
        input: &mut Scanner,
        scope: Scope,
        mut each: impl FnMut(Self) -> Result<()>,
    ) -> Result<()> {
        let names = fields.each_ref().map(|field| field.name);
        skip_titles(input, &names)?;
        let (mut last_line, mut is_noted, mut interludes) = (0, false, Interludes::default());
        while interludes.next_case(input, N)? {
            let (place, mut values) = (input.place(), [0; N]);
            for (value, Field { name, legal, solved }) in values.iter_mut().zip(fields) {
                let number = input.number(|| {
                    format!("{name} of the case \"{}\" from {place}", names.join(" "))
                })?;
                let range = if scope == Scope::Legal { legal } else { solved };
                if let Some(fault) = outside(name, number.value, range) {
                    let message = if number.value > MAX_STEPS && *range.end() == MAX_STEPS {
                        hinted!("{fault}; for longer walks use walk {}", Setting::Compact)
                    } else {
                        fault.into()
                    };
                    return Err(Fault::OutOfRange.error(message).at(number.place));
                }
                *value = number.value;
            }
            let end_line = input.place().line();
            if place.line() == last_line
                && end_line > last_line
                && !std::mem::replace(&mut is_noted, true)
            {
                input.add_note(format!("{place}: a case of {N} numbers begins within this line and ends on a later one; is a number missing or extra?"));
            }
            last_line = end_line;
            each(Numbers(values)).map_err(|error| error.at(place))?;
        }
        Ok(())
    }

    pub(super) fn broken_limit(self, fields: &[Field; N]) -> Option<String> {
        fields
            .iter()
            .zip(self.0)
            .find_map(|(field, value)| outside(field.name, value, &field.legal))
    }

    /// Lowers every set of the numbers together, since a walk's length and ends must often move as one.
    pub(super) fn shrink(self) -> impl Iterator<Item = Self> {
        let largest = self.0.into_iter().max().unwrap_or(0).max(1);
        let amounts = iter::successors(Some(1 << largest.ilog2()), |amount| Some(amount / 2))
            .take_while(|&amount| amount > 0);
        amounts.flat_map(move |amount: i64| {
            (1..1 << N).rev().map(move |set| {
                Numbers(std::array::from_fn(|place| self.0[place] - amount * (set >> place & 1)))
            })
        })
    }
}

fn outside(name: &str, value: i64, range: &RangeInclusive<i64>) -> Option<String> {
    (!range.contains(&value)).then(|| {
        format!("{name} is {value}, but must be from {} to {}", range.start(), range.end())
    })
}

impl<const N: usize> fmt::Display for Numbers<N> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "{}", self.0.map(|value| value.to_string()).join(" "))
    }
}
