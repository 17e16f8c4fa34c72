//! Reads Division's input, a whole row at a time where it is in the usual form.

use multiversion::multiversion;

use super::square::{HEAVIEST, Square};
use crate::{
    grid::{Cells, Weights},
    limits::{Fault, MAX_CELLS, Place, Result},
    problems::{
        contest::Scope,
        examples::{Interludes, Line, skip_titles},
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
    // Without the count line, `first` is the size of a single case.
    let is_a_size = (2..=LONGEST_SIDE as i64).contains(&first.value)
        && !input.line_has_more()?
        && input.has_more()?
        && Line::next_in(input)?.words().count() == first.value as usize;
    if is_a_size {
        each(square(input, first, longest_side)?)?;
    } else {
        for case in 1..=first.value {
            let size = input.number(|| format!("the size of case {case} of {}", first.value))?;
            each(square(input, size, longest_side)?)?;
        }
    }
    if Interludes::default().next_case(input, 1)? {
        return Err(
            input.error("more follows the last case; check the number of cases and each size")
        );
    }
    Ok(())
}

fn square(input: &mut Scanner, size: Number, longest: usize) -> Result<Square> {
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
        let first = line(input, side, &mut cells)?;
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
    if a_line == side && side > 1 && input.line_has_more()? {
        return Err(input.error(format!("this row has more than {side} values, but n is {side}")));
    }
    Weights::from_cells(side, side, Cells::U8(cells)).map(Square)
}

/// Adds the values on the next line, as far as the square has room. Returns where they begin.
fn line(input: &mut Scanner, side: usize, cells: &mut Vec<u8>) -> Result<Place> {
    let end_of_last = input.place();
    if !input.has_more()? {
        let message =
            format!("the input ends after {} of the {side} rows of a case", cells.len() / side);
        return Err(Fault::Malformed.error(message).at(end_of_last));
    }
    let first = input.place();
    if cells.len() + side <= side * side {
        let text = input.peek(2 * side)?;
        if text.len() == 2 * side && push_plain_row(text, cells) {
            input.skip(2 * side - 1);
        }
    }
    while cells.len() < side * side
        && let Some(number) = input.number_on_line()?
    {
        cells.push(value(number)?);
    }
    Ok(first)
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
