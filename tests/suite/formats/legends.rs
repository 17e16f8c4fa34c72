//! Naming a map's walls, floor and marks.

use super::{
    readings::{Reading, map},
    said::Noting,
    writers::{GREY, Png, RGB},
};
use crate::support::program::run;

#[test]
fn values_may_be_ranges() {
    map().walls("7,10-20").reads("1,12,1\n7,20,21", ".#./##.");
    map().walls("-5--2, 0.5-1.5").reads("[[-6, -5, -2, -1, 1, 1.5, 2]]", ".##.##.");
    map().floor("1-3,9").reads("1 4 9\n3 0 2", ".#./.#.");
    map().walls("1-3").reads("1-2\n342", "##./#..");
    map().walls("7,10-20,30").notes("7,12\n1,1", "--walls names \"30\", which no tile matches");
    map().walls("#X").notes("S#\n.G", "--walls names \"X\", which");
    assert_eq!(map().walls("#,@").noted("S#\n@G"), "");
}

#[test]
fn named_floor_walls_all_else_but_the_marks() {
    map().floor(".").reads("S.x\n~.G", "S.#/#.G");
    map().floor(".S").reads("S . x\n~ . G", "S.#/#.G");
    map().floor(".").no_marks().reads("S.x", "..#");
    map()
        .floor("grass")
        .skip_rows(0)
        .reads("sea,grass,S\nG,rock,grass\nsea,rock,S2", "#.S/G#./###");
    map().floor(".T").reads("type octile\nheight 1\nwidth 4\nmap\n.T@G", "..##");
    map().floor(".").walls("#").refuses("S.", "--walls or --floor");
}

#[test]
fn named_marks_replace_the_letters() {
    let level = "SX.\n.XD\n..E";
    map().walls("X").goal_mark("D").reads(level, "S#./.#G/...");
    map().walls("X").notes("SX.\n.XD\n.aa", "\"D\" (1 cell), \"a\" (2 cells)|--goal-mark");
    map().walls("X").notes("aX\naa\nXa", "\"a\" (4 cells)");
    map().walls("X").goal_mark("D").notes(level, "\"E\" (1 cell)");
    map().start_mark("@").goal_mark("*").reads("@.#\nS.*", "S.#/..G");
    map().start_mark("2").goal_mark("3-4").reads("2,0,1\n3,1,4", "S.#/G#G");
    map().start_mark("2").goal_mark("3").reads("201\n013", "S.#/.#G");
    map().walls("5").start_mark("5").refuses("5,1", "no open tile|--start-mark");
    map().goal_mark("XG").notes("S.G", "--goal-mark names \"X\"");
    map().walls("Stone").skip_rows(0).reads("S,Stone\ngrass,G", "S#/.G");
}

#[test]
fn flip_flags_in_a_table_are_cleared() {
    for flipped in ["-2147483643", "2147483653", "1610612741"] {
        let file = format!("1,{flipped},1\n1,-1,1");
        map().walls("5").reads(&file, ".#./...");
        map().walls("5").notes(&file, "flip flags in 1 cell");
    }
    map().walls("-2147483648").reads("0,-2147483648", ".#");
    map().refuses("0,-2147483648", "not a known tile");
}

#[test]
fn an_image_is_named_by_its_grey_levels() {
    let robot = "P2 4 1 255 0 205 254 254";
    map().reads(robot, "#...");
    map().notes(robot, "0 (1 cell), 205 (1 cell), 254 (2 cells)|below 128|--floor");
    map().floor("250-255").reads(robot, "##..");
    map().walls("0,205").reads(robot, "##..");
    map().nodata("205").reads(robot, "##..");
    map().start_mark("205").reads(robot, "#S..");
    let grey = Png { cols: 2, depth: 8, colour_type: GREY, chunks: &[] };
    map().notes(grey.with_rows(&[[0, 1]]), "levels 0 (1 cell), 1 (1 cell)");
    map().walls("1").reads(grey.with_rows(&[[0, 1]]), ".#");
    assert_eq!(map().noted(grey.with_rows(&[[0, 255]])), "");
    map()
        .walls("76")
        .reads(Png { colour_type: RGB, ..grey }.with_rows(&[[255, 0, 0, 0, 0, 0]]), "#.");
}

#[test]
fn no_mark_is_lost() {
    run("count --map - --start-mark X --goal-mark X --steps 1", "X.").gives(0, "0\n");
    run("walk --map - --start-mark 2 --goal-mark 2 --steps 2", "0,2").gives(0, "LR\n");
    run("walk --map - --goal-mark S --steps 2", ".S").gives(0, "LR\n");
    run("walk --map - --goal-mark Q --steps 1", "S.")
        .gives(2, "")
        .says("no open tile has the mark");
    map().start_mark("7").refuses("[[0, 1]]", "\"7\"|--start-mark");
    map().goal_mark("A").reads("S.A", "S.G");
}

#[test]
fn every_sign_that_was_left_open_is_noted() {
    map().walls("#").notes("S<G", "read \"<\" (1 cell) as open ground");
    map().walls("X").notes("S#X\n\"..", r##""\"" (1 cell), "#" (1 cell)|--goal-mark"##);
}
