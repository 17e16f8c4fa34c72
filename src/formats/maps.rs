//! Reading a map, with its start and goal marks.

use std::{io::Read, str::FromStr};

use super::{
    esri,
    glyphs::without_selectors,
    json,
    lines::read_text,
    map_text, npy,
    options::{Options, Separator},
    remarks::Notes,
    sink::Shape,
    source::{Form, Source},
    tiles::Tiles,
};
use crate::{
    grid::{Board, Cell},
    limits::{Error, Fault, Message, Result, Setting, hinted},
};

/// Reads a map from text art, a table, a Moving AI `.map`, JSON rows, a `.npy` array or an image.
///
/// ```
/// # use exactwalk::formats::MapReader;
/// let map = MapReader::new().walls("7,12").read("3,7,3\n3,3,12".as_bytes())?;
/// assert!(map.board().is_open((1, 1)) && !map.board().is_open((1, 2)));
/// # Ok::<(), exactwalk::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct MapReader {
    options: Options,
    walls: Option<String>,
    ignores_marks: bool,
}

impl MapReader {
    /// A reader that knows the usual tiles, and works out the layout from the file.
    ///
    /// `.`, space and `0` are open; `#`, `*`, `@` and `1` are walls; `S` and `A` mark the start;
    /// `G`, `B` and `E` mark goals.
    pub fn new() -> MapReader {
        MapReader::default()
    }

    /// Names the walls and opens all else: characters, or for a table a comma-separated list of
    /// values. A wall wins over a mark.
    pub fn walls(mut self, walls: &str) -> MapReader {
        self.walls = Some(walls.to_owned());
        self
    }

    /// Makes the mark letters plain ground.
    pub fn no_marks(mut self) -> MapReader {
        self.ignores_marks = true;
        self
    }

    /// Skips the first `lines` of a text, or rows of JSON, and takes all the rest for data.
    pub fn skip_rows(mut self, lines: usize) -> MapReader {
        self.options.skip_rows = Some(lines);
        self
    }

    /// Skips the first `columns` of each row, and takes all the rest for data.
    pub fn skip_cols(mut self, columns: usize) -> MapReader {
        self.options.skip_cols = Some(columns);
        self
    }

    /// Says what stands between the cells.
    pub fn separator(mut self, separator: Separator) -> MapReader {
        self.options.separator = Some(separator);
        self
    }

    /// Reads `input` to its end, in linear time and memory. It need not be buffered.
    ///
    /// # Errors
    /// The file must read in just one way, as a rectangle of 1 to 2^28 known tiles. The error gives
    /// the place and the fix.
    pub fn read(&self, input: impl Read) -> Result<MapFile> {
        let options = self.options.checked()?;
        let Source { form, stream } = Source::open(input, options)?;
        let (written, text);
        let walls = self.walls.as_deref().map(without_selectors);
        let mut tiles = Tiles::new(walls.as_deref(), self.ignores_marks);
        let mut notes = Notes::default();
        let shape = match form {
            #[cfg(feature = "images")]
            Form::Image => read_image(stream, &mut tiles),
            Form::Npy => npy::read(stream, &mut tiles, &mut notes),
            Form::Json => json::read(stream, options, &mut tiles),
            Form::Esri => esri::read(stream, &mut tiles, &mut notes),
            Form::Text => {
                written = read_text(stream)?;
                text = without_selectors(&written);
                map_text::read(&text, options, &mut tiles, &mut notes)
            }
        }?;
        MapFile::new(shape, &tiles, notes)
    }
}

#[cfg(feature = "images")]
fn read_image(stream: impl Read, tiles: &mut Tiles<'_>) -> Result<Shape> {
    use super::tiles::Tile;
    if tiles.walls.is_some() {
        return Err(Fault::Malformed
            .error("--walls does not apply to an image, whose dark pixels are its walls"));
    }
    super::images::read(stream, |pixel| {
        tiles.push(if pixel.is_dark() { Tile::Wall } else { Tile::Open });
        Ok(())
    })
}

/// The board that a file holds, and the marks on it.
///
/// ```
/// # use exactwalk::{Cell, formats::MapFile};
/// let map: MapFile = "S.#\n..G".parse()?;
/// assert_eq!(map.start()?, Some(Cell::new(0, 0)));
/// assert_eq!(map.goals(), [Cell::new(1, 2)]);
/// # Ok::<(), exactwalk::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct MapFile {
    board: Board,
    starts: Vec<Cell>,
    goals: Vec<Cell>,
    notes: Notes,
}

impl MapFile {
    fn new(Shape { rows, cols }: Shape, tiles: &Tiles<'_>, mut notes: Notes) -> Result<MapFile> {
        let board = Board::from_fn(rows, cols, |row, col| tiles.is_open[row * cols + col])?;
        let cell = |index: &usize| Cell::new((index / cols) as i64, (index % cols) as i64);
        tiles.add_notes(&mut notes);
        Ok(MapFile {
            board,
            starts: tiles.starts.iter().map(cell).collect(),
            goals: tiles.goals.iter().map(cell).collect(),
            notes,
        })
    }

    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The board, without a copy.
    pub fn into_board(self) -> Board {
        self.board
    }

    /// The cell with the start mark, if there is one.
    ///
    /// # Errors
    /// There must not be two.
    pub fn start(&self) -> Result<Option<Cell>> {
        match self.starts[..] {
            [first, second, ..] => Err(Fault::Ambiguous.error(hinted!(
                "the map has start marks at both {first} and {second}; choose a start with {}",
                Setting::From
            ))),
            _ => Ok(self.starts.first().copied()),
        }
    }

    /// The cells with goal marks, row by row.
    pub fn goals(&self) -> &[Cell] {
        &self.goals
    }

    /// What was skipped or assumed, a sentence each, for the user to see.
    pub fn notes(&self) -> &[String] {
        &self.notes.texts
    }

    /// The same notes, with their hints kept apart.
    pub fn messages(&self) -> &[Message] {
        &self.notes.messages
    }
}

/// Reads a map as [`MapReader::new`] does.
impl FromStr for MapFile {
    type Err = Error;

    fn from_str(text: &str) -> Result<MapFile> {
        MapReader::new().read(text.as_bytes())
    }
}
