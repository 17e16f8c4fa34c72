//! A drawing as a PNG file.

use std::io;

use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster};
use tiny_skia::{
    FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Rect, Stroke, Transform,
};

use super::{
    digits,
    palette::{self, Colour},
    shapes::{Drawing, Point, Shape, TextSize},
};

pub(super) fn file(drawing: &Drawing) -> io::Result<Vec<u8>> {
    let mut image =
        Pixmap::new(drawing.width, drawing.height).ok_or(io::ErrorKind::InvalidInput)?;
    fill(
        &mut image,
        Point::default(),
        Point { x: drawing.width as f32, y: drawing.height as f32 },
        paint(palette::PAPER, u8::MAX),
    );
    for shape in &drawing.shapes {
        match shape {
            Shape::Mosaic { corner, tile, cols, colours } => {
                for (place, &colour) in colours.iter().enumerate() {
                    let corner = corner
                        .moved((place % cols) as f32 * tile.x, (place / cols) as f32 * tile.y);
                    fill(&mut image, corner, *tile, paint(colour, u8::MAX));
                }
            }
            Shape::Hexagons { corners, middles, fill, edge } => {
                for &middle in middles {
                    let outline = [0, 1, 2, 3, 4, 5, 0].map(|corner| middle + corners[corner]);
                    if let Some(path) = path(&outline) {
                        let (paint, rule) = (paint(*fill, u8::MAX), FillRule::Winding);
                        image.fill_path(&path, &paint, rule, Transform::identity(), None);
                    }
                    line(&mut image, &outline, 1.0, *edge);
                }
            }
            Shape::Segments { ends, width, colour } => {
                ends.iter().for_each(|ends| line(&mut image, ends, *width, *colour))
            }
            Shape::Line { points, width, colour } => line(&mut image, points, *width, *colour),
            Shape::Number { middle, number, height, is_bold, colour } => {
                let width = height * if *is_bold { 0.15 } else { 0.09 };
                for stroke in digits::strokes(*number, *middle, height - width) {
                    line(&mut image, &stroke, width, *colour);
                }
            }
            Shape::Text { start, text, size, colour } => {
                write(&mut image, *start, text, *size, *colour)
            }
        }
    }
    image.encode_png().map_err(io::Error::other)
}

fn paint(Colour([red, green, blue]): Colour, opacity: u8) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, opacity);
    paint
}

fn fill(image: &mut Pixmap, corner: Point, size: Point, paint: Paint) {
    if let Some(rectangle) = Rect::from_xywh(corner.x.round(), corner.y.round(), size.x, size.y) {
        image.fill_rect(
            rectangle,
            &Paint { anti_alias: false, ..paint },
            Transform::identity(),
            None,
        );
    }
}

fn path(points: &[Point]) -> Option<Path> {
    let mut path = PathBuilder::new();
    points.iter().take(1).for_each(|first| path.move_to(first.x, first.y));
    points.iter().skip(1).for_each(|point| path.line_to(point.x, point.y));
    path.finish()
}

fn line(image: &mut Pixmap, points: &[Point], width: f32, colour: Colour) {
    let stroke =
        Stroke { width, line_cap: LineCap::Round, line_join: LineJoin::Round, ..Stroke::default() };
    if let Some(path) = path(points) {
        image.stroke_path(&path, &paint(colour, u8::MAX), &stroke, Transform::identity(), None);
    }
}

/// The font is built in, so that a picture is the same on every machine.
fn write(image: &mut Pixmap, start: Point, text: &str, size: TextSize, colour: Colour) {
    let height = match size {
        TextSize::Small => RasterHeight::Size20,
        TextSize::Large => RasterHeight::Size24,
    };
    for (place, glyph) in text
        .chars()
        .filter_map(|letter| get_raster(letter, FontWeight::Regular, height))
        .enumerate()
    {
        let corner = start.moved(place as f32 * size.advance(), -(glyph.height() as f32) / 2.0);
        for (y, row) in glyph.rows().enumerate() {
            for (x, &opacity) in row.iter().enumerate().filter(|&(_, &opacity)| opacity > 0) {
                fill(
                    image,
                    corner.moved(x as f32, y as f32),
                    Point { x: 1.0, y: 1.0 },
                    paint(colour, opacity),
                );
            }
        }
    }
}
