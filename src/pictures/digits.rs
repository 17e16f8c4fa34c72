//! Digits as strokes of a pen, which stay sharp at the size of print.

use super::shapes::Point;

/// A digit is 100 high and about 56 wide, and the next begins this far on.
const ADVANCE: f32 = 82.0;
const WIDTH: f32 = 56.0;
const DEGREES_A_PIECE: usize = 5;

/// Part of an ellipse: its middle, its radii, and clockwise from one angle to another.
struct Arc([i16; 2], [i16; 2], [i16; 2]);

const fn at(x: i16, y: i16) -> Arc {
    Arc([x, y], [0, 0], [0, 0])
}

#[rustfmt::skip]
const DIGITS: [&[Arc]; 10] = [
    &[Arc([28, 40], [28, 40], [180, 360]), Arc([28, 60], [28, 40], [0, 180]), at(0, 40)],
    &[at(11, 20), at(36, 0), at(36, 100)],
    &[Arc([28, 26], [26, 26], [195, 395]), at(2, 100), at(56, 100)],
    &[Arc([27, 24], [24, 24], [205, 450]), at(22, 48), Arc([28, 74], [27, 26], [270, 515])],
    &[at(44, 100), at(44, 0), at(-1, 72), at(58, 72)],
    &[at(51, 0), at(11, 0), Arc([27, 68], [29, 32], [225, 505])],
    &[Arc([28, 69], [28, 31], [180, 540]), Arc([33, 52], [33, 52], [180, 300])],
    &[at(1, 0), at(56, 0), at(19, 100)],
    &[Arc([28, 23], [23, 23], [90, 450]), Arc([28, 73], [28, 27], [270, 630])],
    &[Arc([28, 31], [28, 31], [0, 360]), Arc([23, 48], [33, 52], [0, 120])],
];

/// One line for each digit of `number`.
pub(super) fn strokes(number: u64, middle: Point, height: f32) -> Vec<Vec<Point>> {
    let digits = number.to_string();
    let left = -(ADVANCE * (digits.len() - 1) as f32 + WIDTH) / 2.0;
    let points = |&Arc(centre, radii, [from, to]): &Arc| {
        let ([x, y], [across, down]) = (centre.map(f32::from), radii.map(f32::from));
        (from..=to).step_by(DEGREES_A_PIECE).map(move |degrees| {
            let (sin, cos) = f32::from(degrees).to_radians().sin_cos();
            Point { x: x + across * cos, y: y + down * sin }
        })
    };
    let stroke = |(nth, digit): (usize, u8)| {
        let placed = |point: Point| {
            middle + point.moved(left + ADVANCE * nth as f32, -50.0) * (height / 100.0)
        };
        DIGITS[usize::from(digit - b'0')].iter().flat_map(points).map(placed).collect()
    };
    digits.bytes().enumerate().map(stroke).collect()
}
