//! Maps as text art and as tables.

use exactwalk::{
    Cell,
    formats::{MapFile, Separator},
};

use super::{
    readings::{Reading, map},
    said::Noting,
};

#[test]
fn dress_changes_nothing() {
    for file in [
        "S..#\n.#.G",
        "A..*\r\n.@.B\r\n",
        "\u{FEFF}S..#\r\r.#.E",
        "S  #\n # G",
        "S..# \n.#.G \n",
        "S..#  \n  \n.#.G",
        "S..#\n\n.#.G\n        ",
        "S . . #\n. # . G ",
        "  S  .  .  #\n  .  #  .  G",
        "S,.,.,#\n.,#,.,G",
        "S\t0\t0\t1\n0\t1\t0\tG",
        "S 0 0 1\n0 1 0 G",
        "S001\n010G",
        "\"S..#\"\n\".#.G\"",
        "2 4\nS..#\n.#.G",
        "2 4\nS . . #\n. # . G",
        "Maze\nS..#\n.#.G",
        "# Level 1, the cellar\n\n2 4\nS..#\n.#.G",
        "```\nS..#\n.#.G\n```",
        "A,B,C,D\nS,0,0,1\n0,1,0,G",
        ",0,1,2,3\n0,S,.,.,#\n1,.,#,.,G",
    ] {
        map().reads(file, "S..#/.#.G");
    }
}

#[test]
fn tables_of_zeros_and_ones_are_read() {
    for file in [
        "001\n100",
        "2 3\n001\n100",
        "0 0 1\n1 0 0",
        "Cellar\n2 3\n0 0 1\n1 0 0",
        "0.0,0.0,1.0\n1.0,0.0,0.0",
        "0.000e+00 0.000e+00 1.000e+00\n1.000e+00 0.000e+00 0.000e+00",
        "x,y,z\n0,0,1\n1,0,0",
        "   0  1  2\n0  0  0  1\n1  1  0  0",
    ] {
        map().reads(file, "..#/#..");
    }
    map().reads("0.0\n1.0", "./#");
    map().reads("10\n01", "#./.#");
    map().reads("2\n10\n01", "#./.#");
}

#[test]
fn spaces_as_floor_are_kept() {
    map().reads("#####\n#S  G\n#####", "#####/#S..G/#####");
    map().reads("#####\n#S   \n#####", "#####/#S.../#####");
    map().reads("S #\n   \n##G", "S.#/.../##G");
    map().reads("S #\n##G\n   \n \n", "S.#/##G/...");
    map().reads("  #\nS##", "..#/S##");
    map().reads("##### \n#S G# \n##### ", "#####/#S.G#/#####");
    map().refuses("#####\n#S\n#####", "line 2, column 3|2 cells|editor");
}

#[test]
fn a_row_of_spaces_among_drawn_floor_is_never_lost() {
    let notes = |file: &str| map().noted(file);
    let between = "S#.G\n    \n.#..\n";
    map().reads(between, "S#.G/..../.#..");
    map().reads(format!("3 4\n{between}    "), "S#.G/..../.#..");
    map().reads(format!("2 4\n{between}"), "S#.G/.#..");
    assert!(notes(between).contains("line 2 as a row of floor"));
    assert!(notes("S#.G\n  \n.#..").contains("skipped line 2"));
    assert_eq!(notes("S#.G\n\n.#..\n "), "");
    for (file, line, as_floor) in [
        ("S#.G\n      \n.#..", 2, "S#.G/..../.#.."),
        ("    \nS#.G\n.#..", 1, "..../S#.G/.#.."),
        ("S#.G\n.#..\n    ", 3, "S#.G/.#../...."),
    ] {
        map().refuses(file, &format!("Ambiguous line {line}|--separator none|delete"));
        map().separator(Separator::None).reads(file, as_floor);
        map().reads(format!("3 4\n{file}"), as_floor);
        map().reads(format!("2 4\n{file}"), "S#.G/.#..");
    }
    map().reads("2 3\nS . #\n     \n. # G", "S.#/.#G");
}

#[test]
fn a_sign_of_several_characters_is_one_cell_or_an_error() {
    for walls in ["⬛", "⬛\u{FE0F}"] {
        for file in ["S#.\n..G", "S # .\n. . G", "S,#,.\n.,.,G", r#"["S#.", "..G"]"#] {
            let file = file.replace('#', "⬛\u{FE0F}").replace('.', "⬜\u{FE0F}");
            map().walls(walls).reads(file, "S#./..G");
        }
        map().walls(walls).reads("[[\"⬛\u{FE0F}\", \"⬜\u{FE0E}\"]]", "#.");
    }
    for sign in ["e\u{301}", "👍\u{1F3FD}", "🐈\u{200D}⬛", "#\u{FE0F}\u{20E3}"] {
        let file = format!("S{sign}\nG{sign}");
        map().walls(sign).refuses(file, "line 1, column 3|single character");
    }
}

#[test]
fn spaces_that_read_two_ways_are_ambiguous() {
    for (file, as_floor, as_separators) in [
        ("# # #\nS # G", "#.#.#/S.#.G", "###/S#G"),
        ("# # #\nS   G", "#.#.#/S...G", "###/S.G"),
        ("S . #\n     \n. # G", "S...#/...../..#.G", "S.#/.../.#G"),
        ("S   #\n     \n# # G", "S...#/...../#.#.G", "S.#/.../##G"),
        ("S . #\n.   G", "S...#/....G", "S.#/..G"),
    ] {
        map().refuses(file, "Ambiguous line 1|--separator none|--separator space");
        map().separator(Separator::None).reads(file, as_floor);
        map().separator(Separator::Spaces).reads(file, as_separators);
    }
    map().refuses("  S#\n  .G", "Ambiguous|--skip-cols 2|--skip-cols 0");
    map().skip_cols(2).reads("  S#\n  .G", "S#/.G");
    map().skip_cols(0).reads("  S#\n  .G", "..S#/...G");
    map().refuses("S## \n  G ", "Ambiguous line 1, column 4|--separator none");
    map().separator(Separator::None).reads("S## \n  G ", "S##./..G.");
}

#[test]
fn headings_that_read_two_ways_are_ambiguous() {
    map().refuses("1\n0", "Ambiguous|size|--skip-rows 1|--skip-rows 0");
    map().skip_rows(0).reads("1\n0", "#/.");
    map().refuses("0,1\n0,0", "Ambiguous|pandas");
    map().refuses("A,B\n0,1", "Ambiguous|column names");
    map().walls("#").refuses("Maze\nS..#", "Ambiguous|title|--skip-rows 1|--skip-rows 0");
    map().walls("#").skip_rows(1).reads("Maze\nS..#", "S..#");
    map().walls("sea").refuses("west,east\nsea,sand", "Ambiguous|column names");
}

#[test]
fn named_walls_open_all_else() {
    map().walls("T~").reads("Forest walk\nS#T\n~xG", "S.#/#.G");
    map().walls("█").reads("██·\n S·", "##./.S.");
    map().walls("#").reads("abc#\n..#.", "...#/..#.");
    map().walls("E#").reads("SE\n#G", "S#/#G");
    map().walls("0").reads("012\n340", "#../..#");
    map().walls("12, 3").reads("1 2 12\n3.0 -1 123", "..#/#..");
    map().walls("-1").reads("a,b\n-1,2\n4,-1.0", "#./.#");
    map().walls("sea").reads("sand sea\nsea sand", ".#/#.");
    map().walls("TW").reads("T,x\nx,W", "#./.#");
    map().walls("#").separator(Separator::None).reads(",#\n#,", ".#/#.");
    map().walls("#").refuses("##,#\n..,.", "line 1|--separator none");
    map().walls("1").refuses("0,2\n1,nan", "line 2, column 2");
    map().walls("#").refuses(b"#.\n\xDB.", "line 2, column 1|UTF-8");
}

#[test]
fn named_walls_that_may_be_mistaken_are_noted() {
    let notes = |walls, file: &str| map().walls(walls).noted(file);
    assert!(notes("X", "S#\n.G").contains("whole map is open"));
    assert!(notes("#", "s#\n.G").contains("capitals"));
    assert_eq!(notes("#", "S#\n.G"), "");
}

#[test]
fn marks_are_found() {
    let two: MapFile = "S.G\nEBA".parse().unwrap();
    assert_eq!(two.goals(), [Cell::new(0, 2), Cell::new(1, 0), Cell::new(1, 1)]);
    assert_eq!("SAS".parse::<MapFile>().unwrap().starts().len(), 3);
    map().refuses("S.G\nEBA", "Ambiguous|0,0|1,2|--from");
    map().no_marks().reads("S#G\nEBA", ".#./...");
}

#[test]
fn faults_are_placed() {
    map().refuses("S..\n.x.", "line 2, column 2|\"x\"|--walls");
    map().refuses("S . .\n. x .", "line 2, column 3|\"x\"|--walls");
    map().refuses("0,0\n2,1", "line 2, column 1|\"2\"|--walls");
    map().refuses("s.g\n...", "line 1, column 1|capital");
    map().refuses("xxx\nS.G", "line 1, column 1|--walls|--skip-rows 1");
    map().refuses("#key#\nS...G", "line 1, column 2");
    map().refuses("S.#\n.1G", "line 2, column 2|--walls");
    map().refuses("S..\n..\n..G", "line 2, column 3|2 cells");
    map().refuses("S..\n....\n..G", "line 2, column 4|4 cells");
    map().refuses("S.\n...\n..G", "line 1, column 3|2 cells");
    map().refuses("S . .\n. .\n. . G", "line 2|2 cells");
    map().refuses("3 3\nS..\n..G", "line 1|size of the 2x3 grid");
    map().refuses(",1,0\n1,0,0\n1,1,0", "line 1, column 1|empty");
    map().refuses("\n\n", "empty");
}
