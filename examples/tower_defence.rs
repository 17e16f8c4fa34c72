//! Lays the creeps' road across a level from the Tiled editor, another way for each seed, and saves the
//! level with the road in it: `cargo run --example tower_defence [SEED]`, then `tiled meadow-road.tmx`.

use std::{env, fs};

use exactwalk::{
    Answer, Area, Error, Query, Rule,
    formats::{MapReader, TiledLevel},
    pictures::Picture,
};

/// In its layer "Terrain", tile 1 is grass, 2 is water, 3 is rock and 4 is the castle.
const LEVEL: &[u8] = include_bytes!("data/meadow.tmx");
const SAVED: &str = "meadow-road.tmx";

fn main() -> Result<(), Error> {
    let seed = env::args().nth(1).map_or(1, |seed| seed.parse().expect("a seed is a number"));
    let map = MapReader::new().layer("Terrain").floor("1").goal_mark("4").read(LEVEL)?;

    // Every road is as long, so each is as hard to hold. It keeps off the edge, and leaves room
    // for towers of 2x2 cells between its bends.
    let roads = Query::on(map.board())
        .starts([Area::Left])
        .goals(map.goals().iter().copied())
        .rule(Rule::NoTouchingCorners)
        .steps(51)
        .turns(8..=16)
        .margin(1)
        .gap(2);
    match roads.varied_walk(seed)? {
        Answer::Found(road) => {
            print!("{road}\n{}", Picture::of_walk(&roads, &road)?.to_text(80, 24));
            fs::write(
                SAVED,
                TiledLevel::new(LEVEL, Some("Terrain"))?.with_walks(&roads, &[road])?,
            )?;
            println!("saved {SAVED}, where the road is in the layer \"exactwalk\"");
        }
        Answer::Impossible(why) => println!("no road: {why}"),
    }
    Ok(())
}
