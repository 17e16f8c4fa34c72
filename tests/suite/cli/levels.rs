//! Walks that go back into a Tiled level, or onto a sheet.

use std::fs;

use serde_json::{Value, json};

use crate::support::program::{Ran, run_in};

const LAYER: &str =
    r#"<layer id="3" width="3" height="2"><data encoding="csv">1,2,2,1,1,1</data></layer>"#;
const ROAD: &str = "--floor 1 --to 1,2 --steps 0..";

fn level(fields: &str, layers: &str) -> String {
    format!("<map tilewidth=\"32\" tileheight=\"16\" {fields}>\n {layers}\n</map>\n")
}

/// The run of `walk` with `flags` on a file that holds `text`, and what the file then holds.
fn in_place(name: &str, text: &str, flags: &str) -> (Ran, String) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(name), text).unwrap();
    let words = ["walk", "--map", name, "--export", name].into_iter().chain(flags.split(' '));
    let ran = run_in(folder.path(), &Vec::from_iter(words), "");
    (ran, fs::read_to_string(folder.path().join(name)).unwrap())
}

#[test]
fn all_but_the_layer_and_the_counters_stays() {
    let layers = format!("<!-- Étang -->{LAYER}\n <imagelayer id=\"4\"/>");
    let saved = |text: String| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let with_road = |counters: &str, id: u32| {
        let road = format!(
            "<objectgroup id=\"5\" name=\"exactwalk\" offsetx=\"0\" offsety=\"0\">\n  \
             <object id=\"{id}\" x=\"16\" y=\"8\">\n   <polyline points=\"0,0 0,16 64,16\"/>\n  \
             </object>\n </objectgroup>"
        );
        saved(level(counters, &format!("{layers}\n {road}")))
    };
    let (ran, once) =
        in_place("a.tmx", &saved(level("nextobjectid='9' nextlayerid='5'", &layers)), ROAD);
    ran.gives(0, "DRR\n");
    assert_eq!(once, with_road("nextobjectid='10' nextlayerid='6'", 9));
    let (ran, twice) = in_place("a.tmx", &once, ROAD);
    assert_eq!((&*ran.stderr, twice), ("", with_road("nextobjectid='11' nextlayerid='6'", 10)));
}

/// Tiled's renderer draws these through the middles of the tiles.
#[test]
fn points_follow_the_lattice() {
    let hexes = r#"orientation="hexagonal" hexsidelength="7" staggeraxis="y" staggerindex="odd""#;
    let chunk = r#"<chunk x="-16" y="16" width="3" height="2">1,2,2,1,1,1</chunk>"#;
    let shifted =
        format!(r#"<group offsetx="5"><layer offsety="-2.5"><data>{chunk}</data></layer></group>"#);
    for (text, start, points) in [
        (level(r#"orientation="isometric""#, LAYER), r#"x="8" y="8""#, "0,0 0,16 32,16"),
        (level(hexes, LAYER), r#"x="16" y="8""#, "0,0 16,11 80,11"),
        (level("", &shifted), r#"x="-496" y="264""#, "0,0 0,16 64,16"),
        (level("", &shifted), r#"offsetx="5" offsety="-2.5""#, "0,0 0,16 64,16"),
    ] {
        let (_, text) = in_place("a.tmx", &text, ROAD);
        assert!(text.contains(start) && text.contains(&format!("\"{points}\"")), "{text}");
    }
}

#[test]
fn json_gets_a_line_for_each_walk() {
    let tiles =
        json!({"type": "tilelayer", "id": 1, "width": 3, "height": 2, "data": [1, 2, 2, 1, 1, 1]});
    let map = json!({"layers": [tiles], "nextlayerid": 2, "nextobjectid": 1, "tileheight": 16, "tilewidth": 32});
    let (_, once) = in_place("a.tmj", &map.to_string(), ROAD);
    let (_, twice) =
        in_place("a.tmj", &once, &format!("{ROAD} --rule self-avoiding --seed 1 -n 2"));
    let map: Value = serde_json::from_str(&twice).unwrap();
    let [old, new] = &map["layers"].as_array().unwrap()[..] else { panic!("{twice}") };
    assert_eq!([old, &map["nextlayerid"], &map["nextobjectid"]], [&tiles, &json!(3), &json!(4)]);
    let line = json!([{"x": 0, "y": 0}, {"x": 0, "y": 16}, {"x": 64, "y": 16}]);
    assert_eq!([&new["objects"][1]["id"], &new["objects"][1]["polyline"]], [&json!(3), &line]);
}

#[test]
fn a_level_is_untouched_unless_it_gets_its_walks() {
    let tmx = level("", LAYER);
    for (name, text, flags, code, advice) in [
        ("a.tmx", &*tmx, "--floor 1 --to 1,2 --steps 2", 1, "too far"),
        ("a.tmx", &tmx, "--floor 1 --steps 10^18", 2, "10^7 steps"),
        ("a.tmx", &tmx, "--floor 1 --steps 1 --seed 1 -n 1001", 2, "at most -n 1000"),
        ("a.tmj", &tmx, ROAD, 2, "must end in .tmx"),
        ("a.tmx", "S.G\n", "--steps 2", 2, "only into a Tiled map"),
    ] {
        let (ran, after) = in_place(name, text, flags);
        assert_eq!((ran.says(advice).code, &*after), (code, text));
    }
}

#[test]
fn a_sheet_has_every_walk() {
    let folder = tempfile::tempdir().unwrap();
    let words = "walk --size 6x6 --steps 9 --seed 1 -n 7 --draw sheet.svg".split(' ');
    assert_eq!(run_in(folder.path(), &Vec::from_iter(words), "").stdout.lines().count(), 7);
    let sheet = fs::read_to_string(folder.path().join("sheet.svg")).unwrap();
    assert_eq!(sheet.matches(": 9 steps from 0,0").count(), 7);
}
