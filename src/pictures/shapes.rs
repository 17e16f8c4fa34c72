//! The few shapes that both SVG and PNG pictures are made of. Lengths are in pixels.

use std::ops::{Add, Mul, Sub};

use super::palette::Colour;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Point {
    pub(super) x: f32,
    pub(super) y: f32,
}

impl Point {
    pub(super) fn moved(self, x: f32, y: f32) -> Point {
        Point { x: self.x + x, y: self.y + y }
    }

    pub(super) fn dot(self, other: Point) -> f32 {
        self.x * other.x + self.y * other.y
    }

    pub(super) fn length(self) -> f32 {
        self.dot(self).sqrt()
    }

    /// The same direction with length 1. It must not be zero.
    pub(super) fn unit(self) -> Point {
        Point { x: self.x / self.length(), y: self.y / self.length() }
    }

    /// A quarter turn to the left.
    pub(super) fn turned(self) -> Point {
        Point { x: self.y, y: -self.x }
    }
}

impl Add for Point {
    type Output = Point;

    fn add(self, other: Point) -> Point {
        self.moved(other.x, other.y)
    }
}

impl Sub for Point {
    type Output = Point;

    fn sub(self, other: Point) -> Point {
        self.moved(-other.x, -other.y)
    }
}

impl Mul<f32> for Point {
    type Output = Point;

    fn mul(self, factor: f32) -> Point {
        Point { x: self.x * factor, y: self.y * factor }
    }
}

pub(super) struct Drawing {
    pub(super) width: u32,
    pub(super) height: u32,
    /// What it shows, for those who cannot see it.
    pub(super) title: String,
    /// Later ones lie on top.
    pub(super) shapes: Vec<Shape>,
}

pub(super) enum Shape {
    /// Rectangles of one colour each, row by row.
    Mosaic { corner: Point, tile: Point, cols: usize, colours: Vec<Colour> },
    /// The same hexagon around each of the middles, filled and with a hairline `edge`.
    Hexagons { corners: [Point; 6], middles: Vec<Point>, fill: Colour, edge: Colour },
    /// Separate straight lines with round ends, between whole pixels.
    Segments { ends: Vec<[Point; 2]>, width: f32, colour: Colour },
    /// A line with round ends and corners. Two equal points make a disc.
    Line { points: Vec<Point>, width: f32, colour: Colour },
    /// A number for print, whose digits have this height.
    Number { middle: Point, number: u64, height: f32, is_bold: bool, colour: Colour },
    /// One line of ASCII, from its left edge and its middle height.
    Text { start: Point, text: String, size: TextSize, colour: Colour },
}

impl Shape {
    pub(super) fn moved(mut self, by: Point) -> Shape {
        let points = match &mut self {
            Shape::Mosaic { corner: point, .. }
            | Shape::Number { middle: point, .. }
            | Shape::Text { start: point, .. } => std::slice::from_mut(point),
            Shape::Hexagons { middles: points, .. } | Shape::Line { points, .. } => points,
            Shape::Segments { ends, .. } => ends.as_flattened_mut(),
        };
        points.iter_mut().for_each(|point| *point = *point + by);
        self
    }
}

#[derive(Clone, Copy)]
pub(super) enum TextSize {
    Small,
    Large,
}

impl TextSize {
    /// The width of each character.
    pub(super) fn advance(self) -> f32 {
        match self {
            TextSize::Small => 9.0,
            TextSize::Large => 11.0,
        }
    }

    pub(super) fn width_of(self, text: &str) -> f32 {
        self.advance() * text.len() as f32
    }
}
