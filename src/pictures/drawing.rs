//! Lays a scene out as shapes.

use std::collections::BTreeMap;

use super::{
    lattice::Lattice,
    palette::{self, Colour, Tile},
    scene::{Backdrop, Line, Scene, Shading},
    shapes::{Drawing, Point, Shape, TextSize},
    tiling::{Tiling, key::wrapped},
    zones::Zones,
};
use crate::grid::Cell;

const MOST_TILES: usize = 1024;
/// Along a side. Each hexagon is a shape of its own, where squares are drawn in runs.
const MOST_HEXAGONS: usize = 160;
const WIDEST_TILE: usize = 64;
/// More parts than this get a larger page, to make room for their labels.
const FEW_PARTS: usize = 12;
const NARROWEST_PAGE: f32 = 480.0;
pub(super) const MARGIN: f32 = 24.0;
/// The colours in a scale.
const STEPS: usize = 40;
const LINE_HEIGHT: f32 = 26.0;
/// These three keep an SVG under 5 MB. A longer walk is painted onto its tiles.
const MOST_STROKES: usize = 60_000;
const MOST_COLOUR_RUNS: usize = 300_000;
const MOST_MARKS: usize = 2000;

/// As a `panel` of a sheet, the tiles take so many pixels each way, and have no scale or key.
pub(super) fn draw(scene: &Scene, panel: Option<f32>) -> Drawing {
    let most_tiles = if scene.lattice == Lattice::Square { MOST_TILES } else { MOST_HEXAGONS };
    let mut most_tiles = panel.map_or(most_tiles, |room| most_tiles.min(room as usize / 2));
    loop {
        let tiling = Tiling::new(scene, most_tiles, most_tiles);
        let (len, zones, tiles) =
            (tiling.line_len(), Zones::of(&tiling), tiling.tiles.iter().copied());
        let mut colours: Vec<Colour> = match &zones {
            Some(zones) => {
                tiles.zip(zones.hues()).map(|(tile, hue)| palette::in_hue(tile, hue)).collect()
            }
            None => tiles.map(palette::of_tile).collect(),
        };
        let sides = zones.as_ref().map_or(0, |zones| zones.borders().count());
        if len > MOST_STROKES {
            let mut done = 0;
            tiling.follow_line(|hop| {
                colours[tiling.index(hop.from)] = palette::progress(done as f32 / len as f32);
                done += 1;
            });
        }
        if colours.chunk_by(Colour::eq).count() <= MOST_COLOUR_RUNS && sides <= MOST_STROKES {
            return Page::new(&tiling, panel).filled(colours, zones.as_ref(), len <= MOST_STROKES);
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
    is_panel: bool,
    pub(super) shapes: Vec<Shape>,
}

impl<'s> Page<'s> {
    fn new(tiling: &'s Tiling<'s>, panel: Option<f32>) -> Self {
        let figures = tiling.figures();
        let widest = (figures.iter().flatten())
            .map(|figure| TextSize::Small.width_of(figure) as usize)
            .fold(0, usize::max);
        let extent = tiling.lattice.extent(tiling.rows, tiling.cols);
        let width = match &tiling.scene.backdrop {
            Backdrop::Weights { parts: Some(parts), .. } if parts.sums().len() > FEW_PARTS => {
                1800.0
            }
            _ => 1100.0,
        };
        let side = (panel.unwrap_or(width) / extent.x.max(extent.y)) as usize;
        let side = side.clamp(1, WIDEST_TILE.max(widest + 12));
        let figures = figures.filter(|_| side >= (widest + 6).max(20));
        let (side, extent) = (side as f32, extent * side as f32);
        let width = extent.x.ceil().max(panel.unwrap_or(NARROWEST_PAGE)) + 2.0 * MARGIN;
        let (corner, is_panel) = (Point::default(), panel.is_some());
        Page { tiling, side, width, figures, extent, corner, is_panel, shapes: Vec::new() }
    }

    fn filled(mut self, colours: Vec<Colour>, zones: Option<&Zones>, with_line: bool) -> Drawing {
        let (tiling, scene) = (self.tiling, self.tiling.scene);
        let top = self.paragraph(
            |columns| wrapped(&scene.title, columns),
            MARGIN / 2.0,
            TextSize::Large,
            palette::INK,
        ) + MARGIN / 2.0;
        self.corner = Point { x: ((self.width - self.extent.x) / 2.0).round(), y: top };
        let inks = Vec::from_iter(colours.iter().map(|colour| colour.contrasting()));
        match tiling.lattice {
            Lattice::Square => self.squares(colours),
            Lattice::Hex(_) => self.hexagons(colours),
        }
        let has_thin_walls = self.thin_walls();
        self.figures(inks);
        self.signs();
        self.terrain();
        let mut hops = Vec::new();
        if with_line {
            tiling.follow_line(|hop| hops.push(hop));
        }
        match scene.line {
            Some(Line::Border(_)) => self.border(&hops),
            _ => self.walk(&hops),
        }
        let unlabelled = zones.map_or(Vec::new(), |zones| self.parts(zones));
        scene.trace().iter().flat_map(|trace| &trace.stays).for_each(|&cell| self.stay(cell));
        scene.marks[scene.marks.len().saturating_sub(MOST_MARKS)..]
            .iter()
            .for_each(|mark| self.mark(mark));
        let mut bottom = top + self.extent.y.ceil() + MARGIN / 2.0;
        if !self.is_panel {
            let key = |columns| tiling.key(&unlabelled, has_thin_walls, columns);
            bottom = self.scale(bottom, zones);
            bottom = self.paragraph(key, bottom, TextSize::Small, palette::FAINT_INK);
        }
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

    fn figures(&mut self, inks: Vec<Colour>) {
        let tiles = self.tiling.places().zip(inks);
        for ((tile, ink), figure) in tiles.zip(self.figures.clone().unwrap_or_default()) {
            if !figure.is_empty() {
                self.centred(&figure, self.middle(tile), ink);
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
    fn scale(&mut self, top: f32, zones: Option<&Zones>) -> f32 {
        let (low, high, colour): (&str, &str, fn(f32) -> Colour) = match self.tiling.scene {
            Scene { backdrop: Backdrop::Weights { .. }, .. } => {
                return self.weight_scale(top, zones);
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
        self.caption(low, MARGIN, top);
        self.caption(high, corner.x + 4.0 * STEPS as f32 + 8.0, top);
        top + LINE_HEIGHT
    }

    /// A strip for each hue in use, with weights in figures below it, and the colour of no data.
    fn weight_scale(&mut self, top: f32, zones: Option<&Zones>) -> f32 {
        let (length, hues) =
            (12.0 * STEPS as f32, zones.map_or(1, |it| it.labels.len().min(palette::HUES.len())));
        let colour = |place: usize| {
            let tile = Tile::Weight((place % STEPS) as f32 / (STEPS - 1) as f32);
            zones.map_or(palette::of_tile(tile), |_| palette::in_hue(tile, place / STEPS))
        };
        let (corner, tile) =
            (Point { x: MARGIN, y: top + 4.0 }, Point { x: 12.0, y: (24 / hues) as f32 });
        let colours = (0..STEPS * hues).map(colour).collect();
        self.shapes.push(Shape::Mosaic { corner, tile, cols: STEPS, colours });
        for (level, text) in &self.tiling.ticks {
            let (x, width) = (MARGIN + level * length, TextSize::Small.width_of(text));
            self.line([4.0, 32.0].map(|down| Point { x, y: top + down }), 1.0, palette::INK);
            self.caption(
                text,
                (x - width / 2.0).min(MARGIN + length - width).max(MARGIN),
                top + 30.0,
            );
        }
        let top = top + 30.0 + LINE_HEIGHT;
        self.caption("weight of a cell", MARGIN, top);
        if self.tiling.tiles.contains(&Tile::NoData) {
            let x = MARGIN + length - TextSize::Small.width_of("no data");
            let (corner, tile) = (Point { x: x - 32.0, y: top + 6.0 }, Point { x: 24.0, y: 14.0 });
            self.shapes.push(Shape::Mosaic {
                corner,
                tile,
                cols: 1,
                colours: vec![palette::NO_DATA],
            });
            self.caption("no data", x, top);
        }
        top + LINE_HEIGHT
    }

    fn caption(&mut self, text: &str, x: f32, top: f32) {
        let (start, text) = (Point { x, y: top + LINE_HEIGHT / 2.0 }, text.to_owned());
        self.shapes.push(Shape::Text {
            start,
            text,
            size: TextSize::Small,
            colour: palette::FAINT_INK,
        });
    }
}
