//! A drawing as an SVG document.

use std::{collections::BTreeMap, fmt};

use super::{
    palette::{self, Colour},
    shapes::{Drawing, Point, Shape},
};

pub(super) fn document(drawing: &Drawing) -> String {
    Document(drawing).to_string()
}

struct Document<'a>(&'a Drawing);

impl fmt::Display for Document<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Drawing { width, height, title, shapes } = self.0;
        write!(
            out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}""#
        )?;
        writeln!(
            out,
            r#" fill="none" stroke-linecap="round" stroke-linejoin="round" font-family="monospace">"#
        )?;
        writeln!(
            out,
            r#"<title>{}</title><rect width="{width}" height="{height}" fill="{}"/>"#,
            escaped(title),
            palette::PAPER
        )?;
        for shape in shapes {
            match shape {
                Shape::Mosaic { corner, tile, cols, colours } => {
                    mosaic(out, *corner, *tile, *cols, colours)?
                }
                Shape::Hexagons { corners, middles, fill, edge } => {
                    write!(out, r#"<path fill="{fill}" stroke="{edge}" d=""#)?;
                    let sides = corners.windows(2).map(|pair| pair[1] - pair[0]);
                    let sides: String =
                        sides.map(|side| format!(" {:.1},{:.1}", side.x, side.y)).collect();
                    for first in middles.iter().map(|&middle| middle + corners[0]) {
                        write!(out, "M{:.1},{:.1}l{sides}z", first.x, first.y)?;
                    }
                    writeln!(out, r#""/>"#)?;
                }
                Shape::Segments { ends, width, colour } => {
                    write!(out, r#"<path stroke="{colour}" stroke-width="{width:.1}" d=""#)?;
                    for [from, to] in ends {
                        write!(out, "M{:.0} {:.0} {:.0} {:.0}", from.x, from.y, to.x, to.y)?;
                    }
                    writeln!(out, r#""/>"#)?;
                }
                Shape::Line { points, width, colour } => line(out, points, *width, *colour)?,
                Shape::Number { middle, number, height, is_bold, colour } => {
                    // The digits of these fonts are 0.7 of their size high.
                    let (x, y, font_size) = (middle.x, middle.y + height / 2.0, height / 0.7);
                    let weight = if *is_bold { "bold" } else { "normal" };
                    writeln!(
                        out,
                        r#"<text x="{x:.1}" y="{y:.1}" text-anchor="middle" font-family="Helvetica,Arial,sans-serif" font-size="{font_size:.1}" font-weight="{weight}" fill="{colour}">{number}</text>"#
                    )?;
                }
                Shape::Text { start, text, size, colour } => {
                    // Monospaced fonts are 0.6 of their size wide, and their capitals about 0.7 high.
                    let font_size = size.advance() / 0.6;
                    let (x, y) = (start.x, start.y + 0.35 * font_size);
                    writeln!(
                        out,
                        r#"<text x="{x:.1}" y="{y:.1}" font-size="{font_size:.1}" fill="{colour}">{}</text>"#,
                        escaped(text)
                    )?;
                }
            }
        }
        writeln!(out, "</svg>")
    }
}

/// One path for each colour, which strokes its runs of tiles.
fn mosaic(
    out: &mut fmt::Formatter<'_>,
    corner: Point,
    tile: Point,
    cols: usize,
    colours: &[Colour],
) -> fmt::Result {
    let mut paths: BTreeMap<Colour, String> = BTreeMap::new();
    for (row, colours) in colours.chunks(cols).enumerate() {
        let mut col = 0;
        for run in colours.chunk_by(Colour::eq) {
            *paths.entry(run[0]).or_default() += &format!("M{col} {row}h{}", run.len());
            col += run.len();
        }
    }
    let placing =
        format!("translate({} {}) scale({} {})", corner.x, corner.y + tile.y / 2.0, tile.x, tile.y);
    writeln!(
        out,
        r#"<g transform="{placing}" stroke-linecap="butt" shape-rendering="crispEdges">"#
    )?;
    paths
        .iter()
        .try_for_each(|(colour, path)| writeln!(out, r#"<path stroke="{colour}" d="{path}"/>"#))?;
    writeln!(out, "</g>")
}

fn line(out: &mut fmt::Formatter<'_>, points: &[Point], width: f32, colour: Colour) -> fmt::Result {
    write!(out, r#"<path stroke="{colour}" stroke-width="{width:.1}" d="M"#)?;
    for same in points.chunk_by(|a, b| a == b && points.len() > 2) {
        write!(out, " {:.1},{:.1}", same[0].x, same[0].y)?;
    }
    writeln!(out, r#""/>"#)
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;")
}

impl fmt::Display for Colour {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(out, "#{red:02x}{green:02x}{blue:02x}")
    }
}
