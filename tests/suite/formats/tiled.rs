//! Maps as the Tiled editor writes them.

use exactwalk::{Area, Cell, Moves, Query};

use super::{
    readings::{Reading, map, weights},
    said::{Noting, sample},
};
use crate::support::program::run;

fn text(name: &str) -> String {
    String::from_utf8(sample(name)).unwrap()
}

#[test]
fn every_encoding_gives_the_tiles_without_their_flips() {
    let both = ["csv", "base64", "zlib", "gzip", "zstd"]
        .map(|name| [format!("{name}.tmx"), format!("{name}.tmj")]);
    for name in both.as_flattened().iter().map(String::as_str).chain(["xml.tmx"]) {
        weights().reads(sample(name), "1 5 1 1/0 12 1 5");
        map().walls("5,10-20").start_mark("0").reads(sample(name), ".#../S#.#");
    }
}

#[test]
fn chunks_are_put_together() {
    let pad = "#".repeat(14);
    let expected = format!("{pad}..../{pad}#...");
    for name in ["chunks-csv.tmx", "chunks-csv.tmj", "chunks-zlib.tmx", "chunks-zlib.tmj"] {
        map().walls("0").reads(sample(name), &expected);
        map().walls("0").notes(sample(name), "0,0 is the one at x -16, y 0");
    }
}

#[test]
fn one_of_several_layers_must_be_named() {
    for file in [sample("layers.tmx"), sample("layers.tmj")] {
        weights().refuses(&file, "Ambiguous|--layer Ground or --layer 'Upper/Walls'");
        weights().layer("Doors").refuses(&file, "\"Doors\"|--layer Ground");
        weights().layer("Ground").reads(&file, "2 2 2 2/2 2 2 2");
        for name in ["Walls", "Upper/Walls"] {
            map().layer(name).floor("1").reads(&file, ".#../##.#");
        }
    }
    map().layer("Walls").refuses("S.G", "--layer");
}

#[test]
fn a_hexagonal_map_names_its_moves() {
    let moves = |file: &str| map().walls("5").read(file.as_bytes()).unwrap().moves();
    for file in [text("hex.tmx"), text("hex.tmj")] {
        map().walls("5").notes(&file, "moves are hex-even-q");
        assert_eq!(moves(&file.replace("even", "odd")), Some(Moves::HEX_ODD_Q));
    }
    assert_eq!(moves(&text("hex.tmx").replace("axis=\"x", "axis=\"y")), Some(Moves::HEX_EVEN_R));
    let from_an_odd_row = r#"<map orientation="hexagonal" staggeraxis="y" staggerindex="even"><layer>
        <data encoding="csv"><chunk x="0" y="-3" width="1" height="1">5</chunk></data></layer></map>"#;
    assert_eq!(moves(from_an_odd_row), Some(Moves::HEX_ODD_R));
    assert_eq!(moves(&text("csv.tmx")), None);
}

#[test]
fn faults_are_placed() {
    let resized =
        |name, to| text(name).replace(r#"Walls" width="4""#, &format!(r#"Walls" width="{to}""#));
    weights().refuses(resized("csv.tmx", 5), "line 25, column 2|10 tiles|has 8");
    weights().refuses(resized("zstd.tmx", 2), "line 25|4 tiles|has more");
    weights().refuses(resized("zlib.tmx", 1 << 28), "2^28");
    weights().refuses(text("csv.tmx").replace("0,12", "0,x"), "line 25|\"x\"");
    weights().refuses(text("gzip.tmx").replace("H4sI", "H4sJ"), "damaged");
    weights().refuses(text("csv.tmx").replace("</layer>", ""), "line 31|XML");
    weights().refuses(text("csv.tmj").replace("\"data\"", "\"date\""), "line 5|the data has 0");
    weights().refuses("<?xml version=\"1.0\"?><tileset/>", "\"tileset\", not a Tiled map");
    weights().refuses(
        format!("<map >{}{}</map>", "<group>".repeat(9999), "</group>".repeat(9999)),
        "nested",
    );
}

#[test]
fn layers_of_one_name_are_told_apart_by_id() {
    let layer = |id, tile| {
        format!(
            r#"<layer id="{id}" name="a" width="1" height="1"><data encoding="csv">{tile}</data></layer>"#
        )
    };
    let file = format!("<map >{}{}</map>", layer(4, 7), layer(9, 8));
    weights().layer("a").refuses(&file, "--layer 4 (for \"a\") or --layer 9");
    weights().layer("4").reads(&file, "7");
    weights().layer("9").reads(&file, "8");
}

#[test]
fn a_staggered_map_needs_moves_and_ldtk_is_named() {
    map().floor("1").refuses(sample("small/staggered.tmx"), "staggered|--moves");
    map().floor("1").moves(Moves::FOUR).reads(sample("small/staggered.tmx"), &["..."; 5].join("/"));
    map().refuses(sample("small/level.ldtk"), "LDtk|CSV");
}

#[test]
fn an_infinite_map_ends_where_its_paint_does() {
    map().walls("2").reads(sample("small/infinite.tmx"), ".#./.#./.#.");
    let board = map().walls("5").read(&sample("chunks-csv.tmx")[..]).unwrap().into_board();
    assert!(!board.is_open((0, 13)) && board.is_open((1, 14)));
    let side = |area| Query::on(&board).starts([area]).steps(0).count().unwrap();
    assert_eq!(
        [Area::Left, Area::Top, Area::Right, Area::Edge].map(side),
        [2, 3, 1, 6].map(Into::into)
    );
}

/// The goals of a map of 4x4 open tiles that are 20 wide and 10 high.
fn goals(shape: &str, group: &str, object: &str) -> String {
    let file = format!(
        r#"<map {shape} tilewidth="20" tileheight="10"><layer width="4" height="4">
        <data encoding="csv">{}</data></layer><group {group}><objectgroup>{object}</objectgroup></group></map>"#,
        "0,".repeat(16)
    );
    match map().read(file.as_bytes()) {
        Ok(map) => Vec::from_iter(map.goals().iter().map(Cell::to_string)).join(" "),
        Err(error) => error.to_string(),
    }
}

#[test]
fn an_object_marks_the_cells_that_it_stands_on() {
    let (plain, isometric) = (r#"orientation="orthogonal""#, r#"orientation="isometric""#);
    let hex = r#"orientation="hexagonal" staggeraxis="y" staggerindex="odd" hexsidelength="6""#;
    for (shape, group, object, cells) in [
        (plain, "", r#"x="59" y="11""#, "1,2"),
        (plain, "", r#"x="20" y="10""#, "1,1"),
        (plain, "", r#"x="0" y="0""#, "0,0"),
        (plain, "", r#"x="23" y="8" width="20" height="10""#, "1,1"),
        (plain, "", r#"x="60" y="10" width="90" height="20""#, "1,3 2,3"),
        (plain, "", r#"gid="1" x="20" y="30" width="20" height="30""#, "2,1"),
        (plain, r#"offsetx="20" offsety="-10""#, r#"x="5" y="25""#, "1,1"),
        (isometric, "", r#"x="25" y="15""#, "1,2"),
        (isometric, "", r#"gid="1" x="30" y="20" width="20" height="10""#, "1,2"),
        (isometric, r#"offsetx="20""#, r#"x="25" y="15""#, "0,3"),
        (hex, "", r#"x="25" y="13""#, "1,0"),
        (hex, "", r#"x="25" y="21""#, "2,1"),
    ] {
        assert_eq!(
            goals(shape, group, &format!(r#"<object name="Goal" {object}/>"#)),
            cells,
            "{object}"
        );
    }
    assert_eq!(goals(plain, "", r#"<object name="Exit" class="goal" x="5" y="5"/>"#), "0,0");
    assert!(goals(plain, "", r#"<object name="goal" x="81" y="5"/>"#).contains("no open cell"));
    assert!(
        goals(plain, "", r#"<object name="goal"><polygon points="0,0"/></object>"#)
            .contains("unclear")
    );
}

#[test]
fn objects_are_marks_by_name_or_class() {
    let json = r#"{"tilewidth": 16, "tileheight": 16, "layers": [
        {"type": "tilelayer", "width": 3, "height": 1, "data": [1, 1, 1]},
        {"type": "objectgroup", "objects": [{"name": "", "type": "Start", "x": 40, "y": 8}, {"name": "base", "x": 8.5, "y": 8}]}]}"#;
    for file in [&sample("small/objects.tmx")[..], json.as_bytes()] {
        map().floor("1").reads(file, "..S");
        map().floor("1").notes(file, "did not use the objects \"base\"|--goal-mark");
        map().floor("1").goal_mark("base").reads(file, "G.S");
        map().floor("1").start_mark("base").reads(file, "S..");
        map().floor("1").no_marks().reads(file, "...");
        map().walls("1").refuses(file, "no open cell");
    }
}

#[test]
fn the_program_takes_the_moves_and_marks_of_a_map() {
    let on = |name: &str, flags: &str| {
        run(&format!("{flags} --map -"), text(&format!("small/{name}.tmx")))
    };
    on("hex", "walk --walls 2 --from 0,1 --to 1,0 --steps 1").gives(0, "[DL]\n");
    on("hex", "count --walls 2 --from 0,1 --to 1,0 --steps 1 --moves four").gives(0, "0\n");
    on("staggered", "count --floor 1 --from 2,1 --steps 1").gives(2, "").says("--moves");
    on("staggered", "count --floor 1 --from 2,1 --steps 1 --moves four").gives(0, "4\n");
    on("infinite", "walk --walls 2 --to 0,2 --steps 0..").gives(1, "IMPOSSIBLE\n");
    on("objects", "walk --floor 1 --steps 2").gives(0, "LL\n").says("\"base\"");
}
