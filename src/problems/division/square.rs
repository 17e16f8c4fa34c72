//! One case of Division.

use std::fmt::{self, Write};

use crate::grid::{Cells, Weights};

pub(super) const HEAVIEST: u8 = 2;

/// A square of the values 0, 1 and 2.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::problems) struct Square(pub(super) Weights);

impl Square {
    /// `side` must be from 1 to 2^14.
    pub(super) fn from_fn(side: usize, value: impl FnMut(usize, usize) -> u64) -> Square {
        Square(Weights::from_fn(side, side, value).expect("the side is within the limits"))
    }

    pub(super) fn side(&self) -> usize {
        self.0.rows()
    }

    pub(super) fn rows(&self) -> Vec<&[u8]> {
        let Cells::U8(cells) = self.0.cells() else { unreachable!("values up to 2 take a byte") };
        cells.chunks(self.side()).collect()
    }

    pub(super) fn at(&self, row: usize, col: usize) -> u64 {
        self.0.get(row, col).unwrap_or(0)
    }
}

impl fmt::Display for Square {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "{}", self.side())?;
        for row in 0..self.side() {
            for col in 0..self.side() {
                out.write_char(char::from(b'0' + self.at(row, col) as u8))?;
                out.write_char(if col + 1 < self.side() { ' ' } else { '\n' })?;
            }
        }
        Ok(())
    }
}
