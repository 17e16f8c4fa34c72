//! Maps as the Tiled editor writes them.

use exactwalk::Moves;

use super::{
    readings::{Reading, map, weights},
    said::{Noting, sample},
};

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
    let expected =
        format!("{pad}....{pad}/{pad}#...{pad}{}", format!("/{pad}####{pad}").repeat(14));
    for name in ["chunks-csv.tmx", "chunks-csv.tmj", "chunks-zlib.tmx", "chunks-zlib.tmj"] {
        map().walls("0").reads(sample(name), &expected);
        map().walls("0").notes(sample(name), "0,0 is the one at x -16, y 0");
    }
}

#[test]
fn one_of_several_layers_must_be_named() {
    for file in [sample("layers.tmx"), sample("layers.tmj")] {
        weights().refuses(&file, "Ambiguous|\"Ground\", \"Upper/Walls\"|--layer");
        weights().layer("Doors").refuses(&file, "\"Doors\"|\"Ground\"");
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
        map().walls("5").notes(&file, "--moves hex-even-q");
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
    weights().refuses(text("csv.tmj").replace("\"data\"", "\"date\""), "line 5|\"data\"");
    weights().refuses("<?xml version=\"1.0\"?><tileset/>", "\"tileset\", not a Tiled map");
    weights().refuses(
        format!("<map >{}{}</map>", "<group>".repeat(9999), "</group>".repeat(9999)),
        "nested",
    );
}
