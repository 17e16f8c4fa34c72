//! A split as GeoJSON: each side or part as a polygon, and a border as a line.

use std::io::{self, Write};

use serde_json::{Value, json};

use crate::{
    formats::placement::Affine,
    grid::Cell,
    splits::{Amount, Border, Parts, Region},
};

/// A corner of a cell, as a row and a column.
type Corner = [usize; 2];

pub(super) fn write(
    parts: &Parts,
    places: u32,
    affine: &Affine,
    out: &mut impl Write,
) -> io::Result<()> {
    let amount = |sum| Amount::new(sum, places);
    let feature = |name: &str, properties: String, geometry: String| {
        format!(
            r#"{{"type":"Feature","properties":{{"name":"{name}",{properties}}},"geometry":{geometry}}}"#
        )
    };
    let sides =
        parts.split().map(|it| it.border().direction().sides().map(|it| it.replace('-', "_")));
    let mut features = Vec::new();
    if let Some((split, [first, second])) = parts.split().zip(sides.as_ref()) {
        let (border, [one, other], gap) =
            (split.border(), split.sums().map(amount), amount(split.gap()));
        let properties =
            format!(r#""border":"{border}","{first}":{one},"{second}":{other},"gap":{gap}"#);
        features.push(feature(
            "border",
            properties,
            geometry("LineString", &points(bends(border), affine)),
        ));
    }
    for ((region, &sum), number) in parts.regions.iter().zip(parts.sums()).zip(1..) {
        let (sum, shape) = (format!(r#""sum":{}"#, amount(sum)), polygons(region, affine));
        features.push(match &sides {
            Some(names) => feature(&names[number - 1], sum, shape),
            None => feature(&format!("part {number}"), format!(r#""part":{number},{sum}"#), shape),
        });
    }
    // With no system named, readers take the coordinates for longitude and latitude, which is 4326.
    let system = affine.keys.epsg().filter(|&code| code != 4326).map_or(String::new(), |code| {
        format!(
            r#""crs":{{"type":"name","properties":{{"name":"urn:ogc:def:crs:EPSG::{code}"}}}},"#
        )
    });
    writeln!(
        out,
        "{{\"type\":\"FeatureCollection\",{system}\"features\":[\n{}\n]}}",
        features.join(",\n")
    )
}

fn geometry(kind: &str, coordinates: &Value) -> String {
    format!(r#"{{"type":"{kind}","coordinates":{coordinates}}}"#)
}

fn points(corners: Vec<Corner>, affine: &Affine) -> Value {
    corners.into_iter().map(|[row, col]| json!(affine.corner(row, col))).collect()
}

/// The ends of the border, and the corners where it turns.
fn bends(border: &Border) -> Vec<Corner> {
    let [row, col] = border.start();
    let (mut bends, mut at, mut heading) = (Vec::new(), Cell::new(row as i64, col as i64), None);
    for step in border.moves() {
        if heading.replace(step) != Some(step) {
            bends.push(at);
        }
        at = at.step(step);
    }
    bends.iter().chain([&at]).map(|bend| [bend.row() as usize, bend.col() as usize]).collect()
}

fn polygons(region: &Region, affine: &Affine) -> String {
    // An outline must run anticlockwise, and a hole clockwise, as they do when north is up.
    let is_mirrored = affine.across[0] * affine.down[1] > affine.across[1] * affine.down[0];
    let placed = |mut ring: Vec<Corner>| {
        if is_mirrored {
            ring.reverse();
        }
        points(ring, affine)
    };
    let polygon = |piece| Value::from_iter(rings(piece).into_iter().map(placed));
    match &Vec::from_iter(region.pieces().iter().map(polygon))[..] {
        [] => "null".to_owned(),
        [only] => geometry("Polygon", only),
        several => geometry("MultiPolygon", &several.into()),
    }
}

/// The closed outline of a joined region, and then those of its holes.
///
/// Its edges from north to south are the two sides of each span. Along each line of the grid, the
/// ends of those are joined in pairs. Where two cells meet only at a corner, a west side comes
/// first, which keeps each ring from touching itself.
fn rings(piece: &Region) -> Vec<Vec<Corner>> {
    // A span has four ends: the top and the bottom of its west side, and then of its east side.
    let corner = |end: usize| {
        let span = &piece.0[end / 4];
        [span.row + end % 2, if end % 4 < 2 { span.cols.start } else { span.cols.end }]
    };
    let mut ends = Vec::from_iter(0..4 * piece.0.len());
    ends.sort_by_key(|&end| (corner(end), end % 4));
    let mut partners = vec![None; ends.len()];
    for &[one, other] in ends.as_chunks().0 {
        (partners[one], partners[other]) = (Some(other), Some(one));
    }
    let ring_from = |mut end: usize| {
        let mut ring = Vec::new();
        while let Some(next) = partners[end ^ 1].take() {
            if corner(end ^ 1) != corner(next) {
                ring.extend([corner(end ^ 1), corner(next)]);
            }
            end = next;
        }
        Some([&[*ring.last()?], &ring[..]].concat())
    };
    (0..ends.len()).step_by(4).filter_map(ring_from).collect()
}
