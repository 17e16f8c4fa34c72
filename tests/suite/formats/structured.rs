//! The text forms that state their own shape: JSON rows, ESRI grids and Moving AI maps.

use super::readings::{Reading, map, weights};

#[test]
fn json_rows_are_read() {
    weights().reads("\n[ [1, 2.0],\r\n  [\"3\", 4e1] ]\n", "1 2/3 40");
    weights().reads("```json\n// Plots\n[[0,1],[true,false]]\n```\n", "0 1/1 0");
    weights().reads("[[9007199254740993]]", "9007199254740993");
    weights().decimals(2).reads("[[2.675]]", "268");
    weights().skip_rows(1).skip_cols(1).reads(r#"[["", "a"], ["x", 5]]"#, "5");
    map().reads(r#"["S #", " \u0023G"]"#, "S.#/.#G");
    map().reads(r##"[["S", " ", "#"], [".", "#", "G"]]"##, "S.#/.#G");
    map().reads(r#"[[0, 1], [true, "0"]]"#, ".#/#.");
    map().walls("water,-1").reads(r#"[["grass", "water"], [-1, 4]]"#, ".#/#.");
}

#[test]
fn faults_in_json_are_placed() {
    weights().refuses("[[1, 2],\n [3]]", "line 2, column 2|1 cell");
    weights().refuses("[[1, 2],\r [3, -4]]", "line 2, column 6|negative");
    weights().refuses("[[1, null]]", "line 1, column 6|null");
    weights().refuses("[[1, [2]]]", "line 1, column 6|not a cell");
    weights().refuses("[[1, \"\"]]", "empty");
    weights().refuses("[1, 2]", "line 1, column 2|not a row");
    weights().refuses("[\"12\"]", "not a string");
    weights().refuses("[[1],\n[2,,]]", "line 2, column 4|not a cell");
    weights().refuses("[[1]] [[2]]", "column 7|just one");
    weights().refuses("[[1, 2]", "last bracket");
    weights().refuses("{\"rows\": [[1]]}", "object");
    weights().refuses("[]", "no rows");
    weights().refuses("[[]]", "at least one");
    weights().refuses("[".repeat(1_000_000), "column 3|not a cell");
    map().refuses("[\"..\", \".x\"]", "line 1, column 10|--walls");
}

#[test]
fn esri_grids_are_read() {
    let full = "ncols 2\r\nnrows 2\r\nxllcorner -1.5\r\nyllcorner 0\r\ncellsize 1\r\n";
    weights().reads(format!("{full}NODATA_value 255\r\n1 255\r\n255.0 4\r\n"), "1 0/0 4");
    weights().reads(format!("{full}-9999 2\n3 -9999.0"), "0 2/3 0");
    weights().reads("NROWS 2\nnCols\t3\nXLLCENTER 0\ndx 1\n1 2\n3 4 5\n\n6", "1 2 3/4 5 6");
    weights().reads("ncols 3\nnrows 1\nnodata_value nan\nNaN -nan 3", "0 0 3");
    weights().reads("ncols 2\nnrows 1\nNODATA_VALUE -3.4e+38\n-3.40E38 1", "0 1");
    weights().reads("Heights\nncols 2\nnrows 1\nNODATA_value 7\n7 1", "0 1");
}

#[test]
fn an_esri_grid_must_match_its_header() {
    weights().refuses("ncols 2\nnrows 2\n1 2\n3", "2x2|3 cells");
    weights().refuses("ncols 2\nnrows 1\n1 2\n3", "line 4, column 1|past the 1x2");
    weights().refuses("ncols 16384\nnrows 16384\n1", "ends after 1 cell");
    weights().refuses("ncols 16385\nnrows 16384\n1", "OutOfRange|2^28");
    weights().refuses("ncols 2\n1 2", "nrows");
    weights().refuses("ncols 2\nnrows -1\n1 2", "line 2");
    weights().refuses("ncols 2\nncols 1\nnrows 1\n1 2", "line 2|twice");
    weights().refuses("ncols 2\nnrows 1\nNODATA_value -1\n1 -9999", "line 4, column 2|negative");
    weights().skip_rows(2).refuses("ncols 1\nnrows 1\n1", "--skip-rows");
}

#[test]
fn a_cell_that_may_be_nodata_names_the_key() {
    let header = "ncols 2\nnrows 1\nNODATA_value -3.4028234663852886e+38\n";
    for cell in ["-3.402823e+38", "3.402823e+38", "nan"] {
        let parts = "line 4, column 2|NODATA_value|-3.4028234663852886e+38";
        weights().refuses(format!("{header}1 {cell}"), parts);
    }
}

#[test]
fn moving_ai_maps_have_no_marks() {
    let file = "type octile\r\nheight 2\r\nwidth 4\r\nmap\r\n.GS@\r\nOTW.\r\n";
    map().reads(file, "...#/###.");
    map().walls("@S").reads(file, "..##/....");
    map().refuses(file.replace("W.", "W#"), "line 6, column 4|--walls");
    map().refuses(file.replace("W.", "W"), "line 6, column 4|3 cells");
    map().refuses(file.replace("height 2", "height 3"), "height of 3|2 rows");
    map().refuses(file.replace("height 2", "height 99999999"), "2^28");
    map().refuses(file.replace("width 4", "width"), "width");
}
