//! Reading a map, with its start and goal marks.

use std::{io::Read, str::FromStr};

use super::{
    art, drawing,
    glyphs::without_selectors,
    intake::Intake,
    layout::MapLayout,
    legend::Legend,
    lines::read_text,
    options::{Settings, shared_settings},
    remarks::Notes,
    sink::Shape,
    source::{self, Form},
    table,
    terrain::Terrain,
    tiles::Tiles,
};
use crate::{
    grid::{Board, Cell, Clue, Moves},
    limits::{Error, Fault, Message, Result, Setting, hinted},
};

/// Reads a map from text art, a drawing with thin walls, a table, a Moving AI `.map`, a Tiled map,
/// JSON rows, a `.npy` array, a raster or an image.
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
    settings: Settings,
    legend: Legend,
}

impl MapReader {
    /// A reader that knows the usual tiles, and works out the layout from the file.
    ///
    /// `.`, space and `0` are open; `#`, `*`, `@` and `1` are walls; `S` and `A` mark the start;
    /// `G`, `B` and `E` mark goals.
    pub fn new() -> MapReader {
        MapReader::default()
    }

    /// Names the walls and opens all else: characters, or for a table or an image a list of values
    /// and ranges, such as `7,10-20`. A wall wins over a mark.
    pub fn walls(mut self, walls: &str) -> MapReader {
        self.legend.walls = Some(walls.to_owned());
        self
    }

    /// Names the open tiles, as [`walls`](Self::walls) names the walls, and walls all else but the
    /// marks. Only one of the two may be given.
    ///
    /// ```
    /// # use exactwalk::{Cell, formats::MapReader};
    /// let map = MapReader::new().floor("1-3").start_mark("9").read("9,2,7".as_bytes())?;
    /// assert!(map.board().is_open((0, 1)) && !map.board().is_open((0, 2)));
    /// assert_eq!(map.start()?, Some(Cell::new(0, 0)));
    /// # Ok::<(), exactwalk::Error>(())
    /// ```
    pub fn floor(mut self, floor: &str) -> MapReader {
        self.legend.floor = Some(floor.to_owned());
        self
    }

    /// Names the tiles that mark the start, in place of `S` and `A`, or Tiled objects by name or
    /// class. The map must have one.
    pub fn start_mark(mut self, tiles: &str) -> MapReader {
        self.legend.start = Some(tiles.to_owned());
        self
    }

    /// Names the tiles that mark goals, in place of `G`, `B` and `E`, in the same way.
    pub fn goal_mark(mut self, tiles: &str) -> MapReader {
        self.legend.goal = Some(tiles.to_owned());
        self
    }

    /// Makes some tiles open ground of a weight, as in `~=3,T=2.5`. Every other open cell weighs 1.
    /// Tiles are named as for [`walls`](Self::walls), and need not occur.
    ///
    /// ```
    /// # use exactwalk::{Move, formats::MapReader};
    /// let map = MapReader::new().tile_costs("~=3").arrows("^v<>").read(".~>".as_bytes())?;
    /// assert_eq!((map.board().weight((0, 1)), map.board().arrow((0, 2))), (3, Some(Move::Right)));
    /// # Ok::<(), exactwalk::Error>(())
    /// ```
    pub fn tile_costs(mut self, costs: &str) -> MapReader {
        self.legend.costs = Some(costs.to_owned());
        self
    }

    /// Names four tiles as open ground that a walk may leave only upward, downward, leftward or
    /// rightward: `^v<>`, or values such as `5,6,7,8`. They need not occur.
    pub fn arrows(mut self, tiles: &str) -> MapReader {
        self.legend.arrows = Some(tiles.to_owned());
        self
    }

    /// Fails unless the tile costs and arrows can be read, and name no tile twice.
    pub(crate) fn with_sound_terrain(self) -> Result<MapReader> {
        Terrain::new(&self.legend).map(|_| self)
    }

    /// Reads numbers from 1 up as a puzzle's clues. `.`, `_`, `-`, `0` and an empty field are open.
    /// The clues say where a walk starts and ends, so a mark is an error.
    ///
    /// ```
    /// # use exactwalk::{Cell, formats::MapReader};
    /// let puzzle = MapReader::new().clues().read("5 . #\n. 1 .".as_bytes())?;
    /// assert_eq!((puzzle.clues()[0].number(), puzzle.clues()[0].cell()), (1, Cell::new(1, 1)));
    /// # Ok::<(), exactwalk::Error>(())
    /// ```
    pub fn clues(mut self) -> MapReader {
        self.legend.reads_clues = true;
        self
    }

    /// Makes the mark letters plain ground.
    pub fn no_marks(mut self) -> MapReader {
        self.legend.ignores_marks = true;
        self
    }

    /// Says which moves the map is walked with, in place of its own. A staggered Tiled map needs this.
    pub fn moves(mut self, moves: Moves) -> MapReader {
        self.legend.moves = Some(moves);
        self
    }

    shared_settings!();

    /// Reads `input` to its end, in linear time and memory. It need not be buffered.
    ///
    /// # Errors
    /// The file must read in just one way, as a rectangle of 1 to 2^28 known tiles. The error gives
    /// the place and the fix.
    pub fn read(&self, input: impl Read) -> Result<MapFile> {
        let tiles = Tiles::new(&self.legend, &self.settings.no_data)?;
        let mut intake = Intake::new(tiles, &self.settings)?;
        let (form, stream) = source::open(input, &self.settings, &mut intake)?;
        let shape = match form {
            Form::Text => read_written(&without_selectors(&read_text(stream)?), &mut intake),
            #[cfg(feature = "images")]
            Form::Image => super::images::read_map(stream, &mut intake),
            #[cfg(feature = "tiled")]
            Form::Tiled => super::tiled::read_map(&read_text(stream)?, &mut intake),
            _ => form.read(stream, &mut intake),
        }?;
        MapFile::new(shape, intake)
    }
}

fn read_written(text: &str, intake: &mut Intake<Tiles>) -> Result<Shape> {
    let (tiles, notes) = (&mut intake.sink, &mut intake.notes);
    match MapLayout::of(text, intake.options, tiles, notes)? {
        MapLayout::MovingAi(map) => map.read(tiles, notes),
        MapLayout::Drawing(page) => drawing::read(page, tiles, notes),
        MapLayout::Table(empties) => table::read(text.as_bytes(), empties, intake),
        MapLayout::Art(layout) => art::read(&layout, tiles, notes),
    }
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
    clues: Vec<Clue>,
    moves: Option<Moves>,
    notes: Notes,
}

impl MapFile {
    fn new(shape @ Shape { rows, cols }: Shape, intake: Intake<Tiles>) -> Result<MapFile> {
        let Intake { sink: mut tiles, mut notes, sidecars, placement, .. } = intake;
        tiles.ensure_marks_found()?;
        let mirror = sidecars.place(placement, shape).turn_north_up(shape);
        mirror.apply(&mut tiles.is_open, shape);
        let cell = |index: &usize| mirror.cell(*index, shape);
        let mut board = Board::from_fn(rows, cols, |row, col| tiles.is_open[row * cols + col])?;
        board = board.with_north_west(tiles.north_west)?;
        if !tiles.thin_walls.is_empty() {
            let walls = tiles.thin_walls.iter().filter(|it| it.iter().all(|&at| tiles.is_open[at]));
            board = board.with_thin_walls(walls.map(|[one, other]| (cell(one), cell(other))))?;
        }
        // Weights are laid row by row, once the map is north up.
        tiles.features.sort_by_key(|&(index, _)| cell(&(index as usize)));
        let features = tiles.features.iter();
        let features = features
            .map(|&(index, place)| (cell(&(index as usize)), tiles.featured[usize::from(place)].1));
        board = tiles.terrain.lay(board, [rows, cols], features)?;
        let mut clues: Vec<_> =
            tiles.clues.iter().map(|(index, number)| Clue::new(cell(index), *number)).collect();
        clues.sort_by_key(|clue| clue.number());
        tiles.add_notes(shape, &mut notes);
        let [starts, goals] = [tiles.starts, tiles.goals].map(|marks| {
            let mut cells: Vec<_> = marks.iter().map(cell).collect();
            cells.sort_by_key(|cell| (cell.row(), cell.col()));
            cells.dedup();
            cells
        });
        Ok(MapFile { board, starts, goals, clues, moves: tiles.moves, notes })
    }

    /// A board that has no marks.
    pub(super) fn unmarked(board: Board, notes: Notes) -> MapFile {
        let (starts, goals, clues, moves) = Default::default();
        MapFile { board, starts, goals, clues, moves, notes }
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

    /// The cells with start marks, row by row.
    pub fn starts(&self) -> &[Cell] {
        &self.starts
    }

    /// The cells with goal marks, row by row.
    pub fn goals(&self) -> &[Cell] {
        &self.goals
    }

    /// The clues in rising order, for [`Query::clues`](crate::Query::clues), if
    /// [`MapReader::clues`] asked for them.
    pub fn clues(&self) -> &[Clue] {
        &self.clues
    }

    /// The moves that the reader was given, or else those of a hexagonal Tiled map.
    pub fn moves(&self) -> Option<Moves> {
        self.moves.clone()
    }

    /// What was skipped or assumed, a sentence each, for the user to see.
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
