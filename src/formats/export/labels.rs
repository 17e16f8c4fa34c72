//! Writing a border as a grid of labels.

use std::io::Write;

use crate::{limits::Result, splits::Border};

/// Writes the grid that `border` cuts as CSV, with 1 for north-east cells and 0 for the rest.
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
        let label = |col| b'0' + u8::from(border.is_north_east(row, col));
        line.clear();
        line.extend((0..border.cols()).flat_map(|col| [label(col), b',']));
        line.pop();
        line.push(b'\n');
        out.write_all(&line)?;
    }
    Ok(())
}
