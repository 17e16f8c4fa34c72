//! Lays a scene out as shapes.

use super::{
    lanes::{Stroke, strokes},
    palette::{self, Colour},
    scene::{Ground, Line, Mark, Scene, Sign},
    shapes::{Drawing, Point, Shape, TextSize},
    tiling::{Tile, Tiling, wrapped},
};
use crate::grid::Cell;

const MOST_TILES: usize = 1024;
const WIDEST_TILE: usize = 64;
const NARROWEST_PAGE: f32 = 480.0;
const MARGIN: f32 = 24.0;
const LINE_HEIGHT: f32 = 26.0;
/// These three keep an SVG under 5 MB. A longer walk is painted onto its tiles.
const MOST_STROKES: usize = 60_000;
const MOST_COLOUR_RUNS: usize = 300_000;
const MOST_MARKS: usize = 2000;

pub(super) fn draw(scene: &Scene) -> Drawing {
    let mut most_tiles = MOST_TILES;
    loop {
        let tiling = Tiling::new(scene, most_tiles, most_tiles);
        let (len, mut colours) = (
            tiling.line_len(),
            tiling.tiles.iter().map(|&tile| palette::of_tile(tile)).collect::<Vec<_>>(),
        );
        if len > MOST_STROKES {
            let mut done = 0;
            tiling.follow_line(|tile, _| {
                colours[tiling.index(tile)] = palette::progress(done as f32 / len as f32);
                done += 1;
            });
        }
        if colours.chunk_by(Colour::eq).count() <= MOST_COLOUR_RUNS {
            return Page::new(&tiling).filled(colours, len <= MOST_STROKES);
        }
        most_tiles /= 2;
    }
}

struct Page<'s> {
    tiling: &'s Tiling<'s>,
    /// The side of a tile.
    side: f32,
    width: f32,
    /// The north-west corner of the tiles.
    corner: Point,
    shapes: Vec<Shape>,
}

impl<'s> Page<'s> {
    fn new(tiling: &'s Tiling<'s>) -> Self {
        let widest_figure = tiling
            .figures()
            .iter()
            .flatten()
            .map(|figure| TextSize::Small.width_of(figure) as usize)
            .max();
        let side = (1100 / tiling.rows.max(tiling.cols))
            .clamp(1, WIDEST_TILE.max(widest_figure.unwrap_or(0) + 12)) as f32;
        let width = (side * tiling.cols as f32).max(NARROWEST_PAGE) + 2.0 * MARGIN;
        Page { tiling, side, width, corner: Point::default(), shapes: Vec::new() }
    }

    fn filled(mut self, colours: Vec<Colour>, with_line: bool) -> Drawing {
        let (tiling, scene) = (self.tiling, self.tiling.scene);
        let top = self.paragraph(
            |columns| wrapped(&scene.title, columns),
            MARGIN / 2.0,
            TextSize::Large,
            palette::INK,
        ) + MARGIN / 2.0;
        self.corner =
            Point { x: ((self.width - self.side * tiling.cols as f32) / 2.0).round(), y: top };
        self.shapes.push(Shape::Mosaic {
            corner: self.corner,
            tile: Point { x: self.side, y: self.side },
            cols: tiling.cols,
            colours,
        });
        self.grid();
        self.figures();
        self.landings();
        let mut moves = Vec::new();
        if with_line {
            tiling.follow_line(|tile, step| moves.push((tile, step)));
        }
        match scene.line {
            Some(Line::Border(_)) => self.border(&strokes(&moves)),
            _ => self.walk(&strokes(&moves)),
        }
        scene.marks[scene.marks.len().saturating_sub(MOST_MARKS)..]
            .iter()
            .for_each(|&mark| self.mark(mark));
        let bottom = self.scale(top + self.side * tiling.rows as f32 + MARGIN / 2.0);
        let bottom = self.paragraph(
            |columns| tiling.key(&[], columns),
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
    fn pixel(&self, point: Point) -> Point {
        self.corner.moved((point.x + 0.5) * self.side, (point.y + 0.5) * self.side)
    }

    fn middle(&self, tile: Cell) -> Point {
        self.pixel(Point { x: tile.col() as f32, y: tile.row() as f32 })
    }

    fn line(&mut self, points: impl Into<Vec<Point>>, width: f32, colour: Colour) {
        self.shapes.push(Shape::Line { points: points.into(), width, colour });
    }

    fn centred(&mut self, text: &str, middle: Point, colour: Colour) {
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

    fn grid(&mut self) {
        let Tiling { rows, cols, .. } = *self.tiling;
        let is_ruled = self.side >= 10.0 && self.tiling.is_whole_cells();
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

    fn figures(&mut self) {
        let fit = |figures: &Vec<String>| {
            self.side >= 20.0
                && figures.iter().all(|figure| TextSize::Small.width_of(figure) + 6.0 <= self.side)
        };
        let Some(figures) = self.tiling.figures().filter(fit) else { return };
        for ((tile, &kind), figure) in self.tiling.places().zip(&self.tiling.tiles).zip(figures) {
            self.centred(&figure, self.middle(tile), palette::of_tile(kind).contrasting());
        }
    }

    /// Dots tell landings from walls where colour cannot.
    fn landings(&mut self) {
        let (tiling, is_roomy) = (self.tiling, self.side >= 8.0);
        for (tile, _) in tiling
            .places()
            .zip(&tiling.tiles)
            .filter(|&(_, &kind)| is_roomy && kind == Tile::Landing)
        {
            self.line([self.middle(tile); 2], self.side * 0.3, palette::PAPER);
        }
    }

    fn border(&mut self, strokes: &[Stroke]) {
        let corners = strokes.iter().flat_map(|stroke| [stroke.from, stroke.to]);
        let points: Vec<Point> =
            corners.map(|corner| self.pixel(corner.moved(-0.5, -0.5))).collect();
        let width = (self.side / 10.0).clamp(2.0, 5.0);
        self.line(points.clone(), width + 2.5, palette::PAPER);
        self.line(points, width, palette::BORDER);
    }

    fn walk(&mut self, strokes: &[Stroke]) {
        let colour =
            |place: usize| palette::progress(place as f32 / (strokes.len() - 1).max(1) as f32);
        let width =
            if self.side >= 16.0 { self.side * 0.1 } else { (self.side * 0.4).clamp(2.0, 3.0) };
        let mut points: Vec<Point> = Vec::new();
        for (place, stroke) in strokes.iter().enumerate() {
            points.extend([stroke.from, stroke.to].map(|point| self.pixel(point)));
            if place + 1 == strokes.len() || colour(place + 1) != colour(place) {
                self.line(
                    std::mem::replace(&mut points, vec![self.pixel(stroke.to)]),
                    width,
                    colour(place),
                );
            }
        }
        // Arrows are spaced out where tiles are small, and left out of a thicket.
        let (size, spacing) = (
            (self.side * 0.11).max(4.0),
            ((60.0 / self.side) as usize).max(strokes.len() / 400).max(1),
        );
        let is_thicket = self.side < 10.0 && strokes.len() > self.tiling.tiles.len() / 8;
        for (place, stroke) in
            strokes.iter().enumerate().skip(spacing / 2).step_by(spacing).filter(|_| !is_thicket)
        {
            let (x, y) =
                (size * stroke.step.col_change() as f32, size * stroke.step.row_change() as f32);
            let middle = Point {
                x: (stroke.from.x + stroke.to.x) / 2.0,
                y: (stroke.from.y + stroke.to.y) / 2.0,
            };
            let tip = self.pixel(middle).moved(x, y);
            self.line(
                [tip.moved(-x - y, -y - x), tip, tip.moved(-x + y, -y + x)],
                (width * 0.6).max(2.0),
                colour(place),
            );
        }
    }

    fn mark(&mut self, Mark { cell, sign }: Mark) {
        let (middle, colour) = (self.middle(self.tiling.tile_of(cell)), palette::of_sign(sign));
        let width = (self.side * 0.5).max(20.0);
        if let Sign::Bounce(times) = sign {
            let label = format!("*{times}");
            let half = TextSize::Small.width_of(&label) / 2.0;
            let above = Point {
                x: middle.x.clamp(half + MARGIN, self.width - half - MARGIN),
                y: middle.y - width / 2.0 - 12.0,
            };
            self.line([middle, Point { x: middle.x, ..above }], 2.0, colour);
            self.line([above.moved(-half, 0.0), above.moved(half, 0.0)], 20.0, colour);
            return self.centred(&label, above, palette::PAPER);
        }
        self.line([middle; 2], width + 4.0, palette::PAPER);
        self.line([middle; 2], width, colour);
        self.centred(&sign.letter().to_string(), middle, palette::PAPER);
    }

    /// Shows the scale of colours at `top`, if there is one, and returns where it ends.
    fn scale(&mut self, top: f32) -> f32 {
        const STEPS: usize = 40;
        let (low, high, colour): (&str, &str, fn(f32) -> Colour) = match self.tiling.scene {
            Scene { ground: Ground::Weights { .. }, .. } => {
                ("light", "heavy", |level| palette::of_tile(Tile::Heat(level)))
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
