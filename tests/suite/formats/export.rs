//! Splits written for GIS programs.

use exactwalk::{
    Setting,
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

/// The signed area of all the rings of a geometry, each of which must be closed and simple.
fn area(geometry: &Value) -> f64 {
    let polygons = match geometry["type"].as_str() {
        Some("Polygon") => json!([geometry["coordinates"]]),
        Some(_) => geometry["coordinates"].clone(),
        None => json!([]),
    };
    let polygons: Vec<Vec<Vec<[f64; 2]>>> = serde_json::from_value(polygons).unwrap();
    let of_ring = |(place, ring): (usize, &Vec<[f64; 2]>)| {
        assert!((1..ring.len()).all(|nth| !ring[1..nth].contains(&ring[nth])), "{ring:?}");
        assert_eq!(ring.first(), ring.last());
        let twice: f64 = ring.windows(2).map(|it| it[0][0] * it[1][1] - it[1][0] * it[0][1]).sum();
        assert_eq!(twice > 0.0, place == 0, "only the first ring is an outline: {ring:?}");
        twice / 2.0
    };
    polygons.iter().flat_map(|rings| rings.iter().enumerate().map(of_ring)).sum()
}

#[test]
fn parts_of_any_shape_have_simple_rings_of_their_own_area() {
    let (file, random) = (read("1 1 1 1 1 1\n".repeat(5)), &mut fastrand::Rng::with_seed(1));
    let request = file.request(&[(Setting::Parts, "3")]).unwrap();
    for _ in 0..300 {
        let labels =
            Vec::from_iter((0..30).map(|_| ["1", "1", "1", "1", "2", "3"][random.usize(..6)]));
        let mut out = Vec::new();
        file.export(request.restore(&labels.join(",")).unwrap(), Export::GeoJson, &mut out)
            .unwrap();
        let shapes: Value = serde_json::from_slice(&out).unwrap();
        for (part, feature) in (1..).zip(shapes["features"].as_array().unwrap()) {
            let cells = labels.iter().filter(|&&label| label == part.to_string()).count();
            assert_eq!(
                feature["properties"],
                json!({ "name": format!("part {part}"), "part": part, "sum": cells })
            );
            assert_eq!(area(&feature["geometry"]), cells as f64);
        }
    }
    assert!(request.restore("1,2,4").is_err());
}

#[test]
fn rasters_hold_any_number_of_parts() {
    let file = read(format!(
        "ncols 300\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 1\nNODATA_value -1\n-1{}",
        " 1".repeat(299)
    ));
    for (count, form) in [(254, Export::GeoTiff), (255, Export::GeoTiff), (300, Export::AsciiGrid)]
    {
        let (parts, mut out) =
            (SplitQuery::new(file.weights()).parts(count).unwrap().found().unwrap(), Vec::new());
        let total: u64 = parts.labels().skip(1).map(u64::from).sum();
        file.export(parts, form, &mut out).unwrap();
        weights().notes(&out, "NODATA as 0 in 1 cell");
        assert_eq!(read(out).weights().total(), total);
    }
}
