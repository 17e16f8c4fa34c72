//! Lays the creeps' road across a level from the Tiled editor, another way for each seed:
//! `cargo run --example tower_defence [SEED]`.

use std::env;

use exactwalk::{Answer, Area, Error, Query, Rule, formats::MapReader, pictures::Picture};

/// In its layer "Terrain", tile 1 is grass, 2 is water, 3 is rock and 4 is the castle.
const LEVEL: &[u8] = include_bytes!("data/meadow.tmx");

fn main() -> Result<(), Error> {
    let seed = env::args().nth(1).map_or(1, |seed| seed.parse().expect("a seed is a number"));
    let level = MapReader::new().layer("Terrain").floor("1").goal_mark("4").read(LEVEL)?;

    // Every road is as long, so each is as hard to hold. It never touches itself, which leaves
    // room for towers between its bends.
    let roads = Query::on(level.board())
        .starts([Area::Left])
        .goals(level.goals().iter().copied())
        .rule(Rule::NoTouchingCorners)
        .steps(51)
        .turns(8..=16);
    match roads.varied_walk(seed)? {
        Answer::Found(road) => {
            print!("{road}\n{}", Picture::of_walk(&roads, &road)?.to_text(80, 24))
        }
        Answer::Impossible(why) => println!("no road: {why}"),
    }
    Ok(())
}
