//! Halves a GeoTIFF, and exports the border for a GIS program:
//! `cargo run --example halve_geotiff [FILE] > halves.geojson`.

use std::{env, fs::File, io};

use exactwalk::{
    Error,
    formats::{Export, WeightsReader},
    splits::SplitQuery,
};

/// The people in each square kilometre of a made-up island. The sea has no data.
const ISLAND: &[u8] = include_bytes!("data/island.tif");

fn main() -> Result<(), Error> {
    let reader = WeightsReader::new().decimals(0);
    let raster = match env::args_os().nth(1) {
        Some(path) => reader.path(&path).read(File::open(path)?)?,
        None => reader.read(ISLAND)?,
    };
    raster.messages().iter().for_each(|note| eprintln!("{note}"));

    let closest = SplitQuery::new(raster.weights()).closest()?;
    let split = closest.split();
    eprintln!("north-east {}, south-west {}", split.north_east(), split.south_west());
    raster.export(split, Export::GeoJson, io::stdout())
}
