//! The shapes that lie on top of a page's tiles: its line and its marks.

use num_integer::Integer;

use super::{
    drawing::{MARGIN, Page},
    marks::{Mark, Sign},
    palette,
    shapes::{Point, Shape, TextSize},
    strokes::strokes,
    tiling::Hop,
    zones::Zones,
};
use crate::grid::Cell;

/// More jumps than this get no arcs or dots, which take far more bytes than lines.
const MOST_ADORNED: usize = 8000;
const ARC_PIECES: u8 = 8;
/// How far an arc swings out, in tiles.
const ARC_HEIGHT: f32 = 0.36;

impl Page<'_> {
    pub(super) fn border(&mut self, hops: &[Hop]) {
        let strokes = strokes(hops, self.tiling.lattice);
        let corners = strokes.iter().flat_map(|stroke| [stroke.from, stroke.to]);
        let points: Vec<Point> =
            corners.map(|corner| self.pixel(corner.moved(-0.5, -0.5))).collect();
        let width = (self.side / 10.0).clamp(2.0, 5.0);
        self.line(points.clone(), width + 2.5, palette::PAPER);
        self.line(points, width, palette::INK);
    }

    /// Draws the borders of parts, and labels each side or part. Gives the labels that had no room.
    pub(super) fn parts(&mut self, zones: &Zones) -> Vec<String> {
        if self.tiling.scene.line.is_none() {
            let corner = |tile| self.middle(tile).moved(-self.side / 2.0, -self.side / 2.0);
            let ends =
                zones.borders().map(|(from, step)| [from, from.step(step)].map(corner)).collect();
            let width = (self.side / 10.0).clamp(2.0, 5.0).round();
            self.shapes.push(Shape::Segments { ends, width, colour: palette::INK });
        }
        // A label must not hide the figures of tiles.
        let tiles = |pixels: f32| {
            if self.figures.is_some() { 1 << 20 } else { (pixels / self.side) as i64 }
        };
        let half = |text: &str| TextSize::Small.width_of(text) / 2.0;
        let wide =
            zones.spots(|[name, sum]| [tiles(22.0), tiles(half(name).max(half(sum)) + 10.0)]);
        let narrow = zones.spots(|[name, _]| [tiles(6.0), tiles(half(name) - 3.0)]);
        let mut left_out = Vec::new();
        for (([name, sum], wide), narrow) in zones.labels.iter().zip(wide).zip(narrow) {
            if let Some(middle) = wide.map(|tile| self.middle(tile)) {
                self.label(name, middle.moved(0.0, -10.0));
                self.label(sum, middle.moved(0.0, 10.0));
            } else if self.tiling.scene.line.is_none() {
                narrow.into_iter().for_each(|tile| self.label(name, self.middle(tile)));
                left_out.push(format!("part {name}: {sum}"));
            }
        }
        left_out
    }

    fn label(&mut self, text: &str, middle: Point) {
        let half = TextSize::Small.width_of(text) / 2.0 - 4.5;
        self.line([middle.moved(-half, 0.0), middle.moved(half, 0.0)], 17.0, palette::PAPER);
        self.centred(text, middle, palette::INK);
    }

    pub(super) fn walk(&mut self, hops: &[Hop]) {
        let lattice = self.tiling.lattice;
        let strokes = strokes(hops, lattice);
        let colour =
            |place: usize| palette::progress(place as f32 / (strokes.len() - 1).max(1) as f32);
        let leaps = hops.iter().any(|hop| !lattice.touch(hop.from, hop.to));
        let width = match self.side {
            side if leaps => (side * 0.055).max(1.0),
            side @ 16.0.. => side * 0.1,
            side => (side * 0.4).clamp(2.0, 3.0),
        };
        let is_adorned = leaps && self.side >= 10.0 && hops.len() <= MOST_ADORNED;
        // A jump swings wide of the middles of the cells that it passes over.
        let is_arc = |place: usize| {
            let Hop { from, to } = hops[place];
            is_adorned && (to.row() - from.row()).gcd(&(to.col() - from.col())) > 1
        };
        let on_arc = |place: usize, share: f32| {
            let (from, to) = (lattice.middle(hops[place].from), lattice.middle(hops[place].to));
            let height = ARC_HEIGHT * 4.0 * share * (1.0 - share);
            from + (to - from) * share + strokes[place].way.turned() * height
        };
        let mut points: Vec<Point> = Vec::new();
        for (place, stroke) in strokes.iter().enumerate() {
            if is_arc(place) {
                let shares = (0..=ARC_PIECES).map(|piece| f32::from(piece) / f32::from(ARC_PIECES));
                points.extend(shares.map(|share| self.pixel(on_arc(place, share))));
            } else {
                points.extend([stroke.from, stroke.to].map(|point| self.pixel(point)));
            }
            if place + 1 == strokes.len() || colour(place + 1) != colour(place) {
                let last = points[points.len() - 1];
                self.line(std::mem::replace(&mut points, vec![last]), width, colour(place));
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
            let middle = match (is_arc(place), leaps) {
                (true, _) => on_arc(place, 0.5),
                // Jumps cross each other half way.
                (false, true) => stroke.from * 0.65 + stroke.to * 0.35,
                (false, false) => (stroke.from + stroke.to) * 0.5,
            };
            let Point { x, y } = stroke.way * size;
            let tip = self.pixel(middle).moved(x, y);
            let barb = stroke.way.turned() * if x.abs() > y.abs() { size } else { -size };
            self.line(
                [tip.moved(-x + barb.x, -y + barb.y), tip, tip.moved(-x - barb.x, -y - barb.y)],
                (width * 0.6).max(2.0),
                colour(place),
            );
        }
        for (place, hop) in hops.iter().enumerate().filter(|_| is_adorned) {
            self.line([self.middle(hop.to); 2], self.side * 0.24, colour(place));
        }
    }

    /// A ring on the shoulder of a cell where the walk stays put.
    pub(super) fn stay(&mut self, cell: Cell) {
        let width = (self.side * 0.3).max(10.0);
        let middle = self.middle(self.tiling.tile_of(cell)).moved(0.85 * width, -0.85 * width);
        self.line([middle; 2], width, palette::INK);
        self.line([middle; 2], width * 0.7, palette::PAPER);
    }

    pub(super) fn mark(&mut self, &Mark { cell, sign, ref label }: &Mark) {
        let (mut middle, colour) = (self.middle(self.tiling.tile_of(cell)), palette::of_sign(sign));
        let mut width = (self.side * 0.5).max(20.0);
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
        if self.figures.is_some() {
            // The figure keeps the middle of the tile.
            (middle, width) = (middle.moved(0.0, -20.0), 18.0);
        }
        let half = ((TextSize::Small.width_of(label) + 8.0 - width) / 2.0).max(0.0);
        let ends = [middle.moved(-half, 0.0), middle.moved(half, 0.0)];
        self.line(ends, width + 4.0, palette::PAPER);
        self.line(ends, width, colour);
        self.centred(label, middle, palette::PAPER);
    }
}
