//! The ways that a border can run.

use std::{fmt, str::FromStr};

use super::region::Axis;
use crate::{
    grid::Move,
    limits::{Error, Fault, Result},
};

/// How a border runs. It parses from and displays as `nw-se`, `sw-ne`, `north-south` or `west-east`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Direction {
    /// A staircase from the north-west corner to the south-east. Its first side is the north-east.
    #[default]
    NwSe,
    /// A staircase from the south-west corner to the north-east. Its first side is the north-west.
    SwNe,
    /// Crosses each row once, anywhere. Its first side is the west.
    NorthSouth,
    /// Crosses each column once, anywhere. Its first side is the north.
    WestEast,
}

/// Each direction in order, with its name and the names of its sides.
const NAMES: [(Direction, &str, [&str; 2]); 4] = [
    (Direction::NwSe, "nw-se", ["north-east", "south-west"]),
    (Direction::SwNe, "sw-ne", ["north-west", "south-east"]),
    (Direction::NorthSouth, "north-south", ["west", "east"]),
    (Direction::WestEast, "west-east", ["north", "south"]),
];

impl Direction {
    /// The names of its first side and of the other, such as `west` and `east`.
    pub fn sides(self) -> [&'static str; 2] {
        NAMES[self as usize].2
    }

    pub(super) fn is_staircase(self) -> bool {
        matches!(self, Direction::NwSe | Direction::SwNe)
    }

    pub(super) fn axis(self) -> Axis {
        if self == Direction::WestEast { Axis::Cols } else { Axis::Rows }
    }

    /// The move that crosses a line, and the one to a later crossing.
    pub(super) fn moves(self) -> [Move; 2] {
        match self {
            Direction::NwSe | Direction::NorthSouth => [Move::Down, Move::Right],
            Direction::SwNe => [Move::Up, Move::Right],
            Direction::WestEast => [Move::Right, Move::Down],
        }
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(NAMES[*self as usize].1)
    }
}

impl FromStr for Direction {
    type Err = Error;

    fn from_str(text: &str) -> Result<Direction> {
        let named = NAMES.iter().find(|(_, name, _)| name.eq_ignore_ascii_case(text.trim()));
        let choices = "a direction is nw-se, sw-ne, north-south or west-east";
        named.map(|it| it.0).ok_or(Fault::Malformed.error(choices))
    }
}
