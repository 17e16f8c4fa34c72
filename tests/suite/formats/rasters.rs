//! A raster reads as GDAL reads it: north up, scaled, and with the files beside it.

use std::fs;

use exactwalk::{
    Error,
    formats::{Export, WeightsFile},
    splits::SplitQuery,
};
use serde_json::{Value, json};

use super::{
    geotiff::cell,
    readings::{Reading, joined, map, weights},
    said::{path, sample},
};
use crate::support::program::run;

fn small(name: &str) -> Vec<u8> {
    sample(&format!("small/{name}"))
}

fn by_path(name: &str) -> Result<WeightsFile, Error> {
    weights().path(path(&format!("small/{name}"))).read(&small(name)[..])
}

/// The first of `files`, read where the others lie beside it.
fn among(files: &[(&str, &[u8])]) -> Result<WeightsFile, Error> {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes).unwrap());
    weights().path(folder.path().join(files[0].0)).read(files[0].1)
}

fn exported(file: &WeightsFile, form: Export) -> Result<Vec<u8>, Error> {
    let border = "S".repeat(file.weights().rows()) + &"E".repeat(file.weights().cols());
    let (split, mut out) = (SplitQuery::new(file.weights()).measure(&border.parse()?)?, Vec::new());
    file.export(&split, form, &mut out).map(|()| out)
}

/// Its north-west and south-east corners, and the name of its system.
fn place(file: &WeightsFile) -> Value {
    let shapes: Value = serde_json::from_slice(&exported(file, Export::GeoJson).unwrap()).unwrap();
    let line = &shapes["features"][0]["geometry"]["coordinates"];
    json!([line[0], line[2], shapes["crs"]["properties"]["name"]])
}

#[test]
fn a_predictor_counts_only_where_the_compression_has_one() {
    for name in ["predictor-plain.tif", "predictor-packbits.tif"] {
        weights().reads(small(name), "5 1 7/2 8 3");
    }
}

#[test]
fn row_0_is_north_and_column_0_is_west() {
    let file = by_path("south-up.tif").unwrap();
    let split = SplitQuery::new(file.weights()).exact().unwrap().found().unwrap();
    assert_eq!(split.border().to_string(), "ESES");
    assert_eq!(place(&file), json!([[10.0, 52.0], [12.0, 50.0], null]));
    map().walls("").goal_mark("3").reads(small("south-up.tif"), ".G/..");

    let upright = weights().read(&sample("u8-packbits.tif")[..]).unwrap();
    for name in ["from-south.tif", "from-east.tif", "from-south-east.tif"] {
        let file = weights().read(&sample(name)[..]).unwrap();
        assert_eq!(file.weights(), upright.weights(), "{name}");
        assert_eq!(
            exported(&file, Export::AsciiGrid).unwrap(),
            exported(&upright, Export::AsciiGrid).unwrap()
        );
        let tile = |row, col| if let Some(..10) = cell(row, col, true) { "." } else { "#" };
        map()
            .walls("10-12")
            .reads(sample(name), &joined(19, 21, "", |row, col| tile(row, col).into()));
    }
    weights().reads("north: 0\nsouth: 2\neast: 1\nwest: 0\nrows: 2\ncols: 1\n1\n2", "2/1");
}

#[test]
fn the_scale_and_the_offset_are_applied() {
    weights().reads(small("offset.tif"), "11 13/11 11");
    weights().reads(small("scale.tif"), "2 0/1 1");
    map().walls("2").reads(small("scale.tif"), "#./..");
    let tenths = |has_hole, offset| {
        joined(19, 21, " ", |row, col| {
            cell(row, col, has_hole).map_or(0, |it| it + offset).to_string()
        })
    };
    weights().decimals(1).reads(sample("scaled.tif"), &tenths(false, 0));
    weights().decimals(1).reads(sample("scaled-sparse.tif"), &tenths(true, 25));
    weights().refuses(sample("scaled.tif"), "cell 0,1|\"0.3\" is not whole|--decimals 1,");
}

#[test]
fn on_a_map_no_data_is_a_wall_and_white_is_floor() {
    map().walls("80").reads(small("nodata-zero.tif"), ".#./###");
    map().floor("0,10").reads(small("nodata-zero.tif"), ".#./...");
    map().reads(small("one-bit.tif"), ".#./...");
    for name in ["bit-white-is-zero.tif", "bit-palette.tif"] {
        let tile = |row, col| if cell(row, col, false) < Some(10) { "." } else { "#" };
        map().reads(sample(name), &joined(19, 21, "", |row, col| tile(row, col).into()));
    }
}

#[test]
fn the_metadata_beside_a_raster_overrides_it() {
    assert_eq!(by_path("sidecar-nodata.tif").unwrap().weights().total(), 4);
    let file = path("small/sidecar-nodata.tif");
    run(&format!("split {}", file.display()), "").says("total 4");
    run(&format!("count --map {} --walls 9 --steps 1", file.display()), "").gives(
        0, "1
",
    );
    let masked = by_path("sidecar-mask.tif").unwrap_err().to_string();
    assert!(masked.contains(".msk") && masked.contains("no-data"), "{masked}");

    let band = |inner| {
        format!("<PAMDataset><PAMRasterBand band=\"1\">{inner}</PAMRasterBand></PAMDataset>")
    };
    let total = |name: &str, raster: &[u8], inner| {
        let beside = format!("{name}.aux.xml");
        among(&[(name, raster), (&beside, band(inner).as_bytes())])
            .map(|it| it.weights().total())
            .ok()
    };
    let no_data = "<NoDataValue>2.00000000000000E+00</NoDataValue>";
    assert_eq!(total("a.tif", &small("scale.tif"), "<Scale>2</Scale>"), Some(80));
    assert_eq!(total("a.asc", &small("with-prj.asc"), no_data), Some(2));
    assert_eq!(total("a.pgm", b"P2 2 1 9 2 5", no_data), Some(5));
    assert_eq!(total("a.asc", &small("with-prj.asc"), "<Offset>2</Offset>"), None);
    assert_eq!(total("a.csv", b"2,5", no_data), Some(7));
}

#[test]
fn exports_lie_where_the_files_beside_a_raster_say() {
    let (north_west, south_east) = ([500_000.0, 4_000_000.0], [500_060.0, 3_999_940.0]);
    assert_eq!(place(&by_path("world-file.tif").unwrap()), json!([north_west, south_east, null]));

    let world = b"1\r\n0\r\n0\r\n1\r\n0.5\r\n0.5\r\n";
    let from_south = among(&[("A.PGM", b"P2 1 2 9 2 5"), ("A.PMW", world)]).unwrap();
    assert_eq!(from_south.weights().get(0, 0), Some(5));
    let damaged = among(&[("a.pgm", b"P2 1 2 9 2 5"), ("a.wld", b"1 0 0")]).unwrap();
    assert!(damaged.ensure_exportable(Export::GeoTiff).is_err());

    let with = |system: &str| {
        among(&[("a.asc", &small("with-prj.asc")), ("a.prj", system.as_bytes())]).unwrap()
    };
    let coded =
        with(r#"PROJCS["UTM",UNIT["metre",1,AUTHORITY["EPSG","9001"]],AUTHORITY["EPSG","32633"]]"#);
    assert_eq!(place(&coded), json!([north_west, south_east, "urn:ogc:def:crs:EPSG::32633"]));
    assert_eq!(place(&with(r#"GEOGCS["GCS_WGS_1984"]"#))[2], Value::Null);
    assert!(with("Projection UTM\nZone 33").ensure_exportable(Export::GeoTiff).is_err());
}

#[test]
fn geojson_is_refused_for_a_system_that_it_cannot_name() {
    for (name, system) in [("mollweide.tif", "World_Mollweide"), ("with-prj.asc", "UTM_Zone_33N")] {
        let file = by_path(name).unwrap();
        assert!(exported(&file, Export::GeoJson).unwrap_err().to_string().contains(".tif"));
        let raster = exported(&file, Export::GeoTiff).unwrap();
        assert!(String::from_utf8_lossy(&raster).contains(system), "{name}");
    }
}
