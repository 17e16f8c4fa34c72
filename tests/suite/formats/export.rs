//! Splits written for GIS programs.

use exactwalk::{
    formats::{Export, WeightsFile},
    splits::SplitQuery,
};
use serde_json::{Value, json};

use super::{
    geotiff::cell,
    readings::{Reading, joined, weights},
    said::{Noting, sample},
};
use crate::support::program::run;

fn read(file: impl AsRef<[u8]>) -> WeightsFile {
    weights().read(file.as_ref()).unwrap()
}

fn exported(file: &WeightsFile, border: &str, form: Export) -> Vec<u8> {
    let split = SplitQuery::new(file.weights()).measure(&border.parse().unwrap()).unwrap();
    let mut out = Vec::new();
    file.export(&split, form, &mut out).unwrap();
    out
}

fn shapes(file: &WeightsFile, border: &str) -> Value {
    serde_json::from_slice(&exported(file, border, Export::GeoJson)).unwrap()
}

#[test]
fn rasters_keep_their_place_and_their_holes() {
    let (file, border) = (read(sample("i16-deflate-tiles.tif")), "ES".repeat(19) + "EE");
    let label = |row, col| cell(row, col, true).map_or(0, |_| u8::from(col > row)).to_string();
    for form in [Export::AsciiGrid, Export::GeoTiff] {
        let labels = exported(&file, &border, form);
        weights().reads(&labels, &joined(19, 21, " ", label));
        weights().notes(&labels, "NODATA as 0 in 20 cells");
        let again = shapes(&read(labels), &border);
        assert_eq!(
            again["features"][0]["geometry"]["coordinates"][1],
            json!([500_030.0, 4_100_000.0])
        );
        let system = again["crs"]["properties"]["name"].as_str();
        assert_eq!(system, (form == Export::GeoTiff).then_some("urn:ogc:def:crs:EPSG::32633"));
    }
}

#[test]
fn each_way_to_give_a_place_is_followed() {
    let ends = |file: &[u8]| {
        let file = read(file);
        let border = "S".repeat(file.weights().rows()) + &"E".repeat(file.weights().cols());
        let line = shapes(&file, &border)["features"][0]["geometry"]["coordinates"].take();
        json!([line[0], line[2]])
    };
    assert_eq!(ends(b"1 2 3"), json!([[0.0, 1.0], [3.0, 0.0]]));
    assert_eq!(
        ends(b"ncols 2\nnrows 1\nxllcenter 5\nyllcenter 7\ncellsize 2\n1 1"),
        json!([[4.0, 8.0], [8.0, 6.0]])
    );
    assert_eq!(
        ends(b"north: 1:30N\nsouth: 1S\neast: 4E\nwest: 2W\nrows: 1\ncols: 2\n1 1"),
        json!([[-2.0, 1.5], [4.0, -1.0]])
    );
    assert_eq!(
        ends(&sample("point.tif")),
        json!([[500_000.0, 4_100_000.0], [500_630.0, 4_099_430.0]])
    );
    assert_eq!(ends(&sample("turned.tif")), json!([[100.0, 200.0], [239.0, 227.0]]));
    assert!(read(sample("turned.tif")).ensure_exportable(Export::AsciiGrid).is_err());
    assert!(read("ncols 1\nnrows 1\ncellsize 5\n1").ensure_exportable(Export::GeoJson).is_err());
}

/// On a grid of ones, a side's signed area is its sum only if its ring is right and anticlockwise.
#[test]
fn every_side_is_a_simple_ring_of_its_own_area() {
    let file = read("1 1 1 1\n".repeat(3));
    for souths in (0u32..1 << 7).filter(|bits| bits.count_ones() == 3) {
        let border: String =
            (0..7).map(|step| if souths >> step & 1 == 1 { 'S' } else { 'E' }).collect();
        for side in &shapes(&file, &border)["features"].as_array().unwrap()[1..] {
            let ring: Vec<[f64; 2]> =
                serde_json::from_value(side["geometry"]["coordinates"][0].clone())
                    .unwrap_or_default();
            let area: f64 = ring
                .windows(2)
                .map(|edge| (edge[0][0] * edge[1][1] - edge[1][0] * edge[0][1]) / 2.0)
                .sum();
            assert_eq!(Some(area), side["properties"]["sum"].as_f64(), "{border}");
            assert!((1..ring.len()).all(|nth| !ring[1..nth].contains(&ring[nth])), "{border}");
            assert_eq!(ring.first(), ring.last());
        }
    }
}

#[test]
fn the_program_exports_and_reports_rounding() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("halves.asc");
    let ran = run(
        &format!("split - --nodata NA --decimals 0 --export {}", path.display()),
        "2.4 NA\n1 1",
    );
    ran.gives(0, "SEES\n").says("4.4 before rounding, and is 4 after");
    assert!(std::fs::read_to_string(path).unwrap().ends_with("NODATA_value -9999\n1 -9999\n0 0\n"));
    run("split - --export halves.shp", "1 1").gives(2, "");
}
