//! Reads Division's input, a whole row at a time where it is in the usual form.

use multiversion::multiversion;

use super::square::{HEAVIEST, Square};
use crate::{
    grid::{Cells, Weights},
    limits::{Fault, MAX_CELLS, Place, Result},
    problems::{
        contest::Scope,
        examples::{Interludes, skip_titles},
        scanner::{Number, Scanner},
    },
};

const LONGEST_LEGAL_SIDE: usize = 1000;
const LONGEST_SIDE: usize = MAX_CELLS.isqrt();
/// Room for more cells than this is made only as they arrive.
const TRUSTED_CELLS: usize = 1 << 20;

pub(super) fn read(
    input: &mut Scanner,
    scope: Scope,
    mut each: impl FnMut(Square) -> Result<()>,
) -> Result<()> {
    skip_titles(input, &[])?;
    let first = input.number(|| "the number of cases".to_owned())?;
    if first.value < 0 {
        return Err(Fault::OutOfRange
            .error("the number of cases cannot be negative")
            .at(first.place));
    }
    let longest_side = if scope == Scope::Legal { LONGEST_LEGAL_SIDE } else { LONGEST_SIDE };
    let mut reader = Reader { ahead: Vec::new(), input, longest_side };
    if reader.second_line_is_a_row(first)? {
        each(reader.square(first)?)?;
    } else {
        for case in 1..=first.value {
            let side = reader.number(|| format!("the size of case {case} of {}", first.value))?;
            each(reader.square(side)?)?;
        }
    }
    let extra = Interludes::default().next_case(reader.input, 1)?.then(|| reader.input.place());
    match reader.ahead.pop().map(|number| number.place).or(extra) {
        Some(place) => Err(Fault::Malformed
            .error("more follows the last case; check the number of cases and each size")
            .at(place)),
        None => Ok(()),
    }
}

struct Reader<'s, 'a> {
    input: &'s mut Scanner<'a>,
    /// Numbers of the second line that were read early, last first.
    ahead: Vec<Number>,
    longest_side: usize,
}

impl Reader<'_, '_> {
    /// Whether the count line is left out, so that `first` is the size of a single case.
    fn second_line_is_a_row(&mut self, first: Number) -> Result<bool> {
        if !(2..=LONGEST_SIDE as i64).contains(&first.value)
            || self.input.line_has_more()?
            || !self.input.has_more()?
        {
            return Ok(false);
        }
        while self.ahead.len() <= first.value as usize
            && let Some(number) = self.input.number_on_line()?
        {
            self.ahead.push(number);
        }
        self.ahead.reverse();
        Ok(self.ahead.len() == first.value as usize)
    }

    fn number(&mut self, what: impl FnOnce() -> String) -> Result<Number> {
        self.ahead.pop().map_or_else(|| self.input.number(what), Ok)
    }

    fn square(&mut self, size: Number) -> Result<Square> {
        let longest = self.longest_side;
        if !(1..=longest as i64).contains(&size.value) {
            return Err(Fault::OutOfRange
                .error(format!("n is {}, but must be from 1 to {longest}", size.value))
                .at(size.place));
        }
        let side = size.value as usize;
        let mut cells = Vec::with_capacity(TRUSTED_CELLS.min(side * side));
        let mut a_line = side;
        while cells.len() < side * side {
            let before = cells.len();
            let first = self.line(side, &mut cells)?;
            let found = cells.len() - before;
            // Rows go one to a line, unless all values share a line or each has its own.
            if before == 0 && (found == 1 || found == side * side) {
                a_line = found;
            }
            if found != a_line {
                let message = format!(
                    "this row has {found} values, but n is {side}; check n and the number of cases"
                );
                return Err(Fault::Malformed.error(message).at(first));
            }
        }
        if a_line == side && side > 1 && self.input.line_has_more()? {
            return Err(self
                .input
                .error(format!("this row has more than {side} values, but n is {side}")));
        }
        Weights::from_cells(side, side, Cells::U8(cells)).map(Square)
    }

    /// Adds the values on the next line, as far as the square has room. Returns where they begin.
    fn line(&mut self, side: usize, cells: &mut Vec<u8>) -> Result<Place> {
        let end_of_last = self.input.place();
        if self.ahead.is_empty() && !self.input.has_more()? {
            let message =
                format!("the input ends after {} of the {side} rows of a case", cells.len() / side);
            return Err(Fault::Malformed.error(message).at(end_of_last));
        }
        let first = self.ahead.last().map_or(self.input.place(), |number| number.place);
        if self.ahead.is_empty() && cells.len() + side <= side * side {
            let text = self.input.peek(2 * side)?;
            if text.len() == 2 * side && push_plain_row(text, cells) {
                self.input.skip(2 * side - 1);
            }
        }
        while cells.len() < side * side
            && let Some(number) = self
                .ahead
                .pop()
                .map_or_else(|| self.input.number_on_line(), |number| Ok(Some(number)))?
        {
            cells.push(value(number)?);
        }
        Ok(first)
    }
}

fn value(number: Number) -> Result<u8> {
    u8::try_from(number.value).ok().filter(|&value| value <= HEAVIEST).ok_or_else(|| {
        Fault::OutOfRange
            .error(format!("a value is {}, but must be 0, 1 or 2", number.value))
            .at(number.place)
    })
}

/// Adds the values of `text` if it is just digits up to 2 with single spaces, and then white space.
#[multiversion(targets("x86_64+avx2"))]
fn push_plain_row(text: &[u8], cells: &mut Vec<u8>) -> bool {
    let Some((&[last, end], pairs)) = text.as_chunks::<2>().0.split_last() else { return false };
    // Anything but a digit up to 2 and a space leaves more than 2.
    let rest = |pair: [u8; 2]| u16::from_le_bytes(pair).wrapping_sub(u16::from_le_bytes(*b"0 "));
    let highest = pairs.iter().map(|&pair| rest(pair)).fold(rest([last, b' ']), u16::max);
    let is_plain = highest <= HEAVIEST.into() && end.is_ascii_whitespace();
    if is_plain {
        let before = cells.len();
        cells.resize(before + pairs.len() + 1, last - b'0');
        cells[before..].iter_mut().zip(pairs).for_each(|(cell, &pair)| *cell = rest(pair) as u8);
    }
    is_plain
}
