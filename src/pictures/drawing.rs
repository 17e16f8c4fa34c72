//! Lays a scene out as shapes.

use std::collections::BTreeMap;

use super::{
    lattice::Lattice,
    palette::{self, Colour},
    scene::{Backdrop, Line, Scene, Shading},
    shapes::{Drawing, Point, Shape, TextSize},
    tiling::{Tile, Tiling, wrapped},
};
use crate::grid::Cell;

const MOST_TILES: usize = 1024;
/// Along a side. Each hexagon is a shape of its own, where squares are drawn in runs.
const MOST_HEXAGONS: usize = 160;
const WIDEST_TILE: usize = 64;
const NARROWEST_PAGE: f32 = 480.0;
pub(super) const MARGIN: f32 = 24.0;
const LINE_HEIGHT: f32 = 26.0;
/// These three keep an SVG under 5 MB. A longer walk is painted onto its tiles.
const MOST_STROKES: usize = 60_000;
const MOST_COLOUR_RUNS: usize = 300_000;
const MOST_MARKS: usize = 2000;

pub(super) fn draw(scene: &Scene) -> Drawing {
    let mut most_tiles = if scene.lattice == Lattice::Square { MOST_TILES } else { MOST_HEXAGONS };
    loop {
        let tiling = Tiling::new(scene, most_tiles, most_tiles);
        let (len, mut colours) = (
            tiling.line_len(),
            tiling.tiles.iter().map(|&tile| palette::of_tile(tile)).collect::<Vec<_>>(),
        );
        if len > MOST_STROKES {
            let mut done = 0;
            tiling.follow_line(|hop| {
                colours[tiling.index(hop.from)] = palette::progress(done as f32 / len as f32);
                done += 1;
            });
        }
        if colours.chunk_by(Colour::eq).count() <= MOST_COLOUR_RUNS {
            return Page::new(&tiling).filled(colours, len <= MOST_STROKES);
        }
        most_tiles /= 2;
    }
}

pub(super) struct Page<'s> {
    pub(super) tiling: &'s Tiling<'s>,
    /// From the middle of a tile to the next.
    pub(super) side: f32,
    pub(super) width: f32,
    /// The tiles' figures, if there is room for them.
    pub(super) figures: Option<Vec<String>>,
    /// The width and height of all the tiles.
    extent: Point,
    /// The north-west corner of the tiles.
    corner: Point,
    shapes: Vec<Shape>,
}

impl<'s> Page<'s> {
    fn new(tiling: &'s Tiling<'s>) -> Self {
        let figures = tiling.figures();
        let widest = (figures.iter().flatten())
            .map(|figure| TextSize::Small.width_of(figure) as usize)
            .fold(0, usize::max);
        let extent = tiling.lattice.extent(tiling.rows, tiling.cols);
        let side = (1100.0 / extent.x.max(extent.y)) as usize;
        let side = side.clamp(1, WIDEST_TILE.max(widest + 12));
        let figures = figures.filter(|_| side >= (widest + 6).max(20));
        let (side, extent) = (side as f32, extent * side as f32);
        let width = extent.x.ceil().max(NARROWEST_PAGE) + 2.0 * MARGIN;
        Page { tiling, side, width, figures, extent, corner: Point::default(), shapes: Vec::new() }
    }

    fn filled(mut self, colours: Vec<Colour>, with_line: bool) -> Drawing {
        let (tiling, scene) = (self.tiling, self.tiling.scene);
        let top = self.paragraph(
            |columns| wrapped(&scene.title, columns),
            MARGIN / 2.0,
            TextSize::Large,
            palette::INK,
        ) + MARGIN / 2.0;
        self.corner = Point { x: ((self.width - self.extent.x) / 2.0).round(), y: top };
        match tiling.lattice {
            Lattice::Square => self.squares(colours),
            Lattice::Hex(_) => self.hexagons(colours),
        }
        let has_thin_walls = self.thin_walls();
        self.figures();
        self.signs();
        let mut hops = Vec::new();
        if with_line {
            tiling.follow_line(|hop| hops.push(hop));
        }
        match scene.line {
            Some(Line::Border(_)) => self.border(&hops),
            _ => self.walk(&hops),
        }
        scene.trace().iter().flat_map(|trace| &trace.stays).for_each(|&cell| self.stay(cell));
        scene.marks[scene.marks.len().saturating_sub(MOST_MARKS)..]
            .iter()
            .for_each(|mark| self.mark(mark));
        let bottom = self.scale(top + self.extent.y.ceil() + MARGIN / 2.0);
        let bottom = self.paragraph(
            |columns| tiling.key(&[], has_thin_walls, columns),
            bottom,
            TextSize::Small,
            palette::FAINT_INK,
        );
        Drawing {
            width: self.width as u32,
            height: (bottom + MARGIN / 2.0) as u32,
            title: scene.title.clone(),
            shapes: self.shapes,
        }
    }

    /// The pixel of a point given in tiles from the middle of tile 0,0.
    pub(super) fn pixel(&self, point: Point) -> Point {
        self.corner + (point + self.tiling.lattice.tile_size() * 0.5) * self.side
    }

    pub(super) fn middle(&self, tile: Cell) -> Point {
        self.pixel(self.tiling.lattice.middle(tile))
    }

    pub(super) fn line(&mut self, points: impl Into<Vec<Point>>, width: f32, colour: Colour) {
        self.shapes.push(Shape::Line { points: points.into(), width, colour });
    }

    pub(super) fn centred(&mut self, text: &str, middle: Point, colour: Colour) {
        let size = TextSize::Small;
        self.shapes.push(Shape::Text {
            start: middle.moved(-size.width_of(text) / 2.0, 0.0),
            text: text.to_owned(),
            size,
            colour,
        });
    }

    /// Writes the `lines` for the page's width from `top` down, and returns where it ends.
    fn paragraph(
        &mut self,
        lines: impl Fn(usize) -> Vec<String>,
        mut top: f32,
        size: TextSize,
        colour: Colour,
    ) -> f32 {
        for line in lines(((self.width - 2.0 * MARGIN) / size.advance()) as usize) {
            self.shapes.push(Shape::Text {
                start: Point { x: MARGIN, y: top + LINE_HEIGHT / 2.0 },
                text: line,
                size,
                colour,
            });
            top += LINE_HEIGHT;
        }
        top
    }

    fn is_ruled(&self) -> bool {
        self.side >= 10.0 && self.tiling.is_whole_cells()
    }

    fn squares(&mut self, colours: Vec<Colour>) {
        let (rows, cols, is_ruled) = (self.tiling.rows, self.tiling.cols, self.is_ruled());
        let tile = Point { x: self.side, y: self.side };
        self.shapes.push(Shape::Mosaic { corner: self.corner, tile, cols, colours });
        let (first, width, height) =
            (self.corner.moved(0.5, 0.5), self.side * cols as f32, self.side * rows as f32);
        for row in (0..=rows).filter(|row| is_ruled || row % rows == 0) {
            self.line(
                [0.0, width].map(|x| first.moved(x, row as f32 * self.side)),
                1.0,
                palette::GRID,
            );
        }
        for col in (0..=cols).filter(|col| is_ruled || col % cols == 0) {
            self.line(
                [0.0, height].map(|y| first.moved(col as f32 * self.side, y)),
                1.0,
                palette::GRID,
            );
        }
    }

    fn hexagons(&mut self, colours: Vec<Colour>) {
        let corners = self.tiling.lattice.hexagon().map(|corner| corner * self.side);
        let mut by_colour: BTreeMap<Colour, Vec<Point>> = BTreeMap::new();
        for (tile, colour) in self.tiling.places().zip(colours) {
            by_colour.entry(colour).or_default().push(self.middle(tile));
        }
        for (fill, middles) in by_colour {
            let edge = if self.is_ruled() { palette::GRID } else { fill };
            self.shapes.push(Shape::Hexagons { corners, middles, fill, edge });
        }
    }

    /// Draws the thin walls if there is room, and says whether it did.
    fn thin_walls(&mut self) -> bool {
        let walls = if self.side >= 5.0 { self.tiling.thin_walls() } else { Vec::new() };
        if walls.is_empty() {
            return false;
        }
        let pixel = |corner| self.middle(corner).moved(-self.side / 2.0, -self.side / 2.0);
        let ends = walls.iter().map(|&(from, step)| [from, from.step(step)].map(pixel)).collect();
        let width = (self.side / 12.0).clamp(1.0, 4.0).round();
        self.shapes.push(Shape::Segments { ends, width, colour: palette::INK });
        true
    }

    fn figures(&mut self) {
        let tiles = self.tiling.places().zip(&self.tiling.tiles);
        for ((tile, &kind), figure) in tiles.zip(self.figures.clone().unwrap_or_default()) {
            if !figure.is_empty() {
                self.centred(&figure, self.middle(tile), palette::of_tile(kind).contrasting());
            }
        }
    }

    /// Dots and letters tell landings, starts and goals from walls where colour cannot.
    fn signs(&mut self) {
        for (tile, &kind) in self.tiling.places().zip(&self.tiling.tiles) {
            match kind {
                Tile::Landing if self.side >= 8.0 => {
                    self.line([self.middle(tile); 2], self.side * 0.3, palette::PAPER)
                }
                Tile::Role(role) if self.side >= 18.0 => {
                    self.centred(role.letters(), self.middle(tile), palette::FAINT_INK)
                }
                _ => {}
            }
        }
    }

    /// Shows the scale of colours at `top`, if there is one, and returns where it ends.
    fn scale(&mut self, top: f32) -> f32 {
        const STEPS: usize = 40;
        let (low, high, colour): (&str, &str, fn(f32) -> Colour) = match self.tiling.scene {
            Scene { backdrop: Backdrop::Weights { .. }, .. } => {
                ("light", "heavy", |level| palette::of_tile(Tile::Weight(level)))
            }
            Scene { backdrop: Backdrop::Board { shading: Shading::Counts(_), .. }, .. } => {
                ("few", "many", |level| palette::of_tile(Tile::Count(level)))
            }
            Scene { line: Some(_), .. } => ("early", "late", palette::progress),
            _ => return top,
        };
        let corner = Point { x: MARGIN + TextSize::Small.width_of(low) + 8.0, y: top + 8.0 };
        let colours = (0..STEPS).map(|step| colour(step as f32 / (STEPS - 1) as f32)).collect();
        self.shapes.push(Shape::Mosaic {
            corner,
            tile: Point { x: 4.0, y: 10.0 },
            cols: STEPS,
            colours,
        });
        for (text, x) in [(low, MARGIN), (high, corner.x + 4.0 * STEPS as f32 + 8.0)] {
            let start = Point { x, y: top + LINE_HEIGHT / 2.0 };
            self.shapes.push(Shape::Text {
                start,
                text: text.to_owned(),
                size: TextSize::Small,
                colour: palette::FAINT_INK,
            });
        }
        top + LINE_HEIGHT
    }
}
