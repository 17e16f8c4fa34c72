//! Input files, and the flags that say how to read them.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

use clap::{ArgGroup, Args};
use encoding_rs_io::DecodeReaderBytesBuilder;
use exactwalk::formats::{MapFile, MapReader, Separator, WeightsFile, WeightsReader};

use crate::cli::exit::{InFile, Outcome, note};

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

#[derive(Args)]
#[command(next_help_heading = "Reading the file")]
struct TableArgs {
    /// Skip the first N lines; 0 says that all are data
    #[arg(long, value_name = "N")]
    skip_rows: Option<usize>,

    /// Skip the first N columns; 0 says that all are data
    #[arg(long, value_name = "N")]
    skip_cols: Option<usize>,

    /// What stands between cells: a character, "space", "tab" or "none"
    #[arg(long, value_name = "CHAR")]
    separator: Option<Separator>,

    /// Values or words that stand for no data, such as -1 or NA,- or '' for an empty field: a weight of 0, or a wall
    #[arg(long, value_name = "V", allow_hyphen_values = true)]
    nodata: Vec<String>,

    /// The tile layer to read from a Tiled map
    #[arg(long, value_name = "NAME")]
    layer: Option<String>,
}

#[derive(Args)]
#[command(next_help_heading = "Reading the file")]
#[command(group = ArgGroup::new("layout")
    .args(["skip_rows", "skip_cols", "separator", "nodata", "layer"])
    .multiple(true)
    .requires("map"))]
pub struct MapArgs {
    /// The tiles that are walls: characters, or for a table or an image values and ranges such as 7,10-20. All else is open
    #[arg(long, value_name = "TILES", requires = "map", allow_hyphen_values = true)]
    walls: Option<String>,

    /// The tiles that are open, named as for --walls. All else but the marks is wall
    #[arg(
        long,
        value_name = "TILES",
        requires = "map",
        allow_hyphen_values = true,
        conflicts_with = "walls"
    )]
    floor: Option<String>,

    /// The tiles that mark the start, in place of S and A
    #[arg(long, value_name = "TILES", requires = "map", allow_hyphen_values = true)]
    start_mark: Option<String>,

    /// The tiles that mark goals, in place of G, B and E
    #[arg(long, value_name = "TILES", requires = "map", allow_hyphen_values = true)]
    goal_mark: Option<String>,

    /// Read the start and goal letters as plain ground
    #[arg(long, requires = "map", conflicts_with_all = ["start_mark", "goal_mark"])]
    no_marks: bool,

    #[command(flatten)]
    table: TableArgs,
}

impl MapArgs {
    /// Reads the map with these flags added to `reader`, and shows its notes.
    pub fn read(&self, reader: MapReader, path: &Path) -> Outcome<MapFile> {
        let reader = if self.no_marks { reader.no_marks() } else { reader };
        let reader = self.walls.as_deref().into_iter().fold(reader, MapReader::walls);
        let reader = self.floor.as_deref().into_iter().fold(reader, MapReader::floor);
        let reader = self.start_mark.as_deref().into_iter().fold(reader, MapReader::start_mark);
        let reader = self.goal_mark.as_deref().into_iter().fold(reader, MapReader::goal_mark);
        let reader = self.table.nodata.iter().map(String::as_str).fold(reader, MapReader::nodata);
        let reader = self.table.layer.as_deref().into_iter().fold(reader, MapReader::layer);
        let reader = self.table.skip_rows.into_iter().fold(reader, MapReader::skip_rows);
        let reader = self.table.skip_cols.into_iter().fold(reader, MapReader::skip_cols);
        let reader = self.table.separator.into_iter().fold(reader, MapReader::separator);
        let map = reader.read(open(path)?).in_file(path)?;
        map.messages().iter().for_each(note);
        Ok(map)
    }
}

#[derive(Args)]
#[command(next_help_heading = "Reading the file")]
pub struct WeightsArgs {
    /// Round the weights to N places, halves to even. Without it they must be whole
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=100))]
    decimals: Option<u32>,

    #[command(flatten)]
    table: TableArgs,
}

impl WeightsArgs {
    /// Reads the weights, and shows their notes.
    pub fn read(&self, path: &Path) -> Outcome<WeightsFile> {
        let reader = self.decimals.into_iter().fold(WeightsReader::new(), WeightsReader::decimals);
        let reader =
            self.table.nodata.iter().map(String::as_str).fold(reader, WeightsReader::nodata);
        let reader = self.table.layer.as_deref().into_iter().fold(reader, WeightsReader::layer);
        let reader = self.table.skip_rows.into_iter().fold(reader, WeightsReader::skip_rows);
        let reader = self.table.skip_cols.into_iter().fold(reader, WeightsReader::skip_cols);
        let reader = self.table.separator.into_iter().fold(reader, WeightsReader::separator);
        let file = reader.read(open(path)?).in_file(path)?;
        file.messages().iter().for_each(note);
        Ok(file)
    }

    /// The decimal places that the weights are scaled by.
    pub fn places(&self) -> u32 {
        self.decimals.unwrap_or(0)
    }
}
