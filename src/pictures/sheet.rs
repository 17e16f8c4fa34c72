//! Puzzles and their solutions, to print in black and white.

use std::collections::HashSet;

use super::{
    palette::{Colour, PAPER},
    shapes::{Drawing, Point, Shape},
    svg,
};
use crate::{
    grid::{Cell, Clue, Move, Rect},
    puzzles::{Kind, Puzzle},
};

/// The side of a cell in pixels. At 300 dots an inch, that is 8 mm.
const CELL: f32 = 96.0;
const BLACK: Colour = Colour([0; 3]);
const GREY: Colour = Colour([190; 3]);
const PALE: Colour = Colour([226; 3]);
/// These are in cells.
const MARGIN: f32 = 0.5;
const THIN_LINE: f32 = 1.0 / 48.0;
const FIRM_LINE: f32 = 1.0 / 12.0;
const DISC: f32 = 0.76;
const PATH: f32 = 0.3;

/// Some puzzles or their solutions, side by side and then row by row, with no title or legend.
///
/// ```
/// # use exactwalk::{Board, pictures::Sheet, puzzles::{Kind, Maker}};
/// let puzzles = [Maker::new(Kind::Numbrix, &Board::open(5, 5)?).make(1)?.found().unwrap()];
/// assert_eq!(Sheet::of_solutions(&puzzles).to_svg().matches("<text").count(), 25);
/// # Ok::<(), exactwalk::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Sheet<'a> {
    puzzles: &'a [Puzzle],
    is_solved: bool,
}

impl<'a> Sheet<'a> {
    /// The puzzles as they are set.
    pub fn of_puzzles(puzzles: &'a [Puzzle]) -> Self {
        Sheet { puzzles, is_solved: false }
    }

    /// The puzzles with all their numbers, or a Zip with its path.
    pub fn of_solutions(puzzles: &'a [Puzzle]) -> Self {
        Sheet { puzzles, is_solved: true }
    }

    /// An SVG document.
    pub fn to_svg(&self) -> String {
        svg::document(&self.drawing(CELL))
    }

    /// A PNG file, with 96 pixels to a cell, or fewer if it would have more than 2^25 in all.
    ///
    /// # Errors
    /// A cell must still get 24 pixels.
    #[cfg(feature = "images")]
    pub fn to_png(&self) -> crate::limits::Result<Vec<u8>> {
        let ([across, down], slot) = self.layout();
        let cells = across as f32 * slot.x * down as f32 * slot.y;
        let cell = ((1 << 25) as f32 / cells).sqrt().floor().min(CELL);
        if cell < CELL / 4.0 {
            let why =
                "so many puzzles would be too small to read in one PNG; draw fewer, or an SVG";
            return Err(crate::limits::Fault::OutOfRange.error(why));
        }
        Ok(super::png::file(&self.drawing(cell))?)
    }

    /// How many puzzles stand across and down, which is about an upright page, and the cells that each has.
    fn layout(&self) -> ([usize; 2], Point) {
        let longest = |side: fn(Rect) -> u64| {
            self.puzzles.iter().map(frame).map(side).max().unwrap_or(0) as f32 + 2.0 * MARGIN
        };
        let (slot, count) =
            (Point { x: longest(Rect::cols), y: longest(Rect::rows) }, self.puzzles.len().max(1));
        let across = ((count as f32 * slot.y / slot.x).sqrt() as usize).clamp(1, count);
        ([across, count.div_ceil(across)], slot)
    }

    fn drawing(&self, cell: f32) -> Drawing {
        let (([across, down], slot), mut shapes) = (self.layout(), Vec::new());
        for (nth, puzzle) in self.puzzles.iter().enumerate() {
            let corner =
                Point { x: (nth % across) as f32 * slot.x, y: (nth / across) as f32 * slot.y };
            let corner = corner.moved(MARGIN, MARGIN) * cell;
            let mut compositor =
                Compositor { puzzle, frame: frame(puzzle), corner, cell, shapes: &mut shapes };
            compositor.shade(self.is_solved);
            compositor.rule();
            compositor.write(self.is_solved);
        }
        let [width, height] =
            [across as f32 * slot.x, down as f32 * slot.y].map(|it| (it * cell) as u32);
        let title = if self.is_solved { "Solutions" } else { "Puzzles" }.to_owned();
        Drawing { width, height, title, shapes }
    }
}

/// The least rectangle that holds the open cells.
fn frame(puzzle: &Puzzle) -> Rect {
    let places = puzzle.places();
    places.iter().map(|place| place.cell()).fold(Rect::of(places[0].cell()), Rect::including)
}

/// Draws one puzzle.
struct Compositor<'a> {
    puzzle: &'a Puzzle,
    frame: Rect,
    corner: Point,
    cell: f32,
    shapes: &'a mut Vec<Shape>,
}

impl Compositor<'_> {
    fn middle(&self, cell: Cell) -> Point {
        let jump = self.frame.first.jump_to(cell);
        self.corner + Point { x: jump.cols() as f32 + 0.5, y: jump.rows() as f32 + 0.5 } * self.cell
    }

    /// Holes are black, while the walls round an irregular board are left as paper. Among all the
    /// numbers of a solution, the clues stand on a tint.
    fn shade(&mut self, is_solved: bool) {
        let (Compositor { puzzle, frame, .. }, mut outside) = (&*self, HashSet::new());
        let around = frame.widened(1);
        let mut wave = vec![around.first];
        while let Some(cell) = wave.pop() {
            if around.contains(cell) && !puzzle.board().is_open(cell) && outside.insert(cell) {
                wave.extend(Move::ALL.map(|way| cell.jump(way.into())));
            }
        }
        let tints = is_solved && puzzle.kind() != Kind::Zip;
        let colour = |cell: Cell| match puzzle.board().is_open(cell) {
            true if tints && puzzle.clues().iter().any(|clue| clue.cell() == cell) => PALE,
            false if !outside.contains(&cell) => BLACK,
            _ => PAPER,
        };
        let (corner, tile) = (self.corner, Point { x: self.cell, y: self.cell });
        let (cols, colours) = (frame.cols() as usize, frame.cells().map(colour).collect());
        self.shapes.push(Shape::Mosaic { corner, tile, cols, colours });
    }

    fn rule(&mut self) {
        let (board, mut thin, mut firm) = (self.puzzle.board(), Vec::new(), Vec::new());
        for cell in self.frame.cells().filter(|&cell| board.is_open(cell)) {
            for way in Move::ALL {
                let half = (self.middle(cell.jump(way.into())) - self.middle(cell)) * 0.5;
                let side =
                    [half.turned(), half.turned() * -1.0].map(|it| self.middle(cell) + half + it);
                if !board.is_open(cell.jump(way.into())) || board.has_thin_wall(cell, way.into()) {
                    firm.push(side);
                } else if matches!(way, Move::Down | Move::Right) {
                    thin.push(side);
                }
            }
        }
        for (ends, width) in [(thin, THIN_LINE), (firm, FIRM_LINE)] {
            self.shapes.push(Shape::Segments { ends, width: width * self.cell, colour: BLACK });
        }
    }

    fn write(&mut self, is_solved: bool) {
        let (places, clues) = (self.puzzle.places(), self.puzzle.clues());
        let is_zip = self.puzzle.kind() == Kind::Zip;
        let greatest = if is_zip { clues.len() } else { places.len() };
        let height =
            [0.42, 0.42, 0.33][greatest.ilog10() as usize] * if is_zip { 0.8 } else { 1.0 };
        if is_zip && is_solved {
            self.line(&places, PATH, GREY);
        }
        for &number in if is_solved && !is_zip { &places } else { clues } {
            if is_zip {
                self.line(&[number; 2], DISC, BLACK);
            }
            self.shapes.push(Shape::Number {
                middle: self.middle(number.cell()),
                number: number.number(),
                height: height * self.cell,
                is_bold: clues.contains(&number),
                colour: if is_zip { PAPER } else { BLACK },
            });
        }
    }

    fn line(&mut self, through: &[Clue], width: f32, colour: Colour) {
        let points = through.iter().map(|place| self.middle(place.cell())).collect();
        self.shapes.push(Shape::Line { points, width: width * self.cell, colour });
    }
}
