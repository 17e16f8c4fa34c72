//! Input files.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

use clap::Args;
use encoding_rs_io::DecodeReaderBytesBuilder;
use exactwalk::{
    Error,
    formats::{MapFile, MapReader, WeightsFile, WeightsReader},
};

use crate::cli::{
    exit::{InFile, Outcome, note},
    flags::{self, Given},
};

/// The file at `path`, or standard input for `-`.
pub fn open(path: &Path) -> Outcome<Box<dyn Read>> {
    if is_stdin(path) {
        return Ok(Box::new(io::stdin().lock()));
    }
    Ok(Box::new(File::open(path).in_file(path)?))
}

pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// All of standard input, as text.
pub fn stdin_text() -> Outcome<String> {
    let mut text = String::new();
    let mut decoded = DecodeReaderBytesBuilder::new().strip_bom(true).build(io::stdin().lock());
    decoded.read_to_string(&mut text).in_file(Path::new("-"))?;
    Ok(text)
}

/// The map or the weights that were `read` from `path`, whose notes are shown.
pub fn board(path: &Path, read: Result<MapFile, Error>) -> Outcome<MapFile> {
    let map = read.in_file(path)?;
    map.messages().iter().for_each(note);
    Ok(map)
}

/// The flags that say how to read a map.
#[derive(Args)]
pub struct MapArgs {
    #[command(flatten)]
    tiles: Given<flags::Map>,

    #[command(flatten)]
    pub layout: Given<flags::Layout>,
}

impl MapArgs {
    /// A reader with these flags, for the map at `path`.
    pub fn reader(&self, path: &Path) -> Outcome<MapReader> {
        let reader = self.tiles.set_on(MapReader::new().path(path), MapReader::set)?;
        Ok(self.layout.set_on(reader, MapReader::set)?)
    }
}

pub type WeightsArgs = Given<flags::Weights>;

impl WeightsArgs {
    /// Reads the weights, and shows their notes.
    pub fn read(&self, path: &Path) -> Outcome<WeightsFile> {
        let reader = self.set_on(WeightsReader::new(), WeightsReader::set)?;
        let file = reader.path(path).read(open(path)?).in_file(path)?;
        file.messages().iter().for_each(note);
        Ok(file)
    }
}
