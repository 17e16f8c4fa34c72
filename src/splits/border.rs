//! A staircase between two corners of a grid.

use std::{fmt, iter, str::FromStr};

use crate::{
    grid::{Move, Weights},
    limits::{Error, Fault, MAX_CELLS, Place, Result},
};

/// A path along cell edges, from a grid's north-west corner to its south-east corner.
///
/// It is written with an `S` for each row and an `E` for each column. Parsing takes either case,
/// and passes over white space.
///
/// ```
/// # use exactwalk::splits::Border;
/// let border: Border = "sees".parse()?;
/// assert_eq!((border.rows(), border.cols()), (2, 2));
/// assert!(border.is_north_east(0, 0) && !border.is_north_east(1, 1));
/// assert_eq!(border.to_string(), "SEES");
/// # Ok::<(), exactwalk::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Border {
    cols: usize,
    cuts: Vec<u32>,
}

impl Border {
    /// The border that has `cuts[row]` cells of each row to its west. Cuts never fall.
    pub(super) fn from_cuts(cols: usize, cuts: Vec<u32>) -> Border {
        debug_assert!(cuts.is_sorted() && cuts.iter().all(|&cut| cut as usize <= cols));
        Border { cols, cuts }
    }

    /// The number of rows that it passes.
    pub fn rows(&self) -> usize {
        self.cuts.len()
    }

    /// The number of columns that it passes.
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// Whether this is a cell of the grid on the north-east side. Takes constant time.
    pub fn is_north_east(&self, row: usize, col: usize) -> bool {
        self.cuts.get(row).is_some_and(|&cut| (cut as usize..self.cols).contains(&col))
    }

    /// Its steps from the north-west corner: [`Move::Down`] for `S` and [`Move::Right`] for `E`.
    pub fn moves(&self) -> impl Iterator<Item = Move> + '_ {
        let mut col = 0;
        let to_last_row = self.cuts.iter().flat_map(move |&cut| {
            let east = cut - std::mem::replace(&mut col, cut);
            iter::repeat_n(Move::Right, east as usize).chain([Move::Down])
        });
        let last_cut = self.cuts.last().map_or(0, |&cut| cut as usize);
        to_last_row.chain(iter::repeat_n(Move::Right, self.cols - last_cut))
    }

    /// The sum on the north-east side of a grid of the same shape.
    pub(super) fn north_east_sum(&self, weights: &Weights) -> u64 {
        let in_row = |(row, &cut)| weights.sum_in_row(row, cut as usize..self.cols);
        self.cuts.iter().enumerate().map(in_row).sum()
    }
}

impl fmt::Display for Border {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut letters = String::with_capacity(self.rows() + self.cols);
        self.moves().for_each(|step| letters.push(if step == Move::Down { 'S' } else { 'E' }));
        out.write_str(&letters)
    }
}

impl FromStr for Border {
    type Err = Error;

    fn from_str(text: &str) -> Result<Border> {
        let mut border = Border { cols: 0, cuts: Vec::new() };
        for (line, letters) in (1..).zip(text.lines()) {
            for (column, letter) in (1..).zip(letters.chars()) {
                border.push(letter).map_err(|error| error.at(Place::new(line, column)))?;
            }
        }
        Ok(border)
    }
}

impl Border {
    fn push(&mut self, letter: char) -> Result<()> {
        match letter {
            'S' | 's' => self.cuts.push(self.cols as u32),
            'E' | 'e' => self.cols += 1,
            _ if letter.is_whitespace() => {}
            _ => {
                let message = format!("{letter:?} is not a step of a border; use S and E");
                return Err(Fault::Malformed.error(message));
            }
        }
        if self.rows().max(self.cols) > MAX_CELLS {
            return Err(Fault::OutOfRange.error("the border is past the limit of 2^28 cells"));
        }
        Ok(())
    }
}
