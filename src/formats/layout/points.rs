//! Point lists, whose coordinates would otherwise be read as cells.

use std::collections::HashSet;

use super::outline::{Outline, is_among};

const COORDINATES: &str = "x y,y x,i j,row col,col row,row column,column row,lon lat,lat lon,long lat,lat long,lng lat,lat lng,longitude latitude,latitude longitude,east north,easting northing,northing easting";
/// Fewer points than this may sweep a rectangle by chance, and more than that may not even a line.
const FEW: usize = 7;
const MANY: usize = 50;

/// Whether two columns after the `labels` are named as coordinates, or the first two sweep an area.
pub(super) fn are_points(rows: &[Outline<'_>], names: Option<&Outline<'_>>, labels: usize) -> bool {
    let cols = rows[0].head.len().saturating_sub(labels);
    let points = |first: usize, second: usize| -> Vec<[f64; 2]> {
        let point =
            |row: &Outline<'_>| Some([row.value(labels + first)?, row.value(labels + second)?]);
        rows.iter().map(point).collect::<Option<_>>().unwrap_or_default()
    };
    let names = names.and_then(|names| names.head.rchunks_exact(cols.max(1)).next());
    let are_named = |(nth, pair): (usize, &[Vec<u8>])| {
        // Single letters also name plain columns, so their places must be near the front and differ.
        let places =
            || HashSet::<_>::from_iter(points(nth, nth + 1).iter().map(|it| it.map(f64::to_bits)));
        is_among(COORDINATES, &pair.join(&b' '))
            && (pair[0].len() > 1 || nth < 2 && places().len() == rows.len().max(3))
    };
    cols > 2
        && (names.unwrap_or_default().windows(2).enumerate().any(are_named)
            || sweep(&points(0, 1), cols)
            || sweep(&points(1, 0), cols))
}

/// Whether `points` go along one line after another, all the same way. Some may be left out.
fn sweep(points: &[[f64; 2]], cols: usize) -> bool {
    let lines = Vec::from_iter(points.chunk_by(|a, b| a[0] == b[0]));
    let goes = |[across, along]: [f64; 2]| {
        let is_onward = |a: &[f64; 2], b: &[f64; 2]| a[1] * along < b[1] * along;
        let goes_back = !points.is_sorted_by(is_onward);
        lines.is_sorted_by(|a, b| a[0][0] * across < b[0][0] * across)
            && lines.iter().all(|line| line.is_sorted_by(is_onward))
            && (goes_back || cols == 3 && points.len() >= MANY)
    };
    points.len() >= FEW.max(2 * lines.len())
        && [[1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]].into_iter().any(goes)
}
