//! A split as GeoJSON: its border as a line, and each side as a polygon.

use std::io::{self, Write};

use crate::{
    formats::placement::Affine,
    grid::Move,
    splits::{Amount, Border, Split},
};

/// A corner of a cell, as a row and a column.
type Corner = [usize; 2];

pub(super) fn write(
    split: &Split,
    places: u32,
    affine: &Affine,
    out: &mut impl Write,
) -> io::Result<()> {
    let (border, bends) = (split.border(), bends(split.border()));
    let [north_east, south_west, gap] =
        [split.north_east(), split.south_west(), split.gap()].map(|sum| Amount::new(sum, places));
    let points = |corners: &[Corner]| {
        let points: Vec<_> = corners.iter().map(|&[row, col]| affine.corner(row, col)).collect();
        serde_json::json!(points)
    };
    let polygon = |is_north_east| {
        let Some(mut ring) = ring(&bends, is_north_east) else { return "null".to_owned() };
        // A ring must run anticlockwise, as the north-east one does when north is up.
        let is_mirrored = affine.across[0] * affine.down[1] > affine.across[1] * affine.down[0];
        if is_north_east == is_mirrored {
            ring.reverse();
        }
        format!(r#"{{"type":"Polygon","coordinates":[{}]}}"#, points(&ring))
    };
    let line = format!(r#"{{"type":"LineString","coordinates":{}}}"#, points(&bends));
    let features = [
        ("border", format!(r#""border":"{border}","north_east":{north_east},"south_west":{south_west},"gap":{gap}"#), line),
        ("north_east", format!(r#""sum":{north_east}"#), polygon(true)),
        ("south_west", format!(r#""sum":{south_west}"#), polygon(false)),
    ]
    .map(|(name, properties, geometry)| format!(r#"{{"type":"Feature","properties":{{"name":"{name}",{properties}}},"geometry":{geometry}}}"#));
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

/// The ends of the border, and the corners where it turns.
fn bends(border: &Border) -> Vec<Corner> {
    let (mut bends, mut at, mut heading) = (Vec::new(), [0, 0], None);
    for step in border.moves() {
        if heading.replace(step) != Some(step) {
            bends.push(at);
        }
        at[usize::from(step == Move::Right)] += 1;
    }
    bends.push(at);
    bends
}

/// The closed outline of one side, unless it has no cells. Where the border runs along that side's
/// own edges of the grid, it encloses nothing and is left out.
fn ring(bends: &[Corner], is_north_east: bool) -> Option<Vec<Corner>> {
    let (first, second) = if is_north_east { (0, 1) } else { (1, 0) };
    let end = bends.last()?;
    let start = bends.iter().rposition(|bend| bend[first] == 0)?;
    let stop = bends.iter().position(|bend| bend[second] == end[second])?;
    let mut far = [0, 0];
    far[second] = end[second];
    (start < stop).then(|| [&bends[start..=stop], &[far, bends[start]]].concat())
}
