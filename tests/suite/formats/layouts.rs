//! Texts as R, NumPy, spreadsheets, contests and games lay them out.

use exactwalk::formats::Separator;

use super::{
    readings::{Reading, map, weights},
    said::{Noting, sample},
    writers::npy,
};

#[test]
fn a_counting_column_under_one_name_too_few_is_labels() {
    for file in [
        "V1 V2 V3\n1 5 1 7\n2 2 8 3",
        "a b c\n0 5 1 7\n1 2 8 3",
        "a,b,c\n1,5,1,7\n2,2,8,3",
        "V1\tV2\tV3\n40\t5\t1\t7\n9\t2\t8\t3",
    ] {
        weights().reads(file, "5 1 7/2 8 3");
    }
    weights().reads("crop yields\n2 3\n1 4 6\n2 7 9", "1 4 6/2 7 9");
    weights().reads("x\n1 5\n2 8", "5/8");
    weights().refuses("a b\n5 1 1\n6 0 4\n7 3 3\n8 1 0", "Ambiguous|--skip-cols 1");
}

#[test]
fn a_named_corner_gets_both_flags() {
    let file = "y,0,1,2\n0,5,1,7\n1,2,8,3";
    weights().refuses(file, "line 1, column 1|--skip-rows 1 --skip-cols 1");
    weights().skip_rows(1).refuses(file, "--skip-cols 1");
    weights().skip_rows(1).refuses("y,10,20\n300,5,1\n100,2,8", "--skip-cols 1");
    weights().skip_rows(1).skip_cols(1).reads(file, "5 1 7/2 8 3");
}

#[test]
fn a_point_list_is_no_grid() {
    let points = "0 0 5\n1 0 1\n0 1 2\n1 1 4";
    let one_long_row: String = (0..300).map(|x| format!("{x}.5 9.5 1\n")).collect();
    for file in [
        format!("x y z\n{points}"),
        format!("east north people\n{points}"),
        format!("{points}\n0 2 7\n1 2 7\n0 3 1\n1 3 0"),
        "Lon,Lat,Count\n4.5,50.1,7\n4.9,52.3,1\n2.3,48.8,2".to_owned(),
        ",x,y,z\n0,3,9,5\n1,1,0,1\n2,7,1,2".to_owned(),
        one_long_row,
        String::from_utf8(sample("small/points.xyz")).unwrap(),
        String::from_utf8(sample("small/points.csv")).unwrap(),
        "id,people,lat,lon\n1,5,50.1,4.5\n2,7,52.3,4.9".to_owned(),
        "9 9 1 1\n9 7 1 1\n9 5 1 1\n8 9 1 1\n8 5 1 1\n7 7 1 1\n7 5 1 1".to_owned(),
    ] {
        weights().refuses(file, "Ambiguous|point list|--skip-cols 0");
    }
    weights().reads("x,y,z\n1,2,3\n1,2,0\n4,0,1", "1 2 3/1 2 0/4 0 1");
    weights().reads("c0,c1,c2\n3,6,3\n3,0,0\n1,6,0\n1,0,3", "3 6 3/3 0 0/1 6 0/1 0 3");
    map().reads("x,y,z\n#,.,.\n.,#,.\n.,.,.", "#../.#./...");
    let weave = "0 0 1\n0 1 1\n1 0 0\n1 1 0\n".repeat(2);
    weights().reads(&weave, &weave.trim().replace('\n', "/"));
    weights().skip_rows(1).refuses(format!("x y z\n{points}"), "point list");
    weights().skip_cols(0).reads(format!("x y z\n{points}"), &points.replace('\n', "/"));
}

#[test]
fn lines_above_and_below_art_are_never_floor() {
    for file in [
        "2 5 4\n.*...\n.....",
        "2 5\n0 0 1 4\n.*...\n.....",
        "; 1\n.*...\n.....",
        ".*...\n.....\n0 0 4",
        ".*...\n.....\n// ok",
        ".*...\n.....\n# end",
        ".*...\n.....\n\nTitle: the cellar\nAuthor: unknown",
    ] {
        map().walls("*").reads(file, ".#.../.....");
        map().walls("*").notes(file, "skipped line");
    }
    map().reads("2 5 4\n.*...\n.....\nThe end", ".#.../.....");
    map().walls("1").reads("2 5 4\n01000\n00000", ".#.../.....");
    map().walls("*").refuses(".*...\n.....\nnotes", "Ambiguous line 3|comment|--skip-rows");
    map().walls("*").skip_rows(0).reads(".*...\nnotes", ".#.../.....");
    map().walls("*").refuses("2 5 4\n. * .\n. . .", "Ambiguous line 1|--skip-rows 1");
    map().walls("*").reads(".*...\nkey*.", ".#.../...#.");
    map().walls("*").reads("cc*\n**c\need", "..#/##./...");
    map().refuses(".*...\n.....\nnotes", "line 3, column 1");
}

#[test]
fn a_spreadsheet_may_leave_its_floor_empty() {
    for gap in [",", ";", "\t"] {
        for dress in ["{}", "{}\r\n", "Level one\n{}", "3 3\n{}"] {
            map().reads(dress.replace("{}", &"S,,#\n,,\n#,,G".replace(',', gap)), "S.#/.../#.G");
        }
    }
    map().refuses("Level one,,\n,,\nS,,#\n#,,G", "Ambiguous line 2|--skip-rows 2|--skip-rows 1");
    map().skip_rows(1).reads("Level one,,\n,,\nS,,#", ".../S.#");
    map().clues().notes("1,,\n,4,\n,,", "empty cells as floor, in a map of 3x3");
    map().reads(",#,S\n#,,\nG,#,#", ".#S/#../G##");
    map().reads("S,#\n,\n#,G", "S#/../#G");
    map().reads("1,,1\n,,1", "#.#/..#");
    for file in ["S,#,\n#,G,", "S,,#,\n#,,G,", "S,,\n#,#,\nG,,", "S,\n#,\nG,"] {
        map().refuses(file, "Ambiguous line 1|--separator ,|delete it");
    }
    map().reads("S,.,#,\n#,.,G,", "S.#/#.G");
    map().reads("3 3\nS,,\n#,#,\nG,,", "S../##./G..");
    map().separator(Separator::Char(',')).reads("S,,#,\n#,,G,", "S.#./#.G.");
    map().walls("x").reads("S,,x\nx,,G", "S.#/#.G");
    map().walls("7").skip_cols(0).reads("V1,V2,V3\n7,G,", "#G.");
    map().floor("x").reads("S,x,\n,x,G", "S.#/#.G");
    map().refuses("S,,#\n.,#,G", "line 1, column 2|empty");
    map().walls("7").refuses("3,3,7\n3,,7", "line 2, column 2|empty");
}

#[test]
fn truth_values_are_ones_and_zeros() {
    for file in [
        "False,True\nFalse,False",
        "FALSE TRUE\nFALSE FALSE",
        ",0,1\n0,False,True\n1,False,False",
        "[[False  True]\n [False False]]",
    ] {
        map().reads(file, ".#/..");
        map().walls("False").reads(file, "#./##");
        weights().reads(file, "0 1/0 0");
    }
    weights().reads(",False,True\nFalse,5,1\nTrue,2,8", "5 1/2 8");
}

#[test]
fn printed_arrays_are_read() {
    for file in [
        "[[5 1 7]\n [2 8 3]]",
        "[[5. 1.\n  7.]\n [2. 8.\n  3.]]",
        "array([[5, 1, 7],\n       [2, 8, 3]], dtype=uint8)",
        "grid = np.array([[5., 1., 7.], [2., 8., 3.],])",
        "grid = [[5, 1, 7], [2, 8, 3]]",
        "```\n[[5.e+00 1.e+00 7.e+00]\n [2.e+00 8.e+00 3.e+00]]\n```",
    ] {
        weights().reads(file, "5 1 7/2 8 3");
    }
    weights().reads("[[5]\n [2]]", "5/2");
    weights().skip_rows(1).skip_cols(1).reads("[[5 1 7]\n [2 8 3]]", "8 3");
    map().reads("[['S' ' ' '#']\n ['.' '#' 'G']]", "S.#/.#G");
    map().reads("['S.#', '.#G']", "S.#/.#G");
    weights().refuses("[[1 2 ... 4]\n [1 2 ... 4]]", "line 1, column 7|left cells out");
    weights().refuses("[[1 2]\n [3]]", "line 2|1 cell");
    weights().refuses("array([[1 000, 2]])", "column 11|comma");
    weights().refuses("[[1 2]\n [3 4]", "last bracket");
    weights().refuses("array([[1, 2]]) array([[3, 4]])", "just one");
}

#[test]
fn an_array_may_have_one_band() {
    for shape in ["1, 2, 3", "2, 3, 1"] {
        weights().reads(npy("'|u1'", false, shape, &[1, 2, 3, 4, 5, 6]), "1 2 3/4 5 6");
        weights().reads(npy("'|u1'", true, shape, &[1, 2, 3, 4, 5, 6]), "1 3 5/2 4 6");
    }
    weights().refuses(npy("'|u1'", false, "2, 1, 3", &[0; 6]), "not rows and columns");
}

#[test]
fn excel_may_declare_the_separator() {
    weights().reads("sep=|\r\n5|1|7\r\n2|8|3", "5 1 7/2 8 3");
    weights().reads("\"sep=:\"\na:b\n5:1", "5 1");
    map().reads("sep=|\nS||#\n|#|G", "S.#/.#G");
}

#[test]
fn art_may_be_ragged_where_walls_enclose_it() {
    let sokoban = || map().walls("#").start_mark("@").goal_mark(".");
    sokoban().reads("  ###\n###.#\n#@$ ##\n#    #\n######", "######/###G##/#S..##/#....#/######");
    map().reads("####\n#SG#\n# #\n###", "####/#SG#/#.##/####");
    sokoban().refuses("#####\n#@ .#\n#\n#####", "line 3|1 cell");
}

#[test]
fn numbers_above_and_below_art_are_skipped_whatever_their_width() {
    for file in [
        "2 5 4\n.*...\n.....\n1 1 1 3",
        "5 2\n.*...\n.....\n4",
        "9 9\n.*...\n.....",
        "2 5 4\n.*...\n.....\n0 0\n1 1\n0 1\n1 0",
        "2 5 4\n.*   \n    .",
    ] {
        map().reads(file, ".#.../.....");
    }
    map().reads("2 5 4\n. * .\n. . .", ".#./...");
    map().reads("2 5 4\n01000\n00000\n1 1 1 3", ".#.../.....");
    map().reads("2 4\n00\n00", "../..");
    map().refuses("3 5\n.*...\n.....", "line 1|size of the 2x5 grid");
}

#[test]
fn labels_that_step_evenly_and_years_are_no_cells() {
    let sixths = "lat;a\n55,167;1\n55,333;4\n55,5;2\n55,667;2";
    for file in [
        &sample("small/latitudes.csv")[..],
        sixths.as_bytes(),
        b"m a\n10 1\n20 4\n30 2\n40 2",
        b"0,7\n1,7\n2,7\n3,7",
    ] {
        weights().refuses(file, "Ambiguous|--skip-cols 1|--skip-cols 0");
    }
    weights().reads("a,b\n5,1\n5,4\n5,2\n5,2", "5 1/5 4/5 2/5 2");
    for years in ["2021,2022,2023\n5,1,7\n2,8,3", "2020 2010 1990\n5 1 7\n2 8 3"] {
        weights().refuses(years, "Ambiguous line 1|years|--skip-rows 1|--skip-rows 0");
        weights().skip_rows(1).reads(years, "5 1 7/2 8 3");
    }
    weights().refuses("Yields\n2021,2022,2023\n5,1,7", "Ambiguous line 2|--skip-rows 2");
    weights().reads("2021,2022\n2019,2024", "2021 2022/2019 2024");
}
