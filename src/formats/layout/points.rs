//! Point lists, whose three columns would otherwise be read as a grid.

use std::collections::HashSet;

use super::{labels::is_among, outline::Outline};
use crate::formats::decimal::float;

const COORDINATES: &str = "x,y,lon,long,longitude,lat,latitude,easting,northing,row,col,column,i,j";
/// So many points do not keep step by chance, even if they end before the rectangle does.
const MANY: usize = 50;

/// Whether the two columns after the `labels` give a new place on each line, and are named as
/// coordinates or sweep a rectangle.
pub(super) fn are_points(rows: &[Outline<'_>], names: Option<&Outline<'_>>, labels: usize) -> bool {
    let names = names.and_then(|names| names.head.last_chunk::<3>());
    let is_named = names.is_some_and(|all| all[..2].iter().all(|it| is_among(COORDINATES, it)));
    let number = |row: &Outline<'_>, nth: usize| float(row.head.get(labels + nth)?);
    let place = |row| Some([number(row, 0)?.to_bits(), number(row, 1)?.to_bits()]);
    let are_apart = rows.iter().filter_map(place).collect::<HashSet<_>>().len() == rows.len();
    let sweep = |slow: usize| {
        let point = |row| Some((number(row, slow)?, number(row, 1 - slow)?));
        let points: Vec<_> = rows.iter().map(point).collect::<Option<_>>()?;
        let first_run = points.chunk_by(|a, b| a.0 == b.0).next()?;
        let (len, sign) = (first_run.len(), (first_run.get(1)?.1 - points[0].1).signum());
        let is_in_step =
            |nth: usize| points[nth] == (points[nth / len * len].0, points[nth % len].1);
        let is_full = points.len() > len && points.len().is_multiple_of(len);
        let is_telling = is_full && (names.is_some() || points.len() > 6) || points.len() >= MANY;
        let is_steady = first_run.is_sorted_by(|a, b| a.1 * sign < b.1 * sign);
        Some(is_telling && is_steady && (0..points.len()).all(is_in_step))
    };
    are_apart && (is_named && rows.len() > 2 || sweep(0) == Some(true) || sweep(1) == Some(true))
}
