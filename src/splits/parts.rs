//! A grid in parts.

use std::fmt;

use super::{
    region::{Region, Span},
    split::Split,
};

/// The parts of a grid, numbered from 1, and their sums. It displays as CSV with each cell's part.
///
/// A [`Split`] converts into two parts that are labelled 1 and 0, to be drawn or exported.
///
/// ```
/// # use exactwalk::{Weights, splits::SplitQuery};
/// let weights = Weights::from_rows(&[[4u8, 1, 1], [2, 2, 2]])?;
/// let parts = SplitQuery::new(&weights).parts(3)?.found().unwrap();
/// assert_eq!((parts.sums(), parts.gap()), (&[4, 4, 4][..], 0));
/// assert_eq!(parts.to_string(), "1,3,3\n2,2,3");
/// # Ok::<(), exactwalk::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parts {
    pub(crate) regions: Vec<Region>,
    sums: Vec<u64>,
    /// The spans of all the parts, in reading order.
    runs: Vec<(Span, u16)>,
    split: Option<Split>,
}

impl Parts {
    /// `regions` must cover the grid once.
    pub(crate) fn new(regions: Vec<Region>, sums: Vec<u64>, split: Option<Split>) -> Parts {
        let mut runs = Vec::new();
        for (region, part) in regions.iter().zip(1..) {
            let label = if split.is_some() { part % 2 } else { part };
            runs.extend(region.0.iter().map(|span| (span.clone(), label)));
        }
        runs.sort_by_key(|(span, _)| (span.row, span.cols.start));
        Parts { regions, sums, runs, split }
    }

    /// The split that they were made from, if they were.
    pub fn split(&self) -> Option<&Split> {
        self.split.as_ref()
    }

    /// The rows and the columns of the grid.
    pub fn shape(&self) -> [usize; 2] {
        self.runs.last().map_or([0, 0], |(span, _)| [span.row + 1, span.cols.end])
    }

    /// The sum of each part, in order.
    pub fn sums(&self) -> &[u64] {
        &self.sums
    }

    /// The greatest sum less the least, or the split's gap.
    pub fn gap(&self) -> u64 {
        let range = self.sums.iter().max().unwrap_or(&0) - self.sums.iter().min().unwrap_or(&0);
        self.split().map_or(range, Split::gap)
    }

    /// The label of each cell, row by row.
    pub fn labels(&self) -> impl Iterator<Item = u16> + '_ {
        self.runs.iter().flat_map(|(span, label)| span.cols.clone().map(|_| *label))
    }
}

impl From<&Split> for Parts {
    fn from(split: &Split) -> Parts {
        Parts::new(split.border.sides().into(), split.sums.into(), Some(split.clone()))
    }
}

impl fmt::Display for Parts {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.runs.iter().try_for_each(|(Span { row, cols }, part)| {
            let before = if cols.start > 0 { "," } else { &"\n"[..usize::from(*row > 0)] };
            write!(out, "{before}{part}{}", format!(",{part}").repeat(cols.len() - 1))
        })
    }
}
