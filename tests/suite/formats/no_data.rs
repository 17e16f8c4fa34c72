//! Cells with no data, the grids that declare them, and floats.

use super::{
    readings::{Reading, map, weights},
    said::{Noting, sample},
    writers::npy,
};

const GRASS: &str = "north: 2\nsouth: 0\neast: 3\nwest: 0\nrows: 2\ncols: 3\n";

fn floats(cells: &[f32]) -> Vec<u8> {
    let bytes: Vec<_> = cells.iter().flat_map(|cell| cell.to_le_bytes()).collect();
    npy("'<f4'", false, &format!("1, {}", cells.len()), &bytes)
}

#[test]
fn a_named_value_weighs_nothing_in_every_form() {
    for (value, file) in [
        ("NA", "NA NA 7\n2 8 3"),
        ("NA", "\"\",\"a\",\"b\",\"c\"\n\"1\",NA,NA,7\n\"2\",2,8,3"),
        ("*", "* * 7\n2 8 3"),
        ("none", "None,None,7\n2,8,3"),
        ("", ",,7\n2,8,3"),
        ("-1", "-1;-1,0;7\n2;8;3"),
        ("99", "[[99, 99.0, 7], [2, 8, 3]]"),
        ("null", "[[null, null, 7], [2, 8, 3]]"),
        ("nan", "[[nan nan  7.]\n [ 2.  8.  3.]]"),
        ("9", "P2 3 2 9 9 9 7 2 8 3"),
        ("x", "ncols 3\nnrows 2\nx -9999 7\n2 8 3"),
    ] {
        weights().nodata(value).reads(file, "0 0 7/2 8 3");
        weights().nodata(value).notes(file, "NODATA as 0 in 2 cells");
    }
    weights().nodata("nan").nodata("-0.1").reads(floats(&[f32::NAN, -0.1, 4.0]), "0 0 4");
    let long_row = "7 255 ".repeat(50);
    assert_eq!(weights().nodata("255").read(long_row.as_bytes()).unwrap().weights().total(), 350);
    weights().refuses("1 2 3\n4 NA 6", "line 2, column 2|--nodata NA");
    weights().refuses(floats(&[1.0, -9999.0]), "cell 0,1|--nodata -9999");
}

#[test]
fn on_a_map_no_data_is_a_wall() {
    let grid = "ncols 3\nnrows 1\nNODATA_value -9999\n0 -9999 1";
    map().reads(grid, ".##");
    map().walls("1").reads(grid, ".##");
    assert_eq!(map().walls("1,-9999").noted(grid), "read NODATA as a wall in 1 cell");
    map().floor("0,-9999").reads(grid, "..#");
    map().reads("ncols 2\nnrows 1\nNODATA_value 0\n0 1", "##");
    map().nodata("NA").reads("0 NA 1\nNA 0 0", ".##/#..");
    map().nodata("?").reads("S?.\n..G", "S#./..G");
    map().nodata("nan").reads(floats(&[0.0, f32::NAN]), ".#");
}

#[test]
fn grass_grids_are_read() {
    weights().reads(format!("{GRASS}null: 9999\n5 1 9999\n2 7 3"), "5 1 0/2 7 3");
    weights().reads(format!("{GRASS}* 1 *\n2 7\n3"), "0 1 0/2 7 3");
    weights().reads(
        format!("{GRASS}null: no\ntype: float\nmultiplier: 2.5\nno 2 0.4 * 4e1 0"),
        "0 5 1/0 100 0",
    );
    weights().reads(format!("{GRASS}null: 5\nmultiplier: 5\n1 5 1 1 1 1"), "5 0 5/5 5 5");
    weights().skip_rows(6).reads(format!("{GRASS}5 1 9\n2 7 3"), "5 1 9/2 7 3");
    map().reads(format!("{GRASS}0 * 1\n0 0 0"), ".##/...");
    weights().refuses(format!("{GRASS}1 2 3"), "2x3|3 cells");
    weights().refuses(format!("{GRASS}multiplier: two\n1 2 3"), "line 7|not a number");
}

#[test]
fn a_float_for_no_data_may_be_printed_to_two_precisions() {
    for (header, cell) in [
        ("-3.4028234663852886e+38", "-3.4028235e+38"),
        ("-3.4028234663853e+038", "-3.4028234663852885981e+38"),
        ("-3.402823e+38", "-3.4028234663852886e+38"),
        ("-3.40282e+38", "-3.4028235e+38"),
        ("-9999.900390625", "-9999.9"),
    ] {
        weights().reads(format!("ncols 2\nnrows 1\nNODATA_value {header}\n{cell} 1"), "0 1");
    }
    weights().reads("ncols 1\nnrows 1\nNODATA_value 16777216\n16777217", "16777217");
    weights().notes(sample("f32.asc"), "NODATA as 0 in 20 cells");
}

#[test]
fn a_whole_float_is_exact() {
    weights().reads(floats(&[123_456_792.0, 123_456_784.0, 8.0]), "123456792 123456784 8");
    weights().decimals(2).reads(floats(&[123_456_792.0, 0.5]), "12345679200 50");
    weights().reads(npy("'<f8'", false, "1,", &2f64.powi(63).to_le_bytes()), "9223372036854775808");
    weights().reads(npy("'<f2'", false, "1,", &0x7001u16.to_le_bytes()), "8200");
    weights().reads(npy("'<f2'", false, "1,", &0x7002u16.to_le_bytes()), "8208");
}

/// Blocks of floats are rounded in binary where that is safe, and text always from its digits.
#[test]
fn floats_round_as_their_decimals_do() {
    let mut random = fastrand::Rng::with_seed(8);
    for places in (0..8).cycle().take(80) {
        let unit = 10f32.powi(random.i32(-6..1));
        let cells: Vec<f32> = (0..700).map(|_| (5 * random.u32(..40_000)) as f32 * unit).collect();
        let reader = weights().decimals(places);
        let [binary, text] = [floats(&cells), serde_json::to_vec(&[&cells]).unwrap()]
            .map(|file| reader.read(&file[..]).unwrap());
        assert_eq!(binary.weights(), text.weights());
    }
}

#[test]
fn rounding_that_changes_the_total_is_reported() {
    let before =
        |places, file: &[u8]| weights().decimals(places).read(file).unwrap().unrounded_total();
    assert_eq!(before(0, b"0.4 0.4 0.4\n0.4 1 0.4\n1 0.4 0.4"), Some(4.8));
    assert_eq!(before(0, &floats(&[0.4, 0.4, 1.0])), Some(1.8));
    assert_eq!(before(1, b"0.06 0.06"), Some(0.12));
    assert_eq!(before(0, b"1e-30 2e-30"), Some(3e-30));
    assert_eq!(before(0, b"1000.4 1"), None);
    assert_eq!(before(0, b"0 0"), None);
}

#[test]
fn the_loss_to_rounding_is_counted_at_any_depth() {
    for (file, total) in [("4e-1 0.04e1 1", 1.8), ("0.0000000000004 0", 4e-13), ("16e-1 1", 2.6)] {
        let read = weights().decimals(0).read(file.as_bytes()).unwrap();
        assert_eq!(read.unrounded_total(), Some(total), "{file}");
    }
}

#[test]
fn several_values_may_stand_for_no_data() {
    let file = "5,NA,7\n2,,3\n4,-,6";
    weights().nodata("NA,-,").reads(file, "5 0 7/2 0 3/4 0 6");
    weights().nodata("NA").nodata("").nodata("-").reads(file, "5 0 7/2 0 3/4 0 6");
    weights().nodata("").reads("5,1,7\n2,,3\n4,4,6", "5 1 7/2 0 3/4 4 6");
    map().nodata("?,!").reads("S?.\n!.G", "S#./#.G");
}

#[test]
fn the_suggested_places_keep_the_total_within_a_thousandth() {
    let tenths = "0.1 0.4\n0.3 0.2";
    weights().refuses(tenths, "line 1, column 1|--decimals 1,");
    weights().refuses(floats(&[2.0, 0.25]), "cell 0,1|--decimals 2,");
    let rounded = weights().decimals(0).read(tenths.as_bytes()).unwrap();
    assert!(rounded.rounding_note().unwrap().to_string().contains("is 0 after it; --decimals 1 "));

    let mut random = fastrand::Rng::with_seed(11);
    for _ in 0..200 {
        let size = 10f32.powi(random.i32(-9..4));
        let cells: Vec<f32> = (0..random.usize(1..1500)).map(|_| random.f32() * size).collect();
        let total: f64 = cells.iter().map(|&cell| f64::from(cell)).sum();
        for file in [floats(&cells), serde_json::to_vec(&[&cells]).unwrap()] {
            let message = weights().read(&file[..]).unwrap_err().message();
            let places = message.hints().next().unwrap().value().unwrap().parse().unwrap();
            let units = weights().decimals(places).read(&file[..]).unwrap().weights().total();
            assert!((units as f64 / 10f64.powi(places as i32) - total).abs() <= total / 1000.0);
            assert!(units < 10_000 * cells.len() as u64, "{places} places are too many");
        }
    }
}
