//! A border or parts as a grid of labels.

use std::io::Write;

use crate::{
    grid::Weights,
    limits::{Fault, Result},
    splits::{Border, Parts, Region},
};

/// Writes the grid that `border` cuts as CSV, with 1 for the first side and 0 for the rest.
///
/// Takes linear time, and writes a row at a time.
///
/// # Errors
/// Only those of `out`.
///
/// ```
/// let mut csv = Vec::new();
/// exactwalk::formats::write_labels(&"SEES".parse()?, &mut csv)?;
/// assert_eq!(csv, b"1,1\n0,0\n");
/// # Ok::<(), exactwalk::Error>(())
/// ```
pub fn write_labels(border: &Border, mut out: impl Write) -> Result<()> {
    let mut line = Vec::new();
    for row in 0..border.rows() {
        let label = |col| b'0' + u8::from(border.is_first_side(row, col));
        line.clear();
        line.extend((0..border.cols()).flat_map(|col| [label(col), b',']));
        line.pop();
        line.push(b'\n');
        out.write_all(&line)?;
    }
    Ok(())
}

/// So many parts of the grid of `weights`, from the CSV that they display as.
pub(crate) fn read_labels(csv: &str, count: usize, weights: &Weights) -> Result<Parts> {
    let (mut labels, mut regions) = (csv.split([',', '\n']), vec![Region::default(); count]);
    for (row, col) in
        (0..weights.rows()).flat_map(|row| (0..weights.cols()).map(move |col| (row, col)))
    {
        let place =
            labels.next().and_then(|label| label.trim().parse::<usize>().ok()?.checked_sub(1));
        let region = place.and_then(|place| regions.get_mut(place));
        let fault =
            || Fault::Malformed.error(format!("cell {row},{col} needs a label from 1 to {count}"));
        region.ok_or_else(fault)?.push(row, col..col + 1);
    }
    let sums = regions.iter().map(|region| region.sum(weights)).collect();
    Ok(Parts::new(regions, sums, None))
}
